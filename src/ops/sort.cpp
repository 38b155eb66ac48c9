// Sort, and the two operators that keep a part of its result.
#include "aclnnop/aclnn_argsort.h"
#include "aclnnop/aclnn_sort.h"
#include "aclnnop/aclnn_topk.h"
#include "ops/for_python.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

constexpr Signature kSort{"aclnnSort",
                          {{"self", kRealTypes - TypeSet{DType::kDouble}},
                           {"stable"},
                           {"dim"},
                           {"descending"},
                           {"valuesOut", kRealTypes},
                           {"indicesOut", {DType::kInt64}}}};

constexpr Signature kSortOfAnyReal = [] {
  Signature signature = kSort;
  signature.parameters[0].types = kRealTypes;
  return signature;
}();

constexpr Signature kArgsort{"aclnnArgsort",
                             {{"self", kRealTypes}, {"dim"}, {"descending"}, {"out", kIndexTypes}}};

constexpr Signature kTopk{"aclnnTopk",
                          {{"self", kRealTypes},
                           {"k"},
                           {"dim"},
                           {"largest"},
                           {"sorted"},
                           {"valuesOut", kRealTypes},
                           {"indicesOut", kIndexTypes}}};

void PlanSortOfAnyRank(PlanBuilder& plan, const Tensor& self, bool /*stable*/, int64_t dim, bool descending,
                       const Tensor& values, const Tensor& indices) {
  const int axis = Axis(dim, self);
  RequireShape(values, self.shape, self);
  RequireShape(indices, self.shape, self);
  if (self.Count() == 0) return;

  plan.Write(values);
  plan.Write(indices);
  plan.Add<SortKernel>(plan.Read(self, &values), values, indices, axis, descending);
}

void PlanSort(PlanBuilder& plan, const Tensor& self, bool stable, int64_t dim, bool descending,
              const Tensor& values, const Tensor& indices) {
  Require(self.rank() >= 1, "self has rank 0; expected 1 to {}", kMaxRank);
  PlanSortOfAnyRank(plan, self, stable, dim, descending, values, indices);
}

void PlanArgsort(PlanBuilder& plan, const Tensor& self, int64_t dim, bool descending, const Tensor& out) {
  const int axis = Axis(dim, self);
  RequireShape(out, self.shape, self);
  RequirePositionsFit(out, self, axis);
  if (self.Count() == 0) return;

  plan.Write(out);
  plan.Produce(out, DType::kInt64, [&](const View& positions) {
    plan.Add<SortKernel>(plan.Read(self), positions, positions, axis, descending, /*with_values=*/false);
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

  plan.Write(values);
  plan.Write(indices);
  plan.Produce(indices, DType::kInt64, [&](const View& positions) {
    plan.Add<SortKernel>(plan.Read(self), values, positions, axis, largest);
  });
}

}  // namespace

aclnnStatus for_python::SortPhaseOne(const aclTensor* self, bool stable, int64_t dim, bool descending,
                                     aclTensor* values, aclTensor* indices, uint64_t* workspace_size,
                                     aclOpExecutor** executor) {
  return PhaseOne(kSortOfAnyReal, PlanSortOfAnyRank, workspace_size, executor, self, stable, dim, descending,
                  values, indices);
}

}  // namespace foothill

aclnnStatus aclnnSortGetWorkspaceSize(const aclTensor* self, bool stable, int64_t dim, bool descending,
                                      aclTensor* valuesOut, aclTensor* indicesOut, uint64_t* workspaceSize,
                                      aclOpExecutor** executor) {
  return PhaseOne(foothill::kSort, foothill::PlanSort, workspaceSize, executor, self, stable, dim, descending,
                  valuesOut, indicesOut);
}

FOOTHILL_PHASE_TWO(aclnnSort, foothill::kSort)

aclnnStatus aclnnArgsortGetWorkspaceSize(const aclTensor* self, int64_t dim, bool descending, aclTensor* out,
                                         uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PhaseOne(foothill::kArgsort, foothill::PlanArgsort, workspaceSize, executor, self, dim, descending,
                  out);
}

FOOTHILL_PHASE_TWO(aclnnArgsort, foothill::kArgsort)

aclnnStatus aclnnTopkGetWorkspaceSize(const aclTensor* self, int64_t k, int64_t dim, bool largest,
                                      bool sorted, aclTensor* valuesOut, aclTensor* indicesOut,
                                      uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PhaseOne(foothill::kTopk, foothill::PlanTopk, workspaceSize, executor, self, k, dim, largest, sorted,
                  valuesOut, indicesOut);
}

FOOTHILL_PHASE_TWO(aclnnTopk, foothill::kTopk)
