#include "cuda/linalg/cusolver.h"

#include <cusolverDn.h>
#include <dlfcn.h>

#include <limits>
#include <mutex>
#include <vector>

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
    if (status == CUSOLVER_STATUS_INVALID_VALUE || status == CUSOLVER_STATUS_NOT_SUPPORTED) return false;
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

template <class Wide>
struct Routines;

template <>
struct Routines<double> {
  static constexpr cudaDataType kType = CUDA_R_64F;
  static double* Cast(double* array) { return array; }
  static auto Qr() { return FOOTHILL_CUSOLVER(Dgesvd); }
  static auto QrSize() { return FOOTHILL_CUSOLVER(Dgesvd_bufferSize); }
};

template <>
struct Routines<Complex<double>> {
  static constexpr cudaDataType kType = CUDA_C_64F;
  static cuDoubleComplex* Cast(void* array) { return static_cast<cuDoubleComplex*>(array); }
  static auto Qr() { return FOOTHILL_CUSOLVER(Zgesvd); }
  static auto QrSize() { return FOOTHILL_CUSOLVER(Zgesvd_bufferSize); }
};

// Never destroyed, since that would wait for every stream: a stream hands its own on to a later one.
struct Handles {
  Handles() {
    FOOTHILL_CUSOLVER(Create)(&solver);
    FOOTHILL_CUSOLVER(CreateParams)(&parameters);
  }

  cusolverDnHandle_t solver = nullptr;
  cusolverDnParams_t parameters = nullptr;
};

const Handles& HandlesOf(const StreamResources& resources) {
  if (!*resources.solver) *resources.solver = std::make_shared<Handles>();
  const auto& handles = *static_cast<Handles*>(resources.solver->get());
  FOOTHILL_CUSOLVER(SetStream)(handles.solver, resources.stream);
  return handles;
}

template <class Wide>
bool IsThin(const PackedSvd<Wide>& packed) {
  return packed.u_columns == packed.columns;
}

// Calls `function` with the arguments that the polar method and its size query share, and then with `rest`.
template <class Wide>
auto WithPolarArguments(const auto& function, const Handles& handles, const PackedSvd<Wide>& packed,
                        auto... rest) {
  constexpr cudaDataType kType = Routines<Wide>::kType;
  const int m = packed.rows;
  const int n = packed.columns;
  return function(handles.solver, handles.parameters,
                  packed.with_vectors ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR, IsThin(packed),
                  m, n, kType, packed.a, m, CUDA_R_64F, packed.sigma, kType, packed.u, m, kType, packed.v, n,
                  kType, rest...);
}

struct PolarBytes {
  size_t on_device = 0;
  size_t on_host = 0;
};

template <class Wide>
PolarBytes PolarBytesOf(const Handles& handles, const PackedSvd<Wide>& packed) {
  const auto accepts = [](auto... arguments) {
    return FOOTHILL_CUSOLVER(Xgesvdp_bufferSize).Accepts(arguments...);
  };
  PolarBytes bytes;
  return WithPolarArguments(accepts, handles, packed, &bytes.on_device, &bytes.on_host) ? bytes
                                                                                        : PolarBytes();
}

// Phase one has no stream, so sizes are asked of these.
struct SizingHandles : Handles {
  std::mutex mutex;
};

}  // namespace

template <class Wide>
int64_t Cusolver<Wide>::PolarWorkBytes(const PackedSvd<Wide>& packed) {
  auto& handles = Immortal<SizingHandles>();
  const std::lock_guard lock(handles.mutex);
  return static_cast<int64_t>(PolarBytesOf(handles, packed).on_device);
}

template <class Wide>
int Cusolver<Wide>::QrWorkElements(const PackedSvd<Wide>& packed) {
  auto& handles = Immortal<SizingHandles>();
  const std::lock_guard lock(handles.mutex);
  int elements = 0;
  return Routines<Wide>::QrSize().Accepts(handles.solver, packed.rows, packed.columns, &elements) ? elements
                                                                                                  : 0;
}

template <class Wide>
double Cusolver<Wide>::SolveByPolar(const PackedSvd<Wide>& packed, const StreamResources& resources) {
  const Handles& handles = HandlesOf(resources);
  std::vector<std::byte> host_work(PolarBytesOf(handles, packed).on_host);
  double disturbance = 0;
  WithPolarArguments(FOOTHILL_CUSOLVER(Xgesvdp), handles, packed, packed.work, packed.polar_bytes,
                     host_work.data(), host_work.size(), packed.info, &disturbance);
  int info = 0;
  Check(cudaMemcpyAsync(&info, packed.info, sizeof(info), cudaMemcpyDeviceToHost, resources.stream),
        "cudaMemcpyAsync");
  Check(cudaStreamSynchronize(resources.stream), "cudaStreamSynchronize");
  return info == 0 ? disturbance : std::numeric_limits<double>::infinity();
}

template <class Wide>
void Cusolver<Wide>::SolveByQr(const PackedSvd<Wide>& packed, const StreamResources& resources) {
  using R = Routines<Wide>;
  const signed char job = !packed.with_vectors ? 'N' : IsThin(packed) ? 'S' : 'A';
  const int m = packed.rows;
  const int n = packed.columns;
  R::Qr()(HandlesOf(resources).solver, job, job, m, n, R::Cast(packed.a), m, packed.sigma, R::Cast(packed.u),
          m, R::Cast(packed.v), n, R::Cast(packed.work), packed.qr_elements, packed.real_work, packed.info);
}

template struct Cusolver<double>;
template struct Cusolver<Complex<double>>;

}  // namespace foothill::cuda
