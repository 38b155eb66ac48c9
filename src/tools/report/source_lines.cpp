#include "tools/report/source_lines.h"

#if __has_include(<elfutils/libdwfl.h>)

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <unistd.h>

namespace foothill::report {
namespace {

// Opened at the first report, so that no program needs it in order to start.
void* Libdw() {
  static void* const library = dlopen("libdw.so.1", RTLD_NOW | RTLD_LOCAL);
  return library;
}

#define FOOTHILL_DW(function) reinterpret_cast<decltype(&(function))>(dlsym(Libdw(), #function))

// Reads the process's mappings again if the address is new, since the program may have loaded a library.
Dwfl_Module* FindModule(uintptr_t address) {
  // The standard way of finding debug files could ask a server for them.
  static const Dwfl_Callbacks callbacks = {FOOTHILL_DW(dwfl_linux_proc_find_elf),
                                           FOOTHILL_DW(dwfl_build_id_find_debuginfo), nullptr, nullptr};
  static Dwfl* const process = FOOTHILL_DW(dwfl_begin)(&callbacks);
  if (process == nullptr) return nullptr;
  const auto holding_address = [&]() -> Dwfl_Module* {
    Dwfl_Module* module = FOOTHILL_DW(dwfl_addrmodule)(process, address);
    Dwarf_Addr end = 0;
    FOOTHILL_DW(dwfl_module_info)(module, nullptr, nullptr, &end, nullptr, nullptr, nullptr, nullptr);
    return address < end ? module : nullptr;
  };
  if (Dwfl_Module* module = holding_address()) return module;
  FOOTHILL_DW(dwfl_report_begin)(process);
  FOOTHILL_DW(dwfl_linux_proc_report)(process, getpid());
  FOOTHILL_DW(dwfl_report_end)(process, nullptr, nullptr);
  return holding_address();
}

// Asks each unit in turn, because clang writes no index of their addresses.
Dwarf_Die* FindUnit(Dwfl_Module* module, uintptr_t address, Dwarf_Addr& bias) {
  Dwarf_Die* unit = nullptr;
  do {
    unit = FOOTHILL_DW(dwfl_module_nextcu)(module, unit, &bias);
  } while (unit != nullptr && FOOTHILL_DW(dwarf_haspc)(unit, address - bias) != 1);
  return unit;
}

// Adds the functions that hold the address, outermost first. A lambda's is described inside its enclosing
// function, whose code it is no part of, so every entry is searched.
bool FindFunctions(Dwarf_Die* parent, Dwarf_Addr address, std::vector<Dwarf_Die>& functions) {
  static const auto first_child = FOOTHILL_DW(dwarf_child);
  static const auto next_sibling = FOOTHILL_DW(dwarf_siblingof);
  static const auto tag_of = FOOTHILL_DW(dwarf_tag);
  static const auto holds = FOOTHILL_DW(dwarf_haspc);
  Dwarf_Die entry;
  for (int status = first_child(parent, &entry); status == 0; status = next_sibling(&entry, &entry)) {
    const int tag = tag_of(&entry);
    const bool found =
        (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) && holds(&entry, address) == 1;
    if (found) functions.push_back(entry);
    if (FindFunctions(&entry, address, functions) || found) return true;
  }
  return false;
}

Dwarf_Word Attribute(Dwarf_Die* entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  FOOTHILL_DW(dwarf_formudata)(FOOTHILL_DW(dwarf_attr)(entry, name, &attribute), &number);
  return number;
}

std::string OrUnknown(const char* text) { return text != nullptr ? text : "?"; }

}  // namespace

std::vector<SourceLine> FindSourceLines(uintptr_t address) {
  Dwarf_Addr bias = 0;
  Dwfl_Module* module = Libdw() != nullptr ? FindModule(address) : nullptr;
  Dwarf_Die* unit = module != nullptr ? FindUnit(module, address, bias) : nullptr;
  Dwarf_Line* row = unit != nullptr ? FOOTHILL_DW(dwarf_getsrc_die)(unit, address - bias) : nullptr;
  if (row == nullptr) return {};

  SourceLine place{OrUnknown(FOOTHILL_DW(dwarf_linesrc)(row, nullptr, nullptr)), 0, "?"};
  FOOTHILL_DW(dwarf_lineno)(row, &place.line);
  std::vector<Dwarf_Die> functions;
  if (!FindFunctions(unit, address - bias, functions)) return {place};

  Dwarf_Files* files = nullptr;
  FOOTHILL_DW(dwarf_getsrcfiles)(unit, &files, nullptr);
  std::vector<SourceLine> lines;
  for (; !functions.empty(); functions.pop_back()) {
    Dwarf_Die* function = &functions.back();
    // A template's arguments can run to hundreds of characters.
    const std::string name = OrUnknown(FOOTHILL_DW(dwarf_diename)(function));
    lines.push_back(
        {place.file, place.line, name.starts_with("operator<") ? name : name.substr(0, name.find('<'))});
    place.file =
        OrUnknown(FOOTHILL_DW(dwarf_filesrc)(files, Attribute(function, DW_AT_call_file), nullptr, nullptr));
    place.line = static_cast<int>(Attribute(function, DW_AT_call_line));
  }
  return lines;
}

}  // namespace foothill::report

#else

std::vector<foothill::report::SourceLine> foothill::report::FindSourceLines(uintptr_t /*address*/) {
  return {};
}

#endif
