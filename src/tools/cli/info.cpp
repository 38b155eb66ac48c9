#include <getopt.h>

#include <cstdio>
#include <cstdlib>

#include "cpu/device/simd.h"
#include "cpu/device/thread_pool.h"
#include "cpu/linalg/blas.h"
#include "ops/framework/chips.h"
#include "runtime/module.h"
#include "tools/cli/commands.h"
#include "version.h"

namespace foothill::cli {
namespace {

constexpr const char* kHelp = R"(Usage: foothill info [--soc NAME]

Shows what a program would find here: the version, back ends, devices, SIMD target, threads and BLAS,
and each operator with its types. It follows the FOOTHILL_* variables.

Options:
  --soc NAME    Show only the operators and types that this chip has (FOOTHILL_SOC)
  -h, --help    Show this text
)";

void PrintRow(std::string_view name, std::string_view value) { fmt::print("{:<14}{}\n", name, value); }

void PrintDevices(std::string_view name, Backend& backend) {
  const Settings& settings = GetSettings();
  const int count = backend.DeviceCount();
  PrintRow(fmt::format("  {}", name), fmt::format("{} device{}", count, count == 1 ? "" : "s"));
  for (int device = 0; device < count; ++device) {
    const uint64_t bytes = settings.memory_bytes.value_or(backend.Memory(device).total);
    PrintRow("", fmt::format("device {}: {} MiB", device, bytes >> 20));
  }
}

void PrintCudaDevices() {
  try {
    // Never destroyed, as in the library.
    static Backend* const backend = LoadCudaBackend(LibraryFolder()).release();
    PrintDevices("cuda", *backend);
  } catch (const std::exception& failure) {
    constexpr std::string_view kPreamble = "FOOTHILL_BACKEND is cuda, but ";
    std::string_view reason = failure.what();
    if (reason.starts_with(kPreamble)) reason.remove_prefix(kPreamble.size());
    PrintRow("  cuda", fmt::format("unavailable: {}", reason));
  }
}

void PrintOperator(const Signature& signature, std::optional<Chip> chip) {
  if (chip && !ChipHas(*chip, signature)) return fmt::print("\n{}: not on {}\n", signature.name, *chip);
  fmt::print("\n{}\n", signature.name);
  for (const Parameter& parameter : signature.parameters) {
    if (parameter.name == nullptr) break;
    const std::string types = ToString(chip ? TypesOnChip(*chip, signature, parameter) : parameter.types);
    if (!types.empty()) fmt::print("  {:<13} {}\n", parameter.name, types);
  }
}

}  // namespace

int Info(int count, char** words) {
  constexpr option kOptions[] = {
      {"soc", required_argument, nullptr, 's'}, {"help", no_argument, nullptr, 'h'}, {}};
  for (int answer = 0; (answer = getopt_long(count, words, "+:h", kOptions, nullptr)) != -1;) {
    if (answer == 'h') {
      std::fputs(kHelp, stdout);
      return 0;
    }
    if (answer != 's') RejectOption(answer, words);
    ParseChip(optarg, "--soc");
    setenv("FOOTHILL_SOC", optarg, 1);
  }
  if (optind < count) Reject("info takes no argument, but was given '{}'", words[optind]);

  const Settings& settings = GetSettings();
  const auto cpu_backend = CreateCpuBackend();  // Applies FOOTHILL_SIMD.
  PrintRow("Version", kVersion);
  PrintRow("Libraries", LibraryFolder().string());
  PrintRow("Back end", settings.backend);
  PrintDevices("cpu", *cpu_backend);
  PrintCudaDevices();
  PrintRow("SIMD target", cpu::SimdTargetName());
  PrintRow("Threads", std::to_string(cpu::PoolSize()));
  PrintRow("BLAS", cpu::BlasName());
  PrintRow("Chip profile", settings.chip ? ToString(*settings.chip) : "none");
  for (const Signature* signature : Listing::All()) PrintOperator(*signature, settings.chip);
  return 0;
}

}  // namespace foothill::cli
