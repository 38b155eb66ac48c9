// An operator's entry, which defines both its C functions and lists it for `foothill info`:
//
//   FOOTHILL_OPERATOR(Softmax, PlanSoftmax, In(self, kFloatingTypes), Value(dim), Out(out))
//
// The name comes first, then the planner, and then each parameter up to workspaceSize. The parameters' C
// types are taken from the prototype in the operator's header. Each parameter is one of these, round its name
// and any of ParameterRules' fields:
//
//   In, Out, InOut             a tensor or a list of them
//   Value                      anything else
//   OptionalIn, OptionalOut, OptionalInOut,
//   OptionalValue              the same, but it may be null: the planner gets a std::optional
//
// Entries stand in namespace foothill.
#pragma once

#include <tuple>

#include "ops/framework/adapters.h"
#include "ops/framework/phases.h"
#include "ops/framework/rules.h"

namespace foothill {

template <size_t kIndex, class... Parameters>
auto ParameterAt(aclnnStatus (*phase_one)(Parameters...))
    -> std::tuple_element_t<kIndex, std::tuple<Parameters...>>;

template <class T>
Nullable<const T*> MayBeNull(T* pointer) {
  return {pointer};
}

}  // namespace foothill

#define FOOTHILL_OPERATOR(name, ...) FOOTHILL_ENTRY(name, /*on_cuda=*/true, __VA_ARGS__)

// For an operator with a kernel that the CUDA back end lacks, and therefore refuses.
#define FOOTHILL_CPU_OPERATOR(name, ...) FOOTHILL_ENTRY(name, /*on_cuda=*/false, __VA_ARGS__)

#define FOOTHILL_ENTRY(name, on_cuda, planner, ...)                                                     \
  constexpr Parameter k##name##Parameters[] = {FOOTHILL_EACH(FOOTHILL_DESCRIBE, name, __VA_ARGS__)};    \
  constexpr Signature k##name##Signature{"aclnn" #name, k##name##Parameters, on_cuda};                  \
  static const Listing k##name##Listing(k##name##Signature);                                            \
  extern "C" ACL_FUNC_VISIBILITY aclnnStatus aclnn##name##GetWorkspaceSize(                             \
      FOOTHILL_EACH(FOOTHILL_DECLARE, name, __VA_ARGS__), uint64_t* workspaceSize,                      \
      aclOpExecutor** executor) {                                                                       \
    const auto plan = [](PlanBuilder& builder, const auto&... accepted) {                               \
      (planner)(builder, accepted...);                                                                  \
    };                                                                                                  \
    return PhaseOne(k##name##Signature, plan, workspaceSize, executor,                                  \
                    FOOTHILL_EACH(FOOTHILL_PASS, name, __VA_ARGS__));                                   \
  }                                                                                                     \
  extern "C" ACL_FUNC_VISIBILITY aclnnStatus aclnn##name(void* workspace, uint64_t workspaceSize,       \
                                                         aclOpExecutor* executor, aclrtStream stream) { \
    return PhaseTwo(k##name##Signature, workspace, workspaceSize, executor, stream);                    \
  }

// The three things that an entry makes of a parameter.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define FOOTHILL_DECLARE(type, role, wrap, parameter, ...) type parameter
#define FOOTHILL_PASS(type, role, wrap, parameter, ...) wrap(parameter)
#define FOOTHILL_DESCRIBE(type, role, wrap, parameter, ...) \
  ParameterOf<decltype(wrap(type()))>(#parameter, Role::role, {__VA_ARGS__})
// NOLINTEND(bugprone-macro-parentheses)

#define FOOTHILL_FIELDS_In(...) kInput, Normalised, __VA_ARGS__
#define FOOTHILL_FIELDS_Out(...) kOutput, Normalised, __VA_ARGS__
#define FOOTHILL_FIELDS_InOut(...) kUpdated, Normalised, __VA_ARGS__
#define FOOTHILL_FIELDS_Value(...) kValue, Normalised, __VA_ARGS__
#define FOOTHILL_FIELDS_OptionalIn(...) kInput, MayBeNull, __VA_ARGS__
#define FOOTHILL_FIELDS_OptionalOut(...) kOutput, MayBeNull, __VA_ARGS__
#define FOOTHILL_FIELDS_OptionalInOut(...) kUpdated, MayBeNull, __VA_ARGS__
#define FOOTHILL_FIELDS_OptionalValue(...) kValue, MayBeNull, __VA_ARGS__

// Applies `make` to each parameter's C type and fields, with commas between. A macro cannot call itself, so
// each turn leaves the next to a later scan, of which there are 64.
#define FOOTHILL_EACH(make, name, ...) FOOTHILL_SCAN_64(FOOTHILL_EACH_FROM(make, name, 0, __VA_ARGS__))
#define FOOTHILL_EACH_FROM(make, name, index, first, ...)                               \
  FOOTHILL_APPLY(make, decltype(ParameterAt<(index)>(::aclnn##name##GetWorkspaceSize)), \
                 FOOTHILL_FIELDS_##first)                                               \
  __VA_OPT__(, FOOTHILL_EACH_LATER FOOTHILL_PARENTHESES(make, name, (index) + 1, __VA_ARGS__))
#define FOOTHILL_EACH_LATER() FOOTHILL_EACH_FROM
#define FOOTHILL_PARENTHESES ()
#define FOOTHILL_APPLY(make, ...) make(__VA_ARGS__)
#define FOOTHILL_SCAN_64(...) \
  FOOTHILL_SCAN_16(FOOTHILL_SCAN_16(FOOTHILL_SCAN_16(FOOTHILL_SCAN_16(__VA_ARGS__))))
#define FOOTHILL_SCAN_16(...) FOOTHILL_SCAN_4(FOOTHILL_SCAN_4(FOOTHILL_SCAN_4(FOOTHILL_SCAN_4(__VA_ARGS__))))
#define FOOTHILL_SCAN_4(...) FOOTHILL_SCAN(FOOTHILL_SCAN(FOOTHILL_SCAN(FOOTHILL_SCAN(__VA_ARGS__))))
#define FOOTHILL_SCAN(...) __VA_ARGS__
