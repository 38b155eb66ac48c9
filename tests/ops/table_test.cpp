// The results of every operator in the table.
#include <algorithm>

#include "ops/table/row.h"

namespace foothill::test {
namespace {

class Operators : public testing::TestWithParam<Row> {
 protected:
  static const Row& op() { return GetParam(); }
  testing::AssertionResult Try(const Trial& trial) { return op().Try(random_, trial); }

  static aclDataType TypeOr(aclDataType wanted) {
    return std::count(op().types.begin(), op().types.end(), wanted) > 0 ? wanted : op().types.back();
  }

  // The operators that stand for a kernel's routes get every case. The others get one in so many.
  bool Skips(int one_in) { return op().routes == Routes::kNone && !random_.OneIn(one_in); }

  Random random_{op().routes == Routes::kNone ? std::hash<std::string>()(op().name) : 300};
};

std::vector<Row> RowsThatAre(bool composed) {
  std::vector<Row> rows = RunnableRows();
  std::erase_if(rows, [&](const Row& row) { return row.is_composed != composed; });
  return rows;
}

INSTANTIATE_TEST_SUITE_P(Each, Operators, testing::ValuesIn(RowsThatAre(false)),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Composed, Operators, testing::ValuesIn(RowsThatAre(true)),
                         testing::PrintToStringParamName());

TEST_P(Operators, RandomShapesAndViews) {
  for (size_t i = 0; i < 405; ++i) {
    if (Skips(3)) continue;
    const auto rank = static_cast<int64_t>(i / op().types.size() % 9);
    const int64_t axes = std::max<int64_t>(rank, 1);
    Trial trial{
        .type = op().types[i % op().types.size()],
        .shape = RandomShape(random_, rank, random_.LogBetween(1, op().routes == Routes::kNone ? 600 : 3000)),
        .dim = random_.Between(-axes, axes - 1),
        .data = random_.OneIn(2) ? Data::kRandom : random_.Pick(kAllData),
        .mixed = !random_.OneIn(3),
        .views = RandomViews(random_)};
    if (!op().out_types.empty() && random_.OneIn(4)) trial.out_type = random_.Pick(op().out_types);
    ASSERT_TRUE(Try(trial));
  }
}

TEST_P(Operators, EveryKindOfData) {
  for (const aclDataType type : op().types)
    for (const Data data : kAllData)
      for (const int64_t dim : {0, 1}) {
        if (dim == 0 && Skips(4)) continue;
        ASSERT_TRUE(Try({.type = type, .shape = {3, 67}, .dim = dim, .data = data}));
      }
}

TEST_P(Operators, EveryTypeToEveryOutType) {
  for (const aclDataType type : op().types)
    for (const aclDataType out_type : op().out_types)
      for (const Data data : {Data::kRandom, Data::kSpecial}) {
        if (Skips(6)) continue;
        ASSERT_TRUE(Try({.type = type,
                         .shape = {2, 35},
                         .dim = random_.Between(0, 1),
                         .data = data,
                         .out_type = out_type}));
      }
}

// There are several blocks, so that writing one could spoil the next.
TEST_P(Operators, OutputsMayOverlapInputs) {
  for (const Overlap overlap : kOverlaps) {
    for (const Layout layout : {Layout::kDense, Layout::kReversed, Layout::kTransposed}) {
      if (layout != Layout::kDense && overlap != Overlap::kCrossed) continue;
      for (int i = 0; i < 16; ++i) {
        if (Skips(6)) continue;
        Trial trial{
            .type = i < 8 ? TypeOr(ACL_FLOAT) : random_.Pick(op().types),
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

TEST_P(Operators, ThreadsShareALargeCall) {
  const Layout layout = random_.OneIn(2) ? Layout::kDense : Layout::kPadded;
  EXPECT_TRUE(Try({.type = TypeOr(ACL_DOUBLE), .shape = {131, 1001}, .views = {.self = layout}}));
}

TEST_P(Operators, EmptyTensors) {
  for (const Shape& shape : {Shape{0}, Shape{0, 5}, Shape{3, 0, 2}})
    for (const int64_t dim : {0, -1})
      for (const bool mixed : {false, true})
        EXPECT_TRUE(Try({.type = TypeOr(ACL_BF16),
                         .shape = shape,
                         .dim = dim,
                         .mixed = mixed,
                         .views = RandomViews(random_)}));
}

TEST_P(Operators, ARepeatableExecutorFollowsItsTensors) {
  WithRebinding([&] {
    for (int i = 0; i < 24; ++i) {
      if (i == 0 ? Skips(12) : Skips(3)) continue;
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
