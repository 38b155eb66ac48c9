#ifndef FOOTHILL_ACLNNOP_ACLNN_UNIFORM_H_
#define FOOTHILL_ACLNNOP_ACLNN_UNIFORM_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `from + u[i] * (to - from)`, or `from` if that rounds to `to`. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceUniformGetWorkspaceSize(const aclTensor* selfRef, double from,
                                                                    double to, uint64_t seed, uint64_t offset,
                                                                    uint64_t* workspaceSize,
                                                                    aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceUniform(void* workspace, uint64_t workspaceSize,
                                                    aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_UNIFORM_H_ */
