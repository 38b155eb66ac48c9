// What the Python package needs beyond the C API: wider first phases, and the lengths of what it must
// allocate.
#pragma once

#include "aclnn/acl_meta.h"
#include "core/scalar.h"

namespace foothill::for_python {

// Takes DOUBLE and rank 0 too.
aclnnStatus SortPhaseOne(const aclTensor* self, bool stable, int64_t dim, bool descending, aclTensor* values,
                         aclTensor* indices, uint64_t* workspace_size, aclOpExecutor** executor);

// Takes a start that equals the end too, which gives one element.
aclnnStatus RangePhaseOne(const aclScalar* start, const aclScalar* end, const aclScalar* step, aclTensor* out,
                          uint64_t* workspace_size, aclOpExecutor** executor);

// The length that RangePhaseOne expects of `out`.
aclnnStatus RangeLength(const Scalar& start, const Scalar& end, const Scalar& step, int64_t& length);

// The length that aclnnArange expects of `out`.
aclnnStatus ArangeLength(const Scalar& start, const Scalar& end, const Scalar& step, int64_t& length);

}  // namespace foothill::for_python
