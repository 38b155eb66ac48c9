#ifndef FOOTHILL_ACLNNOP_ACLNN_EMBEDDING_RENORM_H_
#define FOOTHILL_ACLNNOP_ACLNN_EMBEDDING_RENORM_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Scales down, in place, each row that `indices` names whose norm is above `maxNorm`. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnEmbeddingRenormGetWorkspaceSize(aclTensor* selfRef,
                                                                     const aclTensor* indices, double maxNorm,
                                                                     double normType, uint64_t* workspaceSize,
                                                                     aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnEmbeddingRenorm(void* workspace, uint64_t workspaceSize,
                                                     aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_EMBEDDING_RENORM_H_ */
