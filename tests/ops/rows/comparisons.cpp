#include "aclnnop/aclnn_bitwise_and_scalar.h"
#include "aclnnop/aclnn_bitwise_and_tensor.h"
#include "aclnnop/aclnn_bitwise_not.h"
#include "aclnnop/aclnn_bitwise_or_scalar.h"
#include "aclnnop/aclnn_bitwise_or_tensor.h"
#include "aclnnop/aclnn_eq_scalar.h"
#include "aclnnop/aclnn_eq_tensor.h"
#include "aclnnop/aclnn_equal.h"
#include "aclnnop/aclnn_ge_scalar.h"
#include "aclnnop/aclnn_ge_tensor.h"
#include "aclnnop/aclnn_gt_scalar.h"
#include "aclnnop/aclnn_gt_tensor.h"
#include "aclnnop/aclnn_isclose.h"
#include "aclnnop/aclnn_isfinite.h"
#include "aclnnop/aclnn_le_scalar.h"
#include "aclnnop/aclnn_le_tensor.h"
#include "aclnnop/aclnn_logical_not.h"
#include "aclnnop/aclnn_lt_scalar.h"
#include "aclnnop/aclnn_lt_tensor.h"
#include "aclnnop/aclnn_ne_scalar.h"
#include "aclnnop/aclnn_ne_tensor.h"
#include "ops/elementwise_check.h"
#include "ops/promotion.h"
#include "ops/table/formula.h"

