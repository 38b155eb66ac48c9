// Times each row of the tests' table against a copy of as many bytes as its tensors hold.
// Usage: time_rows [WORD...], for the rows whose names hold all the words.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>

#include "ops/table/staged_call.h"
#include "support/device.h"

namespace foothill::test {
namespace {

double Seconds(const std::function<int()>& run) {
  const auto start = std::chrono::steady_clock::now();
  RequireSuccess(run(), "the call");
  RequireSuccess(aclrtSynchronizeStream(TestStream()), "aclrtSynchronizeStream");
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// The two take turns, and each keeps its best.
double TimesACopy(const std::string& name, const SampleOptions& options) {
  constexpr int kTurns = 9;
  size_t bytes = 0;
  for (const SampleCall::Operand& operand : SampleCall(name, options).operands) bytes += operand.bytes / 2;
  const StagedCall call(name, options);
  const DeviceMemory from = Allocate(bytes);
  const DeviceMemory to = Allocate(bytes);
  Upload(from.get(), Bytes(bytes, 1));
  const auto copy = [&] {
    return aclrtMemcpyAsync(to.get(), bytes, from.get(), bytes, ACL_MEMCPY_DEVICE_TO_DEVICE, TestStream());
  };
  double ours = INFINITY;
  double copying = INFINITY;
  for (int turn = 0; turn < kTurns; ++turn) {
    ours = std::min(ours, Seconds([&] { return call.Launch(TestStream()); }));
    copying = std::min(copying, Seconds(copy));
  }
  return ours / copying;
}

int TimeRows(const std::vector<const char*>& words) {
  const Shape shape = {4096, 256};
  std::printf("%-28s%8s%8s   (times a copy, for %s)\n", "", "FLOAT", "BF16", Text(shape).c_str());
  for (const std::string& name : OperatorNames()) {
    const auto is_in_name = [&](const char* word) { return strcasestr(name.c_str(), word) != nullptr; };
    if (!std::all_of(words.begin(), words.end(), is_in_name)) continue;
    std::printf("%-28s%8.1f%8.1f\n", name.c_str(), TimesACopy(name, {shape, ACL_FLOAT}),
                TimesACopy(name, {shape, ACL_BF16}));
  }
  return 0;
}

}  // namespace
}  // namespace foothill::test

int main(int argc, char** argv) {
  return foothill::test::WithDevice([&] { return foothill::test::TimeRows({argv + 1, argv + argc}); });
}
