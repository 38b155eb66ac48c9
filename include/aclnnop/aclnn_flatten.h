#ifndef FOOTHILL_ACLNNOP_ACLNN_FLATTEN_H_
#define FOOTHILL_ACLNNOP_ACLNN_FLATTEN_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A matrix, whose rows are the axes before `axis`, and whose columns are the others. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnFlattenGetWorkspaceSize(const aclTensor* self, int64_t axis,
                                                             aclTensor* out, uint64_t* workspaceSize,
                                                             aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnFlatten(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                             aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_FLATTEN_H_ */
