#include "core/overlap.h"

#include <numeric>

#include "core/layout.h"

namespace foothill {
namespace {

// Asks whether a sum of terms, each some multiple of its stride from 0 to `most`, can fall in an interval.
// Largest strides first, nested layouts leave only a few candidates for each term.
class BoundedSum {
 public:
  void AddAxes(const View& view) {
    for (int axis = 0; axis < view.rank(); ++axis) {
      const int64_t stride = std::abs(view.strides[axis]) * SizeOf(view.dtype);
      if (stride != 0) Add(stride, view.shape[axis] - 1);
    }
  }

  Overlap CanReach(int64_t low, int64_t high) {
    for (int i = count_ - 1; i >= 0; --i) {
      terms_[i].reach = terms_[i + 1].reach + terms_[i].stride * terms_[i].most;
      terms_[i].divisor = std::gcd(terms_[i + 1].divisor, terms_[i].stride);
    }
    if (Search(0, low, high)) return Overlap::kSome;
    return budget_ < 0 ? Overlap::kUnknown : Overlap::kNone;
  }

 private:
  struct Term {
    int64_t stride = 0;
    int64_t most = 0;
    int64_t reach = 0;    // The largest sum of this and all later terms.
    int64_t divisor = 0;  // Of every such sum.
  };

  void Add(int64_t stride, int64_t most) {
    int place = 0;
    while (terms_[place].stride > stride) ++place;
    if (terms_[place].stride != stride) {
      std::copy_backward(&terms_[place], &terms_[count_], &terms_[count_ + 1]);
      terms_[place] = {.stride = stride};
      ++count_;
    }
    terms_[place].most += most;
  }

  bool Search(int first, int64_t low, int64_t high) {
    const Term& term = terms_[first];
    if (high < 0 || low > term.reach) return false;
    if (low <= 0) return true;
    if (high / term.divisor * term.divisor < low) return false;
    const int64_t fewest = CeilDiv(std::max<int64_t>(low - terms_[first + 1].reach, 0), term.stride);
    for (int64_t times = std::min(term.most, high / term.stride); times >= fewest && --budget_ >= 0;
         --times) {
      if (Search(first + 1, low - times * term.stride, high - times * term.stride)) return true;
    }
    return false;
  }

  std::array<Term, 2 * kMaxRank + 1> terms_;  // By falling stride, then one of zeros.
  int count_ = 0;
  int64_t budget_ = 100'000;
};

}  // namespace

Overlap FindOverlap(const View& a, const void* a_buffer, const View& b, const void* b_buffer) {
  const Extent a_bytes = a.Bytes();
  const Extent b_bytes = b.Bytes();
  if (!Intersect(a_bytes, a_buffer, b_bytes, b_buffer)) return Overlap::kNone;

  // Walk up from a's lowest element and down from b's highest: the two meet if the steps add up to the
  // distance between them, give or take the bytes within an element.
  BoundedSum steps;
  steps.AddAxes(a);
  steps.AddAxes(b);
  const auto distance =
      static_cast<int64_t>(Address(b_buffer, b_bytes.end) - 1 - Address(a_buffer, a_bytes.begin));
  return steps.CanReach(distance - (SizeOf(a.dtype) - 1) - (SizeOf(b.dtype) - 1), distance);
}

bool SameElements(const View& a, const void* a_buffer, const View& b, const void* b_buffer) {
  return Address(a_buffer, a.offset) == Address(b_buffer, b.offset) && SameLayout(a, b);
}

bool ElementsAreDistinct(const View& view) {
  const Nest<1> nest = MakeNest<1>(view.shape, {&view}, Order::kMemory);
  int64_t reach = 0;
  for (int level = nest.depth - 1; level >= 0 && nest.count > 1; --level) {
    const int64_t stride = std::abs(nest.loops[level].strides[0]);
    if (stride <= reach) return false;
    reach += stride * (nest.loops[level].size - 1);
  }
  return true;
}

}  // namespace foothill
