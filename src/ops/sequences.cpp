// Range, which counts up to and including its end, and Arange, which stops short of it.
#include <cmath>
#include <limits>

#include "aclnnop/aclnn_arange.h"
#include "aclnnop/aclnn_range.h"
#include "ops/for_python.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

constexpr TypeSet kBoundTypes = kRealTypes - kWideUnsignedTypes;

constexpr Signature kRange{
    "aclnnRange",
    {{"start", kBoundTypes}, {"end", kBoundTypes}, {"step", kBoundTypes}, {"out", RangeKernel::kTypes}}};

constexpr Signature kArange{"aclnnArange",
                            {{"start", kRealTypes},
                             {"end", kRealTypes},
                             {"step", kRealTypes},
                             {"out", kRealTypes - TypeSet{DType::kBool}}}};

// Holds every INT64 and every DOUBLE, so comparisons between them are exact.
using Exact = long double;
static_assert(std::numeric_limits<Exact>::digits >= 64);

enum class End {
  kExcluded,
  kIncluded,
  kIncludedAndDistinct,  // It may not equal the start.
};

struct Bounds {
  bool Any(TypeSet types) const {
    return types.Has(start.dtype) || types.Has(end.dtype) || types.Has(step.dtype);
  }

  template <class Real>
  Exact LengthIn() const {
    const Real steps = (ValueAs<Real>(end) - ValueAs<Real>(start)) / ValueAs<Real>(step);
    return ending == End::kExcluded ? Exact{std::ceil(steps)} : Exact{std::floor(steps)} + 1;
  }

  Exact IntegerLength() const {
    const uint64_t sign = ValueAs<int64_t>(step) > 0 ? 1 : -1;
    const uint64_t distance = sign * (ValueAs<uint64_t>(end) - ValueAs<uint64_t>(start));
    const uint64_t stride = sign * ValueAs<uint64_t>(step);
    const uint64_t whole_steps = distance / stride;
    return static_cast<Exact>(whole_steps) + (ending == End::kExcluded && distance % stride == 0 ? 0 : 1);
  }

  Scalar start, end, step;
  End ending;
};

Exact RequireNumber(const char* name, const Scalar& scalar) {
  const auto value = ValueAs<Exact>(scalar);
  Require(std::isfinite(value), "{} is {}; expected a finite number", name, scalar);
  Require(scalar.dtype != DType::kUint64 || value < 0x1p63L, "{} is {}; expected an integer below 2^63", name,
          scalar);
  return value;
}

int64_t Length(const Bounds& bounds) {
  const Exact start = RequireNumber("start", bounds.start);
  const Exact end = RequireNumber("end", bounds.end);
  const auto step = ValueAs<Exact>(bounds.step);
  Require(std::isfinite(step) && step != 0, "step is {}; expected a finite number other than 0", bounds.step);
  RequireNumber("step", bounds.step);
  if (start == end) {
    Require(bounds.ending != End::kIncludedAndDistinct, "start and end are both {}; they must differ",
            bounds.start);
    return bounds.ending == End::kExcluded ? 0 : 1;
  }
  Require((step > 0) == (end > start), "step is {}, but start is {} and end is {}; expected a {} step",
          bounds.step, bounds.start, bounds.end, end > start ? "positive" : "negative");
  const Exact length = !bounds.Any(kFloatingTypes)    ? bounds.IntegerLength()
                       : bounds.Any({DType::kDouble}) ? bounds.LengthIn<double>()
                                                      : bounds.LengthIn<float>();
  Require(length < 0x1p63L, "start {}, end {} and step {} give a length that overflows", bounds.start,
          bounds.end, bounds.step);
  return static_cast<int64_t>(length);
}

void RequireLength(const Bounds& bounds, const Tensor& out) {
  const int64_t length = Length(bounds);
  if (out.rank() == 1 && out.shape[0] == length) return;

  const bool in_double = bounds.Any({DType::kDouble});
  const Exact other_length = in_double ? bounds.LengthIn<float>() : bounds.LengthIn<double>();
  std::string disagreement;
  if (bounds.Any(kFloatingTypes) && other_length != length) {
    disagreement = fmt::format(" (the length is computed in {}; in {} it would be {:.0f})",
                               in_double ? "double" : "float", in_double ? "float" : "double",
                               static_cast<double>(other_length));
  }
  Refuse("out has shape {}, but start {}, end {} and step {} give {} elements{}; expected [{}]", out.shape,
         bounds.start, bounds.end, bounds.step, length, disagreement, length);
}

