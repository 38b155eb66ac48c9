// What is particular to Argsort, Topk, ArgMax, Softmax and Cumsum.
#include <cmath>

#include "reduce_check.h"
#include "sort_check.h"

namespace foothill::test {
namespace {

constexpr int64_t kVocabulary = 151936;

HostTensor Filled(aclDataType type, const Shape& shape, Real value) {
  const HostTensor scalar = Scalar(type, value);
  HostTensor tensor(type, shape);
  for (int64_t i = 0; i < tensor.size(); ++i) tensor.Assign(i, scalar, 0);
  return tensor;
}

TEST(Selection, TiesGoToTheFirstAndNanIsLargest) {
  for (const aclDataType type : kFloatingTypes) {
    const HostTensor self = Vector(type, {0.0, INFINITY, -NAN, -0.0, NAN, -INFINITY, 0.0});
    EXPECT_TRUE(CheckSort(
        {.op = Sorter::kArgsort, .self = self, .descending = true, .known_indices = {2, 4, 1, 0, 3, 6, 5}}));
    EXPECT_TRUE(CheckSort(
        {.op = Sorter::kTopk, .self = self, .k = 4, .descending = true, .known_indices = {2, 4, 1, 0}}));
    EXPECT_TRUE(CheckSort({.op = Sorter::kTopk, .self = self, .k = 3, .known_indices = {5, 0, 3}}));
    EXPECT_TRUE(CheckSort({.op = Sorter::kArgMax, .self = self, .known_indices = {2}}));
    EXPECT_TRUE(
        CheckSort({.op = Sorter::kArgMax, .self = Vector(type, {-1, -0.0, 0.0}), .known_indices = {1}}));
  }
}

// A group's leader is taken from the extremes of its bits, so each kind of value must meet each other kind.
TEST(Selection, EveryMixOfSpecialValuesInOneGroup) {
  constexpr int64_t kKinds = 9;
  constexpr int64_t kLength = 128;
  for (const aclDataType type : kFloatingTypes) {
    const HostTensor kinds = Vector(type, {-NAN, -INFINITY, -2, -1, -0.0, 0.0, 1, INFINITY, NAN, -0.5});
    HostTensor self(type, {(1 << kKinds) - 1, kLength});
    for (int64_t i = 0; i < self.size(); ++i) {
      const int64_t mix = i / kLength + 1;
      int64_t kind = i % kKinds;
      while ((mix >> kind & 1) == 0) kind = (kind + 1) % kKinds;
      self.Assign(i, kinds, i % kLength < kLength / 2 ? kind : kKinds);
    }
    EXPECT_TRUE(CheckSort({.op = Sorter::kArgMax, .self = self}));
    for (const bool largest : {false, true})
      EXPECT_TRUE(CheckSort({.op = Sorter::kTopk, .self = self, .descending = largest}));
  }
}

TEST(Selection, DoublesAreNotComparedAsFloats) {
  const HostTensor self = Vector(ACL_DOUBLE, {1, 1 + 0x1p-52L, 0x1p-1074L, 0, 1 - 0x1p-53L});
  EXPECT_TRUE(CheckSort({.op = Sorter::kArgsort, .self = self, .known_indices = {3, 2, 4, 0, 1}}));
  EXPECT_TRUE(CheckSort({.op = Sorter::kArgMax, .self = self, .known_indices = {1}}));
}

// Padding with the lowest value must not win against a fiber that holds nothing else.
TEST(Selection, FibersOfOneExtremeValue) {
  for (const aclDataType type : RealTypes()) {
    for (const Real value : {-INFINITY, INFINITY, NAN}) {  // Integers saturate.
      for (const int64_t dim : {0, 1}) {
        const HostTensor self = Filled(type, dim == 0 ? Shape{70, 3} : Shape{1, 1100}, value);
        EXPECT_TRUE(CheckSort({.op = Sorter::kArgMax, .self = self, .dim = dim}));
        for (const bool largest : {false, true})
          EXPECT_TRUE(
              CheckSort({.op = Sorter::kTopk, .self = self, .dim = dim, .k = 3, .descending = largest}));
      }
    }
  }
}

TEST(ArgMax, FindsTheFirstOfTwoPeaksAnywhere) {
  constexpr int64_t kLength = 131;
  for (const aclDataType type : RealTypes()) {
    for (const int64_t dim : {0, 1}) {
      HostTensor self(type, {kLength, kLength});
      const Fibers fibers(self.shape(), dim);
      std::vector<Real> peaks;
      for (int64_t fiber = 0; fiber < kLength; ++fiber) {
        for (const int64_t j : {fiber, std::min(fiber + 1 + fiber * 7 % 64, kLength - 1)})
          self.Set(fibers.At(fiber, j), 1);
        peaks.push_back(fiber);
      }
      EXPECT_TRUE(CheckSort({.op = Sorter::kArgMax, .self = self, .dim = dim, .known_indices = peaks}));
    }
  }
}

TEST(Topk, EveryK) {
  Random random(320);
  for (const aclDataType type : {ACL_UINT8, ACL_BF16, ACL_FLOAT, ACL_DOUBLE})
    for (const int64_t length : {9, 70})
      for (int64_t k = 0; k <= length; ++k)
        ASSERT_TRUE(CheckSort({.op = Sorter::kTopk,
                               .self = RandomTensor(random, type, {2, length}, random.Pick(kAllData)),
                               .k = k,
                               .descending = random.OneIn(2)}));
  for (const int64_t k : {0, 1})
    EXPECT_TRUE(CheckSort({.op = Sorter::kTopk, .self = Scalar(ACL_FLOAT, 3), .k = k, .known_indices = {0}}));
}

TEST(Softmax, KnownValues) {
  for (const aclDataType type : kFloatingTypes) {
    EXPECT_TRUE(
        CheckSoftmax({.self = HostTensor(type, {2, 3}, {60000, -INFINITY, 60000, -60000, -60000, -INFINITY}),
                      .out_type = ACL_FLOAT16,
                      .known_out = {0.5, 0, 0.5, 0.5, 0.5, 0}}));
  }
}

// Each fiber but the last holds something special, which must not spread to its neighbours.
TEST(Softmax, InfinitiesAndNans) {
  Random random(321);
  for (const aclDataType type : kFloatingTypes) {
    for (const int64_t length : {1, 5, 100, 1500}) {
      for (const int64_t dim : {0, 1}) {
        HostTensor self = RandomTensor(random, type, dim == 0 ? Shape{length, 6} : Shape{6, length});
        const Fibers fibers(self.shape(), dim);
        const int64_t place = random.Between(0, length - 1);
        self.Set(fibers.At(0, place), NAN);
        self.Set(fibers.At(1, place), INFINITY);
        self.Set(fibers.At(2, place), -INFINITY);
        for (int64_t j = 0; j < length; ++j) {
          self.Set(fibers.At(3, j), -INFINITY);
          if (j != length - 1) self.Set(fibers.At(4, j), -INFINITY);
        }
        EXPECT_TRUE(CheckSoftmax({.self = self, .dim = dim}));
      }
    }
  }
}

// The differences between these overflow, or are subnormal.
TEST(Softmax, FiniteExtremes) {
  Random random(327);
  for (const aclDataType type : kFloatingTypes) {
    for (const Shape& shape : {Shape{300, 2}, Shape{7, 3}, Shape{2, 600}}) {
      HostTensor self = RandomTensor(random, type, shape, Data::kSpecial);
      const uint64_t lowest = Scalar(type, -INFINITY).Bits(0) - 1;
      for (int64_t i = 0; i < self.size(); ++i)
        if (i < shape[1] || !std::isfinite(self.Get(i).real())) self.SetBits(i, lowest);
      EXPECT_TRUE(CheckSoftmax({.self = self}));
    }
  }
}

// Whole chunks of the fiber are minus infinity, as after a sampler's cut, but for one element.
TEST(Softmax, LongFibersThatAreMostlyMasked) {
  Random random(322);
  for (const Real stray : {-INFINITY, -30.0F, NAN}) {
    HostTensor self = Filled(ACL_FLOAT, {70000}, -INFINITY);
    for (int i = 0; i < 50; ++i) self.Set(random.Between(17000, 32000), random.Uniform(-8, 8));
    self.Set(60001, stray);
    EXPECT_TRUE(CheckSoftmax({.self = self}));
  }
}

TEST(Softmax, IsAccurateDownToUnderflow) {
  Random random(323);
  for (const aclDataType type : kFloatingTypes) {
    for (const Real top : {0.0L, 1000.3L, -1000.3L}) {
      HostTensor self(type, {40, 100});
      for (int64_t i = 0; i < self.size(); ++i)
        self.Set(i, top - random.Uniform(0, type == ACL_DOUBLE ? 760 : 110));
      for (const int64_t dim : {0, 1})
        EXPECT_TRUE(CheckSoftmax({.self = self, .dim = dim, .out_type = ACL_DOUBLE}));
    }
  }
}

// Equal terms round the same way at every addition, and after a peak a plain sum drops them altogether.
void CheckLongSoftmaxes(aclDataType type, const Shape& shape) {
  for (const Real rest : {-0.3L, type == ACL_DOUBLE ? -37.0L : -17.0L}) {
    HostTensor self = Filled(type, shape, rest);
    self.Set(0, 0);
    EXPECT_TRUE(CheckSoftmax({.self = self, .dim = 0, .out_type = type == ACL_DOUBLE ? type : ACL_FLOAT}));
  }
}

TEST(Softmax, LongFibersLoseNothingInTheSum) {
  CheckLongSoftmaxes(ACL_FLOAT, {kVocabulary});
  CheckLongSoftmaxes(ACL_BF16, {5000, 5});
  CheckLongSoftmaxes(ACL_DOUBLE, {20000});
  CheckLongSoftmaxes(ACL_DOUBLE, {3000, 5});
}

TEST(Cumsum, EveryTypeToEveryDtype) {
  Random random(324);
  for (const aclDataType type : NumericTypes()) {
    for (const aclDataType dtype : NumericTypes()) {
      if (dtype == ACL_BOOL) continue;
      ASSERT_TRUE(CheckCumsum({.self = RawTensor(random, type, {2, 67}, Data::kRandom), .dtype = dtype}));
      // A wider out shows that each sum was rounded, or wrapped.
      ASSERT_TRUE(CheckCumsum({.self = RawTensor(random, type, {5, 19}, random.Pick(kAllData)),
                               .dim = random.Between(0, 1),
                               .dtype = dtype,
                               .out_type = ACL_COMPLEX128}));
    }
  }
}

TEST(Cumsum, KnownValues) {
  EXPECT_TRUE(CheckCumsum(
      {.self = Vector(ACL_INT8, {100, 100, 100}), .out_type = ACL_INT32, .known_out = {100, -56, 44}}));
  EXPECT_TRUE(
      CheckCumsum({.self = Vector(ACL_FLOAT, {0.9, 1.9, -0.9}), .dtype = ACL_INT32, .known_out = {0, 1, 1}}));
  EXPECT_TRUE(CheckCumsum(
      {.self = Vector(ACL_INT64, {0x1p53L, 1, 1}), .known_out = {0x1p53L, 0x1p53L + 1, 0x1p53L + 2}}));
  EXPECT_TRUE(CheckCumsum({.self = Vector(ACL_FLOAT, {1, INFINITY, 1, -INFINITY, 1}),
                           .known_out = {1, INFINITY, INFINITY, NAN, NAN}}));
  // The total is not rounded, so it comes back from beyond the type's range.
  EXPECT_TRUE(CheckCumsum(
      {.self = Vector(ACL_FLOAT16, {60000, 60000, -60000}), .known_out = {60000, INFINITY, 60000}}));
}

// Along a fiber and across a panel, on both sides of each length at which the walk changes.
TEST(Cumsum, TheCpuAddsStrictlyInOrder) {
  if (!RunsCpuKernels()) GTEST_SKIP();
  for (const aclDataType type : {ACL_FLOAT, ACL_BF16, ACL_DOUBLE, ACL_COMPLEX64}) {
    for (const int64_t length : {31, 32, 33, 2100, 140000}) {
      for (const int64_t rows : {int64_t{1}, int64_t{length < 3000 ? 9 : 2}}) {
        HostTensor self(type, {rows, length});
        std::vector<Real> sums(self.size(), 0);
        const int64_t cancels = length < 100 ? 4 : length - 4;
        for (int64_t first = 0; first < self.size(); first += length) {
          self.Set(first, 0x1p70L);
          self.Set(first + cancels, -0x1p70L);
          self.Set(first + cancels + 1, 1);
          std::fill_n(&sums[first], cancels, 0x1p70L);
          std::fill_n(&sums[first + cancels + 1], length - cancels - 1, 1);
        }
        const Layout layout = rows == 9 && length % 2 == 1 ? Layout::kTransposed : Layout::kDense;
        EXPECT_TRUE(CheckCumsum({.self = self, .dim = 1, .views = {.self = layout}, .known_out = sums}));
      }
    }
  }
}

// As a float, the last sum lands on a tie.
TEST(Cumsum, AHalfSumIsRoundedToFloatFirst) {
  for (const aclDataType type : {ACL_FLOAT16, ACL_BF16}) {
    const Real unit = std::ldexp(Real{1}, 10 - Info(type).fraction_bits);
    EXPECT_TRUE(
        CheckCumsum({.self = Vector(type, {1024, unit / 2, 0x1p-20}), .known_out = {1024, 1024, 1024}}));
  }
}

TEST(Cumsum, ATotalDoesNotStall) {
  for (const aclDataType type : {ACL_FLOAT16, ACL_BF16, ACL_FLOAT}) {
    for (const Shape& shape : {Shape{5000}, Shape{2100, 3}}) {
      HostTensor self = Filled(type, shape, 1);
      if (type == ACL_FLOAT) self.Set(0, 0x1p24);
      EXPECT_TRUE(CheckCumsum({.self = self, .dim = 0}));
    }
  }
}

// Many of these are 0, or too small to change the total, so that sums in different orders would cross.
HostTensor Probabilities(Random& random, aclDataType type, const Shape& shape) {
  HostTensor self(type, shape);
  for (int64_t i = 0; i < self.size(); ++i)
    self.Set(i, random.OneIn(2) ? 0 : std::exp(random.Uniform(-45, 0)));
  return self;
}

TEST(Cumsum, SumsOfProbabilitiesNeverFall) {
  Random random(325);
  EXPECT_TRUE(CheckCumsum({.self = Probabilities(random, ACL_FLOAT, {kVocabulary})}));
  for (const Shape& shape : {Shape{1, kVocabulary}, Shape{9, 1100}, Shape{1, 17000, 3}})
    EXPECT_TRUE(CheckCumsum({.self = Probabilities(random, ACL_DOUBLE, shape), .dim = 1}));
}

// Each total creeps past the point halfway between two floats, where a slip in a double's last bit shows.
TEST(Cumsum, FloatSumsNeverFallBackOverATie) {
  Random random(328);
  HostTensor self(ACL_FLOAT, {300, 80});
  for (int64_t i = 0; i < self.size(); ++i) {
    const Real crumb = random.OneIn(2) ? 0 : random.Uniform(0, 0x1p-51);
    self.Set(i, i % 80 == 0 ? 1 : i % 80 == 1 ? 0x1p-24 - 0x1p-48 : crumb);
  }
  EXPECT_TRUE(CheckCumsum({.self = self}));
}

TEST(HugeFibers, AMillionElementsStayAccurate) {
  Random random(326);
  for (const aclDataType type : {ACL_FLOAT, ACL_DOUBLE}) {
    CheckLongSoftmaxes(type, {1 << 20});
    EXPECT_TRUE(CheckCumsum({.self = Probabilities(random, type, {1 << 20})}));
  }
  EXPECT_TRUE(CheckSoftmax({.self = RandomTensor(random, ACL_BF16, {(1 << 20) + 1})}));
  EXPECT_TRUE(CheckCumsum({.self = Filled(ACL_BF16, {(1 << 20) + 1}, 0.1)}));
}

}  // namespace
}  // namespace foothill::test
