// Random numbers.
#include <cmath>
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
#include "core/convert.h"
#include "kernels/elementwise/comparisons-inl.h"
#include "kernels/elementwise/ternary-inl.h"
#include "kernels/elementwise/unary-inl.h"
#include "ops/framework/term.h"
#include "ops/steps.h"

#include "aclnnop/aclnn_stateless_exponential.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

void PlanExponential(PlanBuilder& plan, const Tensor& self, const Tensor& seed, const Tensor& offset,
                     int64_t extra_offset, double lambd) {
  for (const Tensor* word : {&seed, &offset}) {
    Require(word->rank() == 1 && word->Count() == 1, "{} has shape {}; expected [1]", word->name,
            word->shape);
  }
  Require(lambd > 0, "lambd is {}; expected a positive number", lambd);
  const auto rate = static_cast<float>(lambd);
  Require(rate > 0 && std::isfinite(rate),
          "lambd is {}, which is {} as a float; expected a positive, finite float", lambd, rate);
  if (self.Count() == 0) return;

  plan.Add<ExponentialNoiseKernel>(self, seed, offset, extra_offset, -1.0F / rate);
}

using enum RandomKernel::Distribution;

// The seed and the offset, of either sign.
RandomSequence Sequence(uint64_t seed, uint64_t offset) { return {seed, offset}; }

void AddRandom(PlanBuilder& plan, const RandomKernel& kernel) {
  if (kernel.out.Count() > 0) plan.Add<RandomKernel>(kernel);
}

// From 0 up to 1, or standard normal.
Term Drawn(PlanBuilder& plan, RandomKernel::Distribution distribution, DType type, const Shape& shape,
           RandomSequence sequence) {
  const Term numbers(plan, plan.Temporary(type, shape));
  AddRandom(plan, {numbers, sequence, distribution});
  return numbers;
}

double Probability(double probability) {
  Require(0 <= probability && probability <= 1, "prob is {}; expected 0 to 1", probability);
  return probability;
}

void PlanUniform(PlanBuilder& plan, const Tensor& self, double from, double to, uint64_t seed,
                 uint64_t offset) {
  Require(from <= to && std::isfinite(to - from),
          "from is {} and to is {}; expected finite numbers, in that order", from, to);
  AddRandom(plan, {self, {seed, offset}, kUniform, from, to});
}

void PlanNormalOfNumbers(PlanBuilder& plan, float mean, float deviation, int64_t seed, int64_t offset,
                         const Tensor& out) {
  Require(deviation >= 0, "std is {}; expected 0 or more", deviation);
  AddRandom(plan, {out, Sequence(seed, offset), kNormal, mean, deviation});
}

void PlanNormalInPlace(PlanBuilder& plan, const Tensor& self, float mean, float deviation, int64_t seed,
                       int64_t offset) {
  PlanNormalOfNumbers(plan, mean, deviation, seed, offset, self);
}

// Either parameter may be a number.
constexpr auto PlanNormal = [](PlanBuilder& plan, const auto& mean, const auto& deviation, int64_t seed,
                               int64_t offset, const Tensor& out) {
  const auto operand = [](const auto& given) {
    if constexpr (std::is_same_v<decltype(given), const float&>)
      return RealNumber(given);
    else
      return given;
  };
  const auto centre = operand(mean);
  const auto spread = operand(deviation);
  RequireBroadcastShape(std::array<TensorOrScalar, 2>{centre, spread}, out);
  const Term noise = Drawn(plan, kNormal, WorkingType(out.dtype), out.shape, Sequence(seed, offset));
  noise.EvaluateInto(out, kOperation<plain::ternary::Addcmul>, {centre, noise, spread, 1});
};

void PlanIntegers(PlanBuilder& plan, const Tensor& self, int64_t from, int64_t to, int64_t seed,
                  int64_t offset) {
  Require(from < to, "from is {} and to is {}; expected from to be less", from, to);
  AddRandom(plan, {.out = self,
                   .sequence = Sequence(seed, offset),
                   .distribution = kIntegers,
                   .lowest = from,
                   .choices = static_cast<uint64_t>(to) - static_cast<uint64_t>(from)});
}

