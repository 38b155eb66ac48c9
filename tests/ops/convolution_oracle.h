#pragma once

#include "ops/table/estimate.h"

namespace foothill::test {

// The sizes of a call of Convolution. The lists have a number for each axis of the image; `padding` may have
// two.
struct ConvolutionCall {
  Values Arguments(Random& random, const Trial& trial) const;

  Shape input;
  int64_t channels_out = 1;
  Shape taps = {};
  Shape stride = {};
  Shape padding = {};
  Shape dilation = {};
  bool transposed = false;
  Shape output_padding = {};
  int64_t groups = 1;
};

Expected Convolved(const Values& arguments);

}  // namespace foothill::test
