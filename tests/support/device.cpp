#include "support/device.h"

#include <cstdlib>
#include <iostream>

#include "support/caller_mode.h"

namespace foothill::test {
namespace {

constexpr int kSkipped = 77;
constexpr int64_t kGuardBytes = 256;

aclrtStream stream = nullptr;

bool GpuIsRequired() {
  const char* setting = std::getenv("FOOTHILL_TEST_REQUIRE_GPU");
  return setting != nullptr && std::string(setting) == "1";
}

}  // namespace

std::string RecentMessage() {
  const char* message = aclGetRecentErrMsg();
  return message != nullptr ? message : "";
}

void RequireSuccess(int code, const char* call) {
  if (code != ACL_SUCCESS) Require(false, call, " returned ", code, ": ", RecentMessage());
}

int WithDevice(const std::function<int()>& body) {
  aclError code = aclInit(nullptr);
  if (code == ACL_SUCCESS) code = aclrtSetDevice(0);
  if (code == ACL_SUCCESS) code = aclrtCreateStream(&stream);
  if (code != ACL_SUCCESS) {
    const bool skip =
        code == ACL_ERROR_FEATURE_UNSUPPORTED || (code == ACL_ERROR_RT_NO_DEVICE && !GpuIsRequired());
    std::cerr << (skip ? "Skipped" : "Failed") << " with code " << code << ": " << RecentMessage() << '\n';
    return skip ? kSkipped : EXIT_FAILURE;
  }
  const int status = body();
  RequireSuccess(aclrtDestroyStream(stream), "aclrtDestroyStream");
  RequireSuccess(aclrtResetDevice(0), "aclrtResetDevice");
  RequireSuccess(aclFinalize(), "aclFinalize");
  return status;
}

aclrtStream TestStream() { return stream; }

bool RunsCpuKernels() {
  const char* backend = std::getenv("FOOTHILL_BACKEND");
  return (backend == nullptr || std::string(backend) != "cuda") &&
         std::getenv("FOOTHILL_TEST_REHEARSAL") == nullptr;
}

DeviceMemory Allocate(size_t bytes) {
  void* memory = nullptr;
  RequireSuccess(aclrtMalloc(&memory, bytes, ACL_MEM_MALLOC_NORMAL_ONLY), "aclrtMalloc");
  return DeviceMemory(static_cast<uint8_t*>(memory));
}

void Upload(uint8_t* device, const Bytes& bytes) {
  RequireSuccess(aclrtMemcpy(device, bytes.size(), bytes.data(), bytes.size(), ACL_MEMCPY_HOST_TO_DEVICE),
                 "aclrtMemcpy");
}

Bytes Download(const uint8_t* device, size_t bytes) {
  Bytes host(bytes);
  RequireSuccess(aclrtMemcpy(host.data(), bytes, device, bytes, ACL_MEMCPY_DEVICE_TO_HOST), "aclrtMemcpy");
  return host;
}

TensorHandle MakeTensor(aclDataType type, const Shape& shape, const Shape& strides, int64_t offset,
                        const Shape& storage, void* data, aclFormat format) {
  const auto or_null = [](const Shape& values) { return values.empty() ? nullptr : values.data(); };
  TensorHandle tensor(aclCreateTensor(or_null(shape), shape.size(), type, or_null(strides), offset, format,
                                      or_null(storage), storage.size(), data));
  Require(tensor != nullptr, "aclCreateTensor failed: ", RecentMessage());
  return tensor;
}

ScalarHandle MakeScalar(const HostTensor& value) {
  alignas(16) uint8_t cell[16] = {};
  std::memcpy(cell, value.Cell(0), value.info().bytes);
  ScalarHandle scalar(aclCreateScalar(cell, value.type()));
  Require(scalar != nullptr, "aclCreateScalar failed: ", RecentMessage());
  return scalar;
}

Outcome Launch(const PhaseOne& plan, PhaseTwo run, int64_t skew, const std::function<void()>& between) {
  Outcome outcome;
  aclOpExecutor* executor = nullptr;
  RequireSuccess(CallInCallerMode([&] { return plan(&outcome.workspace_size, &executor); }), "phase one");
  Require(executor != nullptr, "phase one gave no executor");
  between();

  const uint64_t size = outcome.workspace_size;
  const Bytes guard(kGuardBytes, 0xa7);
  DeviceMemory block;
  uint8_t* workspace = nullptr;
  if (size != 0) {
    const size_t total = skew + size + 2 * kGuardBytes;
    block = Allocate(total);
    RequireSuccess(aclrtMemset(block.get(), total, guard[0], total), "aclrtMemset");
    workspace = block.get() + skew + kGuardBytes;
  }
  RequireSuccess(CallInCallerMode([&] { return run(workspace, size, executor, stream); }), "phase two");
  outcome.status = CallInCallerMode([] { return aclrtSynchronizeStream(stream); });
  if (outcome.status != ACL_SUCCESS) outcome.message = RecentMessage();
  if (size != 0) {
    Require(Download(workspace - kGuardBytes, kGuardBytes) == guard, "wrote before the workspace");
    Require(Download(workspace + size, kGuardBytes) == guard, "wrote past the workspace of ", size, " bytes");
  }
  return outcome;
}

}  // namespace foothill::test
