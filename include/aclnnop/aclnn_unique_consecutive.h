#ifndef FOOTHILL_ACLNNOP_ACLNN_UNIQUE_CONSECUTIVE_H_
#define FOOTHILL_ACLNNOP_ACLNN_UNIQUE_CONSECUTIVE_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* UniqueDim without the sorting, so that only neighbours merge. A `dim` of 1000 means all the elements. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnUniqueConsecutiveGetWorkspaceSize(
    const aclTensor* self, bool returnInverse, bool returnCounts, int64_t dim, aclTensor* valueOut,
    aclTensor* inverseOut, aclTensor* countsOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnUniqueConsecutive(void* workspace, uint64_t workspaceSize,
                                                       aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_UNIQUE_CONSECUTIVE_H_ */
