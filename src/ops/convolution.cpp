// Convolution, plain and transposed, and its gradients.
#include <numeric>
#include "aclnnop/aclnn_convolution_backward.h"

#include "aclnnop/aclnn_convolution.h"
#include "core/view_algebra.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/framework/windows.h"
#include "ops/steps.h"

namespace foothill {
namespace {

constexpr int kImageAxes = 3;  // The kernel's. Axes of length 1 stand for those that a tensor lacks.
constexpr int kFirstImageAxis = 2;

View WithAllImageAxes(View view) {
  while (view.rank() < kFirstImageAxis + kImageAxes) view = Unsqueeze(view, kFirstImageAxis);
  return view;
}

// A plain convolution, or one phase of a transposed one.
struct Convolution {
  void AddTo(PlanBuilder& plan) const {
    const PlanBuilder::Scope scope(plan);
    const int64_t terms = weight.Count() / out.shape[1];
    const View matrix = plan.Reshaped(weight, {2, {out.shape[1], terms}});
    const auto is_pointwise = [](const Window& window) {
      return window.taps == 1 && window.stride == 1 && window.before == 0;
    };
    if (std::ranges::all_of(windows, is_pointwise) && AddAsProduct(plan, matrix)) return;
    plan.Add<ConvolutionKernel>(input, out, matrix, groups, windows, std::optional<Strided>(bias));
  }

  // False unless each image can be seen as one row.
  bool AddAsProduct(PlanBuilder& plan, const View& matrix) const {
    const int64_t terms = matrix.shape[1];
    const int64_t rows = out.shape[1] / groups;
    const Shape shape = {4, {out.shape[0], groups, rows, out.shape.With(0, 1).With(1, 1).Count()}};
    if (input.shape.With(1, 0) != out.shape.With(1, 0)) return false;
    const std::optional<View> from = Reshape(input, shape.With(2, terms));
    const std::optional<View> to = Reshape(out, shape);
    if (!from || !to) return false;
    std::optional<Strided> offsets;
    if (bias) offsets = Broadcast(*Reshape(*bias, {3, {groups, rows, 1}}), shape);
    plan.Add<MatmulKernel>(shape, terms, Broadcast(Split(matrix, 0, rows), shape.With(3, terms)), *from, *to,
                           offsets);
    return true;
  }

  void FillWithBias(PlanBuilder& plan) const {
    if (!bias) return AddFill(plan, out, Number(0));
    plan.Copy(Broadcast(*Reshape(*bias, {4, {out.shape[1], 1, 1, 1}}), out.shape), out);
  }

