// Svd shares LAPACK with the rest of the process.
#include <aclnnop/aclnn_svd.h>
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cmath>
#include <cstdlib>

#include "harness.h"

namespace foothill::test {
namespace {

Tensor FloatTensor(void* data, const Ints& shape) {
  const Ints strides = shape.size() == 2 ? Ints{shape[1], 1} : Ints{1};
  return Tensor(aclCreateTensor(shape.data(), shape.size(), ACL_FLOAT, strides.data(), 0, ACL_FORMAT_ND,
                                nullptr, 0, data));
}

// Plans the SVD of a square matrix. `memory` holds the input, U, V and sigma, in that order.
Plan PlanSvd(void* memory, int64_t n) {
  const auto at = [&](int64_t matrices) { return static_cast<float*>(memory) + matrices * n * n; };
  Plan plan;
  EXPECT_OK(aclnnSvdGetWorkspaceSize(FloatTensor(at(0), {n, n}).get(), false, true,
                                     FloatTensor(at(3), {n}).get(), FloatTensor(at(1), {n, n}).get(),
                                     FloatTensor(at(2), {n, n}).get(), &plan.workspace_size, &plan.executor));
  return plan;
}

// The n x n matrix with ones on and above its diagonal has the norm 1 / (2 sin(pi / (4 n + 2))).
void ExpectAnSvdRunsThroughLapack() {
  constexpr int64_t kSide = 200;
  std::vector<float> cells((3 * kSide + 1) * kSide);
  for (int64_t i = 0; i < kSide * kSide; ++i) cells[i] = i / kSide <= i % kSide ? 1 : 0;
  const size_t bytes = cells.size() * sizeof(float);
  const DeviceMemory memory = NewDeviceMemory(bytes);
  EXPECT_OK(aclrtMemcpy(memory.get(), bytes, cells.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE));
  const Plan plan = PlanSvd(memory.get(), kSide);
  const DeviceMemory workspace = NewDeviceMemory(plan.workspace_size);
  const Stream stream = NewStream();
  EXPECT_OK(aclnnSvd(workspace.get(), plan.workspace_size, plan.executor, stream.get()));
  EXPECT_OK(aclrtSynchronizeStream(stream.get()));
  EXPECT_OK(aclrtMemcpy(cells.data(), bytes, memory.get(), bytes, ACL_MEMCPY_DEVICE_TO_HOST));
  EXPECT_NEAR(cells[3 * kSide * kSide], 0.5 / std::sin(M_PI / (4 * kSide + 2)), 0.01);
}

class OpenBlas : public WithStream {
 protected:
  static constexpr int kUsersThreads = 3;

  void SetUp() override {
    if (!BackEndIsCpu()) GTEST_SKIP() << "only the CPU back end uses LAPACK";
    if (threads_ == nullptr) GTEST_SKIP() << "this LAPACK is not OpenBLAS";
    original_ = threads_();
    set_threads_(kUsersThreads);
    if (threads_() != kUsersThreads) GTEST_SKIP() << "this OpenBLAS has no threads";
  }

  void TearDown() override {
    if (original_ > 0) set_threads_(original_);
  }

  int (*threads_)() = reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "openblas_get_num_threads"));
  void (*set_threads_)(int) = reinterpret_cast<void (*)(int)>(dlsym(RTLD_DEFAULT,
                                                                    "openblas_set_num_threads"));
  int original_ = 0;
};

TEST_F(OpenBlas, ItsThreadCountIsRestored) {
  OnThreads(4, [](int) { ExpectAnSvdRunsThroughLapack(); });
  EXPECT_EQ(threads_(), kUsersThreads);
}

TEST_F(OpenBlas, AForkWaitsUntilNoSvdIsInside) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "the sanitizers do not support a fork beside running threads";
#endif
  std::atomic<bool> forked = false;
  OnThreads(2, [&](int id) {
    if (id == 0) {
      while (!forked) ExpectAnSvdRunsThroughLapack();
      return;
    }
    bool seen_inside = false;
    EXPECT_TRUE(Eventually([&] { return seen_inside |= threads_() == 1; }));
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);  // Turns a hang into a failure.
      EXPECT_EQ(threads_(), kUsersThreads);
      ExpectAnSvdRunsThroughLapack();
      std::_Exit(HasFailure() ? EXIT_FAILURE : EXIT_SUCCESS);
    }
    forked = true;
    int status = -1;
    EXPECT_EQ(waitpid(child, &status, 0), child);
    EXPECT_EQ(status, 0);
  });
}

TEST_F(OpenBlas, AnExitWaitsUntilNoSvdIsInside) {
  InChildProcess({"FOOTHILL_THREADS=2"}, [this] {
    constexpr int64_t kSide = 600;
    std::vector<float> cells((3 * kSide + 1) * kSide);
    for (size_t i = 0; i < cells.size(); ++i) cells[i] = static_cast<float>(i * i % 1009);
    const size_t bytes = cells.size() * sizeof(float);
    void* memory = NewDeviceMemory(bytes).release();
    EXPECT_OK(aclrtMemcpy(memory, bytes, cells.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE));
    const Plan plan = PlanSvd(memory, kSide);
    void* workspace = NewDeviceMemory(plan.workspace_size).release();
    EXPECT_OK(aclSetAclOpExecutorRepeatable(plan.executor));
    for (int i = 0; i < 100; ++i)
      EXPECT_OK(aclnnSvd(workspace, plan.workspace_size, plan.executor, stream()));
    bool seen_inside = false;
    EXPECT_TRUE(Eventually([&] { return seen_inside |= threads_() == 1; }));
  });
}

}  // namespace
}  // namespace foothill::test
