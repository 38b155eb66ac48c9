#include <numeric>
#include "aclnnop/aclnn_binary_cross_entropy.h"
#include "aclnnop/aclnn_binary_cross_entropy_backward.h"
#include "aclnnop/aclnn_binary_cross_entropy_with_logits.h"
#include "aclnnop/aclnn_binary_cross_entropy_with_logits_backward.h"
#include "aclnnop/aclnn_ctc_loss.h"
#include "aclnnop/aclnn_ctc_loss_backward.h"
#include "aclnnop/aclnn_kl_div.h"
#include "aclnnop/aclnn_kl_div_backward.h"
#include "aclnnop/aclnn_kl_div_target_backward.h"
#include "aclnnop/aclnn_l1_loss.h"
#include "aclnnop/aclnn_l1_loss_backward.h"
#include "aclnnop/aclnn_mse_loss.h"
#include "aclnnop/aclnn_nll_loss.h"
#include "aclnnop/aclnn_nll_loss2d.h"
#include "aclnnop/aclnn_nll_loss2d_backward.h"
#include "aclnnop/aclnn_nll_loss_backward.h"
#include "aclnnop/aclnn_smooth_l1_loss.h"
#include "aclnnop/aclnn_smooth_l1_loss_backward.h"
#include "aclnnop/aclnn_soft_margin_loss.h"
#include "aclnnop/aclnn_soft_margin_loss_backward.h"
#include "ops/table/composed.h"
#include "ops/table/families.h"

namespace foothill::test {
namespace {

// A loss of x and y. `options` are the arguments after the target: weights, then the reduction, then a
// parameter.
struct Loss {
  using Formula = std::function<Field(const Field& x, const Field& y, const Values& options)>;

  Values Draw(Drawing& d) const {
    Values values = {d.Input(d.shape(), low, high), d.Second(SecondShape(d.random, d.trial), 0, 1)};
    for (size_t i = 0; i < weights; ++i)
      values.push_back(d.Maybe(d.Second(SecondShape(d.random, d.trial), 0, 2)));
    values.emplace_back(d.Flag() ? 0 : d.Vary(1, last_reduction));
    if (!parameters.empty()) values.emplace_back(d.Choose(parameters));
    if (last_reduction == 3) values.back() = values.back().number != 0;
    values.push_back(d.Result());
    return values;
  }

  Real Divisor(const Values& options, const Shape& shape) const {
    const int64_t reduction = options[weights].integer;
    return reduction == 1 ? Count(shape) : reduction == 3 && !shape.empty() ? shape[0] : 1;
  }

  Behaviour Forward(const Formula& formula) const {
    const auto oracle = [*this, formula](const Values& a) -> Fields {
      const Values options(a.begin() + 2, a.end());
      const Field losses = formula(a[0], a[1], options);
      return {options[weights].integer == 0 ? losses : losses.SumTo({}) / Divisor(options, losses.shape())};
    };
    return Composed([*this](Drawing& d) { return Draw(d); }, oracle);
  }

  Behaviour Backward(const Formula& slope, bool reads_self = true) const {
    const auto draw = [*this, reads_self](Drawing& d) {
      Values values = Draw(d);
      if (!reads_self) values[0] = Unread(values[0]);
      values.insert(values.begin(), d.Input(values[2 + weights].integer == 0 ? d.shape() : Shape()));
      return values;
    };
    const auto oracle = [*this, slope](const Values& a) -> Fields {
      const Values options(a.begin() + 3, a.end());
      return {(slope(a[1], a[2], options) * a[0] / Divisor(options, ShapeOf(a[1]))).Expanded(ShapeOf(a[1]))};
    };
    return Composed(draw, oracle);
  }

