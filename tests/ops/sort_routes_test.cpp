// Both sides of each threshold in docs/kernels/sort.md.
#include "sort_check.h"

namespace foothill::test {
namespace {

const std::vector<aclDataType> kEachWidth = {ACL_INT8, ACL_BF16, ACL_FLOAT, ACL_INT64};

template <typename Make>
HostTensor FromBits(aclDataType type, const Shape& shape, const Make& make) {
  HostTensor tensor(type, shape);
  for (int64_t i = 0; i < tensor.size(); ++i) tensor.SetBits(i, make(i));
  return tensor;
}

// Random values in rows of `longest` and of one more.
void CheckLengthsAround(aclDataType type, int64_t rows, int64_t longest) {
  Random random(longest);
  for (const int64_t length : {longest, longest + 1}) {
    const HostTensor self = RandomTensor(random, type, {rows, length}, Data::kAnyBits);
    EXPECT_TRUE(CheckSortAndCut({.self = self, .descending = random.OneIn(2)}));
  }
}

TEST(SortRoutes, TinyTensors) {
  for (const aclDataType type : kSortTypes)
    for (const int64_t rows : {1, 2, 6}) CheckLengthsAround(type, rows, 24 / rows);
}

TEST(SortRoutes, ShortRowsInOrderButForOne) {
  for (const aclDataType type : {ACL_UINT8, ACL_INT16, ACL_INT32, ACL_INT64}) {
    for (const int64_t flaw : {1, 9, 701, 999}) {
      const auto make = [&](int64_t i) {
        return 5 + i % 10 - (i == flaw ? 1 + flaw / 500 : 0);
      };  // A tie or a fall.
      for (const bool descending : {false, true})
        EXPECT_TRUE(CheckSortAndCut({.self = FromBits(type, {100, 10}, make), .descending = descending}));
    }
  }
}

TEST(SortRoutes, EveryLengthOfShortRowsAndFirstBlocks) {
  for (const aclDataType type : kEachWidth)
    for (int64_t length = 1; length <= 130; length += 2) CheckLengthsAround(type, 3, length);
}

TEST(SortRoutes, TilesOfShortRows) {
  for (const aclDataType type : kEachWidth)
    for (const int64_t rows : {8, 9, 16, 17, 32, 33, 40, 41, 64, 65, 128, 129})
      for (const int64_t length : {2, 23}) CheckLengthsAround(type, rows, length);
}

// Dense rows of up to 256 are taken 8 at a time, whether or not each is in order.
TEST(SortRoutes, BatchesOfMediumRows) {
  Random random(8);
  for (const aclDataType type : kEachWidth) {
    for (const int64_t rows : {7, 8, 9}) CheckLengthsAround(type, rows, 256);
    const auto make = [&](int64_t i) -> uint64_t {
      const int64_t kind = i / 70 % 4;
      return kind == 0 ? i % 70 : kind == 1 ? 70 - i % 70 : kind == 2 ? 5 : random.Between(0, 9);
    };
    for (const Overlap overlap : {Overlap::kNone, Overlap::kIdentical})
      EXPECT_TRUE(CheckSortAndCut({.self = FromBits(type, {19, 70}, make), .overlap = overlap}));
  }
}

TEST(SortRoutes, BroadcastViews) {
  Random random(9);
  for (int i = 0; i < 80; ++i) {
    Shape shape = {3, 2, 4};
    const int64_t dim = i % 3;
    shape[dim] = random.Pick<int64_t>({5, 70, 300, 4200});
    EXPECT_TRUE(CheckSort({.op = random.Pick<Sorter>({Sorter::kSort, Sorter::kArgsort, Sorter::kTopk}),
                           .self = RandomTensor(random, random.Pick(kEachWidth), shape),
                           .dim = dim,
                           .k = random.Between(1, 5),
                           .descending = random.OneIn(2),
                           .self_layout = Layout::kBroadcast,
                           .values_layout = RandomOutputLayout(random),
                           .indices_layout = RandomOutputLayout(random)}));
  }
}

TEST(SortRoutes, NetworkDepthsAndLongestUnsplitRows) {
  for (const aclDataType type : kEachWidth)
    for (const int64_t length : {256, 512, 1024, 2048, 3000, 4096, 8192}) CheckLengthsAround(type, 1, length);
}

TEST(SortRoutes, KeysThatJustFitInAWord) {
  Random random(1);
  for (const int key_bits : {22, 23}) {  // 1024 positions take 10 bits.
    const auto make = [&](int64_t i) { return i == 0 ? (1 << key_bits) - 1 : random.Between(0, 600); };
    EXPECT_TRUE(CheckSortAndCut({.self = FromBits(ACL_INT32, {1024}, make)}));
  }
}

// One large key makes the others tie. The last of a falling run has to pass all the rest.
TEST(SortRoutes, TiesByInsertionOrByTheNetwork) {
  for (const int64_t run : {2, 13, 14, 70}) {
    const auto make = [&](int64_t i) { return i == 0 ? INT64_MAX : (i / run << 48) + run - i % run; };
    EXPECT_TRUE(CheckSortAndCut({.self = FromBits(ACL_INT64, {700}, make)}));
  }
}

TEST(SortRoutes, KeysAtEveryScaleReachTheDeepestLevels) {
  Random random(2);
  const auto make = [&](int64_t) { return random.Next() >> random.Between(0, 63); };
  for (const int64_t length : {4096, 8000, 100000})
    EXPECT_TRUE(CheckSortAndCut({.self = FromBits(ACL_UINT64, {length}, make)}));
}

TEST(SortRoutes, RangesThatCanJustBeCounted) {
  Random random(3);
  const auto check = [&](aclDataType type, int64_t length, int64_t bins) {
    for (const int64_t range : {bins - 1, bins}) {
      const auto make = [&](int64_t i) { return 8 * (100 + (i < 2 ? i * range : random.Between(0, range))); };
      EXPECT_TRUE(CheckSortAndCut({.self = FromBits(type, {length}, make)}));
    }
  };
  check(ACL_INT32, 5000, 4096);
  check(ACL_FLOAT, 140000, 65536);
}

// Two threads keep their shares apart while each has fewer than 32 keys for every bin that it uses.
TEST(SortRoutes, CountedSharesTogetherOrApart) {
  Random random(9);
  for (const int64_t length : {64 * 1000 - 2, 64 * 1000}) {
    const auto make = [&](int64_t i) { return i * 7 % 1000 * 3; };
    EXPECT_TRUE(CheckSortAndCut({.self = FromBits(ACL_INT16, {length}, make)}));
  }
  // Runs that are empty, and runs that are longer than a block or a stretch.
  const auto make = [&](int64_t) { return random.OneIn(2) ? 8000 : random.Between(0, 16000); };
  for (const aclDataType type : {ACL_UINT16, ACL_BF16, ACL_INT64})
    EXPECT_TRUE(CheckSortAndCut({.self = FromBits(type, {120001}, make), .descending = random.OneIn(2)}));
}

TEST(SortRoutes, CountedRunsKeepTheirBits) {
  Random random(4);
  for (const int64_t run : {31, 32, 33}) {
    const auto make = [&](int64_t i) { return i % 200; };
    EXPECT_TRUE(CheckSortAndCut({.self = FromBits(ACL_UINT8, {200 * run}, make)}));
  }
  for (const aclDataType type : {ACL_BOOL, ACL_BF16, ACL_FLOAT16})
    for (const Data data : {Data::kSpecial, Data::kAnyBits})
      EXPECT_TRUE(CheckSortAndCut(
          {.self = RandomTensor(random, type, {66000}, data), .overlap = Overlap::kIdentical}));
}

// One key lies far from the rest, which fill a single bucket.
TEST(SortRoutes, BucketsThatAreLeavesSplitAgainOrShared) {
  Random random(5);
  const auto make = [&](int64_t i) { return i == 7 ? INT32_MAX : random.Between(0, 30000); };
  for (const aclDataType type : {ACL_INT32, ACL_INT64})
    for (const int64_t bucket : {4096, 4097, 8192, 8193, 32767, 32768})
      EXPECT_TRUE(CheckSortAndCut({.self = FromBits(type, {bucket + 1}, make)}));
}

// The one pair that spoils the order lies at the ends, or where batches of keys or threads' shares meet.
TEST(SortRoutes, RowsThatAreAllButInOrder) {
  for (const int64_t length : {100, 32768}) {
    for (const int64_t flaw : {int64_t{1}, int64_t{1024}, length / 2, length - 1}) {
      for (const int64_t drop : {0, 2, 3}) {  // None, a tie, a fall.
        const auto make = [&](int64_t i) { return 2 * i - (i == flaw ? drop : 0); };
        const HostTensor self = FromBits(ACL_INT32, {length}, make);
        for (const bool descending : {false, true})
          EXPECT_TRUE(CheckSortAndCut({.self = self, .descending = descending}));
      }
    }
  }
}

TEST(SortRoutes, ThreadsShareARowOrHaveTheirOwn) {
  for (const aclDataType type : kEachWidth)
    for (const int64_t rows : {1, 2}) CheckLengthsAround(type, rows, 32767);
}

TEST(SortRoutes, TilesAlongAnOuterAxis) {
  Random random(6);
  for (const aclDataType type : kEachWidth) {
    for (const int64_t rows : {3, 4, 16, 17, 32, 33}) {
      const HostTensor self = RandomTensor(random, type, {2, rows % 2 == 0 ? 255 : 256, rows});
      EXPECT_TRUE(CheckSortAndCut({.self = self, .dim = 1, .overlap = Overlap::kIdentical}));
      EXPECT_TRUE(CheckSortAndCut({.self = self, .dim = 1, .values_type = ACL_DOUBLE}));
    }
  }
}

// The cases below need millions of elements.

TEST(HugeSortRoutes, StreamedOutputsAndGrowingBuckets) {
  Random random(7);
  for (const int64_t length : {(1 << 21) - 1, (1 << 21) + 1}) {
    for (const aclDataType type : {ACL_UINT8, ACL_FLOAT}) {
      EXPECT_TRUE(CheckSortAndCut({.self = RandomTensor(random, type, {length}),
                                   .values_layout = Layout::kOffset,
                                   .indices_layout = Layout::kOffset}));
    }
  }
  CheckLengthsAround(ACL_INT16, 512, 4096);
}

TEST(HugeSortRoutes, LongestRowsInATile) {
  Random random(8);
  for (const int64_t length : {1 << 18, (1 << 18) + 1})
    EXPECT_TRUE(CheckSortAndCut({.self = RandomTensor(random, ACL_UINT8, {length, 8}), .dim = 0}));
}

}  // namespace
}  // namespace foothill::test
