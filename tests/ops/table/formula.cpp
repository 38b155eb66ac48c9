#include "ops/table/formula.h"

#include <algorithm>
#include <cfloat>

#include "ops/promotion.h"

namespace foothill::test {
namespace {

bool IsHalf(aclDataType type) { return type == ACL_FLOAT16 || type == ACL_BF16; }

std::optional<aclDataType> TypeFor(const Formula& formula, const Values& arguments,
                                   const std::vector<bool>& is_scalar) {
  std::vector<const HostTensor*> tensors;
  std::vector<const HostTensor*> scalars;
  for (int i = 0; i < formula.inputs; ++i) {
    if (!arguments[i].tensors.empty()) (is_scalar[i] ? scalars : tensors).push_back(&arguments[i].tensor());
  }
  const std::optional<aclDataType> common = CommonType(tensors, scalars);
  return common && formula.becomes_float && Info(*common).IsIntegral() ? ACL_FLOAT : common;
}

// The numbers that the formula sees for each argument.
class Arguments {
 public:
  Arguments(const Formula& formula, const Values& values, const std::vector<bool>& is_scalar,
            aclDataType type) {
    for (int i = 0; i < formula.inputs; ++i) {
      if (!values[i].tensors.empty()) shape = BroadcastShape(shape, values[i].tensor().shape());
    }
    for (int i = 0; i < std::ssize(values); ++i) {
      const aclDataType computed = IsHalf(type) ? ACL_FLOAT : type;
      if (values[i].tensors.empty()) {
        const Real absent = i == 1 ? -INFINITY : INFINITY;
        columns_[i] = Scalar(ACL_DOUBLE, i < formula.inputs ? absent : values[i].number);
        continue;
      }
      const HostTensor& given = values[i].tensor();
      const bool stays_float =
          i >= formula.inputs || (!formula.is_predicate && (is_scalar[i] || (i > 0 && given.size() == 1)));
      const HostTensor converted = formula.saturates && is_scalar[i] && Info(type).IsIntegral()
                                       ? Scalar(type, given.Get(0))
                                       : Converted(given, stays_float ? computed : type);
      columns_[i] = converted.size() == 1 ? converted : Expanded(converted, shape);
    }
    if (values.size() > 1 && !values[1].tensors.empty()) length_ = values[1].tensor().size();
  }

  std::array<Real, 5> At(int64_t i) const {
    std::array<Real, 5> numbers = {};
    for (size_t k = 0; k < numbers.size(); ++k) {
      if (columns_[k].size() > 0) numbers[k] = columns_[k].Get(columns_[k].size() == 1 ? 0 : i).real();
    }
    return numbers;
  }

  template <class Result, class T>
  Result Evaluate(Formula::Function<Result, T> function, int64_t i) const {
    const auto [x, y, z, w, v] = At(i);
    return function(static_cast<T>(x), static_cast<T>(y), static_cast<T>(z), static_cast<T>(w),
                    static_cast<T>(v), length_);
  }

  Shape shape;

