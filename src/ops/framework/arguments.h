// The kinds of argument that an operator can have. Kind<C> says, for a C type, how an argument is checked,
// what the planner gets for it, and how it reads in a report.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ops/framework/signature.h"
#include "plan/builder.h"

namespace foothill {

struct NamedScalar : Scalar {
  Name name;
};

template <class Member>
struct List {
  int size() const { return static_cast<int>(members.size()); }

  const char* name;
  std::vector<Member> members;
};
using TensorList = List<Tensor>;
using ScalarList = List<NamedScalar>;
using OptionalTensor = std::optional<Tensor>;

struct Ints : std::span<const int64_t> {};
using Flags = std::span<const uint8_t>;

// An argument that may be null.
template <class Pointer>
struct Nullable {
  Pointer pointer;
};

// As much of an argument as a chip's limits and the tools depend on.
struct ArgumentFacts {
  TypeSet types = {};  // Several for a list. None for an empty tensor in one, which may be a placeholder.
  const Shape* shape = nullptr;
  int64_t integer = 0;
  double number = 0;
};

// The pages' const is erratic, and a C caller can pass any number as an enum. These give the types of Kind.
template <class T>
const T* Normalised(T* pointer) {
  return pointer;
}
inline DType Normalised(const aclDataType& type) { return DType{BitCast<int32_t>(type)}; }
template <class Number>
requires std::is_arithmetic_v<Number> Number Normalised(Number number) { return number; }

[[noreturn]] void RefuseNull(Name name);
void RequireType(Name name, DType type, TypeSet allowed);

// The defaults, for a Kind to hide.
struct AnyKind {
  static constexpr bool kHasTypes = false;
  static constexpr bool kIsOptional = false;

  static void RequirePresent(Name name, const void* pointer) {
    if (pointer == nullptr) RefuseNull(name);
  }
  static ArgumentFacts Facts(const auto& /*argument*/) { return {}; }
};

template <class Number>
struct Kind : AnyKind {
  static_assert(std::is_arithmetic_v<Number>);
  static constexpr const char* kName = std::is_same_v<Number, bool> ? "bool"
                                       : std::is_integral_v<Number> ? "integer"
                                                                    : "number";

  static void RequirePresent(Name /*name*/, Number /*number*/) {}
  static Number Accept(PlanBuilder& /*plan*/, const Parameter& /*parameter*/, Number number) {
    return number;
  }
  static std::string Describe(Number number) { return fmt::format("{}", number); }
  static ArgumentFacts Facts(Number number) {
    return {.integer = std::is_integral_v<Number> ? static_cast<int64_t>(number) : 0,
            .number = static_cast<double>(number)};
  }
};

template <>
struct Kind<DType> : AnyKind {
  static constexpr const char* kName = "data type";
  static constexpr bool kHasTypes = true;

  static void RequirePresent(Name /*name*/, DType /*type*/) {}
  static DType Accept(PlanBuilder& plan, const Parameter& parameter, DType type);
  static std::string Describe(DType type) { return ToString(type); }
  static ArgumentFacts Facts(DType type) { return {{type}}; }
};

template <>
struct Kind<const aclTensor*> : AnyKind {
  static constexpr const char* kName = "tensor";
  static constexpr const char* kListName = "tensor list";
  static constexpr bool kHasTypes = true;

  static Tensor Accept(PlanBuilder& plan, const Parameter& parameter, const aclTensor* tensor,
                       int member = -1) {
    const Name name = {parameter.name, member};
    if (!parameter.types.Has(tensor->dtype)) RequireType(name, tensor->dtype, parameter.types);
    if (parameter.role == Role::kInput) return plan.BindInput(name, *tensor, parameter.waivers);
    return parameter.may_be_ignored ? plan.BindUnchecked(name, *tensor)
                                    : plan.BindOutput(name, *tensor, parameter.waivers);
  }
  static std::string Describe(const aclTensor* tensor);
  static ArgumentFacts Facts(const aclTensor* tensor) { return {{tensor->dtype}, &tensor->view.shape}; }
};

template <>
struct Kind<const aclScalar*> : AnyKind {
  static constexpr const char* kName = "scalar";
  static constexpr const char* kListName = "scalar list";
  static constexpr bool kHasTypes = true;

