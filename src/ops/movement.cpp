// Operators that copy, join and rearrange. Each is a few copies between views.
#include <algorithm>
#include <numeric>
#include "aclnnop/aclnn_channel_shuffle.h"
#include "aclnnop/aclnn_expand.h"
#include "aclnnop/aclnn_flatten.h"
#include "aclnnop/aclnn_slice_v2.h"
#include "aclnnop/aclnn_split_tensor.h"
#include "aclnnop/aclnn_split_with_size.h"

#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_cat.h"
#include "aclnnop/aclnn_copy.h"
#include "aclnnop/aclnn_flip.h"
#include "aclnnop/aclnn_permute.h"
#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_repeat_interleave.h"
#include "aclnnop/aclnn_roll.h"
#include "aclnnop/aclnn_slice.h"
#include "aclnnop/aclnn_stack.h"
#include "core/view_algebra.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

void PlanCopy(PlanBuilder& plan, const Tensor& self, const Tensor& source) {
  RequireBroadcastsTo(source, self);
  plan.Copy(Broadcast(source, self.shape), self);
}

void CopyAll(PlanBuilder& plan, const View& view, const Tensor& out) {
  RequireShape(out, view.shape);
  plan.Copy(view, out);
}

void PlanCast(PlanBuilder& plan, const Tensor& self, DType dtype, const Tensor& out) {
  RequireShape(out, self.shape, self);
  plan.Produce(out, dtype, [&](const View& result) { plan.Copy(self, result); });
}

void PlanCat(PlanBuilder& plan, const TensorList& tensors, int64_t dim, const Tensor& out) {
  RequireMembers(tensors);
  // As in PyTorch, a tensor of shape [0] joins any others.
  const auto counts = [](const Tensor& tensor) { return tensor.shape != Shape{1, {0}}; };
  const auto model = std::find_if(tensors.members.begin(), tensors.members.end(), counts);
  if (model == tensors.members.end()) return RequireShape(out, tensors.members[0].shape);
  RequireRank(*model, 1);
  const int axis = Axis(dim, *model);
  int64_t length = 0;
  for (const Tensor& part : tensors.members) {
    if (!counts(part)) continue;
    Require(part.rank() == model->rank() && part.shape.With(axis, 0) == model->shape.With(axis, 0),
            "{} has shape {}, but {} has shape {}; they may differ only along dim {}", part.name, part.shape,
            model->name, model->shape, axis);
    length = SumOfLengths(length, part.shape[axis]);
  }
  RequireShape(out, model->shape.With(axis, length));

  int64_t start = 0;
  for (const Tensor& part : tensors.members) {
    if (!counts(part)) continue;
    plan.Copy(part, Slice(out, axis, start, part.shape[axis]));
    start += part.shape[axis];
  }
}

void PlanStack(PlanBuilder& plan, const TensorList& tensors, int64_t dim, const Tensor& out) {
  RequireMembers(tensors);
  const Tensor& model = tensors.members[0];
  RequireRank(model, 0, kMaxRank - 1);
  const int axis = AxisAmong(model.rank() + 1, {"dim"}, dim, model);
  for (const Tensor& part : tensors.members) RequireShape(part, model.shape, model);
  RequireShape(out, Unsqueeze(model, axis).shape.With(axis, tensors.size()));
  for (int i = 0; i < tensors.size(); ++i) plan.Copy(tensors.members[i], Select(out, axis, i));
}

void PlanPermute(PlanBuilder& plan, const Tensor& self, Ints dims, const Tensor& out) {
  Require(std::ssize(dims) == self.rank(), "dims is {}, but self has shape {}; expected one for each axis",
          dims, self.shape);
  DistinctAxes(dims, self);
  PerAxis order = {};
  for (int axis = 0; axis < self.rank(); ++axis) order[axis] = Axis(dims[axis], self);
  CopyAll(plan, Permute(self, order), out);
}

View PythonSlice(const View& view, int axis, int64_t start, int64_t end, int64_t step, Name step_name) {
  Require(step > 0, "{} is {}; expected a positive number", step_name, step);
  const int64_t length = view.shape[axis];
  const auto clipped = [&](int64_t bound) {
    return std::clamp<int64_t>(bound < 0 ? bound + length : bound, 0, length);
  };
  return Slice(view, axis, clipped(start), CeilDiv(std::max<int64_t>(clipped(end) - clipped(start), 0), step),
               step);
}

