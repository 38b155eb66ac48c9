// The pools that training needs: those that say where their largest elements are, adaptive ones, and
// gradients.
#include "aclnnop/aclnn_adaptive_avg_pool2d.h"
#include "aclnnop/aclnn_adaptive_avg_pool2d_backward.h"
#include "aclnnop/aclnn_adaptive_avg_pool3d.h"
#include "aclnnop/aclnn_adaptive_avg_pool3d_backward.h"
#include "aclnnop/aclnn_adaptive_max_pool2d.h"
#include "aclnnop/aclnn_adaptive_max_pool2d_backward.h"
#include "aclnnop/aclnn_adaptive_max_pool3d.h"
#include "aclnnop/aclnn_adaptive_max_pool3d_backward.h"
#include "aclnnop/aclnn_avgpool2d_backward.h"
#include "aclnnop/aclnn_avgpool3d.h"
#include "aclnnop/aclnn_avgpool3d_backward.h"
#include "aclnnop/aclnn_max_pool2d_with_indices.h"
#include "aclnnop/aclnn_max_pool2d_with_indices_backward.h"
#include "aclnnop/aclnn_max_pool3d_with_argmax.h"
#include "aclnnop/aclnn_max_pool3d_with_argmax_backward.h"
#include "aclnnop/aclnn_max_unpool2d.h"
#include "aclnnop/aclnn_max_unpool3d.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/framework/windows.h"
#include "ops/steps.h"

namespace foothill {
namespace {

using enum AxisMap::Rule;

constexpr int kMostAxes = 3;

// Windows over the last axes of [N, C, ...], which may lack N.
struct Pool {
  static Pool Sliding(const Tensor& self, int axes, Ints kernel, Ints stride, Ints padding, Ints dilation,
                      bool rounds_up) {
    Pool pool = Over(self, axes);
    const AxisList none(0);
    const AxisList ones(1);
    const AxisList taps("kernelSize", kernel, axes, 1);
    const AxisList strides("stride", stride, axes, 1, &taps);
    const AxisList pads("padding", padding, axes, 0, &none);
    const AxisList dilations("dilation", dilation, axes, 1, &ones);
    for (int i = 0; i < axes; ++i) {
      Require(pads[i] <= taps[i] / 2, "padding is {}, but kernelSize is {}; expected at most half of that",
              padding, kernel);
      const Window& window =
          pool.windows[kMostAxes - axes + i] = {taps[i], strides[i], dilations[i], pads[i]};
      pool.shape[pool.first + i] = CountWindows(self, pool.first + i, window, pads[i], rounds_up);
    }
    return pool;
  }

  static Pool Adaptive(const Tensor& self, int axes, Ints size) {
    Pool pool = Over(self, axes);
    const AxisList lengths("outputSize", size, axes, 0);
    for (int i = 0; i < axes; ++i) pool.shape[pool.first + i] = lengths[i];
    pool.is_adaptive = true;
    return pool;
  }

  // The adaptive one that gave a tensor of the gradient's shape.
  static Pool Giving(const Tensor& self, int axes, const Tensor& gradient) {
    RequireRank(gradient, axes + 1, axes + 2);
    return Adaptive(self, axes, {gradient.shape.Span().last(axes)});
  }

  static Pool Over(const Tensor& self, int axes) {
    RequireRank(self, axes + 1, axes + 2);
    const int first = self.rank() - axes;
    Require(self.shape.From(first).Count() > 0, "self has shape {}; its images may not be empty", self.shape);
    return {first, self.shape};
  }

  // With each image along one axis.
  Shape Flat(const Shape& whole) const { return whole.Leading(first, {whole.From(first).Count()}); }

  View PlacesOfLargest(PlanBuilder& plan, const Tensor& self) const {
    const auto with_all_axes = [&](View view) {
      if (first == 1) view = Unsqueeze(view, 0);
      return view.rank() < 2 + kMostAxes ? Unsqueeze(view, 2) : view;
    };
    const View places = plan.Temporary(DType::kInt64, shape);
    if (places.Count() > 0)
      plan.Add<ArgPoolKernel>(with_all_axes(Term(plan, self).Converted()), with_all_axes(places), windows,
                              is_adaptive);
    return places;
  }

