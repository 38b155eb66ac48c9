// Compiles kernels/math/math-inl.h for this target's vectors. Include kernels/math/math.h before
// hwy/foreach_target.h, and this after hwy/highway.h.
#if defined(FOOTHILL_CPU_VECTOR_MATH_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_VECTOR_MATH_INL_H_
#undef FOOTHILL_CPU_VECTOR_MATH_INL_H_
#else
#define FOOTHILL_CPU_VECTOR_MATH_INL_H_
#endif

#include "cpu/loops/vector_io-inl.h"

#undef FOOTHILL_TARGET
#define FOOTHILL_TARGET cpu::HWY_NAMESPACE
#undef FOOTHILL_MATH
#define FOOTHILL_MATH HWY_INLINE

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {

#if FOOTHILL_HAS_VECTORS
template <class T>
struct VectorType {
  using Type [[gnu::vector_size(hn::MaxLanes(hn::ScalableTag<uint8_t>()))]] = T;
};

// The compiler's vector, as wide as Highway's. Unlike that, it has every operator for every type.
template <class T>
using Vector = typename VectorType<T>::Type;

template <class V>
using TagFor = hn::ScalableTag<ElementOf<V>>;

template <class V>
HWY_INLINE hn::Vec<TagFor<V>> ToHighway(V vector) {
  using Result = hn::Vec<TagFor<V>>;
  return Result{__builtin_bit_cast(decltype(Result::raw), vector)};
}

template <class H>
HWY_INLINE auto FromHighway(H vector) {
  return __builtin_bit_cast(Vector<hn::TFromV<H>>, vector.raw);
}

namespace math {

template <class V>
concept Wide = !Plain<V>;

// clang-format off
template <Wide V> HWY_INLINE V MulAdd(V a, V b, V sum) { return FromHighway(hn::MulAdd(ToHighway(a), ToHighway(b), ToHighway(sum))); }
template <Wide V> HWY_INLINE V Sqrt(V x) { return FromHighway(hn::Sqrt(ToHighway(x))); }
template <Wide V> HWY_INLINE V Ceil(V x) { return FromHighway(hn::Ceil(ToHighway(x))); }
// clang-format on

#if HWY_ARCH_X86
// These instructions give their second operand if either is NaN.
// clang-format off
template <Wide V> HWY_INLINE V AtLeast(V x, V low) { return FromHighway(hn::Max(ToHighway(low), ToHighway(x))); }
template <Wide V> HWY_INLINE V AtMost(V x, V high) { return FromHighway(hn::Min(ToHighway(high), ToHighway(x))); }
// clang-format on
#endif

#if FOOTHILL_HAS_AVX512
HWY_INLINE Vector<float> TimesPowerOfTwo(Vector<float> x, Vector<float> n) { return _mm512_scalef_ps(x, n); }
HWY_INLINE Vector<double> TimesPowerOfTwo(Vector<double> x, Vector<double> n) {
  return _mm512_scalef_pd(x, n);
}
#endif

template <Wide Mask>
HWY_INLINE bool Any(Mask mask) {
  return !hn::AllFalse(TagFor<UnsignedOf<Mask>>(),
                       hn::MaskFromVec(ToHighway(reinterpret_cast<UnsignedOf<Mask>>(mask))));
}

// Applies a function of plain numbers.
template <class Function, Wide V, class... More>
HWY_INLINE V EachLane(V x, More... more) {
  V result = x;
  for (size_t lane = 0; lane < sizeof(V) / sizeof(x[0]); ++lane)
    result[lane] = Function()(x[lane], more[lane]...);
  return result;
}

// Applies a function of doubles to floats.
template <class Function, Wide V, class... More>
HWY_INLINE V InDouble(V x, More... more) {
  const hn::Half<TagFor<V>> half;
  const hn::ScalableTag<double> wide;
  const auto lower = Function()(FromHighway(hn::PromoteTo(wide, hn::LowerHalf(half, ToHighway(x)))),
                                FromHighway(hn::PromoteTo(wide, hn::LowerHalf(half, ToHighway(more))))...);
  const auto upper = Function()(FromHighway(hn::PromoteTo(wide, hn::UpperHalf(half, ToHighway(x)))),
                                FromHighway(hn::PromoteTo(wide, hn::UpperHalf(half, ToHighway(more))))...);
  return FromHighway(
      hn::Combine(TagFor<V>(), hn::DemoteTo(half, ToHighway(upper)), hn::DemoteTo(half, ToHighway(lower))));
}

}  // namespace math

// Applies a function of the compiler's vectors to one of Highway's.
template <class H, class Function>
HWY_INLINE H Through(Function function, H vector) {
  return ToHighway(function(FromHighway(vector)));
}
#else
template <class T>
using Vector = T;

template <class H, class Function>
HWY_INLINE H Through(Function function, H vector) {
  const hn::DFromV<H> d;
  HWY_ALIGN hn::TFromV<H> lanes[hn::MaxLanes(d)];
  hn::Store(vector, d, lanes);
  for (auto& lane : lanes) lane = function(lane);
  return hn::Load(d, lanes);
}
#endif

}  // namespace foothill::cpu::HWY_NAMESPACE

#include "kernels/math/math-inl.h"
HWY_AFTER_NAMESPACE();

#endif
