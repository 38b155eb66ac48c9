#include "ops/table/composed.h"

#include <algorithm>

namespace foothill::test {
namespace {

// An operator need not take the steps that its oracle does.
constexpr Real kSlack = 4;

Expected Exactly(const Field& field) {
  HostTensor integers(ACL_INT64, field.shape());
  __extension__ using Wide = __int128;
  for (int64_t i = 0; i < field.size(); ++i)
    integers.SetBits(i, static_cast<uint64_t>(static_cast<Wide>(field[i].value)));
  return {integers};
}

Expected Nearly(const Field& field, Real epsilon) {
  Estimate estimate(field.shape());
  for (int64_t i = 0; i < field.size(); ++i) {
    const auto [value, drift] = field[i];
    std::isfinite(drift) ? estimate.Set(i, value, kSlack * epsilon * drift) : estimate.AllowAnything(i);
  }
  return estimate;
}

}  // namespace

Shape Drawing::Filled() const {
  Shape lengths = shape();
  if (length() == 0) lengths[AxisOf(lengths, dim())] = 1;
  return lengths;
}

Value Drawing::Of(aclDataType type, const Shape& lengths, Real low, Real high, const Types& accepted) const {
  HostTensor tensor(type, lengths);
  const bool is_coarse = trial.data == Data::kFewValues || trial.data == Data::kConstant;
  for (int64_t i = 0; i < tensor.size(); ++i) {
    if (Info(type).IsIntegral()) {
      tensor.Set(i, random.Between(Info(type).family == Family::kSigned ? low : std::fmax(low, 0), high));
    } else {
      tensor.Set(i, is_coarse ? low + (high - low) * random.Between(0, 4) / 4 : random.Uniform(low, high));
    }
  }
  return In(tensor, accepted);
}

Value Drawing::Input(const Shape& lengths, Real low, Real high) const {
  return Of(trial.type, lengths, low, high);
}

Value Drawing::Second(const Shape& lengths, Real low, Real high) const {
  return Of(Info(trial.type).IsIntegral() ? trial.type : SecondType(random, trial, kFloatOrHalf), lengths,
            low, high);
}

Value Drawing::Index(const Shape& lengths, int64_t low, int64_t end) const {
  return Of(Flag() ? ACL_INT32 : ACL_INT64, lengths, low, std::max(low, end - 1), kIndexTypes);
}

Value Drawing::Number(Real low, Real high) const {
  if (Info(trial.type).IsIntegral()) return ScalarOf(random.Between(std::ceil(low), high), ACL_INT64);
  return ScalarOf(random.Between(4 * low, 4 * high) / 4.0L);
}

Shape Drawing::OutputMask(size_t outputs) const {
  Shape mask(outputs);
  for (int64_t& flag : mask) flag = Flag() ? 0 : 1;
  mask[0] = 1;
  return mask;
}

Value Drawing::If(bool is_wanted, Value output) {
  if (!is_wanted) output.tensors.clear();
  output.quirks.is_needed_by_a_flag = true;
  return output;
}

Shape DrawDims(Random& random, const Trial& trial) {
  if (!trial.mixed) return {trial.dim};
  Shape dims;
  const int64_t rank = std::ssize(trial.shape);
  for (int64_t axis = 0; axis < rank; ++axis)
    if (random.OneIn(2)) dims.push_back(random.OneIn(2) ? axis : axis - rank);
  random.Shuffle(dims);
  return dims;
}

Value Updated(Value input) {
  input.written = true;
  return input;
}

Value Unread(Value input) {
  input.quirks.only_its_shape_counts = true;
  return input;
}

Value NotZero(Value input) {
  input.quirks.holds_ones = true;
  return input;
}

Value Sized(Value output, const Shape& shape) {
  output.tensors = {HostTensor(output.tensor().type(), shape)};
  output.quirks.may_have_any_shape = true;
  return output;
}

Value OfAnyShape(Value tensor) {
  tensor.quirks.may_have_any_shape = true;
  return tensor;
}

Value ScalarOf(Real number, aclDataType type) { return In(Scalar(type, number), {}); }

Behaviour Composed(const std::function<Values(Drawing&)>& draw,
                   const std::function<Fields(const Values&)>& oracle, const Types& types) {
  const auto with_shapes = [=](const Row& /*row*/, Random& random, Trial trial) {
    if (Info(trial.type).IsIntegral()) trial.out_type.reset();
    Drawing drawing{random, trial};
    Values values = draw(drawing);
    const Fields results = oracle(values);
    size_t next = 0;
    for (Value& value : values) {
      if (value.written && !value.read && !value.tensors.empty())
        value.tensors = {HostTensor(value.tensor().type(), results.at(next).shape())};
      next += value.written ? 1 : 0;
    }
    return values;
  };
  const auto expect = [=](const Row& /*row*/, const Values& arguments) {
    const auto is_double = [](const Value& value) { return value.tensor().type() == ACL_DOUBLE; };
    const auto first =
        std::ranges::find_if(arguments, [](const Value& value) { return !value.tensors.empty(); });
    const Fields results = oracle(arguments);
    std::vector<Expected> expected;
    size_t next = 0;
    for (const Value& value : arguments) {
      if (!value.written) continue;
      const Field& result = results.at(next++);
      if (value.tensors.empty()) continue;
      const Real epsilon = is_double(*first) && is_double(value) ? DBL_EPSILON : FLT_EPSILON;
      expected.push_back(value.tensor().info().IsIntegral() ? Exactly(result) : Nearly(result, epsilon));
    }
    return expected;
  };
  return {.types = types,
          .out_types = kFloatOrHalf,
          .draw = with_shapes,
          .expect = expect,
          .workspace_bytes = 48,
          .on_cuda = false,
          .is_composed = true};
}

}  // namespace foothill::test
