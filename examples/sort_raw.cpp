// A sort in the plain API, step by step.
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

#include "acl/acl.h"
#include "aclnnop/aclnn_sort.h"

namespace {

constexpr int64_t kLength = 4;

void Check(int code) {
  if (code == ACL_SUCCESS) return;
  std::fprintf(stderr, "error %d: %s\n", code, aclGetRecentErrMsg());
  std::exit(EXIT_FAILURE);
}

// Device memory, and the descriptor that tells an operator what is in it.
struct Operand {
  void* memory = nullptr;
  aclTensor* descriptor = nullptr;
};

Operand MakeOperand(aclDataType type) {
  Operand operand;
  Check(aclrtMalloc(&operand.memory, kLength * aclDataTypeSize(type), ACL_MEM_MALLOC_HUGE_FIRST));
  const int64_t stride = 1;
  operand.descriptor =
      aclCreateTensor(&kLength, 1, type, &stride, /*offset=*/0, ACL_FORMAT_ND, &kLength, 1, operand.memory);
  return operand;
}

}  // namespace

int main() {
  Check(aclInit(nullptr));
  Check(aclrtSetDevice(0));
  aclrtStream stream = nullptr;
  Check(aclrtCreateStream(&stream));

  float numbers[kLength] = {2.5, -1, 7, 0};
  const Operand self = MakeOperand(ACL_FLOAT);
  const Operand values = MakeOperand(ACL_FLOAT);
  const Operand indices = MakeOperand(ACL_INT64);
  Check(aclrtMemcpy(self.memory, sizeof(numbers), numbers, sizeof(numbers), ACL_MEMCPY_HOST_TO_DEVICE));

  // Phase one checks the arguments, and says how much scratch memory the work needs.
  uint64_t workspace_size = 0;
  aclOpExecutor* executor = nullptr;
  Check(aclnnSortGetWorkspaceSize(self.descriptor, /*stable=*/true, /*dim=*/0, /*descending=*/false,
                                  values.descriptor, indices.descriptor, &workspace_size, &executor));
  void* workspace = nullptr;
  if (workspace_size > 0) Check(aclrtMalloc(&workspace, workspace_size, ACL_MEM_MALLOC_HUGE_FIRST));

  // Phase two only queues the work, and a copy would not wait for it.
  Check(aclnnSort(workspace, workspace_size, executor, stream));
  Check(aclrtSynchronizeStream(stream));
  Check(aclrtMemcpy(numbers, sizeof(numbers), values.memory, sizeof(numbers), ACL_MEMCPY_DEVICE_TO_HOST));
  for (const float number : numbers) std::printf("%g\n", number);

  if (workspace != nullptr) Check(aclrtFree(workspace));
  for (const Operand& operand : {self, values, indices}) {
    Check(aclDestroyTensor(operand.descriptor));
    Check(aclrtFree(operand.memory));
  }
  Check(aclrtDestroyStream(stream));
  Check(aclrtResetDevice(0));
  Check(aclFinalize());
}
