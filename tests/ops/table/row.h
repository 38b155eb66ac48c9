// The table has a row for each operator. Every test that applies to all operators reads it, and so does the
// benchmark. A row knows the operator only through the public headers.
#pragma once

#include <bit>
#include <optional>
#include <utility>

#include "support/call.h"
#include "support/scene.h"

// `parameters` spells the prototype up to workspaceSize, in parentheses. It pins the header's, and gives the
// names.
#define ROW(name, parameters, ...) \
  MakeRow<void parameters>(#name, #parameters, aclnn##name##GetWorkspaceSize, aclnn##name, __VA_ARGS__)

namespace foothill::test {

using Types = std::vector<aclDataType>;

enum class Kind {
  kTensor,
  kTensorList,
  kScalar,
  kInts,
  kBools,
  kInteger,
  kBool,
  kNumber,
  kDataType,
  kString
};

struct Parameter {
  std::string name;
  Kind kind;
  bool is_unsigned;
};

// One argument of a call.
struct Value {
  Value() = default;
  template <class Number>
  requires std::is_arithmetic_v<Number> || std::is_enum_v<Number> Value(Number plain)
      : integer(std::is_floating_point_v<Number> ? 0 : static_cast<int64_t>(plain)),
        number(static_cast<double>(plain)) {}
  Value(Shape items) : ints(std::move(items)), has_ints(true) {}
  Value(const char* letters) : text(letters) {}

  const HostTensor& tensor() const { return tensors.at(0); }

  std::vector<HostTensor> tensors = {};  // A tensor, a scalar, or a list's members. None for a null.
  Types accepted =
      {};  // The types that it may have while the others keep theirs. If none, that is not tested.
  bool written = false;
  bool read = true;
  bool optional = false;
  Quirks quirks = {};
  int64_t integer = 0;
  double number = 0;
  Shape ints = {};
  bool has_ints = false;  // If not, an array is null.
  std::string text = {};
};
using Values = std::vector<Value>;

// A tensor that is read, or a scalar.
Value In(HostTensor tensor, const Types& accepted = NumericTypes());
Value In(std::vector<HostTensor> members, const Types& accepted = NumericTypes());
Value Out(aclDataType type, const Shape& shape, const Types& accepted = NumericTypes());

// An outline of a call. The operator's other arguments are drawn at random.
struct Trial {
  aclDataType type;  // Of the first tensor.
  Shape shape;       // Of the elements that are worked through.
  int64_t dim = -1;
  Data data = Data::kRandom;
  // Whether the other arguments may bring in other types, and broadcast. If not, the call is the plainest.
  bool mixed = false;
  std::optional<aclDataType> out_type = {};  // The result's by default.
  Views views = {};
};

// What an output must hold, before it is converted to its own type.
struct Expected {
  HostTensor value;  // Bit for bit; or with `high`, the lowest allowed.
  std::optional<HostTensor> high = {};
  bool any_nan = false;  // Some elements have been converted, so a NaN may have any bits.
};

// Whose thresholds an operator stands for. Such an operator also gets more of every random test.
enum class Routes { kNone, kBlocks, kFibers };

struct Row;

// What an operator does. Its in-place form has the same Behaviour: the table drops the output, and uses
// the first argument in its place.
struct Behaviour {
  Behaviour Taking(Types first_types) const;
  Behaviour Exercising(Routes whose) const;
  Behaviour OnCpuOnly() const;
  Behaviour OnCuda() const;
  Behaviour Using(int64_t bytes_of_workspace) const;

  Types types;                       // Of the first tensor.
  Types out_types = NumericTypes();  // That a trial may ask for.
  // The arguments of a valid call, with their data.
  std::function<Values(const Row& row, Random& random, const Trial& trial)> draw = {};
  // The oracle: one result for each output, or member of one.
  std::function<std::vector<Expected>(const Row& row, const Values& arguments)> expect = {};
  // In its place, an operator may have a check that stages and judges a trial by itself.
  testing::AssertionResult (*check)(Random& random, const Trial& trial) = nullptr;
  // For each element, in a call whose tensors are dense and apart. With 0 it must ask for none at all.
  int64_t workspace_bytes = 0;
  Routes routes = Routes::kNone;
  bool is_core = false;
  bool on_cuda = true;
  // Of kernels that other rows try on every SIMD target. It may ask for a workspace even if its outputs are
  // empty.
  bool is_composed = false;
};

struct Row : Behaviour {
  bool InPlace() const { return name.starts_with("Inplace"); }

  // The arguments of `draw`, as the prototype has them.
  Values Draw(Random& random, Trial trial) const;
  // Runs the trial among guard cells, and judges it.
  testing::AssertionResult Try(Random& random, const Trial& trial) const;
  // The same with these arguments, for a row that has no `check`.
  testing::AssertionResult Try(const Values& values, const Views& views = {}) const;
  // A plain call, which is the same each time. It has this type if the operator takes it.
  Values Sample(const Shape& shape, aclDataType type = ACL_FLOAT) const;

  std::string name;  // Without "aclnn".
  std::vector<Parameter> parameters;
  // Each word is one argument: a descriptor's address, an integer, or the bits of a double.
  std::function<aclnnStatus(const uint64_t* words, uint64_t* size, aclOpExecutor** executor)> phase_one;
  PhaseTwo phase_two;
};

// Prints the name, which also names the tests.
inline void PrintTo(const Row& row, std::ostream* out) { *out << row.name; }

const std::vector<Row>& AllRows();
// Those that the back end under test has.
std::vector<Row> RunnableRows();
const Row& RowNamed(std::string_view name);

std::vector<Parameter> ParseParameters(std::string_view prototype);

template <class T>
T FromWord(uint64_t word) {
  if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<T>(word);
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(std::bit_cast<double>(word));
  } else {
    return static_cast<T>(word);
  }
}

template <class Spelt>
struct Prototype;

template <class... Parameters>
struct Prototype<void(Parameters...)> {
  using Function = aclnnStatus(Parameters..., uint64_t*, aclOpExecutor**);

  aclnnStatus operator()(const uint64_t* words, uint64_t* size, aclOpExecutor** executor) const {
    return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      return function(FromWord<Parameters>(words[kIndex])..., size, executor);
    }
    (std::index_sequence_for<Parameters...>());
  }

  Function* function;
};

template <class Spelt>
Row MakeRow(const char* name, const char* prototype, typename Prototype<Spelt>::Function* phase_one,
            PhaseTwo phase_two, const Behaviour& behaviour) {
  return {behaviour, name, ParseParameters(prototype), Prototype<Spelt>{phase_one}, phase_two};
}

}  // namespace foothill::test
