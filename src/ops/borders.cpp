// Operators that copy a part of their output, and fill the rest or mirror into it: padding, and triangles.
#include <algorithm>
#include "aclnnop/aclnn_pad2d_backward.h"
#include "aclnnop/aclnn_reflection_pad1d_backward.h"
#include "aclnnop/aclnn_reflection_pad2d.h"
#include "aclnnop/aclnn_reflection_pad3d.h"
#include "aclnnop/aclnn_reflection_pad3d_backward.h"
#include "aclnnop/aclnn_replication_pad1d.h"
#include "aclnnop/aclnn_replication_pad1d_backward.h"
#include "aclnnop/aclnn_replication_pad2d.h"
#include "aclnnop/aclnn_replication_pad3d.h"
#include "aclnnop/aclnn_replication_pad3d_backward.h"

#include "aclnnop/aclnn_constant_pad_nd.h"
#include "aclnnop/aclnn_reflection_pad1d.h"
#include "aclnnop/aclnn_tril.h"
#include "aclnnop/aclnn_triu.h"
#include "core/view_algebra.h"
#include "ops/framework/operator.h"
#include "ops/steps.h"

namespace foothill {
namespace {

// Along an axis of `length`, with `before` and `after` added. A negative one crops.
int64_t PaddedLength(int64_t length, int64_t before, int64_t after, const char* name, Ints pads) {
  Require(before >= -length && after >= -length - std::min<int64_t>(before, 0),
          "{} is {}, which crops more than the {} elements of an axis", name, pads, length);
  return SumOfLengths(SumOfLengths(length, before), after);
}

void PlanConstantPad(PlanBuilder& plan, const Tensor& self, Ints pad, const NamedScalar& value,
                     const Tensor& out) {
  const auto pairs = static_cast<int64_t>(pad.size() / 2);
  Require(pad.size() % 2 == 0 && pairs <= self.rank(),
          "pad is {}, but self has shape {}; expected pairs of numbers, and at most {} of those", pad,
          self.shape, self.rank());
  Shape shape = self.shape;
  for (int pair = 0; pair < pairs; ++pair) {
    int64_t& length = shape[self.rank() - 1 - pair];
    length = PaddedLength(length, pad[2 * pair], pad[2 * pair + 1], "pad", pad);
  }
  RequireShape(out, shape);
  const Scalar element = ValueFor(self, value);

  // The outermost borders come first, since theirs are the longest runs.
  View from = self;
  View to = out;
  for (int64_t pair = pairs - 1; pair >= 0; --pair) {
    const auto axis = static_cast<int>(self.rank() - 1 - pair);
    const int64_t before = std::max<int64_t>(pad[2 * pair], 0);
    const int64_t after = std::max<int64_t>(pad[2 * pair + 1], 0);
    const int64_t kept = shape[axis] - before - after;
    AddFill(plan, Slice(to, axis, 0, before), element);
    AddFill(plan, Slice(to, axis, before + kept, after), element);
    from = Slice(from, axis, before - pad[2 * pair], kept);
    to = Slice(to, axis, before, kept);
  }
  plan.Copy(from, to);
}

using enum AxisMap::Rule;

// `padding` has a pair for each of the last axes, from the last backward.
Shape PaddedShape(const Tensor& self, AxisMap::Rule rule, int axes, Ints padding) {
  RequireRank(self, axes + 1, axes + 2);
  Require(std::ssize(padding) == 2 * axes, "padding is {}; expected {} numbers", padding, 2 * axes);
  Shape shape = self.shape;
  for (int pair = 0; pair < axes; ++pair) {
    int64_t& length = shape[self.rank() - 1 - pair];
    Require(rule != kReflection || std::max(padding[2 * pair], padding[2 * pair + 1]) < length,
            "padding is {}, but self has shape {}; expected each number to be less than {}, the length that "
            "it pads",
            padding, self.shape, length);
    Require(length > 0, "self has shape {}; an axis that is padded may not be empty", self.shape);
    length = PaddedLength(length, padding[2 * pair], padding[2 * pair + 1], "padding", padding);
  }
  return shape;
}

template <AxisMap::Rule kRule, int kAxes>
void PlanPad(PlanBuilder& plan, const Tensor& self, Ints padding, const Tensor& out) {
  RequireShape(out, PaddedShape(self, kRule, kAxes, padding));
  if (out.Count() == 0) return;
  constexpr int kMirrors = kRule == kReflection ? 1 : 0;
  View from = self;
  for (int pair = 0; pair < kAxes; ++pair) {
    const int axis = self.rank() - 1 - pair;
    const View to =
        pair == kAxes - 1 ? View(out) : plan.Temporary(self.dtype, from.shape.With(axis, out.shape[axis]));
    const int64_t left = std::max<int64_t>(padding[2 * pair], 0);
    const int64_t right = std::max<int64_t>(padding[2 * pair + 1], 0);
    const int64_t kept = out.shape[axis] - left - right;
    plan.Copy(Slice(from, axis, kMirrors * left, left, -kMirrors), Slice(to, axis, 0, left));
    plan.Copy(Slice(from, axis, left - padding[2 * pair], kept), Slice(to, axis, left, kept));
    plan.Copy(Slice(from, axis, from.shape[axis] - 1 - kMirrors, right, -kMirrors),
              Slice(to, axis, left + kept, right));
    from = to;
  }
}

template <AxisMap::Rule kRule, int kAxes>
void PlanPadBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self, Ints padding,
                     const Tensor& out) {
  RequireShape(gradient, PaddedShape(self, kRule, kAxes, padding));
  RequireShape(out, self.shape, self);
  std::array<AxisMap, kAxes> maps;
  for (int pair = 0; pair < kAxes; ++pair) maps[kAxes - 1 - pair] = {kRule, {.before = padding[2 * pair]}};
  AddResampling(plan, gradient, out, maps, /*transposed=*/true);
}

enum class Triangle { kLower, kUpper };

// Each diagonal of a matrix is wholly kept or wholly zeroed. So one flag for each, seen with strides of -1
// and 1, is the mask of every matrix.
template <Triangle kKept>
void PlanTriangle(PlanBuilder& plan, const Tensor& self, int64_t diagonal, const Tensor& out) {
  RequireRank(self, 2);
  RequireShape(out, self.shape, self);
  if (out.Count() == 0) return;
  const int64_t rows = self.shape[self.rank() - 2];
  const int64_t columns = self.shape[self.rank() - 1];
  const int64_t diagonals = rows + columns - 1;
  constexpr int kUpper = kKept == Triangle::kUpper ? 1 : 0;
  const int64_t below =
      std::clamp<int64_t>(std::clamp(diagonal, -rows, columns) + rows - kUpper, 0, diagonals);

  const View flags = plan.Temporary(DType::kBool, {1, {diagonals}});
  AddFill(plan, Slice(flags, 0, 0, below), Number(1 - kUpper));
  AddFill(plan, Slice(flags, 0, below, diagonals - below), Number(kUpper));
  View mask = Broadcast(Slice(flags, 0, rows - 1, columns), {2, {rows, columns}});
  mask.strides[0] = rows > 1 ? -1 : 0;
  AddWhere(plan, mask, self, Number(0), out, self.dtype);
}

}  // namespace

