#ifndef FOOTHILL_ACLNNOP_ACLNN_ADDMV_H_
#define FOOTHILL_ACLNNOP_ACLNN_ADDMV_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Addmm for [M, K] by [K]. Here `alpha` comes before `beta`. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnAddmvGetWorkspaceSize(const aclTensor* self, const aclTensor* mat,
                                                           const aclTensor* vec, const aclScalar* alpha,
                                                           const aclScalar* beta, aclTensor* out,
                                                           int8_t cubeMathType, uint64_t* workspaceSize,
                                                           aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnAddmv(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                           aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_ADDMV_H_ */
