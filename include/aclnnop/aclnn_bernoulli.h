#ifndef FOOTHILL_ACLNNOP_ACLNN_BERNOULLI_H_
#define FOOTHILL_ACLNNOP_ACLNN_BERNOULLI_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* 1 where FLOAT's `u[i] < prob`, and otherwise 0. A tensor of those broadcasts, and an element outside 0
 * to 1 is a data fault. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceBernoulliGetWorkspaceSize(const aclTensor* selfRef,
                                                                      const aclScalar* prob, int64_t seed,
                                                                      int64_t offset, uint64_t* workspaceSize,
                                                                      aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceBernoulli(void* workspace, uint64_t workspaceSize,
                                                      aclOpExecutor* executor, aclrtStream stream);

/* 1 where FLOAT's `u[i] < prob`, and otherwise 0. A tensor of those broadcasts, and an element outside 0
 * to 1 is a data fault. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceBernoulliTensorGetWorkspaceSize(const aclTensor* selfRef,
                                                                            const aclTensor* prob,
                                                                            int64_t seed, int64_t offset,
                                                                            uint64_t* workspaceSize,
                                                                            aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceBernoulliTensor(void* workspace, uint64_t workspaceSize,
                                                            aclOpExecutor* executor, aclrtStream stream);

/* 1 where FLOAT's `u[i] < prob`, and otherwise 0. A tensor of those broadcasts, and an element outside 0
 * to 1 is a data fault. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnBernoulliTensorGetWorkspaceSize(const aclTensor* self,
                                                                     const aclTensor* prob, int64_t seed,
                                                                     int64_t offset, aclTensor* out,
                                                                     uint64_t* workspaceSize,
                                                                     aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnBernoulliTensor(void* workspace, uint64_t workspaceSize,
                                                     aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_BERNOULLI_H_ */
