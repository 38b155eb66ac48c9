#ifndef FOOTHILL_ACLNNOP_ACLNN_NONZERO_V2_H_
#define FOOTHILL_ACLNNOP_ACLNN_NONZERO_V2_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The coordinates of the elements that are not 0: [found, rank], or for V2 [rank, found]. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnNonzeroV2GetWorkspaceSize(const aclTensor* self, aclTensor* out,
                                                               uint64_t* workspaceSize,
                                                               aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnNonzeroV2(void* workspace, uint64_t workspaceSize,
                                               aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_NONZERO_V2_H_ */
