#pragma once

#include <cmath>

#include "cuda/bodies/elements.h"
#include "cuda/bodies/lane_tree.h"

namespace foothill::cuda {

// The sum of exp(logit - peak) over some logits. The peak is never minus infinity, so that subtracting it
// from that gives no NaN.
struct Mass {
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
  using State = Mass;
  using Real = std::conditional_t<kIsHalf<T>, float, T>;

  FOOTHILL_HOST_DEVICE static Mass Nothing() { return {std::numeric_limits<Real>::lowest()}; }
  FOOTHILL_HOST_DEVICE static Mass Merge(Mass a, Mass b) {
    Mass high = a.peak < b.peak ? b : a;
    const Mass low = a.peak < b.peak ? a : b;
    high.Add(low.Total() * std::exp(low.peak - high.peak));
    return high;
  }

  FOOTHILL_HOST_DEVICE Real Logit(const Offsets<2>& at) const {
    return Convert<Real>(self[at[LaneTree::kSelf]]);
  }

  FOOTHILL_HOST_DEVICE Mass Leaves(int64_t item) const {
    Real peak = std::numeric_limits<Real>::lowest();
    tree.ForDealt(item, [&](int64_t, const Offsets<2>& at) { peak = std::fmax(peak, Logit(at)); });
    Mass mass{peak};
    tree.ForDealt(item, [&](int64_t, const Offsets<2>& at) {
      const Real term = std::exp(Logit(at) - peak);
      if constexpr (std::is_same_v<Real, double>) {
        mass.Add(term);
      } else {
        mass.sum += term;
      }
    });
    return mass;
  }

  LaneTree tree;
  const T* self;
};

template <class T>
struct WriteProbabilities {
  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    using Real = typename WeighLogits<T>::Real;
    const Mass mass = roots != nullptr ? roots[fold.tree.leaves.Lane(item)] : fold.Leaves(item);
    const auto peak = static_cast<Real>(mass.peak);
    const auto scale = static_cast<Real>(1 / mass.Total());
    fold.tree.ForDealt(item, [&](int64_t, const Offsets<2>& at) {
      out.Store(at[LaneTree::kOut], std::exp(fold.Logit(at) - peak) * scale);
    });
  }

  WeighLogits<T> fold;
  const Mass* roots;
  Elements out;
};

template <class Gpu>
int64_t ScratchBytes(const SoftmaxKernel& kernel) {
  return LaneTree(kernel).ScratchBytes(sizeof(Mass));
}

template <class Gpu>
void Enqueue(const Gpu& gpu, const SoftmaxKernel& kernel, const Frame& frame) {
  VisitTypeIn<float, Float16, BFloat16, double>(kernel.self.dtype, [&]<class T>(T /*zero*/) {
    const WeighLogits<T> fold{LaneTree(kernel), frame.Data<T>(kernel.self)};
    gpu.Launch(fold.tree.leaves.items(),
               WriteProbabilities<T>{fold, FoldLanes(gpu, fold, frame), {kernel.out, frame}});
  });
}

}  // namespace foothill::cuda
