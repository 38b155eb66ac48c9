// The rotation that gives queries and keys their positions.
#include "aclnnop/aclnn_rotary_position_embedding.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

void PlanRotary(PlanBuilder& plan, const Tensor& x, const Tensor& cos, const Tensor& sin, int64_t mode,
                const Tensor& out) {
  for (const Tensor* other : {&cos, &sin, &out}) RequireSameType(*other, x);
  RequireRank(x, 1, kMaxRank - 1);
  RequireChoice("mode", mode, 3, "0 (halves), 1 (neighbours), 2 (quarters) or 3 (neighbours into halves)");
  const int last = x.rank() - 1;
  const int64_t length = x.shape[last];
  const int divisor = mode == 2 ? 4 : 2;
  Require(length % divisor == 0, "x has shape {} and mode is {}; expected a last length that {} divides",
          x.shape, mode, divisor);
  RequireBroadcastsTo(cos, x);
  Require(cos.rank() > 0 && cos.shape[cos.rank() - 1] == length,
          "cos has shape {}, but x has shape {}; expected the same last length", cos.shape, x.shape);
  RequireShape(sin, cos.shape, cos);
  RequireShape(out, x.shape, x);
  if (out.Count() == 0) return;

  using enum RotaryKernel::Pairs;
  const auto rows = [&](const View& view) {
    const View whole = Broadcast(view, x.shape);
    return mode == 2 ? Split(whole, last, length / 2) : whole;
  };
  const View from = rows(x);
  plan.Add<RotaryKernel>(from.shape, from, rows(cos), rows(sin), rows(out),
                         mode % 2 == 1 ? kSideBySide : kInHalves, mode == 1 ? kSideBySide : kInHalves);
}

}  // namespace

FOOTHILL_CPU_OPERATOR(RotaryPositionEmbedding, PlanRotary, In(x, kFloatOrHalfTypes),
                      In(cos, kFloatOrHalfTypes), In(sin, kFloatOrHalfTypes), Value(mode),
                      Out(out, kFloatOrHalfTypes))

}  // namespace foothill
