// A process that has little stack or address space.
#include <pthread.h>
#include <sys/resource.h>

#include "harness.h"
#include "ops/table/staged_call.h"

namespace foothill::test {
namespace {

using Limits = CpuOnly;

// With the caller's context. A guard page turns an overflow into a crash.
void OnStackOf(size_t bytes, const std::function<void()>& body) {
  std::function<void()> with_context = [&, context = CurrentContext()] {
    EXPECT_OK(aclrtSetCurrentContext(context));
    body();
  };
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_t thread = {};
  pthread_attr_init(&attributes);
  pthread_attr_setguardsize(&attributes, kMiB);
  ASSERT_EQ(pthread_attr_setstacksize(&attributes, std::max<size_t>(bytes, PTHREAD_STACK_MIN)), 0);
  ASSERT_EQ(pthread_create(&thread, &attributes, run, &with_context), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

// The larger stack is about the least on which a caller runs kernels itself.
TEST_F(Limits, EveryOperatorWorksFromASmallStack) {
  if (kSanitized) GTEST_SKIP() << "a sanitizer's frames are larger";
  const DeviceScope device;
  for (const size_t stack : {64 << 10, 530 << 10}) {
    for (const std::string& name : OperatorNames()) {
      for (const Ints& shape : {Ints{2, 4}, Ints{4, 1000}}) {
        const StagedCall call(name, {.shape = shape, .type = shape[0] == 2 ? ACL_FLOAT : ACL_BF16});
        OnStackOf(stack, [&] {
          EXPECT_OK(call.Launch(nullptr)) << name;
          EXPECT_OK(aclrtSynchronizeStream(nullptr)) << name;
        });
      }
    }
    OnStackOf(stack, [] {
      const SvdJob svd(300);
      EXPECT_OK(svd.Launch(nullptr));
      ExpectALargeSortRuns(nullptr);
      EXPECT_TRUE(svd.IsRight());
    });
  }
}

TEST_F(Limits, TheToolsWorkFromASmallStack) {
  if (kSanitized) GTEST_SKIP() << "a sanitizer's frames are larger";
  const std::string trace = testing::TempDir() + "foothill_small_stack.json";
  InChildProcess(
      {"FOOTHILL_CHECK=1", "FOOTHILL_TRACE=" + trace},
      [] {
        const DeviceScope device;
        OnStackOf(64 << 10, [] {
          const SortJob job(1000, 1);
          job.Launch(nullptr);
          EXPECT_OK(aclrtMemset(job.workspace(), 1, 0, 1));
          EXPECT_OK(aclrtSynchronizeStream(nullptr));
        });
      },
      [](const std::string& report) {
        EXPECT_TRUE(Mentions(report, {"missing synchronize", "limits_test.cpp:"}));
      });
  EXPECT_EQ(std::remove(trace.c_str()), 0);
}

TEST_F(Limits, AnSvdGivesAResultOrAnErrorHoweverLittleAddressSpaceIsLeft) {
  if (kSanitized) GTEST_SKIP() << "a sanitizer needs its address space";
  for (const size_t left : {64 * kMiB, 12 * kMiB, kMiB}) {
    InChildProcess({"FOOTHILL_THREADS=16", "LEFT=" + std::to_string(left)}, [&] {
      const DeviceScope device;
      const SvdJob job(300);
      const rlim_t most = MemoryOfProcess("VmSize") + left;
      const rlimit limit = {most, most};
      ASSERT_EQ(setrlimit(RLIMIT_AS, &limit), 0);
      aclError status = job.Launch(nullptr);
      if (status == ACL_SUCCESS) status = aclrtSynchronizeStream(nullptr);
      EXPECT_TRUE(status == ACL_SUCCESS ? job.IsRight()
                                        : Refused("Svd", "207001", status, ACL_ERROR_RT_MEMORY_ALLOCATION));
    });
  }
}

TEST_F(Limits, AnAllocationThatTheSystemRefusesWaitsForFreedBlocks) {
  if (kSanitized) GTEST_SKIP() << "a sanitizer needs its address space";
  InChildProcess({"MALLOC_ARENA_MAX=1"}, [] {
    const DeviceScope device;
    Gate gate(nullptr);
    EXPECT_OK(aclrtMemsetAsync(NewDeviceMemory(200 * kMiB).get(), 8, 0, 8, nullptr));
    const rlim_t most = MemoryOfProcess("VmSize") + 100 * kMiB;
    const rlimit limit = {most, most};
    ASSERT_EQ(setrlimit(RLIMIT_AS, &limit), 0);
    gate.ExpectBlocks([] { EXPECT_NE(NewDeviceMemory(200 * kMiB), nullptr); });
    void* block = nullptr;
    EXPECT_REFUSED(aclrtMalloc(&block, 400 * kMiB, ACL_MEM_MALLOC_HUGE_FIRST),
                   ACL_ERROR_RT_MEMORY_ALLOCATION);
  });
}

}  // namespace
}  // namespace foothill::test
