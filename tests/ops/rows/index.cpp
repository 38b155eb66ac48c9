#include "aclnnop/aclnn_gather.h"
#include "aclnnop/aclnn_scatter.h"
#include "ops/gather_check.h"
#include "ops/scatter_check.h"
#include "ops/table/draws.h"

namespace foothill::test {
namespace {

testing::AssertionResult TryGather(Random& random, const Trial& t) {
  Trial of_self = t;
  for (int64_t& size : of_self.shape)
    if (t.mixed && random.OneIn(4)) ++size;
  const Fibers fibers(of_self.shape, t.dim);
  const int64_t length = t.shape.empty() ? 1
                         : t.mixed       ? random.LogBetween(1, 2 * fibers.length + 1)
                                         : fibers.length;
  if (!t.shape.empty()) of_self.shape[fibers.axis] = length;
  OneOutputCase c = CaseOf(random, of_self);
  c.other = RandomIndex(random, random.Pick(kIndexTypes), t.shape, length);
  return CheckGather(c);
}

Value DrawIndex(Random& random, const Trial& trial) {
  return In(RandomIndex(random, ACL_INT64, trial.shape,
                        std::max<int64_t>(Fibers(trial.shape, trial.dim).length, 1)),
            kIndexTypes);
}

Values DrawGather(const Row& /*row*/, Random& random, const Trial& trial) {
  return {In(Self(random, trial)), trial.dim, DrawIndex(random, trial), Out(trial.type, trial.shape)};
}

// The types of `self` and `out` go together, which Scatter's own tests cover.
Values DrawScatter(const Row& /*row*/, Random& random, const Trial& trial) {
  return {In(Self(random, trial), {}), trial.dim, DrawIndex(random, trial),
          FillValue(random, trial),    kAdd,      Out(trial.type, trial.shape, {})};
}

template <bool kInPlace>
testing::AssertionResult TryScatter(Random& random, const Trial& trial) {
  return CheckScatter({.self = RandomTensor(random, trial.type, trial.shape, trial.data),
                       .dim = trial.dim,
                       .index = DrawIndex(random, trial).tensor(),
                       .value = FillValue(random, trial).tensor(),
                       .reduce = random.Between(kReplace, kMultiply),
                       .in_place = kInPlace,
                       .self_layout = kInPlace ? trial.views.out : trial.views.self,
                       .index_layout = trial.views.other,
                       .out_layout = trial.views.out,
                       .overlap = kInPlace ? Overlap::kNone : trial.views.overlap,
                       .seed = trial.views.seed});
}

template <bool kInPlace>
Behaviour Scatters() {
  return {.types = kScatterTypes,
          .out_types = {},
          .draw = DrawScatter,
          .check = TryScatter<kInPlace>,
          .workspace_bytes = 8,
          .is_core = true};
}

}  // namespace

std::vector<Row> IndexRows() {
  return {
      ROW(Gather, (const aclTensor* self, int64_t dim, const aclTensor* index, aclTensor* out),
          {.types = NumericTypes(), .draw = DrawGather, .check = TryGather, .routes = Routes::kBlocks}),
      ROW(ScatterValue,
          (const aclTensor* self, int64_t dim, const aclTensor* index, const aclScalar* value, int64_t reduce,
           aclTensor* out),
          Scatters<false>()),
      ROW(InplaceScatterValue,
          (aclTensor * selfRef, int64_t dim, const aclTensor* index, const aclScalar* value, int64_t reduce),
          Scatters<true>()),
  };
}

}  // namespace foothill::test