// The order of random keys. Among n of them, two tie about once in 2^65 / n^2 calls.
void PlanPermutation(PlanBuilder& plan, int64_t count, int64_t seed, int64_t offset, const Tensor& out) {
  Require(count >= 0, "n is {}; it may not be negative", count);
  RequireShape(out, {1, {count}});
  const Term keys = Drawn(plan, kIntegers, DType::kInt64, out.shape, Sequence(seed, offset));
  plan.Copy(Sorted(plan, keys, 0, count).positions, out);
}

void PlanBernoulli(PlanBuilder& plan, const Tensor& self, const Scalar& probability, int64_t seed,
                   int64_t offset) {
  Drawn(plan, kUniform, DType::kFloat, self.shape, Sequence(seed, offset))
      .ApplyInto<plain::comparisons::Less>(self, Probability(ValueAs<double>(probability)));
}

void PlanBernoulliEachInPlace(PlanBuilder& plan, const Tensor& self, const Tensor& probabilities,
                              int64_t seed, int64_t offset) {
  RequireBroadcastsTo(probabilities, self);
  if (self.Count() == 0) return;
  const Term chances(plan, probabilities);
  const Term is_positive = chances >= 0;
  (is_positive & (chances <= 1)).RequireTrue("prob has an element outside 0 to 1");
  Drawn(plan, kUniform, DType::kFloat, self.shape, Sequence(seed, offset))
      .ApplyInto<plain::comparisons::Less>(self, chances);
}

void PlanBernoulliEach(PlanBuilder& plan, const Tensor& self, const Tensor& probabilities, int64_t seed,
                       int64_t offset, const Tensor& out) {
  RequireShape(out, self.shape, self);
  PlanBernoulliEachInPlace(plan, out, probabilities, seed, offset);
}

void PlanMultinomial(PlanBuilder& plan, const Tensor& self, int64_t samples, bool replaces, int64_t seed,
                     int64_t offset, const Tensor& out) {
  RequireRank(self, 1, 2);
  const int axis = self.rank() - 1;
  const int64_t classes = self.shape[axis];
  Require(classes > 0, "self has shape {}; expected at least one class", self.shape);
  Require(samples > 0 && (replaces || samples <= classes),
          "numsamples is {}; expected at least 1, and without replacement at most {}", samples, classes);
  RequireShape(out, self.shape.With(axis, samples));
  const Term weights(plan, self, DType::kDouble);
  const Term sums = replaces ? weights.RunningSum(axis) : weights.Sum(OnlyAxis(axis));
  const Term total = sums.Like(Slice(sums, axis, sums.shape[axis] - 1, 1));
  (weights >= 0).RequireTrue("self has a weight that is negative or NaN");
  const Term is_positive = total > 0;
  (is_positive & (total < INFINITY)).RequireTrue("self has a row whose sum is 0 or infinite");
  const Term units =
      Drawn(plan, kUniform, DType::kDouble, replaces ? out.shape : self.shape, Sequence(seed, offset));
  if (replaces)
    return plan.Copy(CountLess(plan, sums, units * total, /*or_equal=*/true, DType::kDouble), out);
  // A race, in which each class arrives after an exponential wait whose rate is its weight.
  const Term keys = (units.Apply<plain::unary::Log>() / weights).Apply<plain::unary::Abs>();
  plan.Copy(Sorted(plan, keys, axis, samples).positions, out);
}

void PlanDropoutMask(PlanBuilder& plan, Ints shape, double probability, int64_t seed, int64_t offset,
                     const Tensor& out) {
  constexpr int64_t kBitsInAGroup = 128;
  RequireShape(out, {1, {CeilDiv(ShapeFrom(shape, "shape").Count(), kBitsInAGroup) * (kBitsInAGroup / 8)}});
  AddRandom(plan, {out, Sequence(seed, offset), kBits, Probability(probability)});
}

void PlanDropoutMaskFor(PlanBuilder& plan, Ints shape, double probability, int64_t seed, int64_t offset,
                        DType /*type*/, const Tensor& out) {
  PlanDropoutMask(plan, shape, probability, seed, offset, out);
}

void PlanScaleKept(PlanBuilder& plan, const Tensor& self, const Tensor& mask, double scale,
                   const Tensor& out) {
  RequireBitsFor(mask, self.Count());
  RequireShape(out, self.shape, self);
  if (out.Count() == 0) return;
  // Each byte picks its row from a table of all bytes' bits.
  const Term bytes = Term::Counting(plan, 256).Reshaped({2, {256, 1}}).As(DType::kUint8);
  const Term table = bytes.Apply<plain::comparisons::ShiftRight>(Term::Counting(plan, 8))
                         .Apply<plain::comparisons::BitwiseAnd>(1);
  const Term bits = table.Taken(0, plan.Converted(mask, DType::kInt32)).Flat();
  Term(plan, self)
      .ApplyInto<plain::ternary::Masked>(out, *Reshape(Slice(bits, 0, 0, self.Count()), self.shape), scale);
}

