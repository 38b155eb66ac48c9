// Oracles of operators that are linear along each of a tensor's last axes.
#pragma once

#include "ops/table/field.h"

namespace foothill::test {

// Each target is a weighted sum of sources.
struct AxisMap {
  struct Term {
    int64_t target;
    int64_t source;
    Approx weight;
  };

  int64_t sources;
  int64_t targets;
  std::vector<Term> terms = {};
};
using AxisMaps = std::vector<AxisMap>;

Shape MappedShape(Shape shape, const AxisMaps& maps);
Field Mapped(Field field, const AxisMaps& maps);
// The gradient of that.
Field MappedBack(const Field& field, AxisMaps maps);

}  // namespace foothill::test
