#ifndef FOOTHILL_ACLNNOP_ACLNN_STD_MEAN_CORRECTION_H_
#define FOOTHILL_ACLNNOP_ACLNN_STD_MEAN_CORRECTION_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The standard deviation, whose square has the divisor of the count less `correction`, and for
 * StdMeanCorrection the mean too. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnStdMeanCorrectionGetWorkspaceSize(
    const aclTensor* self, const aclIntArray* dim, int64_t correction, bool keepdim, aclTensor* stdOut,
    aclTensor* meanOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnStdMeanCorrection(void* workspace, uint64_t workspaceSize,
                                                       aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_STD_MEAN_CORRECTION_H_ */
