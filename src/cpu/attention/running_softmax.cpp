#include "cpu/attention/running_softmax.h"

#include <cmath>

#include "cpu/device/simd.h"
#include "kernels/math/math.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/attention/running_softmax.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/loops/vector_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

HWY_FLATTEN void AddBlock(RunningSoftmax& state, float* scores, const float* shifts, int64_t count,
                          float scale, float* weighted, int64_t features) {
  const hn::ScalableTag<float> d;
  const auto hidden = hn::Set(d, -std::numeric_limits<float>::infinity());
  auto peaks = hn::Set(d, state.peak);
  for (int64_t i = 0; i < count; i += LaneCount(d)) {
    const auto shift = hn::LoadU(d, shifts + i);
    const auto logits = hn::IfThenElse(hn::Eq(shift, hidden), hidden,
                                       hn::MulAdd(hn::LoadU(d, scores + i), hn::Set(d, scale), shift));
    hn::StoreU(logits, d, scores + i);
    peaks = hn::Max(peaks, logits);
  }
  const float peak = hn::GetLane(hn::MaxOfLanes(d, peaks));
  if (peak != state.peak && state.sum != 0) {
    const float factor = std::exp(state.peak - peak);
    state.sum *= factor;
    for (int64_t i = 0; i < features; ++i) weighted[i] *= factor;
  }
  state.peak = peak;
  const auto exp = [](auto difference) HWY_ATTR { return math::ExpOfNonPositive(difference); };
  auto sums = hn::Zero(d);
  for (int64_t i = 0; i < count; i += LaneCount(d)) {
    const auto weights = Through(exp, hn::Sub(hn::LoadU(d, scores + i), hn::Set(d, peak)));
    hn::StoreU(weights, d, scores + i);
    sums = hn::Add(sums, weights);
  }
  state.sum += hn::GetLane(hn::SumOfLanes(d, sums));
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(AddBlock);

void RunningSoftmax::Add(float* scores, const float* shifts, int64_t count, float scale, float* weighted,
                         int64_t features) {
  HWY_DYNAMIC_DISPATCH(AddBlock)(*this, scores, shifts, count, scale, weighted, features);
}

void RunningSoftmax::Merge(const RunningSoftmax& other, const float* other_weighted, float* weighted,
                           int64_t features) {
  const float both = std::max(peak, other.peak);
  const float own_factor = std::exp(peak - both);
  const float other_factor = std::exp(other.peak - both);
  for (int64_t i = 0; i < features; ++i)
    weighted[i] = weighted[i] * own_factor + other_weighted[i] * other_factor;
  *this = {both, sum * own_factor + other.sum * other_factor};
}

float RunningSoftmax::Finish(float* weighted, int64_t features) const {
  const float total = sum;
  if (total == 0) std::fill_n(weighted, features, 0);
  for (int64_t i = 0; i < features && total != 0; ++i) weighted[i] /= total;
  return peak + std::log(total);
}

}  // namespace foothill::cpu
#endif
