// Streams. Order is proved by holding a stream at a gate.
#include <thread>

#include "harness.h"

namespace foothill::test {
namespace {

using Streams = WithStream;

// Queues `function`, which must outlive its run.
void Enqueue(aclrtStream stream, std::function<void()>& function) {
  const auto call = [](void* argument) { (*static_cast<std::function<void()>*>(argument))(); };
  EXPECT_OK(aclrtLaunchHostFunc(stream, call, &function));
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

TEST_F(Streams, AnyFlagsGiveAnOrdinaryStream) {
  const DeviceInts out(Ints(3));
  aclrtStream created = nullptr;
  for (const uint32_t flags :
       {0U, 3U, ACL_STREAM_PERSISTENT | ACL_STREAM_HUGE, ACL_STREAM_CPU_SCHEDULE, 0x100U}) {
    EXPECT_OK(aclrtCreateStreamWithConfig(&created, /*priority=*/flags, flags));
    LaunchRange(flags, out, created);
    EXPECT_OK(flags == 3 ? aclrtDestroyStreamForce(created) : aclrtDestroyStream(created));
    EXPECT_EQ(out.Read(), Iota(flags, 3));
  }
}

TEST_F(Streams, AHostFunctionHasItsStreamsContext) {
  aclrtContext seen = nullptr;
  std::function<void()> function = [&] { seen = CurrentContext(); };
  Enqueue(stream(), function);
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(seen, CurrentContext());
}

TEST_F(Streams, TheDevicesTimeoutCoversEveryStream) {
  Gate gate(stream());
  EXPECT_REFUSED(aclrtSynchronizeDeviceWithTimeout(5), ACL_ERROR_RT_STREAM_SYNC_TIMEOUT);
  EXPECT_REFUSED(aclrtSynchronizeDeviceWithTimeout(-2), ACL_ERROR_INVALID_PARAM);
  gate.ExpectBlocks([] { EXPECT_OK(aclrtSynchronizeDeviceWithTimeout(-1)); });
  EXPECT_OK(aclrtSynchronizeDeviceWithTimeout(0));
}

// The depth that docs/runtime.md states.
constexpr int64_t kDepth = 4096;

TEST_F(Streams, ALaunchWaitsWhileTheQueueIsFull) {
  if (!BackEndIsCpu()) GTEST_SKIP() << "CUDA's own queue is shorter";
  const DeviceInts count(Ints(1));
  const Increment increment(count, {0});
  Gate gate(stream());
  for (int64_t task = 1; task < kDepth; ++task) increment.Launch(stream());
  LaunchRange(1, DeviceInts(Ints(2)), nullptr);  // Another stream is not held up.
  gate.ExpectBlocks([&] { increment.Launch(stream()); });
  for (int64_t task = 0; task < kDepth; ++task) increment.Launch(stream());
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(count.Read(), Ints{2 * kDepth});
}

TEST_F(Streams, AHostFunctionMayOverfillItsOwnQueue) {
  if (!BackEndIsCpu()) GTEST_SKIP() << "on CUDA, a host function cannot launch";
  const DeviceInts count(Ints(1));
  const Increment increment(count, {0});
  std::function<void()> function = [&] {
    for (int64_t task = 0; task < kDepth + 9; ++task) increment.Launch(stream());
  };
  Enqueue(stream(), function);
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(count.Read(), Ints{kDepth + 9});
}

}  // namespace
}  // namespace foothill::test
