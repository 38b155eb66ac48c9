#ifndef FOOTHILL_ACLNNOP_ACLNN_AMP_UPDATE_SCALE_H_
#define FOOTHILL_ACLNNOP_ACLNN_AMP_UPDATE_SCALE_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* If `foundInf` is not 0, the scale times `backoffFactor`. After `growthInterval` clean steps in a row,
 * which the tracker counts, the scale times `growthFactor` if that is finite. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnAmpUpdateScaleGetWorkspaceSize(
    const aclTensor* currentScale, const aclTensor* growthTracker, const aclTensor* foundInf,
    double growthFactor, double backoffFactor, int64_t growthInterval, const aclTensor* updatedScale,
    const aclTensor* updatedGrowthTracker, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnAmpUpdateScale(void* workspace, uint64_t workspaceSize,
                                                    aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_AMP_UPDATE_SCALE_H_ */
