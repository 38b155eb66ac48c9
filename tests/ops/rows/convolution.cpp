#include "aclnnop/aclnn_convolution.h"
#include "aclnnop/aclnn_im2col.h"
#include "ops/convolution_oracle.h"

namespace foothill::test {
namespace {

Values DrawConvolution(const Row& /*row*/, Random& random, const Trial& trial) {
  const Shape shape = ImageShape(trial, 3, 5, std::clamp<size_t>(trial.shape.size(), 3, 5) - 1);
  const auto vary = [&](int64_t low, int64_t high) { return trial.mixed ? random.Between(low, high) : low; };
  ConvolutionCall call{.input = shape, .transposed = vary(0, 1) == 1, .groups = vary(1, shape[1])};
  while (shape[1] % call.groups != 0) --call.groups;
  call.channels_out = call.groups * (trial.mixed ? random.LogBetween(1, call.groups > 4 ? 2 : 20) : 3);
  const bool by_side = !call.transposed && shape.size() < 5 && vary(0, 2) == 2;
  for (size_t d = 2; d < shape.size(); ++d) {
    call.stride.push_back(vary(1, 3));
    call.dilation.push_back(vary(1, 2));
    call.taps.push_back(trial.mixed ? random.Between(1, shape.size() == 3 ? 7 : 3) : 3);
    const int64_t reach = (call.taps.back() - 1) * call.dilation.back();
    const int64_t padding =
        call.transposed ? vary(0, reach / 2) : std::max<int64_t>(vary(0, 2), (reach + 2 - shape[d]) / 2);
    call.padding.push_back(padding);
    if (by_side) call.padding.push_back(padding + vary(0, 2));
    call.output_padding.push_back(vary(0, std::max(call.stride.back(), call.dilation.back()) - 1));
  }
  return call.Arguments(random, trial);
}

std::vector<Expected> ExpectConvolution(const Row& /*row*/, const Values& arguments) {
  return {Convolved(arguments)};
}

Values DrawIm2col(Random& random, const Trial& trial) {
  const Shape shape = ImageShape(trial, 3, 4, 2);
  const auto vary = [&](int64_t low, int64_t high) { return trial.mixed ? random.Between(low, high) : low; };
  const Shape taps = {vary(2, 4) - 1, vary(2, 3)};
  const Shape dilation = {vary(1, 2), vary(1, 3)};
  Shape padding(2);
  for (size_t i = 0; i < 2; ++i)
    padding[i] =
        std::max<int64_t>(vary(0, 3), ((taps[i] - 1) * dilation[i] + 2 - shape[shape.size() - 2 + i]) / 2);
  return {In(Self(random, trial, shape)), taps, dilation, padding, Shape{vary(1, 2), vary(1, 3)}};
}

HostTensor Im2col(const Values& arguments) {
  const HostTensor& self = arguments[0].tensor();
  const Shape& taps = arguments[1].ints;
  const Shape& dilation = arguments[2].ints;
  const Shape& padding = arguments[3].ints;
  const Shape& stride = arguments[4].ints;
  const size_t channel = self.shape().size() - 3;
  Shape windows(2);
  for (size_t i = 0; i < 2; ++i)
    windows[i] =
        (self.shape()[channel + 1 + i] + 2 * padding[i] - dilation[i] * (taps[i] - 1) - 1) / stride[i] + 1;
  Shape shape(self.shape().begin(), self.shape().end() - 1);
  shape[channel] *= Count(taps);
  shape.back() = Count(windows);
  const auto find = [&](Shape& position) {
    const Shape tap = PositionOf(position[channel] % Count(taps), taps);
    const Shape window = PositionOf(position.back(), windows);
    position[channel] /= Count(taps);
    position.pop_back();
    for (size_t i = 0; i < 2; ++i) {
      position.push_back(window[i] * stride[i] - padding[i] + tap[i] * dilation[i]);
      if (position.back() < 0 || position.back() >= self.shape()[channel + 1 + i]) return false;
    }
    return true;
  };
  return Rearranged(self, shape, find, Scalar(self.type(), 0));
}

}  // namespace

std::vector<Row> ConvolutionRows() {
  return {
      ROW(Convolution,
          (const aclTensor* input, const aclTensor* weight, const aclTensor* bias, const aclIntArray* stride,
           const aclIntArray* padding, const aclIntArray* dilation, bool transposed,
           const aclIntArray* outputPadding, int64_t groups, aclTensor* output, int8_t cubeMathType),
          {.types = kFloatOrHalf,
           .out_types = kFloatOrHalf,
           .draw = DrawConvolution,
           .expect = ExpectConvolution,
           .workspace_bytes = 24,
           .on_cuda = false}),
      ROW(Im2col,
          (const aclTensor* self, const aclIntArray* kernelSize, const aclIntArray* dilation,
           const aclIntArray* padding, const aclIntArray* stride, const aclTensor* out),
          Moves(DrawIm2col, Im2col).OnCpuOnly()),
  };
}

}  // namespace foothill::test
