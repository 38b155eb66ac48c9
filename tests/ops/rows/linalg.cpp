#include <algorithm>

#include "aclnnop/aclnn_svd.h"
#include "ops/svd_check.h"
#include "ops/table/draws.h"

namespace foothill::test {
namespace {

// The oracle's time is cubic, so a long side goes into the batch.
testing::AssertionResult TrySvd(Random& random, const Trial& trial) {
  constexpr int64_t kLongestSide = 12;
  Shape shape = WithRank(trial.shape, 3);
  for (int64_t& size : shape) size = std::max<int64_t>(size, 1);
  for (int64_t* side : {&shape.back(), &shape.rbegin()[1]}) {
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
           .has_chip_limits = true}),
  };
}

}  // namespace foothill::test
