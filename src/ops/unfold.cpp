// Copying an image into its windows, and adding windows back into an image.
#include "aclnnop/aclnn_im2col.h"
#include "aclnnop/aclnn_im2col_backward.h"
#include "aclnnop/aclnn_unfold_grad.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/framework/windows.h"
#include "ops/steps.h"

namespace foothill {
namespace {

struct Unfolding {
  // `images` is [N, C, H, W] or lacks N. Only its shape and its name count.
  Unfolding(const Tensor& images, Ints kernel, Ints dilation, Ints padding, Ints stride) {
    const AxisList taps("kernelSize", kernel, 2, 1);
    const AxisList dilations("dilation", dilation, 2, 1);
    const AxisList pads("padding", padding, 2, 0);
    const AxisList strides("stride", stride, 2, 1);
    const int channel_axis = images.rank() - 3;
    shape = {4, {channel_axis == 0 ? 1 : images.shape[0], images.shape[channel_axis], taps[0], taps[1]}};
    for (int i = 0; i < 2; ++i) {
      windows[i] = {taps[i], strides[i], dilations[i], pads[i]};
      shape.Append(CountWindows(images, channel_axis + 1 + i, windows[i], pads[i]));
    }
    columns = images.shape.Leading(
        channel_axis, {ProductOfLengths(shape[1], taps[0] * taps[1]), ProductOfLengths(shape[4], shape[5])});
  }

  std::array<Window, 2> windows;
  Shape shape;    // As UnfoldKernel writes it.
  Shape columns;  // As the program sees it.
};

View WithBatch(const View& images) { return images.rank() == 3 ? Unsqueeze(images, 0) : images; }

void PlanIm2col(PlanBuilder& plan, const Tensor& self, Ints kernel, Ints dilation, Ints padding, Ints stride,
                const Tensor& out) {
  RequireRank(self, 3, 4);
  const Unfolding unfolding(self, kernel, dilation, padding, stride);
  RequireShape(out, unfolding.columns);
  if (out.Count() > 0)
    plan.Add<UnfoldKernel>(WithBatch(self), *Reshape(out, unfolding.shape), unfolding.windows);
}

void PlanCol2im(PlanBuilder& plan, const Tensor& columns, Ints size, Ints kernel, Ints dilation, Ints padding,
                Ints stride, const Tensor& out) {
  RequireRank(columns, 2, 3);
  const AxisList lengths("inputSize", size, 2, 1);
  const AxisList taps("kernelSize", kernel, 2, 1);
  const int channel_axis = columns.rank() - 2;
  RequireShape(out, columns.shape.Leading(channel_axis, {columns.shape[channel_axis] / (taps[0] * taps[1]),
                                                         lengths[0], lengths[1]}));
  const auto& [windows, shape, expected] = Unfolding(out, kernel, dilation, padding, stride);
  RequireShape(columns, expected);
  const View by_axis = plan.Reshaped(Permute(*Reshape(columns, shape), {0, 1, 2, 4, 3, 5}),
                                     shape.Leading(2, {shape[2] * shape[4], shape[3] * shape[5]}));
  const AxisMap maps[] = {{AxisMap::Rule::kUnfolding, windows[0]}, {AxisMap::Rule::kUnfolding, windows[1]}};
  AddResampling(plan, by_axis, WithBatch(out), maps, /*transposed=*/true);
}

// With `axis` last.
View ToBack(const View& view, int axis) {
  PerAxis order = {};
  for (int i = 0; i < view.rank(); ++i) order[i] = i == view.rank() - 1 ? axis : i < axis ? i : i + 1;
  return Permute(view, order);
}

void PlanUnfoldGradient(PlanBuilder& plan, const Tensor& gradient, Ints lengths, int64_t dim, int64_t size,
                        int64_t step, const Tensor& out) {
  RequireShape(out, ShapeFrom(lengths, "inputSizes"));
  RequireRank(out, 0, kMaxRank - 1);
  const int axis = Axis(dim, out);
  const int64_t length = out.shape[axis];
  Require(0 <= size && size <= length && step > 0,
          "size is {} and step is {}; expected 0 to {}, and a positive step", size, step, length);
  const int64_t count = (length - size) / step + 1;
  RequireShape(gradient, out.shape.With(axis, count).Leading(out.rank(), {size}));
  const View to = ToBack(out.AtLeast1d(), axis);
  const View windows = ToBack(out.rank() > 0 ? View(gradient) : Unsqueeze(gradient, 0), axis);
  const AxisMap map[] = {{AxisMap::Rule::kUnfolding, {size, step}}};
  AddResampling(
      plan, plan.Reshaped(windows, to.shape.With(to.rank() - 1, windows.shape.From(to.rank() - 1).Count())),
      to, map, /*transposed=*/true);
}

}  // namespace

FOOTHILL_CPU_OPERATOR(Im2col, PlanIm2col, In(self), Value(kernelSize), Value(dilation), Value(padding),
                      Value(stride), Out(out))
FOOTHILL_CPU_OPERATOR(Im2colBackward, PlanCol2im, In(gradOutput, kFloatingTypes), Value(inputSize),
                      Value(kernelSize), Value(dilation), Value(padding), Value(stride), Out(out))
FOOTHILL_CPU_OPERATOR(UnfoldGrad, PlanUnfoldGradient, In(gradOut, kFloatingTypes), Value(inputSizes),
                      Value(dim), Value(size), Value(step), Out(gradIn))

}  // namespace foothill
