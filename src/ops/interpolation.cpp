// Operators that resize an image by weighting its elements, and their gradients.
#include "aclnnop/aclnn_upsample_bicubic2d_aa.h"
#include "aclnnop/aclnn_upsample_bicubic2d_aa_grad.h"
#include "aclnnop/aclnn_upsample_bicubic_2d.h"
#include "aclnnop/aclnn_upsample_bicubic_2d_backward.h"
#include "aclnnop/aclnn_upsample_bilinear2d_aa.h"
#include "aclnnop/aclnn_upsample_bilinear2d_aa_backward.h"
#include "aclnnop/aclnn_upsample_bilinear_2d.h"
#include "aclnnop/aclnn_upsample_bilinear_2d_backward.h"
#include "aclnnop/aclnn_upsample_bilinear_2d_backward_v2.h"
#include "aclnnop/aclnn_upsample_linear_1d.h"
#include "aclnnop/aclnn_upsample_linear_1d_backward.h"
#include "aclnnop/aclnn_upsample_nearest_1d.h"
#include "aclnnop/aclnn_upsample_nearest_1d_backward.h"
#include "aclnnop/aclnn_upsample_nearest_1d_v2.h"
#include "aclnnop/aclnn_upsample_nearest_2d_backward.h"
#include "aclnnop/aclnn_upsample_nearest_2d_v2.h"
#include "aclnnop/aclnn_upsample_nearest_3d.h"
#include "aclnnop/aclnn_upsample_nearest_3d_backward.h"
#include "aclnnop/aclnn_upsample_nearest_exact1d.h"
#include "aclnnop/aclnn_upsample_nearest_exact1d_backward.h"
#include "aclnnop/aclnn_upsample_nearest_exact2d.h"
#include "aclnnop/aclnn_upsample_nearest_exact2d_backward.h"
#include "aclnnop/aclnn_upsample_nearest_exact3d.h"
#include "aclnnop/aclnn_upsample_nearest_exact3d_backward.h"
#include "aclnnop/aclnn_upsample_trilinear_3d.h"
#include "aclnnop/aclnn_upsample_trilinear_3d_backward.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/framework/windows.h"
#include "ops/steps.h"

namespace foothill {
namespace {

using enum AxisMap::Rule;

constexpr TypeSet kNearestTypes = kFloatingTypes | TypeSet{DType::kUint8};

// An operator's last arguments: alignCorners if it has that, a scale for each axis, and the output.
class Resizing {
 public:
  explicit Resizing(AxisMap::Rule rule, const auto&... arguments) : rule_(rule) { (Take(arguments), ...); }

  void Forward(PlanBuilder& plan, const Tensor& self, Ints size) const {
    RequireShape(*out_, Resized(self, size));
    AddResampling(plan, self, *out_, Maps(self.shape, out_->shape), /*transposed=*/false);
  }

  void Backward(PlanBuilder& plan, const Tensor& gradient, Ints size, Ints input_size) const {
    RequireShape(*out_, ShapeFrom(input_size, "inputSize"));
    RequireShape(gradient, Resized(*out_, size));
    AddResampling(plan, gradient, *out_, Maps(out_->shape, gradient.shape), /*transposed=*/true);
  }

 private:
  void Take(bool aligns_corners) { aligns_corners_ = aligns_corners; }
  void Take(const Tensor& out) { out_ = &out; }
  void Take(double scale) {
    Require(scale <= 0 || (0x1p-31 <= scale && scale <= 0x1p31),
            "a scale is {}; expected 2^-31 to 2^31, or 0 for none", scale);
    scales_.push_back(scale);
  }

  Shape Resized(const Tensor& image, Ints size) const {
    const auto axes = static_cast<int>(scales_.size());
    RequireRank(image, 2 + axes, 2 + axes);
    Require(image.shape.From(2).Count() > 0, "{} has shape {}; its images may not be empty", image.name,
            image.shape);
    Require(std::ssize(size) == axes, "outputSize is {}; expected {} lengths", size, axes);
    RequireWindowNumbers("outputSize", size, 1);
    return image.shape.Leading(2).Then(size);
  }