void PlanSlice(PlanBuilder& plan, const Tensor& self, int64_t dim, int64_t start, int64_t end, int64_t step,
               const Tensor& out) {
  RequireRank(self, 1);
  CopyAll(plan, PythonSlice(self, Axis(dim, self), start, end, step, {"step"}), out);
}

void PlanSlices(PlanBuilder& plan, const Tensor& self, Ints starts, Ints ends, Ints axes, Ints steps,
                const Tensor& out) {
  RequireRank(self, 1);
  Require(starts.size() == axes.size() && ends.size() == axes.size() && steps.size() == axes.size(),
          "starts is {}, ends is {} and steps is {}; expected one of each for each of the axes {}", starts,
          ends, steps, axes);
  DistinctAxes(axes, self, "axes");
  View part = self;
  for (int i = 0; i < std::ssize(axes); ++i)
    part = PythonSlice(part, Axis(axes[i], self), starts[i], ends[i], steps[i], {"steps", i});
  CopyAll(plan, part, out);
}

void PlanSplit(PlanBuilder& plan, const Tensor& self, Ints sizes, int64_t dim, const TensorList& out) {
  RequireRank(self, 1);
  const int axis = Axis(dim, self);
  Require(std::ranges::none_of(sizes, [](int64_t size) { return size < 0; }) &&
              std::accumulate(sizes.begin(), sizes.end(), int64_t{0}, SumOfLengths) == self.shape[axis],
          "splitSize is {}, but self has shape {}; expected lengths that add up to {}", sizes, self.shape,
          self.shape[axis]);
  Require(out.size() == std::ssize(sizes), "out has {} members; expected {}", out.size(), sizes.size());
  int64_t start = 0;
  for (int i = 0; i < out.size(); start += sizes[i++])
    CopyAll(plan, Slice(self, axis, start, sizes[i]), out.members[i]);
}

void PlanEvenSplit(PlanBuilder& plan, const Tensor& self, uint64_t size, int64_t dim, const TensorList& out) {
  const int64_t length = self.shape[Axis(dim, self)];
  Require(size > 0 || length == 0, "splitSections is 0, but self has shape {}; expected a positive number",
          self.shape);
  const auto each = static_cast<int64_t>(std::min<uint64_t>(size, length));
  const int64_t parts = length > 0 ? CeilDiv(length, each) : 1;
  Require(out.size() == parts, "out has {} members; expected {}", out.size(), parts);
  std::vector<int64_t> sizes(parts, each);
  sizes.back() = length - (parts - 1) * each;
  PlanSplit(plan, self, {sizes}, dim, out);
}

void PlanExpand(PlanBuilder& plan, const Tensor& self, Ints size, const Tensor& out) {
  std::vector<int64_t> lengths(size.begin(), size.end());
  for (int back = 0; back < std::min<int64_t>(self.rank(), std::ssize(size)); ++back) {
    if (lengths.rbegin()[back] == -1) lengths.rbegin()[back] = self.shape[self.rank() - 1 - back];
  }
  RequireShape(out, ShapeFrom({lengths}, "size"));
  PlanCopy(plan, out, self);
}

void PlanFlatten(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& out) {
  const int axis = dim == self.rank() ? self.rank() : std::min(Axis(dim, self, {"axis"}), self.rank());
  RequireShape(out, {2, {self.shape.Leading(axis).Count(), self.shape.From(axis).Count()}});
  plan.Copy(self, *Reshape(out, self.shape));
}

void PlanChannelShuffle(PlanBuilder& plan, const Tensor& self, int64_t groups, const Tensor& out) {
  RequireRank(self, 2, kMaxRank - 1);
  Require(groups > 0 && self.shape[1] % groups == 0,
          "groups is {}, but self has shape {}; expected a divisor of its channels", groups, self.shape);
  RequireShape(out, self.shape, self);
  if (out.Count() > 0)
    plan.Copy(Permute(Split(self, 1, self.shape[1] / groups), {0, 2, 1, 3, 4, 5, 6, 7}),
              Split(out, 1, groups));
}

