#ifndef FOOTHILL_ACLNNOP_ACLNN_MAX_UNPOOL2D_H_
#define FOOTHILL_ACLNNOP_ACLNN_MAX_UNPOOL2D_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Zeros of `outputSize`, with each element at its position. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnMaxUnpool2dGetWorkspaceSize(const aclTensor* self,
                                                                 const aclTensor* indices,
                                                                 const aclIntArray* outputSize,
                                                                 aclTensor* out, uint64_t* workspaceSize,
                                                                 aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnMaxUnpool2d(void* workspace, uint64_t workspaceSize,
                                                 aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_MAX_UNPOOL2D_H_ */
