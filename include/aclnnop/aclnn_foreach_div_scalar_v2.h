#ifndef FOOTHILL_ACLNNOP_ACLNN_FOREACH_DIV_SCALAR_V2_H_
#define FOOTHILL_ACLNNOP_ACLNN_FOREACH_DIV_SCALAR_V2_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `x[i] / scalar`. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnForeachDivScalarV2GetWorkspaceSize(const aclTensorList* x,
                                                                        const aclScalar* scalar,
                                                                        aclTensorList* out,
                                                                        uint64_t* workspaceSize,
                                                                        aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnForeachDivScalarV2(void* workspace, uint64_t workspaceSize,
                                                        aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_FOREACH_DIV_SCALAR_V2_H_ */
