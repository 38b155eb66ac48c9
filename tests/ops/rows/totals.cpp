// The reductions that add up.
#include <algorithm>

#include "aclnnop/aclnn_logsoftmax.h"
#include "aclnnop/aclnn_mean.h"
#include "aclnnop/aclnn_norm.h"
#include "aclnnop/aclnn_reduce_sum.h"
#include "aclnnop/aclnn_softmax_cross_entropy_with_logits.h"
#include "ops/table/composed.h"

namespace foothill::test {
namespace {

// For each result, the elements that go into it.
std::vector<Shape> Groups(const Shape& shape, const Shape& dims) {
  const Shape kept = ReducedShape(shape, dims, true);
  Shape strides = DenseStrides(kept);
  for (size_t d = 0; d < kept.size(); ++d) strides[d] *= kept[d] == 1 ? 0 : 1;
  std::vector<Shape> groups(Count(kept));
  ForEachOffset(shape, strides, [&](int64_t i, int64_t result) { groups[result].push_back(i); });
  return groups;
}

// `middle` is the argument between `keepDim` and the output.
Values DrawReduction(Random& random, const Trial& trial, const Value& middle, aclDataType result) {
  const Shape dims = DrawDims(random, trial);
  const bool keeps = trial.mixed && random.OneIn(2);
  return {In(Self(random, trial)), dims, keeps, middle,
          Out(trial.out_type.value_or(result), ReducedShape(trial.shape, dims, keeps))};
}

Expected ExactTotals(const HostTensor& terms, const std::vector<Shape>& groups, const Shape& shape) {
  const HostTensor wide = Converted(terms, ACL_INT64);
  HostTensor totals(ACL_INT64, shape);
  for (int64_t i = 0; i < totals.size(); ++i) {
    for (const int64_t member : groups[i]) totals.SetBits(i, totals.Bits(i) + wide.Bits(member));
  }
  return {Converted(totals, terms.type())};
}

// Summed in double, and rounded once.
Expected Totals(const Values& arguments, aclDataType dtype, bool averages) {
  const HostTensor terms = Converted(arguments[0].tensor(), dtype);
  const std::vector<Shape> groups = Groups(terms.shape(), arguments[1].ints);
  const Shape shape = ReducedShape(terms.shape(), arguments[1].ints, arguments[2].integer != 0);
  if (Info(dtype).IsIntegral()) return ExactTotals(terms, groups, shape);
  Estimate estimate(shape);
  for (int64_t i = 0; i < Count(shape); ++i) {
    Sum real;
    Sum imaginary;
    for (const int64_t member : groups[i]) {
      real.Add(terms.Get(member).real());
      imaginary.Add(terms.Get(member).imag());
    }
    const Real divisor = averages ? real.count : 1;
    const auto error = [&](const Sum& sum) {
      return sum.magnitude > DBL_MAX / 2
                 ? INFINITY
                 : (sum.count + 2) * DBL_EPSILON * sum.magnitude / divisor + DBL_TRUE_MIN;
    };
    estimate.Set(i, real.total / divisor, error(real), real.count == 0 ? 0 : imaginary.total / divisor,
                 real.count == 0 ? 0 : error(imaginary));
  }
  return estimate.As(dtype);
}

Behaviour Adds(bool averages) {
  const Types dtypes = averages ? Joined(kFloatingTypes, {ACL_COMPLEX64, ACL_COMPLEX128}) : NumericTypes();
  const auto draw = [=](const Row& /*row*/, Random& random, const Trial& trial) {
    const aclDataType second = SecondType(random, trial, dtypes);
    const aclDataType dtype = std::ranges::count(dtypes, second) > 0 ? second : ACL_FLOAT;
    return DrawReduction(random, trial, dtype, dtype);
  };
  const auto expect = [=](const Row& /*row*/, const Values& arguments) {
    return std::vector{Totals(arguments, static_cast<aclDataType>(arguments[3].integer), averages)};
  };
  return {.types = NumericTypes(), .draw = draw, .expect = expect, .on_cuda = false};
}

aclDataType MeanType(aclDataType type) { return Info(type).IsIntegral() ? ACL_DOUBLE : type; }

Values DrawMeanV2(const Row& /*row*/, Random& random, const Trial& trial) {
  Values values = DrawReduction(random, trial, trial.mixed && random.OneIn(2), trial.type);
  if (values[1].ints.empty() && values[3].integer != 0)
    values[4] = Out(values[4].tensor().type(), trial.shape);
  return values;
}

std::vector<Expected> ExpectMeanV2(const Row& /*row*/, const Values& arguments) {
  if (arguments[1].ints.empty() && arguments[3].integer != 0) return {{arguments[0].tensor()}};
  return {Totals(arguments, MeanType(arguments[0].tensor().type()), /*averages=*/true)};
}

Values DrawNorm(const Row& /*row*/, Random& random, const Trial& trial) {
  const Real p = trial.mixed ? random.Pick<Real>({0, 1, 2, 3, 0.5, -1, -2, INFINITY, -INFINITY}) : 2;
  const Values plain = DrawReduction(random, trial, {}, trial.type);
  return {In(plain[0].tensor(), kFloatOrHalf), In(Scalar(ACL_FLOAT, p), RealTypes()), plain[1], plain[2],
          Out(plain[4].tensor().type(), plain[4].tensor().shape(), kFloatingTypes)};
}

Real ExactNorm(const std::vector<Real>& x, const Shape& members, Real p) {
  Real total = p == -INFINITY ? INFINITY : 0;
  for (const int64_t member : members) {
    const Real size = std::fabs(x[member]);
    if (std::isnan(size) && p != 0) return NAN;
    total = p == INFINITY    ? std::max(total, size)
            : p == -INFINITY ? std::min(total, size)
                             : total + (p == 0   ? Real{size != 0 ? 1.0 : 0.0}
                                        : p == 2 ? size * size
                                                 : std::pow(size, p));
  }
  return std::isinf(p) || p == 0 ? total : std::pow(total, 1 / p);
}

std::vector<Expected> ExpectNorm(const Row& /*row*/, const Values& arguments) {
  const std::vector<Real> x = RealsOf(arguments[0].tensor());
  const std::vector<Shape> groups = Groups(arguments[0].tensor().shape(), arguments[2].ints);
  Estimate estimate(
      ReducedShape(arguments[0].tensor().shape(), arguments[2].ints, arguments[3].integer != 0));
  for (int64_t i = 0; i < std::ssize(groups); ++i) {
    const Real norm = ExactNorm(x, groups[i], arguments[1].tensor().Get(0).real());
    estimate.Set(i, norm, std::isinf(norm) ? 0 : norm * (2 * groups[i].size() + 200) * DBL_EPSILON);
  }
  return {estimate};
}

struct LogSoftmax {
  LogSoftmax(const HostTensor& self, int64_t dim) : values(RealsOf(self)), errors(values.size()) {
    const Real rounding = self.type() == ACL_DOUBLE ? DBL_EPSILON / 2 : kFloatRounding;
    const Real largest = self.type() == ACL_DOUBLE ? DBL_MAX : FLT_MAX;
    const Fibers fibers(self.shape(), dim);
    for (int64_t fiber = 0; fiber < fibers.count; ++fiber) {
      Real peak = -INFINITY;
      Real sum = 0;
      for (int64_t j = 0; j < fibers.length; ++j) peak = std::max(peak, values[fibers.At(fiber, j)]);
      for (int64_t j = 0; j < fibers.length; ++j) sum += std::exp(values[fibers.At(fiber, j)] - peak);
      const Real log_sum = std::log(sum);
      for (int64_t j = 0; j < fibers.length; ++j) {
        Real& value = values[fibers.At(fiber, j)];
        value = value - peak - log_sum;
        errors[fibers.At(fiber, j)] = std::isinf(value)  ? 0
                                      : -value > largest ? INFINITY
                                                         : rounding * (24 - 6 * value);
      }
    }
  }

