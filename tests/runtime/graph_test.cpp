// Capturing a stream's tasks, and running them again.
#include <pthread.h>

#include "harness.h"

namespace foothill::test {
namespace {

class Graphs : public WithStream {
 protected:
  void Replay(const Graph& graph, aclrtStream on = nullptr) const {
    EXPECT_OK(aclmdlRIExecuteAsync(graph.get(), on != nullptr ? on : stream()));
    EXPECT_OK(aclrtSynchronizeStream(on != nullptr ? on : stream()));
  }

  // `mistake` is refused, and spoils the capture.
  void ExpectSpoils(const std::function<void()>& mistake) const {
    EXPECT_OK(aclmdlRICaptureBegin(stream(), ACL_MODEL_RI_CAPTURE_MODE_THREAD_LOCAL));
    mistake();
    EXPECT_EQ(StatusOf(stream()), ACL_MODEL_RI_CAPTURE_STATUS_INVALIDATED);
    EXPECT_REFUSED(Set(1, stream()), ACL_ERROR_RT_STREAM_CAPTURE_INVALIDATED);
    ExpectEndFails(ACL_ERROR_RT_STREAM_CAPTURE_INVALIDATED);
  }

  void ExpectEndFails(aclError code) const {
    aclmdlRI graph = stream();
    EXPECT_REFUSED(aclmdlRICaptureEnd(stream(), &graph), code);
    EXPECT_EQ(graph, nullptr);
    EXPECT_OK(aclrtSynchronizeDevice());
  }

  static aclmdlRICaptureStatus StatusOf(aclrtStream stream) {
    aclmdlRICaptureStatus status{};
    EXPECT_OK(aclmdlRICaptureGetInfo(stream, &status, nullptr));
    return status;
  }

  aclError Set(int byte, aclrtStream on) const { return aclrtMemsetAsync(counts_.data(), 1, byte, 1, on); }
  aclError SetNow() const { return aclrtMemset(counts_.at(1), 1, 0, 1); }

