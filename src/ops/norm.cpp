// Operators that scale runs of elements by their own statistics.
#include <cmath>

#include "aclnnop/aclnn_add_rms_norm.h"
#include "aclnnop/aclnn_group_norm.h"
#include "aclnnop/aclnn_layer_norm.h"
#include "aclnnop/aclnn_rms_norm.h"
#include "core/view_algebra.h"
#include "ops/framework/operator.h"
#include "ops/steps.h"

namespace foothill {
namespace {

using OptionalView = std::optional<View>;

constexpr TypeSet kFloat = {DType::kFloat};
// llama.cpp gives these too little room, so they overlap each other and may be misaligned.
constexpr ParameterRules kCrampedOutput = {.types = kFloatOrHalfTypes, .may_be_ignored = true};

// What the norms share. The views broadcast to x's shape.
struct Normalisation {
  void AddTo(PlanBuilder& plan) const {
    Require(!std::isnan(epsilon), "epsilon is nan; expected a number");
    if (x.Count() == 0) {
      if (mean) AddFill(plan, *mean, RealNumber(NAN));
      if (rstd) AddFill(plan, *rstd, RealNumber(NAN));
      return;
    }
    const auto whole = [&](const OptionalView& view) {
      return view ? std::optional<Strided>(Broadcast(*view, x.shape)) : std::nullopt;
    };
    plan.AddMade([&] {
      return NormKernel{x.shape, first_axis,    centres,     epsilon,     x,
                        out,     whole(weight), whole(bias), whole(mean), whole(rstd)};
    });
  }

