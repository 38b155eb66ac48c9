#pragma once

#include "runtime/backend.h"

namespace foothill {

// A base for tools that change a few of a back end's calls.
class ForwardingBackend : public Backend {
 public:
  explicit ForwardingBackend(std::unique_ptr<Backend> inner) : inner_(std::move(inner)) {}

  int DeviceCount() override { return inner_->DeviceCount(); }
  MemoryInfo Memory(int device) override { return inner_->Memory(device); }
  void* Allocate(int device, size_t bytes, bool huge_pages) override {
    return inner_->Allocate(device, bytes, huge_pages);
  }
  void Release(int device, void* memory, size_t bytes) noexcept override {
    inner_->Release(device, memory, bytes);
  }
  void Register(int device, void* memory, size_t bytes) override { inner_->Register(device, memory, bytes); }
  void Unregister(void* memory) override { inner_->Unregister(memory); }
  Pages& VirtualPages() override { return inner_->VirtualPages(); }
  bool Advance() override { return inner_->Advance(); }
  std::unique_ptr<Queue> CreateQueue(int device, HoldMemory hold) override {
    return inner_->CreateQueue(device, hold);
  }
  Needs NeedsOf(const Kernel& kernel) override { return inner_->NeedsOf(kernel); }
  void TransferNow(int device, const Transfer& transfer) override { inner_->TransferNow(device, transfer); }
  void FillNow(int device, const Fill& fill) override { inner_->FillNow(device, fill); }

 private:
  std::unique_ptr<Backend> inner_;
};

}  // namespace foothill
