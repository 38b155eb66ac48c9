// What holds for every companion operator that reads a tensor.
#include "companions.h"

namespace foothill::test {
namespace {

class Companions : public testing::TestWithParam<Companion> {
 protected:
  static const Companion& op() { return GetParam(); }
  testing::AssertionResult Try(const Trial& trial) { return op().check(random_, trial); }

  Random random_{300};
};
INSTANTIATE_TEST_SUITE_P(Each, Companions, testing::ValuesIn(AllCompanions()),
                         testing::PrintToStringParamName());

TEST_P(Companions, RandomShapesAndViews) {
  for (size_t i = 0; i < 405; ++i) {
    const auto rank = static_cast<int64_t>(i / op().types.size() % 9);
    const int64_t axes = std::max<int64_t>(rank, 1);
    Trial trial{.type = op().types[i % op().types.size()],
                .shape = RandomShape(random_, rank, random_.LogBetween(1, 3000)),
                .dim = random_.Between(-axes, axes - 1),
                .data = random_.OneIn(2) ? Data::kRandom : random_.Pick(kAllData),
                .mixed = !random_.OneIn(3),
                .views = RandomViews(random_)};
    if (!op().out_types.empty() && random_.OneIn(4)) trial.out_type = random_.Pick(op().out_types);
    ASSERT_TRUE(Try(trial));
  }
}

TEST_P(Companions, EveryKindOfData) {
  for (const aclDataType type : op().types)
    for (const Data data : kAllData)
      for (const int64_t dim : {0, 1})
        ASSERT_TRUE(Try({.type = type, .shape = {3, 67}, .dim = dim, .data = data}));
}

TEST_P(Companions, EveryTypeToEveryOutType) {
  for (const aclDataType type : op().types)
    for (const aclDataType out_type : op().out_types)
      for (const Data data : {Data::kRandom, Data::kSpecial})
        ASSERT_TRUE(Try({.type = type,
                         .shape = {2, 35},
                         .dim = random_.Between(0, 1),
                         .data = data,
                         .out_type = out_type}));
}

// There are several blocks, so that writing one could spoil the next.
TEST_P(Companions, OutputsMayOverlapInputs) {
  for (const Overlap overlap : kOverlaps) {
    for (const Layout layout : {Layout::kDense, Layout::kReversed, Layout::kTransposed}) {
      if (layout != Layout::kDense && overlap != Overlap::kCrossed) continue;
      for (int i = 0; i < 16; ++i) {
        Trial trial{
            .type = i < 8 ? ACL_FLOAT : random_.Pick(op().types),
            .shape = i % 8 < 4 ? Shape{2, 1100} : Shape{35, 40},
            .dim = i % 2,
            .mixed = i >= 12,
            .views = {.out = layout, .overlap = overlap, .overlap_other = i % 4 < 2, .seed = random_.Next()}};
        if (!op().out_types.empty() && i >= 6 && i < 12) trial.out_type = random_.Pick(op().out_types);
        ASSERT_TRUE(Try(trial));
      }
    }
  }
}

TEST_P(Companions, EmptyTensors) {
  for (const Shape& shape : {Shape{0}, Shape{0, 5}, Shape{3, 0, 2}})
    for (const int64_t dim : {0, -1})
      for (const bool mixed : {false, true})
        EXPECT_TRUE(Try(
            {.type = ACL_BF16, .shape = shape, .dim = dim, .mixed = mixed, .views = RandomViews(random_)}));
}

TEST_P(Companions, ARepeatableExecutorFollowsItsTensors) {
  WithRebinding([&] {
    for (int i = 0; i < 24; ++i) {
      ASSERT_TRUE(Try({.type = random_.Pick(op().types),
                       .shape = RandomShape(random_, 2, i == 0 ? 40000 : 700),
                       .dim = i % 2,
                       .mixed = i % 3 == 2,
                       .views = i < 8 ? Views() : RandomViews(random_)}));
    }
  });
}

}  // namespace
}  // namespace foothill::test