  static NamedScalar Accept(PlanBuilder& plan, const Parameter& parameter, const aclScalar* scalar,
                            int member = -1);
  static std::string Describe(const aclScalar* scalar);
  static ArgumentFacts Facts(const aclScalar* scalar);
};

template <>
struct Kind<const char*> : AnyKind {
  static constexpr const char* kName = "string";

  // It lasts only until phase one returns.
  static std::string_view Accept(PlanBuilder& /*plan*/, const Parameter& /*parameter*/, const char* text) {
    return text;
  }
  static std::string Describe(std::string_view text);
};

// "[a, b, and 3 more]". describe(i) gives an item.
std::string DescribeItems(size_t count, const std::function<std::string(size_t)>& describe);

template <class Array, class Item, class Items = std::span<const Item>>
struct ArrayKind : AnyKind {
  static Items Accept(PlanBuilder& /*plan*/, const Parameter& /*parameter*/, const Array* array) {
    return {std::span(array->items)};
  }
  static std::string Describe(const Array* array) {
    return DescribeItems(array->items.size(),
                         [&](size_t i) { return Kind<Item>::Describe(array->items[i]); });
  }
};

template <>
struct Kind<const aclIntArray*> : ArrayKind<aclIntArray, int64_t, Ints> {
  static constexpr const char* kName = "integer array";
};

template <>
struct Kind<const aclFloatArray*> : ArrayKind<aclFloatArray, float> {
  static constexpr const char* kName = "number array";
};

template <>
struct Kind<const aclBoolArray*> : ArrayKind<aclBoolArray, bool, Flags> {
  static constexpr const char* kName = "bool array";
};

template <class Array, class Pointer, class Member>
struct ListKind : ArrayKind<Array, Pointer> {
  static constexpr const char* kName = Kind<Pointer>::kListName;
  static constexpr bool kHasTypes = true;

  static void RequirePresent(Name name, const Array* list) {
    AnyKind::RequirePresent(name, list);
    for (name.member = 0; name.member < std::ssize(list->items); ++name.member)
      AnyKind::RequirePresent(name, list->items[name.member]);
  }

  static List<Member> Accept(PlanBuilder& plan, const Parameter& parameter, const Array* list) {
    List<Member> accepted{parameter.name, {}};
    accepted.members.reserve(list->items.size());
    for (const Pointer member : list->items)
      accepted.members.push_back(Kind<Pointer>::Accept(plan, parameter, member, accepted.size()));
    return accepted;
  }

  static ArgumentFacts Facts(const Array* list) {
    ArgumentFacts all;
    for (const Pointer member : list->items) {
      const ArgumentFacts one = Kind<Pointer>::Facts(member);
      if (one.shape == nullptr || one.shape->Count() > 0) all.types = all.types | one.types;
    }
    return all;
  }
};

template <>
struct Kind<const aclTensorList*> : ListKind<aclTensorList, const aclTensor*, Tensor> {};
template <>
struct Kind<const aclScalarList*> : ListKind<aclScalarList, const aclScalar*, NamedScalar> {};

template <class Pointer>
struct Kind<Nullable<Pointer>> : Kind<Pointer> {
  using Inner = Kind<Pointer>;
  static constexpr bool kIsOptional = true;

  static void RequirePresent(Name name, Nullable<Pointer> argument) {
    if (argument.pointer != nullptr) Inner::RequirePresent(name, argument.pointer);
  }
  static auto Accept(PlanBuilder& plan, const Parameter& parameter, Nullable<Pointer> argument) {
    return argument.pointer != nullptr ? std::optional(Inner::Accept(plan, parameter, argument.pointer))
                                       : std::nullopt;
  }
  static std::string Describe(Nullable<Pointer> argument) {
    return argument.pointer != nullptr ? Inner::Describe(argument.pointer) : "null";
  }
  static ArgumentFacts Facts(Nullable<Pointer> argument) {
    return argument.pointer != nullptr ? Inner::Facts(argument.pointer) : ArgumentFacts{};
  }
};

template <class Argument>
constexpr Parameter ParameterOf(const char* name, Role role, ParameterRules rules = {}) {
  return {rules, name, role, Kind<Argument>::kName, Kind<Argument>::kHasTypes, Kind<Argument>::kIsOptional};
}

}  // namespace foothill

template <>
struct fmt::formatter<foothill::Ints> : foothill::ToStringFormatter<foothill::Ints> {};
