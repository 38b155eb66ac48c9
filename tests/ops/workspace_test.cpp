// The CPU kernels' bounds on the workspace. Only phase one runs, so the tensors' memory is never touched.
#include <gtest/gtest.h>

#include <cstdlib>
#include <string_view>

#include "aclnnop/aclnn_add.h"
#include "aclnnop/aclnn_arange.h"
#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_copy.h"
#include "aclnnop/aclnn_div.h"
#include "aclnnop/aclnn_gather.h"
#include "aclnnop/aclnn_le_tensor.h"
#include "aclnnop/aclnn_masked_fill_scalar.h"
#include "aclnnop/aclnn_mul.h"
#include "aclnnop/aclnn_range.h"
#include "aclnnop/aclnn_scatter.h"
#include "aclnnop/aclnn_sort.h"
#include "aclnnop/aclnn_stateless_exponential.h"
#include "support/device.h"

namespace foothill::test {
namespace {

class Workspace : public testing::Test {
 protected:
  void SetUp() override {
    const char* backend = std::getenv("FOOTHILL_BACKEND");
    if (backend != nullptr && std::string_view(backend) == "cuda") GTEST_SKIP() << "the bounds are the CPU's";
  }

  static int64_t Elements(const Shape& shape) {
    int64_t count = 1;
    for (const int64_t size : shape) count *= size;
    return count;
  }

  aclTensor* Dense(aclDataType type, const Shape& shape) {
    uint8_t* memory = memory_.emplace_back(Allocate(Elements(shape) * aclDataTypeSize(type))).get();
    return tensors_.emplace_back(MakeTensor(type, shape, {}, 0, shape, memory)).get();
  }

  // Also frees the tensors.
  template <class PhaseOneOf, class... Arguments>
  int64_t BytesFor(PhaseOneOf phase_one, Arguments... arguments) {
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    RequireSuccess(phase_one(arguments..., &size, &executor), "phase one");
    RequireSuccess(aclDestroyAclOpExecutor(executor), "aclDestroyAclOpExecutor");
    tensors_.clear();
    memory_.clear();
    return static_cast<int64_t>(size);
  }

  int64_t SortBytes(aclDataType type, const Shape& shape, int64_t dim) {
    return BytesFor(aclnnSortGetWorkspaceSize, Dense(type, shape), true, dim, false, Dense(type, shape),
                    Dense(ACL_INT64, shape));
  }

