// Owners of the API's handles, and a guarded launch. Device memory is reached only by aclrtMemcpy, so that
// the tests run on any back end.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "acl/acl.h"
#include "aclnn/acl_meta.h"
#include "support/host_tensor.h"

namespace foothill::test {

using Bytes = std::vector<uint8_t>;

// Takes this thread's pending message, which may be empty.
std::string RecentMessage();
void RequireSuccess(int code, const char* call);

// Opens the device that FOOTHILL_BACKEND names, runs `body` and returns its exit status. Returns 77, which
// CTest reads as a skip, if this machine lacks the SIMD target or the GPU.
int WithDevice(const std::function<int()>& body);
aclrtStream TestStream();
// False on a GPU, and when its kernels are rehearsed on the host.
bool RunsCpuKernels();

struct Release {
  void operator()(uint8_t* memory) const { aclrtFree(memory); }
  void operator()(aclTensor* tensor) const { aclDestroyTensor(tensor); }
  void operator()(aclScalar* scalar) const { aclDestroyScalar(scalar); }
};
using DeviceMemory = std::unique_ptr<uint8_t, Release>;
using TensorHandle = std::unique_ptr<aclTensor, Release>;
using ScalarHandle = std::unique_ptr<aclScalar, Release>;

DeviceMemory Allocate(size_t bytes);
void Upload(uint8_t* device, const Bytes& bytes);
Bytes Download(const uint8_t* device, size_t bytes);

// An empty `storage` leaves the storage undeclared; empty `strides` mean contiguous.
TensorHandle MakeTensor(aclDataType type, const Shape& shape, const Shape& strides, int64_t offset,
                        const Shape& storage, void* data, aclFormat format = ACL_FORMAT_ND);
ScalarHandle MakeScalar(const HostTensor& value);

using PhaseOne = std::function<aclnnStatus(uint64_t* workspace_size, aclOpExecutor** executor)>;
using PhaseTwo = aclnnStatus (*)(void*, uint64_t, aclOpExecutor*, aclrtStream);

struct Outcome {
  uint64_t workspace_size = 0;
  aclError status = ACL_SUCCESS;  // The synchronize's.
  std::string message;
};

// Requires both phases to succeed, and synchronizes. `between` runs after phase one. The workspace holds
// garbage, starts `skew` bytes past an aligned address, and must not be overrun.
Outcome Launch(
    const PhaseOne& plan, PhaseTwo run, int64_t skew = 0, const std::function<void()>& between = [] {});

}  // namespace foothill::test
