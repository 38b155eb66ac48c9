#pragma once

#include "cuda/device/fault.h"
#include "cuda/loops/elements.h"
#include "cuda/loops/pack_walk.h"
#include "cuda/movement/transpose.h"

namespace foothill::cuda {

// T holds an element's bits.
template <class T>
struct CopyPacks {
  static constexpr int kPacks = 2;
  using Walk = PackWalk<2, Pack<T>::kSize, kPacks>;

  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    if (gate.Closed()) return;
    const auto places = walk.PlacesOf(item);
    const auto packs = walk.Load(from, 1, places);
    FOOTHILL_UNROLL
    for (int i = 0; i < kPacks; ++i)
      StorePack(to + places[i].at[0], walk.stride(0), places[i].count, packs[i].Unpacked());
  }

  FaultGate gate;
  const T* from;
  T* to;
  Walk walk;  // To, and from.
};

template <class From>
struct ConvertPacks {
  static constexpr int kSize = 4;
  static constexpr int kPacks = 2;
  using Walk = PackWalk<2, kSize, kPacks>;

  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    if (gate.Closed()) return;
    const auto places = walk.PlacesOf(item);
    const auto packs = walk.Load(from, 1, places);
    FOOTHILL_UNROLL
    for (int i = 0; i < kPacks; ++i)
      to.Store(places[i].at[0], walk.stride(0), places[i].count, packs[i].Unpacked());
  }

  FaultGate gate;
  const From* from;
  Elements to;
  Walk walk;  // To, and from.
};

template <class Gpu>
int64_t ScratchBytes(const CopyKernel& /*kernel*/) {
  return 0;
}

template <class Gpu>
void Enqueue(const Gpu& gpu, const CopyKernel& kernel, const Frame& frame, FaultGate gate = {}) {
  const Nest<2> nest = MakeNest<2>(kernel.to.shape, {&kernel.to, &kernel.from}, Order::kMemory);
  if (kernel.from.dtype != kernel.to.dtype) {
    return VisitType(kernel.from.dtype, [&]<class From>(From /*zero*/) {
      const typename ConvertPacks<From>::Walk walk(nest, frame.Data(kernel.to), SizeOf(kernel.to.dtype));
      gpu.Launch(walk.items(),
                 ConvertPacks<From>{gate, frame.Data<From>(kernel.from), {kernel.to, frame}, walk});
    });
  }
  VisitMovedAs(kernel.to.dtype, [&]<class T>(T /*zero*/) {
    const T* from = frame.Data<T>(kernel.from);
    T* to = frame.Data<T>(kernel.to);
    if (const auto transpose = TransposeSquares<T>::For(nest, gate, from, to))
      return gpu.Launch(transpose->items(), *transpose);
    const typename CopyPacks<T>::Walk walk(nest, to, sizeof(T));
    gpu.Launch(walk.items(), CopyPacks<T>{gate, from, to, walk});
  });
}

}  // namespace foothill::cuda
