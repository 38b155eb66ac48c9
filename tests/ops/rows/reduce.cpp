#include "aclnnop/aclnn_argmax.h"
#include "aclnnop/aclnn_cumsum.h"
#include "aclnnop/aclnn_softmax.h"
#include "ops/reduce_check.h"
#include "ops/sort_check.h"
#include "ops/table/draws.h"

namespace foothill::test {
namespace {

testing::AssertionResult TrySoftmax(Random& random, const Trial& t) {
  return CheckSoftmax(CaseOf(random, t));
}

testing::AssertionResult TryCumsum(Random& random, const Trial& t) {
  OneOutputCase c = CaseOf(random, t);
  c.dtype = SecondType(random, t, NumericTypes());
  if (c.dtype == ACL_BOOL) c.dtype = ACL_INT64;
  return CheckCumsum(c);
}

testing::AssertionResult TryArgMax(Random& random, const Trial& trial) {
  return TrySorter(Sorter::kArgMax, random, trial);
}

Values DrawArgMax(const Row& /*row*/, Random& random, const Trial& trial) {
  return {In(Self(random, trial), RealTypes()), -1, false,
          Out(ACL_INT64, Shape(trial.shape.begin(), trial.shape.end() - 1), kIndexTypes)};
}

Values DrawSoftmax(const Row& /*row*/, Random& random, const Trial& trial) {
  return {In(Self(random, trial), kFloatingTypes), -1, Out(trial.type, trial.shape)};
}

Values DrawCumsum(const Row& /*row*/, Random& random, const Trial& trial) {
  return {In(Self(random, trial)), -1, trial.type, Out(trial.type, trial.shape)};
}

}  // namespace

std::vector<Row> ReduceRows() {
  return {
      ROW(ArgMax, (const aclTensor* self, int64_t dim, bool keepdim, aclTensor* out),
          {.types = RealTypes(),
           .out_types = kIndexTypes,
           .draw = DrawArgMax,
           .check = TryArgMax,
           .routes = Routes::kFibers}),
      ROW(Softmax, (const aclTensor* self, int64_t dim, aclTensor* out),
          {.types = kFloatingTypes, .draw = DrawSoftmax, .check = TrySoftmax, .routes = Routes::kFibers}),
      ROW(Cumsum, (const aclTensor* self, int64_t dim, aclDataType dtype, aclTensor* out),
          {.types = NumericTypes(), .draw = DrawCumsum, .check = TryCumsum, .routes = Routes::kFibers}),
  };
}

}  // namespace foothill::test
