// The loops of one family of functors. The build compiles this file once for each, and names it in
// FOOTHILL_FAMILY and FOOTHILL_FAMILY_HEADER.
#include "cpu/device/simd.h"
#include "cpu/elementwise/loop.h"
#include "kernels/elementwise/functor.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/elementwise/family.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/elementwise/loop-inl.h"

HWY_BEFORE_NAMESPACE();
#include FOOTHILL_FAMILY_HEADER

namespace foothill::cpu::HWY_NAMESPACE {
namespace {

using ThisFamily = decltype(FOOTHILL_FAMILY::FamilyOf(0));

Loop FindInFamily(const ElementwiseKernel& kernel, DType half) {
  Loop loop = {};
  VisitFunctor(ThisFamily(), kernel, [&]<class Op, class T>(Op /*functor*/, T /*zero*/) {
    loop = LoopFor<Op, T>(kernel.type, half);
  });
  return loop;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(FindInFamily);

template <>
Loop FindLoop<HWY_NAMESPACE::ThisFamily::kFamily>(const ElementwiseKernel& kernel, DType half) {
  return HWY_DYNAMIC_DISPATCH(FindInFamily)(kernel, half);
}

}  // namespace foothill::cpu
#endif