  const DeviceInts counts_{Ints(2)};
  const Increment increment_{counts_, {0, 0, 1}};
};

TEST_F(Graphs, NothingRunsUntilItIsExecutedAndThenEachTime) {
  int calls = 0;
  increment_.Launch(stream());
  const Graph graph = Captured(stream(), [&] {
    EXPECT_EQ(StatusOf(stream()), ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE);
    EXPECT_EQ(StatusOf(nullptr), ACL_MODEL_RI_CAPTURE_STATUS_NONE);
    increment_.Launch(stream());
    EXPECT_OK(aclrtLaunchHostFunc(
        stream(), [](void* count) { ++*static_cast<int*>(count); }, &calls));
  });
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(counts_.Read(), Ints({2, 1}));
  Replay(graph);
  Replay(graph, NewStream().get());
  EXPECT_EQ(counts_.Read(), Ints({6, 3}));
  EXPECT_EQ(calls, 2);
}

TEST_F(Graphs, OneMayHoldAnother) {
  const Graph inner = Captured(stream(), [&] { increment_.Launch(stream()); });
  Replay(Captured(stream(), [&] {
    for (int i = 0; i < 2; ++i) EXPECT_OK(aclmdlRIExecuteAsync(inner.get(), stream()));
  }));
  EXPECT_EQ(counts_.Read(), Ints({4, 2}));
}

TEST_F(Graphs, EachReplayReportsItsOwnFault) {
  const Increment bad(counts_, {2});
  const Graph graph = Captured(stream(), [&] { bad.Launch(stream()); });
  for (int i = 0; i < 2; ++i) {
    EXPECT_OK(aclmdlRIExecuteAsync(graph.get(), stream()));
    EXPECT_REFUSED(aclrtSynchronizeStream(stream()), ACL_ERROR_RT_AICPU_EXCEPTION);
  }
}

TEST_F(Graphs, ItOutlivesItsMemoryAndItsWorkOutlivesIt) {
  const DeviceInts out(Ints(1 << 18));
  auto source = std::make_unique<DeviceInts>(Iota(0, out.size()));
  Graph graph = Captured(stream(), [&] {
    const Ints ordinary = {41, 42};
    EXPECT_OK(aclrtMemcpyAsync(source->data(), 16, ordinary.data(), 16, ACL_MEMCPY_DEFAULT, stream()));
    EXPECT_OK(
        aclrtMemcpyAsync(out.data(), out.bytes(), source->data(), out.bytes(), ACL_MEMCPY_DEFAULT, stream()));
  });
  source.reset();
  const DeviceInts would_take_its_place(Ints(out.size()));
  Gate gate(stream());
  EXPECT_OK(aclmdlRIExecuteAsync(graph.get(), stream()));
  aclmdlRI stale = graph.get();
  graph.reset();
  EXPECT_REFUSED(aclmdlRIExecuteAsync(stale, stream()), ACL_ERROR_RT_INVALID_HANDLE);
  gate.Open();
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  Ints expected = Iota(0, out.size());
  expected[0] = 41;
  expected[1] = 42;
  EXPECT_EQ(out.Read(), expected);
}

TEST_F(Graphs, MemoryThatOnlyItKeepsIsNotWaitedFor) {
  InChildProcess({"FOOTHILL_MEMORY_MB=10"}, [&] {
    DeviceMemory block = NewDeviceMemory(6 * kMiB);
    Graph graph = Captured(stream(), [&] { EXPECT_OK(aclrtMemsetAsync(block.get(), 1, 0, 1, stream())); });
    block.reset();
    size_t free = 0;
    size_t total = 0;
    EXPECT_OK(aclrtGetMemInfo(ACL_HBM_MEM, &free, &total));
    EXPECT_LE(free, 4 * kMiB);
    void* another = nullptr;
    EXPECT_EQ(aclrtMalloc(&another, 6 * kMiB, ACL_MEM_MALLOC_HUGE_FIRST), ACL_ERROR_RT_MEMORY_ALLOCATION);
    EXPECT_TRUE(Mentions(TakeMessage(), {"graphs still name"}));
    graph.reset();
    NewDeviceMemory(6 * kMiB);
  });
}

TEST_F(Graphs, ItNeedsItsMappings) {
  if (!BackEndIsCpu()) GTEST_SKIP() << "for the CPU back end";
  const Reservation pool = Reserve(2 * kGranule);
  const Mapping first = Map(pool, 0);
  Mapping second = Map(pool, 1);
  const Graph graph = Captured(
      stream(), [&] { EXPECT_OK(aclrtMemsetAsync(pool.get(), 2 * kGranule, 1, 2 * kGranule, stream())); });
  second.reset();
  EXPECT_REFUSED(aclmdlRIExecuteAsync(graph.get(), stream()), ACL_ERROR_RT_PARAM_INVALID);
  second = Map(pool, 1);
  Replay(graph);
}

TEST_F(Graphs, WhereTheModeAllowsOrdinaryMemoryAReplayReadsItAgain) {
  int64_t ordinary = 1;
  aclmdlRI graph = nullptr;
  EXPECT_OK(aclmdlRICaptureBegin(stream(), ACL_MODEL_RI_CAPTURE_MODE_RELAXED));
  EXPECT_OK(aclrtMemcpyAsync(counts_.data(), 8, &ordinary, 8, ACL_MEMCPY_DEFAULT, stream()));
  EXPECT_OK(aclmdlRICaptureEnd(stream(), &graph));
  ordinary = 7;
  Replay(Graph(graph));
  EXPECT_EQ(counts_.Read(), Ints({7, 0}));
}

TEST_F(Graphs, AHostFunctionGetsTheContextOfTheStreamThatRunsIt) {
  aclrtContext seen = nullptr;
  const Graph graph = Captured(stream(), [&] {
    EXPECT_OK(aclrtLaunchHostFunc(
        stream(), [](void* context) { aclrtGetCurrentContext(static_cast<aclrtContext*>(context)); }, &seen));
  });
  aclrtContext first = CurrentContext();
  aclrtContext second = nullptr;
  EXPECT_OK(aclrtCreateContext(&second, 0));
  Replay(graph, NewStream().get());
  EXPECT_EQ(seen, second);
  EXPECT_OK(aclrtDestroyContext(second));
  EXPECT_OK(aclrtSetCurrentContext(first));
}

TEST_F(Graphs, AnotherStreamJoinsByAnEventAndMustBeJoinedBack) {
  const Stream side = NewStream();
  const Event fork = NewEvent();
  const Event join = NewEvent();
  const auto fork_and_join = [&] {
    EXPECT_OK(Set(10, stream()));
    EXPECT_OK(aclrtRecordEvent(fork.get(), stream()));
    EXPECT_OK(aclrtStreamWaitEvent(side.get(), fork.get()));
    increment_.Launch(side.get());
    EXPECT_OK(aclrtRecordEvent(join.get(), side.get()));
    EXPECT_OK(aclrtStreamWaitEvent(stream(), join.get()));
  };
  const Graph graph = Captured(stream(), [&] {
    fork_and_join();
    aclmdlRI none = nullptr;
    EXPECT_REFUSED(aclmdlRICaptureEnd(side.get(), &none), ACL_ERROR_RT_STREAM_CAPTURE_UNMATCHED);
    EXPECT_REFUSED(aclrtSynchronizeEvent(join.get()), ACL_ERROR_RT_EVENT_CAPTURED);
  });
  EXPECT_EQ(StatusOf(side.get()), ACL_MODEL_RI_CAPTURE_STATUS_NONE);
  EXPECT_REFUSED(aclrtStreamWaitEvent(side.get(), join.get()), ACL_ERROR_RT_EVENT_CAPTURED);
  Replay(graph);
  EXPECT_EQ(counts_.Read(), Ints({12, 1}));

  EXPECT_OK(aclmdlRICaptureBegin(stream(), ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  fork_and_join();
  increment_.Launch(side.get());
  ExpectEndFails(ACL_ERROR_RT_STREAM_UNJOINED);
}

TEST_F(Graphs, CallsThatCannotBeRecordedSpoilTheCapture) {
  const Event outside = NewEvent();
  EXPECT_OK(aclrtRecordEvent(outside.get(), stream()));
  EXPECT_OK(aclrtSubscribeReport(pthread_self(), stream()));
  aclrtStreamStatus status{};
  int64_t ordinary = 0;
  ExpectSpoils([&] { EXPECT_REFUSED(aclrtSynchronizeStream(stream()), ACL_ERROR_RT_STREAM_CAPTURED); });
  ExpectSpoils([&] { EXPECT_REFUSED(aclrtStreamQuery(stream(), &status), ACL_ERROR_RT_STREAM_CAPTURED); });
  ExpectSpoils([&] { EXPECT_REFUSED(aclrtSynchronizeDevice(), ACL_ERROR_RT_STREAM_CAPTURED); });
  ExpectSpoils([&] { EXPECT_REFUSED(aclrtDestroyStream(stream()), ACL_ERROR_RT_STREAM_CAPTURED); });
  ExpectSpoils([&] {
    EXPECT_REFUSED(aclrtLaunchCallback([](void*) {}, nullptr, ACL_CALLBACK_BLOCK, stream()),
                   ACL_ERROR_RT_STREAM_CAPTURED);
  });
  ExpectSpoils([&] {
    EXPECT_REFUSED(aclrtStreamWaitEvent(stream(), outside.get()), ACL_ERROR_RT_CAPTURE_DEPENDENCY);
  });
  ExpectSpoils([&] { EXPECT_REFUSED(Set(1, nullptr), ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT); });
  ExpectSpoils([&] { EXPECT_REFUSED(SetNow(), ACL_ERROR_RT_CAPTURE_MODE_NOT_SUPPORT); });
  ExpectSpoils([&] {
    EXPECT_REFUSED(aclrtMemcpyAsync(&ordinary, 8, counts_.data(), 8, ACL_MEMCPY_DEFAULT, stream()),
                   ACL_ERROR_RT_CAPTURE_MODE_BLOCK_ASYNC);
  });
}

TEST_F(Graphs, TheModeSaysWhichThreadsMayBlockAndWhichMayEnd) {
  for (const auto mode : {ACL_MODEL_RI_CAPTURE_MODE_GLOBAL, ACL_MODEL_RI_CAPTURE_MODE_THREAD_LOCAL,
                          ACL_MODEL_RI_CAPTURE_MODE_RELAXED}) {
    const bool is_relaxed = mode == ACL_MODEL_RI_CAPTURE_MODE_RELAXED;
    aclmdlRI graph = nullptr;
    EXPECT_OK(aclmdlRICaptureBegin(stream(), mode));
    aclmdlRICaptureMode own =
        is_relaxed ? ACL_MODEL_RI_CAPTURE_MODE_GLOBAL : ACL_MODEL_RI_CAPTURE_MODE_RELAXED;
    EXPECT_OK(aclmdlRICaptureThreadExchangeMode(&own));
    EXPECT_EQ(own, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL);
    EXPECT_OK(SetNow());
    EXPECT_OK(aclmdlRICaptureThreadExchangeMode(&own));
    OnThreads(1, [&](int /*index*/) {
      EXPECT_EQ(SetNow(), mode == ACL_MODEL_RI_CAPTURE_MODE_GLOBAL ? ACL_ERROR_RT_CAPTURE_MODE_NOT_SUPPORT
                                                                   : ACL_SUCCESS);
      EXPECT_EQ(aclmdlRICaptureEnd(stream(), &graph),
                is_relaxed ? ACL_SUCCESS : ACL_ERROR_RT_STREAM_CAPTURE_WRONG_THREAD);
    });
    if (!is_relaxed) {
      EXPECT_OK(aclmdlRICaptureEnd(stream(), &graph));
    }
    EXPECT_OK(aclmdlRIDestroy(graph));
  }
}

TEST_F(Graphs, BeginningAndEndingOutOfTurnIsRefused) {
  aclmdlRI graph = nullptr;
  EXPECT_REFUSED(aclmdlRICaptureEnd(stream(), &graph), ACL_ERROR_RT_STREAM_NOT_CAPTURED);
  EXPECT_REFUSED(aclmdlRICaptureBegin(nullptr, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL),
                 ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT);
  EXPECT_REFUSED(aclmdlRICaptureBegin(stream(), static_cast<aclmdlRICaptureMode>(3)),
                 ACL_ERROR_INVALID_PARAM);
  const Graph ended = Captured(stream(), [&] {
    EXPECT_REFUSED(aclmdlRICaptureBegin(stream(), ACL_MODEL_RI_CAPTURE_MODE_GLOBAL),
                   ACL_ERROR_RT_STREAM_CAPTURED);
    aclmdlRICaptureStatus status{};
    EXPECT_OK(aclmdlRICaptureGetInfo(stream(), &status, &graph));
    EXPECT_REFUSED(aclmdlRIExecuteAsync(graph, stream()), ACL_ERROR_RT_MODEL_CAPTURED);
    EXPECT_REFUSED(aclmdlRIDestroy(graph), ACL_ERROR_RT_MODEL_CAPTURED);
  });
  EXPECT_EQ(ended.get(), graph);
}

TEST_F(Graphs, DestroyingAStreamByForceEndsItsCapture) {
  aclrtStream doomed = NewStream().release();
  EXPECT_OK(aclmdlRICaptureBegin(doomed, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  increment_.Launch(doomed);
  EXPECT_OK(aclrtDestroyStreamForce(doomed));
  EXPECT_EQ(counts_.Read(), Ints(2));
}

}  // namespace
}  // namespace foothill::test
