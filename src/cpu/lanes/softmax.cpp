// One pass finds a lane's largest element and its sum of exponentials. A second computes those again and
// scales them, which takes no scratch, and less time than storing them would.
#include <cmath>
#include <limits>

#include "cpu/kernels.h"
#include "cpu/lanes/walk.h"
#include "cpu/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/lanes/softmax.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// After foreach_target.h.
#include <hwy/contrib/math/math-inl.h>

#include "cpu/vector_io-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Vector = hn::Vec<Tag<T>>;

// A peak starts here rather than at minus infinity, so that subtracting it from that gives no NaN.
template <class T>
constexpr T kLowestPeak = std::numeric_limits<T>::lowest();

// Spare lanes count for nothing.
template <class T>
HWY_INLINE Vector<T> LoadLogits(const T* logits, int64_t count) {
  return LoadSome(Tag<T>(), logits, 1, count, -std::numeric_limits<T>::infinity());
}

// For x <= 0, or NaN.
template <class T>
HWY_INLINE Vector<T> Exp(Vector<T> x) {
  return hn::IfThenElse(hn::Eq(x, x), hn::Exp(Tag<T>(), x), x);
}

// Kahan's sum, whose error does not grow with the number of terms.
template <class V>
HWY_INLINE void AddCompensated(V term, V& sum, V& excess) {
  const V corrected = hn::Sub(term, excess);
  const V next = hn::Add(sum, corrected);
  excess = hn::Sub(hn::Sub(next, sum), corrected);
  sum = next;
}

template <class T>
HWY_NOINLINE T Peak(const T* logits, int64_t count, T floor) {
  const Tag<T> d;
  const int64_t lanes = LaneCount(d);
  Vector<T> peaks[2] = {hn::Set(d, floor), hn::Set(d, floor)};
  int64_t i = 0;
  for (; i + 2 * lanes <= count; i += 2 * lanes) {
    peaks[0] = hn::Max(peaks[0], hn::LoadU(d, logits + i));
    peaks[1] = hn::Max(peaks[1], hn::LoadU(d, logits + i + lanes));
  }
  for (; i < count; i += lanes)
    peaks[0] = hn::Max(peaks[0], LoadLogits(logits + i, std::min(lanes, count - i)));
  return hn::GetLane(hn::MaxOfLanes(d, hn::Max(peaks[0], peaks[1])));
}

// Writes exp(logit - peak) * scale.
template <class T>
HWY_NOINLINE void WriteExps(const T* logits, int64_t count, T peak, T scale, T* out) {
  const Tag<T> d;
  WriteRun(d, out, 1, count, Stores::kCached, [=](int64_t i, int64_t some) HWY_ATTR {
    return hn::Mul(Exp<T>(hn::Sub(LoadLogits(logits + i, some), hn::Set(d, peak))), hn::Set(d, scale));
  });
}

// Gives the sum of exp(logit - peak), and leaves the terms in `exps`, which has room for whole vectors.
template <class T>
HWY_NOINLINE T SumExps(const T* logits, int64_t count, T peak, T* exps) {
  const Tag<T> d;
  auto sum = hn::Zero(d);
  auto excess = hn::Zero(d);
  ForEachVector(d, count, [&](int64_t i, int64_t some) HWY_ATTR {
    const auto term = Exp<T>(hn::Sub(LoadLogits(logits + i, some), hn::Set(d, peak)));
    hn::Store(term, d, exps + i);
    AddCompensated(term, sum, excess);
  });
  return hn::GetLane(hn::SumOfLanes(d, sum));
}

template <class T>
HWY_NOINLINE void Scale(const T* HWY_RESTRICT values, int64_t count, T scale, T* HWY_RESTRICT out) {
  for (int64_t i = 0; i < count; ++i) out[i] = values[i] * scale;
}

// The sum of exp(logit - peak) over some logits, in a wider type than theirs.
template <class T>
struct Mass {
  using Wide = std::conditional_t<std::is_same_v<T, float>, double, long double>;

  void Raise(T new_peak) {
    if (new_peak != peak && sum != 0) sum *= std::exp(Wide{peak} - new_peak);
    peak = new_peak;
  }

  T peak;
  Wide sum;
};

