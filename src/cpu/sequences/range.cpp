#include <cmath>

#include "cpu/device/simd.h"
#include "cpu/kernels.h"
#include "cpu/loops/copy.h"
#include "cpu/loops/shares.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/sequences/range.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/loops/vector_io-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// Elements [first, first + count) of a range, and where they go.
template <class T>
struct Stretch {
  T* to;
  int64_t stride;
  int64_t first;
  int64_t count;
  Stores stores;
};

#if FOOTHILL_HAS_VECTORS
using Doubles = hn::ScalableTag<double>;

// Counts in integers, and writes finish(vector). The elements all fit, so wrapping on the way does no harm.
template <class Integer, class T, class Finish>
void WriteFromIntegers(const RangeKernel& kernel, const Stretch<T>& stretch, Finish finish) {
  using Unsigned = std::make_unsigned_t<Integer>;
  const hn::ScalableTag<Integer> d;
  const auto step = static_cast<Unsigned>(kernel.integer_step);
  const auto start = static_cast<Unsigned>(kernel.Element<Integer>(stretch.first));
  HWY_ALIGN Integer first[hn::MaxLanes(d)];
  for (size_t lane = 0; lane < hn::MaxLanes(d); ++lane)
    first[lane] = static_cast<Integer>(start + lane * step);
  auto next = hn::Load(d, first);
  const auto make = [&](int64_t, int64_t lanes) HWY_ATTR {
    const auto elements = next;
    next = hn::Add(next, hn::Set(d, static_cast<Integer>(lanes * step)));
    return finish(elements);
  };
  WriteRun(TagOf<T, decltype(d)>(), stretch.to, stretch.stride, stretch.count, stretch.stores, make);
}

// RoundToOdd across lanes, short of the conversion to float.
HWY_INLINE hn::Vec<Doubles> CutForHalf(hn::Vec<Doubles> values) {
  const hn::RebindToUnsigned<Doubles> du;
  const auto lost = hn::Set(du, kLostToHalf);
  const auto bits = hn::BitCast(du, values);
  return hn::BitCast(Doubles(), hn::AndNot(lost, hn::Or(bits, hn::Add(hn::And(bits, lost), lost))));
}

// Toward zero, for magnitudes below 2^51: added to 1.5 * 2^52, a whole number shows in the low bits.
HWY_INLINE auto TruncateSmall(hn::Vec<Doubles> values) {
  const hn::RebindToSigned<Doubles> di;
  const auto bias = hn::Set(Doubles(), 0x1.8p52);
  return hn::Sub(hn::BitCast(di, hn::Add(hn::Trunc(values), bias)), hn::BitCast(di, bias));
}

template <class T>
void WriteFromDoubles(double start, double step, const Stretch<T>& stretch) {
  const Doubles dd;
  const hn::ScalableTag<std::conditional_t<kIsHalf<T>, float, T>> d;
  const hn::RebindToSigned<Doubles> di;
  // Positions are counted in the low bits of 2^52, since adding doubles would make each vector wait for the
  // last. A vector of a narrower type takes two of doubles.
  const auto bias = hn::Set(dd, 0x1p52);
  auto low_positions = hn::Add(hn::BitCast(di, bias), hn::Iota(di, stretch.first));
  auto high_positions = hn::Add(low_positions, hn::Set(di, LaneCount(dd)));
  const auto take = [=](decltype(low_positions)& positions, int64_t lanes) HWY_ATTR {
    const auto product = hn::Mul(hn::Sub(hn::BitCast(dd, positions), bias), hn::Set(dd, step));
    const auto values = hn::Add(hn::Set(dd, start), product);
    positions = hn::Add(positions, hn::Set(di, lanes));
    return kIsHalf<T> ? CutForHalf(values) : values;
  };
  const auto make = [&](int64_t, int64_t lanes) HWY_ATTR {
    const auto low = take(low_positions, lanes);
    if constexpr (std::is_same_v<T, double>) {
      return low;
    } else if constexpr (std::is_same_v<T, int64_t>) {
      return TruncateSmall(low);
    } else {
      const hn::Half<decltype(d)> half;
      const auto both =
          hn::Combine(d, hn::DemoteTo(half, take(high_positions, lanes)), hn::DemoteTo(half, low));
      if constexpr (kIsHalf<T>) {
        return Narrow<T>(d, both);
      } else {
        return both;
      }
    }
  };
  WriteRun(TagOf<T, decltype(d)>(), stretch.to, stretch.stride, stretch.count, stretch.stores, make);
}
#endif

template <class T>
HWY_FLATTEN void Write(const RangeKernel& kernel, const Stretch<T> stretch) {
#if FOOTHILL_HAS_VECTORS
  const double start = kernel.integral ? static_cast<double>(kernel.integer_start) : kernel.start;
  const double step = kernel.integral ? static_cast<double>(kernel.integer_step) : kernel.step;
  // No product or sum is larger.
  const double reach = std::abs(start) + std::abs(step) * static_cast<double>(kernel.out.shape[0] - 1);
  if constexpr (std::is_integral_v<T>) {
    if (kernel.integral)
      return WriteFromIntegers<T>(kernel, stretch, [](auto integers) HWY_ATTR { return integers; });
  } else if constexpr (sizeof(T) <= sizeof(float)) {
    // There must be only one rounding, so on the way to a half type, float has to be exact.
    if (kernel.integral && reach < (kIsHalf<T> ? 0x1p24 : 0x1p31)) {
      return WriteFromIntegers<int32_t>(kernel, stretch, [](auto integers) HWY_ATTR {
        const hn::ScalableTag<float> d;
        return Narrow<T>(d, hn::ConvertTo(d, integers));
      });
    }
  }
  // Whole numbers this small are exact as doubles, and easy to take out of them.
  if (reach < 0x1p51 || (!kernel.integral && !std::is_same_v<T, int64_t>))
    return WriteFromDoubles(start, step, stretch);
#endif
  for (int64_t i = 0; i < stretch.count; ++i)
    stretch.to[i * stretch.stride] = kernel.Element<T>(stretch.first + i);
}

void WriteRange(const RangeKernel& kernel, const Frame& frame, int64_t begin, int64_t end) {
  const Stores stores = StoresFor(kernel.out.shape[0], SizeOf(kernel.out.dtype));
  const int64_t stride = kernel.out.strides[0];
  VisitType(kernel.out.dtype, [&](auto zero) HWY_ATTR {
    using T = decltype(zero);
    if constexpr (RangeKernel::kTypes.Has(kTypeOf<T>)) {
      Write<T>(kernel, {frame.Data<T>(kernel.out) + begin * stride, stride, begin, end - begin, stores});
    }
  });
  FinishStores(stores);
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(WriteRange);

Needs NeedsOf(const RangeKernel& kernel) {
  const bool is_plain = kernel.out.strides[0] == 1 && SizeOf(kernel.out.dtype) == 4;
  const double each = is_plain ? 0.15 : 0.3;
  return {.nanoseconds = each * static_cast<double>(kernel.out.shape[0])};
}

void Run(const RangeKernel& kernel, const Frame& frame) {
  ParallelShares(kernel.out.shape[0], kCacheLine, WorkersFor(NeedsOf(kernel).nanoseconds),
                 [&](int64_t begin, int64_t end, int) {
                   HWY_DYNAMIC_DISPATCH(WriteRange)(kernel, frame, begin, end);
                 });
}

}  // namespace foothill::cpu
#endif
