#include "runtime/settings.h"

#include <charconv>
#include <cstdlib>
#include <initializer_list>
#include <string_view>

#include "core/error.h"

namespace foothill {
namespace {

std::string_view Variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::optional<int> Number(const char* name, int most) {
  const std::string_view text = Variable(name);
  if (text.empty()) return std::nullopt;
  int number = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
  if (parsed.ptr != text.data() + text.size() || number < 1 || number > most) {
    Fail(ACL_ERROR_INVALID_PARAM, "{} is \"{}\"; expected a whole number from 1 to {}", name, text, most);
  }
  return number;
}

std::optional<std::string> Choice(const char* name, std::initializer_list<std::string_view> choices) {
  const std::string_view text = Variable(name);
  if (text.empty()) return std::nullopt;
  std::string expected;
  for (const std::string_view choice : choices) {
    if (text == choice) return std::string(text);
    expected += fmt::format("{}{}", expected.empty() ? "" : ", ", choice);
  }
  Fail(ACL_ERROR_INVALID_PARAM, "{} is \"{}\"; expected one of: {}", name, text, expected);
}

bool only_kernel_settings = false;

Settings ReadSettings() {
  Settings settings;
  settings.simd = Choice("FOOTHILL_SIMD", {"avx512", "avx2", "sse4", "neon", "scalar"}).value_or("");
  settings.threads = Number("FOOTHILL_THREADS", 1024);
  if (only_kernel_settings) return settings;
  Choice("FOOTHILL_LOG", {"error", "off"});
  settings.backend = Choice("FOOTHILL_BACKEND", {"cpu", "cuda"}).value_or(settings.backend);
  settings.devices = Number("FOOTHILL_DEVICES", 1024).value_or(settings.devices);
  if (const auto megabytes = Number("FOOTHILL_MEMORY_MB", 1 << 30))
    settings.memory_bytes = static_cast<uint64_t>(*megabytes) << 20;
  settings.check = Choice("FOOTHILL_CHECK", {"0", "1"}) == "1";
  if (settings.check && settings.backend != "cpu") {
    Fail(ACL_ERROR_INVALID_PARAM, "FOOTHILL_CHECK is 1, but FOOTHILL_BACKEND is {}; the checker needs cpu",
         settings.backend);
  }
  settings.check_status_file = Variable("FOOTHILL_CHECK_STATUS_FILE");
  if (const std::string_view soc = Variable("FOOTHILL_SOC"); !soc.empty()) {
    settings.chip = ParseChip(soc, "FOOTHILL_SOC");
    settings.soc = soc;
  }
  settings.trace_file = Variable("FOOTHILL_TRACE");
  return settings;
}

}  // namespace

const Settings& GetSettings() {
  static const Settings* const settings = new Settings(ReadSettings());
  return *settings;
}

void UseOnlyKernelSettings() { only_kernel_settings = true; }

bool LogsErrors() noexcept { return Variable("FOOTHILL_LOG") == "error"; }

}  // namespace foothill
