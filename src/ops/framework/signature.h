// What each operator takes, and the list of all operators.
#pragma once

#include <vector>

#include "core/dtype.h"
#include "plan/plan.h"

namespace foothill {

struct Parameter {
  const char* name = nullptr;
  TypeSet types = {};     // Of a tensor or a scalar, or those that a `dtype` may name.
  bool optional = false;  // The operator may ignore this tensor, so it calls RequireSound itself.
};

// Each may be a tensor, and so need a slot.
inline constexpr int kMaxParameters = kMaxSlots - 1;

// The operator's name and its parameters, in order, up to workspaceSize.
struct Signature {
  const char* name;
  Parameter parameters[kMaxParameters];
};

// A global of this type adds an operator to the list as the library loads. It allocates nothing.
class Listing {
 public:
  explicit Listing(const Signature& signature) noexcept;

  // Sorted by name.
  static std::vector<const Signature*> All();

 private:
  const Signature& signature_;
  const Listing* next_;
};

}  // namespace foothill
