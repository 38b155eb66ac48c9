// Faults that kernels find in their data, and the calls that report them.
#include "harness.h"

namespace foothill::test {
namespace {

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

TEST_F(Faults, OneIsReportedOnceAndStopsNothing) {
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

TEST_F(Faults, TheFirstWaitThatCoversOneReportsIt) {
  const Event event = NewEvent();
  const Stream second = NewStream();
  const auto follow = [&](aclrtStream waiter, aclrtStream leader) {
    EXPECT_OK(aclrtRecordEvent(event.get(), leader));
    EXPECT_OK(aclrtStreamWaitEvent(waiter, event.get()));
  };
  int64_t word = -1;
  const auto copy = [&](aclrtStream on) {
    return aclrtMemcpyAsync(&word, 8, counts_.data(), 8, ACL_MEMCPY_DEFAULT, on);
  };
  const std::function<aclError()> waits[] = {
      [&] { return aclrtRecordEvent(event.get(), stream()), aclrtSynchronizeEvent(event.get()); },
      [&] {
        return aclrtRecordEvent(event.get(), stream()), aclrtSynchronizeEventWithTimeout(event.get(), 60000);
      },
      [&] { return follow(nullptr, stream()), aclrtSynchronizeStream(nullptr); },
      [&] { return follow(second.get(), stream()), follow(nullptr, second.get()), copy(nullptr); },
      [&] { return copy(stream()); },
      [&] { return aclrtMemcpy2dAsync(&word, 4, counts_.data(), 4, 4, 2, ACL_MEMCPY_DEFAULT, stream()); },
      [&] { return aclrtMemsetAsync(&word, 8, 0, 8, stream()); },
      [&] { return aclrtSynchronizeStreamWithTimeout(stream(), 60000); },
      [&] { return aclrtSynchronizeDeviceWithTimeout(60000); }};
  for (const auto& wait : waits) {
    SCOPED_TRACE(&wait - waits);
    first_bad_.Launch(stream());
    ExpectFirstFault(wait());
    EXPECT_OK(aclrtSynchronizeDevice());

    Gate gate(stream());
    first_bad_.Launch(stream());
    gate.ExpectBlocks([&] { ExpectFirstFault(wait()); });
    EXPECT_OK(aclrtSynchronizeDevice());
  }
  EXPECT_EQ(word, 0) << "the copies are made all the same";
}

TEST_F(Faults, AWaitThatDoesNotCoverOneLeavesIt) {
  const Event event = NewEvent();
  EXPECT_OK(aclrtRecordEvent(event.get(), stream()));
  first_bad_.Launch(stream());
  EXPECT_TRUE(Eventually([&] { return StreamIsIdle(stream()); }));
  EXPECT_OK(aclrtSynchronizeEvent(event.get()));
  EXPECT_OK(aclrtStreamWaitEvent(nullptr, event.get()));
  EXPECT_OK(aclrtSynchronizeStream(nullptr));
  Gate gate(stream());
  ExpectHeld(stream());
  gate.Open();
  OnThreads(1, [&](int /*id*/) { ExpectFirstFault(aclrtSynchronizeStreamWithTimeout(stream(), -1)); });
}

TEST_F(Faults, OneAfterTheEventIsKeptForTheNextWait) {
  const Event event = NewEvent();
  second_bad_.Launch(stream());
  EXPECT_OK(aclrtRecordEvent(event.get(), stream()));
  first_bad_.Launch(stream());
  EXPECT_TRUE(Eventually([&] { return StreamIsIdle(stream()); }));
  EXPECT_EQ(aclrtSynchronizeEvent(event.get()), ACL_ERROR_RT_AICPU_EXCEPTION);
  EXPECT_EQ(TakeMessage().find("4711"), std::string::npos);
  ExpectFirstFault(aclrtSynchronizeStream(stream()));
}

TEST_F(Faults, LaterOnesAreCountedHoweverMany) {
  for (const bool destroys : {false, true}) {
    first_bad_.Launch(destroys ? NewStream().get() : stream());
    for (int i = 0; i < 200; ++i) second_bad_.Launch(destroys ? NewStream().get() : stream());
    EXPECT_EQ(aclrtSynchronizeDevice(), ACL_ERROR_RT_AICPU_EXCEPTION);
    EXPECT_TRUE(Mentions(TakeMessage(), {"4711", "200 more faults", "815"}));
    EXPECT_OK(aclrtSynchronizeDevice());
  }
}

TEST_F(Faults, DestroyingAContextReportsItsOwnAndDestroysIt) {
  aclrtContext first = CurrentContext();
  for (const bool in_destroyed_stream : {false, true}) {
    aclrtContext second = nullptr;
    second_bad_.Launch(stream());
    EXPECT_TRUE(Eventually([&] { return StreamIsIdle(stream()); }));
    EXPECT_OK(aclrtCreateContext(&second, 0));
    first_bad_.Launch(in_destroyed_stream ? NewStream().get() : nullptr);
    ExpectFirstFault(aclrtDestroyContext(second));
    EXPECT_REFUSED(aclrtSetCurrentContext(second), ACL_ERROR_RT_INVALID_HANDLE);
    EXPECT_OK(aclrtSetCurrentContext(first));
    EXPECT_REFUSED(aclrtSynchronizeStream(stream()), ACL_ERROR_RT_AICPU_EXCEPTION);
  }
}

TEST(FaultsAtCleanUp, TheLastCallThatCanReportsOne) {
  const std::function<aclError()> clean_ups[] = {[] { return aclrtResetDevice(0); },
                                                 [] { return aclrtSetDevice(0), aclrtResetDeviceForce(0); },
                                                 aclFinalize};
  for (const auto& clean_up : clean_ups) {
    InChildProcess({"CASE=" + std::to_string(&clean_up - clean_ups)}, [&] {
      EXPECT_OK(aclInit(nullptr));
      EXPECT_OK(aclrtSetDevice(0));
      Increment(DeviceInts(Ints(4)), {4}).Launch(NewStream().get());
      EXPECT_REFUSED(clean_up(), ACL_ERROR_RT_AICPU_EXCEPTION);
      EXPECT_NE(clean_up(), ACL_ERROR_RT_AICPU_EXCEPTION);
    });
  }
}

TEST_F(Faults, OneLeftInADestroyedStreamGoesToTheDevice) {
  first_bad_.Launch(NewStream().get());
  ExpectFirstFault(aclrtSynchronizeDevice());
  EXPECT_OK(aclrtSynchronizeDevice());
}

}  // namespace
}  // namespace foothill::test
