// The companion operators that read a tensor, in one form, for the tests that apply to them all.
#pragma once

#include <optional>

#include "support/scene.h"

namespace foothill::test {

// An outline of a call. The operator's other arguments are drawn at random.
struct Trial {
  aclDataType type;  // Of self.
  Shape shape;       // Of the elements that are worked through.
  int64_t dim = -1;
  Data data = Data::kRandom;
  // Whether the other arguments may bring in other types, and broadcast. If not, the call is the plainest.
  bool mixed = false;
  std::optional<aclDataType> out_type = {};  // The result's by default.
  Views views = {};
};

struct Companion {
  std::string name;
  std::vector<aclDataType> types;
  std::vector<aclDataType> out_types;  // None if it works in place.
  testing::AssertionResult (*check)(Random& random, const Trial& trial);
};

// Prints the name, which also names the tests.
inline void PrintTo(const Companion& companion, std::ostream* out) { *out << companion.name; }

// Cast, Div, LeTensor, MaskedFill and Gather.
std::vector<Companion> ElementwiseCompanions();
// Argsort, Topk, ArgMax, Softmax and Cumsum.
std::vector<Companion> FiberCompanions();
std::vector<Companion> AllCompanions();
Companion CompanionNamed(const std::string& name);

}  // namespace foothill::test
