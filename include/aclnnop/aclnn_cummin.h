#ifndef FOOTHILL_ACLNNOP_ACLNN_CUMMIN_H_
#define FOOTHILL_ACLNNOP_ACLNN_CUMMIN_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The largest or smallest element so far along `dim`, and its last position. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnCumminGetWorkspaceSize(const aclTensor* self, int64_t dim,
                                                            aclTensor* valuesOut, aclTensor* indicesOut,
                                                            uint64_t* workspaceSize,
                                                            aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnCummin(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                            aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_CUMMIN_H_ */