  // Gives their places.
  View StoreLargest(PlanBuilder& plan, const Tensor& self, const Tensor& out) const {
    RequireShape(out, shape);
    const View places = PlacesOfLargest(plan, self);
    Term(plan, self).Reshaped(Flat(self.shape)).Gathered(first, *Reshape(places, Flat(shape))).Store(out);
    return places;
  }

  void StoreLargest(PlanBuilder& plan, const Tensor& self, const Tensor& out, const Tensor& places) const {
    RequireShape(places, shape);
    RequirePositionsFit(places, {{.shape = Flat(self.shape)}, self.name}, first);
    plan.Copy(StoreLargest(plan, self, out), places);
  }

  // `out` becomes zeros, with each element at its place.
  void Spread(PlanBuilder& plan, const Tensor& elements, const View& places, const View& out,
              Reduce reduce) const {
    RequireShape(elements, shape);
    plan.ProduceAs(out, reduce == Reduce::kAdd ? WorkingType(elements.dtype) : out.dtype, Flat(out.shape),
                   [&](const View& images) {
                     const View source = plan.Reshaped(elements, Flat(shape));
                     const View index = plan.Reshaped(places, Flat(shape));
                     AddFill(plan, images, Number(0));
                     AddPut(plan, source, index, images, first, reduce);
                   });
  }

  void StoreLargestGradient(PlanBuilder& plan, const Tensor& gradient, const Tensor& self,
                            const Tensor& places, const Tensor& out) const {
    RequireShape(places, shape);
    RequireShape(out, self.shape, self);
    Spread(plan, gradient, places, out, Reduce::kAdd);
  }

  // A divisor of 0 means none.
  std::vector<AxisMap> Means(bool counts_padding = false, int64_t divisor = 0) const {
    const AxisMap::Rule rule = is_adaptive      ? kAdaptiveMean
                               : divisor != 0   ? kSum
                               : counts_padding ? kMeanWithPadding
                                                : kMean;
    std::vector<AxisMap> maps;
    for (const Window& window : std::span(windows).last(shape.rank - first)) maps.push_back({rule, window});
    if (divisor != 0) maps.back().factor = 1 / static_cast<double>(divisor);
    return maps;
  }

  void StoreMeans(PlanBuilder& plan, const Tensor& self, const std::vector<AxisMap>& maps,
                  const Tensor& out) const {
    RequireShape(out, shape);
    AddResampling(plan, self, out, maps, /*transposed=*/false);
  }

  void StoreMeansGradient(PlanBuilder& plan, const Tensor& gradient, const Tensor& self,
                          const std::vector<AxisMap>& maps, const Tensor& out) const {
    RequireShape(gradient, shape);
    RequireShape(out, self.shape, self);
    AddResampling(plan, gradient, out, maps, /*transposed=*/true);
  }

  int first;    // Of an image's axes.
  Shape shape;  // Of the result.
  std::array<Window, kMostAxes> windows = {};
  bool is_adaptive = false;
};

template <int kAxes>
void PlanMax(PlanBuilder& plan, const Tensor& self, Ints kernel, Ints stride, Ints padding, Ints dilation,
             bool rounds_up, const Tensor& out, const Tensor& places) {
  Pool::Sliding(self, kAxes, kernel, stride, padding, dilation, rounds_up)
      .StoreLargest(plan, self, out, places);
}

template <int kAxes>
void PlanMaxBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self, const Tensor& places,
                     Ints kernel, Ints stride, Ints padding, Ints dilation, bool rounds_up,
                     const Tensor& out) {
  Pool::Sliding(self, kAxes, kernel, stride, padding, dilation, rounds_up)
      .StoreLargestGradient(plan, gradient, self, places, out);
}

// The mask is in a chip's private format, and only the gradient reads it. Here that finds the places again.
void PlanMaxWithMask(PlanBuilder& plan, const Tensor& self, Ints kernel, Ints stride, Ints padding,
                     Ints dilation, bool rounds_up, const Tensor& out, const Tensor& mask) {
  Pool::Sliding(self, 2, kernel, stride, padding, dilation, rounds_up).StoreLargest(plan, self, out);
  AddFill(plan, mask, Number(0));
}

void PlanMaxWithMaskBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self,
                             const Tensor& mask, Ints kernel, Ints stride, Ints padding, Ints dilation,
                             bool rounds_up, const Tensor& out) {
  const Pool pool = Pool::Sliding(self, 2, kernel, stride, padding, dilation, rounds_up);
  pool.StoreLargestGradient(plan, gradient, self, {pool.PlacesOfLargest(plan, self), mask.name}, out);
}

