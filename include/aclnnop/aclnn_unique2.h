#ifndef FOOTHILL_ACLNNOP_ACLNN_UNIQUE2_H_
#define FOOTHILL_ACLNNOP_ACLNN_UNIQUE2_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The distinct elements, always sorted; and if asked, the place of each of self's among them, and how
 * often each occurs. Every NaN is distinct. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnUnique2GetWorkspaceSize(const aclTensor* self, bool sorted,
                                                             bool returnInverse, bool returnCounts,
                                                             aclTensor* valueOut, aclTensor* inverseOut,
                                                             aclTensor* countsOut, uint64_t* workspaceSize,
                                                             aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnUnique2(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                             aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_UNIQUE2_H_ */
