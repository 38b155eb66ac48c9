// Descriptors, executors and workspaces.
#include <aclnnop/aclnn_cat.h>
#include <aclnnop/aclnn_neg.h>

#include "checked.h"

namespace foothill::test {
namespace {

constexpr int kRefused = ACLNN_ERR_PARAM_INVALID;

aclTensor* Destroyed(const DeviceInts& data) {
  aclTensor* tensor = IntTensor(data.data(), data.size()).release();
  EXPECT_OK(aclDestroyTensor(tensor));
  return tensor;
}

TEST(CheckerOnDescriptors, ADestroyedOneIsRefused) {
  ExpectOneError("output", {"stale descriptor: out has been destroyed", "earlier: aclDestroyTensor"}, [] {
    const DeviceInts input({1, 2});
    const DeviceInts unrelated({3, 4});
    aclTensor* stale = Destroyed(input);
    const Tensor next = IntTensor(unrelated.data(), 2);  // Without the checker, this takes its place.
    EXPECT_REFUSED(RUN_AND_WAIT(aclnnNeg, input.tensor(), stale), kRefused);
    EXPECT_EQ(unrelated.Read(), Ints({3, 4}));
  });
  ExpectOneError("input", {"self has been destroyed"}, [] {
    const DeviceInts data({1, 2});
    EXPECT_REFUSED(RUN_AND_WAIT(aclnnNeg, Destroyed(data), data.tensor()), kRefused);
  });
  ExpectOneError("scalar", {"step has been destroyed"}, [] {
    aclScalar* stale = IntScalar(1).release();
    EXPECT_OK(aclDestroyScalar(stale));
    EXPECT_REFUSED(
        RUN_AND_WAIT(aclnnRange, IntScalar(1).get(), IntScalar(2).get(), stale, DeviceInts({1, 2}).tensor()),
        kRefused);
  });
  ExpectOneError("query", {"aclGetViewOffset"}, [] {
    int64_t offset = 0;
    EXPECT_REFUSED(aclGetViewOffset(Destroyed(DeviceInts({1})), &offset), kRefused);
  });
  ExpectOneError("destroyed twice", {"stale descriptor"},
                 [] { EXPECT_REFUSED(aclDestroyTensor(Destroyed(DeviceInts({1}))), kRefused); });
  ExpectClean("addresses come round again", [] {
    const DeviceInts data({1, 2});
    for (int i = 0; i < 20'000; ++i) Destroyed(data);
    EXPECT_OK(RUN_AND_WAIT(aclnnNeg, IntTensor(data.data(), 2).get(), data.tensor()));
  });
}

TEST(CheckerOnDescriptors, AListTakesItsMembersWithIt) {
  const auto with_list = [](const std::function<void(aclTensor*, aclTensorList*, aclTensor*)>& body) {
    return [body] {
      const DeviceInts data({1, 2});
      const DeviceInts out(Ints(4));
      aclTensor* member = IntTensor(data.data(), 2).release();
      const aclTensor* members[] = {member, member};
      body(member, aclCreateTensorList(members, 2), out.tensor());
    };
  };
  ExpectOneError("the member afterwards", {"earlier: aclDestroyTensorList", "destroys its members"},
                 with_list([](aclTensor* member, aclTensorList* list, aclTensor* /*out*/) {
                   EXPECT_OK(aclDestroyTensorList(list));
                   EXPECT_REFUSED(aclDestroyTensor(member), kRefused);
                 }));
  ExpectReport("the member first", {"tensors[0] has been destroyed", "summary: 2 errors, 0 warnings"},
               with_list([](aclTensor* member, aclTensorList* list, aclTensor* out) {
                 EXPECT_OK(aclDestroyTensor(member));
                 EXPECT_REFUSED(RUN_AND_WAIT(aclnnCat, list, 0, out), kRefused);
                 EXPECT_REFUSED(aclDestroyTensorList(list), kRefused);
               }));
  ExpectClean("only the list", with_list([](aclTensor* /*member*/, aclTensorList* list, aclTensor* out) {
                EXPECT_OK(RUN_AND_WAIT(aclnnCat, list, 0, out));
                EXPECT_OK(aclDestroyTensorList(list));
              }));
}

TEST(CheckerOnDescriptors, OneLivesUntilItsLaunch) {
  const auto destroys = [](bool too_soon) {
    return [too_soon] {
      const DeviceInts data({1, 2});
      Tensor tensor = IntTensor(data.data(), 2);
      Plan plan;
      EXPECT_OK(aclnnInplaceNegGetWorkspaceSize(tensor.get(), &plan.workspace_size, &plan.executor));
      if (too_soon) tensor.reset();
      EXPECT_OK(LaunchSmall(aclnnInplaceNeg, plan, nullptr));
      tensor.reset();
      EXPECT_OK(aclrtSynchronizeDevice());
      EXPECT_EQ(data.Read(), Ints({-1, -2}));
    };
  };
  ExpectOneWarning("trip", {"destroyed before its launch", "selfRef"}, destroys(true));
  ExpectClean("near miss", destroys(false));
}

TEST(CheckerOnExecutors, OnlyItsOwnDescriptorsAreRebound) {
  const auto rebinds = [](bool its_own) {
    return [its_own] {
      const DeviceInts out(Ints(2));
      const DeviceInts other(Ints(2));
      aclOpExecutor* executor = PlanRange(1, out);
      EXPECT_OK(aclSetAclOpExecutorRepeatable(executor));
      EXPECT_OK(aclSetOutputTensorAddr(executor, 0, (its_own ? out : other).tensor(), other.data()));
      EXPECT_OK(aclDestroyAclOpExecutor(executor));
    };
  };
  ExpectOneError("trip", {"foreign descriptor", "aclnnRange", "aclSetOutputTensorAddr"}, rebinds(false));
  ExpectClean("near miss", rebinds(true));
}

TEST(CheckerOnWorkspaces, EvenRangeAsksForOne) {
  ExpectOneError("null", {"missing workspace", "aclnnRange asked for"}, [] {
    const DeviceInts out(Ints(2));
    EXPECT_NE(aclnnRange(nullptr, 0, PlanRange(1, out), nullptr), ACL_SUCCESS);
  });
  const auto frees = [](bool too_soon) {
    return [too_soon] {
      const DeviceInts out(Ints(2));
      const Plan plan = RangePlan(1, out);
      DeviceMemory workspace = NewDeviceMemory(plan.workspace_size);
      EXPECT_OK(aclnnRange(workspace.get(), plan.workspace_size, plan.executor, nullptr));
      if (too_soon) workspace.reset();
      EXPECT_OK(aclrtSynchronizeDevice());
    };
  };
  ExpectOneError("freed early", {"aclrtFree frees", "as its workspace"}, frees(true));
  ExpectClean("near miss", frees(false));
}

}  // namespace
}  // namespace foothill::test
