// Indexing by several tensors at once, as NumPy's subscripts do.
#include "aclnnop/aclnn_gather_nd.h"
#include "aclnnop/aclnn_index.h"
#include "aclnnop/aclnn_index_put_impl.h"
#include "aclnnop/aclnn_scatter_nd.h"
#include "aclnnop/aclnn_scatter_nd_update.h"
#include "aclnnop/aclnn_take.h"
#include "kernels/elementwise/binary-inl.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/steps.h"

namespace foothill {
namespace {

using Indices =
    std::vector<OptionalTensor>;  // For each of the first axes. One without an index is taken whole.

// Makes one axis of those that are indexed, and one index of theirs.
class Subscript {
 public:
  Subscript(PlanBuilder& plan, const Tensor& self, const Indices& indices) {
    Require<ErrorKind::kIndex>(std::ssize(indices) <= self.rank(),
                               "indices names {} axes, but {} has shape {}", indices.size(), self.name,
                               self.shape);
    std::vector<int> indexed;
    for (int axis = 0; axis < std::ssize(indices); ++axis) {
      if (indices[axis]) indexed.push_back(axis);
    }
    Require(!indexed.empty(), "indices names no axis; expected at least one");
    const int count = static_cast<int>(indexed.size());
    axis_ = indexed.back() - indexed.front() < count ? indexed.front() : 0;
    std::vector<int> order;
    for (int axis = 0; axis < self.rank(); ++axis) {
      if (std::ranges::count(indexed, axis) == 0) order.push_back(axis);
    }
    order.insert(order.begin() + axis_, indexed.begin(), indexed.end());
    std::ranges::copy(order, order_.begin());

    int64_t length = 1;
    for (const int axis : indexed) {
      const Tensor& index = *indices[axis];
      Require<ErrorKind::kIndex>(
          BroadcastShapes(index_.shape, index.shape).has_value(),
          "{} has shape {}, which does not broadcast with the {} of the indices before it", index.name,
          index.shape, index_.shape);
      const Term places(plan, FromFront(plan, index, axis, self.shape[axis]));
      index_ = axis == indexed.front() ? places : places.Apply<plain::binary::Add>(index_, self.shape[axis]);
      length *= self.shape[axis];
    }
    const Shape ordered = Ordered(self).shape;
    const Shape after = ordered.From(axis_ + count);
    Require(axis_ + index_.rank() + after.rank <= kMaxRank,
            "{} has shape {} and the indices {}, which give a rank above {}", self.name, self.shape,
            index_.shape, kMaxRank);
    merged_ = ordered.Leading(axis_, {length}).Then(after.Span());
    selected_ = ordered.Leading(axis_).Then(index_.shape.Span()).Then(after.Span());
  }

  void AddRead(PlanBuilder& plan, const Tensor& self, const Tensor& out) const {
    RequireShape(out, selected_);
    if (out.Count() > 0)
      plan.Add<TakeSlicesKernel>(plan.Reshaped(Ordered(self), merged_), index_, out, axis_,
                                 /*minus_one_gives_zeros=*/false);
  }

  void AddWrite(PlanBuilder& plan, const Tensor& self, const Tensor& values, bool accumulates,
                const Tensor& out) const {
    View given = values;
    while (given.rank() > selected_.rank && given.shape[0] == 1) given = Select(given, 0, 0);
    Require(BroadcastShapes(given.shape, selected_) == selected_,
            "{} has shape {}, but the indices select {}; expected a shape that broadcasts to that",
            values.name, values.shape, selected_);
    RequireShape(out, self.shape, self);
    if (accumulates) RequireType(self.name, self.dtype, kRealTypes);
    const View source = plan.Reshaped(Broadcast(given, selected_), merged_.With(axis_, index_.Count()));
    const View places = Along(Term(plan, index_).Flat(), axis_, merged_.rank);
    plan.Update(Ordered(self), Ordered(out), accumulates ? WorkingType(self.dtype) : self.dtype, merged_,
                [&](const View& target) {
                  AddPut(plan, source, places, target, axis_, accumulates ? Reduce::kAdd : Reduce::kReplace);
                });
  }

