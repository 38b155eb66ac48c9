#pragma once

#include "core/layout.h"
#include "cuda/device/fault.h"
#include "cuda/loops/elements.h"
#include "cuda/loops/grid.h"

namespace foothill::cuda {

struct CopyDenseBytes {
  using Chunk = Pack<uint8_t>;

  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    if (gate.Closed()) return;
    const int64_t begin = item * Chunk::kSize;
    if (begin + Chunk::kSize <= count) {
      *reinterpret_cast<Chunk*>(to + begin) = *reinterpret_cast<const Chunk*>(from + begin);
    } else {
      for (int64_t i = begin; i < count; ++i) to[i] = from[i];
    }
  }

  FaultGate gate;
  const uint8_t* from;
  uint8_t* to;
  int64_t count;
};

template <class From>
struct CopyElements {
  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    if (gate.Closed()) return;
    const Offsets<2> at = nest.At(item);
    to.Store(at[0], from[at[1]]);
  }

  FaultGate gate;
  const From* from;
  Elements to;
  Nest<2> nest;  // To, and from.
};

template <class Gpu>
int64_t ScratchBytes(const CopyKernel& /*kernel*/) {
  return 0;
}

template <class Gpu>
void Enqueue(const Gpu& gpu, const CopyKernel& kernel, const Frame& frame, FaultGate gate = {}) {
  const Nest<2> nest = MakeNest<2>(kernel.to.shape, {&kernel.to, &kernel.from}, Order::kMemory);
  const auto* from = frame.Data<uint8_t>(kernel.from);
  auto* to = frame.Data<uint8_t>(kernel.to);
  using Chunk = CopyDenseBytes::Chunk;
  const bool dense = nest.depth == 1 && nest.inner().strides == Offsets<2>{1, 1};
  if (dense && kernel.from.dtype == kernel.to.dtype && Chunk::Aligned(from) && Chunk::Aligned(to)) {
    const int64_t bytes = nest.count * SizeOf(kernel.to.dtype);
    return gpu.Launch(CeilDiv(bytes, Chunk::kSize), CopyDenseBytes{gate, from, to, bytes});
  }
  VisitType(kernel.from.dtype, [&](auto zero) {
    using From = decltype(zero);
    gpu.Launch(nest.count, CopyElements<From>{gate, frame.Data<From>(kernel.from), {kernel.to, frame}, nest});
  });
}

}  // namespace foothill::cuda
