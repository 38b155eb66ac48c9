// Streams, events and data faults. Order is proved by holding a stream at a gate.
#include <thread>

#include "harness.h"

namespace foothill::test {
namespace {

using Streams = WithStream;
using Events = WithStream;

// Queues `function`, which must outlive its run.
void Enqueue(aclrtStream stream, std::function<void()>& function) {
  const auto call = [](void* argument) { (*static_cast<std::function<void()>*>(argument))(); };
  EXPECT_OK(aclrtLaunchHostFunc(stream, call, &function));
}

void ExpectHeld(aclrtStream stream) {
  EXPECT_REFUSED(aclrtSynchronizeStreamWithTimeout(stream, 5), ACL_ERROR_RT_STREAM_SYNC_TIMEOUT);
  EXPECT_FALSE(StreamIsIdle(stream));
}

TEST_F(Streams, ALaunchReturnsBeforeItsWorkRuns) {
  const DeviceInts tiny(Ints(3));
  const SortJob large(SortJob::kLarge, 1);
  EXPECT_TRUE(StreamIsIdle(stream()));

  Gate gate(stream());
  LaunchRange(1, tiny, stream());
  large.Launch(stream());
  ExpectHeld(stream());
  EXPECT_EQ(tiny.Read(), Ints(3));
  EXPECT_TRUE(large.IsUntouched());

  gate.ExpectBlocks([&] { EXPECT_OK(aclrtSynchronizeStream(stream())); });
  EXPECT_TRUE(StreamIsIdle(stream()));
  EXPECT_EQ(tiny.Read(), Iota(1, 3));
  EXPECT_TRUE(large.IsSorted());
}

TEST_F(Streams, ATinyLaunchDoesNotOvertakeALargeOne) {
  const DeviceInts counts{Ints(SortJob::kLarge)};
  const Increment increment(counts, {0});
  for (int64_t round = 0; round < 10; ++round) {
    LaunchRange(100 * round, counts, stream());
    increment.Launch(stream());
    EXPECT_OK(aclrtSynchronizeStream(stream()));
    EXPECT_EQ(counts.Read()[0], 100 * round + 1);
  }
}

TEST_F(Streams, HostFunctionsRunInOrderOffTheCallingThread) {
  const int count = BackEndIsCpu() ? 3000 : 100;  // CUDA makes the caller wait once its queue is full.
  const std::thread::id caller = std::this_thread::get_id();
  Ints order;
  std::vector<std::function<void()>> functions;
  functions.reserve(count);
  Gate gate(stream());
  for (int i = 0; i < count; ++i) {
    Enqueue(stream(), functions.emplace_back([&, i] {
      EXPECT_NE(std::this_thread::get_id(), caller);
      order.push_back(i);
    }));
  }
  gate.Open();
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(order, Iota(0, count));
}

TEST_F(Streams, AHeldStreamHoldsNoOtherNotEvenTheDefaultOne) {
  const Stream other = NewStream();
  const DeviceInts out(Ints(3));
  int64_t first = 0;
  for (const auto& [held, running] : std::initializer_list<std::pair<aclrtStream, aclrtStream>>{
           {stream(), other.get()}, {stream(), nullptr}, {nullptr, stream()}}) {
    Gate gate(held);
    LaunchRange(++first, out, running);
    EXPECT_OK(aclrtSynchronizeStream(running));
    EXPECT_EQ(out.Read(), Iota(first, 3));
    EXPECT_FALSE(StreamIsIdle(held));
  }
}

TEST_F(Streams, HeldStreamsDoNotStarveTheThreadPool) {
  if (!BackEndIsCpu()) GTEST_SKIP() << "only the CPU has a thread pool";
  const SortJob job(SortJob::kLarge, 1);
  std::vector<Stream> streams;
  std::vector<std::unique_ptr<Gate>> gates;
  gates.reserve(16);
  for (int i = 0; i < 16; ++i)
    gates.push_back(std::make_unique<Gate>(streams.emplace_back(NewStream()).get()));
  job.Launch(stream());
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(job.IsSorted());
}

TEST_F(Streams, ATimeoutOfZeroPollsAndMinusOneWaits) {
  EXPECT_OK(aclrtSynchronizeStreamWithTimeout(stream(), 0));
  Gate gate(stream());
  EXPECT_REFUSED(aclrtSynchronizeStreamWithTimeout(stream(), 0), ACL_ERROR_RT_STREAM_SYNC_TIMEOUT);
  gate.ExpectBlocks([&] { EXPECT_OK(aclrtSynchronizeStreamWithTimeout(stream(), -1)); });

  Gate second(stream());
  second.ExpectBlocks([&] { EXPECT_OK(aclrtSynchronizeStreamWithTimeout(stream(), INT32_MAX)); });
}

TEST_F(Streams, SynchronizingTheDeviceWaitsForEveryContextsStreams) {
  aclrtContext first = CurrentContext();
  aclrtContext second = nullptr;
  EXPECT_OK(aclrtCreateContext(&second, 0));
  aclrtStream stream_of_second = NewStream().release();
  EXPECT_OK(aclrtSetCurrentContext(first));
  for (aclrtStream held : {stream(), aclrtStream{nullptr}, stream_of_second}) {
    Gate gate(held);
    gate.ExpectBlocks([] { EXPECT_OK(aclrtSynchronizeDevice()); });
  }
  EXPECT_OK(aclrtDestroyContext(second));
}

TEST_F(Streams, DestroyingOneWaitsForItAndEndsItsHandle) {
  constexpr aclError kGone = ACL_ERROR_RT_INVALID_HANDLE;
  const DeviceInts out(Ints(3));
  aclrtStream doomed = NewStream().release();
  Gate gate(doomed);
  LaunchRange(1, out, doomed);
  gate.ExpectBlocks([&] { EXPECT_OK(aclrtDestroyStream(doomed)); });
  EXPECT_EQ(out.Read(), Iota(1, 3));

  const Stream newer = NewStream();  // Must not inherit the handle.
  const Event event = NewEvent();
  aclrtStreamStatus status{};
  EXPECT_REFUSED(aclrtDestroyStream(doomed), kGone);
  EXPECT_REFUSED(aclrtSynchronizeStream(doomed), kGone);
  EXPECT_REFUSED(aclrtSynchronizeStreamWithTimeout(doomed, 1), kGone);
  EXPECT_REFUSED(aclrtStreamQuery(doomed, &status), kGone);
  EXPECT_REFUSED(aclrtStreamWaitEvent(doomed, event.get()), kGone);
  EXPECT_REFUSED(aclrtRecordEvent(event.get(), doomed), kGone);
  EXPECT_REFUSED(aclrtResetEvent(event.get(), doomed), kGone);
  EXPECT_REFUSED(aclrtLaunchHostFunc(
                     doomed, [](void*) {}, nullptr),
                 kGone);
  EXPECT_REFUSED(aclrtMemsetAsync(out.data(), 8, 0, 8, doomed), kGone);
  EXPECT_REFUSED(aclrtMemcpyAsync(out.at(0), 8, out.at(1), 8, ACL_MEMCPY_DEFAULT, doomed), kGone);
  EXPECT_REFUSED(aclrtMemcpy2dAsync(out.at(0), 8, out.at(1), 8, 8, 1, ACL_MEMCPY_DEFAULT, doomed), kGone);
}

TEST_F(Streams, AHandleOfAnotherKindIsRefused) {
  const Event event = NewEvent();
  EXPECT_REFUSED(aclrtSynchronizeStream(event.get()), ACL_ERROR_RT_INVALID_HANDLE);
  EXPECT_REFUSED(aclrtSynchronizeEvent(stream()), ACL_ERROR_RT_INVALID_HANDLE);
  EXPECT_REFUSED(aclrtSetCurrentContext(stream()), ACL_ERROR_RT_INVALID_HANDLE);
}

TEST_F(Streams, AHostFunctionCannotWaitForItsOwnStream) {
  aclrtContext context = CurrentContext();
  int64_t word = 0;
  std::function<void()> function = [&] {
    EXPECT_OK(aclrtSetCurrentContext(context));
    EXPECT_REFUSED(aclrtSynchronizeStream(stream()), ACL_ERROR_RT_PARAM_INVALID);
    EXPECT_REFUSED(aclrtDestroyStream(stream()), ACL_ERROR_RT_PARAM_INVALID);
    EXPECT_REFUSED(aclrtSynchronizeDevice(), ACL_ERROR_RT_PARAM_INVALID);
    word = 1;
  };
  Enqueue(stream(), function);
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(word, 1);
}

TEST_F(Streams, KnownFlagsAreTakenAndOthersRefused) {
  const DeviceInts out(Ints(3));
  aclrtStream created = nullptr;
  for (const uint32_t flags : {0U, ACL_STREAM_FAST_LAUNCH, ACL_STREAM_FAST_SYNC, 3U}) {
    EXPECT_OK(aclrtCreateStreamWithConfig(&created, /*priority=*/flags, flags));
    LaunchRange(flags, out, created);
    EXPECT_OK(aclrtDestroyStream(created));
    EXPECT_EQ(out.Read(), Iota(flags, 3));
  }
  EXPECT_REFUSED(aclrtCreateStreamWithConfig(&created, 0, 0x100), ACL_ERROR_INVALID_PARAM);
}

TEST_F(Events, KnownFlagsAreTakenAndOthersRefused) {
  for (const auto create : {aclrtCreateEventWithFlag, aclrtCreateEventExWithFlag}) {
    aclrtEvent event = nullptr;
    for (const uint32_t flags :
         {ACL_EVENT_SYNC, ACL_EVENT_CAPTURE_STREAM_PROGRESS, ACL_EVENT_TIME_LINE, 11U}) {
      EXPECT_OK(create(&event, flags));
      EXPECT_OK(aclrtRecordEvent(event, nullptr));
      EXPECT_OK(aclrtSynchronizeEvent(event));
      EXPECT_OK(aclrtDestroyEvent(event));
    }
    EXPECT_REFUSED(create(&event, 0x100), ACL_ERROR_INVALID_PARAM);
  }
}

TEST_F(Events, OneNeverRecordedIsComplete) {
  const Event event = NewEvent();
  EXPECT_TRUE(EventIsComplete(event.get()));
  EXPECT_OK(aclrtSynchronizeEvent(event.get()));
  EXPECT_OK(aclrtStreamWaitEvent(stream(), event.get()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
}

TEST_F(Events, RecordingCapturesTheWorkQueuedSoFar) {
  const Event event = NewEvent();
  Gate before(stream());
  EXPECT_OK(aclrtRecordEvent(event.get(), stream()));
  Gate after(stream());
  EXPECT_FALSE(EventIsComplete(event.get()));
  before.ExpectBlocks([&] { EXPECT_OK(aclrtSynchronizeEvent(event.get())); });
  EXPECT_TRUE(EventIsComplete(event.get()));
  EXPECT_FALSE(StreamIsIdle(stream()));
}

// A second stream that waits for an event recorded behind a gate, then increments what the first one wrote.
class Handoff {
 public:
  explicit Handoff(aclrtStream producer) : gate_(producer) {
    LaunchRange(10, data_, producer);
    EXPECT_OK(aclrtRecordEvent(event_.get(), producer));
    EXPECT_OK(aclrtStreamWaitEvent(consumer_.get(), event_.get()));
    increment_.Launch(consumer_.get());
  }

  Event& event() { return event_; }

  void ExpectConsumerWaitsForTheGateAlone() {
    ExpectHeld(consumer_.get());
    EXPECT_EQ(data_.Read(), Ints(2));
    gate_.Open();
    EXPECT_OK(aclrtSynchronizeStream(consumer_.get()));
    EXPECT_EQ(data_.Read(), (Ints{11, 11}));
  }

 private:
  DeviceInts data_{Ints(2)};
  Increment increment_{data_, {0}};
  Stream consumer_ = NewStream();
  Event event_ = NewEvent();
  Gate gate_;
};

TEST_F(Events, AWaitOrdersTwoStreams) { Handoff(stream()).ExpectConsumerWaitsForTheGateAlone(); }

TEST_F(Events, RecordingAgainDoesNotReleaseAQueuedWait) {
  Handoff handoff(stream());
  EXPECT_OK(aclrtRecordEvent(handoff.event().get(), nullptr));
  EXPECT_OK(aclrtSynchronizeEvent(handoff.event().get()));
  handoff.ExpectConsumerWaitsForTheGateAlone();
}

TEST_F(Events, RecordingAgainDoesNotProlongAQueuedWait) {
  Handoff handoff(stream());
  const Gate later(stream());
  EXPECT_OK(aclrtRecordEvent(handoff.event().get(), stream()));
  handoff.ExpectConsumerWaitsForTheGateAlone();
  EXPECT_FALSE(EventIsComplete(handoff.event().get()));
}

TEST_F(Events, ResettingOneKeepsQueuedWaitsAndLeavesItUsable) {
  Handoff handoff(stream());
  aclrtEvent event = handoff.event().get();
  EXPECT_OK(aclrtResetEvent(event, stream()));
  handoff.ExpectConsumerWaitsForTheGateAlone();

  Gate gate(stream());
  EXPECT_OK(aclrtRecordEvent(event, stream()));
  gate.ExpectBlocks([&] { EXPECT_OK(aclrtSynchronizeEvent(event)); });
}

TEST_F(Events, DestroyingAPendingOneNeitherBlocksNorReleasesItsWaits) {
  constexpr aclError kGone = ACL_ERROR_RT_INVALID_HANDLE;
  Handoff handoff(stream());
  aclrtEvent doomed = handoff.event().release();
  EXPECT_OK(aclrtDestroyEvent(doomed));
  handoff.ExpectConsumerWaitsForTheGateAlone();

  const Event newer = NewEvent();  // Must not inherit the handle.
  aclrtEventRecordedStatus status{};
  float ms = 0;
  EXPECT_REFUSED(aclrtDestroyEvent(doomed), kGone);
  EXPECT_REFUSED(aclrtRecordEvent(doomed, stream()), kGone);
  EXPECT_REFUSED(aclrtResetEvent(doomed, stream()), kGone);
  EXPECT_REFUSED(aclrtSynchronizeEvent(doomed), kGone);
  EXPECT_REFUSED(aclrtQueryEventStatus(doomed, &status), kGone);
  EXPECT_REFUSED(aclrtStreamWaitEvent(stream(), doomed), kGone);
  EXPECT_REFUSED(aclrtEventElapsedTime(&ms, doomed, doomed), kGone);
}

TEST_F(Events, OneOutlivesTheStreamItWasRecordedOn) {
  const Event event = NewEvent();
  EXPECT_OK(aclrtRecordEvent(event.get(), NewStream().get()));
  EXPECT_TRUE(EventIsComplete(event.get()));
  EXPECT_OK(aclrtStreamWaitEvent(stream(), event.get()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
}

TEST_F(Events, ElapsedTimeRunsFromCompletionToCompletion) {
  const Event start = NewEvent();
  const Event end = NewEvent();
  float ms = -1;
  EXPECT_OK(aclrtRecordEvent(start.get(), stream()));
  EXPECT_OK(aclrtSynchronizeEvent(start.get()));
  EXPECT_REFUSED(aclrtEventElapsedTime(&ms, start.get(), end.get()), ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID);
  EXPECT_REFUSED(aclrtEventElapsedTime(&ms, end.get(), start.get()), ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID);

  Gate gate(stream());
  EXPECT_OK(aclrtRecordEvent(end.get(), stream()));
  EXPECT_REFUSED(aclrtEventElapsedTime(&ms, start.get(), end.get()), ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID);
  ExpectHeld(stream());
  gate.Open();
  EXPECT_OK(aclrtSynchronizeEvent(end.get()));
  EXPECT_OK(aclrtEventElapsedTime(&ms, start.get(), end.get()));
  EXPECT_GT(ms, 4) << "the stream was held for a timeout of 5 ms at least";
  EXPECT_OK(aclrtEventElapsedTime(&ms, end.get(), end.get()));
  EXPECT_EQ(ms, 0);
}

class Faults : public WithStream {
 protected:
  // Expects the fault of `first_bad_`.
  static void ExpectFirstFault(aclError status) {
    EXPECT_EQ(status, ACL_ERROR_RT_AICPU_EXCEPTION);
    EXPECT_TRUE(Mentions(TakeMessage(), {"aclnnInplaceScatterValue", "4711"}));
  }

  DeviceInts counts_{Ints(2)};
  Increment good_{counts_, {1}};
  Increment first_bad_{counts_, {0, 4711}};
  Increment second_bad_{counts_, {0, 815}};
};

TEST_F(Faults, TheFirstIsKeptReportedOnceAndStopsNothing) {
  // A tiny launch on an idle stream may run in the caller; its fault takes the same route as a queued one's.
  int64_t rounds = 0;
  for (const bool queued : {false, true}) {
    auto gate = queued ? std::make_unique<Gate>(stream()) : nullptr;
    TakeMessage();
    first_bad_.Launch(stream());
    second_bad_.Launch(stream());
    good_.Launch(stream());
    EXPECT_EQ(aclGetRecentErrMsg(), nullptr);
    gate.reset();
    ExpectFirstFault(aclrtSynchronizeStream(stream()));
    EXPECT_EQ(counts_.Read(), (Ints{0, ++rounds}));
    EXPECT_OK(aclrtSynchronizeStream(stream()));
    EXPECT_OK(aclrtSynchronizeDevice());
  }
}

TEST_F(Faults, SynchronizingTheDeviceReportsAndClearsIt) {
  for (aclrtStream faulty : {stream(), aclrtStream{nullptr}}) {
    first_bad_.Launch(faulty);
    ExpectFirstFault(aclrtSynchronizeDevice());
    EXPECT_OK(aclrtSynchronizeDevice());
    EXPECT_OK(aclrtSynchronizeStream(faulty));
  }
}

TEST_F(Faults, OtherWaitsLeaveItWithItsStream) {
  const Event event = NewEvent();
  int64_t word = 0;
  first_bad_.Launch(stream());
  EXPECT_OK(aclrtMemcpyAsync(&word, 8, counts_.data(), 8, ACL_MEMCPY_DEVICE_TO_HOST, stream()));
  EXPECT_OK(aclrtRecordEvent(event.get(), stream()));
  EXPECT_OK(aclrtSynchronizeEvent(event.get()));
  EXPECT_OK(aclrtStreamWaitEvent(nullptr, event.get()));
  EXPECT_OK(aclrtSynchronizeStream(nullptr));
  Gate gate(stream());
  ExpectHeld(stream());
  gate.Open();
  OnThreads(1, [&](int /*id*/) { ExpectFirstFault(aclrtSynchronizeStreamWithTimeout(stream(), -1)); });
}

TEST_F(Faults, OneLeftInADestroyedStreamGoesToTheDevice) {
  first_bad_.Launch(NewStream().get());
  ExpectFirstFault(aclrtSynchronizeDevice());
  EXPECT_OK(aclrtSynchronizeDevice());
}

}  // namespace
}  // namespace foothill::test
