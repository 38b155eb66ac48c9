#include "cpu/index/scatter/update.h"

#include <algorithm>
#include <cstring>

#include "cpu/loops/copy.h"
#include "cpu/loops/fetch.h"

namespace foothill::cpu::scatter {
namespace {

// Hits are taken in batches, between which there is time to prefetch and to look for repeats.
constexpr int64_t kBatch = 16;

uint32_t PlaceIn(const Region& region, uint32_t hit) { return hit - static_cast<uint32_t>(region.begin); }

// Asks for memory ahead of its use, a few lines for each batch, so that the waiting overlaps the work.
class Prefetcher {
 public:
  Prefetcher() = default;
  Prefetcher(const void* from, int64_t bytes, int64_t hits)
      : from_(static_cast<const std::byte*>(from)), bytes_(bytes), share_(bytes * kBatch / hits + 1) {}

  void Advance() {
    for (due_ = std::min(due_ + share_, bytes_); done_ < due_; done_ += kCacheLine)
      __builtin_prefetch(from_ + done_, 0, 2);
  }

 private:
  const std::byte* from_ = nullptr;
  int64_t bytes_ = 0;
  int64_t share_ = 0;
  int64_t due_ = 0;
  int64_t done_ = 0;
};

// Otherwise each hit is prefetched by itself.
bool IsReadInOrder(const Region& region, int64_t width) {
  constexpr int64_t kMostBytes = 256 << 10;
  return region.span * width <= kMostBytes && IsCrowded(region.count, region.span * width);
}

// Copies the region from self if it has to be. If it is crowded, its successor probably is too, and will
// probably fall to this worker.
template <class T>
Prefetcher Open(const Destination& destination, const Region& region) {
  constexpr int64_t kWidth = sizeof(T);

  const int64_t bytes = region.span * kWidth;
  if (destination.self != nullptr) {
    std::memcpy(destination.out + region.begin * kWidth, destination.self + region.begin * kWidth, bytes);
    return {};
  }
  if (region.count < kBatch || !IsReadInOrder(region, kWidth)) return {};
  const int64_t end = region.begin + region.span;
  return {destination.out + end * kWidth, std::min(region.span, destination.span - end) * kWidth,
          region.count};
}

// How many hits from the first on are the same, if that is a whole batch. Otherwise zero.
int64_t CountRepeats(const uint32_t* hit, const uint32_t* end) {
  const uint32_t* next = hit;
  for (; end - next >= kBatch && next[kBatch - 1] == *hit; next += kBatch) {
    uint32_t differences = 0;
    for (int64_t i = 0; i < kBatch; ++i) differences |= next[i] ^ *hit;
    if (differences != 0) break;
  }
  return next - hit;
}

// `elements` starts at the region's first target. With kSeeks they are not in the cache.
template <Reduce kReduce, bool kSeeks, class T>
void CombineHits(T* elements, const T value, const Region region, Prefetcher prefetcher) {
  constexpr int64_t kLead = 2 * kBatch;
  for (const Hits& hits : region.hits) {
    if (&hits != &region.hits.back()) {
      const Hits next = (&hits)[1];
      for (size_t i = 0; i < std::min<size_t>(next.size(), 256); i += kBatch) __builtin_prefetch(&next[i]);
    }
    const auto combine = [&](uint32_t hit) {
      T& element = elements[PlaceIn(region, hit)];
      element = Combine<kReduce>(element, value);
    };
    const uint32_t* hit = hits.data();
    const uint32_t* const end = hit + hits.size();
    while (end - hit >= kBatch) {
      // Each update of one element would wait for the last to pass through memory.
      if (const int64_t repeats = CountRepeats(hit, end); repeats != 0) [[unlikely]] {
        T& element = elements[PlaceIn(region, *hit)];
        element = CombineTimes<kReduce>(element, value, repeats);
        hit += repeats;
        continue;
      }
      if constexpr (kSeeks) {
        const uint32_t* ahead = hit + std::min(kLead, end - hit - kBatch);
        for (int64_t i = 0; i < kBatch; ++i) __builtin_prefetch(elements + PlaceIn(region, ahead[i]));
      } else {
        prefetcher.Advance();
      }
      for (int64_t i = 0; i < kBatch; i += kInFlight) {
        for (const uint32_t held : Fetch(hit + i)) combine(held);
      }
      hit += kBatch;
    }
    std::for_each(hit, end, combine);
  }
}

template <Reduce kReduce, class T>
void ApplyHits(const Destination& destination, const Region& region, int /*worker*/) {
  T* elements = reinterpret_cast<T*>(destination.out) + region.begin;
  const Prefetcher prefetcher = Open<T>(destination, region);
  if (IsReadInOrder(region, sizeof(T))) {
    CombineHits<kReduce, false>(elements, destination.value.Get<T>(), region, prefetcher);
  } else {
    CombineHits<kReduce, true>(elements, destination.value.Get<T>(), region, prefetcher);
  }
}

// Calls visit(hits) for all of a region's hits, at most kGroup at a time.
constexpr size_t kGroup = 256;
template <class Visit>
void ForEachGroup(const Region& region, const Visit& visit) {
  for (const Hits& hits : region.hits) {
    for (size_t i = 0; i < hits.size(); i += kGroup)
      visit(hits.subspan(i, std::min(kGroup, hits.size() - i)));
  }
}

// On the bits, which the compiler can take eight at a time on any target.
template <class T>
bool HasNaN(const T* halves, int64_t count) {
  constexpr int16_t kInfinity = std::is_same_v<T, BFloat16> ? 0x7f80 : 0x7c00;
  int16_t largest = 0;
#pragma GCC unroll 4
  for (int64_t i = 0; i < count; ++i)
    largest = std::max(largest, static_cast<int16_t>(halves[i].bits & 0x7fff));
  return largest > kInfinity;
}

// Widens the elements, reduces in float, and narrows those that were named. An element that is named twice
// is narrowed twice, to the same bits, which is cheaper than remembering it.
template <Reduce kReduce, class T>
void ReduceByTarget(const Destination& destination, const Region region, float* totals) {
  const CopyRun widen(destination.value.dtype, DType::kFloat);
  const CopyRun narrow(DType::kFloat, destination.value.dtype);
  T* elements = reinterpret_cast<T*>(destination.out) + region.begin;
  const Prefetcher prefetcher = Open<T>(destination, region);
  T halves[kGroup];
  float floats[kGroup];
  constexpr int64_t kMostSpanPerHit = 16;
  const bool in_bulk = region.span <= kMostSpanPerHit * region.count;
  if (in_bulk) {
    widen(elements, 1, totals, 1, region.span);
  } else {
    ForEachGroup(region, [&](Hits hits) {
      for (size_t i = 0; i < hits.size(); ++i) halves[i] = elements[PlaceIn(region, hits[i])];
      widen(halves, 1, floats, 1, std::ssize(hits));
      for (size_t i = 0; i < hits.size(); ++i) totals[PlaceIn(region, hits[i])] = floats[i];
    });
  }
  CombineHits<kReduce, false>(totals, ToFloat(destination.value.Get<T>()), region, prefetcher);
  // Anything but a NaN comes back from float with the bits that it had.
  if (in_bulk && destination.is_dense && !HasNaN(elements, region.span))
    return narrow(totals, 1, elements, 1, region.span);
  ForEachGroup(region, [&](Hits hits) {
    for (size_t i = 0; i < hits.size(); ++i) floats[i] = totals[PlaceIn(region, hits[i])];
    narrow(floats, 1, halves, 1, std::ssize(hits));
    for (size_t i = 0; i < hits.size(); ++i) elements[PlaceIn(region, hits[i])] = halves[i];
  });
}

// Two rounds, because one alone sends places at certain strides to neighbouring slots.
uint32_t Hash(uint32_t place) {
  constexpr uint32_t kGoldenRatio = 0x9e3779b9;
  const uint32_t mixed = place * kGoldenRatio;
  return (mixed ^ mixed >> 16) * kGoldenRatio;
}

// Keeps the totals in an open-addressed table.
template <Reduce kReduce, class T>
void ReduceHashed(const Destination& destination, const Region region, std::span<Accumulators::Entry> table) {
  constexpr uint32_t kVacant = ~uint32_t{0};
  T* elements = reinterpret_cast<T*>(destination.out) + region.begin;
  const float value = ToFloat(destination.value.Get<T>());
  Open<T>(destination, region);
  std::fill(table.begin(), table.end(), Accumulators::Entry{kVacant, 0});
  ForEachGroup(region, [&](Hits hits) {
    for (const uint32_t hit : hits) __builtin_prefetch(elements + PlaceIn(region, hit));
    for (const uint32_t hit : hits) {
      const uint32_t place = PlaceIn(region, hit);
      size_t slot = (uint64_t{Hash(place)} * table.size()) >> 32;
      while (table[slot].place != kVacant && table[slot].place != place)
        slot = slot + 1 == table.size() ? 0 : slot + 1;
      Accumulators::Entry& entry = table[slot];
      entry = {place,
               Combine<kReduce>(entry.place == kVacant ? ToFloat(elements[place]) : entry.total, value)};
    }
  });
  // Packing the entries first avoids a branch that could not be predicted.
  size_t used = 0;
  for (const Accumulators::Entry entry : table) {
    table[used] = entry;
    used += entry.place != kVacant ? 1 : 0;
  }
  for (const Accumulators::Entry entry : table.first(used)) elements[entry.place] = Convert<T>(entry.total);
}

template <Reduce kReduce, class T>
void ApplyHitsInFloat(const Destination& destination, const Region& region, int worker) {
  const Accumulators& accumulators = destination.accumulators;
  std::byte* memory = destination.scratch + accumulators.offset;
  if (accumulators.kind == Accumulators::kByTarget) {
    ReduceByTarget<kReduce, T>(destination, region,
                               reinterpret_cast<float*>(memory) + worker * accumulators.per_worker);
  } else {
    auto* table = reinterpret_cast<Accumulators::Entry*>(memory) + 2 * region.earlier;
    ReduceHashed<kReduce, T>(destination, region, {table, table + 2 * region.count});
  }
}

template <Reduce kReduce, class T>
void ApplyCounts(const Destination& destination, int64_t begin, std::span<const int64_t> counts) {
  T* element = reinterpret_cast<T*>(destination.out) + begin;
  const T value = destination.value.Get<T>();
  for (const int64_t count : counts) {
    if (count != 0) *element = CombineTimes<kReduce>(*element, value, count);
    ++element;
  }
}

template <Reduce kReduce, class T>
Updater UpdaterOf() {
  if constexpr (kIsHalf<T> && kReduce != Reduce::kReplace) {
    return {ApplyHitsInFloat<kReduce, T>, ApplyCounts<kReduce, T>};
  } else if constexpr (std::is_integral_v<T> && std::is_signed_v<T>) {
    return UpdaterOf<kReduce, std::make_unsigned_t<T>>();  // They wrap alike.
  } else {
    return {ApplyHits<kReduce, T>, ApplyCounts<kReduce, T>};
  }
}

}  // namespace

Updater Updater::For(DType type, Reduce reduce) {
  return VisitType(type, [reduce](auto zero) {
    using T = decltype(zero);
    if (reduce == Reduce::kAdd) return UpdaterOf<Reduce::kAdd, T>();
    return reduce == Reduce::kMultiply ? UpdaterOf<Reduce::kMultiply, T>() : UpdaterOf<Reduce::kReplace, T>();
  });
}

}  // namespace foothill::cpu::scatter
