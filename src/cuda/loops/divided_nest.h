// Finds an item's place in a nest by multiplying. A GPU has no instruction that divides, and the routine for
// 64 bits takes so many registers that fewer threads fit.
#pragma once

#include <bit>

#include "core/layout.h"
#include "cuda/loops/grid.h"

namespace foothill::cuda {

// Granlund and Montgomery's method, for a positive divisor and a dividend that is not negative.
class Divisor {
  __extension__ using Wide = unsigned __int128;

 public:
  Divisor() = default;
  explicit Divisor(int64_t divisor)
      : shift_(static_cast<int>(std::bit_width(static_cast<uint64_t>(divisor - 1)))),
        factor_(static_cast<uint64_t>((Wide{1} << (63 + shift_)) / divisor) + 1) {}

  FOOTHILL_HOST_DEVICE friend int64_t operator/(int64_t dividend, const Divisor& by) {
    const auto high = static_cast<uint64_t>(Wide{2 * static_cast<uint64_t>(dividend)} * by.factor_ >> 64);
    return static_cast<int64_t>(high >> by.shift_);
  }

 private:
  int shift_ = 0;
  uint64_t factor_ = 0;
};

template <size_t N>
class DividedNest {
 public:
  DividedNest(const Nest<N>& nest)
      : nest_(nest) {  // NOLINT(google-explicit-constructor): it only adds to one.
    for (int level = 1; level < nest.depth; ++level) sizes_[level] = Divisor(nest.loops[level].size);
  }

  FOOTHILL_HOST_DEVICE int64_t count() const { return nest_.count; }

  // As Nest::At.
  FOOTHILL_HOST_DEVICE Offsets<N> At(int64_t position) const {
    Offsets<N> offsets = {};
    FOOTHILL_DO_NOT_UNROLL
    for (int level = nest_.depth - 1; level > 0; --level) {
      const int64_t outer = position / sizes_[level];
      nest_.Step(offsets, level, position - outer * nest_.loops[level].size);
      position = outer;
    }
    nest_.Step(offsets, 0, position);
    return offsets;
  }

 private:
  Nest<N> nest_;
  std::array<Divisor, kMaxRank> sizes_;
};

// All but the inner loop.
template <size_t N>
Nest<N> OuterLoops(Nest<N> nest) {
  if (nest.depth == 1) return Nest<N>::OfOneRun(1, {});
  nest.count /= nest.inner().size;
  --nest.depth;
  return nest;
}

}  // namespace foothill::cuda
