#include <algorithm>

#include "aclnnop/aclnn_svd.h"
#include "aclnnop/aclnn_triangular_solve.h"
#include "ops/svd_check.h"
#include "ops/table/estimate.h"

namespace foothill::test {
namespace {

// The oracle's time is cubic, so a long side goes into the batch.
testing::AssertionResult TrySvd(Random& random, const Trial& trial) {
  constexpr int64_t kLongestSide = 12;
  Shape shape = WithRank(trial.shape, 3);
  for (int64_t& size : shape) size = std::max<int64_t>(size, 1);
  for (int64_t* side : {&shape.back(), &shape[shape.size() - 2]}) {
    shape[0] *= std::max<int64_t>(*side / kLongestSide / 4, 1);
    *side = std::min(*side, kLongestSide);
  }
  return CheckSvd(
      {.input = RandomMatrices(random, trial.type, shape,
                               trial.data == Data::kRandom ? std::vector{Matrix::kRandom} : kAllMatrices),
       .full_matrices = random.OneIn(2),
       .input_layout = trial.views.self,
       .sigma_layout = trial.views.out,
       .u_layout = trial.views.out,
       .v_layout = trial.views.out,
       .overlap = trial.views.overlap,
       .seed = trial.views.seed});
}

// All the types go together, which Svd's own tests cover.
Values DrawSvd(const Row& /*row*/, Random& random, const Trial& trial) {
  const Shape shape = WithRank(trial.shape, 2, 2);
  const int64_t k = std::min(shape[0], shape[1]);
  return {In(Self(random, trial, shape), {}),
          false,
          true,
          Out(trial.type, {k}, {}),
          Out(trial.type, {shape[0], k}, {}),
          Out(trial.type, {shape[1], k}, {})};
}

// The matrix is well conditioned however it is laid out, so that the oracle's bound stays tight.
Values DrawSolve(const Row& /*row*/, Random& random, const Trial& trial) {
  Shape shape = WithRank(trial.shape, 2);
  if (Count(shape) > 20000) shape.back() /= 8;
  const int64_t n = shape.rbegin()[1];
  Trial batch = trial;
  batch.shape.assign(shape.begin(), shape.end() - 2);
  Shape square = SecondShape(random, batch);
  square.insert(square.end(), {n, n});
  HostTensor matrix(trial.type, square);
  for (int64_t i = 0; i < matrix.size(); ++i) {
    const Number entry(random.Uniform(-1, 1), random.Uniform(-1, 1));
    matrix.Set(i, i / n % n == i % n ? entry + Real{2} : entry / static_cast<Real>(n));
  }
  batch.shape.insert(batch.shape.end(), {n, n});
  const auto flag = [&] { return trial.mixed && random.OneIn(2); };
  return {
      In(Self(random, trial, shape), {}), In(matrix, {}), flag(), flag(), flag(), Out(trial.type, shape, {}),
      Out(trial.type, batch.shape, {})};
}

// Each unknown has a bound on its error, which later rows inherit.
std::vector<Expected> ExpectSolve(const Row& /*row*/, const Values& arguments) {
  const Shape& shape = arguments[5].tensor().shape();
  const HostTensor b = Expanded(arguments[0].tensor(), shape);
  const HostTensor a = Expanded(arguments[1].tensor(), arguments[6].tensor().shape());
  const bool transposes = arguments[3].integer != 0;
  const bool goes_up = (arguments[2].integer != 0) != transposes;
  const int64_t n = shape.rbegin()[1];
  const int64_t columns = shape.back();
  const bool is_single = b.info().ComponentBytes() == 4;
  const auto size = [](Number z) { return std::fabs(z.real()) + std::fabs(z.imag()); };
  std::vector<Number> entries(a.size());
  for (int64_t i = 0; i < a.size(); ++i) entries[i] = a.Get(i);
  Estimate estimate(shape);
  for (int64_t system = 0; system < b.size() / std::max<int64_t>(n, 1); ++system) {
    const auto entry = [&](int64_t i, int64_t j) {
      return entries[system / columns * n * n + (transposes ? j * n + i : i * n + j)];
    };
    std::vector<Number> x(n);
    std::vector<Real> errors(n);
    for (int64_t step = 0; step < n; ++step) {
      const int64_t i = goes_up ? n - 1 - step : step;
      const int64_t at = (system / columns * n + i) * columns + system % columns;
      x[i] = b.Get(at);
      Real magnitude = size(x[i]);
      for (int64_t j = goes_up ? i + 1 : 0; j < (goes_up ? n : i); ++j) {
        x[i] -= entry(i, j) * x[j];
        magnitude += size(entry(i, j)) * size(x[j]);
        errors[i] += size(entry(i, j)) * errors[j];
      }
      const Number pivot = arguments[4].integer != 0 ? 1 : entry(i, i);
      x[i] /= pivot;
      const Real own =
          (n + 8) * (is_single ? FLT_EPSILON * magnitude + FLT_MIN : DBL_EPSILON * magnitude + DBL_MIN);
      const bool fits = magnitude + size(x[i]) < (is_single ? FLT_MAX : DBL_MAX) / 16;
      errors[i] = fits ? (errors[i] + own) / std::abs(pivot) : INFINITY;
      std::isfinite(errors[i]) ? estimate.Set(at, x[i].real(), errors[i], x[i].imag(), errors[i])
                               : estimate.AllowAnything(at);
    }
  }
  return {estimate, {a}};
}

}  // namespace

std::vector<Row> LinalgRows() {
  return {
      ROW(Svd,
          (const aclTensor* input, bool fullMatrices, bool computeUV, aclTensor* sigma, aclTensor* u,
           aclTensor* v),
          {.types = kSvdTypes,
           .out_types = {},
           .draw = DrawSvd,
           .check = TrySvd,
           .workspace_bytes = 128,
           .is_core = true}),
      ROW(TriangularSolve,
          (const aclTensor* self, const aclTensor* A, bool upper, bool transpose, bool unitriangular,
           aclTensor* xOut, aclTensor* mOut),
          {.types = kSvdTypes,
           .out_types = {},
           .draw = DrawSolve,
           .expect = ExpectSolve,
           .workspace_bytes = 24,
           .on_cuda = false}),
  };
}

}  // namespace foothill::test
