#pragma once

#include "cuda/loops/elements.h"
#include "cuda/reduce/fiber_tree.h"

namespace foothill::cuda {

template <class T>
struct AddTerms {
  using State = RunningSum<T>;

  FOOTHILL_HOST_DEVICE static State Nothing() { return {}; }
  FOOTHILL_HOST_DEVICE static State Merge(State a, State b) { return a + b; }

  FOOTHILL_HOST_DEVICE State Term(const Offsets<2>& at) const {
    return State::Of(self.Load<T>(at[FiberTree::kSelf]));
  }

  FOOTHILL_HOST_DEVICE State Leaves(int64_t item) const {
    State sum = {};
    tree.ForNeighbours(item, [&](int64_t, const Offsets<2>& at) { sum = sum + Term(at); });
    return sum;
  }

  FiberTree tree;
  Elements self;
};

template <class T>
struct WriteSums {
  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    RunningSum<T> sum = bases != nullptr ? bases[item] : RunningSum<T>{};
    fold.tree.ForNeighbours(item, [&](int64_t, const Offsets<2>& at) {
      sum = sum + fold.Term(at);
      out.Store(at[FiberTree::kOut], sum.Rounded());
    });
  }

  AddTerms<T> fold;
  const RunningSum<T>* bases;
  Elements out;
};

template <class Gpu>
int64_t ScratchBytes(const CumsumKernel& kernel) {
  return FiberTree(kernel).ScratchBytes(
      VisitType(kernel.type, []<class T>(T /*zero*/) { return sizeof(RunningSum<T>); }));
}

template <class Gpu>
void Enqueue(const Gpu& gpu, const CumsumKernel& kernel, const Frame& frame) {
  VisitType(kernel.type, [&]<class T>(T /*zero*/) {
    if constexpr (!kIsHalf<T> && !std::is_same_v<T, Bool>) {
      const AddTerms<T> fold{FiberTree(kernel), {kernel.self, frame}};
      gpu.Launch(fold.tree.leaves.items(),
                 WriteSums<T>{fold, ScanFibers(gpu, fold, frame), {kernel.out, frame}});
    }
  });
}

}  // namespace foothill::cuda
