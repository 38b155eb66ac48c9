#include "companion_check.h"

#include <cfloat>
#include <cmath>
#include <limits>

#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_cumsum.h"
#include "aclnnop/aclnn_div.h"
#include "aclnnop/aclnn_gather.h"
#include "aclnnop/aclnn_le_tensor.h"
#include "aclnnop/aclnn_masked_fill_scalar.h"
#include "aclnnop/aclnn_softmax.h"
#include "promotion.h"

namespace foothill::test {
namespace {

enum class Form { kUnary, kBinary, kInPlace };

// A case, staged.
struct CompanionScene : Scene {
  CompanionScene(const CompanionCase& c, Form form, aclDataType result_type, const Shape& shape)
      : Scene(c.views.seed),
        self(form == Form::kInPlace ? &InOut("selfRef", c.self, c.views.out)
                                    : &Input("self", c.self, c.views.self)),
        other(form == Form::kUnary ? self : &Input("other", c.other, c.views.other)),
        out(form == Form::kInPlace ? self
                                   : &Output("out", c.out_type.value_or(result_type), shape, c.views.out)),
        known_out(c.known_out) {
    Overlay(*out, c.views.overlap_other || form == Form::kInPlace ? *other : *self, c.views.overlap);
  }

  HostTensor Result() const {
    HostTensor result = After(*out);
    if (!known_out.empty()) RequireSame("out", result, Vector(out->type, known_out), NanRule::kAnyNan);
    return result;
  }

  // The output must be `result`, converted.
  void RequireResult(const HostTensor& result, NanRule rule) const {
    RequireSame("out", Result(), Converted(result, out->type),
                result.type() == out->type ? rule : NanRule::kAnyNan);
  }

  Operand* self;
  Operand* other;
  Operand* out;
  std::vector<Real> known_out;
};

// The range in which each element of a result must lie.
struct Bounds {
  Bounds(aclDataType type, const Shape& shape) : low(type, shape), high(type, shape) {}

  void Set(int64_t i, Number truth, Number error) {
    low.Set(i, truth - error);
    high.Set(i, truth + error);
  }

  HostTensor low;
  HostTensor high;
};

Shape BroadcastShape(Shape a, Shape b) {
  if (a.size() < b.size()) std::swap(a, b);
  for (size_t d = 0, lead = a.size() - b.size(); d < b.size(); ++d)
    if (b[d] != 1) a[lead + d] = b[d];
  return a;
}

HostTensor Expanded(const HostTensor& source, const Shape& shape) {
  if (source.shape() == shape) return source;
  const Shape dense = DenseStrides(source.shape());
  Shape strides(shape.size() - dense.size());
  for (size_t d = 0; d < dense.size(); ++d) strides.push_back(source.shape()[d] == 1 ? 0 : dense[d]);
  HostTensor result(source.type(), shape);
  ForEachOffset(shape, strides, [&](int64_t i, int64_t offset) { result.Assign(i, source, offset); });
  return result;
}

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

HostTensor ReferenceGather(const HostTensor& self, int64_t dim, const HostTensor& index) {
  HostTensor result(self.type(), index.shape());
  if (index.size() == 0) return result;
  Shape strides = self.shape().empty() ? Shape{1} : DenseStrides(self.shape());
  const int64_t step = std::exchange(strides[dim < 0 ? dim + std::ssize(strides) : dim], 0);
  ForEachOffset(index.shape(), strides,
                [&](int64_t i, int64_t offset) { result.Assign(i, self, offset + index.Bits(i) * step); });
  return result;
}

// `T` is the type that is computed in, and `Wide` a wider one.
template <typename T, typename Wide>
Bounds ReferenceSoftmax(const HostTensor& self, int64_t dim) {
  using Limits = std::numeric_limits<T>;
  const Fibers fibers(self.shape(), dim);
  Bounds bounds(ACL_DOUBLE, self.shape());
  std::vector<Wide> x(fibers.length);
  std::vector<Wide> powers(fibers.length);
  for (int64_t fiber = 0; fiber < fibers.count; ++fiber) {
    const int64_t first = fibers.At(fiber, 0);
    Wide largest = -INFINITY;
    for (int64_t j = 0; j < fibers.length; ++j) {
      x[j] = self.Get(first + j * fibers.step).real();
      largest = std::max(largest, x[j]);
    }
    // The sum is compensated, since a long fiber's would lose as much as the bound allows. It is NaN for just
    // the fibers that must give NaN.
    Wide sum = 0;
    Wide lost = 0;
    for (int64_t j = 0; j < fibers.length; ++j) {
      powers[j] = x[j] - largest < -800 ? 0 : std::exp(x[j] - largest);
      const Wide term = powers[j] - lost;
      lost = (sum + term) - sum - term;
      sum += term;
    }
    for (int64_t j = 0; j < fibers.length; ++j) {
      const Wide truth = powers[j] / sum;
      const Wide relative = truth == 0 ? 0 : truth * (16 + std::fabs(x[j] - largest)) * Limits::epsilon();
      const Wide error = std::isinf(x[j]) ? 0 : std::max<Wide>(relative, 2 * Limits::min());
      bounds.low.Set(first + j * fibers.step, std::max<Wide>(truth - error, 0));
      bounds.high.Set(first + j * fibers.step, truth + error);
    }
  }
  return bounds;
}

HostTensor WrappingSums(HostTensor terms, int64_t dim) {
  const Fibers fibers(terms.shape(), dim);
  for (int64_t fiber = 0; fiber < fibers.count; ++fiber) {
    uint64_t sum = 0;
    for (int64_t j = 0, i = fibers.At(fiber, 0); j < fibers.length; ++j, i += fibers.step)
      terms.SetBits(i, sum += terms.Bits(i));
  }
  return terms;
}

// A real running sum, and how far from it double arithmetic may be, however it groups the terms.
struct RunningSum {
  void Add(Real term) {
    exact += term;
    if (std::isfinite(term)) size += std::fabs(term);
    ++additions;
  }
  bool MayOverflow() const { return size > DBL_MAX; }
  Real Centre() const { return MayOverflow() ? 0 : exact; }
  Real Error() const { return MayOverflow() ? INFINITY : additions * size * DBL_EPSILON; }

