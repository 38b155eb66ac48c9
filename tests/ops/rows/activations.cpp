#include <numbers>

#include "aclnnop/aclnn_celu.h"
#include "aclnnop/aclnn_elu.h"
#include "aclnnop/aclnn_elu_backward.h"
#include "aclnnop/aclnn_geglu.h"
#include "aclnnop/aclnn_gelu.h"
#include "aclnnop/aclnn_gelu_backward.h"
#include "aclnnop/aclnn_gelu_backward_v2.h"
#include "aclnnop/aclnn_gelu_v2.h"
#include "aclnnop/aclnn_glu.h"
#include "aclnnop/aclnn_glu_backward.h"
#include "aclnnop/aclnn_hardshrink.h"
#include "aclnnop/aclnn_hardshrink_backward.h"
#include "aclnnop/aclnn_hardsigmoid.h"
#include "aclnnop/aclnn_hardsigmoid_backward.h"
#include "aclnnop/aclnn_hardswish.h"
#include "aclnnop/aclnn_hardswish_backward.h"
#include "aclnnop/aclnn_hardswish_backward_v2.h"
#include "aclnnop/aclnn_hardtanh_backward.h"
#include "aclnnop/aclnn_leaky_relu.h"
#include "aclnnop/aclnn_leaky_relu_backward.h"
#include "aclnnop/aclnn_logit_grad.h"
#include "aclnnop/aclnn_logsigmoid.h"
#include "aclnnop/aclnn_logsigmoid_backward.h"
#include "aclnnop/aclnn_mish.h"
#include "aclnnop/aclnn_mish_backward.h"
#include "aclnnop/aclnn_prelu.h"
#include "aclnnop/aclnn_prelu_backward.h"
#include "aclnnop/aclnn_relu.h"
#include "aclnnop/aclnn_sigmoid.h"
#include "aclnnop/aclnn_sigmoid_backward.h"
#include "aclnnop/aclnn_silu.h"
#include "aclnnop/aclnn_silu_backward.h"
#include "aclnnop/aclnn_softplus.h"
#include "aclnnop/aclnn_softplus_backward.h"
#include "aclnnop/aclnn_softshrink.h"
#include "aclnnop/aclnn_softshrink_backward.h"
#include "aclnnop/aclnn_swi_glu.h"
#include "aclnnop/aclnn_tanh.h"
#include "aclnnop/aclnn_tanh_backward.h"
#include "aclnnop/aclnn_threshold.h"
#include "aclnnop/aclnn_threshold_backward.h"
#include "ops/table/composed.h"
#include "ops/table/formula.h"

