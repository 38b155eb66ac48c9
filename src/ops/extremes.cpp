// The largest and the smallest elements, their places, and those of a given rank.
#include "aclnnop/aclnn_all.h"
#include "aclnnop/aclnn_amax.h"
#include "aclnnop/aclnn_amin.h"
#include "aclnnop/aclnn_aminmax.h"
#include "aclnnop/aclnn_aminmax_all.h"
#include "aclnnop/aclnn_aminmax_dim.h"
#include "aclnnop/aclnn_any.h"
#include "aclnnop/aclnn_argmax.h"
#include "aclnnop/aclnn_argmin.h"
#include "aclnnop/aclnn_cummax.h"
#include "aclnnop/aclnn_cummin.h"
#include "aclnnop/aclnn_kthvalue.h"
#include "aclnnop/aclnn_max.h"
#include "aclnnop/aclnn_max_dim.h"
#include "aclnnop/aclnn_median.h"
#include "aclnnop/aclnn_min.h"
#include "aclnnop/aclnn_min_dim.h"
#include "kernels/elementwise/binary-inl.h"
#include "kernels/elementwise/comparisons-inl.h"
#include "kernels/elementwise/unary-inl.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/steps.h"

namespace foothill {
namespace {

enum class End { kLargest, kSmallest };
using enum End;

void RequireElements(const Tensor& self, AxisMask axes) {
  Require<ErrorKind::kIndex>(LengthOver(self.shape, axes) > 0,
                             "self has shape {}; an empty axis has no largest or smallest element",
                             self.shape);
}

template <End kEnd>
void PlanExtreme(PlanBuilder& plan, const Tensor& self, Ints dims, bool keeps, const Tensor& out) {
  const AxisMask axes = AxesOrAll(dims, self);
  RequireElements(self, axes);
  AddFold(plan, self, axes, ReducedOutput(self, axes, keeps, out),
          {WorkingType(self.dtype), kEnd == kLargest ? Fold::Terms::kMaximum : Fold::Terms::kMinimum});
}

template <End kEnd>
void PlanExtremeOfAll(PlanBuilder& plan, const Tensor& self, const Tensor& out) {
  PlanExtreme<kEnd>(plan, self, {}, /*keeps=*/false, out);
}

void PlanBothEnds(PlanBuilder& plan, const Tensor& self, Ints dims, bool keeps, const Tensor& low,
                  const Tensor& high) {
  PlanExtreme<kSmallest>(plan, self, dims, keeps, low);
  PlanExtreme<kLargest>(plan, self, dims, keeps, high);
}

void PlanBothEndsOfAll(PlanBuilder& plan, const Tensor& self, const Tensor& low, const Tensor& high) {
  PlanBothEnds(plan, self, {}, /*keeps=*/false, low, high);
}

void PlanBothEndsAlong(PlanBuilder& plan, const Tensor& self, int64_t dim, bool keeps, const Tensor& low,
                       const Tensor& high) {
  Axis(dim, self);
  PlanBothEnds(plan, self, {std::span(&dim, 1)}, keeps, low, high);
}

// All is the smallest truth, and Any the largest.
template <End kEnd>
void PlanTruth(PlanBuilder& plan, const Tensor& self, Ints dims, bool keeps, const Tensor& out) {
  const AxisMask axes = AxesOrAll(dims, self);
  const View results = ReducedOutput(self, axes, keeps, out);
  const View truths = self.Count() > 0 ? plan.Converted(self, DType::kBool) : View(self);
  plan.Produce(results, DType::kBool, [&](const View& target) {
    AddFold(plan, truths, axes, target,
            {DType::kFloat, kEnd == kLargest ? Fold::Terms::kLargest : Fold::Terms::kSmallest});
  });
}

// In the opposite order, but for NaN, which still wins.
View Mirrored(PlanBuilder& plan, const View& self) {
  const Term x(plan, self, self.dtype);
  if (self.dtype == DType::kBool) return Equals(x, 0);
  return kIntegerTypes.Has(self.dtype) ? x.Apply<plain::comparisons::BitwiseNot>()
                                       : x.Apply<plain::unary::Negate>();
}

template <End kEnd>
void PlanPlace(PlanBuilder& plan, const Tensor& self, int64_t dim, bool keepdim, const Tensor& out) {
  const int axis = Axis(dim, self);
  Require<ErrorKind::kIndex>(self.shape[axis] > 0,
                             "dim is {}, but self has shape {}; an empty axis has no {} element", dim,
                             self.shape, kEnd == kLargest ? "largest" : "smallest");
  const Shape expected = keepdim ? self.shape.With(axis, 1) : self.shape.Without(axis);
  Require(out.shape == expected,
          "{} has shape {}, but self has shape {}, dim is {} and keepdim is {}; expected {}", out.name,
          out.shape, self.shape, dim, keepdim, expected);
  RequirePositionsFit(out, self, axis);
  if (out.Count() == 0) return;

  plan.Add<ArgMaxKernel>(kEnd == kLargest ? View(self) : Mirrored(plan, self),
                         out.rank() < self.rank() ? Unsqueeze(out, axis) : View(out), axis);
}

template <End kEnd>
void PlanExtremeAndPlace(PlanBuilder& plan, const Tensor& self, int64_t dim, bool keeps, const Tensor& values,
                         const Tensor& places) {
  PlanPlace<kEnd>(plan, self, dim, keeps, places);
  const int axis = Axis(dim, self);
  const View results = ReducedOutput(self, OnlyAxis(axis), keeps, values).AtLeast1d();
  if (results.Count() > 0) plan.Add<GatherKernel>(self, *Reshape(places, results.shape), results, axis);
}

template <RunningKernel::Result kResult>
void PlanRunningExtreme(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& values,
                        const Tensor& places) {
  const int axis = Axis(dim, self);
  for (const Tensor* output : {&values, &places}) RequireShape(*output, self.shape, self);
  RequirePositionsFit(places, self, axis);
  if (self.Count() == 0) return;
  plan.Add<RunningKernel>(self.AtLeast1d(), places.AtLeast1d(), axis,
                          kIntegralTypes.Has(self.dtype) ? DType::kInt64 : DType::kDouble, kResult);
  plan.Add<GatherKernel>(self, places.AtLeast1d(), values.AtLeast1d(), axis);
}

void PlanKthValue(PlanBuilder& plan, const Tensor& self, int64_t k, int64_t dim, bool keeps,
                  const Tensor& values, const Tensor& places) {
  const int axis = Axis(dim, self);
  Require(1 <= k && k <= self.shape[axis], "k is {}, but self has shape {} and dim is {}; expected 1 to {}",
          k, self.shape, dim, self.shape[axis]);
  RequirePositionsFit(places, self, axis);
  const Sorted sorted(plan, self.AtLeast1d(), axis, k);
  Term(plan, Select(sorted.values, axis, k - 1)).Store(ReducedOutput(self, OnlyAxis(axis), keeps, values));
  Term(plan, Select(sorted.positions, axis, k - 1)).Store(ReducedOutput(self, OnlyAxis(axis), keeps, places));
}

// The lower of two middle elements. NaNs are sorted last.
template <bool kSkipsNan>
std::pair<Term, Term> MedianAndPlace(PlanBuilder& plan, const View& self, int axis) {
  const int64_t length = self.shape[axis];
  const Sorted sorted(plan, self, axis, length);
  const Term x(plan, self);
  const Term numbers = Equals(x, x).As(DType::kInt64).Sum(OnlyAxis(axis));
  const Term middle = (numbers - 1).Apply<plain::binary::TruncDivide>(2);
  const Term rank = kSkipsNan ? middle : middle.Where(Equals(numbers, length), numbers);
  return {x.Like(sorted.values).Gathered(axis, rank), x.Like(sorted.positions).Gathered(axis, rank)};
}

template <bool kSkipsNan>
void PlanMedianAlong(PlanBuilder& plan, const Tensor& self, int64_t dim, bool keeps, const Tensor& values,
                     const Tensor& places) {
  const int axis = Axis(dim, self);
  RequireElements(self, OnlyAxis(axis));
  RequirePositionsFit(places, self, axis);
  const auto [median, place] = MedianAndPlace<kSkipsNan>(plan, self.AtLeast1d(), axis);
  median.Store(ReducedOutput(self, OnlyAxis(axis), keeps, values));
  place.Store(ReducedOutput(self, OnlyAxis(axis), keeps, places));
}

template <bool kSkipsNan>
void PlanMedian(PlanBuilder& plan, const Tensor& self, const Tensor& out) {
  const View result = ReducedOutput(self, kAllAxes, /*keeps=*/false, out);
  if (self.Count() == 0) return AddFill(plan, result, RealNumber(NAN));
  MedianAndPlace<kSkipsNan>(plan, Term(plan, self).Flat(), 0).first.Store(result);
}

}  // namespace

FOOTHILL_OPERATOR(ArgMax, PlanPlace<kLargest>, In(self, kRealTypes), Value(dim), Value(keepdim),
                  Out(out, kIndexTypes))
FOOTHILL_OPERATOR(ArgMin, PlanPlace<kSmallest>, In(self, kRealTypes), Value(dim), Value(keepdim),
                  Out(out, kIndexTypes))
FOOTHILL_OPERATOR(MaxDim, PlanExtremeAndPlace<kLargest>, In(self, kRealTypes), Value(dim), Value(keepdim),
                  Out(out), Out(indices, kIndexTypes))
FOOTHILL_OPERATOR(MinDim, PlanExtremeAndPlace<kSmallest>, In(self, kRealTypes), Value(dim), Value(keepdim),
                  Out(out), Out(indices, kIndexTypes))
FOOTHILL_CPU_OPERATOR(Max, PlanExtremeOfAll<kLargest>, In(self, kOrderedTypes), Out(out))
FOOTHILL_CPU_OPERATOR(Min, PlanExtremeOfAll<kSmallest>, In(self, kOrderedTypes), Out(out))
FOOTHILL_CPU_OPERATOR(Amax, PlanExtreme<kLargest>, In(self, kOrderedTypes), Value(dim), Value(keepDim),
                      Out(out))
FOOTHILL_CPU_OPERATOR(Amin, PlanExtreme<kSmallest>, In(self, kOrderedTypes), Value(dim), Value(keepDim),
                      Out(out))
FOOTHILL_CPU_OPERATOR(Aminmax, PlanBothEnds, In(self, kOrderedTypes), Value(dim), Value(keepDim), Out(minOut),
                      Out(maxOut))
FOOTHILL_CPU_OPERATOR(AminmaxDim, PlanBothEndsAlong, In(self, kOrderedTypes), Value(dim), Value(keepDim),
                      Out(minOut), Out(maxOut))
FOOTHILL_CPU_OPERATOR(AminmaxAll, PlanBothEndsOfAll, In(self, kOrderedTypes), Out(minOut), Out(maxOut))
FOOTHILL_CPU_OPERATOR(All, PlanTruth<kSmallest>, In(self, kRealTypes), Value(dim), Value(keepdim), Out(out))
FOOTHILL_CPU_OPERATOR(Any, PlanTruth<kLargest>, In(self, kRealTypes), Value(dim), Value(keepdim), Out(out))
FOOTHILL_CPU_OPERATOR(Cummax, PlanRunningExtreme<RunningKernel::Result::kPlaceOfLargest>,
                      In(self, kOrderedTypes), Value(dim), Out(valuesOut), Out(indicesOut, kIndexTypes))
FOOTHILL_CPU_OPERATOR(Cummin, PlanRunningExtreme<RunningKernel::Result::kPlaceOfSmallest>,
                      In(self, kOrderedTypes), Value(dim), Out(valuesOut), Out(indicesOut, kIndexTypes))
FOOTHILL_OPERATOR(Kthvalue, PlanKthValue, In(self, kRealTypes), Value(k), Value(dim), Value(keepdim),
                  Out(valuesOut), Out(indicesOut, kIndexTypes))
FOOTHILL_CPU_OPERATOR(Median, PlanMedian<false>, In(self, kRealTypes), Out(valuesOut))
FOOTHILL_CPU_OPERATOR(MedianDim, PlanMedianAlong<false>, In(self, kRealTypes), Value(dim), Value(keepDim),
                      Out(valuesOut), Out(indicesOut, kIndexTypes))
FOOTHILL_CPU_OPERATOR(NanMedian, PlanMedian<true>, In(self, kRealTypes), Out(out))
FOOTHILL_CPU_OPERATOR(NanMedianDim, PlanMedianAlong<true>, In(self, kRealTypes), Value(dim), Value(keepDim),
                      Out(valuesOut), Out(indicesOut, kIndexTypes))

}  // namespace foothill
