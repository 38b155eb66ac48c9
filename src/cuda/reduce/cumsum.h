#pragma once

#include "cuda/loops/elements.h"
#include "cuda/reduce/fiber_tree.h"

namespace foothill::cuda {

template <class T>
struct AddTerms {
  using State = RunningSum<T>;

  FOOTHILL_HOST_DEVICE static State Nothing() { return {}; }
  FOOTHILL_HOST_DEVICE static State Merge(State a, State b) { return a + b; }

  // Adds an item's terms to `sum`, and calls visit(stretch, sums) with the running sums of each pack.
  template <class Visit>
  FOOTHILL_HOST_DEVICE State Run(int64_t item, State sum, const Visit& visit) const {
    constexpr int kSize = sizeof(T) <= 4 ? 8 : 4;  // So that stores fill whole sectors.
    const FiberTree::Group group = tree.GroupOf(item);
    for (int which = 0; which < kFanIn / kSize; ++which) {
      const FiberTree::Stretch stretch = tree.Neighbouring<kSize>(group, which);
      if (stretch.count == 0) break;
      Pack<T, kSize> pack = self.Load<T, kSize>(stretch.at[FiberTree::kSelf],
                                                tree.fibers.strides[FiberTree::kSelf], stretch.count);
      FOOTHILL_UNROLL
      for (int i = 0; i < kSize; ++i) {
        if (i < stretch.count) sum = sum + State::Of(pack.items[i]);
        pack.items[i] = sum.Rounded();
      }
      visit(stretch, pack);
    }
    return sum;
  }

  FOOTHILL_HOST_DEVICE State Leaves(int64_t item) const {
    return Run(item, Nothing(), [](const auto& /*stretch*/, const auto& /*sums*/) {});
  }

  FiberTree tree;
  Elements self;
};

template <class T>
struct WriteSums {
  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    const int64_t stride = fold.tree.fibers.strides[FiberTree::kOut];
    fold.Run(item, bases != nullptr ? bases[item] : RunningSum<T>{},
             [&](const FiberTree::Stretch& stretch, const auto& sums) {
               out.Store(stretch.at[FiberTree::kOut], stride, stretch.count, sums);
             });
  }

  AddTerms<T> fold;
  const RunningSum<T>* bases;
  Elements out;
};

template <class Gpu>
int64_t ScratchBytes(const CumsumKernel& kernel) {
  return FiberTree(kernel, FiberTree::kNeighbouring)
      .ScratchBytes(VisitType(kernel.type, []<class T>(T /*zero*/) { return sizeof(RunningSum<T>); }));
}

template <class Gpu>
void Enqueue(const Gpu& gpu, const CumsumKernel& kernel, const Frame& frame) {
  VisitType(kernel.type, [&]<class T>(T /*zero*/) {
    if constexpr (!kIsHalf<T> && !std::is_same_v<T, Bool>) {
      const AddTerms<T> fold{FiberTree(kernel, FiberTree::kNeighbouring), {kernel.self, frame}};
      gpu.Launch(fold.tree.leaves.items(),
                 WriteSums<T>{fold, ScanFibers(gpu, fold, frame), {kernel.out, frame}});
    }
  });
}

}  // namespace foothill::cuda
