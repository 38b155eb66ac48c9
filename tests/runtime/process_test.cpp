// What belongs to a whole process: its settings, fork and exit. Each case runs in a child of its own.
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <latch>
#include <thread>

#include "harness.h"

namespace foothill::test {
namespace {

constexpr size_t kMiB = size_t{1} << 20;

class CpuOnly : public testing::Test {
 protected:
  void SetUp() override {
    if (!BackEndIsCpu()) GTEST_SKIP() << "for the CPU back end";
  }
};
using Settings = CpuOnly;
using Fork = CpuOnly;
using Exit = CpuOnly;  // CUDA shuts itself down at exit.

void ExpectALargeSortRuns(aclrtStream stream) {
  const SortJob job(SortJob::kLarge, 1);
  job.Launch(stream);
  EXPECT_OK(aclrtSynchronizeStream(stream));
  EXPECT_TRUE(job.IsSorted());
}

void SetDeviceAndSort() {
  const DeviceScope device;
  ExpectALargeSortRuns(nullptr);
}

uint32_t DeviceCount() {
  uint32_t count = 0;
  EXPECT_OK(aclrtGetDeviceCount(&count));
  return count;
}

size_t FreeBytes(size_t expected_total) {
  size_t available = 0;
  size_t total = 0;
  EXPECT_OK(aclrtGetMemInfo(ACL_HBM_MEM, &available, &total));
  EXPECT_EQ(total, expected_total);
  return available;
}

TEST_F(Settings, UnsetOrEmptyMeansTheDefault) {
  const auto expect_defaults = [] {
    EXPECT_EQ(DeviceCount(), 1U);
    EXPECT_REFUSED(aclrtSetDevice(1), ACL_ERROR_RT_INVALID_DEVICEID);  // And is not printed.
    SetDeviceAndSort();
  };
  InChildProcess({}, expect_defaults);
  InChildProcess({"FOOTHILL_DEVICES=", "FOOTHILL_THREADS=", "FOOTHILL_MEMORY_MB=", "FOOTHILL_LOG=",
                  "FOOTHILL_SIMD=", "FOOTHILL_BACKEND="},
                 expect_defaults);
  InChildProcess({"FOOTHILL_BACKEND=cpu"}, expect_defaults);
}

TEST_F(Settings, ABadValueIsAnErrorThatNamesIt) {
  for (const std::string setting :
       {"FOOTHILL_DEVICES=0", "FOOTHILL_DEVICES=-1", "FOOTHILL_DEVICES=two", "FOOTHILL_DEVICES=4294967297",
        "FOOTHILL_THREADS=0", "FOOTHILL_THREADS=4x", "FOOTHILL_THREADS=1.5", "FOOTHILL_THREADS=99999999999",
        "FOOTHILL_MEMORY_MB=0", "FOOTHILL_MEMORY_MB=-5", "FOOTHILL_MEMORY_MB=1G",
        "FOOTHILL_MEMORY_MB=17592186044417", "FOOTHILL_LOG=loud", "FOOTHILL_SIMD=mmx",
        "FOOTHILL_BACKEND=abacus"}) {
    InChildProcess({setting}, [&] {
      const auto expect_refused = [&](aclError status) {
        const size_t equals = setting.find('=');
        EXPECT_EQ(status, ACL_ERROR_INVALID_PARAM);
        EXPECT_TRUE(Mentions(TakeMessage(), {setting.substr(0, equals), setting.substr(equals + 1)}));
      };
      uint32_t count = 0;
      aclrtContext context = nullptr;
      expect_refused(aclInit(nullptr));
      expect_refused(aclrtSetDevice(0));
      expect_refused(aclrtGetDeviceCount(&count));
      expect_refused(aclrtCreateContext(&context, 0));
    });
  }
}

TEST_F(Settings, AreReadOnce) {
  InChildProcess({"FOOTHILL_DEVICES=2"}, [] {
    EXPECT_OK(aclInit(nullptr));
    EXPECT_OK(aclFinalize());
    setenv("FOOTHILL_DEVICES", "5", 1);
    EXPECT_OK(aclInit(nullptr));
    EXPECT_EQ(DeviceCount(), 2U);
  });
}

TEST_F(Settings, VirtualDevicesAreIndependent) {
  InChildProcess({"FOOTHILL_DEVICES=3"}, [] {
    EXPECT_EQ(DeviceCount(), 3U);
    EXPECT_REFUSED(aclrtSetDevice(3), ACL_ERROR_RT_INVALID_DEVICEID);
    EXPECT_OK(aclrtSetDevice(0));
    aclrtContext first = CurrentContext();
    const DeviceInts counts(Ints(2));
    const Increment bad(counts, {2});
    bad.Launch(nullptr);
    Gate gate(nullptr);

    // Device 2 sees neither device 0's fault nor its gate.
    int32_t id = -1;
    EXPECT_OK(aclrtSetDevice(2));
    EXPECT_OK(aclrtGetDevice(&id));
    EXPECT_EQ(id, 2);
    ExpectALargeSortRuns(nullptr);
    EXPECT_OK(aclrtSynchronizeDevice());
    EXPECT_REFUSED(aclrtResetDevice(1), ACL_ERROR_RT_CONTEXT_RELEASE_ERROR);
    EXPECT_OK(aclrtResetDevice(2));

    EXPECT_OK(aclrtSetCurrentContext(first));
    EXPECT_OK(aclrtGetDevice(&id));
    EXPECT_EQ(id, 0);
    gate.Open();
    EXPECT_REFUSED(aclrtSynchronizeDevice(), ACL_ERROR_RT_AICPU_EXCEPTION);
  });
}

TEST_F(Settings, ThePoolStartsLateAndKeepsToItsSize) {
  for (const int threads : {1, 5}) {
    InChildProcess({"FOOTHILL_THREADS=" + std::to_string(threads)}, [&] {
      const std::ptrdiff_t at_start = ThreadCount();
      const DeviceScope device;
      EXPECT_EQ(ThreadCount(), at_start);

      const DeviceInts out(Ints(size_t{1} << 22));
      LaunchRange(0, out, nullptr);
      EXPECT_OK(aclrtSynchronizeStream(nullptr));
      // The stream's own thread is one of them.
      EXPECT_EQ(ThreadCount() - at_start, threads);
    });
  }
}

TEST_F(Settings, MemoryIsCappedPerDevice) {
  InChildProcess({"FOOTHILL_MEMORY_MB=8", "FOOTHILL_DEVICES=2"}, [] {
    const DeviceScope device;
    EXPECT_EQ(FreeBytes(8 * kMiB), 8 * kMiB);
    DeviceMemory first = NewDeviceMemory(5 * kMiB);
    const HostMemory uncounted = NewHostMemory(9 * kMiB);
    EXPECT_EQ(FreeBytes(8 * kMiB), 3 * kMiB);
    void* block = nullptr;
    EXPECT_REFUSED(aclrtMalloc(&block, 3 * kMiB + 1, ACL_MEM_MALLOC_HUGE_FIRST),
                   ACL_ERROR_RT_MEMORY_ALLOCATION);
    const DeviceMemory rest = NewDeviceMemory(3 * kMiB);
    EXPECT_EQ(FreeBytes(8 * kMiB), 0U);

    // A block goes back to the device that it came from, whichever is current.
    aclrtContext context = CurrentContext();
    EXPECT_OK(aclrtSetDevice(1));
    const DeviceMemory other = NewDeviceMemory(7 * kMiB);
    first.reset();
    EXPECT_EQ(FreeBytes(8 * kMiB), kMiB);
    EXPECT_OK(aclrtSetCurrentContext(context));
    EXPECT_EQ(FreeBytes(8 * kMiB), 5 * kMiB);
  });
}

TEST_F(Settings, FreedMemoryCountsAsFreeAtOnce) {
  InChildProcess({"FOOTHILL_MEMORY_MB=8"}, [] {
    const DeviceScope device;
    const Gate gate(nullptr);
    for (int round = 0; round < 3; ++round) {
      const DeviceMemory block = NewDeviceMemory(8 * kMiB);
      EXPECT_OK(aclrtMemsetAsync(block.get(), 8 * kMiB, 0, 8 * kMiB, nullptr));
    }
    EXPECT_EQ(FreeBytes(8 * kMiB), 8 * kMiB);
  });
}

TEST_F(Settings, TheLogHasOneLineForEachFailure) {
  InChildProcess(
      {"FOOTHILL_LOG=error"},
      [] {
        EXPECT_REFUSED(aclrtSetDevice(-41), ACL_ERROR_RT_INVALID_DEVICEID);
        EXPECT_EQ(aclCreateScalar(nullptr, ACL_FLOAT), nullptr);
        const DeviceScope device;
        const DeviceInts counts(Ints(2));
        const Increment bad(counts, {4711});
        bad.Launch(nullptr);
        EXPECT_REFUSED(aclrtSynchronizeStream(nullptr), ACL_ERROR_RT_AICPU_EXCEPTION);
      },
      [](const std::string& log) {
        EXPECT_TRUE(Mentions(log, {"aclrtSetDevice", "-41", "aclCreateScalar", "4711"}));
        EXPECT_EQ(std::count(log.begin(), log.end(), '\n'), 3) << log;
      });
}

void ExpectInForkedChild(const std::function<void()>& body) {
  const pid_t child = fork();
  ASSERT_GE(child, 0);
  if (child == 0) {
    alarm(60);  // Turns a hang into a failure.
    body();
    static_cast<void>(std::fflush(stdout));
    std::_Exit(testing::Test::HasFailure() ? EXIT_FAILURE : EXIT_SUCCESS);
  }
  int status = -1;
  EXPECT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

TEST_F(Fork, AThreadedSortRunsAgainInTheChild) {
  InChildProcess({"FOOTHILL_THREADS=4"}, [] {
    const DeviceScope device;
    const Stream inherited = NewStream();
    ExpectALargeSortRuns(inherited.get());
    ExpectALargeSortRuns(nullptr);
    ExpectInForkedChild([&] {
      ExpectALargeSortRuns(NewStream().get());
      ExpectALargeSortRuns(inherited.get());
      ExpectInForkedChild([] { ExpectALargeSortRuns(nullptr); });
      EXPECT_OK(aclrtResetDevice(0));
    });
    ExpectALargeSortRuns(inherited.get());
  });
}

TEST_F(Fork, TheChildDoesNotWaitForWorkThatStayedInTheParent) {
  InChildProcess({}, [] {
    const DeviceScope device;
    const Stream held = NewStream();
    const Event event = NewEvent();
    const Gate gate(held.get());
    EXPECT_OK(aclrtRecordEvent(event.get(), held.get()));
    ExpectInForkedChild([&] {
      ExpectALargeSortRuns(NewStream().get());
      EXPECT_OK(aclrtSynchronizeEvent(event.get()));
      EXPECT_OK(aclrtResetDevice(0));
    });
  });
}

TEST_F(Fork, OtherThreadsMayBeLaunching) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "AddressSanitizer's allocator may be locked when another thread forks";
#endif
  InChildProcess({"FOOTHILL_THREADS=4"}, [] {
    const DeviceScope device;
    std::atomic<bool> done = false;
    std::latch busy(3);
    OnThreads(4, [&](int id) {
      if (id == 0) {
        busy.wait();
        for (int round = 0; round < 5; ++round) {
          ExpectInForkedChild([] { ExpectALargeSortRuns(NewStream().get()); });
        }
        done = true;
        return;
      }
      for (bool first = true; !done; first = false) {
        const Stream stream = NewStream();
        const DeviceInts out(Ints(id == 1 ? SortJob::kLarge : 4));
        LaunchRange(id, out, stream.get());
        EXPECT_OK(aclrtRecordEvent(NewEvent().get(), stream.get()));
        EXPECT_OK(aclrtSynchronizeStream(stream.get()));
        if (first) busy.count_down();
      }
    });
  });
}

TEST_F(Exit, AStaticDestructorMayUseTheRuntime) {
  struct LastUser {
    ~LastUser() {
      ExpectALargeSortRuns(nullptr);  // The thread's context is still current.
      EXPECT_REFUSED(aclrtSetDevice(-1), ACL_ERROR_RT_INVALID_DEVICEID);
      EXPECT_OK(aclrtResetDevice(0));
      EXPECT_OK(aclFinalize());
      static_cast<void>(std::fputs("destroyed", stderr));
    }
  };
  InChildProcess(
      {},
      [] {
        // Made before the library's own statics, so destroyed after them and the thread's locals.
        static const LastUser kLastUser;
        EXPECT_OK(aclInit(nullptr));
        EXPECT_OK(aclrtSetDevice(0));
        EXPECT_REFUSED(aclrtSetDevice(-1), ACL_ERROR_RT_INVALID_DEVICEID);
        ExpectALargeSortRuns(nullptr);
      },
      [](const std::string& printed) { EXPECT_EQ(printed, "destroyed"); });
}

TEST_F(Exit, WorkMayStillBeQueuedOrRunning) {
  InChildProcess({}, [] {
    EXPECT_OK(aclrtSetDevice(0));
    aclrtStream held = NewStream().release();
    const auto forever = [](void*) {
      while (true) pause();
    };
    EXPECT_OK(aclrtLaunchHostFunc(held, forever, nullptr));
    const SortJob job(SortJob::kLarge, 1);
    job.Launch(held);
    for (int round = 0; round < 200; ++round) job.Launch(nullptr);
  });
}

}  // namespace
}  // namespace foothill::test
