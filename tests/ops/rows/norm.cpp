#include <span>

#include "aclnnop/aclnn_add_rms_norm.h"
#include "aclnnop/aclnn_group_norm.h"
#include "aclnnop/aclnn_layer_norm.h"
#include "aclnnop/aclnn_rms_norm.h"
#include "ops/table/estimate.h"

namespace foothill::test {
namespace {

// Over runs of `length` elements. The weight and the bias have x's shape, or none.
struct Normalised {
  Normalised(const HostTensor& x, int64_t length, const Shape& statistics, bool centres, Real epsilon,
             const std::vector<Real>& weight, const std::vector<Real>& bias)
      : out(x.shape()), mean(statistics), rstd(statistics) {
    const std::vector<Real> values = RealsOf(x);
    for (int64_t row = 0; row < Count(statistics); ++row) {
      const std::span run(values.begin() + row * length, length);
      Sum sum;
      for (const Real value : run) sum.Add(value);
      const Real centre = centres ? sum.total / length : 0;
      Real squares = 0;
      for (const Real value : run) squares += (value - centre) * (value - centre);
      const Real scale = 1 / std::sqrt(squares / length + epsilon);
      const Real centre_error = centres ? (length + 4) * DBL_EPSILON * sum.magnitude / length +
                                              0x1p-47 * std::fabs(centre) + FLT_TRUE_MIN
                                        : 0;
      mean.Set(row, centre, centre_error);
      rstd.Set(row, scale, kFloatRounding * scale);
      for (int64_t i = row * length; i < (row + 1) * length; ++i) {
        const Real factor = weight.empty() ? 1 : weight[i];
        const Real term = bias.empty() ? 0 : bias[i];
        const Real scaled = (values[i] - centre) * scale * factor;
        const Real magnitude = std::fabs(scaled) + std::fabs(term);
        // Whether a tiny number has become 0 decides what an infinite weight makes of it.
        if (std::isinf(factor) || magnitude > FLT_MAX / 2) {
          out.AllowAnything(i);
        } else {
          out.Set(i, scaled + term,
                  8 * kFloatRounding * magnitude + (centre_error * scale + FLT_TRUE_MIN) * std::fabs(factor) +
                      FLT_TRUE_MIN);
        }
      }
    }
  }

  Estimate out;
  Estimate mean;
  Estimate rstd;
};

std::vector<Real> Spread(const Value& factors, const Shape& shape) {
  return factors.tensors.empty() ? std::vector<Real>() : RealsOf(Expanded(factors.tensor(), shape));
}

// The oracle's results for the outputs that are not null.
std::vector<Expected> Given(std::initializer_list<std::pair<const Value&, Expected>> outputs) {
  std::vector<Expected> results;
  for (const auto& [output, result] : outputs)
    if (!output.tensors.empty()) results.push_back(result);
  return results;
}

struct LastAxes {
  LastAxes(Random& random, const Trial& trial) : shape(WithRank(trial.shape, 1)), statistics(shape) {
    const int64_t first = trial.mixed ? random.Between(0, std::ssize(shape) - 1) : std::ssize(shape) - 1;
    row.assign(shape.begin() + first, shape.end());
    std::fill(statistics.begin() + first, statistics.end(), 1);
    short_statistics.assign(shape.begin(), shape.begin() + first);
    epsilon = trial.mixed ? random.Pick<double>({0, 1e-6, 10}) : 0.25;
  }

