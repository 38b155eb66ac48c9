// Sums and their relatives. A total is kept in double, so it neither stalls nor overflows where a float
// would.
#include <cmath>
#include <limits>

#include "cpu/device/simd.h"
#include "cpu/kernels.h"
#include "cpu/reduce/walk.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/reduce/totals.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

using Terms = ReduceKernel::Terms;

// Of elements of T.
template <class T, Terms kTerms>
class Total {
 public:
  static fibers::Routines Routines(const ReduceKernel& kernel) {
    return {
        .reads = kTypeOf<T>, .writes = kTypeOf<Result>, .along = Along, .across = Across, .context = &kernel};
  }

 private:
  using Sum = RunningSum<T>;
  using Result = std::conditional_t<std::is_integral_v<T>, int64_t, typename Sum::Value>;

  // Enough independent totals to fill the vectors of any target, so that all give the same bits.
  static constexpr int64_t kWays = 32;

  static HWY_INLINE Sum Start() {
    using Limits = std::numeric_limits<T>;
    if constexpr (kTerms == Terms::kFactors) return Sum::Of(1);
    if constexpr (kTerms == Terms::kMaximum)
      return Sum::Of(Limits::has_infinity ? -Limits::infinity() : Limits::min());
    if constexpr (kTerms == Terms::kSmallest || kTerms == Terms::kMinimum)
      return Sum::Of(Limits::has_infinity ? Limits::infinity() : Limits::max());
    return {};
  }

  static HWY_INLINE Sum TermOf(T element, [[maybe_unused]] double power) {
    if constexpr (kTerms == Terms::kElements || kTerms >= Terms::kMaximum) {
      return Sum::Of(element);
    } else {
      const double size = std::abs(double{element});
      if (kTerms == Terms::kPowers) return {std::pow(size, power)};
      return {kTerms == Terms::kSquares    ? size * size
              : kTerms == Terms::kNonZeros ? (size != 0 ? 1.0 : 0.0)
                                           : size};
    }
  }

  // A NaN wins a comparison.
  static HWY_INLINE Sum Combine(Sum total, Sum term) {
    if constexpr (kTerms == Terms::kFactors) {
      return {total.value * term.value};
    } else if constexpr (kTerms >= Terms::kLargest) {
      const auto held = static_cast<Result>(total.value);
      const auto offered = static_cast<Result>(term.value);
      const bool wins =
          kTerms == Terms::kLargest || kTerms == Terms::kMaximum ? offered > held : offered < held;
      return {wins || std::isnan(term.value) ? term.value : total.value};
    } else {
      return total + term;
    }
  }

  static Result Finish(Sum total, const ReduceKernel& kernel) {
    if constexpr (std::is_integral_v<T>) {
      return static_cast<int64_t>(total.value);
    } else if constexpr (kIsComplex<T>) {
      return {total.value.re / kernel.divisor, total.value.im / kernel.divisor};
    } else {
      const double mean = kernel.divisor == 1 ? total.value : total.value / kernel.divisor;
      return kernel.root == 1 ? mean : kernel.root == 2 ? std::sqrt(mean) : std::pow(mean, 1 / kernel.root);
    }
  }

  // Adds kRows rows to the totals in one pass over them, and in order.
  template <int kRows>
  static HWY_NOINLINE void AddRows(RowsIn rows, int64_t count, double power, Sum* HWY_RESTRICT totals) {
    // The rows are too short and too far apart for the processor to foresee.
    for (int row = 0; row < kRows && rows.pitch > 2 * count; ++row)
      PrefetchLines(rows.Row<T>(kRows + row), count * sizeof(T));
    for (int64_t i = 0; i < count; ++i) {
      Sum total = totals[i];
      for (int row = 0; row < kRows; ++row) total = Combine(total, TermOf(rows.Row<T>(row)[i], power));
      totals[i] = total;
    }
  }

  // Element i goes to way i % kWays. `count` is a multiple of that.
  static HWY_NOINLINE void AddToWays(const T* elements, int64_t count, double power, Sum* totals) {
    constexpr int64_t kLead = 2048 / sizeof(T);
    Sum ways[kWays];
    std::copy_n(totals, kWays, ways);
    for (int64_t i = 0; i < count; i += kWays) {
      PrefetchLines(elements + i + kLead, kWays * sizeof(T));
      // Kept as a loop, it becomes vectors.
#pragma GCC unroll 1
      for (int64_t way = 0; way < kWays; ++way)
        ways[way] = Combine(ways[way], TermOf(elements[i + way], power));
    }
    std::copy_n(ways, kWays, totals);
  }

