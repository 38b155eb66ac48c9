// Finds the first few places of a sorted row, without sorting the rest.
//
// One pass finds the lowest key in each group of neighbouring elements. The k lowest of those are k elements
// that come before everything in the other groups, so only their groups are read again, and only for keys up
// to the k-th. That pass costs the same whatever the order of the data.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/arena.h"
#include "cpu/device/thread_pool.h"
#include "cpu/sort/sort_call.h"

namespace foothill::cpu::sort {

// It has RowSorter's interface.
template <class Bits>
class RowSelector {
 public:
  static constexpr double kNanoseconds = 0.05 * sizeof(Bits);
  static constexpr int64_t kShortestShare = (256 << 10) / sizeof(Bits);

  static bool Suits(int64_t length, int64_t kept) {
    return kept <= kCapacity / 4 && length >= 2 * kept * kShortestGroup;
  }

  struct Layout {
    Layout(int64_t length, int /*threads*/) {
      const int64_t most_groups = std::min(kCapacity, CeilDiv(length, kShortestGroup));
      const int64_t most_candidates = std::min(kCapacity, length);
      Arena arena;
      lowest = arena.Reserve<Bits>(most_groups);
      chosen = arena.Reserve<uint32_t>(most_groups);
      order = arena.Reserve<uint32_t>(most_candidates + kWordPadding);
      keys = arena.Reserve<Bits>(most_candidates);
      positions = arena.Reserve<int64_t>(most_candidates);
      bytes = arena.size();
    }

    int64_t lowest = 0, chosen = 0, order = 0, keys = 0, positions = 0, bytes = 0;
  };

  RowSelector(const SortCall<Bits>& call, const Layout& layout, std::byte* scratch, int threads)
      : loops_(call.loops),
        key_(call.key),
        length_(call.rows.length),
        kept_(call.first_output.kept),
        group_size_(GroupSize(length_, kept_)),
        groups_(CeilDiv(length_, group_size_)),
        threads_(threads),
        lowest_(reinterpret_cast<Bits*>(scratch + layout.lowest)),
        chosen_(reinterpret_cast<uint32_t*>(scratch + layout.chosen)),
        order_(reinterpret_cast<uint32_t*>(scratch + layout.order)),
        keys_(reinterpret_cast<Bits*>(scratch + layout.keys)),
        positions_(reinterpret_cast<int64_t*>(scratch + layout.positions)) {}

  void Sort(const Bits* row, int64_t stride, const Output& output) {
    row_ = row;
    stride_ = stride;
    ParallelRanges(groups_, 1, threads_, [&](int64_t begin, int64_t end, int) { FindLowest(begin, end); });
    Order(lowest_, groups_);
    const int64_t last_group = order_[kept_ - 1];
    bound_ = lowest_[last_group];
    count_ = 0;
    const int64_t chosen = loops_.sift(lowest_, groups_, bound_, chosen_);
    for (int64_t i = 0; i < chosen; ++i) {
      if (chosen_[i] <= last_group || lowest_[chosen_[i]] != lowest_[last_group]) Collect(chosen_[i]);
    }
    Order(keys_, count_);
    Write(loops_, output, 0, kept_, [&](int64_t first, int64_t count, Bits* bits, int64_t* indices) {
      for (int64_t i = 0; i < count; ++i) {
        const int64_t position = positions_[order_[first + i]];
        bits[i] = row[position * stride];
        indices[i] = position;
      }
    });
  }

 private:
  static constexpr int64_t kCapacity = 4096;  // Of groups, and of candidates.
  static constexpr int64_t kBatch = 1024;     // Elements read at a time.
  static constexpr int64_t kShortestGroup = 32;
  static_assert(kCapacity <= kLongestLeaf<Bits>);

  // More groups take longer to order, and longer ones to read again.
  static int64_t GroupSize(int64_t length, int64_t kept) {
    const auto balanced =
        static_cast<int64_t>(4 * std::sqrt(static_cast<double>(length) / static_cast<double>(kept)));
    const int64_t size = std::min(balanced, length / (2 * kept)) / kShortestGroup * kShortestGroup;
    return std::max({size, kShortestGroup, RoundUp(CeilDiv(length, kCapacity), kShortestGroup)});
  }

  // Calls visit(first, count, bits) for each batch of a group.
  template <class Visit>
  void ForBatches(int64_t group, const Visit& visit) const {
    const int64_t end = std::min(length_, (group + 1) * group_size_);
    for (int64_t first = group * group_size_; first < end; first += kBatch) {
      alignas(kCacheLine) Bits gathered[kBatch];
      const int64_t count = std::min(kBatch, end - first);
      if (stride_ != 1) CopyStrided(row_ + first * stride_, stride_, gathered, 1, count);
      visit(first, count, stride_ == 1 ? row_ + first : gathered);
    }
  }

  // For groups [begin, end).
  void FindLowest(int64_t begin, int64_t end) {
    if (stride_ == 1) {
      const int64_t count = std::min(length_, end * group_size_) - begin * group_size_;
      loops_.leaders(key_, row_ + begin * group_size_, count, group_size_, lowest_ + begin);
      return loops_.encode(key_, lowest_ + begin, end - begin, lowest_ + begin);
    }
    for (int64_t group = begin; group < end; ++group) {
      lowest_[group] = static_cast<Bits>(-1);
      ForBatches(group, [&](int64_t, int64_t count, const Bits* bits) {
        Bits leader = 0;
        loops_.leaders(key_, bits, count, count, &leader);
        lowest_[group] = std::min(lowest_[group], key_(leader));
      });
    }
  }

  // Candidates with equal keys are always in the row's order, so that the result is stable.
  void Collect(int64_t group) {
    ForBatches(group, [&](int64_t first, int64_t count, const Bits* bits) {
      alignas(kCacheLine) Bits keys[kBatch];
      uint32_t found[kBatch];
      if (count_ + count > kCapacity) Prune();
      loops_.encode(key_, bits, count, keys);
      for (int64_t i = 0, end = loops_.sift(keys, count, bound_, found); i < end; ++i, ++count_) {
        keys_[count_] = keys[found[i]];
        positions_[count_] = first + found[i];
      }
    });
  }

  // Keeps the best candidates.
  void Prune() {
    Order(keys_, count_);
    bound_ = keys_[order_[kept_ - 1]];
    std::sort(order_, order_ + kept_);
    for (count_ = 0; count_ < kept_; ++count_) {
      keys_[count_] = keys_[order_[count_]];
      positions_[count_] = positions_[order_[count_]];
    }
  }

  void Order(const Bits* keys, int64_t count) {
    const Survey<Bits> survey = loops_.survey(keys, count);
    if (survey.ascending) return std::iota(order_, order_ + kept_, 0);
    loops_.order(keys, count, survey, order_);
  }

  const Loops<Bits>& loops_;
  SortKey<Bits> key_;
  int64_t length_;
  int64_t kept_;
  int64_t group_size_;
  int64_t groups_;
  int threads_;

  Bits* lowest_;      // In each group.
  uint32_t* chosen_;  // The groups whose lowest key is within the bound.
  uint32_t* order_;   // Of the groups, and later of the candidates.
  Bits* keys_;        // The candidates'.
  int64_t* positions_;

  const Bits* row_ = nullptr;
  int64_t stride_ = 1;
  Bits bound_ = 0;     // No higher key is among the first `kept_`.
  int64_t count_ = 0;  // Of candidates.
};

}  // namespace foothill::cpu::sort
