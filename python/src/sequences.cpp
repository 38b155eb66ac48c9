// Evenly spaced numbers, and random ones.
#include "arguments.h"
#include "call.h"
#include "core/convert.h"
#include "module.h"

namespace foothill::python {
namespace {

struct Counting {
  decltype(&DirectCalls::range_length) length;
  decltype(&DirectCalls::range) phase_one;
  const char* type_for_integers;  // The result's, if the three numbers are integers and no type is given.
};

constexpr Counting kArange{&DirectCalls::arange_length, &DirectCalls::arange, "int64"};
constexpr Counting kRange{&DirectCalls::range_length, &DirectCalls::range, "float32"};

template <const Counting& kCounting>
nb::object Count(nb::handle start, nb::handle end, nb::handle step, nb::handle dtype, nb::handle out) {
  const aclScalar first = ToScalar(start, "start");
  const aclScalar last = ToScalar(end, "end");
  const aclScalar stride = ToScalar(step, "step");
  Shape shape{.rank = 1};
  const auto measure = [&] {
    return (Library().*kCounting.length)(first.value, last.value, stride.value, shape[0]);
  };
  Library().Make(std::cref(measure));
  const auto is_integer = [](const aclScalar& scalar) { return kIntegralTypes.Has(scalar.value.dtype); };
  const char* usual =
      is_integer(first) && is_integer(last) && is_integer(stride) ? kCounting.type_for_integers : "float32";
  const Array like = !dtype.is_none() ? Array(ExampleOf(dtype), "dtype")
                     : !out.is_none() ? Array(out, "out")
                                      : Array(ExampleOf(nb::str(usual)), "dtype");
  Array result(out, "out", like, like.dtype(), shape);
  Call(Library().*kCounting.phase_one, &first, &last, &stride, result.tensor());
  return result.Finish();
}

nb::object ExponentialInPlace(nb::handle input, nb::handle lambd, nb::handle seed, nb::handle offset) {
  Array self(input, "input", Access::kWrite);
  const Scalar rate = ToScalar(lambd, "lambd").value;
  if (!kRealTypes.Has(rate.dtype)) Raise(PyExc_TypeError, "lambd is {}; expected a real number", rate);
  auto seed_word = IntegerScalar(seed, "seed").Get<int64_t>();
  auto offset_word = IntegerScalar(offset, "offset").Get<int64_t>();
  // Made once. Phase one takes their addresses before the GIL is released, so threads can share them.
  static constexpr int64_t kOne[] = {1};
  static auto* const seed_tensor = new aclTensor(DenseTensor(kOne, DType::kInt64, nullptr));
  static auto* const offset_tensor = new aclTensor(DenseTensor(kOne, DType::kInt64, nullptr));
  seed_tensor->data.store(&seed_word, std::memory_order_relaxed);
  offset_tensor->data.store(&offset_word, std::memory_order_relaxed);
  Call(Library().exponential, self.tensor(), seed_tensor, offset_tensor, 0, ValueAs<double>(rate));
  return self.Finish();
}

}  // namespace

void DefineSequences(nb::module_& module) {
  Define(module, "arange", Count<kArange>);
  Define(module, "exponential_", ExponentialInPlace);
  Define(module, "range", Count<kRange>);
}

}  // namespace foothill::python
