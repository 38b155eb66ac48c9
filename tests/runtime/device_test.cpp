// Initialisation, messages, devices and contexts.
#include "harness.h"

namespace foothill::test {
namespace {

using PeerAccess = CpuOnly;

void ExpectARangeRuns(aclrtStream stream) {
  const DeviceInts out(Ints(3));
  LaunchRange(4, out, stream);
  EXPECT_OK(aclrtSynchronizeStream(stream));
  EXPECT_EQ(out.Read(), Iota(4, 3));
}

void ExpectNoContext() {
  aclrtContext context = nullptr;
  EXPECT_REFUSED(aclrtGetCurrentContext(&context), ACL_ERROR_RT_CONTEXT_NULL);
}

aclrtContext NewContext() {
  aclrtContext context = nullptr;
  EXPECT_OK(aclrtCreateContext(&context, 0));
  return context;
}

TEST(Init, RepeatsAreRefusedButANewRoundWorks) {
  for (const char* path : {static_cast<const char*>(nullptr), "", "/proc/self/exe"}) {
    EXPECT_OK(aclInit(path));
    EXPECT_REFUSED(aclInit(path), ACL_ERROR_REPEAT_INITIALIZE);
    {
      const DeviceScope device;
      ExpectARangeRuns(nullptr);
    }
    EXPECT_OK(aclFinalize());
    EXPECT_REFUSED(aclFinalize(), ACL_ERROR_REPEAT_FINALIZE);
  }
}

TEST(Init, AFileThatCannotBeReadIsRefusedAndInitialisesNothing) {
  const std::string missing = testing::TempDir() + "no-such-folder/acl.json";
  EXPECT_EQ(aclInit(missing.c_str()), ACL_ERROR_INVALID_FILE);
  EXPECT_TRUE(Mentions(TakeMessage(), {"aclInit", missing}));
  EXPECT_REFUSED(aclInit(testing::TempDir().c_str()), ACL_ERROR_INVALID_FILE);
  EXPECT_OK(aclInit(nullptr));
  EXPECT_OK(aclFinalize());
}

TEST(Init, NoCallRequiresIt) {
  InChildProcess({}, [] {
    const DeviceScope device;
    ExpectARangeRuns(NewStream().get());
  });
}

TEST(Init, TheOperatorLibrarysIsRepeatable) {
  EXPECT_OK(aclnnFinalize());
  EXPECT_OK(aclnnInit(nullptr));
  EXPECT_OK(aclnnInit(""));
  EXPECT_OK(aclnnFinalize());
  EXPECT_OK(aclnnFinalize());
  const DeviceScope device;
  ExpectARangeRuns(nullptr);
}

TEST(Messages, AreTakenOnceAndSurviveASuccess) {
  OnNewThread([] {
    EXPECT_EQ(aclGetRecentErrMsg(), nullptr);
    EXPECT_EQ(aclrtSetDevice(-41), ACL_ERROR_RT_INVALID_DEVICEID);
    uint32_t count = 0;
    EXPECT_OK(aclrtGetDeviceCount(&count));
    const char* message = aclGetRecentErrMsg();
    ASSERT_NE(message, nullptr);
    EXPECT_EQ(aclGetRecentErrMsg(), nullptr);
    EXPECT_TRUE(Mentions(message, {"aclrtSetDevice", "-41"}));
  });
}

TEST(Messages, TheLastCodeStaysUntilItIsTaken) {
  OnNewThread([] {
    EXPECT_EQ(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), ACL_SUCCESS);
    EXPECT_REFUSED(aclrtGetDeviceCount(nullptr), ACL_ERROR_INVALID_PARAM);
    EXPECT_REFUSED(aclrtSetDevice(-1), ACL_ERROR_RT_INVALID_DEVICEID);
    const DeviceScope succeeds;
    OnNewThread([] { EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), ACL_SUCCESS); });
    EXPECT_EQ(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), ACL_ERROR_RT_INVALID_DEVICEID);
    EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), ACL_ERROR_RT_INVALID_DEVICEID);
    EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), ACL_SUCCESS);
  });
}

TEST(Messages, BelongToTheirThread) {
  EXPECT_EQ(aclrtSetDevice(-41), ACL_ERROR_RT_INVALID_DEVICEID);
  OnNewThread([] {
    EXPECT_EQ(aclGetRecentErrMsg(), nullptr);
    EXPECT_EQ(aclrtSetDevice(-52), ACL_ERROR_RT_INVALID_DEVICEID);
  });
  EXPECT_TRUE(Mentions(TakeMessage(), {"-41"}));
}

