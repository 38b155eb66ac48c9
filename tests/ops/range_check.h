#pragma once

#include "support/scene.h"

namespace foothill::test {

inline const std::vector<aclDataType> kRangeScalarTypes = {ACL_FLOAT16, ACL_BF16, ACL_FLOAT, ACL_DOUBLE,
                                                           ACL_UINT8,   ACL_INT8, ACL_INT16, ACL_INT32,
                                                           ACL_INT64,   ACL_BOOL};
inline const std::vector<aclDataType> kRangeTypes = {ACL_FLOAT16, ACL_BF16,  ACL_FLOAT,
                                                     ACL_DOUBLE,  ACL_INT32, ACL_INT64};

struct RangeCase {
  HostTensor start;
  HostTensor end;
  HostTensor step;
  aclDataType type = ACL_FLOAT;
  Layout layout = Layout::kDense;
  std::vector<Real> known_out = {};  // If given, required as well as the oracle's.
  uint64_t seed = 0;
  bool arange = false;            // Which stops short of `end`.
  bool counts_in_double = false;  // Although no scalar is a DOUBLE.
};

RangeCase MakeRange(aclDataType scalar_type, Real start, Real end, Real step, aclDataType out_type);
RangeCase MakeArange(aclDataType scalar_type, Real start, Real end, Real step, aclDataType out_type);
int64_t ReferenceLength(const RangeCase& c);

// Runs aclnnRange or aclnnArange and compares the result, bit for bit, with a plain loop.
testing::AssertionResult CheckRange(const RangeCase& c);

}  // namespace foothill::test
