#ifndef FOOTHILL_ACLNNOP_ACLNN_INDEX_ADD_H_
#define FOOTHILL_ACLNNOP_ACLNN_INDEX_ADD_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `self`, with `alpha` times slice i of `source` added to slice `index[i]`. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnIndexAddGetWorkspaceSize(const aclTensor* self, int64_t dim,
                                                              const aclTensor* index, const aclTensor* source,
                                                              const aclScalar* alpha, aclTensor* out,
                                                              uint64_t* workspaceSize,
                                                              aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnIndexAdd(void* workspace, uint64_t workspaceSize,
                                              aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_INDEX_ADD_H_ */
