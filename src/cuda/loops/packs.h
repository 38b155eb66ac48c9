// Moving several neighbouring elements with one instruction. A card reaches its bandwidth only if each thread
// asks for 16 bytes or more before it waits for any.
#pragma once

#include <algorithm>

#if defined(__CUDACC__)
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif

#include "core/convert.h"
#include "cuda/loops/grid.h"

namespace foothill::cuda {

inline constexpr size_t kWidestAccess = 16;

template <class T, int kCount = kWidestAccess / sizeof(T)>
struct alignas(std::min(kCount * sizeof(T), kWidestAccess)) Pack {
  static constexpr int kSize = kCount;

  FOOTHILL_HOST_DEVICE static bool Aligned(const void* address) {
    return reinterpret_cast<uintptr_t>(address) % alignof(Pack) == 0;
  }

  T items[kCount];
};

// A pack's bytes as whole registers. Splitting off narrow elements waits for the load, so a thread unpacks
// only after it has asked for everything.
template <class T, int kSize = Pack<T>::kSize>
struct alignas(Pack<T, kSize>) [[gnu::may_alias]] RawPack {
  FOOTHILL_HOST_DEVICE static RawPack Of(const Pack<T, kSize>& pack) {
    return __builtin_bit_cast(RawPack, pack);
  }
  FOOTHILL_HOST_DEVICE Pack<T, kSize> Unpacked() const { return __builtin_bit_cast(Pack<T, kSize>, *this); }

  uint32_t words[sizeof(Pack<T, kSize>) / sizeof(uint32_t)];
};

// Of any stride and alignment. Items from `count` on repeat the first, which is read even if `count` is 0.
template <int kSize, class T>
FOOTHILL_HOST_DEVICE RawPack<T, kSize> LoadPack(const T* first, int64_t stride, int count) {
  if (count == kSize && stride == 1 && Pack<T, kSize>::Aligned(first))
    return *reinterpret_cast<const RawPack<T, kSize>*>(first);
  Pack<T, kSize> pack;
  if (stride == 0) {
    FOOTHILL_UNROLL
    for (T& item : pack.items) item = *first;
    return RawPack<T, kSize>::Of(pack);
  }
  FOOTHILL_UNROLL
  for (int i = 0; i < kSize; ++i) pack.items[i] = first[(i < count ? i : 0) * stride];
  return RawPack<T, kSize>::Of(pack);
}

template <class T, int kSize>
FOOTHILL_HOST_DEVICE void StorePack(T* first, int64_t stride, int count, const Pack<T, kSize>& pack) {
  if (count == kSize && stride == 1 && Pack<T, kSize>::Aligned(first)) {
    *reinterpret_cast<RawPack<T, kSize>*>(first) = RawPack<T, kSize>::Of(pack);
    return;
  }
  FOOTHILL_UNROLL
  for (int i = 0; i < kSize; ++i) {
    if (i < count) first[i * stride] = pack.items[i];
  }
}

#if defined(__CUDA_ARCH__)
// By the GPU's own instructions, two items at a time. False if there is a NaN, whose payload they would lose.
template <class To, class From, int kSize>
__device__ bool ConvertPairs(const Pack<From, kSize>& pack, Pack<To, kSize>& converted) {
  const auto from = RawPack<From, kSize>::Of(pack);
  RawPack<To, kSize> to;
  bool any_nan = false;
#pragma unroll
  for (int pair = 0; pair < kSize / 2; ++pair) {
    float2 wide;
    if constexpr (std::is_same_v<From, float>) {
      wide = {pack.items[2 * pair], pack.items[2 * pair + 1]};
      to.words[pair] = std::is_same_v<To, Float16> ? BitCast<uint32_t>(__float22half2_rn(wide))
                                                   : BitCast<uint32_t>(__float22bfloat162_rn(wide));
    } else {
      wide = __half22float2(BitCast<__half2>(from.words[pair]));
      to.words[2 * pair] = __float_as_uint(wide.x);
      to.words[2 * pair + 1] = __float_as_uint(wide.y);
    }
    any_nan |= !(wide.x <= wide.y) && !(wide.x > wide.y);
  }
  converted = to.Unpacked();
  return !any_nan;
}
#endif

template <class To, class From, int kSize>
FOOTHILL_HOST_DEVICE Pack<To, kSize> ConvertPack(const Pack<From, kSize>& pack) {
  Pack<To, kSize> converted;
#if defined(__CUDA_ARCH__)
  if constexpr ((std::is_same_v<From, float> && kIsHalf<To>) ||
                (std::is_same_v<From, Float16> && std::is_same_v<To, float>)) {
    if (ConvertPairs(pack, converted)) return converted;
  }
#endif
  FOOTHILL_UNROLL
  for (int i = 0; i < kSize; ++i) converted.items[i] = Convert<To>(pack.items[i]);
  return converted;
}

}  // namespace foothill::cuda
