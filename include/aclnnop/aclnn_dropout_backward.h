#ifndef FOOTHILL_ACLNNOP_ACLNN_DROPOUT_BACKWARD_H_
#define FOOTHILL_ACLNNOP_ACLNN_DROPOUT_BACKWARD_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `gradOutput * scale` where the mask keeps it, and otherwise 0. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnDropoutBackwardGetWorkspaceSize(const aclTensor* gradOutput,
                                                                     const aclTensor* mask, double scale,
                                                                     aclTensor* out, uint64_t* workspaceSize,
                                                                     aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnDropoutBackward(void* workspace, uint64_t workspaceSize,
                                                     aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_DROPOUT_BACKWARD_H_ */
