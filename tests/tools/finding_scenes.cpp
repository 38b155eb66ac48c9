// Programs for findings_test.py to run under the command, one at a time. Each passes.
#include <aclnnop/aclnn_cast.h>
#include <aclnnop/aclnn_div.h>

#include "harness.h"

namespace foothill::test {
namespace {

using Scene = WithStream;

TEST_F(Scene, Clean) {
  const DeviceInts out(Ints(4));
  for (int i = 0; i < 3; ++i) LaunchRange(0, out, stream());
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  ExpectALargeSortRuns(stream());
}

TEST_F(Scene, Racy) {
  const DeviceInts out(Ints(4));
  LaunchRange(0, out, stream());
  LaunchRange(0, out, nullptr);
  EXPECT_OK(aclrtSynchronizeDevice());
}

TEST_F(Scene, Leaky) {
  static const aclScalar* volatile kept = IntScalar(1).release();
  EXPECT_TRUE(kept != nullptr);
}

// Divides the transpose of [[0, 2, 4], [6, 8, 10]] by a row, and then rounds to BF16.
TEST_F(Scene, Arithmetic) {
  const DeviceFloats cells({0, 2, 4, 6, 8, 10});
  const DeviceMemory memory = NewDeviceMemory(64);
  const auto matrix = [](void* data, aclDataType type, const Ints& strides) {
    const Ints shape = {3, 2};
    return Tensor(aclCreateTensor(shape.data(), 2, type, strides.data(), 0, ACL_FORMAT_ND, nullptr, 0, data));
  };
  void* data = nullptr;
  EXPECT_OK(aclGetRawTensorAddr(cells.tensor(), &data));
  const Tensor quotient = matrix(memory.get(), ACL_FLOAT, {2, 1});
  EXPECT_OK(RUN_AND_WAIT(aclnnDiv, matrix(data, ACL_FLOAT, {1, 3}).get(), DeviceFloats({0, 4}).tensor(),
                         quotient.get()));
  EXPECT_OK(RUN_AND_WAIT(aclnnCast, quotient.get(), ACL_BF16, matrix(data, ACL_BF16, {2, 1}).get()));
}

}  // namespace
}  // namespace foothill::test
