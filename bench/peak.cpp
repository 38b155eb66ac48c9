// Multiply-adds on registers alone: the most that a matrix product could do.
#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "peak.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace peak::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void MultiplyAdd(int64_t count) {
  constexpr int kChains = 12;  // Enough to hide the latency.
  const hn::ScalableTag<float> d;
  volatile float opaque = 0.5F;
  const auto factor = hn::Set(d, opaque);
  hn::Vec<decltype(d)> chains[kChains];
  for (auto& chain : chains) chain = hn::Set(d, opaque);
  for (; count > 0; count -= kChains * hn::Lanes(d)) {
#pragma GCC unroll 12
    for (auto& chain : chains) chain = hn::MulAdd(chain, factor, factor);
  }
#pragma GCC unroll 12
  for (const auto& chain : chains) opaque = hn::GetLane(hn::SumOfLanes(d, chain));
}

}  // namespace peak::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace peak {

HWY_EXPORT(MultiplyAdd);

extern "C" void MultiplyAddAtThePeak(int64_t count) { HWY_DYNAMIC_DISPATCH(MultiplyAdd)(count); }

}  // namespace peak
#endif
