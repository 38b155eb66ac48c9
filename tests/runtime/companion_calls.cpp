#include "companion_calls.h"

#include <aclnnop/aclnn_arange.h>
#include <aclnnop/aclnn_argmax.h>
#include <aclnnop/aclnn_argsort.h>
#include <aclnnop/aclnn_cast.h>
#include <aclnnop/aclnn_cumsum.h>
#include <aclnnop/aclnn_div.h>
#include <aclnnop/aclnn_gather.h>
#include <aclnnop/aclnn_le_tensor.h>
#include <aclnnop/aclnn_masked_fill_scalar.h>
#include <aclnnop/aclnn_softmax.h>
#include <aclnnop/aclnn_topk.h>

// The arguments may use `t`, the operands' descriptors.
#define PHASES(name, ...)                                                             \
  [](const std::vector<Tensor>& t, Plan& plan) {                                      \
    return name##GetWorkspaceSize(__VA_ARGS__, &plan.workspace_size, &plan.executor); \
  },                                                                                  \
      name

namespace foothill::test {

size_t CompanionCall::Operand::Bytes() const {
  size_t bytes = aclDataTypeSize(type);
  for (const int64_t size : shape) bytes *= size;
  return bytes;
}

const std::vector<CompanionCall>& CompanionCalls() {
  constexpr bool kWritten = true;
  const CompanionCall::Operand self = {"self", ACL_FLOAT, {2, 3}};
  const CompanionCall::Operand out = {"out", ACL_FLOAT, {2, 3}, kWritten};
  static const std::vector<CompanionCall> calls = {
      {"aclnnArange",
       "start=INT64 1, end=INT64 9, step=INT64 2, out=UINT16 [4]",
       {{"out", ACL_UINT16, {4}, kWritten}},
       PHASES(aclnnArange, IntScalar(1).get(), IntScalar(9).get(), IntScalar(2).get(), t[0].get())},
      {"aclnnArgsort",
       "self=FLOAT [2, 3], dim=-1, descending=true, out=INT32 [2, 3]",
       {self, {"out", ACL_INT32, {2, 3}, kWritten}},
       PHASES(aclnnArgsort, t[0].get(), -1, true, t[1].get())},
      {"aclnnTopk",
       "self=FLOAT [2, 3], k=2, dim=1, largest=true, sorted=false, valuesOut=BF16 [2, 2], indicesOut=INT64 "
       "[2, 2]",
       {self, {"valuesOut", ACL_BF16, {2, 2}, kWritten}, {"indicesOut", ACL_INT64, {2, 2}, kWritten}},
       PHASES(aclnnTopk, t[0].get(), 2, 1, true, false, t[1].get(), t[2].get())},
      {"aclnnArgMax",
       "self=FLOAT [2, 3], dim=0, keepdim=false, out=INT64 [3]",
       {self, {"out", ACL_INT64, {3}, kWritten}},
       PHASES(aclnnArgMax, t[0].get(), 0, false, t[1].get())},
      {"aclnnGather",
       "self=FLOAT [2, 3], dim=1, index=INT32 [2, 3], out=FLOAT [2, 3]",
       {self, {"index", ACL_INT32, {2, 3}}, out},
       PHASES(aclnnGather, t[0].get(), 1, t[1].get(), t[2].get())},
      {"aclnnCast",
       "self=FLOAT [2, 3], dtype=UINT32, out=FLOAT [2, 3]",
       {self, out},
       PHASES(aclnnCast, t[0].get(), ACL_UINT32, t[1].get())},
      {"aclnnDiv",
       "self=FLOAT [2, 3], other=BF16 [2, 1], out=FLOAT [2, 3]",
       {self, {"other", ACL_BF16, {2, 1}}, out},
       PHASES(aclnnDiv, t[0].get(), t[1].get(), t[2].get())},
      {"aclnnLeTensor",
       "self=FLOAT [2, 3], other=UINT64 [], out=BOOL [2, 3]",
       {self, {"other", ACL_UINT64, {}}, {"out", ACL_BOOL, {2, 3}, kWritten}},
       PHASES(aclnnLeTensor, t[0].get(), t[1].get(), t[2].get())},
      {"aclnnInplaceMaskedFillScalar",
       "selfRef=BF16 [2, 3], mask=BOOL [3], value=INT64 7",
       {{"selfRef", ACL_BF16, {2, 3}, kWritten}, {"mask", ACL_BOOL, {3}}},
       PHASES(aclnnInplaceMaskedFillScalar, t[0].get(), t[1].get(), IntScalar(7).get())},
      {"aclnnSoftmax",
       "self=FLOAT [2, 3], dim=-2, out=FLOAT [2, 3]",
       {self, out},
       PHASES(aclnnSoftmax, t[0].get(), -2, t[1].get())},
      {"aclnnCumsum",
       "self=FLOAT [2, 3], dim=1, dtype=BF16, out=FLOAT [2, 3]",
       {self, out},
       PHASES(aclnnCumsum, t[0].get(), 1, ACL_BF16, t[1].get())}};
  return calls;
}

StagedCall::StagedCall(const CompanionCall& call, const std::string& cramped) : call_(call) {
  for (const CompanionCall::Operand& operand : call.operands) {
    const size_t bytes = operand.Bytes() - (operand.name == cramped ? 1 : 0);
    void* memory = memory_.emplace_back(NewDeviceMemory(bytes)).get();
    EXPECT_OK(aclrtMemset(memory, bytes, 0, bytes));
    tensors_.emplace_back(aclCreateTensor(operand.shape.data(), operand.shape.size(), operand.type, nullptr,
                                          0, ACL_FORMAT_ND, nullptr, 0, memory));
  }
}

aclnnStatus StagedCall::Launch(aclrtStream stream) {
  Plan plan;
  EXPECT_OK(call_.plan(tensors_, plan));
  void* workspace = memory_.emplace_back(NewDeviceMemory(plan.workspace_size)).get();
  return call_.run(workspace, plan.workspace_size, plan.executor, stream);
}

}  // namespace foothill::test
