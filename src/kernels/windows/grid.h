// Sampling an image at the points of a grid. The views are FLOAT or DOUBLE, all alike, and of rank 5. No
// input shares memory with an output.
#pragma once

#include "core/view.h"

namespace foothill {

struct GridSampling {
  enum class Interpolation { kLinear, kNearest, kCubic };
  enum class Padding { kZeros, kBorder, kReflection };

  View image;  // [batch, channels, depth, height, width].
  View grid;   // [batch, depth, height, width, 2 or 3]: x, y and z, from -1 to 1. Without z the image's depth
               // is 1.
  Interpolation interpolation;
  Padding padding;
  bool aligns_corners;
};

struct GridKernel : GridSampling {
  Strided out;  // [batch, channels], and then the grid's depth, height and width.

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.Read(image);
    uses.Read(grid);
  }
};

struct GridGradientKernel : GridSampling {
  Strided gradient;        // Of GridKernel's output.
  Strided image_gradient;  // It is added to.
  Strided grid_gradient;

  void Declare(auto& uses) const {
    uses.Write(image_gradient);
    uses.Write(grid_gradient);
    uses.Read(gradient);
    uses.Read(image);
    uses.Read(grid);
  }
};

}  // namespace foothill