TEST(Devices, DescribeThemselves) {
  EXPECT_STREQ(aclrtGetSocName(), "Ascend910B3");
  aclrtRunMode mode = ACL_DEVICE;
  EXPECT_OK(aclrtGetRunMode(&mode));
  EXPECT_EQ(mode, ACL_HOST);
  int32_t major = -1;
  int32_t minor = -1;
  int32_t patch = -1;
  EXPECT_OK(aclrtGetVersion(&major, &minor, &patch));
  EXPECT_TRUE(major >= 0 && minor >= 0 && patch >= 0);

  const DeviceScope scope;
  int32_t device = -1;
  EXPECT_OK(aclrtGetDevice(&device));
  EXPECT_EQ(device, 0);
}

TEST(Devices, ABadIdIsRefused) {
  uint32_t count = 0;
  EXPECT_OK(aclrtGetDeviceCount(&count));
  for (const int32_t id : {-1, static_cast<int32_t>(count), INT32_MAX, INT32_MIN}) {
    aclrtContext context = nullptr;
    EXPECT_REFUSED(aclrtSetDevice(id), ACL_ERROR_RT_INVALID_DEVICEID);
    EXPECT_REFUSED(aclrtResetDevice(id), ACL_ERROR_RT_INVALID_DEVICEID);
    EXPECT_REFUSED(aclrtCreateContext(&context, id), ACL_ERROR_RT_INVALID_DEVICEID);
  }
}

