// What the checks of Cast, Div, Gather and the like share. Each runs its operator, and compares the result
// with a plain loop: bit for bit, or within the bound that docs/operators gives.
#pragma once

#include <optional>

#include "ops/table/draws.h"

namespace foothill::test {

// An operator ignores the fields that it has no use for.
struct OneOutputCase {
  HostTensor self;
  HostTensor other = {};  // Or the mask, or the index.
  HostTensor value = {};
  int64_t dim = -1;
  std::optional<aclDataType> dtype = {};     // Self's by default.
  std::optional<aclDataType> out_type = {};  // The result's by default.
  Views views = {};
  std::vector<Real> known_out = {};  // If given, required as well as the oracle's.
};

inline OneOutputCase CaseOf(Random& random, const Trial& trial) {
  return {.self = Self(random, trial), .dim = trial.dim, .out_type = trial.out_type, .views = trial.views};
}

enum class Form { kUnary, kBinary, kInPlace };

// A case, staged.
struct OneOutputScene : Scene {
  OneOutputScene(const OneOutputCase& c, Form form, aclDataType result_type, const Shape& shape)
      : Scene(c.views.seed),
        self(form == Form::kInPlace ? &InOut("selfRef", c.self, c.views.out)
                                    : &Input("self", c.self, c.views.self)),
        other(form == Form::kUnary ? self : &Input("other", c.other, c.views.other)),
        out(form == Form::kInPlace ? self
                                   : &Output("out", c.out_type.value_or(result_type), shape, c.views.out)),
        known_out(c.known_out) {
    Overlay(*out, c.views.overlap_other || form == Form::kInPlace ? *other : *self, c.views.overlap);
  }

  HostTensor Result() const {
    HostTensor result = After(*out);
    if (!known_out.empty()) RequireSame("out", result, Vector(out->type, known_out), NanRule::kAnyNan);
    return result;
  }

  // The output must be `result`, converted.
  void RequireResult(const HostTensor& result, NanRule rule) const {
    RequireSame("out", Result(), Converted(result, out->type),
                result.type() == out->type ? rule : NanRule::kAnyNan);
  }

  Operand* self;
  Operand* other;
  Operand* out;
  std::vector<Real> known_out;
};

// The range in which each element of a result must lie.
struct Bounds {
  Bounds(aclDataType type, const Shape& shape) : low(type, shape), high(type, shape) {}

  void Set(int64_t i, Number truth, Number error) {
    low.Set(i, truth - error);
    high.Set(i, truth + error);
  }

  HostTensor low;
  HostTensor high;
};

}  // namespace foothill::test
