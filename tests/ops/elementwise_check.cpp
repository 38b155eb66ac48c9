#include "ops/elementwise_check.h"

#include <cmath>
#include <limits>

#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_div.h"
#include "aclnnop/aclnn_le_tensor.h"
#include "aclnnop/aclnn_masked_fill_scalar.h"
#include "ops/promotion.h"

namespace foothill::test {
namespace {

template <typename T>
HostTensor RealQuotients(const HostTensor& a, const HostTensor& b) {
  HostTensor result(a.type(), a.shape());
  for (int64_t i = 0; i < a.size(); ++i)
    result.Set(i, static_cast<T>(a.Get(i).real()) / static_cast<T>(b.Get(i).real()));
  return result;
}

// Smith's method is accurate in norm, except near the ends of the type's range.
template <typename T>
Bounds ComplexQuotients(const HostTensor& a, const HostTensor& b) {
  using Limits = std::numeric_limits<T>;
  const auto is_nan = [](Number z) { return std::isnan(z.real()) || std::isnan(z.imag()); };
  const auto is_tame = [](Number z) {
    const Real size = std::fabs(z.real()) + std::fabs(z.imag());
    return size == 0 || (size > Limits::min() / Limits::epsilon() && size < Limits::max() / 4);
  };
  Bounds bounds(a.type(), a.shape());
  for (int64_t i = 0; i < a.size(); ++i) {
    const Number x = a.Get(i);
    const Number y = b.Get(i);
    if (y == Number(0)) {
      bounds.Set(i, x / Real{0}, 0);
    } else if (is_nan(x) || is_nan(y)) {
      bounds.Set(i, {NAN, NAN}, 0);
    } else if (is_tame(x) && is_tame(y)) {
      const Number truth = x * std::conj(y) / (y.real() * y.real() + y.imag() * y.imag());
      const Real error =
          4 * Limits::epsilon() * (std::fabs(truth.real()) + std::fabs(truth.imag())) + Limits::denorm_min();
      bounds.Set(i, truth, {error, error});
    } else {
      bounds.Set(i, 0, {INFINITY, INFINITY});
    }
  }
  return bounds;
}

}  // namespace

OneOutputCase BinaryCase(Random& random, const Trial& t, const Types& types) {
  Shape shapes[] = {t.shape, SecondShape(random, t)};
  // Some axes come from one operand, and some from the other.
  for (size_t d = 1; t.mixed && d <= shapes[1].size(); ++d)
    if (shapes[1].end()[-d] != 1 && random.OneIn(4)) shapes[0].end()[-d] = 1;
  if (random.OneIn(3)) std::swap(shapes[0], shapes[1]);
  return {.self = RawTensor(random, t.type, shapes[0], t.data),
          .other = RawTensor(random, SecondType(random, t, types), shapes[1], t.data),
          .out_type = t.out_type,
          .views = t.views};
}

testing::AssertionResult CheckCast(const OneOutputCase& c) {
  const aclDataType dtype = c.dtype.value_or(c.self.type());
  OneOutputScene s(c, Form::kUnary, dtype, c.self.shape());
  return s.Check(Text("Cast to ", Info(dtype).name), [&] {
    s.Run(Bind(aclnnCastGetWorkspaceSize, s.self, dtype, s.out), aclnnCast);
    s.RequireResult(Converted(s.Before(*s.self), dtype),
                    dtype == c.self.type() ? NanRule::kSameBits : NanRule::kAnyNan);
  });
}

testing::AssertionResult CheckDiv(const OneOutputCase& c) {
  aclDataType type = CommonType(c.self, c.other).value_or(ACL_FLOAT);
  if (Info(type).IsIntegral()) type = ACL_FLOAT;
  const aclDataType divisor_type = Info(type).bytes == 2 && c.other.size() == 1 ? ACL_FLOAT : type;
  const Shape shape = BroadcastShape(c.self.shape(), c.other.shape());
  OneOutputScene s(c, Form::kBinary, type, shape);
  return s.Check(Text("Div in ", Info(type).name), [&] {
    s.Run(Bind(aclnnDivGetWorkspaceSize, s.self, s.other, s.out), aclnnDiv);
    const HostTensor a = Expanded(Converted(s.Before(*s.self), type), shape);
    const HostTensor b = Expanded(Converted(s.Before(*s.other), divisor_type), shape);
    const bool wide = Info(type).ComponentBytes() == 8;
    if (Info(type).family == Family::kFloating)
      return s.RequireResult(wide ? RealQuotients<double>(a, b) : RealQuotients<float>(a, b),
                             NanRule::kAnyNan);
    const Bounds bounds = wide ? ComplexQuotients<double>(a, b) : ComplexQuotients<float>(a, b);
    RequireBetween("out", s.Result(), bounds.low, bounds.high);
  });
}

testing::AssertionResult CheckLe(const OneOutputCase& c) {
  const aclDataType type = CommonType(c.self, c.other).value();
  const Shape shape = BroadcastShape(c.self.shape(), c.other.shape());
  OneOutputScene s(c, Form::kBinary, ACL_BOOL, shape);
  return s.Check(Text("LeTensor in ", Info(type).name), [&] {
    s.Run(Bind(aclnnLeTensorGetWorkspaceSize, s.self, s.other, s.out), aclnnLeTensor);
    const HostTensor a = Expanded(Converted(s.Before(*s.self), type), shape);
    const HostTensor b = Expanded(Converted(s.Before(*s.other), type), shape);
    HostTensor result(ACL_BOOL, shape);
    for (int64_t i = 0; i < result.size(); ++i) *result.Cell(i) = a.Get(i).real() <= b.Get(i).real();
    s.RequireResult(result, NanRule::kSameBits);
  });
}

testing::AssertionResult CheckMaskedFill(const OneOutputCase& c) {
  OneOutputScene s(c, Form::kInPlace, c.self.type(), c.self.shape());
  const ScalarHandle scalar = MakeScalar(c.value);
  return s.Check(Text("MaskedFill with ", c.value.info().name, c.value.Get(0)), [&] {
    s.Run(Bind(aclnnInplaceMaskedFillScalarGetWorkspaceSize, s.self, s.other, scalar.get()),
          aclnnInplaceMaskedFillScalar);
    const HostTensor actual = s.Result();
    const HostTensor mask = Expanded(s.Before(*s.other), c.self.shape());
    const HostTensor value = Converted(c.value, c.self.type());
    HostTensor expected = s.Before(*s.self);
    for (int64_t i = 0; i < expected.size(); ++i) {
      const bool filled = *mask.Cell(i) != 0;
      if (filled) expected.Assign(i, value, 0);
      RequireSameElement("selfRef", actual, expected, i, filled ? NanRule::kAnyNan : NanRule::kSameBits);
    }
  });
}

}  // namespace foothill::test
