// foothill._native. Each function makes its results and calls an operator; foothill/__init__.py gives it
// its Python signature.
#include "aclnnop/aclnn_scatter.h"
#include "aclnnop/aclnn_stateless_exponential.h"
#include "aclnnop/aclnn_svd.h"
#include "call.h"
#include "kernels/convert.h"
#include "ops/lenient.h"
#include "runtime/settings.h"
#include "version.h"

namespace foothill::python {
namespace {

aclTensor DenseTensor(std::span<const int64_t> shape, DType dtype, void* data) {
  return {shape, nullptr, 0, dtype, ACL_FORMAT_ND, {}, data};
}

nb::tuple Sort(nb::handle input, nb::handle dim, bool descending, nb::handle values_out,
               nb::handle indices_out) {
  Array self(input, "input");
  Array values(values_out, "out[0]", self, self.dtype(), self.shape());
  Array indices(indices_out, "out[1]", self, DType::kInt64, self.shape());
  Call(lenient::SortPhaseOne, self.tensor(), true, ToDim(dim), descending, values.tensor(), indices.tensor());
  return nb::make_tuple(values.Finish(), indices.Finish());
}

nb::object Range(nb::handle start, nb::handle end, nb::handle step, nb::handle example, nb::handle out) {
  const aclScalar first = ToScalar(start, "start");
  const aclScalar last = ToScalar(end, "end");
  const aclScalar stride = ToScalar(step, "step");
  Shape shape{.rank = 1};
  Check(lenient::RangeLength(first.value, last.value, stride.value, shape[0]));
  const Array like(example, out.is_none() ? "dtype" : "out");
  Array result(out, "out", like, like.dtype(), shape);
  Call(lenient::RangePhaseOne, &first, &last, &stride, result.tensor());
  return result.Finish();
}

nb::object ScatterValue(nb::handle input, nb::handle dim, nb::handle index, nb::handle value, int64_t reduce,
                        nb::handle out) {
  Array self(input, "input");
  Array targets(index, "index");
  const aclScalar scalar = ToScalar(value, "value");
  Array result(out, "out", self, self.dtype(), self.shape());
  Call(aclnnScatterValueGetWorkspaceSize, self.tensor(), ToDim(dim), targets.tensor(), &scalar, reduce,
       result.tensor());
  return result.Finish();
}

nb::object ScatterValueInPlace(nb::handle input, nb::handle dim, nb::handle index, nb::handle value,
                               int64_t reduce) {
  Array self(input, "input", Access::kWrite);
  Array targets(index, "index");
  const aclScalar scalar = ToScalar(value, "value");
  Call(aclnnInplaceScatterValueGetWorkspaceSize, self.tensor(), ToDim(dim), targets.tensor(), &scalar,
       reduce);
  return self.Finish();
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
  Call(aclnnStatelessExponentialTensorGetWorkspaceSize, self.tensor(), seed_tensor, offset_tensor, 0,
       ValueAs<double>(rate));
  return self.Finish();
}

// Calls visit(element, position) in row-major order.
template <class T, class Visit>
void VisitElements(const View& view, T* first, const Visit& visit, int64_t& position, int axis = 0) {
  for (int64_t i = 0; i < view.shape[axis]; ++i) {
    T* element = first + i * view.strides[axis];
    if (axis + 1 < view.rank()) {
      VisitElements(view, element, visit, position, axis + 1);
    } else {
      visit(*element, position++);
    }
  }
}

// The same without the GIL, for an array whose type is one of `Types`.
template <class... Types, class Visit>
void ForEachElement(Array& array, const Visit& visit) {
  const aclTensor& tensor = *array.tensor();
  if (tensor.bytes.empty()) return;
  const auto address = reinterpret_cast<uintptr_t>(tensor.data.load());
  if (address == 0 || (address & tensor.misalignment) != 0)
    Raise(PyExc_ValueError, "out has data that is null or not aligned");
  WithoutGil([&]() noexcept {
    VisitTypeIn<Types...>(array.dtype(), [&]<class T>(T /*zero*/) {
      int64_t position = 0;
      VisitElements(tensor.view, reinterpret_cast<T*>(address), visit, position);
    });
  });
}

// The sizes and types of the factors of a batch of matrices.
struct Factoring {
  explicit Factoring(const Array& a) : shape(a.shape()), batch_rank(shape.rank - 2) {
    constexpr TypeSet kSvdTypes = kComplexTypes | TypeSet{DType::kFloat, DType::kDouble};
    if (!kSvdTypes.Has(a.dtype())) Raise(PyExc_TypeError, "A has type {}; expected {}", a.dtype(), kSvdTypes);
    if (batch_rank < 0) Raise(PyExc_ValueError, "A has shape {}; expected rank 2 to {}", shape, kMaxRank);
    m = shape[batch_rank];
    n = shape[batch_rank + 1];
    k = std::min(m, n);
    real = AlignmentOf(a.dtype()) == sizeof(float) ? DType::kFloat : DType::kDouble;
  }

