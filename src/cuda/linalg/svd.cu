#include "cuda/device/gpu.cuh"
#include "cuda/linalg/cusolver.h"
#include "cuda/linalg/svd.h"

namespace foothill::cuda {
namespace {

class SvdSolver : public Gpu {
 public:
  using Gpu::Gpu;

  // The most elements of U that are packed at a time.
  static constexpr int64_t kBatchElements = int64_t{1} << 26;

  template <class T>
  static int JacobiWorkElements(const PackedSvds<T>& packed, int count) {
    return Cusolver<T>::JacobiWorkElements(packed, count);
  }

  template <class T>
  static int QrWorkElements(const PackedSvds<T>& packed) {
    return Cusolver<T>::QrWorkElements(packed);
  }

  template <class T>
  void SolveByJacobi(const PackedSvds<T>& packed, int count) const {
    Cusolver<T>::SolveByJacobi(packed, count, resources());
  }

  template <class T>
  void SolveByQr(const PackedSvds<T>& packed) const {
    Cusolver<T>::SolveByQr(packed, resources());
  }

  // Waits for the stream.
  std::vector<int> ReadBack(const int* numbers, int64_t count) const {
    std::vector<int> copy(count);
    Check(cudaMemcpyAsync(copy.data(), numbers, count * sizeof(int), cudaMemcpyDeviceToHost, stream()),
          "cudaMemcpyAsync");
    Check(cudaStreamSynchronize(stream()), "cudaStreamSynchronize");
    return copy;
  }
};

}  // namespace

FOOTHILL_CUDA_KERNEL(SvdKernel, SvdSolver)

}  // namespace foothill::cuda
