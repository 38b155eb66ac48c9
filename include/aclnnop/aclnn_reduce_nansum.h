#ifndef FOOTHILL_ACLNNOP_ACLNN_REDUCE_NANSUM_H_
#define FOOTHILL_ACLNNOP_ACLNN_REDUCE_NANSUM_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The total as `dtype`, in which a NaN counts as 0. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnReduceNansumGetWorkspaceSize(const aclTensor* self,
                                                                  const aclIntArray* dim, bool keepDim,
                                                                  aclDataType dtype, aclTensor* out,
                                                                  uint64_t* workspaceSize,
                                                                  aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnReduceNansum(void* workspace, uint64_t workspaceSize,
                                                  aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_REDUCE_NANSUM_H_ */