  View input;
  View weight;  // Its leading axes are out's channels, and its last three the taps.
  std::optional<View> bias;
  View out;
  int64_t groups;
  std::array<Window, kImageAxes> windows;
};

// In a transposed convolution, a tap reaches only every stride-th output. So those outputs, with the taps
// that reach them, are a plain convolution that runs backward: a phase.
void AddPhases(PlanBuilder& plan, const Convolution& whole, int axis = 0) {
  if (axis == kImageAxes) return whole.AddTo(plan);
  const Window window = whole.windows[axis];
  const int out_axis = kFirstImageAxis + axis;
  const int tap_axis = whole.weight.rank() - kImageAxes + axis;
  const int64_t common = std::gcd(window.stride, window.dilation);
  const int64_t period = window.stride / common;
  for (int64_t tap = 0; tap < std::min(period, window.taps); ++tap) {
    const int64_t lead = window.Position(0, tap);
    const int64_t first = (lead % window.stride + window.stride) % window.stride;
    if (first >= whole.out.shape[out_axis]) continue;
    const int64_t taps = CeilDiv(window.taps - tap, period);
    Convolution phase = whole;
    phase.out = Slice(whole.out, out_axis, first, CeilDiv(whole.out.shape[out_axis] - first, window.stride),
                      window.stride);
    phase.weight = Slice(whole.weight, tap_axis, tap, taps, period);
    phase.windows[axis] = {taps, 1, -window.dilation / common, (lead - first) / window.stride};
    AddPhases(plan, phase, axis + 1);
  }
}

int64_t PhasesOf(const Window& window) {
  return std::min(window.stride / std::gcd(window.stride, window.dilation), window.taps);
}

void AddTransposed(PlanBuilder& plan, Convolution whole) {
  constexpr int64_t kMostPhases = 65536;  // Each is a step of the plan.
  int64_t phases = 1;
  for (const Window& window : whole.windows) phases *= PhasesOf(window);
  Require(phases <= kMostPhases,
          "the kernel has {} taps within one stride; a transposed convolution may have at most {}", phases,
          kMostPhases);
  const auto reaches_all = [](const Window& window) {
    return std::gcd(window.stride, window.dilation) == 1 && window.taps >= window.stride;
  };
  if (!std::ranges::all_of(whole.windows, reaches_all)) whole.FillWithBias(plan);
  whole.weight = Permute(Split(whole.weight, 0, whole.weight.shape[0] / whole.groups), {0, 2, 1, 3, 4, 5});
  AddPhases(plan, whole);
}

// Before and after. A plain convolution over one or two axes may give each side its own.
std::pair<AxisList, AxisList> ParsePadding(Ints padding, int axes, bool transposed) {
  if (transposed || axes == kImageAxes || std::ssize(padding) != 2 * axes) {
    const AxisList both("padding", padding, axes, 0);
    return {both, both};
  }
  RequireWindowNumbers("padding", padding, 0);
  std::pair sides(AxisList(0), AxisList(0));
  for (int axis = 0; axis < axes; ++axis) {
    sides.first.numbers[axis] = padding[2 * axis];
    sides.second.numbers[axis] = padding[2 * axis + 1];
  }
  return sides;
}

int64_t TransposedLength(const Tensor& input, int axis, const Window& window, int64_t extra) {
  Require(extra < std::max(window.stride, window.dilation),
          "outputPadding has {} for dim {}; expected less than the stride or the dilation", extra, axis);
  const int64_t reach = SumOfLengths(ProductOfLengths(input.shape[axis] - 1, window.stride),
                                     ProductOfLengths(window.taps - 1, window.dilation));
  const int64_t length = SumOfLengths(reach, extra + 1 - 2 * window.before);
  Require(input.shape[axis] > 0 && length > 0,
          "input has shape {}, which gives a length of {} along dim {}; expected both to be positive",
          input.shape, length, axis);
  return length;
}

struct Geometry {
  Shape out;
  std::array<Window, kImageAxes> windows;
};

Geometry RequireGeometry(const Tensor& input, const Tensor& weight, Ints stride, Ints padding, Ints dilation,
                         bool transposed, const std::optional<Ints>& output_padding, int64_t groups) {
  RequireRank(input, 3, 5);
  RequireRank(weight, input.rank(), input.rank());
  Require(weight.Count() > 0, "weight has shape {}; it may not be empty", weight.shape);
  Require(groups > 0 && weight.shape[0] % groups == 0,
          "groups is {}, but weight has shape {}; expected a divisor of its first length", groups,
          weight.shape);
  const int64_t by_group = ProductOfLengths(weight.shape[1], groups);
  const int64_t channels_in = transposed ? weight.shape[0] : by_group;
  const int64_t channels_out = transposed ? by_group : weight.shape[0];
  Require(input.shape[1] == channels_in,
          "input has shape {}, but weight has shape {} and groups is {}; expected {} channels", input.shape,
          weight.shape, groups, channels_in);

  const int axes = input.rank() - kFirstImageAxis;
  const AxisList none(0);
  const AxisList strides("stride", stride, axes, 1);
  const AxisList dilations("dilation", dilation, axes, 1);
  const auto [before, after] = ParsePadding(padding, axes, transposed);
  const AxisList extra =
      transposed && output_padding ? AxisList("outputPadding", *output_padding, axes, 0, &none) : none;
  std::array<Window, kImageAxes> windows;
  Shape shape = {2, {input.shape[0], channels_out}};
  for (int i = 0; i < axes; ++i) {
    const int axis = kFirstImageAxis + i;
    const Window& window =
        windows[kImageAxes - axes + i] = {weight.shape[axis], strides[i], dilations[i], before[i]};
    shape.Append(transposed ? TransposedLength(input, axis, window, extra[i])
                            : CountWindows(input, axis, window, after[i]));
  }
  return {shape, windows};
}

void PlanConvolution(PlanBuilder& plan, const Tensor& input, const Tensor& weight,
                     const std::optional<Tensor>& bias, Ints stride, Ints padding, Ints dilation,
                     bool transposed, const std::optional<Ints>& output_padding, int64_t groups,
                     const Tensor& out, int8_t math) {
  const auto [shape, windows] =
      RequireGeometry(input, weight, stride, padding, dilation, transposed, output_padding, groups);
  if (bias) RequireShape(*bias, {1, {shape[1]}}, weight);
  RequireCubeMathType(math);
  RequireShape(out, shape);
  if (out.Count() == 0) return;

  const Convolution convolution{
      WithAllImageAxes(input), WithAllImageAxes(weight), bias, WithAllImageAxes(out), groups, windows};
  transposed ? AddTransposed(plan, convolution) : convolution.AddTo(plan);
}

// A view of every tap of every window, as [channels, the taps' three axes, batch, the windows' three axes].
View Unfolded(PlanBuilder& plan, const View& images, const Shape& counts,
              const std::array<Window, kImageAxes>& windows) {
  Shape shape = images.shape;
  for (int i = 0, axis = kFirstImageAxis; i < kImageAxes; ++i, ++axis)
    shape[axis] = std::max(windows[i].Position(counts[axis] - 1, windows[i].taps - 1) + 1, shape[axis]) +
                  windows[i].before;
  View padded = images;
  if (shape != images.shape) {
    View inside = padded = Term::Filled(plan, images.dtype, shape, 0);
    for (int i = 0, axis = kFirstImageAxis; i < kImageAxes; ++i, ++axis)
      inside = Slice(inside, axis, windows[i].before, images.shape[axis]);
    plan.Copy(images, inside);
  }
  for (int i = 0; i < kImageAxes; ++i) {
    const int axis = kFirstImageAxis + i;
    const int64_t tap_stride = windows[i].taps > 1 ? padded.strides[axis] * windows[i].dilation : 0;
    padded = Slice(padded, axis, 0, counts[axis], windows[i].stride);
    padded.strides[padded.rank()] = tap_stride;
    padded.shape.Append(windows[i].taps);
  }
  return Permute(padded, {1, 5, 6, 7, 0, 2, 3, 4});
}

// `at_windows` has an element for each window over `images`. A few samples are unfolded at a time, to bound
// the workspace.
void AddWeightGradient(PlanBuilder& plan, const View& images, const View& at_windows, int64_t groups,
                       const std::array<Window, kImageAxes>& windows, const View& out) {
  constexpr int64_t kMostUnfolded = 1 << 20;
  const int64_t batch = images.shape[0];
  const int64_t area = at_windows.shape.From(kFirstImageAxis).Count();
  const Shape shape = {3, {groups, out.shape[0] / groups, out.shape.From(1).Count()}};
  const int64_t samples = std::max<int64_t>(kMostUnfolded / ProductOfLengths(groups * shape[2], area), 1);
  View sums = Term::Filled(plan, DType::kFloat, shape, 0);
  View next = plan.Temporary(DType::kFloat, shape);
  for (int64_t first = 0; first < batch; first += samples) {
    const PlanBuilder::Scope scope(plan);
    const int64_t count = std::min(samples, batch - first);
    const View left = plan.Reshaped(Permute(Slice(at_windows, 0, first, count), {1, 0, 2, 3, 4}),
                                    shape.With(2, count * area));
    const View taps = Unfolded(plan, Slice(images, 0, first, count), at_windows.shape, windows);
    AddMatmul(plan, left, Transposed(plan.Reshaped(taps, {3, {groups, shape[2], count * area}})), next, sums);
    std::swap(sums, next);
  }
  Term(plan, sums).Store(out);
}

void PlanConvolutionBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& input,
                             const Tensor& weight, const std::optional<Ints>& /*bias_shape*/, Ints stride,
                             Ints padding, Ints dilation, bool transposed,
                             const std::optional<Ints>& output_padding, int64_t groups, Flags wanted,
                             int8_t math, const OptionalTensor& input_out, const OptionalTensor& weight_out,
                             const OptionalTensor& bias_out) {
  const auto [shape, windows] =
      RequireGeometry(input, weight, stride, padding, dilation, transposed, output_padding, groups);
  RequireShape(gradient, shape);
  RequireOutputMask(wanted, 3);
  RequireCubeMathType(math);
  const OptionalTensor of_input = IfWanted(plan, wanted[0], "gradInput", input_out, input.shape);
  const OptionalTensor of_weight = IfWanted(plan, wanted[1], "gradWeight", weight_out, weight.shape);
  const OptionalTensor of_bias = IfWanted(plan, wanted[2], "gradBias", bias_out, {1, {shape[1]}});
  const View x = WithAllImageAxes(input);
  const View dy = WithAllImageAxes(gradient);
  if (of_input && input.Count() > 0) {
    RequireType(of_input->name, of_input->dtype, kFloatOrHalfTypes);
    const Convolution reverse{
        dy, WithAllImageAxes(weight), std::nullopt, WithAllImageAxes(*of_input), groups, windows};
    transposed ? reverse.AddTo(plan) : AddTransposed(plan, reverse);
  }
  if (of_weight)
    AddWeightGradient(plan, transposed ? dy : x, transposed ? x : dy, groups, windows, *of_weight);
  if (of_bias) Term(plan, gradient).Sum(~OnlyAxis(1)).Store(*of_bias);
}

}  // namespace

FOOTHILL_CPU_OPERATOR(Convolution, PlanConvolution, In(input, kFloatOrHalfTypes),
                      In(weight, kFloatOrHalfTypes), OptionalIn(bias, kFloatOrHalfTypes), Value(stride),
                      Value(padding), Value(dilation), Value(transposed), OptionalValue(outputPadding),
                      Value(groups), Out(output, kFloatOrHalfTypes), Value(cubeMathType))
FOOTHILL_CPU_OPERATOR(ConvolutionBackward, PlanConvolutionBackward, In(gradOutput, kFloatOrHalfTypes),
                      In(input, kFloatOrHalfTypes), In(weight, kFloatOrHalfTypes), OptionalValue(biasSizes),
                      Value(stride), Value(padding), Value(dilation), Value(transposed),
                      OptionalValue(outputPadding), Value(groups), Value(outputMask), Value(cubeMathType),
                      OptionalOut(gradInput, kIfAskedFor), OptionalOut(gradWeight, kIfAskedFor),
                      OptionalOut(gradBias, kIfAskedFor))

}  // namespace foothill
