// Merges the results of counting sorts of a row's shares into the order of the whole row.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace foothill::cpu::sort {

// Each share's positions lie together in `order`, bin by bin. The row's order is the first bin's run from
// each share in turn, then the second bin's, and so on.
template <class Index>
class Interleaver {
 public:
  // Runs are short, so they are copied in whole blocks. Both `order` and the target need this much slack.
  static constexpr int64_t kBlock = 8;

  struct Runs {
    // Where a share's run for a bin ends in `order`.
    int64_t End(int share, int64_t bin) const { return ends[share * pitch + bin]; }
    int64_t Begin(int share, int64_t bin) const {
      return bin > 0 ? End(share, bin - 1) : share > 0 ? End(share - 1, bins - 1) : 0;
    }
    // The place in the sorted row of the bin's first element.
    int64_t Place(int64_t bin) const {
      int64_t place = 0;
      for (int share = 0; share < shares; ++share) place += Begin(share, bin) - Begin(share, 0);
      return place;
    }

    const Index* order;
    const Index* ends;
    int64_t pitch;
    int64_t bins;
    int shares;
  };

  // Starts at this place of the sorted row.
  Interleaver(const Runs& runs, int64_t place) : runs_(runs) {
    for (int64_t after = runs.bins; after - bin_ > 1;) {
      const int64_t middle = (bin_ + after) / 2;
      (runs.Place(middle) <= place ? bin_ : after) = middle;
    }
    next_ = runs.Begin(0, bin_) + place - runs.Place(bin_);
    for (; next_ >= runs.End(share_, bin_); ++share_)
      next_ += runs.Begin(share_ + 1, bin_) - runs.End(share_, bin_);
  }

  void Take(int64_t count, Index* __restrict to) {
    while (true) {
      const int64_t size = std::min(runs_.End(share_, bin_) - next_, count);
      int64_t copied = 0;
      do {
        std::memcpy(to + copied, runs_.order + next_ + copied, kBlock * sizeof(Index));
      } while ((copied += kBlock) < size);
      next_ += size;
      to += size;
      if ((count -= size) == 0) return;
      if (++share_ == runs_.shares) {
        share_ = 0;
        ++bin_;
      }
      next_ = runs_.Begin(share_, bin_);
    }
  }

 private:
  Runs runs_;
  int64_t bin_ = 0;
  int share_ = 0;
  int64_t next_;
};

}  // namespace foothill::cpu::sort
