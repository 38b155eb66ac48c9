// One pass finds a fiber's largest element and its sum of exponentials. A second computes those again and
// scales them, which takes no scratch.
#include <cmath>
#include <limits>

#include "cpu/device/simd.h"
#include "cpu/kernels.h"
#include "cpu/reduce/walk.h"
#include "kernels/math/math.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/reduce/softmax.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/loops/vector_math-inl.h"
#include "cpu/loops/vector_pairs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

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
struct ExpSum {
  using Wide = std::conditional_t<std::is_same_v<Real, float>, double, long double>;

  void Raise(Real new_peak) {
    if (new_peak != peak && sum != 0) sum *= std::exp(Wide{peak} - new_peak);
    peak = new_peak;
  }

  Real peak;
  Wide sum;
};

// Reads and writes T.
template <class T, bool kLogarithm>
class Softmax {
 public:
  static void Along(const fibers::Fiber& fiber) {
    if (!kLogarithm && fiber.length() <= kLongestKept) return AlongKeepingExps(fiber);
    ExpSum<Real> by_chunk[fibers::Fiber::kMostChunks];
    fiber.ForEachChunk([&](int64_t chunk) {
      ExpSum<Real> exp_sum = {kLowestPeak, 0};
      fiber.ForEachBlock<T>(chunk, [&](int64_t, int64_t count, const T* logits) {
        exp_sum.Raise(Peak(logits, count, exp_sum.peak));
        exp_sum.sum += SumExps(logits, count, exp_sum.peak, nullptr);
      });
      by_chunk[chunk] = exp_sum;
    });
    ExpSum<Real> total = {kLowestPeak, 0};
    for (ExpSum<Real>& exp_sum : std::span(by_chunk, fiber.chunks())) {
      total.Raise(std::max(total.peak, exp_sum.peak));
      exp_sum.Raise(total.peak);
      total.sum += exp_sum.sum;
    }
    const auto scale = static_cast<Real>(kLogarithm ? std::log(total.sum) : 1 / total.sum);
    fiber.ForEachChunk([&](int64_t chunk) {
      fiber.ForEachBlock<T>(chunk, [&](int64_t first, int64_t count, const T* logits) {
        fiber.Write<T>(first, count, [&](T* out) { WriteResults(logits, count, total.peak, scale, out); });
      });
    });
  }

  static void Across(const fibers::Panel& panel) {
    Columns columns(panel.width());
    panel.Read<T>([&](const T* logits) { columns.Raise(logits); });
    panel.Read<T>([&](const T* logits) { columns.Add(logits); });
    columns.TurnSumsIntoScales();
    panel.Transform<T>([&](const T* logits, T* out) { columns.Write(logits, out); });
  }

 private:
  using Pair = VectorPair<T>;
  using Real = typename Pair::Real;
  static constexpr typename Pair::Tag kTag = {};

  static constexpr int64_t kLongestKept = 4096;  // A fiber whose exponentials have room on the stack.

  // A peak starts here rather than at minus infinity, so that subtracting it from that gives no NaN.
  static constexpr Real kLowestPeak = std::numeric_limits<Real>::lowest();

  static HWY_INLINE Pair Both(Real value) { return {hn::Set(kTag, value), hn::Set(kTag, value)}; }
  static HWY_INLINE Pair Max(Pair x, Pair y) { return {hn::Max(x.a, y.a), hn::Max(x.b, y.b)}; }
  static HWY_INLINE Pair Mul(Pair x, Pair y) { return {hn::Mul(x.a, y.a), hn::Mul(x.b, y.b)}; }
  static HWY_INLINE Pair Sub(Pair x, Pair y) { return {hn::Sub(x.a, y.a), hn::Sub(x.b, y.b)}; }
  static HWY_INLINE Pair Exps(Pair x, Pair peak) {
    const auto exp = [](auto difference) HWY_ATTR { return math::ExpOfNonPositive(difference); };
    return {Through(exp, hn::Sub(x.a, peak.a)), Through(exp, hn::Sub(x.b, peak.b))};
  }

