// Conversion, division, comparison, and the sums along an axis.
#include "arguments.h"
#include "call.h"
#include "core/promotion.h"
#include "module.h"
#include "operands.h"

namespace foothill::python {
namespace {

nb::object To(nb::handle input, nb::handle dtype, bool copy, nb::handle out) {
  Array self(input, "input");
  const DType type = ToType(dtype, self.dtype());
  if (type == self.dtype() && !copy && out.is_none()) return nb::borrow(input);
  Array result(out, "out", self, type, self.shape());
  Copy(self.tensor(), result.tensor());
  return result.Finish();
}

nb::object Div(nb::handle input, nb::handle other, nb::handle out) {
  Operands operands(input, other);
  const DType type = operands.Promote(QuotientType);
  // A number that divides a half type is rounded only to float.
  const DType number_type = kHalfTypes.Has(type) && !operands.swapped() ? DType::kFloat : type;
  return operands.Apply(Library().div, number_type, type, out);
}

nb::object Le(nb::handle input, nb::handle other, nb::handle out) {
  Operands operands(input, other);
  // Only two arrays can lack a common type, and the operator refuses those.
  const DType common = operands.Promote(CommonType).value_or(DType::kInt64);
  return operands.Apply(Library().le, common, DType::kBool, out);
}

nb::object Softmax(nb::handle input, nb::handle dim, nb::handle dtype, nb::handle out) {
  Array self(input, "input");
  const DType type = ToType(dtype, self.dtype());
  Array result(out, "out", self, type, self.shape());
  // The operator computes a half type in float as it is. Any other conversion has to come first.
  std::optional<Temporary> converted;
  if (type != self.dtype() && !(type == DType::kFloat && kHalfTypes.Has(self.dtype())))
    Copy(self.tensor(), converted.emplace(type, self.shape()).tensor());
  Call(Library().softmax, converted ? converted->tensor() : self.tensor(), ToDim(dim), result.tensor());
  return result.Finish();
}

nb::object Cumsum(nb::handle input, nb::handle dim, nb::handle dtype, nb::handle out) {
  Array self(input, "input");
  const DType widened = kIntegralTypes.Has(self.dtype()) ? DType::kInt64 : self.dtype();
  const DType type = ToType(dtype, out.is_none() ? widened : Array(out, "out").dtype());
  Array result(out, "out", self, type, self.shape());
  Call(Library().cumsum, self.tensor(), ToDim(dim), static_cast<aclDataType>(type), result.tensor());
  return result.Finish();
}

}  // namespace

void DefineArithmetic(nb::module_& module) {
  Define(module, "cumsum", Cumsum);
  Define(module, "div", Div);
  Define(module, "le", Le);
  Define(module, "softmax", Softmax);
  Define(module, "to", To);
}

}  // namespace foothill::python
