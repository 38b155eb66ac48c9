// The two phases, which every operator shares.
#pragma once

#include <utility>

#include "core/float_mode.h"
#include "ops/framework/arguments.h"
#include "ops/framework/chips.h"
#include "runtime/backend.h"
#include "runtime/boundary.h"
#include "runtime/executors.h"
#include "runtime/observer.h"
#include "runtime/settings.h"

namespace foothill {

template <class Argument>
using Accepted = decltype(Kind<Argument>::Accept(std::declval<PlanBuilder&>(), Parameter(), Argument()));

// It checks the operator's own rules and adds its kernels. It may be called twice, so it does nothing else.
template <class... Arguments>
using Planner = void (*)(PlanBuilder& plan, const Accepted<Arguments>&... arguments);

void AppendArgument(Plan& plan, const char* name, std::string&& value, double number);

// Even if this call's kernels happen to exist elsewhere, so that the list of each back end's operators is
// exact.
void RequireCpuBackend();

// Under the checker, these refuse a descriptor that has been destroyed. The first takes any other argument.
void RequireLive(const char* /*call*/, Name /*name*/, const auto& /*argument*/) {}
void RequireLive(const char* call, Name name, const aclTensorList* list);
void RequireLive(const char* call, Name name, const aclScalarList* list);
template <class Descriptor>
requires std::is_class_v<Descriptor>
void RequireLive(const char* call, Name name, const Descriptor* const& descriptor) {
  NoteUsed(call, name, descriptor);
}
template <class Pointer>
void RequireLive(const char* call, Name name, const Nullable<Pointer>& argument) {
  RequireLive(call, name, argument.pointer);
}

// Under the checker, every operator that has work asks for a workspace, as most do on a chip.
void AskForSomeWorkspace(Executor& executor);

// Operators with one prototype share this code.
template <class... Arguments>
class PhaseOneOf {
 public:
  // Checks for nulls, then each argument's type and view, and then plans. A chip profile has the last word.
  [[gnu::noinline]] static aclnnStatus Run(const Signature& signature, Planner<Arguments...> planner,
                                           Arguments... arguments, uint64_t* workspace_size,
                                           aclOpExecutor** executor) {
    const auto prepare = [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      const Parameter* parameters = signature.parameters.data();
      const bool is_watched = DescribesCalls();
      if (is_watched) RequireAllLive(signature, arguments...);
      (Kind<Arguments>::RequirePresent({parameters[kIndex].name}, arguments), ...);
      AnyKind::RequirePresent({"workspaceSize"}, workspace_size);
      AnyKind::RequirePresent({"executor"}, executor);
      if (!signature.on_cuda) RequireCpuBackend();
      const DefaultFloatMode float_mode;
      PlanBuilder plan(signature.name, ActiveBackend());
      std::shared_ptr<Executor> finished;
      while (finished == nullptr) {
        CallInOrder{planner, plan, Kind<Arguments>::Accept(plan, parameters[kIndex], arguments)...};
        finished = plan.Finish();
      }
      if (HasChipProfile()) ApplyChipProfile(signature, arguments...);
      if (is_watched) Describe(*finished, parameters, arguments...);
      const uint64_t needed = WorkspaceSize(finished->plan);
      *executor = AddExecutor(std::move(finished));
      *workspace_size = needed;
    };
    return Guard(signature.name, [&] { prepare(std::index_sequence_for<Arguments...>()); });
  }

 private:
  // The elements of a braced list are evaluated in order, so the first bad argument is the one reported.
  struct CallInOrder {
    CallInOrder(Planner<Arguments...> planner, PlanBuilder& plan, const Accepted<Arguments>&... accepted) {
      planner(plan, accepted...);
    }
  };

  [[gnu::cold, gnu::noinline]] static void ApplyChipProfile(const Signature& signature,
                                                            Arguments... arguments) {
    RequireOnChip(*GetSettings().chip, signature, {Kind<Arguments>::Facts(arguments)...});
  }

  [[gnu::cold, gnu::noinline]] static void Describe(Executor& executor, const Parameter* parameter,
                                                    Arguments... arguments) {
    executor.plan.arguments = std::make_unique<std::vector<Argument>>();
    executor.plan.arguments->reserve(sizeof...(arguments));
    (AppendArgument(executor.plan, parameter++->name, Kind<Arguments>::Describe(arguments),
                    Kind<Arguments>::Facts(arguments).number),
     ...);
    AskForSomeWorkspace(executor);
  }

  [[gnu::cold, gnu::noinline]] static void RequireAllLive(const Signature& signature,
                                                          Arguments... arguments) {
    const Parameter* parameter = signature.parameters.data();
    (RequireLive(signature.name, {parameter++->name}, arguments), ...);
  }
};

// `planner` is a lambda that captures nothing.
template <class... Arguments>
aclnnStatus PhaseOne(const Signature& signature, const auto& planner, uint64_t* workspace_size,
                     aclOpExecutor** executor, Arguments... arguments) {
  return PhaseOneOf<Arguments...>::Run(signature, planner, arguments..., workspace_size, executor);
}

aclnnStatus PhaseTwo(const Signature& signature, void* workspace, uint64_t workspace_size,
                     aclOpExecutor* executor, aclrtStream stream);

}  // namespace foothill
