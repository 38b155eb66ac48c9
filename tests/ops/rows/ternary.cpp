#include "aclnnop/aclnn_addcdiv.h"
#include "aclnnop/aclnn_addcmul.h"
#include "aclnnop/aclnn_clamp.h"
#include "aclnnop/aclnn_foreach_addcdiv_scalar_v2.h"
#include "aclnnop/aclnn_foreach_addcmul_scalar_v2.h"
#include "aclnnop/aclnn_hardtanh.h"
#include "aclnnop/aclnn_lerp_scalar.h"
#include "aclnnop/aclnn_lerp_tensor.h"
#include "aclnnop/aclnn_masked_fill_scalar.h"
#include "aclnnop/aclnn_masked_fill_tensor.h"
#include "aclnnop/aclnn_mse_loss_backward.h"
#include "aclnnop/aclnn_s_where.h"
#include "ops/elementwise_check.h"
#include "ops/promotion.h"
#include "ops/table/estimate.h"
#include "ops/table/formula.h"

namespace foothill::test {
namespace {

template <class T>
T Larger(T a, T b) {
  return std::isunordered(a, b) ? NAN : std::fmax(a, b);
}

template <class T>
T Smaller(T a, T b) {
  return -Larger(-a, -b);
}

Values DrawWhere(const Row& row, Random& random, const Trial& trial) {
  Shape shapes[] = {SecondShape(random, trial), SecondShape(random, trial), SecondShape(random, trial)};
  shapes[random.Between(0, 2)] = trial.shape;
  const HostTensor self = Self(random, trial, shapes[1]);
  const HostTensor other =
      RawTensor(random, SecondType(random, trial, NumericTypes()), shapes[2], trial.data);
  const std::optional<aclDataType> type = CommonType(self, other);
  if (!type) return DrawWhere(row, random, trial);
  HostTensor condition(trial.mixed && random.OneIn(2) ? ACL_UINT8 : ACL_BOOL, shapes[0]);
  for (int64_t i = 0; i < condition.size(); ++i)
    condition.SetBits(i, random.OneIn(2) ? 0 : random.Between(1, 255));
  return {In(condition, {ACL_BOOL, ACL_UINT8}), In(self), In(other),
          Out(trial.out_type.value_or(*type), trial.shape)};
}

std::vector<Expected> ExpectWhere(const Row& /*row*/, const Values& arguments) {
  const HostTensor& self = arguments[1].tensor();
  const HostTensor& other = arguments[2].tensor();
  const aclDataType type = CommonType(self, other).value();
  const Shape& shape = arguments[3].tensor().shape();
  const HostTensor condition = Expanded(arguments[0].tensor(), shape);
  const HostTensor chosen = Expanded(Converted(self, type), shape);
  HostTensor result = Expanded(Converted(other, type), shape);
  for (int64_t i = 0; i < result.size(); ++i) {
    if (condition.Bits(i) != 0) result.Assign(i, chosen, i);
  }
  return {{.value = result, .any_nan = self.type() != other.type()}};
}

Values DrawMaskedFill(const Row& /*row*/, Random& random, const Trial& trial) {
  return {In(Self(random, trial)), In(RawTensor(random, ACL_BOOL, trial.shape, Data::kRandom), {ACL_BOOL}),
          FillValue(random, trial)};
}

testing::AssertionResult TryMaskedFill(Random& random, const Trial& t) {
  OneOutputCase c = CaseOf(random, t);
  c.other =
      RawTensor(random, ACL_BOOL, SecondShape(random, t), t.mixed ? random.Pick(kAllData) : Data::kRandom);
  c.value = RandomTensor(random, SecondType(random, t, RealTypes()), {}, t.data);
  return CheckMaskedFill(c);
}

Values DrawMaskedFillWithTensor(Random& random, const Trial& trial) {
  return {In(Self(random, trial)),
          In(RawTensor(random, ACL_BOOL, SecondShape(random, trial), Data::kRandom), {ACL_BOOL}),
          In(Self(random, trial, {}))};
}

HostTensor MaskedFilled(const Values& arguments) {
  const HostTensor& self = arguments[0].tensor();
  const HostTensor mask = Expanded(arguments[1].tensor(), self.shape());
  const auto is_kept = [&](Shape& position) { return mask.Bits(IndexOf(position, self.shape())) == 0; };
  return Rearranged(self, self.shape(), is_kept, arguments[2].tensor());
}

}  // namespace

std::vector<Row> TernaryRows() {
  const Formula at_least = EXACTLY(2, Larger(x, y)).Bounds();
  const Formula at_most = EXACTLY(2, Smaller(x, y)).Bounds();
  const Formula lerp = EXACTLY(3, std::fabs(z) < 0.5 ? x + z * (y - x) : y - (y - x) * (1 - z));
  const Formula addcdiv = EXACTLY(3, x + w * y / z).InFloat();
  const Formula by_scalar =
      lerp.On(kFloatingTypes).Adjusted([](Random&, Values& values) { values[2].accepted = RealTypes(); });
  const Formula addcmul = EXACTLY(3, x + w * y * z).INTEGERS(x + Times(Times(w, y), z)).On(NumberTypes());
  const Formula hardtanh = EXACTLY(3, Smaller(Larger(x, y), z)).Bounds();
  return {
      ROW(SWhere, (const aclTensor* condition, const aclTensor* self, const aclTensor* other, aclTensor* out),
          {.types = NumericTypes(), .draw = DrawWhere, .expect = ExpectWhere, .routes = Routes::kBlocks}),
      ROW(InplaceMaskedFillScalar, (aclTensor * selfRef, const aclTensor* mask, const aclScalar* value),
          {.types = NumericTypes(),
           .draw = DrawMaskedFill,
           .check = TryMaskedFill,
           .routes = Routes::kBlocks}),
      ROW(Clamp,
          (const aclTensor* self, const aclScalar* clipValueMin, const aclScalar* clipValueMax,
           aclTensor* out),
          EXACTLY(3, Larger(Smaller(x, z), y)).Bounds(/*may_be_null=*/true)),
      ROW(ClampTensor,
          (const aclTensor* self, const aclTensor* clipValueMin, const aclTensor* clipValueMax,
           aclTensor* out),
          EXACTLY(3, Smaller(Larger(x, y), z)).Bounds(/*may_be_null=*/true)),
      ROW(ClampMin, (const aclTensor* self, const aclScalar* clipValueMin, aclTensor* out), at_least),
      ROW(ClampMinTensor, (const aclTensor* self, const aclTensor* clipValueMin, aclTensor* out), at_least),
      ROW(InplaceClampMinTensor, (aclTensor * selfRef, const aclTensor* clipValueMin), at_least),
      ROW(ClampMax, (const aclTensor* self, const aclScalar* clipValueMax, aclTensor* out), at_most),
      ROW(ClampMaxTensor, (const aclTensor* self, const aclTensor* max, aclTensor* out), at_most),
      ROW(InplaceClampMax, (const aclTensor* selfRef, const aclScalar* clipValueMax), at_most),
      ROW(InplaceClampMaxTensor, (aclTensor * selfRef, const aclTensor* max), at_most),
      ROW(InplaceLerps, (aclTensor * selfRef, const aclTensor* end, const aclScalar* weight), by_scalar),
      ROW(Addcdiv,
          (const aclTensor* self, const aclTensor* tensor1, const aclTensor* tensor2, const aclScalar* value,
           const aclTensor* out),
          addcdiv.Exercising(Routes::kBlocks)),
      ROW(InplaceAddcdiv,
          (const aclTensor* selfRef, const aclTensor* tensor1, const aclTensor* tensor2,
           const aclScalar* value),
          addcdiv.Taking(kFloatingTypes)),
      ROW(ForeachAddcmulScalarV2,
          (const aclTensorList* x1, const aclTensorList* x2, const aclTensorList* x3, const aclScalar* scalar,
           aclTensorList* out),
          addcmul),
      ROW(MseLossBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclTensor* target, int64_t reduction,
           aclTensor* out),
          EXACTLY(3, static_cast<T>(w == 1 ? 2.0 / n : 2) * (y - z) * x)
              .On(kFloatingTypes)
              .Choosing({{0, 1, 2}})),
      ROW(Lerps, (const aclTensor* self, const aclTensor* end, const aclScalar* weight, aclTensor* out),
          by_scalar),
      ROW(Lerp, (const aclTensor* self, const aclTensor* end, const aclTensor* weight, aclTensor* out),
          lerp.On(kFloatingTypes)),
      ROW(InplaceLerp, (aclTensor * selfRef, const aclTensor* end, const aclTensor* weight),
          lerp.On(kFloatingTypes)),
      ROW(Addcmul,
          (const aclTensor* self, const aclTensor* tensor1, const aclTensor* tensor2, const aclScalar* value,
           aclTensor* out),
          addcmul),
      ROW(InplaceAddcmul,
          (const aclTensor* selfRef, const aclTensor* tensor1, const aclTensor* tensor2,
           const aclScalar* value),
          addcmul),
      ROW(ForeachAddcdivScalarV2,
          (const aclTensorList* x1, const aclTensorList* x2, const aclTensorList* x3, const aclScalar* scalar,
           aclTensorList* out),
          addcdiv),
      ROW(Hardtanh,
          (const aclTensor* self, const aclScalar* clipValueMin, const aclScalar* clipValueMax,
           aclTensor* out),
          hardtanh),
      ROW(InplaceHardtanh,
          (aclTensor * selfRef, const aclScalar* clipValueMin, const aclScalar* clipValueMax), hardtanh),
      ROW(InplaceMaskedFillTensor, (aclTensor * selfRef, const aclTensor* mask, const aclTensor* value),
          Moves(DrawMaskedFillWithTensor, MaskedFilled)),
  };
}

}  // namespace foothill::test