void PlanFlip(PlanBuilder& plan, const Tensor& self, Ints dims, const Tensor& out) {
  const AxisMask axes = DistinctAxes(dims, self);
  RequireShape(out, self.shape, self);
  View flipped = self;
  for (int axis = 0; axis < self.rank(); ++axis) {
    if ((axes >> axis & 1) != 0) flipped = Flip(flipped, axis);
  }
  plan.Copy(flipped, out);
}

// Each shift is from 0 to the axis's length less 1.
void CopyRolled(PlanBuilder& plan, const View& from, const View& to, const PerAxis& shifts, int axis = 0) {
  if (axis == from.rank()) return plan.Copy(from, to);
  const int64_t wrapped = shifts[axis];
  const int64_t rest = from.shape[axis] - wrapped;
  CopyRolled(plan, Slice(from, axis, 0, rest), Slice(to, axis, wrapped, rest), shifts, axis + 1);
  if (wrapped > 0)
    CopyRolled(plan, Slice(from, axis, rest, wrapped), Slice(to, axis, 0, wrapped), shifts, axis + 1);
}

int64_t Modulo(int64_t shift, int64_t length) {
  const int64_t rest = length > 0 ? shift % length : 0;
  return rest < 0 ? rest + length : rest;
}

void PlanFlatRoll(PlanBuilder& plan, const Tensor& self, int64_t shift, const Tensor& out) {
  const Shape flat = {1, {self.Count()}};
  const View from = plan.Reshaped(self, flat);
  const std::optional<View> direct = Reshape(out, flat);
  const View to = direct ? *direct : plan.Temporary(self.dtype, flat);
  CopyRolled(plan, from, to, {Modulo(shift, flat[0])});
  if (!direct) plan.Copy(*Reshape(to, out.shape), out);
}

void PlanRoll(PlanBuilder& plan, const Tensor& self, Ints shifts, Ints dims, const Tensor& out) {
  Require(shifts.size() == std::max<size_t>(dims.size(), 1),
          "shifts is {} and dims is {}; expected one shift for each dim, or just one if there are none",
          shifts, dims);
  RequireShape(out, self.shape, self);
  if (dims.empty()) return PlanFlatRoll(plan, self, shifts[0], out);
  PerAxis by_axis = {};
  for (int i = 0; i < std::ssize(dims); ++i) {
    const int axis = Axis(dims[i], self, {"dims", i});
    const int64_t length = self.shape[axis];
    by_axis[axis] = Modulo(by_axis[axis] - length + Modulo(shifts[i], length), length);
  }
  CopyRolled(plan, self, out, by_axis);
}

enum class Repetition {
  kWhole,     // a b a b
  kElements,  // a a b b
};

// Along each axis, `to` is a whole number of times as long as `from`. Such an axis is split in two, and
// `from` is broadcast along one of them.
void CopyRepeated(PlanBuilder& plan, const View& from, const View& to, Repetition repetition) {
  if (to.Count() == 0) return;
  const bool whole = repetition == Repetition::kWhole;
  int axis = 0;
  while (axis < to.rank() && (from.shape[axis] == 1 || from.shape[axis] == to.shape[axis])) ++axis;
  if (axis == to.rank()) return plan.Copy(Broadcast(from, to.shape), to);
  if (to.rank() < kMaxRank) {
    const int64_t inner = whole ? from.shape[axis] : to.shape[axis] / from.shape[axis];
    return CopyRepeated(plan, Unsqueeze(from, whole ? axis : axis + 1), Split(to, axis, inner), repetition);
  }
  // There is no room for another axis, so the shortest is taken a position at a time.
  const auto shortest = static_cast<int>(std::min_element(to.shape.sizes.begin(), to.shape.sizes.end()) -
                                         to.shape.sizes.begin());
  const int64_t length = from.shape[shortest];
  for (int64_t i = 0; i < to.shape[shortest]; ++i) {
    const int64_t source = whole ? i % length : i / (to.shape[shortest] / length);
    CopyRepeated(plan, Select(from, shortest, source), Select(to, shortest, i), repetition);
  }
}

int64_t RepeatedLength(int64_t length, int64_t times, Name name) {
  Require(times >= 0, "{} is {}; it may not be negative", name, times);
  Require(!__builtin_mul_overflow(length, times, &length), "{} is {}, which gives a length that overflows",
          name, times);
  return length;
}

