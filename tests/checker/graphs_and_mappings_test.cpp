// What the checker makes of virtual memory, of graphs, and of calls that only Foothill lets pass.
#include <aclnnop/aclnn_index_select.h>

#include "checked.h"

namespace foothill::test {
namespace {

// Four elements, half in the first granule and half in the second.
aclnnStatus WriteAcross(const Reservation& pool, aclrtStream stream) {
  return WriteRange(pool.get(), 4, 1, kGranule / sizeof(int64_t) - 2, stream);
}

TEST(CheckerOnMappings, ATensorMaySpanThemButNotAGap) {
  ExpectClean("near", [] {
    const Reservation pool = Reserve(3 * kGranule);
    const Mapping mappings[] = {Map(pool, 0), Map(pool, 1)};
    EXPECT_OK(WriteAcross(pool, nullptr));
    EXPECT_OK(aclrtSynchronizeDevice());
  });
  ExpectOneError("trip", {"unmapped memory", "aclnnRange", "from aclrtReserveMemAddress"}, [] {
    const Reservation pool = Reserve(3 * kGranule);
    const Mapping mappings[] = {Map(pool, 0), Map(pool, 2)};
    Map(pool, 1);
    EXPECT_REFUSED(WriteAcross(pool, nullptr), ACLNN_ERR_PARAM_INVALID);
  });
}

TEST(CheckerOnMappings, UnmappingNeedsASynchronize) {
  ExpectOneError("trip", {"missing synchronize", "aclrtUnmapMem unmaps memory while aclnnRange"}, [] {
    const Reservation pool = Reserve(3 * kGranule);
    const Mapping first = Map(pool, 0);
    Mapping second = Map(pool, 1);
    EXPECT_OK(WriteAcross(pool, nullptr));
    Map(pool, 2);
    second.reset();
    EXPECT_OK(aclrtSynchronizeDevice());
  });
}

TEST(CheckerOnMappings, LeaksAreReported) {
  ExpectReport("trip", {"1 reservation", "1 physical memory handle", "0 errors, 2 warnings"}, [] {
    static_cast<void>(Reserve(kGranule).release());
    static_cast<void>(NewPhysicalMemory().release());
  });
}

TEST(CheckerOnGraphs, AReplayIsCheckedAsItsLaunchesWouldBe) {
  const auto scene = [](bool synchronizes) {
    const Stream stream = NewStream();
    const DeviceInts out(Ints(4));
    const Graph graph = Captured(stream.get(), [&] { LaunchRange(1, out, stream.get()); });
    out.Read();
    EXPECT_OK(aclmdlRIExecuteAsync(graph.get(), stream.get()));
    if (!synchronizes) out.Read();
    EXPECT_OK(aclrtSynchronizeStream(stream.get()));
    EXPECT_EQ(out.Read(), Iota(1, 4));
  };
  ExpectClean("near", [&] { scene(true); });
  ExpectOneError("trip", {"missing synchronize", "while aclnnRange may still be writing"},
                 [&] { scene(false); });
}

TEST(CheckerOnGraphs, AReplayOnFreedMemoryIsRefused) {
  ExpectOneError("trip", {"use after free", "aclnnRange"}, [] {
    const Stream stream = NewStream();
    auto out = std::make_unique<DeviceInts>(Ints(4));
    const Graph graph = Captured(stream.get(), [&] { LaunchRange(1, *out, stream.get()); });
    out.reset();
    EXPECT_REFUSED(aclmdlRIExecuteAsync(graph.get(), stream.get()), ACLNN_ERR_PARAM_INVALID);
  });
}

TEST(CheckerOnGraphs, OrdinaryMemoryInACaptureIsAnError) {
  const auto capture_upload = [](const void* from) {
    const Stream stream = NewStream();
    const DeviceMemory to = NewDeviceMemory(8);
    Captured(stream.get(),
             [&] { EXPECT_OK(aclrtMemcpyAsync(to.get(), 8, from, 8, ACL_MEMCPY_DEFAULT, stream.get())); });
  };
  ExpectClean("near", [&] { capture_upload(NewHostMemory(8).get()); });
  ExpectOneError("trip", {"ordinary memory in a capture", "107041"}, [&] { capture_upload("ordinary"); });
}

TEST(CheckerOnContexts, ACallWithoutOneIsAnError) {
  ExpectClean("near", [] { OnThreads(1, [](int /*index*/) { EXPECT_OK(aclrtSynchronizeDevice()); }); });
  ExpectOneError("thread", {"no context", "aclrtSynchronizeDevice", "107002"},
                 [] { OnNewThread([] { EXPECT_OK(aclrtSynchronizeDevice()); }); });
  ExpectOneError("reset", {"no context", "has been reset"}, [] {
    EXPECT_OK(aclrtResetDevice(0));
    NewDeviceMemory(8);
  });
}

TEST(CheckerOnContexts, AStreamIsDestroyedBeforeTheLastReset) {
  ExpectOneError("trip", {"destroyed after a reset", "aclrtDestroyStream"}, [] {
    Stream stream = NewStream();
    EXPECT_OK(aclrtResetDevice(0));
    stream.reset();
    EXPECT_OK(aclrtSetDevice(0));
  });
}

TEST(CheckerOnIndices, MinusOneIsAWarning) {
  const auto select = [](int64_t value) {
    const DeviceInts self(Ints(2));
    const DeviceInts index(Ints{value});
    const DeviceInts out(Ints(1));
    Plan plan;
    EXPECT_OK(aclnnIndexSelectGetWorkspaceSize(self.tensor(), 0, index.tensor(), out.tensor(),
                                               &plan.workspace_size, &plan.executor));
    EXPECT_OK(LaunchSmall(aclnnIndexSelect, plan, nullptr));
    EXPECT_OK(aclrtSynchronizeDevice());
  };
  ExpectClean("near", [&] { select(1); });
  ExpectReport("trip", {"warning: index -1", "0 errors, 1 warning"}, [&] { select(-1); });
}

}  // namespace
}  // namespace foothill::test
