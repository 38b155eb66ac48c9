// Applies the value to the elements that have been named: all of a scatter that knows out's type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "cpu/index/scatter/geometry.h"

namespace foothill::cpu::scatter {

// Targets modulo 2^32. The region that they lie in supplies the rest.
using Hits = std::span<const uint32_t>;

inline constexpr int64_t kMostRegionSpan = int64_t{1} << 31;

// Hits on the targets [begin, begin + span). No other region names the same elements, so nothing is atomic.
struct Region {
  int64_t begin;
  int64_t span;
  std::span<const Hits> hits;
  int64_t count;    // Of all its hits.
  int64_t earlier;  // The hits of the regions before it.
};

// Where a 16-bit reduction keeps its running floats.
struct Accumulators {
  enum Kind {
    kNone,
    kByTarget,  // Each worker has one for each target of a region.
    kHashed,    // Each region has a hash table twice the size of its hits, for when those are far fewer.
  };

  struct Entry {
    uint32_t place;
    float total;
  };

  Kind kind = kNone;
  int64_t per_worker = 0;
  int64_t offset = 0;  // In the scratch.
};

// Out, from target 0 on.
struct Destination {
  std::byte* out;
  const std::byte* self;  // Null, unless each region is to be copied from here first.
  int64_t span;
  bool is_dense;
  Scalar value;
  Accumulators accumulators;
  std::byte* scratch;
};

struct Updater {
  static Updater For(DType type, Reduce reduce);

  void (*apply_hits)(const Destination& destination, const Region& region, int worker);
  // Target begin + i has been named counts[i] times.
  void (*apply_counts)(const Destination& destination, int64_t begin, std::span<const int64_t> counts);
};

// With a hit for every other cache line, it is quicker to read them all in order than to seek them out.
inline bool IsCrowded(int64_t hits, int64_t bytes) { return hits >= bytes / 128; }

}  // namespace foothill::cpu::scatter
