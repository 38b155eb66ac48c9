// The checker knows what each companion operator reads and writes.
#include "../runtime/companion_calls.h"
#include "checked.h"

namespace foothill::test {
namespace {

TEST(CheckerOnCompanions, AWriteToAnyOperandIsARace) {
  for (const CompanionCall& call : CompanionCalls()) {
    for (size_t i = 0; i < call.operands.size(); ++i) {
      const CompanionCall::Operand& operand = call.operands[i];
      const std::string use =
          std::string(operand.written ? "writing" : "reading") + " the same bytes as " + operand.name;
      ExpectOneError(call.name + operand.name,
                     {"race between streams", use, call.name + "(" + call.arguments + ")"}, [&] {
                       const Stream stream = NewStream();
                       StagedCall staged(call);
                       EXPECT_OK(staged.Launch(stream.get()));
                       EXPECT_OK(aclrtMemsetAsync(static_cast<char*>(staged.data(i)) + operand.Bytes() - 1, 1,
                                                  0, 1, nullptr));
                       EXPECT_OK(aclrtSynchronizeDevice());
                     });
    }
  }
}

TEST(CheckerOnCompanions, InputsMayBeReadMeanwhile) {
  ExpectClean("clean", [] {
    for (const CompanionCall& call : CompanionCalls()) {
      StagedCall staged(call);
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

TEST(CheckerOnCompanions, EveryOperandStaysInsideItsAllocation) {
  ExpectReport("trip", {"overrun"}, [] {
    for (const CompanionCall& call : CompanionCalls())
      for (const CompanionCall::Operand& operand : call.operands)
        EXPECT_REFUSED(StagedCall(call, operand.name).Launch(nullptr), ACLNN_ERR_PARAM_INVALID)
            << call.name << " " << operand.name;
  });
}

}  // namespace
}  // namespace foothill::test
