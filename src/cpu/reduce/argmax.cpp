// The largest element is the one with the lowest key in a descending sort.
#include "cpu/device/simd.h"
#include "cpu/kernels.h"
#include "cpu/reduce/walk.h"
#include "cpu/sort/loops.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/reduce/argmax.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// The best group is searched again, so it is short.
template <class Bits>
constexpr int64_t kGroup = 2048 / sizeof(Bits);

// Loops::leaders is at its fastest on a long span.
constexpr int64_t kSpanGroups = 512;

// Finds the first group that holds the largest value, and only then its place there.
template <class Bits>
void Along(const fibers::Fiber& fiber) {
  struct Leader {
    Bits bits;
    int64_t group_start;
  };
  const sort::Loops<Bits>& loops = sort::LoopsFor<Bits>();
  const SortKey<Bits> key(fiber.self_type(), /*descending=*/true);
  const auto earlier = [key](Leader a, Leader b) { return key(a.bits) < key(b.bits); };
  Leader by_chunk[fibers::Fiber::kMostChunks];
  fiber.ForEachChunk([&](int64_t chunk) {
    Leader best = {0, -1};
    const auto search = [&](int64_t first, int64_t count, const Bits* bits) {
      Bits by_group[kSpanGroups];
      loops.leaders(key, bits, count, kGroup<Bits>, by_group);
      for (int64_t group = 0; group * kGroup<Bits> < count; ++group) {
        const Leader leader = {by_group[group], first + group * kGroup<Bits>};
        if (best.group_start < 0 || earlier(leader, best)) best = leader;
      }
    };
    fiber.ForEachSpan<Bits>(chunk, kSpanGroups * kGroup<Bits>, search);
    by_chunk[chunk] = best;
  });
  const Leader best = *std::min_element(by_chunk, by_chunk + fiber.chunks(), earlier);

  BlockBuffer room;
  const int64_t count = std::min(kGroup<Bits>, fiber.length() - best.group_start);
  const int64_t place = loops.find(key, fiber.Read<Bits>(best.group_start, count, room), count, best.bits);
  fiber.Write<int64_t>(0, 1, [&](int64_t* out) { *out = best.group_start + place; });
}

template <class Bits>
HWY_NOINLINE void KeepLower(SortKey<Bits> key, const Bits* HWY_RESTRICT bits, int32_t place, int64_t width,
                            Bits* HWY_RESTRICT lowest, int32_t* HWY_RESTRICT places) {
  for (int64_t i = 0; i < width; ++i) {
    const Bits candidate = key(bits[i]);
    const Bits held = lowest[i];
    const int32_t held_place = places[i];
    places[i] = candidate < held ? place : held_place;
    lowest[i] = candidate < held ? candidate : held;
  }
}

template <class Bits>
void Across(const fibers::Panel& panel) {
  const SortKey<Bits> key(panel.self_type(), /*descending=*/true);
  Bits lowest[fibers::Panel::kWidest];
  int32_t places[fibers::Panel::kWidest];
  std::fill_n(lowest, panel.width(), static_cast<Bits>(-1));
  std::fill_n(places, panel.width(), 0);
  int32_t place = 0;
  panel.Read<Bits>([&](const Bits* bits) { KeepLower(key, bits, place++, panel.width(), lowest, places); });
  panel.Write<int64_t>([&](int64_t* out) { std::copy_n(places, panel.width(), out); });
}

fibers::Routines ArgMaxRoutines(DType type) {
  return VisitBits(type, [=]<class Bits>(Bits /*zero*/) {
    return fibers::Routines{type, DType::kInt64, Along<Bits>, Across<Bits>, kSpanGroups * kGroup<Bits>};
  });
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(ArgMaxRoutines);

Needs NeedsOf(const ArgMaxKernel& kernel) {
  return {.nanoseconds = 0.05 * static_cast<double>(SizeOf(kernel.self.dtype)) *
                         static_cast<double>(kernel.self.Count())};
}

void Run(const ArgMaxKernel& kernel, const Frame& frame) {
  fibers::Walk(kernel.self, kernel.out, kernel.axis, frame, NeedsOf(kernel).nanoseconds,
               HWY_DYNAMIC_DISPATCH(ArgMaxRoutines)(kernel.self.dtype));
}

}  // namespace foothill::cpu
#endif
