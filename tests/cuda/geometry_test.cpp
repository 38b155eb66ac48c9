// Launch geometry at sizes that no test could allocate.
#include <gtest/gtest.h>

#include <vector>

#include "cuda/loops/grid.h"
#include "cuda/loops/pack_walk.h"
#include "cuda/random/exponential.h"
#include "cuda/reduce/fiber_tree.h"

namespace foothill::cuda {
namespace {

constexpr int64_t kSizes[] = {1,
                              255,
                              256,
                              257,
                              (1LL << 28) - 1,
                              1LL << 28,
                              (1LL << 28) + 1,
                              (1LL << 31) - 1,
                              1LL << 31,
                              (1LL << 32) + 5,
                              (1LL << 40) + 77};

TEST(Geometry, EachThreadTakesTheItemOfItsIndex) {
  for (const int64_t items : kSizes) {
    const Grid grid = Grid::For(items, kThreadsPerBlock);
    ASSERT_TRUE(grid.blocks >= 1 && grid.blocks < 1U << 31 && grid.layers < 1U << 16) << items;
    const int64_t threads = int64_t{grid.layers} * grid.blocks * grid.threads;
    ASSERT_GE(threads, items);
    for (const int64_t index : {int64_t{0}, threads / 3, items - 1, items % threads, threads - 1}) {
      const int64_t block = index / grid.threads;
      std::vector<int64_t> taken;
      grid.RunThread(block / grid.blocks, block % grid.blocks, index % grid.threads,
                     [&](int64_t item) { taken.push_back(item); });
      EXPECT_EQ(taken, std::vector<int64_t>(index < items ? 1 : 0, index)) << items << " items";
    }
  }
}

TEST(Geometry, DividingByMultiplyingIsExact) {
  constexpr int64_t kLargest = std::numeric_limits<int64_t>::max();
  std::vector<int64_t> numbers = {2, 3, 7, 641, kLargest / 2, kLargest / 2 + 2, kLargest - 1, kLargest};
  numbers.insert(numbers.end(), std::begin(kSizes), std::end(kSizes));
  for (const int64_t divisor : numbers) {
    for (const int64_t near : numbers) {
      const int64_t multiple = std::max<int64_t>(near / divisor, 1) * divisor;
      for (const int64_t dividend : {near, multiple - 1, multiple})
        EXPECT_EQ(dividend / Divisor(divisor), dividend / divisor) << dividend << " / " << divisor;
    }
  }
}

TEST(Geometry, TheLastPackEndsAtTheLastElement) {
  for (const int64_t length : kSizes) {
    const View view{.shape = {2, {3, length}}, .strides = {length + 1, length > 1 ? 1 : 0}};
    const PackWalk<1, 4, 2> walk(MakeNest<1>(view.shape, {&view}, Order::kMemory), nullptr, 4);
    int64_t last = -1;
    for (int64_t item = walk.items() - kWarpThreads * (length < 1000 ? 1 : 2); item < walk.items(); ++item) {
      for (const auto& [at, count] : walk.PlacesOf(item)) {
        if (count > 0) last = std::max(last, at[0] + (count - 1) * walk.stride(0));
      }
    }
    EXPECT_EQ(last, 3 * length + 1) << length;
  }
}

TEST(Geometry, NestsReachPast32Bits) {
  const View view{.shape = {3, {5, 1LL << 33, 3}}, .strides = {1, -15, 5}};
  const Nest<1> nest = MakeNest<1>(view.shape, {&view}, Order::kLogical);
  ASSERT_EQ(nest.count, 15LL << 33);
  EXPECT_EQ(nest.At(nest.count - 1)[0], 4 - 15 * ((1LL << 33) - 1) + 10);
  EXPECT_EQ(DividedNest(nest).At(nest.count - 1), nest.At(nest.count - 1));
  EXPECT_EQ(nest.At(3 * (1LL << 32) + 1)[0], -15 * (1LL << 32) + 5);
}

TEST(Geometry, TheLastNoiseItemIsTheLastWithAnElement) {
  using Body = FillNoise<float>;
  const auto first_position = [](int64_t item) { return item / 39936 * 638976 + item % 39936 * 4; };
  for (const int64_t count : kSizes) {
    EXPECT_LT(first_position(Body::Items(count) - 1), count);
    EXPECT_GE(first_position(Body::Items(count)), count);
  }
}

TEST(FiberTree, TheLastItemEndsAtTheLastElement) {
  constexpr int64_t kFibers = 3;
  for (const int64_t length : kSizes) {
    for (const int axis : {0, 1}) {
      const View view = View::Dense(DType::kFloat, Shape{2, {kFibers, kFibers}}.With(axis, length), 1, 0);
      const FiberTree tree(CumsumKernel{view, view, axis, view.dtype}, FiberTree::kNeighbouring);
      int64_t last = -1;
      for (int which = 0; which < 8; ++which) {
        const auto [place, at, count] = tree.Neighbouring<4>(tree.GroupOf(tree.leaves.items() - 1), which);
        if (count > 0) last = at[1] + (count - 1) * view.strides[axis];
      }
      EXPECT_EQ(last, kFibers * length - 1) << length;

      int64_t states = 0;
      for (int64_t groups = (length + 31) / 32; length > 32; groups = (groups + 31) / 32) {
        states += kFibers * groups;
        if (groups == 1) break;
      }
      EXPECT_EQ(tree.ScratchBytes(64), 64 * states) << length;
    }
  }
}

TEST(FiberTree, TheLastElementIsDealtToALeaf) {
  constexpr int64_t kFibers = 3;
  for (const int64_t length : kSizes) {
    const View view = View::Dense(DType::kFloat, {2, {kFibers, length}}, 1, 0);
    const FiberTree tree(SoftmaxKernel{view, view, 1}, FiberTree::kDealt);
    const int64_t item = tree.leaves.Item(kFibers - 1, (length - 1) / 4 % tree.leaves.groups);
    int64_t last = -1;
    for (int which = 0; which < tree.hands * Hand<float>::kPacks; ++which) {
      const auto [place, at, count] = tree.Dealt<4>(tree.GroupOf(item), which);
      if (count > 0) last = at[1] + count - 1;
    }
    EXPECT_EQ(last, kFibers * length - 1) << length;
  }
}

}  // namespace
}  // namespace foothill::cuda
