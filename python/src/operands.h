// The operands of a binary elementwise function: broadcasting, and numbers in place of arrays.
#pragma once

#include <optional>

#include "arguments.h"
#include "call.h"
#include "core/convert.h"

namespace foothill::python {

// Of two operands, the one of the later form is read as an array. A NumPy scalar can serve as either.
enum class Form { kNumber, kNumpyScalar, kArray };

inline Form FormOf(nb::handle operand) {
  if (IsNumpyScalar(operand)) return Form::kNumpyScalar;
  PyObject* object = operand.ptr();
  return PyFloat_Check(object) || PyLong_Check(object) || PyComplex_Check(object) ? Form::kNumber
                                                                                  : Form::kArray;
}

// What a number counts as in promotion. As in PyTorch, it has only single precision there.
inline View AsOperand(const Scalar& number) {
  View operand;
  operand.dtype = number.dtype;
  if (number.dtype == DType::kDouble) operand.dtype = DType::kFloat;
  if (number.dtype == DType::kComplex128) operand.dtype = DType::kComplex64;
  return operand;
}

// Two arrays, or an array and a number in either order.
class Operands {
 public:
  Operands(nb::handle input, nb::handle other)
      : swapped_(FormOf(other) > FormOf(input)),
        array_(swapped_ ? other : input, swapped_ ? "other" : "input") {
    const nb::handle operand = swapped_ ? input : other;
    if (FormOf(operand) == Form::kArray) {
      partner_.emplace(operand, PartnerName());
    } else {
      number_ = ToScalar(operand, PartnerName()).value;
    }
  }

  // Applies a rule from core/promotion.h. A number counts for less than any array, even a 0-d one.
  template <class Rule>
  auto Promote(Rule rule) const {
    return partner_ ? rule(array_.view(), partner_->view())
                    : rule(array_.view().AtLeast1d(), AsOperand(number_));
  }

  bool swapped() const { return swapped_; }

  // A number is given to the operator as a 0-d tensor of `number_type`.
  template <class PhaseOne>
  nb::object Apply(PhaseOne phase_one, DType number_type, DType result_type, nb::handle out) {
    if (!partner_) partner_.emplace(ConvertScalar(number_, number_type), PartnerName());
    Array& first = swapped_ ? *partner_ : array_;
    Array& second = swapped_ ? array_ : *partner_;
    Array result(out, "out", array_, result_type, CommonShape(first, second));
    Call(phase_one, first.tensor(), second.tensor(), result.tensor());
    return result.Finish();
  }

 private:
  const char* PartnerName() const { return swapped_ ? "input" : "other"; }

  bool swapped_;  // Whether `array_` is the second operand.
  Array array_;
  std::optional<Array> partner_;
  Scalar number_;
};

}  // namespace foothill::python
