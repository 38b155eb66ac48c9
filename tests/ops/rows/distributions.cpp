#include <Random123/philox.h>
#include <algorithm>
#include <numbers>
#include <numeric>
#include "aclnnop/aclnn_bernoulli.h"
#include "aclnnop/aclnn_dropout_backward.h"
#include "aclnnop/aclnn_dropout_do_mask.h"
#include "aclnnop/aclnn_dropout_gen_mask.h"
#include "aclnnop/aclnn_multinomial.h"
#include "aclnnop/aclnn_normal.h"
#include "aclnnop/aclnn_normal_out.h"
#include "aclnnop/aclnn_random.h"
#include "aclnnop/aclnn_randperm.h"
#include "aclnnop/aclnn_uniform.h"
#include "ops/table/composed.h"
#include "ops/table/families.h"

namespace foothill::test {
namespace {

// As docs/operators/random.md defines it.
struct Sequence {
  // The seed is argument `first`, and the offset the next.
  Sequence(const Values& a, size_t first) : seed(a[first].integer), offset(a[first + 1].integer) {}

  uint64_t Word(uint64_t i) const {
    const auto low = [](uint64_t number) { return static_cast<uint32_t>(number); };
    const philox4x32_ctr_t counter = {
        {low(i / 4), low(i / 4 >> 32) + 0x80000000, low(offset), low(offset >> 32)}};
    return philox4x32_R(10, counter, {{low(seed), low(seed >> 32)}}).v[i % 4];
  }
  uint64_t Wide(uint64_t i) const { return Word(2 * i) + (Word(2 * i + 1) << 32); }
  double Unit(uint64_t i, aclDataType type) const {
    return type == ACL_DOUBLE ? (Wide(i) >> 11) * 0x1p-53 : (Word(i) >> 8) * 0x1p-24;
  }

  uint64_t seed;
  uint64_t offset;
};

// Any 64 bits.
int64_t Bits(const Drawing& d) { return static_cast<int64_t>(d.random.Next()); }

Field Each(const Shape& shape, const std::function<Approx(int64_t)>& element) {
  Field field(shape);
  for (int64_t i = 0; i < field.size(); ++i) field[i] = element(i);
  return field;
}

Value Target(const Drawing& d, const Types& types) { return Sized(Out(d.trial.type, {}, types), d.shape()); }

Values DrawUniform(Drawing& d) {
  return {Target(d, kFloatingTypes), d.Choose({0, -2.5}), d.Choose({1, 7}), Bits(d), Bits(d)};
}

Fields Uniform(const Values& a) {
  const aclDataType type = a[0].tensor().type();
  return {Each(ShapeOf(a[0]), [&](int64_t i) {
    const Real value =
        Scalar(type, a[1].number + Sequence(a, 3).Unit(i, type) * (a[2].number - a[1].number)).Get(0).real();
    return value < a[2].number ? value : a[1].number;
  })};
}

Field Normal(const Value& mean, const Value& deviation, Sequence sequence, aclDataType type,
             const Shape& shape) {
  const Field noise = Each(shape, [&](int64_t i) {
    const Real radius = std::sqrt(-2 * std::log1p(-Real{sequence.Unit(i - i % 2, type)}));
    const Real angle = 2 * std::numbers::pi_v<Real> * sequence.Unit(i - i % 2 + 1, type);
    return Approx::Rounded(radius * (i % 2 == 0 ? std::cos(angle) : std::sin(angle)), radius * (angle + 2));
  });
  return noise * Or(deviation, deviation.number) + Or(mean, mean.number);
}

Values DrawNormalInPlace(Drawing& d) {
  return {Target(d, kFloatingTypes), d.Choose({0, -2.5}), d.Choose({1, 0, 7}), Bits(d), Bits(d)};
}
Fields NormalInPlace(const Values& a) {
  return {Normal(a[1], a[2], {a, 3}, a[0].tensor().type(), ShapeOf(a[0]))};
}

Behaviour NormalOf(bool has_means, bool has_deviations) {
  const auto draw = [=](Drawing& d) -> Values {
    Value out = Target(d, kFloatingTypes);
    out.quirks.may_have_any_shape = !has_means && !has_deviations;
    const Shape deviations = has_means ? SecondShape(d.random, d.trial) : d.shape();
    return {has_means ? d.Input() : -2.5, has_deviations ? d.Input(deviations, 0) : 1.5, Bits(d), Bits(d),
            out};
  };
  return Composed(draw, [](const Values& a) -> Fields {
    return {Normal(a[0], a[1], {a, 2}, a[4].tensor().type(), ShapeOf(a[4]))};
  });
}

Values DrawIntegers(Drawing& d) {
  const bool is_wide = d.trial.type == ACL_INT64 && d.Flag();
  return {Target(d, RealTypes()), is_wide ? INT64_MIN : d.Vary(0, 9), is_wide ? INT64_MAX : d.Vary(10, 99),
          Bits(d), Bits(d)};
}

Fields Integers(const Values& a) {
  __extension__ using Wide = unsigned __int128;
  const uint64_t choices = static_cast<uint64_t>(a[2].integer) - a[1].integer;
  return {Each(ShapeOf(a[0]), [&](int64_t i) {
    return a[1].integer + static_cast<Real>(Wide{Sequence(a, 3).Wide(i)} * choices >> 64);
  })};
}

// The positions of the `count` least keys.
template <class Key>
Shape Least(const std::vector<Key>& keys, int64_t count) {
  Shape order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int64_t i) { return keys[i]; });
  order.resize(count);
  return order;
}

