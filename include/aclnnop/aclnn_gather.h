#ifndef FOOTHILL_ACLNNOP_ACLNN_GATHER_H_
#define FOOTHILL_ACLNNOP_ACLNN_GATHER_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* For rank 3 and `dim` 1, out[i][j][k] = self[i][index[i][j][k]][k]. A negative index counts from the end.
 * One that is out of range is a data fault, and leaves `out` as it was. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnGatherGetWorkspaceSize(const aclTensor* self, int64_t dim,
                                                            const aclTensor* index, aclTensor* out,
                                                            uint64_t* workspaceSize,
                                                            aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnGather(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                            aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_GATHER_H_ */
