// Values worked out by hand, and refusals that belong to one operator. They also hold the table's oracles to
// account.
#include <cmath>
#include <numeric>

#include "ops/known.h"
#include "ops/table/words.h"

namespace foothill::test {
namespace {

TEST(KnownValues, LargeAngles) {
  EXPECT_TRUE(Gives("Sin", {Floats({131071, 1e9})}, Floats({-0.575242, 0.545843}), 1e-6));
  EXPECT_TRUE(Gives("Cos", {Floats({131071, 1e9})}, Floats({-0.817983, 0.837887}), 1e-6));
}

// Those that are fitted polynomials, at many points of all their range.
TEST(KnownValues, FittedFunctionsHoldTheirBounds) {
  constexpr int64_t kPoints = 8000;
  for (const auto& [name, reach] :
       {std::pair<const char*, Real>{"Erf", 4.5}, {"Erfc", 11}, {"Atan", 4}, {"Asin", 1}, {"Acos", 1}}) {
    HostTensor x(ACL_FLOAT, {kPoints + 1});
    for (int64_t i = 0; i <= kPoints; ++i) x.Set(i, reach * (2 * i - kPoints) / kPoints);
    EXPECT_TRUE(RowNamed(name).Try({In(x), Out(ACL_FLOAT, x.shape())}));
  }
}

TEST(KnownValues, AnglesOfZerosAndInfinities) {
  const std::vector<Real> edges = {-kInf, -1, -0.0, 0, 1e-40, 1, kInf, NAN};
  EXPECT_TRUE(RowNamed("Atan2").Try({Of(ACL_FLOAT, {8, 1}, edges), Floats(edges), Out(ACL_FLOAT, {8, 8})}));
}

TEST(KnownValues, ActivationsReachTheirLimits) {
  for (const aclDataType type : {ACL_FLOAT, ACL_BF16}) {
    const Value x = Of(type, {-1e30, -150, 150, 1e30});
    const Value ones = Of(type, {1, 1, 1, 1});
    const Value ramp = Of(type, {0, 0, 150, 1e30});
    constexpr Real kTiny = 1e-30;
    for (const char* name : {"Gelu", "Silu", "Hardswish", "Relu"}) EXPECT_TRUE(Gives(name, {x}, ramp, kTiny));
    EXPECT_TRUE(Gives("GeluV2", {x, 0}, ramp, kTiny));
    EXPECT_TRUE(Gives("Softplus", {x, Constant(1), Constant(20)}, ramp, kTiny));
    EXPECT_TRUE(Gives("Elu", {x, Constant(1), Constant(1), Constant(1)}, Of(type, {-1, -1, 150, 1e30})));
    EXPECT_TRUE(Gives("Tanh", {x}, Of(type, {-1, -1, 1, 1})));
    EXPECT_TRUE(Gives("Sigmoid", {x}, Of(type, {0, 0, 1, 1})));
    EXPECT_TRUE(Gives("Exp", {x}, Of(type, {0, 0, kInf, kInf})));
    for (const char* name : {"GeluBackward", "SiluBackward"})
      EXPECT_TRUE(Gives(name, {ones, x}, Of(type, {0, 0, 1, 1}), kTiny));
  }
}

TEST(KnownValues, TheTwoFormsOfGelu) {
  const Value x = Floats({-2, 1});
  EXPECT_TRUE(Gives("Gelu", {x}, Floats({-0.0454023, 0.8411920}), 1e-6));
  EXPECT_TRUE(Gives("GeluV2", {x, 1}, Floats({-0.0454023, 0.8411920}), 1e-6));
  EXPECT_TRUE(Gives("GeluV2", {x, 0}, Floats({-0.0455003, 0.8413447}), 1e-6));
  EXPECT_TRUE(Gives("SwiGlu", {Floats({1, 3}), 0}, Floats({2.1931757}), 1e-6));
  EXPECT_TRUE(Refuses("GeluV2", {x, 2, Out(ACL_FLOAT, {2})}, {"approximate is 2"}));
  EXPECT_TRUE(Refuses("SwiGlu", {Zeros({2, 3}), 1, Out(ACL_FLOAT, {2, 1})}, {"[2, 3]", "even"}));
}

TEST(KnownValues, SignsOfZero) {
  const Value zeros = Floats({0.0, -0.0});
  for (const char* name : {"Sqrt", "Sin", "Tanh", "Ceil", "Silu"}) EXPECT_TRUE(Gives(name, {zeros}, zeros));
  EXPECT_TRUE(Gives("Neg", {zeros}, Floats({-0.0, 0.0})));
  EXPECT_TRUE(Gives("Abs", {zeros}, Floats({0, 0})));
  EXPECT_TRUE(Gives("Reciprocal", {zeros}, Floats({kInf, -kInf})));
  EXPECT_TRUE(Gives("Ceil", {Floats({-0.5})}, Floats({-0.0})));
  EXPECT_TRUE(Gives("Muls", {Floats({1, -1}), Constant(-0.0)}, Floats({-0.0, 0.0})));
  EXPECT_TRUE(Gives("FloorDivides", {zeros, Constant(2)}, zeros));
}

TEST(KnownValues, HalfTypesRoundOnceAndScalarsStayFloat) {
  // As a FLOAT16 the product would be 4096, and the scalar infinite.
  EXPECT_TRUE(Gives("Mul", {Of(ACL_INT8, {17}), Of(ACL_FLOAT16, {241})}, Floats({4097})));
  EXPECT_TRUE(Gives("Muls", {Of(ACL_FLOAT16, {0x1p-10}), Constant(0x1p20)}, Of(ACL_FLOAT16, {1024})));
  // A comparison rounds it.
  EXPECT_TRUE(Gives("EqScalar", {Of(ACL_BF16, {0.1, 0.2}), Constant(0.1, ACL_DOUBLE)}, Of(ACL_BOOL, {1, 0})));
  EXPECT_TRUE(
      Gives("InplaceAdd", {Floats({1, 2}), Of(ACL_FLOAT16, {-kInf, 0}), Constant(1)}, Floats({-kInf, 2})));
}

TEST(KnownValues, Integers) {
  constexpr Real kLowest = -0x1p63L;
  const Value a = Of(ACL_INT64, {7, -7, 7, kLowest, 5});
  const Value b = Of(ACL_INT64, {2, 2, -2, -1, 0});
  EXPECT_TRUE(Gives("DivMod", {a, b, 1}, Of(ACL_INT64, {3, -3, -3, kLowest, 0})));
  EXPECT_TRUE(Gives("DivMod", {a, b, 2}, Of(ACL_INT64, {3, -4, -4, kLowest, 0})));
  EXPECT_TRUE(
      Gives("RemainderTensorScalar", {a, Constant(-3, ACL_INT64)}, Of(ACL_INT64, {-2, -1, -2, -2, -1})));
  EXPECT_TRUE(Gives("Add", {Of(ACL_INT64, {0x1p53L}), Of(ACL_INT64, {1}), Constant(1)},
                    Of(ACL_INT64, {0x1p53L + 1})));
  EXPECT_TRUE(Gives("Add", {Of(ACL_BOOL, {1}), Of(ACL_BOOL, {1}), Constant(1)}, Of(ACL_INT32, {1})));
  EXPECT_TRUE(Gives("PowTensorTensor", {Of(ACL_INT8, {2, -1, 2, 0}), Of(ACL_INT8, {7, -3, -1, 0})},
                    Of(ACL_INT8, {-128, -1, 0, 1})));
  EXPECT_TRUE(Gives("FloorDivides", {Floats({1}), Constant(0.1)}, Floats({9})));

  const Value large = Of(ACL_INT64, {0x1p53L + 1, -kLowest - 1});
  EXPECT_TRUE(
      Gives("Linspace", {Constant(0x1p53L + 1, ACL_INT64), Constant(-kLowest - 1, ACL_INT64), 2}, large));
  EXPECT_TRUE(Gives("IsClose", {large, Of(ACL_INT64, {0x1p53L, -kLowest - 1}), 0.0, 0.0, false},
                    Of(ACL_BOOL, {0, 1})));

  const Value out = Out(ACL_INT64, {5});
  EXPECT_TRUE(Refuses("InplaceDivMod", {out, b, 0}, {"selfRef has type INT64"}));
  EXPECT_TRUE(Refuses("Add", {a, b, Constant(0.5), out}, {"alpha is 0.5", "INT64", "whole"}));
  EXPECT_TRUE(Refuses("DivMod", {a, b, 3, out}, {"mode is 3"}));
  EXPECT_TRUE(Refuses("PowTensorScalar", {a, Constant(-1, ACL_INT64), out}, {"exponent is -1"}));
  EXPECT_TRUE(Refuses("PowTensorScalar", {Zeros({5}, ACL_INT8), Constant(300, ACL_INT64), out},
                      {"exponent is 300", "INT8"}));
  EXPECT_TRUE(Refuses("FloorDivide", {Zeros({5}, ACL_BOOL), Zeros({5}, ACL_BOOL), out},
                      {"self has type BOOL", "not defined"}));
  EXPECT_TRUE(Refuses("Add", {a, Zeros({5}, ACL_UINT64), Constant(1), out}, {"INT64", "UINT64", "cast"}));
}

TEST(KnownValues, Clamps) {
  const Value x = Floats({0, NAN});
  EXPECT_TRUE(Gives("Clamp", {x, Constant(2), Constant(1)}, Floats({2, NAN})));
  EXPECT_TRUE(Gives("ClampTensor", {x, Floats({2}), Floats({1})}, Floats({1, NAN})));
  EXPECT_TRUE(Gives("Clamp", {x, Constant(-kInf), Value()}, x));
  EXPECT_TRUE(Gives("Clamp", {Of(ACL_UINT8, {0, 200}), Constant(-1, ACL_INT64), Constant(300, ACL_INT64)},
                    Of(ACL_UINT8, {0, 200})));
}

TEST(KnownValues, Movement) {
  const Value x = Counting({2, 3});
  const auto matrix = [](const Shape& shape, const std::vector<Real>& values) {
    return In(HostTensor(ACL_INT32, shape, values));
  };
  EXPECT_TRUE(Gives("Roll", {x, Shape{1}, Shape{1}}, matrix({2, 3}, {3, 1, 2, 6, 4, 5})));
  EXPECT_TRUE(Gives("Roll", {x, Shape{1}, Shape{}}, matrix({2, 3}, {6, 1, 2, 3, 4, 5})));
  EXPECT_TRUE(Gives("Flip", {x, Shape{}}, x));
  EXPECT_TRUE(Gives("Slice", {x, -1, -3, 99, 2}, matrix({2, 2}, {1, 3, 4, 6})));
  EXPECT_TRUE(Gives("Repeat", {Counting({2}), Shape{2, 2}}, matrix({2, 4}, {1, 2, 1, 2, 1, 2, 1, 2})));
  EXPECT_TRUE(Gives("RepeatInterleaveInt", {Counting({2}), 2, 4}, matrix({4}, {1, 1, 2, 2})));
  EXPECT_TRUE(Gives("ConstantPadNd", {x, Shape{1, -1, 0, 1}, Constant(-100, ACL_DOUBLE)},
                    matrix({3, 3}, {-100, 1, 2, -100, 4, 5, -100, -100, -100})));
  EXPECT_TRUE(Gives("ReflectionPad1d", {Counting({1, 3}), Shape{2, 1}}, matrix({1, 6}, {3, 2, 1, 2, 3, 2})));
  EXPECT_TRUE(Gives("Tril", {x, 0}, matrix({2, 3}, {1, 0, 0, 4, 5, 0})));
  EXPECT_TRUE(Gives("InplaceTriu", {In(HostTensor(ACL_FLOAT, {2, 2}, {-kInf, -kInf, -kInf, -kInf})), 1},
                    In(HostTensor(ACL_FLOAT, {2, 2}, {0, -kInf, 0, 0}))));
  EXPECT_TRUE(Gives("Linspace", {Constant(0), Constant(1), 5}, Floats({0, 0.25, 0.5, 0.75, 1})));
  EXPECT_TRUE(Gives("Linspace", {Constant(-1e308, ACL_DOUBLE), Constant(1e308, ACL_DOUBLE), 3},
                    Of(ACL_DOUBLE, {-1e308, 0, 1e308})));
}

// Splitting each axis in two would give sixteen.
TEST(KnownValues, RepeatsAtTheHighestRank) {
  const Value x = Counting(Shape(8, 2));
  const Values repeat = {x, Shape{2, 1, 3, 2, 1, 2, 1, 2}, Out(ACL_INT32, {4, 2, 6, 4, 2, 4, 2, 4})};
  const Values interleave = {x, 3, 0, 6, Out(ACL_INT32, {6, 2, 2, 2, 2, 2, 2, 2})};
  EXPECT_TRUE(RunOnce("Repeat", repeat, RowNamed("Repeat").expect));
  EXPECT_TRUE(
      RunOnce("RepeatInterleaveIntWithDim", interleave, RowNamed("RepeatInterleaveIntWithDim").expect));
}

TEST(KnownValues, ListsOfAnyLength) {
  std::vector<HostTensor> parts(3000);
  for (size_t i = 0; i < parts.size(); ++i) parts[i] = Vector(ACL_INT32, {static_cast<Real>(i + 1)});
  EXPECT_TRUE(Gives("Cat", {In(parts), 0}, Counting({3000})));
  EXPECT_TRUE(Gives("Sum", {In(parts)}, Of(ACL_INT32, {3000.0 * 3001 / 2})));
  EXPECT_TRUE(RunOnce("Cat", {In(parts), 0, Out(ACL_INT32, {3000})}, RowNamed("Cat").expect,
                      {.overlap = Overlap::kCrossed, .overlap_other = true}));
}

TEST(KnownRefusals, Movement) {
  const Value x = Zeros({2, 3});
  const Value out = Out(ACL_FLOAT, {2, 3});
  const auto list = [](const Shape& a, const Shape& b) {
    return In({HostTensor(ACL_FLOAT, a), HostTensor(ACL_FLOAT, b)});
  };
  EXPECT_TRUE(Refuses("InplaceCopy", {out, Zeros({2})}, {"src has shape [2]", "broadcasts"}));
  for (const char* name : {"Cat", "Stack"}) {
    EXPECT_TRUE(Refuses(name, {In(std::vector<HostTensor>()), 0, out}, {"tensors is empty"}));
    EXPECT_TRUE(Refuses(name, {list({1, 3}, {1, 2}), 0, out}, {"tensors[1] has shape [1, 2]", "tensors[0]"}));
  }
  EXPECT_TRUE(Refuses("Cat", {list({}, {}), 0, out}, {"tensors[0]", "rank 1"}));
  EXPECT_TRUE(Refuses("Cat", {list({0, INT64_MAX}, {0, 1}), 1, out}, {"64 bits"}));
  EXPECT_TRUE(Refuses("Stack", {list(Shape(8, 1), Shape(8, 1)), 0, out}, {"rank 0 to 7"}));
  EXPECT_TRUE(Refuses("Permute", {x, Shape{0}, out}, {"dims is [0]"}));
  for (const char* name : {"Permute", "Flip"}) {
    EXPECT_TRUE(Refuses(name, {x, Shape{1, -1}, out}, {"dim 1 twice"}));
    EXPECT_TRUE(Refuses(name, {x, Shape{0, 2}, out}, {"dims[1] is 2", "-2 to 1"}));
  }
  EXPECT_TRUE(Refuses("Slice", {x, 0, 0, 2, 0, out}, {"step is 0"}));
  EXPECT_TRUE(Refuses("Roll", {x, Shape{1, 1}, Shape{0}, out}, {"shifts is [1, 1]"}));
  EXPECT_TRUE(Refuses("Roll", {x, Shape{}, Shape{}, out}, {"shifts is []"}));
  for (const Shape& repeats : {Shape{1}, Shape(9, 1), Shape{1, -1}, Shape{INT64_MAX, 1}})
    EXPECT_TRUE(Refuses("Repeat", {x, repeats, out}, {"repeats"}));
  EXPECT_TRUE(Refuses("RepeatInterleaveIntWithDim", {x, 1, 1, 4, out}, {"outputSize is 4", "expected 3"}));
  EXPECT_TRUE(Refuses("RepeatInterleaveInt", {x, -1, -6, out}, {"repeats is -1"}));
}

TEST(KnownRefusals, BordersAndFills) {
  const Value x = Zeros({2, 3});
  const Value out = Out(ACL_FLOAT, {2, 3});
  for (const Shape& pad : {Shape{0}, Shape(6, 0), Shape{-2, -2}, Shape{INT64_MIN, 0}})
    EXPECT_TRUE(Refuses("ConstantPadNd", {x, pad, Constant(0), out}, {"pad is"}));
  EXPECT_TRUE(Refuses("ConstantPadNd", {x, Shape{INT64_MAX, 0}, Constant(0), out}, {"64 bits"}));
  for (const Shape& padding : {Shape{1}, Shape{3, 0}, Shape{0, 3}})
    EXPECT_TRUE(Refuses("ReflectionPad1d", {x, padding, out}, {"padding is"}));
  EXPECT_TRUE(Refuses("ReflectionPad1d", {Zeros({3}), Shape{0, 0}, out}, {"rank 2 to 3"}));
  EXPECT_TRUE(Refuses("Triu", {Zeros({3}), 0, out}, {"rank 2 to 8"}));
  for (const int64_t index : {-4, 3})
    EXPECT_TRUE(
        Refuses("IndexFillTensor", {x, 1, Shape{0, index}, Constant(0), out}, {Text("index[1] is ", index)}));
  EXPECT_TRUE(Refuses("Eye", {-1, 3, out}, {"n is -1"}));
  EXPECT_TRUE(Refuses("OneHot", {Zeros({2}, ACL_INT64), 3, Zeros({2}), Zeros({1}), -1, out},
                      {"onValue", "one element"}));
  EXPECT_TRUE(Refuses("Linspace", {Constant(0), Constant(1), -1, out}, {"steps is -1"}));
  EXPECT_TRUE(Refuses("Linspace", {Constant(0), Constant(kInf), 2, Out(ACL_FLOAT, {2})}, {"end is inf"}));
  EXPECT_TRUE(
      Refuses("Linspace", {Constant(0), Constant(256), 2, Out(ACL_UINT8, {2})}, {"end is 256", "UINT8"}));
}

TEST(KnownRefusals, Elementwise) {
  const Value x = Zeros({2, 3});
  const Value out = Out(ACL_FLOAT, {2, 3});
  EXPECT_TRUE(Refuses("InplaceMul", {Out(ACL_FLOAT, {3}), x}, {"selfRef has shape [3]", "[2, 3]"}));
  EXPECT_TRUE(Refuses("SWhere", {Zeros({2}, ACL_BOOL), x, x, out}, {"condition has shape [2]", "broadcast"}));
  EXPECT_TRUE(Refuses("IsClose", {x, x, -1.0, 0.0, false, out}, {"rtol is -1"}));
  EXPECT_TRUE(Refuses("Ger", {x, Zeros({3}), out}, {"self has shape [2, 3]", "rank 1"}));
  EXPECT_TRUE(Refuses("MseLossBackward", {x, x, x, 3, out}, {"reduction is 3"}));
  EXPECT_TRUE(Refuses("ForeachMulScalarV2", {In({x.tensor(), x.tensor()}), Constant(1), out},
                      {"out has 1 members", "x has 2"}));
}

}  // namespace
}  // namespace foothill::test
