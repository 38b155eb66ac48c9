// Fails each allocation of a whole program in turn, on whichever thread makes it.
#include <aclnnop/aclnn_arange.h>
#include <aclnnop/aclnn_argmax.h>
#include <aclnnop/aclnn_argsort.h>
#include <aclnnop/aclnn_cast.h>
#include <aclnnop/aclnn_cumsum.h>
#include <aclnnop/aclnn_div.h>
#include <aclnnop/aclnn_gather.h>
#include <aclnnop/aclnn_le_tensor.h>
#include <aclnnop/aclnn_masked_fill_scalar.h>
#include <aclnnop/aclnn_range.h>
#include <aclnnop/aclnn_scatter.h>
#include <aclnnop/aclnn_softmax.h>
#include <aclnnop/aclnn_sort.h>
#include <aclnnop/aclnn_stateless_exponential.h>
#include <aclnnop/aclnn_svd.h>
#include <aclnnop/aclnn_topk.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <new>

#include "harness.h"
#include "ops/table/staged_call.h"

namespace {

constexpr int64_t kNever = std::numeric_limits<int64_t>::max();

// Allocations still to succeed; negative once one has failed.
std::atomic<int64_t> countdown = kNever;
// Whether those after the first failure fail too.
std::atomic<bool> stays_exhausted = false;
std::atomic<int64_t> failures = 0;
std::atomic<int64_t> live_blocks = 0;

void* TryAllocate(size_t size, size_t alignment = alignof(std::max_align_t)) noexcept {
  const int64_t left = countdown--;
  if (left == 0 || (left < 0 && stays_exhausted)) {
    ++failures;
    return nullptr;
  }
  void* block = nullptr;
  if (posix_memalign(&block, std::max(alignment, sizeof(void*)), std::max<size_t>(size, 1)) != 0)
    return nullptr;
  ++live_blocks;
  return block;
}

void* OrThrow(void* block) { return block != nullptr ? block : throw std::bad_alloc(); }

void Deallocate(void* block) noexcept {
  if (block != nullptr) --live_blocks;
  std::free(block);
}

}  // namespace

// Every form, because a sanitizer's own would otherwise stand in for those left out.
#define REPLACE_ALLOCATION(NEW, DELETE)                                                         \
  void* operator NEW(size_t size) { return OrThrow(TryAllocate(size)); }                        \
  void* operator NEW(size_t size, const std::nothrow_t&) noexcept { return TryAllocate(size); } \
  void* operator NEW(size_t size, std::align_val_t to) {                                        \
    return OrThrow(TryAllocate(size, static_cast<size_t>(to)));                                 \
  }                                                                                             \
  void* operator NEW(size_t size, std::align_val_t to, const std::nothrow_t&) noexcept {        \
    return TryAllocate(size, static_cast<size_t>(to));                                          \
  }                                                                                             \
  void operator DELETE(void* block) noexcept { Deallocate(block); }                             \
  void operator DELETE(void* block, size_t) noexcept { Deallocate(block); }                     \
  void operator DELETE(void* block, std::align_val_t) noexcept { Deallocate(block); }           \
  void operator DELETE(void* block, size_t, std::align_val_t) noexcept { Deallocate(block); }
REPLACE_ALLOCATION(new, delete)
REPLACE_ALLOCATION(new[], delete[])

// Makes a call that may run out of memory. If it does, it must say so, and succeed once memory is back.
#define STEP(call) Step(#call, [&] { return call; })

namespace foothill::test {
namespace {

// Nothing here allocates while the countdown runs, so every failure is the library's.
template <class Call>
void Step(const char* text, const Call& call) {
  const int status = call();
  if (status == ACL_SUCCESS) return;
  EXPECT_LT(countdown.exchange(kNever), 0) << text << " failed although no allocation did";
  EXPECT_TRUE(Refused(text, "207001", status, ACL_ERROR_RT_MEMORY_ALLOCATION));
  EXPECT_TRUE(Succeeded(text, call()));
}

template <class Descriptor>
int Created(Descriptor*& descriptor, Descriptor* created) {
  descriptor = created;
  return created != nullptr ? ACL_SUCCESS : ACL_ERROR_RT_MEMORY_ALLOCATION;
}

// Uses every kind of object and every kernel, on views of one block of device memory.
class Program {
 public:
  void Run() {
    STEP(aclInit(nullptr));
    STEP(aclrtSetDevice(0));
    aclrtContext context = nullptr;
    STEP(aclrtCreateContext(&context, 0));
    STEP(aclrtCreateStream(&stream_));
    STEP(aclrtMalloc(&data_, kDataBytes, ACL_MEM_MALLOC_HUGE_FIRST));
    STEP(aclrtMalloc(&workspace_, kWorkspaceBytes, ACL_MEM_MALLOC_NORMAL_ONLY));

    UseListsAndArrays();
    UseCopiesAndEvents();
    RunRangeSortAndScatter();
    RunExponentialAndSvd();
    RunChainOfOperators();

    for (size_t i = 0; i < tensor_count_; ++i) STEP(aclDestroyTensor(tensors_[i]));
    STEP(aclrtLaunchHostFunc(
        stream_, [](void*) {}, nullptr));
    STEP(aclrtFree(workspace_));
    STEP(aclrtFree(data_));
    STEP(aclrtSynchronizeDevice());
    STEP(aclrtDestroyStream(stream_));
    STEP(aclrtDestroyContext(context));
    STEP(aclrtResetDevice(0));
    STEP(aclFinalize());
  }

