#ifndef FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_1D_V2_H_
#define FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_1D_V2_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Position i reads `floor(i / scale)`. UINT8 is taken too. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnUpsampleNearest1dV2GetWorkspaceSize(const aclTensor* self,
                                                                         const aclIntArray* outputSize,
                                                                         float scaleL, aclTensor* out,
                                                                         uint64_t* workspaceSize,
                                                                         aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnUpsampleNearest1dV2(void* workspace, uint64_t workspaceSize,
                                                         aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_1D_V2_H_ */
