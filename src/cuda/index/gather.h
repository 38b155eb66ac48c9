#pragma once

#include "cuda/index/indices.h"
#include "cuda/loops/elements.h"

namespace foothill::cuda {

template <class T>
struct GatherPacks {
  static constexpr int kSize = Indices::kPackSize;
  static constexpr int kPacks = 1;
  using Walk = PackWalk<3, kSize, kPacks>;

  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    if (gate.Closed()) return;
    const auto places = walk.PlacesOf(item);
    const Indices::Values chosen = indices.Load(walk, GatherKernel::kIndex, places)[0];
    const auto& [at, count] = places[0];
    Pack<T, kSize> pack;
    FOOTHILL_UNROLL
    for (int i = 0; i < kSize; ++i) {
      const int64_t index = chosen.items[i] + (chosen.items[i] < 0 ? axis_size : 0);
      const int64_t fiber =
          at[GatherKernel::kFiber] + (i < count ? i : 0) * walk.stride(GatherKernel::kFiber);
      pack.items[i] = self[fiber + index * axis_stride];
    }
    out.Store(at[GatherKernel::kOut], walk.stride(GatherKernel::kOut), count, pack);
  }

  FaultGate gate;
  const T* self;
  int64_t axis_size;
  int64_t axis_stride;
  Indices indices;
  Elements out;
  Walk walk;
};

template <class Gpu>
int64_t ScratchBytes(const GatherKernel& /*kernel*/) {
  return 0;
}

template <class Gpu>
void Enqueue(const Gpu& gpu, const GatherKernel& kernel, const Frame& frame) {
  const View& self = kernel.self;
  const FaultGate gate = CheckIndices(gpu, kernel.index, frame, kernel.Range());
  VisitType(self.dtype, [&]<class T>(T /*zero*/) {
    const typename GatherPacks<T>::Walk walk(kernel.Walk(), frame.Data(kernel.out), SizeOf(kernel.out.dtype));
    gpu.Launch(walk.items(), GatherPacks<T>{gate,
                                            frame.Data<T>(self),
                                            self.shape[kernel.axis],
                                            self.strides[kernel.axis],
                                            {kernel.index, frame},
                                            {kernel.out, frame},
                                            walk});
  });
}

}  // namespace foothill::cuda
