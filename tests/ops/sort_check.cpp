#include "sort_check.h"

#include <algorithm>
#include <cmath>

#include "aclnnop/aclnn_argmax.h"
#include "aclnnop/aclnn_argsort.h"
#include "aclnnop/aclnn_sort.h"
#include "aclnnop/aclnn_topk.h"

namespace foothill::test {
namespace {

struct Item {
  Real value;
  bool nan;
  int64_t position;
};

// For each fiber, the positions of the first `kept` elements in order.
std::vector<Shape> ReferenceOrder(const HostTensor& self, int64_t dim, bool descending, int64_t kept) {
  const auto less = [](const Item& a, const Item& b) { return !a.nan && (b.nan || a.value < b.value); };
  const auto before = [&](const Item& a, const Item& b) { return descending ? less(b, a) : less(a, b); };
  const Fibers fibers(self.shape(), dim);
  std::vector<Shape> order(fibers.count, Shape(kept));
  std::vector<Item> row(fibers.length);
  for (int64_t fiber = 0; fiber < fibers.count && kept != 0; ++fiber) {
    const int64_t first = fibers.At(fiber, 0);
    for (int64_t j = 0; j < fibers.length; ++j) {
      const Real value = self.Get(first + j * fibers.step).real();
      row[j] = {value, std::isnan(value), j};
    }
    if (kept > fibers.length / 8) {
      std::stable_sort(row.begin(), row.end(), before);
    } else {
      std::partial_sort(row.begin(), row.begin() + kept, row.end(), [&](const Item& a, const Item& b) {
        return a.position < b.position ? !before(b, a) : before(a, b);
      });
    }
    for (int64_t j = 0; j < kept; ++j) order[fiber][j] = row[j].position;
  }
  return order;
}

int64_t Kept(const SortCase& c) {
  if (c.self.shape().empty() || c.op == Sorter::kArgMax) return 1;
  return c.op == Sorter::kTopk ? c.k : Fibers(c.self.shape(), c.dim).length;
}

Shape ResultShape(const SortCase& c) {
  Shape shape = c.self.shape();
  if (shape.empty()) return shape;
  const int64_t axis = Fibers(shape, c.dim).axis;
  shape[axis] = Kept(c);
  if (c.op == Sorter::kArgMax && !c.keepdim) shape.erase(shape.begin() + axis);
  return shape;
}

void Run(Scene& scene, const SortCase& c, Operand* self, Operand* values, Operand* indices) {
  if (c.op == Sorter::kSort)
    scene.Run(Bind(aclnnSortGetWorkspaceSize, self, c.stable, c.dim, c.descending, values, indices),
              aclnnSort);
  if (c.op == Sorter::kArgsort)
    scene.Run(Bind(aclnnArgsortGetWorkspaceSize, self, c.dim, c.descending, indices), aclnnArgsort);
  if (c.op == Sorter::kTopk)
    scene.Run(Bind(aclnnTopkGetWorkspaceSize, self, c.k, c.dim, c.descending, c.stable, values, indices),
              aclnnTopk);
  if (c.op == Sorter::kArgMax)
    scene.Run(Bind(aclnnArgMaxGetWorkspaceSize, self, c.dim, c.keepdim, indices), aclnnArgMax);
}

// Works out `order` if it is empty.
testing::AssertionResult Check(const SortCase& c, std::vector<Shape>& order) {
  constexpr const char* kNames[] = {"Sort", "Argsort", "Topk", "ArgMax"};
  const bool has_values = c.op == Sorter::kSort || c.op == Sorter::kTopk;
  const aclDataType values_type = c.values_type.value_or(c.self.type());
  const Shape shape = ResultShape(c);
  Scene scene(c.seed);
  Operand& self = scene.Input("self", c.self, c.self_layout);
  Operand* values = has_values ? &scene.Output("valuesOut", values_type, shape, c.values_layout) : nullptr;
  Operand& indices = scene.Output("indicesOut", c.indices_type, shape, c.indices_layout);
  scene.Overlay(c.overlap_indices || !has_values ? indices : *values, self, c.overlap);

  const int64_t kept = Kept(c);
  const std::string description = Text(kNames[static_cast<int>(c.op)], ": dim ", c.dim, ", keeping ", kept,
                                       ", descending ", c.descending, ", stable ", c.stable);
  return scene.Check(description, [&] {
    Run(scene, c, &self, values, &indices);
    const HostTensor source = scene.Before(self);
    if (order.empty()) order = ReferenceOrder(source, c.dim, c.descending || c.op == Sorter::kArgMax, kept);
    const Fibers from(self.shape, c.dim);
    Fibers to = from;
    to.length = kept;
    HostTensor expected_values(values_type, shape);
    HostTensor expected_indices(c.indices_type, shape);
    for (int64_t fiber = 0; fiber < to.count; ++fiber) {
      const int64_t first = from.At(fiber, 0);
      for (int64_t j = 0, i = to.At(fiber, 0); j < kept; ++j, i += to.step) {
        if (has_values) expected_values.Assign(i, source, first + order[fiber][j] * from.step);
        expected_indices.SetBits(i, order[fiber][j]);
      }
    }
    RequireSame("indicesOut", scene.After(indices), expected_indices);
    if (has_values) {
      RequireSame("valuesOut", scene.After(*values), expected_values,
                  values_type == self.type ? NanRule::kSameBits : NanRule::kAnyNan);
    }
    if (!c.known_indices.empty())
      RequireSame("indicesOut", scene.After(indices), Vector(c.indices_type, c.known_indices));
  });
}

}  // namespace

testing::AssertionResult CheckSort(const SortCase& c) {
  std::vector<Shape> order;
  return Check(c, order);
}

testing::AssertionResult CheckSortAndCut(const SortCase& c) {
  Require(c.self_layout != Layout::kBroadcast, "both calls must see the same values");
  std::vector<Shape> order;
  if (testing::AssertionResult result = Check(c, order); !result) return result;

  Random random(c.self.size() + c.self.Bits(c.self.size() - 1));
  const int64_t length = Kept(c);
  SortCase cut = c;
  cut.op = random.OneIn(4) ? Sorter::kArgsort : Sorter::kTopk;
  cut.k = random.OneIn(4) ? length - 1 : random.Between(length / 8 + 1, length);
  cut.indices_type = random.Pick(kIndexTypes);
  return Check(cut, order);
}

testing::AssertionResult TrySorter(Sorter op, Random& random, const Trial& t) {
  const int64_t length = Fibers(t.shape, t.dim).length;
  const bool has_values = op == Sorter::kSort || op == Sorter::kTopk;
  Shape shape = t.shape;
  if (op == Sorter::kArgMax && length == 0) {
    shape[Fibers(shape, t.dim).axis] = 2;  // It has no answer for an empty fiber.
  }
  return CheckSort({.op = op,
                    .self = RawTensor(random, t.type, shape, t.data),
                    .dim = t.dim,
                    .k = length == 0 ? 0 : random.LogBetween(1, length),
                    .descending = random.OneIn(2),
                    .stable = random.OneIn(2),
                    .keepdim = random.OneIn(2),
                    .values_type = has_values ? t.out_type : std::nullopt,
                    .indices_type = op == Sorter::kSort         ? ACL_INT64
                                    : !has_values && t.out_type ? *t.out_type
                                                                : random.Pick(kIndexTypes),
                    .self_layout = t.views.self,
                    .values_layout = t.views.out,
                    .indices_layout = t.mixed ? RandomOutputLayout(random) : t.views.out,
                    .overlap = t.views.overlap,
                    .overlap_indices = t.views.overlap_other,
                    .seed = t.views.seed});
}

}  // namespace foothill::test
