// Operators that make an image smaller or larger, channel by channel.
#include "aclnnop/aclnn_avgpool2d.h"
#include "aclnnop/aclnn_max_pool.h"
#include "aclnnop/aclnn_upsample_nearest_2d.h"
#include "core/view_algebra.h"
#include "ops/framework/operator.h"
#include "ops/framework/windows.h"

namespace foothill {
namespace {

constexpr TypeSet kMaxPoolTypes = kNumberTypes - TypeSet{DType::kUint64};

struct Pooling {
  // The kernel still lacks its result.
  PoolKernel Over(const Tensor& self, const Tensor& out) const {
    RequireRank(self, 3, 4);
    std::array<Window, 2> windows;
    Shape shape = self.shape;
    for (int i = 0; i < 2; ++i) {
      const int axis = self.rank() - 2 + i;
      windows[i] = {taps[i], strides[i], 1, before[i]};
      shape[axis] = CountWindows(self, axis, windows[i], after[i], rounds_up);
    }
    RequireShape(out, shape);
    const auto with_batch = [](const View& view) { return view.rank() == 3 ? Unsqueeze(view, 0) : view; };
    return {with_batch(self), with_batch(out), windows, {}};
  }

  AxisList taps;
  AxisList strides;
  AxisList before;
  AxisList after;
  bool rounds_up;
};

void PlanMaxPool(PlanBuilder& plan, const Tensor& self, Ints kernel, Ints stride, int64_t auto_pad, Ints pads,
                 Ints dilations, int64_t ceil_mode, const Tensor& out) {
  const AxisList none(0);
  const AxisList ones(1);
  const AxisList taps("kernelShape", kernel, 2, 1);
  RequireChoice("autoPad", auto_pad, 0, "0");
  Require(dilations.size() <= 4 && dilations.size() != 3 &&
              std::ranges::count(dilations, 1) == std::ssize(dilations),
          "dilations is {}; expected 0, 1, 2 or 4 ones", dilations);
  Require(pads.size() <= 4 && pads.size() != 3, "pads is {}; expected 0, 1, 2 or 4 numbers", pads);
  const bool by_side = pads.size() == 4;
  const AxisList before("pads", by_side ? Ints{pads.first(2)} : pads, 2, 0, &none);
  const AxisList after("pads", by_side ? Ints{pads.last(2)} : pads, 2, 0, &none);
  for (int i = 0; i < 2; ++i) {
    Require(std::max(before[i], after[i]) < taps[i],
            "pads is {}, but kernelShape is {}; expected less padding than that", pads, kernel);
  }
  PoolKernel pool =
      Pooling{taps, {"strides", stride, 2, 1, &ones}, before, after, ceil_mode != 0}.Over(self, out);
  pool.result = PoolKernel::Result::kLargest;
  if (out.Count() > 0) plan.Add<PoolKernel>(pool);
}

void PlanAveragePool(PlanBuilder& plan, const Tensor& self, Ints kernel, Ints stride, Ints padding,
                     bool rounds_up, bool counts_padding, int64_t divisor, int8_t math, const Tensor& out) {
  const AxisList taps("kernelSize", kernel, 2, 1);
  const AxisList pads("paddings", padding, 2, 0);
  for (int i = 0; i < 2; ++i) {
    Require(pads[i] <= taps[i] / 2, "paddings is {}, but kernelSize is {}; expected at most half of that",
            padding, kernel);
  }
  RequireCubeMathType(math);
  PoolKernel pool = Pooling{taps, {"strides", stride, 2, 1, &taps}, pads, pads, rounds_up}.Over(self, out);
  pool.result = PoolKernel::Result::kMean;
  pool.divisor = divisor;
  pool.counts_padding = counts_padding;
  if (out.Count() > 0) plan.Add<PoolKernel>(pool);
}

void PlanUpsample(PlanBuilder& plan, const Tensor& self, Ints size, const Tensor& out) {
  // On a chip that tag would choose other axes.
  for (const Tensor* image : {&self, &out})
    Require(plan.DescriptorOf(*image).format != ACL_FORMAT_NHWC, "{} has format NHWC; expected NCHW or ND",
            image->name);
  RequireRank(self, 4, 4);
  Require(self.shape[2] > 0 && self.shape[3] > 0, "self has shape {}; its images may not be empty",
          self.shape);
  Require(size.size() == 2 && size[0] > 0 && size[1] > 0, "outputSize is {}; expected two positive lengths",
          size);
  RequireSameType(out, self);
  RequireShape(out, self.shape.Leading(2, {size[0], size[1]}));
  if (out.Count() > 0) plan.Add<NearestKernel>(self, out);
}

}  // namespace

FOOTHILL_CPU_OPERATOR(MaxPool, PlanMaxPool, In(self, kMaxPoolTypes), Value(kernelShape), Value(strides),
                      Value(autoPad), Value(pads), Value(dilations), Value(ceilMode), Out(out))
FOOTHILL_CPU_OPERATOR(AvgPool2d, PlanAveragePool, In(self, kFloatingTypes), Value(kernelSize), Value(strides),
                      Value(paddings), Value(ceilMode), Value(countIncludePad), Value(divisorOverride),
                      Value(cubeMathType), Out(out, kFloatingTypes))
FOOTHILL_CPU_OPERATOR(UpsampleNearest2d, PlanUpsample, In(self), Value(outputSize), Out(out))

}  // namespace foothill
