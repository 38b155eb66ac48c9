#ifndef FOOTHILL_ACLNNOP_ACLNN_BINCOUNT_H_
#define FOOTHILL_ACLNNOP_ACLNN_BINCOUNT_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How often each number occurs, or unless `weights` is null the sum of its weights. The caller chooses
 * out's length, and a number beyond it is a data fault. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnBincountGetWorkspaceSize(const aclTensor* self, const aclTensor* weights,
                                                              int64_t minlength, aclTensor* out,
                                                              uint64_t* workspaceSize,
                                                              aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnBincount(void* workspace, uint64_t workspaceSize,
                                              aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_BINCOUNT_H_ */
