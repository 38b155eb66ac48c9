#include <algorithm>
#include "aclnnop/aclnn_amp_update_scale.h"
#include "aclnnop/aclnn_apply_adam_w_v2.h"
#include "aclnnop/aclnn_batch_norm.h"
#include "aclnnop/aclnn_batch_norm_backward.h"
#include "aclnnop/aclnn_foreach_non_finite_check_and_unscale.h"
#include "aclnnop/aclnn_group_norm_backward.h"
#include "aclnnop/aclnn_layer_norm_backward.h"
#include "aclnnop/aclnn_rms_norm_grad.h"
#include "ops/table/composed.h"
#include "ops/table/families.h"

namespace foothill::test {
namespace {

// The gradients of the input, the weight and the bias. The others broadcast to x, and `factors` is the
// weight's shape there.
Fields NormGradients(const Field& gradient, const Field& x, const Field& mean, const Field& rstd,
                     const Field& weight, const Shape& factors, bool centres = true) {
  const Field normalised = (x - mean) * rstd;
  const Field weighted = gradient * weight;
  const Field shift = centres ? weighted.MeanTo(rstd.shape()) : 0;
  return {(weighted - shift - normalised * (weighted * normalised).MeanTo(rstd.shape())) * rstd,
          (gradient * normalised).SumTo(factors), gradient.SumTo(factors)};
}

// With the mask, and the gradients that it asks for.
Values WithGradients(const Drawing& d, Values values) {
  const Shape mask = d.OutputMask(3);
  values.emplace_back(mask);
  for (const int64_t flag : mask) values.push_back(Drawing::If(flag != 0, d.Result()));
  return values;
}

Values DrawLayerNormBackward(Drawing& d) {
  const Shape shape = WithRank(d.shape(), 1);
  const int64_t axes = d.Vary(1, std::ssize(shape));
  const Shape row(shape.end() - axes, shape.end());
  Shape statistics = shape;
  std::fill(statistics.end() - axes, statistics.end(), 1);
  return WithGradients(
      d, {d.Input(shape), d.Input(shape), row, d.Second(statistics), d.Second(statistics, 0.5, 2),
          d.Maybe(d.Second(row)), Unread(d.Maybe(d.Second(row)))});
}

Fields LayerNormBackward(const Values& a) {
  return NormGradients(a[0], a[1], a[3], a[4], Or(a[5], 1), a[2].ints);
}

Values DrawRmsNormBackward(Drawing& d) {
  const Values a = DrawLayerNormBackward(d);
  return {a[0], a[1], a[4], d.Second(a[2].ints), d.Result(), d.Result()};
}

Fields RmsNormBackward(const Values& a) {
  return NormGradients(a[0], a[1], 0, a[2], a[3], ShapeOf(a[3]), /*centres=*/false);
}

Values DrawGroupNormBackward(Drawing& d) {
  const Shape shape = WithRank(d.shape(), 2);
  int64_t groups = d.Vary(2, 5);
  while (shape[1] % groups != 0) --groups;
  return WithGradients(d, {d.Input(shape), d.Input(shape), d.Second({shape[0], groups}),
                           d.Second({shape[0], groups}, 0.5, 2), d.Maybe(d.Second({shape[1]})), shape[0],
                           shape[1], Count({shape.begin() + 2, shape.end()}), groups});
}

Fields GroupNormBackward(const Values& a) {
  const Shape grouped = {a[5].integer, a[8].integer, a[6].integer / a[8].integer, a[7].integer};
  const Shape statistics = {grouped[0], grouped[1], 1, 1};
  const Shape factors = {grouped[1], grouped[2], 1};
  const Fields all = NormGradients(Field(a[0]).Reshaped(grouped), Field(a[1]).Reshaped(grouped),
                                   Field(a[2]).Reshaped(statistics), Field(a[3]).Reshaped(statistics),
                                   Or(a[4], 1).Expanded({a[6].integer}).Reshaped(factors), factors);
  return {all[0].Reshaped(ShapeOf(a[1])), all[1].Reshaped({a[6].integer}), all[2].Reshaped({a[6].integer})};
}

Field ByChannel(const Value& given, Real absent, const Shape& shape) {
  return Or(given, absent).Expanded({shape[1]}).Along(1, shape.size());
}
Field Flat(const Field& field) { return field.Reshaped({field.size()}); }

Values DrawBatchNorm(Drawing& d) {
  const Shape shape = WithRank(d.shape(), 2);
  const bool trains = !d.Flag() && Count(shape) > shape[1];
  const auto each = [&](Real low) { return d.Maybe(d.Second({shape[1]}, low)); };
  return {d.Input(shape),
          each(-3),
          each(-3),
          Updated(each(-3)),
          Updated(each(1)),
          trains,
          0.25,
          0.125,
          d.Result(),
          Drawing::If(trains, d.Result()),
          Drawing::If(trains, d.Result())};
}

Fields BatchNorm(const Values& a) {
  const Field x(a[0]);
  const bool trains = a[5].integer != 0;
  const Field old_mean = ByChannel(a[3], 0, x.shape());
  const Field old_variance = ByChannel(a[4], 1, x.shape());
  const Field mean = trains ? x.MeanTo(old_mean.shape()) : old_mean;
  const Field variance = trains ? ((x - mean) * (x - mean)).MeanTo(mean.shape()) : old_variance;
  const Field rstd = 1 / (variance + a[7].number).Map(Sqrt);
  const Real momentum = trains ? a[6].number : 0;
  const Real unbias = trains ? x.size() / static_cast<Real>(x.size() - mean.size()) : 1;
  return {Flat(old_mean + (mean - old_mean) * momentum),
          Flat(old_variance + (variance * unbias - old_variance) * momentum),
          (x - mean) * rstd * ByChannel(a[1], 1, x.shape()) + ByChannel(a[2], 0, x.shape()), Flat(mean),
          Flat(rstd)};
}

Values DrawBatchNormBackward(Drawing& d) {
  const Shape shape = WithRank(d.shape(), 2);
  const bool trains = !d.Flag();
  const auto running = [&] { return Unread(d.Maybe(d.Second({shape[1]}, 1))); };
  const auto saved = [&] { return Drawing::If(trains, d.Second({shape[1]}, 1)); };
  return WithGradients(d, {d.Input(shape), d.Input(shape), d.Maybe(d.Second({shape[1]})), running(),
                           running(), saved(), saved(), trains, 0.125});
}

Fields BatchNormBackward(const Values& a) {
  const Shape& shape = ShapeOf(a[1]);
  const bool trains = a[7].integer != 0;
  const Field rstd =
      trains ? ByChannel(a[6], 1, shape) : 1 / (ByChannel(a[4], 1, shape) + a[8].number).Map(Sqrt);
  const Field weight = ByChannel(a[2], 1, shape);
  const Fields all =
      NormGradients(a[0], a[1], ByChannel(a[trains ? 5 : 3], 0, shape), rstd, weight, rstd.shape());
  return {trains ? all[0] : Field(a[0]) * weight * rstd, Flat(all[1]), Flat(all[2])};
}

Values DrawAdamW(Drawing& d) {
  const bool keeps_peak = !d.Flag();
  return {Updated(d.Input()),
          Updated(d.Input()),
          Updated(d.Input(d.shape(), 0.5)),
          Drawing::If(keeps_peak, Updated(d.Input(d.shape(), 0.5))),
          d.Input(),
          d.Of(ACL_INT32, {}, 0, 9),
          0.125,
          0.875,
          0.9375,
          0.25,
          0.0625,
          keeps_peak,
          d.Flag()};
}

Fields AdamW(const Values& a) {
  const Real step = NumberIn(a[5]) + 1;
  const Real rate = a[6].number;
  const Real beta1 = a[7].number;
  const Real beta2 = a[8].number;
  const Field gradient = Field(a[4]) * (a[12].integer != 0 ? -1 : 1);
  const Field mean = Field(a[1]) * beta1 + gradient * (1 - beta1);
  const Field square = Field(a[2]) * beta2 + gradient * gradient * (1 - beta2);
  const Field peak = Zip(square, Or(a[3], 0), [](Approx x, Approx y) {
    return Approx::Rounded(std::fmax(x.value, y.value), x.drift);
  });
  const Field spread = (peak / (1 - std::pow(beta2, step))).Map(Sqrt) + a[10].number;
  return {Field(a[0]) * (1 - rate * a[9].number) - mean / (1 - std::pow(beta1, step)) / spread * rate, mean,
          square, peak};
}

Values DrawUnscale(Drawing& d) {
  Value gradient = d.Input();
  if (Count(d.shape()) > 0 && d.Flag())
    gradient.tensors[0].Set(d.random.Between(0, Count(d.shape()) - 1), d.Choose({NAN, -INFINITY}));
  return {Updated(gradient), OfAnyShape(Updated(d.Of(ACL_FLOAT, {1}, 0, 0))), d.Second({1})};
}

Fields Unscale(const Values& a) {
  const bool is_finite = std::ranges::all_of(RealsOf(a[0].tensor()), [](Real x) { return std::isfinite(x); });
  return {Field(a[0]) * NumberIn(a[2]), Field(is_finite ? NumberIn(a[1]) : 1).Reshaped({1})};
}

Values DrawUpdateScale(Drawing& d) {
  const Real found = d.Flag() ? 1 : 0;
  return {d.Input({1}, 1, 9), d.Of(ACL_INT32, {1}, 0, 2), d.Input({1}, found, found), 2.0, 0.25, 3,
          d.Result(),         Out(ACL_INT32, {})};
}

Fields UpdateScale(const Values& a) {
  const bool backs_off = NumberIn(a[2]) != 0;
  const bool grows = NumberIn(a[1]) + 1 == a[5].integer;
  return {Field(a[0]) * (backs_off ? a[4].number
                         : grows   ? a[3].number
                                   : 1),
          (Field(a[1]) + 1) * (backs_off || grows ? 0 : 1)};
}

}  // namespace

std::vector<Row> TrainingRows() {
  return {
      ROW(BatchNorm,
          (const aclTensor* input, const aclTensor* weight, const aclTensor* bias, aclTensor* runningMean,
           aclTensor* runningVar, bool training, double momentum, double eps, aclTensor* output,
           aclTensor* saveMean, aclTensor* saveInvstd),
          Composed(DrawBatchNorm, BatchNorm)),
      ROW(BatchNormBackward,
          (const aclTensor* gradOut, const aclTensor* input, const aclTensor* weight,
           const aclTensor* runningMean, const aclTensor* runningVar, const aclTensor* saveMean,
           const aclTensor* saveInvstd, bool training, double eps, const aclBoolArray* outputMask,
           aclTensor* gradInput, aclTensor* gradWeight, aclTensor* gradBias),
          Composed(DrawBatchNormBackward, BatchNormBackward)),
      ROW(LayerNormBackward,
          (const aclTensor* gradOut, const aclTensor* input, const aclIntArray* normalizedShape,
           const aclTensor* mean, const aclTensor* rstd, const aclTensor* weightOptional,
           const aclTensor* biasOptional, const aclBoolArray* outputMask, aclTensor* gradInputOut,
           aclTensor* gradWeightOut, aclTensor* gradBiasOut),
          Composed(DrawLayerNormBackward, LayerNormBackward)),
      ROW(GroupNormBackward,
          (const aclTensor* gradOut, const aclTensor* input, const aclTensor* mean, const aclTensor* rstd,
           const aclTensor* gamma, int64_t N, int64_t C, int64_t HxW, int64_t group,
           const aclBoolArray* outputMask, aclTensor* gradInput, aclTensor* gradGammaOut,
           aclTensor* gradBetaOut),
          Composed(DrawGroupNormBackward, GroupNormBackward)),
      ROW(RmsNormGrad,
          (const aclTensor* dy, const aclTensor* x, const aclTensor* rstd, const aclTensor* gamma,
           const aclTensor* dxOut, const aclTensor* dgammaOut),
          Composed(DrawRmsNormBackward, RmsNormBackward)),
      ROW(ApplyAdamWV2,
          (aclTensor * varRef, aclTensor * mRef, aclTensor * vRef, aclTensor * maxGradNormOptionalRef,
           const aclTensor* grad, const aclTensor* step, float lr, float beta1, float beta2,
           float weightDecay, float eps, bool amsgrad, bool maximize),
          Composed(DrawAdamW, AdamW).Using(1)),
      ROW(ForeachNonFiniteCheckAndUnscale,
          (const aclTensorList* scaledGrads, const aclTensor* foundInf, const aclTensor* invScale),
          Composed(DrawUnscale, Unscale)),
      ROW(AmpUpdateScale,
          (const aclTensor* currentScale, const aclTensor* growthTracker, const aclTensor* foundInf,
           double growthFactor, double backoffFactor, int64_t growthInterval, const aclTensor* updatedScale,
           const aclTensor* updatedGrowthTracker),
          Composed(DrawUpdateScale, UpdateScale)),
  };
}

}  // namespace foothill::test
