// Evenly spaced numbers. Range counts up to and including its end, and Arange stops short of it.
#include <cmath>
#include <limits>
#include "aclnnop/aclnn_logspace.h"
#include "core/convert.h"
#include "kernels/elementwise/binary-inl.h"
#include "ops/framework/term.h"

#include "aclnnop/aclnn_arange.h"
#include "aclnnop/aclnn_linspace.h"
#include "aclnnop/aclnn_range.h"
#include "core/view_algebra.h"
#include "ops/for_python.h"
#include "ops/framework/operator.h"
#include "ops/steps.h"

namespace foothill {
namespace {

constexpr TypeSet kBoundTypes = kRealTypes - kWideUnsignedTypes;

// Holds every INT64 and every DOUBLE, so comparisons between them are exact.
using Exact = long double;
static_assert(std::numeric_limits<Exact>::digits >= 64);

enum class End { kExcluded, kIncluded };

struct Bounds {
  bool Any(TypeSet types) const {
    return types.Has(start.dtype) || types.Has(end.dtype) || types.Has(step.dtype);
  }

  bool HasIntegerBeyondFloat() const {
    const auto is_one = [](const Scalar& bound) {
      return kIntegerTypes.Has(bound.dtype) && ValueAs<float>(bound) != ValueAs<Exact>(bound);
    };
    return is_one(start) || is_one(end) || is_one(step);
  }
  bool CountsInDouble() const { return Any({DType::kDouble}) || HasIntegerBeyondFloat(); }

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
  if (start == end) return bounds.ending == End::kExcluded ? 0 : 1;
  Require((step > 0) == (end > start), "step is {}, but start is {} and end is {}; expected a {} step",
          bounds.step, bounds.start, bounds.end, end > start ? "positive" : "negative");
  const Exact length = !bounds.Any(kFloatingTypes) ? bounds.IntegerLength()
                       : bounds.CountsInDouble()   ? bounds.LengthIn<double>()
                                                   : bounds.LengthIn<float>();
  Require(length < 0x1p63L, "start {}, end {} and step {} give a length that overflows", bounds.start,
          bounds.end, bounds.step);
  return static_cast<int64_t>(length);
}

// Gives the bounds that out's length was counted from.
Bounds RequireLength(const Bounds& bounds, const Tensor& out) {
  const int64_t length = Length(bounds);
  const auto is_as_long = [&](Exact wanted) { return out.Count() == wanted; };
  if (is_as_long(length)) return bounds;

  // For an integer `out`, torch_npu counts with truncated bounds.
  const auto truncated = [](const Scalar& bound) { return ConvertScalar(bound, DType::kInt64); };
  const Bounds whole{truncated(bounds.start), truncated(bounds.end), truncated(bounds.step), bounds.ending};
  if (kIntegerTypes.Has(out.dtype) && ValueAs<int64_t>(whole.step) != 0 && is_as_long(whole.IntegerLength()))
    return whole;

  const bool in_double = bounds.CountsInDouble();
  const Exact other_length = in_double ? bounds.LengthIn<float>() : bounds.LengthIn<double>();
  std::string disagreement;
  if (bounds.Any(kFloatingTypes) && other_length != length) {
    // A caller may have counted as the chip does, with its integers rounded to float.
    if (in_double && !bounds.Any({DType::kDouble}) && is_as_long(other_length)) return bounds;
    disagreement = fmt::format(" (the length is computed in {}; in {} it would be {:.0f})",
                               in_double ? "double" : "float", in_double ? "float" : "double",
                               static_cast<double>(other_length));
  }
  Refuse("out has shape {}, but start {}, end {} and step {} give {} elements{}; expected [{}]", out.shape,
         bounds.start, bounds.end, bounds.step, length, disagreement, length);
}

// Whether an integer type holds the value, once that is truncated.
bool Holds(DType type, Exact value) {
  const bool is_signed = kSignedTypes.Has(type);
  const Exact limit = static_cast<Exact>(uint64_t{1} << (8 * SizeOf(type) - 1)) * (is_signed ? 1 : 2);
  return (is_signed ? -limit : 0) - 1 < value && value < limit;
}

// For an integer `out`. The sequence is monotonic, so its ends decide.
void RequireValuesFit(const RangeKernel& kernel, const Tensor& out) {
  for (const int64_t i : {int64_t{0}, out.Count() - 1}) {
    const Scalar value = kernel.integral ? Scalar::Of(DType::kInt64, kernel.Element<int64_t>(i))
                                         : Scalar::Of(DType::kDouble, kernel.Element<double>(i));
    Require(Holds(out.dtype, ValueAs<Exact>(value)),
            "element {} would be {}, which is beyond the range of out's type, {}", i, value, out.dtype);
  }
}

template <End kEnding>
void PlanRange(PlanBuilder& plan, const Scalar& start, const Scalar& end, const Scalar& step,
               const Tensor& out) {
  const Bounds bounds = RequireLength({start, end, step, kEnding}, out);
  if (out.Count() == 0) return;

  const bool integral = !bounds.Any(kFloatingTypes);
  const DType exact_type = integral ? DType::kInt64 : DType::kDouble;
  const DType type = RangeKernel::kTypes.Has(out.dtype) ? out.dtype : exact_type;
  plan.ProduceAs(out, type, {1, {out.Count()}}, [&](const View& elements) {
    const RangeKernel kernel{.out = elements,
                             .integral = integral,
                             .integer_start = ValueAs<int64_t>(bounds.start),
                             .integer_step = ValueAs<int64_t>(bounds.step),
                             .start = ValueAs<double>(bounds.start),
                             .step = ValueAs<double>(bounds.step)};
    if (kIntegralTypes.Has(out.dtype)) RequireValuesFit(kernel, out);
    plan.Add<RangeKernel>(kernel);
  });
}

// For an integer `out` it is truncated, as in PyTorch.
Exact LinspaceBound(const char* name, const Scalar& scalar, const Tensor& out) {
  const Exact value = RequireNumber(name, scalar);
  if (!kIntegerTypes.Has(out.dtype)) return value;
  Require(Holds(out.dtype, value), "{} is {}, which is beyond the range of out's type, {}", name, scalar,
          out.dtype);
  return std::trunc(value);
}

// Each half counts from its own end, so both ends are exact.
void PlanLinspace(PlanBuilder& plan, const Scalar& start, const Scalar& end, int64_t steps,
                  const Tensor& out) {
  const Exact exact_start = LinspaceBound("start", start, out);
  const Exact exact_end = LinspaceBound("end", end, out);
  Require(steps >= 0, "steps is {}; it may not be negative", steps);
  RequireShape(out, {1, {steps}});
  if (steps == 0) return;

  const auto first = static_cast<double>(exact_start);
  const auto last = static_cast<double>(exact_end);
  const bool fits_double = first == exact_start && last == exact_end;
  // With two elements the step is not used, and may overflow.
  const auto step = static_cast<double>(steps > 2 ? (exact_end - exact_start) / (steps - 1) : 0);
  const bool is_direct = fits_double && RangeKernel::kTypes.Has(out.dtype);
  plan.Produce(out, is_direct ? out.dtype : DType::kDouble, [&](const View& elements) {
    const auto count = [&](const View& part, double from, double by) {
      if (part.Count() > 0) plan.Add<RangeKernel>(RangeKernel{.out = part, .start = from, .step = by});
    };
    const int64_t half = std::max<int64_t>(steps / 2, 1);
    count(Slice(elements, 0, 0, half), first, step);
    count(Slice(elements, 0, steps - 1, steps - half, -1), last, -step);
  });
  if (fits_double) return;
  AddFill(plan, Select(out, 0, steps - 1), end);
  AddFill(plan, Select(out, 0, 0), start);
}

aclnnStatus FindLength(const Signature& signature, const Bounds& bounds, int64_t& length) {
  return Guard(signature.name, [&] {
    const DefaultFloatMode float_mode;
    const Scalar* scalars[] = {&bounds.start, &bounds.end, &bounds.step};
    for (size_t i = 0; i < std::size(scalars); ++i)
      RequireType({signature.parameters[i].name}, scalars[i]->dtype, signature.parameters[i].types);
    length = Length(bounds);
  });
}

void PlanLogspace(PlanBuilder& plan, const Scalar& start, const Scalar& end, int64_t steps, double base,
                  const Tensor& out) {
  const Term exponents(plan, plan.Temporary(DType::kDouble, out.shape));
  PlanLinspace(plan, start, end, steps, {exponents, out.name});
  exponents.EvaluateInto(out, kOperation<plain::binary::Power>, {base, exponents});
}

}  // namespace

FOOTHILL_OPERATOR(Range, PlanRange<End::kIncluded>, Value(start, kBoundTypes), Value(end, kBoundTypes),
                  Value(step, kBoundTypes), Out(out, RangeKernel::kTypes))
FOOTHILL_OPERATOR(Arange, PlanRange<End::kExcluded>, Value(start, kRealTypes), Value(end, kRealTypes),
                  Value(step, kRealTypes), Out(out, kNumberTypes))
FOOTHILL_OPERATOR(Linspace, PlanLinspace, Value(start, kRealTypes), Value(end, kRealTypes), Value(steps),
                  Out(out, kNumberTypes))
FOOTHILL_OPERATOR(LogSpace, PlanLogspace, Value(start, kRealTypes), Value(end, kRealTypes), Value(steps),
                  Value(base), Out(result, kNumberTypes))

aclnnStatus for_python::RangeLength(const Scalar& start, const Scalar& end, const Scalar& step,
                                    int64_t& length) {
  return FindLength(kRangeSignature, {start, end, step, End::kIncluded}, length);
}

aclnnStatus for_python::ArangeLength(const Scalar& start, const Scalar& end, const Scalar& step,
                                     int64_t& length) {
  return FindLength(kArangeSignature, {start, end, step, End::kExcluded}, length);
}

}  // namespace foothill
