// Sampling an image at the points of a grid, and making such a grid.
#include "aclnnop/aclnn_affine_grid.h"
#include "aclnnop/aclnn_grid_sampler2d.h"
#include "aclnnop/aclnn_grid_sampler2d_backward.h"
#include "aclnnop/aclnn_grid_sampler3d.h"
#include "aclnnop/aclnn_grid_sampler3d_backward.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/steps.h"

namespace foothill {
namespace {

// The kernels' views have a depth.
View WithDepth(const View& view, int axis) { return view.rank() == 4 ? Unsqueeze(view, axis) : view; }

struct Sampling {
  Sampling(PlanBuilder& plan, int axes, const Tensor& input, const Tensor& grid, int64_t interpolation,
           int64_t padding, bool aligns_corners)
      : type(WorkingType(input.dtype)) {
    RequireRank(input, axes + 2, axes + 2);
    RequireRank(grid, axes + 2, axes + 2);
    Require(input.shape.From(2).Count() > 0, "input has shape {}; its images may not be empty", input.shape);
    RequireShape(grid, grid.shape.With(0, input.shape[0]).With(axes + 1, axes), input);
    RequireChoice("interpolationMode", interpolation, axes == 2 ? 2 : 1,
                  axes == 2 ? "0 (linear), 1 (nearest) or 2 (cubic)" : "0 (linear) or 1 (nearest)");
    RequireChoice("paddingMode", padding, 2, "0 (zeros), 1 (border) or 2 (reflection)");
    shape = input.shape.Leading(2).Then(grid.shape.Span().subspan(1, axes));
    kernel = {WithDepth(plan.Converted(input, type), 2), WithDepth(plan.Converted(grid, type), 1),
              static_cast<GridSampling::Interpolation>(interpolation),
              static_cast<GridSampling::Padding>(padding), aligns_corners};
  }

  DType type;
  Shape shape;  // Of the result.
  GridSampling kernel;
};

template <int kAxes>
void PlanSample(PlanBuilder& plan, const Tensor& input, const Tensor& grid, int64_t interpolation,
                int64_t padding, bool aligns_corners, const Tensor& out) {
  const Sampling sampling(plan, kAxes, input, grid, interpolation, padding, aligns_corners);
  RequireShape(out, sampling.shape);
  if (out.Count() > 0)
    plan.Produce(out, sampling.type,
                 [&](const View& result) { plan.Add<GridKernel>(sampling.kernel, WithDepth(result, 2)); });
}

template <int kAxes>
void PlanSampleBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& input, const Tensor& grid,
                        int64_t interpolation, int64_t padding, bool aligns_corners, Flags wanted,
                        const OptionalTensor& input_out, const OptionalTensor& grid_out) {
  const Sampling sampling(plan, kAxes, input, grid, interpolation, padding, aligns_corners);
  RequireShape(gradient, sampling.shape);
  RequireOutputMask(wanted, 2);
  const OptionalTensor of_input = IfWanted(plan, wanted[0], "inputGrad", input_out, input.shape);
  const OptionalTensor of_grid = IfWanted(plan, wanted[1], "gridGrad", grid_out, grid.shape);
  const Term image_sums = Term::Filled(plan, sampling.type, input.shape, 0);
  const Term grid_slopes = Term::Filled(plan, sampling.type, grid.shape, 0);
  if (gradient.Count() > 0)
    plan.Add<GridGradientKernel>(sampling.kernel, WithDepth(plan.Converted(gradient, sampling.type), 2),
                                 WithDepth(image_sums, 2), WithDepth(grid_slopes, 1));
  if (of_input) image_sums.Store(*of_input);
  if (of_grid) grid_slopes.Store(*of_grid);
}

void PlanAffineGrid(PlanBuilder& plan, const Tensor& theta, Ints size, bool aligns_corners,
                    const Tensor& out) {
  const Shape image = ShapeFrom(size, "size");
  Require(image.rank == 4 || image.rank == 5, "size is {}; expected 4 or 5 lengths", size);
  const int axes = image.rank - 2;
  RequireShape(theta, {3, {image[0], axes, axes + 1}});
  RequireShape(out, image.Without(1).Leading(axes + 1, {axes}));
  if (out.Count() == 0) return;
  const auto column = [&](int index) {
    View view = Select(theta, 2, index);
    while (view.rank() < out.rank()) view = Unsqueeze(view, 1);
    return Term(plan, view);
  };
  Term points = column(axes);
  for (int axis = 1; axis <= axes; ++axis) {
    const int64_t length = out.shape[axis];
    const Term from_centre =
        points.Like(Along(Term::Counting(plan, length), axis, out.rank())) * 2 - (length - 1);
    const Term places = from_centre / std::max<int64_t>(length - (aligns_corners ? 1 : 0), 1);
    points = points + places * column(axes - axis);
  }
  points.Store(out);
}

}  // namespace

FOOTHILL_CPU_OPERATOR(GridSampler2D, PlanSample<2>, In(input, kFloatingTypes), In(grid, kFloatingTypes),
                      Value(interpolationMode), Value(paddingMode), Value(alignCorners), Out(out))
FOOTHILL_CPU_OPERATOR(GridSampler3D, PlanSample<3>, In(input, kFloatingTypes), In(grid, kFloatingTypes),
                      Value(interpolationMode), Value(paddingMode), Value(alignCorners), Out(out))
FOOTHILL_CPU_OPERATOR(GridSampler2DBackward, PlanSampleBackward<2>, In(gradOutput, kFloatingTypes),
                      In(input, kFloatingTypes), In(grid, kFloatingTypes), Value(interpolationMode),
                      Value(paddingMode), Value(alignCorners), Value(outputMask),
                      OptionalOut(inputGrad, kIfAskedFor), OptionalOut(gridGrad, kIfAskedFor))
FOOTHILL_CPU_OPERATOR(GridSampler3DBackward, PlanSampleBackward<3>, In(gradOutput, kFloatingTypes),
                      In(input, kFloatingTypes), In(grid, kFloatingTypes), Value(interpolationMode),
                      Value(paddingMode), Value(alignCorners), Value(outputMask),
                      OptionalOut(inputGrad, kIfAskedFor), OptionalOut(gridGrad, kIfAskedFor))
FOOTHILL_CPU_OPERATOR(AffineGrid, PlanAffineGrid, In(theta, kFloatingTypes), Value(size), Value(alignCorners),
                      Out(out))

}  // namespace foothill
