// The common type of two operands, as docs/operators/README.md gives it.
#pragma once

#include <optional>

#include "support/host_tensor.h"

namespace foothill::test {

// There is none for UINT64 and a signed integer.
std::optional<aclDataType> CommonType(const HostTensor& a, const HostTensor& b);

// The same for any number of tensors and scalars. There is none if any two of them have none.
std::optional<aclDataType> CommonType(const std::vector<const HostTensor*>& tensors,
                                      const std::vector<const HostTensor*>& scalars);

}  // namespace foothill::test