TEST(Contexts, NullIsRefusedBeforeTheContextIsLookedFor) {
  OnNewThread([] {
    int32_t number = 0;
    size_t size = 0;
    float ms = 0;
    aclrtEventRecordedStatus recorded{};
    const auto expect_null_refused = [](aclError status, std::string_view call) {
      EXPECT_EQ(status, ACL_ERROR_INVALID_PARAM) << call;
      EXPECT_TRUE(Mentions(TakeMessage(), {call.substr(0, call.find('('))}));
    };
#define EXPECT_NULL_REFUSED(call) expect_null_refused(call, #call)
    EXPECT_NULL_REFUSED(aclrtGetVersion(nullptr, &number, &number));
    EXPECT_NULL_REFUSED(aclrtGetVersion(&number, nullptr, &number));
    EXPECT_NULL_REFUSED(aclrtGetVersion(&number, &number, nullptr));
    EXPECT_NULL_REFUSED(aclrtGetRunMode(nullptr));
    EXPECT_NULL_REFUSED(aclrtGetDevice(nullptr));
    EXPECT_NULL_REFUSED(aclrtGetDeviceCount(nullptr));
    EXPECT_NULL_REFUSED(aclrtCreateContext(nullptr, 0));
    EXPECT_NULL_REFUSED(aclrtDestroyContext(nullptr));
    EXPECT_NULL_REFUSED(aclrtSetCurrentContext(nullptr));
    EXPECT_NULL_REFUSED(aclrtGetCurrentContext(nullptr));
    EXPECT_NULL_REFUSED(aclrtCtxGetSysParamOpt(ACL_OPT_DETERMINISTIC, nullptr));
    EXPECT_NULL_REFUSED(aclrtCreateStream(nullptr));
    EXPECT_NULL_REFUSED(aclrtCreateStreamWithConfig(nullptr, 0, 0));
    EXPECT_NULL_REFUSED(aclrtDestroyStream(nullptr));
    EXPECT_NULL_REFUSED(aclrtStreamQuery(nullptr, nullptr));
    EXPECT_NULL_REFUSED(aclrtStreamWaitEvent(nullptr, nullptr));
    EXPECT_NULL_REFUSED(aclrtLaunchHostFunc(nullptr, nullptr, nullptr));
    EXPECT_NULL_REFUSED(aclrtCreateEvent(nullptr));
    EXPECT_NULL_REFUSED(aclrtCreateEventWithFlag(nullptr, ACL_EVENT_SYNC));
    EXPECT_NULL_REFUSED(aclrtCreateEventExWithFlag(nullptr, ACL_EVENT_SYNC));
    EXPECT_NULL_REFUSED(aclrtDestroyEvent(nullptr));
    EXPECT_NULL_REFUSED(aclrtSynchronizeEvent(nullptr));
    EXPECT_NULL_REFUSED(aclrtRecordEvent(nullptr, nullptr));
    EXPECT_NULL_REFUSED(aclrtResetEvent(nullptr, nullptr));
    EXPECT_NULL_REFUSED(aclrtQueryEventStatus(nullptr, &recorded));
    EXPECT_NULL_REFUSED(aclrtQueryEventStatus(&number, nullptr));
    EXPECT_NULL_REFUSED(aclrtEventElapsedTime(nullptr, &number, &number));
    EXPECT_NULL_REFUSED(aclrtEventElapsedTime(&ms, nullptr, &number));
    EXPECT_NULL_REFUSED(aclrtEventElapsedTime(&ms, &number, nullptr));
    EXPECT_NULL_REFUSED(aclrtMalloc(nullptr, 1, ACL_MEM_MALLOC_HUGE_FIRST));
    EXPECT_NULL_REFUSED(aclrtMallocHost(nullptr, 1));
    EXPECT_NULL_REFUSED(aclrtFree(nullptr));
    EXPECT_NULL_REFUSED(aclrtFreeHost(nullptr));
    EXPECT_NULL_REFUSED(aclrtGetMemInfo(ACL_HBM_MEM, nullptr, &size));
    EXPECT_NULL_REFUSED(aclrtGetMemInfo(ACL_HBM_MEM, &size, nullptr));
    EXPECT_NULL_REFUSED(aclrtMemcpy(nullptr, 1, &number, 1, ACL_MEMCPY_DEFAULT));
    EXPECT_NULL_REFUSED(aclrtMemcpy(&number, 1, nullptr, 1, ACL_MEMCPY_DEFAULT));
    EXPECT_NULL_REFUSED(aclrtMemcpyAsync(nullptr, 1, &number, 1, ACL_MEMCPY_DEFAULT, nullptr));
    EXPECT_NULL_REFUSED(aclrtMemcpyAsync(&number, 1, nullptr, 1, ACL_MEMCPY_DEFAULT, nullptr));
    EXPECT_NULL_REFUSED(aclrtMemcpy2d(nullptr, 1, &number, 1, 1, 1, ACL_MEMCPY_DEFAULT));
    EXPECT_NULL_REFUSED(aclrtMemcpy2d(&number, 1, nullptr, 1, 1, 1, ACL_MEMCPY_DEFAULT));
    EXPECT_NULL_REFUSED(aclrtMemcpy2dAsync(nullptr, 1, &number, 1, 1, 1, ACL_MEMCPY_DEFAULT, nullptr));
    EXPECT_NULL_REFUSED(aclrtMemcpy2dAsync(&number, 1, nullptr, 1, 1, 1, ACL_MEMCPY_DEFAULT, nullptr));
    EXPECT_NULL_REFUSED(aclrtMemset(nullptr, 1, 0, 1));
    EXPECT_NULL_REFUSED(aclrtMemsetAsync(nullptr, 1, 0, 1, nullptr));
#undef EXPECT_NULL_REFUSED
  });
}

