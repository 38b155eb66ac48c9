// What a tool has found, and the calls that it names.
#pragma once

#include <string>
#include <vector>

#include "plan/plan.h"
#include "tools/report/call_stack.h"

namespace foothill::report {

struct ApiCall {
  // "aclrtMemset(devPtr=0x1000, count=64) on stream 1".
  std::string Describe() const;

  const char* name;
  std::vector<Argument> arguments = {};
  std::string stream = {};  // Empty for a call that takes none.
  CallStack stack = CallStack::Capture();
};

enum class Severity { kError, kWarning };

struct Finding {
  Severity severity;
  const char* rule;  // One of kRules. With the calls' stacks, it decides whether a finding is a repeat.
  std::string headline;
  const ApiCall* call;
  std::string fix;
  const ApiCall* earlier = nullptr;
  std::string memory = {};  // The allocation in words, if one is involved.
  const ApiCall* allocated_by = nullptr;
};

// docs/checker.md and docs/tools.md describe them.
inline constexpr std::string_view kRules[] = {"after aclFinalize",
                                              "bad free",
                                              "data fault",
                                              "destroyed after a reset",
                                              "destroyed before its launch",
                                              "double free",
                                              "dump",
                                              "event not recorded",
                                              "event without sync",
                                              "foreign descriptor",
                                              "forked child",
                                              "host to host",
                                              "host touches device memory",
                                              "ignored failure",
                                              "index -1",
                                              "leak",
                                              "missing synchronize",
                                              "missing workspace",
                                              "no context",
                                              "no peer access",
                                              "not device memory",
                                              "not finite",
                                              "not on this chip",
                                              "order of ties",
                                              "ordinary memory in a capture",
                                              "overrun",
                                              "race between streams",
                                              "random offset",
                                              "repeated noise",
                                              "stale descriptor",
                                              "stream of another context",
                                              "too many streams",
                                              "unmapped memory",
                                              "unwritten memory",
                                              "use after free"};

}  // namespace foothill::report
