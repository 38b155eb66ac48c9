#ifndef FOOTHILL_ACLNNOP_ACLNN_UNFOLD_GRAD_H_
#define FOOTHILL_ACLNNOP_ACLNN_UNFOLD_GRAD_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The gradient of `Tensor.unfold`: adds windows of `size`, which lie on a last axis, back along `dim`,
 * `step` apart. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnUnfoldGradGetWorkspaceSize(
    const aclTensor* gradOut, const aclIntArray* inputSizes, int64_t dim, int64_t size, int64_t step,
    const aclTensor* gradIn, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnUnfoldGrad(void* workspace, uint64_t workspaceSize,
                                                aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_UNFOLD_GRAD_H_ */
