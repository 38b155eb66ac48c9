// The life of an executor, from phase one to its last launch.
#include <aclnnop/aclnn_range.h>
#include <aclnnop/aclnn_scatter.h>
#include <aclnnop/aclnn_sort.h>
#include <aclnnop/aclnn_stateless_exponential.h>
#include <aclnnop/aclnn_svd.h>

#include <algorithm>
#include <array>

#include "harness.h"
#include "ops/table/staged_call.h"

namespace foothill::test {
namespace {

std::vector<decltype(&aclnnRange)> PhaseTwos() {
  std::vector<decltype(&aclnnRange)> all;
  for (const std::string& name : OperatorNames()) all.push_back(SampleCall(name).phase_two);
  return all;
}

constexpr std::array kAddressSetters = {aclSetTensorAddr, aclSetInputTensorAddr, aclSetOutputTensorAddr,
                                        AclSetTensorAddr, AclSetInputTensorAddr, AclSetOutputTensorAddr};

class Executors : public WithStream {
 protected:
  Ints Synchronized(const DeviceInts& array) const {
    EXPECT_OK(aclrtSynchronizeStream(stream()));
    return array.Read();
  }
};

void ExpectFreed(aclOpExecutor* executor) {
  EXPECT_REFUSED(aclSetAclOpExecutorRepeatable(executor), ACLNN_ERR_PARAM_INVALID);
  EXPECT_REFUSED(aclDestroyAclOpExecutor(executor), ACLNN_ERR_PARAM_INVALID);
}

class RepeatableSort {
 public:
  RepeatableSort(aclTensor* self, aclTensor* values, aclTensor* indices) {
    EXPECT_OK(aclnnSortGetWorkspaceSize(self, true, 0, false, values, indices, &plan_.workspace_size,
                                        &plan_.executor));
    EXPECT_OK(aclSetAclOpExecutorRepeatable(plan_.executor));
    workspace_ = NewDeviceMemory(plan_.workspace_size);
  }
  ~RepeatableSort() { EXPECT_OK(aclDestroyAclOpExecutor(plan_.executor)); }
  RepeatableSort(const RepeatableSort&) = delete;
  RepeatableSort& operator=(const RepeatableSort&) = delete;

  void Move(aclTensor* tensor, void* address) const {
    EXPECT_OK(aclSetTensorAddr(plan_.executor, 0, tensor, address));
  }
  aclnnStatus Launch(aclrtStream stream) const {
    return aclnnSort(workspace_.get(), plan_.workspace_size, plan_.executor, stream);
  }

