#ifndef FOOTHILL_ACLNNOP_ACLNN_UNIQUE_DIM_H_
#define FOOTHILL_ACLNNOP_ACLNN_UNIQUE_DIM_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Unique2 for the slices along `dim`, each of at most 65,536 elements. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnUniqueDimGetWorkspaceSize(const aclTensor* self, bool sorted,
                                                               bool returnInverse, int64_t dim,
                                                               aclTensor* valueOut, aclTensor* inverseOut,
                                                               aclTensor* countsOut, uint64_t* workspaceSize,
                                                               aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnUniqueDim(void* workspace, uint64_t workspaceSize,
                                               aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_UNIQUE_DIM_H_ */
