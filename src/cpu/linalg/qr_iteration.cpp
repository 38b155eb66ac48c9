#include "cpu/linalg/qr_iteration.h"

#include <algorithm>
#include <functional>

#include "cpu/device/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/linalg/qr_iteration.cpp"
#include <hwy/foreach_target.h>

#include "cpu/linalg/lanes-inl.h"

HWY_BEFORE_NAMESPACE();

namespace foothill::cpu::svd::HWY_NAMESPACE {

// The rotation that takes (f, g) to (r, 0).
struct Givens {
  HWY_INLINE Givens(double f, double g) {
    const double square = f * f + g * g;
    if (HWY_UNLIKELY(square < 1e-280)) {
      r = std::hypot(f, g);
      if (r < std::numeric_limits<double>::min()) return;
      c = f / r;
      s = g / r;
      return;
    }
    r = hn::GetLane(hn::Sqrt(hn::Set(hn::CappedTag<double, 1>(), square)));  // std::sqrt would see to errno.
    c = f / r;
    s = g / r;
  }

  double c = 1;
  double s = 0;
  double r;
};

// Each rotation waits for a square root and a division in the one before. The vectors are rotated at once,
// and not in a later pass, so that they fill that time.
template <class Real>
class QrIteration {
 public:
  explicit QrIteration(const QrIterationTask<Real>& task)
      : n_(task.n), d_(task.diagonal), e_(task.above), u_(task.u), v_(task.v) {}

  bool Run() {
    double largest = std::abs(d_[n_ - 1]);
    for (int64_t i = 0; i + 1 < n_; ++i) largest = std::max({largest, std::abs(d_[i]), std::abs(e_[i])});
    const double negligible = kEpsilon<Real> * largest;

    int64_t sweeps_left = kMostSweepsPerValue * n_;
    for (int64_t last = n_ - 1; last > 0;) {
      // [first, last] is the last block that does not split.
      int64_t first = last;
      while (first > 0 && std::abs(e_[first - 1]) > negligible && std::abs(d_[first - 1]) > negligible)
        --first;
      if (first > 0) {
        if (std::abs(e_[first - 1]) > negligible) ClearRow(first - 1, last);
        e_[first - 1] = 0;
      }
      if (first == last) {
        --last;
      } else if (sweeps_left-- > 0) {
        Sweep(first, last);
      } else {
        return false;
      }
    }
    Sort();
    return true;
  }

 private:
  // Two is usual.
  static constexpr int64_t kMostSweepsPerValue = 30;

  static HWY_INLINE void Rotate(const Components<Real>& vectors, int64_t p, int64_t q,
                                const Givens& rotation) {
    if (vectors.length == 0) return;
    const Tag<Real> tag;
    auto c = hn::Set(tag, static_cast<Real>(rotation.c));
    auto s = hn::Set(tag, static_cast<Real>(rotation.s));
    if constexpr (sizeof(Real) == 8) {
      // Square roots next to a power of two round down more often than up. Uncorrected, that would stretch
      // the vectors of a nearly orthogonal matrix a little at every rotation.
      const auto excess = hn::MulAdd(s, s, hn::MulAdd(c, c, hn::Set(tag, -1.0))) * hn::Set(tag, 0.5);
      c = hn::NegMulAdd(c, excess, c);
      s = hn::NegMulAdd(s, excess, s);
    }
    Real* first = vectors.data + p * vectors.stride;
    Real* second = vectors.data + q * vectors.stride;
    constexpr int64_t kLine = 64 / sizeof(Real);
    for (int64_t line = 0, length = vectors.length; line < length; line += kLine) {
      for (int64_t i = 0; i < kLine; i += kLanes<Real>) {
        const auto x = hn::Load(tag, first + line + i);
        const auto y = hn::Load(tag, second + line + i);
        hn::Store(hn::MulAdd(s, y, c * x), tag, first + line + i);
        hn::Store(hn::NegMulAdd(s, x, c * y), tag, second + line + i);
      }
    }
  }