  std::vector<Real> values;
  std::vector<Real> errors;
};

Values DrawLogSoftmax(const Row& /*row*/, Random& random, const Trial& trial) {
  return {In(Self(random, trial), kFloatingTypes), trial.dim,
          Out(trial.out_type.value_or(trial.type), trial.shape)};
}

std::vector<Expected> ExpectLogSoftmax(const Row& /*row*/, const Values& arguments) {
  const LogSoftmax truth(arguments[0].tensor(), arguments[1].integer);
  Estimate estimate(arguments[0].tensor().shape());
  for (int64_t i = 0; i < std::ssize(truth.values); ++i) estimate.Set(i, truth.values[i], truth.errors[i]);
  return {estimate};
}

Values DrawCrossEntropy(const Row& /*row*/, Random& random, const Trial& trial) {
  const Shape shape = WithRank(trial.shape, 2, 2);
  return {In(Self(random, trial, shape), {}), In(Self(random, trial, shape), {}),
          Out(trial.type, {shape[0]}, {}), Out(trial.type, shape, {})};
}

std::vector<Expected> ExpectCrossEntropy(const Row& /*row*/, const Values& arguments) {
  const Shape& shape = arguments[0].tensor().shape();
  const LogSoftmax logs(arguments[0].tensor(), 1);
  const std::vector<Real> labels = RealsOf(arguments[1].tensor());
  Estimate loss({shape[0]});
  Estimate gradient(shape);
  for (int64_t row = 0; row < shape[0]; ++row) {
    Sum sum;
    Real error = 0;
    for (int64_t i = row * shape[1]; i < (row + 1) * shape[1]; ++i) {
      sum.Add(-labels[i] * logs.values[i]);
      error += std::fabs(labels[i]) * logs.errors[i];
      const Real share = std::exp(logs.values[i]);
      gradient.Set(i, share - labels[i],
                   (share > 0 ? share * logs.errors[i] : 0) +
                       2 * kFloatRounding * (share + std::fabs(labels[i])) + FLT_MIN);
    }
    loss.Set(row, sum.total, error + sum.FloatError());
  }
  return {loss, gradient};
}

}  // namespace

std::vector<Row> TotalRows() {
  return {
      ROW(ReduceSum,
          (const aclTensor* self, const aclIntArray* dims, bool keepDims, aclDataType dtype, aclTensor* out),
          Adds(/*averages=*/false).Exercising(Routes::kFibers)),
      ROW(Mean,
          (const aclTensor* self, const aclIntArray* dim, bool keepDim, aclDataType dtype, aclTensor* out),
          Adds(/*averages=*/true)),
      ROW(MeanV2,
          (const aclTensor* self, const aclIntArray* dim, bool keepDim, bool noopWithEmptyAxes,
           aclTensor* out),
          {.types = NumericTypes(), .draw = DrawMeanV2, .expect = ExpectMeanV2, .on_cuda = false}),
      ROW(Norm,
          (const aclTensor* self, const aclScalar* pScalar, const aclIntArray* dim, bool keepdim,
           aclTensor* out),
          {.types = kFloatOrHalf,
           .out_types = kFloatingTypes,
           .draw = DrawNorm,
           .expect = ExpectNorm,
           .on_cuda = false}),
      ROW(LogSoftmax, (const aclTensor* self, int64_t dim, aclTensor* out),
          {.types = kFloatingTypes,
           .out_types = kFloatingTypes,
           .draw = DrawLogSoftmax,
           .expect = ExpectLogSoftmax,
           .routes = Routes::kFibers,
           .on_cuda = false}),
      ROW(SoftmaxCrossEntropyWithLogits,
          (const aclTensor* features, aclTensor* labels, aclTensor* loss, aclTensor* backprop),
          {.types = kFloatOrHalf,
           .out_types = {},
           .draw = DrawCrossEntropy,
           .expect = ExpectCrossEntropy,
           .workspace_bytes = 4,
           .on_cuda = false}),
  };
}

}  // namespace foothill::test
