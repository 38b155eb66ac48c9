// Measures what the runtime keeps as a program grows, at one size and at ten times that. Each figure comes
// from a process of its own.
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "aclnnop/aclnn_range.h"
#include "foothill/foothill.hpp"

namespace {

using foothill::check;

constexpr size_t kMiB = size_t{1} << 20;

double Status(const std::string& field) {
  std::ifstream status("/proc/self/status");
  std::string line;
  while (std::getline(status, line) && !line.starts_with(field)) continue;
  return std::stod(line.substr(field.size() + 1));
}

void* Allocate(size_t bytes) {
  void* memory = nullptr;
  check(aclrtMalloc(&memory, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  return memory;
}

double SecondsToAllocateAndFree() {
  double best = INFINITY;
  for (int turn = 0; turn < 20; ++turn) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < 100; ++i) check(aclrtFree(Allocate(256)));
    best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

double CostOfFreeAmongStreams(int count) {
  const double alone = SecondsToAllocateAndFree();
  const std::vector<foothill::Stream> streams(count);
  return SecondsToAllocateAndFree() / alone;
}

double ThreadsOfIdleStreams(int count) {
  const std::vector<foothill::Stream> streams(count);
  for (const foothill::Stream& stream : streams)
    check(aclrtLaunchHostFunc(
        stream.get(), [](void*) {}, nullptr));
  check(aclrtSynchronizeDevice());
  usleep(10'000);
  return Status("Threads") - 1;
}

// Resident over live bytes, after each of the blocks has been replaced ten times on average.
double Bloat(int count, void* (*allocate)(size_t), void (*release)(void*)) {
  std::mt19937 random(1);
  std::vector<void*> blocks(count);
  std::vector<size_t> sizes(count);
  for (int round = 0; round < 11 * count; ++round) {
    const size_t i = round < count ? round : random() % count;
    if (blocks[i] != nullptr) release(blocks[i]);
    sizes[i] = 2 * kMiB + random() % (6 * kMiB);
    blocks[i] = std::memset(allocate(sizes[i]), 1, sizes[i]);
  }
  return Status("VmRSS") * 1024 / std::accumulate(sizes.begin(), sizes.end(), 0.0);
}

double BloatOfDevice(int count) {
  return Bloat(count, Allocate, [](void* memory) { check(aclrtFree(memory)); });
}
double BloatOfMalloc(int count) { return Bloat(count, std::malloc, std::free); }

// The stream's first task is slow, so the rest are queued.
double PeakOfLaunches(int count) {
  const foothill::Tensor out({8}, ACL_INT64);
  foothill::Stream stream;
  for (int i = 0; i < count; ++i) {
    if (i % 10'000 == 0)
      check(aclrtLaunchHostFunc(
          stream.get(), [](void*) { usleep(10'000); }, nullptr));
    launch(stream, aclnnRangeGetWorkspaceSize, aclnnRange, foothill::Scalar(1), foothill::Scalar(8),
           foothill::Scalar(1), out);
  }
  stream.synchronize();
  return Status("VmHWM") / 1024;
}

bool PrintRow(const char* what, int size, double (*measure)(int)) {
  std::printf("| %s | %d |", what, size);
  for (const int count : {size, 10 * size}) {
    std::fflush(stdout);
    if (fork() == 0) {
      const foothill::Device device;
      std::printf(" %.3g |", measure(count));
      std::exit(EXIT_SUCCESS);
    }
    int status = -1;
    wait(&status);
    if (status != 0) return false;
  }
  std::puts("");
  return true;
}

}  // namespace

int main() try {
  std::puts("| Measure | n | At n | At 10 n |\n|---|---|---|---|");
  const bool measured =
      PrintRow("Time to allocate and free beside n streams, over that beside none", 20'000,
               CostOfFreeAmongStreams) &&
      PrintRow("Threads of n streams that have been idle for 10 ms", 250, ThreadsOfIdleStreams) &&
      PrintRow("Resident over live memory, as n blocks of 2 to 8 MiB are replaced at random", 128,
               BloatOfDevice) &&
      PrintRow("The same with `malloc`", 128, BloatOfMalloc) &&
      PrintRow("Peak resident MiB over n launches with no synchronize", 1'000'000, PeakOfLaunches);
  return measured ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return EXIT_FAILURE;
}
