// Results are the same bits from run to run, at any address, in any floating-point mode, and for any thread
// count.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "exponential_check.h"
#include "ops/table/row.h"
#include "range_check.h"
#include "scatter_check.h"
#include "sort_check.h"
#include "support/caller_mode.h"
#include "svd_check.h"

namespace foothill::test {
namespace {

// Work whose results would show a changed rounding mode or flushed subnormals. `scale` multiplies its size.
using Workload = void (*)(int64_t scale);

void RunExponential(int64_t scale) {
  for (const aclDataType type : kExponentialTypes)
    for (const double lambd : {0.3, 1e38, 1e-40})
      ASSERT_TRUE(
          CheckExponential({.type = type, .shape = {lambd == 0.3 ? 7001 * scale : 301}, .lambd = lambd}));
}

void RunRange(int64_t scale) {
  for (const aclDataType type : kRangeTypes) {
    ASSERT_TRUE(CheckRange(MakeRange(ACL_FLOAT, 0, 1, 0.1, type)));
    ASSERT_TRUE(CheckRange(MakeRange(ACL_DOUBLE, -0.7, 300 * scale, 0.1, type)));
    ASSERT_TRUE(CheckRange(MakeArange(ACL_FLOAT, 1, 1.3, 0.1, type)));
    ASSERT_TRUE(CheckRange(MakeRange(ACL_FLOAT, 0, 1e-42, 1e-44, type)));
    ASSERT_TRUE(CheckRange(MakeRange(ACL_INT32, 0x1p30L, 0x1p30L + 999, 7, type)));
  }
}

void RunScatter(int64_t scale) {
  Random random(51);
  for (const aclDataType type : {ACL_FLOAT16, ACL_BF16, ACL_FLOAT, ACL_DOUBLE, ACL_COMPLEX64})
    for (const int64_t reduce : {kAdd, kMultiply})
      for (const Real value : {0.3, 1e-40})
        ASSERT_TRUE(CheckScatter({.self = RandomTensor(random, type, {10 * scale, 99}, Data::kSpecial),
                                  .dim = 1,
                                  .index = RandomIndex(random, ACL_INT32, {10 * scale, 120}, 99),
                                  .value = Scalar(ACL_DOUBLE, value),
                                  .reduce = reduce}));
}

void RunSort(int64_t scale) {
  Random random(52);
  for (const aclDataType from : {ACL_FLOAT, ACL_BF16, ACL_INT64})
    for (const aclDataType to : {ACL_FLOAT16, ACL_FLOAT, ACL_BOOL})
      ASSERT_TRUE(
          CheckSort({.self = RandomTensor(random, from, {2000 * scale}, Data::kSpecial), .values_type = to}));
}

// One fiber, a few, many short ones, and an outer axis.
void RunRows(int64_t scale) {
  Random random(55);
  for (const Row& row : RunnableRows()) {
    if (row.is_core) continue;  // The core operators have workloads of their own.
    for (const aclDataType type : kFloatingTypes) {
      if (std::count(row.types.begin(), row.types.end(), type) == 0) continue;
      for (const Data data : {Data::kAnyBits, Data::kSpecial})
        ASSERT_TRUE(row.Try(random, {.type = type, .shape = {20, 9}, .data = data}));
      if (row.routes == Routes::kNone || row.name == "Argsort" || Info(type).bytes == 2) continue;
      const std::vector<Shape> shapes = {
          {1, 20 + 1500 * scale}, {3, 400 * scale}, {50 * scale, 11}, {1, 70 * scale, 9}};
      for (size_t i = 0; i < shapes.size(); ++i) {
        // The operators that add up try both types on every shape.
        if (row.name != "Softmax" && row.name != "Cumsum" && (i % 2 == 0) == (type == ACL_FLOAT)) continue;
        ASSERT_TRUE(row.Try(random, {.type = type, .shape = shapes[i], .dim = 1}));
      }
    }
  }
}

// Threads cut these into tiles in different ways.
void RunProducts(int64_t scale) {
  if (!RunsCpuKernels()) return;
  Random random(56);
  for (const char* name : {"Mm", "WeightQuantBatchMatmulV2", "Convolution", "FusedInferAttentionScoreV2",
                           "TriangularSolve", "ReduceSum", "LayerNorm"}) {
    const Row& row = RowNamed(name);
    for (const Shape& shape : {Shape{2, 160 * scale}, Shape{20 + 4 * scale, 10 * scale}})
      for (const Layout layout : {Layout::kDense, Layout::kTransposed})
        ASSERT_TRUE(row.Try(
            random, {.type = row.types.back(), .shape = shape, .mixed = true, .views = {.other = layout}}));
  }
  for (const auto& [rows, type] :
       {std::pair<int64_t, aclDataType>{1, ACL_FLOAT}, {20, ACL_FLOAT}, {20, ACL_BF16}}) {
    const Values values = {In(RandomTensor(random, type, {rows, 70})),
                           In(RandomTensor(random, type, {70, 33 * scale})),
                           Out(ACL_FLOAT, {rows, 33 * scale}), 0};
    for (const Layout layout : {Layout::kDense, Layout::kTransposed})
      ASSERT_TRUE(RowNamed("Mm").Try(values, {.other = layout}));
  }
}

void RunSmallSvds(int64_t scale) {
  Random random(53);
  for (const aclDataType type : kSvdTypes)
    for (const Shape& shape : {Shape{31 * scale, 3, 3}, Shape{10 * scale, 9, 7}})
      ASSERT_TRUE(CheckSvd({.input = RandomMatrices(random, type, shape, kAllMatrices)}));
}

void RunLargeSvds(int64_t scale) {
  Random random(54);
  const int64_t side = 66 + 3 * scale;
  ASSERT_TRUE(CheckSvd({.input = RandomMatrices(random, ACL_FLOAT, {side, side})}));
  ASSERT_TRUE(CheckSvd({.input = RandomMatrices(random, ACL_DOUBLE, {200 * scale, 20})}));
  ASSERT_TRUE(
      CheckSvd({.input = RandomMatrices(random, ACL_COMPLEX64, {2 + scale / 10, 40, 45}, {Matrix::kTiny})}));
  if (scale > 1) {
    ASSERT_TRUE(CheckSingularValues(random, ACL_DOUBLE, 900, 900, std::vector<Real>(900, 1)));
  }
}

constexpr Workload kWorkloads[] = {RunExponential, RunRange,    RunScatter,   RunSort,
                                   RunRows,        RunProducts, RunSmallSvds, RunLargeSvds};

TEST(SameBits, FromRunToRunAndInEveryCallerMode) {
  for (size_t w = 0; w < std::size(kWorkloads); ++w) {
    const auto digest = [&] { return DigestOf([&] { kWorkloads[w](1); }); };
    const uint64_t expected = digest();
    EXPECT_EQ(digest(), expected) << "workload " << w;
    WithRebinding([&] { EXPECT_EQ(digest(), expected) << "workload " << w << ", rebound"; });
    for (const CallerMode mode : kUnusualModes) {
      const ScopedCallerMode scope(mode);
      EXPECT_EQ(digest(), expected) << "workload " << w << ", rounding " << mode.rounding << ", flush "
                                    << mode.flush_to_zero;
    }
  }
}

// The child process of the test below. It calls in an unusual mode from the start, since the threads that the
// library starts inherit their creator's.
TEST(AcrossProcesses, DISABLED_PrintDigests) {
  const ScopedCallerMode scope({FE_UPWARD, true});
  for (const Workload workload : kWorkloads) {
    ASSERT_EQ(aclrtCtxSetSysParamOpt(ACL_OPT_DETERMINISTIC, workload == RunLargeSvds), ACL_SUCCESS);
    std::cout << "digest " << DigestOf([&] { workload(100); }) << '\n';
  }
  ASSERT_EQ(aclrtCtxSetSysParamOpt(ACL_OPT_DETERMINISTIC, 0), ACL_SUCCESS);
}

std::vector<std::string> DigestsWithThreads(int threads) {
  // Passing the path in a variable spares it from the shell's quoting rules.
  setenv("FOOTHILL_TEST_PROGRAM", std::filesystem::read_symlink("/proc/self/exe").c_str(), 1);
  const std::string command = Text("FOOTHILL_THREADS=", threads, " \"$FOOTHILL_TEST_PROGRAM\"",
                                   " --gtest_also_run_disabled_tests --gtest_filter=*PrintDigests");
  FILE* child = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
  Require(child != nullptr, "cannot run ", command);
  std::vector<std::string> digests;
  std::string output;
  for (char line[256]; std::fgets(line, sizeof line, child) != nullptr; output += line)
    if (std::string_view(line).starts_with("digest ")) digests.emplace_back(line);
  Require(pclose(child) == 0, command, " failed:\n", output);
  return digests;
}

TEST(AcrossProcesses, SameBitsForAnyThreadCount) {
  const std::vector<std::string> expected = DigestsWithThreads(1);
  ASSERT_EQ(expected.size(), std::size(kWorkloads));
  for (const int threads : {2, 7}) EXPECT_EQ(DigestsWithThreads(threads), expected) << threads << " threads";
}

}  // namespace
}  // namespace foothill::test
