// Calls that reach outside live memory are refused rather than run.
#include "checked.h"

namespace foothill::test {
namespace {

constexpr int kBadArgument = ACLNN_ERR_PARAM_INVALID;
constexpr int kBadCopy = ACL_ERROR_RT_PARAM_INVALID;

void* FreedMemory() {
  void* memory = NewDeviceMemory(64).release();
  EXPECT_OK(aclrtFree(memory));
  return memory;
}

TEST(CheckerOnMemory, AViewStaysInsideItsAllocation) {
  ExpectOneError("past the end", {"overrun", "out reaches bytes 8 to 71 of an allocation of 64"}, [] {
    const DeviceInts data(Ints(8, -1));
    EXPECT_REFUSED(WriteRange(data.data(), 8, 1, 1, nullptr), kBadArgument);
    EXPECT_EQ(data.Read(), Ints(8, -1));
  });
  ExpectOneError("before the start", {"overrun", "bytes -8 to 55"}, [] {
    EXPECT_REFUSED(WriteRange(NewDeviceMemory(64).get(), 8, -1, 6, nullptr), kBadArgument);
  });
  ExpectClean("to the last byte, both ways", [] {
    const DeviceInts data(Ints(8));
    EXPECT_OK(WriteRange(data.at(1), 7, 1, 0, nullptr));
    EXPECT_OK(WriteRange(data.data(), 8, -1, 7, nullptr));
    EXPECT_OK(aclrtSynchronizeDevice());
  });
}

TEST(CheckerOnMemory, ACopyStaysInsideItsAllocation) {
  ExpectOneError("copy", {"overrun", "src reaches bytes 0 to 64"}, [] {
    char host[65];
    EXPECT_REFUSED(aclrtMemcpy(host, 65, NewDeviceMemory(64).get(), 65, ACL_MEMCPY_DEVICE_TO_HOST), kBadCopy);
  });
  ExpectOneError("2d", {"overrun", "aclrtMemcpy2dAsync"}, [] {
    const char host[64] = {};
    EXPECT_REFUSED(
        aclrtMemcpy2dAsync(NewDeviceMemory(64).get(), 20, host, 5, 5, 4, ACL_MEMCPY_DEFAULT, nullptr),
        kBadCopy);
  });
  ExpectOneError("memset", {"overrun"}, [] {
    EXPECT_REFUSED(aclrtMemset(NewHostMemory(64).get(), SIZE_MAX, 0, SIZE_MAX), kBadCopy);
  });
  ExpectClean("the last row needs no padding", [] {
    const char host[64] = {};
    EXPECT_OK(aclrtMemcpy2dAsync(NewDeviceMemory(64).get(), 20, host, 5, 4, 4, ACL_MEMCPY_DEFAULT, nullptr));
  });
}

TEST(CheckerOnMemory, AWorkspaceStaysInsideItsAllocation) {
  const auto sort_with = [](uint64_t missing_bytes, int expected) {
    return [=] {
      const SortJob job(SortJob::kLarge, 1);
      const Plan plan = job.MakePlan();
      const DeviceMemory workspace = NewDeviceMemory(plan.workspace_size - missing_bytes);
      EXPECT_EQ(aclnnSort(workspace.get(), plan.workspace_size, plan.executor, nullptr), expected);
      EXPECT_OK(aclrtSynchronizeDevice());
      EXPECT_EQ(job.IsUntouched(), expected != ACL_SUCCESS);
    };
  };
  ExpectOneError("trip", {"overrun", "its workspace"}, sort_with(1, kBadArgument));
  ExpectClean("near miss", sort_with(0, ACL_SUCCESS));
}

TEST(CheckerOnMemory, FreedMemoryIsNotUsed) {
  ExpectOneError("launch", {"use after free", "aclrtFree(devPtr=0x"}, [] {
    void* freed = FreedMemory();
    // Without a quarantine, this would be given the same address.
    const DeviceMemory next = NewDeviceMemory(64);
    EXPECT_REFUSED(WriteRange(freed, 8, 1, 0, nullptr), kBadArgument);
  });
  ExpectOneError("copy", {"use after free"}, [] {
    void* freed = FreedMemory();
    EXPECT_REFUSED(aclrtMemset(freed, 64, 0, 64), kBadCopy);
  });
  ExpectClean("addresses come round again", [] {
    for (int i = 0; i < 5000; ++i) EXPECT_OK(aclrtMemset(NewDeviceMemory(64).get(), 64, 0, 64));
  });
}

TEST(CheckerOnMemory, MemoryIsFreedOnceByItsOwnCall) {
  ExpectOneError("twice", {"double free", "earlier: aclrtFree"}, [] {
    void* freed = FreedMemory();
    const DeviceMemory next = NewDeviceMemory(64);
    EXPECT_REFUSED(aclrtFree(freed), kBadCopy);
  });
  ExpectOneError("from the middle", {"bad free"},
                 [] { EXPECT_REFUSED(aclrtFree(DeviceInts(Ints(8)).at(1)), kBadCopy); });
  ExpectOneError("of the other kind", {"bad free"},
                 [] { EXPECT_REFUSED(aclrtFree(NewHostMemory(8).get()), kBadCopy); });
  ExpectClean("each by its own", [] {
    NewHostMemory(8);
    NewDeviceMemory(8);
  });
}

TEST(CheckerOnMemory, ATensorIsNotInHostMemory) {
  ExpectOneError("ordinary", {"not device memory", "a host pointer"}, [] {
    Ints host(8, -1);
    EXPECT_REFUSED(WriteRange(host.data(), 8, 1, 0, nullptr), kBadArgument);
    EXPECT_EQ(host, Ints(8, -1));
  });
  ExpectOneError("pinned", {"not device memory", "aclrtMallocHost"},
                 [] { EXPECT_REFUSED(WriteRange(NewHostMemory(64).get(), 8, 1, 0, nullptr), kBadArgument); });
  ExpectClean("an empty tensor has no memory", [] {
    const Tensor values = IntTensor(nullptr, 0);
    Plan plan;
    EXPECT_OK(aclnnSortGetWorkspaceSize(values.get(), true, 0, false, values.get(), values.get(),
                                        &plan.workspace_size, &plan.executor));
    EXPECT_OK(aclnnSort(nullptr, 0, plan.executor, nullptr));
  });
}

}  // namespace
}  // namespace foothill::test
