#include <numbers>

#include "core/layout.h"
#include "cpu/device/simd.h"
#include "cpu/kernels.h"
#include "cpu/loops/copy.h"
#include "cpu/loops/shares.h"
#include "kernels/random/logarithm.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/random/exponential.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/loops/vector_io-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

using Floats = hn::ScalableTag<float>;
using Words = hn::RebindToUnsigned<Floats>;

// A tile is the four rows of a band, over this many columns. Its words wait in the first-level cache, so
// that Philox and the logarithm each have all the registers.
constexpr int64_t kTileColumns = 256;
static_assert(Noise::kColumns % kTileColumns == 0);
using Tile = uint32_t[philox::kWords][kTileColumns];

#if FOOTHILL_HAS_VECTORS
// Each word lies in the low half of a 64-bit lane, where the multiplier takes it. The high half is junk.
using Slots = hn::ScalableTag<uint64_t>;

struct Blocks {
  HWY_INLINE void Round(hn::Vec<Slots> key_low, hn::Vec<Slots> key_high) {
    const Words d;
    const auto product0 = hn::MulEven(hn::BitCast(d, words[0]), hn::Set(d, philox::kMultiplier0));
    const auto product1 = hn::MulEven(hn::BitCast(d, words[2]), hn::Set(d, philox::kMultiplier1));
    words[0] = hn::Xor(hn::ShiftRight<32>(product1), hn::Xor(words[1], key_low));
    words[1] = product1;
    words[2] = hn::Xor(hn::ShiftRight<32>(product0), hn::Xor(words[3], key_high));
    words[3] = product0;
  }

  hn::Vec<Slots> words[philox::kWords];
};

// Only the column varies along a band, so with the rounds unrolled, half of the first three leave the loop.
HWY_NOINLINE void GenerateTile(const Noise& noise, int64_t band, int64_t column, int64_t count, Tile& tile) {
  const Slots ds;
  const Words d;
  hn::Vec<Slots> keys[philox::kRounds][2];
  for (int round = 0; round < philox::kRounds; ++round) {
    keys[round][0] = hn::BitCast(ds, hn::Set(d, noise.key().ForRound(round).low));
    keys[round][1] = hn::BitCast(ds, hn::Set(d, noise.key().ForRound(round).high));
  }
  const philox::Quad counter = noise.Counter(band, column);
  const auto band_low = hn::Set(ds, counter.words[0]);
  const auto band_high = hn::Set(ds, counter.words[1]);
  auto columns = hn::BitCast(ds, hn::Iota(d, counter.words[2]));
  // Each round waits for the last, so several vectors are in flight, if the registers allow.
  constexpr int kVectors = FOOTHILL_HAS_AVX512 || HWY_ARCH_ARM ? 2 : 1;
  for (int64_t i = 0; i < count; i += kVectors * LaneCount(d)) {
    Blocks even[kVectors];
    Blocks odd[kVectors];
    for (int v = 0; v < kVectors; ++v) {
      even[v] = {{band_low, band_high, columns, hn::Zero(ds)}};
      odd[v] = {{band_low, band_high, hn::ShiftRight<32>(columns), hn::Zero(ds)}};
      columns = hn::BitCast(ds, hn::Add(hn::BitCast(d, columns), hn::Set(d, hn::Lanes(d))));
    }
#pragma GCC unroll 10
    for (const auto& key : keys) {
      for (int v = 0; v < kVectors; ++v) {
        even[v].Round(key[0], key[1]);
        odd[v].Round(key[0], key[1]);
      }
    }
    for (int v = 0; v < kVectors; ++v) {
      for (int row = 0; row < philox::kWords; ++row) {
        const auto raised = hn::BitCast(d, hn::ShiftLeft<32>(odd[v].words[row]));
        hn::Store(hn::OddEven(raised, hn::BitCast(d, even[v].words[row])), d,
                  tile[row] + i + v * LaneCount(d));
      }
    }
  }
}

// For x from 2^-33 to 1, with a relative error below 2 * 2^-24, with or without a fused multiply-add.
// x = 2^e * (1 + f) with 1 + f between sqrt(1/2) and sqrt(2), and ln(1 + f) = f + f^2 * P(f).
// Highway's Log would divide, and handle subnormals.
HWY_INLINE hn::Vec<Floats> Log(hn::Vec<Floats> x) {
  constexpr std::array kP = LogarithmSeries();
  const Floats d;
  const hn::RebindToSigned<Floats> di;
  const auto bits = hn::BitCast(di, x);
  const auto root_half = hn::BitCast(di, hn::Set(d, std::numbers::sqrt2_v<float> / 2));
  const auto exponent_field = hn::AndNot(hn::Set(di, (1 << 23) - 1), hn::Sub(bits, root_half));
  const auto f = hn::Sub(hn::BitCast(d, hn::Sub(bits, exponent_field)), hn::Set(d, 1));
  // Horner's rule over pairs of terms, which halves the chain of dependent operations.
  const auto square = hn::Mul(f, f);
  auto p = hn::MulAdd(hn::Set(d, kP[0]), f, hn::Set(d, kP[1]));
  for (size_t k = 2; k < std::size(kP); k += 2) {
    p = hn::MulAdd(p, square, hn::MulAdd(hn::Set(d, kP[k]), f, hn::Set(d, kP[k + 1])));
  }
  return hn::MulAdd(hn::ConvertTo(d, exponent_field), hn::Set(d, std::numbers::ln2_v<float> * 0x1p-23F),
                    hn::MulAdd(p, square, f));
}

