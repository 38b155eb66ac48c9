// Turns views of one shape into the fewest nested loops that walk them all together.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "core/view.h"

namespace foothill {

// One number for each of N operands, in elements.
template <size_t N>
using Offsets = std::array<int64_t, N>;

// Loops from the outermost to the innermost. There is always at least one.
template <size_t N>
struct Nest {
  struct Loop {
    int64_t size;
    Offsets<N> strides;
  };

  static Nest OfOneRun(int64_t size, const Offsets<N>& strides) {
    Nest nest;
    nest.depth = 1;
    nest.count = size;
    nest.loops[0] = {size, strides};
    return nest;
  }

  FOOTHILL_HOST_DEVICE const Loop& inner() const { return loops[depth - 1]; }

  // Where each operand is after `position` iterations.
  FOOTHILL_HOST_DEVICE Offsets<N> At(int64_t position) const {
    Offsets<N> offsets = {};
    for (int level = depth - 1; level > 0; --level) {
      const int64_t outer = position / loops[level].size;
      Step(offsets, level, position - outer * loops[level].size);
      position = outer;
    }
    Step(offsets, 0, position);
    return offsets;
  }

  FOOTHILL_HOST_DEVICE void Step(Offsets<N>& offsets, int level, int64_t times) const {
    for (size_t operand = 0; operand < N; ++operand)
      offsets[operand] += times * loops[level].strides[operand];
  }

  int depth = 0;
  int64_t count = 1;  // Iterations in all.
  std::array<Loop, kMaxRank> loops;
};

enum class Order {
  kLogical,  // Row-major, so that a position means something.
  kMemory,   // The first operand's smallest stride innermost.
};

// Bit i stands for axis i.
using AxisMask = uint32_t;

// Walks the axes of `shape` that are not in `skipped`: drops those of length 1, and merges neighbours
// that every operand steps through evenly. `shape` is not empty, and no view is shorter on a walked axis.
template <size_t N>
Nest<N> MakeNest(const Shape& shape, const std::array<const View*, N>& views, Order order,
                 AxisMask skipped = 0) {
  Nest<N> nest;
  auto& loops = nest.loops;
  int axes = 0;
  for (int axis = 0; axis < shape.rank; ++axis) {
    if (shape[axis] == 1 || (skipped >> axis & 1) != 0) continue;
    int level = axes++;
    const int64_t stride = std::abs(views[0]->strides[axis]);
    for (; order == Order::kMemory && level > 0 && std::abs(loops[level - 1].strides[0]) < stride; --level) {
      loops[level] = loops[level - 1];
    }
    loops[level].size = shape[axis];
    for (size_t operand = 0; operand < N; ++operand)
      loops[level].strides[operand] = views[operand]->strides[axis];
    nest.count *= shape[axis];
  }
  for (int level = 0; level < axes; ++level) {
    auto loop = loops[level];
    bool merges = nest.depth > 0;
    for (size_t operand = 0; merges && operand < N; ++operand) {
      merges = nest.inner().strides[operand] == loop.strides[operand] * loop.size;
    }
    if (merges) loop.size *= loops[--nest.depth].size;
    loops[nest.depth++] = loop;
  }
  if (nest.depth == 0) loops[nest.depth++] = {1, {}};
  return nest;
}

// The fibers of some views: their 1-d slices along one axis.
template <size_t N>
struct Fibers {
  // Whether an operand's neighbouring fibers lie closer together than a fiber's own elements do.
  bool AreInterleaved(size_t operand) const {
    return std::abs(starts.inner().strides[operand]) < std::abs(strides[operand]);
  }

  Nest<N> starts;  // Of each fiber, in memory order: neighbours in the inner loop lie closest.
  int64_t length;  // The first view's.
  Offsets<N> strides;
};

template <size_t N>
Fibers<N> MakeFibers(const std::array<const View*, N>& views, int axis) {
  Fibers<N> fibers{
      MakeNest(views[0]->shape, views, Order::kMemory, AxisMask{1} << axis), views[0]->shape[axis], {}};
  for (size_t operand = 0; operand < N; ++operand) fibers.strides[operand] = views[operand]->strides[axis];
  return fibers;
}

// Covers iterations [begin, end) with calls of run(offsets, count), each within one pass of the inner loop.
template <size_t N, class Run>
void ForEachRun(const Nest<N>& nest, int64_t begin, int64_t end, Run&& run) {
  const int inner = nest.depth - 1;
  Offsets<N> offsets = nest.At(begin);
  if (inner == 0) {
    if (begin < end) run(std::as_const(offsets), end - begin);
    return;
  }
  PerAxis counters = {};
  for (int64_t level = inner, rest = begin; level >= 0; rest /= nest.loops[level--].size) {
    counters[level] = rest % nest.loops[level].size;
  }
  while (begin < end) {
    const int64_t count = std::min(end - begin, nest.loops[inner].size - counters[inner]);
    run(std::as_const(offsets), count);
    begin += count;
    for (int level = inner; level >= 0; --level) {
      if (level < inner && ++counters[level] < nest.loops[level].size) {
        nest.Step(offsets, level, 1);
        break;
      }
      nest.Step(offsets, level, level < inner ? 1 - counters[level] : -counters[level]);
      counters[level] = 0;
    }
  }
}

// Calls visit(offsets) for each of the iterations [begin, end).
template <size_t N, class Visit>
void ForEach(const Nest<N>& nest, int64_t begin, int64_t end, Visit&& visit) {
  ForEachRun(nest, begin, end, [&](Offsets<N> offsets, int64_t count) {
    for (; count > 0; --count, nest.Step(offsets, nest.depth - 1, 1)) visit(std::as_const(offsets));
  });
}

}  // namespace foothill
