#ifndef FOOTHILL_ACLNNOP_ACLNN_HISTC_H_
#define FOOTHILL_ACLNNOP_ACLNN_HISTC_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How many elements lie in each of `bins` equal parts from `min` to `max`. If those are equal it takes
 * the data's, and if those are too it widens them by 1. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnHistcGetWorkspaceSize(const aclTensor* self, int64_t bins,
                                                           const aclScalar* min, const aclScalar* max,
                                                           aclTensor* out, uint64_t* workspaceSize,
                                                           aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnHistc(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                           aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_HISTC_H_ */
