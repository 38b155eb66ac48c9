// Both sides of each threshold that docs/kernels/generators.md gives for Range.
#include <cmath>

#include "range_check.h"

namespace foothill::test {
namespace {

RangeCase OfLength(aclDataType scalar_type, Real start, Real step, int64_t length, aclDataType type) {
  const Real slack = scalar_type == ACL_INT64 ? 0 : step / 2;
  return MakeRange(scalar_type, start, start + step * (length - 1) + slack, step, type);
}

TEST(RangeRoutes, EveryRaggedEnd) {
  for (const aclDataType type : kRangeTypes) {
    for (int64_t length = 2; length <= 35; ++length) {
      RangeCase c = length % 2 == 0 ? OfLength(ACL_INT64, 2040, 3, length, type)
                                    : OfLength(ACL_DOUBLE, 7.3, -0.7, length, type);
      for (const Layout layout : {Layout::kOffset, Layout::kEveryOther, Layout::kReversed}) {
        c.layout = layout;
        ASSERT_TRUE(CheckRange(c));
      }
    }
  }
}

TEST(RangeRoutes, WhereEachLaneTypeStopsBeingExact) {
  for (const aclDataType type : {ACL_FLOAT16, ACL_BF16, ACL_FLOAT, ACL_DOUBLE, ACL_INT64}) {
    for (const int power : {24, 31, 51, 53}) {
      for (const int sign : {1, -1}) {
        for (const int past : {-1, 0, 70}) {
          const Real start = sign * (std::ldexp(Real{1}, power) + past - 99);
          EXPECT_TRUE(CheckRange(OfLength(ACL_INT64, start, sign, 100, type)));
          EXPECT_TRUE(CheckRange(MakeRange(ACL_DOUBLE, start, start + sign * 99, sign * 0.75, type)));
        }
      }
    }
  }
}

// Rounding to float first would land on the tie itself.
TEST(RangeRoutes, HalfTypesRoundOnceBesideTies) {
  EXPECT_TRUE(CheckRange(OfLength(ACL_INT64, 0x1.01p24 - 20, 1, 41, ACL_BF16)));
  for (const Real tie : {0x1.01p0L, 0x1.03p0L, 0x1p-134L, 0x3p-134L, 0x1.ffp127L}) {
    EXPECT_TRUE(CheckRange(OfLength(ACL_DOUBLE, tie * (1 - 0x1p-36), tie * 0x1p-40, 40, ACL_BF16)));
  }
  for (const Real tie : {0x1.002p0L, 0x1.006p0L, 0x1p-25L, 0x3p-25L, 0x1.ffcp-15L, 65520.0L}) {
    EXPECT_TRUE(CheckRange(OfLength(ACL_DOUBLE, -tie * (1 - 0x1p-36), -tie * 0x1p-40, 40, ACL_FLOAT16)));
  }
}

TEST(RangeRoutes, ThreadsShareTheWork) {
  for (const aclDataType type : {ACL_BF16, ACL_INT64}) {
    EXPECT_TRUE(CheckRange(OfLength(ACL_INT64, -5000, 3, 166666, type)));
    EXPECT_TRUE(CheckRange(OfLength(ACL_INT64, -5000, 3, 166667, type)));
    EXPECT_TRUE(CheckRange(OfLength(ACL_DOUBLE, -5000.1, 0.3, 166667, type)));
  }
}

TEST(HugeRangeRoutes, WhereStoresAreStreamed) {
  constexpr int64_t kStreamedBytes = int64_t{48} << 20;
  EXPECT_TRUE(CheckRange(OfLength(ACL_INT64, -9, 5, kStreamedBytes / 8 - 1, ACL_INT64)));
  for (const aclDataType type : {ACL_INT64, ACL_FLOAT, ACL_BF16}) {
    const int64_t length = kStreamedBytes / Info(type).bytes;
    RangeCase c = type == ACL_INT64 ? OfLength(ACL_INT64, -9, 5, length, type)
                                    : OfLength(ACL_DOUBLE, -9, 0.3, length, type);
    c.layout = Layout::kOffset;
    EXPECT_TRUE(CheckRange(c));
  }
}

}  // namespace
}  // namespace foothill::test
