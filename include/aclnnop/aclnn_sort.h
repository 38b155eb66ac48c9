#ifndef FOOTHILL_ACLNNOP_ACLNN_SORT_H_
#define FOOTHILL_ACLNNOP_ACLNN_SORT_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Sorts `self` along `dim`, giving the values and the INT64 positions that they came from.
 * Always stable, whatever `stable` says. NaN is the largest value, and -0 ties with +0. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnSortGetWorkspaceSize(const aclTensor* self, bool stable, int64_t dim,
                                                          bool descending, aclTensor* valuesOut,
                                                          aclTensor* indicesOut, uint64_t* workspaceSize,
                                                          aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnSort(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                          aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_SORT_H_ */
