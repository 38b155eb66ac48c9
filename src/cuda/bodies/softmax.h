#pragma once

#include <cmath>

#include "cuda/bodies/elements.h"
#include "cuda/bodies/lane_tree.h"

namespace foothill::cuda {

// The sum of exp(logit - peak) over some logits. The peak is never minus infinity, so that subtracting it
// from that gives no NaN.
struct Mass {
  double peak;
  double sum;
};

// T is self's type.
template <class T>
struct WeighLogits {
  using State = Mass;
  using Real = std::conditional_t<kIsHalf<T>, float, T>;

  FOOTHILL_HOST_DEVICE static Mass Nothing() { return {std::numeric_limits<Real>::lowest(), 0}; }
  FOOTHILL_HOST_DEVICE static Mass Merge(Mass a, Mass b) {
    const Mass high = a.peak < b.peak ? b : a;
    const Mass low = a.peak < b.peak ? a : b;
    return {high.peak, high.sum + low.sum * std::exp(low.peak - high.peak)};
  }

  FOOTHILL_HOST_DEVICE Real Logit(const Offsets<2>& at) const {
    return Convert<Real>(self[at[LaneTree::kSelf]]);
  }

  FOOTHILL_HOST_DEVICE Mass Leaves(int64_t item) const {
    Real peak = std::numeric_limits<Real>::lowest();
    double sum = 0;
    tree.ForDealt(item, [&](int64_t, const Offsets<2>& at) { peak = std::fmax(peak, Logit(at)); });
    tree.ForDealt(item, [&](int64_t, const Offsets<2>& at) { sum += std::exp(Logit(at) - peak); });
    return {peak, sum};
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
    const auto scale = static_cast<Real>(1 / mass.sum);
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
