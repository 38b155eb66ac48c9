#pragma once

#include "core/layout.h"
#include "cuda/loops/grid.h"
#include "plan/plan.h"

namespace foothill::cuda {

// Each item is four neighbouring columns of one band: four Philox blocks, which give a pack for each row.
template <class T>
struct FillNoise {
  using Samples = Pack<T, 4>;
  static constexpr int64_t kItemsPerBand = Noise::kColumns / Samples::kSize;

  static int64_t Items(int64_t count) {
    const int64_t in_last_band = std::min(count % Noise::kBandSize, int64_t{Noise::kColumns});
    return count / Noise::kBandSize * kItemsPerBand + CeilDiv(in_last_band, Samples::kSize);
  }

  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    const Noise noise(*seed, *offset, extra_offset);
    const int64_t band = item / kItemsPerBand;
    const int64_t column = item % kItemsPerBand * Samples::kSize;
    Samples rows[philox::kWords];
    FOOTHILL_UNROLL
    for (int i = 0; i < Samples::kSize; ++i) {
      const philox::Quad block = noise.Words(band, column + i);
      FOOTHILL_UNROLL
      for (int row = 0; row < philox::kWords; ++row)
        rows[row].items[i] = ExponentialSample<T>(block.words[row], scale);
    }
    FOOTHILL_UNROLL
    for (int row = 0; row < philox::kWords; ++row)
      Store(rows[row], band * Noise::kBandSize + row * Noise::kColumns + column);
  }

  FOOTHILL_HOST_DEVICE void Store(const Samples& samples, int64_t position) const {
    if (packed && position + Samples::kSize <= nest.count) {
      *reinterpret_cast<Samples*>(out + position) = samples;
      return;
    }
    FOOTHILL_UNROLL
    for (int i = 0; i < Samples::kSize; ++i) {
      if (position + i < nest.count) out[nest.At(position + i)[0]] = samples.items[i];
    }
  }

  const int64_t* seed;
  const int64_t* offset;
  int64_t extra_offset;
  float scale;
  T* out;
  bool packed;  // Dense and aligned.
  Nest<1> nest;
};

template <class Gpu>
int64_t ScratchBytes(const ExponentialNoiseKernel& /*kernel*/) {
  return 0;
}

template <class Gpu>
void Enqueue(const Gpu& gpu, const ExponentialNoiseKernel& kernel, const Frame& frame) {
  const Nest<1> nest = MakeNest<1>(kernel.out.shape, {&kernel.out}, Order::kLogical);
  VisitTypeIn<float, Float16, BFloat16>(kernel.out.dtype, [&](auto zero) {
    using Body = FillNoise<decltype(zero)>;
    auto* out = frame.Data<decltype(zero)>(kernel.out);
    const bool packed = nest.depth == 1 && nest.inner().strides[0] == 1 && Body::Samples::Aligned(out);
    gpu.Launch(Body::Items(nest.count),
               Body{frame.Data<int64_t>(kernel.seed), frame.Data<int64_t>(kernel.offset), kernel.extra_offset,
                    kernel.scale, out, packed, nest});
  });
}

}  // namespace foothill::cuda
