#include "cpu/svd/blas.h"

#include <pthread.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "runtime/immortal.h"

// Fortran passes everything by address, and then the length of each string.
template <class Real>
using FortranBdsdc = void(const char* uplo, const char* compq, const int32_t* n, Real* d, Real* e, Real* u,
                          const int32_t* ldu, Real* vt, const int32_t* ldvt, Real* q, int32_t* iq, Real* work,
                          int32_t* iwork, int32_t* info, size_t, size_t);

extern "C" {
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
    if (inside_++ > 0 || openblas_get_num_threads == nullptr) return;
    users_threads_ = openblas_get_num_threads();
    if (users_threads_ != 1) openblas_set_num_threads(1);
  }

  void unlock() {
    const std::lock_guard lock(mutex_);
    if (--inside_ == 0 && users_threads_ != 1) openblas_set_num_threads(users_threads_);
    changed_.notify_all();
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
};

// Made as the library loads, so that no fork can find it half made.
Turnstile& turnstile = Immortal<Turnstile>();

}  // namespace

std::string BlasName() {
  return openblas_get_config != nullptr ? openblas_get_config() : "a LAPACK other than OpenBLAS";
}

template <class Real>
bool Bdsdc(const BdsdcArguments<Real>& arguments) {
  const auto& [n, diagonal, above, u, v_transposed, stride, reals, integers] = arguments;
  const int32_t leading = std::max(stride, 1);
  const auto call = [](auto... all) {
    if constexpr (sizeof(Real) == 4) {
      sbdsdc_(all...);
    } else {
      dbdsdc_(all...);
    }
  };
  int32_t info = 0;
  const std::lock_guard turn(turnstile);
  call("U", u != nullptr ? "I" : "N", &n, diagonal, above, u, &leading, v_transposed, &leading, nullptr,
       nullptr, reals, integers, &info, size_t{1}, size_t{1});
  return info == 0;
}

template bool Bdsdc(const BdsdcArguments<float>&);
template bool Bdsdc(const BdsdcArguments<double>&);

}  // namespace foothill::cpu
