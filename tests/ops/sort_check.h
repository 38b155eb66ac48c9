#pragma once

#include <optional>

#include "ops/table/row.h"

namespace foothill::test {

inline const std::vector<aclDataType> kSortTypes = {ACL_BF16,   ACL_FLOAT16, ACL_FLOAT,  ACL_INT8,
                                                    ACL_INT16,  ACL_INT32,   ACL_INT64,  ACL_UINT8,
                                                    ACL_UINT16, ACL_UINT32,  ACL_UINT64, ACL_BOOL};

// The operators that take their order from a stable sort.
enum class Sorter { kSort, kArgsort, kTopk, kArgMax };

struct SortCase {
  Sorter op = Sorter::kSort;
  HostTensor self;
  int64_t dim = -1;
  int64_t k = 1;                                // Topk's.
  bool descending = false;                      // Also Topk's `largest`. ArgMax ignores it.
  bool stable = true;                           // Also Topk's `sorted`.
  bool keepdim = false;                         // ArgMax's.
  std::optional<aclDataType> values_type = {};  // Self's by default.
  aclDataType indices_type = ACL_INT64;
  Layout self_layout = Layout::kDense;
  Layout values_layout = Layout::kDense;
  Layout indices_layout = Layout::kDense;
  Overlap overlap = Overlap::kNone;      // Of valuesOut with self,
  bool overlap_indices = false;          // or of indicesOut, as it always is if there are no values.
  std::vector<Real> known_indices = {};  // If given, required as well as the oracle's.
  uint64_t seed = 0;
};

// Runs the operator and compares its outputs, bit for bit, with std::stable_sort.
testing::AssertionResult CheckSort(const SortCase& c);

// Checks Sort, and then Argsort or a Topk of much of each fiber, which share its routes.
testing::AssertionResult CheckSortAndCut(const SortCase& c);

// The same for one of the table's trials.
testing::AssertionResult TrySorter(Sorter op, Random& random, const Trial& t);

}  // namespace foothill::test