  Shape shape;
  Shape statistics;
  Shape short_statistics;
  Shape row;
  double epsilon;
};

Values DrawRmsNorm(const Row& /*row*/, Random& random, const Trial& trial) {
  const LastAxes axes(random, trial);
  return {
      In(Self(random, trial, axes.shape), {}), FloatInput(random, trial, axes.row), axes.epsilon,
      Out(trial.type, axes.shape, {}),
      Out(ACL_FLOAT, trial.mixed && random.OneIn(2) ? axes.short_statistics : axes.statistics, {ACL_FLOAT})};
}

Normalised RmsNorm(const HostTensor& x, const Value& gamma, const Value& epsilon, const Value& rstd) {
  const Shape rows(x.shape().begin(), x.shape().end() - std::ssize(gamma.tensor().shape()));
  return {x,
          gamma.tensor().size(),
          rstd.tensors.empty() ? rows : rstd.tensor().shape(),
          /*centres=*/false,
          epsilon.number,
          Spread(gamma, x.shape()),
          {}};
}

std::vector<Expected> ExpectRmsNorm(const Row& /*row*/, const Values& arguments) {
  const Normalised result = RmsNorm(arguments[0].tensor(), arguments[1], arguments[2], arguments[4]);
  return {result.out, result.rstd};
}

Values DrawAddRmsNorm(const Row& row, Random& random, const Trial& trial) {
  const Values plain = DrawRmsNorm(row, random, trial);
  Value sum = Optional(random, trial, plain[3]);
  sum.quirks.may_be_the_same_as = "yOut";
  return {plain[0], In(Self(random, trial, plain[0].tensor().shape()), {}),
          plain[1], plain[2],
          plain[3], Optional(random, trial, plain[4]),
          sum};
}

std::vector<Expected> ExpectAddRmsNorm(const Row& /*row*/, const Values& arguments) {
  HostTensor sum = arguments[0].tensor();
  for (int64_t i = 0; i < sum.size(); ++i)
    sum.Set(i,
            static_cast<float>(sum.Get(i).real()) + static_cast<float>(arguments[1].tensor().Get(i).real()));
  const Normalised result = RmsNorm(sum, arguments[2], arguments[3], arguments[5]);
  return Given({{arguments[4], result.out},
                {arguments[5], result.rstd},
                {arguments[6], {.value = sum, .any_nan = true}}});
}

Value Statistic(Random& random, const Trial& trial, const Shape& shape) {
  return Out(SecondType(random, trial, kFloatOrHalf), shape, kFloatOrHalf);
}

Values DrawLayerNorm(const Row& /*row*/, Random& random, const Trial& trial) {
  const LastAxes axes(random, trial);
  const auto factors = [&] { return Optional(random, trial, FloatInput(random, trial, axes.row)); };
  const auto statistic = [&] { return Optional(random, trial, Statistic(random, trial, axes.statistics)); };
  return {In(Self(random, trial, axes.shape), {}), axes.row,    factors(),  factors(), axes.epsilon,
          Out(trial.type, axes.shape, {}),         statistic(), statistic()};
}

std::vector<Expected> ExpectLayerNorm(const Row& /*row*/, const Values& arguments) {
  const HostTensor& x = arguments[0].tensor();
  Shape statistics = x.shape();
  std::fill(statistics.end() - std::ssize(arguments[1].ints), statistics.end(), 1);
  const Normalised result(x, Count(arguments[1].ints), statistics, /*centres=*/true, arguments[4].number,
                          Spread(arguments[2], x.shape()), Spread(arguments[3], x.shape()));
  return Given({{arguments[5], result.out}, {arguments[6], result.mean}, {arguments[7], result.rstd}});
}

Values DrawGroupNorm(const Row& /*row*/, Random& random, const Trial& trial) {
  const Shape shape = WithRank(trial.shape, 2);
  int64_t groups = trial.mixed ? random.Between(1, std::max<int64_t>(shape[1], 1)) : 2;
  while (shape[1] % groups != 0) --groups;
  const auto factors = [&] { return Optional(random, trial, FloatInput(random, trial, {shape[1]})); };
  Value mean = Statistic(random, trial, {shape[0], groups});
  mean.quirks.may_be_misaligned = true;
  Value rstd = mean;
  rstd.quirks.may_overlap = "meanOut";
  return {In(Self(random, trial, shape), {}),
          factors(),
          factors(),
          shape[0],
          shape[1],
          Count(Shape(shape.begin() + 2, shape.end())),
          groups,
          0.25,
          Out(trial.type, shape, {}),
          mean,
          rstd};
}

std::vector<Expected> ExpectGroupNorm(const Row& /*row*/, const Values& arguments) {
  const HostTensor& x = arguments[0].tensor();
  const int64_t channels = arguments[4].integer;
  const int64_t area = arguments[5].integer;
  const int64_t groups = arguments[6].integer;
  const auto by_channel = [&](const Value& factors) {
    std::vector<Real> spread(factors.tensors.empty() ? 0 : x.size());
    for (int64_t i = 0; i < std::ssize(spread); ++i)
      spread[i] = factors.tensor().Get(i / area % channels).real();
    return spread;
  };
  const Normalised result(x, channels / groups * area, {x.shape()[0], groups}, /*centres=*/true,
                          arguments[7].number, by_channel(arguments[1]), by_channel(arguments[2]));
  return {result.out, result.mean, result.rstd};
}

Behaviour Normalises(const decltype(Behaviour::draw)& draw, const decltype(Behaviour::expect)& expect) {
  return {.types = kFloatOrHalf, .out_types = {}, .draw = draw, .expect = expect, .on_cuda = false};
}

}  // namespace

std::vector<Row> NormRows() {
  return {
      ROW(RmsNorm,
          (const aclTensor* x, const aclTensor* gamma, double epsilon, const aclTensor* yOut,
           const aclTensor* rstdOut),
          Normalises(DrawRmsNorm, ExpectRmsNorm)),
      ROW(AddRmsNorm,
          (const aclTensor* x1, const aclTensor* x2, const aclTensor* gamma, double epsilon, aclTensor* yOut,
           aclTensor* rstdOut, aclTensor* xOut),
          Normalises(DrawAddRmsNorm, ExpectAddRmsNorm)),
      ROW(LayerNorm,
          (const aclTensor* input, const aclIntArray* normalizedShape, const aclTensor* weightOptional,
           const aclTensor* biasOptional, double eps, aclTensor* out, aclTensor* meanOutOptional,
           aclTensor* rstdOutOptional),
          Normalises(DrawLayerNorm, ExpectLayerNorm)),
      ROW(GroupNorm,
          (const aclTensor* self, const aclTensor* gamma, const aclTensor* beta, int64_t N, int64_t C,
           int64_t HxW, int64_t group, double eps, aclTensor* out, aclTensor* meanOut, aclTensor* rstdOut),
          Normalises(DrawGroupNorm, ExpectGroupNorm)),
  };
}

}  // namespace foothill::test
