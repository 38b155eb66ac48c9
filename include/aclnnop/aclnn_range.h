#ifndef FOOTHILL_ACLNNOP_ACLNN_RANGE_H_
#define FOOTHILL_ACLNNOP_ACLNN_RANGE_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Writes start, start + step, ... up to and including `end`. `out` is 1-d, with
 * floor((end - start) / step) + 1 elements. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnRangeGetWorkspaceSize(const aclScalar* start, const aclScalar* end,
                                                           const aclScalar* step, aclTensor* out,
                                                           uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnRange(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                           aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_RANGE_H_ */
