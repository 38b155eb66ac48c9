#ifndef FOOTHILL_ACLNNOP_ACLNN_MASKED_SCATTER_H_
#define FOOTHILL_ACLNNOP_ACLNN_MASKED_SCATTER_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Fills the places where `mask` is true with the first elements of `source`. Too few of those is a data
 * fault. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceMaskedScatterGetWorkspaceSize(aclTensor* selfRef,
                                                                          const aclTensor* mask,
                                                                          const aclTensor* source,
                                                                          uint64_t* workspaceSize,
                                                                          aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceMaskedScatter(void* workspace, uint64_t workspaceSize,
                                                          aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_MASKED_SCATTER_H_ */
