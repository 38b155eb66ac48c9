// Norms and totals: hard inputs, thresholds, and the calls that llama.cpp makes.
#include "aclnnop/aclnn_add_rms_norm.h"
#include "aclnnop/aclnn_group_norm.h"
#include "ops/known.h"

namespace foothill::test {
namespace {

using Norms = CpuOperators;
using NormRoutes = CpuOperators;
using Totals = CpuOperators;

TEST_F(Norms, TheVarianceDoesNotCancel) {
  for (const int64_t repeats : {1, 64, 1000}) {
    for (const Real base : {20'000, 16'000'000}) {
      std::vector<Real> x;
      std::vector<Real> y;
      for (int64_t i = 0; i < 4 * repeats; ++i) {
        x.push_back(base + i % 4);
        y.push_back((i % 4 - 1.5) / std::sqrt(1.25));
      }
      EXPECT_TRUE(
          Yields("LayerNorm", {Floats(x), Shape{4 * repeats}, {}, {}, 0.0, Wanted(Floats(y)), {}, {}}, 1e-6));
    }
  }
}

TEST_F(Norms, SquaresNeitherOverflowNorVanish) {
  for (const auto& [type, unit] :
       {std::pair{ACL_FLOAT16, 200.0L}, {ACL_FLOAT, 0x1p125L}, {ACL_BF16, 0x1p-120L}}) {
    const Value x = Of(type, {3 * unit, -4 * unit});
    EXPECT_TRUE(
        Yields("AddRmsNorm",
               {x, Zeros({2}, type), Floats({1, 1}), 0.0, Wanted(Of(type, {0.8485281, -1.1313708})), {}, {}},
               0x1p-7));
    EXPECT_TRUE(Gives("Norm", {x, Constant(2), Shape{}, false}, Of(type, {}, {5 * unit})));
  }
  EXPECT_TRUE(Yields("RmsNorm",
                     {Of(ACL_FLOAT16, {600, -800}), Floats({1, 1}), 0.0,
                      Wanted(Of(ACL_FLOAT16, {0.8485, -1.1314})), Wanted(Floats({0.001414}))},
                     1e-3));
}

// A block has 2048 elements, and a row may be several runs.
TEST_F(NormRoutes, BlocksAndRuns) {
  for (const char* name : {"RmsNorm", "LayerNorm", "GroupNorm"})
    for (const Shape& shape :
         {Shape{2, 31}, Shape{2, 32}, Shape{1, 2048}, Shape{2, 2049}, Shape{1, 4, 2100}, Shape{3, 4, 5, 40}})
      for (int i = 0; i < 3; ++i)
        EXPECT_TRUE(RowNamed(name).Try(
            random_,
            {.type = kFloatOrHalf[i], .shape = shape, .mixed = i > 0, .views = RandomViews(random_)}));
}

TEST_F(Norms, TheSumMayShareItsElementsWithTheResult) {
  Scene scene(0);
  const Operand& x = scene.InOut("x", Floats({1, -2, 2, 5}).tensor());
  const Operand& other = scene.Input("x2", Floats({1, 0, 0, -3}).tensor());
  const Operand& gamma = scene.Input("gamma", Floats({1, 2, 3, 4}).tensor());
  EXPECT_TRUE(scene.Check("y, xOut and x1 are one", [&] {
    scene.Run(Bind(aclnnAddRmsNormGetWorkspaceSize, &x, &other, &gamma, 0.0, &x,
                   static_cast<aclTensor*>(nullptr), &x),
              aclnnAddRmsNorm);
    RequireSame("y", scene.After(x), Floats({1, -2, 3, 4}).tensor());
  }));
}

TEST_F(Norms, GroupNormsSideOutputsMayOverlapAndBeMisaligned) {
  Scene scene(0);
  const Operand& x = scene.Input("self", Of(ACL_FLOAT, {1, 3, 2}, {1, 3, 8, 4, 0, 10}).tensor());
  const Operand& out = scene.Output("out", ACL_FLOAT, {1, 3, 2});
  const Operand& cramped = scene.Output("side outputs", ACL_UINT8, {16});
  const auto plan = [&](uint64_t* size, aclOpExecutor** executor) {
    const TensorHandle mean = ViewInto(cramped, ACL_FLOAT, {1, 3}, {});
    void* first = nullptr;
    aclGetRawTensorAddr(mean.get(), &first);
    const TensorHandle rstd = MakeTensor(ACL_FLOAT, {1, 3}, {}, 0, {}, static_cast<char*>(first) + 3);
    return aclnnGroupNormGetWorkspaceSize(x.get(), nullptr, nullptr, 1, 3, 2, 3, 1e-30, out.get(), mean.get(),
                                          rstd.get(), size, executor);
  };
  EXPECT_TRUE(scene.Check("as llama.cpp calls it", [&] {
    Require(scene.Run(plan, aclnnGroupNorm).workspace_size == 0, "it asked for a workspace");
    RequireSame("out", scene.After(out), Floats({-1, 1, 1, -1, -1, 1}).tensor());
  }));
}

TEST_F(Norms, GroupNormsSideOutputsMayRunIntoTheWorkspace) {
  const HostTensor x = Of(ACL_FLOAT, {2, 2, 2, 2}, {1, 3, 1, 3, 4, 8, 4, 8, 0, 2, 0, 2, 5, 7, 5, 7}).tensor();
  const DeviceMemory in = Allocate(64);
  const DeviceMemory out = Allocate(64);
  const DeviceMemory workspace = Allocate(4096);
  Upload(in.get(), Bytes(x.Cell(0), x.Cell(x.size())));
  const TensorHandle transposed = MakeTensor(ACL_FLOAT, x.shape(), {8, 4, 1, 2}, 0, {}, in.get());
  const TensorHandle result = MakeTensor(ACL_FLOAT, x.shape(), {}, 0, {}, out.get());
  const TensorHandle statistics = MakeTensor(ACL_FLOAT, {2, 2}, {}, 0, {}, workspace.get() + 33);
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  ASSERT_EQ(aclnnGroupNormGetWorkspaceSize(transposed.get(), nullptr, nullptr, 2, 2, 4, 2, 0, result.get(),
                                           statistics.get(), statistics.get(), &size, &executor),
            ACL_SUCCESS);
  ASSERT_EQ(aclnnGroupNorm(workspace.get(), 4096, executor, TestStream()), ACL_SUCCESS);
  ASSERT_EQ(aclrtSynchronizeStream(TestStream()), ACL_SUCCESS);
  const HostTensor expected = Expanded(Of(ACL_FLOAT, {2, 1}, {-1, 1}).tensor(), x.shape());
  EXPECT_EQ(Download(out.get(), 64), Bytes(expected.Cell(0), expected.Cell(x.size())));
}

TEST_F(Norms, Refusals) {
  const Value x = Zeros({2, 6, 3});
  const Value out = Out(ACL_FLOAT, {2, 6, 3});
  const Value statistic = Out(ACL_FLOAT, {2, 2});
  EXPECT_TRUE(Refuses("RmsNorm", {x, Zeros({6}), 0.1, out, Out(ACL_FLOAT, {2, 6})}, {"gamma has shape [6]"}));
  EXPECT_TRUE(Refuses("RmsNorm", {x, Zeros({3}), NAN, out, Out(ACL_FLOAT, {2, 6})}, {"epsilon is nan"}));
  EXPECT_TRUE(Refuses("AddRmsNorm", {x, Zeros({3}), Zeros({3}), 0.1, out, {}, {}}, {"x2 has shape [3]"}));
  EXPECT_TRUE(Refuses("LayerNorm", {x, Shape{}, {}, {}, 0.1, out, {}, {}}, {"normalizedShape is []"}));
  EXPECT_TRUE(Refuses("LayerNorm", {x, Shape{6, 3}, Zeros({3}), {}, 0.1, out, {}, {}}, {"weightOptional"}));
  EXPECT_TRUE(Refuses("GroupNorm", {x, {}, {}, 2, 6, 3, 4, 0.1, out, statistic, statistic}, {"group is 4"}));
  EXPECT_TRUE(
      Refuses("GroupNorm", {x, {}, {}, 2, 6, 1, 2, 0.1, out, statistic, statistic}, {"expected 2, 6 and 3"}));
}

TEST_F(Totals, ALongSumDoesNotStall) {
  for (const Shape& shape : {Shape{300'000, 3}, Shape{100'000, 8}})
    EXPECT_TRUE(Gives("Mean", {Filled(ACL_FLOAT, shape, 0.1), Shape{0}, false, ACL_FLOAT},
                      Filled(ACL_FLOAT, {shape[1]}, 0.1)));
}

TEST(HugeTotals, AMeanOfMillions) {
  if (!RunsCpuKernels()) GTEST_SKIP();
  EXPECT_TRUE(Gives("Mean", {Filled(ACL_FLOAT, {3'000'000, 3}, 0.1), Shape{0}, false, ACL_FLOAT},
                    Filled(ACL_FLOAT, {3}, 0.1)));
}

TEST_F(Totals, KnownValues) {
  EXPECT_TRUE(
      Gives("ReduceSum", {Counting({2, 2, 2}), Shape{0, -1}, false, ACL_INT64}, Of(ACL_INT64, {14, 22})));
  EXPECT_TRUE(Gives("ReduceSum", {Of(ACL_BOOL, {1, 0, 1}), Shape{0}, false, ACL_INT64}, Of(ACL_INT64, {2})));
  EXPECT_TRUE(Gives("ReduceSum", {Floats({kInf, 1}), Shape{}, true, ACL_FLOAT}, Floats({kInf})));
  EXPECT_TRUE(Gives("Mean", {Zeros({2, 0}), Shape{1}, false, ACL_FLOAT}, Floats({NAN, NAN})));
  EXPECT_TRUE(Gives("Norm", {Floats({3, -4, 0}), Constant(-kInf), Shape{0}, true}, Floats({0})));
  EXPECT_TRUE(Gives("Norm", {Floats({3, -4, 0}), Constant(0), Shape{0}, true}, Floats({2})));
  EXPECT_TRUE(Gives("LogSoftmax", {Floats({-kInf, 0, -200}), 0}, Floats({-kInf, 0, -200})));
  EXPECT_TRUE(Yields("SoftmaxCrossEntropyWithLogits",
                     {Of(ACL_FLOAT, {1, 2}, {0, -200}), Of(ACL_FLOAT, {1, 2}, {0.5, 0.25}),
                      Wanted(Floats({50})), Wanted(Of(ACL_FLOAT, {1, 2}, {0.5, -0.25}))}));
  EXPECT_TRUE(Refuses("Mean", {Zeros({2, 3}), Shape{1, -1}, false, ACL_FLOAT, Out(ACL_FLOAT, {2})},
                      {"names dim 1 twice"}));
  EXPECT_TRUE(
      Refuses("Mean", {Zeros({2, 3}), Shape{1}, false, ACL_INT32, Out(ACL_INT32, {2})}, {"dtype is INT32"}));
  EXPECT_TRUE(
      Refuses("Norm", {Zeros({2}), Constant(NAN), Shape{}, true, Out(ACL_FLOAT, {1})}, {"pScalar is NaN"}));
}

}  // namespace
}  // namespace foothill::test
