#ifndef FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_LINEAR_1D_H_
#define FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_LINEAR_1D_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Linear interpolation, which repeats the edges. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnUpsampleLinear1dGetWorkspaceSize(const aclTensor* self,
                                                                      const aclIntArray* outputSize,
                                                                      bool alignCorners, double scale,
                                                                      aclTensor* out, uint64_t* workspaceSize,
                                                                      aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnUpsampleLinear1d(void* workspace, uint64_t workspaceSize,
                                                      aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_LINEAR_1D_H_ */
