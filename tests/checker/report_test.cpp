// Leaks, what reports look like, and how to silence them.
#include <malloc.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "../runtime/forked.h"
#include "checked.h"

namespace foothill::test {
namespace {

TEST(CheckerWarnings, WhatIsStillLiveAtExit) {
  ExpectReport("trip",
               {"3 allocations (300 bytes) are still live", "1 descriptor is", "1 executor is", "1 stream is",
                "summary: 0 errors, 4 warnings"},
               [] {
                 // Reachable to the end, so that a leak sanitizer has nothing to add.
                 static const aclScalar* volatile kept = IntScalar(1).release();
                 EXPECT_TRUE(kept != nullptr);
                 for (int i = 0; i < 3; ++i) static_cast<void>(NewDeviceMemory(100).release());
                 PlanRange(1, DeviceInts(Ints(8)));
                 EXPECT_OK(aclrtSetDevice(0));
                 static_cast<void>(NewStream().release());
               });
  ExpectClean("freed by a static destructor, a list, a failed launch and a reset", [] {
    static const Scalar scalar = IntScalar(1);
    const aclScalar* member = IntScalar(2).release();
    EXPECT_OK(aclDestroyScalarList(aclCreateScalarList(&member, 1)));
    EXPECT_REFUSED(LaunchSmall(aclnnSort, RangePlan(1, DeviceInts(Ints(8))), nullptr),
                   ACLNN_ERR_PARAM_INVALID);
    static_cast<void>(NewStream().release());
  });
}

TEST(CheckerReports, NameSourceLinesAndFoldRepeats) {
  constexpr int kLine = __LINE__;
  const std::string report = Checked("trip", [] {
    const DeviceInts data(Ints(8));
    for (int i = 0; i < 50; ++i) {
      EXPECT_OK(aclrtMemsetAsync(data.data(), 8, 0, 8, nullptr));
      EXPECT_OK(aclrtMemset(data.data(), 8, 0, 8));
    }
    EXPECT_OK(aclrtSynchronizeDevice());
  });
  const auto line = [](int after) { return "report_test.cpp:" + std::to_string(kLine + after) + " "; };
  EXPECT_TRUE(Mentions(report, {line(2), line(4), line(5), "seen 50 times", "summary: 1 error, 0 warnings"}));
  EXPECT_EQ(report.find("error: "), report.rfind("error: ")) << report;
}

TEST(CheckerReports, AForkedChildAnswersOnlyForItself) {
  ExpectClean("clean", [] {
    const DeviceInts live_in_the_child(Ints(8));
    ExpectInForkedChild([] { std::exit(EXIT_SUCCESS); });
  });
}

void ClearTooSoon() {
  const DeviceInts data(Ints(8));
  EXPECT_OK(aclrtMemsetAsync(data.data(), 8, 0, 8, nullptr));
  EXPECT_OK(aclrtMemset(data.data(), 8, 0, 8));
  EXPECT_OK(aclrtSynchronizeDevice());
}

TEST(CheckerReports, ASuppressionNamesARuleAndAPlace) {
  const std::pair<const char*, bool> cases[] = {
      {"missing synchronize: report_test.cpp", true},
      {"\xEF\xBB\xBF# Theirs.\r\n\r\n  Missing Synchronize : ClearTooSoon # Why.\r\n", true},
      {"*: TestBody", true},
      {"missing*: aclrtMemsetAsync", true},
      {"missing synchronize: */checker/*.cpp:*", true},
      {"missing synchronize: port_test.cpp", false},
      {"missing synchronize: report_test.cpp:1", false},
      {"leak: report_test.cpp", false},
      {"", false}};
  const WithSettings settings = {"FOOTHILL_CHECK=1", "FOOTHILL_SUPPRESS=suppressions.txt"};
  for (const auto& [text, silences] : cases) {
    if (!IsChild()) std::ofstream("suppressions.txt") << text;
    const std::string report = Checked("trip", ClearTooSoon);
    EXPECT_EQ(report == "foothill: summary: 0 errors, 0 warnings, 1 suppressed\n", silences)
        << text << report;
    EXPECT_EQ(report.find("summary: 1 error") == std::string::npos, silences) << text;
  }
  std::filesystem::remove("suppressions.txt");
}

TEST(CheckerReports, ABadSettingIsRefused) {
  InChildProcess({"FOOTHILL_CHECK=maybe"}, [] { EXPECT_REFUSED(aclInit(nullptr), ACL_ERROR_INVALID_PARAM); });
  InChildProcess({"FOOTHILL_CHECK=1", "FOOTHILL_BACKEND=cuda"},
                 [] { EXPECT_REFUSED(aclInit(nullptr), ACL_ERROR_INVALID_PARAM); });
  InChildProcess({"FOOTHILL_CHECK=0"}, [] { EXPECT_OK(aclInit(nullptr)); });
}

// No launch is waited for, and half of them have an address of their own.
TEST(HugeChecker, ItsMemoryStaysBoundedOverAMillionLaunches) {
  ExpectReport("clean", {"old accesses were forgotten", "summary: 0 errors, 0 warnings"}, [] {
    constexpr size_t kLaunches = 1'000'000;
    const DeviceInts rolling{Ints(kLaunches + 2)};
    const DeviceInts fixed(Ints(2));
    const Tensor out = IntTensor(fixed.data(), 2);
    const Scalar one = IntScalar(1);
    const Scalar two = IntScalar(2);
    size_t early_bytes = 0;
    for (size_t i = 0; i < kLaunches; ++i) {
      if (i == kLaunches / 100) early_bytes = mallinfo2().uordblks;
      aclSetRawTensorAddr(out.get(), i % 2 == 0 ? rolling.at(i) : fixed.data());
      Plan plan;
      aclnnRangeGetWorkspaceSize(one.get(), two.get(), one.get(), out.get(), &plan.workspace_size,
                                 &plan.executor);
      ASSERT_EQ(LaunchSmall(aclnnRange, plan, nullptr), ACL_SUCCESS);
    }
    EXPECT_LT(mallinfo2().uordblks, early_bytes + (2 << 20));
    EXPECT_OK(aclrtSynchronizeDevice());
  });
}

TEST(HugeChecker, ItsMemoryIsNotQuadraticInAChainOfStreams) {
  const WithSettings settings = {"FOOTHILL_CHECK=1", "FOOTHILL_DEVICES=2"};
  ExpectClean("clean", [] {
    constexpr size_t kStreamsOnADevice = 2000;
    const auto heap_after_chain_on = [](int device, std::vector<Stream>& streams,
                                        std::vector<Event>& events) {
      EXPECT_OK(aclrtSetDevice(device));
      for (size_t i = 0; i < kStreamsOnADevice; ++i) {
        aclrtStream stream = streams.emplace_back(NewStream()).get();
        if (!events.empty()) {
          EXPECT_OK(aclrtStreamWaitEvent(stream, events.back().get()));
        }
        EXPECT_OK(aclrtLaunchHostFunc(
            stream, [](void*) {}, nullptr));
        EXPECT_OK(aclrtRecordEvent(events.emplace_back(NewEvent()).get(), stream));
      }
      return mallinfo2().uordblks;
    };
    std::vector<Stream> first;
    std::vector<Stream> second;
    std::vector<Event> events;
    Gate gate(nullptr);  // Holds the whole chain, so that the checker can forget none of it.
    EXPECT_OK(aclrtRecordEvent(events.emplace_back(NewEvent()).get(), nullptr));
    const size_t start = mallinfo2().uordblks;
    const size_t half = heap_after_chain_on(0, first, events) - start;
    const size_t whole = heap_after_chain_on(1, second, events) - start;
    EXPECT_LT(whole, half * 5 / 2);
    EXPECT_LT(whole, 32 * kMiB);
    gate.Open();
    second.clear();
    EXPECT_OK(aclrtSetDevice(0));
    first.clear();
    events.clear();
    EXPECT_OK(aclrtResetDevice(1));
    EXPECT_OK(aclrtResetDevice(0));
    EXPECT_OK(aclrtResetDevice(0));
  });
}

}  // namespace
}  // namespace foothill::test
