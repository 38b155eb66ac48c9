// What the Python package needs beyond the C API: first phases with PyTorch's rules, and the lengths of what
// it must allocate.
#pragma once

#include "aclnn/acl_meta.h"
#include "core/scalar.h"

namespace foothill::for_python {

// Takes DOUBLE too.
aclnnStatus SortPhaseOne(const aclTensor* self, bool stable, int64_t dim, bool descending, aclTensor* values,
                         aclTensor* indices, uint64_t* workspace_size, aclOpExecutor** executor);

// A negative index is a data fault.
aclnnStatus GatherPhaseOne(const aclTensor* self, int64_t dim, const aclTensor* index, aclTensor* out,
                           uint64_t* workspace_size, aclOpExecutor** executor);

// The length that aclnnRange expects of `out`.
aclnnStatus RangeLength(const Scalar& start, const Scalar& end, const Scalar& step, int64_t& length);

// The length that aclnnArange expects of `out`.
aclnnStatus ArangeLength(const Scalar& start, const Scalar& end, const Scalar& step, int64_t& length);

}  // namespace foothill::for_python