template <int kAxes>
void PlanAdaptiveMax(PlanBuilder& plan, const Tensor& self, Ints size, const Tensor& out,
                     const Tensor& places) {
  Pool::Adaptive(self, kAxes, size).StoreLargest(plan, self, out, places);
}

template <int kAxes>
void PlanAdaptiveMaxBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self,
                             const Tensor& places, const Tensor& out) {
  Pool::Giving(self, kAxes, gradient).StoreLargestGradient(plan, gradient, self, places, out);
}

template <int kAxes>
void PlanUnpool(PlanBuilder& plan, const Tensor& self, const Tensor& places, Ints size, const Tensor& out) {
  RequireShape(out, Pool::Adaptive(self, kAxes, size).shape);
  RequireShape(places, self.shape, self);
  Pool::Over(self, kAxes).Spread(plan, self, places, out, Reduce::kReplace);
}

void PlanUnpool3d(PlanBuilder& plan, const Tensor& self, const Tensor& places, Ints size, Ints /*stride*/,
                  Ints /*padding*/, const Tensor& out) {
  PlanUnpool<3>(plan, self, places, size, out);
}

void PlanMean3d(PlanBuilder& plan, const Tensor& self, Ints kernel, Ints stride, Ints padding, bool rounds_up,
                bool counts_padding, int64_t divisor, const Tensor& out) {
  const Pool pool = Pool::Sliding(self, 3, kernel, stride, padding, {}, rounds_up);
  pool.StoreMeans(plan, self, pool.Means(counts_padding, divisor), out);
}

template <int kAxes>
void PlanMeanBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self, Ints kernel, Ints stride,
                      Ints padding, bool rounds_up, bool counts_padding, int64_t divisor, const Tensor& out) {
  const Pool pool = Pool::Sliding(self, kAxes, kernel, stride, padding, {}, rounds_up);
  pool.StoreMeansGradient(plan, gradient, self, pool.Means(counts_padding, divisor), out);
}

void PlanMean2dBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self, Ints kernel,
                        Ints stride, Ints padding, bool rounds_up, bool counts_padding, int64_t divisor,
                        int8_t math, const Tensor& out) {
  RequireCubeMathType(math);
  PlanMeanBackward<2>(plan, gradient, self, kernel, stride, padding, rounds_up, counts_padding, divisor, out);
}

template <int kAxes>
void PlanAdaptiveMean(PlanBuilder& plan, const Tensor& self, Ints size, const Tensor& out) {
  const Pool pool = Pool::Adaptive(self, kAxes, size);
  pool.StoreMeans(plan, self, pool.Means(), out);
}

template <int kAxes>
void PlanAdaptiveMeanBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self,
                              const Tensor& out) {
  const Pool pool = Pool::Giving(self, kAxes, gradient);
  pool.StoreMeansGradient(plan, gradient, self, pool.Means(), out);
}

}  // namespace

FOOTHILL_CPU_OPERATOR(MaxPool2dWithIndices, PlanMax<2>, In(self, kFloatingTypes), Value(kernelSize),
                      Value(stride), Value(padding), Value(dilation), Value(ceilMode), Out(out),
                      Out(indices, kIndexTypes))
FOOTHILL_CPU_OPERATOR(MaxPool3dWithArgmax, PlanMax<3>, In(self, kFloatingTypes), Value(kernelSize),
                      Value(stride), Value(padding), Value(dilation), Value(ceilMode), Out(out),
                      Out(indices, kIndexTypes))
FOOTHILL_CPU_OPERATOR(MaxPool2dWithIndicesBackward, PlanMaxBackward<2>, In(gradOutput, kFloatingTypes),
                      In(self, kFloatingTypes), In(indices, kIndexTypes), Value(kernelSize), Value(stride),
                      Value(padding), Value(dilation), Value(ceilMode), Out(gradInput))