  Real low = -3;  // Of x.
  Real high = 3;
  size_t weights = 0;
  std::vector<Real> parameters = {};
  int64_t last_reduction = 2;
};

Approx Sign(Approx x) { return x.value > 0 ? 1 : x.value < 0 ? -1 : 0; }
Field Sigmoid(const Field& x) { return 1 / (1 + (0 - x).Map(Exp)); }

Field Squared(const Field& x, const Field& y, const Values& /*options*/) { return (x - y) * (x - y); }
Field Absolute(const Field& x, const Field& y, const Values& /*options*/) { return (x - y).Map(Abs); }
Field AbsoluteSlope(const Field& x, const Field& y, const Values& /*options*/) { return (x - y).Map(Sign); }

Field Smooth(const Field& x, const Field& y, const Values& options) {
  const Real beta = options[1].number;
  return (x - y).Map(
      [&](Approx e) { return std::fabs(e.value) < beta ? e * e / (2 * beta) : Abs(e) - beta / 2; });
}
Field SmoothSlope(const Field& x, const Field& y, const Values& options) {
  const Real beta = options[1].number;
  return (x - y).Map([&](Approx e) { return std::fabs(e.value) < beta ? e / beta : Sign(e) * 1; });
}

Field Margin(const Field& x, const Field& y, const Values& /*options*/) {
  return 0 - Sigmoid(x * y).Map(Log);
}
Field MarginSlope(const Field& x, const Field& y, const Values& /*options*/) {
  return y * (Sigmoid(x * y) - 1);
}

Field Entropy(const Field& x, const Field& y, const Values& options) {
  return ((y - 1) * (1 - x).Map(Log) - y * x.Map(Log)) * Or(options[0], 1);
}
Field EntropySlope(const Field& x, const Field& y, const Values& options) {
  return ((1 - y) / (1 - x) - y / x) * Or(options[0], 1);
}

Field LogitEntropy(const Field& x, const Field& y, const Values& options) {
  return ((y - 1) * Sigmoid(0 - x).Map(Log) - Or(options[1], 1) * y * Sigmoid(x).Map(Log)) *
         Or(options[0], 1);
}
Field LogitEntropySlope(const Field& x, const Field& y, const Values& options) {
  return ((1 - y) * Sigmoid(x) + Or(options[1], 1) * y * (Sigmoid(x) - 1)) * Or(options[0], 1);
}

Field Chance(const Field& y, const Values& options) { return options[1].number != 0 ? y.Map(Exp) : y; }
Field LogChance(const Field& y, const Values& options) {
  return options[1].number != 0 ? y : y.Map([](Approx p) { return p.value == 0 ? p : Log(p); });
}
Field Divergence(const Field& x, const Field& y, const Values& options) {
  return Chance(y, options) * LogChance(y, options) - Chance(y, options) * x;
}
Field DivergenceSlope(const Field& /*x*/, const Field& y, const Values& options) {
  return 0 - Chance(y, options);
}
Field DivergenceTargetSlope(const Field& x, const Field& y, const Values& options) {
  return (LogChance(y, options) - x + 1) * (options[1].number != 0 ? y.Map(Exp) : y.Map(Sign));
}

const Loss kSmooth = {.parameters = {1, 0, 0.25}};
const Loss kEntropy = {.low = 0.0625, .high = 0.9375, .weights = 1};
const Loss kLogitEntropy = {.weights = 2};
const Loss kDivergence = {.parameters = {0, 1}, .last_reduction = 3};

Values DrawLikelihood(Drawing& d, size_t least, size_t most) {
  Shape shape = WithRank(d.shape(), least, most);
  const size_t axis = shape.size() > 1 ? 1 : 0;
  const int64_t classes = shape[axis] = std::max<int64_t>(shape[axis], 1);
  Shape targets = shape;
  targets.erase(targets.begin() + axis);
  return {d.Input(shape),
          d.Of(ACL_INT64, targets, 0, classes - 1, IntegerTypes()),
          d.Second({classes}, 0.5, 2),
          d.Flag() ? 0 : d.Vary(1, 2),
          d.Flag() ? 0 : -100,
          d.Result(),
          d.SameType()};
}

// Minus the weight of each target that counts, at its place in `self`, and otherwise 0. `a` starts with self.
Field Picks(const Values& a) {
  Field picks(ShapeOf(a[0]));
  const Field targets(a[1]);
  const Field weights(a[2]);
  const Fibers fibers(picks.shape(), picks.shape().size() > 1 ? 1 : 0);
  for (int64_t i = 0; i < targets.size(); ++i) {
    const int64_t label = targets.IntegerAt(i);
    if (label != a[4].integer) picks[fibers.At(i, label)] = -weights[label].value;
  }
  return picks;
}

Approx TotalOfNonZeros(Group terms) {
  std::erase_if(terms, [](Approx term) { return term.value == 0; });
  return Total(terms);
}

Behaviour Likelihood(size_t least, size_t most) {
  return Composed(
      [=](Drawing& d) { return DrawLikelihood(d, least, most); },
      [](const Values& a) -> Fields {
        const Field picks = Picks(a);
        const Field total = 0 - picks.FoldTo({}, TotalOfNonZeros);
        const Field losses = (picks * a[0]).Fold({picks.shape().size() > 1 ? 1 : 0}, false, TotalOfNonZeros);
        return {a[3].integer == 0 ? losses : losses.SumTo({}) / (a[3].integer == 1 ? total : 1), total};
      });
}

Behaviour LikelihoodBackward(size_t least, size_t most) {
  const auto draw = [=](Drawing& d) -> Values {
    const Values a = DrawLikelihood(d, least, most);
    return {d.Input(a[3].integer == 0 ? ShapeOf(a[1]) : Shape()),
            Unread(a[0]),
            a[1],
            a[2],
            a[3],
            a[4],
            d.Input({}, 1, 9),
            d.Result()};
  };
  return Composed(draw, [](const Values& a) -> Fields {
    Shape shape = ShapeOf(a[0]);
    if (!shape.empty()) shape.insert(shape.begin() + 1, 1);
    return {Picks({a.begin() + 1, a.end()}) * Field(a[0]).Reshaped(shape) /
            (a[4].integer == 1 ? Field(a[6]) : 1)};
  });
}

// Few enough times and classes that the oracle can walk every path.
Values DrawCtc(Drawing& d) {
  const int64_t samples = std::min<int64_t>(Count(d.shape()), 3);
  Shape times(samples);
  Shape lengths(samples);
  for (int64_t& time : times) time = 5 - d.Vary(0, 5);
  for (int64_t& length : lengths) length = 2 - d.Vary(0, 2);
  const int64_t blank = d.Flag() ? 2 : 0;
  const Value targets =
      d.Index(d.Flag() ? Shape{2 * samples} : Shape{samples, 2}, blank == 0 ? 1 : 0, blank == 0 ? 3 : 2);
  return {d.Input({5, samples, 3}, -3, 0),     targets, times, lengths, blank, true, d.Result(),
          Sized(d.SameType(), {samples, 5, 5})};
}

// The paths of a sample up to a time. Calls visit(classes, the state reached, probability) for those that
// begin its labels.
void ForEachPath(const Values& a, int64_t sample, int64_t times,
                 const std::function<void(const Shape&, int64_t, Approx)>& visit) {
  const Field x(a[0]);
  const Field targets(a[1]);
  const Shape& lengths = a[3].ints;
  const int64_t first = targets.shape().size() == 2
                            ? 2 * sample
                            : std::accumulate(lengths.begin(), lengths.begin() + sample, int64_t{0});
  for (int64_t i = 0; i < Count(Shape(times, 3)); ++i) {
    const Shape path = PositionOf(i, Shape(times, 3));
    int64_t said = 0;
    bool fits = true;
    Approx logarithm;
    for (int64_t t = 0; t < times && fits; ++t) {
      logarithm = logarithm + x[(t * x.shape()[1] + sample) * 3 + path[t]];
      if (path[t] != a[4].integer && (t == 0 || path[t] != path[t - 1]))
        fits = said < lengths[sample] && targets.IntegerAt(first + said++) == path[t];
    }
    if (fits) visit(path, 2 * said - (times > 0 && path.back() != a[4].integer ? 1 : 0), Exp(logarithm));
  }
}

Approx LogOfChance(Approx chance) { return chance.value == 0 ? Approx(-INFINITY) : Log(chance); }

Fields Ctc(const Values& a) {
  const int64_t samples = std::ssize(a[2].ints);
  Field losses(Shape{samples});
  Field alphas(Shape{samples, 5, 5});
  for (int64_t n = 0; n < samples; ++n) {
    for (int64_t times = 0; times <= a[2].ints[n]; ++times) {
      ForEachPath(a, n, times, [&](const Shape& /*path*/, int64_t state, Approx chance) {
        if (times > 0)
          alphas[(n * 5 + times - 1) * 5 + state] = alphas[(n * 5 + times - 1) * 5 + state] + chance;
        if (times == a[2].ints[n] && state >= 2 * a[3].ints[n] - 1) losses[n] = losses[n] + chance;
      });
    }
    losses[n] = LogOfChance(losses[n]);
    losses[n].value = -losses[n].value;
  }
  return {losses, alphas.Map(LogOfChance)};
}

Values DrawCtcBackward(Drawing& d) {
  const Values a = DrawCtc(d);
  const int64_t samples = std::ssize(a[2].ints);
  return {d.Input({samples}),
          a[0],
          a[1],
          a[2],
          a[3],
          Unread(d.Input({samples})),
          Unread(d.Input({samples, 5, 5})),
          a[4],
          true,
          d.Result()};
}

Fields CtcBackward(const Values& a) {
  const Values forward = {a[1], a[2], a[3], a[4], a[7]};
  const Field x(a[1]);
  const int64_t samples = x.shape()[1];
  Field slopes(x.shape());
  for (int64_t n = 0; n < samples; ++n) {
    const int64_t times = a[3].ints[n];
    Approx total;
    Field through(Shape{5, 3});
    ForEachPath(forward, n, times, [&](const Shape& path, int64_t state, Approx chance) {
      if (state < 2 * a[4].ints[n] - 1) return;
      total = total + chance;
      for (int64_t t = 0; t < times; ++t) through[t * 3 + path[t]] = through[t * 3 + path[t]] + chance;
    });
    for (int64_t i = 0; i < times * 3 && total.value > 0; ++i) {
      const int64_t place = (i / 3 * samples + n) * 3 + i % 3;
      slopes[place] = Exp(x[place]) - through[i] / total;
    }
  }
  return {slopes * Field(a[0]).Along(1, 3)};
}

}  // namespace

std::vector<Row> LossRows() {
  return {
      ROW(MseLoss, (const aclTensor* self, const aclTensor* target, int64_t reduction, aclTensor* out),
          Loss().Forward(Squared)),
      ROW(L1Loss, (const aclTensor* self, const aclTensor* target, int64_t reduction, aclTensor* out),
          Loss().Forward(Absolute)),
      ROW(L1LossBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclTensor* target, int64_t reduction,
           aclTensor* gradInput),
          Loss().Backward(AbsoluteSlope)),
      ROW(SmoothL1Loss,
          (const aclTensor* self, const aclTensor* target, int64_t reduction, float beta, aclTensor* result),
          kSmooth.Forward(Smooth)),
      ROW(SmoothL1LossBackward,
          (const aclTensor* gradOut, const aclTensor* self, const aclTensor* target, int64_t reduction,
           float beta, aclTensor* gradInput),
          kSmooth.Backward(SmoothSlope)),
      ROW(SoftMarginLoss, (const aclTensor* self, const aclTensor* target, int64_t reduction, aclTensor* out),
          Loss().Forward(Margin)),
      ROW(SoftMarginLossBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclTensor* target, int64_t reduction,
           aclTensor* out),
          Loss().Backward(MarginSlope)),
      ROW(BinaryCrossEntropy,
          (const aclTensor* self, const aclTensor* target, const aclTensor* weight, int64_t reduction,
           aclTensor* out),
          kEntropy.Forward(Entropy)),
      ROW(BinaryCrossEntropyBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclTensor* target,
           const aclTensor* weightOptional, int64_t reduction, aclTensor* out),
          kEntropy.Backward(EntropySlope)),
      ROW(BinaryCrossEntropyWithLogits,
          (const aclTensor* self, const aclTensor* target, const aclTensor* weightOptional,
           const aclTensor* posWeightOptional, int64_t reduction, aclTensor* out),
          kLogitEntropy.Forward(LogitEntropy)),
      ROW(BinaryCrossEntropyWithLogitsBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclTensor* target,
           const aclTensor* weightOptional, const aclTensor* posWeightOptional, int64_t reduction,
           aclTensor* out),
          kLogitEntropy.Backward(LogitEntropySlope)),
      ROW(KlDiv,
          (const aclTensor* self, const aclTensor* target, int64_t reduction, bool logTarget, aclTensor* out),
          kDivergence.Forward(Divergence)),
      ROW(KlDivBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclTensor* target, int64_t reduction,
           bool logTarget, aclTensor* out),
          kDivergence.Backward(DivergenceSlope, /*reads_self=*/false)),
      ROW(KlDivTargetBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclTensor* target, int64_t reduction,
           bool logTarget, aclTensor* gradTarget),
          kDivergence.Backward(DivergenceTargetSlope)),
      ROW(NLLLoss,
          (const aclTensor* self, const aclTensor* target, const aclTensor* weight, int64_t reduction,
           int64_t ignoreIndex, aclTensor* out, aclTensor* totalWeightOut),
          Likelihood(1, 2)),
      ROW(NLLLossBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclTensor* target,
           const aclTensor* weight, int64_t reduction, int64_t ignoreIndex, const aclTensor* totalWeight,
           aclTensor* out),
          LikelihoodBackward(1, 2)),
      ROW(NLLLoss2d,
          (const aclTensor* self, const aclTensor* target, const aclTensor* weight, int64_t reduction,
           int64_t ignoreIndex, aclTensor* out, aclTensor* totalWeightOut),
          Likelihood(4, 4)),
      ROW(NLLLoss2dBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclTensor* target,
           const aclTensor* weight, int64_t reduction, int64_t ignoreIndex, aclTensor* totalWeight,
           aclTensor* out),
          LikelihoodBackward(4, 4)),
      ROW(CtcLoss,
          (const aclTensor* logProbs, const aclTensor* targets, const aclIntArray* inputLengths,
           const aclIntArray* targetlengths, int64_t blank, bool zeroInfinity, aclTensor* negLogLikelihoodOut,
           aclTensor* logAlphaOut),
          Composed(DrawCtc, Ctc)),
      ROW(CtcLossBackward,
          (const aclTensor* gradOut, const aclTensor* logProbs, const aclTensor* targets,
           const aclIntArray* inputLengths, const aclIntArray* targetLengths,
           const aclTensor* negLogLikelihood, const aclTensor* logAlpha, int64_t blank, bool zeroInfinity,
           aclTensor* out),
          Composed(DrawCtcBackward, CtcBackward)),
  };
}

}  // namespace foothill::test
