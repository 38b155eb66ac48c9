// Applies the value to the elements that have been named: all of a scatter that knows out's type.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "cpu/scatter/geometry.h"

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

// Reads a few targets ahead of the stores that they lead to. A processor that may not guess at aliasing, as
// under the usual guard against speculative store bypass, holds each load until it knows where all earlier
// stores go, so taking them one by one would chain them all together.
inline constexpr int kInFlight = 8;
template <int kCount = kInFlight, class Target>
std::array<Target, kCount> Fetch(const Target* targets) {
  std::array<Target, kCount> held;
  for (int i = 0; i < kCount; ++i) {
    Target target = targets[i];
    asm volatile("" : "+r"(target));  // In a register, here and now.
    held[i] = target;
  }
  return held;
}

// With a hit for every other cache line, it is quicker to read them all in order than to seek them out.
inline bool IsCrowded(int64_t hits, int64_t bytes) { return hits >= bytes / 128; }

}  // namespace foothill::cpu::scatter
