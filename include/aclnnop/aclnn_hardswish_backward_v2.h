#ifndef FOOTHILL_ACLNNOP_ACLNN_HARDSWISH_BACKWARD_V2_H_
#define FOOTHILL_ACLNNOP_ACLNN_HARDSWISH_BACKWARD_V2_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The gradient of Hardswish. At -3 and 3 the first takes the slope of the curve, and V2 that of the
 * straight parts. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnHardswishBackwardV2GetWorkspaceSize(const aclTensor* gradOutput,
                                                                         const aclTensor* self,
                                                                         aclTensor* out,
                                                                         uint64_t* workspaceSize,
                                                                         aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnHardswishBackwardV2(void* workspace, uint64_t workspaceSize,
                                                         aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_HARDSWISH_BACKWARD_V2_H_ */
