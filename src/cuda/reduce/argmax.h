#pragma once

#include <cmath>

#include "cuda/loops/elements.h"
#include "cuda/reduce/fiber_tree.h"

namespace foothill::cuda {

template <class Number>
struct alignas(16) Candidate {
  Number value;
  int64_t place;
};

// T is self's type.
template <class T>
struct FindLargest {
  using Number =
      std::conditional_t<kIsHalf<T>, float, std::conditional_t<std::is_same_v<T, Bool>, uint8_t, T>>;
  using State = Candidate<Number>;
  static constexpr Number kLowest = std::is_floating_point_v<Number>
                                        ? -std::numeric_limits<Number>::infinity()
                                        : std::numeric_limits<Number>::lowest();

  // NaN beats any number.
  FOOTHILL_HOST_DEVICE static bool Beats(Number a, Number b) {
    if constexpr (std::is_floating_point_v<Number>) return !(a <= b) && !std::isnan(b);
    return a > b;
  }

  FOOTHILL_HOST_DEVICE static State Nothing() { return {kLowest, std::numeric_limits<int64_t>::max()}; }
  FOOTHILL_HOST_DEVICE static State Merge(State a, State b) {
    return Beats(a.value, b.value) || (!Beats(b.value, a.value) && a.place < b.place) ? a : b;
  }

  FOOTHILL_HOST_DEVICE State Leaves(int64_t item) const {
    constexpr int kSize = Hand<T>::kSize;
    const FiberTree::Group group = tree.GroupOf(item);
    Number best = kLowest;
    int chosen = 0;
    FOOTHILL_DO_NOT_UNROLL
    for (int hand = 0; hand < tree.hands; ++hand) {
      Hand<T>(tree, group, hand, self, filler).template ForEach<Number>([&](int index, Number value) {
        if (!Beats(value, best)) return;
        best = value;
        chosen = hand * static_cast<int>(kFanIn) + index;
      });
    }
    return {best, tree.Dealt<kSize>(group, chosen / kSize).place + chosen % kSize};
  }

  FiberTree tree;
  const T* self;
  T filler = Lowest<T>();
};

template <class T>
struct WriteLargest {
  FOOTHILL_HOST_DEVICE void operator()(int64_t fiber) const {
    const auto best = roots != nullptr ? roots[fiber] : fold.Leaves(fiber);
    out.Store(fold.tree.fibers.starts.At(fiber)[FiberTree::kOut], best.place);
  }

  FindLargest<T> fold;
  const typename FindLargest<T>::State* roots;
  Elements out;
};

template <class Gpu>
int64_t ScratchBytes(const ArgMaxKernel& kernel) {
  return FiberTree(kernel, FiberTree::kDealt).ScratchBytes(sizeof(Candidate<double>));
}

template <class Gpu>
void Enqueue(const Gpu& gpu, const ArgMaxKernel& kernel, const Frame& frame) {
  VisitType(kernel.self.dtype, [&]<class T>(T /*zero*/) {
    if constexpr (!kIsComplex<T>) {
      const FindLargest<T> fold{FiberTree(kernel, FiberTree::kDealt), frame.Data<T>(kernel.self)};
      gpu.Launch(fold.tree.leaves.fibers,
                 WriteLargest<T>{fold, FoldFibers(gpu, fold, frame), {kernel.out, frame}});
    }
  });
}

}  // namespace foothill::cuda