namespace foothill::test {
namespace {

Real Logistic(Real x) { return 1 / (1 + std::exp(-x)); }

// The tanh form of GELU is x times the logistic function of this.
Real GeluArgument(Real x) {
  return 2 * std::sqrt(2 / std::numbers::pi_v<Real>) * (x + 0.044715L * x * x * x);
}

// Where x is negative, rounding the argument of the exponential costs accuracy.
Near Gelu(Real x, bool tanh_form, Real factor = 1) {
  const Real value = factor * (tanh_form ? x * Logistic(GeluArgument(x))
                                         : x * std::erfc(-x / std::numbers::sqrt2_v<Real>) / 2);
  return {value, value * (1 + (x > 0 ? 0 : tanh_form ? -GeluArgument(x) : x * x) / 2)};
}

Near Softplus(Real x, Real beta, Real threshold) {
  const Real value = x * beta > threshold ? x : std::log1p(std::exp(x * beta)) / beta;
  return {value, value * (1 - std::fmin(x * beta, 0) / 4)};
}

// The slope of x logistic(u). Its terms cancel near one x, and 1 - logistic(u) is lost as u nears 40.
Near Slope(Real gradient, Real x, Real u, Real du) {
  const Real s = Logistic(u);
  const Real terms = u > 40 ? 1 : (1 + std::fabs(x * du)) * (1 - std::fmin(u, 0) / 2);
  return {gradient * s * (1 + x * Logistic(-u) * du), gradient * s * terms};
}

Near GeluSlope(Real gradient, Real x) {
  return Slope(gradient, x, GeluArgument(x),
               2 * std::sqrt(2 / std::numbers::pi_v<Real>) * (1 + 3 * 0.044715L * x * x));
}

template <class T>
T HardSigmoid(T x) {
  return x <= -3 ? 0 : x >= 3 ? 1 : (x + 3) / 6;
}

// Each formula gives one output, of the gate x, the other half y, and `approximate` as z.
Behaviour Gate(const std::vector<Formula>& outputs, bool left_by_default) {
  const auto draw = [=](const Row& row, Random& random, const Trial& trial) {
    const Shape half = WithRank(trial.shape, 1);
    Shape whole = half;
    whole[AxisOf(half, trial.dim)] *= 2;
    Values values = {In(Self(random, trial, whole), kFloatingTypes), trial.dim};
    while (values.size() + outputs.size() < row.parameters.size()) values.emplace_back(random.Between(0, 1));
    values.resize(row.parameters.size(), Out(trial.out_type.value_or(trial.type), half));
    return values;
  };
  const auto expect = [=](const Row& row, const Values& arguments) {
    const Shape& shape = arguments.back().tensor().shape();
    const size_t axis = AxisOf(shape, arguments[1].integer);
    const bool left = row.parameters.size() > 5 ? arguments[3].integer != 0 : left_by_default;
    const auto half = [&](bool first) {
      return In(Rearranged(arguments[0].tensor(), shape, [&](Shape& position) {
        position[axis] += first ? 0 : shape[axis];
        return true;
      }));
    };
    std::vector<Expected> results;
    results.reserve(outputs.size());
    for (const Formula& output : outputs)
      results.push_back(
          output.Expect({half(left), half(!left), arguments[2].integer}, {false, false, false}));
    return results;
  };
  return {.types = kFloatingTypes, .draw = draw, .expect = expect};
}

Near Mish(Real x) {
  const Real value = x * std::tanh(Softplus(x, 1, 100).value);
  return {value, value * (1 - std::fmin(x, 0) / 4)};
}

Near MishSlope(Real gradient, Real x) {
  const Real t = std::tanh(Softplus(x, 1, 100).value);
  return {gradient * (t + x * Logistic(x) * (1 - t * t)), gradient * (t + std::fabs(x) * Logistic(x))};
}

Near ExactGeluSlope(Real gradient, Real x) {
  const Real below = std::erfc(-x / std::numbers::sqrt2_v<Real>) / 2;
  const Real bump = x * std::exp(-x * x / 2) / std::sqrt(2 * std::numbers::pi_v<Real>);
  return {gradient * (below + bump), gradient * (below + std::fabs(bump)) * (1 + std::fmin(x * x, 1600) / 2)};
}

// The formula has the tanh form for a z of 1.
Behaviour NamingItsForm(const Formula& formula) {
  Value tanh("tanh");
  tanh.number = 1;
  return formula.Choosing({{"none", tanh}});
}

// The formula is not given the argument at `place`.
Behaviour WithBuffer(const Formula& formula, size_t place) {
  Behaviour behaviour = formula;
  const auto shorter = [=](Row row) {
    row.parameters.erase(row.parameters.begin() + place);
    return row;
  };
  behaviour.draw = [=, draw = behaviour.draw](const Row& row, Random& random, const Trial& trial) {
    Values values = draw(shorter(row), random, trial);
    values.insert(values.begin() + place, Absent());
    return values;
  };
  behaviour.expect = [=, expect = behaviour.expect](const Row& row, Values arguments) {
    arguments.erase(arguments.begin() + place);
    return expect(shorter(row), arguments);
  };
  return behaviour;
}

Values DrawEluBackward(Drawing& d) {
  return {d.Input(), d.Number(0.5, 2), d.Number(0.5, 2), d.Number(0.5, 2), d.Flag(), d.Input(), d.Result()};
}

Fields EluBackward(const Values& a) {
  const Real negative = NumberIn(a[1]) * NumberIn(a[2]);
  const Real inner = NumberIn(a[3]);
  const auto slope = [&](Approx x) {
    return x.value > 0 ? Approx(NumberIn(a[2]))
                       : (a[4].integer != 0 ? x + negative : Exp(x * inner) * negative) * inner;
  };
  return {Field(a[0]) * Field(a[5]).Map(slope)};
}

Values DrawGluBackward(Drawing& d) {
  const Shape half = WithRank(d.shape(), 1);
  Shape whole = half;
  whole[AxisOf(half, d.dim())] *= 2;
  return {d.Input(half), d.Input(whole), d.dim(), d.Result()};
}

Fields GluBackward(const Values& a) {
  const Field gradient(a[0]);
  const Field self(a[1]);
  const Fibers halves(gradient.shape(), a[2].integer);
  const Fibers wholes(self.shape(), a[2].integer);
  Field result(self.shape());
  for (int64_t fiber = 0; fiber < halves.count; ++fiber) {
    for (int64_t j = 0; j < halves.length; ++j) {
      const int64_t x = wholes.At(fiber, j);
      const int64_t gate = wholes.At(fiber, halves.length + j);
      const Approx share = 1 / (1 + Exp(0 - self[gate]));
      result[x] = gradient[halves.At(fiber, j)] * share;
      result[gate] = result[x] * self[x] * (1 - share);
    }
  }
  return {result};
}

Value DrawSlopes(Drawing& d) { return d.Second({d.shape().size() > 1 && !d.Flag() ? d.shape()[1] : 1}); }

// Of the input, and of the weight.
Fields PreluSlopes(const Field& x, const Field& weight) {
  const auto of_input = [](Approx value, Approx slope) { return value.value > 0 ? Approx(1) : slope; };
  return {Zip(x, weight.Along(1, x.shape().size()), of_input),
          x.Map([](Approx value) { return value.value > 0 ? Approx() : value; })};
}

Fields PreluBackward(const Values& a) {
  const Field weight(a[2]);
  const Fields slopes = PreluSlopes(a[1], weight);
  return {
      slopes[0] * a[0],
      (slopes[1] * a[0]).SumTo(weight.Along(1, slopes[0].shape().size()).shape()).Reshaped(weight.shape())};
}

}  // namespace

std::vector<Row> ActivationRows() {
  const Formula tanh = WITHIN(3, 1, std::tanh(x)).InFloat();
  const Formula sigmoid = WITHIN(3, 1, Logistic(x)).InFloat();
  const Formula elu = WITHIN(4, 1, x > 0 ? z * x : y * z * std::expm1(w * x)).On(kFloatingTypes);
  const Formula relu = EXACTLY(1, x < 0 ? 0 : x).On(NumberTypes());
  const Formula leaky_relu = EXACTLY(1, x > 0 ? x : x * y).On(kFloatingTypes);
  const Formula threshold = EXACTLY(1, x <= y ? z : x).On(NumberTypes());
  const Formula hardsigmoid = EXACTLY(1, HardSigmoid(x)).InFloat();
  const Formula hardswish = EXACTLY(1, x * HardSigmoid(x)).On(kFloatingTypes);
  const Behaviour geglu = Gate({WITHIN(5.5, 2, Gelu(x, z == 1, y)).Factored(), WITHIN(5, 2, Gelu(x, z == 1))},
                               /*left_by_default=*/false);
  const Formula mish = WITHIN(8, 1, Mish(x)).On(kFloatingTypes);
  const Formula celu = WITHIN(5, 1, x > 0 ? x : y * std::expm1(x / y)).On(kFloatingTypes);
  const Formula log_sigmoid = WITHIN(5, 1, -Softplus(-x, 1, 100).value).On(kFloatingTypes);
  const Formula outside = EXACTLY(2, -z <= y && y <= z ? 0 : x).On(kFloatingTypes);
  return {
      ROW(Tanh, (const aclTensor* self, aclTensor* out), tanh),
      ROW(InplaceTanh, (aclTensor * selfRef), tanh.Taking(kFloatingTypes)),
      ROW(Sigmoid, (const aclTensor* self, aclTensor* out), sigmoid),
      ROW(InplaceSigmoid, (aclTensor * selfRef), sigmoid.Taking(kFloatingTypes)),
      ROW(Silu, (const aclTensor* self, aclTensor* out), WITHIN(3.5, 1, x * Logistic(x)).On(kFloatingTypes)),
      ROW(Gelu, (const aclTensor* self, aclTensor* out), WITHIN(5, 1, Gelu(x, true)).On(kFloatingTypes)),
      ROW(GeluV2, (const aclTensor* x, int64_t approximate, aclTensor* y),
          WITHIN(5, 1, Gelu(x, y == 1)).On(kFloatingTypes).Choosing({{0, 1}})),
      ROW(Softplus,
          (const aclTensor* self, const aclScalar* beta, const aclScalar* threshold, aclTensor* out),
          WITHIN(5, 1, Softplus(x, y, z)).On(kFloatingTypes)),
      ROW(Elu,
          (const aclTensor* self, const aclScalar* alpha, const aclScalar* scale, const aclScalar* inputScale,
           aclTensor* out),
          elu),
      ROW(InplaceElu,
          (aclTensor * selfRef, const aclScalar* alpha, const aclScalar* scale, const aclScalar* inputScale),
          elu),
      ROW(Relu, (const aclTensor* self, const aclTensor* out), relu),
      ROW(InplaceRelu, (aclTensor * selfRef), relu),
      ROW(LeakyRelu, (const aclTensor* self, const aclScalar* negativeSlope, aclTensor* out), leaky_relu),
      ROW(InplaceLeakyRelu, (aclTensor * selfRef, const aclScalar* negativeSlope), leaky_relu),
      ROW(Threshold,
          (const aclTensor* self, const aclScalar* threshold, const aclScalar* value, aclTensor* out),
          threshold),
      ROW(InplaceThreshold, (aclTensor * selfRef, const aclScalar* threshold, const aclScalar* value),
          threshold),
      ROW(Hardsigmoid, (const aclTensor* self, aclTensor* out), hardsigmoid),
      ROW(InplaceHardsigmoid, (const aclTensor* self), hardsigmoid.Taking(kFloatingTypes)),
      ROW(Hardswish, (const aclTensor* self, const aclTensor* out), hardswish),
      ROW(InplaceHardswish, (const aclTensor* self), hardswish),
      ROW(SwiGlu, (const aclTensor* x, int64_t dim, const aclTensor* out),
          Gate({WITHIN(4, 2, x * Logistic(x) * y).Factored()}, /*left_by_default=*/true)),
      ROW(GeGlu,
          (const aclTensor* self, int64_t dim, int64_t approximate, aclTensor* out, aclTensor* outGelu),
          geglu),
      ROW(GeGluV3,
          (const aclTensor* self, int64_t dim, int64_t approximate, bool activateLeft, aclTensor* out,
           aclTensor* outGelu),
          geglu.Exercising(Routes::kBlocks)),
      ROW(TanhBackward, (const aclTensor* gradOutput, const aclTensor* output, aclTensor* gradInput),
          EXACTLY(2, x * (1 - y * y)).On(kFloatingTypes)),
      ROW(SiluBackward, (const aclTensor* gradOutput, const aclTensor* self, aclTensor* gradInput),
          WITHIN(5, 2, Slope(x, y, y, 1)).On(kFloatingTypes).Factored()),
      ROW(GeluBackward, (const aclTensor* gradOutput, const aclTensor* self, const aclTensor* gradInput),
          WITHIN(6, 2, GeluSlope(x, y)).On(kFloatingTypes).Factored()),
      ROW(ThresholdBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclScalar* threshold, aclTensor* out),
          EXACTLY(2, y <= z ? 0 : x).On(NumberTypes())),
      ROW(Celu, (const aclTensor* self, const aclScalar* alpha, aclTensor* out), celu),
      ROW(InplaceCelu, (aclTensor * selfRef, const aclScalar* alpha), celu),
      ROW(Mish, (const aclTensor* self, aclTensor* out), mish),
      ROW(InplaceMish, (aclTensor * selfRef), mish),
      ROW(LogSigmoid, (const aclTensor* self, aclTensor* out), log_sigmoid),
      ROW(LogSigmoidForward, (const aclTensor* self, aclTensor* out, aclTensor* buffer),
          WithBuffer(log_sigmoid, 2)),
      ROW(Hardshrink, (const aclTensor* self, const aclScalar* lambd, aclTensor* out),
          EXACTLY(1, -y <= x && x <= y ? 0 : x).On(kFloatingTypes)),
      ROW(Softshrink, (const aclTensor* self, const aclScalar* lambd, aclTensor* out),
          WITHIN(1, 1,
                 Near(x > y    ? x - y
                      : x < -y ? x + y
                               : x * 0,
                      x))
              .On(kFloatingTypes)),
      ROW(Prelu, (const aclTensor* self, const aclTensor* weight, aclTensor* out),
          Composed(
              [](Drawing& d) -> Values {
                return {d.Input(), DrawSlopes(d), d.Result()};
              },
              [](const Values& a) -> Fields { return {PreluSlopes(a[0], a[1])[0] * a[0]}; })
              .OnCuda()),
      ROW(Glu, (const aclTensor* self, int64_t dim, const aclTensor* out),
          Gate({WITHIN(4, 2, x * Logistic(y)).Factored()}, /*left_by_default=*/true)),
      ROW(GluBackward, (const aclTensor* gradOut, const aclTensor* self, int64_t dim, const aclTensor* out),
          Composed(DrawGluBackward, GluBackward).OnCuda()),
      ROW(PreluBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclTensor* weight, aclTensor* gradInput,
           aclTensor* gradWeight),
          Composed(
              [](Drawing& d) -> Values {
                return {d.Input(), d.Input(), DrawSlopes(d), d.Result(), d.Result()};
              },
              PreluBackward)),
      ROW(GeluBackwardV2,
          (const aclTensor* gradOutput, const aclTensor* self, char* approximate, aclTensor* gradInput),
          NamingItsForm(
              WITHIN(6, 2, z == 1 ? GeluSlope(x, y) : ExactGeluSlope(x, y)).On(kFloatingTypes).Factored())),
      ROW(SigmoidBackward, (const aclTensor* gradOutput, const aclTensor* output, aclTensor* gradInput),
          EXACTLY(2, x * (1 - y) * y).On(kFloatingTypes)),
      ROW(LeakyReluBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclScalar* negativeSlope,
           bool selfIsResult, aclTensor* out),
          EXACTLY(3, y > 0 ? x : x * z)
              .On(kFloatingTypes)
              .Choosing({{false}})
              .Adjusted([](Random&, Values& values) { values[2].accepted = RealTypes(); })),
      ROW(EluBackward,
          (const aclTensor* gradOutput, const aclScalar* alpha, const aclScalar* scale,
           const aclScalar* inputScale, bool isResult, const aclTensor* selfOrResult, aclTensor* gradInput),
          Composed(DrawEluBackward, EluBackward).OnCuda()),
      ROW(HardtanhBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclScalar* min, const aclScalar* max,
           aclTensor* out),
          EXACTLY(2, y <= z || y >= w ? 0 : x).On(kFloatingTypes)),
      ROW(HardsigmoidBackward, (const aclTensor* gradOutput, const aclTensor* self, aclTensor* out),
          EXACTLY(2, std::fabs(y) < 3 ? x / 6 : 0).On(kFloatingTypes)),
      ROW(HardswishBackward, (const aclTensor* gradOutput, const aclTensor* self, aclTensor* out),
          EXACTLY(2, y < -3  ? 0
                     : y > 3 ? x
                             : x * (y / 3 + T{0.5}))
              .On(kFloatingTypes)),
      ROW(HardswishBackwardV2, (const aclTensor* gradOutput, const aclTensor* self, aclTensor* out),
          EXACTLY(2, y <= -3  ? 0
                     : y >= 3 ? x
                              : x * (y / 3 + T{0.5}))
              .On(kFloatingTypes)),
      ROW(HardshrinkBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclScalar* lambd, aclTensor* gradInput),
          outside),
      ROW(SoftshrinkBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclScalar* lambda, aclTensor* gradInput),
          outside),
      ROW(SoftplusBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclScalar* beta,
           const aclScalar* threshold, aclTensor* gradInput),
          WITHIN(5, 2,
                 Near(y * z > w ? x : x * Logistic(y * z), x * Logistic(y * z) * (1 + std::fabs(y * z))))
              .On(kFloatingTypes)
              .Factored()),
      ROW(MishBackward, (const aclTensor* gradOutput, const aclTensor* self, aclTensor* gradInput),
          WITHIN(12, 2, MishSlope(x, y)).On(kFloatingTypes).Factored()),
      ROW(LogSigmoidBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclTensor* buffer, aclTensor* gradInput),
          WithBuffer(WITHIN(4, 2, x * Logistic(-y)).On(kFloatingTypes).Factored(), 2)),
      ROW(LogitGrad, (const aclTensor* x, const aclTensor* dy, double eps, const aclTensor* out),
          EXACTLY(2, z < 0 && (x < 0 || x > 1)       ? NAN
                     : z > 0 && (x < z || x > 1 - z) ? 0
                                                     : y / (x * (1 - x)))
              .On(kFloatingTypes)
              .Choosing({{-1.0, 0.125}})),
  };
}

}  // namespace foothill::test
