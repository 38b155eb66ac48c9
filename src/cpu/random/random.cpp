// An element depends only on its row-major position, so threads may share the batches in any way.
// The loops are plain ones for the compiler to vectorise, so every SIMD target gives the same bits.
#include "core/convert.h"
#include "core/layout.h"
#include "cpu/device/simd.h"
#include "cpu/device/thread_pool.h"
#include "cpu/kernels.h"
#include "cpu/loops/copy.h"
#include "kernels/math/math.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/random/random.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

using Distribution = RandomKernel::Distribution;
namespace math = plain::math;

constexpr int64_t kBatch = 256;

// A distribution takes kWords words for each Element, and Fill makes an even count of them.

uint64_t WideWord(const uint32_t* words, int64_t i) {
  return uint64_t{words[2 * i + 1]} << 32 | words[2 * i];
}

template <class T>
struct RealDistribution {
  using Element = T;
  using Real = std::conditional_t<std::is_same_v<T, double>, double, float>;
  static constexpr int64_t kWords = sizeof(Real) / sizeof(uint32_t);

  // From 0 up to but not including 1, with as many bits as Real has.
  static Real Unit(const uint32_t* words, int64_t i) {
    if constexpr (kWords == 2) return static_cast<double>(WideWord(words, i) >> 11) * 0x1p-53;
    return static_cast<float>(static_cast<int32_t>(words[i] >> 8)) * 0x1p-24F;
  }
};

template <class T>
struct Uniform : RealDistribution<T> {
  static HWY_NOINLINE HWY_FLATTEN void Fill(const RandomKernel& kernel, const uint32_t* words, int64_t count,
                                            T* HWY_RESTRICT out) {
    const T low = Convert<T>(kernel.first);
    const auto high = Convert<double>(Convert<T>(kernel.second));
    for (int64_t i = 0; i < count; ++i) {
      const T value = Convert<T>(kernel.first + Uniform::Unit(words, i) * (kernel.second - kernel.first));
      out[i] = Convert<double>(value) < high ? value : low;
    }
  }
};

// The method of Box and Muller.
template <class T>
struct Normal : RealDistribution<T> {
  static HWY_NOINLINE HWY_FLATTEN void Fill(const RandomKernel& kernel, const uint32_t* words, int64_t count,
                                            T* HWY_RESTRICT out) {
    using Real = typename Normal::Real;
    for (int64_t i = 0; i < count; i += 2) {
      const double radius = kernel.second * math::Sqrt(-2 * math::Log(1 - Normal::Unit(words, i)));
      const Real angle = 2 * std::numbers::pi_v<Real> * Normal::Unit(words, i + 1);
      out[i] = Convert<T>(kernel.first + radius * math::CosOfSmall(angle));
      out[i + 1] = Convert<T>(kernel.first + radius * math::SinOfSmall(angle));
    }
  }
};

struct Integers {
  using Element = int64_t;
  static constexpr int64_t kWords = 2;

  static void Fill(const RandomKernel& kernel, const uint32_t* words, int64_t count, int64_t* out) {
    __extension__ using Wide = unsigned __int128;
    for (int64_t i = 0; i < count; ++i) {
      const uint64_t word = WideWord(words, i);
      const uint64_t choice =
          kernel.choices == 0 ? word : static_cast<uint64_t>(Wide{word} * kernel.choices >> 64);
      out[i] = static_cast<int64_t>(static_cast<uint64_t>(kernel.lowest) + choice);
    }
  }
};

struct Bits {
  using Element = uint8_t;
  static constexpr int64_t kWords = 8;

  static void Fill(const RandomKernel& kernel, const uint32_t* words, int64_t count, uint8_t* out) {
    const auto least = static_cast<uint64_t>(kernel.first * 0x1p32);
    for (int64_t i = 0; i < count; ++i) {
      unsigned byte = 0;
      for (int bit = 0; bit < kWords; ++bit) byte |= (words[i * kWords + bit] >= least ? 1U : 0U) << bit;
      out[i] = static_cast<uint8_t>(byte);
    }
  }
};

HWY_NOINLINE HWY_FLATTEN void MakeWords(const RandomSequence sequence, int64_t first_block, int64_t blocks,
                                        uint32_t* words) {
  for (int64_t block = 0; block < blocks; ++block) {
    const philox::Quad quad = sequence.Words(first_block + block);
    for (int i = 0; i < philox::kWords; ++i) words[block * philox::kWords + i] = quad.words[i];
  }
}

template <class Draw>
void Generate(const RandomKernel& kernel, const Frame& frame) {
  using T = typename Draw::Element;
  const Nest<1> nest = MakeNest<1>(kernel.out.shape, {&kernel.out}, Order::kLogical);
  const CopyRun copy(kTypeOf<T>, kernel.out.dtype);
  ParallelRanges(
      nest.count, kBatch, WorkersFor(NeedsOf(kernel).nanoseconds), [&](int64_t begin, int64_t end, int) {
        for (int64_t first = begin; first < end; first += kBatch) {
          const int64_t count = std::min(kBatch, end - first);
          const int64_t made = RoundUp(count, philox::kWords);
          uint32_t words[kBatch * Draw::kWords];
          MakeWords(kernel.sequence, first / philox::kWords * Draw::kWords,
                    made / philox::kWords * Draw::kWords, words);
          T elements[kBatch];
          Draw::Fill(kernel, words, made, elements);
          const T* next = elements;
          ForEachRun(nest, first, first + count, [&](const Offsets<1>& at, int64_t some) {
            copy(next, 1, frame.Data(kernel.out) + at[0] * copy.to_width(), nest.inner().strides[0], some);
            next += some;
          });
        }
      });
}

void GenerateAny(const RandomKernel& kernel, const Frame& frame) {
  if (kernel.distribution == Distribution::kIntegers) return Generate<Integers>(kernel, frame);
  if (kernel.distribution == Distribution::kBits) return Generate<Bits>(kernel, frame);
  VisitTypeIn<float, double, Float16, BFloat16>(kernel.out.dtype, [&]<class T>(T /*zero*/) {
    kernel.distribution == Distribution::kUniform ? Generate<Uniform<T>>(kernel, frame)
                                                  : Generate<Normal<T>>(kernel, frame);
  });
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(GenerateAny);

Needs NeedsOf(const RandomKernel& kernel) {
  const double each = kernel.distribution == RandomKernel::Distribution::kUniform ? 3 : 12;
  return {.nanoseconds = each * static_cast<double>(kernel.out.Count())};
}

void Run(const RandomKernel& kernel, const Frame& frame) { HWY_DYNAMIC_DISPATCH(GenerateAny)(kernel, frame); }

}  // namespace foothill::cpu
#endif
