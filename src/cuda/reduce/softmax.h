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

  FOOTHILL_HOST_DEVICE Real Logit(const Offsets<2>& at) const {
    return Convert<Real>(self[at[FiberTree::kSelf]]);
  }

  FOOTHILL_HOST_DEVICE ExpSum Leaves(int64_t item) const {
    Real peak = std::numeric_limits<Real>::lowest();
    tree.ForDealt(item, [&](int64_t, const Offsets<2>& at) { peak = std::fmax(peak, Logit(at)); });
    ExpSum exp_sum{peak};
    tree.ForDealt(item, [&](int64_t, const Offsets<2>& at) {
      const Real term = std::exp(Logit(at) - peak);
      if constexpr (std::is_same_v<Real, double>) {
        exp_sum.Add(term);
      } else {
        exp_sum.sum += term;
      }
    });
    return exp_sum;
  }

  FiberTree tree;
  const T* self;
};

template <class T>
struct WriteProbabilities {
  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    using Real = typename WeighLogits<T>::Real;
    const ExpSum exp_sum = roots != nullptr ? roots[fold.tree.leaves.Fiber(item)] : fold.Leaves(item);
    const auto peak = static_cast<Real>(exp_sum.peak);
    const auto scale = static_cast<Real>(1 / exp_sum.Total());
    fold.tree.ForDealt(item, [&](int64_t, const Offsets<2>& at) {
      out.Store(at[FiberTree::kOut], std::exp(fold.Logit(at) - peak) * scale);
    });
  }

  WeighLogits<T> fold;
  const ExpSum* roots;
  Elements out;
};

template <class Gpu>
int64_t ScratchBytes(const SoftmaxKernel& kernel) {
  return FiberTree(kernel).ScratchBytes(sizeof(ExpSum));
}

template <class Gpu>
void Enqueue(const Gpu& gpu, const SoftmaxKernel& kernel, const Frame& frame) {
  VisitTypeIn<float, Float16, BFloat16, double>(kernel.self.dtype, [&]<class T>(T /*zero*/) {
    const WeighLogits<T> fold{FiberTree(kernel), frame.Data<T>(kernel.self)};
    gpu.Launch(fold.tree.leaves.items(),
               WriteProbabilities<T>{fold, FoldFibers(gpu, fold, frame), {kernel.out, frame}});
  });
}

}  // namespace foothill::cuda
