#include "tools/check/failures.h"

#include <utility>

#include "acl/acl.h"

namespace foothill::check {
namespace {

constinit thread_local const char* explained_call = nullptr;

// Programs ask questions with these. A data fault is reported where it happens.
bool IsAnAnswer(std::string_view call, int code) {
  constexpr int kAnswers[] = {ACL_ERROR_REPEAT_INITIALIZE,      ACL_ERROR_REPEAT_FINALIZE,
                              ACL_ERROR_RT_FEATURE_NOT_SUPPORT, ACL_ERROR_RT_MEMORY_ALLOCATION,
                              ACL_ERROR_RT_REPORT_TIMEOUT,      ACL_ERROR_RT_STREAM_SYNC_TIMEOUT,
                              ACL_ERROR_RT_EVENT_SYNC_TIMEOUT,  kDataFault};
  return std::ranges::count(kAnswers, code) > 0 || call == "aclrtGetDevice" ||
         call == "aclrtGetCurrentContext";
}

}  // namespace

void Refuse(report::Reporter& reporter, int code, const Finding& finding) {
  reporter.Report(finding);
  ExpectFailure(finding.call->name);
  Fail(code, "{}: {}", finding.rule, finding.headline);
}

void ExpectFailure(const char* call) { explained_call = call; }

void Failures::Add(const report::ApiCall& call, int code, const char* message) {
  const char* explained = std::exchange(explained_call, nullptr);
  const bool is_explained = explained != nullptr && std::string_view(explained) == call.name;
  if (const auto before = latest_.extract(std::this_thread::get_id())) Report(before.mapped());
  if (!is_explained && !IsAnAnswer(call.name, code))
    latest_.emplace(std::this_thread::get_id(), Failure{call, fmt::format("{} (code {})", message, code)});
}

void Failures::ReportAll() {
  for (const auto& [thread, failure] : std::exchange(latest_, {})) Report(failure);
}

void Failures::Report(const Failure& failure) {
  reporter_.Report({Severity::kWarning, "ignored failure", failure.headline, &failure.call,
                    "test the code of every call, and on a failure read aclGetRecentErrMsg"});
}

}  // namespace foothill::check
