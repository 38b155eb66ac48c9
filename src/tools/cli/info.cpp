#include <getopt.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "cpu/device/simd.h"
#include "cpu/device/thread_pool.h"
#include "ops/framework/chip_table.h"
#include "ops/framework/chips.h"
#include "runtime/module.h"
#include "tools/cli/commands.h"
#include "version.h"

namespace foothill::cli {
namespace {

constexpr const char* kHelp = R"(Usage: foothill info [--soc NAME] [--operators | OPERATOR...]

Shows what a program would find here: the version, back ends, devices, SIMD target and threads.
With an operator's name, such as Add or aclnnAdd, it shows that one's back ends, arguments and types.
It follows the FOOTHILL_* variables.

Options:
  --operators   List every operator, with the back ends that have it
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
    PrintDevices("cuda", *Once([] { return LoadCudaBackend(); }));
  } catch (const std::exception& failure) {
    PrintRow("  cuda", fmt::format("unavailable: {}", failure.what()));
  }
}

// The count, and those that a back end or the chip lacks.
void PrintOperatorSummary(std::optional<Chip> chip) {
  const std::vector<const Signature*> all = Listing::All();
  const auto on_cuda =
      std::count_if(all.begin(), all.end(), [](const Signature* one) { return one->on_cuda; });
  PrintRow("Operators",
           fmt::format("{} on cpu, {} on cuda; see 'foothill info --operators'", all.size(), on_cuda));
  if (!chip) return;
  const auto absent =
      std::count_if(all.begin(), all.end(), [&](const Signature* one) { return !ChipHas(*chip, *one); });
  PrintRow("", fmt::format("{} of them not on {}", absent, *chip));
}

void PrintSummary(const Settings& settings) {
  Backend& cpu_backend = PlainCpuBackend();  // Applies FOOTHILL_SIMD.
  PrintRow("Version", kVersion);
  PrintRow("Libraries", LibraryFolder().string());
  PrintRow("Back end", settings.backend);
  PrintDevices("cpu", cpu_backend);
  PrintCudaDevices();
  PrintRow("SIMD target", cpu::SimdTargetName());
  PrintRow("Threads", std::to_string(cpu::PoolSize()));
  PrintRow("Chip profile", settings.chip ? ToString(*settings.chip) : "none");
  PrintOperatorSummary(settings.chip);
}

// Says whether the chip has it.
bool PrintHeading(const Signature& signature, std::optional<Chip> chip) {
  const bool present = !chip || ChipHas(*chip, signature);
  const bool is_doubtful = present && chip && !IsListedFor(*chip, signature.name);
  fmt::print("{}: {}{}\n", signature.name,
             !present            ? fmt::format("not on {}", *chip)
             : signature.on_cuda ? "cpu, cuda"
                                 : "cpu",
             is_doubtful ? fmt::format("; not listed for {}", *chip) : "");
  return present;
}

void PrintOperator(const Signature& signature, std::optional<Chip> chip) {
  if (!PrintHeading(signature, chip)) return;
  for (const Parameter& parameter : signature.parameters) {
    constexpr const char* kRoles[] = {"", "input ", "output ", "input and output "};
    std::string text = fmt::format("{}{}{}", parameter.is_optional ? "optional " : "",
                                   kRoles[static_cast<int>(parameter.role)], parameter.kind);
    if (parameter.has_types)
      text += ": " + ToString(chip ? TypesOnChip(*chip, signature, parameter) : parameter.types);
    fmt::print("  {:<13} {}\n", parameter.name, text);
  }
}

const Signature& FindOperator(const char* name) {
  if (const Signature* signature = Listing::Find(name)) return *signature;
  Reject("there is no operator '{}'; see 'foothill info --operators'", name);
}

}  // namespace

int Info(int count, char** words) {
  constexpr option kOptions[] = {{"soc", required_argument, nullptr, 's'},
                                 {"operators", no_argument, nullptr, 'o'},
                                 {"help", no_argument, nullptr, 'h'},
                                 {}};
  bool lists = false;
  for (int answer = 0; (answer = getopt_long(count, words, ":h", kOptions, nullptr)) != -1;) {
    if (answer == 'h') {
      std::fputs(kHelp, stdout);
      return 0;
    }
    if (answer == 'o') {
      lists = true;
      continue;
    }
    if (answer != 's') RejectOption(answer, words);
    ParseChip(optarg, "--soc");
    setenv("FOOTHILL_SOC", optarg, 1);
  }
  if (lists && optind < count) Reject("--operators takes no name, but was given '{}'", words[optind]);

  const Settings& settings = GetSettings();
  if (lists) {
    for (const Signature* signature : Listing::All()) PrintHeading(*signature, settings.chip);
  } else if (optind == count) {
    PrintSummary(settings);
  }
  for (int word = optind; word < count; ++word) PrintOperator(FindOperator(words[word]), settings.chip);
  return 0;
}

}  // namespace foothill::cli
