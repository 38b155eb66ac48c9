#include "cuda/linalg/cusolver.h"

#include <cusolverDn.h>
#include <dlfcn.h>

#include <mutex>

#include "cuda/device/check.h"
#include "runtime/once.h"

namespace foothill::cuda {
namespace {

// Found wherever the loader looks, or in the toolkit that the module was built with.
void* Library() {
  static void* const library = [] {
    const std::string name = fmt::format("libcusolver.so.{}", CUSOLVER_VER_MAJOR);
    void* opened = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (opened == nullptr)
      opened = dlopen((FOOTHILL_CUSOLVER_FOLDER "/" + name).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (opened == nullptr)
      Fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
           "matrices of this size need cuSOLVER, which cannot be loaded: {}", dlerror());
    return opened;
  }();
  return library;
}

// One of cuSOLVER's functions. Calling it checks its status.
template <class Signature>
class Function {
 public:
  explicit Function(const char* name)
      : name_(name), function_(reinterpret_cast<Signature*>(dlsym(Library(), name))) {
    if (function_ == nullptr) Fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "this cuSOLVER has no {}", name);
  }

  template <class... Arguments>
  void operator()(Arguments... arguments) const {
    CheckStatus(function_(arguments...));
  }

  // For a size query, whose only invalid value here is a shape that is too large.
  template <class... Arguments>
  bool Accepts(Arguments... arguments) const {
    const cusolverStatus_t status = function_(arguments...);
    if (status == CUSOLVER_STATUS_INVALID_VALUE) return false;
    CheckStatus(status);
    return true;
  }

 private:
  void CheckStatus(cusolverStatus_t status) const {
    if (status == CUSOLVER_STATUS_SUCCESS) return;
    Fail(
        status == CUSOLVER_STATUS_ALLOC_FAILED ? ACL_ERROR_RT_MEMORY_ALLOCATION : ACL_ERROR_RT_INTERNAL_ERROR,
        "{} failed with cuSOLVER status {}", name_, static_cast<int>(status));
  }

  const char* name_;
  Signature* function_;
};

#define FOOTHILL_CUSOLVER(name) Function<decltype(cusolverDn##name)>("cusolverDn" #name)

template <class T>
struct Routines;

#define FOOTHILL_ROUTINES(Ours, Theirs, letter)                                                     \
  template <>                                                                                       \
  struct Routines<Ours> {                                                                           \
    using Element = Theirs;                                                                         \
    static auto Cast(void* array) { return static_cast<Element*>(array); }                          \
    static auto BatchedJacobi() { return FOOTHILL_CUSOLVER(letter##gesvdjBatched); }                \
    static auto BatchedJacobiSize() { return FOOTHILL_CUSOLVER(letter##gesvdjBatched_bufferSize); } \
    static auto Jacobi() { return FOOTHILL_CUSOLVER(letter##gesvdj); }                              \
    static auto JacobiSize() { return FOOTHILL_CUSOLVER(letter##gesvdj_bufferSize); }               \
    static auto Qr() { return FOOTHILL_CUSOLVER(letter##gesvd); }                                   \
    static auto QrSize() { return FOOTHILL_CUSOLVER(letter##gesvd_bufferSize); }                    \
  };

FOOTHILL_ROUTINES(float, float, S)
FOOTHILL_ROUTINES(double, double, D)
FOOTHILL_ROUTINES(Complex<float>, cuComplex, C)
FOOTHILL_ROUTINES(Complex<double>, cuDoubleComplex, Z)

// Never destroyed, since that would wait for every stream: a stream hands its own on to a later one.
struct Handles {
  Handles() {
    FOOTHILL_CUSOLVER(Create)(&solver);
    // The defaults are a tolerance of machine precision, 100 sweeps, and sorted singular values.
    FOOTHILL_CUSOLVER(CreateGesvdjInfo)(&jacobi);
  }

  cusolverDnHandle_t solver = nullptr;
  gesvdjInfo_t jacobi = nullptr;
};

const Handles& HandlesOf(const StreamResources& resources) {
  if (!*resources.solver) *resources.solver = std::make_shared<Handles>();
  const auto& handles = *static_cast<Handles*>(resources.solver->get());
  FOOTHILL_CUSOLVER(SetStream)(handles.solver, resources.stream);
  return handles;
}

template <class T>
cusolverEigMode_t Job(const PackedSvds<T>& packed) {
  return packed.with_vectors ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR;
}

template <class T>
bool IsThin(const PackedSvds<T>& packed) {
  return packed.u_columns == packed.columns;
}

// Phase one has no stream, so sizes are asked of these.
struct SizingHandles : Handles {
  std::mutex mutex;
};

}  // namespace

template <class T>
int Cusolver<T>::JacobiWorkElements(const PackedSvds<T>& packed, int count) {
  using R = Routines<T>;
  auto& handles = Immortal<SizingHandles>();
  const std::lock_guard lock(handles.mutex);
  const int m = packed.rows;
  const int n = packed.columns;
  int elements = 0;
  const bool accepted =
      packed.batched()
          ? R::BatchedJacobiSize().Accepts(handles.solver, Job(packed), m, n, nullptr, m, nullptr, nullptr, m,
                                           nullptr, n, &elements, handles.jacobi, count)
          : R::JacobiSize().Accepts(handles.solver, Job(packed), IsThin(packed), m, n, nullptr, m, nullptr,
                                    nullptr, m, nullptr, n, &elements, handles.jacobi);
  return accepted ? elements : 0;
}

template <class T>
int Cusolver<T>::QrWorkElements(const PackedSvds<T>& packed) {
  auto& handles = Immortal<SizingHandles>();
  const std::lock_guard lock(handles.mutex);
  int elements = 0;
  return Routines<T>::QrSize().Accepts(handles.solver, packed.rows, packed.columns, &elements) ? elements : 0;
}

template <class T>
void Cusolver<T>::SolveByJacobi(const PackedSvds<T>& packed, int count, const StreamResources& resources) {
  using R = Routines<T>;
  const Handles& handles = HandlesOf(resources);
  const int m = packed.rows;
  const int n = packed.columns;
  if (packed.batched()) {
    return R::BatchedJacobi()(handles.solver, Job(packed), m, n, R::Cast(packed.a), m, packed.sigma,
                              R::Cast(packed.u), m, R::Cast(packed.v), n, R::Cast(packed.work),
                              packed.work_elements, packed.info, handles.jacobi, count);
  }
  for (int matrix = 0; matrix < count; ++matrix) {
    const PackedSvds<T> one = packed.From(matrix);
    R::Jacobi()(handles.solver, Job(one), IsThin(one), m, n, R::Cast(one.a), m, one.sigma, R::Cast(one.u), m,
                R::Cast(one.v), n, R::Cast(one.work), one.work_elements, one.info, handles.jacobi);
  }
}

template <class T>
void Cusolver<T>::SolveByQr(const PackedSvds<T>& packed, const StreamResources& resources) {
  using R = Routines<T>;
  const signed char job = !packed.with_vectors ? 'N' : IsThin(packed) ? 'S' : 'A';
  const int m = packed.rows;
  const int n = packed.columns;
  R::Qr()(HandlesOf(resources).solver, job, job, m, n, R::Cast(packed.a), m, packed.sigma, R::Cast(packed.u),
          m, R::Cast(packed.v), n, R::Cast(packed.work), packed.work_elements, packed.real_work, packed.info);
}

template struct Cusolver<float>;
template struct Cusolver<double>;
template struct Cusolver<Complex<float>>;
template struct Cusolver<Complex<double>>;

}  // namespace foothill::cuda
