#ifndef FOOTHILL_ACLNNOP_ACLNN_MSE_LOSS_BACKWARD_H_
#define FOOTHILL_ACLNNOP_ACLNN_MSE_LOSS_BACKWARD_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = 2 * (self - target) * gradOutput. `reduction` is 0 for none, 2 for a sum, or 1 for a mean, which
 * divides by self's number of elements. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnMseLossBackwardGetWorkspaceSize(
    const aclTensor* gradOutput, const aclTensor* self, const aclTensor* target, int64_t reduction,
    aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnMseLossBackward(void* workspace, uint64_t workspaceSize,
                                                     aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_MSE_LOSS_BACKWARD_H_ */
