#include <numbers>

#include "aclnnop/aclnn_elu.h"
#include "aclnnop/aclnn_geglu.h"
#include "aclnnop/aclnn_gelu.h"
#include "aclnnop/aclnn_gelu_backward.h"
#include "aclnnop/aclnn_gelu_v2.h"
#include "aclnnop/aclnn_hardsigmoid.h"
#include "aclnnop/aclnn_hardswish.h"
#include "aclnnop/aclnn_leaky_relu.h"
#include "aclnnop/aclnn_relu.h"
#include "aclnnop/aclnn_sigmoid.h"
#include "aclnnop/aclnn_silu.h"
#include "aclnnop/aclnn_silu_backward.h"
#include "aclnnop/aclnn_softplus.h"
#include "aclnnop/aclnn_swi_glu.h"
#include "aclnnop/aclnn_tanh.h"
#include "aclnnop/aclnn_tanh_backward.h"
#include "aclnnop/aclnn_threshold.h"
#include "aclnnop/aclnn_threshold_backward.h"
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
  };
}

}  // namespace foothill::test
