#include "aclnnop/aclnn_abs.h"
#include "aclnnop/aclnn_ceil.h"
#include "aclnnop/aclnn_cos.h"
#include "aclnnop/aclnn_exp.h"
#include "aclnnop/aclnn_floor.h"
#include "aclnnop/aclnn_frac.h"
#include "aclnnop/aclnn_log.h"
#include "aclnnop/aclnn_nan_to_num.h"
#include "aclnnop/aclnn_neg.h"
#include "aclnnop/aclnn_reciprocal.h"
#include "aclnnop/aclnn_round.h"
#include "aclnnop/aclnn_rsqrt.h"
#include "aclnnop/aclnn_sign.h"
#include "aclnnop/aclnn_sin.h"
#include "aclnnop/aclnn_sqrt.h"
#include "aclnnop/aclnn_trunc.h"
#include "ops/table/formula.h"

namespace foothill::test {
namespace {

template <class T>
T RoundedTo(T x, T decimals) {
  const auto power = static_cast<T>(std::pow(10, std::fabs(decimals)));
  return decimals < 0 ? std::nearbyint(x / power) * power : std::nearbyint(x * power) / power;
}

// Integers take no other number of decimals than 0.
void ChooseDecimals(Random& random, Values& arguments) {
  if (!arguments[0].tensor().info().IsIntegral()) arguments[1] = random.Between(-2, 3);
  if (arguments[1].integer != 0) arguments[0].accepted = kFloatingTypes;
}

}  // namespace

std::vector<Row> UnaryRows() {
  const Formula neg = EXACTLY(1, -x).On(NumberTypes());
  const Formula sqrt = EXACTLY(1, std::sqrt(x)).InFloat();
  const Formula exp = WITHIN(1.5, 1, std::exp(x)).InFloat();
  const Formula log = WITHIN(1.5, 1, std::log(x)).InFloat();
  const Formula sin = WITHIN(kLibraryEpsilons, 1, std::sin(x)).InFloat();
  const Formula cos = WITHIN(kLibraryEpsilons, 1, std::cos(x)).InFloat();
  const Formula floor = EXACTLY(1, std::floor(x)).On(NumberTypes());
  const Formula fraction = EXACTLY(1, x - std::trunc(x)).On(kFloatingTypes);
  const Formula decimals =
      EXACTLY(1, RoundedTo(x, y)).On(NumberTypes()).Choosing({{0}}).Adjusted(ChooseDecimals);
  const Formula finite = EXACTLY(1, std::isnan(x)      ? y
                                    : std::isfinite(x) ? x
                                    : x > 0            ? z
                                                       : w)
                             .Choosing({{0.0, 1.5}, {7.0, 1000.0}, {-8.0}});
  const Formula ceil = EXACTLY(1, std::ceil(x)).On(NumberTypes());
  const Formula reciprocal = EXACTLY(1, 1 / x).InFloat();
  const Formula rsqrt = WITHIN(1, 1, 1 / std::sqrt(x)).InFloat();
  return {
      ROW(Abs, (const aclTensor* self, aclTensor* out), EXACTLY(1, std::fabs(x))),
      ROW(Neg, (const aclTensor* self, aclTensor* out), neg),
      ROW(InplaceNeg, (aclTensor * selfRef), neg),
      ROW(Sign, (const aclTensor* self, aclTensor* result),
          EXACTLY(1, x > 0   ? 1
                     : x < 0 ? -1
                             : 0)),
      ROW(Ceil, (const aclTensor* self, aclTensor* out), ceil),
      ROW(Reciprocal, (const aclTensor* self, aclTensor* out), reciprocal),
      ROW(Sqrt, (const aclTensor* self, aclTensor* out), sqrt),
      ROW(InplaceSqrt, (aclTensor * self), sqrt.Taking(kFloatingTypes)),
      ROW(Rsqrt, (const aclTensor* self, aclTensor* out), rsqrt),
      ROW(Exp, (const aclTensor* self, aclTensor* out), exp.Exercising(Routes::kBlocks)),
      ROW(InplaceExp, (aclTensor * selfRef), exp.Taking(kFloatingTypes)),
      ROW(Log, (const aclTensor* self, aclTensor* out), log),
      ROW(InplaceLog, (aclTensor * selfRef), log.Taking(kFloatingTypes)),
      ROW(Sin, (const aclTensor* self, aclTensor* out), sin),
      ROW(InplaceSin, (aclTensor * selfRef), sin.Taking(kFloatingTypes)),
      ROW(Cos, (const aclTensor* input, aclTensor* out), cos),
      ROW(InplaceCos, (aclTensor * inputRef), cos.Taking(kFloatingTypes)),
      ROW(InplaceReciprocal, (const aclTensor* selfRef), reciprocal.Taking(kFloatingTypes)),
      ROW(InplaceRsqrt, (aclTensor * selfRef), rsqrt.Taking(kFloatingTypes)),
      ROW(InplaceCeil, (aclTensor * selfRef), ceil),
      ROW(Floor, (const aclTensor* self, aclTensor* out), floor),
      ROW(InplaceFloor, (aclTensor * selfRef), floor),
      ROW(Trunc, (const aclTensor* self, aclTensor* out), EXACTLY(1, std::trunc(x)).On(NumberTypes())),
      ROW(Round, (const aclTensor* self, aclTensor* out), EXACTLY(1, std::nearbyint(x)).On(NumberTypes())),
      ROW(RoundDecimals, (const aclTensor* self, int64_t decimals, aclTensor* out), decimals),
      ROW(InplaceRoundDecimals, (aclTensor * selfRef, int64_t decimals), decimals),
      ROW(Frac, (const aclTensor* input, aclTensor* out), fraction),
      ROW(InplaceFrac, (aclTensor * inputRef), fraction),
      ROW(NanToNum, (const aclTensor* self, float nan, float posinf, float neginf, aclTensor* out), finite),
      ROW(InplaceNanToNum, (aclTensor * selfRef, float nan, float posinf, float neginf), finite),
  };
}

}  // namespace foothill::test