 private:
  std::array<HostTensor, 5> columns_;
  int64_t length_ = 1;
};

Expected ExpectIntegers(const Formula& formula, const Arguments& arguments, aclDataType type) {
  HostTensor result(formula.is_predicate ? ACL_BOOL : type, arguments.shape);
  for (int64_t i = 0; i < result.size(); ++i) {
    const Wide value = formula.in_wide != nullptr ? arguments.Evaluate(formula.in_wide, i)
                                                  : static_cast<Wide>(arguments.Evaluate(formula.in_real, i));
    result.SetBits(i, result.type() == ACL_BOOL ? value != 0 : static_cast<uint64_t>(value));
  }
  return {result};
}

std::pair<Real, Real> Interval(const Formula& formula, const Arguments& arguments, bool wide, int64_t i) {
  if (formula.near == nullptr) {
    const Real value =
        wide ? arguments.Evaluate(formula.in_double, i) : arguments.Evaluate(formula.in_float, i);
    return {value, value};
  }
  Real underflow = wide ? DBL_MIN : FLT_MIN;
  if (formula.is_factored) {
    const auto [x, y, z, w, v] = arguments.At(i);
    if (std::isinf(x) || std::isinf(y)) return {-INFINITY, INFINITY};
    underflow *= 1 + std::fabs(x) + std::fabs(y);
  }
  const auto [value, scale] = arguments.Evaluate(formula.near, i);
  if (!std::isfinite(value)) return {value, value};
  const Real size =
      std::isfinite(scale) && value != 0 ? std::fmax(std::fabs(scale), std::fabs(value)) : std::fabs(value);
  const Real error = formula.epsilons * (wide ? DBL_EPSILON : FLT_EPSILON) * size + underflow;
  return {value - error, value + error};
}

HostTensor DrawConstant(Random& random, const Formula& formula, aclDataType type) {
  if (Info(type).IsIntegral())
    return Scalar(random.OneIn(2) ? ACL_INT64 : ACL_FLOAT, static_cast<Real>(random.Between(-3, 3)));
  const Real sign = formula.near == nullptr && random.OneIn(3) ? -1 : 1;
  return Scalar(random.OneIn(2) ? ACL_DOUBLE : ACL_FLOAT,
                random.OneIn(3) ? 1 : sign * random.Uniform(0.25, 2));
}

std::vector<bool> Scalars(const Row& row) {
  std::vector<bool> is_scalar;
  is_scalar.reserve(row.parameters.size());
  for (const Parameter& parameter : row.parameters) is_scalar.push_back(parameter.kind == Kind::kScalar);
  return is_scalar;
}

size_t CountBeforeOutput(const Row& row) { return row.parameters.size() - (row.InPlace() ? 0 : 1); }

// The arguments for one place in the lists.
Values MemberOf(const Row& row, const Values& arguments, size_t member) {
  Values one(arguments.begin(), arguments.begin() + CountBeforeOutput(row));
  for (size_t i = 0; i < one.size(); ++i) {
    if (row.parameters[i].kind == Kind::kTensorList) one[i].tensors = {arguments[i].tensors[member]};
  }
  return one;
}

Values DrawInputs(const Formula& formula, const Row& row, Random& random, const Trial& trial) {
  const std::vector<bool> is_scalar = Scalars(row);
  const auto first_tensor =
      static_cast<int>(std::find(is_scalar.begin(), is_scalar.end(), false) - is_scalar.begin());
  const int whole = row.InPlace() || !random.OneIn(3)
                        ? first_tensor
                        : static_cast<int>(random.Between(0, formula.inputs - 1));
  const Types accepted = formula.accepts_bool ? Joined(formula.types, {ACL_BOOL}) : formula.types;
  Values values;
  for (int i = 0; i < formula.inputs; ++i) {
    const Shape shape = is_scalar[i]                     ? Shape()
                        : i == whole || is_scalar[whole] ? trial.shape
                                                         : SecondShape(random, trial);
    const aclDataType type = i == first_tensor ? trial.type : SecondType(random, trial, accepted);
    Value& value = values.emplace_back(In(RawTensor(random, type, shape, trial.data), accepted));
    value.optional = formula.optional && i > 0;
    if (value.optional && trial.mixed && random.OneIn(3)) value.tensors.clear();
  }
  return values;
}

// For an operator without lists, or for one place in them.
Values DrawOnce(const Formula& formula, const Row& row, Random& random, const Trial& trial) {
  Values values = DrawInputs(formula, row, random, trial);
  const std::optional<aclDataType> type = TypeFor(formula, values, Scalars(row));
  if (!type || (*type == ACL_BOOL && formula.accepts_bool)) return DrawOnce(formula, row, random, trial);
  Shape shape;
  for (const Value& value : values) {
    if (!value.tensors.empty()) shape = BroadcastShape(shape, value.tensor().shape());
  }
  for (size_t chosen = 0; values.size() < CountBeforeOutput(row);) {
    const bool is_constant = row.parameters[values.size()].kind == Kind::kScalar;
    values.push_back(is_constant ? In(DrawConstant(random, formula, *type), RealTypes())
                                 : random.Pick(formula.choices.at(chosen++)));
  }
  if (formula.adjust != nullptr) formula.adjust(random, values);
  values.push_back(Out(trial.out_type.value_or(formula.is_predicate ? ACL_BOOL : *type), shape));
  return values;
}

// The scalars of the first place serve the others, whose tensors have its types but other shapes.
Values Draw(const Formula& formula, const Row& row, Random& random, const Trial& trial) {
  Values values = DrawOnce(formula, row, random, trial);
  if (row.parameters[0].kind != Kind::kTensorList) return values;
  for (int64_t more = trial.mixed ? random.Between(0, 7) : 1; more > 0; --more) {
    Shape shape = values.back().tensor().shape();
    if (!shape.empty() && Count(shape) > 0) shape = trial.mixed ? RandomShape(random, 2, 60) : Shape{3};
    for (size_t i = 0; i < values.size(); ++i) {
      if (row.parameters[i].kind != Kind::kTensorList) continue;
      const HostTensor& first = values[i].tensor();
      HostTensor member =
          RawTensor(random, first.type(), first.shape().empty() ? Shape() : shape, trial.data);
      values[i].tensors.push_back(std::move(member));
    }
  }
  return values;
}

}  // namespace

Expected Formula::Expect(const Values& arguments, const std::vector<bool>& is_scalar) const {
  const aclDataType type = TypeFor(*this, arguments, is_scalar).value();
  const Arguments numbers(*this, arguments, is_scalar, type);
  if (Info(type).IsIntegral()) return ExpectIntegers(*this, numbers, type);
  HostTensor low(is_predicate ? ACL_BOOL : IsHalf(type) ? ACL_FLOAT : type, numbers.shape);
  HostTensor high = low;
  for (int64_t i = 0; i < low.size(); ++i) {
    const auto [least, most] = Interval(*this, numbers, type == ACL_DOUBLE, i);
    low.Set(i, least);
    high.Set(i, most);
  }
  if (is_predicate) return {low};
  return is_rounded ? Expected{Converted(low, type), Converted(high, type)} : Expected{low, high};
}

Formula::operator Behaviour() const {
  const auto draw = [formula = *this](const Row& row, Random& random, const Trial& trial) {
    return Draw(formula, row, random, trial);
  };
  const auto expect = [formula = *this](const Row& row, const Values& arguments) {
    std::vector<Expected> results;
    results.reserve(arguments[0].tensors.size());
    for (size_t member = 0; member < arguments[0].tensors.size(); ++member)
      results.push_back(formula.Expect(MemberOf(row, arguments, member), Scalars(row)));
    return results;
  };
  return {.types = types, .draw = draw, .expect = expect};
}

}  // namespace foothill::test
