// Repeats a 3x4 sort, for callgrind to count the instructions of MeasuredCalls. Usage: small_call COUNT
#include <cstdio>
#include <cstdlib>

#include "acl/acl.h"
#include "aclnnop/aclnn_sort.h"

namespace {

constexpr int64_t kShape[] = {3, 4};
constexpr float kValues[] = {7, 2, 9, 4, 1, 8, 3, 6, 5, 0, 11, 10};
constexpr size_t kBufferBytes = 4096;

void Check(int code) {
  if (code == ACL_SUCCESS) return;
  std::fprintf(stderr, "error %d: %s\n", code, aclGetRecentErrMsg());
  std::exit(EXIT_FAILURE);
}

void* Allocate() {
  void* memory = nullptr;
  Check(aclrtMalloc(&memory, kBufferBytes, ACL_MEM_MALLOC_NORMAL_ONLY));
  Check(aclrtMemcpy(memory, kBufferBytes, kValues, sizeof(kValues), ACL_MEMCPY_HOST_TO_DEVICE));
  return memory;
}

aclTensor* MakeTensor(aclDataType type) {
  return aclCreateTensor(kShape, 2, type, nullptr, 0, ACL_FORMAT_ND, kShape, 2, Allocate());
}

struct SmallSort {
  void Run() const {
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    Check(aclnnSortGetWorkspaceSize(self, true, -1, false, values, indices, &size, &executor));
    Check(aclnnSort(workspace, kBufferBytes, executor, stream));
    Check(aclrtSynchronizeStream(stream));
  }

  aclrtStream stream = nullptr;
  aclTensor* self = MakeTensor(ACL_FLOAT);
  aclTensor* values = MakeTensor(ACL_FLOAT);
  aclTensor* indices = MakeTensor(ACL_INT64);
  void* workspace = Allocate();
};

[[gnu::noinline]] void MeasuredCalls(const SmallSort& sort, int count) {
  for (int call = 0; call < count; ++call) sort.Run();
}

}  // namespace

int main(int argc, char** argv) {
  Check(aclrtSetDevice(0));
  SmallSort sort;
  Check(aclrtCreateStream(&sort.stream));
  sort.Run();  // The first call also starts the runtime.
  MeasuredCalls(sort, argc > 1 ? std::atoi(argv[1]) : 1);
}
