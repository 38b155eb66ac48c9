#include <cmath>

#include "cpu/copy.h"
#include "cpu/kernels.h"
#include "cpu/simd.h"
#include "cpu/thread_pool.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/range.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/vector_io-inl.h"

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

// The elements all fit in T, so wrapping on the way to one does no harm.
template <class T>
void WriteIntegers(const RangeKernel& kernel, const Stretch<T>& stretch) {
  using Unsigned = std::make_unsigned_t<T>;
  const hn::ScalableTag<T> d;
  const auto step = static_cast<Unsigned>(kernel.integer_step);
  const auto start = static_cast<Unsigned>(kernel.Element<T>(stretch.first));
  HWY_ALIGN T steps[hn::MaxLanes(d)];
  for (size_t lane = 0; lane < hn::MaxLanes(d); ++lane) steps[lane] = static_cast<T>(lane * step);
  const auto ramp = hn::Load(d, steps);
  WriteRun(d, stretch.to, stretch.stride, stretch.count, stretch.stores, [=](int64_t i, int64_t) HWY_ATTR {
    return hn::Add(hn::Set(d, static_cast<T>(start + i * step)), ramp);
  });
}

// Doubles that round to a half type as `values` do, and that pass through float unharmed: cut to 13 bits,
// with the last one set if anything was lost.
HWY_INLINE hn::Vec<Doubles> CutForHalf(hn::Vec<Doubles> values) {
  const hn::RebindToUnsigned<Doubles> du;
  const auto lost = hn::Set(du, (uint64_t{1} << (53 - 13)) - 1);
  const auto bits = hn::BitCast(du, values);
  return hn::BitCast(Doubles(), hn::AndNot(lost, hn::Or(bits, hn::Add(hn::And(bits, lost), lost))));
}

template <class T>
void WriteFromDoubles(double start, double step, const Stretch<T>& stretch) {
  const Doubles dd;
  const auto low_lanes = hn::Iota(dd, static_cast<double>(stretch.first));
  const auto high_lanes = hn::Iota(dd, static_cast<double>(stretch.first + LaneCount(dd)));
  const auto values = [=](int64_t i, hn::Vec<Doubles> lanes) HWY_ATTR {
    const auto position = hn::Add(hn::Set(dd, static_cast<double>(i)), lanes);
    const auto exact = hn::Add(hn::Set(dd, start), hn::Mul(position, hn::Set(dd, step)));
    return kIsHalf<T> ? CutForHalf(exact) : exact;
  };
  const hn::ScalableTag<std::conditional_t<kIsHalf<T>, float, T>> d;
  const auto make = [=](int64_t i, int64_t) HWY_ATTR {
    if constexpr (std::is_same_v<T, double>) {
      return values(i, low_lanes);
    } else if constexpr (std::is_same_v<T, int64_t>) {
      return hn::ConvertTo(d, values(i, low_lanes));
    } else {
      const hn::Half<decltype(d)> half;
      const auto both =
          hn::Combine(d, hn::DemoteTo(half, values(i, high_lanes)), hn::DemoteTo(half, values(i, low_lanes)));
      if constexpr (kIsHalf<T>) {
        return Narrow<T>(d, both);
      } else {
        return both;
      }
    }
  };
  WriteRun(TagOf<T, decltype(d)>(), stretch.to, stretch.stride, stretch.count, stretch.stores, make);
}

// Whether doubles hold every product and sum of an integral range exactly.
bool FitsDoubles(const RangeKernel& kernel) {
  const double reach =
      std::abs(static_cast<double>(kernel.integer_step)) * static_cast<double>(kernel.out.shape[0] - 1);
  return std::abs(static_cast<double>(kernel.integer_start)) + reach < 0x1p53;
}
#endif

template <class T>
void Write(const RangeKernel& kernel, const Stretch<T>& stretch) {
#if FOOTHILL_HAS_VECTORS
  if (!kernel.integral) return WriteFromDoubles(kernel.start, kernel.step, stretch);
  if constexpr (std::is_integral_v<T>) {
    return WriteIntegers(kernel, stretch);
  } else if (FitsDoubles(kernel)) {
    return WriteFromDoubles(static_cast<double>(kernel.integer_start),
                            static_cast<double>(kernel.integer_step), stretch);
  }
#endif
  for (int64_t i = 0; i < stretch.count; ++i)
    stretch.to[i * stretch.stride] = kernel.Element<T>(stretch.first + i);
}

void WriteRange(const RangeKernel& kernel, const Frame& frame, int64_t begin, int64_t end) {
  const Stores stores = StoresFor(kernel.out);
  const int64_t stride = kernel.out.strides[0];
  VisitType(kernel.out.dtype, [&](auto zero) HWY_ATTR {
    using T = decltype(zero);
    if constexpr (kIsHalf<T> || (std::is_signed_v<T> && sizeof(T) >= 4)) {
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
  const double each = kernel.out.strides[0] == 1 ? 0.2 : 0.6;
  return {.nanoseconds = each * static_cast<double>(kernel.out.shape[0])};
}

void Run(const RangeKernel& kernel, const Frame& frame) {
  ParallelRanges(kernel.out.shape[0], kCacheLine, WorkersFor(NeedsOf(kernel).nanoseconds),
                 [&](int64_t begin, int64_t end, int) {
                   HWY_DYNAMIC_DISPATCH(WriteRange)(kernel, frame, begin, end);
                 });
}

}  // namespace foothill::cpu
#endif
