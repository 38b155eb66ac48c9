// Every operator that the library exports has a row in the table, a comment in its header, and a row in the
// docs.
#include <dlfcn.h>
#include <elf.h>

#include <filesystem>
#include <fstream>
#include <set>

#include "ops/table/row.h"

namespace foothill::test {
namespace {

const std::filesystem::path kRoot = FOOTHILL_SOURCE_DIR;

std::string TextOf(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

std::string TextOfAll(const std::filesystem::path& folder) {
  std::string text;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) text += TextOf(entry.path());
  return text;
}

template <class T>
T At(const std::string& file, size_t offset) {
  T value;
  std::memcpy(&value, &file.at(offset), sizeof(T));
  return value;
}

// From the dynamic symbols of the library that is loaded, and without "aclnn".
std::set<std::string> ExportedOperators() {
  constexpr std::string_view kPrefix = "aclnn";
  constexpr std::string_view kSuffix = "GetWorkspaceSize";
  Dl_info library = {};
  dladdr(dlsym(RTLD_DEFAULT, "aclInit"), &library);
  const std::string file = TextOf(library.dli_fname);
  const auto header = At<Elf64_Ehdr>(file, 0);
  const auto section = [&](size_t index) {
    return At<Elf64_Shdr>(file, header.e_shoff + index * header.e_shentsize);
  };
  std::set<std::string> names;
  for (size_t index = 0; index < header.e_shnum; ++index) {
    const Elf64_Shdr symbols = section(index);
    for (size_t at = 0; symbols.sh_type == SHT_DYNSYM && at < symbols.sh_size; at += symbols.sh_entsize) {
      const std::string name =
          &file.at(section(symbols.sh_link).sh_offset + At<Elf64_Sym>(file, symbols.sh_offset + at).st_name);
      if (name.starts_with(kPrefix) && name.ends_with(kSuffix))
        names.insert(name.substr(kPrefix.size(), name.size() - kPrefix.size() - kSuffix.size()));
    }
  }
  return names;
}

TEST(Completeness, TheTableHasOneRowForEachExportedOperator) {
  const std::set<std::string> exported = ExportedOperators();
  EXPECT_EQ(AllRows().size(), exported.size());
  for (const std::string& name : exported) EXPECT_NO_THROW(RowNamed(name));
}

// A table's row starts with the operators that it describes: "| Add, Adds | ...".
TEST(Completeness, TheDocsHaveARowForEachExportedOperator) {
  std::set<std::string> documented;
  std::istringstream lines(TextOfAll(kRoot / "docs" / "operators"));
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("| ") || line.find("| `aclnn_") == std::string::npos) continue;
    std::istringstream names(line.substr(1, line.find(" |") - 1));
    for (std::string name; std::getline(names >> std::ws, name, ',');) documented.insert(name);
  }
  const std::set<std::string> exported = ExportedOperators();
  for (const std::string& name : exported)
    EXPECT_TRUE(documented.contains(name)) << name << " is not documented";
  for (const std::string& name : documented)
    EXPECT_TRUE(exported.contains(name)) << name << " does not exist";
}

TEST(Completeness, EachPrototypeFollowsAComment) {
  const std::string headers = TextOfAll(kRoot / "include" / "aclnnop");
  for (const std::string& name : ExportedOperators()) {
    const size_t prototype =
        headers.rfind("ACL_FUNC_VISIBILITY", headers.find("aclnn" + name + "GetWorkspaceSize("));
    EXPECT_EQ(headers.substr(prototype - 3, 3), "*/\n") << name;
  }
}

}  // namespace
}  // namespace foothill::test
