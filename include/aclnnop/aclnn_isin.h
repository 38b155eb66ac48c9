#ifndef FOOTHILL_ACLNNOP_ACLNN_ISIN_H_
#define FOOTHILL_ACLNNOP_ACLNN_ISIN_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Whether an element equals one of the test elements, or with `invert` none. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnIsInScalarTensorGetWorkspaceSize(const aclScalar* element,
                                                                      const aclTensor* testElements,
                                                                      bool assumeUnique, bool invert,
                                                                      aclTensor* out, uint64_t* workspaceSize,
                                                                      aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnIsInScalarTensor(void* workspace, uint64_t workspaceSize,
                                                      aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_ISIN_H_ */
