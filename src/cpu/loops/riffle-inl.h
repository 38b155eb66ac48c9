// The perfect shuffle of two whole vectors, which only AVX-512 has. Include it after hwy/highway.h.
#if defined(FOOTHILL_CPU_RIFFLE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_RIFFLE_INL_H_
#undef FOOTHILL_CPU_RIFFLE_INL_H_
#else
#define FOOTHILL_CPU_RIFFLE_INL_H_
#endif

#include <array>

#include "cpu/loops/vector_io-inl.h"

#if FOOTHILL_HAS_AVX512
HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {

// The lanes of `a` and `b` in turn: the first half to `a`, and the rest to `b`. T has 4 or 8 bytes.
template <class T>
HWY_INLINE void Riffle(hn::Vec512<T>& a, hn::Vec512<T>& b) {
  constexpr int kWords = 16;
  constexpr int kInALane = sizeof(T) / sizeof(int32_t);
  alignas(64) static constexpr auto kSources = [] {
    std::array<int32_t, 2 * kWords> sources = {};
    for (int word = 0; word < 2 * kWords; ++word) {
      const int lane = word / kInALane;
      sources[word] = lane % 2 * kWords + lane / 2 * kInALane + word % kInALane;
    }
    return sources;
  }();
  const __m512i first = a.raw;
  a.raw = _mm512_permutex2var_epi32(first, _mm512_load_si512(kSources.data()), b.raw);
  b.raw = _mm512_permutex2var_epi32(first, _mm512_load_si512(kSources.data() + kWords), b.raw);
}

}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
