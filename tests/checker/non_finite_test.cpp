// FOOTHILL_NAN, which needs no checker.
#include <aclnnop/aclnn_add.h>
#include <aclnnop/aclnn_div.h>
#include <aclnnop/aclnn_exp.h>
#include <aclnnop/aclnn_masked_fill_scalar.h>
#include <aclnnop/aclnn_softmax.h>
#include <aclnnop/aclnn_topk.h>

#include <cmath>

#include "checked.h"

namespace foothill::test {
namespace {

class CheckerOnNumbers : public testing::TestWithParam<const char*> {
  WithSettings settings_ = {"FOOTHILL_NAN=1", GetParam()};
};
INSTANTIATE_TEST_SUITE_P(Checker, CheckerOnNumbers, testing::Values("FOOTHILL_CHECK=0", "FOOTHILL_CHECK=1"));

TEST_P(CheckerOnNumbers, OnlyTheOperatorThatMakesANaNIsReported) {
  const std::string line = "non_finite_test.cpp:" + std::to_string(__LINE__ + 3) + " ";
  ExpectOneError("trip", {"not finite: aclnnDiv makes out[2] NaN", line}, [] {
    const DeviceFloats x({1, 2, 0, 4});
    EXPECT_OK(RUN_AND_WAIT(aclnnDiv, x.tensor(), x.tensor(), x.tensor()));
    EXPECT_OK(RUN_AND_WAIT(aclnnSoftmax, x.tensor(), 0, x.tensor()));
    EXPECT_OK(RUN_AND_WAIT(aclnnTopk, x.tensor(), 1, 0, true, true, DeviceFloats({0}).tensor(),
                           DeviceInts({0}).tensor()));
  });
}

TEST_P(CheckerOnNumbers, AnOverflow) {
  const auto exp_of = [](float number) {
    return [number] {
      const DeviceFloats x({0, number});
      EXPECT_OK(RUN_AND_WAIT(aclnnInplaceExp, x.tensor()));
    };
  };
  ExpectOneError("trip", {"aclnnInplaceExp makes selfRef[1] infinity"}, exp_of(89));
  ExpectClean("near miss", exp_of(88));
  ExpectClean("it is not new", exp_of(INFINITY));
}

TEST_P(CheckerOnNumbers, AMaskIsNoFinding) {
  const auto masks = [](size_t count) {
    return [count] {
      const DeviceFloats scores({1, 2, 3});
      const DeviceInts bytes({0});
      EXPECT_OK(aclrtMemset(bytes.data(), 8, 1, count));
      float lowest = -INFINITY;
      const Scalar fill(aclCreateScalar(&lowest, ACL_FLOAT));
      EXPECT_OK(RUN_AND_WAIT(aclnnInplaceMaskedFillScalar, scores.tensor(),
                             VectorAt(bytes.data(), 3, ACL_BOOL).get(), fill.get()));
      EXPECT_OK(RUN_AND_WAIT(aclnnSoftmax, scores.tensor(), 0, scores.tensor()));
    };
  };
  ExpectClean("a part", masks(2));
  ExpectOneError("the whole row", {"aclnnSoftmax makes out[0] NaN"}, masks(3));
  ExpectClean("two masks of the lowest number", [] {
    const DeviceFloats mask({0, std::numeric_limits<float>::lowest()});
    EXPECT_OK(RUN_AND_WAIT(aclnnInplaceAdd, mask.tensor(), mask.tensor(), IntScalar(1).get()));
    EXPECT_EQ(mask.Read(), Floats({0, -INFINITY}));
  });
}

}  // namespace
}  // namespace foothill::test