Values DrawPermutation(Drawing& d) {
  return {Count(d.shape()), Bits(d), Bits(d), Out(d.trial.type, {}, NumberTypes())};
}

Fields Permutation(const Values& a) {
  Shape keys(a[0].integer);
  for (size_t i = 0; i < keys.size(); ++i) keys[i] = static_cast<int64_t>(Sequence(a, 1).Wide(i));
  const Shape order = Least(keys, a[0].integer);
  return {Each({a[0].integer}, [&](int64_t i) { return order[i]; })};
}

Fields Bernoulli(const Values& a) {
  const Field chances = Field(a[1]).Expanded(ShapeOf(a[0]));
  return {Each(chances.shape(),
               [&](int64_t i) { return Sequence(a, 2).Unit(i, ACL_FLOAT) < chances[i].value ? 1 : 0; })};
}

Value Chances(const Drawing& d) { return d.Of(ACL_FLOAT, SecondShape(d.random, d.trial), 0, 1); }
Values DrawBernoulli(Drawing& d) {
  return {Target(d, RealTypes()), ScalarOf(d.Choose({0.25, 0, 1})), Bits(d), Bits(d)};
}
Values DrawBernoulliEachInPlace(Drawing& d) { return {Target(d, RealTypes()), Chances(d), Bits(d), Bits(d)}; }
Values DrawBernoulliEach(Drawing& d) { return {Unread(d.Input()), Chances(d), Bits(d), Bits(d), d.Result()}; }

Values DrawMultinomial(Drawing& d) {
  Shape shape = WithRank(d.shape(), 1, 2);
  if (shape.back() == 0) shape = {0, 3};
  const bool replaces = d.Flag();
  return {NotZero(d.Input(shape, 0.25)),
          d.Vary(1, replaces ? 9 : shape.back()),
          replaces,
          Bits(d),
          Bits(d),
          d.Positions()};
}

Fields Multinomial(const Values& a) {
  const std::vector<Real> weights = RealsOf(a[0].tensor());
  Shape shape = ShapeOf(a[0]);
  const int64_t samples = a[1].integer;
  const int64_t classes = std::exchange(shape.back(), samples);
  const Sequence sequence(a, 3);
  Field drawn(shape);
  for (int64_t row = 0; row < drawn.size() / samples; ++row) {
    std::vector<Real> sums(classes);
    std::vector<Real> waits(classes);
    std::partial_sum(weights.begin() + row * classes, weights.begin() + (row + 1) * classes, sums.begin());
    for (int64_t c = 0; c < classes; ++c)
      waits[c] = -std::log(sequence.Unit(row * classes + c, ACL_DOUBLE)) / weights[row * classes + c];
    const Shape first = Least(waits, samples);
    for (int64_t i = row * samples; i < (row + 1) * samples; ++i)
      drawn[i] =
          a[2].integer == 0
              ? first[i % samples]
              : std::ranges::upper_bound(sums, sequence.Unit(i, ACL_DOUBLE) * sums.back()) - sums.begin();
  }
  return {drawn};
}

