// Philox4x32-10, the counter-based generator of Salmon, Moraes, Dror and Shaw.
#pragma once

#include <cstdint>

#include "core/numbers.h"

namespace foothill::philox {

inline constexpr int kRounds = 10;
inline constexpr int kWords = 4;
inline constexpr uint32_t kMultiplier0 = 0xd2511f53;
inline constexpr uint32_t kMultiplier1 = 0xcd9e8d57;

// A counter going in, and random bits coming out.
struct Quad {
  uint32_t words[kWords];
};

struct Key {
  FOOTHILL_HOST_DEVICE constexpr Key ForRound(uint32_t round) const {
    return {low + round * 0x9e3779b9U, high + round * 0xbb67ae85U};
  }

  uint32_t low, high;
};

FOOTHILL_HOST_DEVICE constexpr uint32_t Low(uint64_t bits) { return static_cast<uint32_t>(bits); }
FOOTHILL_HOST_DEVICE constexpr uint32_t High(uint64_t bits) { return static_cast<uint32_t>(bits >> 32); }

FOOTHILL_HOST_DEVICE constexpr Quad Generate(Quad block, Key key) {
  for (int round = 0; round < kRounds; ++round) {
    const uint64_t product0 = uint64_t{kMultiplier0} * block.words[0];
    const uint64_t product1 = uint64_t{kMultiplier1} * block.words[2];
    const Key round_key = key.ForRound(round);
    block = {{High(product1) ^ block.words[1] ^ round_key.low, Low(product1),
              High(product0) ^ block.words[3] ^ round_key.high, Low(product0)}};
  }
  return block;
}

}  // namespace foothill::philox
