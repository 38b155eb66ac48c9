// What rows share, in drawing arguments and in oracles.
#pragma once

#include "ops/table/row.h"

namespace foothill::test {

// Every real type but BOOL; and BOOL with the integers.
Types NumberTypes();
Types IntegralTypes();
Types IntegerTypes();
// Those whose order DOUBLE or INT64 keeps.
Types OrderedTypes();
Types Joined(Types first, const Types& second);

// The trial's first tensor, perhaps with another shape.
HostTensor Self(Random& random, const Trial& trial);
HostTensor Self(Random& random, const Trial& trial, const Shape& shape);

// The trial's type, or in a mixed trial perhaps another of these.
aclDataType SecondType(Random& random, const Trial& trial, const Types& types);
// A shape that broadcasts to the trial's.
Shape SecondShape(Random& random, const Trial& trial);
// A scalar to store in a tensor of the trial's type.
Value FillValue(Random& random, const Trial& trial);

// The trial's shape, with leading axes added or merged to bring its rank within bounds.
Shape WithRank(const Shape& shape, size_t least, size_t most = 8);
// The same, but if it is empty on any of its last `filled` axes, the first is empty instead.
Shape ImageShape(const Trial& trial, size_t least, size_t most, size_t filled);
// The trial's dim, within that shape.
int64_t DimIn(const Shape& shape, int64_t dim);
// The same, counted from the front.
size_t AxisOf(const Shape& shape, int64_t dim);

Shape BroadcastShape(Shape a, Shape b);
HostTensor Expanded(const HostTensor& source, const Shape& shape);

// A tensor of `shape`. find(position) turns each element's position into its source's, or returns false for
// `fill`, which is then a scalar.
HostTensor Rearranged(const HostTensor& source, const Shape& shape,
                      const std::function<bool(Shape& position)>& find, const HostTensor& fill = {});

// An operator that takes any type, and gives one tensor exactly. `draw` leaves that output out.
Behaviour Moves(const std::function<Values(Random& random, const Trial& trial)>& draw,
                const std::function<HostTensor(const Values& arguments)>& result,
                int64_t workspace_bytes = 0);

}  // namespace foothill::test
