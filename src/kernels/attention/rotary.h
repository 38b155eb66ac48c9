#pragma once

#include "core/view.h"

namespace foothill {

// Turns each pair (a, b) along the last axis into (a cos - b sin, b cos + a sin), in float. An element of
// `out` takes the `cos` and `sin` at its own place. Every tensor has `shape`, and is FLOAT or a half type.
struct RotaryKernel {
  // Where the two of a pair are.
  enum class Pairs { kInHalves, kSideBySide };

  Shape shape;
  Strided x;
  Strided cos;
  Strided sin;
  Strided out;  // If its pairs are as x's, it may be the very same elements.
  Pairs pairs_in;
  Pairs pairs_out;

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.ReadOrReplace(x, out, pairs_in == pairs_out && SameLayout(x.As(shape), out.As(shape)));
    uses.Read(cos);
    uses.Read(sin);
  }
};

}  // namespace foothill
