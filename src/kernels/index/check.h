#pragma once

#include "kernels/index/indices.h"

namespace foothill {

// Writes nothing. It stops the plan with a data fault unless every value is in range.
struct CheckKernel {
  View values;  // INT32 or INT64.
  IndexRange range;
  const char* complaint = nullptr;  // The message, if the values are not the program's own indices.

  void Declare(auto& uses) const { uses.Read(values); }
};

}  // namespace foothill