  // `scale` is the logarithm of the sum, or its reciprocal.
  static HWY_INLINE Pair Results(Pair x, Pair peak, Pair scale) {
    return kLogarithm ? Sub(Sub(x, peak), scale) : Mul(Exps(x, peak), scale);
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

  static HWY_NOINLINE HWY_FLATTEN void WriteResults(const T* logits, int64_t count, Real peak, Real scale,
                                                    T* out) {
    Pair::ForEach(count, [=](int64_t i, int64_t some) HWY_ATTR {
      Results(Load(logits + i, some), Both(peak), Both(scale)).Store(out + i, some);
    });
  }

  static HWY_NOINLINE HWY_FLATTEN void WriteScaled(const Pair* exps, int64_t count, Real scale, T* out) {
    Pair::ForEach(count,
                  [&](int64_t i, int64_t some) HWY_ATTR { Mul(*exps++, Both(scale)).Store(out + i, some); });
  }

  static void AlongKeepingExps(const fibers::Fiber& fiber) {
    Pair exps[kLongestKept / Pair::kLength];
    ExpSum<Real> exp_sum = {kLowestPeak, 0};
    fiber.ForEachSpan<T>(0, kLongestKept, [&](int64_t, int64_t count, const T* logits) {
      exp_sum.peak = Peak(logits, count, exp_sum.peak);
    });
    fiber.ForEachSpan<T>(0, kLongestKept, [&](int64_t first, int64_t count, const T* logits) {
      exp_sum.sum += SumExps(logits, count, exp_sum.peak, exps + first / Pair::kLength);
    });
    const Real scale = 1 / static_cast<Real>(exp_sum.sum);
    for (int64_t first = 0; first < fiber.length(); first += fibers::kBlockLength<T>) {
      const int64_t count = std::min(fibers::kBlockLength<T>, fiber.length() - first);
      fiber.Write<T>(first, count,
                     [&](T* out) { WriteScaled(exps + first / Pair::kLength, count, scale, out); });
    }
  }

  // The state of each fiber in a panel.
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

    // Not by Highway's division, whose portable form gives 0 for a divisor of 0.
    HWY_NOINLINE HWY_FLATTEN void TurnSumsIntoScales() {
      const auto scale = [](auto sum) HWY_ATTR { return kLogarithm ? math::Log(sum) : 1 / sum; };
      ForEach([=](State& state, int64_t, int64_t) HWY_ATTR {
        state.sum = {Through(scale, state.sum.a), Through(scale, state.sum.b)};
      });
    }

    HWY_NOINLINE HWY_FLATTEN void Write(const T* logits, T* out) {
      ForEach([=](State& state, int64_t i, int64_t some)
                  HWY_ATTR { Results(Load(logits + i, some), state.peak, state.sum).Store(out + i, some); });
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

    static_assert(fibers::Panel::kWidest % Pair::kLength == 0);
    State states_[fibers::Panel::kWidest / Pair::kLength];
    int64_t width_;
  };
};

fibers::Routines SoftmaxRoutines(const SoftmaxKernel& kernel, bool logarithm) {
  fibers::Routines routines = {};
  const DType type =
      kernel.self.dtype == kernel.out.dtype ? kernel.self.dtype : ComputedAs(kernel.self.dtype);
  VisitTypeIn<float, Float16, BFloat16, double>(type, [&]<class T>(T /*zero*/) {
    routines = logarithm ? fibers::Routines{type, type, Softmax<T, true>::Along, Softmax<T, true>::Across}
                         : fibers::Routines{type, type, Softmax<T, false>::Along, Softmax<T, false>::Across};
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
  fibers::Walk(kernel.self, kernel.out, kernel.axis, frame, NeedsOf(kernel).nanoseconds,
               HWY_DYNAMIC_DISPATCH(SoftmaxRoutines)(kernel, /*logarithm=*/false));
}

Needs NeedsOf(const LogSoftmaxKernel& kernel) { return NeedsOf(static_cast<const SoftmaxKernel&>(kernel)); }

void Run(const LogSoftmaxKernel& kernel, const Frame& frame) {
  fibers::Walk(kernel.self, kernel.out, kernel.axis, frame, NeedsOf(kernel).nanoseconds,
               HWY_DYNAMIC_DISPATCH(SoftmaxRoutines)(kernel, /*logarithm=*/true));
}

}  // namespace foothill::cpu
#endif