 private:
  static constexpr int64_t kLong = 70000;  // Enough for the thread pool.
  static constexpr size_t kDataBytes = 3 * kLong * sizeof(int64_t);
  static constexpr size_t kWorkspaceBytes = size_t{8} << 20;

  aclTensor* View(std::initializer_list<int64_t> shape, aclDataType type, int64_t offset) {
    aclTensor*& tensor = tensors_.at(tensor_count_++);
    STEP(Created(tensor, aclCreateTensor(shape.begin(), shape.size(), type, nullptr, offset, ACL_FORMAT_ND,
                                         nullptr, 0, data_)));
    return tensor;
  }

  static aclScalar* NewScalar(int64_t value) {
    aclScalar* scalar = nullptr;
    STEP(Created(scalar, aclCreateScalar(&value, ACL_INT64)));
    return scalar;
  }

  template <class Value>
  Value Read(int64_t position) {
    Value value{};
    STEP(aclrtMemcpyAsync(&value, sizeof value, static_cast<Value*>(data_) + position, sizeof value,
                          ACL_MEMCPY_DEVICE_TO_HOST, stream_));
    return value;
  }

  // Both phases and the synchronize, which is where a failure on the stream's thread is reported.
  template <class PhaseOne, class... Arguments>
  int Operate(PhaseOne phase_one, decltype(&aclnnSort) phase_two, Arguments... arguments) {
    Plan plan;
    if (const int status = phase_one(arguments..., &plan.workspace_size, &plan.executor)) return status;
    if (const int status = phase_two(workspace_, kWorkspaceBytes, plan.executor, stream_)) return status;
    return aclrtSynchronizeStream(stream_);
  }

  void UseListsAndArrays() {
    const int64_t one = 1;
    const float half = 0.5F;
    const bool yes = true;
    aclIntArray* ints = nullptr;
    aclFloatArray* floats = nullptr;
    aclBoolArray* bools = nullptr;
    STEP(Created(ints, aclCreateIntArray(&one, 1)));
    STEP(Created(floats, aclCreateFloatArray(&half, 1)));
    STEP(Created(bools, aclCreateBoolArray(&yes, 1)));
    STEP(aclDestroyIntArray(ints));
    STEP(aclDestroyFloatArray(floats));
    STEP(aclDestroyBoolArray(bools));

    const aclTensor* tensor = View({1, 1, 1, 1, 1, 1, 1, 1, 1, 1}, ACL_FLOAT, 0);
    int64_t* shape = nullptr;
    uint64_t rank = 0;
    STEP(aclGetViewShape(tensor, &shape, &rank));
    delete[] shape;

    // A list that could not be made must leave its members alive.
    const aclScalar* scalar = NewScalar(1);
    aclTensorList* tensor_list = nullptr;
    aclScalarList* scalar_list = nullptr;
    STEP(Created(tensor_list, aclCreateTensorList(&tensor, 1)));
    STEP(Created(scalar_list, aclCreateScalarList(&scalar, 1)));
    STEP(aclDestroyTensorList(tensor_list));
    STEP(aclDestroyScalarList(scalar_list));
    --tensor_count_;
  }

