#ifndef FOOTHILL_ACLNNOP_ACLNN_SCATTER_ND_UPDATE_H_
#define FOOTHILL_ACLNNOP_ACLNN_SCATTER_ND_UPDATE_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Replaces with `updates` the slices whose coordinates lie along the last axis of `indices`. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnScatterNdUpdateGetWorkspaceSize(aclTensor* varRef,
                                                                     const aclTensor* indices,
                                                                     const aclTensor* updates,
                                                                     uint64_t* workspaceSize,
                                                                     aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnScatterNdUpdate(void* workspace, uint64_t workspaceSize,
                                                     aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_SCATTER_ND_UPDATE_H_ */
