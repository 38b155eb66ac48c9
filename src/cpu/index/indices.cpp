#include "cpu/index/indices.h"

#include <atomic>
#include "cpu/kernels.h"

#include "core/layout.h"
#include "cpu/device/simd.h"
#include "cpu/loops/copy.h"
#include "cpu/loops/shares.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/index/indices.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// A value is good if neither it nor `last - value` is negative, so it is enough to gather sign bits. One
// that counts from the end is good if its complement is. The processor fetches four streams from memory
// nearly twice as fast as one.
template <class Index>
bool AllWithin(const Index* values, int64_t stride, int64_t count, IndexRange range) {
  using Bits = std::make_unsigned_t<Index>;
  const auto most = static_cast<Bits>(std::min<int64_t>(range.size - 1, std::numeric_limits<Index>::max()));
  const Index complement = range.counts_from_end ? -1 : 0;
  const Index none = range.may_be_none ? -1 : 0;
  const auto sign = [=](int64_t at) {
    const Index given = values[at] == none ? 0 : values[at];
    const auto value = static_cast<Bits>(given ^ (given < 0 ? complement : 0));
    return value | (most - value);
  };
  const int64_t quarter = stride == 1 ? count / 4 : 0;
  Bits signs = 0;
  for (int64_t i = 0; i < quarter; ++i)
    signs |= sign(i) | sign(quarter + i) | sign(2 * quarter + i) | sign(3 * quarter + i);
  for (int64_t i = 4 * quarter; i < count; ++i) signs |= sign(i * stride);
  return static_cast<Index>(signs) >= 0;
}

bool AllGood(const View& index, const Frame& frame, IndexRange range) {
  const Nest<1> nest = MakeNest<1>(index.Unbroadcast().shape, {&index}, Order::kMemory);
  const int64_t stride = nest.inner().strides[0];
  std::atomic<bool> good = true;
  ParallelShares(nest.count, kCacheLine, WorkersFor(0.3 * static_cast<double>(nest.count)),
                 [&](int64_t begin, int64_t end, int) {
                   ForEachRun(nest, begin, end, [&](const Offsets<1>& at, int64_t count) {
                     const auto check = [&](const auto* values) {
                       return AllWithin(values + at[0], stride, count, range);
                     };
                     if (!(index.dtype == DType::kInt32 ? check(frame.Data<int32_t>(index))
                                                        : check(frame.Data<int64_t>(index))))
                       good = false;
                   });
                 });
  return good;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(AllGood);

void ReportBadIndex(const View& index, const Frame& frame, IndexRange range) {
  const Nest<1> nest = MakeNest<1>(index.shape, {&index}, Order::kLogical);
  int64_t position = 0;
  ForEach(nest, 0, nest.count, [&](const Offsets<1>& at) {
    const int64_t value =
        index.dtype == DType::kInt32 ? frame.Data<int32_t>(index)[at[0]] : frame.Data<int64_t>(index)[at[0]];
    if (!range.Holds(value))
      Fail<ErrorKind::kIndex>(kDataFault, "{}", DescribeBadIndex(index.shape, position, value, range));
    ++position;
  });
  Fail<ErrorKind::kIndex>(kDataFault,
                          "index held a value out of range, and was changed while it was being read");
}

bool AreInRange(const View& index, const Frame& frame, IndexRange range) {
  return HWY_DYNAMIC_DISPATCH(AllGood)(index, frame, range);
}

void CheckIndices(const View& index, const Frame& frame, IndexRange range) {
  if (!AreInRange(index, frame, range)) ReportBadIndex(index, frame, range);
}

Needs NeedsOf(const CheckKernel& kernel) {
  return {.nanoseconds = 0.3 * static_cast<double>(kernel.values.Count())};
}

void Run(const CheckKernel& kernel, const Frame& frame) {
  if (kernel.complaint == nullptr) return CheckIndices(kernel.values, frame, kernel.range);
  if (!AreInRange(kernel.values, frame, kernel.range)) Fail(kDataFault, "{}", kernel.complaint);
}

}  // namespace foothill::cpu
#endif
