#ifndef FOOTHILL_ACLNNOP_ACLNN_GATHER_ND_H_
#define FOOTHILL_ACLNNOP_ACLNN_GATHER_ND_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The slices whose coordinates lie along the last axis of `indices`. Negative ones are always allowed. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnGatherNdGetWorkspaceSize(const aclTensor* self, const aclTensor* indices,
                                                              bool negativeIndexSupport, aclTensor* out,
                                                              uint64_t* workspaceSize,
                                                              aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnGatherNd(void* workspace, uint64_t workspaceSize,
                                              aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_GATHER_ND_H_ */
