// One pass finds a lane's largest element and its sum of exponentials. A second computes those again and
// scales them, which takes no scratch, and less time than storing them would.
#include <cmath>
#include <limits>
#include <numbers>

#include "cpu/kernels.h"
#include "cpu/lanes/walk.h"
#include "cpu/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/lanes/softmax.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// After foreach_target.h.
#include <hwy/contrib/math/math-inl.h>

#include "cpu/vector_pairs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

template <class Real>
using Tag = hn::ScalableTag<Real>;
template <class Real>
using Vector = hn::Vec<Tag<Real>>;

// For x <= 0, or NaN.
HWY_INLINE Vector<double> Exp(Vector<double> x) {
  return hn::IfThenElse(hn::Eq(x, x), hn::Exp(Tag<double>(), x), x);
}

// Likewise, within 2 * 2^-23 of the truth, and 0 where that is subnormal. Highway's takes twice as long, for
// a range that softmax does not need. x = n ln 2 + r, and exp(r) = 1 + r P(r).
HWY_INLINE Vector<float> Exp(Vector<float> x) {
  // A minimax fit of the relative error, from the highest power down.
  constexpr float kP[] = {0.008290283F, 0.041898098F, 0.16667637F, 0.49999148F, 0.9999997F};
  constexpr float kLn2High = 0x1.62e4p-1F;  // Short, so that its product with n is exact.
  constexpr auto kLn2Low = static_cast<float>(std::numbers::ln2 - kLn2High);
  const Tag<float> d;
  // The sum rounds to a whole number, and its low bits are the exponent field of 2^n.
  const auto bias = hn::Set(d, 0x1.8p23F + 127);
  const auto biased = hn::MulAdd(x, hn::Set(d, std::numbers::log2e_v<float>), bias);
  const auto n = hn::Sub(biased, bias);
  const auto r = hn::NegMulAdd(n, hn::Set(d, kLn2Low), hn::NegMulAdd(n, hn::Set(d, kLn2High), x));
  auto p = hn::Set(d, kP[0]);
  for (size_t k = 1; k < std::size(kP); ++k) p = hn::MulAdd(p, r, hn::Set(d, kP[k]));
  const auto power =
      hn::BitCast(d, hn::ShiftLeft<23>(hn::BitCast(hn::RebindToUnsigned<Tag<float>>(), biased)));
  const auto underflows = hn::Lt(x, hn::Set(d, -126 * std::numbers::ln2_v<float>));
  return hn::IfThenZeroElse(underflows, hn::Mul(hn::MulAdd(p, r, hn::Set(d, 1)), power));
}

// Kahan's sum, whose error does not grow with the number of terms.
template <class V>
HWY_INLINE void AddCompensated(V term, V& sum, V& excess) {
  const V corrected = hn::Sub(term, excess);
  const V next = hn::Add(sum, corrected);
  excess = hn::Sub(hn::Sub(next, sum), corrected);
  sum = next;
}

// The sum of exp(logit - peak) over some logits, in a wider type than theirs.
template <class Real>
struct Mass {
  using Wide = std::conditional_t<std::is_same_v<Real, float>, double, long double>;

  void Raise(Real new_peak) {
    if (new_peak != peak && sum != 0) sum *= std::exp(Wide{peak} - new_peak);
    peak = new_peak;
  }

  Real peak;
  Wide sum;
};

// Reads and writes T.
template <class T>
class Softmax {
 public:
  static void Along(const lanes::Lane& lane) {
    if (lane.length() <= kBlockLength<T>) return AlongOneBlock(lane);
    Mass<Real> by_chunk[lanes::Lane::kMostChunks];
    lane.ForEachChunk([&](int64_t chunk) {
      Mass<Real> mass = {kLowestPeak, 0};
      lane.ForEachBlock<T>(chunk, [&](int64_t, int64_t count, const T* logits) {
        mass.Raise(Peak(logits, count, mass.peak));
        mass.sum += SumExps(logits, count, mass.peak, nullptr);
      });
      by_chunk[chunk] = mass;
    });
    Mass<Real> total = {kLowestPeak, 0};
    for (Mass<Real>& mass : std::span(by_chunk, lane.chunks())) {
      total.Raise(std::max(total.peak, mass.peak));
      mass.Raise(total.peak);
      total.sum += mass.sum;
    }
    const auto scale = static_cast<Real>(1 / total.sum);
    lane.ForEachChunk([&](int64_t chunk) {
      lane.ForEachBlock<T>(chunk, [&](int64_t first, int64_t count, const T* logits) {
        lane.Write<T>(first, count, [&](T* out) { WriteExps(logits, count, total.peak, scale, out); });
      });
    });
  }

  static void Across(const lanes::Panel& panel) {
    Columns columns(panel.width());
    panel.ForEachPlace<T>([&](int64_t, const T* logits) { columns.Raise(logits); });
    panel.ForEachPlace<T>([&](int64_t, const T* logits) { columns.Add(logits); });
    panel.ForEachPlace<T>([&](int64_t place, const T* logits) {
      panel.Write<T>(place, [&](T* out) { columns.Write(logits, out); });
    });
  }

 private:
  using Pair = VectorPair<T>;
  using Real = typename Pair::Real;
  static constexpr Tag<Real> kTag = {};

  // A peak starts here rather than at minus infinity, so that subtracting it from that gives no NaN.
  static constexpr Real kLowestPeak = std::numeric_limits<Real>::lowest();

