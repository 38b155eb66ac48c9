// cuSOLVER's SVDs. It brings a gigabyte of libraries, so it is loaded by the first call here.
#pragma once

#include "cuda/kernels.h"
#include "cuda/linalg/svd_large.h"

namespace foothill::cuda {

// `Wide` is double or Complex<double>. The solving calls may wait for the stream.
template <class Wide>
struct Cusolver {
  // Not positive if the shape is too large.
  static int64_t PolarWorkBytes(const PackedSvd<Wide>& packed);
  static int QrWorkElements(const PackedSvd<Wide>& packed);

  // Returns by how much it disturbed the matrix, which is infinity if it did not converge.
  static double SolveByPolar(const PackedSvd<Wide>& packed, const StreamResources& resources);

  // Leaves V^H rather than V.
  static void SolveByQr(const PackedSvd<Wide>& packed, const StreamResources& resources);
};

}  // namespace foothill::cuda
