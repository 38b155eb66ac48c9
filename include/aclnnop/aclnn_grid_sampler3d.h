#ifndef FOOTHILL_ACLNNOP_ACLNN_GRID_SAMPLER3D_H_
#define FOOTHILL_ACLNNOP_ACLNN_GRID_SAMPLER3D_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* PyTorch's `grid_sample`. `interpolationMode` is 0 for linear, 1 for nearest or in 2D 2 for cubic.
 * `paddingMode` is 0 for zeros, 1 for the border or 2 for reflection. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnGridSampler3DGetWorkspaceSize(
    const aclTensor* input, const aclTensor* grid, int64_t interpolationMode, int64_t paddingMode,
    bool alignCorners, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnGridSampler3D(void* workspace, uint64_t workspaceSize,
                                                   aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_GRID_SAMPLER3D_H_ */
