#include "cpu/device/tasks.h"

#include <cstring>
#include <limits>

#include "core/float_mode.h"
#include "core/overlap.h"
#include "cpu/device/thread_pool.h"
#include "cpu/kernels.h"

namespace foothill::cpu {
namespace {

constexpr double kForever = std::numeric_limits<double>::infinity();
constexpr double kNanosecondsPerByte = 0.05;
constexpr int64_t kPageBytes = 4096;

double Estimate(const Launch& launch) { return launch.plan().nanoseconds; }
double Estimate(const Transfer& transfer) {
  return static_cast<double>(transfer.height) *
         (2 + kNanosecondsPerByte * static_cast<double>(transfer.width));
}
double Estimate(const Fill& fill) { return kNanosecondsPerByte * static_cast<double>(fill.count); }
double Estimate(const HostCall& /*call*/) { return kForever; }
double Estimate(const WaitFor& wait) { return wait.marker->Reached() ? 0 : kForever; }

}  // namespace

void Perform(const Launch& launch) {
  const DefaultFloatMode float_mode;
  try {
    RunSteps(launch.plan(), launch.frame);
  } catch (const Error& fault) {
    throw fault.After(fmt::format("{}: ", launch.plan().name));
  }
}

void Perform(const Transfer& transfer) {
  auto* to = static_cast<std::byte*>(transfer.to);
  const auto* from = static_cast<const std::byte*>(transfer.from);
  const auto width = static_cast<int64_t>(transfer.width);
  const auto height = static_cast<int64_t>(transfer.height);
  const auto extent = [&](size_t pitch) {
    return Extent{0, (height - 1) * static_cast<int64_t>(pitch) + width};
  };

  // Overlapping ends are copied by one thread, starting from the side that keeps the source whole.
  const bool overlaps = Intersect(extent(transfer.to_pitch), to, extent(transfer.from_pitch), from);
  const int workers = overlaps ? 1 : WorkersFor(Estimate(transfer));
  if (height == 1) {
    ParallelRanges(width, kPageBytes, workers, [&](int64_t begin, int64_t end, int) {
      std::memmove(to + begin, from + begin, end - begin);
    });
    return;
  }
  ParallelRanges(height, 1, workers, [&](int64_t begin, int64_t end, int) {
    for (int64_t i = begin; i < end; ++i) {
      const int64_t row = overlaps && to > from ? height - 1 - i : i;
      std::memmove(to + row * transfer.to_pitch, from + row * transfer.from_pitch, width);
    }
  });
}

void Perform(const Fill& fill) {
  ParallelRanges(static_cast<int64_t>(fill.count), kPageBytes, WorkersFor(Estimate(fill)),
                 [&](int64_t begin, int64_t end, int) {
                   std::memset(static_cast<std::byte*>(fill.to) + begin, fill.byte, end - begin);
                 });
}

void Perform(const HostCall& call) {
  try {
    call.function(call.argument);
  } catch (const std::exception& failure) {
    Fail(ACL_ERROR_RT_INTERNAL_ERROR, "a host function threw an exception: {}", failure.what());
  } catch (...) {
    Fail(ACL_ERROR_RT_INTERNAL_ERROR, "a host function threw an exception");
  }
}

void Perform(const WaitFor& wait) { wait.marker->Wait(); }

double Nanoseconds(const Task& task) {
  return std::visit([](const auto& any) { return Estimate(any); }, task);
}

}  // namespace foothill::cpu
