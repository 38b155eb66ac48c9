// The SVD of a bidiagonal matrix by Golub and Reinsch's implicitly shifted QR iteration.
#pragma once

#include <cstdint>

namespace foothill::cpu::svd {

// The same `length` components of every singular vector on one side. Vector j's begin at data + j * stride.
// The address, the stride and the length are multiples of 64 bytes.
template <class Real>
struct Components {
  Real* data = nullptr;
  int64_t stride = 0;
  int64_t length = 0;
};

template <class Real>
struct QrIterationTask {
  int64_t n;
  double* diagonal;  // Becomes the singular values, descending.
  double* above;     // Destroyed.
  Components<Real> u;
  Components<Real> v;
};

// Applies its rotations to `u` and `v`, either of which may be empty. False if it did not converge.
bool RunQrIteration(const QrIterationTask<float>& task);
bool RunQrIteration(const QrIterationTask<double>& task);

}  // namespace foothill::cpu::svd
