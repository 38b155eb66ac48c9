#include "svd_check.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "aclnnop/aclnn_svd.h"

namespace foothill::test {
namespace {

struct Limits {
  Real epsilon;
  Real smallest_normal;
  Real largest;
};

template <typename T>
constexpr Limits kLimits = {std::numeric_limits<T>::epsilon(), std::numeric_limits<T>::min(),
                            std::numeric_limits<T>::max()};

Limits LimitsOf(aclDataType type) {
  return Info(type).ComponentBytes() == 4 ? kLimits<float> : kLimits<double>;
}

// One matrix of a batch. The parts are kept apart so that real types skip the imaginary arithmetic.
struct Dense {
  Dense(const HostTensor& batch, int64_t which, int64_t row_count, int64_t column_count)
      : rows(row_count),
        columns(column_count),
        complex(batch.info().family == Family::kComplex),
        re(rows * columns),
        im(re) {
    for (int64_t i = 0; i < rows * columns; ++i) {
      const Number value = batch.Get(which * rows * columns + i);
      re[i] = value.real();
      im[i] = value.imag();
    }
  }

  Real Norm() const {
    Real sum = 0;
    for (size_t i = 0; i < re.size(); ++i) sum += re[i] * re[i] + im[i] * im[i];
    return std::sqrt(sum);
  }

  bool AllNan() const {
    return std::all_of(re.begin(), re.end(), [](Real x) { return std::isnan(x); });
  }

