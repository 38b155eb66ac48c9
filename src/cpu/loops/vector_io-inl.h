// Moves vectors to and from tensors: the half types as floats, ragged ends, strides and streaming stores.
// Include it after hwy/highway.h. It counts on the default floating-point mode.
#if defined(FOOTHILL_CPU_VECTOR_IO_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_VECTOR_IO_INL_H_
#undef FOOTHILL_CPU_VECTOR_IO_INL_H_
#else
#define FOOTHILL_CPU_VECTOR_IO_INL_H_
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "core/numbers.h"
#include "cpu/loops/copy.h"

// False on Highway's portable fallbacks, which lack some operations and saturate in others.
#undef FOOTHILL_HAS_VECTORS
#define FOOTHILL_HAS_VECTORS (HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128)

// Its instructions are used directly where Highway 1.0.3 lacks them.
#undef FOOTHILL_HAS_AVX512
#define FOOTHILL_HAS_AVX512 (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3)

// Where the processor does not convert FLOAT16, old versions of Highway misround it and lose infinities.
#undef FOOTHILL_CONVERTS_FLOAT16
#define FOOTHILL_CONVERTS_FLOAT16 \
  (FOOTHILL_HAS_VECTORS && (HWY_ARCH_ARM_A64 || (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2)))

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// How a vector holds a T: the half types as their bits.
template <class T>
using Lane = std::conditional_t<kIsHalf<T>, uint16_t, T>;

// The tag for as many T as D has lanes.
template <class T, class D>
using TagOf = hn::Rebind<Lane<T>, D>;

template <class D>
HWY_INLINE int64_t LaneCount(D d) {
  return static_cast<int64_t>(hn::Lanes(d));
}

// bits / 2^kShift, to nearest even.
template <int kShift, class D>
HWY_INLINE hn::Vec<D> ShiftRightToNearest(D d, hn::Vec<D> bits) {
  const auto odd = hn::And(hn::ShiftRight<kShift>(bits), hn::Set(d, 1));
  return hn::ShiftRight<kShift>(hn::Add(hn::Add(bits, hn::Set(d, (1 << (kShift - 1)) - 1)), odd));
}

// Rounds to nearest even. The lower half of each lane is junk.
template <class D>
HWY_INLINE auto BFloat16InUpperHalves(D /*d*/, hn::Vec<D> floats) {
  const hn::RebindToUnsigned<D> du;
  const auto bits = hn::BitCast(du, floats);
  const auto odd = hn::And(hn::ShiftRight<16>(bits), hn::Set(du, 1));
  const auto rounded = hn::Add(hn::Add(bits, hn::Set(du, 0x7fff)), odd);
  return hn::IfThenElse(hn::RebindMask(du, hn::Eq(floats, floats)), rounded,
                        hn::Or(bits, hn::Set(du, 0x400000)));
}

// Floats as T, which is float or a half type, rounded to nearest even.
template <class T, class D>
HWY_INLINE hn::Vec<TagOf<T, D>> Narrow([[maybe_unused]] D d, hn::Vec<D> floats) {
  [[maybe_unused]] const TagOf<T, D> dt;
  [[maybe_unused]] const hn::RebindToSigned<D> di;
  if constexpr (std::is_same_v<T, float>) {
    return floats;
  } else if constexpr (std::is_same_v<T, BFloat16>) {
    return hn::DemoteTo(dt, hn::BitCast(di, hn::ShiftRight<16>(BFloat16InUpperHalves(d, floats))));
  } else {
#if FOOTHILL_CONVERTS_FLOAT16
    return hn::BitCast(dt, hn::DemoteTo(hn::Rebind<hwy::float16_t, D>(), floats));
#else
    const auto bits = hn::BitCast(di, floats);
    const auto magnitude = hn::And(bits, hn::Set(di, 0x7fffffff));
    const auto rebiased = hn::Sub(magnitude, hn::Set(di, (127 - 15) << 23));
    const auto normal = hn::Min(ShiftRightToNearest<13>(di, rebiased), hn::Set(di, 0x7c00));
    // Floats just above a half are spaced as FLOAT16's subnormals are, so the addition does the rounding.
    const auto half = hn::Set(d, 0.5F);
    const auto subnormal = hn::BitCast(di, hn::Xor(hn::Add(hn::BitCast(d, magnitude), half), half));
    const auto quiet = hn::Or(hn::And(hn::ShiftRight<13>(bits), hn::Set(di, 0x3ff)), hn::Set(di, 0x7e00));
    auto result = hn::IfThenElse(hn::Lt(magnitude, hn::Set(di, (127 - 14) << 23)), subnormal, normal);
    result = hn::IfThenElse(hn::Gt(magnitude, hn::Set(di, 0x7f800000)), quiet, result);
    return hn::DemoteTo(dt, hn::Or(result, hn::And(hn::ShiftRight<16>(bits), hn::Set(di, 0x8000))));
#endif
  }
}

