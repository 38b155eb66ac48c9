#ifndef FOOTHILL_ACLNNOP_ACLNN_NLL_LOSS2D_H_
#define FOOTHILL_ACLNNOP_ACLNN_NLL_LOSS2D_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NLLLoss for [N, C, H, W], and its gradient. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnNLLLoss2dGetWorkspaceSize(const aclTensor* self, const aclTensor* target,
                                                               const aclTensor* weight, int64_t reduction,
                                                               int64_t ignoreIndex, aclTensor* out,
                                                               aclTensor* totalWeightOut,
                                                               uint64_t* workspaceSize,
                                                               aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnNLLLoss2d(void* workspace, uint64_t workspaceSize,
                                               aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_NLL_LOSS2D_H_ */
