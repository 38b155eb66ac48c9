#include <algorithm>
#include <span>

#include "aclnnop/aclnn_add.h"
#include "aclnnop/aclnn_add_v3.h"
#include "aclnnop/aclnn_div.h"
#include "aclnnop/aclnn_floor_divide.h"
#include "aclnnop/aclnn_fmod_scalar.h"
#include "aclnnop/aclnn_fmod_tensor.h"
#include "aclnnop/aclnn_foreach_add_list_v2.h"
#include "aclnnop/aclnn_foreach_add_scalar_v2.h"
#include "aclnnop/aclnn_foreach_div_scalar_v2.h"
#include "aclnnop/aclnn_foreach_maximum_scalar_v2.h"
#include "aclnnop/aclnn_foreach_minimum_scalar_v2.h"
#include "aclnnop/aclnn_foreach_mul_scalar_v2.h"
#include "aclnnop/aclnn_foreach_pow_scalar_v2.h"
#include "aclnnop/aclnn_foreach_sub_list_v2.h"
#include "aclnnop/aclnn_foreach_sub_scalar_v2.h"
#include "aclnnop/aclnn_gcd.h"
#include "aclnnop/aclnn_ger.h"
#include "aclnnop/aclnn_maximum.h"
#include "aclnnop/aclnn_minimum.h"
#include "aclnnop/aclnn_mul.h"
#include "aclnnop/aclnn_pow.h"
#include "aclnnop/aclnn_pow_tensor_tensor.h"
#include "aclnnop/aclnn_remainder.h"
#include "aclnnop/aclnn_rsub.h"
#include "aclnnop/aclnn_sub.h"
#include "aclnnop/aclnn_sum.h"
#include "ops/elementwise_check.h"
#include "ops/promotion.h"
#include "ops/table/formula.h"

