// Conflicts with unfinished work: each rule, and the near misses that must stay silent.
#include <latch>

#include "checked.h"

namespace foothill::test {
namespace {

// Two streams and two buffers, all idle by the time that they are destroyed.
struct Stage {
  ~Stage() { EXPECT_OK(aclrtSynchronizeDevice()); }

  void Write(aclrtStream stream) const { LaunchRange(1, data, stream); }
  void Read(aclrtStream stream, const DeviceInts& to) const {
    EXPECT_OK(aclrtMemcpyAsync(to.data(), to.bytes(), data.data(), data.bytes(), ACL_MEMCPY_DEFAULT, stream));
  }

  DeviceInts data{Ints(8)};
  DeviceInts copy{Ints(8)};
  DeviceInts other_copy{Ints(8)};
  Stream first = NewStream();
  Stream second = NewStream();
  Event event = NewEvent();
};

auto OnStage(const std::function<void(Stage&)>& body) {
  return [body] {
    Stage stage;
    body(stage);
  };
}

TEST(CheckerOnHost, ACopyOfWhatIsStillBeingWritten) {
  // So small a launch has in fact finished by the time that it returns.
  ExpectOneError("trip",
                 {"missing synchronize", "aclrtMemcpy reads src", "aclnnRange(start=INT64 1", "out=INT64 [8]",
                  "on stream 1", "64 bytes at 0x", "from aclrtMalloc"},
                 OnStage([](Stage& s) {
                   s.Write(s.first.get());
                   s.data.Read();
                 }));
  ExpectOneError("another stream was synchronized", {"missing synchronize"}, OnStage([](Stage& s) {
                   s.Write(s.first.get());
                   EXPECT_OK(aclrtSynchronizeStream(s.second.get()));
                   s.data.Read();
                 }));
  ExpectClean("both only read", OnStage([](Stage& s) {
                s.Read(s.first.get(), s.copy);
                s.data.Read();
              }));
}

TEST(CheckerOnHost, AMemsetOfWhatIsStillBeingRead) {
  ExpectOneError("trip", {"aclrtMemset writes devPtr", "aclrtMemcpyAsync may still be reading"},
                 OnStage([](Stage& s) {
                   s.Read(s.first.get(), s.copy);
                   EXPECT_OK(aclrtMemset(s.data.at(7), 8, 0, 8));
                 }));
  ExpectClean("the next element", OnStage([](Stage& s) {
                EXPECT_OK(WriteRange(s.data.data(), 7, 1, 0, s.first.get()));
                EXPECT_OK(aclrtMemset(s.data.at(7), 8, 0, 8));
              }));
}

TEST(CheckerOnHost, AFreeOfWhatIsInUse) {
  const auto free_pinned = [](bool waits) {
    return OnStage([waits](Stage& s) {
      const HostMemory pinned = NewHostMemory(64);
      EXPECT_OK(aclrtMemcpyAsync(pinned.get(), 64, s.data.data(), 64, ACL_MEMCPY_DEFAULT, s.first.get()));
      if (waits) StreamIsIdle(s.first.get());
    });
  };
  ExpectOneError("pinned", {"aclrtFreeHost frees", "on the host"}, free_pinned(false));
  ExpectClean("pinned, after a query that says complete", free_pinned(true));
  ExpectOneError("device", {"aclrtFree frees", "the default stream of device 0"},
                 [] { LaunchRange(1, DeviceInts(Ints(8)), nullptr); });
}

TEST(CheckerOnHost, EveryWayOfWaitingCounts) {
  const std::vector<std::pair<std::string, std::function<void(Stage&)>>> waits = {
      {"stream", [](Stage& s) { EXPECT_OK(aclrtSynchronizeStream(s.first.get())); }},
      {"timeout", [](Stage& s) { EXPECT_OK(aclrtSynchronizeStreamWithTimeout(s.first.get(), 60000)); }},
      {"device", [](Stage&) { EXPECT_OK(aclrtSynchronizeDevice()); }},
      {"destroy", [](Stage& s) { s.first.reset(); }},
      {"event", [](Stage& s) { EXPECT_OK(aclrtSynchronizeEvent(s.event.get())); }},
      {"event query",
       [](Stage& s) { EXPECT_TRUE(Eventually([&] { return EventIsComplete(s.event.get()); })); }},
      {"another thread",
       [](Stage& s) { OnThreads(1, [&](int) { EXPECT_OK(aclrtSynchronizeStream(s.first.get())); }); }},
      {"a stream that waited",
       [](Stage& s) {
         EXPECT_OK(aclrtStreamWaitEvent(s.second.get(), s.event.get()));
         EXPECT_OK(aclrtSynchronizeStream(s.second.get()));
       }},
      {"a copy to ordinary memory",
       [](Stage& s) {
         int64_t value = 0;
         EXPECT_OK(aclrtMemcpyAsync(&value, 8, s.copy.data(), 8, ACL_MEMCPY_DEFAULT, s.first.get()));
       }},
      {"a host function's signal",
       [](Stage& s) {
         static std::latch reached(1);
         EXPECT_OK(aclrtLaunchHostFunc(
             s.first.get(), [](void*) { reached.count_down(); }, nullptr));
         reached.wait();
       }},
  };
  for (const auto& wait : waits) {
    ExpectClean(wait.first, OnStage([&](Stage& s) {
                  s.Write(s.first.get());
                  EXPECT_OK(aclrtRecordEvent(s.event.get(), s.first.get()));
                  wait.second(s);
                  EXPECT_EQ(s.data.Read(), Iota(1, 8));
                  s.Write(s.second.get());
                }));
  }
}

TEST(CheckerOnHost, AWaitThatFailsDoesNotCount) {
  ExpectOneError("trip", {"missing synchronize"}, OnStage([](Stage& s) {
                   const Gate gate(s.first.get());
                   s.Write(s.first.get());
                   EXPECT_REFUSED(aclrtSynchronizeStreamWithTimeout(s.first.get(), 0),
                                  ACL_ERROR_RT_STREAM_SYNC_TIMEOUT);
                   EXPECT_FALSE(StreamIsIdle(s.first.get()));
                   s.data.Read();
                 }));
}

TEST(CheckerOnHost, AHostFunctionRunsBetweenItsStreamsTasks) {
  ExpectClean("clean", OnStage([](Stage& s) {
                const Gate gate(s.first.get());
                s.Write(s.first.get());
                const auto read = [](void* data) {
                  const DeviceScope device;
                  EXPECT_EQ(static_cast<DeviceInts*>(data)->Read(), Iota(1, 8));
                };
                EXPECT_OK(aclrtLaunchHostFunc(s.first.get(), read, &s.data));
                s.Write(s.first.get());
              }));
}

TEST(CheckerOnStreams, AWriteRacesWithAReadOrAWrite) {
  ExpectOneError("write, read",
                 {"race between streams", "on stream 1", "on stream 2", "aclrtStreamWaitEvent"},
                 OnStage([](Stage& s) {
                   s.Write(s.first.get());
                   s.Read(s.second.get(), s.copy);
                 }));
  ExpectOneError("read, write", {"may still be reading"}, OnStage([](Stage& s) {
                   s.Read(s.first.get(), s.copy);
                   s.Write(s.second.get());
                 }));
  ExpectOneError("write, write", {"may still be writing"}, OnStage([](Stage& s) {
                   s.Write(nullptr);
                   s.Write(s.second.get());
                 }));
  ExpectOneError("a later read does not hide the write", {"aclnnRange may still be writing"},
                 OnStage([](Stage& s) {
                   s.Write(s.first.get());
                   s.Read(s.first.get(), s.copy);
                   s.Read(s.second.get(), s.other_copy);
                 }));
  ExpectClean("read, read", OnStage([](Stage& s) {
                s.Read(s.first.get(), s.copy);
                s.Read(s.second.get(), s.other_copy);
              }));
  ExpectClean("one stream", OnStage([](Stage& s) {
                s.Write(s.first.get());
                s.Read(s.first.get(), s.copy);
                s.Write(s.first.get());
              }));
}

TEST(CheckerOnStreams, AnEventOrdersOnlyWhatCameBeforeIt) {
  const auto through_a_third_stream = [](bool records_too_early) {
    return OnStage([=](Stage& s) {
      if (!records_too_early) s.Write(s.first.get());
      EXPECT_OK(aclrtRecordEvent(s.event.get(), s.first.get()));
      if (records_too_early) s.Write(s.first.get());
      EXPECT_OK(aclrtStreamWaitEvent(nullptr, s.event.get()));
      EXPECT_OK(aclrtRecordEvent(s.event.get(), nullptr));
      EXPECT_OK(aclrtStreamWaitEvent(s.second.get(), s.event.get()));
      s.Read(s.second.get(), s.copy);
    });
  };
  ExpectOneError("trip", {"race between streams"}, through_a_third_stream(true));
  ExpectClean("near miss", through_a_third_stream(false));
}

TEST(CheckerOnStreams, InterleavedViewsRaceOnlyIfTheyShareAnElement) {
  const auto write_both = [](int64_t second_stride) {
    return OnStage([=](Stage& s) {
      EXPECT_OK(WriteRange(s.data.data(), 4, 2, 0, s.first.get()));
      EXPECT_OK(WriteRange(s.data.data(), 3, second_stride, 1, s.second.get()));
    });
  };
  ExpectOneError("trip", {"race between streams", "strides [3] offset 1"}, write_both(3));
  ExpectClean("near miss", write_both(2));

  const auto copy_columns = [](size_t width) {
    return OnStage([=](Stage& s) {
      EXPECT_OK(aclrtMemcpy2dAsync(s.copy.at(0), 16, s.data.data(), 16, width, 4, ACL_MEMCPY_DEFAULT,
                                   s.first.get()));
      EXPECT_OK(
          aclrtMemcpy2dAsync(s.copy.at(1), 16, s.data.data(), 16, 8, 4, ACL_MEMCPY_DEFAULT, s.second.get()));
    });
  };
  ExpectOneError("columns that share a byte", {"aclrtMemcpy2dAsync"}, copy_columns(9));
  ExpectClean("columns side by side", copy_columns(8));
}

TEST(CheckerOnStreams, AWorkspaceIsWritten) {
  const auto share_a_workspace = [](bool on_one_stream) {
    return OnStage([=](Stage& s) {
      const SortJob first(SortJob::kLarge, 1);
      const SortJob second(SortJob::kLarge, 2);
      const Plan plan = second.MakePlan();
      first.Launch(s.first.get());
      // Holds the second sort back without a word to the checker, so that the two do not really collide.
      Gate gate(s.second.get());
      EXPECT_OK(aclnnSort(first.workspace(), plan.workspace_size, plan.executor,
                          on_one_stream ? s.first.get() : s.second.get()));
      EXPECT_OK(aclrtSynchronizeStream(s.first.get()));
      gate.Open();
      EXPECT_OK(aclrtSynchronizeDevice());
    });
  };
  ExpectOneError("trip", {"race between streams", "writes its workspace"}, share_a_workspace(false));
  ExpectClean("near miss", share_a_workspace(true));
}

TEST(CheckerOnStreams, AWaitThatComesBeforeItsRecord) {
  // The default stream follows the consumer, so it too waits for a record that has yet to be made.
  const auto consumer_first = [](bool records_too_soon) {
    return OnStage([records_too_soon](Stage& s) {
      const Event early = NewSyncEvent();
      EXPECT_OK(aclrtStreamWaitEvent(s.second.get(), early.get()));
      Gate gate(s.second.get());  // So that the mistake is not a true data race.
      s.Read(s.second.get(), s.copy);
      EXPECT_OK(aclrtRecordEvent(s.event.get(), s.second.get()));
      EXPECT_OK(aclrtStreamWaitEvent(nullptr, s.event.get()));
      LaunchRange(1, s.copy, nullptr);
      if (!records_too_soon) s.Write(s.first.get());
      EXPECT_OK(aclrtRecordEvent(early.get(), s.first.get()));
      if (records_too_soon) s.Write(s.first.get());
      gate.Open();
      EXPECT_OK(aclrtSynchronizeStream(nullptr));
      s.copy.Read();
      if (!records_too_soon) s.data.Read();
    });
  };
  ExpectClean("in order", consumer_first(false));
  ExpectOneError("trip", {"race between streams", "aclnnRange", "aclrtMemcpyAsync"}, consumer_first(true));
}

TEST(CheckerOnStreams, AWaitForAnEventWithNoRecord) {
  ExpectOneError("trip", {"event not recorded", "aclrtStreamWaitEvent", "107000"},
                 OnStage([](Stage& s) { EXPECT_OK(aclrtStreamWaitEvent(s.first.get(), s.event.get())); }));
  ExpectClean("an Ex event", [] {
    aclrtEvent event = nullptr;
    EXPECT_OK(aclrtCreateEventExWithFlag(&event, ACL_EVENT_SYNC));
    EXPECT_OK(aclrtStreamWaitEvent(nullptr, Event(event).get()));
  });
}

TEST(CheckerOnHost, OnlyABlockingCallbackComesBeforeLaterWork) {
  const auto reads_between_writes = [](aclrtCallbackBlockType type) {
    return OnStage([type](Stage& s) {
      EXPECT_OK(aclrtSubscribeReport(pthread_self(), s.first.get()));
      s.Write(s.first.get());
      EXPECT_OK(aclrtLaunchCallback([](void* stage) { static_cast<Stage*>(stage)->data.Read(); }, &s, type,
                                    s.first.get()));
      Gate gate(s.first.get());  // So that the mistake is not a true data race.
      s.Write(s.first.get());
      EXPECT_OK(aclrtProcessReport(-1));
      gate.Open();
    });
  };
  ExpectClean("blocking", reads_between_writes(ACL_CALLBACK_BLOCK));
  ExpectOneError("trip", {"missing synchronize"}, reads_between_writes(ACL_CALLBACK_NO_BLOCK));
}

TEST(CheckerOnHost, RegisteredMemory) {
  const auto writes_to = [](uint32_t flag, int64_t count, aclnnStatus expected) {
    return [=] {
      alignas(4096) static int64_t words[16];
      EXPECT_OK(aclrtHostRegisterV2(words, 64, flag));
      EXPECT_EQ(WriteRange(words, count, 1, 0, nullptr), expected);
      EXPECT_OK(aclrtSynchronizeStream(nullptr));
      EXPECT_OK(aclrtMemset(words, sizeof words, 0, sizeof words));
      EXPECT_OK(aclrtHostUnregister(words));
    };
  };
  ExpectClean("mapped", writes_to(ACL_HOST_REG_MAPPED, 8, ACL_SUCCESS));
  ExpectOneError("too long", {"overrun", "aclrtHostRegister"},
                 writes_to(ACL_HOST_REG_MAPPED, 9, ACLNN_ERR_PARAM_INVALID));
  ExpectOneError("only pinned", {"not device memory"},
                 writes_to(ACL_HOST_REG_PINNED, 8, ACLNN_ERR_PARAM_INVALID));
}

}  // namespace
}  // namespace foothill::test
