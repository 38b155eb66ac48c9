// Operators that find where values lie among others, or count them.
#include <cmath>
#include "aclnnop/aclnn_bincount.h"
#include "aclnnop/aclnn_bucketize.h"
#include "aclnnop/aclnn_histc.h"
#include "aclnnop/aclnn_isin.h"
#include "aclnnop/aclnn_isin_tensor_scalar.h"
#include "aclnnop/aclnn_repeat_interleave.h"
#include "aclnnop/aclnn_repeat_interleave_grad.h"
#include "aclnnop/aclnn_searchsorted.h"
#include "core/convert.h"
#include "kernels/elementwise/binary-inl.h"
#include "kernels/elementwise/comparisons-inl.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/steps.h"

namespace foothill {
namespace {

using plain::binary::Minimum;

void PlanSearch(PlanBuilder& plan, const Tensor& sequence, TensorOrScalar values, bool /*gives_int32*/,
                bool or_equal, const OptionalTensor& sorter, const Tensor& out) {
  RequireRank(sequence, 1);
  const int axis = sequence.rank() - 1;
  const Shape shape = values.view != nullptr ? values.view->shape : Shape();
  Require(axis == 0 || (shape.rank == sequence.rank() && shape.Leading(axis) == sequence.shape.Leading(axis)),
          "self has shape {}, but {} has shape {}; they may differ only on the last axis", shape,
          sequence.name, sequence.shape);
  if (sorter) RequireShape(*sorter, sequence.shape, sequence);
  RequireShape(out, shape);
  RequirePositionsFit(out, sequence, axis);
  const DType type = RequireCommonType({sequence, values});
  const View sought = values.view != nullptr ? *values.view : plan.Temporary(type, {});
  if (values.view == nullptr) AddFill(plan, sought, *values.scalar);
  const View sorted = sorter ? Term(plan, sequence).Gathered(axis, *sorter) : View(sequence);
  plan.Copy(CountLess(plan, sorted, sought, or_equal, type), out);
}

void PlanBucketize(PlanBuilder& plan, const Tensor& self, const Tensor& boundaries, bool gives_int32,
                   bool or_equal, const Tensor& out) {
  RequireRank(boundaries, 1, 1);
  PlanSearch(plan, boundaries, self, gives_int32, or_equal, std::nullopt, out);
}

void PlanScalarIsIn(PlanBuilder& plan, const NamedScalar& element, const Tensor& others, bool /*are_unique*/,
                    bool inverts, const Tensor& out) {
  RequireShape(out, {});
  const Term matches = Equals(Term(plan, others, RequireCommonType({others, element})), element)
                           .As(DType::kInt64)
                           .Sum(kAllAxes);
  (inverts ? Equals(matches, 0) : matches > 0).Store(out);
}

void PlanIsInScalar(PlanBuilder& plan, const Tensor& elements, const NamedScalar& other, bool /*are_unique*/,
                    bool inverts, const Tensor& out) {
  using namespace plain::comparisons;
  PlanElementwise(plan, inverts ? kOperation<NotEqual> : kOperation<Equal>, {elements, other, out});
}

// out[i] is the sum of the weights whose bin is i.
void StoreTotals(PlanBuilder& plan, const Term& bins, const Term& weights, const Tensor& out) {
  const Term places = bins.Flat().As(DType::kInt64).Converted();
  const Term terms = weights.Flat();
  plan.Produce(out, terms.type(), [&](const View& sums) {
    AddFill(plan, sums, Number(0));
    AddPut(plan, terms, places, sums, 0, Reduce::kAdd);
  });
}

void PlanHistogram(PlanBuilder& plan, const Tensor& self, int64_t bins, const Scalar& min, const Scalar& max,
                   const Tensor& out) {
  const auto least = ValueAs<double>(min);
  const auto most = ValueAs<double>(max);
  Require(bins > 0, "bins is {}; expected a positive number", bins);
  Require(least <= most && std::isfinite(most - least),
          "min is {} and max is {}; expected finite numbers, in that order", min, max);
  RequireShape(out, {1, {bins}});
  const Term x(plan, self, kFloatOrHalfTypes.Has(self.dtype) ? DType::kFloat : DType::kDouble);
  Term low = least < most ? Term::Filled(plan, x.type(), {}, least)
                          : x.Folded(kAllAxes, {x.type(), Fold::Terms::kMinimum});
  Term high = least < most ? Term::Filled(plan, x.type(), {}, most)
                           : x.Folded(kAllAxes, {x.type(), Fold::Terms::kMaximum});
  const Term is_point = Equals(low, high);
  low = low - is_point;
  high = high + is_point;
  const Term span = high - low;
  const Term is_above_low = x >= low;
  const Term is_inside = is_above_low & (x <= high);
  const Term places =
      ((x - low) * bins / span).Where(is_inside, 0).As(DType::kInt64).Apply<Minimum>(bins - 1);
  StoreTotals(plan, places, is_inside.As(DType::kInt64), out);
}

void PlanBincount(PlanBuilder& plan, const Tensor& self, const OptionalTensor& weights, int64_t least,
                  const Tensor& out) {
  RequireRank(self, 1, 1);
  if (weights) RequireShape(*weights, self.shape, self);
  Require(least >= 0, "minlength is {}; it may not be negative", least);
  Require(out.rank() == 1 && out.Count() >= least,
          "out has shape {}; expected rank 1, and at least minlength elements, which is {}", out.shape,
          least);
  StoreTotals(plan, {plan, self},
              weights ? Term(plan, *weights, DType::kDouble) : Term::Filled(plan, DType::kInt64, {}, 1), out);
}

// For each place in the result, the one of `length` that it repeats.
View Repeated(PlanBuilder& plan, const Tensor& repeats, int64_t length, int64_t total) {
  RequireRank(repeats, 0, 1);
  if (repeats.Count() != 1) RequireShape(repeats, {1, {length}});
  Require(length > 0 || total == 0, "outputSize is {}, but there is nothing to repeat; expected 0", total);
  if (length == 0) return Term::Counting(plan, 0);
  const Term counts(plan, Broadcast(repeats, {1, {length}}));
  (counts >= 0).RequireTrue("repeats has a negative element");
  const Term ends = counts.RunningSum(0);
  Equals(ends.Like(Select(ends, 0, length - 1)), total).RequireTrue("repeats does not add up to outputSize");
  return CountLess(plan, ends, Term::Counting(plan, total), /*or_equal=*/true, DType::kInt64);
}

void PlanRepeatPositions(PlanBuilder& plan, const Tensor& repeats, int64_t total, const Tensor& out) {
  RequireShape(out, {1, {total}});
  plan.Copy(Repeated(plan, repeats, repeats.Count(), total), out);
}

void PlanRepeatSlices(PlanBuilder& plan, const Tensor& self, const Tensor& repeats, int64_t dim,
                      int64_t total, const Tensor& out) {
  const int axis = Axis(dim, self);
  const Term slices(plan, self.AtLeast1d());
  RequireShape(out, slices.shape.With(axis, total));
  slices.Taken(axis, Repeated(plan, repeats, slices.shape[axis], total)).Store(out);
}

void PlanRepeatElements(PlanBuilder& plan, const Tensor& self, const Tensor& repeats, int64_t total,
                        const Tensor& out) {
  PlanRepeatSlices(plan, {Term(plan, self).Flat(), self.name}, repeats, 0, total, out);
}

void PlanRepeatGradient(PlanBuilder& plan, const Tensor& gradient, const Tensor& repeats, int64_t dim,
                        const Tensor& out) {
  RequireRank(gradient, 1);
  const int axis = Axis(dim, gradient, {"axis"});
  RequireShape(out, gradient.shape.With(axis, repeats.Count() == 1 && out.rank() == gradient.rank()
                                                  ? out.shape[axis]
                                                  : repeats.Count()));
  const View places = Along(Repeated(plan, repeats, out.shape[axis], gradient.shape[axis]), axis, out.rank());
  plan.Produce(out, WorkingType(gradient.dtype), [&](const View& sums) {
    AddFill(plan, sums, Number(0));
    AddPut(plan, gradient, places, sums, axis, Reduce::kAdd);
  });
}

}  // namespace

View CountLess(PlanBuilder& plan, const View& sorted, const View& values, bool or_equal, DType type) {
  if (sorted.Count() == 0 || values.Count() == 0) return Term::Filled(plan, DType::kInt64, values.shape, 0);
  const View counts = plan.Temporary(DType::kInt64, values.shape);
  const Shape rows = sorted.rank() == 1 ? Shape{1, {values.Count()}} : values.shape;
  const PlanBuilder::Scope scope(plan);
  const View keys = plan.Converted(sorted, WorkingType(type));
  plan.Add<SearchKernel>(keys, plan.Reshaped(plan.Converted(values, keys.dtype), rows),
                         *Reshape(counts, rows), or_equal);
  return counts;
}

FOOTHILL_CPU_OPERATOR(SearchSorted, PlanSearch, In(sortedSequence, kOrderedTypes), In(self, kOrderedTypes),
                      Value(outInt32), Value(right), OptionalIn(sorter, kIndexTypes), Out(out, kIndexTypes))
FOOTHILL_CPU_OPERATOR(SearchSorteds, PlanSearch, In(sortedSequence, kOrderedTypes), Value(self, kRealTypes),
                      Value(outInt32), Value(right), OptionalIn(sorter, kIndexTypes), Out(out, kIndexTypes))
FOOTHILL_CPU_OPERATOR(Bucketize, PlanBucketize, In(self, kOrderedTypes), In(boundaries, kOrderedTypes),
                      Value(outInt32), Value(right), Out(out, kIndexTypes))
FOOTHILL_CPU_OPERATOR(IsInScalarTensor, PlanScalarIsIn, Value(element, kRealTypes),
                      In(testElements, kRealTypes), Value(assumeUnique), Value(invert), Out(out))
FOOTHILL_CPU_OPERATOR(IsInTensorScalar, PlanIsInScalar, In(element, kRealTypes),
                      Value(testElement, kRealTypes), Value(assumeUnique), Value(invert), Out(out))
FOOTHILL_CPU_OPERATOR(Histc, PlanHistogram, In(self, kNumberTypes), Value(bins), Value(min, kRealTypes),
                      Value(max, kRealTypes), Out(out))
FOOTHILL_CPU_OPERATOR(Bincount, PlanBincount, In(self, kIntegerTypes), OptionalIn(weights, kRealTypes),
                      Value(minlength), Out(out))
FOOTHILL_CPU_OPERATOR(RepeatInterleave, PlanRepeatElements, In(self), In(repeats, kIndexTypes),
                      Value(outputSize), Out(out))
FOOTHILL_CPU_OPERATOR(RepeatInterleaveWithDim, PlanRepeatSlices, In(self), In(repeats, kIndexTypes),
                      Value(dim), Value(outputSize), Out(out))
FOOTHILL_CPU_OPERATOR(RepeatInterleaveTensor, PlanRepeatPositions, In(repeats, kIndexTypes),
                      Value(outputSize), Out(out))
FOOTHILL_CPU_OPERATOR(RepeatInterleaveGrad, PlanRepeatGradient, In(yGrad, kFloatingTypes),
                      In(repeats, kIndexTypes), Value(axis), Out(out))

}  // namespace foothill
