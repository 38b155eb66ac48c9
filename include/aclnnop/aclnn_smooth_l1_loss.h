#ifndef FOOTHILL_ACLNNOP_ACLNN_SMOOTH_L1_LOSS_H_
#define FOOTHILL_ACLNNOP_ACLNN_SMOOTH_L1_LOSS_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* With `d = abs(x - y)`, the loss `d^2 / (2 beta)` below `beta` and otherwise `d - beta / 2`, and its
 * gradient. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnSmoothL1LossGetWorkspaceSize(const aclTensor* self,
                                                                  const aclTensor* target, int64_t reduction,
                                                                  float beta, aclTensor* result,
                                                                  uint64_t* workspaceSize,
                                                                  aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnSmoothL1Loss(void* workspace, uint64_t workspaceSize,
                                                  aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_SMOOTH_L1_LOSS_H_ */
