#pragma once

#include <numbers>

#include "cuda/loops/divided_nest.h"
#include "cuda/loops/packs.h"
#include "kernels/random/logarithm.h"
#include "plan/plan.h"

namespace foothill::cuda {

// For a positive and normal x. The library's spends instructions on the others too.
FOOTHILL_HOST_DEVICE inline float LogOfNormal(float x) {
  constexpr std::array kSeries = LogarithmSeries();
  const auto bits = BitCast<int32_t>(x);
  const int32_t exponent_field = (bits - BitCast<int32_t>(std::numbers::sqrt2_v<float> / 2)) & -(1 << 23);
  const float f = BitCast<float>(bits - exponent_field) - 1;
  float series = kSeries[0];
  FOOTHILL_UNROLL
  for (size_t k = 1; k < kSeries.size(); ++k) series = std::fma(series, f, kSeries[k]);
  return std::fma(static_cast<float>(exponent_field), std::numbers::ln2_v<float> * 0x1p-23F,
                  std::fma(series, f * f, f));
}

// Each item is four neighbouring columns of one band: four Philox blocks, which give a pack for each row.
template <class T>
struct FillNoise {
  using Samples = Pack<T, 4>;
  static constexpr int64_t kItemsPerBand = Noise::kColumns / Samples::kSize;

  static int64_t Items(int64_t count) {
    const int64_t in_last_band = std::min(count % Noise::kBandSize, int64_t{Noise::kColumns});
    return count / Noise::kBandSize * kItemsPerBand + CeilDiv(in_last_band, Samples::kSize);
  }

  // As ExponentialSample, but not yet rounded to T.
  FOOTHILL_HOST_DEVICE static float Sample(uint32_t word, float scale) {
    const float uniform = std::fma(static_cast<float>(word), kUniformStep, kLeastUniform);
    return std::fmax(scale * LogOfNormal(std::fmin(uniform, kMostUniform)), kLeastSample<T>);
  }

  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    const Noise noise(*seed, *offset, extra_offset);
    const int64_t band = item / kItemsPerBand;
    const int64_t column = item % kItemsPerBand * Samples::kSize;
    Pack<float, Samples::kSize> rows[philox::kWords];
    FOOTHILL_UNROLL
    for (int i = 0; i < Samples::kSize; ++i) {
      const philox::Quad block = noise.Words(band, column + i);
      FOOTHILL_UNROLL
      for (int row = 0; row < philox::kWords; ++row) rows[row].items[i] = Sample(block.words[row], scale);
    }
    FOOTHILL_UNROLL
    for (int row = 0; row < philox::kWords; ++row)
      Store(ConvertPack<T>(rows[row]), band * Noise::kBandSize + row * Noise::kColumns + column);
  }

  FOOTHILL_HOST_DEVICE void Store(const Samples& samples, int64_t position) const {
    if (packed && position + Samples::kSize <= nest.count()) {
      *reinterpret_cast<Samples*>(out + position) = samples;
      return;
    }
    FOOTHILL_UNROLL
    for (int i = 0; i < Samples::kSize; ++i) {
      if (position + i < nest.count()) out[nest.At(position + i)[0]] = samples.items[i];
    }
  }

  const int64_t* seed;
  const int64_t* offset;
  int64_t extra_offset;
  float scale;
  T* out;
  bool packed;  // Dense and aligned.
  DividedNest<1> nest;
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
