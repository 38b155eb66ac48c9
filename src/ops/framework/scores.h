// The arguments that the operators of attention share.
#pragma once

#include "ops/framework/rules.h"

namespace foothill {

inline constexpr TypeSet kMaskTypes = {DType::kBool, DType::kInt8, DType::kUint8};

// The order of a tensor's axes, of Batch, Sequence, Number of the head and Dimension. H is N and D together.
struct Layout {
  // As [B, N, S, D].
  View ByHead(const Tensor& tensor, int64_t heads, const char* heads_name) const {
    RequireRank(tensor, static_cast<int>(axes.size()), static_cast<int>(axes.size()));
    const int axis = axes == "BNSD" ? 1 : 2;
    Require(axes == "BSH" ? tensor.shape[axis] % heads == 0 : tensor.shape[axis] == heads,
            "{} has shape {} in layout {}, but {} is {}", tensor.name, tensor.shape, axes, heads_name, heads);
    if (axes == "BNSD") return tensor;
    const Shape split = tensor.shape.Leading(2, {heads, tensor.shape[2] / heads});
    return Permute(axes == "BSH" ? *Reshape(tensor, split) : View(tensor), {0, 2, 1, 3});
  }

  Shape ShapeOf(const Shape& by_head) const {
    const int64_t batch = by_head[0];
    const int64_t heads = by_head[1];
    if (axes == "BSH") return {3, {batch, by_head[2], heads * by_head[3]}};
    return axes == "BNSD" ? by_head : Shape{4, {batch, by_head[2], heads, by_head[3]}};
  }

  std::string_view axes;
};

// The part that the scores use, of a tensor that may be longer on its last two axes.
inline View OverScores(const Tensor& tensor, const View& of_rank_four, const Shape& scores) {
  View part = of_rank_four;
  const bool is_long_enough = part.shape[2] >= scores[2] && part.shape[3] >= scores[3];
  part = Slice(Slice(part, 2, 0, scores[2]), 3, 0, scores[3]);
  Require(is_long_enough && BroadcastShapes(part.shape, scores) == scores,
          "{} has shape {}, but the scores have shape {} by batch, head, query and key", tensor.name,
          tensor.shape, scores);
  return Broadcast(part, scores);
}

inline View MaskOverScores(const Tensor& mask, const Shape& scores) {
  RequireRank(mask, 2, 4);
  const View by_batch = mask.rank() == 2 ? Unsqueeze(mask, 0) : View(mask);
  return OverScores(mask, by_batch.rank() == 3 ? Unsqueeze(by_batch, 1) : by_batch, scores);
}

// Which keys a query may see, whatever the mask holds.
struct Sparsity {
  enum Mode { kMaskAndBand, kMaskAlone, kCausalFromFirst, kCausalFromLast, kBandFromLast };

  // In the other modes the mask is a fixed triangle, of any size.
  bool ReadsMask() const { return mode <= kMaskAlone; }

  // As AttentionKernel counts it.
  std::pair<int64_t, int64_t> Band(bool has_mask, int64_t queries, int64_t keys) const {
    const int64_t all = queries + keys;
    const int64_t first = -std::clamp(before, -all, all);
    const int64_t end = std::clamp(after, -all, all) + 1;
    const int64_t lead = keys - queries;
    if (mode == kMaskAndBand && has_mask && queries > 1) return {first, end};
    if (mode == kBandFromLast) return {lead + first, lead + end};
    return {-all, mode == kCausalFromFirst ? 1 : mode == kCausalFromLast ? lead + 1 : all};
  }

  int64_t mode;
  int64_t before;
  int64_t after;
};

}  // namespace foothill
