// Sort, and the two operators that keep a part of its result.
#include "aclnnop/aclnn_argsort.h"
#include "aclnnop/aclnn_sort.h"
#include "aclnnop/aclnn_topk.h"
#include "ops/for_python.h"
#include "ops/framework/operator.h"
#include "ops/steps.h"

namespace foothill {
namespace {

void PlanSort(PlanBuilder& plan, const Tensor& self, bool stable, int64_t dim, bool descending,
              const Tensor& values, const Tensor& indices) {
  const int axis = Axis(dim, self);
  RequireShape(values, self.shape, self);
  RequireShape(indices, self.shape, self);
  if (self.Count() == 0) return;

  plan.Add<SortKernel>(self, values, indices, axis, descending, /*with_values=*/true,
                       /*ties_are_free=*/!stable);
}

void PlanArgsort(PlanBuilder& plan, const Tensor& self, int64_t dim, bool descending, const Tensor& out) {
  const int axis = Axis(dim, self);
  RequireShape(out, self.shape, self);
  RequirePositionsFit(out, self, axis);
  if (self.Count() == 0) return;

  plan.Produce(out, DType::kInt64, [&](const View& positions) {
    plan.Add<SortKernel>(self, positions, positions, axis, descending, /*with_values=*/false,
                         /*ties_are_free=*/true);
  });
}

void PlanTopk(PlanBuilder& plan, const Tensor& self, int64_t k, int64_t dim, bool largest, bool /*sorted*/,
              const Tensor& values, const Tensor& indices) {
  const int axis = Axis(dim, self);
  Require(0 <= k && k <= self.shape[axis], "k is {}, but self has shape {} and dim is {}; expected 0 to {}",
          k, self.shape, dim, self.shape[axis]);
  const Shape expected = self.shape.With(axis, k);
  for (const Tensor* output : {&values, &indices}) {
    Require(output->shape == expected, "{} has shape {}, but self has shape {} and k is {}; expected {}",
            output->name, output->shape, self.shape, k, expected);
  }
  RequirePositionsFit(indices, self, axis);
  if (values.Count() == 0) return;

  plan.Produce(indices, DType::kInt64,
               [&](const View& positions) { plan.Add<SortKernel>(self, values, positions, axis, largest); });
}

}  // namespace

Sorted::Sorted(PlanBuilder& plan, const View& self, int axis, int64_t count, bool descending)
    : values(plan.Temporary(self.dtype, self.shape.With(axis, count))),
      positions(plan.Temporary(DType::kInt64, values.shape)) {
  if (values.Count() > 0) plan.Add<SortKernel>(self, values, positions, axis, descending);
}

FOOTHILL_OPERATOR(Sort, PlanSort, In(self, kRealTypes - TypeSet{DType::kDouble}), Value(stable), Value(dim),
                  Value(descending), Out(valuesOut, kRealTypes), Out(indicesOut, {DType::kInt64}))
FOOTHILL_OPERATOR(Argsort, PlanArgsort, In(self, kRealTypes), Value(dim), Value(descending),
                  Out(out, kIndexTypes))
FOOTHILL_OPERATOR(Topk, PlanTopk, In(self, kRealTypes), Value(k), Value(dim), Value(largest), Value(sorted),
                  Out(valuesOut, kRealTypes), Out(indicesOut, kIndexTypes))

aclnnStatus for_python::SortPhaseOne(const aclTensor* self, bool stable, int64_t dim, bool descending,
                                     aclTensor* values, aclTensor* indices, uint64_t* workspace_size,
                                     aclOpExecutor** executor) {
  static constexpr auto kParameters = [] {
    auto parameters = std::to_array(kSortParameters);
    parameters[0].types = kRealTypes;
    return parameters;
  }();
  const auto plan = [](PlanBuilder& builder, const auto&... accepted) { PlanSort(builder, accepted...); };
  return PhaseOne({kSortSignature.name, kParameters}, plan, workspace_size, executor, self, stable, dim,
                  descending, Normalised(values), Normalised(indices));
}

}  // namespace foothill
