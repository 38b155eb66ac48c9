// Brings the shared arithmetic on lanes into the SIMD target that is being compiled.

#if defined(FOOTHILL_CPU_SVD_LANES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_SVD_LANES_INL_H_
#undef FOOTHILL_CPU_SVD_LANES_INL_H_
#else
#define FOOTHILL_CPU_SVD_LANES_INL_H_
#endif

#include <hwy/highway.h>

#include "kernels/linalg/jacobi.h"

#undef FOOTHILL_LANE_NAMESPACE
#define FOOTHILL_LANE_NAMESPACE cpu::svd::HWY_NAMESPACE

HWY_BEFORE_NAMESPACE();

#include "kernels/linalg/jacobi_lanes-inl.h"

namespace foothill::cpu::svd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<LaneOf<T>>;

template <class T>
using Vector = hn::Vec<Tag<T>>;

template <class T>
inline constexpr int64_t kLanes = hn::MaxLanes(Tag<T>());

// OneLane's counterpart for vectors.
template <class R>
struct VectorLanes {
  using Real = R;
  using Lane = Vector<R>;
  static HWY_INLINE Lane Splat(Real x) { return hn::Set(Tag<R>(), x); }
  static HWY_INLINE Lane BinadeOf(Lane x) { return hn::And(x, Splat(std::numeric_limits<R>::infinity())); }
  static HWY_INLINE bool Any(hn::Mask<Tag<R>> mask) { return !hn::AllFalse(Tag<R>(), mask); }
};

}  // namespace foothill::cpu::svd::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
