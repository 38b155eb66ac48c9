// The elementwise kernel. It names its functor by number, so that a change to one rebuilds only its family.
#pragma once

#include "core/layout.h"
#include "core/scalar.h"

namespace foothill {

// Each has a header here, and a place in the list in src/CMakeLists.txt.
enum class Family : uint8_t {
  kUnary,
  kBinary,
  kTernary,
  kComparisons,
  kSpecial,
  kActivations,
  kGradients,
  kLosses
};
inline constexpr int kFamilies = static_cast<int>(Family::kLosses) + 1;

// Calls visitor(std::integral_constant<Family, family>).
template <int kFirst = 0, class Visitor>
auto VisitFamily(Family family, const Visitor& visitor) {
  if constexpr (kFirst + 1 < kFamilies) {
    if (family != Family{kFirst}) return VisitFamily<kFirst + 1>(family, visitor);
  }
  return visitor(std::integral_constant<Family, Family{kFirst}>());
}

// What the code outside a family knows of a functor. functor.h explains the fields.
struct Operation {
  Family family;
  uint8_t index;  // In the family.
  uint8_t inputs;
  uint8_t constants;
  uint8_t outputs;
  bool is_predicate;  // It gives BOOL.
  bool has_condition;
  bool moves_bits;
  float cost;
  TypeSet types;
};

// outputs = functor(inputs, constants), element by element. Each element is converted on its way in or out.
// An input shares no memory with an output, or is the very same elements as the first.
struct ElementwiseKernel {
  static constexpr int kMostInputs = 3;
  static constexpr int kMostOutputs = 2;
  static constexpr int kMostArguments = 5;  // Inputs and constants.
  static constexpr int kOperands = kMostOutputs + kMostInputs;

  // The nest's operands: the outputs come first, so that the loops follow the first one's memory.
  static constexpr int Input(int input) { return kMostOutputs + input; }

  // The first element of a tensor.
  struct Place {
    static constexpr int kNowhere = -1;  // For a scalar input, or an operand that the functor lacks.

    FOOTHILL_HOST_DEVICE bool exists() const { return slot != kNowhere; }

    int slot = kNowhere;
    DType dtype = DType::kFloat;
    DType through = DType::kFloat;  // Unless it is `dtype`, values pass through this type on their way.
    int64_t offset = 0;
  };

  // An element of `type`.
  struct Value {
    uint64_t words[2];
  };

  // What the functor takes or gives for an operand.
  FOOTHILL_HOST_DEVICE DType TypeOf(int operand) const {
    const bool is_bool =
        operand < kMostOutputs ? operation.is_predicate : operation.has_condition && operand == Input(0);
    return is_bool ? DType::kBool : type;
  }

  void Declare(auto& uses) const {
    for (int output = 0; output < operation.outputs; ++output) uses.Write(places[output]);
    for (int operand = Input(0); operand < Input(operation.inputs); ++operand) {
      if (!places[operand].exists()) continue;
      const DType dtype = places[operand].dtype;
      bool same_layout = dtype == places[0].dtype || SizeOf(dtype) == SizeOf(places[0].dtype);
      for (int level = 0; same_layout && level < nest.depth; ++level)
        same_layout = nest.loops[level].strides[operand] == nest.loops[level].strides[0];
      uses.ReadOrReplace(places[operand], places[0], same_layout);
    }
  }

  Operation operation;
  DType type;  // That the functor computes in. It is a half type or BOOL only if the functor moves bits.
  Nest<kOperands> nest;
  std::array<Place, kOperands> places = {};
  std::array<Value, kMostArguments> values = {};  // By argument, for scalar inputs and for constants.
};

}  // namespace foothill
