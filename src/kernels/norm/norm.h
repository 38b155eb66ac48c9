#pragma once

#include <optional>

#include "core/view.h"

namespace foothill {

// out = (x - mean) * rstd * weight + bias, where the statistics are those of each *row*: all the elements
// that differ only on the last axes. Every tensor is FLOAT or a half type, and has `shape`, by broadcasting
// if need be.
struct NormKernel {
  Shape shape;
  int first_axis;  // Of those last ones.
  bool centres;    // If not, the mean counts as 0.
  double epsilon;
  Strided x;
  Strided out;  // It shares no memory with `x`, or is the very same elements.
  std::optional<Strided> weight = {};
  std::optional<Strided> bias = {};
  // One for each row. They may be misaligned, and are never read.
  std::optional<Strided> mean = {};
  std::optional<Strided> rstd = {};

  void Declare(auto& uses) const {
    uses.Write(out);
    if (mean) uses.Write(*mean);
    if (rstd) uses.Write(*rstd);
    uses.ReadOrReplace(x.As(shape), out.As(shape));
    if (weight) uses.Read(*weight);
    if (bias) uses.Read(*bias);
  }
};

}  // namespace foothill
