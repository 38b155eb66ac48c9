#ifndef FOOTHILL_ACLNNOP_ACLNN_X_LOG_Y_TENSOR_H_
#define FOOTHILL_ACLNNOP_ACLNN_X_LOG_Y_TENSOR_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `self * log(other)`, or 0 if `self` is 0 and `other` is not NaN. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnXLogYTensorGetWorkspaceSize(const aclTensor* self,
                                                                 const aclTensor* other, aclTensor* out,
                                                                 uint64_t* workspaceSize,
                                                                 aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnXLogYTensor(void* workspace, uint64_t workspaceSize,
                                                 aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_X_LOG_Y_TENSOR_H_ */
