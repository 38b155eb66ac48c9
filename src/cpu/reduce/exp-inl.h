// The exponential of numbers that are not positive. With Highway's, which serves a wider range,
// softmax takes about twice as long.
// Include it after hwy/highway.h.
#if defined(FOOTHILL_CPU_LANES_EXP_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_LANES_EXP_INL_H_
#undef FOOTHILL_CPU_LANES_EXP_INL_H_
#else
#define FOOTHILL_CPU_LANES_EXP_INL_H_
#endif

#include <limits>
#include <numbers>

#include "cpu/loops/vector_io-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {

// For |r| up to ln(2) / 2, from the highest power down.
template <class Real>
constexpr auto ExpPolynomial() {
  if constexpr (std::is_same_v<Real, float>) {
    return std::array{0.008290283F, 0.041898098F, 0.16667637F,
                      0.49999148F,  0.9999997F,   1.0F};  // A minimax fit.
  } else {
    std::array<double, 14> taylor = {};
    taylor.back() = 1;
    for (size_t power = 1; power < taylor.size(); ++power)
      taylor.rbegin()[power] = taylor.rbegin()[power - 1] / static_cast<double>(power);
    return taylor;
  }
}

// Within 3 epsilons of the truth, or 0 where that is subnormal. NaN stays NaN. x = n ln(2) + r.
template <class D>
HWY_INLINE hn::Vec<D> Exp(D d, hn::Vec<D> x) {
  using Real = hn::TFromD<D>;
  using Limits = std::numeric_limits<Real>;
  static constexpr auto kP = ExpPolynomial<Real>();
  constexpr int kFractionBits = Limits::digits - 1;
  constexpr Real kLn2High = 0x1.62e4p-1;  // Short, so that its product with n is exact.
  constexpr auto kLn2Low = static_cast<Real>(0x1.7f7d1cf79abcap-20);

  // The sum rounds to a whole number, and its low bits are the exponent field of 2^n.
  const auto bias =
      hn::Set(d, static_cast<Real>((int64_t{3} << (kFractionBits - 1)) + Limits::max_exponent - 1));
  const auto biased = hn::MulAdd(x, hn::Set(d, std::numbers::log2e_v<Real>), bias);
  const auto n = hn::Sub(biased, bias);
  const auto power =
      hn::BitCast(d, hn::ShiftLeft<kFractionBits>(hn::BitCast(hn::RebindToUnsigned<D>(), biased)));

  const auto r = hn::NegMulAdd(n, hn::Set(d, kLn2Low), hn::NegMulAdd(n, hn::Set(d, kLn2High), x));
  // Horner's rule over pairs of terms, which halves the chain of dependent operations.
  const auto square = hn::Mul(r, r);
  auto p = hn::MulAdd(hn::Set(d, kP[0]), r, hn::Set(d, kP[1]));
  HWY_UNROLL(6)
  for (size_t k = 2; k < kP.size(); k += 2)
    p = hn::MulAdd(p, square, hn::MulAdd(hn::Set(d, kP[k]), r, hn::Set(d, kP[k + 1])));
  const auto underflows = hn::Lt(x, hn::Set(d, (Limits::min_exponent - 1) * std::numbers::ln2_v<Real>));
  return hn::IfThenZeroElse(underflows, hn::Mul(p, power));
}

}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
