// What is particular to Cast, Div, LeTensor and InplaceMaskedFillScalar.
#include <cmath>

#include "elementwise_check.h"
#include "promotion.h"

namespace foothill::test {
namespace {

constexpr Data kHardData[] = {Data::kRandom, Data::kAnyBits, Data::kSpecial};

HostTensor EveryValue(aclDataType type) {
  HostTensor values(type, {int64_t{1} << (8 * Info(type).bytes)});
  for (int64_t i = 0; i < values.size(); ++i) values.SetBits(i, i);
  return values;
}

TEST(Cast, EveryPairOfTypes) {
  Random random(310);
  for (const aclDataType from : NumericTypes()) {
    for (const aclDataType to : NumericTypes()) {
      for (const Data data : kHardData)
        ASSERT_TRUE(CheckCast({.self = RawTensor(random, from, {131}, data), .dtype = to}));
      // The middle type's rounding, wrapping and saturation must show.
      for (const aclDataType out : {from, ACL_COMPLEX128})
        ASSERT_TRUE(CheckCast(
            {.self = RawTensor(random, from, {35}, random.Pick(kAllData)), .dtype = to, .out_type = out}));
    }
  }
}

TEST(Cast, EveryHalfValue) {
  for (const aclDataType from : {ACL_FLOAT16, ACL_BF16})
    for (const aclDataType to : {ACL_FLOAT, from == ACL_BF16 ? ACL_FLOAT16 : ACL_BF16})
      EXPECT_TRUE(CheckCast({.self = EveryValue(from), .dtype = to}));
}

// Each power of two is a limit of some integer type, and halfway past it lie the floating types' ties.
TEST(Cast, BesideEveryLimitAndTie) {
  std::vector<Real> values;
  for (const int power :
       {-149, -133, -126, -25, -24, -14, -1, 0, 7, 8, 15, 16, 24, 31, 32, 53, 60, 63, 64, 127})
    for (const Real factor :
         {1.0L, 1 + 0x1p-8L, 1 + 0x3p-8L, 1 + 0x1p-11L, 1 + 0x1p-24L, 1 + 0x1p-53L, 2 - 0x1p-11L})
      for (const Real nudge : {0.0L, 0x1p-23L, -0x1p-24L, 0x1p-52L, -0x1p-53L, 0x1p-60L})
        values.push_back(std::ldexp(factor + nudge, power));
  for (const Real value : std::vector(values)) values.push_back(-value);
  for (const aclDataType from : {ACL_FLOAT, ACL_DOUBLE, ACL_INT32, ACL_UINT32, ACL_INT64, ACL_UINT64})
    for (const aclDataType to : RealTypes())
      ASSERT_TRUE(CheckCast({.self = Vector(from, values), .dtype = to}));
}

// One INT64 of 2^51 or more in size sends its neighbours another way too, so here each value has only
// zeros beside it.
TEST(Cast, Int64OnEitherSideOfTheQuickRoute) {
  for (const Real edge : {0.0L, 0x1.01p40L, 0x1.002p12L, 0x1.000001p50L, 0x1p51L, 0x1p52L})
    for (const Real value : {edge - 1, edge, edge + 1, 1 - edge, -edge, -1 - edge})
      for (const aclDataType to : {ACL_FLOAT, ACL_FLOAT16, ACL_BF16, ACL_DOUBLE})
        ASSERT_TRUE(CheckCast({.self = Vector(ACL_INT64, {0, 0, value, 0, 0, 0, 0, 0, value}), .dtype = to}));
}

TEST(Cast, KnownValues) {
  const HostTensor self = Vector(ACL_FLOAT, {-1.9, 300, NAN, -INFINITY, 0.5});
  EXPECT_TRUE(CheckCast({.self = self, .dtype = ACL_INT8, .known_out = {-1, 127, 0, -128, 0}}));
  EXPECT_TRUE(
      CheckCast({.self = self, .dtype = ACL_UINT8, .out_type = ACL_FLOAT, .known_out = {0, 255, 0, 0, 0}}));
  EXPECT_TRUE(CheckCast({.self = Vector(ACL_INT32, {300, -1}), .dtype = ACL_UINT8, .known_out = {44, 255}}));
  EXPECT_TRUE(CheckCast({.self = Scalar(ACL_COMPLEX64, {0, 2}), .dtype = ACL_BOOL, .known_out = {1}}));
  EXPECT_TRUE(CheckCast({.self = Scalar(ACL_COMPLEX64, {3, 2}), .dtype = ACL_FLOAT, .known_out = {3}}));
}

// Many elements of each are the other's, converted, so that which is larger depends on the common type.
OneOutputCase CloseOperands(Random& random, aclDataType a, const Shape& a_shape, aclDataType b,
                            const Shape& b_shape, Data data) {
  OneOutputCase c{.self = RawTensor(random, a, a_shape, data), .other = RawTensor(random, b, b_shape, data)};
  for (int64_t i = 1; i < c.self.size(); i += 3) c.self.Assign(i, c.other, i % c.other.size());
  for (int64_t i = 2; i < c.other.size(); i += 3) c.other.Assign(i, c.self, i % c.self.size());
  return c;
}

template <typename Check>
void ForEachPair(const std::vector<aclDataType>& types, const Check& check) {
  const std::pair<Shape, Shape> shapes[] = {{{67}, {67}}, {{19}, {}}, {{}, {19}}, {{19}, {1}}, {{}, {}}};
  Random random(311);
  for (const aclDataType a : types)
    for (const aclDataType b : types)
      for (const auto& [a_shape, b_shape] : shapes)
        for (const Data data : {Data::kRandom, random.OneIn(2) ? Data::kAnyBits : Data::kSpecial})
          ASSERT_TRUE(check(CloseOperands(random, a, a_shape, b, b_shape, data)));
}

// The widest out shows the precision that the quotient was rounded to.
TEST(Div, EveryPairOfTypes) {
  ForEachPair(NumericTypes(), [](OneOutputCase c) {
    c.out_type = ACL_COMPLEX128;
    return CheckDiv(c);
  });
}

TEST(LeTensor, EveryPairOfTypes) {
  ForEachPair(RealTypes(), [](const OneOutputCase& c) {
    return CommonType(c.self, c.other) ? CheckLe(c) : testing::AssertionSuccess();
  });
}

// Multiplying by a reciprocal would be wrong in the last place.
TEST(Div, ByOneNumberIsCorrectlyRounded) {
  Random random(312);
  for (const aclDataType type : kFloatingTypes) {
    for (const Real divisor : {0.7L, 3.0L, 1e-40L, 3e38L, -0.0L}) {
      const HostTensor self = RandomTensor(random, type, {3, 700}, Data::kAnyBits);
      EXPECT_TRUE(CheckDiv({.self = self, .other = Scalar(ACL_DOUBLE, divisor)}));
      EXPECT_TRUE(CheckDiv({.self = self, .other = HostTensor(type, {3, 1}, {divisor, 0.3, 7})}));
    }
  }
}

TEST(Div, KnownValues) {
  EXPECT_TRUE(CheckDiv({.self = Vector(ACL_INT32, {7, -1, 0, 0}),
                        .other = Vector(ACL_INT32, {2, 0, 0, -3}),
                        .known_out = {3.5, -INFINITY, NAN, -0.0}}));
  EXPECT_TRUE(CheckDiv({.self = Vector(ACL_INT8, {-128, 75}),
                        .other = Scalar(ACL_INT64, 300),
                        .known_out = {-128.0F / 300, 0.25}}));
  // As a FLOAT16, the divisor would be infinite.
  EXPECT_TRUE(CheckDiv({.self = Vector(ACL_FLOAT16, {1024, 2048}),
                        .other = Scalar(ACL_FLOAT, 0x1p20),
                        .known_out = {0x1p-10, 0x1p-9}}));
}

// The squares of these would overflow, or vanish.
// Each quotient is exact, though a sum of two parts overflows, or a product of them is subnormal.
TEST(Div, ComplexNumbersAtTheEndsOfTheRange) {
  using Z = std::complex<Real>;
  for (const aclDataType type : {ACL_COMPLEX64, ACL_COMPLEX128}) {
    const Real huge = type == ACL_COMPLEX64 ? 0x1.8p127L : 0x1.8p1023L;
    const Real tiny = type == ACL_COMPLEX64 ? 0x1p-149L : 0x1p-1074L;
    const auto one = [&](Z value) {
      HostTensor tensor(type, {1});
      tensor.Set(0, value);
      return tensor;
    };
    const auto gives = [&](Z a, Z b, Real quotient) {
      return CheckDiv({.self = one(a), .other = one(b), .known_out = {quotient}});
    };
    EXPECT_TRUE(gives({huge, huge}, {huge, huge}, 1));
    EXPECT_TRUE(gives({huge, -huge}, {2, -2}, huge / 2));
    EXPECT_TRUE(gives({huge / 1024, huge / 1024}, {huge, huge}, 1.0 / 1024));
    EXPECT_TRUE(gives({6 * tiny, 3 * tiny}, {2 * tiny, tiny}, 3));
  }
}

TEST(Div, ComplexNumbersOfAnySize) {
  Random random(313);
  for (const aclDataType type : {ACL_COMPLEX64, ACL_COMPLEX128}) {
    const Real large = type == ACL_COMPLEX64 ? 1e29 : 1e280;
    for (const Real scale : {large, 1 / large}) {
      OneOutputCase c{.self = RandomTensor(random, type, {50}), .other = RandomTensor(random, type, {50})};
      for (HostTensor* operand : {&c.self, &c.other})
        for (int64_t i = 0; i < operand->size(); ++i) operand->Set(i, operand->Get(i) * scale);
      EXPECT_TRUE(CheckDiv(c));
    }
  }
}

TEST(LeTensor, KnownValues) {
  for (const aclDataType type : kFloatingTypes) {
    EXPECT_TRUE(CheckLe({.self = Vector(type, {NAN, 1, NAN, 0.0, INFINITY, -1}),
                         .other = Vector(type, {1, NAN, NAN, -0.0, INFINITY, -2}),
                         .known_out = {0, 0, 0, 1, 1, 0}}));
  }
  EXPECT_TRUE(CheckLe(
      {.self = Vector(ACL_INT64, {0x1p53L + 1}), .other = Vector(ACL_INT64, {0x1p53L}), .known_out = {0}}));
  EXPECT_TRUE(CheckLe({.self = Vector(ACL_UINT8, {255}), .other = Vector(ACL_INT8, {-1}), .known_out = {0}}));
  // A 0-d operand takes the other's type, so -1 wraps to 255.
  EXPECT_TRUE(CheckLe({.self = Vector(ACL_UINT8, {255}), .other = Scalar(ACL_INT8, -1), .known_out = {1}}));
}

TEST(MaskedFill, EveryTypeOfValue) {
  Random random(314);
  for (const aclDataType type : NumericTypes())
    for (const aclDataType value : Info(type).family == Family::kComplex ? NumericTypes() : RealTypes())
      for (const Data data : kHardData)
        ASSERT_TRUE(CheckMaskedFill({.self = RawTensor(random, type, {67}, data),
                                     .other = RawTensor(random, ACL_BOOL, {67}, Data::kRandom),
                                     .value = RandomTensor(random, value, {}, data)}));
}

TEST(MaskedFill, EveryByteOfMask) {
  std::vector<Real> filled(256, 7);
  filled[0] = 0;
  for (const aclDataType type : {ACL_INT8, ACL_BF16, ACL_FLOAT, ACL_INT64, ACL_COMPLEX128})
    EXPECT_TRUE(CheckMaskedFill({.self = HostTensor(type, {256}),
                                 .other = EveryValue(ACL_BOOL),
                                 .value = Scalar(ACL_INT32, 7),
                                 .known_out = filled}));
}

}  // namespace
}  // namespace foothill::test
