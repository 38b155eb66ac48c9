// Each function of kernels/math/math-inl.h, against the C library in long double, on every SIMD target.
#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "cpu/device/simd.h"
#include "kernels/math/math.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "internal/math_test.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/loops/vector_math-inl.h"

#ifndef FOOTHILL_MATH_TEST_ONCE
#define FOOTHILL_MATH_TEST_ONCE
namespace foothill {

using Real = long double;

template <class T>
struct MathRow {
  const char* name;
  void (*compute)(const T* x, const T* y, T* results, size_t count);
  Real (*reference)(Real x, Real y);
  Real (*ulps)(Real x);
  Real low, high;  // Where most arguments are drawn from.
  enum { kEverywhere, kNonPositive, kUnlessSubnormal } holds = kEverywhere;
};

// Specials, then numbers in the range, numbers of any size in it, and any bits.
template <class T>
std::vector<T> Arguments(const MathRow<T>& row, bool second) {
  using Limits = std::numeric_limits<T>;
  constexpr size_t kCount = 3 << 16;
  std::vector<T> specials = {0,
                             0.5,
                             1,
                             2,
                             3,
                             0x1p22,
                             0x1p24,
                             Limits::denorm_min(),
                             Limits::min(),
                             Limits::max(),
                             Limits::infinity(),
                             Limits::quiet_NaN()};
  for (const T special : std::vector(specials)) specials.push_back(-special);
  std::vector<T> values;
  for (const T a : specials) {
    for (const T b : specials) values.push_back(second ? b : a);
  }
  std::mt19937_64 random(second ? 2 : 1);
  while (values.size() < kCount) {
    const Real within = std::uniform_real_distribution<Real>(row.low, row.high)(random);
    const auto bits = static_cast<UnsignedOf<T>>(random());
    const T choices[] = {static_cast<T>(second ? std::round(4 * within) / 4 : within),
                         static_cast<T>(std::ldexp(within, -static_cast<int>(bits % 30))), BitCast<T>(bits)};
    values.push_back(choices[values.size() % 3]);
  }
  return values;
}

template <class T>
void ExpectAccurate(const MathRow<T>& row, const char* target) {
  using Limits = std::numeric_limits<T>;
  const std::vector<T> x = Arguments(row, false);
  const std::vector<T> y = Arguments(row, true);
  std::vector<T> results(x.size());
  row.compute(x.data(), y.data(), results.data(), x.size());
  for (size_t i = 0; i < x.size(); ++i) {
    if (row.holds == row.kNonPositive && x[i] > 0) continue;
    const Real truth = row.reference(x[i], y[i]);
    const T rounded = static_cast<T>(truth);
    const Real ulp =
        std::ldexp(Real{1}, std::max(std::ilogb(rounded), Limits::min_exponent - 1) - (Limits::digits - 1));
    const Real allowed = row.ulps(x[i]) * ulp +
                         (row.holds != row.kEverywhere && truth < 2 * Limits::min() ? 2 * Limits::min() : 0);
    const bool right = std::isnan(truth)
                           ? std::isnan(results[i])
                           : std::signbit(results[i]) == std::signbit(truth) &&
                                 (results[i] == rounded || std::fabs(results[i] - truth) <= allowed);
    ASSERT_TRUE(right) << target << " " << row.name << "(" << x[i] << ", " << y[i] << ") of " << sizeof(T)
                       << " bytes is " << results[i] << ", which is " << std::fabs(results[i] - truth) / ulp
                       << " ULP from " << truth;
  }
}

}  // namespace foothill
#endif

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

template <class T, class Function>
void Compute(const T* x, const T* y, T* results, size_t count) {
  constexpr size_t kBytes = sizeof(Vector<T>);
  for (size_t i = 0; i < count; i += kBytes / sizeof(T)) {
    Vector<T> arguments[2];
    std::memcpy(&arguments[0], x + i, kBytes);
    std::memcpy(&arguments[1], y + i, kBytes);
    const Vector<T> result = Function()(arguments[0], arguments[1]);
    std::memcpy(results + i, &result, sizeof(result));
  }
}

#undef ROW
#define ROW(call, reference, ulps, ...)                                                                  \
  {                                                                                                      \
    struct Function {                                                                                    \
      Vector<T> operator()(Vector<T> x, [[maybe_unused]] Vector<T> y) const { return math::call; }       \
    };                                                                                                   \
    ExpectAccurate<T>(                                                                                   \
        {#call, Compute<T, Function>, [](Real x, [[maybe_unused]] Real y) -> Real { return reference; }, \
         []([[maybe_unused]] Real x) -> Real { return ulps; }, __VA_ARGS__},                             \
        hwy::TargetName(HWY_TARGET));                                                                    \
  }

template <class T>
void TestIn() {
  constexpr Real kOverflow = std::numeric_limits<T>::max_exponent * 0.8;
  ROW(Exp(x), std::exp(x), 1.5, -kOverflow, kOverflow)
  ROW(ExpOfNonPositive(x), std::exp(x), 5, -kOverflow, 0, MathRow<T>::kNonPositive)
  ROW(Expm1(x), std::expm1(x), 2.5, -kOverflow, kOverflow)
  ROW(Log(x), std::log(x), 1.5, 0, 4)
  ROW(Log1p(x), std::log1p(x), 2.5, -1, 4)
  ROW(Tanh(x), std::tanh(x), 3, -20, 20)
  ROW(Sigmoid(x), 1 / (1 + std::exp(-x)), 3, -kOverflow, kOverflow)
  ROW(Sin(x), std::sin(x), 1, -5e6, 5e6)
  ROW(Cos(x), std::cos(x), 1, -5e6, 5e6)
  ROW(Pow(x, y), std::pow(x, y), 1, -30, 30)
  ROW(NormalCdf(x), std::erfc(-x / std::numbers::sqrt2_v<Real>) / 2, 8 + 2 * std::fmin(x * x, 1600), -16, 8,
      MathRow<T>::kUnlessSubnormal)
}

void TestOnTarget() {
  TestIn<float>();
  TestIn<double>();
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {
namespace {

HWY_EXPORT(TestOnTarget);

TEST(Math, HoldsItsBoundsOnEveryTarget) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    HWY_DYNAMIC_DISPATCH(TestOnTarget)();
  }
}

}  // namespace
}  // namespace foothill::cpu
#endif