  View x;
  View out;
  int first_axis;
  bool centres;
  double epsilon;
  OptionalView weight;
  OptionalView bias;
  OptionalView mean;
  OptionalView rstd;
};

Shape StatisticsShape(const View& x, int first_axis) {
  Shape shape = x.shape;
  for (int axis = first_axis; axis < x.rank(); ++axis) shape[axis] = 1;
  return shape;
}

void RequireLike(const Tensor& tensor, const Tensor& model) {
  RequireSameType(tensor, model);
  RequireShape(tensor, model.shape, model);
}

Normalisation RmsNormOf(const Tensor& x, const Tensor& gamma, double epsilon, const Tensor& y,
                        const OptionalTensor& rstd) {
  Require(EndsWith(x.shape, gamma.shape.Span()),
          "gamma has shape {}, but {} has shape {}; expected one or more of its last lengths", gamma.shape,
          x.name, x.shape);
  const int first_axis = x.rank() - gamma.rank();
  RequireLike(y, x);
  const Shape statistics = StatisticsShape(x, first_axis);
  // llama.cpp leaves out the axes of length 1.
  if (rstd && rstd->shape != x.shape.Leading(first_axis)) RequireShape(*rstd, statistics, x);
  return {x,
          y,
          first_axis,
          /*centres=*/false,
          epsilon,
          gamma,
          {},
          {},
          rstd ? Reshape(*rstd, statistics) : std::nullopt};
}

void PlanRmsNorm(PlanBuilder& plan, const Tensor& x, const Tensor& gamma, double epsilon, const Tensor& y,
                 const Tensor& rstd) {
  RmsNormOf(x, gamma, epsilon, y, rstd).AddTo(plan);
}

void PlanAddRmsNorm(PlanBuilder& plan, const Tensor& x1, const Tensor& x2, const Tensor& gamma,
                    double epsilon, const Tensor& y, const OptionalTensor& rstd, const OptionalTensor& sum) {
  RequireLike(x2, x1);
  Normalisation norm = RmsNormOf(x1, gamma, epsilon, y, rstd);
  if (sum) {
    RequireLike(*sum, x1);
    plan.LetShare(y, *sum, Sharing::kAllElements);  // llama.cpp's allocator may give them one buffer.
  }
  norm.x = sum.value_or(y);
  AddScaledSum(plan, x1, x2, 1, norm.x, DType::kFloat);
  norm.AddTo(plan);
}

void PlanLayerNorm(PlanBuilder& plan, const Tensor& input, Ints lengths, const OptionalTensor& weight,
                   const OptionalTensor& bias, double epsilon, const Tensor& out, const OptionalTensor& mean,
                   const OptionalTensor& rstd) {
  Require(EndsWith(input.shape, lengths),
          "normalizedShape is {}, but input has shape {}; expected one or more of its last lengths", lengths,
          input.shape);
  const int first_axis = input.rank() - static_cast<int>(lengths.size());
  Shape row;
  for (const int64_t length : lengths) row.Append(length);
  if (weight) RequireShape(*weight, row);
  if (bias) RequireShape(*bias, row);
  RequireLike(out, input);
  for (const OptionalTensor* statistic : {&mean, &rstd}) {
    // For an empty input, torch_npu gives empty ones of any shape.
    if (*statistic && (input.Count() > 0 || (*statistic)->Count() > 0))
      RequireShape(**statistic, StatisticsShape(input, first_axis), input);
  }
  Normalisation{input, out, first_axis, /*centres=*/true, epsilon, weight, bias, mean, rstd}.AddTo(plan);
}

// With one more axis, along each element's bytes.
View BytesOf(View view) {
  const int64_t width = SizeOf(std::exchange(view.dtype, DType::kUint8));
  for (int64_t& stride : view.strides) stride *= width;
  view.strides[view.rank()] = 1;
  view.shape.Append(width);
  return view;
}

void PlanGroupNorm(PlanBuilder& plan, const Tensor& self, const OptionalTensor& gamma,
                   const OptionalTensor& beta, int64_t samples, int64_t channels, int64_t area,
                   int64_t groups, double epsilon, const Tensor& out, const Tensor& mean,
                   const Tensor& rstd) {
  // With empty groups they are filled by a kernel that needs alignment.
  for (const Tensor* statistic : {&mean, &rstd})
    plan.RequireWritable(*statistic, {.misaligned = self.Count() > 0});
  plan.LetShare(mean, rstd, Sharing::kAnyBytes);
  const Shape grouped = GroupedShape(self, samples, channels, area, groups);
  if (gamma) RequireShape(*gamma, {1, {channels}}, self);
  if (beta) RequireShape(*beta, {1, {channels}}, self);
  RequireLike(out, self);
  for (const Tensor* statistic : {&mean, &rstd}) RequireShape(*statistic, {2, {samples, groups}});

  const auto by_channel = [&](const OptionalTensor& factors) {
    return factors ? Reshape(*factors, {3, {groups, channels / groups, 1}}) : std::nullopt;
  };
  const Shape statistics = {4, {samples, groups, 1, 1}};
  Normalisation norm{plan.Reshaped(self, grouped),
                     {},
                     /*first_axis=*/2,
                     /*centres=*/true,
                     epsilon,
                     by_channel(gamma),
                     by_channel(beta),
                     Reshape(mean, statistics),
                     Reshape(rstd, statistics)};
  const OptionalView direct = Reshape(out, grouped);
  norm.out = direct ? *direct : plan.Temporary(out.dtype, grouped);
  const auto is_temporary = [](const OptionalView& view) { return view && view->slot == kWorkspaceSlot; };
  if (self.Count() == 0 ||
      std::ranges::none_of(std::array<OptionalView, 4>{norm.x, norm.out, norm.weight, norm.bias},
                           is_temporary))
    return norm.AddTo(plan);

  // The side outputs may run into the workspace, so they are written once nothing else there matters.
  const View late_mean = *std::exchange(norm.mean, plan.Temporary(mean.dtype, statistics));
  const View late_rstd = *std::exchange(norm.rstd, plan.Temporary(rstd.dtype, statistics));
  norm.AddTo(plan);
  if (!direct) plan.Copy(*Reshape(norm.out, out.shape), out);
  plan.Copy(BytesOf(*norm.mean), BytesOf(late_mean));
  plan.Copy(BytesOf(*norm.rstd), BytesOf(late_rstd));
}

}  // namespace

FOOTHILL_CPU_OPERATOR(RmsNorm, PlanRmsNorm, In(x, kFloatOrHalfTypes), In(gamma, kFloatOrHalfTypes),
                      Value(epsilon), Out(yOut, kFloatOrHalfTypes), Out(rstdOut, kFloat))
FOOTHILL_CPU_OPERATOR(AddRmsNorm, PlanAddRmsNorm, In(x1, kFloatOrHalfTypes), In(x2, kFloatOrHalfTypes),
                      In(gamma, kFloatOrHalfTypes), Value(epsilon), Out(yOut, kFloatOrHalfTypes),
                      OptionalOut(rstdOut, kFloat), OptionalOut(xOut, kFloatOrHalfTypes))
FOOTHILL_CPU_OPERATOR(LayerNorm, PlanLayerNorm, In(input, kFloatOrHalfTypes), Value(normalizedShape),
                      OptionalIn(weightOptional, kFloatOrHalfTypes),
                      OptionalIn(biasOptional, kFloatOrHalfTypes), Value(eps), Out(out, kFloatOrHalfTypes),
                      OptionalOut(meanOutOptional, kFloatOrHalfTypes),
                      OptionalOut(rstdOutOptional, kFloatOrHalfTypes))
FOOTHILL_CPU_OPERATOR(GroupNorm, PlanGroupNorm, In(self, kFloatOrHalfTypes),
                      OptionalIn(gamma, kFloatOrHalfTypes), OptionalIn(beta, kFloatOrHalfTypes), Value(N),
                      Value(C), Value(HxW), Value(group), Value(eps), Out(out, kFloatOrHalfTypes),
                      Out(meanOut, kCrampedOutput), Out(rstdOut, kCrampedOutput))

}  // namespace foothill