  Real exact = 0;
  Real size = 0;
  int64_t additions = -1;
};

// A half type's bounds are still to be rounded from float.
Bounds FloatingSums(const HostTensor& terms, int64_t dim) {
  const Fibers fibers(terms.shape(), dim);
  Bounds bounds(terms.info().bytes == 2 ? ACL_FLOAT : terms.type(), terms.shape());
  for (int64_t fiber = 0; fiber < fibers.count; ++fiber) {
    RunningSum re;
    RunningSum im;
    for (int64_t j = 0, i = fibers.At(fiber, 0); j < fibers.length; ++j, i += fibers.step) {
      const Number term = terms.Get(i);
      re.Add(term.real());
      im.Add(term.imag());
      bounds.Set(i, {re.Centre(), im.Centre()}, {re.Error(), im.Error()});
    }
  }
  return bounds;
}

void RequireNoFall(const HostTensor& terms, const HostTensor& sums, int64_t dim) {
  const Fibers fibers(terms.shape(), dim);
  for (int64_t fiber = 0; fiber < fibers.count; ++fiber) {
    Real previous = 0;
    for (int64_t j = 0, i = fibers.At(fiber, 0); j < fibers.length && terms.Get(i).real() >= 0;
         ++j, i += fibers.step) {
      const Real sum = sums.Get(i).real();
      Require(sum >= previous, "out element ", i, " falls from ", previous, " to ", sum);
      previous = sum;
    }
  }
}

}  // namespace

testing::AssertionResult CheckCast(const CompanionCase& c) {
  const aclDataType dtype = c.dtype.value_or(c.self.type());
  CompanionScene s(c, Form::kUnary, dtype, c.self.shape());
  return s.Check(Text("Cast to ", Info(dtype).name), [&] {
    s.Run(Bind(aclnnCastGetWorkspaceSize, s.self, dtype, s.out), aclnnCast);
    s.RequireResult(Converted(s.Before(*s.self), dtype),
                    dtype == c.self.type() ? NanRule::kSameBits : NanRule::kAnyNan);
  });
}

testing::AssertionResult CheckDiv(const CompanionCase& c) {
  aclDataType type = CommonType(c.self, c.other).value_or(ACL_FLOAT);
  if (Info(type).IsIntegral()) type = ACL_FLOAT;
  const aclDataType divisor_type = Info(type).bytes == 2 && c.other.size() == 1 ? ACL_FLOAT : type;
  const Shape shape = BroadcastShape(c.self.shape(), c.other.shape());
  CompanionScene s(c, Form::kBinary, type, shape);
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

testing::AssertionResult CheckLe(const CompanionCase& c) {
  const aclDataType type = CommonType(c.self, c.other).value();
  const Shape shape = BroadcastShape(c.self.shape(), c.other.shape());
  CompanionScene s(c, Form::kBinary, ACL_BOOL, shape);
  return s.Check(Text("LeTensor in ", Info(type).name), [&] {
    s.Run(Bind(aclnnLeTensorGetWorkspaceSize, s.self, s.other, s.out), aclnnLeTensor);
    const HostTensor a = Expanded(Converted(s.Before(*s.self), type), shape);
    const HostTensor b = Expanded(Converted(s.Before(*s.other), type), shape);
    HostTensor result(ACL_BOOL, shape);
    for (int64_t i = 0; i < result.size(); ++i) *result.Cell(i) = a.Get(i).real() <= b.Get(i).real();
    s.RequireResult(result, NanRule::kSameBits);
  });
}

testing::AssertionResult CheckMaskedFill(const CompanionCase& c) {
  CompanionScene s(c, Form::kInPlace, c.self.type(), c.self.shape());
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

testing::AssertionResult CheckGather(const CompanionCase& c) {
  CompanionScene s(c, Form::kBinary, c.self.type(), c.other.shape());
  return s.Check(Text("Gather: dim ", c.dim), [&] {
    s.Run(Bind(aclnnGatherGetWorkspaceSize, s.self, c.dim, s.other, s.out), aclnnGather);
    s.RequireResult(ReferenceGather(s.Before(*s.self), c.dim, s.Before(*s.other)), NanRule::kSameBits);
  });
}

testing::AssertionResult CheckGatherFault(const CompanionCase& c, const std::string& words) {
  CompanionScene s(c, Form::kBinary, c.self.type(), c.other.shape());
  return s.Check(Text("Gather: dim ", c.dim), [&] {
    const std::string message =
        s.RunToFault(Bind(aclnnGatherGetWorkspaceSize, s.self, c.dim, s.other, s.out), aclnnGather);
    for (const std::string& part : {std::string("aclnnGather"), words})
      Require(message.find(part) != std::string::npos, "the message lacks '", part, "': ", message);
  });
}

testing::AssertionResult CheckSoftmax(const CompanionCase& c) {
  CompanionScene s(c, Form::kUnary, c.self.type(), c.self.shape());
  return s.Check(Text("Softmax: dim ", c.dim), [&] {
    s.Run(Bind(aclnnSoftmaxGetWorkspaceSize, s.self, c.dim, s.out), aclnnSoftmax);
    const auto reference =
        c.self.type() == ACL_DOUBLE ? ReferenceSoftmax<double, Real> : ReferenceSoftmax<float, double>;
    const Bounds bounds = reference(s.Before(*s.self), c.dim);
    RequireBetween("out", s.Result(), bounds.low, bounds.high);
  });
}

testing::AssertionResult CheckCumsum(const CompanionCase& c) {
  const aclDataType dtype = c.dtype.value_or(c.self.type());
  CompanionScene s(c, Form::kUnary, dtype, c.self.shape());
  return s.Check(Text("Cumsum: dim ", c.dim, ", dtype ", Info(dtype).name), [&] {
    s.Run(Bind(aclnnCumsumGetWorkspaceSize, s.self, c.dim, dtype, s.out), aclnnCumsum);
    const HostTensor terms = Converted(s.Before(*s.self), dtype);
    if (terms.info().IsIntegral()) return s.RequireResult(WrappingSums(terms, c.dim), NanRule::kSameBits);
    const Bounds bounds = FloatingSums(terms, c.dim);
    const HostTensor result = s.Result();
    RequireBetween("out", result, Converted(bounds.low, dtype), Converted(bounds.high, dtype));
    if (RunsCpuKernels() && result.type() != ACL_BOOL) RequireNoFall(terms, result, c.dim);
  });
}

}  // namespace foothill::test
