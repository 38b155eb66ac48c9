// Tests that fork.
#pragma once

#include <functional>

namespace foothill::test {

// Runs `body` in a forked child, and expects it to finish without a failure. The child runs no exit handlers,
// unless `body` calls exit.
void ExpectInForkedChild(const std::function<void()>& body);

}  // namespace foothill::test
