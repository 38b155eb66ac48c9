// The kernels that move whole slices, which an INT32 or INT64 tensor chooses along one axis. They check every
// index first, and after a bad one `out` is as it was. No input shares memory with `out`.
#pragma once

#include "kernels/index/indices.h"

namespace foothill {

struct TakeSlicesKernel {
  IndexRange Range() const { return {axis, self.shape[axis], false, minus_one_gives_zeros}; }

  View self;   // Any type. It may be empty along `axis`, and then all of `index` is out of range.
  View index;  // Of any rank.
  View out;    // Any type, of self's shape but with index's in the place of `axis`.
  int axis;
  bool minus_one_gives_zeros;

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.Read(self);
    uses.Read(index);
  }
};

// Of repeated indices the last wins. The slices that are not named are not touched.
struct PutSlicesKernel {
  View source;  // Any type.
  View index;   // Of rank 1, and as long as `source` is along `axis`.
  View out;     // Of source's type, and of its shape except along `axis`, where it may be empty.
  int axis;

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.Read(source);
    uses.Read(index);
  }
};

}  // namespace foothill
