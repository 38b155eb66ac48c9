#ifndef FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_BILINEAR2D_AA_H_
#define FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_BILINEAR2D_AA_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Linear interpolation whose filter widens as an image shrinks, and its gradient. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnUpsampleBilinear2dAAGetWorkspaceSize(
    const aclTensor* input, const aclIntArray* outputSize, bool alignCorners, double scalesH, double scalesW,
    aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnUpsampleBilinear2dAA(void* workspace, uint64_t workspaceSize,
                                                          aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_BILINEAR2D_AA_H_ */
