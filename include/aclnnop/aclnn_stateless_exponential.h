#ifndef FOOTHILL_ACLNNOP_ACLNN_STATELESS_EXPONENTIAL_H_
#define FOOTHILL_ACLNNOP_ACLNN_STATELESS_EXPONENTIAL_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Fills `self` with exponential noise of rate `lambd`, from the Philox4x32-10 sequence of seedTensor[0] at
 * offsetTensor[0] + offset. A call on n elements uses up 4 * ceil(n / 638976) of the offset. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnStatelessExponentialTensorGetWorkspaceSize(
    aclTensor* self, const aclTensor* seedTensor, const aclTensor* offsetTensor, int64_t offset, double lambd,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnStatelessExponentialTensor(void* workspace, uint64_t workspaceSize,
                                                                aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_STATELESS_EXPONENTIAL_H_ */
