// Launch geometry at sizes that no test could allocate.
#include <gtest/gtest.h>

#include <vector>

#include "cuda/loops/grid.h"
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

std::vector<int64_t> ItemsOf(const Grid& grid, int64_t thread_index) {
  std::vector<int64_t> items;
  grid.RunThread(thread_index / grid.threads, thread_index % grid.threads,
                 [&](int64_t item) { items.push_back(item); });
  return items;
}

TEST(Geometry, EachThreadTakesExactlyTheItemsCongruentToItsIndex) {
  for (const int64_t items : kSizes) {
    const Grid grid = Grid::For(items, kThreadsPerBlock);
    ASSERT_TRUE(grid.blocks >= 1 && grid.blocks < 1U << 31) << items;
    const int64_t threads = int64_t{grid.blocks} * grid.threads;
    for (const int64_t index :
         {int64_t{0}, threads / 3, (items - 1) % threads, items % threads, threads - 1}) {
      std::vector<int64_t> expected;
      for (int64_t item = index; item < items; item += threads) expected.push_back(item);
      EXPECT_EQ(ItemsOf(grid, index), expected) << items << " items, thread " << index;
    }
  }
}

TEST(Geometry, NestsReachPast32Bits) {
  const View view{.shape = {3, {5, 1LL << 33, 3}}, .strides = {1, -15, 5}};
  const Nest<1> nest = MakeNest<1>(view.shape, {&view}, Order::kLogical);
  ASSERT_EQ(nest.count, 15LL << 33);
  EXPECT_EQ(nest.At(nest.count - 1)[0], 4 - 15 * ((1LL << 33) - 1) + 10);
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
      const FiberTree tree(SoftmaxKernel{view, view, axis});
      int64_t last = -1;
      tree.ForNeighbours(tree.leaves.items() - 1, [&](int64_t, const Offsets<2>& at) { last = at[1]; });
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

}  // namespace
}  // namespace foothill::cuda
