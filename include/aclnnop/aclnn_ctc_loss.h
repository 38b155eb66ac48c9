#ifndef FOOTHILL_ACLNNOP_ACLNN_CTC_LOSS_H_
#define FOOTHILL_ACLNNOP_ACLNN_CTC_LOSS_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* PyTorch's `_ctc_loss` of [T, N, C], in double, and its gradient. `targets` is [N, S], or the samples'
 * labels joined. The logarithms of alpha are [N, T, at least 2 S + 1]. `zeroInfinity` affects only the
 * gradient. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnCtcLossGetWorkspaceSize(
    const aclTensor* logProbs, const aclTensor* targets, const aclIntArray* inputLengths,
    const aclIntArray* targetlengths, int64_t blank, bool zeroInfinity, aclTensor* negLogLikelihoodOut,
    aclTensor* logAlphaOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnCtcLoss(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                             aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_CTC_LOSS_H_ */