 private:
  Plan plan_;
  DeviceMemory workspace_;
};

TEST_F(Executors, PhaseTwoFreesAOneShotExecutor) {
  const DeviceInts out(Ints(4));
  aclOpExecutor* executor = PlanRange(5, out);
  EXPECT_OK(aclnnRange(nullptr, 0, executor, stream()));
  EXPECT_EQ(Synchronized(out), Iota(5, 4));
  ExpectFreed(executor);

  // The stale handle must not come to name a newer executor.
  aclOpExecutor* newer = PlanRange(9, out);
  EXPECT_REFUSED(aclnnRange(nullptr, 0, executor, stream()), ACLNN_ERR_PARAM_INVALID);
  EXPECT_OK(aclDestroyAclOpExecutor(newer));
  ExpectFreed(newer);
  EXPECT_EQ(Synchronized(out), Iota(5, 4));
}

TEST_F(Executors, NullIsRefused) {
  for (const auto launch : PhaseTwos()) {
    EXPECT_REFUSED(launch(nullptr, 0, nullptr, stream()), ACLNN_ERR_PARAM_NULLPTR);
  }
  EXPECT_REFUSED(aclSetAclOpExecutorRepeatable(nullptr), ACLNN_ERR_INNER_NULLPTR);
  EXPECT_REFUSED(aclDestroyAclOpExecutor(nullptr), ACLNN_ERR_INNER_NULLPTR);

  const DeviceInts out(Ints(4));
  aclOpExecutor* executor = PlanRange(0, out);
  EXPECT_OK(aclSetAclOpExecutorRepeatable(executor));
  for (const auto set_address : kAddressSetters) {
    EXPECT_REFUSED(set_address(nullptr, 0, out.tensor(), out.data()), ACLNN_ERR_PARAM_NULLPTR);
    EXPECT_REFUSED(set_address(executor, 0, nullptr, out.data()), ACLNN_ERR_PARAM_NULLPTR);
    EXPECT_REFUSED(set_address(executor, 0, out.tensor(), nullptr), ACLNN_ERR_PARAM_NULLPTR);
  }
  EXPECT_OK(aclDestroyAclOpExecutor(executor));
}

TEST_F(Executors, AnotherOperatorRefusesAndFreesIt) {
  const DeviceInts out(Ints(4));
  for (const auto launch : PhaseTwos()) {
    if (launch == aclnnRange) continue;
    aclOpExecutor* executor = PlanRange(1, out);
    EXPECT_EQ(launch(nullptr, 0, executor, stream()), ACLNN_ERR_PARAM_INVALID);
    EXPECT_TRUE(Mentions(TakeMessage(), {"aclnnRange"}));
    ExpectFreed(executor);
  }
  EXPECT_EQ(Synchronized(out), Ints(4));
}

TEST_F(Executors, AMissingOrShortWorkspaceIsRefusedAndFreesIt) {
  const SortJob job(SortJob::kLarge, 1);
  Plan plan = job.MakePlan();
  ASSERT_GT(plan.workspace_size, 0U);
  EXPECT_REFUSED(aclnnSort(nullptr, plan.workspace_size, plan.executor, stream()), ACLNN_ERR_PARAM_NULLPTR);
  ExpectFreed(plan.executor);

  plan = job.MakePlan();
  EXPECT_EQ(aclnnSort(job.workspace(), plan.workspace_size - 1, plan.executor, stream()),
            ACLNN_ERR_PARAM_INVALID);
  EXPECT_TRUE(Mentions(TakeMessage(), {"aclnnSort", std::to_string(plan.workspace_size)}));
  ExpectFreed(plan.executor);

  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(job.IsUntouched());
}

TEST_F(Executors, PhaseTwoNeedsAContextAndALiveStream) {
  const DeviceInts out(Ints(4));
  OnNewThread([&] {
    aclOpExecutor* executor = PlanRange(1, out);
    EXPECT_REFUSED(aclnnRange(nullptr, 0, executor, stream()), ACL_ERROR_RT_CONTEXT_NULL);
    ExpectFreed(executor);
  });
  aclrtStream destroyed = NewStream().release();
  EXPECT_OK(aclrtDestroyStream(destroyed));
  aclOpExecutor* executor = PlanRange(1, out);
  EXPECT_REFUSED(aclnnRange(nullptr, 0, executor, destroyed), ACL_ERROR_RT_INVALID_HANDLE);
  ExpectFreed(executor);
  EXPECT_EQ(Synchronized(out), Ints(4));
}

TEST_F(Executors, ManyMayBePendingAndBeLaunchedByAnotherThread) {
  constexpr int kCount = 500;
  std::vector<DeviceInts> outs;
  std::vector<aclOpExecutor*> executors;
  executors.reserve(kCount);
  for (int i = 0; i < kCount; ++i) executors.push_back(PlanRange(i, outs.emplace_back(Ints(3))));
  std::reverse(executors.begin(), executors.end());
  OnThreads(1, [&](int /*id*/) {
    for (aclOpExecutor* executor : executors) EXPECT_OK(aclnnRange(nullptr, 0, executor, stream()));
  });
  int first = 0;
  for (const DeviceInts& out : outs) EXPECT_EQ(Synchronized(out), Iota(first++, 3));
}

TEST_F(Executors, DescriptorsMayGoAsSoonAsPhaseTwoReturns) {
  const DeviceInts memory({/*self*/ 1, 2, 3, /*index*/ 2, 0, /*out*/ 0, 0, 0});
  Tensor self = IntTensor(memory.at(0), 3);
  Tensor index = IntTensor(memory.at(3), 2);
  Tensor out = IntTensor(memory.at(5), 3);
  int64_t value = 7;
  Scalar scalar(aclCreateScalar(&value, ACL_INT64));
  value = -1;  // The scalar holds a copy.

  Plan plan;
  EXPECT_OK(aclnnScatterValueGetWorkspaceSize(self.get(), 0, index.get(), scalar.get(), 0, out.get(),
                                              &plan.workspace_size, &plan.executor));
  const DeviceMemory workspace = NewDeviceMemory(plan.workspace_size);
  Gate gate(stream());
  EXPECT_OK(aclnnScatterValue(workspace.get(), plan.workspace_size, plan.executor, stream()));
  self.reset();
  index.reset();
  out.reset();
  scalar.reset();
  gate.Open();
  EXPECT_EQ(Synchronized(memory), (Ints{1, 2, 3, 2, 0, 7, 2, 7}));
}

TEST_F(Executors, AWorkspaceIsTouchedOnlyWhileItsTaskRuns) {
  const std::array jobs = {SortJob(SortJob::kLarge, 1), SortJob(SortJob::kLarge, 2)};
  const std::array plans = {jobs[0].MakePlan(), jobs[1].MakePlan()};
  const Ints pattern(plans[0].workspace_size / sizeof(int64_t) + 1, 0x5a5a5a5a5a5a5a5a);
  const DeviceInts workspace(pattern);

  Gate gate(stream());
  for (const Plan& plan : plans) {
    EXPECT_OK(aclnnSort(workspace.data(), workspace.bytes(), plan.executor, stream()));
    EXPECT_OK(aclrtMemsetAsync(workspace.data(), workspace.bytes(), 0xff, workspace.bytes(), stream()));
  }
  EXPECT_TRUE(workspace.Read() == pattern);
  gate.Open();
  EXPECT_TRUE(Synchronized(workspace) == Ints(pattern.size(), -1));
  for (const SortJob& job : jobs) EXPECT_TRUE(job.IsSorted());
}

TEST_F(Executors, EachLaunchOfARepeatableOneTakesTheAddressesOfThatMoment) {
  const DeviceInts planned(Ints(2));
  const DeviceInts rows(Ints(2 * kAddressSetters.size()));
  aclOpExecutor* executor = PlanRange(1, planned);
  EXPECT_OK(aclSetAclOpExecutorRepeatable(executor));

  Gate gate(stream());
  for (size_t row = 0; row < kAddressSetters.size(); ++row) {
    const size_t ignored_index = 100 * row;
    EXPECT_OK(kAddressSetters[row](executor, ignored_index, planned.tensor(), rows.at(2 * row)));
    void* address = nullptr;
    EXPECT_OK(aclGetRawTensorAddr(planned.tensor(), &address));
    EXPECT_EQ(address, rows.at(2 * row));
    EXPECT_OK(aclnnRange(nullptr, 0, executor, stream()));
  }
  EXPECT_OK(aclDestroyAclOpExecutor(executor));  // Its launches are all still queued.
  ExpectFreed(executor);
  gate.Open();
  EXPECT_EQ(Synchronized(rows), (Ints{1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2}));
  EXPECT_EQ(planned.Read(), Ints(2));
}

TEST_F(Executors, ANewAddressIsABaseToWhichTheOffsetStillApplies) {
  const DeviceInts first({-1, 3, 1, 2});
  const DeviceInts second({-1, 6, 7, 5});
  const DeviceInts values(Ints(3));
  const DeviceInts indices(Ints(3));
  const int64_t length = 3;
  const Tensor self(
      aclCreateTensor(&length, 1, ACL_INT64, nullptr, 1, ACL_FORMAT_ND, nullptr, 0, first.data()));
  const RepeatableSort sort(self.get(), values.tensor(), indices.tensor());
  EXPECT_OK(sort.Launch(stream()));
  EXPECT_EQ(Synchronized(values), (Ints{1, 2, 3}));

  EXPECT_OK(aclSetRawTensorAddr(self.get(), second.data()));
  EXPECT_OK(sort.Launch(stream()));
  EXPECT_EQ(Synchronized(values), (Ints{5, 6, 7}));
  EXPECT_EQ(indices.Read(), (Ints{2, 0, 1}));
}

TEST_F(Executors, AProgramMayPlanBeforeItHasAddresses) {
  const DeviceInts memory({30, 10, 20, 0, 0, 0, 0, 0, 0});
  // One descriptor as an input and an output is planned as an overlap, and two are not.
  for (const bool in_place : {false, true}) {
    const Tensor self = IntTensor(nullptr, 3);
    const Tensor values = IntTensor(nullptr, 3);
    const Tensor order = IntTensor(nullptr, 3);
    aclTensor* sorted = in_place ? self.get() : values.get();
    Plan plan;
    EXPECT_REFUSED(aclnnSortGetWorkspaceSize(self.get(), true, 0, false, order.get(), order.get(),
                                             &plan.workspace_size, &plan.executor),
                   ACLNN_ERR_PARAM_INVALID);
    EXPECT_OK(aclnnSortGetWorkspaceSize(self.get(), true, 0, false, sorted, order.get(), &plan.workspace_size,
                                        &plan.executor));
    EXPECT_OK(aclSetAclOpExecutorRepeatable(plan.executor));
    const DeviceMemory workspace = NewDeviceMemory(plan.workspace_size);
    const auto launch_with_order_at = [&](size_t place) {
      EXPECT_OK(aclSetTensorAddr(plan.executor, 2, order.get(), memory.at(place)));
      return aclnnSort(workspace.get(), plan.workspace_size, plan.executor, stream());
    };
    EXPECT_OK(aclSetTensorAddr(plan.executor, 0, self.get(), memory.at(0)));
    EXPECT_OK(aclSetTensorAddr(plan.executor, 1, values.get(), memory.at(3)));
    EXPECT_REFUSED(launch_with_order_at(in_place ? 2 : 5), ACLNN_ERR_PARAM_INVALID);
    EXPECT_OK(launch_with_order_at(6));
    EXPECT_OK(aclrtSynchronizeStream(stream()));
    EXPECT_OK(aclDestroyAclOpExecutor(plan.executor));
  }
  EXPECT_EQ(memory.Read(), (Ints{10, 20, 30, 10, 20, 30, 1, 2, 0}));
}

TEST_F(Executors, AnOverlapThatThePlanDidNotAllowForIsRefused) {
  const Ints initial = {3, 1, 2, 0, 0, 0};
  const DeviceInts memory(initial);
  const DeviceInts values(Ints(3));
  const DeviceInts indices(Ints(3));
  const Tensor self = IntTensor(memory.data(), 3);
  const RepeatableSort sort(self.get(), values.tensor(), indices.tensor());

  sort.Move(values.tensor(), memory.at(2));
  EXPECT_REFUSED(sort.Launch(stream()), ACLNN_ERR_PARAM_INVALID);
  sort.Move(values.tensor(), indices.data());
  EXPECT_REFUSED(sort.Launch(stream()), ACLNN_ERR_PARAM_INVALID);
  EXPECT_EQ(Synchronized(memory), initial);
  EXPECT_EQ(indices.Read(), Ints(3));

  // A refusal leaves a repeatable executor alive, and touching is not overlapping.
  sort.Move(values.tensor(), memory.at(3));
  EXPECT_OK(sort.Launch(stream()));
  EXPECT_EQ(Synchronized(memory), (Ints{3, 1, 2, 1, 2, 3}));
}

TEST_F(Executors, AnOverlapThatThePlanAllowedForMayMoveOrEnd) {
  const DeviceInts first({3, 1, 2, 0});
  const DeviceInts second({6, 4, 5, 0});
  const DeviceInts indices(Ints(3));
  const Tensor self = IntTensor(first.at(0), 3);
  const Tensor values = IntTensor(first.at(1), 3);
  const RepeatableSort sort(self.get(), values.get(), indices.tensor());

  sort.Move(self.get(), second.at(0));
  sort.Move(values.get(), second.at(1));
  EXPECT_OK(sort.Launch(stream()));
  EXPECT_EQ(Synchronized(second), (Ints{6, 4, 5, 6}));

  sort.Move(values.get(), first.at(0));
  EXPECT_OK(sort.Launch(stream()));
  EXPECT_EQ(Synchronized(first), (Ints{4, 5, 6, 0}));
}

TEST_F(Executors, AnOutputThatWasItsInputStaysRightWhenItMoves) {
  const DeviceInts self({1, 2, 3});
  const DeviceInts index({1});
  const DeviceInts elsewhere(Ints(3));
  const Tensor out = IntTensor(self.data(), 3);
  Plan plan;
  EXPECT_OK(aclnnScatterValueGetWorkspaceSize(self.tensor(), 0, index.tensor(), IntScalar(7).get(), 0,
                                              out.get(), &plan.workspace_size, &plan.executor));
  EXPECT_OK(aclSetAclOpExecutorRepeatable(plan.executor));
  const DeviceMemory workspace = NewDeviceMemory(plan.workspace_size);

  // The plan may have left out the copy from self to out. Then it must refuse, not give a wrong answer.
  EXPECT_OK(aclSetOutputTensorAddr(plan.executor, 0, out.get(), elsewhere.data()));
  const aclnnStatus status = aclnnScatterValue(workspace.get(), plan.workspace_size, plan.executor, stream());
  if (status != ACLNN_SUCCESS) {
    EXPECT_REFUSED(status, ACLNN_ERR_PARAM_INVALID);
  }
  EXPECT_EQ(Synchronized(elsewhere), status == ACLNN_SUCCESS ? (Ints{1, 7, 3}) : Ints(3));
  EXPECT_EQ(self.Read(), (Ints{1, 2, 3}));
  EXPECT_OK(aclDestroyAclOpExecutor(plan.executor));
}

}  // namespace
}  // namespace foothill::test
