// Checks of the companion operators that have one output. Each runs its operator, and compares the result
// with a plain loop: bit for bit, or within the bound that docs/companions.md gives.
#pragma once

#include <optional>

#include "support/scene.h"

namespace foothill::test {

// An operator ignores the fields that it has no use for.
struct CompanionCase {
  HostTensor self;
  HostTensor other = {};  // Or the mask, or the index.
  HostTensor value = {};
  int64_t dim = -1;
  std::optional<aclDataType> dtype = {};     // Self's by default.
  std::optional<aclDataType> out_type = {};  // The result's by default.
  Views views = {};
  std::vector<Real> known_out = {};  // If given, required as well as the oracle's.
};

testing::AssertionResult CheckCast(const CompanionCase& c);
testing::AssertionResult CheckDiv(const CompanionCase& c);
testing::AssertionResult CheckLe(const CompanionCase& c);
testing::AssertionResult CheckMaskedFill(const CompanionCase& c);
testing::AssertionResult CheckGather(const CompanionCase& c);
// Requires a data fault whose message holds `words`, and that nothing be written.
testing::AssertionResult CheckGatherFault(const CompanionCase& c, const std::string& words);
testing::AssertionResult CheckSoftmax(const CompanionCase& c);
// On the CPU, it also requires that a fiber's sums do not fall before its first negative element.
testing::AssertionResult CheckCumsum(const CompanionCase& c);

}  // namespace foothill::test
