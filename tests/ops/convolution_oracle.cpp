#include "ops/convolution_oracle.h"

namespace foothill::test {
namespace {

int64_t PaddingOf(const Shape& padding, size_t axes, size_t axis, size_t side) {
  return padding[padding.size() == axes ? axis : 2 * axis + side];
}

Shape ImageOf(const Shape& shape) { return {shape.begin() + 2, shape.end()}; }

}  // namespace

Values ConvolutionCall::Arguments(Random& random, const Trial& trial) const {
  Shape weight = transposed ? Shape{input[1], channels_out / groups} : Shape{channels_out, input[1] / groups};
  Shape out = {input[0], channels_out};
  for (size_t d = 0; d < taps.size(); ++d) {
    const int64_t both = PaddingOf(padding, taps.size(), d, 0) + PaddingOf(padding, taps.size(), d, 1);
    const int64_t reach = dilation[d] * (taps[d] - 1);
    weight.push_back(taps[d]);
    out.push_back(transposed ? (input[2 + d] - 1) * stride[d] - both + reach + output_padding[d] + 1
                             : (input[2 + d] + both - reach - 1) / stride[d] + 1);
  }
  Value extra = output_padding;
  extra.optional = true;
  return {In(Self(random, trial, input), kFloatOrHalf),
          FloatInput(random, trial, weight),
          Optional(random, trial, FloatInput(random, trial, {channels_out})),
          stride,
          padding,
          dilation,
          transposed,
          extra,
          groups,
          Out(trial.out_type.value_or(trial.type), out, kFloatOrHalf),
          0};
}

Expected Convolved(const Values& arguments) {
  const Shape& in = arguments[0].tensor().shape();
  const Shape& out = arguments[9].tensor().shape();
  const Shape taps = ImageOf(arguments[1].tensor().shape());
  const std::vector<Real> x = RealsOf(arguments[0].tensor());
  const std::vector<Real> weight = RealsOf(arguments[1].tensor());
  const bool transposed = arguments[6].integer != 0;
  const int64_t channels_in = in[1] / arguments[8].integer;
  const int64_t channels_out = out[1] / arguments[8].integer;
  const int64_t in_area = Count(ImageOf(in));
  const int64_t out_area = Count(ImageOf(out));
  const int64_t tap_count = Count(taps);

  // A window is a place in the plain output, or in the transposed input. Each tap joins it to one in the
  // other.
  const Shape windows = ImageOf(transposed ? in : out);
  const Shape other = ImageOf(transposed ? out : in);
  std::vector<std::vector<std::pair<int64_t, int64_t>>> sources(
      out_area);  // Each a tap and a place in the input.
  for (int64_t window = 0; window < Count(windows); ++window) {
    for (int64_t tap = 0; tap < tap_count; ++tap) {
      Shape place = PositionOf(window, windows);
      const Shape within = PositionOf(tap, taps);
      bool is_inside = true;
      for (size_t d = 0; d < taps.size(); ++d) {
        place[d] = place[d] * arguments[3].ints[d] - PaddingOf(arguments[4].ints, taps.size(), d, 0) +
                   within[d] * arguments[5].ints[d];
        is_inside &= 0 <= place[d] && place[d] < other[d];
      }
      if (is_inside)
        sources[transposed ? IndexOf(place, other) : window].emplace_back(
            tap, transposed ? window : IndexOf(place, other));
    }
  }

  Estimate estimate(out);
  for (int64_t plane = 0; plane < out[0] * out[1]; ++plane) {
    const int64_t channel = plane % out[1];
    const int64_t first_in = channel / channels_out * channels_in;
    const auto filter = [&](int64_t c) {
      return tap_count * (transposed ? (first_in + c) * channels_out + channel % channels_out
                                     : channel * channels_in + c);
    };
    bool is_finite = true;  // If not, it matters whether the padding is multiplied.
    for (int64_t i = 0; i < channels_in * tap_count; ++i)
      is_finite &= std::isfinite(weight[filter(i / tap_count) + i % tap_count]);
    for (int64_t place = 0; place < out_area; ++place) {
      Sum sum;
      if (!arguments[2].tensors.empty()) sum.Add(arguments[2].tensor().Get(channel).real());
      for (int64_t c = 0; c < channels_in; ++c) {
        for (const auto& [tap, source] : sources[place])
          sum.Add(x[(plane / out[1] * in[1] + first_in + c) * in_area + source] * weight[filter(c) + tap]);
      }
      estimate.Set(plane * out_area + place, sum.total, is_finite ? sum.FloatError() : INFINITY);
    }
  }
  return estimate;
}

}  // namespace foothill::test
