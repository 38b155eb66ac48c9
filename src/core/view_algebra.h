// Other views of the same elements. With these, most data movement is a copy between two views.
// Axes and bounds have been checked, and a result has at most kMaxRank axes.
#pragma once

#include <optional>

#include "core/view.h"

namespace foothill {

// The smallest shape that both broadcast to, if there is one. Shapes are aligned at their last axes.
std::optional<Shape> BroadcastShapes(const Shape& a, const Shape& b);

// The view repeated to fill `shape`, which it broadcasts to.
View Broadcast(const View& view, const Shape& shape);

// `count` positions along `axis`, from `start` on and `step` apart. The step may be negative.
View Slice(const View& view, int axis, int64_t start, int64_t count, int64_t step = 1);

// Backward along `axis`.
View Flip(const View& view, int axis);

// One position along `axis`, without that axis.
View Select(const View& view, int axis, int64_t position);

// With a new axis of length 1 before `axis`.
View Unsqueeze(const View& view, int axis);

// Its axis i is the view's axis order[i].
View Permute(const View& view, const PerAxis& order);

View SwapAxes(const View& view, int one, int other);

// With its last two axes exchanged.
View Transposed(const View& view);

// With `axis` as two, of which the second has length `inner`. That is positive, and divides the axis.
View Split(const View& view, int axis, int64_t inner);

// The same elements in the same row-major order, if strides can express that.
std::optional<View> Reshape(const View& view, const Shape& shape);

// A view's elements, which are evenly spaced, along one of `rank` axes.
View Along(const View& view, int axis, int rank);

// Of a matrix.
View Diagonal(const View& view);

}  // namespace foothill
