#pragma once

#include "kernels/index/indices.h"
#include "kernels/index/scatter.h"

namespace foothill {

// The reverse of GatherKernel. It checks every index, and then combines each element of `source`, in order
// along `axis`, with the element of `out` that its index names. No input shares memory with `out`.
struct PutKernel {
  static constexpr TypeSet kArithmeticTypes = {DType::kFloat, DType::kDouble, DType::kInt64};

  View source;  // Any type to replace, and otherwise one of kArithmeticTypes.
  View index;   // INT32 or INT64, of source's shape.
  View out;  // Of source's type and rank. On the other axes it is no shorter; along `axis` it may be empty.
  int axis;
  Reduce reduce;

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.Read(source);
    uses.Read(index);
  }
};

}  // namespace foothill
