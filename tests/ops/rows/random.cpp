#include "aclnnop/aclnn_stateless_exponential.h"
#include "ops/exponential_check.h"
#include "ops/table/draws.h"

namespace foothill::test {
namespace {

testing::AssertionResult TryExponential(Random& random, const Trial& trial) {
  return CheckExponential({.type = trial.type,
                           .shape = trial.shape,
                           .seed_value = static_cast<int64_t>(random.Next()),
                           .offset = 4 * random.Between(0, 1000),
                           .layout = trial.views.out,
                           .overlap = trial.views.overlap,
                           .overlap_offset = trial.views.overlap_other,
                           .seed = trial.views.seed});
}

Values DrawExponential(const Row& /*row*/, Random& /*random*/, const Trial& trial) {
  return {Out(trial.type, trial.shape, kExponentialTypes), In(Vector(ACL_INT64, {42}), {ACL_INT64}),
          In(Vector(ACL_INT64, {0}), {ACL_INT64}), 4, 0.5};
}

}  // namespace

std::vector<Row> RandomRows() {
  return {
      ROW(StatelessExponentialTensor,
          (aclTensor * self, const aclTensor* seedTensor, const aclTensor* offsetTensor, int64_t offset,
           double lambd),
          {.types = kExponentialTypes,
           .out_types = {},
           .draw = DrawExponential,
           .check = TryExponential,
           .is_core = true}),
  };
}

}  // namespace foothill::test
