// Programs for timeline_test.py to trace, one at a time. Some of them end the process.
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "forked.h"
#include "harness.h"
#include "ops/table/staged_call.h"

namespace foothill::test {
namespace {

using Scene = WithStream;

void RunRanges(int count, size_t length, aclrtStream stream) {
  const DeviceInts out{Ints(length)};
  for (int i = 0; i < count; ++i) LaunchRange(0, out, stream);
  EXPECT_OK(aclrtSynchronizeStream(stream));
}

TEST_F(Scene, Work) {
  const SortJob job(SortJob::kLarge, 1);
  const DeviceMemory device = NewDeviceMemory(64);
  const HostMemory pinned = NewHostMemory(64);
  char ordinary[64] = {};
  job.Launch(stream());
  EXPECT_OK(aclrtMemsetAsync(device.get(), 64, 7, 64, stream()));
  EXPECT_OK(aclrtMemcpyAsync(pinned.get(), 64, device.get(), 48, ACL_MEMCPY_DEVICE_TO_HOST, stream()));
  EXPECT_OK(aclrtMemcpy2dAsync(device.get(), 16, ordinary, 8, 4, 3, ACL_MEMCPY_HOST_TO_DEVICE, stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(job.IsSorted());
  RunRanges(1, 5, nullptr);
}

// Also lists the calls that it makes.
TEST_F(Scene, Operators) {
  std::ofstream list("calls.txt");
  for (const std::string& name : OperatorNames()) {
    const SampleCall call(name);
    const StagedCall staged(name);
    EXPECT_OK(staged.Launch(stream()));
    EXPECT_OK(aclrtSynchronizeStream(stream()));
    list << call.name << '(' << call.arguments << ")\n";
  }
}

// The waiting streams were made first, and one event is waited for twice, after it has been destroyed.
TEST_F(Scene, Events) {
  const Stream other_waiter = NewStream();
  const Stream source = NewStream();
  const DeviceInts out(Ints(4));
  LaunchRange(0, out, stream());
  Gate gate(source.get());
  {
    const Event event = NewEvent();
    EXPECT_OK(aclrtRecordEvent(event.get(), source.get()));
    EXPECT_OK(aclrtStreamWaitEvent(stream(), event.get()));
    EXPECT_OK(aclrtStreamWaitEvent(other_waiter.get(), event.get()));
  }
  LaunchRange(0, out, stream());
  gate.Open();
  EXPECT_OK(aclrtSynchronizeDevice());
}

TEST_F(Scene, WaitBeforeRecord) {
  const Event event = NewSyncEvent();
  EXPECT_OK(aclrtStreamWaitEvent(stream(), event.get()));
  EXPECT_OK(aclrtRecordEvent(event.get(), nullptr));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
}

TEST_F(Scene, Memory) {
  DeviceMemory first = NewDeviceMemory(1000);
  const DeviceMemory second = NewDeviceMemory(24);
  first.reset();
  EXPECT_OK(aclrtSetDevice(1));
  NewDeviceMemory(7);
  EXPECT_OK(aclrtResetDevice(1));
  EXPECT_OK(aclrtSetDevice(0));
  EXPECT_OK(aclrtResetDevice(0));
}

TEST_F(Scene, Fault) {
  const auto fail = [](void* /*unused*/) { throw std::runtime_error(std::getenv("SCENE_MESSAGE")); };
  EXPECT_OK(aclrtLaunchHostFunc(stream(), fail, nullptr));
  EXPECT_REFUSED(aclrtSynchronizeStream(stream()), ACL_ERROR_RT_INTERNAL_ERROR);
}

TEST_F(Scene, ThreadsShareAStream) {
  OnThreads(4, [&](int /*id*/) { RunRanges(500, 4, stream()); });
}

TEST_F(Scene, ExitWithWorkQueued) {
  const DeviceInts out(Ints(4));
  LaunchRange(0, out, nullptr);
  const Gate gate(stream());
  LaunchRange(0, out, stream());
  std::exit(EXIT_SUCCESS);
}

TEST_F(Scene, Killed) {
  RunRanges(3, 4, stream());
  raise(SIGKILL);
}

TEST_F(Scene, Fork) {
  const DeviceInts out(Ints(2));
  LaunchRange(0, out, stream());  // Not yet in the file.
  ExpectInForkedChild([&] {
    RunRanges(300, 3, stream());
    std::exit(HasFailure() ? EXIT_FAILURE : EXIT_SUCCESS);
  });
  RunRanges(1, 4, stream());
}

TEST_F(Scene, Subprocess) {
  RunRanges(1, 2, stream());
  const std::string self = std::filesystem::read_symlink("/proc/self/exe");
  // NOLINTNEXTLINE(bugprone-command-processor)
  EXPECT_EQ(std::system(("'" + self + "' --gtest_filter=Scene.Work").c_str()), 0);
  RunRanges(1, 4, stream());
}

TEST_F(Scene, DiskFills) {
  std::signal(SIGXFSZ, SIG_IGN);
  const rlimit limit = {100'000, 100'000};
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &limit), 0);
  RunRanges(5000, 4, stream());
}

// Holding these launches' events would take over 10 MB.
TEST_F(Scene, NeverSynchronizes) {
  const DeviceInts out(Ints(4));
  const auto heap_after = [&](int launches) {
    for (int i = 0; i < launches; ++i) {
      LaunchRange(0, out, stream());
      if (!StreamIsIdle(stream())) {
        EXPECT_TRUE(Eventually([&] { return StreamIsIdle(stream()); }));
      }
    }
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
  };
  const size_t warm = heap_after(1000);
  EXPECT_LT(heap_after(50'000), warm + 500'000);
}

TEST(Unwritable, IsASettingError) {
  EXPECT_EQ(aclInit(nullptr), ACL_ERROR_INVALID_PARAM);
  EXPECT_TRUE(
      Mentions(TakeMessage(), {"FOOTHILL_TRACE", std::getenv("FOOTHILL_TRACE"), "cannot be written"}));
  EXPECT_REFUSED(aclrtSetDevice(0), ACL_ERROR_INVALID_PARAM);
}

}  // namespace
}  // namespace foothill::test