 private:
  // With the indexed axes side by side, from axis_ on.
  View Ordered(const View& view) const { return Permute(view, order_); }

  PerAxis order_ = {};
  int axis_;
  View index_;
  Shape merged_;
  Shape selected_;
};

// A tensor of shape [0] may stand for a whole axis. torch_npu gives it self's type and no data, so beside a
// tensor of integers it looks like an empty index.
Indices Listed(const PlanBuilder& plan, const Tensor& self, const TensorList& list) {
  Indices indices;
  for (const Tensor& member : list.members) {
    const bool could_be_torchs = member.dtype == self.dtype && list.members.back().Count() > 0 &&
                                 plan.DescriptorOf(member).data == nullptr;
    const bool is_whole =
        member.shape == Shape{1, {0}} && (!kIndexTypes.Has(member.dtype) || could_be_torchs);
    if (!is_whole) RequireType(member.name, member.dtype, kIndexTypes);
    indices.push_back(is_whole ? std::nullopt : OptionalTensor(member));
  }
  return indices;
}

// The last axis holds coordinates.
Indices Unpacked(const Tensor& coordinates) {
  RequireRank(coordinates, 1);
  const int last = coordinates.rank() - 1;
  Require(coordinates.shape[last] <= kMaxRank, "indices has shape {}; expected at most {} coordinates",
          coordinates.shape, kMaxRank);
  Indices indices;
  for (int64_t i = 0; i < coordinates.shape[last]; ++i)
    indices.emplace_back(Tensor{Select(coordinates, last, i), coordinates.name});
  return indices;
}

void PlanIndex(PlanBuilder& plan, const Tensor& self, const TensorList& indices, const Tensor& out) {
  // Which of the empty members are indices cannot be told, and makes no difference.
  if (kIndexTypes.Has(self.dtype) && out.Count() == 0 &&
      std::ranges::any_of(indices.members, [](const Tensor& member) { return member.Count() == 0; }))
    return;
  Subscript(plan, self, Listed(plan, self, indices)).AddRead(plan, self, out);
}

void PlanIndexPut(PlanBuilder& plan, const Tensor& self, const TensorList& indices, const Tensor& values,
                  bool accumulates, bool /*unsafe*/, const Tensor& out) {
  Subscript(plan, self, Listed(plan, self, indices)).AddWrite(plan, self, values, accumulates, out);
}

void PlanGatherNd(PlanBuilder& plan, const Tensor& self, const Tensor& indices, bool /*counts_from_end*/,
                  const Tensor& out) {
  Subscript(plan, self, Unpacked(indices)).AddRead(plan, self, out);
}

void PlanScatterNd(PlanBuilder& plan, const Tensor& self, const Tensor& indices, const Tensor& updates,
                   const Tensor& out) {
  Subscript(plan, self, Unpacked(indices)).AddWrite(plan, self, updates, /*accumulates=*/false, out);
}

void PlanTake(PlanBuilder& plan, const Tensor& self, const Tensor& index, const Tensor& out) {
  const Tensor flat = {Term(plan, self).Flat(), self.name};
  Subscript(plan, flat, {index}).AddRead(plan, flat, out);
}

}  // namespace

FOOTHILL_CPU_OPERATOR(Index, PlanIndex, In(self), In(indices), Out(out))
FOOTHILL_CPU_OPERATOR(IndexPutImpl, InPlace(PlanIndexPut), InOut(selfRef), In(indices), In(values),
                      Value(accumulate), Value(unsafe))
FOOTHILL_CPU_OPERATOR(GatherNd, PlanGatherNd, In(self), In(indices, kIndexTypes), Value(negativeIndexSupport),
                      Out(out))
FOOTHILL_CPU_OPERATOR(ScatterNd, PlanScatterNd, In(data), In(indices, kIndexTypes), In(updates), Out(out))
FOOTHILL_CPU_OPERATOR(ScatterNdUpdate, InPlace(PlanScatterNd), InOut(varRef), In(indices, kIndexTypes),
                      In(updates))
FOOTHILL_CPU_OPERATOR(Take, PlanTake, In(self), In(index, kIndexTypes), Out(out))

}  // namespace foothill
