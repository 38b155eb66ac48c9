#include "tools/direct/direct_calls.h"

#include "cpu/device/tasks.h"
#include "runtime/boundary.h"
#include "runtime/direct_call.h"
#include "runtime/executors.h"
#include "runtime/threads.h"

namespace foothill {
namespace {

// It leaves the thread's last error code as the C API's callers know it.
class DirectScope {
 public:
  DirectScope() { IsInDirectCall() = true; }
  ~DirectScope() {
    IsInDirectCall() = false;
    RecentCode() = code_;
  }
  DirectScope(const DirectScope&) = delete;
  DirectScope& operator=(const DirectScope&) = delete;

 private:
  int code_ = RecentCode();
};

void ThrowUnlessSuccess(aclnnStatus code) {
  if (code != ACL_SUCCESS) throw Error(code, TakeRecentMessage(), RecentErrorKind());
}

class Calls final : public DirectCalls {
 public:
  void Make(const std::function<aclnnStatus()>& call) const override {
    const DirectScope scope;
    ThrowUnlessSuccess(call());
  }

  Prepared Prepare(const std::function<aclnnStatus(uint64_t*, aclOpExecutor**)>& phase_one) const override {
    const DirectScope scope;
    Prepared call;
    aclOpExecutor* handle = nullptr;
    ThrowUnlessSuccess(phase_one(&call.workspace_size, &handle));
    call.executor = FindExecutor(handle);
    DestroyExecutor(handle);
    return call;
  }

  void Run(const Prepared& call, std::byte* workspace) const override {
    Launch launch(call.executor, workspace);
    for (int slot = 1; slot < call.executor->slots(); ++slot)
      launch.frame.buffers.Append(call.executor->planned[slot]);
    OnAmpleStack([&] { cpu::Perform(launch); });
  }

  void* Allocate(size_t bytes) const override {
    return PlainCpuBackend().Allocate(0, bytes, /*huge_pages=*/true);
  }
  void Release(void* memory, size_t bytes) const noexcept override {
    PlainCpuBackend().Release(0, memory, bytes);
  }
};

constinit const Calls kCalls;

}  // namespace
}  // namespace foothill

const foothill::DirectCalls* aclFoothillDirectCalls() { return &foothill::kCalls; }
