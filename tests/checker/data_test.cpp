// Findings that depend on what an operator is given, and failures that a program overlooks.
#include <aclnnop/aclnn_argsort.h>
#include <aclnnop/aclnn_stateless_exponential.h>

#include "checked.h"

namespace foothill::test {
namespace {

TEST(CheckerOnFailures, ADataFaultIsAnError) {
  const auto increments = [](int64_t index) {
    return [index] {
      const DeviceInts target(Ints(4));
      const Increment increment(target, {index});
      increment.Launch(nullptr);
      aclrtSynchronizeStream(nullptr);
    };
  };
  ExpectOneError("trip", {"data fault", "aclnnInplaceScatterValue(", "4"}, increments(4));
  ExpectClean("near miss", increments(3));
}

TEST(CheckerOnFailures, ARefusalThatNobodyAsksAboutIsAWarning) {
  const auto copy_too_much = [] {
    char host[8] = {};
    return aclrtMemcpy(host, 4, DeviceInts({1}).data(), 8, ACL_MEMCPY_DEVICE_TO_HOST);
  };
  ExpectOneWarning("trip", {"ignored failure", "destMax", "107000"}, copy_too_much);
  ExpectClean("its message is read", [&] { EXPECT_REFUSED(copy_too_much(), ACL_ERROR_RT_PARAM_INVALID); });
  ExpectClean("it is a question", [] {
    OnNewThread([] {
      int32_t device = 0;
      EXPECT_NE(aclrtGetDevice(&device), ACL_SUCCESS);
    });
  });
}

auto Sorts(const Ints& values, bool stable) {
  return [=] {
    EXPECT_OK(RUN_AND_WAIT(aclnnSort, DeviceInts(values).tensor(), stable, 0, false,
                           DeviceInts(values).tensor(), DeviceInts(values).tensor()));
  };
}

TEST(CheckerOnSorts, TiesComeInAnyOrderUnlessItIsStable) {
  ExpectOneWarning("trip", {"order of ties", "aclnnSort("}, Sorts({3, 1, 2, 1}, false));
  Ints one_tie = Iota(0, SortJob::kLarge);
  one_tie.front() = one_tie.back();
  ExpectOneWarning("large", {"order of ties"}, Sorts(one_tie, false));
  ExpectOneWarning("argsort", {"order of ties", "aclnnArgsort("}, [] {
    EXPECT_OK(RUN_AND_WAIT(aclnnArgsort, DeviceFloats({0.0F, 1, -0.0F}).tensor(), 0, true,
                           DeviceInts(Ints(3)).tensor()));
  });
  ExpectClean("stable", Sorts({3, 1, 2, 1}, true));
  ExpectClean("no ties", Sorts({3, 1, 2, 0}, false));
}

void DrawNoise(int64_t seed, int64_t stored_offset, int64_t extra_offset, size_t count = 1) {
  const DeviceMemory memory = NewDeviceMemory(count * sizeof(float));
  EXPECT_OK(RUN_AND_WAIT(aclnnStatelessExponentialTensor, VectorAt(memory.get(), count, ACL_FLOAT).get(),
                         DeviceInts({seed}).tensor(), DeviceInts({stored_offset}).tensor(), extra_offset, 1));
}

TEST(CheckerOnNoise, AnOffsetIsAMultipleOf4) {
  ExpectOneWarning("trip", {"warning: random offset", "is 5", "aclnnStatelessExponentialTensor("},
                   [] { DrawNoise(1, 4, 1); });
  ExpectClean("only the sum counts", [] { DrawNoise(1, 3, 1); });
}

TEST(CheckerOnNoise, TwoCallsShareNoNumbers) {
  const auto second_at = [](int64_t seed, int64_t offset) {
    return [=] {
      DrawNoise(1, 0, 0, 8 * 152064);
      DrawNoise(seed, offset, 0, 8 * 152064);
    };
  };
  ExpectOneWarning("trip", {"repeated noise", "earlier: aclnnStatelessExponentialTensor("}, second_at(1, 4));
  ExpectClean("far enough", second_at(1, 8));
  ExpectClean("another seed", second_at(2, 4));
  ExpectClean("the same draw again", second_at(1, 0));
}

}  // namespace
}  // namespace foothill::test
