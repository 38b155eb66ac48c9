#ifndef FOOTHILL_ACLNNOP_ACLNN_SCATTER_ND_H_
#define FOOTHILL_ACLNNOP_ACLNN_SCATTER_ND_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Replaces with `updates` the slices whose coordinates lie along the last axis of `indices`. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnScatterNdGetWorkspaceSize(const aclTensor* data,
                                                               const aclTensor* indices,
                                                               const aclTensor* updates, aclTensor* out,
                                                               uint64_t* workspaceSize,
                                                               aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnScatterNd(void* workspace, uint64_t workspaceSize,
                                               aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_SCATTER_ND_H_ */
