#include <algorithm>
#include <cmath>

#include "aclnnop/aclnn_stateless_exponential.h"
#include "exponential_check.h"
#include "support/call.h"

namespace foothill::test {
namespace {

constexpr int64_t kPhiloxBlock = 4 * kPhiloxRow;

HostTensor Sample(const ExponentialCase& c) {
  HostTensor result;
  const testing::AssertionResult check = CheckExponential(c, &result);
  Require(check, check.message());
  return result;
}

void ExpectSameElements(const HostTensor& part, const HostTensor& whole, int64_t first = 0) {
  EXPECT_TRUE(std::equal(part.Cell(0), part.Cell(part.size()), whole.Cell(first))) << part.info().name;
}

TEST(Exponential, RandomShapes) {
  Random random(31);
  for (int i = 0; i < 216; ++i) {
    const int64_t rank = i / 3 % 9;
    ASSERT_TRUE(CheckExponential(
        {.type = kExponentialTypes[i % 3],
         .shape = RandomShape(random, rank, random.LogBetween(1, i % 13 == 0 ? 400000 : 5000)),
         .seed_value = static_cast<int64_t>(random.Next()),
         .offset_value = static_cast<int64_t>(random.Next()),
         .offset = static_cast<int64_t>(random.Next()),
         .lambd = std::exp2(random.Uniform(-16, 16)),
         .layout = RandomOutputLayout(random),
         .overlap = RandomOverlap(random),
         .overlap_offset = random.OneIn(2),
         .seed = random.Next()}));
  }
}

// Ties the oracle's use of Random123 to the documented sequence. Every other test ties the library to the
// oracle.
TEST(Exponential, KnownWords) {
  const std::pair<int64_t, uint32_t> words[] = {
      {0, 0x9ceaf053},      {1, 0x02933769},      {2, 0x65fe70a6},
      {3, 0x0a51a6b2},      {159743, 0x7020e627}, {159744, 0x77f5493b},
      {319488, 0x12bf50ad}, {479232, 0x5742b3d7}, {638976, 0xfcdb2127}};
  for (const auto& [i, word] : words) EXPECT_EQ(ReferenceWord(42, 0, i), word) << i;
  EXPECT_EQ(ReferenceWord(-1, 1, 0), 0x19fed511U);
  EXPECT_EQ(ReferenceWord(-1, 1, 1), 0x213c880dU);
  EXPECT_EQ(ReferenceWord(69, 0, 89062), 0xffffffe4U);
}

TEST(Exponential, KnownValues) {
  const HostTensor x = Sample({.shape = {4}});
  const float expected[] = {0.48945582F, 4.5993028F, 0.92026442F, 3.2111955F};
  for (int i = 0; i < 4; ++i) EXPECT_FLOAT_EQ(x.Get(i).real(), expected[i]);
  EXPECT_TRUE(CheckExponential({.shape = {2}, .seed_value = -1, .offset = 1}));
  for (const aclDataType type : kExponentialTypes)
    EXPECT_EQ(Sample({.type = type, .shape = {89063}, .seed_value = 69}).Get(89062).real(), 0x1p-24L);
}

TEST(Exponential, OffsetsAddWrapAndRoundUp) {
  const Shape offsets = {0, 1, 3, 4, 5, -1, -3, -4, (int64_t{1} << 34) - 3, INT64_MAX, INT64_MIN};
  for (const int64_t in_tensor : offsets)
    for (const int64_t added : offsets)
      ASSERT_TRUE(CheckExponential({.shape = {19}, .offset_value = in_tensor, .offset = added}));
}

// The first offset also makes the counter carry into its high word between the two shards.
TEST(Exponential, ShardsContinueTheSequence) {
  constexpr int64_t kOffset = (int64_t{1} << 34) - 4;
  const HostTensor whole = Sample({.shape = {kPhiloxBlock + 1000}, .offset = kOffset});
  ExpectSameElements(Sample({.shape = {1000}, .offset = kOffset + 4}), whole, kPhiloxBlock);
}

TEST(Exponential, NoBlockIsLeftUnwritten) {
  size_t turn = SuiteSeed();
  for (const int64_t size : {int64_t{65536}, kPhiloxRow, kPhiloxBlock}) {
    for (const int64_t delta : {-1, 0, 1})
      EXPECT_TRUE(CheckExponential({.type = kExponentialTypes[turn++ % 3], .shape = {size + delta}}));
    ++turn;
  }
}

TEST(Exponential, ValuesFollowNeitherStridesNorSize) {
  for (const aclDataType type : kExponentialTypes) {
    const HostTensor whole = Sample({.type = type, .shape = {300001}});
    ExpectSameElements(Sample({.type = type, .shape = {100}}), whole);
    ExpectSameElements(Sample({.type = type, .shape = {401, 403}, .layout = Layout::kTransposed}), whole);
    for (const Layout layout : kOutputLayouts)
      ExpectSameElements(Sample({.type = type, .shape = {3, 17, 29}, .layout = layout}), whole);
  }
}

TEST(Exponential, HalfTypesRoundTheFloatResultOnce) {
  const HostTensor wide = Sample({.shape = {50000}, .lambd = 3});
  for (const aclDataType type : {ACL_FLOAT16, ACL_BF16}) {
    HostTensor rounded(type, wide.shape());
    for (int64_t i = 0; i < wide.size(); ++i) rounded.Assign(i, wide, i);
    ExpectSameElements(Sample({.type = type, .shape = wide.shape(), .lambd = 3}), rounded);
  }
}

// The oracle admits no zero.
TEST(Exponential, NarrowingGivesNoZero) {
  EXPECT_TRUE(CheckExponential({.type = ACL_FLOAT16, .shape = {100000}, .lambd = 4096}));
  for (const aclDataType type : kExponentialTypes) {
    EXPECT_EQ(Sample({.type = type, .shape = {89063}, .seed_value = 69, .lambd = 3e38}).Bits(89062), 1U);
    for (const double lambd : {1e-45, 1e-38, 1e-5, 1e8, 1e36})
      EXPECT_TRUE(CheckExponential({.type = type, .shape = {1000}, .lambd = lambd}));
  }
}

TEST(Exponential, EmptyTensors) {
  for (const Shape& shape : {Shape{0}, Shape{3, 0, 2}}) EXPECT_TRUE(CheckExponential({.shape = shape}));
}

// The seeds are fixed, because a statistical test must fail for some.
TEST(Exponential, PassesKolmogorovSmirnov) {
  constexpr int64_t kCount = 200000;
  constexpr double kCritical = 1.95;  // Of sqrt(n) D, at the 0.1% level.
  for (const auto& [seed, lambd] : {std::pair{1, 0.25}, std::pair{2, 7.0}}) {
    const HostTensor x = Sample({.shape = {kCount}, .seed_value = seed, .lambd = lambd});
    std::vector<double> cdf(kCount);
    for (int64_t i = 0; i < kCount; ++i) cdf[i] = -std::expm1(-lambd * static_cast<double>(x.Get(i).real()));
    std::sort(cdf.begin(), cdf.end());
    double distance = 0;
    for (int64_t i = 0; i < kCount; ++i)
      distance = std::max({distance, cdf[i] - static_cast<double>(i) / kCount, (i + 1.0) / kCount - cdf[i]});
    EXPECT_LT(std::sqrt(kCount) * distance, kCritical) << "lambd " << lambd;
  }
}

Call ExponentialCall(double lambd = 1) {
  return {"aclnnStatelessExponentialTensor",
          {{"self", Role::kOutput, ACL_FLOAT, {4, 5}},
           {"seedTensor", Role::kInput, ACL_INT64, {1}},
           {"offsetTensor", Role::kInput, ACL_INT64, {1}}},
          [=](const Handles& h, uint64_t* size, aclOpExecutor** executor) {
            return aclnnStatelessExponentialTensorGetWorkspaceSize(
                h.Tensor("self"), h.Tensor("seedTensor"), h.Tensor("offsetTensor"), 0, lambd, size, executor);
          },
          aclnnStatelessExponentialTensor};
}

TEST(ExponentialArguments, CommonRules) { ExpectCommonRules(ExponentialCall()); }

TEST(ExponentialArguments, TypesAndShapes) {
  ExpectTypes(ExponentialCall(), {"self"}, kExponentialTypes);
  EXPECT_TRUE(Refused(ExponentialCall().WithShape("self", Shape(9, 1)), {"self"}));
  for (const char* argument : {"seedTensor", "offsetTensor"}) {
    ExpectTypes(ExponentialCall(), {argument}, {ACL_INT64});
    for (const Shape& shape : {Shape{}, Shape{0}, Shape{2}, Shape{1, 1}})
      EXPECT_TRUE(Refused(ExponentialCall().WithShape(argument, shape), {argument}));
  }
}

TEST(ExponentialArguments, Lambd) {
  for (const double lambd : std::vector<double>{0, -0.0, -1, 1e-46, 1e39, INFINITY, -INFINITY, NAN})
    EXPECT_TRUE(Refused(ExponentialCall(lambd), {"lambd"})) << lambd;
}

}  // namespace
}  // namespace foothill::test
