#ifndef FOOTHILL_ACLNNOP_ACLNN_DROPOUT_DO_MASK_H_
#define FOOTHILL_ACLNNOP_ACLNN_DROPOUT_DO_MASK_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `self / (1 - prob)` where the mask keeps it, and otherwise 0. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnDropoutDoMaskGetWorkspaceSize(const aclTensor* self,
                                                                   const aclTensor* mask, double prob,
                                                                   aclTensor* out, uint64_t* workspaceSize,
                                                                   aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnDropoutDoMask(void* workspace, uint64_t workspaceSize,
                                                   aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_DROPOUT_DO_MASK_H_ */
