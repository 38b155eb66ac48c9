// A small valid call of each companion operator, for the tests of what surrounds the operators.
#pragma once

#include "harness.h"

namespace foothill::test {

struct CompanionCall {
  struct Operand {
    size_t Bytes() const;

    std::string name;
    aclDataType type;
    Ints shape;
    bool written = false;
  };

  std::string name;
  std::string arguments;  // As a report gives them.
  std::vector<Operand> operands;
  aclnnStatus (*plan)(const std::vector<Tensor>& operands, Plan& plan);
  aclnnStatus (*run)(void*, uint64_t, aclOpExecutor*, aclrtStream);
};

const std::vector<CompanionCall>& CompanionCalls();

// Gives each operand an allocation of its own, full of zeros. That of `cramped` is a byte too short.
class StagedCall {
 public:
  explicit StagedCall(const CompanionCall& call, const std::string& cramped = "");

  void* data(size_t operand) const { return memory_[operand].get(); }
  // Requires phase one to succeed, and returns phase two's status.
  aclnnStatus Launch(aclrtStream stream);

 private:
  const CompanionCall& call_;
  std::vector<DeviceMemory> memory_;
  std::vector<Tensor> tensors_;
};

}  // namespace foothill::test
