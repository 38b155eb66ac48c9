#include "cuda/device/registered.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "cuda/device/check.h"
#include "runtime/backend.h"
#include "runtime/once.h"

namespace foothill::cuda {
namespace {

struct Ranges {
  std::mutex mutex;
  std::map<uintptr_t, uintptr_t> ends;  // By their starts.
};

}  // namespace

void RegisterMemory(void* memory, size_t bytes) {
  std::map<uintptr_t, uintptr_t> range = {{Address(memory, 0), Address(memory, 0) + bytes}};
  Check(cudaHostRegister(memory, bytes, cudaHostRegisterMapped | cudaHostRegisterPortable),
        "cudaHostRegister");
  void* on_device = nullptr;
  Discard(cudaHostGetDevicePointer(&on_device, memory, 0));
  if (on_device != memory) {
    Discard(cudaHostUnregister(memory));
    Fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "this GPU cannot reach registered memory at its host address");
  }
  auto& ranges = Immortal<Ranges>();
  const std::lock_guard lock(ranges.mutex);
  ranges.ends.merge(range);
}

void UnregisterMemory(void* memory) {
  Check(cudaHostUnregister(memory), "cudaHostUnregister");
  auto& ranges = Immortal<Ranges>();
  const std::lock_guard lock(ranges.mutex);
  ranges.ends.erase(Address(memory, 0));
}

size_t BytesBeforeAnEnd(const void* first, size_t bytes) {
  const uintptr_t address = Address(first, 0);
  auto& ranges = Immortal<Ranges>();
  const std::lock_guard lock(ranges.mutex);
  const auto next = ranges.ends.upper_bound(address);
  if (next != ranges.ends.begin() && std::prev(next)->second > address)
    return std::min(bytes, std::prev(next)->second - address);
  return next != ranges.ends.end() ? std::min(bytes, next->first - address) : bytes;
}

}  // namespace foothill::cuda
