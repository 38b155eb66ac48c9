#ifndef FOOTHILL_ACLNNOP_ACLNN_SPLIT_WITH_SIZE_H_
#define FOOTHILL_ACLNNOP_ACLNN_SPLIT_WITH_SIZE_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Cuts `dim` into parts of the lengths `splitSize`. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnSplitWithSizeGetWorkspaceSize(const aclTensor* self,
                                                                   const aclIntArray* splitSize, int64_t dim,
                                                                   aclTensorList* out,
                                                                   uint64_t* workspaceSize,
                                                                   aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnSplitWithSize(void* workspace, uint64_t workspaceSize,
                                                   aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_SPLIT_WITH_SIZE_H_ */
