#include "aclnnop/aclnn_bitwise_and_scalar.h"
#include "aclnnop/aclnn_bitwise_and_tensor.h"
#include "aclnnop/aclnn_bitwise_not.h"
#include "aclnnop/aclnn_bitwise_or_scalar.h"
#include "aclnnop/aclnn_bitwise_or_tensor.h"
#include "aclnnop/aclnn_bitwise_xor_scalar.h"
#include "aclnnop/aclnn_bitwise_xor_tensor.h"
#include "aclnnop/aclnn_eq_scalar.h"
#include "aclnnop/aclnn_eq_tensor.h"
#include "aclnnop/aclnn_equal.h"
#include "aclnnop/aclnn_ge_scalar.h"
#include "aclnnop/aclnn_ge_tensor.h"
#include "aclnnop/aclnn_gt_scalar.h"
#include "aclnnop/aclnn_gt_tensor.h"
#include "aclnnop/aclnn_is_inf.h"
#include "aclnnop/aclnn_isclose.h"
#include "aclnnop/aclnn_isfinite.h"
#include "aclnnop/aclnn_isneginf.h"
#include "aclnnop/aclnn_isposinf.h"
#include "aclnnop/aclnn_le_scalar.h"
#include "aclnnop/aclnn_le_tensor.h"
#include "aclnnop/aclnn_left_shift.h"
#include "aclnnop/aclnn_logical_and.h"
#include "aclnnop/aclnn_logical_not.h"
#include "aclnnop/aclnn_logical_or.h"
#include "aclnnop/aclnn_logical_xor.h"
#include "aclnnop/aclnn_lt_scalar.h"
#include "aclnnop/aclnn_lt_tensor.h"
#include "aclnnop/aclnn_ne_scalar.h"
#include "aclnnop/aclnn_ne_tensor.h"
#include "aclnnop/aclnn_right_shift.h"
#include "aclnnop/aclnn_signbit.h"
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

// A small count is not the same as one that shifts every bit out.
void ChooseCounts(Random& random, Values& arguments) {
  HostTensor& counts = arguments[1].tensors[0];
  for (int64_t i = 0; i < counts.size(); ++i) {
    if (!random.OneIn(8)) counts.Set(i, random.Between(0, 65));
  }
}

Formula Shift(const Formula& formula) { return formula.On(IntegerTypes()).Adjusted(ChooseCounts); }

// The inputs are not converted to a common type.
Behaviour Logic(const Formula& formula) {
  Behaviour behaviour = formula.Predicate().Adjusted([](Random& random, Values& arguments) {
    for (HostTensor* side : {arguments[0].tensors.data(), arguments[1].tensors.data()}) {
      for (int64_t i = 0; i < side->size(); ++i)
        if (random.OneIn(3)) side->Set(i, 0);
    }
  });
  behaviour.expect = [expect = behaviour.expect](const Row& row, Values arguments) {
    for (const size_t i : {0, 1}) arguments[i].tensors[0] = Converted(arguments[i].tensor(), ACL_BOOL);
    return expect(row, arguments);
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
  const Formula just_one = Formula{.inputs = 2}.INTEGERS(x ^ y).On(IntegralTypes());
  const Formula left = Shift(Formula{.inputs = 2}.INTEGERS(y < 0 || y > 63 ? 0 : Times(x, Wide{1} << y)));
  const Behaviour logical_and = Logic(EXACTLY(2, x + y == 2));
  const Behaviour logical_or = Logic(EXACTLY(2, x + y > 0));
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
      ROW(InplaceBitwiseAndTensor, (const aclTensor* selfRef, const aclTensor* other), both),
      ROW(InplaceBitwiseAndScalar, (const aclTensor* selfRef, const aclScalar* other), both),
      ROW(BitwiseXorTensor, (const aclTensor* self, const aclTensor* other, aclTensor* out), just_one),
      ROW(BitwiseXorScalar, (const aclTensor* self, const aclScalar* other, aclTensor* out), just_one),
      ROW(InplaceBitwiseXorTensor, (aclTensor * selfRef, const aclTensor* other), just_one),
      ROW(InplaceBitwiseXorScalar, (aclTensor * selfRef, const aclScalar* other), just_one),
      ROW(LeftShift, (const aclTensor* self, const aclTensor* shiftBits, aclTensor* out), left),
      ROW(LeftShifts, (const aclTensor* self, const aclScalar* shiftBits, aclTensor* out), left),
      ROW(RightShift, (const aclTensor* input, const aclTensor* shiftBits, aclTensor* out),
          Shift(Formula{.inputs = 2}.INTEGERS(x >> (y < 0 || y > 64 ? 64 : y)))),
      ROW(LogicalAnd, (const aclTensor* self, const aclTensor* other, aclTensor* out), logical_and),
      ROW(InplaceLogicalAnd, (aclTensor * selfRef, const aclTensor* other), logical_and),
      ROW(LogicalOr, (const aclTensor* self, const aclTensor* other, aclTensor* out), logical_or),
      ROW(InplaceLogicalOr, (aclTensor * selfRef, const aclTensor* other), logical_or),
      ROW(LogicalXor, (const aclTensor* self, const aclTensor* other, aclTensor* out),
          Logic(EXACTLY(2, x + y == 1))),
      ROW(InplaceEqScalar, (const aclTensor* selfRef, const aclScalar* other), equal),
      ROW(InplaceNeTensor, (aclTensor * selfRef, const aclTensor* other), unequal),
      ROW(InplaceNeScalar, (aclTensor * selfRef, const aclScalar* other), unequal),
      ROW(InplaceLtTensor, (const aclTensor* selfRef, const aclTensor* other), less),
      ROW(InplaceLtScalar, (const aclTensor* selfRef, const aclScalar* other), less),
      ROW(InplaceLeTensor, (aclTensor * selfRef, const aclTensor* other), at_most),
      ROW(InplaceLeScalar, (aclTensor * selfRef, const aclScalar* other), at_most),
      ROW(InplaceGtTensor, (const aclTensor* selfRef, const aclTensor* other), greater),
      ROW(InplaceGeTensor, (aclTensor * selfRef, const aclTensor* other), at_least),
      ROW(InplaceGeScalar, (aclTensor * selfRef, const aclScalar* other), at_least),
      ROW(IsInf, (const aclTensor* x, const aclTensor* out), EXACTLY(1, std::isinf(x)).Predicate().InFloat()),
      ROW(IsPosInf, (const aclTensor* self, aclTensor* out), EXACTLY(1, x == INFINITY).Predicate().InFloat()),
      ROW(IsNegInf, (const aclTensor* self, aclTensor* out),
          EXACTLY(1, x == -INFINITY).Predicate().InFloat()),
      ROW(Signbit, (const aclTensor* self, aclTensor* out),
          EXACTLY(1, std::signbit(x)).Predicate().InFloat()),
  };
}

}  // namespace foothill::test
