#include <cmath>
#include <limits>

#include "aclnnop/aclnn_range.h"
#include "ops/lenient.h"
#include "ops/operator.h"

namespace foothill {
namespace {

constexpr TypeSet kBoundTypes = kRealTypes - kWideUnsignedTypes;

constexpr Signature kRange{"aclnnRange",
                           {{"start", kBoundTypes},
                            {"end", kBoundTypes},
                            {"step", kBoundTypes},
                            {"out", kFloatingTypes | kIndexTypes}}};

// Holds every INT64 and every DOUBLE, so comparisons between them are exact.
using Exact = long double;
static_assert(std::numeric_limits<Exact>::digits >= 64);

struct Bounds {
  bool Any(TypeSet types) const {
    return types.Has(start.dtype) || types.Has(end.dtype) || types.Has(step.dtype);
  }

  // The whole steps from start to end, which is one less than the length.
  template <class Real>
  Exact StepsIn() const {
    return std::floor((ValueAs<Real>(end) - ValueAs<Real>(start)) / ValueAs<Real>(step));
  }

  Exact IntegerSteps() const {
    const uint64_t distance = ValueAs<uint64_t>(end) - ValueAs<uint64_t>(start);
    const auto stride = ValueAs<uint64_t>(step);
    const uint64_t steps = ValueAs<int64_t>(step) > 0 ? distance / stride : -distance / -stride;
    return steps;
  }

  Scalar start, end, step;
};

enum class EqualEnds { kRefused, kAllowed };

void RequireProgress(const Bounds& bounds, EqualEnds equal_ends) {
  const auto start = ValueAs<Exact>(bounds.start);
  const auto end = ValueAs<Exact>(bounds.end);
  const auto step = ValueAs<Exact>(bounds.step);
  Require(std::isfinite(start), "start is {}; expected a finite number", bounds.start);
  Require(std::isfinite(end), "end is {}; expected a finite number", bounds.end);
  Require(std::isfinite(step) && step != 0, "step is {}; expected a finite number other than 0", bounds.step);
  if (start == end && equal_ends == EqualEnds::kAllowed) return;
  Require(start != end, "start and end are both {}; they must differ", bounds.start);
  Require((step > 0) == (end > start), "step is {}, but start is {} and end is {}; expected a {} step",
          bounds.step, bounds.start, bounds.end, end > start ? "positive" : "negative");
}

int64_t Length(const Bounds& bounds) {
  const Exact steps = !bounds.Any(kFloatingTypes)    ? bounds.IntegerSteps()
                      : bounds.Any({DType::kDouble}) ? bounds.StepsIn<double>()
                                                     : bounds.StepsIn<float>();
  Require(steps < std::numeric_limits<int64_t>::max(),
          "start {}, end {} and step {} give a length that overflows", bounds.start, bounds.end, bounds.step);
  return static_cast<int64_t>(steps) + 1;
}

void RequireLength(const Bounds& bounds, const Tensor& out) {
  const int64_t length = Length(bounds);
  if (out.rank() == 1 && out.shape[0] == length) return;

  const bool in_double = bounds.Any({DType::kDouble});
  const Exact other_steps = in_double ? bounds.StepsIn<float>() : bounds.StepsIn<double>();
  std::string disagreement;
  if (bounds.Any(kFloatingTypes) && other_steps != length - 1) {
    disagreement = fmt::format(" (the length is computed in {}; in {} it would be {:.0f})",
                               in_double ? "double" : "float", in_double ? "float" : "double",
                               static_cast<double>(other_steps) + 1);
  }
  Refuse("out has shape {}, but start {}, end {} and step {} give {} elements{}; expected [{}]", out.shape,
         bounds.start, bounds.end, bounds.step, length, disagreement, length);
}

// The sequence is monotonic, so its ends decide.
void RequireValuesFit(const RangeKernel& kernel) {
  const Exact limit = kernel.out.dtype == DType::kInt32 ? 0x1p31L : 0x1p63L;
  for (const int64_t i : {int64_t{0}, kernel.out.Count() - 1}) {
    const Scalar value = kernel.integral ? Scalar::Of(DType::kInt64, kernel.Element<int64_t>(i))
                                         : Scalar::Of(DType::kDouble, kernel.Element<double>(i));
    const auto exact = ValueAs<Exact>(value);
    Require(-limit - 1 < exact && exact < limit,
            "element {} would be {}, which is beyond the range of out's type, {}", i, value,
            kernel.out.dtype);
  }
}

template <EqualEnds kEqualEnds>
void PlanRange(PlanBuilder& plan, const Scalar& start, const Scalar& end, const Scalar& step,
               const Tensor& out) {
  const Bounds bounds{start, end, step};
  RequireProgress(bounds, kEqualEnds);
  RequireLength(bounds, out);
  const RangeKernel kernel{.out = out,
                           .integral = !bounds.Any(kFloatingTypes),
                           .integer_start = ValueAs<int64_t>(start),
                           .integer_step = ValueAs<int64_t>(step),
                           .start = ValueAs<double>(start),
                           .step = ValueAs<double>(step)};
  if (kIndexTypes.Has(out.dtype)) RequireValuesFit(kernel);
  plan.Write(out);
  plan.Add<RangeKernel>(kernel);
}

}  // namespace

aclnnStatus lenient::RangePhaseOne(const aclScalar* start, const aclScalar* end, const aclScalar* step,
                                   aclTensor* out, uint64_t* workspace_size, aclOpExecutor** executor) {
  return PhaseOne(kRange, PlanRange<EqualEnds::kAllowed>, workspace_size, executor, start, end, step, out);
}

aclnnStatus lenient::RangeLength(const Scalar& start, const Scalar& end, const Scalar& step,
                                 int64_t& length) {
  return Guard(kRange.name, [&] {
    const DefaultFloatMode float_mode;
    const Parameter* parameter = kRange.parameters;
    for (const Scalar* scalar : {&start, &end, &step}) RequireType(*parameter++, scalar->dtype);
    const Bounds bounds{start, end, step};
    RequireProgress(bounds, EqualEnds::kAllowed);
    length = Length(bounds);
  });
}

}  // namespace foothill

aclnnStatus aclnnRangeGetWorkspaceSize(const aclScalar* start, const aclScalar* end, const aclScalar* step,
                                       aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PhaseOne(foothill::kRange, foothill::PlanRange<foothill::EqualEnds::kRefused>, workspaceSize,
                  executor, start, end, step, out);
}

FOOTHILL_PHASE_TWO(aclnnRange, foothill::kRange)
