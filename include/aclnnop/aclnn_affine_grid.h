#ifndef FOOTHILL_ACLNNOP_ACLNN_AFFINE_GRID_H_
#define FOOTHILL_ACLNNOP_ACLNN_AFFINE_GRID_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The grid for images of `size` that the matrices `theta`, [N, 2, 3] or [N, 3, 4], make of evenly spaced
 * points. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnAffineGridGetWorkspaceSize(const aclTensor* theta,
                                                                const aclIntArray* size, bool alignCorners,
                                                                aclTensor* out, uint64_t* workspaceSize,
                                                                aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnAffineGrid(void* workspace, uint64_t workspaceSize,
                                                aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_AFFINE_GRID_H_ */
