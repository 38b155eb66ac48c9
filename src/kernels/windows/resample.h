#pragma once

#include "kernels/windows/windows.h"

namespace foothill {

// A linear map from one length to another: each *target* is a weighted sum of a few *sources*.
struct AxisMap {
  enum class Rule {
    // Interpolation. A target lies `step` sources after the one before.
    kNearest,
    kNearestCentre,
    kLinear,
    kCubic,
    kSmoothLinear,  // These two widen their filter as they shrink an image.
    kSmoothCubic,
    // Pooling.
    kAdaptiveMean,
    kMean,             // Over the taps of `window` that are not padding.
    kMeanWithPadding,  // Over those too that are at most window.before beyond either end.
    kSum,
    // Each target is one source, or none.
    kReflection,   // With window.before targets in front.
    kReplication,  // Likewise.
    kUnfolding,    // The targets are [taps, windows].
  };

  Rule rule;
  Window window = {};
  double step = 0;
  bool aligns_corners = false;
  double factor = 1;  // On every weight.
};

// Applies a map along `axis`. With `transposed`, `from` has its targets and `to` its sources, as for a
// gradient.
struct ResampleKernel {
  View from;  // FLOAT or DOUBLE.
  View to;    // Of the same type, and the same shape on the other axes. It shares no memory with `from`.
  int axis;
  AxisMap map;
  bool transposed;

  void Declare(auto& uses) const {
    uses.Write(to);
    uses.Read(from);
  }
};

}  // namespace foothill
