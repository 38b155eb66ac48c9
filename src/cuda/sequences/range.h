#pragma once

#include "cuda/loops/packs.h"
#include "plan/plan.h"

namespace foothill::cuda {

// Each item is one aligned pack. The first and last may be cut short.
template <class T>
struct FillDenseRange {
  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    const int64_t begin = item * Pack<T>::kSize - lead;
    Pack<T> pack;
    for (int i = 0; i < Pack<T>::kSize; ++i) pack.items[i] = range.Element<T>(begin + i);
    if (begin >= 0 && begin + Pack<T>::kSize <= count) {
      *reinterpret_cast<Pack<T>*>(out + begin) = pack;
      return;
    }
    for (int i = 0; i < Pack<T>::kSize; ++i) {
      if (begin + i >= 0 && begin + i < count) out[begin + i] = pack.items[i];
    }
  }

  RangeKernel range;
  T* out;
  int64_t count;
  int64_t lead;  // Elements of the first pack that come before `out`.
};

template <class T>
struct FillStridedRange {
  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    out[item * range.out.strides[0]] = range.Element<T>(item);
  }

  RangeKernel range;
  T* out;
};

template <class Gpu>
int64_t ScratchBytes(const RangeKernel& /*kernel*/) {
  return 0;
}

template <class Gpu>
void Enqueue(const Gpu& gpu, const RangeKernel& kernel, const Frame& frame) {
  VisitTypeIn<float, Float16, BFloat16, double, int32_t, int64_t>(kernel.out.dtype, [&](auto zero) {
    using T = decltype(zero);
    T* out = frame.Data<T>(kernel.out);
    const int64_t count = kernel.out.Count();
    if (kernel.out.strides[0] != 1) return gpu.Launch(count, FillStridedRange<T>{kernel, out});
    const auto lead = static_cast<int64_t>(reinterpret_cast<uintptr_t>(out) % sizeof(Pack<T>) / sizeof(T));
    gpu.Launch(CeilDiv(lead + count, Pack<T>::kSize), FillDenseRange<T>{kernel, out, count, lead});
  });
}

}  // namespace foothill::cuda
