#include "sort_check.h"

#include <algorithm>
#include <cmath>

#include "aclnnop/aclnn_sort.h"

namespace foothill::test {
namespace {

struct Item {
  Real value;
  bool nan;
  int64_t position;
};

void ReferenceSort(const HostTensor& self, int64_t dim, bool descending, HostTensor& values,
                   HostTensor& indices) {
  const auto less = [](const Item& a, const Item& b) { return !a.nan && (b.nan || a.value < b.value); };
  const Shape strides = DenseStrides(self.shape());
  const int64_t length = self.shape()[dim];
  const int64_t step = strides[dim];
  Shape rows = self.shape();
  rows[dim] = 1;
  std::vector<Item> row(length);
  ForEachOffset(rows, strides, [&](int64_t, int64_t first) {
    for (int64_t j = 0; j < length; ++j) {
      const Real value = self.Get(first + j * step).real();
      row[j] = {value, std::isnan(value), j};
    }
    std::stable_sort(row.begin(), row.end(),
                     [&](const Item& a, const Item& b) { return descending ? less(b, a) : less(a, b); });
    for (int64_t j = 0; j < length; ++j) {
      values.Assign(first + j * step, self, first + row[j].position * step);
      indices.SetBits(first + j * step, row[j].position);
    }
  });
}

}  // namespace

testing::AssertionResult CheckSort(const SortCase& c) {
  const Shape& shape = c.self.shape();
  Scene scene(c.seed);
  Operand& self = scene.Input("self", c.self, c.self_layout);
  Operand& values = scene.Output("valuesOut", c.values_type.value_or(self.type), shape, c.values_layout);
  Operand& indices = scene.Output("indicesOut", ACL_INT64, shape, c.indices_layout);
  scene.Overlay(c.overlap_indices ? indices : values, self, c.overlap);

  return scene.Check(Text("Sort: dim ", c.dim, ", descending ", c.descending, ", stable ", c.stable), [&] {
    scene.Run(
        [&](uint64_t* size, aclOpExecutor** executor) {
          return aclnnSortGetWorkspaceSize(self.get(), c.stable, c.dim, c.descending, values.get(),
                                           indices.get(), size, executor);
        },
        aclnnSort);
    HostTensor expected_values(values.type, shape);
    HostTensor expected_indices(ACL_INT64, shape);
    ReferenceSort(scene.Before(self), c.dim < 0 ? c.dim + std::ssize(shape) : c.dim, c.descending,
                  expected_values, expected_indices);
    RequireSame("indicesOut", scene.After(indices), expected_indices);
    RequireSame("valuesOut", scene.After(values), expected_values,
                values.type == self.type ? NanRule::kSameBits : NanRule::kAnyNan);
    if (!c.known_indices.empty())
      RequireSame("indicesOut", scene.After(indices), Vector(ACL_INT64, c.known_indices));
  });
}

}  // namespace foothill::test