FOOTHILL_OPERATOR(ConstantPadNd, PlanConstantPad, In(self), Value(pad), Value(value), Out(out))
FOOTHILL_OPERATOR(ReflectionPad1d, (PlanPad<kReflection, 1>), In(self), Value(padding), Out(out))
FOOTHILL_OPERATOR(Tril, PlanTriangle<Triangle::kLower>, In(self), Value(diagonal), Out(out))
FOOTHILL_OPERATOR(InplaceTril, InPlace(PlanTriangle<Triangle::kLower>), InOut(selfRef), Value(diagonal))
FOOTHILL_OPERATOR(Triu, PlanTriangle<Triangle::kUpper>, In(self), Value(diagonal), Out(out))
FOOTHILL_OPERATOR(InplaceTriu, InPlace(PlanTriangle<Triangle::kUpper>), InOut(selfRef), Value(diagonal))
FOOTHILL_OPERATOR(ReflectionPad2d, (PlanPad<kReflection, 2>), In(self), Value(padding), Out(out))
FOOTHILL_OPERATOR(ReflectionPad3d, (PlanPad<kReflection, 3>), In(self), Value(padding), Out(out))
FOOTHILL_OPERATOR(ReplicationPad1d, (PlanPad<kReplication, 1>), In(self), Value(padding), Out(out))
FOOTHILL_OPERATOR(ReplicationPad2d, (PlanPad<kReplication, 2>), In(self), Value(padding), Out(out))
FOOTHILL_OPERATOR(ReplicationPad3d, (PlanPad<kReplication, 3>), In(self), Value(padding), Out(out))
FOOTHILL_CPU_OPERATOR(ReflectionPad1dBackward, (PlanPadBackward<kReflection, 1>),
                      In(gradOutput, kFloatingTypes), In(self, kFloatingTypes), Value(padding),
                      Out(gradInput))
FOOTHILL_CPU_OPERATOR(ReflectionPad2dBackward, (PlanPadBackward<kReflection, 2>),
                      In(gradOutput, kFloatingTypes), In(self, kFloatingTypes), Value(padding),
                      Out(gradInput))
FOOTHILL_CPU_OPERATOR(ReflectionPad3dBackward, (PlanPadBackward<kReflection, 3>),
                      In(gradOutput, kFloatingTypes), In(self, kFloatingTypes), Value(padding),
                      Out(gradInput))
FOOTHILL_CPU_OPERATOR(ReplicationPad1dBackward, (PlanPadBackward<kReplication, 1>),
                      In(gradOutput, kFloatingTypes), In(self, kFloatingTypes), Value(padding),
                      Out(gradInput))
FOOTHILL_CPU_OPERATOR(ReplicationPad2dBackward, (PlanPadBackward<kReplication, 2>),
                      In(gradOutput, kFloatingTypes), In(self, kFloatingTypes), Value(padding),
                      Out(gradInput))
FOOTHILL_CPU_OPERATOR(ReplicationPad3dBackward, (PlanPadBackward<kReplication, 3>),
                      In(gradOutput, kFloatingTypes), In(self, kFloatingTypes), Value(padding),
                      Out(gradInput))

}  // namespace foothill
