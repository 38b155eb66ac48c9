#pragma once

#include "core/layout.h"
#include "kernels/index/indices.h"

namespace foothill {

// Checks every index, and then copies the elements named. After a bad index `out` is as it was. Neither
// input shares memory with `out`.
struct GatherKernel {
  enum Walked { kOut, kIndex, kFiber };

  // Walks `out` and `index` together with the start of the fiber of `self` that each index chooses from.
  Nest<3> Walk() const {
    View fibers = self;
    fibers.strides[axis] = 0;
    return MakeNest<3>(out.shape, {&out, &index, &fibers}, Order::kMemory);
  }

  IndexRange Range() const { return {axis, self.shape[axis], counts_from_end}; }

  View self;   // Any type. It may be empty along `axis`, and then all of `index` is out of range.
  View index;  // INT32 or INT64, of rank 1 or more.
  View out;    // Any type, of index's shape.
  int axis;
  bool counts_from_end = false;  // Whether a negative index does.

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.Read(self);
    uses.Read(index);
  }
};

}  // namespace foothill