void PlanDropout(PlanBuilder& plan, const Tensor& self, const Tensor& mask, double probability,
                 const Tensor& out) {
  PlanScaleKept(plan, self, mask, Probability(probability) < 1 ? 1 / (1 - probability) : 0, out);
}

}  // namespace

FOOTHILL_OPERATOR(StatelessExponentialTensor, PlanExponential, Out(self, kHalfTypes | TypeSet{DType::kFloat}),
                  In(seedTensor, {DType::kInt64}), In(offsetTensor, {DType::kInt64}), Value(offset),
                  Value(lambd))
FOOTHILL_CPU_OPERATOR(InplaceUniform, PlanUniform, Out(selfRef, kFloatingTypes), Value(from), Value(to),
                      Value(seed), Value(offset))
FOOTHILL_CPU_OPERATOR(InplaceNormal, PlanNormalInPlace, Out(selfRef, kFloatingTypes), Value(mean), Value(std),
                      Value(seed), Value(offset))
FOOTHILL_CPU_OPERATOR(NormalFloatFloat, PlanNormalOfNumbers, Value(mean), Value(std), Value(seed),
                      Value(offset), Out(out, kFloatingTypes))
FOOTHILL_CPU_OPERATOR(NormalFloatTensor, PlanNormal, Value(mean), In(std, kFloatingTypes), Value(seed),
                      Value(offset), Out(out, kFloatingTypes))
FOOTHILL_CPU_OPERATOR(NormalTensorFloat, PlanNormal, In(mean, kFloatingTypes), Value(std), Value(seed),
                      Value(offset), Out(out, kFloatingTypes))
FOOTHILL_CPU_OPERATOR(NormalTensorTensor, PlanNormal, In(mean, kFloatingTypes), In(std, kFloatingTypes),
                      Value(seed), Value(offset), Out(out, kFloatingTypes))
FOOTHILL_CPU_OPERATOR(InplaceRandom, PlanIntegers, Out(selfRef, kRealTypes), Value(from), Value(to),
                      Value(seed), Value(offset))
FOOTHILL_CPU_OPERATOR(Randperm, PlanPermutation, Value(n), Value(seed), Value(offset), Out(out, kNumberTypes))
FOOTHILL_CPU_OPERATOR(InplaceBernoulli, PlanBernoulli, Out(selfRef, kRealTypes), Value(prob, kRealTypes),
                      Value(seed), Value(offset))
FOOTHILL_CPU_OPERATOR(InplaceBernoulliTensor, PlanBernoulliEachInPlace, Out(selfRef, kRealTypes),
                      In(prob, kRealTypes), Value(seed), Value(offset))
FOOTHILL_CPU_OPERATOR(BernoulliTensor, PlanBernoulliEach, In(self, kRealTypes), In(prob, kRealTypes),
                      Value(seed), Value(offset), Out(out))
FOOTHILL_CPU_OPERATOR(Multinomial, PlanMultinomial, In(self, kFloatingTypes), Value(numsamples),
                      Value(replacement), Value(seed), Value(offset), Out(out, kIndexTypes))
FOOTHILL_CPU_OPERATOR(DropoutGenMask, PlanDropoutMask, Value(shape), Value(prob), Value(seed), Value(offset),
                      Out(out, {DType::kUint8}))
FOOTHILL_CPU_OPERATOR(DropoutGenMaskV2, PlanDropoutMaskFor, Value(shape), Value(prob), Value(seed),
                      Value(offset), Value(probDataType), Out(out, {DType::kUint8}))
FOOTHILL_CPU_OPERATOR(DropoutDoMask, PlanDropout, In(self, kFloatingTypes), In(mask, {DType::kUint8}),
                      Value(prob), Out(out))
FOOTHILL_CPU_OPERATOR(DropoutBackward, PlanScaleKept, In(gradOutput, kFloatingTypes),
                      In(mask, {DType::kUint8}), Value(scale), Out(out))

}  // namespace foothill
