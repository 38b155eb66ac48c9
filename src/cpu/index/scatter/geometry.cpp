#include "cpu/index/scatter/geometry.h"

#include <cstdlib>

namespace foothill::cpu::scatter {
namespace {

struct Axis {
  int64_t size;  // The index's.
  int64_t index_stride;
  int64_t fiber_stride;  // Out's, but zero for the axis that the index values choose along.
  int64_t out_stride;
  int64_t reach;  // From the lowest target along this axis to the highest.
};

// There are so few that std::sort would spend longer getting started.
template <class Key>
void SortDescending(Axis* begin, Axis* end, Key key) {
  for (Axis* next = begin; next != end; ++next) {
    for (Axis* axis = next; axis != begin && key(axis[-1]) < key(axis[0]); --axis)
      std::swap(axis[-1], axis[0]);
  }
}

// Adds an inner loop, or lengthens the last one if the two step evenly.
template <size_t N>
void Append(Nest<N>& nest, int64_t size, const Offsets<N>& strides) {
  if (size == 1) return;
  bool merges = nest.depth > 0;
  for (size_t operand = 0; merges && operand < N; ++operand)
    merges = nest.inner().strides[operand] == strides[operand] * size;
  nest.count *= size;
  if (merges) size *= nest.loops[--nest.depth].size;
  nest.loops[nest.depth++] = {size, strides};
}

}  // namespace

Geometry::Geometry(const ScatterKernel& kernel)
    : limit(kernel.out.shape[kernel.axis]), axis_stride(kernel.out.strides[kernel.axis]) {
  Axis axes[kMaxRank];
  Axis* end = axes;
  for (int number = 0; number < kernel.index.rank(); ++number) {
    const bool is_chosen = number == kernel.axis;
    const int64_t size = kernel.index.shape[number];
    if (size == 1 && !is_chosen) continue;
    const int64_t stride = std::abs(kernel.out.strides[number]);
    Axis& axis = *end++ = {size, kernel.index.strides[number], is_chosen ? 0 : stride, stride,
                           ((is_chosen ? limit : size) - 1) * stride};
    span += axis.reach;
    const bool descends = kernel.out.strides[number] < 0;
    if (descends) starts[kOut] -= axis.reach;
    if (descends && is_chosen) origin = axis.reach;
    // Fibers are walked upward through `out`, and each fiber upward through the index.
    if (is_chosen ? axis.index_stride < 0 : descends) {
      starts[kIndex] += (size - 1) * axis.index_stride;
      axis.index_stride = -axis.index_stride;
    }
  }

  SortDescending(axes, end, [](const Axis& axis) { return axis.out_stride; });
  int64_t inner_span = span;
  for (const Axis* axis = axes; axis != end && is_dense; ++axis) {
    inner_span -= axis->reach;
    is_dense = axis->reach == 0 || axis->out_stride == inner_span;
  }

  // An axis divides `out` into slabs if each of its steps clears all the axes inside it.
  slab_span = span;
  Axis* inside = axes;
  for (; inside != end && inside->fiber_stride >= slab_span - inside->reach; ++inside) {
    slab_span -= inside->reach;
    Append(slabs, inside->size, {inside->fiber_stride});
  }

  SortDescending(inside, end, [](const Axis& axis) { return std::abs(axis.index_stride); });
  for (const Axis* axis = axes; axis != end; ++axis)
    Append(walk, axis->size, {axis->fiber_stride, axis->index_stride});
  if (slabs.depth == 0) slabs.loops[slabs.depth++] = {1, {span}};
  if (walk.depth == 0) walk.loops[walk.depth++] = {1, {}};
}

int64_t Geometry::SlabsBelow(int64_t target) const {
  int64_t slab = 0;
  for (int level = 0; level < slabs.depth; ++level) {
    const auto& loop = slabs.loops[level];
    const int64_t steps = std::min(target / loop.strides[0], loop.size - 1);
    target -= steps * loop.strides[0];
    slab = slab * loop.size + steps;
  }
  return target > 0 ? slab + 1 : slab;
}

}  // namespace foothill::cpu::scatter
