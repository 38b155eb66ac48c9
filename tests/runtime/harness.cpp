#include "harness.h"

#include <aclnnop/aclnn_range.h>
#include <aclnnop/aclnn_scatter.h>
#include <aclnnop/aclnn_sort.h>
#include <aclnnop/aclnn_svd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <future>
#include <latch>
#include <map>
#include <mutex>
#include <numeric>
#include <random>
#include <thread>

namespace foothill::test {  // NOLINT(modernize-concat-nested-namespaces): clang-format cannot.
inline namespace runtime {

testing::AssertionResult Succeeded(const char* call, int status) {
  if (status == ACL_SUCCESS) return testing::AssertionSuccess();
  return testing::AssertionFailure() << call << " returned " << status << ": " << TakeMessage();
}

testing::AssertionResult Refused(const char* call, const char* code_name, int status, int code) {
  const std::string message = TakeMessage();
  if (status != code) {
    return testing::AssertionFailure()
           << call << " returned " << status << " (" << message << "), not " << code_name;
  }
  if (message.empty()) return testing::AssertionFailure() << call << " left no message";
  return testing::AssertionSuccess();
}

testing::AssertionResult Mentions(std::string_view text, std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    if (text.find(word) == std::string_view::npos) {
      return testing::AssertionFailure() << '"' << text << "\" does not mention " << word;
    }
  }
  return testing::AssertionSuccess();
}

std::string TakeMessage() {
  const char* message = aclGetRecentErrMsg();
  return message != nullptr ? message : "";
}

bool BackEndIsCpu() {
  const char* name = std::getenv("FOOTHILL_BACKEND");
  return name == nullptr || std::string_view(name) != "cuda";
}

aclrtContext CurrentContext() {
  aclrtContext context = nullptr;
  EXPECT_OK(aclrtGetCurrentContext(&context));
  return context;
}

std::ptrdiff_t ThreadCount() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

size_t MemoryOfProcess(std::string_view field) {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(field)) return std::stoul(line.substr(field.size() + 1)) << 10;
  }
  ADD_FAILURE() << "there is no " << field;
  return 0;
}

bool Eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!condition() && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
  return condition();
}

void OnNewThread(const std::function<void()>& body) { std::thread(body).join(); }

void OnThreads(int count, const std::function<void(int)>& body) {
  aclrtContext context = CurrentContext();
  std::latch start(count);
  std::vector<std::jthread> threads;
  threads.reserve(static_cast<size_t>(count));
  for (int id = 0; id < count; ++id) {
    threads.emplace_back([&, id] {
      EXPECT_OK(aclrtSetCurrentContext(context));
      start.arrive_and_wait();
      body(id);
    });
  }
}

Stream NewStream() {
  aclrtStream stream = nullptr;
  EXPECT_OK(aclrtCreateStream(&stream));
  return Stream(stream);
}

Event NewEvent() {
  aclrtEvent event = nullptr;
  EXPECT_OK(aclrtCreateEvent(&event));
  return Event(event);
}

Event NewSyncEvent() {
  aclrtEvent event = nullptr;
  EXPECT_OK(aclrtCreateEventWithFlag(&event, ACL_EVENT_SYNC));
  return Event(event);
}

