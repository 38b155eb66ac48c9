// What needs no device: descriptors, element sizes and half-precision conversions.
#include <array>
#include <bit>
#include <cfenv>
#include <cmath>
#include <limits>
#include <utility>

#include "harness.h"

namespace foothill::test {
namespace {

Ints Get(aclnnStatus (*getter)(const aclTensor*, int64_t**, uint64_t*), const Tensor& tensor) {
  int64_t* values = nullptr;
  uint64_t count = 0;
  EXPECT_OK(getter(tensor.get(), &values, &count));
  Ints copy(values, values + count);
  delete[] values;
  return copy;
}

template <class Value>
Value Get(aclnnStatus (*getter)(const aclTensor*, Value*), const Tensor& tensor) {
  Value value{};
  EXPECT_OK(getter(tensor.get(), &value));
  return value;
}

Tensor Dense(const Ints& shape, aclDataType type = ACL_FLOAT, aclFormat format = ACL_FORMAT_ND) {
  return Tensor(aclCreateTensor(shape.data(), shape.size(), type, nullptr, 0, format, nullptr, 0, nullptr));
}

TEST(Descriptors, TensorKeepsACopyOfWhatItWasGiven) {
  Ints shape = {2, 3};
  Ints strides = {-1, 4};
  Ints storage = {40};
  std::array<int16_t, 40> data{};
  const Tensor tensor(aclCreateTensor(shape.data(), 2, ACL_INT16, strides.data(), 7, ACL_FORMAT_NC,
                                      storage.data(), 1, data.data()));
  shape[0] = strides[0] = storage[0] = 99;

  EXPECT_EQ(Get(aclGetViewShape, tensor), (Ints{2, 3}));
  EXPECT_EQ(Get(aclGetViewStrides, tensor), (Ints{-1, 4}));
  EXPECT_EQ(Get(aclGetStorageShape, tensor), Ints{40});
  EXPECT_EQ(Get(aclGetViewOffset, tensor), 7);
  EXPECT_EQ(Get(aclGetFormat, tensor), ACL_FORMAT_NC);
  EXPECT_EQ(Get(aclGetDataType, tensor), ACL_INT16);
  EXPECT_EQ(Get(aclGetRawTensorAddr, tensor), data.data()) << "the storage's base, without the offset";

  EXPECT_OK(aclSetRawTensorAddr(tensor.get(), &data[8]));
  EXPECT_EQ(Get(aclGetRawTensorAddr, tensor), &data[8]);
  EXPECT_EQ(Get(aclGetViewOffset, tensor), 7);
}

TEST(Descriptors, NullStridesMeanContiguous) {
  EXPECT_EQ(Get(aclGetViewStrides, Dense({2, 3, 4})), (Ints{12, 4, 1}));
}

TEST(Descriptors, NoDimsMeanRankZero) {
  const Tensor tensor(aclCreateTensor(nullptr, 0, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, nullptr, 0, nullptr));
  ASSERT_NE(tensor, nullptr);
  EXPECT_EQ(Get(aclGetViewShape, tensor), Ints{});
  EXPECT_EQ(Get(aclGetViewStrides, tensor), Ints{});
  EXPECT_EQ(Get(aclGetStorageShape, tensor), Ints{});
}

TEST(Descriptors, CreationLeavesJudgementToTheOperator) {
  constexpr int64_t kHuge = std::numeric_limits<int64_t>::max();
  for (const Ints& shape : {Ints(9, 1), Ints(40, 2), Ints{-3, 2}, Ints{kHuge, kHuge, kHuge}}) {
    EXPECT_EQ(Get(aclGetViewShape, Dense(shape)), shape);
  }
  EXPECT_EQ(Get(aclGetDataType, Dense({2}, ACL_STRING)), ACL_STRING);
  EXPECT_EQ(Get(aclGetFormat, Dense({2}, ACL_FLOAT, ACL_FORMAT_FRACTAL_NZ)), ACL_FORMAT_FRACTAL_NZ);
}

TEST(Descriptors, CreatorsReturnNullForANullArgument) {
  const int64_t one = 1;
  const auto expect_refused = [](const void* created, std::string_view creator) {
    EXPECT_EQ(created, nullptr) << creator;
    EXPECT_TRUE(Mentions(TakeMessage(), {creator}));
  };
  expect_refused(aclCreateTensor(nullptr, 1, ACL_FLOAT, &one, 0, ACL_FORMAT_ND, &one, 1, nullptr),
                 "aclCreateTensor");
  expect_refused(aclCreateTensor(&one, 1, ACL_FLOAT, &one, 0, ACL_FORMAT_ND, nullptr, 1, nullptr),
                 "aclCreateTensor");
  expect_refused(aclCreateScalar(nullptr, ACL_FLOAT), "aclCreateScalar");
  expect_refused(aclCreateIntArray(nullptr, 1), "aclCreateIntArray");
  expect_refused(aclCreateFloatArray(nullptr, 1), "aclCreateFloatArray");
  expect_refused(aclCreateBoolArray(nullptr, 1), "aclCreateBoolArray");
  expect_refused(aclCreateTensorList(nullptr, 1), "aclCreateTensorList");
  expect_refused(aclCreateScalarList(nullptr, 1), "aclCreateScalarList");
}

TEST(Descriptors, TensorAccessorsRefuseNull) {
  const Tensor tensor = Dense({2});
  int64_t* values = nullptr;
  uint64_t count = 0;
  for (const auto getter : {aclGetViewShape, aclGetStorageShape, aclGetViewStrides}) {
    EXPECT_REFUSED(getter(nullptr, &values, &count), ACLNN_ERR_PARAM_NULLPTR);
    EXPECT_REFUSED(getter(tensor.get(), nullptr, &count), ACLNN_ERR_PARAM_NULLPTR);
    EXPECT_REFUSED(getter(tensor.get(), &values, nullptr), ACLNN_ERR_PARAM_NULLPTR);
  }
  const auto expect_refuses_null = [&]<class Value>(aclnnStatus (*getter)(const aclTensor*, Value*)) {
    Value value{};
    EXPECT_REFUSED(getter(nullptr, &value), ACLNN_ERR_PARAM_NULLPTR);
    EXPECT_REFUSED(getter(tensor.get(), nullptr), ACLNN_ERR_PARAM_NULLPTR);
  };
  expect_refuses_null(aclGetViewOffset);
  expect_refuses_null(aclGetFormat);
  expect_refuses_null(aclGetDataType);
  expect_refuses_null(aclGetRawTensorAddr);
  EXPECT_REFUSED(aclSetRawTensorAddr(nullptr, &count), ACLNN_ERR_PARAM_NULLPTR);
}

TEST(Descriptors, DestroyingNullSucceeds) {
  EXPECT_OK(aclDestroyTensor(nullptr));
  EXPECT_OK(aclDestroyScalar(nullptr));
  EXPECT_OK(aclDestroyIntArray(nullptr));
  EXPECT_OK(aclDestroyFloatArray(nullptr));
  EXPECT_OK(aclDestroyBoolArray(nullptr));
  EXPECT_OK(aclDestroyTensorList(nullptr));
  EXPECT_OK(aclDestroyScalarList(nullptr));
}

template <class List>
void ExpectSizeThenDestroy(const List* list, uint64_t expected,
                           aclnnStatus (*get_size)(const List*, uint64_t*),
                           aclnnStatus (*destroy)(const List*)) {
  uint64_t size = expected + 1;
  EXPECT_OK(get_size(list, &size));
  EXPECT_EQ(size, expected);
  EXPECT_REFUSED(get_size(nullptr, &size), ACLNN_ERR_PARAM_NULLPTR);
  EXPECT_REFUSED(get_size(list, nullptr), ACLNN_ERR_PARAM_NULLPTR);
  EXPECT_OK(destroy(list));
}

TEST(Descriptors, ArraysKnowTheirSize) {
  const std::array<int64_t, 3> ints = {1, 2, 3};
  const std::array<float, 3> floats = {1, 2, 3};
  const std::array<bool, 3> bools = {true, false, true};
  for (const uint64_t size : {0U, 3U}) {
    ExpectSizeThenDestroy(aclCreateIntArray(ints.data(), size), size, aclGetIntArraySize, aclDestroyIntArray);
    ExpectSizeThenDestroy(aclCreateFloatArray(floats.data(), size), size, aclGetFloatArraySize,
                          aclDestroyFloatArray);
    ExpectSizeThenDestroy(aclCreateBoolArray(bools.data(), size), size, aclGetBoolArraySize,
                          aclDestroyBoolArray);
  }
}

// That the members go with their list is for the leak checker to see.
TEST(Descriptors, ListsCopyTheirArrayAndOwnItsMembers) {
  std::array<const aclTensor*, 2> tensors = {Dense({1}).release(), Dense({2}).release()};
  std::array<const aclScalar*, 2> scalars = {IntScalar(1).release(), IntScalar(2).release()};
  const aclTensorList* tensor_list = aclCreateTensorList(tensors.data(), 2);
  const aclScalarList* scalar_list = aclCreateScalarList(scalars.data(), 2);
  tensors.fill(nullptr);
  scalars.fill(nullptr);
  ExpectSizeThenDestroy(tensor_list, 2, aclGetTensorListSize, aclDestroyTensorList);
  ExpectSizeThenDestroy(scalar_list, 2, aclGetScalarListSize, aclDestroyScalarList);
}

TEST(DataTypes, Sizes) {
  const std::initializer_list<std::pair<aclDataType, size_t>> sizes = {
      {ACL_BOOL, 1},      {ACL_INT8, 1},  {ACL_UINT8, 1},       {ACL_INT16, 2},  {ACL_UINT16, 2},
      {ACL_FLOAT16, 2},   {ACL_BF16, 2},  {ACL_INT32, 4},       {ACL_UINT32, 4}, {ACL_FLOAT, 4},
      {ACL_COMPLEX32, 4}, {ACL_INT64, 8}, {ACL_UINT64, 8},      {ACL_DOUBLE, 8}, {ACL_COMPLEX64, 8},
      {ACL_STRING, 0},    {ACL_INT4, 0},  {ACL_COMPLEX128, 16}, {ACL_UINT1, 0},  {ACL_DT_UNDEFINED, 0}};
  for (const auto& [type, size] : sizes) EXPECT_EQ(aclDataTypeSize(type), size) << "type " << type;
}

constexpr int kHalfInfinity = 0x7c00;
constexpr int kHalfSign = 0x8000;

// The value of a non-negative half, from the format's definition. Infinity's bits give 65536.
float HalfMagnitude(int bits) {
  const int exponent = bits >> 10;
  const int fraction = bits & 0x3ff;
  return exponent == 0 ? std::ldexp(static_cast<float>(fraction), -24)
                       : std::ldexp(static_cast<float>(1024 + fraction), exponent - 25);
}

TEST(Float16, EveryValueWidensExactlyAndComesBack) {
  for (int bits = 0; bits <= 0xffff; ++bits) {
    const int magnitude = bits & ~kHalfSign;
    const float wide = aclFloat16ToFloat(static_cast<aclFloat16>(bits));
    if (magnitude > kHalfInfinity) {
      ASSERT_TRUE(std::isnan(wide)) << bits;
      ASSERT_GT(aclFloatToFloat16(wide) & ~kHalfSign, kHalfInfinity) << bits;
      continue;
    }
    const float size = magnitude == kHalfInfinity ? HUGE_VALF : HalfMagnitude(magnitude);
    ASSERT_EQ(std::bit_cast<uint32_t>(wide), std::bit_cast<uint32_t>(bits == magnitude ? size : -size));
    ASSERT_EQ(aclFloatToFloat16(wide), bits);
  }
}

// Tries each midpoint between neighbours, and the floats on either side of it. All of these are exact.
void ExpectNearestEven() {
  for (int below = 0; below < kHalfInfinity; ++below) {
    const float middle = (HalfMagnitude(below) + HalfMagnitude(below + 1)) / 2;
    for (const auto& [value, expected] :
         {std::pair{std::nextafter(middle, 0.0F), below}, std::pair{middle, below + below % 2},
          std::pair{std::nextafter(middle, HUGE_VALF), below + 1}}) {
      ASSERT_EQ(aclFloatToFloat16(value), expected) << value;
      ASSERT_EQ(aclFloatToFloat16(-value), expected | kHalfSign) << -value;
    }
  }
}

TEST(Float16, NarrowsToNearestEvenInEveryRoundingMode) {
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST}) {
    SCOPED_TRACE(mode);
    EXPECT_EQ(std::fesetround(mode), 0);
    ExpectNearestEven();
  }
}

TEST(Float16, NarrowsTheExtremes) {
  EXPECT_EQ(aclFloatToFloat16(std::numeric_limits<float>::max()), kHalfInfinity);
  EXPECT_EQ(aclFloatToFloat16(-std::numeric_limits<float>::denorm_min()), kHalfSign);
  // A NaN whose payload lies wholly in the bits that are dropped.
  EXPECT_GT(aclFloatToFloat16(std::bit_cast<float>(0x7f800001U)) & ~kHalfSign, kHalfInfinity);
}

}  // namespace
}  // namespace foothill::test
