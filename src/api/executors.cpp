// Entry points for repeatable executors.
#include "runtime/executors.h"
#include "runtime/boundary.h"
#include "runtime/observer.h"

using namespace foothill;

namespace {

aclnnStatus SetAddress(const char* call, const aclOpExecutor* executor, aclTensor* tensor, void* address) {
  return Guard(call, [&] {
    NotNull<ACLNN_ERR_PARAM_NULLPTR>(executor, "executor");
    NotNull<ACLNN_ERR_PARAM_NULLPTR>(tensor, "tensor");
    NotNull<ACLNN_ERR_PARAM_NULLPTR>(address, "addr");
    const auto planned = FindExecutor(executor);
    Observer* observer = ActiveObserver();
    if (observer != nullptr &&
        std::ranges::count(planned->operands, NoteUsed(call, {"tensor"}, tensor), &Operand::tensor) == 0) {
      observer->Tolerated(call, {"foreign descriptor",
                                 fmt::format("tensor is not one of this executor's, for {}; a chip would "
                                             "rebind the operand that index picks",
                                             planned->plan.name),
                                 "pass the descriptor that phase one was given"});
    }
    tensor->data = address;
  });
}

}  // namespace

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor* executor) {
  return Guard(__func__, [&] {
    FindExecutor(NotNull<ACLNN_ERR_INNER_NULLPTR>(executor, "executor"))->repeatable = true;
  });
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor) {
  return Guard(__func__, [&] { DestroyExecutor(NotNull<ACLNN_ERR_INNER_NULLPTR>(executor, "executor")); });
}

// Six names for one call.
#define FOOTHILL_SET_ADDRESS(function)                                                             \
  aclnnStatus function(aclOpExecutor* executor, size_t /*index*/, aclTensor* tensor, void* addr) { \
    return SetAddress(#function, executor, tensor, addr);                                          \
  }

FOOTHILL_SET_ADDRESS(aclSetTensorAddr)
FOOTHILL_SET_ADDRESS(aclSetInputTensorAddr)
FOOTHILL_SET_ADDRESS(aclSetOutputTensorAddr)
FOOTHILL_SET_ADDRESS(AclSetTensorAddr)
FOOTHILL_SET_ADDRESS(AclSetInputTensorAddr)
FOOTHILL_SET_ADDRESS(AclSetOutputTensorAddr)
