#include "companions.h"

#include "companion_check.h"
#include "promotion.h"
#include "scatter_check.h"
#include "sort_check.h"

namespace foothill::test {
namespace {

CompanionCase CaseOf(Random& random, const Trial& t) {
  return {.self = RawTensor(random, t.type, t.shape, t.data),
          .dim = t.dim,
          .out_type = t.out_type,
          .views = t.views};
}

aclDataType SecondType(Random& random, const Trial& t, const std::vector<aclDataType>& types) {
  return t.mixed && random.OneIn(2) ? random.Pick(types) : t.type;
}

// A shape that broadcasts to the trial's.
Shape SecondShape(Random& random, const Trial& t) {
  if (!t.mixed || random.OneIn(3)) return t.shape;
  Shape shape(t.shape.begin() + (random.OneIn(2) ? 0 : random.Between(0, std::ssize(t.shape))),
              t.shape.end());
  for (int64_t& size : shape)
    if (random.OneIn(2)) size = 1;
  return shape;
}

CompanionCase BinaryCase(Random& random, const Trial& t, const std::vector<aclDataType>& types) {
  Shape shapes[] = {t.shape, SecondShape(random, t)};
  // Some axes come from one operand, and some from the other.
  for (size_t d = 1; t.mixed && d <= shapes[1].size(); ++d)
    if (shapes[1].end()[-d] != 1 && random.OneIn(4)) shapes[0].end()[-d] = 1;
  if (random.OneIn(3)) std::swap(shapes[0], shapes[1]);
  return {.self = RawTensor(random, t.type, shapes[0], t.data),
          .other = RawTensor(random, SecondType(random, t, types), shapes[1], t.data),
          .out_type = t.out_type,
          .views = t.views};
}

testing::AssertionResult TryCast(Random& random, const Trial& t) {
  CompanionCase c = CaseOf(random, t);
  c.dtype =
      t.mixed ? random.Pick(NumericTypes()) : t.out_type.value_or(t.type == ACL_FLOAT ? ACL_BF16 : ACL_FLOAT);
  return CheckCast(c);
}

testing::AssertionResult TryDiv(Random& random, const Trial& t) {
  return CheckDiv(BinaryCase(random, t, NumericTypes()));
}

testing::AssertionResult TryLe(Random& random, const Trial& t) {
  const CompanionCase c = BinaryCase(random, t, RealTypes());
  return CommonType(c.self, c.other) ? CheckLe(c) : TryLe(random, t);
}

testing::AssertionResult TryMaskedFill(Random& random, const Trial& t) {
  CompanionCase c = CaseOf(random, t);
  c.other =
      RawTensor(random, ACL_BOOL, SecondShape(random, t), t.mixed ? random.Pick(kAllData) : Data::kRandom);
  c.value = RandomTensor(random, SecondType(random, t, RealTypes()), {}, t.data);
  return CheckMaskedFill(c);
}

testing::AssertionResult TryGather(Random& random, const Trial& t) {
  Trial of_self = t;
  for (int64_t& size : of_self.shape)
    if (t.mixed && random.OneIn(4)) ++size;
  const Fibers fibers(of_self.shape, t.dim);
  const int64_t length = t.shape.empty() ? 1
                         : t.mixed       ? random.LogBetween(1, 2 * fibers.length + 1)
                                         : fibers.length;
  if (!t.shape.empty()) of_self.shape[fibers.axis] = length;
  CompanionCase c = CaseOf(random, of_self);
  c.other = RandomIndex(random, random.Pick(kIndexTypes), t.shape, length);
  return CheckGather(c);
}

testing::AssertionResult TrySoftmax(Random& random, const Trial& t) {
  return CheckSoftmax(CaseOf(random, t));
}

testing::AssertionResult TryCumsum(Random& random, const Trial& t) {
  CompanionCase c = CaseOf(random, t);
  c.dtype = SecondType(random, t, NumericTypes());
  if (c.dtype == ACL_BOOL) c.dtype = ACL_INT64;
  return CheckCumsum(c);
}

template <Sorter kOp>
testing::AssertionResult TrySorter(Random& random, const Trial& t) {
  const int64_t length = Fibers(t.shape, t.dim).length;
  Shape shape = t.shape;
  if (kOp == Sorter::kArgMax && length == 0) {
    shape[Fibers(shape, t.dim).axis] = 2;  // It has no answer for an empty fiber.
  }
  return CheckSort(
      {.op = kOp,
       .self = RawTensor(random, t.type, shape, t.data),
       .dim = t.dim,
       .k = length == 0 ? 0 : random.LogBetween(1, length),
       .descending = random.OneIn(2),
       .stable = random.OneIn(2),
       .keepdim = random.OneIn(2),
       .values_type = kOp == Sorter::kTopk ? t.out_type : std::nullopt,
       .indices_type = kOp != Sorter::kTopk && t.out_type ? *t.out_type : random.Pick(kIndexTypes),
       .self_layout = t.views.self,
       .values_layout = t.views.out,
       .indices_layout = t.mixed ? RandomOutputLayout(random) : t.views.out,
       .overlap = t.views.overlap,
       .overlap_indices = t.views.overlap_other,
       .seed = t.views.seed});
}

}  // namespace

std::vector<Companion> ElementwiseCompanions() {
  return {{"Cast", NumericTypes(), NumericTypes(), TryCast},
          {"Div", NumericTypes(), NumericTypes(), TryDiv},
          {"LeTensor", RealTypes(), NumericTypes(), TryLe},
          {"MaskedFill", NumericTypes(), {}, TryMaskedFill},
          {"Gather", NumericTypes(), NumericTypes(), TryGather}};
}

std::vector<Companion> FiberCompanions() {
  return {{"Argsort", RealTypes(), kIndexTypes, TrySorter<Sorter::kArgsort>},
          {"Topk", RealTypes(), RealTypes(), TrySorter<Sorter::kTopk>},
          {"ArgMax", RealTypes(), kIndexTypes, TrySorter<Sorter::kArgMax>},
          {"Softmax", kFloatingTypes, NumericTypes(), TrySoftmax},
          {"Cumsum", NumericTypes(), NumericTypes(), TryCumsum}};
}

std::vector<Companion> AllCompanions() {
  std::vector<Companion> all = ElementwiseCompanions();
  for (const Companion& companion : FiberCompanions()) all.push_back(companion);
  return all;
}

Companion CompanionNamed(const std::string& name) {
  for (const Companion& companion : AllCompanions())
    if (companion.name == name) return companion;
  throw std::invalid_argument("no companion is named " + name);
}

}  // namespace foothill::test
