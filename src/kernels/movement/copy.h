#pragma once

#include "core/view.h"

namespace foothill {

// Copies between views of one shape that share no memory, converting if their types differ.
struct CopyKernel {
  View from;
  View to;

  void Declare(auto& uses) const {
    uses.Write(to);
    uses.Read(from);
  }
};

}  // namespace foothill
