#ifndef FOOTHILL_ACLNNOP_ACLNN_AMINMAX_DIM_H_
#define FOOTHILL_ACLNNOP_ACLNN_AMINMAX_DIM_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Both the smallest and the largest element. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnAminmaxDimGetWorkspaceSize(const aclTensor* self, int64_t dim,
                                                                bool keepDim, aclTensor* minOut,
                                                                aclTensor* maxOut, uint64_t* workspaceSize,
                                                                aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnAminmaxDim(void* workspace, uint64_t workspaceSize,
                                                aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_AMINMAX_DIM_H_ */
