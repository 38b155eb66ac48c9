#pragma once

#include "support/scene.h"

namespace foothill::test {

inline const std::vector<aclDataType> kExponentialTypes = {ACL_FLOAT, ACL_FLOAT16, ACL_BF16};

// The formula's grid: one Philox block serves the same column of four rows of this length.
inline constexpr int64_t kPhiloxRow = 159744;

struct ExponentialCase {
  aclDataType type = ACL_FLOAT;
  Shape shape;
  int64_t seed_value = 42;
  int64_t offset_value = 0;  // offsetTensor[0].
  int64_t offset = 0;
  double lambd = 1;
  Layout layout = Layout::kDense;
  Overlap overlap = Overlap::kNone;  // Of self with seedTensor,
  bool overlap_offset = false;       // or with offsetTensor.
  uint64_t seed = 0;
};

// Element i's random word, from Random123.
uint32_t ReferenceWord(uint64_t seed, uint64_t offset, int64_t i);

// Runs aclnnStatelessExponentialTensor on a tensor of NaNs, and requires each element to be the rounding of a
// float within 4 units in the last place of the formula.
testing::AssertionResult CheckExponential(const ExponentialCase& c, HostTensor* result = nullptr);

}  // namespace foothill::test
