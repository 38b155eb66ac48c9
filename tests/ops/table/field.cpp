#include "ops/table/field.h"

#include <algorithm>
#include <numeric>

namespace foothill::test {
namespace {

// Calls visit(place in `whole`, place in `part`), where `part` broadcasts to `whole`.
void ForEachBroadcast(const Shape& part, const Shape& whole, const auto& visit) {
  const Shape padded = WithRank(part, whole.size());
  Shape strides = DenseStrides(padded);
  for (size_t d = 0; d < padded.size(); ++d) strides[d] *= padded[d] == 1 ? 0 : 1;
  ForEachOffset(whole, strides, visit);
}

}  // namespace

Approx Approx::Rounded(Real value, Real inherited) {
  Approx result(value);
  const bool is_in_range = std::fabs(value) < FLT_MAX / 1024 && inherited < INFINITY;
  result.drift = is_in_range ? inherited + std::fabs(value) + FLT_MIN / FLT_EPSILON : INFINITY;
  return result;
}

Approx operator+(Approx a, Approx b) { return Approx::Rounded(a.value + b.value, a.drift + b.drift); }
Approx operator-(Approx a, Approx b) { return Approx::Rounded(a.value - b.value, a.drift + b.drift); }

Approx operator*(Approx a, Approx b) {
  return Approx::Rounded(a.value * b.value, a.drift * std::fabs(b.value) + b.drift * std::fabs(a.value) +
                                                a.drift * b.drift * FLT_EPSILON);
}

Approx operator/(Approx a, Approx b) {
  const Real quotient = a.value / b.value;
  const Real least = std::fmax(std::fabs(b.value) - b.drift * FLT_EPSILON, 0);
  return Approx::Rounded(quotient, (a.drift + b.drift * std::fabs(quotient)) / least);
}

Approx Abs(Approx x) {
  x.value = std::fabs(x.value);
  return x;
}

Approx Exp(Approx x) { return Approx::Rounded(std::exp(x.value), x.drift * std::exp(x.value)); }
Approx Log(Approx x) { return Approx::Rounded(std::log(x.value), x.drift / x.value); }
Approx Sqrt(Approx x) { return Pow(x, 0.5); }

Approx Pow(Approx x, Real exponent) {
  const auto power = [&](Real base) {
    return exponent == 2 ? base * base : exponent == 0.5 ? std::sqrt(base) : std::pow(base, exponent);
  };
  const Real shift = power(std::fabs(x.value) + x.drift * FLT_EPSILON) - power(std::fabs(x.value));
  return Approx::Rounded(power(x.value), 2 * std::fabs(shift) / FLT_EPSILON);
}

Approx Total(const Group& terms) { return std::accumulate(terms.begin(), terms.end(), Approx()); }

Approx NormOf(const Group& terms, Real p) {
  Approx total = p == -INFINITY ? INFINITY : 0;
  for (const Approx& term : terms) {
    const Approx size = Abs(term);
    if (!std::isinf(p)) total = total + (p == 0 ? Approx(size.value != 0 ? 1 : 0) : Pow(size, p));
    if (std::isinf(p) &&
        (std::isnan(size.value) || (p > 0 ? size.value > total.value : size.value < total.value)))
      total = size;
  }
  return std::isinf(p) || p == 0 ? total : Pow(total, 1 / p);
}

Shape ReducedShape(const Shape& shape, const Shape& dims, bool keeps) {
  Shape reduced;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    const bool goes =
        dims.empty() || std::ranges::any_of(dims, [&](int64_t dim) { return AxisOf(shape, dim) == axis; });
    if (keeps || !goes) reduced.push_back(goes ? 1 : shape[axis]);
  }
  return reduced;
}

Field::Field(const Value& tensor) : Field(tensor.tensor().shape()) {
  for (int64_t i = 0; i < size(); ++i) cells_[i] = tensor.tensor().Get(i).real();
}

Field Field::Reshaped(const Shape& shape) const {
  Require(Count(shape) == size(), "the oracle reshapes ", shape_, " to ", shape);
  Field result = *this;
  result.shape_ = shape;
  return result;
}

Field Field::Along(size_t axis, size_t rank) const {
  Shape shape(rank, 1);
  if (axis < rank) shape[axis] = size();
  return Reshaped(shape);
}

Field Field::Expanded(const Shape& shape) const {
  Field result(shape);
  ForEachBroadcast(shape_, shape, [&](int64_t to, int64_t from) { result[to] = (*this)[from]; });
  return result;
}

Field Field::Map(const std::function<Approx(Approx)>& function) const {
  Field result = *this;
  for (Approx& cell : result.cells_) cell = function(cell);
  return result;
}

Field Field::FoldTo(const Shape& shape, const std::function<Approx(const Group&)>& combine) const {
  std::vector<Group> groups(Count(shape));
  ForEachBroadcast(shape, shape_, [&](int64_t from, int64_t to) { groups[to].push_back(cells_[from]); });
  Field result(shape);
  std::ranges::transform(groups, result.cells_.begin(), combine);
  return result;
}

Field Field::MeanTo(const Shape& shape) const {
  return FoldTo(shape, [](const Group& terms) { return Total(terms) / Approx(terms.size()); });
}

Field Field::Fold(const Shape& dims, bool keeps, const std::function<Approx(const Group&)>& combine) const {
  return FoldTo(ReducedShape(shape_, dims, true), combine).Reshaped(ReducedShape(shape_, dims, keeps));
}

Field Zip(const Field& a, const Field& b, const std::function<Approx(Approx, Approx)>& function) {
  Field result = a.Expanded(BroadcastShape(a.shape(), b.shape()));
  ForEachBroadcast(b.shape(), result.shape(),
                   [&](int64_t i, int64_t j) { result[i] = function(result[i], b[j]); });
  return result;
}

Field operator+(const Field& a, const Field& b) { return Zip(a, b, std::plus<>()); }
Field operator-(const Field& a, const Field& b) { return Zip(a, b, std::minus<>()); }
Field operator*(const Field& a, const Field& b) { return Zip(a, b, std::multiplies<>()); }
Field operator/(const Field& a, const Field& b) { return Zip(a, b, std::divides<>()); }

}  // namespace foothill::test
