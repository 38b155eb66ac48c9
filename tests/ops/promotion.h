// The common type of two operands, as docs/companions.md gives it.
#pragma once

#include <optional>

#include "support/host_tensor.h"

namespace foothill::test {

// There is none for UINT64 and a signed integer.
std::optional<aclDataType> CommonType(const HostTensor& a, const HostTensor& b);

}  // namespace foothill::test
