// The kernels that slide a window over an image. No input shares memory with `out`.
#pragma once

#include <array>
#include <optional>

#include "core/view.h"

namespace foothill {

// Along one axis. Tap i of window o is the element at o * stride + i * dilation - before, or else is padding.
struct Window {
  int64_t Position(int64_t window, int64_t tap) const { return window * stride + tap * dilation - before; }

  int64_t taps = 1;
  int64_t stride = 1;    // Positive.
  int64_t dilation = 1;  // Of either sign, as `before` is.
  int64_t before = 0;
};

// Sums in float, with 0 in the padding. All are FLOAT or a half type.
struct ConvolutionKernel {
  View input;      // [batch, channels, depth, height, width].
  View out;        // Likewise.
  Strided weight;  // [out's channels, a group's input channels x all taps].
  int64_t groups;
  std::array<Window, 3> windows;
  std::optional<Strided> bias = {};  // [out's channels].

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.Read(input);
    uses.Read(weight);
    if (bias) uses.Read(*bias);
  }
};

// Copies each tap of each window, with 0 for the padding.
struct UnfoldKernel {
  View self;  // Any type: [batch, channels, height, width].
  View out;   // Any type: [batch, channels, taps down, taps across, windows down, windows across].
  std::array<Window, 2> windows;

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.Read(self);
  }
};

// Every window has a dilation of 1, and some tap that is not padding.
struct PoolKernel {
  enum class Result { kLargest, kMean };

  View self;  // [batch, channels, height, width]. It is real, and floating for a mean.
  View out;   // Any type.
  std::array<Window, 2> windows;
  Result result;
  // A mean divides by this unless it is 0, and otherwise by the taps that are not padding. With
  // `counts_padding`, so many positions on each side as a window's `before` count too.
  int64_t divisor = 0;
  bool counts_padding = false;

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.Read(self);
  }
};

// The row-major position, within its image, of each window's largest element: the first, or else the last
// NaN.
struct ArgPoolKernel {
  View self;  // FLOAT or DOUBLE: [batch, channels, depth, height, width].
  View out;   // INT64.
  std::array<Window, 3> windows;
  bool is_adaptive = false;  // If so, the windows are the AdaptiveSpans.

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.Read(self);
  }
};

// One of `count` windows that cover `length` positions as evenly as they can.
struct AdaptiveSpan {
  AdaptiveSpan(int64_t window, int64_t count, int64_t length)
      : first(static_cast<int64_t>(Wide{window} * length / count)),
        end(static_cast<int64_t>((Wide{window + 1} * length + count - 1) / count)) {}

  __extension__ using Wide = __int128;

  int64_t first;
  int64_t end;
};

// Along each of the last two axes, position i reads floor(i * self's length / out's length).
struct NearestKernel {
  View self;  // Any type, of rank 4.
  View out;   // Of self's type.

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.Read(self);
  }
};

}  // namespace foothill
