// Warnings, and what reports look like.
#include <aclnnop/aclnn_stateless_exponential.h>
#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include "checked.h"

namespace foothill::test {
namespace {

void DrawNoise(int64_t stored_offset, int64_t extra_offset) {
  const DeviceInts seed({1});
  const DeviceInts offset({stored_offset});
  const DeviceMemory memory = NewDeviceMemory(sizeof(float));
  const Tensor noise(
      aclCreateTensor(nullptr, 0, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, nullptr, 0, memory.get()));
  Plan plan;
  EXPECT_OK(aclnnStatelessExponentialTensorGetWorkspaceSize(
      noise.get(), seed.tensor(), offset.tensor(), extra_offset, 1, &plan.workspace_size, &plan.executor));
  EXPECT_OK(aclnnStatelessExponentialTensor(nullptr, 0, plan.executor, nullptr));
  EXPECT_OK(aclrtSynchronizeDevice());
}

TEST(CheckerWarnings, ARandomOffsetIsAMultipleOf4) {
  ExpectReport("trip",
               {"warning: random offset", "is 5", "aclnnStatelessExponentialTensor(",
                "summary: 0 errors, 1 warning\n"},
               [] { DrawNoise(4, 1); });
  ExpectClean("only the sum counts", [] { DrawNoise(3, 1); });
}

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
    EXPECT_REFUSED(aclnnSort(nullptr, 0, PlanRange(1, DeviceInts(Ints(8))), nullptr),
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
    const DeviceInts data(Ints(8));
    const pid_t child = fork();
    if (child == 0) std::exit(data.Read() == Ints(8) ? EXIT_SUCCESS : EXIT_FAILURE);
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
  });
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
      ASSERT_EQ(aclnnRange(nullptr, 0, plan.executor, nullptr), ACL_SUCCESS);
    }
    EXPECT_LT(mallinfo2().uordblks, early_bytes + (2 << 20));
    EXPECT_OK(aclrtSynchronizeDevice());
  });
}

}  // namespace
}  // namespace foothill::test
