// Operators whose results have a size that depends on the data. Each is packed at the start of an output that
// has room for the most.
#include "aclnnop/aclnn_masked_select.h"
#include "aclnnop/aclnn_nonzero.h"
#include "aclnnop/aclnn_nonzero_v2.h"
#include "aclnnop/aclnn_unique.h"
#include "aclnnop/aclnn_unique2.h"
#include "aclnnop/aclnn_unique_consecutive.h"
#include "aclnnop/aclnn_unique_dim.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/steps.h"

namespace foothill {
namespace {

using enum PackKernel::Result;

PackKernel::Listener ListenerFor(const PlanBuilder& plan, const Tensor& out, int axis) {
  return {&plan.DescriptorOf(out).found, axis};
}

// `kernel` lacks its output.
void AddPack(PlanBuilder& plan, PackKernel kernel, DType type, const Tensor& out) {
  if (kernel.mask.Count() == 0) return;
  plan.ProduceAs(out, type, {1, {out.Count()}}, [&](const View& row) {
    kernel.out = row;
    plan.Add<PackKernel>(kernel);
  });
}

void PlanMaskedSelect(PlanBuilder& plan, const Tensor& self, const Tensor& mask, const Tensor& out) {
  const std::optional<Shape> shape = BroadcastShapes(self.shape, mask.shape);
  Require(shape.has_value(),
          "self has shape {} and mask has shape {}; expected shapes that broadcast together", self.shape,
          mask.shape);
  RequireShape(out, {1, {ShapeFrom({shape->Span()}, "the broadcast shape").Count()}});
  const View truths = Broadcast(plan.Converted(mask, DType::kBool), *shape);
  AddPack(plan, {truths, Broadcast(self, *shape), {}, kElements, {ListenerFor(plan, out, 0)}}, self.dtype,
          out);
}

template <PackKernel::Result kResult>
void PlanNonzero(PlanBuilder& plan, const Tensor& self, const Tensor& out) {
  constexpr int kAxis = kResult == kCoordinates ? 0 : 1;
  const Shape largest = Shape{2, {self.rank(), self.rank()}}.With(kAxis, self.Count());
  // For a 0-d tensor there are no coordinates, and torch_npu gives [0, 0].
  if (self.rank() > 0 || out.shape != Shape{2, {0, 0}}) RequireShape(out, largest);
  const View truths = plan.Converted(self, DType::kBool);
  AddPack(plan, {truths, truths, {}, kResult, {ListenerFor(plan, out, kAxis)}}, DType::kInt64, out);
}

// The positions that sort the slices along an axis, as words are sorted.
View SortedOrder(PlanBuilder& plan, const Term& slices, int axis) {
  constexpr int64_t kWidest = 65536;  // Each element of a slice takes a few steps of the plan.
  const int64_t count = slices.shape[axis];
  if (slices.rank() == 1) return Sorted(plan, slices, 0, count).positions;
  const Shape others = slices.shape.With(axis, 1);
  Require(others.Count() <= kWidest, "self has shape {}; a slice may have at most {} elements", slices.shape,
          kWidest);
  const Term order = Term::Counting(plan, count);
  for (int64_t element = others.Count() - 1; element >= 0; --element) {
    const PlanBuilder::Scope scope(plan);
    const Shape at = Unravel(element, others);
    View keys = slices;
    for (int other = slices.rank() - 1; other >= 0; --other) {
      if (other != axis) keys = Select(keys, other, at[other]);
    }
    order.Taken(0, Sorted(plan, slices.Like(keys).Taken(0, order), 0, count).positions).Store(order);
  }
  return order;
}

struct Distinct {
  std::optional<int64_t> dim;  // Without one, the elements are taken in row-major order.
  bool sorts;
  bool gives_inverse;
  bool gives_counts;
};

void PlanDistinct(PlanBuilder& plan, const Tensor& self, Distinct options, const Tensor& values,
                  const OptionalTensor& inverse_out, const OptionalTensor& counts_out) {
  const int axis = options.dim ? Axis(*options.dim, self) : 0;
  const Term given = options.dim ? Term(plan, self.AtLeast1d()) : Term(plan, self).Flat();
  const int64_t count = given.shape[axis];
  const Shape row = {1, {count}};
  RequireShape(values, given.shape);
  const OptionalTensor inverse =
      IfWanted(plan, options.gives_inverse, "inverseOut", inverse_out, options.dim ? row : self.shape);
  const OptionalTensor counts = IfWanted(plan, options.gives_counts, "countsOut", counts_out, row);
  if (count == 0) return;
  Require(self.Count() > 0, "self has shape {}; its slices along dim {} may not be empty", self.shape, axis);

  const View order = options.sorts ? SortedOrder(plan, given, axis) : Term::Counting(plan, count);
  const Term slices = options.sorts ? given.Taken(axis, order) : given;
  const Term is_first = Term::Filled(plan, DType::kBool, row, 1);
  const Term differences =
      Differs(slices.Like(Slice(slices, axis, 1, count - 1)), Slice(slices, axis, 0, count - 1));
  differences.As(DType::kInt64).Sum(~OnlyAxis(axis)).Store(Slice(is_first, 0, 1, count - 1));
  const Term runs = is_first.RunningSum(0) - 1;
  PackKernel pack{Broadcast(Along(is_first, axis, slices.rank()), slices.shape),
                  slices,
                  {},
                  kElements,
                  {ListenerFor(plan, values, axis)},
                  self.Count() / count};
  if (counts) pack.listeners[1] = ListenerFor(plan, *counts, 0);
  AddPack(plan, pack, self.dtype, values);
  if (inverse)
    plan.ProduceAs(*inverse, DType::kInt64, row,
                   [&](const View& places) { AddPut(plan, runs, order, places, 0, Reduce::kReplace); });
  if (!counts) return;
  plan.Produce(*counts, DType::kInt64, [&](const View& sums) {
    AddFill(plan, sums, Number(0));
    AddPut(plan, Term::Filled(plan, DType::kInt64, {}, 1), runs, sums, 0, Reduce::kAdd);
  });
}

void PlanUnique2(PlanBuilder& plan, const Tensor& self, bool /*sorted*/, bool gives_inverse,
                 bool gives_counts, const Tensor& values, const OptionalTensor& inverse,
                 const OptionalTensor& counts) {
  PlanDistinct(plan, self, {std::nullopt, /*sorts=*/true, gives_inverse, gives_counts}, values, inverse,
               counts);
}

void PlanUnique(PlanBuilder& plan, const Tensor& self, bool sorted, bool gives_inverse, const Tensor& values,
                const OptionalTensor& inverse) {
  PlanUnique2(plan, self, sorted, gives_inverse, /*gives_counts=*/false, values, inverse, std::nullopt);
}

void PlanUniqueDim(PlanBuilder& plan, const Tensor& self, bool /*sorted*/, bool gives_inverse, int64_t dim,
                   const Tensor& values, const OptionalTensor& inverse, const Tensor& counts) {
  PlanDistinct(plan, self, {dim, /*sorts=*/true, gives_inverse, /*gives_counts=*/true}, values, inverse,
               counts);
}

void PlanUniqueConsecutive(PlanBuilder& plan, const Tensor& self, bool gives_inverse, bool gives_counts,
                           int64_t dim, const Tensor& values, const OptionalTensor& inverse,
                           const OptionalTensor& counts) {
  constexpr int64_t kNoDim = 1000;
  PlanDistinct(
      plan, self,
      {dim == kNoDim ? std::nullopt : std::optional(dim), /*sorts=*/false, gives_inverse, gives_counts},
      values, inverse, counts);
}

}  // namespace

FOOTHILL_CPU_OPERATOR(MaskedSelect, PlanMaskedSelect, In(self), In(mask, kConditionTypes), Out(out))
FOOTHILL_CPU_OPERATOR(Nonzero, PlanNonzero<kCoordinates>, In(self), Out(out, kIndexTypes))
FOOTHILL_CPU_OPERATOR(NonzeroV2, PlanNonzero<kCoordinatesByAxis>, In(self), Out(out, kIndexTypes))
FOOTHILL_CPU_OPERATOR(Unique, PlanUnique, In(self, kRealTypes), Value(sorted), Value(returnInverse),
                      Out(valueOut), OptionalOut(inverseOut, kIfAskedFor))
FOOTHILL_CPU_OPERATOR(Unique2, PlanUnique2, In(self, kRealTypes), Value(sorted), Value(returnInverse),
                      Value(returnCounts), Out(valueOut), OptionalOut(inverseOut, kIfAskedFor),
                      OptionalOut(countsOut, kIfAskedFor))
FOOTHILL_CPU_OPERATOR(UniqueDim, PlanUniqueDim, In(self, kRealTypes), Value(sorted), Value(returnInverse),
                      Value(dim), Out(valueOut), OptionalOut(inverseOut, kIfAskedFor), Out(countsOut))
FOOTHILL_CPU_OPERATOR(UniqueConsecutive, PlanUniqueConsecutive, In(self, kRealTypes), Value(returnInverse),
                      Value(returnCounts), Value(dim), Out(valueOut), OptionalOut(inverseOut, kIfAskedFor),
                      OptionalOut(countsOut, kIfAskedFor))

}  // namespace foothill
