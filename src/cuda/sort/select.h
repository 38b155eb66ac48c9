// The first k elements of a sort, for one reading of each row. A row is cut into groups. Those elements lie
// in the k groups whose least keys sort first, so only the elements of these groups need be sorted.
#pragma once

#include "cuda/sort/scratch_views.h"
#include "cuda/sort/sort_rows.h"

namespace foothill::cuda {

// Three smaller sorts, of matrices with a row for each of the kernel's.
struct Selection {
  static constexpr int kGroup = 32;
  static constexpr int64_t kLeastLength = 257;
  static constexpr int64_t kLeastGroupsForEachKept = 4;

  static bool Suits(const SortKernel& kernel) {
    const int64_t length = kernel.self.shape[kernel.axis];
    return length >= kLeastLength && kernel.kept() <= length / kGroup / kLeastGroupsForEachKept;
  }

  Selection(const SortKernel& kernel, const Frame& frame) : views(frame) {
    const int64_t length = kernel.self.shape[kernel.axis];
    const DType key = SizeOf(kernel.self.dtype) == sizeof(uint64_t) ? DType::kUint64 : DType::kUint32;
    const auto matrix = [&](DType type, int64_t columns) {
      return views.Dense(type, {2, {kernel.self.Count() / length, columns}});
    };
    const View chosen = matrix(DType::kInt64, kernel.kept());
    const View places = matrix(DType::kInt64, kernel.kept());
    choose_groups = {matrix(key, CeilDiv(length, kGroup)), chosen, chosen, 1, false, /*with_values=*/false};
    order_groups = {chosen, chosen, places, 1, false};
    choose_elements = {matrix(key, kernel.kept() * kGroup), places, places, 1, false, /*with_values=*/false};
  }

  ScratchViews views;
  SortKernel choose_groups;
  SortKernel order_groups;  // Back in the row's order, which ties keep.
  SortKernel choose_elements;
};

// What the bodies between those sorts share.
template <class Key>
struct SelectionPasses {
  SelectionPasses(const Selection& selection, const SortKernel& kernel, const Frame& frame)
      : rows(kernel, frame),
        interleaved(rows.AreInterleaved()),
        groups(selection.choose_groups.self.shape[1]),
        kept(kernel.kept()),
        least_keys(frame.Data<Key>(selection.choose_groups.self)),
        chosen_groups(frame.Data<int64_t>(selection.order_groups.values)),
        candidates(frame.Data<Key>(selection.choose_elements.self)),
        chosen_candidates(frame.Data<int64_t>(selection.choose_elements.indices)) {}

  FOOTHILL_HOST_DEVICE int64_t PositionOf(int64_t row, int64_t candidate) const {
    return chosen_groups[row * kept + candidate / Selection::kGroup] * Selection::kGroup +
           candidate % Selection::kGroup;
  }

  SortRows<Key> rows;
  bool interleaved;
  int64_t groups;  // In a row.
  int64_t kept;
  Key* least_keys;
  const int64_t* chosen_groups;
  Key* candidates;
  const int64_t* chosen_candidates;
};

template <class Key>
struct FindLeastKeys {
  static constexpr bool kNeedsManyRegisters = true;

  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    const int64_t row = all.interleaved ? item % all.rows.count() : item / all.groups;
    const int64_t group = all.interleaved ? item / all.rows.count() : item % all.groups;
    all.least_keys[row * all.groups + group] =
        all.rows.template LeastKey<Selection::kGroup>(all.rows.Start(row), group * Selection::kGroup);
  }

  SelectionPasses<Key> all;
};

template <class Key>
struct GatherCandidates {
  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    const int64_t row = item / (all.kept * Selection::kGroup);
    const int64_t candidate = item - row * all.kept * Selection::kGroup;
    all.candidates[item] = all.rows.KeyAt(all.rows.Start(row), all.PositionOf(row, candidate));
  }

  SelectionPasses<Key> all;
};

template <class Key>
struct StoreSelected {
  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    const int64_t row = item / all.kept;
    const int64_t position = all.PositionOf(row, all.chosen_candidates[item]);
    const Offsets<3> start = all.rows.Start(row);
    all.rows.Store(start, item - row * all.kept, all.rows.Bits(start, position), position);
  }

  SelectionPasses<Key> all;
};

}  // namespace foothill::cuda