  Shape Batch(std::initializer_list<int64_t> last) const { return shape.Leading(batch_rank, last); }

  Shape shape;
  int batch_rank;
  int64_t m = 0, n = 0, k = 0;
  DType real = DType::kFloat;
};

// The operator's sigma has the input's type, so a complex one goes through a temporary.
void Factor(Array& a, bool full_matrices, Array& s, aclTensor* u, aclTensor* v) {
  const auto run = [&](aclTensor* sigma) {
    const bool with_vectors = u != nullptr;
    Call(aclnnSvdGetWorkspaceSize, a.tensor(), full_matrices, with_vectors, sigma, with_vectors ? u : sigma,
         with_vectors ? v : sigma);
  };
  if (s.dtype() == a.dtype()) return run(s.tensor());
  aclTensor sigma = DenseTensor(s.shape().Span(), a.dtype(), nullptr);
  const Memory pairs = Allocate(sigma.bytes.end);
  sigma.data = pairs.get();
  run(&sigma);
  ForEachElement<float, double>(
      s, [&]<class Real>(Real& value, int64_t i) { value = static_cast<const Real*>(pairs.get())[2 * i]; });
}

void FillWithIdentities(Array& matrices) {
  const int64_t n = matrices.shape().Span().back();
  ForEachElement<float, double, Complex<float>, Complex<double>>(
      matrices, [n]<class T>(T& value, int64_t i) { value = Convert<T>(i / n % n == i % n ? 1.0 : 0.0); });
}

nb::tuple Svd(nb::handle input, bool full_matrices, nb::handle u_out, nb::handle s_out, nb::handle vh_out) {
  Array a(input, "A");
  const Factoring f(a);
  Array u(u_out, "out[0]", a, a.dtype(), f.Batch({f.m, full_matrices ? f.m : f.k}));
  Array s(s_out, "out[1]", a, f.real, f.Batch({f.k}));
  Array vh(vh_out, "out[2]", a, a.dtype(), f.Batch({full_matrices ? f.n : f.k, f.n}));
  if (a.shape().Count() == 0) {
    FillWithIdentities(u);
    FillWithIdentities(vh);
  } else {
    // V goes into Vh's transpose, and is conjugated there.
    View transposed = vh.tensor()->view;
    std::swap(transposed.shape[f.batch_rank], transposed.shape[f.batch_rank + 1]);
    std::swap(transposed.strides[f.batch_rank], transposed.strides[f.batch_rank + 1]);
    aclTensor v(transposed.shape.Span(), transposed.strides.data(), 0, a.dtype(), ACL_FORMAT_ND, {},
                vh.tensor()->data);
    Factor(a, full_matrices, s, u.tensor(), &v);
    if (kComplexTypes.Has(a.dtype()))
      ForEachElement<Complex<float>, Complex<double>>(vh, [](auto& value, int64_t) { value.im = -value.im; });
  }
  return nb::make_tuple(u.Finish(), s.Finish(), vh.Finish());
}

nb::object SingularValues(nb::handle input, nb::handle out) {
  Array a(input, "A");
  const Factoring f(a);
  Array s(out, "out", a, f.real, f.Batch({f.k}));
  if (a.shape().Count() > 0) Factor(a, false, s, nullptr, nullptr);
  return s.Finish();
}

// Any argument may be None, which the function itself takes or refuses.
template <class Result, class... Parameters>
void Define(nb::module_& module, const char* name, Result (*function)(Parameters...)) {
  module.def(name, function, (static_cast<void>(sizeof(Parameters)), nb::arg().none())...);
}

void Translate(const std::exception_ptr& failure, void* /*payload*/) {
  try {
    std::rethrow_exception(failure);
  } catch (const Error& error) {
    PyErr_SetString(ExceptionFor(error.code(), error.what()), error.what());
  }
}

void DefineModule(nb::module_& module) {
  UseOnlyKernelSettings();
  ImportPeers();
  nb::register_exception_translator(Translate);
  module.attr("version") = kVersion;
  Define(module, "exponential_", ExponentialInPlace);
  Define(module, "range", Range);
  Define(module, "scatter_value", ScatterValue);
  Define(module, "scatter_value_", ScatterValueInPlace);
  Define(module, "singular_values", SingularValues);
  Define(module, "sort", Sort);
  Define(module, "svd", Svd);
}

}  // namespace
}  // namespace foothill::python

NB_MODULE(_native, module) { foothill::python::DefineModule(module); }
