// Events. Order is proved by holding a stream at a gate.
#include <algorithm>

#include "harness.h"

namespace foothill::test {
namespace {

using Events = WithStream;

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

TEST_F(Events, WithNoRecordOnlyAnExOneIsComplete) {
  aclrtEvent handles[4] = {};
  EXPECT_OK(aclrtCreateEventExWithFlag(&handles[0], ACL_EVENT_SYNC));
  EXPECT_OK(aclrtCreateEvent(&handles[1]));
  EXPECT_OK(aclrtCreateEventWithFlag(&handles[2], ACL_EVENT_TIME_LINE));
  EXPECT_OK(aclrtCreateEventWithFlag(&handles[3], ACL_EVENT_SYNC | ACL_EVENT_TIME_LINE));
  for (aclrtEvent handle : handles) {
    const Event event(handle);
    for (int round = 0; round < 2; ++round) {
      EXPECT_EQ(EventIsComplete(handle), handle == handles[0]);
      EXPECT_OK(aclrtSynchronizeEvent(handle));
      if (handle != handles[3]) {
        EXPECT_OK(aclrtStreamWaitEvent(stream(), handle));
      }
      EXPECT_OK(aclrtRecordEvent(handle, stream()));
      EXPECT_OK(aclrtSynchronizeStream(stream()));
      EXPECT_TRUE(EventIsComplete(handle));
      EXPECT_OK(aclrtResetEvent(handle, stream()));
    }
  }
}

TEST_F(Events, ASynchronizeMayTimeOut) {
  const Event event = NewEvent();
  Gate gate(stream());
  EXPECT_OK(aclrtRecordEvent(event.get(), stream()));
  EXPECT_REFUSED(aclrtSynchronizeEventWithTimeout(event.get(), 5), ACL_ERROR_RT_EVENT_SYNC_TIMEOUT);
  EXPECT_REFUSED(aclrtSynchronizeEventWithTimeout(event.get(), -2), ACL_ERROR_INVALID_PARAM);
  gate.ExpectBlocks([&] { EXPECT_OK(aclrtSynchronizeEventWithTimeout(event.get(), INT32_MAX)); });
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

// The fixture's stream is the consumer, and the default one the producer.
class EarlyWaits : public WithStream {
 protected:
  void WaitAndCopy(size_t place) const {
    EXPECT_OK(aclrtStreamWaitEvent(stream(), event_.get()));
    EXPECT_OK(aclrtMemcpyAsync(seen_.at(place), 8, data_.data(), 8, ACL_MEMCPY_DEFAULT, stream()));
  }

  void WriteAndRecord(int64_t value) const {
    LaunchRange(value, data_, nullptr);
    EXPECT_OK(aclrtRecordEvent(event_.get(), nullptr));
  }

  static void ExpectAbandoned(aclError status) {
    EXPECT_EQ(status, ACL_ERROR_RT_PARAM_INVALID);
    EXPECT_TRUE(Mentions(TakeMessage(), {"aclrtStreamWaitEvent", "recorded"}));
  }

  DeviceInts data_{Ints(2)};
  DeviceInts seen_{Ints(2, -1)};
  Event event_ = NewSyncEvent();
};

TEST_F(EarlyWaits, OneHoldsItsStreamUntilALaterRecordHasRun) {
  const Stream other = NewStream();
  WaitAndCopy(0);
  EXPECT_OK(aclrtStreamWaitEvent(other.get(), event_.get()));
  ExpectHeld(stream());
  WriteAndRecord(7);
  EXPECT_OK(aclrtSynchronizeDevice());
  EXPECT_EQ(seen_.Read(), (Ints{7, -1}));
}

TEST_F(EarlyWaits, MakingTheRecordIsNotEnough) {
  if (!BackEndIsCpu()) GTEST_SKIP() << "CUDA may run host functions one at a time";
  WaitAndCopy(0);
  Gate gate(nullptr);
  WriteAndRecord(7);
  ExpectHeld(stream());
  gate.ExpectBlocks([&] { EXPECT_OK(aclrtSynchronizeStream(stream())); });
  EXPECT_EQ(seen_.Read(), (Ints{7, -1}));
}

TEST_F(EarlyWaits, AResetBehindOneComesAfterItsRecord) {
  for (const bool queues_ahead : {false, true}) {
    WaitAndCopy(0);
    EXPECT_OK(aclrtResetEvent(event_.get(), stream()));
    if (queues_ahead) WaitAndCopy(1);
    WriteAndRecord(7);
    if (!queues_ahead) WaitAndCopy(1);
    ExpectHeld(stream());
    EXPECT_OK(aclrtRecordEvent(event_.get(), nullptr));
    EXPECT_OK(aclrtSynchronizeStream(stream()));
    EXPECT_EQ(seen_.Read(), (Ints{7, 7}));
    EXPECT_OK(aclrtResetEvent(event_.get(), stream()));
  }
}

TEST_F(EarlyWaits, OneInheritsTheFaultsBeforeTheRecord) {
  const Increment bad(data_, {4711});
  WaitAndCopy(0);
  bad.Launch(nullptr);
  WriteAndRecord(7);
  EXPECT_REFUSED(aclrtSynchronizeStream(stream()), ACL_ERROR_RT_AICPU_EXCEPTION);
}

TEST_F(EarlyWaits, OneThatCanNeverEndIsAFaultAndNoHang) {
  WaitAndCopy(0);
  EXPECT_OK(aclrtRecordEvent(event_.get(), stream()));
  ExpectAbandoned(aclrtSynchronizeStream(stream()));

  event_ = NewSyncEvent();
  WaitAndCopy(0);
  event_ = NewSyncEvent();
  ExpectAbandoned(aclrtSynchronizeStream(stream()));

  aclrtStream doomed = NewStream().release();
  EXPECT_OK(aclrtStreamWaitEvent(doomed, event_.get()));
  EXPECT_OK(aclrtDestroyStreamForce(doomed));
  ExpectAbandoned(aclrtSynchronizeDevice());

  aclrtContext first = CurrentContext();
  aclrtContext second = nullptr;
  EXPECT_OK(aclrtCreateContext(&second, 0));
  EXPECT_OK(aclrtStreamWaitEvent(nullptr, event_.get()));
  ExpectAbandoned(aclrtDestroyContext(second));
  EXPECT_OK(aclrtSetCurrentContext(first));
}

// Streams of which each waits for the event of the one before, and then records its own.
struct Ring {
  explicit Ring(size_t length) : streams(length), events(length) {
    std::ranges::generate(streams, NewStream);
    std::ranges::generate(events, NewSyncEvent);
  }

  void Wait(size_t i) const {
    EXPECT_OK(aclrtStreamWaitEvent(streams[i].get(), events[(i + events.size() - 1) % events.size()].get()));
  }
  void Record(size_t i) const { EXPECT_OK(aclrtRecordEvent(events[i].get(), streams[i].get())); }

  std::vector<Stream> streams;
  std::vector<Event> events;
};

TEST_F(EarlyWaits, ACycleOfStreamsIsAFaultAndNoHang) {
  for (const size_t length : {2, 3, 5}) {
    for (const bool all_are_early : {false, true}) {
      const Ring ring(length);
      for (size_t i = 0; i < length && all_are_early; ++i) ring.Wait(i);
      for (size_t i = 0; i < length; ++i) {
        if (!all_are_early) ring.Wait(i);
        ring.Record(i);
      }
      ExpectAbandoned(aclrtSynchronizeDeviceWithTimeout(60'000));
    }
  }
}

TEST_F(EarlyWaits, AWaitThatFollowsTheRecordClosesNoCycle) {
  const Ring ring(3);
  EXPECT_OK(aclrtStreamWaitEvent(ring.streams[0].get(), event_.get()));
  ring.Wait(2);
  ring.Record(2);
  ring.Record(0);
  ring.Wait(0);
  ring.Wait(1);
  ring.Record(1);
  WriteAndRecord(7);
  EXPECT_OK(aclrtSynchronizeDeviceWithTimeout(60'000));
}

}  // namespace
}  // namespace foothill::test
