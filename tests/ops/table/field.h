// Arithmetic on whole arrays, in long double, which keeps track of how far rounding could move each result.
#pragma once

#include "ops/table/estimate.h"

namespace foothill::test {

struct Approx {
  Approx(Real exact = 0) : value(exact) {}

  // The result of one operation, whose inputs' errors move it by `inherited`.
  static Approx Rounded(Real value, Real inherited);

  Real value;
  Real drift = 0;  // In machine epsilons, to first order. It is infinite if float may overflow.
};

Approx operator+(Approx a, Approx b);
Approx operator-(Approx a, Approx b);
Approx operator*(Approx a, Approx b);
Approx operator/(Approx a, Approx b);
Approx Abs(Approx x);
Approx Exp(Approx x);
Approx Log(Approx x);
Approx Sqrt(Approx x);
Approx Pow(Approx x, Real exponent);

using Group = std::vector<Approx>;
Approx Total(const Group& terms);
Approx NormOf(const Group& terms, Real p);

// With 1 along the axes, or with `keeps` unset without them. No axes means all.
Shape ReducedShape(const Shape& shape, const Shape& dims, bool keeps);

class Field {
 public:
  explicit Field(const Shape& shape) : shape_(shape), cells_(Count(shape)) {}
  Field(const Value& tensor);
  Field(Real number) : cells_{number} {}

  const Shape& shape() const { return shape_; }
  int64_t size() const { return std::ssize(cells_); }
  Approx& operator[](int64_t i) { return cells_.at(i); }
  const Approx& operator[](int64_t i) const { return cells_.at(i); }
  int64_t IntegerAt(int64_t i) const { return static_cast<int64_t>(cells_.at(i).value); }

  Field Reshaped(const Shape& shape) const;
  // Along one of `rank` axes.
  Field Along(size_t axis, size_t rank) const;
  Field Expanded(const Shape& shape) const;
  Field Map(const std::function<Approx(Approx)>& function) const;

  // `shape` broadcasts to this one. Each result is made of the elements that it would be broadcast to.
  Field FoldTo(const Shape& shape, const std::function<Approx(const Group&)>& combine) const;
  Field SumTo(const Shape& shape) const { return FoldTo(shape, Total); }
  Field MeanTo(const Shape& shape) const;
  Field Fold(const Shape& dims, bool keeps, const std::function<Approx(const Group&)>& combine) const;

 private:
  Shape shape_;
  std::vector<Approx> cells_;
};
using Fields = std::vector<Field>;

// These broadcast.
Field Zip(const Field& a, const Field& b, const std::function<Approx(Approx, Approx)>& function);
Field operator+(const Field& a, const Field& b);
Field operator-(const Field& a, const Field& b);
Field operator*(const Field& a, const Field& b);
Field operator/(const Field& a, const Field& b);

}  // namespace foothill::test