FOOTHILL_CPU_OPERATOR(MaxPool3dWithArgmaxBackward, PlanMaxBackward<3>, In(gradOutput, kFloatingTypes),
                      In(self, kFloatingTypes), In(indices, kIndexTypes), Value(kernelSize), Value(stride),
                      Value(padding), Value(dilation), Value(ceilMode), Out(gradInput))
FOOTHILL_CPU_OPERATOR(MaxPool2dWithMask, PlanMaxWithMask, In(self, kFloatingTypes), Value(kernelSize),
                      Value(stride), Value(padding), Value(dilation), Value(ceilMode), Out(out),
                      Out(indices, kIntegerTypes))
FOOTHILL_CPU_OPERATOR(MaxPool2dWithMaskBackward, PlanMaxWithMaskBackward, In(gradOutput, kFloatingTypes),
                      In(self, kFloatingTypes), In(indices, kIntegerTypes), Value(kernelSize), Value(stride),
                      Value(padding), Value(dilation), Value(ceilMode), Out(gradInput))
FOOTHILL_CPU_OPERATOR(AdaptiveMaxPool2d, PlanAdaptiveMax<2>, In(self, kFloatingTypes), Value(outputSize),
                      Out(outputOut), Out(indicesOut, kIndexTypes))
FOOTHILL_CPU_OPERATOR(AdaptiveMaxPool3d, PlanAdaptiveMax<3>, In(self, kFloatingTypes), Value(outputSize),
                      Out(outputOut), Out(indicesOut, kIndexTypes))
FOOTHILL_CPU_OPERATOR(AdaptiveMaxPool2dBackward, PlanAdaptiveMaxBackward<2>, In(gradOutput, kFloatingTypes),
                      In(self, kFloatingTypes), In(indices, kIndexTypes), Out(gradInput))
FOOTHILL_CPU_OPERATOR(AdaptiveMaxPool3dBackward, PlanAdaptiveMaxBackward<3>, In(gradOutput, kFloatingTypes),
                      In(self, kFloatingTypes), In(indices, kIndexTypes), Out(gradInput))
FOOTHILL_CPU_OPERATOR(MaxUnpool2d, PlanUnpool<2>, In(self, kFloatingTypes), In(indices, kIndexTypes),
                      Value(outputSize), Out(out))
FOOTHILL_CPU_OPERATOR(MaxUnpool3d, PlanUnpool3d, In(self, kFloatingTypes), In(indices, kIndexTypes),
                      Value(outputSize), Value(stride), Value(padding), Out(outRef))
FOOTHILL_CPU_OPERATOR(AvgPool3d, PlanMean3d, In(self, kFloatingTypes), Value(kernelSize), Value(stride),
                      Value(padding), Value(ceilMode), Value(countIncludePad), Value(divisorOverride),
                      Out(out))
FOOTHILL_CPU_OPERATOR(AvgPool2dBackward, PlanMean2dBackward, In(gradOutput, kFloatingTypes),
                      In(self, kFloatingTypes), Value(kernelSize), Value(stride), Value(padding),
                      Value(ceilMode), Value(countIncludePad), Value(divisorOverride), Value(cubeMathType),
                      Out(gradInput))
FOOTHILL_CPU_OPERATOR(AvgPool3dBackward, PlanMeanBackward<3>, In(gradOutput, kFloatingTypes),
                      In(self, kFloatingTypes), Value(kernelSize), Value(stride), Value(padding),
                      Value(ceilMode), Value(countIncludePad), Value(divisorOverride), Out(output))
FOOTHILL_CPU_OPERATOR(AdaptiveAvgPool2d, PlanAdaptiveMean<2>, In(self, kFloatingTypes), Value(outputSize),
                      Out(out))
FOOTHILL_CPU_OPERATOR(AdaptiveAvgPool3d, PlanAdaptiveMean<3>, In(self, kFloatingTypes), Value(outputSize),
                      Out(out))
FOOTHILL_CPU_OPERATOR(AdaptiveAvgPool2dBackward, PlanAdaptiveMeanBackward<2>, In(gradOutput, kFloatingTypes),
                      In(self, kFloatingTypes), Out(out))
FOOTHILL_CPU_OPERATOR(AdaptiveAvgPool3dBackward, PlanAdaptiveMeanBackward<3>, In(gradOutput, kFloatingTypes),
                      In(self, kFloatingTypes), Out(out))

}  // namespace foothill
