#include "cpu/device/tasks.h"

#include <cstring>
#include <limits>

#include "core/float_mode.h"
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

void PerformPlainly(const Launch& launch) {
  const DefaultFloatMode float_mode;
  try {
    RunSteps(launch.plan(), launch.frame);
  } catch (const Error& fault) {
    throw fault.After(fmt::format("{}: ", launch.plan().name));
  }
}

void PerformPlainly(const Transfer& transfer) {
  const int workers = transfer.Overlaps() ? 1 : WorkersFor(Estimate(transfer));
  if (transfer.height > 1) {
    return ParallelRanges(static_cast<int64_t>(transfer.height), 1, workers,
                          [&](int64_t begin, int64_t end, int) { transfer.MoveRows(begin, end); });
  }
  ParallelRanges(static_cast<int64_t>(transfer.width), kPageBytes, workers,
                 [&](int64_t begin, int64_t end, int) {
                   std::memmove(static_cast<std::byte*>(transfer.to) + begin,
                                static_cast<const std::byte*>(transfer.from) + begin, end - begin);
                 });
}

void PerformPlainly(const Fill& fill) {
  ParallelRanges(static_cast<int64_t>(fill.count), kPageBytes, WorkersFor(Estimate(fill)),
                 [&](int64_t begin, int64_t end, int) {
                   std::memset(static_cast<std::byte*>(fill.to) + begin, fill.byte, end - begin);
                 });
}

template <class Work>
void PerformOrMonitor(const Work& work) {
  work.monitor ? (*work.monitor)(work, PerformPlainly) : PerformPlainly(work);
}

}  // namespace

void Perform(const Launch& launch) { PerformOrMonitor(launch); }
void Perform(const Transfer& transfer) { PerformOrMonitor(transfer); }
void Perform(const Fill& fill) { PerformOrMonitor(fill); }
void Perform(const HostCall& call) { call.Run(); }
void Perform(const WaitFor& wait) { wait.marker->Wait(std::nullopt); }

double Nanoseconds(const Task& task) {
  return std::visit([](const auto& any) { return Estimate(any); }, task);
}

}  // namespace foothill::cpu