// ExponentialSample across lanes. `words` may be read up to a whole vector past `count`.
template <class T>
HWY_NOINLINE void WriteSamples(const uint32_t* words, float scale, T* to, int64_t count) {
  const Floats d;
  // In one loop, the chain of dependent operations would be too long for the processor to overlap vectors.
  HWY_ALIGN float uniforms[kTileColumns];
  for (int64_t i = 0; i < count; i += LaneCount(d)) {
    const auto word = hn::ConvertTo(d, hn::Load(Words(), words + i));
    const auto uniform = hn::MulAdd(word, hn::Set(d, kUniformStep), hn::Set(d, kLeastUniform));
    hn::Store(hn::Min(uniform, hn::Set(d, kMostUniform)), d, uniforms + i);
  }
  WriteRun(TagOf<T, Floats>(), to, 1, count, Stores::kCached, [&](int64_t i, int64_t) HWY_ATTR {
    const auto sample = hn::Mul(hn::Set(d, scale), Log(hn::Load(d, uniforms + i)));
    return Narrow<T>(d, hn::Max(sample, hn::Set(d, kLeastSample<T>)));
  });
}
#else
void GenerateTile(const Noise& noise, int64_t band, int64_t column, int64_t count, Tile& tile) {
  for (int64_t i = 0; i < count; ++i) {
    const philox::Quad block = noise.Words(band, column + i);
    for (int row = 0; row < philox::kWords; ++row) tile[row][i] = block.words[row];
  }
}

template <class T>
void WriteSamples(const uint32_t* words, float scale, T* to, int64_t count) {
  for (int64_t i = 0; i < count; ++i) to[i] = ExponentialSample<T>(words[i], scale);
}
#endif

// Writes the samples at row-major positions [position, position + count), for at most one row of a tile.
template <class T>
void WriteRow(const uint32_t* words, float scale, T* out, const Nest<1>& nest, int64_t position,
              int64_t count) {
  const int64_t stride = nest.inner().strides[0];
  if (nest.depth == 1 && stride == 1) return WriteSamples(words, scale, out + position, count);
  T samples[kTileColumns];
  WriteSamples(words, scale, samples, count);
  const T* next = samples;
  ForEachRun(nest, position, position + count, [&](const Offsets<1>& at, int64_t length) {
    for (int64_t i = 0; i < length; ++i) out[at[0] + i * stride] = *next++;
  });
}

// Blocks are numbered along one band after another. `begin` is a multiple of kTileColumns.
template <class T>
void WriteBlocksAs(const Noise& noise, float scale, T* out, const Nest<1>& nest, int64_t begin, int64_t end) {
  HWY_ALIGN Tile tile;
  for (int64_t block = begin; block < end; block += kTileColumns) {
    const int64_t band = block / Noise::kColumns;
    const int64_t column = block % Noise::kColumns;
    GenerateTile(noise, band, column, std::min(kTileColumns, end - block), tile);
    int64_t position = band * Noise::kBandSize + column;
    for (int row = 0; row < philox::kWords && position < nest.count; ++row, position += Noise::kColumns) {
      WriteRow(tile[row], scale, out, nest, position, std::min(kTileColumns, nest.count - position));
    }
  }
}

void WriteNoise(const ExponentialNoiseKernel& kernel, const Frame& frame, int64_t blocks, int workers) {
  const Noise noise(*frame.Data<int64_t>(kernel.seed), *frame.Data<int64_t>(kernel.offset),
                    kernel.extra_offset);
  const Nest<1> nest = MakeNest<1>(kernel.out.shape, {&kernel.out}, Order::kLogical);
  VisitTypeIn<float, Float16, BFloat16>(kernel.out.dtype, [&]<class T>(T /*zero*/) {
    ParallelShares(blocks, kTileColumns, workers, [&](int64_t begin, int64_t end, int) {
      WriteBlocksAs(noise, kernel.scale, frame.Data<T>(kernel.out), nest, begin, end);
    });
  });
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {
namespace {

HWY_EXPORT(WriteNoise);

// The Philox blocks that serve at least one element.
int64_t CountBlocks(const View& out) {
  const int64_t count = out.Count();
  return count / Noise::kBandSize * Noise::kColumns + std::min(count % Noise::kBandSize, Noise::kColumns);
}

}  // namespace

Needs NeedsOf(const ExponentialNoiseKernel& kernel) {
  return {.nanoseconds = 1.6 * static_cast<double>(CountBlocks(kernel.out)) +
                         0.4 * static_cast<double>(kernel.out.Count())};
}

void Run(const ExponentialNoiseKernel& kernel, const Frame& frame) {
  const uint64_t offset = *frame.Data<uint64_t>(kernel.offset) + static_cast<uint64_t>(kernel.extra_offset);
  if (frame.warnings && offset % 4 != 0) {
    frame.warnings->Warn(
        {"random offset",
         fmt::format("offsetTensor[0] + offset is {}, which is no multiple of 4 and rounds up", offset),
         "advance the offset by 4 * ceil(elements / 638976) for each call"});
  }
  if (frame.warnings) {
    const int64_t seed = *frame.Data<int64_t>(kernel.seed);
    frame.warnings->DrewNoise(seed, Noise(seed, static_cast<int64_t>(offset), 0).first_band(),
                              CeilDiv(kernel.out.Count(), Noise::kBandSize));
  }
  HWY_DYNAMIC_DISPATCH(WriteNoise)
  (kernel, frame, CountBlocks(kernel.out), WorkersFor(NeedsOf(kernel).nanoseconds));
}

}  // namespace foothill::cpu
#endif
