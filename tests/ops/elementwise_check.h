#pragma once

#include "ops/one_output.h"

namespace foothill::test {

testing::AssertionResult CheckCast(const OneOutputCase& c);
testing::AssertionResult CheckDiv(const OneOutputCase& c);
testing::AssertionResult CheckLe(const OneOutputCase& c);
testing::AssertionResult CheckMaskedFill(const OneOutputCase& c);

// Two operands for a trial, of which the second has one of these types.
OneOutputCase BinaryCase(Random& random, const Trial& t, const Types& types);

}  // namespace foothill::test
