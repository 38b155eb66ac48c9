// Type promotion, as in PyTorch. docs/companions.md states the rules.
#pragma once

#include <optional>

#include "core/view.h"

namespace foothill {

// The type that two operands are converted to. UINT64 and a signed integer have none.
std::optional<DType> CommonType(const View& a, const View& b);

// The same for a true division, where integers become FLOAT.
DType QuotientType(const View& a, const View& b);

}  // namespace foothill
