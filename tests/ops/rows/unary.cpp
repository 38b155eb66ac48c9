#include "aclnnop/aclnn_abs.h"
#include "aclnnop/aclnn_ceil.h"
#include "aclnnop/aclnn_cos.h"
#include "aclnnop/aclnn_exp.h"
#include "aclnnop/aclnn_log.h"
#include "aclnnop/aclnn_neg.h"
#include "aclnnop/aclnn_reciprocal.h"
#include "aclnnop/aclnn_rsqrt.h"
#include "aclnnop/aclnn_sign.h"
#include "aclnnop/aclnn_sin.h"
#include "aclnnop/aclnn_sqrt.h"
#include "ops/table/formula.h"

namespace foothill::test {

std::vector<Row> UnaryRows() {
  const Formula neg = EXACTLY(1, -x).On(NumberTypes());
  const Formula sqrt = EXACTLY(1, std::sqrt(x)).InFloat();
  const Formula exp = WITHIN(1.5, 1, std::exp(x)).InFloat();
  const Formula log = WITHIN(1.5, 1, std::log(x)).InFloat();
  const Formula sin = WITHIN(kLibraryEpsilons, 1, std::sin(x)).InFloat();
  const Formula cos = WITHIN(kLibraryEpsilons, 1, std::cos(x)).InFloat();
  return {
      ROW(Abs, (const aclTensor* self, aclTensor* out), EXACTLY(1, std::fabs(x))),
      ROW(Neg, (const aclTensor* self, aclTensor* out), neg),
      ROW(InplaceNeg, (aclTensor * selfRef), neg),
      ROW(Sign, (const aclTensor* self, aclTensor* result),
          EXACTLY(1, x > 0   ? 1
                     : x < 0 ? -1
                             : 0)),
      ROW(Ceil, (const aclTensor* self, aclTensor* out), EXACTLY(1, std::ceil(x)).On(NumberTypes())),
      ROW(Reciprocal, (const aclTensor* self, aclTensor* out), EXACTLY(1, 1 / x).InFloat()),
      ROW(Sqrt, (const aclTensor* self, aclTensor* out), sqrt),
      ROW(InplaceSqrt, (aclTensor * self), sqrt.Taking(kFloatingTypes)),
      ROW(Rsqrt, (const aclTensor* self, aclTensor* out), WITHIN(1, 1, 1 / std::sqrt(x)).InFloat()),
      ROW(Exp, (const aclTensor* self, aclTensor* out), exp.Exercising(Routes::kBlocks)),
      ROW(InplaceExp, (aclTensor * selfRef), exp.Taking(kFloatingTypes)),
      ROW(Log, (const aclTensor* self, aclTensor* out), log),
      ROW(InplaceLog, (aclTensor * selfRef), log.Taking(kFloatingTypes)),
      ROW(Sin, (const aclTensor* self, aclTensor* out), sin),
      ROW(InplaceSin, (aclTensor * selfRef), sin.Taking(kFloatingTypes)),
      ROW(Cos, (const aclTensor* input, aclTensor* out), cos),
      ROW(InplaceCos, (aclTensor * inputRef), cos.Taking(kFloatingTypes)),
  };
}

}  // namespace foothill::test
