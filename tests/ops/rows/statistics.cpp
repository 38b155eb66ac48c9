#include <algorithm>
#include <numeric>
#include "aclnnop/aclnn_cdist.h"
#include "aclnnop/aclnn_cumprod.h"
#include "aclnnop/aclnn_embedding_renorm.h"
#include "aclnnop/aclnn_linalg_cross.h"
#include "aclnnop/aclnn_linalg_vector_norm.h"
#include "aclnnop/aclnn_logsoftmax_backward.h"
#include "aclnnop/aclnn_logsumexp.h"
#include "aclnnop/aclnn_prod.h"
#include "aclnnop/aclnn_reduce_nansum.h"
#include "aclnnop/aclnn_renorm.h"
#include "aclnnop/aclnn_softmax_backward.h"
#include "aclnnop/aclnn_std.h"
#include "aclnnop/aclnn_std_mean_correction.h"
#include "aclnnop/aclnn_trace.h"
#include "aclnnop/aclnn_var.h"
#include "aclnnop/aclnn_var_mean.h"
#include "ops/table/composed.h"
#include "ops/table/families.h"

namespace foothill::test {
namespace {

Approx Mean(const Group& terms) { return Total(terms) / Approx(terms.size()); }
Approx Product(const Group& factors) {
  return std::accumulate(factors.begin(), factors.end(), Approx(1), std::multiplies<>());
}

// No product of them overflows.
Value Factors(const Drawing& d) {
  return Info(d.trial.type).IsIntegral() ? d.Input(d.shape(), -1, 1) : d.Input(d.shape(), 0.9, 1.1);
}

Values DrawNansum(Drawing& d) {
  Value self = d.Input();
  for (int64_t i = 0; i < self.tensor().size(); ++i)
    if (d.random.OneIn(4)) self.tensors[0].Set(i, NAN);
  return {self, DrawDims(d.random, d.trial), d.Flag(), d.trial.type, d.SameType()};
}

Fields Nansum(const Values& a) {
  return {Field(a[0])
              .Map([](Approx x) { return std::isnan(x.value) ? Approx() : x; })
              .Fold(a[1].ints, a[2].integer != 0, Total)};
}

Fields Cumprod(const Values& a) {
  Field products(a[0]);
  const Fibers fibers(products.shape(), static_cast<int64_t>(NumberIn(a[1])));
  for (int64_t fiber = 0; fiber < fibers.count; ++fiber) {
    for (int64_t j = 1; j < fibers.length; ++j)
      products[fibers.At(fiber, j)] = products[fibers.At(fiber, j)] * products[fibers.At(fiber, j - 1)];
  }
  return {products};
}

Fields Trace(const Values& a) {
  const Field x(a[0]);
  Field trace(0);
  for (int64_t i = 0; i < std::ranges::min(x.shape()); ++i) trace[0] = trace[0] + x[i * x.shape()[1] + i];
  return {trace};
}

Values DrawVectorNorm(Drawing& d) {
  return {d.Input(),
          ScalarOf(d.Choose({2, 0, 1, 3, -1, INFINITY, -INFINITY})),
          DrawDims(d.random, d.trial),
          d.Flag(),
          d.trial.type,
          d.Result()};
}

Fields VectorNorm(const Values& a) {
  return {Field(a[0]).Fold(a[2].ints, a[3].integer != 0,
                           [&](const Group& terms) { return NormOf(terms, NumberIn(a[1])); })};
}

Behaviour SoftmaxGradient(bool of_logarithms) {
  const auto oracle = [=](const Values& a) -> Fields {
    const Field g(a[0]);
    const Field y(a[1]);
    const Shape sums = ReducedShape(g.shape(), {a[2].integer}, true);
    return {of_logarithms ? g - y.Map(Exp) * g.SumTo(sums) : y * (g - (g * y).SumTo(sums))};
  };
  return Composed(
      [](Drawing& d) -> Values {
        return {d.Input(), d.Second(d.shape()), d.dim(), d.Result()};
      },
      oracle);
}

Behaviour Spread(Real power, bool with_mean) {
  const auto draw = [=](Drawing& d) {
    Values values = {d.Input(), DrawDims(d.random, d.trial), 1 - d.Vary(0, 1), d.Flag(), d.Result()};
    if (with_mean) values.push_back(d.Result());
    return values;
  };
  const auto oracle = [=](const Values& a) -> Fields {
    const auto spread = [&](Group terms) {
      const Approx mean = Mean(terms);
      for (Approx& term : terms) term = (term - mean) * (term - mean);
      return Pow(Total(terms) / Approx(std::max<int64_t>(std::ssize(terms) - a[2].integer, 0)), power);
    };
    return {Field(a[0]).Fold(a[1].ints, a[3].integer != 0, spread),
            Field(a[0]).Fold(a[1].ints, a[3].integer != 0, Mean)};
  };
  return Composed(draw, oracle);
}

Fields LogSumExp(const Values& a) {
  return {Field(a[0]).Map(Exp).Fold(a[1].ints, a[2].integer != 0, Total).Map(Log)};
}

Values DrawRenorm(Drawing& d) {
  return {d.Input(WithRank(d.shape(), 2)), ScalarOf(d.Choose({2, 1, 0.5, INFINITY})), d.dim(),
          d.Number(1, 20), d.Result()};
}

Approx Shrinkage(const Group& row, Real p, Real most) {
  const Approx norm = NormOf(row, p);
  // Either side of the limit will do for a norm that is at it.
  if (std::fabs(norm.value - most) < 1e-3) return Approx::Rounded(1, INFINITY);
  return norm.value > most ? Approx(most) / (norm + 1e-7L) : norm * 0 + 1;
}

Fields Renorm(const Values& a) {
  const Field x(a[0]);
  Shape rows(x.shape().size(), 1);
  rows[AxisOf(rows, a[2].integer)] = x.shape()[AxisOf(rows, a[2].integer)];
  return {x *
          x.FoldTo(rows, [&](const Group& row) { return Shrinkage(row, NumberIn(a[1]), NumberIn(a[3])); })};
}

Values DrawEmbeddingRenorm(Drawing& d) {
  const Shape table = WithRank(d.shape(), 2, 2);
  return {Updated(d.Input(table)), d.Index({std::min<int64_t>(table[0], 3), 2}, -table[0], table[0]), 2.5,
          static_cast<double>(d.Choose({2, 1}))};
}

Fields EmbeddingRenorm(const Values& a) {
  const Field x(a[0]);
  const Field index(a[1]);
  const Field all = x * x.FoldTo({x.shape()[0], 1},
                                 [&](const Group& row) { return Shrinkage(row, a[3].number, a[2].number); });
  Field result = x;
  for (int64_t i = 0; i < index.size(); ++i) {
    const int64_t first = (index.IntegerAt(i) + x.shape()[0]) % x.shape()[0] * x.shape()[1];
    for (int64_t j = first; j < first + x.shape()[1]; ++j) result[j] = all[j];
  }
  return {result};
}

Values DrawCdist(Drawing& d) {
  const Shape left = WithRank(d.shape(), 2, 5);
  const Shape right = {d.Vary(2, 4), left.back()};
  return {d.Input(left), d.Second(right), static_cast<double>(d.Choose({2, 0, 1, 3, INFINITY})), 0,
          d.Result()};
}

Fields Cdist(const Values& a) {
  Shape rows = ShapeOf(a[0]);
  rows.insert(rows.end() - 1, 1);
  return {(Field(a[0]).Reshaped(rows) - a[1]).Fold({-1}, false, [&](const Group& terms) {
    return NormOf(terms, a[2].number);
  })};
}

Values DrawCross(Drawing& d) {
  Shape shape = WithRank(d.shape(), 1);
  shape[AxisOf(shape, d.dim())] = 3;
  return {d.Input(shape), d.Second(shape), d.dim(), d.Result()};
}

Fields Cross(const Values& a) {
  const Field x(a[0]);
  const Field y(a[1]);
  Field result(x.shape());
  const Fibers fibers(x.shape(), a[2].integer);
  for (int64_t fiber = 0; fiber < fibers.count; ++fiber) {
    const auto at = [&](int64_t j) { return fibers.At(fiber, j % 3); };
    for (int64_t j = 0; j < 3; ++j) result[at(j)] = x[at(j + 1)] * y[at(j + 2)] - x[at(j + 2)] * y[at(j + 1)];
  }
  return {result};
}

}  // namespace

std::vector<Row> StatisticRows() {
  return {
      ROW(ReduceNansum,
          (const aclTensor* self, const aclIntArray* dim, bool keepDim, aclDataType dtype, aclTensor* out),
          Composed(DrawNansum, Nansum, RealTypes())),
      ROW(Prod, (const aclTensor* self, aclDataType dtype, aclTensor* out),
          Composed(
              [](Drawing& d) -> Values {
                return {Factors(d), d.trial.type, d.SameType()};
              },
              [](const Values& a) -> Fields { return {Field(a[0]).Fold({}, false, Product)}; }, RealTypes())),
      ROW(ProdDim, (const aclTensor* self, int64_t dim, bool keepDim, aclDataType dtype, aclTensor* out),
          Composed(
              [](Drawing& d) -> Values {
                return {Factors(d), d.dim(), d.Flag(), d.trial.type, d.SameType()};
              },
              [](const Values& a) -> Fields {
                return {Field(a[0]).Fold({a[1].integer}, a[2].integer != 0, Product)};
              },
              RealTypes())),
      ROW(Cumprod, (const aclTensor* input, const aclScalar* dim, aclDataType dtype, aclTensor* out),
          Composed(
              [](Drawing& d) -> Values {
                return {Factors(d), ScalarOf(d.dim(), ACL_INT64), d.trial.type, d.SameType()};
              },
              Cumprod, RealTypes())),
      ROW(Trace, (const aclTensor* self, aclTensor* out),
          Composed(
              [](Drawing& d) -> Values {
                return {d.Input(WithRank(d.shape(), 2, 2)), d.Result()};
              },
              Trace, RealTypes())),
      ROW(LinalgVectorNorm,
          (const aclTensor* self, const aclScalar* ord, const aclIntArray* dims, bool keepDims,
           aclDataType dtype, aclTensor* out),
          Composed(DrawVectorNorm, VectorNorm)),
      ROW(SoftmaxBackward,
          (const aclTensor* gradOutput, const aclTensor* output, int64_t dim, aclTensor* out),
          SoftmaxGradient(false)),
      ROW(LogSoftmaxBackward,
          (const aclTensor* gradOutput, const aclTensor* output, int64_t dim, aclTensor* out),
          SoftmaxGradient(true)),
      ROW(VarCorrection,
          (const aclTensor* self, const aclIntArray* dim, int64_t correction, bool keepdim, aclTensor* out),
          Spread(1, false)),
      ROW(VarMean,
          (const aclTensor* self, const aclIntArray* dim, int64_t correction, bool keepdim, aclTensor* varOut,
           aclTensor* meanOut),
          Spread(1, true)),
      ROW(Std,
          (const aclTensor* self, const aclIntArray* dim, int64_t correction, bool keepdim, aclTensor* out),
          Spread(0.5, false)),
      ROW(StdMeanCorrection,
          (const aclTensor* self, const aclIntArray* dim, int64_t correction, bool keepdim, aclTensor* stdOut,
           aclTensor* meanOut),
          Spread(0.5, true)),
      ROW(LogSumExp, (const aclTensor* self, const aclIntArray* dim, bool keepDim, aclTensor* out),
          Composed(
              [](Drawing& d) -> Values {
                return {d.Input(), DrawDims(d.random, d.trial), d.Flag(), d.Result()};
              },
              LogSumExp)),
      ROW(Renorm,
          (const aclTensor* self, const aclScalar* p, int64_t dim, const aclScalar* maxNorm, aclTensor* out),
          Composed(DrawRenorm, Renorm)),
      ROW(InplaceRenorm, (aclTensor * selfRef, const aclScalar* p, int64_t dim, const aclScalar* maxNorm),
          Composed(DrawRenorm, Renorm)),
      ROW(EmbeddingRenorm, (aclTensor * selfRef, const aclTensor* indices, double maxNorm, double normType),
          Composed(DrawEmbeddingRenorm, EmbeddingRenorm)),
      ROW(Cdist, (const aclTensor* x1, const aclTensor* x2, float p, int64_t compute_mode, aclTensor* out),
          Composed(DrawCdist, Cdist)),
      ROW(LinalgCross, (const aclTensor* self, const aclTensor* other, int64_t dim, aclTensor* out),
          Composed(DrawCross, Cross, NumberTypes()).OnCuda()),
  };
}

}  // namespace foothill::test