DeviceMemory NewDeviceMemory(size_t bytes) {
  void* memory = nullptr;
  if (bytes > 0) {
    EXPECT_OK(aclrtMalloc(&memory, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  }
  return DeviceMemory(memory);
}

HostMemory NewHostMemory(size_t bytes) {
  void* memory = nullptr;
  EXPECT_OK(aclrtMallocHost(&memory, bytes));
  return HostMemory(memory);
}

Graph Captured(aclrtStream stream, const std::function<void()>& body) {
  aclmdlRI graph = nullptr;
  EXPECT_OK(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  body();
  EXPECT_OK(aclmdlRICaptureEnd(stream, &graph));
  return Graph(graph);
}

aclrtPhysicalMemProp MemoryOfDevice(uint32_t device) {
  return {ACL_MEM_HANDLE_TYPE_NONE,
          ACL_MEM_ALLOCATION_TYPE_PINNED,
          ACL_HBM_MEM_HUGE,
          {device, ACL_MEM_LOCATION_TYPE_DEVICE},
          0};
}

Reservation Reserve(size_t bytes) {
  void* start = nullptr;
  EXPECT_OK(aclrtReserveMemAddress(&start, bytes, 0, nullptr, 1));
  return Reservation(start);
}

PhysicalMemory NewPhysicalMemory(size_t bytes) {
  const aclrtPhysicalMemProp properties = MemoryOfDevice();
  aclrtDrvMemHandle handle = nullptr;
  EXPECT_OK(aclrtMallocPhysical(&handle, bytes, &properties, 0));
  return PhysicalMemory(handle);
}

Mapping Map(const Reservation& reservation, size_t granule, const PhysicalMemory& memory) {
  void* address = static_cast<char*>(reservation.get()) + granule * kGranule;
  EXPECT_OK(aclrtMapMem(address, kGranule, 0, memory.get(), 0));
  return Mapping(address);
}

bool StreamIsIdle(aclrtStream stream) {
  aclrtStreamStatus status{};
  EXPECT_OK(aclrtStreamQuery(stream, &status));
  return status == ACL_STREAM_STATUS_COMPLETE;
}

bool EventIsComplete(aclrtEvent event) {
  aclrtEventRecordedStatus status{};
  EXPECT_OK(aclrtQueryEventStatus(event, &status));
  return status == ACL_EVENT_RECORDED_STATUS_COMPLETE;
}

void ExpectHeld(aclrtStream stream) {
  EXPECT_REFUSED(aclrtSynchronizeStreamWithTimeout(stream, 5), ACL_ERROR_RT_STREAM_SYNC_TIMEOUT);
  EXPECT_FALSE(StreamIsIdle(stream));
}

struct Gate::State {
  std::mutex mutex;
  std::condition_variable opened;
  bool open = false;
};

Gate::Gate(aclrtStream stream) : state_(std::make_shared<State>()) {
  // The host function may outlive the gate, so it owns a reference to the state.
  const auto hold = [](void* argument) {
    const std::unique_ptr<std::shared_ptr<State>> owner(static_cast<std::shared_ptr<State>*>(argument));
    State& state = **owner;
    std::unique_lock lock(state.mutex);
    EXPECT_TRUE(state.opened.wait_for(lock, std::chrono::seconds(30), [&] { return state.open; }))
        << "a call that should return at once waited for the gate";
  };
  EXPECT_OK(aclrtLaunchHostFunc(stream, hold, new std::shared_ptr<State>(state_)));
}

void Gate::Open() {
  const std::lock_guard lock(state_->mutex);
  state_->open = true;
  state_->opened.notify_all();
}

void Gate::ExpectBlocks(const std::function<void()>& call) {
  std::promise<void> returned;
  const std::jthread opener([this, has_returned = returned.get_future()] {
    // The limit only gives a wrong call time to return: a right one passes however the threads are scheduled.
    EXPECT_TRUE(has_returned.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout)
        << "the call returned while the gate was shut";
    Open();
  });
  call();
  returned.set_value();
}

Ints Iota(int64_t first, size_t count) {
  Ints values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

Scalar IntScalar(int64_t value) { return Scalar(aclCreateScalar(&value, ACL_INT64)); }

Tensor VectorAt(void* data, size_t count, aclDataType type) {
  const auto length = static_cast<int64_t>(count);
  return Tensor(aclCreateTensor(&length, 1, type, nullptr, 0, ACL_FORMAT_ND, &length, 1, data));
}

Tensor IntTensor(void* data, size_t count) { return VectorAt(data, count, ACL_INT64); }

DeviceInts::DeviceInts(const Ints& values)
    : size_(values.size()), memory_(NewDeviceMemory(bytes())), tensor_(IntTensor(data(), size_)) {
  EXPECT_OK(aclrtMemcpy(data(), bytes(), values.data(), bytes(), ACL_MEMCPY_HOST_TO_DEVICE));
}

Ints DeviceInts::Read() const {
  Ints values(size_);
  EXPECT_OK(aclrtMemcpy(values.data(), bytes(), data(), bytes(), ACL_MEMCPY_DEVICE_TO_HOST));
  return values;
}

DeviceFloats::DeviceFloats(const Floats& values)
    : size_(values.size()),
      memory_(NewDeviceMemory(size_ * sizeof(float))),
      tensor_(VectorAt(memory_.get(), size_, ACL_FLOAT)) {
  const size_t bytes = size_ * sizeof(float);
  EXPECT_OK(aclrtMemcpy(memory_.get(), bytes, values.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE));
}

Floats DeviceFloats::Read() const {
  Floats values(size_);
  const size_t bytes = size_ * sizeof(float);
  EXPECT_OK(aclrtMemcpy(values.data(), bytes, memory_.get(), bytes, ACL_MEMCPY_DEVICE_TO_HOST));
  return values;
}

// Each stream has a slot of mapped host memory, which needs no freeing.
aclnnStatus LaunchSmall(PhaseTwoCall phase_two, const Plan& plan, aclrtStream stream) {
  if (plan.workspace_size == 0) return phase_two(nullptr, 0, plan.executor, stream);
  using Slot = std::array<char, 1024>;
  alignas(4096) static std::array<Slot, 8192> slots;
  static std::map<void*, size_t> slot_of;
  static std::mutex mutex;
  std::unique_lock lock(mutex);
  if (slot_of.empty()) {
    EXPECT_OK(aclrtHostRegisterV2(slots.data(), sizeof slots, ACL_HOST_REG_MAPPED));
  }
  Slot& slot =
      slots.at(slot_of.emplace(stream != nullptr ? stream : CurrentContext(), slot_of.size()).first->second);
  lock.unlock();
  return phase_two(slot.data(), slot.size(), plan.executor, stream);
}

Plan RangePlan(int64_t first, const DeviceInts& out) {
  const int64_t last = first + static_cast<int64_t>(out.size()) - 1;
  Plan plan;
  EXPECT_OK(aclnnRangeGetWorkspaceSize(IntScalar(first).get(), IntScalar(last).get(), IntScalar(1).get(),
                                       out.tensor(), &plan.workspace_size, &plan.executor));
  return plan;
}

aclOpExecutor* PlanRange(int64_t first, const DeviceInts& out) { return RangePlan(first, out).executor; }

void LaunchRange(int64_t first, const DeviceInts& out, aclrtStream stream) {
  EXPECT_OK(LaunchSmall(aclnnRange, RangePlan(first, out), stream));
}

namespace {

DeviceMemory WorkspaceOfDiscarded(const Plan& plan) {
  EXPECT_OK(aclDestroyAclOpExecutor(plan.executor));
  return NewDeviceMemory(plan.workspace_size);
}

Ints Shuffled(size_t count, unsigned seed) {
  Ints values = Iota(0, count);
  std::shuffle(values.begin(), values.end(), std::mt19937(seed));
  return values;
}

}  // namespace

Increment::Increment(const DeviceInts& target, const Ints& index)
    : target_(target), index_(index), workspace_(WorkspaceOfDiscarded(MakePlan())) {}

Plan Increment::MakePlan() const {
  constexpr int64_t kAdd = 1;
  Plan plan;
  EXPECT_OK(aclnnInplaceScatterValueGetWorkspaceSize(target_.tensor(), 0, index_.tensor(), IntScalar(1).get(),
                                                     kAdd, &plan.workspace_size, &plan.executor));
  return plan;
}

void Increment::Launch(aclrtStream stream) const {
  const Plan plan = MakePlan();
  EXPECT_OK(aclnnInplaceScatterValue(workspace_.get(), plan.workspace_size, plan.executor, stream));
}

SortJob::SortJob(size_t count, unsigned seed)
    : shuffled_(Shuffled(count, seed)),
      input_(shuffled_),
      values_(Ints(count, -1)),
      indices_(Ints(count, -1)),
      workspace_(WorkspaceOfDiscarded(MakePlan())) {}

Plan SortJob::MakePlan() const {
  Plan plan;
  EXPECT_OK(aclnnSortGetWorkspaceSize(input_.tensor(), true, 0, false, values_.tensor(), indices_.tensor(),
                                      &plan.workspace_size, &plan.executor));
  return plan;
}

void SortJob::Launch(aclrtStream stream) const {
  const Plan plan = MakePlan();
  EXPECT_OK(aclnnSort(workspace(), plan.workspace_size, plan.executor, stream));
}

testing::AssertionResult SortJob::IsSorted() const {
  const Ints values = values_.Read();
  const Ints indices = indices_.Read();
  for (size_t source = 0; source < shuffled_.size(); ++source) {
    const auto rank = static_cast<size_t>(shuffled_[source]);
    if (values[rank] != shuffled_[source] || indices[rank] != static_cast<int64_t>(source)) {
      return testing::AssertionFailure() << "position " << rank << " holds " << values[rank] << " from "
                                         << indices[rank] << ", not " << rank << " from " << source;
    }
  }
  return testing::AssertionSuccess();
}

bool SortJob::IsUntouched() const {
  const Ints initial(shuffled_.size(), -1);
  return values_.Read() == initial && indices_.Read() == initial;
}

void ExpectALargeSortRuns(aclrtStream stream) {
  const SortJob job(SortJob::kLarge, 1);
  job.Launch(stream);
  EXPECT_OK(aclrtSynchronizeStream(stream));
  EXPECT_TRUE(job.IsSorted());
}

SvdJob::SvdJob(int64_t n) : n_(n), memory_(NewDeviceMemory((3 * n + 1) * n * sizeof(float))) {
  std::vector<float> cells((3 * n + 1) * n);
  for (int64_t i = 0; i < n * n; ++i) cells[i] = i / n <= i % n ? 1 : 0;
  const size_t bytes = cells.size() * sizeof(float);
  EXPECT_OK(aclrtMemcpy(memory_.get(), bytes, cells.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE));
  Plan plan;
  EXPECT_OK(MakePlan(plan));
  workspace_ = WorkspaceOfDiscarded(plan);
}

aclnnStatus SvdJob::MakePlan(Plan& plan) const {
  const auto part = [this](int64_t place, uint64_t rank) {
    const int64_t shape[] = {n_, n_};
    return Tensor(aclCreateTensor(shape, rank, ACL_FLOAT, nullptr, place * n_ * n_, ACL_FORMAT_ND, nullptr, 0,
                                  memory_.get()));
  };
  return aclnnSvdGetWorkspaceSize(part(0, 2).get(), false, true, part(3, 1).get(), part(1, 2).get(),
                                  part(2, 2).get(), &plan.workspace_size, &plan.executor);
}

aclnnStatus SvdJob::Launch(aclrtStream stream) const {
  Plan plan;
  const aclnnStatus status = MakePlan(plan);
  return status != ACL_SUCCESS ? status
                               : aclnnSvd(workspace_.get(), plan.workspace_size, plan.executor, stream);
}

testing::AssertionResult SvdJob::IsRight() const {
  float norm = 0;
  EXPECT_OK(aclrtMemcpy(&norm, sizeof norm, static_cast<float*>(memory_.get()) + 3 * n_ * n_, sizeof norm,
                        ACL_MEMCPY_DEVICE_TO_HOST));
  const double expected = 0.5 / std::sin(M_PI / static_cast<double>(4 * n_ + 2));
  if (std::abs(norm - expected) <= 1e-4 * expected) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the norm is " << norm << ", not " << expected;
}

}  // namespace runtime
}  // namespace foothill::test
