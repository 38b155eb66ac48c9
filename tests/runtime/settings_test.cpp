// The environment variables. Each case runs in a child of its own.
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "harness.h"

namespace foothill::test {
namespace {

using Settings = CpuOnly;

void SetDeviceAndSort() {
  const DeviceScope device;
  ExpectALargeSortRuns(nullptr);
}

uint32_t DeviceCount() {
  uint32_t count = 0;
  EXPECT_OK(aclrtGetDeviceCount(&count));
  return count;
}

size_t FreeBytes(size_t expected_total) {
  size_t available = 0;
  size_t total = 0;
  EXPECT_OK(aclrtGetMemInfo(ACL_HBM_MEM, &available, &total));
  EXPECT_EQ(total, expected_total);
  return available;
}

TEST_F(Settings, UnsetOrEmptyMeansTheDefault) {
  const auto expect_defaults = [] {
    EXPECT_EQ(DeviceCount(), 1U);
    EXPECT_REFUSED(aclrtSetDevice(1), ACL_ERROR_RT_INVALID_DEVICEID);  // And is not printed.
    SetDeviceAndSort();
  };
  InChildProcess({}, expect_defaults);
  InChildProcess({"FOOTHILL_DEVICES=", "FOOTHILL_THREADS=", "FOOTHILL_MEMORY_MB=", "FOOTHILL_LOG=",
                  "FOOTHILL_SIMD=", "FOOTHILL_BACKEND="},
                 expect_defaults);
  InChildProcess({"FOOTHILL_BACKEND=cpu"}, expect_defaults);
}

TEST_F(Settings, ABadValueIsAnErrorThatNamesIt) {
  for (const std::string setting :
       {"FOOTHILL_DEVICES=0", "FOOTHILL_DEVICES=-1", "FOOTHILL_DEVICES=two", "FOOTHILL_DEVICES=4294967297",
        "FOOTHILL_THREADS=0", "FOOTHILL_THREADS=4x", "FOOTHILL_THREADS=1.5", "FOOTHILL_THREADS=99999999999",
        "FOOTHILL_MEMORY_MB=0", "FOOTHILL_MEMORY_MB=-5", "FOOTHILL_MEMORY_MB=1G",
        "FOOTHILL_MEMORY_MB=17592186044417", "FOOTHILL_LOG=loud", "FOOTHILL_SIMD=mmx",
        "FOOTHILL_BACKEND=abacus", "FOOTHILL_CHECK=maybe", "ASCEND_RT_VISIBLE_DEVICES=npu0",
        "ASCEND_RT_VISIBLE_DEVICES=0,0"}) {
    InChildProcess({setting}, [&] {
      const auto expect_refused = [&](aclError status) {
        const size_t equals = setting.find('=');
        EXPECT_EQ(status, ACL_ERROR_INVALID_PARAM);
        EXPECT_TRUE(Mentions(TakeMessage(), {setting.substr(0, equals), setting.substr(equals + 1)}));
      };
      uint32_t count = 0;
      aclrtContext context = nullptr;
      expect_refused(aclInit(nullptr));
      expect_refused(aclrtSetDevice(0));
      expect_refused(aclrtGetDeviceCount(&count));
      expect_refused(aclrtCreateContext(&context, 0));
    });
  }
}

TEST_F(Settings, AreReadOnce) {
  InChildProcess({"FOOTHILL_DEVICES=2"}, [] {
    EXPECT_OK(aclInit(nullptr));
    EXPECT_OK(aclFinalize());
    setenv("FOOTHILL_DEVICES", "5", 1);
    EXPECT_OK(aclInit(nullptr));
    EXPECT_EQ(DeviceCount(), 2U);
  });
}

TEST_F(Settings, VirtualDevicesAreIndependent) {
  InChildProcess({"FOOTHILL_DEVICES=3"}, [] {
    EXPECT_EQ(DeviceCount(), 3U);
    EXPECT_REFUSED(aclrtSetDevice(3), ACL_ERROR_RT_INVALID_DEVICEID);
    EXPECT_OK(aclrtSetDevice(0));
    aclrtContext first = CurrentContext();
    const DeviceInts counts(Ints(2));
    const Increment bad(counts, {2});
    bad.Launch(nullptr);
    Gate gate(nullptr);

    // Device 2 sees neither device 0's fault nor its gate.
    int32_t id = -1;
    EXPECT_OK(aclrtSetDevice(2));
    EXPECT_OK(aclrtGetDevice(&id));
    EXPECT_EQ(id, 2);
    ExpectALargeSortRuns(nullptr);
    EXPECT_OK(aclrtSynchronizeDevice());
    EXPECT_REFUSED(aclrtResetDevice(1), ACL_ERROR_RT_CONTEXT_RELEASE_ERROR);
    EXPECT_OK(aclrtResetDevice(2));

    EXPECT_OK(aclrtSetCurrentContext(first));
    EXPECT_OK(aclrtGetDevice(&id));
    EXPECT_EQ(id, 0);
    gate.Open();
    EXPECT_REFUSED(aclrtSynchronizeDevice(), ACL_ERROR_RT_AICPU_EXCEPTION);
  });
}

TEST_F(Settings, ThePoolStartsLateAndKeepsToItsSize) {
  for (const int threads : {1, 5}) {
    InChildProcess({"FOOTHILL_THREADS=" + std::to_string(threads)}, [&] {
      const std::ptrdiff_t at_start = ThreadCount();
      const DeviceScope device;
      EXPECT_EQ(ThreadCount(), at_start);

      // Too long for the caller to run it.
      const DeviceInts out(Ints(size_t{1} << 25));
      LaunchRange(0, out, nullptr);
      EXPECT_OK(aclrtSynchronizeStream(nullptr));
      // The stream's own thread is one of them.
      EXPECT_EQ(ThreadCount() - at_start, threads);
    });
  }
}

TEST_F(Settings, MemoryIsCappedPerDevice) {
  InChildProcess({"FOOTHILL_MEMORY_MB=8", "FOOTHILL_DEVICES=2"}, [] {
    const DeviceScope device;
    EXPECT_EQ(FreeBytes(8 * kMiB), 8 * kMiB);
    DeviceMemory first = NewDeviceMemory(5 * kMiB);
    const HostMemory uncounted = NewHostMemory(9 * kMiB);
    EXPECT_EQ(FreeBytes(8 * kMiB), 3 * kMiB);
    void* block = nullptr;
    EXPECT_REFUSED(aclrtMalloc(&block, 3 * kMiB + 1, ACL_MEM_MALLOC_HUGE_FIRST),
                   ACL_ERROR_RT_MEMORY_ALLOCATION);
    const DeviceMemory rest = NewDeviceMemory(3 * kMiB);
    EXPECT_EQ(FreeBytes(8 * kMiB), 0U);

    // A block goes back to the device that it came from, whichever is current.
    aclrtContext context = CurrentContext();
    EXPECT_OK(aclrtSetDevice(1));
    const DeviceMemory other = NewDeviceMemory(7 * kMiB);
    first.reset();
    EXPECT_EQ(FreeBytes(8 * kMiB), kMiB);
    EXPECT_OK(aclrtSetCurrentContext(context));
    EXPECT_EQ(FreeBytes(8 * kMiB), 5 * kMiB);
  });
}

TEST_F(Settings, AnAllocationWaitsForFreedBlocksThatAreStillInUse) {
  InChildProcess({"FOOTHILL_MEMORY_MB=8"}, [] {
    const DeviceScope device;
    Gate gate(nullptr);
    EXPECT_OK(aclrtMemsetAsync(NewDeviceMemory(6 * kMiB).get(), 8, 0, 8, nullptr));
    EXPECT_EQ(FreeBytes(8 * kMiB), 8 * kMiB);
    EXPECT_NE(NewDeviceMemory(2 * kMiB), nullptr);
    void* block = nullptr;
    EXPECT_REFUSED(aclrtMalloc(&block, 9 * kMiB, ACL_MEM_MALLOC_HUGE_FIRST), ACL_ERROR_RT_MEMORY_ALLOCATION);
    gate.ExpectBlocks([] { EXPECT_NE(NewDeviceMemory(8 * kMiB), nullptr); });
  });
}

TEST_F(Settings, AnAllocationGivesUpOnWorkThatDoesNotMove) {
  if (kSanitized) GTEST_SKIP() << "it only sleeps";
  InChildProcess({"FOOTHILL_MEMORY_MB=8"}, [] {
    const DeviceScope device;
    const Gate gate(nullptr);
    EXPECT_OK(aclrtMemsetAsync(NewDeviceMemory(6 * kMiB).get(), 8, 0, 8, nullptr));
    void* block = nullptr;
    EXPECT_EQ(aclrtMalloc(&block, 6 * kMiB, ACL_MEM_MALLOC_HUGE_FIRST), ACL_ERROR_RT_MEMORY_ALLOCATION);
    EXPECT_TRUE(Mentions(TakeMessage(), {"queued work", "synchronize"}));
  });
}

TEST_F(Settings, WordsMayBeInAnyCaseWithBlanksAround) {
  InChildProcess({"FOOTHILL_SIMD=Scalar", "FOOTHILL_BACKEND=CPU\r", "FOOTHILL_LOG=Off",
                  "FOOTHILL_THREADS= 2 ", "FOOTHILL_SOC=none", "FOOTHILL_TRACE=off"},
                 [] {
                   SetDeviceAndSort();
                   EXPECT_NE(access("off", F_OK), 0);
                 });
  for (const std::string word : {"true", "ON", "Yes", "1", "false", "OFF", "No", "0"}) {
    const bool on = word == "true" || word == "ON" || word == "Yes" || word == "1";
    InChildProcess(
        {"FOOTHILL_CHECK=" + word, "FOOTHILL_LOG=" + word},
        [] { EXPECT_REFUSED(aclrtSetDevice(0) + aclrtSetDevice(-41), ACL_ERROR_RT_INVALID_DEVICEID); },
        [&](const std::string& log) {
          EXPECT_TRUE(on ? Mentions(log, {"-41", "summary"}) : testing::AssertionResult(log.empty())) << word;
        });
  }
}

TEST_F(Settings, TheVisibleDevicesAreNumberedFromZero) {
  struct Case {
    const char* devices;
    const char* visible;
    int32_t count;
  };
  for (const Case c : {Case{"4", "3,1", 2}, Case{"4", " 0, 1, 2,", 3}, Case{"4", "1,7,2", 1},
                       Case{"4", "2,-1,0", 1}, Case{"4", "", 0}, Case{"", "-1", 0}, Case{"", "4,5", 2}}) {
    InChildProcess(
        {std::string("FOOTHILL_DEVICES=") + c.devices, std::string("ASCEND_RT_VISIBLE_DEVICES=") + c.visible},
        [&] {
          EXPECT_EQ(DeviceCount(), static_cast<uint32_t>(c.count));
          EXPECT_EQ(aclrtSetDevice(c.count), ACL_ERROR_RT_INVALID_DEVICEID);
          EXPECT_TRUE(Mentions(TakeMessage(), {"ASCEND_RT_VISIBLE_DEVICES"}));
          if (c.count == 0) return;
          EXPECT_OK(aclrtSetDevice(c.count - 1));
          ExpectALargeSortRuns(nullptr);
        });
  }
}

TEST_F(Settings, TheLogHasOneLineForEachFailure) {
  InChildProcess(
      {"FOOTHILL_LOG=error"},
      [] {
        EXPECT_REFUSED(aclrtSetDevice(-41), ACL_ERROR_RT_INVALID_DEVICEID);
        EXPECT_EQ(aclCreateScalar(nullptr, ACL_FLOAT), nullptr);
        const DeviceScope device;
        const DeviceInts counts(Ints(2));
        const Increment bad(counts, {4711});
        bad.Launch(nullptr);
        EXPECT_REFUSED(aclrtSynchronizeStream(nullptr), ACL_ERROR_RT_AICPU_EXCEPTION);
      },
      [](const std::string& log) {
        EXPECT_TRUE(Mentions(log, {"aclrtSetDevice", "-41", "aclCreateScalar", "4711"}));
        EXPECT_EQ(std::count(log.begin(), log.end(), '\n'), 3) << log;
      });
}

}  // namespace
}  // namespace foothill::test
