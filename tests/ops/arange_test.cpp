// Arange shares Range's arithmetic, so these are about its length, and its further types.
#include <cmath>

#include "aclnnop/aclnn_arange.h"
#include "range_check.h"
#include "support/call.h"

namespace foothill::test {
namespace {

std::vector<aclDataType> OutTypes() {
  std::vector<aclDataType> types = RealTypes();
  std::erase(types, ACL_BOOL);
  return types;
}

// Saturates an integer type.
Real Nearest(aclDataType type, Real value) { return Scalar(type, value).Get(0).real(); }

void ExpectArange(RangeCase c, const std::vector<Real>& known_out = {}) {
  c.known_out = known_out;
  for (const Layout layout : {Layout::kDense, Layout::kOffset, Layout::kEveryOther, Layout::kReversed}) {
    c.layout = layout;
    ASSERT_TRUE(CheckRange(c));
  }
}

// Narrow scalar types round and saturate what they are given, so this draws until the three make a range.
RangeCase RandomCase(Random& random, aclDataType type) {
  const Real low = Nearest(type, -30000);
  const Real high = Nearest(type, 30000);
  const auto draw = [&](Real value) { return Scalar(random.Pick(RealTypes()), value); };
  for (;;) {
    const Real start = random.Uniform(low, high);
    const Real end = random.Uniform(low, high);
    RangeCase c{.start = draw(start),
                .end = draw(end),
                .step = draw((end - start) / random.LogBetween(1, 3000)),
                .type = type,
                .layout = RandomOutputLayout(random),
                .seed = random.Next(),
                .arange = true};
    const auto [from, to] = std::pair(c.start.Get(0).real(), c.end.Get(0).real());
    const Real steps = (to - from) / c.step.Get(0).real();
    if (steps >= 0 && steps <= 5000 && std::min(from, to) >= low && std::max(from, to) <= high) return c;
  }
}

TEST(Arange, RandomScalars) {
  Random random(330);
  for (const aclDataType type : OutTypes())
    for (int i = 0; i < 50; ++i) ASSERT_TRUE(CheckRange(RandomCase(random, type)));
}

// Float has only every 64th integer here. A caller may have counted either way.
TEST(Arange, IntegerBoundsThatFloatCannotHold) {
  for (const bool arange : {true, false}) {
    for (const bool in_double : {true, false}) {
      const RangeCase c{.start = Scalar(ACL_INT64, 1e9),
                        .end = Scalar(ACL_INT64, 1e9 + 100),
                        .step = Scalar(ACL_FLOAT, 1),
                        .type = ACL_INT64,
                        .arange = arange,
                        .counts_in_double = in_double};
      EXPECT_EQ(ReferenceLength(c), (in_double ? 100 : 128) + (arange ? 0 : 1));
      ExpectArange(c);
    }
  }
}

TEST(Arange, StopsShortOfEnd) {
  for (const aclDataType scalars : {ACL_INT8, ACL_INT64, ACL_BF16, ACL_DOUBLE}) {
    ExpectArange(MakeArange(scalars, 0, 6, 2, ACL_INT32), {0, 2, 4});
    ExpectArange(MakeArange(scalars, 0, 7, 2, ACL_INT32), {0, 2, 4, 6});
    ExpectArange(MakeArange(scalars, 1, -5, -3, ACL_INT32), {1, -2});
    ExpectArange(MakeArange(scalars, 5, 6, 100, ACL_INT32), {5});
  }
  ExpectArange(MakeArange(ACL_BOOL, 0, 1, 1, ACL_UINT8), {0});
}

// Out's type need not hold a start that is never written.
TEST(Arange, EqualBoundsGiveNothing) {
  for (const aclDataType scalars : {ACL_INT32, ACL_FLOAT})
    for (const int step : {1, -1})
      for (const aclDataType type : {ACL_UINT8, ACL_FLOAT})
        ExpectArange(MakeArange(scalars, -300, -300, step, type));
}

TEST(Arange, LengthDependsOnPrecision) {
  const RangeCase in_float = MakeArange(ACL_FLOAT, 1, 1.3, 0.1, ACL_FLOAT);
  const RangeCase in_double = MakeArange(ACL_DOUBLE, 1, 1.3, 0.1, ACL_FLOAT);
  EXPECT_EQ(ReferenceLength(in_float), 3);
  EXPECT_EQ(ReferenceLength(in_double), 4);
  ExpectArange(in_float);
  ExpectArange(in_double);
}

TEST(Arange, SpanMayOverflow) {
  ExpectArange(MakeArange(ACL_INT64, INT64_MIN, INT64_MAX, INT64_MAX, ACL_INT64),
               {INT64_MIN, -1, INT64_MAX - 1});
  ExpectArange(MakeArange(ACL_INT64, INT64_MAX, INT64_MIN, INT64_MIN, ACL_INT64), {INT64_MAX, -1});
  ExpectArange(MakeArange(ACL_UINT64, 0x1p63L - 40, 0x1p63L - 1, 1, ACL_UINT64));
  ExpectArange(MakeArange(ACL_DOUBLE, 0, 0x1p64L, 0x1p58L, ACL_UINT64));
}

TEST(Arange, LongOutputs) {
  for (const aclDataType type : {ACL_UINT8, ACL_INT16, ACL_UINT64})
    EXPECT_TRUE(CheckRange(MakeArange(ACL_DOUBLE, 0.3, 255, 0.0015, type)));
  EXPECT_TRUE(CheckRange(MakeArange(ACL_INT32, 0, 170000, 1, ACL_UINT32)));
}

Call ArangeCall(aclDataType scalars, Real start, Real end, Real step, int64_t length,
                aclDataType out = ACL_FLOAT) {
  return CallOf(
      "aclnnArange", aclnnArangeGetWorkspaceSize, aclnnArange,
      Argument{"start", Role::kScalar, scalars, {}, start}, Argument{"end", Role::kScalar, scalars, {}, end},
      Argument{"step", Role::kScalar, scalars, {}, step}, Argument{"out", Role::kOutput, out, {length}});
}

TEST(ArangeArguments, CommonRules) { ExpectCommonRules(ArangeCall(ACL_FLOAT, 0, 9, 1, 9)); }

TEST(ArangeArguments, Types) {
  const Call call = ArangeCall(ACL_FLOAT, 0, 1, 1, 1);
  for (const char* scalar : {"start", "end", "step"}) ExpectTypes(call, {scalar}, RealTypes());
  ExpectTypes(call, {"out"}, OutTypes());
}

TEST(ArangeArguments, RefusalStatesTheLength) {
  for (const Shape& shape : {Shape{35}, Shape{37}, Shape{0}, Shape{}, Shape{37, 1}, Shape{2, 17}})
    EXPECT_TRUE(Refused(ArangeCall(ACL_INT32, 4, 40, 1, 0).WithShape("out", shape), {"out", "[36]"}));
  // torch_npu passes the caller's out, in any shape that has the right count.
  EXPECT_TRUE(Accepted(ArangeCall(ACL_INT32, 4, 40, 1, 0).WithShape("out", {2, 18})));
  EXPECT_TRUE(Refused(ArangeCall(ACL_INT32, 4, 4, 1, 1), {"out", "[0]"}));
  EXPECT_TRUE(Refused(ArangeCall(ACL_DOUBLE, 1, 1.3, 0.1, 3), {"out", "[4]", "float", "double"}));
  EXPECT_TRUE(Refused(ArangeCall(ACL_INT64, INT64_MIN, INT64_MAX, 1, 0), {"overflows"}));
  EXPECT_TRUE(Refused(ArangeCall(ACL_DOUBLE, 0, 1e300, 1e-300, 1), {"overflows"}));
}

TEST(ArangeArguments, StepMustLeadToEnd) {
  for (const aclDataType type : {ACL_INT8, ACL_FLOAT})
    for (const auto& [end, step] : {std::pair(4, 0), std::pair(0, 0), std::pair(4, -1), std::pair(-4, 1)})
      EXPECT_TRUE(Refused(ArangeCall(type, 0, end, step, 0), {Text("step is ", step)}));
}

TEST(ArangeArguments, ScalarsAreFiniteAndBelow2To63) {
  for (const char* scalar : {"start", "end", "step"}) {
    for (const Real bad : {Real{INFINITY}, Real{-INFINITY}, Real{NAN}, 0x1p63L}) {
      Call call = ArangeCall(std::isfinite(bad) ? ACL_UINT64 : ACL_FLOAT, 0, 1, 2, 1);
      call[scalar].value = bad;
      EXPECT_TRUE(Refused(call, {Text(scalar, " is ")})) << bad;
    }
  }
}

// The end is not an element, so it may lie outside.
TEST(ArangeArguments, ValuesMustFitAnIntegerOut) {
  for (const aclDataType type : {ACL_INT8, ACL_UINT8, ACL_INT16, ACL_UINT16, ACL_INT32, ACL_UINT32}) {
    for (const aclDataType scalars : {ACL_INT64, ACL_DOUBLE}) {
      for (const int sign : {1, -1}) {
        const Real limit = Nearest(type, sign * INFINITY);
        ExpectArange(MakeArange(scalars, limit - 99 * sign, limit + sign, sign, type));
        EXPECT_TRUE(
            Refused(ArangeCall(scalars, limit, limit + 2 * sign, sign, 2, type), {"out", Info(type).name}));
        EXPECT_TRUE(Refused(ArangeCall(scalars, limit + sign, limit - sign, -sign, 2, type),
                            {"out", Info(type).name}));
      }
    }
  }
  EXPECT_TRUE(Refused(ArangeCall(ACL_INT64, -1, 1, 1, 2, ACL_UINT64), {"out", "UINT64"}));
  EXPECT_TRUE(Refused(ArangeCall(ACL_DOUBLE, 0, 0x1p65L, 0x1p64L, 2, ACL_UINT64), {"out", "UINT64"}));
}

}  // namespace
}  // namespace foothill::test
