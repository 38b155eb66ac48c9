#ifndef FOOTHILL_ACLNNOP_ACLNN_REPLICATION_PAD3D_H_
#define FOOTHILL_ACLNNOP_ACLNN_REPLICATION_PAD3D_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Pads as ReflectionPad1d to 3d do, but by repeating the edge. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnReplicationPad3dGetWorkspaceSize(const aclTensor* self,
                                                                      const aclIntArray* padding,
                                                                      aclTensor* out, uint64_t* workspaceSize,
                                                                      aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnReplicationPad3d(void* workspace, uint64_t workspaceSize,
                                                      aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_REPLICATION_PAD3D_H_ */