  void UseCopiesAndEvents() {
    void* pinned = nullptr;
    aclrtEvent event = nullptr;
    STEP(aclrtMallocHost(&pinned, 8));
    STEP(aclrtCreateEvent(&event));
    STEP(aclrtMemset(pinned, 8, 0, 8));
    STEP(aclrtLaunchHostFunc(
        nullptr, [](void*) {}, nullptr));
    STEP(aclrtMemsetAsync(data_, 8, 0xff, 8, nullptr));
    STEP(aclrtRecordEvent(event, nullptr));
    STEP(aclrtStreamWaitEvent(stream_, event));
    STEP(aclrtMemcpy2dAsync(pinned, 4, data_, 4, 4, 2, ACL_MEMCPY_DEVICE_TO_HOST, stream_));
    STEP(aclrtRecordEvent(event, stream_));
    STEP(aclrtSynchronizeEvent(event));
    EXPECT_EQ(*static_cast<int64_t*>(pinned), -1);
    STEP(aclrtDestroyEvent(event));
    STEP(aclrtFreeHost(pinned));
  }

  void RunRangeSortAndScatter() {
    aclTensor* keys = View({kLong}, ACL_INT64, 0);
    aclTensor* values = View({kLong}, ACL_INT64, kLong);
    aclTensor* indices = View({kLong}, ACL_INT64, 2 * kLong);
    aclScalar* last = NewScalar(kLong - 1);
    aclScalar* zero = NewScalar(0);
    aclScalar* minus_one = NewScalar(-1);

    STEP(Operate(aclnnRangeGetWorkspaceSize, aclnnRange, last, zero, minus_one, keys));
    STEP(Operate(aclnnSortGetWorkspaceSize, aclnnSort, keys, true, 0, false, values, indices));
    EXPECT_EQ(Read<int64_t>(kLong + 5), 5);
    EXPECT_EQ(Read<int64_t>(2 * kLong), kLong - 1);

    aclTensor* zero_and_one = View({2}, ACL_INT64, kLong);
    STEP(Operate(aclnnScatterValueGetWorkspaceSize, aclnnScatterValue, keys, 0, zero_and_one, minus_one, 0,
                 indices));
    EXPECT_EQ(Read<int64_t>(2 * kLong + 1), -1);
    STEP(Operate(aclnnInplaceScatterValueGetWorkspaceSize, aclnnInplaceScatterValue, keys, 0, zero_and_one,
                 zero, 0));
    EXPECT_EQ(Read<int64_t>(1), 0);

    for (const aclScalar* scalar : {last, zero, minus_one}) STEP(aclDestroyScalar(scalar));
  }

  // Svd of a matrix for each of its two methods.
  void RunExponentialAndSvd() {
    const std::array<int64_t, 2> seed_and_offset = {42, 0};
    STEP(aclrtMemcpy(data_, 16, seed_and_offset.data(), 16, ACL_MEMCPY_HOST_TO_DEVICE));
    constexpr int64_t kSlot = 10000;
    aclTensor* noise = View({kSlot}, ACL_FLOAT, kSlot);
    aclTensor* seed = View({1}, ACL_INT64, 0);
    aclTensor* offset = View({1}, ACL_INT64, 1);
    STEP(Operate(aclnnStatelessExponentialTensorGetWorkspaceSize, aclnnStatelessExponentialTensor, noise,
                 seed, offset, 0, 1.0));
    EXPECT_NEAR(Read<float>(kSlot), 0.48945582, 1e-6);

    for (const int64_t n : {2, 70}) {
      aclTensor* matrix = View({n, n}, ACL_FLOAT, kSlot);
      aclTensor* sigma = View({n}, ACL_FLOAT, 2 * kSlot);
      aclTensor* u = View({n, n}, ACL_FLOAT, 3 * kSlot);
      aclTensor* v = View({n, n}, ACL_FLOAT, 4 * kSlot);
      STEP(aclrtMemset(static_cast<float*>(data_) + 2 * kSlot, 4, 0, 4));
      STEP(Operate(aclnnSvdGetWorkspaceSize, aclnnSvd, matrix, false, true, sigma, u, v));
      EXPECT_GT(Read<float>(2 * kSlot), 4.59) << "no element exceeds the largest singular value";
    }
  }

