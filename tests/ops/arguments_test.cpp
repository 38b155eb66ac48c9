// The shapes, axes and counts that Argsort, Topk, ArgMax, Gather, Cast, Div and the like refuse.
#include "aclnnop/aclnn_argmax.h"
#include "aclnnop/aclnn_argsort.h"
#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_cumsum.h"
#include "aclnnop/aclnn_div.h"
#include "aclnnop/aclnn_gather.h"
#include "aclnnop/aclnn_le_tensor.h"
#include "aclnnop/aclnn_masked_fill_scalar.h"
#include "aclnnop/aclnn_softmax.h"
#include "aclnnop/aclnn_topk.h"
#include "support/call.h"

#define CALL(name, ...) CallOf(#name, name##GetWorkspaceSize, name, __VA_ARGS__)

namespace foothill::test {
namespace {

const Shape kShape = {4, 5};

Argument In(const char* name, const Shape& shape, aclDataType type = ACL_FLOAT) {
  return {name, Role::kInput, type, shape};
}
Argument Out(const char* name, const Shape& shape, aclDataType type = ACL_FLOAT) {
  return {name, Role::kOutput, type, shape};
}

Call Argsort(const Shape& shape = kShape, int64_t dim = 1) {
  return CALL(aclnnArgsort, In("self", shape), dim, false, Out("out", shape, ACL_INT64));
}
Call Topk(const Shape& shape = kShape, int64_t dim = 1, int64_t k = 2, const Shape& out = {4, 2}) {
  return CALL(aclnnTopk, In("self", shape), k, dim, true, true, Out("valuesOut", out),
              Out("indicesOut", out, ACL_INT64));
}
Call ArgMax(const Shape& shape = kShape, int64_t dim = 1, bool keepdim = false, const Shape& out = {4}) {
  return CALL(aclnnArgMax, In("self", shape), dim, keepdim, Out("out", out, ACL_INT64));
}
Call Gather(const Shape& shape = kShape, int64_t dim = 1, const Shape& index = {2, 3}) {
  return CALL(aclnnGather, In("self", shape), dim, In("index", index, ACL_INT64), Out("out", index));
}
Call Cast(aclDataType dtype = ACL_FLOAT) {
  return CALL(aclnnCast, In("self", kShape), dtype, Out("out", kShape));
}
Call Div(const Shape& self = kShape, const Shape& other = {5}, const Shape& out = kShape) {
  return CALL(aclnnDiv, In("self", self), In("other", other), Out("out", out));
}
Call Le(const Shape& self = kShape, const Shape& other = {5}, const Shape& out = kShape) {
  return CALL(aclnnLeTensor, In("self", self), In("other", other), Out("out", out, ACL_BOOL));
}
Call MaskedFill(const Shape& mask = {5}) {
  return CALL(aclnnInplaceMaskedFillScalar, Out("selfRef", kShape), In("mask", mask, ACL_BOOL),
              Argument{"value", Role::kScalar, ACL_FLOAT});
}
Call Softmax(const Shape& shape = kShape, int64_t dim = 1) {
  return CALL(aclnnSoftmax, In("self", shape), dim, Out("out", shape));
}
Call Cumsum(const Shape& shape = kShape, int64_t dim = 1, aclDataType dtype = ACL_FLOAT) {
  return CALL(aclnnCumsum, In("self", shape), dim, dtype, Out("out", shape));
}

std::vector<Call> EveryCall() {
  return {Argsort(), Topk(), ArgMax(), Gather(), Cast(), Div(), Le(), MaskedFill(), Softmax(), Cumsum()};
}

TEST(Arguments, AComplexTensorTakesAnyValue) {
  ExpectTypes(MaskedFill().WithType("selfRef", ACL_COMPLEX64), {"value"}, NumericTypes());
}

TEST(Arguments, Dtype) {
  for (const aclDataType dtype : ExoticTypes())
    for (const Call& call : {Cast(dtype), Cumsum(kShape, 1, dtype)})
      EXPECT_TRUE(Refused(call, {"dtype"})) << dtype;
  EXPECT_TRUE(Refused(Cumsum(kShape, 1, ACL_BOOL), {"dtype", "BOOL"}));
}

TEST(Arguments, NoTypeHoldsUint64AndASignedInteger) {
  for (const aclDataType type : {ACL_INT8, ACL_INT16, ACL_INT32, ACL_INT64}) {
    const std::vector<std::string> words = {"self", "other", "UINT64", Info(type).name};
    EXPECT_TRUE(Refused(Le().WithType("self", ACL_UINT64).WithType("other", type), words));
    EXPECT_TRUE(Refused(Le({}, {}, {}).WithType("self", type).WithType("other", ACL_UINT64), words));
  }
}

TEST(Arguments, OutputShapes) {
  EXPECT_TRUE(Refused(ArgMax(kShape, 1, true, {4}), {"out", "[4, 1]"}));
  EXPECT_TRUE(Refused(ArgMax({}, 0, true, {1}), {"out", "[]"}));
  EXPECT_TRUE(Refused(Topk({}, 0, 0, {0}), {"valuesOut", "[]"}));
}

TEST(Arguments, Dim) {
  const auto expect_refused = [](const Shape& shape, int64_t dim, const char* range) {
    for (const Call& call : {Argsort(shape, dim), Topk(shape, dim, 1, shape), ArgMax(shape, dim, true, shape),
                             Gather(shape, dim, shape), Softmax(shape, dim), Cumsum(shape, dim)})
      EXPECT_TRUE(Refused(call, {Text("dim is ", dim), "self has shape " + Text(shape), range}));
  };
  for (const int64_t dim : Shape{2, -3, int64_t{1} << 32, INT64_MIN, INT64_MAX})
    for (const Shape& shape : {kShape, Shape{0, 5}}) expect_refused(shape, dim, "-2 to 1");
  for (const int64_t dim : {1, -2}) expect_refused({}, dim, "-1 to 0");
}

TEST(Arguments, K) {
  for (const int64_t k : Shape{-1, 6, int64_t{1} << 32, INT64_MIN})
    EXPECT_TRUE(Refused(Topk(kShape, 1, k), {Text("k is ", k), "0 to 5"}));
  EXPECT_TRUE(Refused(Topk({}, 0, 2, {}), {"k is 2", "0 to 1"}));
  EXPECT_TRUE(Refused(Topk({4, 0}, 1, 1, {4, 1}), {"k is 1"}));
}

TEST(Arguments, AnEmptyFiberHasNoLargestElement) {
  EXPECT_TRUE(Refused(ArgMax({4, 0}), {"self", "[4, 0]", "dim"}));
  EXPECT_TRUE(Refused(ArgMax({0, 0}, 1, false, {0}), {"self", "[0, 0]", "dim"}));
}

// There are no fibers, so that their length costs nothing.
TEST(Arguments, PositionsMustFitInt32) {
  for (const int64_t length : {int64_t{1} << 31, (int64_t{1} << 31) + 1}) {
    for (const Call& call :
         {Argsort({0, length}), Topk({0, length}, 1, 2, {0, 2}), ArgMax({0, length}, 1, false, {0})}) {
      const std::string out = call.arguments.back().name;
      const Call narrow = call.WithType(out, ACL_INT32);
      EXPECT_TRUE(Accepted(call));
      EXPECT_TRUE(length % 2 == 0 ? Accepted(narrow) : Refused(narrow, {out, "INT32"}));
    }
  }
}

TEST(Arguments, GathersIndex) {
  for (const Shape& index : {Shape{}, Shape{2}, Shape{2, 3, 1}, Shape{5, 3}})
    EXPECT_TRUE(Refused(Gather(kShape, 1, index), {"index", Text(index), "self"}));
  for (const Shape& index : {Shape{4, 9}, Shape{0}, Shape{9, 0}, Shape{2, 0, 3}})
    EXPECT_TRUE(Accepted(Gather(kShape, 1, index)));
}

TEST(Arguments, Broadcasting) {
  for (const Shape& other : {Shape{4}, Shape{2, 5}, Shape{0}, Shape{4, 5, 2}}) {
    for (const Call& call : {Div(kShape, other), Le(kShape, other), Div(other, kShape), Le(other, kShape)})
      EXPECT_TRUE(Refused(call, {"self", "other", Text(other), Text(kShape)}));
  }
  // The inputs do not broadcast to out's shape, nor selfRef to the mask's.
  for (const Call& call : {Div({5}, {5}), Le({5}, {5})}) EXPECT_TRUE(Refused(call, {"out", "[5]"}));
  for (const Shape& mask : {Shape{4}, Shape{0}, Shape{2, 4, 5}, Shape{1, 4, 5}})
    EXPECT_TRUE(Refused(MaskedFill(mask), {"mask", Text(mask), "selfRef"}));
  EXPECT_TRUE(Refused(MaskedFill(kShape).WithShape("selfRef", {4, 1}), {"mask", "selfRef"}));
}

TEST(Arguments, EmptyTensorsNeedNoDataOrDistinctCells) {
  for (Call call : EveryCall()) {
    for (Argument& argument : call.arguments) {
      if (argument.role == Role::kScalar || argument.shape == Shape{5}) continue;
      argument.shape[0] = 0;
      argument.null_data = true;
      argument.storage = {-2};
      argument.strides = Shape(argument.shape.size(), 0);
    }
    EXPECT_TRUE(Accepted(call));
  }
}

}  // namespace
}  // namespace foothill::test
