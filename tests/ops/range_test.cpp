#include <cmath>

#include "aclnnop/aclnn_range.h"
#include "range_check.h"
#include "support/call.h"

namespace foothill::test {
namespace {

// Narrow scalar types round and saturate what they are given, so this draws until the three make a range.
RangeCase RandomCase(Random& random, aclDataType type, int64_t max_length) {
  for (;;) {
    const Real start = random.Uniform(-1, 1) * random.LogBetween(1, 100000);
    const Real step = random.Uniform(-1, 1) * random.LogBetween(1, 100);
    const Real end = start + step * random.LogBetween(1, max_length);
    RangeCase c{.start = Scalar(random.Pick(kRangeScalarTypes), start),
                .end = Scalar(random.Pick(kRangeScalarTypes), end),
                .step = Scalar(random.Pick(kRangeScalarTypes), step),
                .type = type,
                .layout = RandomOutputLayout(random),
                .seed = random.Next()};
    const Real steps = (c.end.Get(0).real() - c.start.Get(0).real()) / c.step.Get(0).real();
    if (steps > 0 && steps <= max_length) return c;
  }
}

TEST(Range, RandomScalars) {
  Random random(41);
  for (const aclDataType type : kRangeTypes)
    for (int i = 0; i < 100; ++i) ASSERT_TRUE(CheckRange(RandomCase(random, type, 5000)));
}

TEST(Range, LongOutputs) {
  Random random(42);
  for (const aclDataType type : kRangeTypes) {
    for (RangeCase c : {MakeRange(ACL_INT32, 50000, -random.LogBetween(50000, 900000), -3, type),
                        MakeRange(ACL_DOUBLE, -0.7, random.LogBetween(3000, 30000), 0.1, type)}) {
      c.layout = RandomOutputLayout(random);
      ASSERT_TRUE(CheckRange(c));
    }
  }
}

void ExpectRange(RangeCase c, const std::vector<Real>& known_out = {}) {
  c.known_out = known_out;
  for (const Layout layout : kOutputLayouts) {
    c.layout = layout;
    ASSERT_TRUE(CheckRange(c));
  }
}

TEST(Range, LengthDependsOnPrecision) {
  for (const aclDataType type : kRangeTypes) {
    for (const int sign : {1, -1}) {
      const RangeCase in_float = MakeRange(ACL_FLOAT, 0, sign, sign * 0.1, type);
      const RangeCase in_double = MakeRange(ACL_DOUBLE, 0, sign * 0.3, sign * 0.1, type);
      RangeCase mixed = in_float;
      mixed.start = Scalar(ACL_DOUBLE, 0);
      for (const auto& [c, length] :
           {std::pair{in_float, 11}, std::pair{in_double, 3}, std::pair{mixed, 10}}) {
        ASSERT_EQ(ReferenceLength(c), length);
        ExpectRange(c);
      }
    }
  }
}

TEST(Range, HalfTypesDoNotDrift) {
  for (const aclDataType scalars : {ACL_INT32, ACL_FLOAT}) {
    ExpectRange(MakeRange(scalars, 2049, 2052, 1, ACL_FLOAT16), {2048, 2050, 2052, 2052});
    ExpectRange(MakeRange(scalars, 2049, 2112, 1, ACL_FLOAT16));
    ExpectRange(MakeRange(scalars, 260, 257, -1, ACL_BF16), {260, 260, 258, 256});
    ExpectRange(MakeRange(scalars, 257, 400, 1, ACL_BF16));
    ExpectRange(MakeRange(scalars, 65518, 65520, 1, ACL_FLOAT16), {65504, 65504, INFINITY});
  }
}

TEST(Range, SpanMayOverflow) {
  constexpr Real k = 0x1p61L;
  for (const aclDataType type : {ACL_INT64, ACL_DOUBLE, ACL_FLOAT, ACL_BF16}) {
    ExpectRange(MakeRange(ACL_INT64, -3 * k, 3 * k, 2 * k, type), {-3 * k, -k, k, 3 * k});
    ExpectRange(MakeRange(ACL_INT64, 3 * k, -3 * k, -2 * k, type), {3 * k, k, -k, -3 * k});
    ExpectRange(MakeRange(ACL_INT64, INT64_MAX, INT64_MIN, INT64_MIN, type), {INT64_MAX, -1});
    ExpectRange(MakeRange(ACL_INT64, INT64_MIN, INT64_MAX, 0x1p57L + 12345, type));
  }
  ExpectRange(MakeRange(ACL_INT32, INT32_MIN, INT32_MAX, 0x1p24L + 1, ACL_INT32));
  ExpectRange(MakeRange(ACL_INT8, -128, 127, 85, ACL_INT32), {-128, -43, 42, 127});
}

// Each range crosses a point halfway between two values of out's type, in steps that a wider float would
// lose.
TEST(Range, RoundsOnce) {
  ExpectRange(MakeRange(ACL_INT64, 0x1p53L - 40, 0x1p53L + 40, 1, ACL_INT64));
  for (const aclDataType type : {ACL_FLOAT16, ACL_BF16, ACL_FLOAT, ACL_DOUBLE}) {
    const Real tie = 1 + std::ldexp(1.0L, -Info(type).fraction_bits - 1);
    ExpectRange(MakeRange(ACL_INT64, 0x1p60L * tie - 40, 0x1p60L * tie + 40, 1, type));
    ExpectRange(MakeRange(ACL_DOUBLE, tie - 0x1p-40L, tie + 0x1p-40L, 0x1p-45L, type));
  }
}

TEST(Range, ProductAndSumAreNotFused) {
  // Ten times the double 0.1 rounds to exactly 1; fused, the last element would be 2^-54.
  const RangeCase c = MakeRange(ACL_DOUBLE, -1, 0, 0.1, ACL_DOUBLE);
  ASSERT_EQ(ReferenceLength(c), 11);
  ExpectRange(c);
}

TEST(Range, FractionalStepTruncatesEachElement) {
  for (const aclDataType type : {ACL_INT32, ACL_INT64}) {
    for (const aclDataType scalars : {ACL_FLOAT16, ACL_BF16, ACL_FLOAT, ACL_DOUBLE}) {
      ExpectRange(MakeRange(scalars, 1, 2, 0.25, type), {1, 1, 1, 1, 2});
      ExpectRange(MakeRange(scalars, 1, -2, -0.75, type), {1, 0, 0, -1, -2});
    }
  }
}

TEST(Range, ShortestRanges) {
  ExpectRange(MakeRange(ACL_BOOL, 0, 1, 1, ACL_INT32), {0, 1});
  ExpectRange(MakeRange(ACL_INT32, 5, 6, 100, ACL_INT32), {5});
}

Call RangeCall(aclDataType scalars, Real start, Real end, Real step, int64_t length,
               aclDataType out = ACL_FLOAT) {
  return {"aclnnRange",
          {{"start", Role::kScalar, scalars, {}, start},
           {"end", Role::kScalar, scalars, {}, end},
           {"step", Role::kScalar, scalars, {}, step},
           {"out", Role::kOutput, out, {length}}},
          [](const Handles& h, uint64_t* size, aclOpExecutor** executor) {
            return aclnnRangeGetWorkspaceSize(h.Scalar("start"), h.Scalar("end"), h.Scalar("step"),
                                              h.Tensor("out"), size, executor);
          },
          aclnnRange};
}

TEST(RangeArguments, CommonRules) { ExpectCommonRules(RangeCall(ACL_FLOAT, 0, 9, 1, 10)); }

TEST(RangeArguments, Types) {
  const Call call = RangeCall(ACL_FLOAT, 0, 1, 1, 2);
  for (const char* scalar : {"start", "end", "step"}) ExpectTypes(call, {scalar}, kRangeScalarTypes);
  ExpectTypes(call, {"out"}, kRangeTypes);
}

TEST(RangeArguments, RefusalStatesTheLength) {
  for (const Shape& shape : {Shape{36}, Shape{38}, Shape{0}, Shape{}, Shape{2, 37}})
    EXPECT_TRUE(Refused(RangeCall(ACL_INT32, 4, 40, 1, 0).WithShape("out", shape), {"out", "37"}));
  EXPECT_TRUE(Accepted(RangeCall(ACL_INT32, 4, 40, 1, 0).WithShape("out", {1, 37})));
  EXPECT_TRUE(Refused(RangeCall(ACL_FLOAT, 0, 1, 0.1, 10), {"out", "11", "float", "double"}));
  EXPECT_TRUE(Refused(RangeCall(ACL_INT64, INT64_MIN, INT64_MAX, 1, 0), {}));  // 2^64 wraps to 0.
  EXPECT_TRUE(Refused(RangeCall(ACL_DOUBLE, 0, 1e300, 1e-300, 1), {}));
}

TEST(Range, EqualBoundsGiveOneElement) {
  for (const aclDataType type : {ACL_INT64, ACL_FLOAT, ACL_DOUBLE}) {
    for (const Real step : {1, -2}) {
      RangeCase c = MakeRange(type, 3, 3, step, ACL_FLOAT);
      c.known_out = {3};
      EXPECT_TRUE(CheckRange(c));
    }
  }
}

TEST(RangeArguments, StepMustLeadToEnd) {
  for (const aclDataType type : {ACL_INT8, ACL_INT64, ACL_FLOAT16, ACL_FLOAT, ACL_DOUBLE}) {
    EXPECT_TRUE(Refused(RangeCall(type, 0, 4, 0, 1), {"step"}));
    EXPECT_TRUE(Refused(RangeCall(type, 0, 4, -1, 5), {"step"}));
    EXPECT_TRUE(Refused(RangeCall(type, 4, 0, 1, 5), {"step"}));
    EXPECT_TRUE(Refused(RangeCall(type, 4, 4, 0, 1), {"step"}));
  }
}

TEST(RangeArguments, ScalarsMustBeFinite) {
  for (const aclDataType type : {ACL_FLOAT16, ACL_BF16, ACL_FLOAT, ACL_DOUBLE}) {
    for (const char* scalar : {"start", "end", "step"}) {
      for (const Real bad : {INFINITY, -INFINITY, NAN}) {
        Call call = RangeCall(type, 0, 1, 2, 1);
        call[scalar].value = bad;
        EXPECT_TRUE(Refused(call, {scalar})) << bad;
      }
    }
  }
}

TEST(RangeArguments, ValuesMustFitAnIntegerOut) {
  for (const aclDataType type : {ACL_INT64, ACL_DOUBLE}) {
    EXPECT_TRUE(Refused(RangeCall(type, 0x1p31L - 2, 0x1p31L, 1, 3, ACL_INT32), {"out"}));
    EXPECT_TRUE(Refused(RangeCall(type, -0x1p31L - 1, -0x1p31L, 1, 2, ACL_INT32), {"out"}));
    ExpectRange(MakeRange(type, 0x1p31L - 3, 0x1p31L, 2, ACL_INT32),
                {0x1p31L - 3, 0x1p31L - 1});  // End is not reached.
  }
  EXPECT_TRUE(Refused(RangeCall(ACL_DOUBLE, 0, 0x1p63L, 0x1p62L, 3, ACL_INT64), {"out"}));
  ExpectRange(MakeRange(ACL_DOUBLE, 0, -0x1p63L, -0x1p62L, ACL_INT64), {0, -0x1p62L, -0x1p63L});
}

}  // namespace
}  // namespace foothill::test