namespace foothill::test {
namespace {

Wide FloorOf(Wide a, Wide b) { return b == 0 ? 0 : (a - (a % b + b) % b) / b; }

// As Python's //, but that a quotient by zero is the ordinary one.
Real FloorOf(Real a, Real b) {
  if (b == 0) return a / b;
  const Real rest = std::fmod(a, b);
  return std::round((a - rest) / b) - (rest != 0 && (rest < 0) != (b < 0) ? 1 : 0);
}

template <class T>
T RemainderOf(T a, T b) {
  const T rest = std::fmod(a, b);
  return rest != 0 && std::signbit(rest) != std::signbit(b) ? rest + b : rest;
}

Wide PowerOf(Wide base, Wide exponent) {
  if (exponent < 0) return (base == 1 || base == -1) ? PowerOf(base, -exponent) : 0;
  if (exponent == 0) return 1;
  const Wide root = PowerOf(base, exponent / 2);
  return Times(Times(root, root), exponent % 2 == 1 ? base : 1);
}

// Some exponents have routes of their own, and integers take only some.
void ChooseExponent(Random& random, Values& arguments) {
  HostTensor& exponent = arguments[1].tensors[0];
  const Real whole = random.Pick<Real>({0, 1, 2, 2, 3, 3, 7, 100});
  exponent.Set(0, exponent.info().IsIntegral() || random.OneIn(2)
                      ? whole
                      : random.Pick<Real>({0.5, -0.5, -1, -2.5, 0.3}));
}

// Each mode has its own types, so a trial picks one of the three behaviours.
Behaviour ByMode(const std::array<Formula, 3>& modes) {
  Behaviour behaviour = modes[1];
  behaviour.draw = [=](const Row& row, Random& random, const Trial& trial) {
    const int64_t mode =
        random.Between(row.InPlace() && (Info(trial.type).IsIntegral() || !trial.mixed) ? 1 : 0, 2);
    return Behaviour(modes[mode].Choosing({{mode}})).draw(row, random, trial);
  };
  behaviour.expect = [=](const Row& row, const Values& arguments) {
    return Behaviour(modes.at(arguments[2].integer)).expect(row, arguments);
  };
  return behaviour;
}

// A complex quotient has its oracle in CheckDiv. The other forms of Div share its planner.
Behaviour AlsoComplex(const Formula& divide, const Types& self_types = RealTypes()) {
  Behaviour behaviour = divide.Taking(self_types);
  behaviour.draw = [draw = behaviour.draw](const Row& row, Random& random, const Trial& trial) {
    Values values = draw(row, random, trial);
    for (Value& input : std::span(values).first(2))
      input.accepted = Joined(input.accepted, {ACL_COMPLEX64, ACL_COMPLEX128});
    return values;
  };
  return behaviour;
}

Behaviour Div(const Formula& divide) {
  Behaviour behaviour = AlsoComplex(divide).Exercising(Routes::kBlocks);
  behaviour.types = NumericTypes();
  behaviour.check = [](Random& random, const Trial& trial) {
    return CheckDiv(BinaryCase(random, trial, NumericTypes()));
  };
  return behaviour;
}

Behaviour Outer(const Formula& multiply) {
  const auto draw = [](const Row& /*row*/, Random& random, const Trial& trial) -> Values {
    const Shape shape = WithRank(trial.shape, 2, 2);
    return {In(Self(random, trial, {shape[0]}), RealTypes()),
            In(Self(random, trial, {shape[1]}), RealTypes()),
            Out(trial.out_type.value_or(trial.type), shape)};
  };
  const auto expect = [=](const Row& /*row*/, const Values& arguments) {
    const HostTensor column = Rearranged(arguments[0].tensor(), {arguments[0].tensor().size(), 1},
                                         [](Shape& /*position*/) { return true; });
    return std::vector{multiply.Expect({In(column), arguments[1]}, {false, false})};
  };
  return {.types = RealTypes(), .draw = draw, .expect = expect};
}

std::optional<aclDataType> TypeOfSum(const std::vector<HostTensor>& terms) {
  std::vector<const HostTensor*> tensors(terms.size());
  std::transform(terms.begin(), terms.end(), tensors.begin(), [](const HostTensor& term) { return &term; });
  return CommonType(tensors, {});
}

Values DrawSum(const Row& row, Random& random, const Trial& trial) {
  std::vector<HostTensor> terms = {Self(random, trial)};
  for (int64_t more = trial.mixed ? random.Between(0, 5) : 2; more > 0; --more)
    terms.push_back(
        RawTensor(random, SecondType(random, trial, RealTypes()), SecondShape(random, trial), trial.data));
  const std::optional<aclDataType> type = TypeOfSum(terms);
  if (!type) return DrawSum(row, random, trial);
  return {In(terms, RealTypes()), Out(trial.out_type.value_or(*type), trial.shape)};
}

std::vector<Expected> ExpectSum(const Row& /*row*/, const Values& arguments) {
  const std::vector<HostTensor>& terms = arguments[0].tensors;
  aclDataType type = TypeOfSum(terms).value();
  if (Info(type).family == Family::kFloating && type != ACL_DOUBLE) type = ACL_FLOAT;
  Expected sum{terms[0]};
  for (size_t i = 1; i < terms.size(); ++i)
    sum = EXACTLY(2, x + y).INTEGERS(x + y).Expect(
        {In(Converted(sum.value, type)), In(Converted(terms[i], type))}, {false, false});
  return {sum};
}

Wide GreatestDivisor(Wide a, Wide b) { return b != 0 ? GreatestDivisor(b, a % b) : a < 0 ? -a : a; }

}  // namespace

std::vector<Row> BinaryRows() {
  const Formula add = EXACTLY(2, x + z * y).INTEGERS(x + Times(z, y));
  const Formula subtract = EXACTLY(2, x - z * y).INTEGERS(x - Times(z, y)).On(NumberTypes());
  const Formula multiply = EXACTLY(2, x * y).INTEGERS(Times(x, y));
  const Formula divide = EXACTLY(2, x / y).InFloat().Rounded();
  const Formula truncate =
      EXACTLY(2, std::trunc(x / y)).INTEGERS(y == 0 ? 0 : x / y).On(NumberTypes()).OrBool();
  const Formula floor = WITHIN(1.5, 2, FloorOf(x, y)).INTEGERS(FloorOf(x, y)).On(NumberTypes()).OrBool();
  const Behaviour by_mode = ByMode({divide, truncate, floor});
  const Formula power =
      WITHIN(kLibraryEpsilons, 2, std::pow(x, y)).INTEGERS(PowerOf(x, y)).On(NumberTypes()).OrBool();
  const Formula by_scalar =
      WITHIN(kLibraryEpsilons, 2, std::fabs(y) == 0.5 ? std::pow(std::sqrt(x), 2 * y) : std::pow(x, y))
          .INTEGERS(PowerOf(x, y))
          .On(NumberTypes())
          .OrBool()
          .Adjusted(ChooseExponent);
  const Formula remainder =
      EXACTLY(2, RemainderOf(x, y)).INTEGERS(y == 0 ? 0 : (x % y + y) % y).On(NumberTypes()).OrBool();
  const Formula fmod = EXACTLY(2, std::fmod(x, y)).INTEGERS(y == 0 ? 0 : x % y).On(NumberTypes()).OrBool();
  const Formula reversed = EXACTLY(2, y - z * x).INTEGERS(y - Times(z, x)).On(NumberTypes());
  const Formula larger = EXACTLY(2, std::isunordered(x, y) ? NAN : std::fmax(x, y));
  const Formula smaller = EXACTLY(2, std::isunordered(x, y) ? NAN : std::fmin(x, y));
  return {
      ROW(Add, (const aclTensor* self, const aclTensor* other, const aclScalar* alpha, aclTensor* out),
          add.Exercising(Routes::kBlocks)),
      ROW(Adds, (const aclTensor* self, const aclScalar* other, const aclScalar* alpha, aclTensor* out), add),
      ROW(InplaceAdd, (const aclTensor* selfRef, const aclTensor* other, const aclScalar* alpha), add),
      ROW(InplaceAdds, (const aclTensor* selfRef, const aclScalar* other, const aclScalar* alpha), add),
      ROW(ForeachAddListV2,
          (const aclTensorList* x1, const aclTensorList* x2, const aclScalar* alpha, aclTensorList* out),
          add),
      ROW(ForeachAddScalarV2, (const aclTensorList* x, const aclScalar* scalar, aclTensorList* out),
          EXACTLY(2, x + y).INTEGERS(x + y)),
      ROW(Sum, (const aclTensorList* tensors, aclTensor* out),
          {.types = RealTypes(), .draw = DrawSum, .expect = ExpectSum, .workspace_bytes = 4}),
      ROW(Sub, (const aclTensor* self, const aclTensor* other, const aclScalar* alpha, aclTensor* out),
          subtract),
      ROW(Subs, (const aclTensor* self, const aclScalar* other, const aclScalar* alpha, aclTensor* out),
          subtract),
      ROW(InplaceSub, (aclTensor * selfRef, const aclTensor* other, const aclScalar* alpha), subtract),
      ROW(InplaceSubs, (aclTensor * selfRef, const aclScalar* other, const aclScalar* alpha), subtract),
      ROW(Rsubs, (const aclTensor* self, const aclScalar* other, const aclScalar* alpha, aclTensor* out),
          reversed),
      ROW(Mul, (const aclTensor* self, const aclTensor* other, aclTensor* out),
          multiply.Adjusted(
              [](Random&, Values& values) { values[1].quirks.storage_may_omit_offset = true; })),
      ROW(Muls, (const aclTensor* self, const aclScalar* other, aclTensor* out), multiply),
      ROW(InplaceMul, (aclTensor * selfRef, const aclTensor* other), multiply),
      ROW(InplaceMuls, (aclTensor * selfRef, const aclScalar* other), multiply),
      ROW(ForeachMulScalarV2, (const aclTensorList* x, const aclScalar* scalar, aclTensorList* out),
          multiply),
      ROW(Ger, (const aclTensor* self, const aclTensor* vec2, aclTensor* out), Outer(multiply)),
      ROW(Div, (const aclTensor* self, const aclTensor* other, aclTensor* out), Div(divide)),
      ROW(Divs, (const aclTensor* self, const aclScalar* other, aclTensor* out), AlsoComplex(divide)),
      ROW(InplaceDiv, (aclTensor * selfRef, const aclTensor* other), AlsoComplex(divide, kFloatingTypes)),
      ROW(InplaceDivs, (aclTensor * selfRef, const aclScalar* other), AlsoComplex(divide, kFloatingTypes)),
      ROW(DivMod, (const aclTensor* self, const aclTensor* other, int mode, aclTensor* out), by_mode),
      ROW(DivMods, (const aclTensor* self, const aclScalar* other, int mode, aclTensor* out), by_mode),
      ROW(InplaceDivMod, (aclTensor * selfRef, const aclTensor* other, int mode), by_mode),
      ROW(InplaceDivMods, (aclTensor * selfRef, const aclScalar* other, int mode), by_mode),
      ROW(FloorDivide, (const aclTensor* self, const aclTensor* other, aclTensor* out), floor),
      ROW(FloorDivides, (const aclTensor* self, const aclScalar* other, aclTensor* out), floor),
      ROW(RemainderTensorScalar, (const aclTensor* self, const aclScalar* other, aclTensor* out), remainder),
      ROW(PowTensorTensor, (const aclTensor* self, const aclTensor* exponent, aclTensor* out), power),
      ROW(InplacePowTensorTensor, (const aclTensor* self, const aclTensor* exponent), power),
      ROW(PowScalarTensor, (const aclScalar* self, const aclTensor* exponent, const aclTensor* out), power),
      ROW(PowTensorScalar, (const aclTensor* self, const aclScalar* exponent, const aclTensor* out),
          by_scalar),
      ROW(InplacePowTensorScalar, (const aclTensor* self, const aclScalar* exponent), by_scalar),
      ROW(Maximum, (const aclTensor* self, const aclTensor* other, aclTensor* out), larger),
      ROW(Minimum, (const aclTensor* self, const aclTensor* other, aclTensor* out), smaller),
      ROW(ForeachMaximumScalarV2, (const aclTensorList* x, const aclScalar* scalar, aclTensorList* out),
          larger),
      ROW(ForeachMinimumScalarV2, (const aclTensorList* x, const aclScalar* scalar, aclTensorList* out),
          smaller),
      ROW(AddV3, (const aclScalar* self, const aclTensor* other, const aclScalar* alpha, aclTensor* out),
          add),
      ROW(Rsub, (const aclTensor* self, const aclTensor* other, const aclScalar* alpha, aclTensor* out),
          reversed),
      ROW(ForeachSubListV2,
          (const aclTensorList* x1, const aclTensorList* x2, const aclScalar* alpha, aclTensorList* out),
          subtract),
      ROW(ForeachSubScalarV2, (const aclTensorList* x, const aclScalar* scalar, aclTensorList* out),
          EXACTLY(2, x - y).INTEGERS(x - y).On(NumberTypes())),
      ROW(ForeachDivScalarV2, (const aclTensorList* x, const aclScalar* scalar, aclTensorList* out), divide),
      ROW(ForeachPowScalarV2, (const aclTensorList* x, const aclScalar* scalar, aclTensorList* out),
          by_scalar),
      ROW(InplaceFloorDivide, (aclTensor * selfRef, const aclTensor* other), floor),
      ROW(InplaceFloorDivides, (aclTensor * selfRef, const aclScalar* other), floor),
      ROW(RemainderTensorTensor, (const aclTensor* self, const aclTensor* other, aclTensor* out), remainder),
      ROW(RemainderScalarTensor, (const aclScalar* self, const aclTensor* other, aclTensor* out), remainder),
      ROW(InplaceRemainderTensorTensor, (aclTensor * selfRef, const aclTensor* other), remainder),
      ROW(InplaceRemainderTensorScalar, (aclTensor * selfRef, const aclScalar* other), remainder),
      ROW(FmodTensor, (const aclTensor* self, const aclTensor* other, aclTensor* out), fmod),
      ROW(FmodScalar, (const aclTensor* self, const aclScalar* other, aclTensor* out), fmod),
      ROW(InplaceFmodTensor, (aclTensor * selfRef, const aclTensor* other), fmod),
      ROW(InplaceFmodScalar, (aclTensor * selfRef, const aclScalar* other), fmod),
      ROW(Gcd, (const aclTensor* self, const aclTensor* other, aclTensor* out),
          Formula{.inputs = 2}.INTEGERS(GreatestDivisor(x, y)).On(IntegerTypes())),
  };
}

}  // namespace foothill::test
