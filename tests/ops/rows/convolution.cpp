#include "aclnnop/aclnn_convolution.h"
#include "aclnnop/aclnn_convolution_backward.h"
#include "aclnnop/aclnn_im2col.h"
#include "aclnnop/aclnn_im2col_backward.h"
#include "aclnnop/aclnn_unfold_grad.h"
#include "ops/convolution_oracle.h"
#include "ops/table/composed.h"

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

Values DrawConvolutionBackward(Drawing& d) {
  const Values a = DrawConvolution({}, d.random, d.trial);
  const Shape mask = d.OutputMask(3);
  Values values = {d.Input(ShapeOf(a[9])),
                   d.Second(ShapeOf(a[0])),
                   d.Second(ShapeOf(a[1])),
                   Absent(),
                   a[3],
                   a[4],
                   a[5],
                   a[6],
                   a[7],
                   a[8],
                   mask,
                   0};
  for (const int64_t flag : mask) values.push_back(Drawing::If(flag != 0, Out(d.trial.type, {}, {})));
  return values;
}

Fields ConvolutionBackward(const Values& a) {
  const bool transposed = a[7].integer != 0;
  // A weight joins an element of `near`, which has one for each window, to one of `far`.
  const Field near(a[transposed ? 1 : 0]);
  const Field far(a[transposed ? 0 : 1]);
  const Field weight(a[2]);
  const Shape& filters = weight.shape();
  const Shape taps(filters.begin() + 2, filters.end());
  const Shape& padding = a[5].ints;
  Field of_input(ShapeOf(a[1]));
  Field of_weight(filters);
  for (int64_t i = 0; i < near.size(); ++i) {
    const Shape window = PositionOf(i, near.shape());
    for (int64_t tap = 0; tap < Count(taps); ++tap) {
      Shape place = window;
      const Shape within = PositionOf(tap, taps);
      bool is_inside = true;
      for (size_t d = 0; d < taps.size(); ++d) {
        place[2 + d] = window[2 + d] * a[4].ints[d] + within[d] * a[6].ints[d] -
                       padding[padding.size() / taps.size() * d];
        is_inside &= 0 <= place[2 + d] && place[2 + d] < far.shape()[2 + d];
      }
      for (int64_t c = 0; c < filters[1] && is_inside; ++c) {
        place[1] = window[1] / (filters[0] / a[9].integer) * filters[1] + c;
        const int64_t j = IndexOf(place, far.shape());
        const int64_t k = (window[1] * filters[1] + c) * Count(taps) + tap;
        of_weight[k] = of_weight[k] + near[i] * far[j];
        Approx& sum = of_input[transposed ? i : j];
        sum = sum + weight[k] * (transposed ? far[j] : near[i]);
      }
    }
  }
  const Field gradient(a[0]);
  const Field channels(Shape{gradient.shape()[1]});
  return {of_input, of_weight,
          gradient.SumTo(channels.Along(1, filters.size()).shape()).Reshaped(channels.shape())};
}

// Im2col of a tensor that holds its own positions, counted from 1.
HostTensor Sources(const Shape& image, const Values& a) {
  HostTensor positions(ACL_INT64, image);
  for (int64_t i = 0; i < positions.size(); ++i) positions.Set(i, i + 1);
  return Im2col({In(positions), a[2], a[3], a[4], a[5]});
}

Values DrawCol2im(Drawing& d) {
  Values a = DrawIm2col(d.random, d.trial);
  const Shape image = ShapeOf(a[0]);
  a.insert(a.begin() + 1, Shape(image.end() - 2, image.end()));
  a[0] = d.Input(Sources(image, a).shape());
  a.push_back(d.Result());
  return a;
}

Fields Col2im(const Values& a) {
  const Field columns(a[0]);
  Shape image(columns.shape().begin(), columns.shape().end() - 1);
  image.back() /= Count(a[2].ints);
  image.insert(image.end(), a[1].ints.begin(), a[1].ints.end());
  const Field sources(In(Sources(image, a)));
  Field sums(image);
  for (int64_t i = 0; i < columns.size(); ++i) {
    if (const int64_t source = sources.IntegerAt(i) - 1; source >= 0)
      sums[source] = sums[source] + columns[i];
  }
  return {sums};
}

Values DrawUnfoldGradient(Drawing& d) {
  const Shape shape = WithRank(d.shape(), 1, 7);
  const int64_t dim = DimIn(shape, d.dim());
  Shape windows = shape;
  int64_t& length = windows[AxisOf(shape, dim)];
  const int64_t size = std::min(length, d.Vary(2, 4));
  const int64_t step = d.Vary(1, 3);
  length = (length - size) / step + 1;
  windows.push_back(size);
  return {d.Input(windows), shape, dim, size, step, d.Result()};
}

Fields UnfoldGradient(const Values& a) {
  const Field windows(a[0]);
  Field sums(a[1].ints);
  for (int64_t i = 0; i < windows.size(); ++i) {
    Shape position = PositionOf(i, windows.shape());
    int64_t& along = position[AxisOf(sums.shape(), a[2].integer)];
    along = along * a[4].integer + position.back();
    position.pop_back();
    Approx& sum = sums[IndexOf(position, sums.shape())];
    sum = sum + windows[i];
  }
  return {sums};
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
      ROW(ConvolutionBackward,
          (const aclTensor* gradOutput, const aclTensor* input, const aclTensor* weight,
           const aclIntArray* biasSizes, const aclIntArray* stride, const aclIntArray* padding,
           const aclIntArray* dilation, bool transposed, const aclIntArray* outputPadding, int groups,
           const aclBoolArray* outputMask, int8_t cubeMathType, aclTensor* gradInput, aclTensor* gradWeight,
           aclTensor* gradBias),
          Composed(DrawConvolutionBackward, ConvolutionBackward, kFloatOrHalf)),
      ROW(Im2colBackward,
          (const aclTensor* gradOutput, const aclIntArray* inputSize, const aclIntArray* kernelSize,
           const aclIntArray* dilation, const aclIntArray* padding, const aclIntArray* stride,
           aclTensor* out),
          Composed(DrawCol2im, Col2im)),
      ROW(UnfoldGrad,
          (const aclTensor* gradOut, const aclIntArray* inputSizes, int64_t dim, int64_t size, int64_t step,
           const aclTensor* gradIn),
          Composed(DrawUnfoldGradient, UnfoldGradient)),
  };
}

}  // namespace foothill::test
