#ifndef FOOTHILL_ACLNNOP_ACLNN_LEFT_SHIFT_H_
#define FOOTHILL_ACLNNOP_ACLNN_LEFT_SHIFT_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `self << shiftBits`. A count that is negative, or the width or more, shifts every bit out. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnLeftShiftGetWorkspaceSize(const aclTensor* self,
                                                               const aclTensor* shiftBits, aclTensor* out,
                                                               uint64_t* workspaceSize,
                                                               aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnLeftShift(void* workspace, uint64_t workspaceSize,
                                               aclOpExecutor* executor, aclrtStream stream);

/* `self << shiftBits`. A count that is negative, or the width or more, shifts every bit out. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnLeftShiftsGetWorkspaceSize(const aclTensor* self,
                                                                const aclScalar* shiftBits, aclTensor* out,
                                                                uint64_t* workspaceSize,
                                                                aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnLeftShifts(void* workspace, uint64_t workspaceSize,
                                                aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_LEFT_SHIFT_H_ */
