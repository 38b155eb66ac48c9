// Both sides of each threshold in docs/cuda.md. The answers are the same on every back end.
#include <cmath>

#include "exponential_check.h"
#include "ops/table/row.h"
#include "range_check.h"
#include "scatter_check.h"
#include "sort_check.h"
#include "svd_check.h"

namespace foothill::test {
namespace {

TEST(CudaRoutes, SortRowsThatJustFitEachBlockShape) {
  Random random(201);
  for (const aclDataType type : {ACL_INT8, ACL_BF16, ACL_FLOAT, ACL_INT64}) {
    for (const int64_t capacity : {16, 64, 256, 1024, 2048, 4096}) {
      // The rows leave the last block partly idle, and the special values include the padding's own key.
      const int64_t rows = capacity <= 64 ? 33 : 5;
      for (const int64_t length : {capacity, capacity + 1}) {
        EXPECT_TRUE(CheckSortAndCut({.self = RandomTensor(random, type, {rows, length}, Data::kSpecial),
                                     .descending = random.OneIn(2)}));
        EXPECT_TRUE(CheckSortAndCut({.self = RandomTensor(random, type, {rows, length}, Data::kAnyBits),
                                     .descending = random.OneIn(2),
                                     .overlap = Overlap::kIdentical}));
      }
    }
  }
}

TEST(CudaRoutes, SortRecoversOneLongRowFromItsKeys) {
  Random random(202);
  for (const aclDataType type : kSortTypes) {
    for (const Data data : {Data::kAnyBits, Data::kSpecial}) {
      for (const bool descending : {false, true}) {
        EXPECT_TRUE(CheckSortAndCut({.self = RandomTensor(random, type, {4097}, data),
                                     .descending = descending,
                                     .overlap = random.OneIn(2) ? Overlap::kIdentical : Overlap::kNone}));
      }
    }
  }
}

// The pass that sorts by row takes one more bit at each power of two.
TEST(CudaRoutes, SortTellsLongRowsApart) {
  Random random(203);
  for (const int64_t rows : {2, 3, 4, 5})
    EXPECT_TRUE(
        CheckSortAndCut({.self = RandomTensor(random, ACL_FLOAT, {4097, rows}, Data::kFewValues), .dim = 0}));
}

// A block takes a row a tile at a time, and a byte at a time. In place, the whole device sorts.
TEST(CudaRoutes, SortGivesEachOfManyLongRowsABlock) {
  Random random(207);
  for (const aclDataType type : {ACL_UINT8, ACL_FLOAT16, ACL_FLOAT}) {
    for (const Shape& shape : {Shape{127, 4097}, Shape{128, 4097}, Shape{129, 8192}}) {
      EXPECT_TRUE(CheckSortAndCut(
          {.self = RandomTensor(random, type, shape, random.OneIn(2) ? Data::kSpecial : Data::kAnyBits),
           .descending = random.OneIn(2)}));
    }
  }
  EXPECT_TRUE(CheckSort({.self = RandomTensor(random, ACL_FLOAT, {128, 4097}, Data::kSpecial),
                         .overlap = Overlap::kIdentical}));
}

TEST(CudaRoutes, SortTransposesRowsThatLieSideBySide) {
  Random random(208);
  for (const aclDataType type : {ACL_INT8, ACL_BF16, ACL_FLOAT, ACL_INT64}) {
    for (const Shape& shape : {Shape{256, 64}, Shape{257, 63}, Shape{257, 64}, Shape{3, 300, 70}}) {
      EXPECT_TRUE(CheckSortAndCut({.self = RandomTensor(random, type, shape, Data::kSpecial),
                                   .dim = -2,
                                   .descending = random.OneIn(2),
                                   .overlap = random.OneIn(2) ? Overlap::kIdentical : Overlap::kNone}));
    }
  }
}

// The longest row has so many groups that they are chosen by their groups in turn.
TEST(CudaRoutes, SortSelectsTheFirstFewByGroups) {
  Random random(209);
  for (const aclDataType type : {ACL_BOOL, ACL_BF16, ACL_FLOAT, ACL_INT64}) {
    for (const auto& [length, k] :
         {std::pair{256, 1}, {257, 2}, {1023, 8}, {1024, 8}, {20001, 3}, {20001, 150}}) {
      for (const Data data : {Data::kAnyBits, Data::kSpecial, Data::kFewValues}) {
        const int64_t dim = random.Between(0, 1);
        EXPECT_TRUE(CheckSort(
            {.op = Sorter::kTopk,
             .self = RandomTensor(random, type, dim == 0 ? Shape{length, 3} : Shape{3, length}, data),
             .dim = dim,
             .k = k,
             .descending = random.OneIn(2)}));
      }
    }
  }
}

TEST(CudaRoutes, SvdInAThreadOrInABlock) {
  Random random(204);
  const std::vector<Shape> sides = {{8, 8},  {9, 7},  {9, 8},   {8, 1},  {9, 1},  {13, 5}, {16, 4},
                                    {64, 1}, {65, 1}, {32, 32}, {32, 3}, {33, 3}, {33, 33}};
  for (const aclDataType type : kSvdTypes) {
    for (const Shape& side : sides) {
      for (const Shape& shape : {Shape{4, side[0], side[1]}, Shape{4, side[1], side[0]}}) {
        const HostTensor input = RandomMatrices(
            random, type, shape, {Matrix::kRandom, random.Pick(kAllMatrices), random.Pick(kAllMatrices)});
        EXPECT_TRUE(CheckSvd({.input = input, .full_matrices = true}));
        EXPECT_TRUE(CheckSvd({.input = input, .compute_uv = false}));
      }
    }
  }
}

TEST(CudaRoutes, SvdInABlockOrByTheLibrary) {
  Random random(210);
  for (const Shape& shape : {Shape{128, 128}, Shape{129, 129}, Shape{1024, 64}, Shape{64, 1025}}) {
    for (const Matrix matrix : kAllMatrices)
      EXPECT_TRUE(CheckSvd({.input = RandomMatrices(random, random.Pick(kSvdTypes), shape, {matrix})}));
  }
  for (const int64_t rows : {256, 257})
    EXPECT_TRUE(CheckSvd({.input = RandomMatrices(random, ACL_FLOAT, {rows, 5}), .full_matrices = true}));
}

TEST(CudaRoutes, ScatterCountsDirectlyOrInAHashTable) {
  constexpr int64_t kIndices = 256;  // If all differ, they fill the hash table as far as it ever is.
  Random random(205);
  for (const aclDataType type : {ACL_INT8, ACL_FLOAT16, ACL_FLOAT, ACL_COMPLEX128}) {
    for (const int64_t size : {4 * kIndices + 3, 4 * kIndices + 4}) {
      HostTensor distinct(ACL_INT32, {kIndices});
      for (int64_t i = 0; i < kIndices; ++i) distinct.SetBits(i, size - 1 - 4 * i);
      for (const HostTensor& index : {distinct, RandomIndex(random, ACL_INT64, {kIndices}, 40)}) {
        EXPECT_TRUE(CheckScatter({.self = RandomTensor(random, type, {size}),
                                  .index = index,
                                  .value = Scalar(type, 3),
                                  .reduce = kMultiply,
                                  .out_layout = Layout::kReversed}));
      }
    }
  }
}

// A float atomic flushes subnormals, so it is used only where that cannot show.
TEST(CudaRoutes, ScatterAddsKeepSubnormals) {
  for (const aclDataType type : {ACL_FLOAT, ACL_COMPLEX64}) {
    for (const Real value :
         {0x1p-100L, -0x1p-100L, 0x1.fffffep-101L, 0x1p-102L, 0x1p-103L, 0x1p-149L, 0.0L}) {
      // Subnormal elements, and those that the value all but cancels.
      const std::vector<Real> elements = {0x1p-149L,
                                          -0x1p-149L,
                                          0x1.fffffcp-127L,
                                          -0x1.fffffcp-127L,
                                          -value,
                                          -value * (1 - 0x1p-24L),
                                          -value * (1 + 0x1p-23L)};
      const auto count = static_cast<int64_t>(elements.size());
      HostTensor self(type, {count});
      HostTensor index(ACL_INT64, {count});
      for (int64_t i = 0; i < count; ++i) {
        self.Set(i, type == ACL_FLOAT ? Number(elements[i]) : Number(elements[i], elements[i]));
        index.SetBits(i, i);
      }
      for (const Number added : {Number(value, value), Number(value, 1), Number(1, value)}) {
        const HostTensor scalar = Scalar(type, type == ACL_FLOAT ? Number(added.real()) : added);
        EXPECT_TRUE(CheckScatter({.self = self, .index = index, .value = scalar, .reduce = kAdd}));
      }
    }
  }
}

// Squares have sides of 8, 4 or 2, by the type. The shapes end inside one, and inside a block.
TEST(CudaRoutes, CopyTransposesSquares) {
  Random random(211);
  for (const auto& [type, side] :
       {std::pair{ACL_UINT8, 8}, {ACL_BF16, 8}, {ACL_FLOAT, 4}, {ACL_COMPLEX128, 2}}) {
    for (const Shape& shape : {Shape{8 * side, 4 * side - 1}, Shape{8 * side - 1, 4 * side},
                               Shape{8 * side, 4 * side}, Shape{32 * side + 1, 3, 8 * side + 1}}) {
      EXPECT_TRUE(RowNamed("Cast").Try(
          random, {.type = type, .shape = shape, .out_type = type, .views = {.self = Layout::kTransposed}}));
    }
  }
}

// From eight packs on, a row's packs are aligned in the output.
TEST(CudaRoutes, RowsOfPacksAtEveryAlignment) {
  Random random(212);
  for (const char* name : {"Add", "LeTensor", "Cast", "Gather"}) {
    for (const aclDataType type : {ACL_FLOAT16, ACL_FLOAT}) {
      for (const int64_t length : {31, 32, 63, 64, 67}) {
        for (const Layout out : {Layout::kOffset, Layout::kPadded}) {
          EXPECT_TRUE(RowNamed(name).Try(
              random, {.type = type,
                       .shape = {9, length},
                       .data = Data::kSpecial,
                       .views = {.self = Layout::kPadded, .out = out, .seed = random.Next()}}));
        }
      }
    }
  }
}

TEST(CudaRoutes, LongFibersAreDealtInSeveralHands) {
  Random random(213);
  for (const char* name : {"ArgMax", "Softmax"}) {
    for (const aclDataType type : {ACL_BF16, ACL_FLOAT, ACL_DOUBLE}) {
      for (const int64_t length : {8191, 8192, 8193}) {
        for (const Data data : {Data::kRandom, Data::kFewValues})
          EXPECT_TRUE(RowNamed(name).Try(random, {.type = type, .shape = {3, length}, .data = data}));
      }
    }
  }
}

// Range, Exponential and Scatter's copy store 8 or 16 bytes at a time, where address and length allow.
TEST(CudaRoutes, PacksAtEveryAlignmentAndLength) {
  Random random(206);
  for (int64_t length = 2; length <= 50; ++length) {
    for (const Layout layout : {Layout::kDense, Layout::kOffset}) {
      for (const aclDataType type : kRangeTypes) {
        RangeCase range = MakeRange(ACL_INT64, 1, length, 1, type);
        range.layout = layout;
        range.seed = random.Next();
        ASSERT_TRUE(CheckRange(range));
      }
      for (const aclDataType type : kExponentialTypes)
        ASSERT_TRUE(
            CheckExponential({.type = type, .shape = {length}, .layout = layout, .seed = random.Next()}));
      ASSERT_TRUE(CheckScatter({.self = RandomTensor(random, ACL_UINT8, {length}),
                                .index = RandomIndex(random, ACL_INT32, {1}, length),
                                .value = Scalar(ACL_UINT8, 3),
                                .self_layout = random.OneIn(3) ? Layout::kOffset : Layout::kDense,
                                .out_layout = layout,
                                .seed = random.Next()}));
    }
  }
}

}  // namespace
}  // namespace foothill::test
