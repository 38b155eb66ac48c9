// The test programs' entry point, and the other way in: as a child process with its own settings.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "harness.h"

namespace foothill::test {  // NOLINT(modernize-concat-nested-namespaces): clang-format cannot.
inline namespace runtime {
namespace {

constexpr int kSkipped = 77;
// In a child, the settings of the InChildProcess call that started it.
constexpr const char* kChildVariable = "RUNTIME_TEST_CHILD";

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::string ReadAll(const File& file) {
  std::string text(static_cast<size_t>(lseek(fileno(file.get()), 0, SEEK_END)), '\0');
  EXPECT_EQ(pread(fileno(file.get()), text.data(), text.size(), 0), static_cast<ssize_t>(text.size()));
  return text;
}

std::vector<char*> NullTerminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> ChildEnvironment(std::vector<std::string> settings, const std::string& key) {
  bool names_back_end = false;
  for (const std::string& setting : settings) names_back_end |= setting.starts_with("FOOTHILL_BACKEND=");
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    const bool inherited_back_end = !names_back_end && variable.starts_with("FOOTHILL_BACKEND=");
    if (inherited_back_end || !variable.starts_with("FOOTHILL_")) settings.emplace_back(variable);
  }
  settings.push_back(std::string(kChildVariable) + "=" + key);
  return settings;
}

// Returns the wait status of this program, run on the current test alone.
int RunCurrentTest(std::vector<std::string> environment, const File& out, const File& err) {
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  std::vector<std::string> arguments = {
      FOOTHILL_EMULATOR std::filesystem::read_symlink("/proc/self/exe"), "--gtest_brief=1",
      std::string("--gtest_filter=") + test.test_suite_name() + "." + test.name()};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(out.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(err.get()), STDERR_FILENO);
  pid_t child = 0;
  int status = -1;
  if (posix_spawnp(&child, arguments[0].c_str(), &actions, nullptr, NullTerminated(arguments).data(),
                   NullTerminated(environment).data()) == 0) {
    waitpid(child, &status, 0);
  }
  posix_spawn_file_actions_destroy(&actions);
  return status;
}

// The exit status of a run whose back end has no device here, or 0.
int StatusWithoutDevice() {
  if (BackEndIsCpu() || std::getenv(kChildVariable) != nullptr) return 0;
  if (aclInit(nullptr) != ACL_ERROR_RT_NO_DEVICE) {
    aclFinalize();
    return 0;
  }
  std::puts(TakeMessage().c_str());
  const char* required = std::getenv("FOOTHILL_TEST_REQUIRE_GPU");
  return required != nullptr && std::string_view(required) == "1" ? EXIT_FAILURE : kSkipped;
}

}  // namespace

void InChildProcess(const std::vector<std::string>& settings, const std::function<void()>& body,
                    const std::function<void(const std::string&)>& check_stderr) {
  std::string key;
  for (const std::string& setting : settings) key += setting + ";";

  if (const char* wanted = std::getenv(kChildVariable)) {
    if (key != wanted) return;
    alarm(120);  // A child that hangs must not outlive the run.
    body();
    std::exit(testing::Test::HasFailure() ? EXIT_FAILURE : EXIT_SUCCESS);
  }

  SCOPED_TRACE("in a child process with " + key);
  const File out(std::tmpfile());
  const File err(std::tmpfile());
  ASSERT_TRUE(out && err);
  EXPECT_EQ(RunCurrentTest(ChildEnvironment(settings, key), out, err), 0) << ReadAll(err);
  // Also proves that the child reached `body`: had it run to the test's end, it would have printed a summary.
  const std::string printed = ReadAll(out);
  EXPECT_TRUE(printed.empty()) << printed;
  if (check_stderr) {
    check_stderr(ReadAll(err));
  } else {
    EXPECT_EQ(ReadAll(err), "");
  }
}

}  // namespace runtime
}  // namespace foothill::test

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  if (const int status = foothill::test::StatusWithoutDevice(); status != 0) return status;
  return RUN_ALL_TESTS();
}
