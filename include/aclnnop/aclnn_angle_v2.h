#ifndef FOOTHILL_ACLNNOP_ACLNN_ANGLE_V2_H_
#define FOOTHILL_ACLNNOP_ACLNN_ANGLE_V2_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The angle of each number, from -pi to pi. That of a real one is pi if it is negative, and otherwise 0. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnAngleV2GetWorkspaceSize(const aclTensor* x, const aclTensor* out,
                                                             uint64_t* workspaceSize,
                                                             aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnAngleV2(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                             aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_ANGLE_V2_H_ */
