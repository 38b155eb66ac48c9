// Putting elements in order, and finding the largest.
#include "arguments.h"
#include "call.h"
#include "core/layout.h"
#include "module.h"

namespace foothill::python {
namespace {

nb::tuple Sort(nb::handle input, nb::handle dim, bool descending, nb::handle values_out,
               nb::handle indices_out) {
  Array self(input, "input");
  Array values(values_out, "out[0]", self, self.dtype(), self.shape());
  Array indices(indices_out, "out[1]", self, DType::kInt64, self.shape());
  Call(Library().sort, self.tensor(), true, ToDim(dim), descending, values.tensor(), indices.tensor());
  return nb::make_tuple(values.Finish(), indices.Finish());
}

nb::object Argsort(nb::handle input, nb::handle dim, bool descending, nb::handle out) {
  Array self(input, "input");
  Array result(out, "out", self, DType::kInt64, self.shape());
  Call(Library().argsort, self.tensor(), ToDim(dim), descending, result.tensor());
  return result.Finish();
}

nb::tuple Topk(nb::handle input, nb::handle k, nb::handle dim, bool largest, nb::handle values_out,
               nb::handle indices_out) {
  Array self(input, "input");
  const int64_t count = ToInteger(k, "k");
  const int axis = ToAxis(dim, self);
  // The operator refuses a k that is out of range.
  const Shape shape = self.shape().With(axis, std::clamp<int64_t>(count, 0, self.shape()[axis]));
  Array values(values_out, "out[0]", self, self.dtype(), shape);
  Array indices(indices_out, "out[1]", self, DType::kInt64, shape);
  Call(Library().topk, self.tensor(), count, axis, largest, true, values.tensor(), indices.tensor());
  return nb::make_tuple(values.Finish(), indices.Finish());
}

// Without the axes that are reduced, or with 1 there.
Shape Reduced(const Shape& shape, AxisMask axes, bool keepdim) {
  Shape result;
  for (int axis = 0; axis < shape.rank; ++axis) {
    const bool is_reduced = (axes >> axis & 1) != 0;
    if (!is_reduced || keepdim) result.Append(is_reduced ? 1 : shape[axis]);
  }
  return result;
}

nb::object ArgMax(nb::handle input, nb::handle dim, bool keepdim, nb::handle out) {
  Array self(input, "input");
  const int axis = ToAxis(dim, self);
  Array result(out, "out", self, DType::kInt64, Reduced(self.shape(), AxisMask{1} << axis, keepdim));
  Call(Library().argmax, self.tensor(), axis, keepdim, result.tensor());
  return result.Finish();
}

// The elements, at least one, in row-major order as one fiber. They are copied only if they are not evenly
// spaced.
aclTensor Flatten(Array& array, std::optional<Temporary>& copy) {
  View fiber{.shape = {.rank = 1, .sizes = {array.shape().Count()}}};
  const Nest<1> nest = MakeNest<1>(array.shape(), {&array.view()}, Order::kLogical);
  fiber.strides[0] = nest.loops[0].strides[0];
  if (nest.depth == 1) return array.ViewedAs(fiber);
  copy.emplace(array.dtype(), array.shape());
  Copy(array.tensor(), copy->tensor());
  return DenseTensor(fiber.shape.Span(), array.dtype(), copy->data());
}

nb::object ArgMaxOfAll(nb::handle input, bool keepdim, nb::handle out) {
  Array self(input, "input");
  if (self.shape().Count() == 0)
    Raise(PyExc_IndexError, "input has shape {}; an empty array has no largest element", self.shape());
  Array result(out, "out", self, DType::kInt64, Reduced(self.shape(), ~AxisMask{0}, keepdim));
  std::optional<Temporary> copy;
  const aclTensor fiber = Flatten(self, copy);
  aclTensor position = result.ViewedAs({});
  Call(Library().argmax, &fiber, 0, false, &position);
  return result.Finish();
}

}  // namespace

void DefineSorting(nb::module_& module) {
  Define(module, "argmax", ArgMax);
  Define(module, "argmax_of_all", ArgMaxOfAll);
  Define(module, "argsort", Argsort);
  Define(module, "sort", Sort);
  Define(module, "topk", Topk);
}

}  // namespace foothill::python
