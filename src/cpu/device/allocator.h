// The memory of the CPU's devices.
#pragma once

#include <cstddef>

#include "runtime/backend.h"

namespace foothill::cpu {

// Null if there is not enough. `alignment` is at most a page.
void* AllocateBlock(size_t bytes, size_t alignment, bool huge_pages);
void ReleaseBlock(void* memory, size_t bytes) noexcept;

class HostPages final : public Pages {
 public:
  void* Reserve(size_t bytes, void* wanted) override;
  void Unreserve(void* addresses, size_t bytes) noexcept override;
  void Commit(void* addresses, size_t bytes) override;
  void Decommit(void* addresses, size_t bytes) noexcept override;
  void Clear(void* addresses, size_t bytes) noexcept override;
};

}  // namespace foothill::cpu
