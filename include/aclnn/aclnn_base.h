/* What every operator header needs.
 *
 * An operator runs in two phases. aclnnXGetWorkspaceSize checks the arguments, reads no tensor data, and
 * returns an executor and the bytes of device memory that it needs. aclnnX queues the work on a stream. */
#ifndef FOOTHILL_ACLNN_ACLNN_BASE_H_
#define FOOTHILL_ACLNN_ACLNN_BASE_H_

#include "acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Both are optional, and may be called any number of times. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnInit(const char* configPath);
ACL_FUNC_VISIBILITY aclnnStatus aclnnFinalize(void);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNN_ACLNN_BASE_H_ */
