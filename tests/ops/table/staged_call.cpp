#include "ops/table/staged_call.h"

#include <charconv>
#include <deque>

#include "ops/table/words.h"

namespace foothill::test {
namespace {

template <class Number>
std::string Shortest(Number number) {
  char text[64];
  return {text, std::to_chars(text, std::end(text), number).ptr};
}

std::string DescribeScalar(const HostTensor& scalar) {
  const Real value = scalar.Get(0).real();
  return Text(
      scalar.info().name, " ",
      scalar.info().bytes <= 4 ? Shortest(static_cast<float>(value)) : Shortest(static_cast<double>(value)));
}

std::string Describe(const Parameter& parameter, const Value& value) {
  const Kind kind = parameter.kind;
  if (parameter.is_unsigned) return Text(static_cast<uint64_t>(value.integer));
  if (kind == Kind::kScalar) return value.tensors.empty() ? "null" : DescribeScalar(value.tensor());
  if (kind == Kind::kBools) {
    std::string flags;
    for (const int64_t flag : value.ints) flags += Text(flags.empty() ? "" : ", ", flag != 0);
    return "[" + flags + "]";
  }
  if (kind == Kind::kInts) return value.has_ints ? Text(value.ints) : "null";
  if (kind == Kind::kString) return Text('"', value.text, '"');
  if (kind == Kind::kTensor && value.tensors.empty()) return "null";
  if (kind == Kind::kInteger) return Text(value.integer);
  if (kind == Kind::kBool) return Text(value.integer != 0);
  if (kind == Kind::kNumber) return Shortest(value.number);
  if (kind == Kind::kDataType) return Info(static_cast<aclDataType>(value.integer)).name;
  std::string text;
  for (const HostTensor& tensor : value.tensors)
    text += Text(text.empty() ? "" : ", ", tensor.info().name, " ", tensor.shape());
  return kind == Kind::kTensorList ? "[" + text + "]" : text;
}

size_t BytesOf(const HostTensor& tensor) { return tensor.size() * tensor.info().bytes; }

}  // namespace

std::vector<std::string> OperatorNames() {
  std::vector<std::string> names;
  for (const Row& row : RunnableRows()) names.push_back(row.name);
  return names;
}

SampleCall::SampleCall(const std::string& operator_name, const SampleOptions& options)
    : name("aclnn" + operator_name) {
  const Row& row = RowNamed(operator_name);
  phase_two = row.phase_two;
  const Values values = row.Sample(options.shape, options.type);
  for (size_t i = 0; i < values.size(); ++i) {
    const Parameter& parameter = row.parameters[i];
    arguments += Text(i > 0 ? ", " : "", parameter.name, "=", Describe(parameter, values[i]));
    for (size_t member = 0; member < values[i].tensors.size() && parameter.kind != Kind::kScalar; ++member)
      operands.push_back({NameOf(parameter, member), BytesOf(values[i].tensors[member]), values[i].written,
                          !values[i].quirks.only_its_shape_counts});
  }
}

struct StagedCall::State {
  const Row& row;
  std::vector<DeviceMemory> memory = {};
  std::deque<TensorHandle> tensors = {};
  std::optional<Words> words = {};
  uint64_t workspace_size = 0;
  DeviceMemory workspace = {};
};

StagedCall::StagedCall(const std::string& operator_name, const SampleOptions& options)
    : state_(new State{RowNamed(operator_name)}) {
  const Row& row = state_->row;
  const Values values = row.Sample(options.shape, options.type);
  state_->words.emplace(row, values, [&](size_t i, size_t member) -> TensorHandle& {
    const HostTensor& tensor = values[i].tensors[member];
    const size_t bytes = BytesOf(tensor) - (NameOf(row.parameters[i], member) == options.cramped ? 1 : 0);
    uint8_t* memory = state_->memory.emplace_back(Allocate(bytes)).get();
    Upload(memory, Bytes(tensor.Cell(0), tensor.Cell(0) + bytes));
    return state_->tensors.emplace_back(MakeTensor(tensor.type(), tensor.shape(), {}, 0, {}, memory));
  });
  aclOpExecutor* executor = nullptr;
  RequireSuccess(row.phase_one(state_->words->data(), &state_->workspace_size, &executor), "phase one");
  RequireSuccess(aclDestroyAclOpExecutor(executor), "aclDestroyAclOpExecutor");
  if (workspace_size() > 0) state_->workspace = Allocate(workspace_size());
}

StagedCall::~StagedCall() = default;

void* StagedCall::data(size_t operand) const { return state_->memory.at(operand).get(); }
uint64_t StagedCall::workspace_size() const { return state_->workspace_size; }

aclnnStatus StagedCall::Launch(aclrtStream stream) const {
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  if (const aclnnStatus status = state_->row.phase_one(state_->words->data(), &size, &executor))
    return status;
  return state_->row.phase_two(state_->workspace.get(), size, executor, stream);
}

}  // namespace foothill::test
