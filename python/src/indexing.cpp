// Reading and writing the elements that an index or a mask names.
#include "arguments.h"
#include "call.h"
#include "module.h"

namespace foothill::python {
namespace {

nb::object Gather(nb::handle input, nb::handle dim, nb::handle index, nb::handle out) {
  Array self(input, "input");
  Array sources(index, "index");
  Array result(out, "out", self, self.dtype(), sources.shape());
  Call(Library().gather, self.tensor(), ToDim(dim), sources.tensor(), result.tensor());
  return result.Finish();
}

nb::object ScatterValue(nb::handle input, nb::handle dim, nb::handle index, nb::handle value, int64_t reduce,
                        nb::handle out) {
  Array self(input, "input");
  Array targets(index, "index");
  const aclScalar scalar = ToScalar(value, "value");
  Array result(out, "out", self, self.dtype(), self.shape());
  Call(Library().scatter, self.tensor(), ToDim(dim), targets.tensor(), &scalar, reduce, result.tensor());
  return result.Finish();
}

nb::object ScatterValueInPlace(nb::handle input, nb::handle dim, nb::handle index, nb::handle value,
                               int64_t reduce) {
  Array self(input, "input", Access::kWrite);
  Array targets(index, "index");
  const aclScalar scalar = ToScalar(value, "value");
  Call(Library().scatter_in_place, self.tensor(), ToDim(dim), targets.tensor(), &scalar, reduce);
  return self.Finish();
}

nb::object MaskedFill(nb::handle input, nb::handle mask, nb::handle value, nb::handle out) {
  Array self(input, "input");
  Array where(mask, "mask");
  const aclScalar scalar = ToScalar(value, "value");
  Array result(out, "out", self, self.dtype(), CommonShape(self, where));
  std::optional<Temporary> saved_mask;
  if (result.MayOverlap(where))
    Copy(where.tensor(), saved_mask.emplace(where.dtype(), where.shape()).tensor());
  // Checked before input is copied, so that a refusal writes nothing.
  const Prepared fill = Prepare(Library().masked_fill, result.tensor(),
                                saved_mask ? saved_mask->tensor() : where.tensor(), &scalar);
  const aclTensor source = self.ViewedAs(Broadcast(self.view(), result.shape()));
  Copy(&source, result.tensor());
  Run(fill);
  return result.Finish();
}

nb::object MaskedFillInPlace(nb::handle input, nb::handle mask, nb::handle value) {
  Array self(input, "input", Access::kWrite);
  Array where(mask, "mask");
  const aclScalar scalar = ToScalar(value, "value");
  Call(Library().masked_fill, self.tensor(), where.tensor(), &scalar);
  return self.Finish();
}

}  // namespace

void DefineIndexing(nb::module_& module) {
  Define(module, "gather", Gather);
  Define(module, "masked_fill", MaskedFill);
  Define(module, "masked_fill_", MaskedFillInPlace);
  Define(module, "scatter_value", ScatterValue);
  Define(module, "scatter_value_", ScatterValueInPlace);
}

}  // namespace foothill::python
