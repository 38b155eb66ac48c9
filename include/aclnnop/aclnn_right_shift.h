#ifndef FOOTHILL_ACLNNOP_ACLNN_RIGHT_SHIFT_H_
#define FOOTHILL_ACLNNOP_ACLNN_RIGHT_SHIFT_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `input >> shiftBits`, which keeps the sign. Counts are as for LeftShift. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnRightShiftGetWorkspaceSize(const aclTensor* input,
                                                                const aclTensor* shiftBits, aclTensor* out,
                                                                uint64_t* workspaceSize,
                                                                aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnRightShift(void* workspace, uint64_t workspaceSize,
                                                aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_RIGHT_SHIFT_H_ */
