// The singular value decomposition, in NumPy's and PyTorch's form.
#include "call.h"
#include "core/convert.h"
#include "module.h"

namespace foothill::python {
namespace {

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
    Call(Library().svd, a.tensor(), full_matrices, with_vectors, sigma, with_vectors ? u : sigma,
         with_vectors ? v : sigma);
  };
  if (s.dtype() == a.dtype()) return run(s.tensor());
  Temporary sigma(a.dtype(), s.shape());
  run(sigma.tensor());
  ForEachElement<float, double>(
      s, [&]<class Real>(Real& value, int64_t i) { value = static_cast<const Real*>(sigma.data())[2 * i]; });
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
    View transposed = vh.view();
    std::swap(transposed.shape[f.batch_rank], transposed.shape[f.batch_rank + 1]);
    std::swap(transposed.strides[f.batch_rank], transposed.strides[f.batch_rank + 1]);
    aclTensor v = vh.ViewedAs(transposed);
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

}  // namespace

void DefineLinalg(nb::module_& module) {
  Define(module, "singular_values", SingularValues);
  Define(module, "svd", Svd);
}

}  // namespace foothill::python
