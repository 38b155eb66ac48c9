#ifndef FOOTHILL_ACLNNOP_ACLNN_ISIN_TENSOR_SCALAR_H_
#define FOOTHILL_ACLNNOP_ACLNN_ISIN_TENSOR_SCALAR_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Whether an element equals one of the test elements, or with `invert` none. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnIsInTensorScalarGetWorkspaceSize(const aclTensor* element,
                                                                      const aclScalar* testElement,
                                                                      bool assumeUnique, bool invert,
                                                                      aclTensor* out, uint64_t* workspaceSize,
                                                                      aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnIsInTensorScalar(void* workspace, uint64_t workspaceSize,
                                                      aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_ISIN_TENSOR_SCALAR_H_ */
