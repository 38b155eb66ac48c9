// What belongs to a whole process: fork and exit. Each case runs in a child of its own.
#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <latch>
#include <thread>

#include "forked.h"
#include "harness.h"

namespace foothill::test {
namespace {

using Fork = CpuOnly;
using Exit = CpuOnly;  // CUDA shuts itself down at exit.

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
      EXPECT_REFUSED(aclrtSynchronizeEvent(event.get()), ACL_ERROR_RT_INTERNAL_ERROR);
      EXPECT_OK(aclrtResetDevice(0));
    });
  });
}

TEST_F(Fork, TheParentsWorkHoldsNoMemoryInTheChild) {
  InChildProcess({"FOOTHILL_MEMORY_MB=8"}, [] {
    const DeviceScope device;
    const Gate gate(nullptr);
    DeviceMemory live = NewDeviceMemory(4 * kMiB);
    EXPECT_OK(
        aclrtMemcpyAsync(live.get(), 8, NewDeviceMemory(4 * kMiB).get(), 8, ACL_MEMCPY_DEFAULT, nullptr));
    ExpectInForkedChild([&] {
      live.reset();
      EXPECT_NE(NewDeviceMemory(8 * kMiB), nullptr);
    });
  });
}

// Each round is a fresh process, in which one thread forks again and again while another starts the runtime.
TEST_F(Fork, AnotherThreadMayBeMakingItsFirstCalls) {
  if (kSanitized) GTEST_SKIP() << "a sanitizer's allocator may be locked when another thread forks";
  const auto first_calls = [] {
    const DeviceScope device;
    const SortJob job(3000, 1);
    const Stream stream = NewStream();
    job.Launch(stream.get());
    EXPECT_OK(aclrtRecordEvent(NewEvent().get(), stream.get()));
    EXPECT_OK(aclrtSynchronizeStream(stream.get()));
    EXPECT_TRUE(job.IsSorted());
  };
  InChildProcess({"FOOTHILL_THREADS=2"}, [&] {
    for (int round = 0; round < 200 && !HasFailure(); ++round) {
      ExpectInForkedChild([&] {
        const std::jthread starter(first_calls);
        usleep(round % 40 * 10);
        ExpectInForkedChild(first_calls);
      });
    }
  });
}

TEST_F(Fork, AnSvdMayBeRunning) {
  if (kSanitized) GTEST_SKIP() << "a sanitizer's allocator may be locked when another thread forks";
  InChildProcess({"FOOTHILL_THREADS=3"}, [] {
    const DeviceScope device;
    const SvdJob busy(300);
    for (int round = 0; round < 10; ++round) {
      EXPECT_OK(busy.Launch(nullptr));
      ExpectInForkedChild([] {
        const SvdJob job(200);
        EXPECT_OK(job.Launch(NewStream().get()));
        EXPECT_TRUE(job.IsRight());
      });
    }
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

// The handler interrupts the thread that synchronizes, which may be running the SVD itself.
TEST_F(Exit, ASignalHandlerMayExitDuringAnSvd) {
  if (kSanitized) GTEST_SKIP() << "a sanitizer objects to such a handler";
  for (const char* tool : {"FOOTHILL_CHECK=0", "FOOTHILL_CHECK=1"}) {
    InChildProcess(
        {"FOOTHILL_THREADS=2", tool},
        [] {
          for (int round = 0; round < 30 && !HasFailure(); ++round) {
            ExpectInForkedChild([&] {
              EXPECT_OK(aclrtSetDevice(0));
              EXPECT_EQ(std::atexit([] { aclrtResetDevice(0); }), 0);
              const SvdJob job(400);
              for (int i = 0; i < 4; ++i) EXPECT_OK(job.Launch(nullptr));
              // NOLINTNEXTLINE(bugprone-signal-handler): programs do this.
              EXPECT_NE(
                  std::signal(SIGVTALRM, [](int) { std::exit(HasFailure() ? EXIT_FAILURE : EXIT_SUCCESS); }),
                  SIG_ERR);
              const itimerval soon = {{}, {0, 2000 + 400 * round}};
              setitimer(ITIMER_VIRTUAL, &soon, nullptr);
              aclrtSynchronizeStream(nullptr);
              while (true) std::this_thread::yield();
            });
          }
        },
        [](const std::string& report) { EXPECT_EQ(report.find("error:"), std::string::npos) << report; });
  }
}

}  // namespace
}  // namespace foothill::test
