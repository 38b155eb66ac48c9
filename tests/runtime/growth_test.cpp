// What a long-running program keeps: memory and threads. Each case runs in a child of its own.
#include <list>
#include <numeric>
#include <random>

#include "harness.h"

namespace foothill::test {
namespace {

class Growth : public testing::Test {
 protected:
  void SetUp() override {
    if (!BackEndIsCpu() || kSanitized)
      GTEST_SKIP() << "it measures the CPU back end's own use of the process";
  }
};

DeviceMemory UsedBlock(size_t bytes, aclrtStream stream) {
  DeviceMemory block = NewDeviceMemory(bytes);
  EXPECT_OK(aclrtMemsetAsync(block.get(), bytes, 1, bytes, stream));
  return block;
}

TEST_F(Growth, OnlyWorkThatNamesABlockDelaysItsRelease) {
  InChildProcess({}, [] {
    const DeviceScope device;
    const Stream other = NewStream();
    const Gate unrelated(other.get());
    for (int round = 0; round < 40; ++round) {
      DeviceMemory block = UsedBlock(16 * kMiB + static_cast<size_t>(round) * 4096, nullptr);
      EXPECT_OK(aclrtSynchronizeStream(nullptr));
      const Gate later_on_the_same_stream(nullptr);
      block.reset();
    }
    EXPECT_LT(MemoryOfProcess("VmHWM"), 160 * kMiB);
  });
}

TEST_F(Growth, BlocksThatAreFreedInUseStayWithinTheCap) {
  InChildProcess({"FOOTHILL_MEMORY_MB=64"}, [] {
    const DeviceScope device;
    const SvdJob slow(500);
    EXPECT_OK(slow.Launch(nullptr));
    for (int round = 0; round < 40; ++round) {
      const DeviceMemory block = NewDeviceMemory(16 * kMiB);
      EXPECT_OK(aclrtMemset(block.get(), 16 * kMiB, 1, 16 * kMiB));
      EXPECT_OK(aclrtMemsetAsync(block.get(), 8, 0, 8, nullptr));
    }
    EXPECT_LT(MemoryOfProcess("VmHWM"), 100 * kMiB);
  });
}

TEST_F(Growth, LaunchesWithNoSynchronizeTakeBoundedMemory) {
  InChildProcess({}, [] {
    const DeviceScope device;
    const DeviceInts out(Ints(100000));
    const DeviceInts count(Ints(1));
    const Increment increment(count, {0});
    const Event event = NewEvent();
    const auto nothing = [](void*) {};
    for (int i = 0; i < 20000; ++i) {
      LaunchRange(i, out, nullptr);
      increment.Launch(nullptr);
      EXPECT_OK(aclrtLaunchHostFunc(nullptr, nothing, nullptr));
      EXPECT_OK(aclrtRecordEvent(event.get(), nullptr));
    }
    EXPECT_OK(aclrtSynchronizeStream(nullptr));
    EXPECT_EQ(count.Read(), Ints{20000});
    EXPECT_LT(MemoryOfProcess("VmHWM"), 32 * kMiB);
  });
}

TEST_F(Growth, IdleStreamsKeepNoThreads) {
  InChildProcess({"FOOTHILL_THREADS=1"}, [] {
    const DeviceScope device;
    std::vector<Stream> streams;
    {
      std::list<Gate> gates;
      for (int i = 0; i < 250; ++i) gates.emplace_back(streams.emplace_back(NewStream()).get());
      EXPECT_GT(ThreadCount(), 250);
    }
    EXPECT_TRUE(Eventually([] { return ThreadCount() == 1; }));
    ExpectALargeSortRuns(streams.front().get());
  });
}

TEST_F(Growth, ReplacingLargeBlocksLeavesFewHoles) {
  InChildProcess({}, [] {
    const DeviceScope device;
    std::mt19937 random(1);
    std::vector<DeviceMemory> blocks(64);
    std::vector<size_t> sizes(blocks.size());
    for (size_t round = 0; round < 10 * blocks.size(); ++round) {
      const size_t i = round < blocks.size() ? round : random() % blocks.size();
      sizes[i] = 2 * kMiB + random() % (6 * kMiB);
      blocks[i] = UsedBlock(sizes[i], nullptr);
      EXPECT_OK(aclrtSynchronizeStream(nullptr));
    }
    EXPECT_LT(MemoryOfProcess("VmRSS"), std::accumulate(sizes.begin(), sizes.end(), 96 * kMiB));
  });
}

}  // namespace
}  // namespace foothill::test