TEST(Contexts, ANewThreadHasNone) {
  const DeviceScope scope;
  const Stream stream = NewStream();
  const Event event = NewEvent();
  const DeviceMemory device = NewDeviceMemory(8);
  const HostMemory host = NewHostMemory(8);
  OnNewThread([&] {
    constexpr aclError kNone = ACL_ERROR_RT_CONTEXT_NULL;
    void* handle = nullptr;
    int32_t id = 0;
    int64_t option = 0;
    size_t size = 0;
    float ms = 0;
    aclrtStreamStatus status{};
    aclrtEventRecordedStatus recorded{};
    ExpectNoContext();
    EXPECT_REFUSED(aclrtGetDevice(&id), kNone);
    EXPECT_REFUSED(aclrtCtxSetSysParamOpt(ACL_OPT_DETERMINISTIC, 1), kNone);
    EXPECT_REFUSED(aclrtCtxGetSysParamOpt(ACL_OPT_DETERMINISTIC, &option), kNone);

    EXPECT_REFUSED(aclrtCreateStream(&handle), kNone);
    EXPECT_REFUSED(aclrtCreateStreamWithConfig(&handle, 0, 0), kNone);
    EXPECT_REFUSED(aclrtSynchronizeStream(nullptr), kNone);
    EXPECT_REFUSED(aclrtSynchronizeStreamWithTimeout(stream.get(), -1), kNone);
    EXPECT_REFUSED(aclrtStreamQuery(stream.get(), &status), kNone);
    EXPECT_REFUSED(aclrtLaunchHostFunc(
                       stream.get(), [](void*) {}, nullptr),
                   kNone);
    EXPECT_REFUSED(aclrtDestroyStream(stream.get()), kNone);

    EXPECT_REFUSED(aclrtCreateEvent(&handle), kNone);
    EXPECT_REFUSED(aclrtCreateEventWithFlag(&handle, ACL_EVENT_SYNC), kNone);
    EXPECT_REFUSED(aclrtCreateEventExWithFlag(&handle, ACL_EVENT_SYNC), kNone);
    EXPECT_REFUSED(aclrtResetEvent(event.get(), stream.get()), kNone);
    EXPECT_REFUSED(aclrtQueryEventStatus(event.get(), &recorded), kNone);
    EXPECT_REFUSED(aclrtEventElapsedTime(&ms, event.get(), event.get()), kNone);

    EXPECT_REFUSED(aclrtMalloc(&handle, 8, ACL_MEM_MALLOC_HUGE_FIRST), kNone);
    EXPECT_REFUSED(aclrtGetMemInfo(ACL_HBM_MEM, &size, &size), kNone);
    EXPECT_REFUSED(aclrtMemcpyAsync(device.get(), 8, host.get(), 8, ACL_MEMCPY_DEFAULT, nullptr), kNone);
    EXPECT_REFUSED(aclrtMemcpy2d(device.get(), 4, host.get(), 4, 4, 2, ACL_MEMCPY_DEFAULT), kNone);
    EXPECT_REFUSED(aclrtMemcpy2dAsync(device.get(), 4, host.get(), 4, 4, 2, ACL_MEMCPY_DEFAULT, nullptr),
                   kNone);
    EXPECT_REFUSED(aclrtMemset(device.get(), 8, 0, 8), kNone);
    EXPECT_REFUSED(aclrtMemsetAsync(device.get(), 8, 0, 8, nullptr), kNone);
  });
}

TEST(Contexts, CallsThatNameTheirMemoryOrHandlesNeedNone) {
  const DeviceScope scope;
  const Stream stream = NewStream();
  const DeviceInts data(Ints(2));
  Event event = NewEvent();
  DeviceMemory copy = NewDeviceMemory(data.bytes());
  Gate gate(stream.get());
  LaunchRange(5, data, stream.get());
  OnNewThread([&] {
    gate.ExpectBlocks([] { EXPECT_OK(aclrtSynchronizeDevice()); });
    const HostMemory host = NewHostMemory(data.bytes());
    EXPECT_OK(aclrtMemcpy(copy.get(), data.bytes(), data.data(), data.bytes(), ACL_MEMCPY_DEFAULT));
    EXPECT_OK(aclrtMemcpyAsync(host.get(), data.bytes(), copy.get(), data.bytes(), ACL_MEMCPY_DEFAULT,
                               stream.get()));
    EXPECT_OK(aclrtRecordEvent(event.get(), stream.get()));
    EXPECT_OK(aclrtStreamWaitEvent(stream.get(), event.get()));
    EXPECT_OK(aclrtSynchronizeEvent(event.get()));
    EXPECT_EQ(static_cast<int64_t*>(host.get())[1], 6);
    event.reset();
    copy.reset();
    ExpectNoContext();
  });
}

TEST(Contexts, AThreadWhoseDeviceWasResetGetsItBack) {
  for (const bool by_another : {false, true}) {
    EXPECT_OK(aclrtSetDevice(0));
    const auto reset = [] { EXPECT_OK(aclrtResetDevice(0)); };
    by_another ? OnNewThread(reset) : reset();
    ExpectNoContext();
    ExpectARangeRuns(nullptr);
    reset();
    EXPECT_REFUSED(aclrtResetDevice(0), ACL_ERROR_RT_CONTEXT_RELEASE_ERROR);
  }
}

