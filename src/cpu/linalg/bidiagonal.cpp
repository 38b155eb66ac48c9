#include "cpu/linalg/bidiagonal.h"

#include <atomic>

#include "cpu/device/thread_pool.h"
#include "cpu/linalg/qr_iteration.h"

namespace foothill::cpu::svd {
namespace {

// Elements in a cache line.
template <class Real>
constexpr int64_t kLine = 64 / sizeof(Real);

// The largest order at which QR iteration is done sooner than divide and conquer.
template <class Real>
constexpr int64_t kMostToIterate = sizeof(Real) == 4 ? 64 : 48;

// Threads share QR iteration by slices of the vectors' components, half of them in U and half in V. Each
// finds the same rotations for itself, so none waits for another.
template <class Real>
int SlicesFor(int64_t n, int workers) {
  constexpr int64_t kFewestLines = 4;
  const int64_t per_side = std::min<int64_t>(workers / 2, n / (kFewestLines * kLine<Real>));
  return per_side == 0 ? 1 : static_cast<int>(2 * per_side);
}

}  // namespace

template <class Real>
BidiagonalSvd<Real>::BidiagonalSvd(Scratch& scratch, int64_t n, bool with_vectors, int workers)
    : n_(n),
      with_vectors_(with_vectors),
      divides_(n > kMostToIterate<Real>),
      slices_(with_vectors ? SlicesFor<Real>(n, workers) : 1),
      stride_(with_vectors ? OddLines<Real>(n) : 0),
      diagonal_(scratch.Take<Real>(n)),
      above_(scratch.Take<Real>(n)),
      u_{scratch.Take<Real>(n, stride_), 1, stride_},
      v_{scratch.Take<Real>(n, stride_), 1, stride_},
      copies_(scratch.Take<double>(slices_, RoundUp(2 * n, kLine<double>))),
      divider_(scratch, n, stride_, divides_ ? workers : 1) {}

template <class Real>
void BidiagonalSvd<Real>::Solve() {
  const auto divide = [&] { return divider_.Solve(diagonal_, above_, u_.data, v_.data); };
  const bool converged = divides_ ? divide() || Iterate() : Iterate() || divide();
  if (!converged)
    Fail(kDataFault, "neither of two methods converged on a matrix with {} singular values", n_);
}

template <class Real>
bool BidiagonalSvd<Real>::Iterate() {
  const int64_t lines = with_vectors_ ? CeilDiv(n_, kLine<Real>) : 0;
  // Part `part` of `parts` of the identity.
  const auto start = [&](const Matrix<Real>& side, int64_t part, int64_t parts) {
    const int64_t begin = lines * part / parts * kLine<Real>;
    const int64_t end = lines * (part + 1) / parts * kLine<Real>;
    for (int64_t j = 0; j < n_ && begin < end; ++j) {
      std::fill(&side(begin, j), &side(end, j), Real{0});
      if (begin <= j && j < end) side(j, j) = 1;
    }
    return Components<Real>{side.data + begin, stride_, end - begin};
  };

  std::atomic<bool> converged = true;
  ParallelFor(slices_, slices_, [&](int64_t slice, int) {
    double* copy = copies_ + slice * RoundUp(2 * n_, kLine<double>);
    QrIterationTask<Real> task{n_, copy, copy + n_, {}, {}};
    std::copy_n(diagonal_, n_, task.diagonal);
    std::copy_n(above_, n_ - 1, task.above);
    if (slices_ == 1 || slice % 2 == 0) task.u = start(u_, slice / 2, CeilDiv(slices_, 2));
    if (slices_ == 1 || slice % 2 == 1) task.v = start(v_, slice / 2, CeilDiv(slices_, 2));
    if (!RunQrIteration(task)) converged = false;
  });
  if (converged) std::copy_n(copies_, n_, diagonal_);
  return converged;
}

template class BidiagonalSvd<float>;
template class BidiagonalSvd<double>;

}  // namespace foothill::cpu::svd
