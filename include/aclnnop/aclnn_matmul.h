#ifndef FOOTHILL_ACLNNOP_ACLNN_MATMUL_H_
#define FOOTHILL_ACLNNOP_ACLNN_MATMUL_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The product over the last two axes. The others broadcast, and a vector counts as a row on the left and
 * as a column on the right. It sums in float, whatever `cubeMathType` allows. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnMatmulGetWorkspaceSize(const aclTensor* self, const aclTensor* mat2,
                                                            aclTensor* out, int8_t cubeMathType,
                                                            uint64_t* workspaceSize,
                                                            aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnMatmul(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                            aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_MATMUL_H_ */