  static void Along(const fibers::Fiber& fiber) {
    const auto& kernel = *static_cast<const ReduceKernel*>(fiber.context());
    Sum by_chunk[fibers::Fiber::kMostChunks];
    fiber.ForEachChunk([&](int64_t chunk) HWY_ATTR {
      Sum ways[kWays];
      std::fill_n(ways, kWays, Start());
      fiber.ForEachSpan<T>(chunk, fiber.length(), [&](int64_t, int64_t count, const T* elements) HWY_ATTR {
        const int64_t whole = count - count % kWays;
        if (whole > 0) AddToWays(elements, whole, kernel.power, ways);
        for (int64_t i = whole; i < count; ++i)
          ways[i - whole] = Combine(ways[i - whole], TermOf(elements[i], kernel.power));
      });
#pragma GCC unroll 5
      for (int64_t half = kWays / 2; half > 0; half /= 2) {
        for (int64_t way = 0; way < half; ++way) ways[way] = Combine(ways[way], ways[way + half]);
      }
      by_chunk[chunk] = ways[0];
    });
    Sum total = Start();
    for (const Sum& part : std::span(by_chunk, fiber.chunks())) total = Combine(total, part);
    fiber.Write<Result>(0, 1, [&](Result* out) { *out = Finish(total, kernel); });
  }

  static void Across(const fibers::Panel& panel) {
    const auto& kernel = *static_cast<const ReduceKernel*>(panel.context());
    const int64_t width = panel.width();
    Sum totals[fibers::Panel::kWidest];
    std::fill_n(totals, width, Start());
    panel.ReadBlocks<T>([&](int64_t places, RowsIn rows) HWY_ATTR {
      int64_t row = 0;
      for (; row + 4 <= places; row += 4)
        AddRows<4>({rows.Row<T>(row), rows.pitch}, width, kernel.power, totals);
      for (; row < places; ++row) AddRows<1>({rows.Row<T>(row), rows.pitch}, width, kernel.power, totals);
    });
    panel.Write<Result>([&](Result* out) {
      for (int64_t i = 0; i < width; ++i) out[i] = Finish(totals[i], kernel);
    });
  }
};

// For the kernel's terms, which are among these.
template <class T, Terms kFirst, Terms... kOthers>
fibers::Routines RoutinesAmong(const ReduceKernel& kernel) {
  if constexpr (sizeof...(kOthers) > 0) {
    if (kernel.terms != kFirst) return RoutinesAmong<T, kOthers...>(kernel);
  }
  return Total<T, kFirst>::Routines(kernel);
}

// The rarer terms have loops for DOUBLE alone, which holds any FLOAT.
fibers::Routines TotalRoutines(const ReduceKernel& kernel) {
  using enum ReduceKernel::Terms;
  if (kernel.type == DType::kInt64)
    return RoutinesAmong<int64_t, kElements, kMaximum, kMinimum, kFactors>(kernel);
  if (kernel.type == DType::kComplex64) return RoutinesAmong<Complex<float>, kElements>(kernel);
  if (kernel.type == DType::kComplex128) return RoutinesAmong<Complex<double>, kElements>(kernel);
  if (kernel.type == DType::kFloat && kernel.terms != kPowers && kernel.terms != kSmallest &&
      kernel.terms != kFactors)
    return RoutinesAmong<float, kElements, kMagnitudes, kSquares, kNonZeros, kLargest, kMaximum, kMinimum>(
        kernel);
  return RoutinesAmong<double, kElements, kMagnitudes, kSquares, kPowers, kNonZeros, kLargest, kSmallest,
                       kMaximum, kMinimum, kFactors>(kernel);
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(TotalRoutines);

Needs NeedsOf(const ReduceKernel& kernel) {
  const double each = kernel.terms == ReduceKernel::Terms::kPowers ? 15 : 0.25;
  return {.nanoseconds =
              each * static_cast<double>(kernel.self.Count()) + 2 * static_cast<double>(kernel.out.Count())};
}

void Run(const ReduceKernel& kernel, const Frame& frame) {
  fibers::Walk(kernel.self, kernel.out, kernel.axis, frame, NeedsOf(kernel).nanoseconds,
               HWY_DYNAMIC_DISPATCH(TotalRoutines)(kernel));
}

}  // namespace foothill::cpu
#endif
