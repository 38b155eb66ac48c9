#include "cpu/copy.h"

#include <cstring>

#include "core/layout.h"
#include "cpu/kernels.h"
#include "cpu/thread_pool.h"
#include "kernels/convert.h"

namespace foothill::cpu {
namespace {

template <size_t kWidth>
void MoveRun(const void* from, int64_t from_stride, void* to, int64_t to_stride, int64_t count) {
  if (from_stride == 1 && to_stride == 1) {
    std::memcpy(to, from, count * kWidth);
    return;
  }
  const auto* source = static_cast<const std::array<std::byte, kWidth>*>(from);
  auto* target = static_cast<std::array<std::byte, kWidth>*>(to);
  for (int64_t i = 0; i < count; ++i) target[i * to_stride] = source[i * from_stride];
}

template <class From, class To>
void ConvertRun(const void* from, int64_t from_stride, void* to, int64_t to_stride, int64_t count) {
  const auto* source = static_cast<const From*>(from);
  auto* target = static_cast<To*>(to);
  for (int64_t i = 0; i < count; ++i) target[i * to_stride] = Convert<To>(source[i * from_stride]);
}

}  // namespace

CopyRun CopyRunFor(DType from, DType to) {
  return VisitType(from, [to](auto from_zero) {
    return VisitType(to, [](auto to_zero) -> CopyRun {
      if constexpr (std::is_same_v<decltype(from_zero), decltype(to_zero)>) {
        return MoveRun<sizeof(to_zero)>;
      } else {
        return ConvertRun<decltype(from_zero), decltype(to_zero)>;
      }
    });
  });
}

Needs NeedsOf(const CopyKernel& kernel) {
  return {.nanoseconds = 0.5 * static_cast<double>(kernel.to.Count())};
}

void Run(const CopyKernel& kernel, const Frame& frame) {
  const Nest<2> nest = MakeNest<2>(kernel.to.shape, {&kernel.to, &kernel.from}, Order::kMemory);
  const CopyRun copy = CopyRunFor(kernel.from.dtype, kernel.to.dtype);
  const int64_t to_width = SizeOf(kernel.to.dtype);
  const int64_t from_width = SizeOf(kernel.from.dtype);
  std::byte* to = frame.Data(kernel.to);
  const std::byte* from = frame.Data(kernel.from);
  const Offsets<2> strides = nest.inner().strides;
  ParallelRanges(nest.count, 64, WorkersFor(NeedsOf(kernel).nanoseconds),
                 [&](int64_t begin, int64_t end, int) {
                   ForEachRun(nest, begin, end, [&](const Offsets<2>& at, int64_t count) {
                     copy(from + at[1] * from_width, strides[1], to + at[0] * to_width, strides[0], count);
                   });
                 });
}

}  // namespace foothill::cpu
