// Formulas over whole tensors, for the operators that are composed of other operators' kernels:
//
//   const Term y(plan, output);
//   y.ApplyInto<Multiply>(out, gradient - (y * gradient).Sum(axes));
//
// Each operation adds its kernels at once, and gives a temporary. Operands broadcast, and may be empty.
// Nothing is checked.
#pragma once

#include "ops/framework/elementwise.h"
#include "ops/framework/reduction.h"

namespace foothill {

// DOUBLE for itself, FLOAT for the other floating types, and INT64 for integers and BOOL.
DType WorkingType(DType type);

// A view or a number.
class Quantity {
 public:
  Quantity(const View& view) : view_(&view) {}
  Quantity(const Scalar& scalar) : number_(scalar) {}
  Quantity(std::floating_point auto number) : number_(RealNumber(number)) {}
  Quantity(std::integral auto number) : number_(Number(number)) {}

  operator TensorOrScalar() const {
    return view_ != nullptr ? TensorOrScalar(*view_) : TensorOrScalar(number_);
  }

 private:
  const View* view_ = nullptr;
  Scalar number_ = {};
};

// A view, and the type that operations on it are computed in. Of two terms, the left one's type counts.
class Term : public View {
 public:
  Term(PlanBuilder& plan, const View& view, DType type) : View(view), plan_(&plan), type_(type) {}
  Term(PlanBuilder& plan, const View& view) : Term(plan, view, WorkingType(view.dtype)) {}

  // 0, 1, 2 and so on, as INT64.
  static Term Counting(PlanBuilder& plan, int64_t count);
  static Term Filled(PlanBuilder& plan, DType type, const Shape& shape, double value);

  DType type() const { return type_; }
  // Another view, to be computed as this one is.
  Term Like(const View& view) const { return {*plan_, view, type_}; }
  Term As(DType type) const { return {*plan_, *this, type}; }
  Term Reshaped(const Shape& other) const { return Like(plan_->Reshaped(*this, other)); }
  Term Flat() const { return Reshaped({1, {Count()}}); }
  // For a kernel that does not convert.
  Term Converted() const { return Like(plan_->Converted(*this, type_)); }

  // A functor, of which this is the first argument.
  template <class Op>
  Term Apply(const auto&... rest) const {
    return Evaluate(kOperation<Op>, {*this, rest...});
  }
  template <class Op>
  void ApplyInto(const View& out, const auto&... rest) const {
    EvaluateInto(out, kOperation<Op>, {*this, rest...});
  }
  Term Evaluate(const Operation& operation, std::initializer_list<Quantity> arguments) const;
  void EvaluateInto(const View& out, const Operation& operation,
                    std::initializer_list<Quantity> arguments) const;

  // This where the BOOL condition is true, and otherwise `other`.
  Term Where(const View& condition, Quantity other) const;

  // These keep the axes, with length 1.
  Term Folded(AxisMask axes, const Fold& fold) const;
  Term Sum(AxisMask axes) const { return Folded(axes, {type_}); }
  Term Mean(AxisMask axes) const;

  Term RunningSum(int axis) const;
  // The elements that `index` names along the axis, as for Gather. They keep their type.
  Term Gathered(int axis, const View& index) const;
  // The slices that it names, as for GatherV2.
  Term Taken(int axis, const View& index) const;

  // To a view that it broadcasts to, or that has as many elements.
  void Store(const View& out) const;
  // Stops the plan with a data fault, unless every element is true.
  void RequireTrue(const char* complaint) const;

 private:
  PlanBuilder* plan_;
  DType type_;
};

Term operator+(const Term& a, Quantity b);
Term operator-(const Term& a, Quantity b);
Term operator-(double a, const Term& b);
Term operator*(const Term& a, Quantity b);
Term operator/(const Term& a, Quantity b);
Term operator/(double a, const Term& b);

// These give BOOL.
Term operator<(const Term& a, Quantity b);
Term operator<=(const Term& a, Quantity b);
Term operator>(const Term& a, Quantity b);
Term operator>=(const Term& a, Quantity b);
Term operator&(const Term& a, const View& b);
Term Equals(const Term& a, Quantity b);
Term Differs(const Term& a, Quantity b);

}  // namespace foothill
