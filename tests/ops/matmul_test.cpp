// Matrix products: both sides of each threshold, INT4, hard inputs and refusals.
#include "aclnnop/aclnn_mm.h"
#include "aclnnop/aclnn_trans_matmul_weight.h"
#include "aclnnop/aclnn_weight_quant_batch_matmul_v2.h"
#include "ops/known.h"
#include "ops/product_oracle.h"

namespace foothill::test {
namespace {

class Products : public CpuOperators {
 protected:
  // With the right-hand side dense along its terms, and then along its columns.
  void ExpectProduct(int64_t rows, int64_t terms, int64_t columns) {
    for (const Layout layout : {Layout::kTransposed, Layout::kDense}) {
      const auto type = [&] { return random_.Pick(kFloatOrHalf); };
      const Values values = {In(RandomTensor(random_, type(), {rows, terms})),
                             In(RandomTensor(random_, type(), {terms, columns})),
                             Out(random_.OneIn(4) ? ACL_BF16 : ACL_FLOAT, {rows, columns}), 0};
      EXPECT_TRUE(
          RowNamed("Mm").Try(values, {RandomInputLayout(random_), layout, RandomOutputLayout(random_)}));
    }
  }

  // Packs the weight as INT4 with these strides, from this nibble on, among random ones.
  void ExpectInt4Product(int64_t rows, const Shape& shape, const Shape& strides, int64_t offset,
                         int64_t group) {
    HostTensor weight(ACL_INT8, shape);
    const int64_t reach = std::abs((shape[0] - 1) * strides[0]) + std::abs((shape[1] - 1) * strides[1]);
    HostTensor bytes = RandomTensor(random_, ACL_UINT8, {(offset + reach) / 2 + 1});
    ForEachOffset(shape, strides, [&](int64_t i, int64_t distance) {
      const int64_t nibble = offset + distance;
      const uint64_t bits = bytes.Bits(nibble / 2) >> (nibble % 2 * 4) & 15;
      weight.Set(i, static_cast<Real>(bits) - (bits < 8 ? 0 : 16));
    });
    const HostTensor x = RandomTensor(random_, ACL_FLOAT16, {rows, shape[0]});
    const HostTensor scale =
        RandomTensor(random_, ACL_FLOAT16, {group > 0 ? (shape[0] + group - 1) / group : 1, shape[1]});
    Scene scene(random_.Next());
    const Operand& in = scene.Input("x", x);
    const Operand& packed = scene.Input("weight", bytes);
    const Operand& scales = scene.Input("scale", scale, Layout::kTransposed);
    const Operand& y = scene.Output("y", ACL_FLOAT16, {rows, shape[1]}, Layout::kPadded);
    EXPECT_TRUE(scene.Check(Text("INT4 ", shape, ", strides ", strides, ", offset ", offset), [&] {
      const auto plan = [&](uint64_t* size, aclOpExecutor** executor) {
        // As llama.cpp does, it leaves the offset out of the storage.
        const TensorHandle nibbles = ViewInto(packed, ACL_INT4, shape, strides, offset, {reach + 1});
        return aclnnWeightQuantBatchMatmulV2GetWorkspaceSize(
            in.get(), nibbles.get(), scales.get(), nullptr, nullptr, nullptr, nullptr,
            static_cast<int>(group), y.get(), size, executor);
      };
      scene.Run(plan, aclnnWeightQuantBatchMatmulV2);
      const Expected expected = QuantisedProduct({In(x), In(weight), In(scale), {}, {}, {}, {}, group});
      RequireBetween("y", scene.After(y), expected.value, *expected.high);
    }));
  }
};
using ProductRoutes = Products;

// Up to 15 rows, in tiles of 3, read the weights in place, 2048 terms at a time. So do up to 15 columns.
TEST_F(ProductRoutes, Thin) {
  for (const int64_t rows : {1, 2, 3, 4, 15, 16})
    for (const int64_t terms : {1, 15, 16, 33, 64, 65})
      for (const int64_t columns : {1, 4, 15, 16, 65, 129}) ExpectProduct(rows, terms, columns);
  for (const int64_t terms : {2048, 2049}) ExpectProduct(2, terms, 17);
  ExpectProduct(1, 40, 4097);
}

// A tile has up to 516 rows and 512 columns, and a panel up to 256 terms and 64 columns.
TEST_F(ProductRoutes, ByPanels) {
  for (const int64_t terms : {128, 129, 256, 257, 513}) ExpectProduct(17, terms, 19);
  for (const int64_t columns : {17, 31, 32, 48, 63, 64, 65, 512, 513}) ExpectProduct(19, 9, columns);
  for (const int64_t rows : {191, 192, 516, 517}) ExpectProduct(rows, 3, 20);
}

// Some processors take BF16 two terms at a time, if both sides are dense along them.
TEST_F(ProductRoutes, PairsOfBFloat16) {
  for (const int64_t terms : {2, 31, 256, 258, 1026}) {
    for (const Layout layout : {Layout::kDense, Layout::kOffset, Layout::kPadded}) {
      const Values values = {In(RandomTensor(random_, ACL_BF16, {17, terms})),
                             In(RandomTensor(random_, ACL_BF16, {terms, 70})), Out(ACL_FLOAT, {17, 70}), 0};
      EXPECT_TRUE(RowNamed("Mm").Try(values, {layout, Layout::kTransposed}));
    }
  }
}

TEST_F(Products, SubnormalBFloat16TermsAndSumsAreKept) {
  for (const auto& [left, right] :
       {std::pair<Real, Real>{0x1p-130, 0x1p100}, {0x1p100, 0x1p-130}, {0x1p-70, 0x1p-70}}) {
    const Values values = {Filled(ACL_BF16, {20, 6}, left), Filled(ACL_BF16, {6, 20}, right),
                           Out(ACL_FLOAT, {20, 20}), 0};
    const auto expect = [sum = 6 * left * right](const Row& /*row*/, const Values& /*values*/) {
      return std::vector<Expected>{{Filled(ACL_FLOAT, {20, 20}, sum).tensor()}};
    };
    EXPECT_TRUE(RunOnce("Mm", values, expect, {.other = Layout::kTransposed}));
  }
}

TEST_F(ProductRoutes, ThreadsShareTheTiles) {
  ExpectProduct(1, 576, 700);
  ExpectProduct(70, 100, 150);
}

TEST_F(ProductRoutes, Int8InPlaceAndByPanels) {
  for (const int64_t rows : {1, 5, 16}) {
    for (const auto& [terms, group] :
         {std::pair{96, 32}, {100, 32}, {160, 64}, {96, 0}, {2080, 32}, {2112, 96}}) {
      const int64_t columns = terms > 2000 ? 5 : 35;
      const auto halves = [&](const Shape& shape) { return In(RandomTensor(random_, ACL_BF16, shape)); };
      const Values values = {halves({rows, terms}),
                             In(RandomTensor(random_, ACL_INT8, {terms, columns})),
                             halves({group > 0 ? (terms + group - 1) / group : 1, columns}),
                             {},
                             {},
                             {},
                             {},
                             group,
                             Out(ACL_BF16, {rows, columns})};
      EXPECT_TRUE(RowNamed("WeightQuantBatchMatmulV2").Try(values, {.other = Layout::kTransposed}));
    }
  }
}

TEST_F(Products, Int4CountsNibbles) {
  for (const int64_t rows : {1, 4, 17}) {
    for (const int64_t offset : {0, 7, 64}) {
      ExpectInt4Product(rows, {96, 37}, {1, 96}, offset, 32);
      ExpectInt4Product(rows, {32, 3}, {1, 33}, offset, 0);
      ExpectInt4Product(rows, {70, 66}, {66, 1}, offset, 64);
      ExpectInt4Product(rows, {33, 5}, {3, 101}, offset, 32);
    }
  }
  // A vector holds up to 128 of them.
  for (const int64_t terms : {32, 64, 128, 160, 256, 2048, 2112})
    for (const int64_t rows : {2, 16}) ExpectInt4Product(rows, {terms, 5}, {1, terms}, 0, 32);
}

TEST_F(Products, AHalfSumDoesNotOverflow) {
  for (const int64_t rows : {1, 20})
    EXPECT_TRUE(Yields("Mm", {Filled(ACL_FLOAT16, {rows, 96}, 300), Filled(ACL_FLOAT16, {96, 20}, 250),
                              Wanted(Filled(ACL_FLOAT, {rows, 20}, 7'200'000)), 2}));
}

TEST_F(Products, TheLowestInt8IsNotNegated) {
  for (const int64_t rows : {1, 20})
    EXPECT_TRUE(Yields("WeightQuantBatchMatmulV2", {Filled(ACL_FLOAT16, {rows, 256}, -96),
                                                    Filled(ACL_INT8, {256, 1}, -128),
                                                    Filled(ACL_FLOAT16, {8, 1}, 0x1p-10),
                                                    {},
                                                    {},
                                                    {},
                                                    {},
                                                    32,
                                                    Wanted(Filled(ACL_FLOAT16, {rows, 1}, 3072))}));
}

TEST_F(Products, ASumDoesNotOverflowBeforeItsScaleIsApplied) {
  for (const int64_t rows : {1, 20})
    EXPECT_TRUE(Yields("WeightQuantBatchMatmulV2", {Filled(ACL_BF16, {rows, 32}, 0x1p127),
                                                    Filled(ACL_INT8, {32, 1}, -128),
                                                    Filled(ACL_BF16, {1, 1}, 0x1p-100),
                                                    {},
                                                    {},
                                                    {},
                                                    {},
                                                    0,
                                                    Wanted(Filled(ACL_BF16, {rows, 1}, -0x1p39))}));
}

TEST_F(Products, NothingBesideAViewIsRead) {
  constexpr int64_t kSide = 90;
  for (const aclDataType type : kFloatOrHalf) {
    for (const int64_t terms : {1, 7, 33, 65}) {
      for (int route = 0; route < 4; ++route) {
        const int64_t rows = route < 2 ? 2 : 19;
        const Shape right_strides = route % 2 == 0 ? Shape{1, kSide} : Shape{kSide, 1};
        const auto among_nans = [&](const Shape& shape, const Shape& strides) {
          HostTensor all = Filled(type, {kSide * kSide}, NAN).tensor();
          ForEachOffset(shape, strides, [&](int64_t /*i*/, int64_t at) { all.Set(kSide + 1 + at, 2); });
          return all;
        };
        Scene scene(route);
        const Operand& left = scene.Input("self", among_nans({rows, terms}, {kSide, 1}));
        const Operand& right = scene.Input("mat2", among_nans({terms, 21}, right_strides));
        const Operand& out = scene.InOut("out", Filled(ACL_FLOAT, {rows, 21}, NAN).tensor(), Layout::kPadded);
        const auto plan = [&](uint64_t* size, aclOpExecutor** executor) {
          return aclnnMmGetWorkspaceSize(ViewInto(left, type, {rows, terms}, {kSide, 1}, kSide + 1).get(),
                                         ViewInto(right, type, {terms, 21}, right_strides, kSide + 1).get(),
                                         out.get(), 0, size, executor);
        };
        EXPECT_TRUE(scene.Check(Text(terms, " terms"), [&] {
          scene.Run(plan, aclnnMm);
          RequireSame("out", scene.After(out), Filled(ACL_FLOAT, {rows, 21}, 4 * terms).tensor());
        }));
      }
    }
  }
}

TEST_F(Products, KnownValues) {
  EXPECT_TRUE(Yields("Matmul", {Counting({2, 3}, ACL_FLOAT), Counting({3, 2}, ACL_BF16),
                                Wanted(Of(ACL_FLOAT, {2, 2}, {22, 28, 49, 64})), 1}));
  EXPECT_TRUE(Yields("Matmul", {Floats({1, 2}), Floats({3, 4}), Wanted(Of(ACL_FLOAT, {}, {11})), 0}));
  const Value a = Of(ACL_FLOAT, {2, 2}, {2, 99, 3, 4});
  EXPECT_TRUE(Yields("TriangularSolve", {Of(ACL_FLOAT, {2, 1}, {4, 14}), a, false, false, false,
                                         Wanted(Of(ACL_FLOAT, {2, 1}, {2, 2})), Wanted(a)}));
  EXPECT_TRUE(Yields("TriangularSolve", {Of(ACL_FLOAT, {2, 1}, {4, 1}), a, false, true, true,
                                         Wanted(Of(ACL_FLOAT, {2, 1}, {1, 1})), Wanted(a)}));
}

// A block has 24 rows, and a strip 64 columns.
TEST_F(ProductRoutes, TriangularSolve) {
  for (const Shape& shape : {Shape{24, 1}, Shape{25, 64}, Shape{49, 65}, Shape{3, 160, 2}})
    for (const aclDataType type : {ACL_FLOAT, ACL_DOUBLE, ACL_COMPLEX64})
      EXPECT_TRUE(RowNamed("TriangularSolve").Try(random_, {.type = type, .shape = shape, .mixed = true}));
}

TEST_F(Products, Refusals) {
  const auto out = [](const Shape& shape, aclDataType type = ACL_FLOAT) { return Out(type, shape); };
  EXPECT_TRUE(
      Refuses("Matmul", {Zeros({2, 3}), Zeros({4, 5}), out({2, 5}), 0}, {"[2, 3]", "[4, 5]", "3 and 4"}));
  EXPECT_TRUE(
      Refuses("Matmul", {Zeros({2, 1, 3}), Zeros({3, 3, 5}), out({3, 1, 5}), 0}, {"do not broadcast"}));
  EXPECT_TRUE(Refuses("Matmul", {Zeros({}), Zeros({1}), out({}), 0}, {"self", "rank"}));
  EXPECT_TRUE(Refuses("Mm", {Zeros({1, 2, 3}), Zeros({3, 5}), out({1, 2, 5}), 0}, {"self", "rank 2"}));
  EXPECT_TRUE(Refuses("Mv", {Zeros({2, 3}), Zeros({3}), out({2}), 5}, {"cubeMathType is 5"}));
  EXPECT_TRUE(Refuses("TriangularSolve",
                      {Zeros({3, 1}), Zeros({3, 2}), false, false, false, out({3, 1}), out({3, 3})},
                      {"A has shape [3, 2]"}));
  const Values valid = {
      Zeros({2, 64}, ACL_FLOAT16), Zeros({64, 3}, ACL_INT8), Zeros({2, 3}, ACL_FLOAT16), {}, {}, {}, {}, 32,
      out({2, 3}, ACL_FLOAT16)};
  const auto refuses = [&](size_t place, const Value& value, const std::string& words) {
    Values values = valid;
    values[place] = value;
    return Refuses("WeightQuantBatchMatmulV2", values, {words});
  };
  EXPECT_TRUE(refuses(1, Zeros({63, 3}, ACL_INT8), "weight has shape [63, 3]"));
  EXPECT_TRUE(refuses(2, Zeros({3}, ACL_FLOAT16), "antiquantScale has shape [3]"));
  EXPECT_TRUE(refuses(2, Zeros({2, 3}, ACL_BF16), "antiquantScale has type BF16"));
  EXPECT_TRUE(refuses(4, Zeros({3}, ACL_UINT64), "quantScaleOptional is given"));
  EXPECT_TRUE(refuses(6, Zeros({2, 3}), "biasOptional has shape"));
  EXPECT_TRUE(refuses(7, 48, "antiquantGroupSize is 48"));
}

TEST(WeightSize, RoundsTheLastTwoLengthsUpToTiles) {
  const auto size = [](const Shape& shape, std::optional<aclDataType> type) {
    aclIntArray* array = aclCreateIntArray(shape.data(), shape.size());
    uint64_t elements = 0;
    const aclnnStatus status = type ? aclnnCalculateMatmulWeightSizeV2(array, *type, &elements)
                                    : aclnnCalculateMatmulWeightSize(array, &elements);
    aclDestroyIntArray(array);
    return status == ACL_SUCCESS ? Text(elements) : RecentMessage();
  };
  EXPECT_EQ(size({3, 17, 33}, std::nullopt), Text(3 * 32 * 48));
  EXPECT_EQ(size({17, 33}, ACL_BF16), Text(32 * 48));
  EXPECT_EQ(size({16, 33}, ACL_INT8), Text(16 * 64));
  EXPECT_EQ(size({1, 1}, ACL_FLOAT), Text(16 * 32));
  EXPECT_NE(size({4}, ACL_INT8).find("tensorShape is [4]"), std::string::npos);
  EXPECT_NE(size({4, 0}, ACL_INT8).find("tensorShape is [4, 0]"), std::string::npos);
  EXPECT_NE(size({4, 4}, ACL_DOUBLE).find("dataType"), std::string::npos);
  EXPECT_NE(size({INT64_MAX, 4}, ACL_INT8).find("overflows"), std::string::npos);
}

}  // namespace
}  // namespace foothill::test
