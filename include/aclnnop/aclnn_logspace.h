#ifndef FOOTHILL_ACLNNOP_ACLNN_LOGSPACE_H_
#define FOOTHILL_ACLNNOP_ACLNN_LOGSPACE_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `base` to the power of each of Linspace's elements, in double. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnLogSpaceGetWorkspaceSize(const aclScalar* start, const aclScalar* end,
                                                              int64_t steps, double base,
                                                              const aclTensor* result,
                                                              uint64_t* workspaceSize,
                                                              aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnLogSpace(void* workspace, uint64_t workspaceSize,
                                              aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_LOGSPACE_H_ */
