#include <getopt.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <map>
#include <set>

#include "tools/cli/commands.h"

namespace foothill::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kHelp = R"(Usage: foothill scan PATH...

Lists the aclnn operators, acl functions and headers that source files, programs and libraries use,
and that Foothill lacks, each with the first place where it was found. It searches folders, less hidden ones.
A name that a macro or the program puts together is found only in a binary that holds it whole.

Exit status: 0 if nothing is lacking, 1 if something is, and 2 for a path that cannot be read.
)";

constexpr std::string_view kKnownNames[] = {
#include "known_names.inc"
};

bool IsSource(const fs::path& file) {
  constexpr std::string_view kEndings[] = {".c",  ".cc", ".cpp", ".cxx", ".cu",  ".cuh",
                                           ".h",  ".hh", ".hpp", ".hxx", ".inc", ".inl",
                                           ".go", ".py", ".pyx", ".rs",  ".yaml"};
  return std::ranges::count(kEndings, file.extension().string()) > 0;
}

bool IsInName(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

// "acl", a few small letters, a capital, and then letters and digits.
bool LooksLikeApi(std::string_view name) {
  constexpr size_t kLongestPrefix = 8;
  const size_t capital = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  return name.starts_with("acl") && capital <= kLongestPrefix &&
         std::isupper(static_cast<unsigned char>(name[capital])) != 0 &&
         std::ranges::all_of(name, [](unsigned char letter) { return std::isalnum(letter) != 0; });
}

// A path from a tree may hold anything, and must not start a line or steer a terminal.
std::string Printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, '?');
  return text;
}

class Scanner {
 public:
  void Walk(const fs::path& path) {
    std::error_code problem;
    if (!fs::is_directory(path, problem)) return Read(path, /*is_named=*/true);
    std::set<fs::path> entries;  // In order, so that "first" is the same each time.
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
      if (!entry.path().filename().string().starts_with('.') &&
          !(entry.is_symlink() && entry.is_directory(problem)))
        entries.insert(entry);
    }
    for (const fs::path& entry : entries) {
      if (fs::is_directory(entry, problem)) Walk(entry);
      if (fs::is_regular_file(entry, problem)) Read(entry, /*is_named=*/false);
    }
  }

  int Print() const {
    for (const auto& [name, place] : lacking_) fmt::print("{:<44} {}\n", name, Printable(place));
    fmt::print("{} of {} names in {} files {} lacking\n", lacking_.size(), lacking_.size() + present_.size(),
               files_, lacking_.size() == 1 ? "is" : "are");
    return lacking_.empty() ? 0 : 1;
  }

 private:
  void Read(const fs::path& path, bool is_named) {
    std::ifstream file(path, std::ios::binary);
    if (!file) Reject("cannot read {}: {}", Printable(path), std::strerror(errno));
    std::string start(4, '\0');
    file.read(start.data(), std::ssize(start));
    const bool is_binary = start == "\177ELF" || start == "!<ar";
    if (!is_binary && !is_named && !IsSource(path)) return;
    ++files_;
    file.clear();
    file.seekg(0);
    std::string piece;
    for (int line = 1; std::getline(file, piece, is_binary ? '\0' : '\n'); ++line) {
      if (piece.find("acl") == std::string::npos) continue;
      is_binary ? NoteIfName(piece, path) : ReadLine(piece, fmt::format("{}:{}", path.string(), line));
    }
  }

  // Programs give their own variables such names too, so it has to be called, quoted or given to a macro.
  void ReadLine(std::string_view line, const std::string& place) {
    for (size_t begin = 0, end = 0; (begin = line.find("acl", end)) != std::string_view::npos;) {
      for (end = begin; end < line.size() && IsInName(line[end]);) ++end;
      const std::string_view before = line.substr(0, begin);
      if (!before.empty() && IsInName(before.back())) continue;
      const std::string name(line.substr(begin, end - begin));
      const std::string_view after = line.substr(std::min(line.find_first_not_of(' ', end), line.size()));
      const bool is_in_macro = name.starts_with("aclnn") && before.size() > 1 && before.back() == '(' &&
                               std::isupper(static_cast<unsigned char>(before.rbegin()[1])) != 0;
      if (after.starts_with(".h") &&
          (before.ends_with("acl/") || before.ends_with("aclnnop/") || before.ends_with("level2/"))) {
        Note(name + ".h", place);
      } else if (after.starts_with('(') || is_in_macro || name.ends_with(kPhaseOne) ||
                 (before.ends_with('"') && after.starts_with('"'))) {
        NoteIfName(name, place);
      }
    }
  }

  void NoteIfName(std::string name, const std::string& place) {
    if (!LooksLikeApi(name)) return;
    if (name.starts_with("aclnn") && name.ends_with(kPhaseOne)) name.resize(name.size() - kPhaseOne.size());
    if (name != "aclnn") Note(name, place);
  }

  void Note(const std::string& name, const std::string& place) {
    known_.contains(name) ? static_cast<void>(present_.insert(name))
                          : static_cast<void>(lacking_.emplace(name, place));
  }

  static constexpr std::string_view kPhaseOne = "GetWorkspaceSize";

  const std::set<std::string_view> known_{std::begin(kKnownNames), std::end(kKnownNames)};
  std::set<std::string> present_;
  std::map<std::string, std::string> lacking_;
  size_t files_ = 0;
};

}  // namespace

int Scan(int count, char** words) {
  constexpr option kOptions[] = {{"help", no_argument, nullptr, 'h'}, {}};
  if (const int answer = getopt_long(count, words, ":h", kOptions, nullptr); answer != -1) {
    if (answer != 'h') RejectOption(answer, words);
    std::fputs(kHelp, stdout);
    return 0;
  }
  if (optind == count) Reject("scan needs a file or a folder; see 'foothill scan --help'");
  Scanner scanner;
  for (int word = optind; word < count; ++word) scanner.Walk(words[word]);
  return scanner.Print();
}

}  // namespace foothill::cli
