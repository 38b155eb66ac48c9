/* The AscendCL runtime. This is the one header that a program needs for it. */
#ifndef FOOTHILL_ACL_ACL_H_
#define FOOTHILL_ACL_ACL_H_

#include "acl_base.h"
#include "acl_mdl.h"
#include "acl_op.h"
#include "acl_rt.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Optional. `configPath` is null, empty or a readable file, whose content is not used. */
ACL_FUNC_VISIBILITY aclError aclInit(const char* configPath);
/* Reports the data faults of finished work that no other call has. */
ACL_FUNC_VISIBILITY aclError aclFinalize(void);

/* Takes the message of this thread's latest failure, or returns null if there is none.
 * The text stays valid until the thread's next failure. */
ACL_FUNC_VISIBILITY const char* aclGetRecentErrMsg(void);

/* Foothill's own, for its library of unsupported functions. It fails with 200006, and a message that names
 * one. */
ACL_FUNC_VISIBILITY aclError aclFoothillRefuse(const char* function);

ACL_FUNC_VISIBILITY aclError aclrtGetVersion(int32_t* majorVersion, int32_t* minorVersion,
                                             int32_t* patchVersion);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACL_ACL_H_ */
