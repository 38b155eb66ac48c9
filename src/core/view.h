// Shapes, and views: where a tensor's elements lie within a buffer whose address is bound later.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "core/dtype.h"

namespace foothill {

inline constexpr int kMaxRank = 8;

using PerAxis = std::array<int64_t, kMaxRank>;

struct Shape {
  constexpr int64_t operator[](int axis) const { return sizes[axis]; }
  constexpr int64_t& operator[](int axis) { return sizes[axis]; }
  constexpr void Append(int64_t size) {
    Ensure(rank < kMaxRank, "a shape has too many axes");
    sizes[rank++] = size;
  }
  constexpr std::span<const int64_t> Span() const { return {sizes.data(), static_cast<size_t>(rank)}; }

  // The first `count` axes, and then `more`.
  constexpr Shape Leading(int count, std::initializer_list<int64_t> more = {}) const {
    Shape shape;
    for (int axis = 0; axis < count; ++axis) shape.Append(sizes[axis]);
    for (int64_t size : more) shape.Append(size);
    return shape;
  }

  // The axes from `first` on.
  constexpr Shape From(int first) const { return Shape().Then(Span().subspan(first)); }

  constexpr Shape Then(std::span<const int64_t> more) const {
    Shape shape = *this;
    for (int64_t size : more) shape.Append(size);
    return shape;
  }

  constexpr Shape With(int axis, int64_t size) const {
    Shape shape = *this;
    if (rank > 0) shape[axis] = size;
    return shape;
  }

  constexpr Shape Without(int axis) const {
    Shape shape;
    for (int other = 0; other < rank; ++other) {
      if (other != axis) shape.Append(sizes[other]);
    }
    return shape;
  }

  constexpr int64_t Count() const {
    int64_t count = 1;
    for (int axis = 0; axis < rank; ++axis) count *= sizes[axis];
    return count;
  }

  constexpr bool operator==(const Shape& other) const {
    bool equal = rank == other.rank;
    for (int axis = 0; equal && axis < rank; ++axis) equal = sizes[axis] == other.sizes[axis];
    return equal;
  }

  int rank = 0;
  PerAxis sizes = {1};  // So that a 0-d shape has length 1 along axis 0.
};

// Bytes [begin, end), counted from a buffer's address.
struct Extent {
  bool empty() const { return begin == end; }

  int64_t begin = 0;
  int64_t end = 0;
};

struct View {
  // Row-major, with no gaps.
  static View Dense(DType dtype, const Shape& shape, int slot, int64_t offset);

  int rank() const { return shape.rank; }
  int64_t Count() const { return shape.Count(); }

  // The view is not empty.
  Extent Bytes() const;

  // A 0-d view as shape [1].
  View AtLeast1d() const {
    View view = *this;
    if (rank() == 0) view.shape.Append(1);
    return view;
  }

  // With length 1 along each broadcast axis.
  View Unbroadcast() const {
    View view = *this;
    for (int axis = 0; axis < rank(); ++axis) {
      if (strides[axis] == 0) view.shape[axis] = 1;
    }
    return view;
  }

  int slot = 0;  // Which of the launch's buffers.
  DType dtype = DType::kFloat;
  int64_t offset = 0;  // Of the first element, in bytes.
  Shape shape;
  PerAxis strides = {};  // In elements, of either sign. Zero on every axis of length 1.
};

// A view less its shape. A kernel whose views share a shape keeps it once, so that plans stay small.
struct Strided {
  Strided(const View& view)
      : slot(view.slot), dtype(view.dtype), offset(view.offset), strides(view.strides) {}

  View As(const Shape& shape) const { return {slot, dtype, offset, shape, strides}; }

  int slot;
  DType dtype;
  int64_t offset;
  PerAxis strides;
};

// Whether two views have one shape and the same strides.
inline bool SameSteps(const View& a, const View& b) {
  if (a.rank() != b.rank()) return false;
  for (int axis = 0; axis < a.rank(); ++axis) {
    if (a.shape[axis] != b.shape[axis] || a.strides[axis] != b.strides[axis]) return false;
  }
  return true;
}

// Whether two views would be the very same elements if they started at one address.
inline bool SameLayout(const View& a, const View& b) {
  return (a.dtype == b.dtype || SizeOf(a.dtype) == SizeOf(b.dtype)) && SameSteps(a, b);
}

// The view's elements if it is row-major with no gaps, and otherwise 0.
inline int64_t RowMajorCount(const View& view) {
  int64_t count = 1;
  for (int axis = view.rank(); axis-- > 0; count *= view.shape[axis]) {
    if (view.shape[axis] != 1 && view.strides[axis] != count) return 0;
  }
  return count;
}

// "[4, 5]".
std::string ToString(std::span<const int64_t> values);
inline std::string ToString(const Shape& shape) { return ToString(shape.Span()); }

// The coordinates of the element at a row-major position.
Shape Unravel(int64_t position, const Shape& shape);

}  // namespace foothill

template <>
struct fmt::formatter<foothill::Shape> : foothill::ToStringFormatter<foothill::Shape> {};
