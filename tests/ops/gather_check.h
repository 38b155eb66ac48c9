#pragma once

#include "ops/one_output.h"

namespace foothill::test {

testing::AssertionResult CheckGather(const OneOutputCase& c);
// Requires a data fault whose message holds `words`, and that nothing be written.
testing::AssertionResult CheckGatherFault(const OneOutputCase& c, const std::string& words);

}  // namespace foothill::test
