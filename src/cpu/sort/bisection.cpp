#include <bit>
#include <cmath>

#include "core/layout.h"
#include "cpu/device/thread_pool.h"
#include "cpu/kernels.h"

namespace foothill::cpu {
namespace {

enum Walked { kOut, kValues, kRow };

template <class T>
bool IsLess(T a, T b) {
  return a < b || (std::isnan(b) && !std::isnan(a));
}

template <class T>
void Search(const SearchKernel& kernel, const Frame& frame) {
  const int last = kernel.sorted.rank() - 1;
  View rows = kernel.sorted;
  const int64_t stride = std::exchange(rows.strides[last], 0);
  const Nest<3> nest = MakeNest<3>(kernel.out.shape, {&kernel.out, &kernel.values, &rows}, Order::kMemory);
  ParallelRanges(nest.count, 64, WorkersFor(NeedsOf(kernel).nanoseconds),
                 [&](int64_t begin, int64_t end, int) {
                   ForEach(nest, begin, end, [&](const Offsets<3>& at) {
                     const T* row = frame.Data<const T>(rows) + at[kRow];
                     const T value = frame.Data<const T>(kernel.values)[at[kValues]];
                     const auto counts = [&](int64_t place) {
                       return kernel.counts_equal_ones ? !IsLess(value, row[place * stride])
                                                       : IsLess(row[place * stride], value);
                     };
                     // The number of turns depends only on the length, so the branch is always foreseen.
                     int64_t first = 0;
                     for (int64_t length = rows.shape[last]; length > 1; length -= length / 2)
                       first += counts(first + length / 2 - 1) ? length / 2 : 0;
                     frame.Data<int64_t>(kernel.out)[at[kOut]] = first + (counts(first) ? 1 : 0);
                   });
                 });
}

}  // namespace

Needs NeedsOf(const SearchKernel& kernel) {
  const auto length = static_cast<uint64_t>(kernel.sorted.shape[kernel.sorted.rank() - 1]);
  return {.nanoseconds =
              3 * static_cast<double>(std::bit_width(length)) * static_cast<double>(kernel.out.Count())};
}

void Run(const SearchKernel& kernel, const Frame& frame) {
  VisitTypeIn<float, double, int64_t>(kernel.sorted.dtype,
                                      [&]<class T>(T /*zero*/) { Search<T>(kernel, frame); });
}

}  // namespace foothill::cpu
