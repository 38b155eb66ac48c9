#include "cpu/linalg/blas.h"

#include <pthread.h>

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "core/error.h"
#include "runtime/immortal.h"

// Fortran passes everything by address, and then the length of each string.
template <class Real>
using FortranBdsdc = void(const char* uplo, const char* compq, const int32_t* n, Real* d, Real* e, Real* u,
                          const int32_t* ldu, Real* vt, const int32_t* ldvt, Real* q, int32_t* iq, Real* work,
                          int32_t* iwork, int32_t* info, size_t, size_t);

template <class Real>
using FortranGemm = void(const char* transa, const char* transb, const int32_t* m, const int32_t* n,
                         const int32_t* k, const Real* alpha, const Real* a, const int32_t* lda,
                         const Real* b, const int32_t* ldb, const Real* beta, Real* c, const int32_t* ldc,
                         size_t, size_t);

extern "C" {
FortranGemm<float> sgemm_;
FortranGemm<double> dgemm_;
void dlasd4_(const int32_t* n, const int32_t* i, const double* d, const double* z, double* delta,
             const double* rho, double* sigma, double* work, int32_t* info);
FortranBdsdc<float> sbdsdc_;
FortranBdsdc<double> dbdsdc_;

// Null with any other vendor.
[[gnu::weak]] char* openblas_get_config();
[[gnu::weak]] int openblas_get_num_threads();
[[gnu::weak]] void openblas_set_num_threads(int count);
}

namespace foothill::cpu {
namespace {

// OpenBLAS has one thread count for the process. It is held at 1 while any of our threads is inside, since
// more would fight our pool and change the bits. A fork waits until none is inside, or the child would
// inherit the wrong count, and perhaps a lock of OpenBLAS's that nobody will release.
class Turnstile {
 public:
  Turnstile() { pthread_atfork(BeforeFork, AfterForkInParent, AfterForkInChild); }

  void lock() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return forks_ == 0 && inside_ < kMostInside; });
    if (closed_) Fail(ACL_ERROR_RT_INTERNAL_ERROR, "the process is exiting, and its BLAS has been shut down");
    if (inside_++ > 0 || openblas_get_num_threads == nullptr) return;
    users_threads_ = openblas_get_num_threads();
    if (users_threads_ != 1) openblas_set_num_threads(1);
  }

  void unlock() {
    const std::lock_guard lock(mutex_);
    if (--inside_ == 0 && users_threads_ != 1) openblas_set_num_threads(users_threads_);
    changed_.notify_all();
  }

  void Close() {
    std::unique_lock lock(mutex_);
    closed_ = true;
    changed_.wait(lock, [this] { return inside_ == 0; });
  }

 private:
  // OpenBLAS has a fixed table of buffers, 50 at the least, and prints or exits when its callers need more.
  static constexpr int kMostInside = 32;

  static void BeforeFork() {
    auto& self = Immortal<Turnstile>();
    std::unique_lock lock(self.mutex_);
    ++self.forks_;
    self.changed_.wait(lock, [&] { return self.inside_ == 0; });
    --self.forks_;
    lock.release();
  }

  static void AfterForkInParent() {
    auto& self = Immortal<Turnstile>();
    self.changed_.notify_all();
    self.mutex_.unlock();
  }

  // The old condition variable may count waiters that no longer exist, so it is overwritten.
  static void AfterForkInChild() {
    auto& self = Immortal<Turnstile>();
    new (&self.changed_) std::condition_variable();
    self.forks_ = 0;
    self.mutex_.unlock();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  int inside_ = 0;
  int forks_ = 0;
  int users_threads_ = 1;
  bool closed_ = false;
};

// Made as the library loads, so that no fork can find it half made.
Turnstile& turnstile = Immortal<Turnstile>();

// OpenBLAS's own destructor, which runs after this one, unmaps the buffers that a queued SVD may be using.
[[gnu::destructor]] void LeaveBlasAtExit() { turnstile.Close(); }

template <class Real, class Single, class Double>
auto* Choose(Single* for_float, Double* for_double) {
  return std::get < sizeof(Real) == 4 ? 0 : 1 > (std::pair(for_float, for_double));
}

}  // namespace

std::string BlasName() {
  return openblas_get_config != nullptr ? openblas_get_config() : "a LAPACK other than OpenBLAS";
}

template <class Real>
bool Bdsdc(const BdsdcArguments<Real>& arguments) {
  const auto& [n, diagonal, above, u, v_transposed, stride, reals, integers] = arguments;
  const int32_t leading = std::max(stride, 1);
  int32_t info = 0;
  const std::lock_guard turn(turnstile);
  Choose<Real>(sbdsdc_, dbdsdc_)("U", u != nullptr ? "I" : "N", &n, diagonal, above, u, &leading,
                                 v_transposed, &leading, nullptr, nullptr, reals, integers, &info, size_t{1},
                                 size_t{1});
  return info == 0;
}

// It calls no BLAS, so it needs no turn.
std::optional<double> FindRoot(const SecularEquation& equation, int32_t index, double* differences,
                               double* sums) {
  const int32_t number = index + 1;
  int32_t info = 0;
  double root = 0;
  dlasd4_(&equation.count, &number, equation.poles, equation.residues, differences, &equation.rho, &root,
          sums, &info);
  if (equation.count == 1) {  // LAPACK gives ones.
    differences[0] = -root;
    sums[0] = root;
  }
  return info == 0 && std::isfinite(root) ? std::optional(root) : std::nullopt;
}

template <class Real>
void Multiply(const ProductShape& shape, const Real* a, const Real* b, Real* c) {
  // A small product is done before BLAS would have taken its locks.
  constexpr int64_t kFewestForBlas = 2048;
  if (shape.rows * shape.terms * shape.columns < kFewestForBlas) {
    for (int64_t i = 0; i < shape.rows; ++i, a += shape.stride, c += shape.stride) {
      std::fill_n(c, shape.columns, Real{0});
      for (int64_t k = 0; k < shape.terms; ++k) {
        for (int64_t j = 0; j < shape.columns; ++j) c[j] += a[k] * b[k * shape.stride + j];
      }
    }
    return;
  }
  const auto rows = static_cast<int32_t>(shape.rows);
  const auto terms = static_cast<int32_t>(shape.terms);
  const auto columns = static_cast<int32_t>(shape.columns);
  const auto stride = static_cast<int32_t>(shape.stride);
  const Real one = 1;
  const Real zero = 0;
  const std::lock_guard turn(turnstile);
  // To column-major BLAS, this is C^T = B^T A^T.
  Choose<Real>(sgemm_, dgemm_)("N", "N", &columns, &rows, &terms, &one, b, &stride, a, &stride, &zero, c,
                               &stride, 1, 1);
}

template void Multiply(const ProductShape&, const float*, const float*, float*);
template void Multiply(const ProductShape&, const double*, const double*, double*);
template bool Bdsdc(const BdsdcArguments<float>&);
template bool Bdsdc(const BdsdcArguments<double>&);

}  // namespace foothill::cpu
