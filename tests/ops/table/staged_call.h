// A row's sample call in device memory, for the tests of what surrounds the operators, and for timing.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "acl/acl.h"
#include "aclnn/acl_meta.h"

namespace foothill::test {

// Each without "aclnn".
std::vector<std::string> OperatorNames();

struct SampleOptions {
  std::vector<int64_t> shape = {2, 4};
  aclDataType type = ACL_FLOAT;  // If the operator takes it.
  std::string cramped = {};      // An operand whose allocation is to be a byte too short.
};

// What can be said of the call without a device.
struct SampleCall {
  struct Operand {
    std::string name;
    size_t bytes;
    bool written;
    bool used;
  };

  explicit SampleCall(const std::string& operator_name, const SampleOptions& options = {});

  std::string name;
  std::string arguments;  // As a report gives them.
  std::vector<Operand> operands;
  aclnnStatus (*phase_two)(void*, uint64_t, aclOpExecutor*, aclrtStream);
};

// Gives each operand an allocation of its own.
class StagedCall {
 public:
  explicit StagedCall(const std::string& operator_name, const SampleOptions& options = {});
  ~StagedCall();
  StagedCall(const StagedCall&) = delete;
  StagedCall& operator=(const StagedCall&) = delete;

  void* data(size_t operand) const;
  uint64_t workspace_size() const;

  // Both phases, up to the first that fails. It allocates nothing itself.
  aclnnStatus Launch(aclrtStream stream) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace foothill::test
