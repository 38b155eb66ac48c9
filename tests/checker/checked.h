// Runs a piece of a test in a child process under the checker, and judges what it reports.
#pragma once

#include <aclnnop/aclnn_range.h>
#include <aclnnop/aclnn_sort.h>

#include <sstream>
#include <utility>

#include "../runtime/harness.h"

namespace foothill::test {

inline std::vector<std::string> child_settings = {"FOOTHILL_CHECK=1"};

// While it lives, the children below have these settings instead.
class WithSettings {
 public:
  WithSettings(std::initializer_list<std::string> settings)
      : before_(std::exchange(child_settings, settings)) {}
  ~WithSettings() { child_settings = before_; }
  WithSettings(const WithSettings&) = delete;
  WithSettings& operator=(const WithSettings&) = delete;

 private:
  std::vector<std::string> before_;
};

// `name` tells the calls of one test apart. The child has a device set, and exits when `body` returns.
inline std::string Checked(const std::string& name, const std::function<void()>& body) {
  std::string report;
  const auto on_device = [&] {
    const DeviceScope device;
    body();
  };
  std::vector<std::string> settings = child_settings;
  settings.push_back("CHECKED_CASE=" + name);
  InChildProcess(settings, on_device, [&](const std::string& printed) { report = printed; });
  std::istringstream lines(report);
  for (std::string line; std::getline(lines, line);) EXPECT_TRUE(line.starts_with("foothill: ")) << line;
  return report;
}

// In a child, the calls before the one that it was started for return nothing, and must not be judged.
inline bool IsChild() { return std::getenv("CHECKED_CASE") != nullptr; }

inline void ExpectReport(const std::string& name, std::initializer_list<std::string_view> words,
                         const std::function<void()>& body) {
  const std::string report = Checked(name, body);
  if (IsChild()) return;
  EXPECT_TRUE(Mentions(report, words)) << name;
}

inline void ExpectOneError(const std::string& name, std::initializer_list<std::string_view> words,
                           const std::function<void()>& body) {
  const std::string report = Checked(name, body);
  if (IsChild()) return;
  EXPECT_TRUE(Mentions(report, words)) << name;
  EXPECT_TRUE(Mentions(report, {"fix:", "summary: 1 error, 0 warnings"})) << name;
}

inline void ExpectOneWarning(const std::string& name, std::initializer_list<std::string_view> words,
                             const std::function<void()>& body) {
  const std::string report = Checked(name, body);
  if (IsChild()) return;
  EXPECT_TRUE(Mentions(report, words)) << name;
  EXPECT_TRUE(Mentions(report, {"fix:", "summary: 0 errors, 1 warning\n"})) << name;
}

inline void ExpectClean(const std::string& name, const std::function<void()>& body) {
  const std::string report = Checked(name, body);
  if (IsChild()) return;
  EXPECT_EQ(report, "foothill: summary: 0 errors, 0 warnings\n") << name;
}

// Both phases of a Range over any INT64 view.
inline aclnnStatus WriteRange(void* data, int64_t count, int64_t stride, int64_t offset, aclrtStream stream) {
  const Tensor out(aclCreateTensor(&count, 1, ACL_INT64, &stride, offset, ACL_FORMAT_ND, nullptr, 0, data));
  Plan plan;
  EXPECT_OK(aclnnRangeGetWorkspaceSize(IntScalar(1).get(), IntScalar(count).get(), IntScalar(1).get(),
                                       out.get(), &plan.workspace_size, &plan.executor));
  return LaunchSmall(aclnnRange, plan, stream);
}

}  // namespace foothill::test