namespace foothill::test {
namespace {

// Random numbers are seldom equal.
void MakeSomeEqual(Random& random, Values& arguments) {
  HostTensor& self = arguments[0].tensors[0];
  const HostTensor& other = arguments[1].tensor();
  for (int64_t i = 0; i < self.size() && other.size() > 0; ++i) {
    if (random.OneIn(3)) self.Assign(i, other, i % other.size());
  }
}

Formula Comparison(const Formula& formula) { return formula.Predicate().Adjusted(MakeSomeEqual); }

template <class T>
bool Close(T a, T b, T rtol, T atol, bool equal_nan) {
  if (std::isunordered(a, b)) return equal_nan && std::isnan(a) && std::isnan(b);
  return a == b || (std::isfinite(a - b) && std::fabs(a - b) <= atol + rtol * std::fabs(b));
}

testing::AssertionResult TryLe(Random& random, const Trial& t) {
  const OneOutputCase c = BinaryCase(random, t, RealTypes());
  return CommonType(c.self, c.other) ? CheckLe(c) : TryLe(random, t);
}

Behaviour LeTensor(const Formula& formula) {
  Behaviour behaviour = formula.Exercising(Routes::kBlocks);
  behaviour.check = TryLe;
  return behaviour;
}

// The two are the same, or differ in one element, or in shape.
Values DrawAllEqual(const Row& row, Random& random, const Trial& trial) {
  const HostTensor self = Self(random, trial);
  HostTensor other = Converted(self, SecondType(random, trial, RealTypes()));
  if (other.size() > 0 && random.OneIn(2)) other.Set(random.Between(0, other.size() - 1), 1);
  if (trial.mixed && random.OneIn(8)) other = Self(random, trial, SecondShape(random, trial));
  if (!CommonType(self, other)) return DrawAllEqual(row, random, trial);
  return {In(self, RealTypes()), In(other, RealTypes()),
          Out(trial.out_type.value_or(trial.mixed ? ACL_BOOL : ACL_INT32), {1})};
}

std::vector<Expected> ExpectAllEqual(const Row& /*row*/, const Values& arguments) {
  const aclDataType type = CommonType(arguments[0].tensor(), arguments[1].tensor()).value();
  const HostTensor a = Converted(arguments[0].tensor(), type);
  const HostTensor b = Converted(arguments[1].tensor(), type);
  bool equal = a.shape() == b.shape();
  for (int64_t i = 0; equal && i < a.size(); ++i) equal = a.Get(i) == b.Get(i);
  return {{Vector(ACL_BOOL, {equal ? 1.0L : 0})}};
}

// On BOOL it is logical.
Behaviour BitwiseNot(const Formula& logical_not) {
  const Behaviour inverted = EXACTLY(1, -1 - x).On(IntegralTypes());
  Behaviour behaviour = inverted;
  behaviour.expect = [=](const Row& row, const Values& arguments) {
    return (arguments[0].tensor().type() == ACL_BOOL ? Behaviour(logical_not) : inverted)
        .expect(row, arguments);
  };
  return behaviour;
}

}  // namespace

std::vector<Row> ComparisonRows() {
  const Formula equal = Comparison(EXACTLY(2, x == y));
  const Formula unequal = Comparison(EXACTLY(2, x != y));
  const Formula less = Comparison(EXACTLY(2, x < y));
  const Formula at_most = Comparison(EXACTLY(2, x <= y));
  const Formula greater = Comparison(EXACTLY(2, x > y));
  const Formula at_least = Comparison(EXACTLY(2, x >= y));
  const Formula logical_not = EXACTLY(1, x == 0).Predicate();
  const Formula both = Formula{.inputs = 2}.INTEGERS(x & y).On(IntegralTypes());
  const Formula either = Formula{.inputs = 2}.INTEGERS(x | y).On(IntegralTypes());
  return {
      ROW(EqTensor, (const aclTensor* self, const aclTensor* other, aclTensor* out), equal),
      ROW(EqScalar, (const aclTensor* self, const aclScalar* other, aclTensor* out), equal),
      ROW(InplaceEqTensor, (const aclTensor* selfRef, const aclTensor* other), equal),
      ROW(NeTensor, (const aclTensor* self, const aclTensor* other, aclTensor* out), unequal),
      ROW(NeScalar, (const aclTensor* self, const aclScalar* other, aclTensor* out), unequal),
      ROW(LtTensor, (const aclTensor* self, const aclTensor* other, aclTensor* out), less),
      ROW(LtScalar, (const aclTensor* self, const aclScalar* other, aclTensor* out), less),
      ROW(LeTensor, (const aclTensor* self, const aclTensor* other, aclTensor* out), LeTensor(at_most)),
      ROW(LeScalar, (const aclTensor* self, const aclScalar* other, aclTensor* out), at_most),
      ROW(GtTensor, (const aclTensor* self, const aclTensor* other, aclTensor* out), greater),
      ROW(GtScalar, (const aclTensor* self, const aclScalar* other, aclTensor* out), greater),
      ROW(InplaceGtScalar, (aclTensor * selfRef, const aclScalar* other), greater),
      ROW(GeTensor, (const aclTensor* self, const aclTensor* other, aclTensor* out), at_least),
      ROW(GeScalar, (const aclTensor* self, const aclScalar* other, aclTensor* out), at_least),
      ROW(IsFinite, (const aclTensor* self, aclTensor* out),
          EXACTLY(1, std::isfinite(x)).Predicate().InFloat()),
      ROW(IsClose,
          (const aclTensor* self, const aclTensor* other, double rtol, double atol, bool equalNan,
           aclTensor* out),
          Comparison(EXACTLY(2, Close(x, y, z, w, v != 0)))
              .InFloat()
              .Choosing({{0.0, 0.3}, {1e-8, 0.7}, {false, true}})),
      ROW(Equal, (const aclTensor* self, const aclTensor* other, aclTensor* out),
          {.types = RealTypes(), .draw = DrawAllEqual, .expect = ExpectAllEqual, .workspace_bytes = 2}),
      ROW(LogicalNot, (const aclTensor* self, aclTensor* out), logical_not),
      ROW(InplaceLogicalNot, (aclTensor * selfRef), logical_not),
      ROW(BitwiseNot, (const aclTensor* self, aclTensor* out), BitwiseNot(logical_not)),
      ROW(BitwiseAndTensor, (const aclTensor* self, const aclTensor* other, aclTensor* out), both),
      ROW(BitwiseAndScalar, (const aclTensor* self, const aclScalar* other, aclTensor* out), both),
      ROW(BitwiseOrTensor, (const aclTensor* self, const aclTensor* other, aclTensor* out), either),
      ROW(BitwiseOrScalar, (const aclTensor* self, const aclScalar* other, aclTensor* out), either),
  };
}

}  // namespace foothill::test
