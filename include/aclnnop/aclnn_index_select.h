#ifndef FOOTHILL_ACLNNOP_ACLNN_INDEX_SELECT_H_
#define FOOTHILL_ACLNNOP_ACLNN_INDEX_SELECT_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The slices of `self` along `dim` that `index` names. An index of -1 gives zeros. Any other that is out
 * of range is a data fault, and leaves `out` as it was. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnIndexSelectGetWorkspaceSize(const aclTensor* self, int64_t dim,
                                                                 const aclTensor* index, aclTensor* out,
                                                                 uint64_t* workspaceSize,
                                                                 aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnIndexSelect(void* workspace, uint64_t workspaceSize,
                                                 aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_INDEX_SELECT_H_ */