void PlanRepeat(PlanBuilder& plan, const Tensor& self, Ints repeats, const Tensor& out) {
  Require(self.rank() <= std::ssize(repeats) && repeats.size() <= kMaxRank,
          "repeats is {}, but self has shape {}; expected {} to {} of them", repeats, self.shape, self.rank(),
          kMaxRank);
  View from = self;
  while (from.rank() < std::ssize(repeats)) from = Unsqueeze(from, 0);
  Shape shape = from.shape;
  for (int axis = 0; axis < shape.rank; ++axis)
    shape[axis] = RepeatedLength(shape[axis], repeats[axis], {"repeats", axis});
  RequireShape(out, shape);
  CopyRepeated(plan, from, out, Repetition::kWhole);
}

void RequireOutputSize(int64_t output_size, int64_t length, int64_t repeats) {
  const int64_t expected = RepeatedLength(length, repeats, {"repeats"});
  Require(output_size == expected, "outputSize is {}, but {} elements are repeated {} times; expected {}",
          output_size, length, repeats, expected);
}

void PlanInterleave(PlanBuilder& plan, const Tensor& self, int64_t repeats, int64_t dim, int64_t output_size,
                    const Tensor& out) {
  const int axis = Axis(dim, self);
  const View from = self.AtLeast1d();
  RequireOutputSize(output_size, from.shape[axis], repeats);
  RequireShape(out, from.shape.With(axis, output_size));
  CopyRepeated(plan, from, out, Repetition::kElements);
}

void PlanFlatInterleave(PlanBuilder& plan, const Tensor& self, int64_t repeats, int64_t output_size,
                        const Tensor& out) {
  RequireOutputSize(output_size, self.Count(), repeats);
  RequireShape(out, {1, {output_size}});
  if (output_size == 0) return;
  const View from = self.AtLeast1d();
  const int last = from.rank() - 1;
  CopyRepeated(plan, from, *Reshape(out, from.shape.With(last, from.shape[last] * repeats)),
               Repetition::kElements);
}

}  // namespace

FOOTHILL_OPERATOR(InplaceCopy, PlanCopy, InOut(selfRef), In(src))
FOOTHILL_OPERATOR(Cast, PlanCast, In(self), Value(dtype), Out(out))
FOOTHILL_OPERATOR(Cat, PlanCat, In(tensors), Value(dim), Out(out))
FOOTHILL_OPERATOR(Stack, PlanStack, In(tensors), Value(dim), Out(out))
FOOTHILL_OPERATOR(Permute, PlanPermute, In(self), Value(dims), Out(out))
FOOTHILL_OPERATOR(Slice, PlanSlice, In(self), Value(dim), Value(start), Value(end), Value(step), Out(out))
FOOTHILL_OPERATOR(Flip, PlanFlip, In(self), Value(dims), Out(out))
FOOTHILL_OPERATOR(Roll, PlanRoll, In(x), Value(shifts), Value(dims), Out(out))
FOOTHILL_OPERATOR(Repeat, PlanRepeat, In(self), Value(repeats), Out(out))
FOOTHILL_OPERATOR(RepeatInterleaveInt, PlanFlatInterleave, In(self), Value(repeats), Value(outputSize),
                  Out(out))
FOOTHILL_OPERATOR(RepeatInterleaveIntWithDim, PlanInterleave, In(self), Value(repeats), Value(dim),
                  Value(outputSize), Out(out))
FOOTHILL_OPERATOR(SliceV2, PlanSlices, In(self), Value(starts), Value(ends), Value(axes), Value(steps),
                  Out(out))
FOOTHILL_OPERATOR(SplitWithSize, PlanSplit, In(self), Value(splitSize), Value(dim), Out(out))
FOOTHILL_OPERATOR(SplitTensor, PlanEvenSplit, In(self), Value(splitSections), Value(dim), Out(out))
FOOTHILL_OPERATOR(Expand, PlanExpand, In(self), Value(size), Out(out))
FOOTHILL_OPERATOR(Flatten, PlanFlatten, In(self), Value(axis), Out(out))
FOOTHILL_OPERATOR(ChannelShuffle, PlanChannelShuffle, In(self), Value(groups), Out(out))

}  // namespace foothill
