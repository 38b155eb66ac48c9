// What every operator is made with: a signature, and the two phases.
#pragma once

#include <utility>

#include "core/float_mode.h"
#include "ops/framework/chips.h"
#include "ops/framework/rules.h"
#include "ops/framework/signature.h"
#include "plan/builder.h"
#include "runtime/boundary.h"
#include "runtime/settings.h"

namespace foothill {

inline void RequireType(const Parameter& parameter, DType type) {
  Require(parameter.types.Has(type), "{} has type {}; expected {}", parameter.name, type, parameter.types);
}

// Each Accept turns an argument of the C function into the one that the operator's planner takes.
inline Tensor Accept(PlanBuilder& plan, const Parameter& parameter, const aclTensor* descriptor) {
  RequireType(parameter, descriptor->view.dtype);
  Tensor tensor = plan.Bind(parameter.name, *descriptor);
  if (!parameter.optional) plan.RequireSound(tensor);
  return tensor;
}

inline Scalar Accept(PlanBuilder& /*plan*/, const Parameter& parameter, const aclScalar* scalar) {
  RequireType(parameter, scalar->value.dtype);
  return scalar->value;
}

inline DType Accept(PlanBuilder& /*plan*/, const Parameter& parameter, DType type) {
  Require(parameter.types.Has(type), "{} is {}; expected {}", parameter.name, type, parameter.types);
  return type;
}

template <class Value>
requires(!std::is_pointer_v<Value>) Value
    Accept(PlanBuilder& /*plan*/, const Parameter& /*parameter*/, Value value) {
  return value;
}

template <class Argument>
void RequirePresent(const char* name, Argument argument) {
  if constexpr (std::is_pointer_v<Argument>) NotNull<ACLNN_ERR_PARAM_NULLPTR>(argument, name);
}

std::string Describe(const aclTensor* tensor);
std::string Describe(const aclScalar* scalar);
std::string Describe(DType type);
std::string Describe(bool value);
std::string Describe(int64_t value);
std::string Describe(double value);

template <class... Arguments>
[[gnu::cold, gnu::noinline]] void DescribeArguments(Plan& plan, const Signature& signature,
                                                    Arguments... arguments) {
  plan.arguments = std::make_unique<std::vector<Argument>>();
  const Parameter* parameter = signature.parameters;
  (plan.arguments->push_back({parameter++->name, Describe(arguments)}), ...);
}

// The elements of a braced list are evaluated in order, so the first bad argument is the one reported.
struct CallInOrder {
  template <class Planner, class... Accepted>
  CallInOrder(Planner planner, PlanBuilder& plan, const Accepted&... arguments) {
    planner(plan, arguments...);
  }
};

// Phase one: checks for nulls, then each argument's type and view, and then calls planner(plan,
// arguments...). A chip profile has the last word.
template <class Planner, class... Arguments>
aclnnStatus PhaseOne(const Signature& signature, Planner planner, uint64_t* workspace_size,
                     aclOpExecutor** executor, Arguments... arguments) {
  const auto prepare = [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    (RequirePresent(signature.parameters[kIndex].name, arguments), ...);
    RequirePresent("workspaceSize", workspace_size);
    RequirePresent("executor", executor);
    const DefaultFloatMode float_mode;
    PlanBuilder plan(signature.name);
    CallInOrder{planner, plan, Accept(plan, signature.parameters[kIndex], arguments)...};
    if (HasChipProfile()) ApplyChipProfile(signature, arguments...);
    std::shared_ptr<Executor> finished = plan.Finish();
    if (DescribesCalls()) DescribeArguments(finished->plan, signature, arguments...);
    const uint64_t needed = WorkspaceSize(finished->plan);
    *executor = AddExecutor(std::move(finished));
    *workspace_size = needed;
  };
  return Guard(signature.name, [&] { prepare(std::index_sequence_for<Arguments...>()); });
}

inline aclnnStatus PhaseTwo(const Signature& signature, void* workspace, uint64_t workspace_size,
                            aclOpExecutor* executor, aclrtStream stream) {
  return Guard(signature.name,
               [&] { LaunchExecutor(signature.name, workspace, workspace_size, executor, stream); });
}

}  // namespace foothill

// Defines the C function of an operator's second phase, which is the same for all of them, and lists it.
#define FOOTHILL_PHASE_TWO(function, signature)                                          \
  static const foothill::Listing function##Listing(signature);                           \
  aclnnStatus function(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, \
                       aclrtStream stream) {                                             \
    return foothill::PhaseTwo(signature, workspace, workspaceSize, executor, stream);    \
  }
