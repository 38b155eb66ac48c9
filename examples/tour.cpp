// A tour of the five core operators, in the plain aclnn API. Nothing here is specific to Foothill.
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "acl/acl.h"
#include "aclnnop/aclnn_range.h"
#include "aclnnop/aclnn_scatter.h"
#include "aclnnop/aclnn_sort.h"
#include "aclnnop/aclnn_stateless_exponential.h"
#include "aclnnop/aclnn_svd.h"

namespace {

void Check(int code) {
  if (code == ACL_SUCCESS) return;
  std::fprintf(stderr, "error %d: %s\n", code, aclGetRecentErrMsg());
  std::exit(EXIT_FAILURE);
}

// Device memory, and the descriptor that tells an operator what is in it.
template <class T, aclDataType kType>
class DeviceTensor {
 public:
  explicit DeviceTensor(const std::vector<int64_t>& shape, std::vector<T> values = {}) {
    for (const int64_t size : shape) count_ *= size;
    values.resize(count_);
    Check(aclrtMalloc(&memory_, bytes(), ACL_MEM_MALLOC_HUGE_FIRST));
    Check(aclrtMemcpy(memory_, bytes(), values.data(), bytes(), ACL_MEMCPY_HOST_TO_DEVICE));
    descriptor_ = aclCreateTensor(shape.data(), shape.size(), kType, /*stride=*/nullptr, /*offset=*/0,
                                  ACL_FORMAT_ND, shape.data(), shape.size(), memory_);
    row_length_ = shape.back();
  }
  DeviceTensor(const DeviceTensor&) = delete;
  DeviceTensor& operator=(const DeviceTensor&) = delete;
  ~DeviceTensor() {
    aclDestroyTensor(descriptor_);
    aclrtFree(memory_);
  }

  aclTensor* get() const { return descriptor_; }

  void Print(const char* label) const {
    std::vector<T> values(count_);
    Check(aclrtMemcpy(values.data(), bytes(), memory_, bytes(), ACL_MEMCPY_DEVICE_TO_HOST));
    for (size_t i = 0; i < count_; ++i) {
      if (i % row_length_ == 0) std::printf("  %-8s", i == 0 ? label : "");
      std::printf("%9.4g%s", static_cast<double>(values[i]), (i + 1) % row_length_ == 0 ? "\n" : "");
    }
  }

 private:
  size_t bytes() const { return count_ * sizeof(T); }

  size_t count_ = 1;
  size_t row_length_ = 1;
  void* memory_ = nullptr;
  aclTensor* descriptor_ = nullptr;
};

using Floats = DeviceTensor<float, ACL_FLOAT>;
using Longs = DeviceTensor<int64_t, ACL_INT64>;

// Phase one checks the arguments and sizes a workspace. Phase two queues the work, so wait before reading.
template <class PhaseOne, class PhaseTwo, class... Arguments>
void Run(aclrtStream stream, PhaseOne phase_one, PhaseTwo phase_two, Arguments... arguments) {
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  Check(phase_one(arguments..., &size, &executor));
  void* workspace = nullptr;
  if (size > 0) Check(aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST));
  Check(phase_two(workspace, size, executor, stream));
  Check(aclrtSynchronizeStream(stream));
  if (size > 0) Check(aclrtFree(workspace));
}

aclScalar* MakeScalar(float value) { return aclCreateScalar(&value, ACL_FLOAT); }

void ShowRange(aclrtStream stream) {
  std::puts("Range: from 0 to 1 in steps of 0.25");
  const std::vector<aclScalar*> bounds = {MakeScalar(0), MakeScalar(1), MakeScalar(0.25)};
  const Floats out({5});
  Run(stream, aclnnRangeGetWorkspaceSize, aclnnRange, bounds[0], bounds[1], bounds[2], out.get());
  out.Print("out");
  for (aclScalar* bound : bounds) aclDestroyScalar(bound);
}

void ShowExponentialAndSort(aclrtStream stream) {
  std::puts("\nStatelessExponentialTensor: noise of rate 1, from seed 42");
  const Floats noise({2, 4});
  const Longs seed({1}, {42});
  const Longs offset({1}, {0});
  Run(stream, aclnnStatelessExponentialTensorGetWorkspaceSize, aclnnStatelessExponentialTensor, noise.get(),
      seed.get(), offset.get(), /*offset=*/0, /*lambd=*/1.0);
  noise.Print("noise");

  std::puts("\nSort: each row of that noise, largest first");
  const Floats values({2, 4});
  const Longs indices({2, 4});
  Run(stream, aclnnSortGetWorkspaceSize, aclnnSort, noise.get(), /*stable=*/true, /*dim=*/1,
      /*descending=*/true, values.get(), indices.get());
  values.Print("values");
  indices.Print("indices");
}

void ShowScatter(aclrtStream stream) {
  std::puts("\nInplaceScatterValue: a histogram, by adding 1 at each index");
  const Longs index({7}, {3, 0, 3, 1, 3, 0, 4});
  const Floats counts({5});
  aclScalar* one = MakeScalar(1);
  Run(stream, aclnnInplaceScatterValueGetWorkspaceSize, aclnnInplaceScatterValue, counts.get(), /*dim=*/0,
      index.get(), one,
      /*reduce=add*/ 1);
  aclDestroyScalar(one);
  index.Print("index");
  counts.Print("counts");
}

void ShowSvd(aclrtStream stream) {
  std::puts("\nSvd: A = U diag(sigma) V^T");
  const Floats a({2, 2}, {3, 0, 4, 5});
  const Floats sigma({2});
  const Floats u({2, 2});
  const Floats v({2, 2});
  Run(stream, aclnnSvdGetWorkspaceSize, aclnnSvd, a.get(), /*fullMatrices=*/false, /*computeUV=*/true,
      sigma.get(), u.get(), v.get());
  a.Print("A");
  u.Print("U");
  sigma.Print("sigma");
  v.Print("V");
}

void ShowMistake() {
  std::puts("\nA mistake: sorting along an axis that is not there");
  const Floats values({4, 5});
  const Longs indices({4, 5});
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  const aclnnStatus code =
      aclnnSortGetWorkspaceSize(values.get(), true, 3, false, values.get(), indices.get(), &size, &executor);
  std::printf("  %d  %s\n", code, aclGetRecentErrMsg());
}

}  // namespace

int main() {
  Check(aclInit(nullptr));
  Check(aclrtSetDevice(0));
  aclrtStream stream = nullptr;
  Check(aclrtCreateStream(&stream));

  ShowRange(stream);
  ShowExponentialAndSort(stream);
  ShowScatter(stream);
  ShowSvd(stream);
  ShowMistake();

  Check(aclrtDestroyStream(stream));
  Check(aclrtResetDevice(0));
  Check(aclFinalize());
}
