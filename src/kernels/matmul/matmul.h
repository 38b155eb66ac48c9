#pragma once

#include <optional>

#include "core/view.h"

namespace foothill {

// out = a b + bias, summed in float, for each place in the batch. A tensor's last two axes are its matrix's,
// and it is broadcast along the others. Unless `b` is quantised, all are FLOAT or a half type. No input
// shares memory with `out`.
struct MatmulKernel {
  // b[k][n] stands for (b[k][n] + offset[k / group][n]) * scale[k / group][n]. There is no batch.
  struct Quantised {
    int64_t group;  // A multiple of 32.
    Strided scale;
    std::optional<Strided> offset;
    int64_t first_nibble;  // If `b` is INT4: from its offset, which is in bytes. Its strides count nibbles.
  };

  Shape shape;  // out's.
  int64_t terms;
  Strided a;
  Strided b;
  Strided out;
  std::optional<Strided> bias = {};  // Broadcast to out's shape.
  std::optional<Quantised> quantised = {};

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.Read(a);
    uses.Read(b);
    if (bias) uses.Read(*bias);
    if (quantised) uses.Read(quantised->scale);
    if (quantised && quantised->offset) uses.Read(*quantised->offset);
  }
};

}  // namespace foothill
