// cuSOLVER's SVDs. It brings a gigabyte of libraries, so it is loaded by the first call here.
#pragma once

#include "cuda/kernels.h"
#include "cuda/linalg/svd.h"

namespace foothill::cuda {

// T is float, double, or a Complex of either. The solving calls may wait for the stream.
template <class T>
struct Cusolver {
  // Not positive if the shape is too large.
  static int JacobiWorkElements(const PackedSvds<T>& packed, int count);
  static int QrWorkElements(const PackedSvds<T>& packed);

  static void SolveByJacobi(const PackedSvds<T>& packed, int count, const StreamResources& resources);

  // Factors the first matrix, and leaves V^H rather than V.
  static void SolveByQr(const PackedSvds<T>& packed, const StreamResources& resources);
};

}  // namespace foothill::cuda
