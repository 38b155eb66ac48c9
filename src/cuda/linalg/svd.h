// Gives each matrix to a thread, to a block or to the whole device.
//
// Beside Gpu's members, a `Solver` has PolarWorkBytes, QrWorkElements, SolveByPolar and SolveByQr (see
// cuda/linalg/cusolver.h).
#pragma once

#include "cuda/linalg/svd_block.h"
#include "cuda/linalg/svd_large.h"
#include "cuda/linalg/svd_small.h"

namespace foothill::cuda {

template <class Visitor>
void VisitSvdType(const SvdKernel& kernel, Visitor&& visitor) {
  VisitTypeIn<float, double, Complex<float>, Complex<double>>(kernel.input.dtype, visitor);
}

template <class Solver>
int64_t ScratchBytes(const SvdKernel& kernel) {
  const SvdSize size(kernel);
  int64_t bytes = 0;
  if (FitsInThread(size)) return bytes;
  VisitSvdType(kernel, [&]<class T>(T /*zero*/) {
    bytes = FitsInBlock(size)
                ? BlockScratchBytes<T>(size)
                : PackedLayout<NumberLike<T, double>>::template For<Solver>(size, nullptr).bytes;
  });
  return bytes;
}

template <class Solver>
void Enqueue(const Solver& gpu, const SvdKernel& kernel, const Frame& frame) {
  uint64_t* first_failure = gpu.faults().first_position;
  gpu.SetBytes(first_failure, static_cast<uint8_t>(kNoBadPosition), sizeof(uint64_t));
  VisitSvdType(kernel, [&]<class T>(T /*zero*/) {
    const SvdBatch<T> batch(kernel, frame);
    if (FitsInThread(batch.size()))
      return gpu.Launch(batch.size().matrices, SolveInThread<T>{first_failure, batch});
    if (FitsInBlock(batch.size())) return SolveInBlocks(gpu, batch, frame);
    SolvePacked(gpu, batch, frame);
  });
  gpu.Launch(1, ReportNoConvergence{gpu.faults()});
}

}  // namespace foothill::cuda
