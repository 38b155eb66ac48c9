#include "runtime/backend.h"

#include <sys/mman.h>

#include <cstdlib>

#include "cpu/device/host.h"
#include "cpu/device/queue.h"
#include "cpu/device/simd.h"
#include "cpu/device/tasks.h"
#include "cpu/device/thread_pool.h"
#include "cpu/kernels.h"
#include "runtime/settings.h"

namespace foothill {
namespace {

// Its devices are virtual: they share the host's memory and one thread pool.
class CpuBackend final : public Backend {
 public:
  CpuBackend() {
    cpu::SelectSimdTarget(GetSettings().simd);
    cpu::PoolSize();  // Reads files, which no kernel should have to.
  }

  int DeviceCount() override { return GetSettings().devices; }
  MemoryInfo Memory(int /*device*/) override { return {memory_, memory_}; }

  void* Allocate(int /*device*/, size_t bytes, bool huge_pages) override {
    constexpr size_t kHugePage = 2 << 20;
    const bool huge = huge_pages && bytes >= kHugePage;
    void* memory = nullptr;
    if (bytes > memory_ || posix_memalign(&memory, huge ? kHugePage : 64, bytes) != 0) return nullptr;
    if (huge) madvise(memory, bytes, MADV_HUGEPAGE);  // Only advice: ordinary pages will do.
    return memory;
  }

  void Release(int /*device*/, void* memory) noexcept override { std::free(memory); }

  void TransferNow(int /*device*/, const Transfer& transfer) override { cpu::Perform(transfer); }
  void FillNow(int /*device*/, const Fill& fill) override { cpu::Perform(fill); }

  std::unique_ptr<Queue> CreateQueue(int /*device*/) override { return cpu::CreateQueue(); }

  Needs NeedsOf(const Kernel& kernel) override { return cpu::NeedsOfAny(kernel); }

 private:
  uint64_t memory_ = cpu::UsableMemory();
};

}  // namespace

std::unique_ptr<Backend> CreateCpuBackend() { return std::make_unique<CpuBackend>(); }

}  // namespace foothill
