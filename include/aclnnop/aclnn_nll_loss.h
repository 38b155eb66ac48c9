#ifndef FOOTHILL_ACLNNOP_ACLNN_NLL_LOSS_H_
#define FOOTHILL_ACLNNOP_ACLNN_NLL_LOSS_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The loss `-weight[y] * x[y]` for [N, C] or [C], or 0 where y is `ignoreIndex`, and its gradient. A mean
 * divides by the total weight, which is the sum of `weight[y]`. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnNLLLossGetWorkspaceSize(const aclTensor* self, const aclTensor* target,
                                                             const aclTensor* weight, int64_t reduction,
                                                             int64_t ignoreIndex, aclTensor* out,
                                                             aclTensor* totalWeightOut,
                                                             uint64_t* workspaceSize,
                                                             aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnNLLLoss(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                             aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_NLL_LOSS_H_ */
