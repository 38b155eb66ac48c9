// The Behaviour of an operator that is composed of other operators' kernels, from a formula over Fields.
// Those kernels meet extreme numbers in their own operators' rows, so these rows draw modest ones.
#pragma once

#include "ops/table/field.h"

namespace foothill::test {

// Draws the arguments of one trial. A trial that is not mixed gets the plain choice of everything.
struct Drawing {
  const Shape& shape() const { return trial.shape; }
  int64_t dim() const { return trial.dim; }
  int64_t length() const { return Fibers(shape(), dim()).length; }
  // The trial's shape, but not empty along its dim.
  Shape Filled() const;

  int64_t Vary(int64_t plain, int64_t most) const {
    return trial.mixed ? random.Between(plain, most) : plain;
  }
  bool Flag() const { return trial.mixed && random.OneIn(2); }
  Real Choose(const std::vector<Real>& choices) const {
    return trial.mixed ? random.Pick(choices) : choices[0];
  }
  // Whether an input may be laid out so that some of its elements stand for others.
  bool Broadcasts() const {
    return trial.views.self == Layout::kBroadcast || trial.views.other == Layout::kBroadcast;
  }

  // Of the trial's type. Some trials have many ties.
  Value Input() const { return Input(shape()); }
  Value Input(const Shape& lengths, Real low = -3, Real high = 3) const;
  // The same, but perhaps of a narrower floating type.
  Value Second(const Shape& lengths, Real low = -3, Real high = 3) const;
  Value Of(aclDataType type, const Shape& lengths, Real low, Real high, const Types& accepted = {}) const;
  Value Index(const Shape& lengths, int64_t low, int64_t end) const;
  Value Mask(const Shape& lengths) const { return Of(ACL_BOOL, lengths, 0, 1); }
  // A scalar that is a multiple of a quarter, or for an integer trial a whole number.
  Value Number(Real low, Real high) const;
  // Which of so many gradients are wanted. The first always is.
  Shape OutputMask(size_t outputs) const;
  Value Maybe(const Value& value) const { return Optional(random, trial, value); }

  // An output, whose shape the oracle gives.
  Value Result() const { return Out(trial.out_type.value_or(trial.type), {}); }
  Value SameType() const { return Out(trial.type, {}); }
  Value Positions() const { return Out(Flag() ? ACL_INT32 : ACL_INT64, {}, kIndexTypes); }
  // One that is null unless a flag asks for it.
  static Value If(bool is_wanted, Value output);

  Random& random;
  const Trial& trial;
};

Shape DrawDims(Random& random, const Trial& trial);

Value Updated(Value input);
// An input of which only the shape counts.
Value Unread(Value input);
// In the tests of refusals, it holds ones rather than zeros.
Value NotZero(Value input);
// An output whose shape is an argument, rather than a result.
Value Sized(Value output, const Shape& shape);
// A tensor that is updated, and has more shapes than one that would do.
Value OfAnyShape(Value tensor);
Value ScalarOf(Real number, aclDataType type = ACL_DOUBLE);

inline Real NumberIn(const Value& scalar) { return scalar.tensor().Get(0).real(); }
inline const Shape& ShapeOf(const Value& tensor) { return tensor.tensor().shape(); }
inline Field Or(const Value& tensor, Real absent) {
  return tensor.tensors.empty() ? Field(absent) : Field(tensor);
}

// The oracle gives a Field for each output, null or not. An integer output must hold it exactly.
Behaviour Composed(const std::function<Values(Drawing& drawing)>& draw,
                   const std::function<Fields(const Values& arguments)>& oracle,
                   const Types& types = kFloatingTypes);

}  // namespace foothill::test