 private:
  std::vector<DeviceMemory> memory_;
  std::vector<TensorHandle> tensors_;
};

TEST_F(Workspace, RangeAndExponentialNeedNone) {
  for (const int64_t length : {2, 60000, 1 << 22}) {
    for (const aclDataType type : {ACL_FLOAT, ACL_BF16}) {
      const ScalarHandle one = MakeScalar(Scalar(ACL_INT64, 1));
      const ScalarHandle last = MakeScalar(Scalar(ACL_INT64, length));
      EXPECT_EQ(BytesFor(aclnnRangeGetWorkspaceSize, one.get(), last.get(), one.get(), Dense(type, {length})),
                0);
      EXPECT_EQ(BytesFor(aclnnStatelessExponentialTensorGetWorkspaceSize, Dense(type, {length}),
                         Dense(ACL_INT64, {1}), Dense(ACL_INT64, {1}), 0, 1.0),
                0);
    }
  }
}

TEST_F(Workspace, DenseElementwiseOperatorsNeedNone) {
  const ScalarHandle zero = MakeScalar(Scalar(ACL_INT64, 0));
  const ScalarHandle one = MakeScalar(Scalar(ACL_INT64, 1));
  for (const int64_t length : {2, 60000, 1 << 20}) {
    const Shape shape = {3, length};
    const ScalarHandle end = MakeScalar(Scalar(ACL_INT64, length));
    for (const aclDataType type : {ACL_FLOAT, ACL_BF16, ACL_DOUBLE}) {
      SCOPED_TRACE(Text(Info(type).name, shape));
      const auto dense = [&] { return Dense(type, shape); };
      EXPECT_EQ(
          BytesFor(aclnnArangeGetWorkspaceSize, zero.get(), end.get(), one.get(), Dense(type, {length})), 0);
      EXPECT_EQ(BytesFor(aclnnCastGetWorkspaceSize, dense(), ACL_FLOAT, Dense(ACL_FLOAT, shape)), 0);
      EXPECT_EQ(BytesFor(aclnnGatherGetWorkspaceSize, dense(), 1, Dense(ACL_INT64, shape), dense()), 0);
      for (const Shape& other : {shape, Shape{3, 1}, Shape{}}) {
        EXPECT_EQ(BytesFor(aclnnDivGetWorkspaceSize, dense(), Dense(type, other), dense()), 0);
        aclTensor* in_place = dense();
        EXPECT_EQ(BytesFor(aclnnDivGetWorkspaceSize, in_place, Dense(type, other), in_place), 0);
        EXPECT_EQ(
            BytesFor(aclnnLeTensorGetWorkspaceSize, dense(), Dense(type, other), Dense(ACL_BOOL, shape)), 0);
        EXPECT_EQ(BytesFor(aclnnInplaceMaskedFillScalarGetWorkspaceSize, dense(), Dense(ACL_BOOL, other),
                           one.get()),
                  0);
      }
    }
  }
}

// llama.cpp may lay a workspace over these operators' own tensors.
TEST_F(Workspace, MixedTypesNeedNone) {
  const ScalarHandle one = MakeScalar(Scalar(ACL_FLOAT, 1));
  for (const aclDataType first : {ACL_INT8, ACL_INT32, ACL_FLOAT16, ACL_BF16, ACL_FLOAT}) {
    for (const aclDataType second : {ACL_FLOAT16, ACL_FLOAT}) {
      const auto self = [&] { return Dense(first, {7, 300}); };
      const auto other = [&] { return Dense(second, {7, 1}); };
      EXPECT_EQ(BytesFor(aclnnMulGetWorkspaceSize, self(), other(), Dense(ACL_FLOAT, {7, 300})), 0);
      EXPECT_EQ(BytesFor(aclnnDivGetWorkspaceSize, self(), other(), Dense(ACL_FLOAT, {7, 300})), 0);
      EXPECT_EQ(BytesFor(aclnnInplaceAddGetWorkspaceSize, self(), other(), one.get()), 0);
      EXPECT_EQ(BytesFor(aclnnInplaceCopyGetWorkspaceSize, self(), other()), 0);
    }
  }
}

TEST_F(Workspace, DenseScatterNeedsAtMostEightBytesAnIndex) {
  const ScalarHandle value = MakeScalar(Scalar(ACL_INT64, 1));
  const auto check = [&](const Shape& self, const Shape& index, int64_t dim) {
    for (const aclDataType type : {ACL_UINT8, ACL_FLOAT, ACL_COMPLEX64}) {
      const int64_t bytes = BytesFor(aclnnScatterValueGetWorkspaceSize, Dense(type, self), dim,
                                     Dense(ACL_INT32, index), value.get(), 1, Dense(type, self));
      EXPECT_LE(bytes, 8 * Elements(index)) << testing::PrintToString(std::tuple(type, self, index, dim));
    }
  };
  for (const int64_t hits : {1, 2049, 5000, 70000, 1 << 20})
    for (const int64_t targets : {100, 30000, 1 << 21}) check({targets}, {hits}, 0);
  for (const int64_t fibers : {3, 130, 1000}) {
    for (const int64_t hits : {3, 256, 1024, 2048}) {
      check({2048, fibers}, {hits, fibers}, 0);
      check({fibers, 2048}, {fibers, hits}, 1);
    }
  }
}

TEST_F(Workspace, SortNeedsAtMostThirtyTwoBytesAnElement) {
  for (const aclDataType type : {ACL_UINT8, ACL_BF16, ACL_FLOAT, ACL_INT64}) {
    for (const int64_t length : {1, 49, 513, 4097, 8193, 32768, 65536, 1 << 20})
      EXPECT_LE(SortBytes(type, {length}, 0), 32 * length) << type << " " << length;
    for (const int64_t length : {49, 513, 4097, 8193, 65536})
      for (const int64_t rows : {2, 4, 8, 28})
        EXPECT_LE(SortBytes(type, {length, rows}, 0), 32 * length * rows)
            << type << " " << length << " " << rows;
  }
}

TEST_F(Workspace, SortPaysOnlyForTheRowsInFlight) {
  constexpr int64_t kLength = 600;
  constexpr int64_t kRows = 1 << 15;  // A whole tile for each of the most threads that there can be.
  const int64_t along_rows = SortBytes(ACL_UINT8, {kRows, kLength}, 1);
  EXPECT_EQ(SortBytes(ACL_UINT8, {2 * kRows, kLength}, 1), along_rows);
  const int64_t along_columns = SortBytes(ACL_UINT8, {kLength, kRows}, 0);
  EXPECT_EQ(SortBytes(ACL_UINT8, {kLength, 2 * kRows}, 0), along_columns);
}

}  // namespace
}  // namespace foothill::test
