// For tests whose calls and results are written out.
#pragma once

#include <cmath>

#include "ops/table/estimate.h"

namespace foothill::test {

inline constexpr Real kInf = INFINITY;

inline Value Of(aclDataType type, const std::vector<Real>& values) { return In(Vector(type, values)); }
inline Value Of(aclDataType type, const Shape& shape, const std::vector<Real>& values) {
  return In(HostTensor(type, shape, values));
}
inline Value Floats(const std::vector<Real>& values) { return Of(ACL_FLOAT, values); }
inline Value Zeros(const Shape& shape, aclDataType type = ACL_FLOAT) { return In(HostTensor(type, shape)); }
inline Value Constant(Real value, aclDataType type = ACL_FLOAT) { return In(Scalar(type, value)); }
inline Value Filled(aclDataType type, const Shape& shape, Real value) {
  return In(Expanded(Scalar(type, value), shape));
}
// 1, 2, 3 and so on.
Value Counting(const Shape& shape, aclDataType type = ACL_INT32);

// Runs one call of an operator, with `expect` for its oracle.
testing::AssertionResult RunOnce(const std::string& name, const Values& values,
                                 const decltype(Row::expect)& expect, const Views& views = {});

// Stands in a call for an output that must end with these values.
Value Wanted(Value result);

// Each output is Wanted. With no tolerance, the signs of zeros count too.
testing::AssertionResult Yields(const std::string& name, const Values& values, Real tolerance = 0);

// `inputs` are the arguments before the one output.
testing::AssertionResult Gives(const std::string& name, Values inputs, const Value& result,
                               Real tolerance = 0);

testing::AssertionResult Refuses(const std::string& name, const Values& values,
                                 const std::vector<std::string>& words);

// Another view of an operand's memory, counted from its first element. It can be made only while the scene
// runs.
TensorHandle ViewInto(const Operand& operand, aclDataType type, const Shape& shape, const Shape& strides,
                      int64_t offset = 0, const Shape& storage = {});

// The operators of these tests have no CUDA kernels.
class CpuOperators : public testing::Test {
 protected:
  void SetUp() override {
    if (!RunsCpuKernels()) GTEST_SKIP() << "for the CPU's kernels";
  }

  Random random_{std::hash<std::string>()(testing::UnitTest::GetInstance()->current_test_info()->name())};
};

}  // namespace foothill::test
