// Chooses how a sort is done.
//
// Beside Gpu's members, a `Sorter` has SortShortRows, SortRowsInBlocks, SortPairs and PairSortBytes (see
// cuda/sort/sort.cu).
#pragma once

#include "cuda/movement/copy.h"
#include "cuda/sort/select.h"
#include "cuda/sort/sort_long.h"
#include "cuda/sort/sort_short.h"
#include "cuda/sort/staging.h"

namespace foothill::cuda {

struct alignas(8) KeyAndPlace {
  uint32_t key;
  uint32_t place;
};

template <class Visitor>
auto VisitKey(const SortKernel& kernel, Visitor&& visitor) {
  return SizeOf(kernel.self.dtype) == sizeof(uint64_t) ? visitor(uint64_t{}) : visitor(uint32_t{});
}

template <class Sorter>
int64_t ScratchBytes(const SortKernel& kernel) {
  if (Selection::Suits(kernel)) {
    const Selection selection(kernel, Frame());
    return selection.views.bytes() + std::max({ScratchBytes<Sorter>(selection.choose_groups),
                                               ScratchBytes<Sorter>(selection.order_groups),
                                               ScratchBytes<Sorter>(selection.choose_elements)});
  }
  if (Staging::Suits(kernel)) {
    const Staging staging(kernel, Frame());
    return staging.views.bytes() + ScratchBytes<Sorter>(staging.dense);
  }
  const int64_t length = kernel.self.shape[kernel.axis];
  if (length <= LargestShortSort::kCapacity) return 0;
  return VisitKey(kernel, [&](auto key) {
    return LongSortLayout<decltype(key)>::template For<Sorter>(kernel.self.Count() / length, length).bytes;
  });
}

template <class Sorter>
void Enqueue(const Sorter& gpu, const SortKernel& kernel, const Frame& frame);

template <class Key, class Sorter>
void Select(const Sorter& gpu, const SortKernel& kernel, const Frame& outer) {
  const Selection selection(kernel, outer);
  const Frame frame = selection.views.Extend(outer);
  const SelectionPasses<Key> passes(selection, kernel, frame);
  gpu.Launch(selection.choose_groups.self.Count(), FindLeastKeys<Key>{passes});
  Enqueue(gpu, selection.choose_groups, frame);
  Enqueue(gpu, selection.order_groups, frame);
  gpu.Launch(selection.choose_elements.self.Count(), GatherCandidates<Key>{passes});
  Enqueue(gpu, selection.choose_elements, frame);
  gpu.Launch(kernel.indices.Count(), StoreSelected<Key>{passes});
}

template <class Sorter>
void SortStaged(const Sorter& gpu, const SortKernel& kernel, const Frame& outer) {
  const Staging staging(kernel, outer);
  const Frame frame = staging.views.Extend(outer);
  Enqueue(gpu, CopyKernel{kernel.self, staging.dense.self}, frame);
  Enqueue(gpu, staging.dense, frame);
  Enqueue(gpu, CopyKernel{staging.dense.indices, kernel.indices}, frame);
  if (kernel.with_values) Enqueue(gpu, CopyKernel{staging.dense.values, kernel.values}, frame);
}

template <class Sorter>
void Enqueue(const Sorter& gpu, const SortKernel& kernel, const Frame& frame) {
  VisitKey(kernel, [&]<class Key>(Key /*zero*/) {
    if (Selection::Suits(kernel)) return Select<Key>(gpu, kernel, frame);
    if (Staging::Suits(kernel)) return SortStaged(gpu, kernel, frame);
    const SortRows<Key> rows(kernel, frame);
    if (rows.length() <= LargestShortSort::kCapacity) return gpu.SortShortRows(rows);
    if constexpr (std::is_same_v<Key, uint32_t>) {
      // The blocks use the other route's workspace. They read `self` to the end, so it must not change.
      const int64_t blocks = LongSortLayout<Key>::template BatchRows<Sorter>(rows.count(), rows.length());
      if (blocks >= Sorter::kLeastRowsForBlocks && rows.AreDense() && !rows.InPlace())
        return gpu.SortRowsInBlocks(rows, blocks, frame.Scratch<KeyAndPlace>());
    }
    SortLongRows(gpu, rows, frame);
  });
}

}  // namespace foothill::cuda
