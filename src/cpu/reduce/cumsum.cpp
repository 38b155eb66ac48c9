#include <algorithm>
#include <numeric>

#include "cpu/device/simd.h"
#include "cpu/kernels.h"
#include "cpu/loops/tiles.h"
#include "cpu/reduce/walk.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/reduce/cumsum.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// Adds the terms to `sum`, and writes each new sum. `sums` may be `terms`.
template <class T>
HWY_NOINLINE RunningSum<T> Scan(const T* terms, int64_t count, RunningSum<T> sum, T* sums) {
#pragma GCC unroll 4
  for (int64_t i = 0; i < count; ++i) {
    sum = sum + RunningSum<T>::Of(terms[i]);
    sums[i] = sum.Rounded();
  }
  return sum;
}

// The conversions are done in vectors, so that each addition waits only for the one before.
HWY_NOINLINE RunningSum<float> Scan(const float* terms, int64_t count, RunningSum<float> sum, float* sums) {
  constexpr int64_t kPiece = 32;
  for (; count >= kPiece; count -= kPiece, terms += kPiece, sums += kPiece) {
    HWY_ALIGN double wide[kPiece];
    std::copy_n(terms, kPiece, wide);
#pragma GCC unroll 32
    for (double& term : wide) term = sum.value += term;
    std::transform(wide, wide + kPiece, sums, [](double value) { return static_cast<float>(value); });
  }
  return Scan<float>(terms, count, sum, sums);
}

// Only integers can be regrouped without changing their sum, so only their fibers are shared. The threads
// first find the total of the chunks before each.
template <class T>
void Along(const fibers::Fiber& fiber) {
  using Sum = RunningSum<T>;
  const auto write_chunk = [&](int64_t chunk, Sum sum) {
    fiber.ForEachBlock<T>(chunk, [&](int64_t first, int64_t count, const T* terms) {
      fiber.Write<T>(first, count, [&](T* sums) { sum = Scan(terms, count, sum, sums); });
    });
    return sum;
  };
  if constexpr (std::is_integral_v<T>) {
    if (fiber.IsShared()) {
      Sum bases[fibers::Fiber::kMostChunks] = {};
      fiber.ForEachChunk([&](int64_t chunk) {
        fiber.ForEachBlock<T>(chunk, [&](int64_t, int64_t count, const T* terms) {
          bases[chunk].value += std::accumulate(terms, terms + count, T{0});
        });
      });
      std::exclusive_scan(bases, bases + fiber.chunks(), bases, Sum{});
      return fiber.ForEachChunk([&](int64_t chunk) { write_chunk(chunk, bases[chunk]); });
    }
  }
  Sum sum = {};
  fiber.ForEachChunk([&](int64_t chunk) { sum = write_chunk(chunk, sum); });
}

template <class T>
HWY_NOINLINE void AddEach(const T* terms, int64_t width, RunningSum<T>* HWY_RESTRICT running, T* sums) {
  for (int64_t i = 0; i < width; ++i) {
    running[i] = running[i] + RunningSum<T>::Of(terms[i]);
    sums[i] = running[i].Rounded();
  }
}

// The sums stay in registers.
template <class T, int kWidth>
HWY_NOINLINE void AddFew(RowsIn terms, int64_t places, RunningSum<T>* running, RowsOut sums) {
  RunningSum<T> held[kWidth];
  std::copy_n(running, kWidth, held);
  for (int64_t row = 0; row < places; ++row) {
    for (int i = 0; i < kWidth; ++i) held[i] = held[i] + RunningSum<T>::Of(terms.Row<T>(row)[i]);
    for (int i = 0; i < kWidth; ++i) sums.Row<T>(row)[i] = held[i].Rounded();
  }
  std::copy_n(held, kWidth, running);
}

template <class T>
void Across(const fibers::Panel& panel) {
  const int64_t width = panel.width();
  RunningSum<T> running[fibers::Panel::kWidest];
  std::fill_n(running, width, RunningSum<T>{});
  if (width >= kShortRun)
    return panel.Transform<T>([&](const T* terms, T* sums) { AddEach(terms, width, running, sums); });
  panel.TransformBlocks<T>([&](int64_t places, RowsIn terms, RowsOut sums) {
    for (int64_t i = 0; i < width; i += 2) {
      (i + 1 < width ? AddFew<T, 2> : AddFew<T, 1>)({terms.Row<T>(0) + i, terms.pitch}, places, running + i,
                                                    {sums.Row<T>(0) + i, sums.pitch});
    }
  });
}

fibers::Routines CumsumRoutines(DType type) {
  fibers::Routines routines = {};
  VisitTypeIn<uint8_t, uint16_t, uint32_t, uint64_t, float, double, Complex<float>, Complex<double>>(
      kIntegralTypes.Has(type) ? BitsOf(type) : type, [&]<class T>(T /*zero*/) {
        routines = {type, type, Along<T>, Across<T>};
        routines.shares_fibers = std::is_integral_v<T>;
        routines.takes_few_fibers = true;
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
