#include <algorithm>
#include <cfloat>
#include <cmath>
#include "aclnnop/aclnn_logspace.h"
#include "ops/table/composed.h"

#include "aclnnop/aclnn_arange.h"
#include "aclnnop/aclnn_linspace.h"
#include "aclnnop/aclnn_range.h"
#include "ops/range_check.h"
#include "ops/table/draws.h"

namespace foothill::test {
namespace {

// Short enough for the narrowest integer type.
template <bool kArange>
testing::AssertionResult TryRange(Random& random, const Trial& trial) {
  const int64_t most =
      Info(trial.type).IsIntegral() && Info(trial.type).bytes <= 2 ? 100 : Count(trial.shape);
  const Real start = random.Between(0, 20);
  const Real step = trial.mixed ? 0.25 : 1;
  const Real end = start + step * std::max<int64_t>(std::min(Count(trial.shape), most), kArange ? 0 : 1);
  RangeCase c =
      (kArange ? MakeArange : MakeRange)(trial.mixed ? ACL_DOUBLE : ACL_INT64, start, end, step, trial.type);
  c.layout = trial.views.out;
  c.seed = trial.views.seed;
  return CheckRange(c);
}

// The scalars' types decide the length, which the operators' own tests cover.
template <bool kArange>
Values DrawRange(const Row& row, Random& /*random*/, const Trial& trial) {
  const auto number = [](int64_t value) { return In(Scalar(ACL_INT64, static_cast<Real>(value)), {}); };
  const int64_t length = Count(trial.shape);
  Value out = Out(trial.type, {length}, row.types);
  out.quirks.may_have_any_shape = true;  // Of the right count.
  return {number(1), number(length + (kArange ? 1 : 0)), number(1), out};
}

Values DrawLinspace(const Row& /*row*/, Random& random, const Trial& trial) {
  const Real least = Info(trial.type).family == Family::kUnsigned || !trial.mixed ? 0 : -100;
  const auto bound = [&] {
    return In(Scalar(trial.mixed ? random.Pick(RealTypes()) : ACL_DOUBLE, random.Uniform(least, 100)),
              RealTypes());
  };
  return {bound(), bound(), Count(trial.shape), Out(trial.type, {Count(trial.shape)}, NumberTypes())};
}

// The ends are exact.
std::vector<Expected> ExpectLinspace(const Row& /*row*/, const Values& arguments) {
  const HostTensor& out = arguments[3].tensor();
  const auto bound = [&](int i) {
    return out.info().IsIntegral() ? std::trunc(arguments[i].tensor().Get(0).real())
                                   : arguments[i].tensor().Get(0).real();
  };
  HostTensor low(ACL_DOUBLE, out.shape());
  HostTensor high = low;
  for (int64_t i = 0, last = out.size() - 1; i <= last; ++i) {
    const Real value = i == 0 ? bound(0) : i == last ? bound(1) : bound(0) + (bound(1) - bound(0)) * i / last;
    const Real error =
        i == 0 || i == last ? 0 : 2 * DBL_EPSILON * (std::fabs(bound(0)) + std::fabs(bound(1)));
    low.Set(i, value - error);
    high.Set(i, value + error);
  }
  return {{low, high}};
}

Values DrawLogspace(Drawing& d) {
  return {d.Number(-3, 3), d.Number(-3, 3), Count(d.shape()), d.Choose({10, 2, 0.5}),
          Out(d.trial.type, {}, NumberTypes())};
}

Fields Logspace(const Values& a) {
  Field powers(Shape{a[2].integer});
  const Approx step = Approx(NumberIn(a[1]) - NumberIn(a[0])) / std::max<Real>(powers.size() - 1, 1);
  for (int64_t i = 0; i < powers.size(); ++i)
    powers[i] = Exp((step * i + NumberIn(a[0]) + Approx::Rounded(0, 6)) * Log(a[3].number));
  return {powers};
}

}  // namespace

std::vector<Row> SequenceRows() {
  return {
      ROW(Range, (const aclScalar* start, const aclScalar* end, const aclScalar* step, aclTensor* out),
          {.types = kRangeTypes,
           .out_types = {},
           .draw = DrawRange<false>,
           .check = TryRange<false>,
           .is_core = true}),
      ROW(Arange, (const aclScalar* start, const aclScalar* end, const aclScalar* step, aclTensor* out),
          {.types = NumberTypes(), .out_types = {}, .draw = DrawRange<true>, .check = TryRange<true>}),
      ROW(Linspace, (const aclScalar* start, const aclScalar* end, int64_t steps, aclTensor* out),
          {.types = NumberTypes(), .out_types = {}, .draw = DrawLinspace, .expect = ExpectLinspace}),
      ROW(LogSpace,
          (const aclScalar* start, const aclScalar* end, int64_t steps, double base, const aclTensor* result),
          Composed(DrawLogspace, Logspace).OnCuda()),
  };
}

}  // namespace foothill::test
