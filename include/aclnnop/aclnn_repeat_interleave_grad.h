#ifndef FOOTHILL_ACLNNOP_ACLNN_REPEAT_INTERLEAVE_GRAD_H_
#define FOOTHILL_ACLNNOP_ACLNN_REPEAT_INTERLEAVE_GRAD_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The gradient of RepeatInterleaveWithDim. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnRepeatInterleaveGradGetWorkspaceSize(const aclTensor* yGrad,
                                                                          const aclTensor* repeats,
                                                                          int64_t axis, const aclTensor* out,
                                                                          uint64_t* workspaceSize,
                                                                          aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnRepeatInterleaveGrad(void* workspace, uint64_t workspaceSize,
                                                          aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_REPEAT_INTERLEAVE_GRAD_H_ */
