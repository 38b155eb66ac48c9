#include "ops/reduce_check.h"

#include <cfloat>
#include <cmath>
#include <limits>

#include "aclnnop/aclnn_cumsum.h"
#include "aclnnop/aclnn_softmax.h"

namespace foothill::test {
namespace {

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

testing::AssertionResult CheckSoftmax(const OneOutputCase& c) {
  OneOutputScene s(c, Form::kUnary, c.self.type(), c.self.shape());
  return s.Check(Text("Softmax: dim ", c.dim), [&] {
    s.Run(Bind(aclnnSoftmaxGetWorkspaceSize, s.self, c.dim, s.out), aclnnSoftmax);
    const auto reference =
        c.self.type() == ACL_DOUBLE ? ReferenceSoftmax<double, Real> : ReferenceSoftmax<float, double>;
    const Bounds bounds = reference(s.Before(*s.self), c.dim);
    RequireBetween("out", s.Result(), bounds.low, bounds.high);
  });
}

testing::AssertionResult CheckCumsum(const OneOutputCase& c) {
  const aclDataType dtype = c.dtype.value_or(c.self.type());
  OneOutputScene s(c, Form::kUnary, dtype, c.self.shape());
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