template <class T>
void Along(const lanes::Lane& lane) {
  if (lane.length() <= kBlockLength<T>) {
    return lane.ForEachBlock<T>(0, [&](int64_t, int64_t count, const T* logits) {
      HWY_ALIGN T exps[kBlockLength<T>];
      const T sum = SumExps(logits, count, Peak(logits, count, kLowestPeak<T>), exps);
      lane.Write<T>(0, count, [&](T* out) { Scale(exps, count, 1 / sum, out); });
    });
  }
  Mass<T> by_chunk[lanes::Lane::kMostChunks];
  lane.ForEachChunk([&](int64_t chunk) {
    Mass<T> mass = {kLowestPeak<T>, 0};
    lane.ForEachBlock<T>(chunk, [&](int64_t, int64_t count, const T* logits) {
      HWY_ALIGN T exps[kBlockLength<T>];
      mass.Raise(Peak(logits, count, mass.peak));
      mass.sum += SumExps(logits, count, mass.peak, exps);
    });
    by_chunk[chunk] = mass;
  });
  Mass<T> total = {kLowestPeak<T>, 0};
  for (Mass<T>& mass : std::span(by_chunk, lane.chunks())) {
    total.Raise(std::max(total.peak, mass.peak));
    mass.Raise(total.peak);
    total.sum += mass.sum;
  }
  const auto scale = static_cast<T>(1 / total.sum);
  lane.ForEachChunk([&](int64_t chunk) {
    lane.ForEachBlock<T>(chunk, [&](int64_t first, int64_t count, const T* logits) {
      lane.Write<T>(first, count, [&](T* out) { WriteExps(logits, count, total.peak, scale, out); });
    });
  });
}

// The state of each lane in a panel.
template <class T>
class Columns {
 public:
  explicit Columns(int64_t width) : width_(width) {
    const int64_t padded = RoundUp(width, LaneCount(kTag));
    std::fill_n(peaks_, padded, kLowestPeak<T>);
    std::fill_n(sums_, padded, 0);
    std::fill_n(excesses_, padded, 0);
  }

  HWY_NOINLINE void Raise(const T* logits) {
    ForEachVector(kTag, width_, [&](int64_t i, int64_t some) HWY_ATTR {
      hn::Store(hn::Max(hn::Load(kTag, peaks_ + i), LoadLogits(logits + i, some)), kTag, peaks_ + i);
    });
  }

  HWY_NOINLINE void Add(const T* logits) {
    ForEachVector(kTag, width_, [&](int64_t i, int64_t some) HWY_ATTR {
      auto sum = hn::Load(kTag, sums_ + i);
      auto excess = hn::Load(kTag, excesses_ + i);
      AddCompensated(ExpAt(logits, i, some), sum, excess);
      hn::Store(sum, kTag, sums_ + i);
      hn::Store(excess, kTag, excesses_ + i);
    });
  }

  HWY_NOINLINE void Write(const T* logits, T* out) const {
    WriteRun(kTag, out, 1, width_, Stores::kCached, [&](int64_t i, int64_t some) HWY_ATTR {
      return hn::Div(ExpAt(logits, i, some), hn::Load(kTag, sums_ + i));
    });
  }

 private:
  static constexpr Tag<T> kTag = {};

  HWY_INLINE Vector<T> ExpAt(const T* logits, int64_t i, int64_t some) const {
    return Exp<T>(hn::Sub(LoadLogits(logits + i, some), hn::Load(kTag, peaks_ + i)));
  }

  HWY_ALIGN T peaks_[lanes::Panel::kWidest<T>];
  HWY_ALIGN T sums_[lanes::Panel::kWidest<T>];
  HWY_ALIGN T excesses_[lanes::Panel::kWidest<T>];
  int64_t width_;
};

template <class T>
void Across(const lanes::Panel& panel) {
  Columns<T> columns(panel.width());
  panel.ForEachPlace<T>([&](int64_t, const T* logits) { columns.Raise(logits); });
  panel.ForEachPlace<T>([&](int64_t, const T* logits) { columns.Add(logits); });
  panel.ForEachPlace<T>([&](int64_t place, const T* logits) {
    panel.Write<T>(place, [&](T* out) { columns.Write(logits, out); });
  });
}

template <class T>
constexpr lanes::Routines kRoutines = {kTypeOf<T>, kTypeOf<T>, lanes::Panel::kWidest<T>, Along<T>, Across<T>};

lanes::Routines SoftmaxRoutines(DType type) {
  return type == DType::kDouble ? kRoutines<double> : kRoutines<float>;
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
              HWY_DYNAMIC_DISPATCH(SoftmaxRoutines)(kernel.self.dtype));
}

}  // namespace foothill::cpu
#endif
