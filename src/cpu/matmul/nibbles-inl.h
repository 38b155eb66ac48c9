// Unpacks INT4. Include it after hwy/highway.h.
#if defined(FOOTHILL_CPU_NIBBLES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_NIBBLES_INL_H_
#undef FOOTHILL_CPU_NIBBLES_INL_H_
#else
#define FOOTHILL_CPU_NIBBLES_INL_H_
#endif

#include "cpu/loops/vector_io-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {

// `count` nibbles, `stride` apart from nibble `first` on. An even one is the low half of its byte.
HWY_INLINE void UnpackNibbles(const uint8_t* bytes, int64_t first, int64_t stride, int64_t count,
                              int8_t* to) {
  int64_t i = 0;
#if FOOTHILL_HAS_VECTORS
  const hn::CappedTag<uint16_t, 16> pairs;
  const hn::Repartition<int8_t, decltype(pairs)> singles;
  HWY_ALIGN static constexpr int8_t kValues[] = {0, 1, 2, 3, 4, 5, 6, 7, -8, -7, -6, -5, -4, -3, -2, -1};
  const auto values = hn::LoadDup128(singles, kValues);
  const int64_t whole = stride == 1 && first % 2 == 0 ? count - count % LaneCount(singles) : 0;
  for (const uint8_t* next = bytes + (first >> 1); i < whole;
       i += LaneCount(singles), next += LaneCount(pairs)) {
    const auto both = hn::PromoteTo(pairs, hn::LoadU(hn::Rebind<uint8_t, decltype(pairs)>(), next));
    const auto spread = hn::And(hn::Or(both, hn::ShiftLeft<4>(both)), hn::Set(pairs, 0x0f0f));
    hn::StoreU(hn::TableLookupBytes(values, hn::BitCast(singles, spread)), singles, to + i);
  }
#endif
  for (; i < count; ++i) {
    const int64_t nibble = first + i * stride;
    to[i] = static_cast<int8_t>(((bytes[nibble >> 1] >> (4 * (nibble & 1)) & 15) ^ 8) - 8);
  }
}

}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
