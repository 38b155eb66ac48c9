#ifndef FOOTHILL_ACLNNOP_ACLNN_VAR_H_
#define FOOTHILL_ACLNNOP_ACLNN_VAR_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The variance, whose divisor is the count less `correction`, and for VarMean the mean too. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnVarCorrectionGetWorkspaceSize(const aclTensor* self,
                                                                   const aclIntArray* dim, int64_t correction,
                                                                   bool keepdim, aclTensor* out,
                                                                   uint64_t* workspaceSize,
                                                                   aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnVarCorrection(void* workspace, uint64_t workspaceSize,
                                                   aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_VAR_H_ */
