#ifndef FOOTHILL_ACLNNOP_ACLNN_REFLECTION_PAD2D_H_
#define FOOTHILL_ACLNNOP_ACLNN_REFLECTION_PAD2D_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ReflectionPad1d for the last 2 or 3 axes, with a pair for each, from the last backward. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnReflectionPad2dGetWorkspaceSize(const aclTensor* self,
                                                                     const aclIntArray* padding,
                                                                     aclTensor* out, uint64_t* workspaceSize,
                                                                     aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnReflectionPad2d(void* workspace, uint64_t workspaceSize,
                                                     aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_REFLECTION_PAD2D_H_ */
