#pragma once

#include <cmath>

#include "cuda/loops/elements.h"
#include "cuda/reduce/fiber_tree.h"

namespace foothill::cuda {

// The sum of exp(logit - peak) over some logits. The peak is never minus infinity, so that subtracting it
// from that gives no NaN.
struct ExpSum {
  // Knuth's two-sum, so that the error does not grow with the number of terms.
  FOOTHILL_HOST_DEVICE void Add(double term) {
    const double next = sum + term;
    const double added = next - sum;
    lost += (sum - (next - added)) + (term - added);
    sum = next;
  }

  FOOTHILL_HOST_DEVICE double Total() const { return sum + lost; }

  double peak;
  double sum = 0;
  double lost = 0;
};

// T is self's type.
template <class T>
struct WeighLogits {
  using State = ExpSum;
  using Real = std::conditional_t<kIsHalf<T>, float, T>;

  FOOTHILL_HOST_DEVICE static ExpSum Nothing() { return {std::numeric_limits<Real>::lowest()}; }
  FOOTHILL_HOST_DEVICE static ExpSum Merge(ExpSum a, ExpSum b) {
    ExpSum high = a.peak < b.peak ? b : a;
    const ExpSum low = a.peak < b.peak ? a : b;
    high.Add(low.Total() * std::exp(low.peak - high.peak));
    return high;
  }

  FOOTHILL_HOST_DEVICE ExpSum Leaves(int64_t item) const {
    const FiberTree::Group group = tree.GroupOf(item);
    Real peak = std::numeric_limits<Real>::lowest();
    ExpSum all = Nothing();
    FOOTHILL_DO_NOT_UNROLL
    for (int hand = 0; hand < tree.hands; ++hand) {
      const Hand<T> logits(tree, group, hand, self, filler);
      logits.template ForEach<Real>([&](int /*index*/, Real logit) { peak = std::fmax(peak, logit); });
      ExpSum own{peak};
      logits.template ForEach<Real>([&](int /*index*/, Real logit) {
        if constexpr (std::is_same_v<Real, double>) {
          own.Add(std::exp(logit - peak));
        } else {
          own.sum += std::exp(logit - peak);
        }
      });
      all = hand == 0 ? own : Merge(all, own);
    }
    return all;
  }

  FiberTree tree;
  const T* self;
  T filler = Lowest<T>();
};

// A flat tree has no roots.
template <class T, bool kIsFlat>
struct WriteProbabilities {
  static constexpr bool kNeedsManyRegisters = true;

  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    using Real = typename WeighLogits<T>::Real;
    constexpr int kSize = Hand<T>::kSize;
    const FiberTree& tree = fold.tree;
    const ExpSum exp_sum = kIsFlat ? fold.Leaves(item) : roots[tree.leaves.Fiber(item)];
    const auto peak = static_cast<Real>(exp_sum.peak);
    const auto scale = static_cast<Real>(1 / exp_sum.Total());
    const FiberTree::Group group = tree.GroupOf(item);
    const auto load = [&](const FiberTree::Stretch& stretch) {
      return LoadPack<kSize>(fold.self + stretch.at[FiberTree::kSelf], tree.fibers.strides[FiberTree::kSelf],
                             stretch.count);
    };
    FiberTree::Stretch stretch = tree.Dealt<kSize>(group, 0);
    RawPack<T, kSize> logits = load(stretch);
    for (int next = 1; stretch.count > 0; ++next) {
      const FiberTree::Stretch following = tree.Dealt<kSize>(group, next);
      const RawPack<T, kSize> asked_for = load(following);  // It arrives while this pack leaves.
      auto terms = ConvertPack<Real>(logits.Unpacked());
      FOOTHILL_UNROLL
      for (Real& term : terms.items) term = std::exp(term - peak) * scale;
      out.Store(stretch.at[FiberTree::kOut], tree.fibers.strides[FiberTree::kOut], stretch.count, terms);
      stretch = following;
      logits = asked_for;
    }
  }

  WeighLogits<T> fold;
  const ExpSum* roots;
  Elements out;
};

template <class Gpu>
int64_t ScratchBytes(const SoftmaxKernel& kernel) {
  return FiberTree(kernel, FiberTree::kDealt).ScratchBytes(sizeof(ExpSum));
}

template <class Gpu>
void Enqueue(const Gpu& gpu, const SoftmaxKernel& kernel, const Frame& frame) {
  VisitTypeIn<float, Float16, BFloat16, double>(kernel.self.dtype, [&]<class T>(T /*zero*/) {
    const WeighLogits<T> fold{FiberTree(kernel, FiberTree::kDealt), frame.Data<T>(kernel.self)};
    const Elements out(kernel.out, frame);
    const int64_t items = fold.tree.leaves.items();
    if (fold.tree.IsFlat()) return gpu.Launch(items, WriteProbabilities<T, true>{fold, nullptr, out});
    gpu.Launch(items, WriteProbabilities<T, false>{fold, FoldFibers(gpu, fold, frame), out});
  });
}

}  // namespace foothill::cuda