  static HWY_INLINE Pair Both(Real value) { return {hn::Set(kTag, value), hn::Set(kTag, value)}; }
  static HWY_INLINE Pair Max(Pair x, Pair y) { return {hn::Max(x.a, y.a), hn::Max(x.b, y.b)}; }
  static HWY_INLINE Pair Mul(Pair x, Pair y) { return {hn::Mul(x.a, y.a), hn::Mul(x.b, y.b)}; }
  static HWY_INLINE Pair Exps(Pair x, Pair peak) {
    return {Exp(hn::Sub(x.a, peak.a)), Exp(hn::Sub(x.b, peak.b))};
  }

  // Spare lanes count for nothing.
  static HWY_INLINE Pair Load(const T* logits, int64_t count) {
    return Pair::Load(logits, count, Convert<T>(-std::numeric_limits<float>::infinity()));
  }

  static HWY_NOINLINE HWY_FLATTEN Real Peak(const T* logits, int64_t count, Real floor) {
    Pair peaks = Both(floor);
    Pair::ForEach(count,
                  [&](int64_t i, int64_t some) HWY_ATTR { peaks = Max(peaks, Load(logits + i, some)); });
    return hn::GetLane(hn::MaxOfLanes(kTag, hn::Max(peaks.a, peaks.b)));
  }

  // The sum of exp(logit - peak). Its terms are kept in `exps`, unless that is null.
  static HWY_NOINLINE HWY_FLATTEN Real SumExps(const T* logits, int64_t count, Real peak, Pair* exps) {
    auto sum = hn::Zero(kTag);
    auto excess = hn::Zero(kTag);
    Pair::ForEach(count, [&](int64_t i, int64_t some) HWY_ATTR {
      const Pair terms = Exps(Load(logits + i, some), Both(peak));
      if (exps != nullptr) *exps++ = terms;
      AddCompensated(hn::Add(terms.a, terms.b), sum, excess);
    });
    return hn::GetLane(hn::SumOfLanes(kTag, sum));
  }

  static HWY_NOINLINE HWY_FLATTEN void WriteExps(const T* logits, int64_t count, Real peak, Real scale,
                                                 T* out) {
    Pair::ForEach(count, [=](int64_t i, int64_t some) HWY_ATTR {
      Mul(Exps(Load(logits + i, some), Both(peak)), Both(scale)).Store(out + i, some);
    });
  }

  static HWY_NOINLINE HWY_FLATTEN void WriteScaled(const Pair* exps, int64_t count, Real scale, T* out) {
    Pair::ForEach(count,
                  [&](int64_t i, int64_t some) HWY_ATTR { Mul(*exps++, Both(scale)).Store(out + i, some); });
  }

  // There is room to keep the exponentials.
  static void AlongOneBlock(const lanes::Lane& lane) {
    lane.ForEachBlock<T>(0, [&](int64_t, int64_t count, const T* logits) HWY_ATTR {
      Pair exps[kBlockLength<T> / Pair::kLength];
      const Real sum = SumExps(logits, count, Peak(logits, count, kLowestPeak), exps);
      lane.Write<T>(0, count, [&](T* out) { WriteScaled(exps, count, 1 / sum, out); });
    });
  }

  // The state of each lane in a panel.
  class Columns {
   public:
    explicit Columns(int64_t width) : width_(width) {
      ForEach([](State& state, int64_t, int64_t) HWY_ATTR { state = {Both(kLowestPeak), Both(0), Both(0)}; });
    }

    HWY_NOINLINE HWY_FLATTEN void Raise(const T* logits) {
      ForEach([=](State& state, int64_t i, int64_t some)
                  HWY_ATTR { state.peak = Max(state.peak, Load(logits + i, some)); });
    }

    HWY_NOINLINE HWY_FLATTEN void Add(const T* logits) {
      ForEach([=](State& state, int64_t i, int64_t some) HWY_ATTR {
        const Pair terms = Exps(Load(logits + i, some), state.peak);
        AddCompensated(terms.a, state.sum.a, state.excess.a);
        AddCompensated(terms.b, state.sum.b, state.excess.b);
      });
    }

    HWY_NOINLINE HWY_FLATTEN void Write(const T* logits, T* out) {
      ForEach([=](State& state, int64_t i, int64_t some) HWY_ATTR {
        const Pair terms = Exps(Load(logits + i, some), state.peak);
        Pair{hn::Div(terms.a, state.sum.a), hn::Div(terms.b, state.sum.b)}.Store(out + i, some);
      });
    }

   private:
    struct State {
      Pair peak, sum, excess;
    };

    template <class Visit>
    HWY_INLINE void ForEach(Visit visit) {
      State* state = states_;
      Pair::ForEach(width_, [&](int64_t i, int64_t some) HWY_ATTR { visit(*state++, i, some); });
    }

    State states_[lanes::Panel::kWidest<T> / Pair::kLength];
    int64_t width_;
  };
};

lanes::Routines SoftmaxRoutines(const SoftmaxKernel& kernel) {
  lanes::Routines routines = {};
  const DType type =
      kernel.self.dtype == kernel.out.dtype ? kernel.self.dtype : ComputedAs(kernel.self.dtype);
  VisitTypeIn<float, Float16, BFloat16, double>(type, [&]<class T>(T /*zero*/) {
    routines = {type, type, lanes::Panel::kWidest<T>, Softmax<T>::Along, Softmax<T>::Across};
  });
  return routines;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(SoftmaxRoutines);

Needs NeedsOf(const SoftmaxKernel& kernel) {
  return {.nanoseconds =
              (kernel.self.dtype == DType::kDouble ? 3 : 0.8) * static_cast<double>(kernel.self.Count())};
}

void Run(const SoftmaxKernel& kernel, const Frame& frame) {
  lanes::Walk(kernel.self, kernel.out, kernel.axis, frame, NeedsOf(kernel).nanoseconds,
              HWY_DYNAMIC_DISPATCH(SoftmaxRoutines)(kernel));
}

}  // namespace foothill::cpu
#endif
