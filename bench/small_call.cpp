// Repeats a call on 3x4 tensors, for callgrind to count the instructions of MeasuredCalls.
// Usage: small_call sort|add COUNT
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "acl/acl.h"
#include "aclnnop/aclnn_add.h"
#include "aclnnop/aclnn_sort.h"

namespace {

constexpr int64_t kShape[] = {3, 4};
constexpr int64_t kStrides[] = {4, 1};
constexpr int64_t kStorage[] = {12};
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

// As llama.cpp and torch_npu describe theirs.
aclTensor* MakeTensor(aclDataType type, void* data) {
  return aclCreateTensor(kShape, 2, type, kStrides, 0, ACL_FORMAT_ND, kStorage, 1, data);
}

// Both phases and the synchronize.
struct SmallSort {
  void Run(aclrtStream stream) const {
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    Check(aclnnSortGetWorkspaceSize(self, true, -1, false, values, indices, &size, &executor));
    Check(aclnnSort(workspace, kBufferBytes, executor, stream));
    Check(aclrtSynchronizeStream(stream));
  }

  aclTensor* self = MakeTensor(ACL_FLOAT, Allocate());
  aclTensor* values = MakeTensor(ACL_FLOAT, Allocate());
  aclTensor* indices = MakeTensor(ACL_INT64, Allocate());
  void* workspace = Allocate();
};

// Both phases, with its descriptors made and destroyed.
struct SmallAdd {
  void Run(aclrtStream stream) const {
    float one = 1;
    aclTensor* tensors[] = {MakeTensor(ACL_FLOAT, self), MakeTensor(ACL_FLOAT, other),
                            MakeTensor(ACL_FLOAT, out)};
    aclScalar* alpha = aclCreateScalar(&one, ACL_FLOAT);
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    Check(aclnnAddGetWorkspaceSize(tensors[0], tensors[1], alpha, tensors[2], &size, &executor));
    Check(aclnnAdd(nullptr, size, executor, stream));
    Check(aclDestroyScalar(alpha));
    for (const aclTensor* tensor : tensors) Check(aclDestroyTensor(tensor));
  }

  void* self = Allocate();
  void* other = Allocate();
  void* out = Allocate();
};

template <class Call>
[[gnu::noinline]] void MeasuredCalls(const Call& call, aclrtStream stream, int count) {
  for (int i = 0; i < count; ++i) call.Run(stream);
}

template <class Call>
void Repeat(int count) {
  const Call call;
  aclrtStream stream = nullptr;
  Check(aclrtCreateStream(&stream));
  call.Run(stream);  // The first call also starts the runtime.
  MeasuredCalls(call, stream, count);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return EXIT_FAILURE;
  Check(aclrtSetDevice(0));
  (std::string_view(argv[1]) == "add" ? Repeat<SmallAdd> : Repeat<SmallSort>)(std::atoi(argv[2]));
}
