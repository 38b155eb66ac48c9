// Moving elements, for kernels that do it as part of their work.
#pragma once

#include <cstdint>

#include "core/dtype.h"

namespace foothill::cpu {

// Copies `count` elements that do not overlap. Strides count elements.
using CopyRun = void (*)(const void* from, int64_t from_stride, void* to, int64_t to_stride, int64_t count);

// Keeps every bit if the types are equal, and converts otherwise.
CopyRun CopyRunFor(DType from, DType to);

}  // namespace foothill::cpu
