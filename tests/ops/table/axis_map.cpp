#include "ops/table/axis_map.h"

namespace foothill::test {

Shape MappedShape(Shape shape, const AxisMaps& maps) {
  size_t axis = shape.size() - maps.size();
  for (const AxisMap& map : maps) shape[axis++] = map.targets;
  return shape;
}

Field Mapped(Field field, const AxisMaps& maps) {
  int64_t axis = std::ssize(field.shape()) - std::ssize(maps);
  for (const AxisMap& map : maps) {
    Shape shape = field.shape();
    shape[axis] = map.targets;
    Field result(shape);
    const Fibers from(field.shape(), axis);
    const Fibers to(shape, axis++);
    for (int64_t fiber = 0; fiber < to.count && result.size() > 0; ++fiber) {
      for (const auto& [target, source, weight] : map.terms)
        result[to.At(fiber, target)] = result[to.At(fiber, target)] + weight * field[from.At(fiber, source)];
    }
    field = result;
  }
  return field;
}

Field MappedBack(const Field& field, AxisMaps maps) {
  for (AxisMap& map : maps) {
    std::swap(map.sources, map.targets);
    for (AxisMap::Term& term : map.terms) std::swap(term.source, term.target);
  }
  return Mapped(field, maps);
}

}  // namespace foothill::test
