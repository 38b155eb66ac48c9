#include <bit>
#include <cmath>

#include "core/layout.h"
#include "cpu/device/thread_pool.h"
#include "cpu/kernels.h"

namespace foothill::cpu {
namespace {

enum Walked { kOut, kValues, kRow };

// It has no branch, which random values would make unforeseeable.
template <class T>
bool IsLess(T a, T b) {
  return !(a >= b) & !std::isnan(a);
}

// Several values go down their rows together, so that none waits for its own loads.
template <class T, bool kCountsEqualOnes>
void Search(const SearchKernel& kernel, const Frame& frame) {
  constexpr int64_t kTogether = 8;
  const int last = kernel.sorted.rank() - 1;
  View rows = kernel.sorted;
  const int64_t stride = std::exchange(rows.strides[last], 0);
  const Nest<3> nest = MakeNest<3>(kernel.out.shape, {&kernel.out, &kernel.values, &rows}, Order::kMemory);
  const Offsets<3> steps = nest.inner().strides;
  const auto search_run = [&](const Offsets<3>& at, int64_t count) {
    for (int64_t done = 0; done < count; done += kTogether) {
      T values[kTogether];
      const T* starts[kTogether];
      int64_t places[kTogether] = {};
      for (int64_t k = 0; k < kTogether; ++k) {
        const int64_t i = std::min(done + k, count - 1);
        values[k] = frame.Data<const T>(kernel.values)[at[kValues] + i * steps[kValues]];
        starts[k] = frame.Data<const T>(rows) + at[kRow] + i * steps[kRow];
      }
      const auto advance = [&](int64_t leap) {
#pragma GCC unroll 8
        for (int64_t k = 0; k < kTogether; ++k) {
          const T probe = starts[k][(places[k] + leap - 1) * stride];
          places[k] +=
              leap & -int64_t{kCountsEqualOnes ? !IsLess(values[k], probe) : IsLess(probe, values[k])};
        }
      };
      for (int64_t length = rows.shape[last]; length > 1; length -= length / 2) advance(length / 2);
      advance(1);
      for (int64_t k = 0; k < std::min(kTogether, count - done); ++k)
        frame.Data<int64_t>(kernel.out)[at[kOut] + (done + k) * steps[kOut]] = places[k];
    }
  };
  ParallelRanges(nest.count, 64, WorkersFor(NeedsOf(kernel).nanoseconds),
                 [&](int64_t begin, int64_t end, int) { ForEachRun(nest, begin, end, search_run); });
}

}  // namespace

Needs NeedsOf(const SearchKernel& kernel) {
  const auto length = static_cast<uint64_t>(kernel.sorted.shape[kernel.sorted.rank() - 1]);
  return {.nanoseconds =
              3 * static_cast<double>(std::bit_width(length)) * static_cast<double>(kernel.out.Count())};
}

void Run(const SearchKernel& kernel, const Frame& frame) {
  VisitTypeIn<float, double, int64_t>(kernel.sorted.dtype, [&]<class T>(T /*zero*/) {
    (kernel.counts_equal_ones ? Search<T, true> : Search<T, false>)(kernel, frame);
  });
}

}  // namespace foothill::cpu
