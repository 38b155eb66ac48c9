#include "tools/check/call_stack.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "tools/check/source_lines.h"

namespace foothill::check {
namespace {

constexpr size_t kMostLines = 4;

Dl_info ModuleOf(uintptr_t address) {
  Dl_info module = {};
  dladdr(reinterpret_cast<void*>(address), &module);
  return module;
}

// Frames in the standard library, or in our own C++ header, say nothing about the program.
bool IsPlumbing(std::string_view file) {
  constexpr std::string_view kParts[] = {"/include/c++/", "/libc.so", "/libstdc++.so",
                                         "foothill/foothill.hpp"};
  return std::any_of(std::begin(kParts), std::end(kParts),
                     [&](std::string_view part) { return file.find(part) != std::string_view::npos; });
}

}  // namespace

CallStack CallStack::Capture() {
  CallStack stack;
  void* addresses[std::tuple_size_v<decltype(frames)>];
  const int count = backtrace(addresses, static_cast<int>(std::size(addresses)));
  std::transform(addresses, addresses + count, stack.frames.begin(),
                 [](void* address) { return reinterpret_cast<uintptr_t>(address); });
  return stack;
}

std::vector<std::string> CallStack::Describe() const {
  const void* own_module = ModuleOf(reinterpret_cast<uintptr_t>(&ModuleOf)).dli_fbase;
  std::vector<std::string> lines;
  std::vector<std::string> addresses;
  bool in_program = false;
  for (const uintptr_t next : frames) {
    if (next == 0) break;
    const uintptr_t call = next - 1;
    const Dl_info module = ModuleOf(call);
    // A sanitizer's wrapper of backtrace comes before the library's own frames.
    in_program |= module.dli_fbase == own_module;
    if (!in_program || module.dli_fbase == own_module || module.dli_fname == nullptr ||
        IsPlumbing(module.dli_fname))
      continue;
    addresses.push_back(
        fmt::format("{}+{:#x}", module.dli_fname, call - reinterpret_cast<uintptr_t>(module.dli_fbase)));
    for (const SourceLine& source : FindSourceLines(call)) {
      if (!IsPlumbing(source.file))
        lines.push_back(fmt::format("{}:{} in {}", source.file, source.line, source.function));
    }
  }
  if (lines.empty() && !addresses.empty()) lines = {addresses.front() + " (build with -g for source lines)"};
  lines.resize(std::min(lines.size(), kMostLines));
  return lines;
}

}  // namespace foothill::check
