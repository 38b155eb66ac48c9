#ifndef FOOTHILL_ACLNNOP_ACLNN_MULTINOMIAL_H_
#define FOOTHILL_ACLNNOP_ACLNN_MULTINOMIAL_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Classes drawn by their weights, [C] or [N, C], with or without `replacement`. A negative weight, or a
 * sum of 0 or infinity, is a data fault. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnMultinomialGetWorkspaceSize(const aclTensor* self, int64_t numsamples,
                                                                 bool replacement, int64_t seed,
                                                                 int64_t offset, aclTensor* out,
                                                                 uint64_t* workspaceSize,
                                                                 aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnMultinomial(void* workspace, uint64_t workspaceSize,
                                                 aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_MULTINOMIAL_H_ */
