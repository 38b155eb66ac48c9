#include "core/overlap.h"

#include <numeric>

#include "core/numbers.h"

namespace foothill {
namespace {

// Asks whether a sum of terms, each some multiple of its stride from 0 to `most`, can fall in an interval.
// Largest strides first, nested layouts leave only a few candidates for each term.
class BoundedSum {
 public:
  void Add(int64_t stride, int64_t most) {
    if (stride == 0) return;
    int place = 0;
    while (terms_[place].stride > stride) ++place;
    if (terms_[place].stride != stride) {
      std::copy_backward(&terms_[place], &terms_[count_], &terms_[count_ + 1]);
      terms_[place] = {.stride = stride};
      ++count_;
    }
    terms_[place].most += most;
  }

  void AddAxes(const View& view) {
    for (int axis = 0; axis < view.rank(); ++axis)
      Add(std::abs(view.strides[axis]) * SizeOf(view.dtype), view.shape[axis] - 1);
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
  for (int axis = 0; axis < view.rank(); ++axis) {
    const int64_t stride = std::abs(view.strides[axis]);
    int64_t reach = 0;
    for (int other = 0; other < view.rank(); ++other) {
      const int64_t smaller = std::abs(view.strides[other]);
      if (other != axis && smaller <= stride) reach += smaller * (view.shape[other] - 1);
    }
    if (view.shape[axis] > 1 && stride <= reach) return false;
  }
  return true;
}

// Two places are one element if steps forward along the first axis on which they differ can be undone by
// steps, either way, along the later ones.
Overlap FindSelfOverlap(const View& view) {
  Overlap found = Overlap::kNone;
  for (int first = 0; first < view.rank() && found != Overlap::kSome; ++first) {
    if (view.shape[first] == 1) continue;
    BoundedSum steps;
    int64_t distance = -std::abs(view.strides[first]);
    steps.Add(-distance, view.shape[first] - 2);
    for (int axis = first + 1; axis < view.rank(); ++axis) {
      steps.Add(std::abs(view.strides[axis]), 2 * (view.shape[axis] - 1));
      distance += std::abs(view.strides[axis]) * (view.shape[axis] - 1);
    }
    if (const Overlap here = steps.CanReach(distance, distance); here != Overlap::kNone) found = here;
  }
  return found;
}

}  // namespace foothill
