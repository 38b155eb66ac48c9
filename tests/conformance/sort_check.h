#pragma once

#include <optional>

#include "support/scene.h"

namespace foothill::test {

inline const std::vector<aclDataType> kSortTypes = {ACL_BF16,   ACL_FLOAT16, ACL_FLOAT,  ACL_INT8,
                                                    ACL_INT16,  ACL_INT32,   ACL_INT64,  ACL_UINT8,
                                                    ACL_UINT16, ACL_UINT32,  ACL_UINT64, ACL_BOOL};

struct SortCase {
  HostTensor self;
  int64_t dim = -1;
  bool descending = false;
  bool stable = true;
  std::optional<aclDataType> values_type = {};  // Self's by default.
  Layout self_layout = Layout::kDense;
  Layout values_layout = Layout::kDense;
  Layout indices_layout = Layout::kDense;
  Overlap overlap = Overlap::kNone;      // Of valuesOut with self,
  bool overlap_indices = false;          // or of indicesOut.
  std::vector<Real> known_indices = {};  // If given, required as well as the oracle's.
  uint64_t seed = 0;
};

// Runs aclnnSort and compares both outputs, bit for bit, with std::stable_sort.
testing::AssertionResult CheckSort(const SortCase& c);

}  // namespace foothill::test
