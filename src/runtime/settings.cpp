#include "runtime/settings.h"

#include <charconv>
#include <cstdlib>
#include <initializer_list>
#include <string_view>

#include "core/error.h"

namespace foothill {
namespace {

std::string_view Trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string_view Verbatim(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string_view Variable(const char* name) { return Trimmed(Verbatim(name)); }

// The words are in lower case, and the text in any. Unlike std::tolower, this ignores the program's locale.
const std::string_view* FindWord(std::string_view text, std::initializer_list<std::string_view> words) {
  const auto lower = [](char letter) { return 'A' <= letter && letter <= 'Z' ? letter + 32 : letter; };
  const auto* found = std::ranges::find_if(
      words, [&](std::string_view word) { return std::ranges::equal(text, word, {}, lower); });
  return found != words.end() ? found : nullptr;
}

bool SaysOn(std::string_view text) {
  return FindWord(text, {"1", "on", "true", "yes", "y", "enable", "enabled"}) != nullptr;
}

bool SaysOff(std::string_view text) {
  return FindWord(text, {"", "0", "off", "false", "no", "n", "none", "disable", "disabled"}) != nullptr;
}

bool Switch(const char* name) {
  const std::string_view text = Variable(name);
  if (SaysOn(text) || SaysOff(text)) return SaysOn(text);
  Fail(ACL_ERROR_INVALID_PARAM, "{} is \"{}\"; expected 1, on, true or yes, or 0, off, false or no", name,
       text);
}

std::string_view Path(const char* name) { return SaysOff(Variable(name)) ? "" : Verbatim(name); }

template <class Integer = int>
std::optional<Integer> Parse(std::string_view text) {
  Integer number = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
  return end == text.data() + text.size() && problem == std::errc() ? std::optional(number) : std::nullopt;
}

std::optional<int> Number(const char* name, int most) {
  const std::string_view text = Variable(name);
  if (text.empty()) return std::nullopt;
  const int number = Parse(text).value_or(0);
  if (number < 1 || number > most)
    Fail(ACL_ERROR_INVALID_PARAM, "{} is \"{}\"; expected a whole number from 1 to {}", name, text, most);
  return number;
}

std::optional<std::string> Choice(const char* name, std::initializer_list<std::string_view> choices) {
  const std::string_view text = Variable(name);
  if (text.empty()) return std::nullopt;
  if (const std::string_view* choice = FindWord(text, choices)) return std::string(*choice);
  std::string expected;
  for (const std::string_view choice : choices)
    expected += fmt::format("{}{}", expected.empty() ? "" : ", ", choice);
  Fail(ACL_ERROR_INVALID_PARAM, "{} is \"{}\"; expected one of: {}", name, text, expected);
}

// As with CUDA_VISIBLE_DEVICES, an empty list hides every device.
std::optional<std::vector<int>> DeviceList(const char* name) {
  if (std::getenv(name) == nullptr) return std::nullopt;
  std::vector<int> devices;
  for (std::string_view rest = Variable(name); !rest.empty();) {
    const size_t comma = std::min(rest.find(','), rest.size());
    const std::optional<int> device = Parse(Trimmed(rest.substr(0, comma)));
    if (!device || std::ranges::count(devices, *device) > 0) {
      Fail(ACL_ERROR_INVALID_PARAM,
           "{} is \"{}\"; expected different device numbers with commas between, as in 0,2", name,
           Variable(name));
    }
    devices.push_back(*device);
    rest.remove_prefix(std::min(comma + 1, rest.size()));
  }
  return devices;
}

KernelSettings ReadKernelSettings() {
  return {
      .simd = std::string(Choice("FOOTHILL_SIMD", {"avx512", "avx2", "sse4", "neon", "scalar"}).value_or("")),
      .threads = Number("FOOTHILL_THREADS", 1024)};
}

Settings ReadSettings() {
  ReadKernelSettings();  // A bad one fails every call, as the others do.
  Settings settings;
  if (const std::string_view log = Variable("FOOTHILL_LOG"); !LogsErrors() && !SaysOff(log))
    Fail(ACL_ERROR_INVALID_PARAM, "FOOTHILL_LOG is \"{}\"; expected error, which is also on, or off", log);
  settings.backend = Choice("FOOTHILL_BACKEND", {"cpu", "cuda"}).value_or(settings.backend);
  settings.devices = Number("FOOTHILL_DEVICES", kMostDevices);
  settings.visible_devices = DeviceList("ASCEND_RT_VISIBLE_DEVICES");
  if (const auto megabytes = Number("FOOTHILL_MEMORY_MB", 1 << 30))
    settings.memory_bytes = static_cast<uint64_t>(*megabytes) << 20;
  settings.check = Switch("FOOTHILL_CHECK");
  settings.finds_nan = Switch("FOOTHILL_NAN");
  settings.summarises = Switch("FOOTHILL_SUMMARY");
  settings.dump_folder = Path("FOOTHILL_DUMP");
  settings.dump_operators = Variable("FOOTHILL_DUMP_OPERATORS");
  if (settings.check && settings.backend != "cpu") {
    Fail(ACL_ERROR_INVALID_PARAM, "FOOTHILL_CHECK is on, but FOOTHILL_BACKEND is {}; the checker needs cpu",
         settings.backend);
  }
  if (settings.Inspects() && settings.backend != "cpu") {
    Fail(ACL_ERROR_INVALID_PARAM,
         "FOOTHILL_BACKEND is {}, but FOOTHILL_NAN, FOOTHILL_DUMP and FOOTHILL_SUMMARY need cpu",
         settings.backend);
  }
  settings.suppressions_file = Path("FOOTHILL_SUPPRESS");
  settings.findings_file = Verbatim("FOOTHILL_FINDINGS_FILE");
  if (const std::string_view soc = Variable("FOOTHILL_SOC"); !SaysOff(soc)) {
    settings.chip = ParseChip(soc, "FOOTHILL_SOC");
    settings.soc = ModelNamed(soc);
  }
  settings.trace_file = Path("FOOTHILL_TRACE");
  settings.trace_origin = Parse<int64_t>(Variable("FOOTHILL_TRACE_ORIGIN"));
  return settings;
}

}  // namespace

const Settings& GetSettings() {
  return Once([] { return ReadSettings(); });
}

const KernelSettings& GetKernelSettings() {
  return Once([] { return ReadKernelSettings(); });
}

bool& IsInDirectCall() noexcept {
  constinit thread_local bool is_direct = false;
  return is_direct;
}

bool NamesMissingOperators() noexcept { return !Variable(kNamingVariable).empty(); }

bool LogsErrors() noexcept {
  const std::string_view text = Variable("FOOTHILL_LOG");
  return FindWord(text, {"error"}) != nullptr || SaysOn(text);
}

}  // namespace foothill
