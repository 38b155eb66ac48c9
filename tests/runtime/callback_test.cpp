// Callbacks, which run on a thread of the program's own.
#include <pthread.h>

#include <atomic>
#include <thread>

#include "harness.h"

namespace foothill::test {
namespace {

using Callbacks = WithStream;

void Call(void* function) { (*static_cast<std::function<void()>*>(function))(); }
void Count(void* count) { ++*static_cast<std::atomic<int>*>(count); }

// Runs callbacks for as long as it lives.
class Server {
 public:
  uint64_t id() { return thread_.native_handle(); }

 private:
  std::jthread thread_{[](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      const aclError status = aclrtProcessReport(1);
      EXPECT_TRUE(status == ACL_SUCCESS || status == ACL_ERROR_RT_REPORT_TIMEOUT) << TakeMessage();
    }
  }};
};

TEST_F(Callbacks, OneWhoseThreadHasEndedIsAFault) {
  uint64_t id = 0;
  OnThreads(1, [&](int /*index*/) {
    id = pthread_self();
    EXPECT_OK(aclrtSubscribeReport(id, stream()));
    EXPECT_REFUSED(aclrtProcessReport(0), ACL_ERROR_RT_REPORT_TIMEOUT);
  });
  std::atomic<int> count = 0;
  for (const auto block : {ACL_CALLBACK_BLOCK, ACL_CALLBACK_NO_BLOCK}) {
    EXPECT_OK(aclrtLaunchCallback(Count, &count, block, stream()));
    EXPECT_REFUSED(aclrtSynchronizeStream(stream()), ACL_ERROR_RT_STREAM_NO_CB_REG);
  }
  EXPECT_EQ(count, 0);
  EXPECT_OK(aclrtUnSubscribeReport(id, stream()));
}

// A new thread usually gets the id of one that has been joined.
TEST_F(Callbacks, OneIsNeverLostBetweenTwoThreadsOfOneId) {
  for (int round = 0; round < 200; ++round) {
    std::atomic<int> count = 0;
    uint64_t id = 0;
    OnThreads(1, [&](int /*index*/) {
      EXPECT_OK(aclrtSubscribeReport(id = pthread_self(), stream()));
      EXPECT_REFUSED(aclrtProcessReport(0), ACL_ERROR_RT_REPORT_TIMEOUT);
      EXPECT_OK(aclrtLaunchCallback(Count, &count, ACL_CALLBACK_BLOCK, stream()));
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    });
    OnNewThread([] { aclrtProcessReport(1); });
    const aclError status = aclrtSynchronizeStreamWithTimeout(stream(), 20'000);
    ASSERT_EQ(status, count == 1 ? ACL_SUCCESS : ACL_ERROR_RT_STREAM_NO_CB_REG);
    EXPECT_OK(aclrtUnSubscribeReport(id, stream()));
  }
}

TEST_F(Callbacks, ABlockingOneRunsOnItsThreadBetweenItsNeighbours) {
  if (!BackEndIsCpu()) GTEST_SKIP() << "it copies while a host function holds the stream";
  Server server;
  const DeviceInts data(Ints(2));
  aclrtContext context = CurrentContext();
  std::vector<Ints> seen;
  std::function<void()> look = [&] {
    EXPECT_EQ(pthread_self(), server.id());
    EXPECT_OK(aclrtSetCurrentContext(context));
    EXPECT_REFUSED(aclrtSynchronizeStream(stream()), ACL_ERROR_RT_THREAD_SUBSCRIBE);
    seen.push_back(data.Read());
  };
  EXPECT_OK(aclrtSubscribeReport(server.id(), stream()));
  for (const int64_t first : {1, 5, 9}) {
    LaunchRange(first, data, stream());
    EXPECT_OK(aclrtLaunchCallback(Call, &look, ACL_CALLBACK_BLOCK, stream()));
  }
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(seen, (std::vector<Ints>{{1, 2}, {5, 6}, {9, 10}}));
  EXPECT_OK(aclrtUnSubscribeReport(server.id(), stream()));
}

TEST_F(Callbacks, OnlyABlockingOneHoldsTheStream) {
  std::atomic<int> count = 0;
  EXPECT_OK(aclrtSubscribeReport(pthread_self(), stream()));
  EXPECT_OK(aclrtSubscribeReport(pthread_self(), nullptr));
  Gate gate(stream());
  EXPECT_OK(aclrtLaunchCallback(Count, &count, ACL_CALLBACK_NO_BLOCK, stream()));
  EXPECT_REFUSED(aclrtProcessReport(5), ACL_ERROR_RT_REPORT_TIMEOUT);
  gate.Open();
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_OK(aclrtLaunchCallback(Count, &count, ACL_CALLBACK_BLOCK, nullptr));
  ExpectHeld(nullptr);
  EXPECT_REFUSED(aclrtSynchronizeDevice(), ACL_ERROR_RT_THREAD_SUBSCRIBE);
  EXPECT_OK(aclrtUnSubscribeReport(pthread_self(), stream()));
  for (int done = 0; done < 2; ++done) {
    EXPECT_EQ(count, done);
    EXPECT_OK(aclrtProcessReport(-1));
  }
  EXPECT_OK(aclrtSynchronizeDevice());
  EXPECT_REFUSED(aclrtProcessReport(0), ACL_ERROR_RT_REPORT_TIMEOUT);
}

TEST_F(Callbacks, EachNeedsTheStreamsOneThread) {
  std::atomic<int> count = 0;
  EXPECT_REFUSED(aclrtLaunchCallback(Count, &count, ACL_CALLBACK_BLOCK, stream()),
                 ACL_ERROR_RT_STREAM_NO_CB_REG);
  EXPECT_REFUSED(aclrtUnSubscribeReport(1, stream()), ACL_ERROR_RT_STREAM_NO_CB_REG);
  EXPECT_OK(aclrtSubscribeReport(1, stream()));
  EXPECT_REFUSED(aclrtSubscribeReport(2, stream()), ACL_ERROR_RT_STREAM_SUBSCRIBE);
  EXPECT_REFUSED(aclrtUnSubscribeReport(2, stream()), ACL_ERROR_RT_THREAD_SUBSCRIBE);
  EXPECT_REFUSED(aclrtLaunchCallback(nullptr, &count, ACL_CALLBACK_BLOCK, stream()), ACL_ERROR_INVALID_PARAM);
  EXPECT_REFUSED(aclrtProcessReport(-2), ACL_ERROR_INVALID_PARAM);
  EXPECT_OK(aclrtUnSubscribeReport(1, stream()));
  EXPECT_OK(aclrtSubscribeReport(2, stream()));
}

TEST_F(Callbacks, AThreadServesOneDevice) {
  if (!BackEndIsCpu()) GTEST_SKIP() << "it needs two devices";
  InChildProcess({"FOOTHILL_DEVICES=2"}, [&] {
    EXPECT_OK(aclrtSubscribeReport(1, stream()));
    EXPECT_OK(aclrtSetDevice(1));
    EXPECT_REFUSED(aclrtSubscribeReport(1, nullptr), ACL_ERROR_RT_THREAD_SUBSCRIBE);
    EXPECT_OK(aclrtUnSubscribeReport(1, stream()));
    EXPECT_OK(aclrtSubscribeReport(1, nullptr));
  });
}

TEST_F(Callbacks, OneThatLosesItsThreadIsAFaultAndNoHang) {
  std::atomic<int> count = 0;
  EXPECT_OK(aclrtSubscribeReport(1, stream()));
  EXPECT_OK(aclrtLaunchCallback(Count, &count, ACL_CALLBACK_BLOCK, stream()));
  ExpectHeld(stream());
  EXPECT_OK(aclrtUnSubscribeReport(1, stream()));
  EXPECT_REFUSED(aclrtSynchronizeStream(stream()), ACL_ERROR_RT_STREAM_NO_CB_REG);

  aclrtStream doomed = NewStream().release();
  EXPECT_OK(aclrtSubscribeReport(pthread_self(), doomed));
  EXPECT_OK(aclrtLaunchCallback(Count, &count, ACL_CALLBACK_BLOCK, doomed));
  EXPECT_OK(aclrtDestroyStreamForce(doomed));
  EXPECT_REFUSED(aclrtSynchronizeDevice(), ACL_ERROR_RT_STREAM_NO_CB_REG);
  EXPECT_REFUSED(aclrtProcessReport(0), ACL_ERROR_RT_REPORT_TIMEOUT);
  EXPECT_EQ(count, 0);
}

TEST_F(Callbacks, DestroyingAStreamLetsItsQueuedOnesRun) {
  Server server;
  std::atomic<int> count = 0;
  aclrtStream doomed = NewStream().release();
  EXPECT_OK(aclrtSubscribeReport(server.id(), doomed));
  Gate gate(doomed);
  for (int i = 0; i < 20; ++i) EXPECT_OK(aclrtLaunchCallback(Count, &count, ACL_CALLBACK_BLOCK, doomed));
  gate.ExpectBlocks([&] { EXPECT_OK(aclrtDestroyStreamForce(doomed)); });
  EXPECT_EQ(count, 20);
}

}  // namespace
}  // namespace foothill::test
