#include "tools/report/call_stack.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "tools/report/source_lines.h"

namespace foothill::report {
namespace {

constexpr size_t kMostLines = 4;

Dl_info ModuleOf(uintptr_t address) {
  Dl_info module = {};
  dladdr(reinterpret_cast<void*>(address), &module);
  return module;
}

const void* OwnModule() { return ModuleOf(reinterpret_cast<uintptr_t>(&ModuleOf)).dli_fbase; }

// Frames in the standard library, or in our own C++ header, say nothing about the program.
bool IsPlumbing(std::string_view file) {
  constexpr std::string_view kParts[] = {"/include/c++/", "/libc.so", "/libstdc++.so",
                                         "foothill/foothill.hpp"};
  return std::any_of(std::begin(kParts), std::end(kParts),
                     [&](std::string_view part) { return file.find(part) != std::string_view::npos; });
}

}  // namespace

std::vector<std::string> CallStack::Places() const {
  std::vector<std::string> places;
  for (const uintptr_t next : frames) {
    const Dl_info module = next != 0 ? ModuleOf(next - 1) : Dl_info();
    if (module.dli_fname == nullptr || module.dli_fbase == OwnModule()) continue;
    places.emplace_back(module.dli_fname);
    if (module.dli_sname != nullptr) places.emplace_back(module.dli_sname);
    for (const SourceLine& source : FindSourceLines(next - 1)) {
      places.push_back(fmt::format("{}:{}", source.file, source.line));
      places.insert(places.end(), {source.file, source.function});
    }
  }
  return places;
}

std::vector<std::string> CallStack::Describe() const {
  const void* own_module = OwnModule();
  std::vector<std::string> lines;
  bool has_source = false;
  for (const uintptr_t next : frames) {
    if (next == 0) break;
    const uintptr_t call = next - 1;
    const Dl_info module = ModuleOf(call);
    if (module.dli_fbase == own_module || module.dli_fname == nullptr || IsPlumbing(module.dli_fname))
      continue;
    const std::vector<SourceLine> sources = FindSourceLines(call);
    // The nearest frame says whose call it is, so it shows even if only those further out have lines.
    if (sources.empty() && lines.empty())
      lines.push_back(
          fmt::format("{}+{:#x}", module.dli_fname, call - reinterpret_cast<uintptr_t>(module.dli_fbase)));
    for (const SourceLine& source : sources) {
      if (IsPlumbing(source.file)) continue;
      lines.push_back(fmt::format("{}:{} in {}", source.file, source.line, source.function));
      has_source = true;
    }
  }
  if (!has_source && !lines.empty()) lines.front() += " (build with -g for source lines)";
  lines.resize(std::min(lines.size(), kMostLines));
  return lines;
}

}  // namespace foothill::report