  // The row's diagonal element is negligible: rotates its other one away, which splits the matrix there.
  void ClearRow(int64_t row, int64_t last) {
    d_[row] = 0;
    double stray = e_[row];
    for (int64_t i = row + 1; i <= last; ++i) {
      const Givens rotation(d_[i], stray);
      d_[i] = rotation.r;
      Rotate(u_, i, row, rotation);
      if (i == last) break;
      stray = -rotation.s * e_[i];
      e_[i] *= rotation.c;
    }
  }

  // d[first]^2 less Wilkinson's shift: the eigenvalue of B^T B's last 2 x 2 block that is nearer its end.
  // Differences of squares are factored, or close singular values would cancel.
  double ShiftedHead(int64_t first, int64_t last) const {
    const double x = d_[first];
    const double y = d_[last - 1];
    const double z = d_[last];
    const double g = last - 1 > first ? e_[last - 2] : 0;
    const double h = e_[last - 1];
    const double gap = ((y - z) * (y + z) + (g - h) * (g + h)) / 2;
    const double coupling = (y * h) * (y * h);
    return (x - z) * (x + z) - h * h + coupling / (gap + std::copysign(std::sqrt(gap * gap + coupling), gap));
  }

  // Chases a bulge from the top of a block to its bottom.
  void Sweep(int64_t first, int64_t last) {
    const Components<Real> u = u_;
    const Components<Real> v = v_;
    double f = ShiftedHead(first, last);
    double g = d_[first] * e_[first];
    double d = d_[first];
    double e = e_[first];
    for (int64_t i = first; i < last; ++i) {
      const Givens right(f, g);
      if (i > first) e_[i - 1] = right.r;
      const Givens left(right.c * d + right.s * e, right.s * d_[i + 1]);
      d_[i] = left.r;
      const double upper = right.c * e - right.s * d;
      const double lower = right.c * d_[i + 1];
      const double next = i + 1 < last ? e_[i + 1] : 0;
      f = left.c * upper + left.s * lower;
      d = left.c * lower - left.s * upper;
      g = left.s * next;
      e = left.c * next;
      Rotate(v, i, i + 1, right);
      Rotate(u, i, i + 1, left);
    }
    e_[last - 1] = f;
    d_[last] = d;
  }

  // By selection, which moves each vector at most once.
  void Sort() {
    for (int64_t j = 0; j < n_; ++j) {
      Real* vector = v_.data + j * v_.stride;
      if (d_[j] < 0) std::transform(vector, vector + v_.length, vector, std::negate());
      d_[j] = std::abs(d_[j]);
    }
    if (u_.length + v_.length == 0) return std::sort(d_, d_ + n_, std::greater());
    for (int64_t j = 0; j < n_; ++j) {
      const int64_t k = std::max_element(d_ + j, d_ + n_) - d_;
      if (k == j) continue;
      std::swap(d_[j], d_[k]);
      for (const Components<Real>& side : {u_, v_}) {
        std::swap_ranges(side.data + j * side.stride, side.data + j * side.stride + side.length,
                         side.data + k * side.stride);
      }
    }
  }

  int64_t n_;
  double* d_;
  double* e_;
  Components<Real> u_;
  Components<Real> v_;
};

bool IterateFloat(const QrIterationTask<float>& task) { return QrIteration<float>(task).Run(); }
bool IterateDouble(const QrIterationTask<double>& task) { return QrIteration<double>(task).Run(); }

}  // namespace foothill::cpu::svd::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu::svd {

HWY_EXPORT(IterateFloat);
HWY_EXPORT(IterateDouble);

bool RunQrIteration(const QrIterationTask<float>& task) { return HWY_DYNAMIC_DISPATCH(IterateFloat)(task); }
bool RunQrIteration(const QrIterationTask<double>& task) { return HWY_DYNAMIC_DISPATCH(IterateDouble)(task); }

}  // namespace foothill::cpu::svd
#endif
