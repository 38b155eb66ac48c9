#ifndef FOOTHILL_ACLNNOP_ACLNN_KL_DIV_TARGET_BACKWARD_H_
#define FOOTHILL_ACLNNOP_ACLNN_KL_DIV_TARGET_BACKWARD_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The loss `y (ln y - x)`, and its gradients for x and for y. With `logTarget`, `target` is `ln y`. A
 * `reduction` of 3 divides the sum by the first length. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnKlDivTargetBackwardGetWorkspaceSize(
    const aclTensor* gradOutput, const aclTensor* self, const aclTensor* target, int64_t reduction,
    bool logTarget, aclTensor* gradTarget, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnKlDivTargetBackward(void* workspace, uint64_t workspaceSize,
                                                         aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_KL_DIV_TARGET_BACKWARD_H_ */