  std::vector<AxisMap> Maps(const Shape& from, const Shape& to) const {
    std::vector<AxisMap> maps;
    for (int axis = 2; axis < from.rank; ++axis) {
      const auto sources = static_cast<double>(from[axis]);
      const auto targets = static_cast<double>(to[axis]);
      // As in PyTorch, a linear axis that keeps its length is copied, whatever its scale.
      const bool has_scale = scales_[axis - 2] > 0 && (rule_ != kLinear || sources != targets);
      const double step = aligns_corners_ ? (targets > 1 ? (sources - 1) / (targets - 1) : 0)
                          : has_scale     ? 1 / scales_[axis - 2]
                                          : sources / targets;
      maps.push_back({.rule = rule_, .step = step, .aligns_corners = aligns_corners_});
    }
    return maps;
  }

  AxisMap::Rule rule_;
  bool aligns_corners_ = false;
  std::vector<double> scales_;
  const Tensor* out_ = nullptr;
};

template <AxisMap::Rule kRule>
constexpr auto PlanResize = [](PlanBuilder& plan, const Tensor& self, Ints size, const auto&... rest) {
  Resizing(kRule, rest...).Forward(plan, self, size);
};

template <AxisMap::Rule kRule>
constexpr auto PlanResizeBackward =
    [](PlanBuilder& plan, const Tensor& gradient, Ints size, Ints input_size, const auto&... rest) {
      Resizing(kRule, rest...).Backward(plan, gradient, size, input_size);
    };

void PlanNearest1d(PlanBuilder& plan, const Tensor& self, Ints size, const Tensor& out) {
  PlanResize<kNearest>(plan, self, size, 0.0, out);
}

}  // namespace

void AddResampling(PlanBuilder& plan, const View& from, const View& to, std::span<const AxisMap> maps,
                   bool transposed) {
  if (from.Count() == 0 || to.Count() == 0) return AddFill(plan, to, Number(0));
  const DType type = from.dtype == DType::kDouble ? DType::kDouble : DType::kFloat;
  plan.Produce(to, type, [&](const View& result) {
    View current = plan.Converted(from, type);
    int axis = to.rank() - static_cast<int>(maps.size());
    for (const AxisMap& map : maps) {
      const View next =
          axis == to.rank() - 1 ? result : plan.Temporary(type, current.shape.With(axis, to.shape[axis]));
      plan.Add<ResampleKernel>(current, next, axis++, map, transposed);
      current = next;
    }
  });
}

FOOTHILL_CPU_OPERATOR(UpsampleNearest1d, PlanNearest1d, In(self, kNearestTypes), Value(outputSize), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleNearest1dV2, PlanResize<kNearest>, In(self, kNearestTypes), Value(outputSize),
                      Value(scaleL), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleNearest2dV2, PlanResize<kNearest>, In(self, kNearestTypes), Value(outputSize),
                      Value(scalesH), Value(scalesW), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleNearest3d, PlanResize<kNearest>, In(self, kNearestTypes), Value(outputSize),
                      Value(scalesD), Value(scalesH), Value(scalesW), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleNearest1dBackward, PlanResizeBackward<kNearest>, In(gradOut, kFloatingTypes),
                      Value(outputSize), Value(inputSize), Value(scales), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleNearest2dBackward, PlanResizeBackward<kNearest>, In(gradOut, kFloatingTypes),
                      Value(outputSize), Value(inputSize), Value(scalesH), Value(scalesW), Out(gradInput))
FOOTHILL_CPU_OPERATOR(UpsampleNearest3dBackward, PlanResizeBackward<kNearest>, In(gradOut, kFloatingTypes),
                      Value(outputSize), Value(inputSize), Value(scalesD), Value(scalesH), Value(scalesW),
                      Out(gradInput))
FOOTHILL_CPU_OPERATOR(UpsampleNearestExact1d, PlanResize<kNearestCentre>, In(self, kNearestTypes),
                      Value(outputSize), Value(scales), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleNearestExact2d, PlanResize<kNearestCentre>, In(self, kNearestTypes),
                      Value(outputSize), Value(scalesH), Value(scalesW), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleNearestExact3d, PlanResize<kNearestCentre>, In(self, kNearestTypes),
                      Value(outputSize), Value(scalesD), Value(scalesH), Value(scalesW), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleNearestExact1dBackward, PlanResizeBackward<kNearestCentre>,
                      In(gradOutput, kFloatingTypes), Value(outputSize), Value(inputSize), Value(scales),
                      Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleNearestExact2dBackward, PlanResizeBackward<kNearestCentre>,
                      In(gradOutput, kFloatingTypes), Value(outputSize), Value(inputSize), Value(scalesH),
                      Value(scalesW), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleNearestExact3dBackward, PlanResizeBackward<kNearestCentre>,
                      In(gradOut, kFloatingTypes), Value(outputSize), Value(inputSize), Value(scalesD),
                      Value(scalesH), Value(scalesW), Out(gradInput))
FOOTHILL_CPU_OPERATOR(UpsampleLinear1d, PlanResize<kLinear>, In(self, kFloatingTypes), Value(outputSize),
                      Value(alignCorners), Value(scale), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleBilinear2d, PlanResize<kLinear>, In(self, kFloatingTypes), Value(outputSize),
                      Value(alignCorners), Value(scalesH), Value(scalesW), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleTrilinear3d, PlanResize<kLinear>, In(self, kFloatingTypes), Value(outputSize),
                      Value(alignCorners), Value(scalesD), Value(scalesH), Value(scalesW), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleLinear1dBackward, PlanResizeBackward<kLinear>, In(gradOut, kFloatingTypes),
                      Value(outputSize), Value(inputSize), Value(alignCorners), Value(scales), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleBilinear2dBackward, PlanResizeBackward<kLinear>, In(gradOut, kFloatingTypes),
                      Value(outputSize), Value(inputSize), Value(alignCorners), Value(scalesH),
                      Value(scalesW), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleBilinear2dBackwardV2, PlanResizeBackward<kLinear>, In(gradOut, kFloatingTypes),
                      Value(outputSize), Value(inputSize), Value(alignCorners), Value(scalesH),
                      Value(scalesW), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleTrilinear3dBackward, PlanResizeBackward<kLinear>, In(gradOut, kFloatingTypes),
                      Value(outputSize), Value(inputSize), Value(alignCorners), Value(scalesD),
                      Value(scalesH), Value(scalesW), Out(gradInput))
FOOTHILL_CPU_OPERATOR(UpsampleBicubic2d, PlanResize<kCubic>, In(self, kFloatingTypes), Value(outputSize),
                      Value(alignCorners), Value(scalesH), Value(scalesW), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleBicubic2dBackward, PlanResizeBackward<kCubic>, In(gradOut, kFloatingTypes),
                      Value(outputSize), Value(inputSize), Value(alignCorners), Value(scalesH),
                      Value(scalesW), Out(gradInput))
FOOTHILL_CPU_OPERATOR(UpsampleBilinear2dAA, PlanResize<kSmoothLinear>, In(input, kFloatingTypes),
                      Value(outputSize), Value(alignCorners), Value(scalesH), Value(scalesW), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleBilinear2dAABackward, PlanResizeBackward<kSmoothLinear>,
                      In(gradOutput, kFloatingTypes), Value(outputSize), Value(inputSize),
                      Value(alignCorners), Value(scalesH), Value(scalesW), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleBicubic2dAA, PlanResize<kSmoothCubic>, In(x, kFloatingTypes), Value(outputSize),
                      Value(alignCorners), Value(scalesH), Value(scalesW), Out(out))
FOOTHILL_CPU_OPERATOR(UpsampleBicubic2dAAGrad, PlanResizeBackward<kSmoothCubic>,
                      In(gradOutput, kFloatingTypes), Value(outputSize), Value(inputSize),
                      Value(alignCorners), Value(scalesH), Value(scalesW), Out(out))

}  // namespace foothill