// Lanes of T, which is float or a half type, as floats.
template <class T, class D>
HWY_INLINE hn::Vec<D> Widen([[maybe_unused]] D d, hn::Vec<TagOf<T, D>> lanes) {
  [[maybe_unused]] const hn::RebindToUnsigned<D> du;
  if constexpr (std::is_same_v<T, float>) {
    return lanes;
  } else if constexpr (std::is_same_v<T, BFloat16>) {
    return hn::BitCast(d, hn::ShiftLeft<16>(hn::PromoteTo(du, lanes)));
  } else {
#if FOOTHILL_CONVERTS_FLOAT16
    return hn::PromoteTo(d, hn::BitCast(hn::Rebind<hwy::float16_t, D>(), lanes));
#else
    const auto bits = hn::PromoteTo(du, lanes);
    const auto magnitude = hn::And(bits, hn::Set(du, 0x7fff));
    const auto shifted = hn::ShiftLeft<13>(magnitude);
    const auto half = hn::Set(d, 0.5F);
    const auto subnormal = hn::BitCast(du, hn::Sub(hn::Or(hn::BitCast(d, magnitude), half), half));
    auto result = hn::Add(shifted, hn::Set(du, (127 - 15) << 23));
    result = hn::IfThenElse(hn::Lt(magnitude, hn::Set(du, 0x400)), subnormal, result);
    result = hn::IfThenElse(hn::Lt(magnitude, hn::Set(du, 0x7c00)), result,
                            hn::Or(shifted, hn::Set(du, 0x7f800000)));
    return hn::BitCast(d, hn::Or(result, hn::ShiftLeft<16>(hn::Xor(bits, magnitude))));
#endif
  }
}

// The first `count` lanes, from elements `stride` apart. The other lanes are zero.
template <class D, class T>
HWY_INLINE hn::Vec<D> LoadSome(D d, const T* from, int64_t stride, int64_t count) {
  const auto* lanes = reinterpret_cast<const Lane<T>*>(from);
  if (stride == 1 && count == LaneCount(d)) return hn::LoadU(d, lanes);
  HWY_ALIGN Lane<T> staged[hn::MaxLanes(D())] = {};
  for (int64_t i = 0; i < count; ++i) staged[i] = lanes[i * stride];
  return hn::Load(d, staged);
}

// The first `count` lanes, to elements `stride` apart.
template <class D, class T>
HWY_INLINE void StoreSome(hn::Vec<D> vector, D d, T* to, int64_t stride, int64_t count) {
  auto* lanes = reinterpret_cast<Lane<T>*>(to);
  if (stride == 1 && count == LaneCount(d)) return hn::StoreU(vector, d, lanes);
  HWY_ALIGN Lane<T> staged[hn::MaxLanes(D())];
  hn::Store(vector, d, staged);
  for (int64_t i = 0; i < std::min(count, LaneCount(d)); ++i) lanes[i * stride] = staged[i];
}

template <class D, class T>
HWY_INLINE hn::Vec<D> LoadFloats(D d, const T* from, int64_t stride = 1, int64_t count = LaneCount(D())) {
  return Widen<T>(d, LoadSome(TagOf<T, D>(), from, stride, count));
}

template <class D, class T>
HWY_INLINE void StoreFloats(hn::Vec<D> floats, D d, T* to, int64_t stride = 1,
                            int64_t count = LaneCount(D())) {
  StoreSome(Narrow<T>(d, floats), TagOf<T, D>(), to, stride, count);
}

// Writes `count` elements, `stride` apart. make(i, n) gives a vector whose first n lanes are the elements
// from the i-th on, and is called in order, so it may keep state. Ragged ends come from it too, so that an
// element's bits never depend on where it falls.
// After Stores::kStreaming, call FinishStores before the task ends.
template <class D, class T, class Make>
HWY_INLINE void WriteRun(D d, T* to, int64_t stride, int64_t count, Stores stores, Make make) {
  constexpr int64_t kVectorBytes = hn::MaxLanes(D()) * sizeof(T);
  const int64_t lanes = LaneCount(d);
  int64_t i = 0;
  if (kVectorBytes >= HWY_STREAM_MULTIPLE && stores == Stores::kStreaming && stride == 1) {
    // Whole cache lines only: a line that is streamed in part costs more than a cached one.
    constexpr int64_t kLine = kCacheLine / sizeof(T);
    for (const int64_t end = std::min<int64_t>(count, BytesToLine(to) / sizeof(T)); i < end;) {
      const int64_t some = std::min(lanes, end - i);
      StoreSome(make(i, some), d, to + i, 1, some);
      i += some;
    }
    for (const int64_t end = count - (count - i) % kLine; i < end; i += lanes) {
      hn::Stream(make(i, lanes), d, reinterpret_cast<Lane<T>*>(to + i));
    }
  }
  if (stride == 1) {
    for (; i + lanes <= count; i += lanes) StoreSome(make(i, lanes), d, to + i, 1, lanes);
  } else {
    for (; i + lanes <= count; i += lanes) StoreSome(make(i, lanes), d, to + i * stride, stride, lanes);
  }
  if (i < count) StoreSome(make(i, count - i), d, to + i * stride, stride, count - i);
}

}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
