#ifndef FOOTHILL_ACLNNOP_ACLNN_INDEX_PUT_IMPL_H_
#define FOOTHILL_ACLNNOP_ACLNN_INDEX_PUT_IMPL_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `selfRef[indices] = values`, or with `accumulate` `+=`. `values` broadcasts, and `unsafe` is ignored. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnIndexPutImplGetWorkspaceSize(aclTensor* selfRef,
                                                                  const aclTensorList* indices,
                                                                  const aclTensor* values, bool accumulate,
                                                                  bool unsafe, uint64_t* workspaceSize,
                                                                  aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnIndexPutImpl(void* workspace, uint64_t workspaceSize,
                                                  aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_INDEX_PUT_IMPL_H_ */
