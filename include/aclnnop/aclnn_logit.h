#ifndef FOOTHILL_ACLNNOP_ACLNN_LOGIT_H_
#define FOOTHILL_ACLNNOP_ACLNN_LOGIT_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `log(x / (1 - x))`. Unless `eps` is negative, x is first clamped to between `eps` and `1 - eps`. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnLogitGetWorkspaceSize(const aclTensor* input, double eps,
                                                           const aclTensor* out, uint64_t* workspaceSize,
                                                           aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnLogit(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                           aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_LOGIT_H_ */
