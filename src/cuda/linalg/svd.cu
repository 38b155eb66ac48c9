#include "cuda/device/gpu.cuh"
#include "cuda/linalg/cusolver.h"
#include "cuda/linalg/svd.h"

namespace foothill::cuda {
namespace {

class SvdSolver : public Gpu {
 public:
  using Gpu::Gpu;

  template <class Wide>
  static int64_t PolarWorkBytes(const PackedSvd<Wide>& packed) {
    return Cusolver<Wide>::PolarWorkBytes(packed);
  }

  template <class Wide>
  static int QrWorkElements(const PackedSvd<Wide>& packed) {
    return Cusolver<Wide>::QrWorkElements(packed);
  }

  template <class Wide>
  double SolveByPolar(const PackedSvd<Wide>& packed) const {
    return Cusolver<Wide>::SolveByPolar(packed, resources());
  }

  template <class Wide>
  void SolveByQr(const PackedSvd<Wide>& packed) const {
    Cusolver<Wide>::SolveByQr(packed, resources());
  }
};

}  // namespace

FOOTHILL_CUDA_KERNEL(SvdKernel, SvdSolver)

}  // namespace foothill::cuda
