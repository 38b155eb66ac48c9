// Both sides of each threshold in the kernels that the table's operators share. Sort's routes are checked
// with Sort.
#include <algorithm>
#include <array>

#include "ops/table/row.h"
#include "sort_check.h"

namespace foothill::test {
namespace {

std::vector<Row> RowsFor(Routes routes) {
  std::vector<Row> rows = RunnableRows();
  std::erase_if(rows, [&](const Row& row) { return row.routes != routes; });
  return rows;
}

class RoutesOfRow : public testing::TestWithParam<Row> {
 protected:
  // Takes the operator's types in turn, one of each width.
  aclDataType NextType() {
    const std::vector<aclDataType>& types = GetParam().types;
    for (;;) {
      const aclDataType type = std::array{ACL_FLOAT, ACL_BF16, ACL_INT8, ACL_DOUBLE, ACL_INT32}[turn_++ % 5];
      if (std::find(types.begin(), types.end(), type) != types.end()) return type;
    }
  }
  testing::AssertionResult Try(const Trial& trial) { return GetParam().Try(random_, trial); }

  Random random_{340};

 private:
  int turn_ = 0;
};
using ElementwiseRoutes = RoutesOfRow;
using FiberRoutes = RoutesOfRow;
INSTANTIATE_TEST_SUITE_P(Each, ElementwiseRoutes, testing::ValuesIn(RowsFor(Routes::kBlocks)),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Each, FiberRoutes, testing::ValuesIn(RowsFor(Routes::kFibers)),
                         testing::PrintToStringParamName());

TEST_P(ElementwiseRoutes, EveryRaggedEnd) {
  for (int64_t length = 1; length <= 130; ++length)
    for (const Layout layout : {Layout::kDense, Layout::kOffset})
      ASSERT_TRUE(Try({.type = NextType(), .shape = {length}, .views = {layout, layout, layout}}));
}

// A block is 2048 bytes of the type that is computed in.
TEST_P(ElementwiseRoutes, Blocks) {
  for (const int64_t block : {128, 256, 512, 1024, 2048})
    for (const int64_t length : {block, block + 1})
      for (int i = 0; i < 6; ++i)
        ASSERT_TRUE(Try({.type = i == 5 ? GetParam().types.back() : NextType(),
                         .shape = {2, length},
                         .mixed = length != block,
                         .views = RandomViews(random_)}));
}

// Rows of 512 elements or more are fed straight to the loop. A ragged row of under four steps is packed.
TEST_P(ElementwiseRoutes, RowsFedStraightOrPacked) {
  for (const int64_t length : {15, 16, 17, 31, 33, 63, 65, 127, 129, 255, 257, 511, 512, 513, 1025})
    for (const bool mixed : {false, true, true})
      ASSERT_TRUE(Try(
          {.type = NextType(), .shape = {3, length}, .mixed = mixed, .views = {.self = Layout::kPadded}}));
}

// From 256 elements on, runs shorter than 8 are walked across, 256 at a time.
TEST_P(ElementwiseRoutes, ShortRuns) {
  for (const Shape& shape : {Shape{85, 3}, Shape{128, 2}, Shape{256, 7}, Shape{2, 257, 7}, Shape{257, 8}})
    for (int i = 0; i < 5; ++i)
      ASSERT_TRUE(
          Try({.type = NextType(),
               .shape = shape,
               .dim = i % 2,
               .mixed = i > 2,
               .views = {.self = Layout::kPadded, .out = i % 2 == 0 ? Layout::kDense : Layout::kPadded}}));
}

// Tiles are 64 by 128. They are turned in squares of 16 or 64 bytes, or as pairs or triples.
TEST_P(ElementwiseRoutes, TransposedOperands) {
  for (const Shape& shape : {Shape{70, 7}, Shape{70, 8}, Shape{64, 128}, Shape{65, 129}, Shape{9, 2, 130},
                             Shape{15, 33}, Shape{17, 19}, Shape{301, 2}, Shape{3, 301}})
    for (const Views& views : {Views{.self = Layout::kTransposed}, Views{.other = Layout::kTransposed},
                               Views{.out = Layout::kTransposed}})
      ASSERT_TRUE(Try({.type = NextType(), .shape = shape, .dim = random_.Between(0, 1), .views = views}));
}

TEST_P(ElementwiseRoutes, ThreadsShareTheWork) {
  const auto shared = [&](const Shape& shape, const Views& views) {
    return Try({.type = ACL_DOUBLE, .shape = shape, .views = views});
  };
  EXPECT_TRUE(shared({130001}, {.overlap = Overlap::kIdentical}));
  EXPECT_TRUE(shared({67, 1001},
                     {.self = Layout::kPadded, .other = Layout::kReversed, .overlap = Overlap::kShifted}));
  EXPECT_TRUE(shared({250, 270}, {.out = Layout::kTransposed}));
  EXPECT_TRUE(shared({22000, 3}, {.out = Layout::kPadded}));
}

// The CUDA kernels fold a fiber in a tree with a fan-in of 32.
TEST_P(FiberRoutes, EveryShortLength) {
  for (int64_t length = 1; length <= 130; ++length)
    ASSERT_TRUE(Try(
        {.type = NextType(), .shape = {length <= 34 ? 9 : 2, length}, .views = {.self = Layout::kOffset}}));
}

TEST_P(FiberRoutes, BlocksAndChunksOfAFiber) {
  for (const int64_t edge : {256, 512, 1024, 2048, 16384, 32768})
    for (const int64_t length : {edge, edge + 1})
      for (int i = 0; i < (edge <= 2048 ? 5 : 1); ++i)
        ASSERT_TRUE(Try({.type = NextType(), .shape = {length}, .views = RandomViews(random_)}));
}

// Eight fibers or more go side by side, in panels of up to 256 or 512, if they are interleaved or shorter
// than 32.
TEST_P(FiberRoutes, PanelsOfFibers) {
  for (const int64_t fibers : {2, 3, 7, 8, 17, 256, 257, 512, 513}) {
    for (const int64_t length : {3, fibers < 256 ? 31 : 4, fibers < 256 ? 32 : 5}) {
      const Data data = random_.OneIn(2) ? Data::kRandom : Data::kFewValues;
      ASSERT_TRUE(Try({.type = NextType(), .shape = {fibers, length}, .dim = 1, .data = data}));
      ASSERT_TRUE(Try({.type = NextType(), .shape = {length, fibers}, .dim = 0, .data = data}));
      ASSERT_TRUE(Try({.type = NextType(), .shape = {fibers, length, 2}, .dim = 1, .data = data}));
    }
  }
  for (const int64_t few : {2, 3, 9})
    for (const int64_t dim : {0, 1}) EXPECT_TRUE(Try({.type = NextType(), .shape = {1025, few}, .dim = dim}));
}

TEST_P(FiberRoutes, ThreadsShareAFiberOrHaveTheirOwn) {
  // ArgMax and Topk need a megabyte to be worth a second thread, and the others far less.
  const bool selects = GetParam().name == "ArgMax" || GetParam().name == "Topk";
  const aclDataType type = selects ? ACL_INT64 : ACL_FLOAT;
  EXPECT_TRUE(Try({.type = type, .shape = {140001}, .data = Data::kFewValues}));
  EXPECT_TRUE(Try({.type = type,
                   .shape = {140001},
                   .views = {.self = Layout::kReversed, .overlap = Overlap::kIdentical}}));
  EXPECT_TRUE(Try({.type = type, .shape = {130, 1001}}));
  EXPECT_TRUE(Try({.type = type, .shape = {3, 41, 1101}, .dim = 1}));
}

void ExpectTopk(const HostTensor& self, int64_t k, bool largest, int64_t dim = -1) {
  EXPECT_TRUE(CheckSort({.op = Sorter::kTopk, .self = self, .dim = dim, .k = k, .descending = largest}));
}

// It selects if k is at most 1024, and at most a 64th of the fiber.
TEST(TopkRoutes, BySelectionOrBySorting) {
  Random random(341);
  for (const aclDataType type : {ACL_BOOL, ACL_INT8, ACL_BF16, ACL_FLOAT, ACL_DOUBLE, ACL_UINT64}) {
    for (const Data data : kAllData) {
      const int64_t k = random.LogBetween(1, 50);
      for (const int64_t length : {64 * k - 1, 64 * k, 64 * k + random.Between(1, 3000)}) {
        const HostTensor self = RawTensor(random, type, {length}, data);
        for (const bool largest : {false, true}) ExpectTopk(self, k, largest);
      }
    }
    ExpectTopk(RawTensor(random, type, {700, 9}, Data::kFewValues), 5, true, 0);
  }
  const HostTensor self = RandomTensor(random, ACL_INT32, {66000});
  for (const int64_t k : {1024, 1025}) ExpectTopk(self, k, true);
}

// Whole groups of elements are within the bound, and more than the 4096 candidates that are held at once.
TEST(TopkRoutes, CandidatesArePruned) {
  Random random(342);
  for (const Data data :
       {Data::kSorted, Data::kReversed, Data::kConstant, Data::kFewValues, Data::kClustered})
    ExpectTopk(
        RandomTensor(random, random.Pick<aclDataType>({ACL_INT16, ACL_FLOAT, ACL_INT64}), {40000}, data), 200,
        true);
  // The winners lie in no order on a plateau of fewer than k groups, so many are found before the pruning.
  for (const aclDataType type : {ACL_INT16, ACL_FLOAT}) {
    HostTensor self(type, {40000});
    for (int64_t i = 0; i < self.size(); ++i)
      self.Set(i, random.Between(0, 500) + (i / 6000 == 2 ? 1000 : 0));
    ExpectTopk(self, 200, true);
  }
}

TEST(TopkRoutes, DoublesTakeEachOfSortsRoutes) {
  Random random(343);
  for (const Shape& shape : {Shape{2, 12}, Shape{33, 24}, Shape{3, 25}, Shape{4096}, Shape{4097}})
    for (const Data data : kAllData)
      for (const Sorter op : {Sorter::kArgsort, Sorter::kTopk})
        EXPECT_TRUE(CheckSort({.op = op,
                               .self = RandomTensor(random, ACL_DOUBLE, shape, data),
                               .k = shape.back() / 2,
                               .descending = random.OneIn(2)}));
}

// Stores are streamed from 48 MiB in all. A fiber of more than 256 chunks has longer ones.
TEST(HugeRoutes, WhereStoresAreStreamed) {
  Random random(344);
  constexpr int64_t kCount = (int64_t{48} << 20) / 16 + 1;
  constexpr int64_t kPast256Chunks = (256 << 14) + 1;
  const Views offset = {.out = Layout::kOffset};
  const Trial integers = {.type = ACL_INT64, .shape = {kCount}, .out_type = ACL_DOUBLE, .views = offset};
  const std::pair<const char*, Trial> trials[] = {
      {"Cast", integers},
      {"Div", integers},
      {"Add", {.type = ACL_BF16, .shape = {8 * kCount / 3 + 1}, .views = offset}},
      {"Add", {.type = ACL_DOUBLE, .shape = {kCount / 999 + 1, 999}, .views = {.out = Layout::kPadded}}},
      {"Gather", integers},
      {"Cumsum", integers},
      {"LeTensor", {.type = ACL_INT64, .shape = {kCount}, .views = offset}},
      {"Cumsum", {.type = ACL_DOUBLE, .shape = {kCount / 999 + 1, 999}, .dim = 0}},
      {"Softmax", {.type = ACL_FLOAT, .shape = {kPast256Chunks}, .out_type = ACL_DOUBLE, .views = offset}},
      {"ArgMax", {.type = ACL_INT32, .shape = {kPast256Chunks}}}};
  for (const auto& [name, trial] : trials) EXPECT_TRUE(RowNamed(name).Try(random, trial));
}

// Its groups are longer than the 1024 elements that are read at a time.
TEST(HugeRoutes, TopkOfMillions) {
  Random random(345);
  ExpectTopk(RandomTensor(random, ACL_INT32, {(4096 << 10) + 1}), 1000, true);
}

}  // namespace
}  // namespace foothill::test
