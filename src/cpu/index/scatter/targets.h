// Checks index values, and turns them into targets.
#pragma once

#include <cstdint>

#include "cpu/index/scatter/geometry.h"
#include "plan/plan.h"

namespace foothill::cpu::scatter {

struct TargetReader {
  // Writes the targets of the walk's steps [begin, end), modulo the type's range, or reports a bad index.
  void Read(int64_t begin, int64_t end, uint32_t* targets) const;
  void Read(int64_t begin, int64_t end, uint64_t* targets) const;

  const ScatterKernel& kernel;
  const Frame& frame;
  const Geometry& geometry;
};

}  // namespace foothill::cpu::scatter
