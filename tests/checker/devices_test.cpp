// What a chip's runtime refuses, and Foothill's lets pass.
#include "../runtime/forked.h"
#include "checked.h"

namespace foothill::test {
namespace {

// Until it is destroyed, the thread is in a second context, on this device.
class OtherContext {
 public:
  explicit OtherContext(int device) { EXPECT_OK(aclrtCreateContext(&context_, device)); }
  ~OtherContext() {
    EXPECT_OK(aclrtDestroyContext(context_));
    EXPECT_OK(aclrtSetCurrentContext(first_));
  }
  OtherContext(const OtherContext&) = delete;
  OtherContext& operator=(const OtherContext&) = delete;

 private:
  aclrtContext first_ = CurrentContext();
  aclrtContext context_ = nullptr;
};

TEST(CheckerOnContexts, AStreamIsUsedInItsOwn) {
  const std::pair<const char*, std::function<void(Stream&, const DeviceInts&)>> uses[] = {
      {"aclnnRange", [](Stream& stream, const DeviceInts& data) { LaunchRange(1, data, stream.get()); }},
      {"aclrtMemsetAsync",
       [](Stream& stream, const DeviceInts& data) {
         EXPECT_OK(aclrtMemsetAsync(data.data(), 8, 0, 8, stream.get()));
       }},
      {"aclrtRecordEvent",
       [](Stream& stream, const DeviceInts&) {
         EXPECT_OK(aclrtRecordEvent(NewEvent().get(), stream.get()));
       }},
      {"aclrtDestroyStream", [](Stream& stream, const DeviceInts&) { stream.reset(); }}};
  for (const auto& use : uses) {
    ExpectOneError(use.first, {"stream of another context", "107003", use.first}, [&] {
      const DeviceInts data(Ints(8));
      Stream stream = NewStream();
      const OtherContext other(0);
      use.second(stream, data);
    });
  }
  ExpectClean("from another thread, and after a visit to another context", [&] {
    const DeviceInts data(Ints(8));
    Stream stream = NewStream();
    {
      const OtherContext other(0);
      EXPECT_OK(aclrtSynchronizeStream(stream.get()));
    }
    for (const auto& use : uses) OnThreads(1, [&](int) { use.second(stream, data); });
  });
}

TEST(CheckerOnDevices, AnothersMemoryNeedsPeerAccess) {
  const WithSettings settings = {"FOOTHILL_CHECK=1", "FOOTHILL_DEVICES=2"};
  enum class Peer { kNever, kEnabled, kDisabledAgain };
  const auto from_device_1 = [](Peer peer, bool copies) {
    return [=] {
      const DeviceInts theirs(Ints(8));
      const OtherContext other(1);
      const DeviceInts ours(Ints(8));
      if (peer != Peer::kNever) {
        EXPECT_OK(aclrtDeviceEnablePeerAccess(0, 0));
      }
      if (peer == Peer::kDisabledAgain) {
        EXPECT_OK(aclrtDeviceDisablePeerAccess(0));
      }
      if (copies) {
        EXPECT_OK(aclrtMemcpy(ours.data(), 64, theirs.data(), 64, ACL_MEMCPY_DEVICE_TO_DEVICE));
      } else {
        LaunchRange(1, theirs, nullptr);
      }
      EXPECT_OK(aclrtSynchronizeDevice());
    };
  };
  ExpectOneError("operand", {"no peer access", "out is on device 0, to which device 1"},
                 from_device_1(Peer::kNever, false));
  ExpectOneError("copy", {"no peer access", "aclrtMemcpy("}, from_device_1(Peer::kNever, true));
  ExpectOneError("disabled", {"no peer access"}, from_device_1(Peer::kDisabledAgain, false));
  ExpectClean("operand, enabled", from_device_1(Peer::kEnabled, false));
  ExpectClean("copy, enabled", from_device_1(Peer::kEnabled, true));
}

TEST(CheckerOnEvents, AStreamWaitsOnlyForOneThatWasMadeForIt) {
  const auto with_event = [](uint32_t flags, aclError (*use)(aclrtEvent)) {
    return [=] {
      aclrtEvent event = nullptr;
      EXPECT_OK(aclrtCreateEventWithFlag(&event, flags));
      const Event owner(event);
      EXPECT_OK(aclrtRecordEvent(event, nullptr));
      EXPECT_OK(use(event));
      EXPECT_OK(aclrtSynchronizeDevice());
    };
  };
  const auto wait = [](aclrtEvent event) { return aclrtStreamWaitEvent(nullptr, event); };
  const auto reset = [](aclrtEvent event) { return aclrtResetEvent(event, nullptr); };
  ExpectOneError("wait", {"event without sync", "aclrtStreamWaitEvent"},
                 with_event(ACL_EVENT_TIME_LINE, wait));
  ExpectOneError("reset", {"event without sync", "aclrtResetEvent"}, with_event(ACL_EVENT_TIME_LINE, reset));
  ExpectClean("both flags", with_event(ACL_EVENT_TIME_LINE | ACL_EVENT_SYNC, wait));
  ExpectClean("the host may wait", with_event(ACL_EVENT_TIME_LINE, aclrtSynchronizeEvent));
}

TEST(CheckerOnCopies, AStreamDoesNotCopyFromHostToHost) {
  ExpectOneError("trip", {"host to host", "207000"}, [] {
    const HostMemory pinned = NewHostMemory(8);
    const char text[8] = "7 bytes";
    EXPECT_OK(aclrtMemcpyAsync(pinned.get(), 8, text, 8, ACL_MEMCPY_HOST_TO_HOST, nullptr));
    EXPECT_OK(aclrtSynchronizeDevice());
  });
  ExpectClean("the host may", [] {
    EXPECT_OK(aclrtMemcpy(NewHostMemory(8).get(), 8, "7 bytes", 8, ACL_MEMCPY_HOST_TO_HOST));
  });
}

TEST(CheckerOnProcesses, NothingUsesTheDeviceAfterFinalize) {
  const auto frees = [](bool too_late) {
    return [too_late] {
      EXPECT_OK(aclInit(nullptr));
      DeviceMemory memory = NewDeviceMemory(8);
      if (!too_late) memory.reset();
      EXPECT_OK(aclFinalize());
      memory.reset();
      EXPECT_OK(aclInit(nullptr));
    };
  };
  ExpectOneError("trip", {"after aclFinalize", "aclrtFree"}, frees(true));
  ExpectClean("near miss", frees(false));
}

TEST(CheckerOnProcesses, AForkedChildDoesNotInheritTheDevice) {
  ExpectReport("trip", {"error: forked child", "aclrtMemcpy"}, [] {
    const DeviceInts data({1, 2});
    ExpectInForkedChild([&] { EXPECT_EQ(data.Read(), Ints({1, 2})); });
  });
}

TEST(CheckerOnProcesses, AChildThatWasForkedFirstMayUseIt) {
  const auto forks_first = [] {
    EXPECT_OK(aclInit(nullptr));
    ExpectInForkedChild([] {
      const DeviceScope device;
      EXPECT_EQ(DeviceInts({1, 2}).Read(), Ints({1, 2}));
    });
  };
  InChildProcess({"FOOTHILL_CHECK=1"}, forks_first, [](const std::string& report) {
    EXPECT_EQ(report, "foothill: summary: 0 errors, 0 warnings\n");
  });
}

TEST(CheckerOnStreamCounts, AChipHasOnlySoMany) {
  const auto makes = [](size_t count, aclError last) {
    return [=] {
      std::vector<Stream> streams;
      while (streams.size() + 1 < count) streams.push_back(NewStream());
      aclrtStream stream = nullptr;
      EXPECT_EQ(aclrtCreateStream(&stream), last);
      streams.emplace_back(stream);
    };
  };
  ExpectOneError("any chip", {"too many streams", "2048 streams"}, makes(2049, ACL_SUCCESS));
  const WithSettings settings = {"FOOTHILL_CHECK=1", "FOOTHILL_SOC=Ascend310B"};
  ExpectOneError("trip", {"too many streams", "512 streams", "Ascend310B"},
                 makes(513, ACL_ERROR_RT_NO_STREAM_RESOURCE));
  ExpectClean("near miss", makes(512, ACL_SUCCESS));
}

}  // namespace
}  // namespace foothill::test
