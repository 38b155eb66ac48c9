// The loops that look for the first elements of a sorted row. sort/loops.h has their contracts.
// Include it after hwy/highway.h.
#if defined(FOOTHILL_CPU_SORT_SEARCH_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_SORT_SEARCH_INL_H_
#undef FOOTHILL_CPU_SORT_SEARCH_INL_H_
#else
#define FOOTHILL_CPU_SORT_SEARCH_INL_H_
#endif

#include <algorithm>

#include "kernels/sort/sort_key.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::sort::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// The element with the lowest key among some integers.
template <class Bits>
struct IntegerLeader {
  void Add(SortKey<Bits> key, Bits bits) { lowest = std::min(lowest, key.OfInteger(bits)); }
  Bits Of(SortKey<Bits> key, const Bits* /*bits*/, int64_t /*count*/) const { return key.OfInteger(lowest); }

  Bits lowest = static_cast<Bits>(-1);
};

// The same for the other types. In either direction it is one of three extremes of the bits, which take a
// third of the instructions that keys would.
template <class Bits>
struct FloatingLeader {
  using Signed = std::make_signed_t<Bits>;

  void Add(SortKey<Bits> /*key*/, Bits bits) {
    unsigned_min = std::min(unsigned_min, bits);
    unsigned_max = std::max(unsigned_max, bits);
    signed_max = std::max(signed_max, static_cast<Signed>(bits));
  }

  Bits Of(SortKey<Bits> key, const Bits* bits, int64_t count) const {
    const auto earlier = [key](Bits a, Bits b) { return key(a) < key(b); };
    // In an ascending order, a NaN with its sign bit set hides the most negative number.
    if (key.IsNegativeNan(unsigned_max) && earlier(0, unsigned_max))
      return *std::min_element(bits, bits + count, earlier);
    return std::min({unsigned_min, unsigned_max, static_cast<Bits>(signed_max)}, earlier);
  }

  Bits unsigned_min = static_cast<Bits>(-1);  // Nearest to zero, among positive elements if there are any.
  Bits unsigned_max = 0;                      // Furthest from zero, among negative elements if there are any.
  Signed signed_max =
      std::numeric_limits<Signed>::min();  // Furthest from zero, among positive ones if there are any.
};

// Reads a group from each of kParts parts at once, in a plain loop that the compiler vectorises.
template <class Leader, int kParts, class Bits>
HWY_INLINE void LeadersOfParts(SortKey<Bits> key, const Bits* bits, int64_t size, int64_t groups,
                               Bits* by_group) {
  for (int64_t group = 0; group < groups; ++group, bits += size) {
    Leader leaders[kParts];
    for (int64_t i = 0; i < size; ++i) {
      for (int part = 0; part < kParts; ++part) leaders[part].Add(key, bits[part * groups * size + i]);
    }
    HWY_UNROLL(4)
    for (int part = 0; part < kParts; ++part)
      by_group[part * groups + group] = leaders[part].Of(key, bits + part * groups * size, size);
  }
}

// The processor fetches four streams from memory nearly twice as fast as one.
template <class Bits>
HWY_FLATTEN void Leaders(SortKey<Bits> key, const Bits* bits, int64_t count, int64_t size, Bits* by_group) {
  const auto find = [&]<class Leader>(Leader /*type*/) HWY_ATTR {
    const int64_t in_each_part = count / size / 4;
    LeadersOfParts<Leader, 4>(key, bits, size, in_each_part, by_group);
    for (int64_t group = 4 * in_each_part; group * size < count; ++group)
      LeadersOfParts<Leader, 1>(key, bits + group * size, std::min(size, count - group * size), 1,
                                by_group + group);
  };
  key.IsInteger() ? find(IntegerLeader<Bits>()) : find(FloatingLeader<Bits>());
}

template <class Bits>
int64_t Find(SortKey<Bits> key, const Bits* bits, int64_t count, Bits sought) {
  const hn::ScalableTag<Bits> d;
  const auto lanes = static_cast<int64_t>(hn::Lanes(d));
  int64_t i = 0;
  for (const bool unique = !key.IsShared(sought); unique && i + lanes <= count; i += lanes) {
    const auto lane = hn::FindFirstTrue(d, hn::Eq(hn::LoadU(d, bits + i), hn::Set(d, sought)));
    if (lane >= 0) return i + lane;
  }
  while (i < count && key(bits[i]) != key(sought)) ++i;
  return i;
}

template <class Bits>
int64_t Sift(const Bits* keys, int64_t count, Bits bound, uint32_t* positions) {
  const hn::ScalableTag<Bits> d;
  const auto lanes = static_cast<int64_t>(hn::Lanes(d));
  int64_t found = 0;
  for (int64_t i = 0; i < count; i += lanes) {
    if (i + lanes <= count && hn::AllTrue(d, hn::Lt(hn::Set(d, bound), hn::LoadU(d, keys + i)))) continue;
    for (int64_t at = i; at < std::min(count, i + lanes); ++at) {
      positions[found] = at;
      found += keys[at] <= bound ? 1 : 0;
    }
  }
  return found;
}

}  // namespace foothill::cpu::sort::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
