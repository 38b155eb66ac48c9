#include "runtime/backend.h"

#include "cpu/device/allocator.h"
#include "cpu/device/host.h"
#include "cpu/device/queue.h"
#include "cpu/device/simd.h"
#include "cpu/device/tasks.h"
#include "cpu/device/thread_pool.h"
#include "cpu/kernels.h"
#include "runtime/settings.h"

namespace foothill {
namespace {

// Unless the settings give their number, there are whichever the program's list names.
int CountDevices(const Settings& settings) {
  const int on_machine = settings.devices.value_or(settings.visible_devices ? kMostDevices : 1);
  return static_cast<int>(settings.VisibleAmong(on_machine).size());
}

// Its devices are virtual: they share the host's memory and one thread pool.
class CpuBackend final : public Backend {
 public:
  CpuBackend() {
    cpu::SelectSimdTarget(GetKernelSettings().simd);
    cpu::PoolSize();  // Reads files, which no kernel should have to.
  }

  int DeviceCount() override {
    return Once([] { return CountDevices(GetSettings()); });
  }
  MemoryInfo Memory(int /*device*/) override { return {memory_, memory_}; }

  void* Allocate(int device, size_t bytes, bool huge_pages) override {
    return bytes <= memory_
               ? cpu::AllocateBlock(bytes, device == kHost ? kHostPage : kDeviceAlignment, huge_pages)
               : nullptr;
  }
  void Release(int /*device*/, void* memory, size_t bytes) noexcept override {
    cpu::ReleaseBlock(memory, bytes);
  }

  // Kernels can use any host memory as it is.
  void Register(int /*device*/, void* /*memory*/, size_t /*bytes*/) override {}
  void Unregister(void* /*memory*/) override {}

  Pages& VirtualPages() override { return pages_; }

  bool Advance() override { return cpu::AnyQueueIsComputing(); }

  void TransferNow(int /*device*/, const Transfer& transfer) override { cpu::Perform(transfer); }
  void FillNow(int /*device*/, const Fill& fill) override { cpu::Perform(fill); }

  std::unique_ptr<Queue> CreateQueue(int /*device*/, HoldMemory hold) override {
    return cpu::CreateQueue(hold);
  }

  Needs NeedsOf(const Kernel& kernel) override { return cpu::NeedsOfAny(kernel); }

 private:
  uint64_t memory_ = cpu::UsableMemory();
  cpu::HostPages pages_;
};

}  // namespace

std::unique_ptr<Backend> CreateCpuBackend() { return std::make_unique<CpuBackend>(); }

}  // namespace foothill