  // Each step works on the last one's result.
  void RunChainOfOperators() {
    aclTensor* x = View({8}, ACL_DOUBLE, 0);
    aclTensor* order = View({8}, ACL_INT64, 8);
    aclTensor* mask = View({8}, ACL_BOOL, 16 * sizeof(double));
    aclTensor* top = View({1}, ACL_DOUBLE, 17);
    aclTensor* place = View({1}, ACL_INT64, 18);
    aclScalar* zero = NewScalar(0);
    aclScalar* two = NewScalar(2);
    aclScalar* sixteen = NewScalar(16);

    STEP(Operate(aclnnArangeGetWorkspaceSize, aclnnArange, zero, sixteen, two, order));
    STEP(Operate(aclnnCastGetWorkspaceSize, aclnnCast, order, ACL_DOUBLE, x));
    STEP(Operate(aclnnTopkGetWorkspaceSize, aclnnTopk, x, 1, 0, true, true, top, place));
    STEP(Operate(aclnnLeTensorGetWorkspaceSize, aclnnLeTensor, x, top, mask));
    STEP(Operate(aclnnInplaceMaskedFillScalarGetWorkspaceSize, aclnnInplaceMaskedFillScalar, x, mask, two));
    STEP(Operate(aclnnSoftmaxGetWorkspaceSize, aclnnSoftmax, x, 0, x));
    STEP(Operate(aclnnCumsumGetWorkspaceSize, aclnnCumsum, x, 0, ACL_DOUBLE, x));
    STEP(Operate(aclnnArgsortGetWorkspaceSize, aclnnArgsort, x, 0, true, order));
    STEP(Operate(aclnnGatherGetWorkspaceSize, aclnnGather, x, 0, order, x));
    STEP(Operate(aclnnDivGetWorkspaceSize, aclnnDiv, top, x, x));
    STEP(Operate(aclnnArgMaxGetWorkspaceSize, aclnnArgMax, x, 0, true, place));
    EXPECT_NEAR(Read<double>(7), 14 * 8, 1e-9);
    EXPECT_EQ(Read<int64_t>(18), 7);

    for (const aclScalar* scalar : {zero, two, sixteen}) STEP(aclDestroyScalar(scalar));
  }

  aclrtStream stream_ = nullptr;
  void* data_ = nullptr;
  void* workspace_ = nullptr;
  std::array<aclTensor*, 24> tensors_{};
  size_t tensor_count_ = 0;
};

// Runs the program with its first allocation failing, then its second, and so on until it makes no more.
// Returns the number of runs that met a failure.
int64_t FailEachInTurn(bool exhausted) {
  stays_exhausted = exhausted;
  for (int64_t allowed = 0;; ++allowed) {
    failures = 0;
    countdown = allowed;
    Program().Run();
    countdown = kNever;
    if (testing::Test::HasFailure()) ADD_FAILURE() << "after " << allowed << " successful allocations";
    if (failures == 0 || testing::Test::HasFailure()) return allowed;
  }
}

constexpr int kThreads = 3;

// The streams' threads end when they have been idle for a while. The pool's stay.
int64_t LiveBlocksAtRest(std::ptrdiff_t threads_at_start) {
  EXPECT_TRUE(Eventually([&] { return ThreadCount() - threads_at_start <= kThreads - 1; }));
  return live_blocks;
}

TEST(AllocationFailure, IsAnErrorCodeAndLeaksNothing) {
  if (!BackEndIsCpu()) GTEST_SKIP() << "a GPU's driver does not expect its allocations to fail";
  InChildProcess({"FOOTHILL_THREADS=" + std::to_string(kThreads), "FOOTHILL_MEMORY_MB=16"}, [] {
    const std::ptrdiff_t threads_at_start = ThreadCount();
    EXPECT_GT(FailEachInTurn(/*exhausted=*/false), 50);
    // By now the library has made all that it keeps. The leak checker cannot see an object that is left in
    // one of its tables, but a count can.
    const int64_t kept = LiveBlocksAtRest(threads_at_start);
    EXPECT_GT(FailEachInTurn(/*exhausted=*/true), 50);
    EXPECT_EQ(LiveBlocksAtRest(threads_at_start), kept);

    const DeviceScope device;
    size_t available = 0;
    size_t total = 0;
    EXPECT_OK(aclrtGetMemInfo(ACL_HBM_MEM, &available, &total));
    EXPECT_EQ(available, total);
  });
}

TEST(AllocationFailure, InAnyOperatorIsAnErrorCodeAndLeaksNothing) {
  if (!BackEndIsCpu()) GTEST_SKIP() << "a GPU's driver does not expect its allocations to fail";
  const DeviceScope device;
  for (const std::string& name : OperatorNames()) {
    const StagedCall call(name);
    const auto run = [&] {
      const int status = call.Launch(nullptr);
      return status != ACL_SUCCESS ? status : aclrtSynchronizeStream(nullptr);
    };
    EXPECT_OK(run()) << name;
    const int64_t kept = live_blocks;
    int64_t allowed = 0;
    do {
      failures = 0;
      countdown = allowed++;
      Step(name.c_str(), run);
      countdown = kNever;
    } while (failures > 0);
    EXPECT_GT(allowed, 1) << name;
    EXPECT_TRUE(Eventually([&] { return live_blocks <= kept; })) << name;
  }
}

}  // namespace
}  // namespace foothill::test
