#pragma once

#include "core/view.h"
#include "kernels/random/philox.h"

namespace foothill {

// The words of one call, of which there are 2^65. docs/operators/random.md gives the formulas, which never
// change.
struct RandomSequence {
  // Words 4 * block to 4 * block + 3. The top bit keeps these counters apart from those of exponential noise.
  philox::Quad Words(uint64_t block) const {
    return philox::Generate(
        {{philox::Low(block), philox::High(block) | 1U << 31, philox::Low(offset), philox::High(offset)}},
        {philox::Low(seed), philox::High(seed)});
  }

  uint64_t seed;
  uint64_t offset;
};

// Fills `out` in row-major order.
struct RandomKernel {
  enum class Distribution {
    kUniform,   // From `first` up to but not including `second`. `out` is floating.
    kNormal,    // With mean `first` and deviation `second`. `out` is floating.
    kIntegers,  // One of `choices` integers from `lowest` on, converted. 0 stands for 2^64.
    kBits,      // Each bit is 0 with probability `first`. `out` is UINT8.
  };

  View out;
  RandomSequence sequence;
  Distribution distribution;
  double first = 0;
  double second = 1;
  int64_t lowest = 0;
  uint64_t choices = 0;

  void Declare(auto& uses) const { uses.Write(out); }
};

}  // namespace foothill
