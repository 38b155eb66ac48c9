// Eight threads at once. Each test checks its answers; ThreadSanitizer checks how they came about.
#include <aclnnop/aclnn_range.h>

#include <atomic>

#include "harness.h"

namespace foothill::test {
namespace {

using Concurrency = WithStream;

constexpr int kThreads = 8;

// Tiny launches, which may run in the caller, round one that is queued and uses the thread pool.
void ExpectRightAnswers(int id, aclrtStream stream) {
  const SortJob large(SortJob::kLarge, static_cast<unsigned>(id));
  const DeviceInts tiny(Ints(5));
  for (int round = 0; round < 100; ++round) {
    if (round == 50) large.Launch(stream);
    const int64_t first = 1000 * id + round;
    LaunchRange(first, tiny, stream);
    EXPECT_OK(aclrtSynchronizeStream(stream));
    EXPECT_EQ(tiny.Read(), Iota(first, 5));
  }
  EXPECT_TRUE(large.IsSorted());
}

TEST_F(Concurrency, ThreadsOnTheirOwnStreams) {
  OnThreads(kThreads, [](int id) { ExpectRightAnswers(id, NewStream().get()); });
}

TEST_F(Concurrency, ThreadsOnSharedStreams) {
  OnThreads(kThreads, [&](int id) { ExpectRightAnswers(id, id % 2 == 0 ? stream() : nullptr); });
}

TEST_F(Concurrency, ASharedStreamRunsOneTaskAtATime) {
  constexpr int kRounds = 300;
  const DeviceInts counts(Ints(kThreads + 1));
  int64_t host_calls = 0;
  OnThreads(kThreads, [&](int id) {
    const Increment increment(counts, {id, kThreads});
    for (int round = 0; round < kRounds; ++round) {
      increment.Launch(stream());
      // Host functions are always queued, so the stream keeps changing between idle and busy.
      if (round % 30 != 0) continue;
      EXPECT_OK(aclrtLaunchHostFunc(
          stream(), [](void* calls) { ++*static_cast<int64_t*>(calls); }, &host_calls));
      EXPECT_OK(aclrtSynchronizeStream(stream()));
    }
    EXPECT_OK(aclrtSynchronizeStream(stream()));
  });
  Ints expected(kThreads, kRounds);
  expected.push_back(int64_t{kThreads} * kRounds);
  EXPECT_EQ(counts.Read(), expected);
  EXPECT_EQ(host_calls, kThreads * kRounds / 30);
}

TEST_F(Concurrency, EventsPassWorkBetweenStreams) {
  constexpr int kRounds = 50;
  OnThreads(kThreads, [&](int /*id*/) {
    const Stream own = NewStream();
    const Event event = NewEvent();
    const DeviceInts count(Ints(1));
    const Increment increment(count, {0});
    aclrtStream from = own.get();
    aclrtStream to = stream();
    for (int round = 0; round < kRounds; ++round) {
      increment.Launch(from);
      EXPECT_OK(aclrtRecordEvent(event.get(), from));
      EXPECT_OK(aclrtStreamWaitEvent(to, event.get()));
      std::swap(from, to);
    }
    EXPECT_OK(aclrtSynchronizeEvent(event.get()));
    EXPECT_EQ(count.Read(), Ints{kRounds});
  });
}

TEST_F(Concurrency, OneEventIsRecordedAndAwaitedByAll) {
  const Event event = NewEvent();
  OnThreads(kThreads, [&](int /*id*/) {
    const Stream own = NewStream();
    for (int round = 0; round < 50; ++round) {
      EXPECT_OK(aclrtRecordEvent(event.get(), own.get()));
      EXPECT_OK(aclrtStreamWaitEvent(own.get(), event.get()));
      EXPECT_OK(aclrtSynchronizeEvent(event.get()));
    }
  });
  EXPECT_TRUE(EventIsComplete(event.get()));
}

TEST_F(Concurrency, OneFaultGoesToExactlyOneThread) {
  const DeviceInts counts(Ints(2));
  const Increment bad(counts, {2});
  bad.Launch(stream());
  std::atomic<int> reports = 0;
  OnThreads(kThreads, [&](int id) {
    const aclError status = id % 2 == 0 ? aclrtSynchronizeStream(stream()) : aclrtSynchronizeDevice();
    if (status == ACL_SUCCESS) return;
    EXPECT_REFUSED(status, ACL_ERROR_RT_AICPU_EXCEPTION);
    ++reports;
  });
  EXPECT_EQ(reports, 1);
}

TEST_F(Concurrency, ContextsStreamsAndMemoryComeAndGo) {
  OnThreads(kThreads, [](int id) {
    for (int round = 0; round < 15; ++round) {
      const DeviceScope device;
      aclrtContext context = nullptr;
      EXPECT_OK(aclrtCreateContext(&context, 0));
      {
        const Stream own = NewStream();
        const DeviceInts out(Ints(4));
        EXPECT_OK(aclrtLaunchHostFunc(
            own.get(), [](void*) {}, nullptr));
        LaunchRange(0, DeviceInts(Ints(4)), own.get());  // Freed while it may still be in use.
        LaunchRange(id, out, own.get());
        EXPECT_OK(aclrtSynchronizeDevice());
        EXPECT_EQ(out.Read(), Iota(id, 4));
      }
      EXPECT_OK(aclrtDestroyContext(context));
    }
  });
}

TEST_F(Concurrency, AStreamIsDestroyedUnderItsUsers) {
  aclrtStream doomed = NewStream().release();
  std::atomic<int> accepted = 0;
  std::atomic<int> ran = 0;
  OnThreads(kThreads, [&](int id) {
    const auto count = [](void* counter) { ++*static_cast<std::atomic<int>*>(counter); };
    for (int round = 0; round < 500; ++round) {
      if (id == 0 && round == 20) {
        EXPECT_OK(aclrtDestroyStream(doomed));
      }
      const aclError status = aclrtLaunchHostFunc(doomed, count, &ran);
      if (status != ACL_SUCCESS) {
        EXPECT_REFUSED(status, ACL_ERROR_RT_INVALID_HANDLE);
        return;
      }
      ++accepted;
    }
  });
  EXPECT_TRUE(Eventually([&] { return ran == accepted; })) << "work that was accepted must run";
}

TEST_F(Concurrency, AOneShotExecutorIsLaunchedExactlyOnce) {
  const DeviceInts out(Ints(3));
  const Plan plan = RangePlan(1, out);
  std::atomic<int> launches = 0;
  OnThreads(kThreads, [&](int /*id*/) {
    if (LaunchSmall(aclnnRange, plan, stream()) == ACLNN_SUCCESS) ++launches;
  });
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(launches, 1);
  EXPECT_EQ(out.Read(), Iota(1, 3));
}

}  // namespace
}  // namespace foothill::test
