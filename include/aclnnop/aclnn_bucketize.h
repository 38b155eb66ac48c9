#ifndef FOOTHILL_ACLNNOP_ACLNN_BUCKETIZE_H_
#define FOOTHILL_ACLNNOP_ACLNN_BUCKETIZE_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* SearchSorted in `boundaries`, which has rank 1. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnBucketizeGetWorkspaceSize(const aclTensor* self,
                                                               const aclTensor* boundaries, bool outInt32,
                                                               bool right, aclTensor* out,
                                                               uint64_t* workspaceSize,
                                                               aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnBucketize(void* workspace, uint64_t workspaceSize,
                                               aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_BUCKETIZE_H_ */
