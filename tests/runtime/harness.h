// What the runtime's tests share. It uses the public API alone, and reaches device memory only by copying.
#pragma once

#include <acl/acl.h>
#include <aclnn/aclnn_base.h>
#include <aclnn/opdev/op_errno.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#define EXPECT_OK(call) EXPECT_PRED_FORMAT1(::foothill::test::Succeeded, call)
// The call returns `code` and leaves a message.
#define EXPECT_REFUSED(call, code) EXPECT_PRED_FORMAT2(::foothill::test::Refused, call, code)

// The operators' tests have other things of some of these names, and some programs link both.
namespace foothill::test {  // NOLINT(modernize-concat-nested-namespaces): clang-format cannot.
inline namespace runtime {

inline constexpr size_t kMiB = size_t{1} << 20;

// A sanitizer has its own allocator, threads and mappings.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool kSanitized = true;
#else
inline constexpr bool kSanitized = false;
#endif

testing::AssertionResult Succeeded(const char* call, int status);
testing::AssertionResult Refused(const char* call, const char* code_name, int status, int code);
testing::AssertionResult Mentions(std::string_view text, std::initializer_list<std::string_view> words);

// This thread's pending message, or "".
std::string TakeMessage();
bool BackEndIsCpu();
aclrtContext CurrentContext();
std::ptrdiff_t ThreadCount();
// A field of /proc/self/status that counts memory, such as "VmRSS".
size_t MemoryOfProcess(std::string_view field);
// For what no API call can wait for. Gives up after half a minute.
bool Eventually(const std::function<bool()>& condition);

// A new thread has no context.
void OnNewThread(const std::function<void()>& body);
// Starts `count` threads together, each with the caller's context, and joins them.
void OnThreads(int count, const std::function<void(int)>& body);

// Runs `body` in a new process with `settings` ("NAME=value") as its only FOOTHILL_ variables, the back end
// apart. The child runs the current test again up to the call with these settings, so the calls of one test
// must differ in them. It must print nothing, unless `check_stderr` is there to judge it.
void InChildProcess(const std::vector<std::string>& settings, const std::function<void()>& body,
                    const std::function<void(const std::string&)>& check_stderr = nullptr);

// Sets device 0 for as long as it lives.
class DeviceScope {
 public:
  DeviceScope() { EXPECT_OK(aclrtSetDevice(0)); }
  ~DeviceScope() { EXPECT_OK(aclrtResetDevice(0)); }
  DeviceScope(const DeviceScope&) = delete;
  DeviceScope& operator=(const DeviceScope&) = delete;
};

struct Release {
  void operator()(const aclTensor* tensor) const { EXPECT_OK(aclDestroyTensor(tensor)); }
  void operator()(const aclScalar* scalar) const { EXPECT_OK(aclDestroyScalar(scalar)); }
};
using Tensor = std::unique_ptr<aclTensor, Release>;
using Scalar = std::unique_ptr<aclScalar, Release>;

template <aclError (*kDestroy)(void*)>
struct ReleaseWith {
  void operator()(void* handle) const { EXPECT_OK(kDestroy(handle)); }
};
using Stream = std::unique_ptr<void, ReleaseWith<aclrtDestroyStream>>;
using Event = std::unique_ptr<void, ReleaseWith<aclrtDestroyEvent>>;
using DeviceMemory = std::unique_ptr<void, ReleaseWith<aclrtFree>>;
using Graph = std::unique_ptr<void, ReleaseWith<aclmdlRIDestroy>>;
using Reservation = std::unique_ptr<void, ReleaseWith<aclrtReleaseMemAddress>>;
using PhysicalMemory = std::unique_ptr<void, ReleaseWith<aclrtFreePhysical>>;
using Mapping = std::unique_ptr<void, ReleaseWith<aclrtUnmapMem>>;
using HostMemory = std::unique_ptr<void, ReleaseWith<aclrtFreeHost>>;

Stream NewStream();
Event NewEvent();
// One for which a stream waits even before its record.
Event NewSyncEvent();
// Null for 0 bytes, as a program passes for a workspace that is not needed.
DeviceMemory NewDeviceMemory(size_t bytes);
HostMemory NewHostMemory(size_t bytes);
// Of what `body` queues on the stream.
Graph Captured(aclrtStream stream, const std::function<void()>& body);

inline constexpr size_t kGranule = 2 * kMiB;
aclrtPhysicalMemProp MemoryOfDevice(uint32_t device = 0);
Reservation Reserve(size_t bytes);
PhysicalMemory NewPhysicalMemory(size_t bytes = kGranule);
// One granule, at this one of the reservation.
Mapping Map(const Reservation& reservation, size_t granule,
            const PhysicalMemory& memory = NewPhysicalMemory());

bool StreamIsIdle(aclrtStream stream);
bool EventIsComplete(aclrtEvent event);
void ExpectHeld(aclrtStream stream);

class CpuOnly : public testing::Test {
 protected:
  void SetUp() override {
    if (!BackEndIsCpu()) GTEST_SKIP() << "for the CPU back end";
  }
};

// The fixture of most tests: a device and a stream.
class WithStream : public testing::Test {
 protected:
  aclrtStream stream() const { return stream_.get(); }

 private:
  DeviceScope device_;
  Stream stream_ = NewStream();
};

// Holds a stream inside a host function until it is opened or destroyed, so that what is queued behind it
// provably has not run. A gate left shut for half a minute fails the test and opens itself.
class Gate {
 public:
  explicit Gate(aclrtStream stream);
  ~Gate() { Open(); }
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;

  void Open();
  // Expects that `call` returns only once the gate is open, and opens it from another thread.
  void ExpectBlocks(const std::function<void()>& call);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

using Ints = std::vector<int64_t>;
Ints Iota(int64_t first, size_t count);
Scalar IntScalar(int64_t value);
// Dense 1-d views.
Tensor VectorAt(void* data, size_t count, aclDataType type);
Tensor IntTensor(void* data, size_t count);

// INT64 values in device memory, with their descriptor.
class DeviceInts {
 public:
  explicit DeviceInts(const Ints& values);

  void* data() const { return memory_.get(); }
  void* at(size_t position) const { return static_cast<int64_t*>(data()) + position; }
  size_t size() const { return size_; }
  size_t bytes() const { return size_ * sizeof(int64_t); }
  aclTensor* tensor() const { return tensor_.get(); }
  Ints Read() const;

 private:
  size_t size_;
  DeviceMemory memory_;
  Tensor tensor_;
};

using Floats = std::vector<float>;

// The same for FLOAT.
class DeviceFloats {
 public:
  explicit DeviceFloats(const Floats& values);

  aclTensor* tensor() const { return tensor_.get(); }
  Floats Read() const;

 private:
  size_t size_;
  DeviceMemory memory_;
  Tensor tensor_;
};

// What phase one returns.
struct Plan {
  uint64_t workspace_size = 0;
  aclOpExecutor* executor = nullptr;
};

using PhaseTwoCall = aclnnStatus (*)(void*, uint64_t, aclOpExecutor*, aclrtStream);

// Phase two of a plan that asks for a workspace only under the checker. It allocates and waits for nothing.
aclnnStatus LaunchSmall(PhaseTwoCall phase_two, const Plan& plan, aclrtStream stream);

// Both phases on the default stream, and a synchronize, up to the first that fails.
template <class PhaseOne, class... Arguments>
aclnnStatus RunAndWait(PhaseOne phase_one, PhaseTwoCall phase_two, Arguments... arguments) {
  Plan plan;
  if (const aclnnStatus status = phase_one(arguments..., &plan.workspace_size, &plan.executor)) return status;
  const DeviceMemory workspace = NewDeviceMemory(plan.workspace_size);
  if (const aclnnStatus status = phase_two(workspace.get(), plan.workspace_size, plan.executor, nullptr))
    return status;
  return aclrtSynchronizeStream(nullptr);
}
#define RUN_AND_WAIT(name, ...) RunAndWait(name##GetWorkspaceSize, name, __VA_ARGS__)

// Plans first, first + 1, ... over `out`. Without the checker, Range needs no workspace.
Plan RangePlan(int64_t first, const DeviceInts& out);
aclOpExecutor* PlanRange(int64_t first, const DeviceInts& out);
void LaunchRange(int64_t first, const DeviceInts& out, aclrtStream stream);

// `target[i] += 1` for each i of `index`; an i out of range is a data fault.
class Increment {
 public:
  Increment(const DeviceInts& target, const Ints& index);
  void Launch(aclrtStream stream) const;

 private:
  Plan MakePlan() const;

  const DeviceInts& target_;
  DeviceInts index_;
  DeviceMemory workspace_;
};

// A sort of a shuffled 0 .. count - 1, whose answer is therefore known.
class SortJob {
 public:
  // Enough for the work to be queued, to use the thread pool and to need a workspace.
  static constexpr size_t kLarge = 150000;

  SortJob(size_t count, unsigned seed);

  Plan MakePlan() const;
  void Launch(aclrtStream stream) const;
  testing::AssertionResult IsSorted() const;
  bool IsUntouched() const;
  void* workspace() const { return workspace_.get(); }

 private:
  Ints shuffled_;
  DeviceInts input_;
  DeviceInts values_;
  DeviceInts indices_;
  DeviceMemory workspace_;
};

void ExpectALargeSortRuns(aclrtStream stream);

// The SVD of the n x n matrix with ones on and above its diagonal, whose norm is known.
class SvdJob {
 public:
  explicit SvdJob(int64_t n);

  aclnnStatus Launch(aclrtStream stream) const;
  testing::AssertionResult IsRight() const;

 private:
  aclnnStatus MakePlan(Plan& plan) const;

  int64_t n_;
  DeviceMemory memory_;  // The input, U, V and sigma.
  DeviceMemory workspace_;
};

}  // namespace runtime
}  // namespace foothill::test
