// The threads that kernels share. Any number of callers may use them at once, each working on its own job.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/numbers.h"

namespace foothill::cpu {

// The most threads that one job can have, its caller included. Fixed for the life of the process.
int PoolSize();

// How many threads a job is worth that would take one thread this long.
inline int WorkersFor(double nanoseconds) {
  constexpr double kWorthWaking = 25'000;
  if (nanoseconds < 2 * kWorthWaking) return 1;
  return static_cast<int>(std::min<double>(nanoseconds / kWorthWaking, PoolSize()));
}

// How many threads should share each of `fibers` equal pieces of work, when one is worth `most`. Threads that
// share wait for each other, so they do it only if whole fibers would leave a quarter of their time idle.
inline int ThreadsPerFiber(int64_t fibers, int64_t most) {
  most = std::min<int64_t>(most, PoolSize());
  return most > 1 && 4 * fibers < 3 * most * CeilDiv(fibers, PoolSize()) ? static_cast<int>(most) : 1;
}

using TaskFunction = void (*)(const void* body, int64_t task, int worker);
void RunTasks(int64_t tasks, int workers, TaskFunction function, const void* body);

// Calls body(task, worker) once for each task in [0, tasks), starting them in order, and waits for all.
// `worker` is below `workers`, and no two calls that run at once have the same one: index scratch by it.
// A busy pool may leave every task to the caller, so a task must never wait for a later one.
// If a task throws, those not yet started are skipped and the caller gets the exception.
template <class Body>
void ParallelFor(int64_t tasks, int workers, const Body& body) {
  if (workers <= 1 || tasks <= 1) {
    for (int64_t task = 0; task < tasks; ++task) body(task, 0);
    return;
  }
  const auto call = [](const void* erased, int64_t task, int worker) {
    (*static_cast<const Body*>(erased))(task, worker);
  };
  RunTasks(tasks, workers, call, &body);
}

// There are several ranges for each worker, so that one that starts late holds nobody up.
inline int64_t RangeLength(int64_t count, int64_t grain, int workers) {
  constexpr int64_t kRangesPerWorker = 16;
  return RoundUp(CeilDiv(count, workers * kRangesPerWorker), grain);
}

// Covers [0, count) with calls of body(begin, end, worker), where `begin` is a multiple of `grain`.
template <class Body>
void ParallelRanges(int64_t count, int64_t grain, int workers, const Body& body) {
  if (count <= 0) return;
  if (workers <= 1) return body(int64_t{0}, count, 0);
  const int64_t length = RangeLength(count, grain, workers);
  ParallelFor(CeilDiv(count, length), workers, [&](int64_t task, int worker) {
    body(task * length, std::min(count, (task + 1) * length), worker);
  });
}

}  // namespace foothill::cpu
