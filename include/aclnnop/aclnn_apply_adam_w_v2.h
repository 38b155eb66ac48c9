#ifndef FOOTHILL_ACLNNOP_ACLNN_APPLY_ADAM_W_V2_H_
#define FOOTHILL_ACLNNOP_ACLNN_APPLY_ADAM_W_V2_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One step of PyTorch's AdamW, in place. `step` has one element, which counts the steps already taken.
 * `maxGradNormOptionalRef` is the running maximum for `amsgrad`, and is otherwise ignored. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnApplyAdamWV2GetWorkspaceSize(
    aclTensor* varRef, aclTensor* mRef, aclTensor* vRef, aclTensor* maxGradNormOptionalRef,
    const aclTensor* grad, const aclTensor* step, float lr, float beta1, float beta2, float weightDecay,
    float eps, bool amsgrad, bool maximize, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnApplyAdamWV2(void* workspace, uint64_t workspaceSize,
                                                  aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_APPLY_ADAM_W_V2_H_ */
