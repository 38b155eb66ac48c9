#include <numeric>

#include "cpu/device/simd.h"
#include "cpu/kernels.h"
#include "cpu/reduce/walk.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/reduce/cumsum.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/loops/vector_io-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// Adds the terms to `sum`, and writes `base` plus each new sum. `sums` may be `terms`.
template <class T>
HWY_NOINLINE RunningSum<T> Scan(const T* terms, int64_t count, RunningSum<T> base, RunningSum<T> sum,
                                T* sums) {
#pragma GCC unroll 4
  for (int64_t i = 0; i < count; ++i) {
    sum = sum + RunningSum<T>::Of(terms[i]);
    sums[i] = (base + sum).Rounded();
  }
  return sum;
}

#if FOOTHILL_HAS_VECTORS
// Only one addition for each vector waits for the last. Within a vector, the upper half adds the lower half's
// last sum, so the sums of terms that are not negative never fall.
HWY_NOINLINE RunningSum<float> Scan(const float* terms, int64_t count, RunningSum<float> base,
                                    RunningSum<float> sum, float* sums) {
  if (count < fibers::kShortFiber)
    return Scan<float>(terms, count, base, sum, sums);  // In order, as in a panel.
  const hn::CappedTag<double, 4> d;
  const hn::Rebind<float, decltype(d)> df;
  auto before = hn::Set(d, sum.value);
  WriteRun(df, sums, 1, count, Stores::kCached, [&](int64_t i, int64_t some) HWY_ATTR {
    auto within = hn::PromoteTo(d, LoadSome(df, terms + i, 1, some));
    within = hn::Add(within, hn::InterleaveLower(d, hn::Zero(d), within));
    auto total = hn::DupOdd(within);
    if constexpr (hn::MaxLanes(decltype(d)()) == 4) {
      within = hn::Add(within, hn::ConcatLowerLower(d, total, hn::Zero(d)));
      total = hn::Add(total, hn::SwapAdjacentBlocks(total));
    }
    const auto running = hn::Add(before, within);
    before = hn::Add(before, total);
    return hn::DemoteTo(df, hn::Add(hn::Set(d, base.value), running));
  });
  return {hn::GetLane(before)};
}
#endif

// Each chunk is summed from zero, and then added to the total of those before it. Threads that share a fiber
// find those totals in a pass of their own.
template <class T>
void Along(const fibers::Fiber& fiber) {
  using Sum = RunningSum<T>;
  const auto write_chunk = [&](int64_t chunk, Sum base) {
    Sum sum = {};
    fiber.ForEachBlock<T>(chunk, [&](int64_t first, int64_t count, const T* terms) {
      fiber.Write<T>(first, count, [&](T* sums) { sum = Scan(terms, count, base, sum, sums); });
    });
    return sum;
  };
  if (!fiber.IsShared()) {
    Sum base = {};
    return fiber.ForEachChunk([&](int64_t chunk) { base = base + write_chunk(chunk, base); });
  }
  Sum bases[fibers::Fiber::kMostChunks];
  fiber.ForEachChunk([&](int64_t chunk) {
    Sum sum = {};
    T unused[fibers::kBlockLength<T>];
    fiber.ForEachBlock<T>(
        chunk, [&](int64_t, int64_t count, const T* terms) { sum = Scan(terms, count, {}, sum, unused); });
    bases[chunk] = sum;
  });
  std::exclusive_scan(bases, bases + fiber.chunks(), bases, Sum{});
  fiber.ForEachChunk([&](int64_t chunk) { write_chunk(chunk, bases[chunk]); });
}

template <class T>
HWY_NOINLINE void AddEach(const T* terms, int64_t width, RunningSum<T>* HWY_RESTRICT running, T* sums) {
  for (int64_t i = 0; i < width; ++i) {
    running[i] = running[i] + RunningSum<T>::Of(terms[i]);
    sums[i] = running[i].Rounded();
  }
}

template <class T>
void Across(const fibers::Panel& panel) {
  RunningSum<T> running[fibers::Panel::kWidest];
  std::fill_n(running, panel.width(), RunningSum<T>{});
  panel.Transform<T>([&](const T* terms, T* sums) { AddEach(terms, panel.width(), running, sums); });
}

fibers::Routines CumsumRoutines(DType type) {
  fibers::Routines routines = {};
  VisitTypeIn<uint8_t, uint16_t, uint32_t, uint64_t, float, double, Complex<float>, Complex<double>>(
      kIntegralTypes.Has(type) ? BitsOf(type) : type, [&]<class T>(T /*zero*/) {
        routines = {type, type, Along<T>, Across<T>};
      });
  return routines;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(CumsumRoutines);

Needs NeedsOf(const CumsumKernel& kernel) {
  return {.nanoseconds = 0.5 * static_cast<double>(kernel.self.Count())};
}

void Run(const CumsumKernel& kernel, const Frame& frame) {
  fibers::Walk(kernel.self, kernel.out, kernel.axis, frame, NeedsOf(kernel).nanoseconds,
               HWY_DYNAMIC_DISPATCH(CumsumRoutines)(kernel.type));
}

}  // namespace foothill::cpu
#endif
