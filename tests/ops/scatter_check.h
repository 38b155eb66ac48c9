#pragma once

#include "support/scene.h"

namespace foothill::test {

inline const std::vector<aclDataType> kScatterTypes = {ACL_UINT8, ACL_INT8,   ACL_INT16,     ACL_INT32,
                                                       ACL_INT64, ACL_BOOL,   ACL_FLOAT16,   ACL_BF16,
                                                       ACL_FLOAT, ACL_DOUBLE, ACL_COMPLEX64, ACL_COMPLEX128};

enum Reduce : int64_t { kReplace = 0, kAdd = 1, kMultiply = 2 };

struct ScatterCase {
  HostTensor self;
  int64_t dim = 0;
  HostTensor index;
  HostTensor value;
  int64_t reduce = kReplace;
  bool in_place = false;
  Layout self_layout = Layout::kDense;
  Layout index_layout = Layout::kDense;
  Layout out_layout = Layout::kDense;
  Shape index_strides = {};          // If given, they replace index_layout's.
  Overlap overlap = Overlap::kNone;  // Of out with self,
  bool overlap_index = false;        // or of out or selfRef with index.
  std::vector<Real> known_out = {};  // If given, required as well as the oracle's.
  uint64_t seed = 0;
};

// Indices from 0 to limit - 1.
HostTensor RandomIndex(Random& random, aclDataType type, const Shape& shape, int64_t limit);

// Runs aclnnScatterValue or aclnnInplaceScatterValue and compares the result, bit for bit, with a plain loop.
testing::AssertionResult CheckScatter(const ScatterCase& c);

// Requires a data fault whose message holds `words`, and that nothing be written.
testing::AssertionResult CheckScatterFault(const ScatterCase& c, const std::string& words);

}  // namespace foothill::test
