#pragma once

#include "ops/one_output.h"

namespace foothill::test {

testing::AssertionResult CheckSoftmax(const OneOutputCase& c);
// On the CPU, it also requires that a fiber's sums do not fall before its first negative element.
testing::AssertionResult CheckCumsum(const OneOutputCase& c);

}  // namespace foothill::test
