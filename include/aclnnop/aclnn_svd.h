#ifndef FOOTHILL_ACLNNOP_ACLNN_SVD_H_
#define FOOTHILL_ACLNNOP_ACLNN_SVD_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Factors each M x N matrix of `input` as U diag(sigma) V^H, with sigma descending. `v` receives V, not V^H.
 * With K = min(M, N), `u` is M x K and `v` is N x K, or both are square if `fullMatrices` is set.
 * Without `computeUV`, only `sigma` is written. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnSvdGetWorkspaceSize(const aclTensor* input, bool fullMatrices,
                                                         bool computeUV, aclTensor* sigma, aclTensor* u,
                                                         aclTensor* v, uint64_t* workspaceSize,
                                                         aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnSvd(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                         aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_SVD_H_ */
