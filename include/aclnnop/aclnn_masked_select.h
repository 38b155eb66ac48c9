#ifndef FOOTHILL_ACLNNOP_ACLNN_MASKED_SELECT_H_
#define FOOTHILL_ACLNNOP_ACLNN_MASKED_SELECT_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The elements where `mask` is true, after the two are broadcast together, as [found]. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnMaskedSelectGetWorkspaceSize(const aclTensor* self,
                                                                  const aclTensor* mask, aclTensor* out,
                                                                  uint64_t* workspaceSize,
                                                                  aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnMaskedSelect(void* workspace, uint64_t workspaceSize,
                                                  aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_MASKED_SELECT_H_ */