  int64_t rows;
  int64_t columns;
  bool complex;
  std::vector<Real> re;
  std::vector<Real> im;
};

// The sum of a[i + k * step] * conj(b[j + k * step]) over k below `count`.
Number Dot(const Dense& a, int64_t i, const Dense& b, int64_t j, int64_t step, int64_t count) {
  Real re = 0;
  Real im = 0;
  for (int64_t k = 0; k < count; ++k, i += step, j += step) {
    re += a.re[i] * b.re[j];
    if (!a.complex) continue;
    re += a.im[i] * b.im[j];
    im += a.im[i] * b.re[j] - a.re[i] * b.im[j];
  }
  return {re, im};
}

Real Squared(Number z) { return z.real() * z.real() + z.imag() * z.imag(); }

// |Q^H Q - I|
Real OrthonormalityError(const Dense& q) {
  Real sum = 0;
  for (int64_t i = 0; i < q.columns; ++i) {
    sum += Squared(Dot(q, i, q, i, q.columns, q.rows) - Real{1});
    for (int64_t j = 0; j < i; ++j) sum += 2 * Squared(Dot(q, i, q, j, q.columns, q.rows));
  }
  return std::sqrt(sum);
}

// |A - U S V^H|
Real Residual(const Dense& a, Dense u, const Dense& sigma, const Dense& v) {
  for (int64_t i = 0; i < u.rows; ++i) {
    for (int64_t k = 0; k < sigma.columns; ++k) {
      u.re[i * u.columns + k] *= sigma.re[k];
      u.im[i * u.columns + k] *= sigma.re[k];
    }
  }
  Real sum = 0;
  for (int64_t i = 0; i < a.rows; ++i) {
    for (int64_t j = 0; j < a.columns; ++j) {
      const Number entry(a.re[i * a.columns + j], a.im[i * a.columns + j]);
      sum += Squared(entry - Dot(u, i * u.columns, v, j * v.columns, 1, sigma.columns));
    }
  }
  return std::sqrt(sum);
}

struct Factors {
  HostTensor input;
  HostTensor sigma;
  HostTensor u;
  HostTensor v;
};

Factors Decompose(Scene& scene, const SvdCase& c) {
  const aclDataType type = c.input.type();
  const Shape& shape = c.input.shape();
  const int64_t m = shape[shape.size() - 2];
  const int64_t n = shape.back();
  const int64_t k = std::min(m, n);
  const auto batched = [&](Shape tail) {
    tail.insert(tail.begin(), shape.begin(), shape.end() - 2);
    return tail;
  };
  Operand& input = scene.Input("input", c.input, c.input_layout);
  Operand& sigma = scene.Output("sigma", type, batched({k}), c.sigma_layout);
  Operand& u = scene.Output("u", type, batched({m, c.full_matrices ? m : k}), c.u_layout);
  Operand& v = scene.Output("v", type, batched({n, c.full_matrices ? n : k}), c.v_layout);
  u.written = v.written = c.compute_uv;
  Operand* const outputs[] = {&sigma, &u, &v};
  scene.Overlay(*outputs[c.overlapping_output], input, c.overlap);
  scene.Run(
      [&](uint64_t* size, aclOpExecutor** executor) {
        return aclnnSvdGetWorkspaceSize(input.get(), c.full_matrices, c.compute_uv, sigma.get(), u.get(),
                                        v.get(), size, executor);
      },
      aclnnSvd);
  return {scene.Before(input), scene.After(sigma), scene.After(u), scene.After(v)};
}

// `sigmas` is the result under test, and `f` the full decomposition that proves it.
void VerifyMatrix(const Factors& f, const HostTensor& sigmas, const std::vector<Real>& known_sigma,
                  int64_t b) {
  const Shape& shape = f.input.shape();
  const Dense a(f.input, b, shape[shape.size() - 2], shape.back());
  const int64_t k = std::min(a.rows, a.columns);
  const Dense sigma(sigmas, b, 1, k);
  const Dense proved(f.sigma, b, 1, k);
  const Dense u(f.u, b, a.rows, f.u.shape().back());
  const Dense v(f.v, b, a.columns, f.v.shape().back());
  const Real norm = a.Norm();
  if (!std::isfinite(norm))
    return Require(sigma.AllNan() && u.AllNan() && v.AllNan(), "matrix ", b,
                   " is not finite, but an output is not NaN");

  const Limits limits = LimitsOf(f.input.type());
  const Real bound = 10 * std::max<int64_t>({a.rows, a.columns, 8}) * limits.epsilon;
  for (const Dense* q : {&u, &v}) {
    const Real error = OrthonormalityError(*q);
    Require(error <= bound, "matrix ", b, ": ", q == &u ? "U" : "V", " is ", error,
            " from orthonormal; the bound is ", bound);
  }
  for (int64_t i = 0; i < k; ++i)
    Require(sigma.re[i] >= 0 && sigma.im[i] == 0 && (i == 0 || sigma.re[i] <= sigma.re[i - 1]), "matrix ", b,
            ": sigma[", i, "] is ", Number(sigma.re[i], sigma.im[i]),
            ", which is negative, complex or out of order");
  if (std::isinf(sigma.re[0]))
    return Require(norm * (1 + bound) > limits.largest, "matrix ", b, ": sigma overflowed without need");

  // A subnormal sigma may be off by a unit in its last place.
  const Real tolerance =
      bound * norm + (norm == 0 ? 0 : std::sqrt(Real(k)) * limits.smallest_normal * limits.epsilon);
  const Real residual = Residual(a, u, proved, v);
  Require(residual <= tolerance, "matrix ", b, ": the residual is ", residual, "; the bound is ", tolerance);
  for (int64_t i = 0; i < k; ++i) {
    const Real expected = known_sigma.empty() ? proved.re[i] : known_sigma[b * k + i];
    Require(std::fabs(sigma.re[i] - expected) <= tolerance, "matrix ", b, ": sigma[", i, "] is ", sigma.re[i],
            "; expected ", expected);
  }
}

std::vector<Number> RandomMatrix(Random& random, aclDataType type, int64_t m, int64_t n, Matrix kind) {
  const bool complex = Info(type).family == Family::kComplex;
  const auto draw = [&](int64_t count) {
    std::vector<Number> values(count);
    for (Number& x : values) x = {random.Uniform(-1, 1), complex ? random.Uniform(-1, 1) : 0};
    return values;
  };
  const Limits limits = LimitsOf(type);
  std::vector<Number> a = draw(m * n);
  Real scale = 1;
  switch (kind) {
    case Matrix::kRandom:
      break;
    case Matrix::kZero:
      scale = 0;
      break;
    case Matrix::kConstant:
      a.assign(m * n, Number(a[0]));
      break;
    case Matrix::kLowRank:
      a.assign(m * n, 0);
      for (int64_t terms = random.LogBetween(1, (std::min(m, n) + 1) / 2); terms > 0; --terms) {
        const std::vector<Number> x = draw(m);
        const std::vector<Number> y = draw(n);
        for (int64_t i = 0; i < m * n; ++i) a[i] += x[i / n] * y[i % n];
      }
      break;
    case Matrix::kSparse:
      for (Number& x : a) x = random.OneIn(std::max(m, n)) ? std::copysign(1.0L, x.real()) : 0;
      break;
    case Matrix::kGraded: {
      const bool by_row = random.OneIn(2);
      const double depth = std::ilogb(random.OneIn(2) ? limits.epsilon : limits.smallest_normal);
      std::vector<Real> scales(by_row ? m : n);
      for (Real& s : scales) s = std::exp2(random.Uniform(depth, 0));
      for (int64_t i = 0; i < m * n; ++i) a[i] *= scales[by_row ? i / n : i % n];
      break;
    }
    case Matrix::kHuge:
      scale = limits.largest / (random.OneIn(4) ? 1 : 2 * (m + n));  // Sometimes sigma itself overflows.
      break;
    case Matrix::kTiny:
      scale = limits.smallest_normal * 4096;
      break;
    case Matrix::kSubnormal:
      scale = limits.smallest_normal * limits.epsilon * random.LogBetween(2, 1 << 20);
      break;
    case Matrix::kNotFinite: {
      const Real bad = random.Pick<Real>({NAN, INFINITY, -INFINITY});
      a[random.Between(0, m * n - 1)] = complex && random.OneIn(2) ? Number(1, bad) : Number(bad, 0);
      break;
    }
  }
  for (Number& x : a) x *= scale;
  return a;
}

}  // namespace

HostTensor RandomMatrices(Random& random, aclDataType type, const Shape& shape,
                          const std::vector<Matrix>& kinds) {
  HostTensor batch(type, shape);
  int64_t i = 0;
  for (size_t b = 0; i < batch.size(); ++b)
    for (const Number& x :
         RandomMatrix(random, type, shape[shape.size() - 2], shape.back(), kinds[b % kinds.size()]))
      batch.Set(i++, x);
  return batch;
}

testing::AssertionResult CheckSingularValues(Random& random, aclDataType type, int64_t m, int64_t n,
                                             const std::vector<Real>& sigma) {
  std::vector<Real> a(m * n);
  for (int64_t i = 0; i < std::min(m, n); ++i) a[i * n + i] = sigma[i];
  // Each round rotates lines that are twice as far apart, so that in the end every one has met every other.
  const auto mix = [&](int64_t lines, int64_t line_stride, int64_t length, int64_t stride) {
    for (int64_t apart = 1; apart < lines; apart *= 2) {
      for (int64_t line = 0; line + apart < lines; ++line) {
        if ((line & apart) != 0) continue;
        const Real angle = random.Uniform(0.3, 1.2);
        const Real cosine = std::cos(angle);
        const Real sine = std::sin(angle);
        for (int64_t i = 0; i < length; ++i) {
          Real& x = a[line * line_stride + i * stride];
          Real& y = a[(line + apart) * line_stride + i * stride];
          x = cosine * x + sine * std::exchange(y, cosine * y - sine * x);
        }
      }
    }
  };
  mix(m, n, n, 1);
  mix(n, 1, m, n);
  Scene scene(random.Next());
  return scene.Check(Text("the singular values of ", Shape{m, n}), [&] {
    const Factors found = Decompose(scene, {.input = HostTensor(type, {m, n}, a), .compute_uv = false});
    const Real tolerance = 10 * std::sqrt(Real(std::max(m, n))) * LimitsOf(type).epsilon * sigma[0];
    for (int64_t i = 0; i < std::min(m, n); ++i) {
      Require(std::fabs(found.sigma.Get(i).real() - sigma[i]) <= tolerance, "sigma[", i, "] is ",
              found.sigma.Get(i), "; expected ", sigma[i]);
    }
  });
}

testing::AssertionResult CheckSvd(const SvdCase& c) {
  Scene scene(c.seed);
  return scene.Check(Text("Svd: fullMatrices ", c.full_matrices, ", computeUV ", c.compute_uv), [&] {
    Factors factors = Decompose(scene, c);
    const HostTensor sigma = factors.sigma;
    if (!c.compute_uv) {
      Scene second(c.seed);
      factors = Decompose(second, {.input = factors.input});
    }
    for (int64_t b = 0; b < sigma.size() / sigma.shape().back(); ++b)
      VerifyMatrix(factors, sigma, c.known_sigma, b);
  });
}

}  // namespace foothill::test