Behaviour DropoutMask(bool names_type) {
  const auto draw = [=](Drawing& d) {
    Values values = {d.shape(), d.Choose({0.3, 0, 1}), Bits(d), Bits(d), Out(ACL_UINT8, {}, {ACL_UINT8})};
    if (names_type) values.insert(values.begin() + 4, ACL_FLOAT);
    return values;
  };
  const auto oracle = [](const Values& a) -> Fields {
    return {Each({(Count(a[0].ints) + 127) / 128 * 16}, [&](int64_t i) {
      int byte = 0;
      for (int bit = 0; bit < 8; ++bit)
        byte += Sequence(a, 2).Word(8 * i + bit) >= std::floor(a[1].number * 0x1p32) ? 1 << bit : 0;
      return byte;
    })};
  };
  return Composed(draw, oracle, {ACL_UINT8});
}

Values DrawDropout(Drawing& d) {
  return {d.Input(), d.Of(ACL_UINT8, {(Count(d.shape()) + 127) / 128 * 16}, 0, 255, {ACL_UINT8}),
          d.Choose({0.3, 0, 1}), d.Result()};
}

Field Kept(const Values& a) {
  return Field(a[0]) * Each(ShapeOf(a[0]), [&](int64_t i) { return a[1].tensor().Bits(i / 8) >> i % 8 & 1; });
}
Fields Dropout(const Values& a) { return {a[2].number == 1 ? Kept(a) * 0 : Kept(a) / (1 - a[2].number)}; }
Fields DropoutBackward(const Values& a) { return {Kept(a) * a[2].number}; }

}  // namespace

std::vector<Row> DistributionRows() {
  return {
      ROW(InplaceUniform, (const aclTensor* selfRef, double from, double to, uint64_t seed, uint64_t offset),
          Composed(DrawUniform, Uniform)),
      ROW(InplaceNormal, (const aclTensor* selfRef, float mean, float std, int64_t seed, int64_t offset),
          Composed(DrawNormalInPlace, NormalInPlace)),
      ROW(NormalFloatFloat, (float mean, float std, int64_t seed, int64_t offset, aclTensor* out),
          NormalOf(false, false)),
      ROW(NormalFloatTensor, (float mean, const aclTensor* std, int64_t seed, int64_t offset, aclTensor* out),
          NormalOf(false, true)),
      ROW(NormalTensorFloat, (const aclTensor* mean, float std, int64_t seed, int64_t offset, aclTensor* out),
          NormalOf(true, false)),
      ROW(NormalTensorTensor,
          (const aclTensor* mean, const aclTensor* std, int64_t seed, int64_t offset, aclTensor* out),
          NormalOf(true, true)),
      ROW(InplaceRandom, (const aclTensor* selfRef, int64_t from, int64_t to, int64_t seed, int64_t offset),
          Composed(DrawIntegers, Integers, NumberTypes())),
      ROW(Randperm, (int64_t n, int64_t seed, int64_t offset, aclTensor * out),
          Composed(DrawPermutation, Permutation, {ACL_FLOAT, ACL_INT32, ACL_INT64}).Using(64)),
      ROW(InplaceBernoulli, (const aclTensor* selfRef, const aclScalar* prob, int64_t seed, int64_t offset),
          Composed(DrawBernoulli, Bernoulli, RealTypes())),
      ROW(InplaceBernoulliTensor,
          (const aclTensor* selfRef, const aclTensor* prob, int64_t seed, int64_t offset),
          Composed(DrawBernoulliEachInPlace, Bernoulli, RealTypes())),
      ROW(BernoulliTensor,
          (const aclTensor* self, const aclTensor* prob, int64_t seed, int64_t offset, aclTensor* out),
          Composed(DrawBernoulliEach, Bernoulli, RealTypes())),
      ROW(Multinomial,
          (const aclTensor* self, int64_t numsamples, bool replacement, int64_t seed, int64_t offset,
           aclTensor* out),
          Composed(DrawMultinomial, Multinomial).Using(64)),
      ROW(DropoutGenMask,
          (const aclIntArray* shape, double prob, int64_t seed, int64_t offset, aclTensor* out),
          DropoutMask(false)),
      ROW(DropoutGenMaskV2,
          (const aclIntArray* shape, double prob, int64_t seed, int64_t offset, aclDataType probDataType,
           aclTensor* out),
          DropoutMask(true)),
      ROW(DropoutDoMask, (const aclTensor* self, const aclTensor* mask, double prob, aclTensor* out),
          Composed(DrawDropout, Dropout)),
      ROW(DropoutBackward, (const aclTensor* gradOutput, const aclTensor* mask, double scale, aclTensor* out),
          Composed(DrawDropout, DropoutBackward)),
  };
}

}  // namespace foothill::test
