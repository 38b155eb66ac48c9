// Moves elements two vectors at a time, for loops that do not mind which lane an element is in. BF16 is then
// split into its even and odd elements, which takes half the instructions that keeping their order would.
// Include it after hwy/highway.h.
#if defined(FOOTHILL_CPU_VECTOR_PAIRS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_VECTOR_PAIRS_INL_H_
#undef FOOTHILL_CPU_VECTOR_PAIRS_INL_H_
#else
#define FOOTHILL_CPU_VECTOR_PAIRS_INL_H_
#endif

#include "cpu/loops/vector_io-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {

// T is a floating type.
template <class T>
struct VectorPair {
  using Real = std::conditional_t<kIsHalf<T>, float, T>;
  using Tag = hn::ScalableTag<Real>;
  static constexpr int64_t kLanes = hn::MaxLanes(Tag());
  static constexpr int64_t kLength = 2 * kLanes;
  static constexpr bool kSplits = FOOTHILL_HAS_VECTORS && std::is_same_v<T, BFloat16>;  // Into even and odd.

  // The first `count` elements. The other lanes hold `rest`.
  static HWY_INLINE VectorPair Load(const T* from, int64_t count, T rest = {}) {
    if (count == kLength) return LoadAll(from);
    T staged[kLength];
    std::fill_n(staged, kLength, rest);
    std::copy_n(from, count, staged);
    return LoadAll(staged);
  }

  // Puts each element back in the place that Load took it from.
  HWY_INLINE void Store(T* to, int64_t count) const {
    if (count == kLength) return StoreAll(to);
    T staged[kLength];
    StoreAll(staged);
    std::copy_n(staged, count, to);
  }

  // A half type's elements, in order. Only for targets with vectors.
  HWY_INLINE auto Packed() const {
    const Tag d;
    const hn::Repartition<Lane<T>, Tag> dh;
    if constexpr (kSplits) {
      const auto even = hn::BitCast(dh, hn::ShiftRight<16>(BFloat16InUpperHalves(d, a)));
      return hn::OddEven(hn::BitCast(dh, BFloat16InUpperHalves(d, b)), even);
    } else if constexpr (FOOTHILL_HAS_VECTORS) {
      return Combine(dh, Narrow<T>(d, b), Narrow<T>(d, a));
    }
  }

  // Calls visit(i, n) for the n elements from the i-th on: whole pairs, and then a ragged end.
  template <class Visit>
  static HWY_INLINE void ForEach(int64_t count, Visit visit) {
    int64_t i = 0;
    for (; i + kLength <= count; i += kLength) visit(i, kLength);
    if (i < count) visit(i, count - i);
  }

  hn::Vec<Tag> a, b;

 private:
  static HWY_INLINE VectorPair LoadAll(const T* from) {
    const Tag d;
    if constexpr (kSplits) {
      const hn::RebindToUnsigned<Tag> du;
      const auto both = hn::BitCast(du, LoadSome(hn::Repartition<uint16_t, Tag>(), from, 1, kLength));
      return {hn::BitCast(d, hn::ShiftLeft<16>(both)),
              hn::BitCast(d, hn::And(both, hn::Set(du, 0xffff0000)))};
    } else if constexpr (kIsHalf<T>) {
      return {LoadFloats(d, from), LoadFloats(d, from + kLanes)};
    } else {
      return {hn::LoadU(d, from), hn::LoadU(d, from + kLanes)};
    }
  }

  HWY_INLINE void StoreAll(T* to) const {
    const Tag d;
    if constexpr (kSplits) {
      StoreSome(Packed(), hn::Repartition<uint16_t, Tag>(), to, 1, kLength);
    } else if constexpr (kIsHalf<T>) {
      StoreFloats(a, d, to);
      StoreFloats(b, d, to + kLanes);
    } else {
      hn::StoreU(a, d, to);
      hn::StoreU(b, d, to + kLanes);
    }
  }
};

}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
