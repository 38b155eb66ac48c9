#include "forked.h"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace foothill::test {
namespace {

// AddressSanitizer has no fork hook, so a lock that another thread holds in its allocator would stay locked
// in the child. In other builds, a fork may come at any moment.
#ifdef __SANITIZE_ADDRESS__
constexpr bool kForksOnlyAtRest = true;
#else
constexpr bool kForksOnlyAtRest = false;
#endif

bool OtherThreadsSleep() {
  const std::filesystem::directory_iterator threads("/proc/self/task");
  return std::ranges::all_of(threads, [](const std::filesystem::path& thread) {
    std::string status;
    std::getline(std::ifstream(thread / "status"), status, '\0');
    return thread.filename() == std::to_string(gettid()) || status.find("State:\tS") != std::string::npos;
  });
}

}  // namespace

void ExpectInForkedChild(const std::function<void()>& body) {
  while (kForksOnlyAtRest && !OtherThreadsSleep()) usleep(1000);
  const pid_t child = fork();
  ASSERT_GE(child, 0);
  if (child == 0) {
    alarm(60);  // Turns a hang into a failure.
    body();
    static_cast<void>(std::fflush(stdout));
    std::_Exit(testing::Test::HasFailure() ? EXIT_FAILURE : EXIT_SUCCESS);
  }
  int status = -1;
  EXPECT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

}  // namespace foothill::test
