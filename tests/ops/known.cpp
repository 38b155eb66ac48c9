#include "ops/known.h"

#include <numeric>

#include "ops/table/words.h"

namespace foothill::test {

Value Counting(const Shape& shape, aclDataType type) {
  std::vector<Real> values(Count(shape));
  std::iota(values.begin(), values.end(), 1);
  return Of(type, shape, values);
}

testing::AssertionResult RunOnce(const std::string& name, const Values& values,
                                 const decltype(Row::expect)& expect, const Views& views) {
  Row row = RowNamed(name);
  row.check = nullptr;
  row.draw = [&](const Row& /*row*/, Random& /*random*/, const Trial& /*trial*/) { return values; };
  row.expect = expect;
  Random random(0);
  return row.Try(random, {.type = ACL_FLOAT, .shape = {}, .views = views});
}

Value Wanted(Value result) {
  result.written = true;
  result.read = false;
  return result;
}

testing::AssertionResult Yields(const std::string& name, const Values& values, Real tolerance) {
  std::vector<Expected> results;
  for (const Value& value : values) {
    if (!value.written) continue;
    const HostTensor& known = value.tensor();
    Expected& expected = results.emplace_back(Expected{.value = known, .any_nan = true});
    if (tolerance == 0) continue;
    expected.high = known;
    for (int64_t i = 0; i < known.size(); ++i) {
      expected.value.Set(i, known.Get(i) - tolerance);
      expected.high->Set(i, known.Get(i) + tolerance);
    }
  }
  return RunOnce(name, values, [&](const Row& /*row*/, const Values& /*arguments*/) { return results; });
}

testing::AssertionResult Gives(const std::string& name, Values inputs, const Value& result, Real tolerance) {
  inputs.push_back(Wanted(result));
  return Yields(name, inputs, tolerance);
}

testing::AssertionResult Refuses(const std::string& name, const Values& values,
                                 const std::vector<std::string>& words) {
  return Refused(AsCall(RowNamed(name), values), words);
}

TensorHandle ViewInto(const Operand& operand, aclDataType type, const Shape& shape, const Shape& strides,
                      int64_t offset, const Shape& storage) {
  void* data = nullptr;
  int64_t first = 0;
  RequireSuccess(aclGetRawTensorAddr(operand.get(), &data), "aclGetRawTensorAddr");
  RequireSuccess(aclGetViewOffset(operand.get(), &first), "aclGetViewOffset");
  return MakeTensor(type, shape, strides, offset, storage,
                    static_cast<uint8_t*>(data) + first * Info(operand.type).bytes);
}

}  // namespace foothill::test
