// Running products and extremes. Each depends on the one before, so threads share whole fibers.
#include <cmath>

#include "cpu/kernels.h"
#include "cpu/reduce/walk.h"

namespace foothill::cpu {
namespace {

// A state takes a fiber's elements in order, and answers each with a result.

template <class T>
struct RunningProduct {
  using Element = T;

  T Next(T element) {
    product = Combine<Reduce::kMultiply>(product, element);
    return product;
  }

  T product = 1;
};

template <class T, bool kLargest>
struct RunningExtreme {
  using Element = T;

  int64_t Next(T element) {
    if (seen == 0 || std::isnan(element) || (kLargest ? element >= best : element <= best)) {
      best = element;
      place = seen;
    }
    ++seen;
    return place;
  }

  T best = 0;
  int64_t place = 0;
  int64_t seen = 0;
};

template <class State>
fibers::Routines RoutinesOf() {
  using T = typename State::Element;
  using Result = decltype(State().Next(0));
  const auto along = [](const fibers::Fiber& fiber) {
    State state;
    fiber.ForEachChunk([&](int64_t chunk) {
      fiber.ForEachBlock<T>(chunk, [&](int64_t first, int64_t count, const T* elements) {
        fiber.Write<Result>(first, count, [&](Result* out) {
          for (int64_t i = 0; i < count; ++i) out[i] = state.Next(elements[i]);
        });
      });
    });
  };
  const auto across = [](const fibers::Panel& panel) {
    State states[fibers::Panel::kWidest];
    // Elements and results are equally wide.
    panel.Transform<T>([&](const T* elements, T* out) {
      for (int64_t i = 0; i < panel.width(); ++i) {
        const Result result = states[i].Next(elements[i]);
        std::memcpy(out + i, &result, sizeof(T));
      }
    });
  };
  return {.reads = kTypeOf<T>,
          .writes = kTypeOf<Result>,
          .along = along,
          .across = across,
          .shares_fibers = false};
}

template <class T>
fibers::Routines RoutinesFor(RunningKernel::Result result) {
  if (result == RunningKernel::Result::kProduct) return RoutinesOf<RunningProduct<T>>();
  return result == RunningKernel::Result::kPlaceOfLargest ? RoutinesOf<RunningExtreme<T, true>>()
                                                          : RoutinesOf<RunningExtreme<T, false>>();
}

}  // namespace

Needs NeedsOf(const RunningKernel& kernel) {
  return {.nanoseconds = 2 * static_cast<double>(kernel.self.Count())};
}

void Run(const RunningKernel& kernel, const Frame& frame) {
  fibers::Walk(kernel.self, kernel.out, kernel.axis, frame, NeedsOf(kernel).nanoseconds,
               kernel.type == DType::kInt64 ? RoutinesFor<int64_t>(kernel.result)
                                            : RoutinesFor<double>(kernel.result));
}

}  // namespace foothill::cpu
