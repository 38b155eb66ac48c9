// A softmax that meets its scores a block at a time.
#pragma once

#include <cstdint>
#include <limits>

namespace foothill::cpu {

struct RunningSoftmax {
  // Blocks are padded to a multiple of it.
  static constexpr int64_t kGrain = 16;

  // Replaces each score by exp(score * scale + shift - peak), or by 0 where the shift is minus infinity, as
  // it is in the padding. `weighted` has the values so far under their weights, and follows the peak if that
  // rises.
  void Add(float* scores, const float* shifts, int64_t count, float scale, float* weighted, int64_t features);

  // Takes in the softmax of other scores, and their weighted values.
  void Merge(const RunningSoftmax& other, const float* other_weighted, float* weighted, int64_t features);

  // Makes `weighted` the result, which is zeros if nothing was seen, and gives the logarithm of the sum.
  float Finish(float* weighted, int64_t features) const;

  // It starts above minus infinity, so that subtracting it from that gives no NaN.
  float peak = std::numeric_limits<float>::lowest();
  float sum = 0;
};

}  // namespace foothill::cpu
