// LAPACK stands where cuSOLVER would.
#include <vector>

#include "cuda/linalg/svd.h"
#include "host_grid.h"

// After the work array and its size, the complex one takes one more. Then come `info` and the strings'
// lengths.
template <class... Last>
using Gesvd = void(const char* job_u, const char* job_vt, const int* m, const int* n, void* a, const int* lda,
                   void* sigma, void* u, const int* ldu, void* vt, const int* ldvt, void* work,
                   const int* work_elements, Last...);
extern "C" Gesvd<int*, size_t, size_t> dgesvd_;
extern "C" Gesvd<void*, int*, size_t, size_t> zgesvd_;

namespace foothill::cuda {
namespace {

class HostSolver : public HostGrid {
 public:
  using HostGrid::HostGrid;

  template <class Wide>
  static int QrWorkElements(const PackedSvd<Wide>& packed) {
    return 8 * (packed.rows + packed.columns);
  }

  template <class Wide>
  static int64_t PolarWorkBytes(const PackedSvd<Wide>& packed) {
    return int64_t{2} * QrWorkElements(packed) * sizeof(Wide);
  }

  // One shape in three is spoilt and said to have been disturbed, so that the fallback runs too.
  template <class Wide>
  static double SolveByPolar(const PackedSvd<Wide>& packed) {
    SolveByQr(packed);
    SetBytes(packed.work, 0xa5, packed.polar_bytes);
    const int n = packed.columns;
    const std::vector<Wide> adjoint(packed.v, packed.v + n * n);
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < n; ++j) packed.v[j * n + i] = one_lane::Conj(adjoint[i * n + j]);
    }
    if (packed.rows % 3 != 0) return 0;
    *packed.sigma += 1;
    return 1;
  }

  template <class Wide>
  static void SolveByQr(const PackedSvd<Wide>& one) {
    const char* job = !one.with_vectors ? "N" : one.u_columns == one.columns ? "S" : "A";
    const auto call = [&](auto* gesvd, auto... real_work) {
      gesvd(job, job, &one.rows, &one.columns, one.a, &one.rows, one.sigma, one.u, &one.rows, one.v,
            &one.columns, one.work, &one.qr_elements, real_work..., one.info, 1, 1);
    };
    if constexpr (kIsComplex<Wide>) {
      call(zgesvd_, one.real_work);
    } else {
      call(dgesvd_);
    }
  }
};

}  // namespace

FOOTHILL_CUDA_KERNEL(SvdKernel, HostSolver)

}  // namespace foothill::cuda
