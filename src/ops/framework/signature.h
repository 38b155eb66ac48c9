// What each operator takes, and the list of all operators.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/dtype.h"
#include "plan/descriptors.h"

namespace foothill {

enum class Role {
  kValue,  // Anything but a tensor.
  kInput,
  kOutput,
  kUpdated,  // An output whose old values count.
};

// What an entry may say of a parameter, after its name.
struct ParameterRules {
  // Of a tensor, a scalar or the members of a list; or those that a `dtype` may name.
  TypeSet types = kAllTypes;
  Waivers waivers = {};
  bool may_be_ignored = false;  // The planner calls RequireWritable itself, if it uses this output.
};

struct Parameter : ParameterRules {
  const char* name;
  Role role;
  const char* kind;  // "tensor", "integer array" and so on.
  bool has_types;
  bool is_optional;
};

struct Signature {
  const char* name;
  std::span<const Parameter> parameters;  // In order, up to workspaceSize.
  bool on_cuda = true;
};

// A global of this type adds an operator to the list as the library loads. It allocates nothing.
class Listing {
 public:
  explicit Listing(const Signature& signature) noexcept;

  // Sorted by name.
  static std::vector<const Signature*> All();
  // Takes any letter case, and the name of either phase, with or without its prefix. Null if there is none.
  static const Signature* Find(std::string_view name);

 private:
  const Signature& signature_;
  const Listing* next_;
};

}  // namespace foothill