TEST(Contexts, CleaningUpAfterTheLastResetWorksOnceAndSetsNoDevice) {
  EXPECT_OK(aclrtSetDevice(0));
  aclrtStream stream = NewStream().release();
  aclrtEvent event = NewEvent().release();
  DeviceMemory memory = NewDeviceMemory(8);
  EXPECT_OK(aclrtResetDevice(0));
  EXPECT_OK(aclrtDestroyEvent(event));
  EXPECT_OK(aclrtDestroyStream(stream));
  memory.reset();
  EXPECT_REFUSED(aclrtResetDevice(0), ACL_ERROR_RT_CONTEXT_RELEASE_ERROR);
  const DeviceScope device;
  EXPECT_REFUSED(aclrtDestroyEvent(event), ACL_ERROR_RT_INVALID_HANDLE);
  EXPECT_REFUSED(aclrtDestroyStream(stream), ACL_ERROR_RT_INVALID_HANDLE);
}

TEST_F(PeerAccess, CopiesGoBetweenAnyTwoDevices) {
  InChildProcess({"FOOTHILL_DEVICES=2"}, [] {
    const DeviceScope first;
    const DeviceInts source(Iota(3, 4));
    for (const int32_t peer : {0, 1, 1}) {
      int32_t can = 0;
      EXPECT_OK(aclrtDeviceCanAccessPeer(&can, 0, peer));
      EXPECT_EQ(can, 1);
      EXPECT_OK(aclrtDeviceEnablePeerAccess(peer, 0));
    }
    int32_t can = 0;
    EXPECT_REFUSED(aclrtDeviceCanAccessPeer(&can, 0, 2), ACL_ERROR_RT_INVALID_DEVICEID);
    EXPECT_REFUSED(aclrtDeviceCanAccessPeer(nullptr, 0, 1), ACL_ERROR_INVALID_PARAM);
    EXPECT_REFUSED(aclrtDeviceEnablePeerAccess(2, 0), ACL_ERROR_RT_INVALID_DEVICEID);
    EXPECT_REFUSED(aclrtDeviceEnablePeerAccess(1, 1), ACL_ERROR_INVALID_PARAM);
    const Stream on_first = NewStream();
    EXPECT_OK(aclrtSetDevice(1));
    const DeviceInts target(Ints(4));
    EXPECT_OK(aclrtMemcpyAsync(target.data(), target.bytes(), source.data(), source.bytes(),
                               ACL_MEMCPY_DEVICE_TO_DEVICE, on_first.get()));
    EXPECT_OK(aclrtSynchronizeStream(on_first.get()));
    EXPECT_EQ(target.Read(), Iota(3, 4));
    EXPECT_OK(aclrtDeviceDisablePeerAccess(0));
    EXPECT_REFUSED(aclrtDeviceDisablePeerAccess(-1), ACL_ERROR_RT_INVALID_DEVICEID);
  });
}

TEST(Contexts, TheDefaultOneIsSharedAndReferenceCounted) {
  EXPECT_REFUSED(aclrtResetDevice(0), ACL_ERROR_RT_CONTEXT_RELEASE_ERROR);
  EXPECT_OK(aclrtSetDevice(0));
  aclrtContext context = CurrentContext();
  {
    const Stream stream = NewStream();
    Gate gate(stream.get());
    OnNewThread([&] {
      const DeviceScope second_reference;  // Not the last, so its reset does not wait for the gate.
      EXPECT_EQ(CurrentContext(), context);
    });
    EXPECT_OK(aclrtSetDevice(0));
    EXPECT_OK(aclrtResetDevice(0));
    gate.Open();
    ExpectARangeRuns(stream.get());
  }
  EXPECT_OK(aclrtResetDevice(0));
  ExpectNoContext();
  EXPECT_REFUSED(aclrtSetCurrentContext(context), ACL_ERROR_RT_INVALID_HANDLE);
  EXPECT_REFUSED(aclrtResetDevice(0), ACL_ERROR_RT_CONTEXT_RELEASE_ERROR);
}

// `release` ends the current context.
void ExpectReleaseWaitsAndKeepsOnlyMemory(const std::function<aclError()>& release, bool on_default_stream) {
  const DeviceInts out(Ints(3));
  aclrtStream stream = NewStream().release();
  aclrtEvent event = NewEvent().release();
  Gate gate(on_default_stream ? nullptr : stream);
  LaunchRange(1, out, on_default_stream ? nullptr : stream);
  gate.ExpectBlocks([&] { EXPECT_OK(release()); });
  ExpectNoContext();

  EXPECT_OK(aclrtSetDevice(0));  // For `out` too, as it goes. The caller resets the device.
  EXPECT_EQ(out.Read(), Iota(1, 3));
  EXPECT_REFUSED(aclrtSynchronizeStream(stream), ACL_ERROR_RT_INVALID_HANDLE);
  EXPECT_REFUSED(aclrtSynchronizeEvent(event), ACL_ERROR_RT_INVALID_HANDLE);
}

