#include "tools/check/guarded_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <map>

#include "runtime/memory.h"
#include "runtime/once.h"
#include "tools/forwarding_backend.h"

namespace foothill::check {
namespace {

class Twins {
 public:
  void Add(const void* programs, size_t bytes, void* runtimes) {
    const auto lock = mutex_.Lock();
    by_address_.insert_or_assign(Address(programs, 0), Twin{bytes, runtimes});
  }

  void* Remove(const void* programs) noexcept {
    const auto lock = mutex_.Lock();
    return by_address_.extract(Address(programs, 0)).mapped().runtimes;
  }

  // `buffer`, moved as far as its byte at `offset` is.
  void* Moved(const void* buffer, int64_t offset = 0) {
    uintptr_t address = Address(buffer, 0);
    const auto lock = mutex_.Lock();
    ForEachIn(by_address_, {Address(buffer, offset), Address(buffer, offset + 1)},
              [&](uintptr_t begin, const Twin& twin) { address += Address(twin.runtimes, 0) - begin; });
    return reinterpret_cast<void*>(address);
  }

 private:
  struct Twin {
    size_t bytes;
    void* runtimes;
  };

  std::map<uintptr_t, Twin> by_address_;
  ForkSafeMutex mutex_;
};

void* Map(size_t bytes, int protection, int flags, int file = -1) {
  void* memory = mmap(nullptr, bytes, protection, flags, file, 0);
  return memory != MAP_FAILED ? memory : nullptr;
}

// Two mappings of the same pages, or nulls.
std::pair<void*, void*> MapTwice(size_t bytes) {
  const int file = memfd_create("foothill page-locked", MFD_CLOEXEC);
  if (file < 0) return {};
  std::pair<void*, void*> both;
  if (ftruncate(file, static_cast<off_t>(bytes)) == 0)
    both = {Map(bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file),
            Map(bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file)};
  close(file);
  return both;
}

class GuardedPages final : public Pages {
 public:
  explicit GuardedPages(Pages& inner) : inner_(inner) {}

  void* Reserve(size_t bytes, void* wanted) override {
    void* programs = inner_.Reserve(bytes, wanted);
    void* runtimes = nullptr;
    try {
      Immortal<Twins>().Add(programs, bytes, runtimes = inner_.Reserve(bytes, nullptr));
    } catch (...) {
      if (runtimes != nullptr) inner_.Unreserve(runtimes, bytes);
      inner_.Unreserve(programs, bytes);
      throw;
    }
    return programs;
  }

  void Unreserve(void* addresses, size_t bytes) noexcept override {
    inner_.Unreserve(Immortal<Twins>().Remove(addresses), bytes);
    inner_.Unreserve(addresses, bytes);
  }

  void Commit(void* addresses, size_t bytes) override {
    inner_.Commit(Touchable(addresses), bytes);
    std::memset(Touchable(addresses), kPoison, bytes);
  }
  void Decommit(void* addresses, size_t bytes) noexcept override {
    inner_.Decommit(Touchable(addresses), bytes);
  }
  void Clear(void* addresses, size_t bytes) noexcept override { inner_.Clear(Touchable(addresses), bytes); }
  void* Touchable(void* address) override { return check::Touchable(address); }

 private:
  Pages& inner_;
};

class GuardedBackend final : public ForwardingBackend {
 public:
  using ForwardingBackend::ForwardingBackend;

  void* Allocate(int device, size_t bytes, bool huge_pages) override {
    const auto [programs, runtimes] =
        device == kHost ? MapTwice(bytes)
                        : std::pair(Map(bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE),
                                    ForwardingBackend::Allocate(device, bytes, huge_pages));
    try {
      if (programs == nullptr || runtimes == nullptr) throw std::bad_alloc();
      Immortal<Twins>().Add(programs, bytes, runtimes);
    } catch (const std::bad_alloc&) {
      ReleaseBoth(device, programs, runtimes, bytes);
      return nullptr;
    }
    std::memset(runtimes, kPoison, bytes);
    return programs;
  }

  void Release(int device, void* memory, size_t bytes) noexcept override {
    ReleaseBoth(device, memory, Immortal<Twins>().Remove(memory), bytes);
  }

  Pages& VirtualPages() override { return pages_; }

 private:
  void ReleaseBoth(int device, void* programs, void* runtimes, size_t bytes) noexcept {
    if (programs != nullptr) munmap(programs, bytes);
    if (runtimes == nullptr) return;
    device == kHost ? static_cast<void>(munmap(runtimes, bytes))
                    : ForwardingBackend::Release(device, runtimes, bytes);
  }

  GuardedPages pages_{ForwardingBackend::VirtualPages()};
};

}  // namespace

std::unique_ptr<Backend> WithGuardedMemory(std::unique_ptr<Backend> inner) {
  return std::make_unique<GuardedBackend>(std::move(inner));
}

std::byte* Touchable(const void* address) {
  return static_cast<std::byte*>(Immortal<Twins>().Moved(address));
}

// Both addresses of a block are aligned to more than a workspace needs.
Launch Touchable(const Launch& launch) {
  Launch moved = launch;
  Frame& frame = moved.frame;
  for (int slot = 1; slot < launch.executor->slots(); ++slot)
    frame.buffers[slot] =
        Immortal<Twins>().Moved(frame.buffers[slot], launch.executor->operands[slot].tensor->bytes.begin);
  frame.buffers[kWorkspaceSlot] = Touchable(frame.buffers[kWorkspaceSlot]);
  frame.scratch =
      reinterpret_cast<std::byte*>(Address(frame.buffers[kWorkspaceSlot], launch.plan().scratch_offset));
  frame.warnings = launch.frame.warnings;
  return moved;
}

Transfer Touchable(const Transfer& transfer) {
  return {Touchable(transfer.to), transfer.to_pitch, Touchable(transfer.from),
          transfer.from_pitch,    transfer.width,    transfer.height};
}

Fill Touchable(const Fill& fill) { return {Touchable(fill.to), fill.byte, fill.count}; }

}  // namespace foothill::check
