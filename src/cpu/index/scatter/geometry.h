// Where a scatter's index values can lead. The value is one scalar, so the order of the updates never
// matters, and the axes are put in the order that suits memory.
#pragma once

#include <cstdint>

#include "core/layout.h"
#include "kernels/index/scatter.h"

namespace foothill::cpu::scatter {

// A target is the place of an element of `out`, counted in elements from the lowest that any index could
// name. A slab is the part of `out` that lies at one position of the axes outside `axis` in memory: the
// indices at that position name nothing else.
struct Geometry {
  enum Walked { kOut, kIndex };

  // The index is not empty, and neither is `self`.
  explicit Geometry(const ScatterKernel& kernel);

  int64_t count() const { return walk.count; }
  int64_t per_slab() const { return walk.count / slabs.count; }

  // How many slabs start below this target.
  int64_t SlabsBelow(int64_t target) const;

  // Through the index slab by slab, and within a slab as it lies in memory. Of `out`, it steps from one
  // fiber to another: the index value supplies the rest.
  Nest<2> walk;
  Nest<1> slabs;  // Their first targets, which ascend.
  int64_t slab_span = 1;
  int64_t span = 1;      // All targets are below it.
  bool is_dense = true;  // Whether each number below `span` is the target of just one element.
  int64_t limit;         // All good index values are below it.
  int64_t axis_stride;
  int64_t origin = 0;      // The target of index value 0 in the first fiber.
  Offsets<2> starts = {};  // Of target 0 and of the walk, in elements from each view's first.
};

}  // namespace foothill::cpu::scatter