TEST(Contexts, TheLastResetWaitsForItsWork) {
  for (const bool on_default_stream : {false, true}) {
    const DeviceScope device;
    ExpectReleaseWaitsAndKeepsOnlyMemory([] { return aclrtResetDevice(0); }, on_default_stream);
  }
}

TEST(Contexts, AForcedResetDropsEveryReference) {
  for (int i = 0; i < 3; ++i) EXPECT_OK(aclrtSetDevice(0));
  aclrtContext context = CurrentContext();
  Gate gate(nullptr);
  gate.ExpectBlocks([] { EXPECT_OK(aclrtResetDeviceForce(0)); });
  EXPECT_REFUSED(aclrtSetCurrentContext(context), ACL_ERROR_RT_INVALID_HANDLE);
  EXPECT_REFUSED(aclrtResetDevice(0), ACL_ERROR_RT_CONTEXT_RELEASE_ERROR);
}

TEST(Contexts, DestroyingOneWaitsForItsWork) {
  for (const bool on_default_stream : {false, true}) {
    aclrtContext context = NewContext();
    ExpectReleaseWaitsAndKeepsOnlyMemory([&] { return aclrtDestroyContext(context); }, on_default_stream);
    EXPECT_REFUSED(aclrtSetCurrentContext(context), ACL_ERROR_RT_INVALID_HANDLE);
    EXPECT_REFUSED(aclrtDestroyContext(context), ACL_ERROR_RT_INVALID_HANDLE);
    EXPECT_OK(aclrtResetDevice(0));
  }
}

TEST(Contexts, OneDestroyedByAnotherThreadIsNoLongerCurrent) {
  aclrtContext context = NewContext();
  OnNewThread([&] { EXPECT_OK(aclrtDestroyContext(context)); });
  ExpectNoContext();
}

TEST(Contexts, ANewOneIsCurrentAndHasItsOwnDefaultStream) {
  const DeviceScope device;
  aclrtContext first = CurrentContext();
  const Stream stream_of_first = NewStream();
  Gate gate(nullptr);

  aclrtContext second = NewContext();
  EXPECT_NE(second, first);
  EXPECT_EQ(CurrentContext(), second);
  ExpectARangeRuns(nullptr);
  ExpectARangeRuns(stream_of_first.get());

  EXPECT_OK(aclrtSetCurrentContext(first));
  EXPECT_FALSE(StreamIsIdle(nullptr));
  gate.Open();
  EXPECT_OK(aclrtDestroyContext(second));
  EXPECT_EQ(CurrentContext(), first);
}

TEST(Contexts, EachHasItsOwnOptions) {
  const auto deterministic = [] {
    int64_t value = -1;
    EXPECT_OK(aclrtCtxGetSysParamOpt(ACL_OPT_DETERMINISTIC, &value));
    return value;
  };
  aclrtContext first = NewContext();
  EXPECT_OK(aclrtCtxSetSysParamOpt(ACL_OPT_DETERMINISTIC, 3));
  aclrtContext second = NewContext();
  EXPECT_EQ(deterministic(), 0);
  EXPECT_OK(aclrtSetCurrentContext(first));
  EXPECT_EQ(deterministic(), 3);
  EXPECT_REFUSED(aclrtCtxSetSysParamOpt(ACL_OPT_DETERMINISTIC, 4), ACL_ERROR_INVALID_PARAM);

  const auto unknown = static_cast<aclSysParamOpt>(1);
  int64_t value = 0;
  EXPECT_REFUSED(aclrtCtxSetSysParamOpt(unknown, 0), ACL_ERROR_INVALID_PARAM);
  EXPECT_REFUSED(aclrtCtxGetSysParamOpt(unknown, &value), ACL_ERROR_INVALID_PARAM);
  EXPECT_OK(aclrtDestroyContext(first));
  EXPECT_OK(aclrtDestroyContext(second));
}

}  // namespace
}  // namespace foothill::test
