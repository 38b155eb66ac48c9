#ifndef FOOTHILL_ACLNNOP_ACLNN_RMS_NORM_H_
#define FOOTHILL_ACLNNOP_ACLNN_RMS_NORM_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Over the last axes, which have gamma's shape: rstd = 1 / sqrt(mean(x^2) + epsilon), and y = x * rstd *
 * gamma. `rstdOut` has 1 on those axes, or lacks them. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnRmsNormGetWorkspaceSize(const aclTensor* x, const aclTensor* gamma,
                                                             double epsilon, const aclTensor* yOut,
                                                             const aclTensor* rstdOut,
                                                             uint64_t* workspaceSize,
                                                             aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnRmsNorm(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                             aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_RMS_NORM_H_ */
