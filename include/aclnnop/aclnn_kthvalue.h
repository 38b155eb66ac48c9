#ifndef FOOTHILL_ACLNNOP_ACLNN_KTHVALUE_H_
#define FOOTHILL_ACLNNOP_ACLNN_KTHVALUE_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The k-th element of a stable sort along `dim`, counting from 1, and its position. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnKthvalueGetWorkspaceSize(const aclTensor* self, int64_t k, int64_t dim,
                                                              bool keepdim, aclTensor* valuesOut,
                                                              aclTensor* indicesOut, uint64_t* workspaceSize,
                                                              aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnKthvalue(void* workspace, uint64_t workspaceSize,
                                              aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_KTHVALUE_H_ */
