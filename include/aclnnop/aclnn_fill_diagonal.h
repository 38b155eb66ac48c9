#ifndef FOOTHILL_ACLNNOP_ACLNN_FILL_DIAGONAL_H_
#define FOOTHILL_ACLNNOP_ACLNN_FILL_DIAGONAL_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The elements whose coordinates are all equal become `fillValue`. With `wrap`, the diagonal of a tall
 * matrix starts again, after a gap of one row. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceFillDiagonalGetWorkspaceSize(aclTensor* selfRef,
                                                                         const aclScalar* fillValue,
                                                                         bool wrap, uint64_t* workspaceSize,
                                                                         aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceFillDiagonal(void* workspace, uint64_t workspaceSize,
                                                         aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_FILL_DIAGONAL_H_ */
