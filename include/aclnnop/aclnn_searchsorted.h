#ifndef FOOTHILL_ACLNNOP_ACLNN_SEARCHSORTED_H_
#define FOOTHILL_ACLNNOP_ACLNN_SEARCHSORTED_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* For each value, how many elements of its row of `sortedSequence` are less, or with `right` also equal.
 * A sequence of rank 1 serves all. `sorter`, unless it is null, gives the rows' order. Out's type
 * decides, and not `outInt32`. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnSearchSortedGetWorkspaceSize(const aclTensor* sortedSequence,
                                                                  const aclTensor* self, bool outInt32,
                                                                  bool right, const aclTensor* sorter,
                                                                  aclTensor* out, uint64_t* workspaceSize,
                                                                  aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnSearchSorted(void* workspace, uint64_t workspaceSize,
                                                  aclOpExecutor* executor, aclrtStream stream);

/* For each value, how many elements of its row of `sortedSequence` are less, or with `right` also equal.
 * A sequence of rank 1 serves all. `sorter`, unless it is null, gives the rows' order. Out's type
 * decides, and not `outInt32`. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnSearchSortedsGetWorkspaceSize(const aclTensor* sortedSequence,
                                                                   const aclScalar* self, bool outInt32,
                                                                   bool right, const aclTensor* sorter,
                                                                   aclTensor* out, uint64_t* workspaceSize,
                                                                   aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnSearchSorteds(void* workspace, uint64_t workspaceSize,
                                                   aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif /* FOOTHILL_ACLNNOP_ACLNN_SEARCHSORTED_H_ */
