#ifndef FOOTHILL_ACLNNOP_ACLNN_REFLECTION_PAD1D_H_
#define FOOTHILL_ACLNNOP_ACLNN_REFLECTION_PAD1D_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Mirrors the last axis at its ends, by (left, right) elements. The edge is not repeated. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnReflectionPad1dGetWorkspaceSize(const aclTensor* self,
                                                                     const aclIntArray* padding,
                                                                     aclTensor* out, uint64_t* workspaceSize,
                                                                     aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnReflectionPad1d(void* workspace, uint64_t workspaceSize,
                                                     aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_REFLECTION_PAD1D_H_ */
