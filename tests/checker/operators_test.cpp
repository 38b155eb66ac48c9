// The checker knows what each operator in the table reads and writes.
#include "checked.h"
#include "ops/table/staged_call.h"

namespace foothill::test {
namespace {

class CheckerOnOperator : public testing::TestWithParam<std::string> {
 protected:
  const SampleCall call_{GetParam()};
};
INSTANTIATE_TEST_SUITE_P(Checker, CheckerOnOperator, testing::ValuesIn(OperatorNames()),
                         [](const auto& named) { return named.param; });

TEST_P(CheckerOnOperator, AWriteToAnyOperandIsARace) {
  for (size_t i = 0; i < call_.operands.size(); ++i) {
    const SampleCall::Operand& operand = call_.operands[i];
    if (!operand.used) continue;
    const std::string use =
        std::string(operand.written ? "writing" : "reading") + " the same bytes as " + operand.name;
    ExpectOneError(
        operand.name, {"race between streams", use, call_.name + "(" + call_.arguments + ")"}, [&] {
          const Stream stream = NewStream();
          const StagedCall staged(GetParam());
          EXPECT_OK(staged.Launch(stream.get()));
          EXPECT_OK(
              aclrtMemsetAsync(static_cast<char*>(staged.data(i)) + operand.bytes - 1, 1, 0, 1, nullptr));
          EXPECT_OK(aclrtSynchronizeDevice());
        });
  }
}

TEST(CheckerOnOperators, InputsMayBeReadMeanwhile) {
  ExpectClean("clean", [] {
    for (const std::string& name : OperatorNames()) {
      const SampleCall call(name);
      const StagedCall staged(name);
      EXPECT_OK(staged.Launch(nullptr));
      for (size_t i = 0; i < call.operands.size(); ++i) {
        if (call.operands[i].written) continue;
        char byte = 0;
        EXPECT_OK(aclrtMemcpy(&byte, 1, staged.data(i), 1, ACL_MEMCPY_DEVICE_TO_HOST));
      }
      EXPECT_OK(aclrtSynchronizeDevice());
    }
  });
}

TEST(CheckerOnOperators, EveryOperandStaysInsideItsAllocation) {
  ExpectReport("trip", {"overrun"}, [] {
    for (const std::string& name : OperatorNames())
      for (const SampleCall::Operand& operand : SampleCall(name).operands) {
        if (!operand.used || operand.bytes == 1) continue;  // No allocation is shorter.
        EXPECT_REFUSED(StagedCall(name, {.cramped = operand.name}).Launch(nullptr), ACLNN_ERR_PARAM_INVALID)
            << name << " " << operand.name;
      }
  });
}

}  // namespace
}  // namespace foothill::test
