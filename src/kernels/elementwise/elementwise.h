// The elementwise kernel, and its operations. Every back end is compiled from these functors.
#pragma once

#include <cmath>
#include <variant>

#include "core/scalar.h"
#include "core/view.h"

namespace foothill {

// An operation lists the types that it is compiled for, and has an operator() for them. Its second operand
// has the type of the first, unless it declares a `Second`. The half types arrive as float, and BOOL as
// UINT8. Integers must wrap, so arithmetic on them is to be done unsigned.

struct Divide {
  static constexpr TypeSet kTypes = kComplexTypes | TypeSet{DType::kFloat, DType::kDouble};

  template <class Real>
  FOOTHILL_HOST_DEVICE Real operator()(Real a, Real b) const {
    return a / b;
  }

  // Smith's method: scaling by the larger part of `b` avoids its square, which could overflow.
  template <class Real>
  FOOTHILL_HOST_DEVICE Complex<Real> operator()(Complex<Real> a, Complex<Real> b) const {
    if (b.re == 0 && b.im == 0) return {a.re / std::abs(b.re), a.im / std::abs(b.im)};
    if (std::abs(b.re) < std::abs(b.im)) {
      a = {a.im, -a.re};
      b = {b.im, -b.re};
    }
    const Real ratio = b.im / b.re;
    const Real scale = b.re + b.im * ratio;
    return {(a.re + a.im * ratio) / scale, (a.im - a.re * ratio) / scale};
  }
};

struct LessOrEqual {
  static constexpr TypeSet kTypes = kRealTypes - kHalfTypes - TypeSet{DType::kBool};

  template <class T>
  FOOTHILL_HOST_DEVICE Bool operator()(T a, T b) const {
    return {a <= b};
  }
};

struct FillWhere {
  static constexpr TypeSet kTypes = kComplexTypes | kWideUnsignedTypes | TypeSet{DType::kUint8};  // BitsOf.
  using Second = Bool;

  template <class T>
  FOOTHILL_HOST_DEVICE T operator()(T element, Bool mask) const {
    const T fill = value.Get<T>();
    return mask.bits != 0 ? fill : element;
  }

  Scalar value;
};

using Operation = std::variant<Divide, FillWhere, LessOrEqual>;

// out = operation(first, second). The views have one shape and any types: each element is converted on its
// way in or out. An input shares no memory with `out`, or is the very same elements.
struct ElementwiseKernel {
  View first;
  View second;
  View out;
  DType type;  // One of the operation's.
  Operation operation;
};

// What an operation takes and gives when it is applied in the type T.
template <class Op, class T>
struct OperationTypes {
  static auto SecondOperand() {
    if constexpr (requires { typename Op::Second; }) {
      return typename Op::Second{};
    } else {
      return T{};
    }
  }

  using First = T;
  using Second = decltype(SecondOperand());
  using Result = std::invoke_result_t<Op, First, Second>;
};

// Calls visitor(operation, OperationTypes).
template <class Visitor>
void VisitOperation(const ElementwiseKernel& kernel, const Visitor& visitor) {
  const auto with_types = [&]<class Op>(const Op& operation) {
    VisitType(kernel.type, [&]<class T>(T /*zero*/) {
      if constexpr (Op::kTypes.Has(kTypeOf<T>)) visitor(operation, OperationTypes<Op, T>());
    });
  };
  std::visit(with_types, kernel.operation);
}

}  // namespace foothill