// For an integer `out`. The sequence is monotonic, so its ends decide.
void RequireValuesFit(const RangeKernel& kernel, const Tensor& out) {
  const bool is_signed = kSignedTypes.Has(out.dtype);
  const Exact limit = static_cast<Exact>(uint64_t{1} << (8 * SizeOf(out.dtype) - 1)) * (is_signed ? 1 : 2);
  const Exact lowest = is_signed ? -limit : 0;
  for (const int64_t i : {int64_t{0}, out.Count() - 1}) {
    const Scalar value = kernel.integral ? Scalar::Of(DType::kInt64, kernel.Element<int64_t>(i))
                                         : Scalar::Of(DType::kDouble, kernel.Element<double>(i));
    const auto exact = ValueAs<Exact>(value);
    Require(lowest - 1 < exact && exact < limit,
            "element {} would be {}, which is beyond the range of out's type, {}", i, value, out.dtype);
  }
}

template <End kEnding>
void PlanRange(PlanBuilder& plan, const Scalar& start, const Scalar& end, const Scalar& step,
               const Tensor& out) {
  const Bounds bounds{start, end, step, kEnding};
  RequireLength(bounds, out);
  if (out.Count() == 0) return;

  plan.Write(out);
  const bool integral = !bounds.Any(kFloatingTypes);
  const DType exact_type = integral ? DType::kInt64 : DType::kDouble;
  plan.Produce(out, RangeKernel::kTypes.Has(out.dtype) ? out.dtype : exact_type, [&](const View& elements) {
    const RangeKernel kernel{.out = elements,
                             .integral = integral,
                             .integer_start = ValueAs<int64_t>(start),
                             .integer_step = ValueAs<int64_t>(step),
                             .start = ValueAs<double>(start),
                             .step = ValueAs<double>(step)};
    if (kIntegralTypes.Has(out.dtype)) RequireValuesFit(kernel, out);
    plan.Add<RangeKernel>(kernel);
  });
}

aclnnStatus FindLength(const Signature& signature, const Bounds& bounds, int64_t& length) {
  return Guard(signature.name, [&] {
    const DefaultFloatMode float_mode;
    const Parameter* parameter = signature.parameters;
    for (const Scalar* scalar : {&bounds.start, &bounds.end, &bounds.step})
      RequireType(*parameter++, scalar->dtype);
    length = Length(bounds);
  });
}

}  // namespace

aclnnStatus for_python::RangePhaseOne(const aclScalar* start, const aclScalar* end, const aclScalar* step,
                                      aclTensor* out, uint64_t* workspace_size, aclOpExecutor** executor) {
  return PhaseOne(kRange, PlanRange<End::kIncluded>, workspace_size, executor, start, end, step, out);
}

aclnnStatus for_python::RangeLength(const Scalar& start, const Scalar& end, const Scalar& step,
                                    int64_t& length) {
  return FindLength(kRange, {start, end, step, End::kIncluded}, length);
}

aclnnStatus for_python::ArangeLength(const Scalar& start, const Scalar& end, const Scalar& step,
                                     int64_t& length) {
  return FindLength(kArange, {start, end, step, End::kExcluded}, length);
}

}  // namespace foothill

aclnnStatus aclnnRangeGetWorkspaceSize(const aclScalar* start, const aclScalar* end, const aclScalar* step,
                                       aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PhaseOne(foothill::kRange, foothill::PlanRange<foothill::End::kIncludedAndDistinct>, workspaceSize,
                  executor, start, end, step, out);
}

FOOTHILL_PHASE_TWO(aclnnRange, foothill::kRange)

aclnnStatus aclnnArangeGetWorkspaceSize(const aclScalar* start, const aclScalar* end, const aclScalar* step,
                                        aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PhaseOne(foothill::kArange, foothill::PlanRange<foothill::End::kExcluded>, workspaceSize, executor,
                  start, end, step, out);
}

FOOTHILL_PHASE_TWO(aclnnArange, foothill::kArange)
