#pragma once

#include "cuda/loops/elements.h"
#include "cuda/reduce/fiber_tree.h"
#include "kernels/sort/sort_key.h"

namespace foothill::cuda {

struct Candidate {
  uint64_t key;  // In a descending sort.
  int64_t place;
};

template <class Bits>
struct FindLargest {
  using State = Candidate;

  FOOTHILL_HOST_DEVICE static State Nothing() { return {~uint64_t{0}, std::numeric_limits<int64_t>::max()}; }
  FOOTHILL_HOST_DEVICE static State Merge(State a, State b) {
    return a.key < b.key || (a.key == b.key && a.place < b.place) ? a : b;
  }

  FOOTHILL_HOST_DEVICE State Leaves(int64_t item) const {
    State best = Nothing();
    tree.ForDealt(item, [&](int64_t place, const Offsets<2>& at) {
      best = Merge(best, {key(self[at[FiberTree::kSelf]]), place});
    });
    return best;
  }

  FiberTree tree;
  const Bits* self;
  SortKey<Bits> key;
};

template <class Bits>
struct WriteLargest {
  FOOTHILL_HOST_DEVICE void operator()(int64_t fiber) const {
    const Candidate best = roots != nullptr ? roots[fiber] : fold.Leaves(fiber);
    out.Store(fold.tree.fibers.starts.At(fiber)[FiberTree::kOut], best.place);
  }

  FindLargest<Bits> fold;
  const Candidate* roots;
  Elements out;
};

template <class Gpu>
int64_t ScratchBytes(const ArgMaxKernel& kernel) {
  return FiberTree(kernel).ScratchBytes(sizeof(Candidate));
}

template <class Gpu>
void Enqueue(const Gpu& gpu, const ArgMaxKernel& kernel, const Frame& frame) {
  VisitBits(kernel.self.dtype, [&]<class Bits>(Bits /*zero*/) {
    const FindLargest<Bits> fold{
        FiberTree(kernel), frame.Data<Bits>(kernel.self), {kernel.self.dtype, /*descending=*/true}};
    gpu.Launch(fold.tree.leaves.fibers,
               WriteLargest<Bits>{fold, FoldFibers(gpu, fold, frame), {kernel.out, frame}});
  });
}

}  // namespace foothill::cuda
