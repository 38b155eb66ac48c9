#include "core/view_algebra.h"

#include "core/layout.h"

namespace foothill {
namespace {

// The view's first element, with no axes yet.
View Start(const View& view) { return {view.slot, view.dtype, view.offset, {}, {}}; }

void AppendAxis(View& view, int64_t size, int64_t stride) {
  view.shape.Append(size);
  view.strides[view.rank() - 1] = size > 1 ? stride : 0;
}

void AppendAxes(View& view, const View& source, int begin, int end) {
  for (int axis = begin; axis < end; ++axis) AppendAxis(view, source.shape[axis], source.strides[axis]);
}

}  // namespace

std::optional<Shape> BroadcastShapes(const Shape& a, const Shape& b) {
  Shape result = a.rank >= b.rank ? a : b;
  const Shape& shorter = a.rank >= b.rank ? b : a;
  for (int axis = 0; axis < shorter.rank; ++axis) {
    int64_t& size = result[axis + result.rank - shorter.rank];
    if (size == 1) size = shorter[axis];
    if (shorter[axis] != 1 && shorter[axis] != size) return std::nullopt;
  }
  return result;
}

View Broadcast(const View& view, const Shape& shape) {
  View result = Start(view);
  result.shape = shape;
  std::copy_n(view.strides.begin(), view.rank(), result.strides.begin() + (shape.rank - view.rank()));
  return result;
}

View Slice(const View& view, int axis, int64_t start, int64_t count, int64_t step) {
  View result = view;
  if (count > 0) result.offset += start * view.strides[axis] * SizeOf(view.dtype);
  result.shape[axis] = count;
  result.strides[axis] = count > 1 ? step * view.strides[axis] : 0;
  return result;
}

View Flip(const View& view, int axis) {
  return Slice(view, axis, view.shape[axis] - 1, view.shape[axis], -1);
}

View Select(const View& view, int axis, int64_t position) {
  View result = Start(Slice(view, axis, position, 1));
  AppendAxes(result, view, 0, axis);
  AppendAxes(result, view, axis + 1, view.rank());
  return result;
}

View Unsqueeze(const View& view, int axis) {
  View result = Start(view);
  AppendAxes(result, view, 0, axis);
  AppendAxis(result, 1, 0);
  AppendAxes(result, view, axis, view.rank());
  return result;
}

View Permute(const View& view, const PerAxis& order) {
  View result = Start(view);
  for (const int64_t axis : std::span(order).first(view.rank())) AppendAxes(result, view, axis, axis + 1);
  return result;
}

View SwapAxes(const View& view, int one, int other) {
  View result = view;
  std::swap(result.shape[one], result.shape[other]);
  std::swap(result.strides[one], result.strides[other]);
  return result;
}

View Transposed(const View& view) { return SwapAxes(view, view.rank() - 2, view.rank() - 1); }

View Split(const View& view, int axis, int64_t inner) {
  View result = Start(view);
  AppendAxes(result, view, 0, axis);
  AppendAxis(result, view.shape[axis] / inner, view.strides[axis] * inner);
  AppendAxis(result, inner, view.strides[axis]);
  AppendAxes(result, view, axis + 1, view.rank());
  return result;
}

// Each new axis must be a factor of one evenly spaced run of the view's elements.
std::optional<View> Reshape(const View& view, const Shape& shape) {
  View result = Start(view);
  if (view.Count() == 0) return Broadcast(result, shape);
  Nest<1> runs = MakeNest<1>(view.shape, {&view}, Order::kLogical);
  int level = 0;
  for (const int64_t size : shape.Span()) {
    if (runs.loops[level].size == 1 && level + 1 < runs.depth) ++level;
    auto& run = runs.loops[level];
    if (run.size % size != 0) return std::nullopt;
    run.size /= size;
    AppendAxis(result, size, run.strides[0] * run.size);
  }
  return result;
}

View Along(const View& view, int axis, int rank) {
  Shape shape;
  while (shape.rank < rank) shape.Append(shape.rank == axis ? view.Count() : 1);
  return *Reshape(view, shape);
}

View Diagonal(const View& view) {
  View result = Start(view);
  AppendAxis(result, std::min(view.shape[0], view.shape[1]), view.strides[0] + view.strides[1]);
  return result;
}

}  // namespace foothill
