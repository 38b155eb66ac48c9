// The command under the name npu-smi. Build scripts read the chip from the third field of line 7, so the
// table keeps to six lines of heading.
#include <cstdio>
#include <string_view>

#include "runtime/module.h"
#include "runtime/settings.h"
#include "tools/cli/commands.h"
#include "version.h"

namespace foothill::cli {
namespace {

constexpr const char* kHelp = R"(Usage: npu-smi info

This is Foothill's npu-smi, for build scripts that ask which chip there is. It lists Foothill's devices as the chip
that FOOTHILL_SOC names, or as a 910B3. 'foothill info' says more.
)";

// "910B3".
std::string ModelName(const Settings& settings) {
  return settings.soc.substr(std::string_view("Ascend").size());
}

void PrintRow(std::string_view name, std::string_view health, std::string_view memory) {
  fmt::print("| {:<24}| {:<14}| {:<28}|\n", name, health, memory);
}

void PrintTable() {
  const Settings& settings = GetSettings();
  Backend& backend = settings.backend == "cuda" ? *Once([] { return LoadCudaBackend(); }) : PlainCpuBackend();
  const auto print_rule = [](char line) { fmt::print("+{}+\n", std::string(71, line)); };
  print_rule('-');
  fmt::print("| {:<70}|\n",
             fmt::format("npu-smi of Foothill {}: these devices are not Ascend hardware", kVersion));
  print_rule('-');
  PrintRow("NPU   Name", "Health", "Memory (MiB)");
  PrintRow("Chip", "Back end", "");
  print_rule('=');
  for (int device = 0; device < backend.DeviceCount(); ++device) {
    const uint64_t bytes = settings.memory_bytes.value_or(backend.Memory(device).total);
    PrintRow(fmt::format("{:<5} {}", device, ModelName(settings)), "OK", std::to_string(bytes >> 20));
    PrintRow("0", settings.backend, "");
    print_rule('=');
  }
}

}  // namespace

int NpuSmi(int count, char** words) {
  const std::string_view last = count > 0 ? words[count - 1] : "";
  if (last == "-h" || last == "--help") {
    std::fputs(kHelp, stdout);
  } else if (count == 1 && last == "info") {
    PrintTable();
  } else {
    Reject("this is Foothill's npu-smi, which has only 'npu-smi info'");
  }
  return 0;
}

}  // namespace foothill::cli
