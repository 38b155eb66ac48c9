#include "aclnnop/aclnn_argsort.h"
#include "aclnnop/aclnn_sort.h"
#include "aclnnop/aclnn_topk.h"
#include "ops/sort_check.h"
#include "ops/table/draws.h"

namespace foothill::test {
namespace {

constexpr int64_t kWorkspaceBytes = 32;

Types SortTypes() {
  Types types = RealTypes();
  std::erase(types, ACL_DOUBLE);
  return types;
}

template <Sorter kOp>
testing::AssertionResult Try(Random& random, const Trial& trial) {
  Trial ranked = trial;
  if (kOp == Sorter::kSort) ranked.shape = WithRank(trial.shape, 1);
  return TrySorter(kOp, random, ranked);
}

Values DrawSort(const Row& /*row*/, Random& random, const Trial& trial) {
  return {In(Self(random, trial), SortTypes()),    true, -1, false, Out(trial.type, trial.shape, RealTypes()),
          Out(ACL_INT64, trial.shape, {ACL_INT64})};
}

Values DrawArgsort(const Row& /*row*/, Random& random, const Trial& trial) {
  return {In(Self(random, trial), RealTypes()), -1, true, Out(ACL_INT64, trial.shape, kIndexTypes)};
}

Values DrawTopk(const Row& /*row*/, Random& random, const Trial& trial) {
  Shape shape = trial.shape;
  shape.back() = std::min<int64_t>(shape.back(), 2);
  return {In(Self(random, trial), RealTypes()),
          shape.back(),
          -1,
          true,
          false,
          Out(trial.type, shape, RealTypes()),
          Out(ACL_INT64, shape, kIndexTypes)};
}

}  // namespace

std::vector<Row> SortRows() {
  return {
      ROW(Sort,
          (const aclTensor* self, bool stable, int64_t dim, bool descending, aclTensor* valuesOut,
           aclTensor* indicesOut),
          {.types = SortTypes(),
           .out_types = RealTypes(),
           .draw = DrawSort,
           .check = Try<Sorter::kSort>,
           .workspace_bytes = kWorkspaceBytes,
           .is_core = true}),
      ROW(Argsort, (const aclTensor* self, int64_t dim, bool descending, aclTensor* out),
          {.types = RealTypes(),
           .out_types = kIndexTypes,
           .draw = DrawArgsort,
           .check = Try<Sorter::kArgsort>,
           .workspace_bytes = kWorkspaceBytes,
           .routes = Routes::kFibers}),
      ROW(Topk,
          (const aclTensor* self, int64_t k, int64_t dim, bool largest, bool sorted, aclTensor* valuesOut,
           aclTensor* indicesOut),
          {.types = RealTypes(),
           .out_types = RealTypes(),
           .draw = DrawTopk,
           .check = Try<Sorter::kTopk>,
           .workspace_bytes = kWorkspaceBytes,
           .routes = Routes::kFibers}),
  };
}

}  // namespace foothill::test
