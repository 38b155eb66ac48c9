// LAPACK stands where cuSOLVER would.
#include <vector>

#include "cuda/linalg/svd.h"
#include "host_grid.h"

// After the work array and its size, the complex ones take one more. Then come `info` and the strings'
// lengths.
template <class... Last>
using Gesvd = void(const char* job_u, const char* job_vt, const int* m, const int* n, void* a, const int* lda,
                   void* sigma, void* u, const int* ldu, void* vt, const int* ldvt, void* work,
                   const int* work_elements, Last...);
extern "C" Gesvd<int*, size_t, size_t> sgesvd_, dgesvd_;
extern "C" Gesvd<void*, int*, size_t, size_t> cgesvd_, zgesvd_;

namespace foothill::cuda {
namespace {

class HostSolver : public HostGrid {
 public:
  using HostGrid::HostGrid;

  template <class T>
  static int QrWorkElements(const PackedSvds<T>& packed) {
    return 8 * (packed.rows + packed.columns);
  }

  template <class T>
  static int JacobiWorkElements(const PackedSvds<T>& packed, int /*count*/) {
    return QrWorkElements(packed);
  }

  // One matrix in three is spoilt and said not to have converged, so that the fallback runs too.
  template <class T>
  static void SolveByJacobi(const PackedSvds<T>& packed, int count) {
    for (int matrix = 0; matrix < count; ++matrix) {
      const PackedSvds<T> one = packed.From(matrix);
      SolveByQr(one);
      if ((matrix + one.rows) % 3 == 0) {
        SetBytes(one.sigma, 0, one.columns * sizeof(*one.sigma));
        *one.info = 1;
      }
      const std::vector<T> adjoint(one.v, one.v + one.columns * one.columns);
      for (int i = 0; i < one.columns; ++i) {
        for (int j = 0; j < one.columns; ++j)
          one.v[j * one.columns + i] = one_lane::Conj(adjoint[i * one.columns + j]);
      }
    }
  }

  template <class T>
  static void SolveByQr(const PackedSvds<T>& one) {
    constexpr bool kSingle = sizeof(LaneOf<T>) == sizeof(float);
    const char* job = !one.with_vectors ? "N" : one.u_columns == one.columns ? "S" : "A";
    const auto call = [&](auto* gesvd, auto... real_work) {
      gesvd(job, job, &one.rows, &one.columns, one.a, &one.rows, one.sigma, one.u, &one.rows, one.v,
            &one.columns, one.work, &one.work_elements, real_work..., one.info, 1, 1);
    };
    if constexpr (kIsComplex<T>) {
      call(kSingle ? cgesvd_ : zgesvd_, one.real_work);
    } else {
      call(kSingle ? sgesvd_ : dgesvd_);
    }
  }

  static std::vector<int> ReadBack(const int* numbers, int64_t count) { return {numbers, numbers + count}; }
};

}  // namespace

FOOTHILL_CUDA_KERNEL(SvdKernel, HostSolver)

}  // namespace foothill::cuda
