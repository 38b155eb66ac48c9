#ifndef FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_BICUBIC2D_AA_H_
#define FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_BICUBIC2D_AA_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Cubic interpolation with a = -0.5 whose filter widens as an image shrinks, and its gradient. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnUpsampleBicubic2dAAGetWorkspaceSize(
    const aclTensor* x, const aclIntArray* outputSize, bool alignCorners, double scalesH, double scalesW,
    aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnUpsampleBicubic2dAA(void* workspace, uint64_t workspaceSize,
                                                         aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_BICUBIC2D_AA_H_ */
