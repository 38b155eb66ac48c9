#include "ops/table/row.h"

#include <algorithm>

#include "ops/table/families.h"
#include "ops/table/words.h"

namespace foothill::test {
namespace {

// A call's tensors, laid out as a trial says.
class RowScene : public Scene {
 public:
  RowScene(const Row& row, const Values& values, const Views& views)
      : Scene(views.seed), operands_(values.size()) {
    if (row.is_composed) AllowIdleWorkspace();
    std::vector<Operand*> inputs;
    std::vector<Operand*> outputs;
    for (size_t i = 0; i < values.size(); ++i) {
      if (row.parameters[i].kind == Kind::kScalar) continue;
      for (const HostTensor& tensor : values[i].tensors) {
        const std::string name = NameOf(row.parameters[i], operands_[i].size());
        Operand& operand = !values[i].written
                               ? Input(name, tensor, inputs.size() % 2 == 0 ? views.self : views.other)
                           : values[i].read ? InOut(name, tensor, views.out)
                                            : Output(name, tensor.type(), tensor.shape(), views.out);
        operands_[i].push_back(&operand);
        (values[i].written ? outputs : inputs).push_back(&operand);
      }
    }
    if (!inputs.empty())
      Overlay(*outputs[0], views.overlap_other ? *inputs.back() : *inputs[0], views.overlap);
  }

  Operand& At(size_t parameter, size_t member) { return *operands_[parameter][member]; }

  // The arguments as the operator found them.
  Values Found(Values values) const {
    for (size_t i = 0; i < values.size(); ++i) {
      for (size_t member = 0; member < operands_[i].size() && values[i].read; ++member)
        values[i].tensors[member] = Before(*operands_[i][member]);
    }
    return values;
  }

  void Judge(const std::vector<Expected>& results) const {
    size_t next = 0;
    for (const auto& members : operands_) {
      for (const Operand* operand : members) {
        if (operand->written) Judge(*operand, results.at(next++));
      }
    }
  }

 private:
  void Judge(const Operand& output, const Expected& expected) const {
    const char* name = output.name.c_str();
    Require(expected.value.shape() == output.shape, "the oracle gives ", name, " shape ",
            expected.value.shape());
    if (expected.high) return RequireBetween(name, After(output), expected.value, *expected.high);
    RequireSame(
        name, After(output), Converted(expected.value, output.type),
        expected.value.type() == output.type && !expected.any_nan ? NanRule::kSameBits : NanRule::kAnyNan);
  }

  std::vector<std::vector<Operand*>> operands_;
};

std::string PlainArguments(const Row& row, const Values& values) {
  std::string text = row.name;
  for (size_t i = 0; i < values.size(); ++i) {
    const Value& value = values[i];
    const auto& [name, kind, is_unsigned] = row.parameters[i];
    if (kind == Kind::kScalar && !value.tensors.empty())
      text += Text(", ", name, " ", value.tensor().info().name, value.tensor().Get(0));
    if (kind >= Kind::kInts)
      text += Text(", ", name, " ",
                   kind <= Kind::kBools    ? Text(value.ints)
                   : kind == Kind::kString ? value.text
                                           : Text(value.number));
  }
  return text;
}

}  // namespace

Value In(HostTensor tensor, const Types& accepted) { return In(std::vector{std::move(tensor)}, accepted); }

Value In(std::vector<HostTensor> members, const Types& accepted) {
  Value value;
  value.tensors = std::move(members);
  value.accepted = accepted;
  return value;
}

Value Out(aclDataType type, const Shape& shape, const Types& accepted) {
  Value value = In(HostTensor(type, shape), accepted);
  value.written = true;
  value.read = false;
  return value;
}

Behaviour Behaviour::Taking(Types first_types) const {
  Behaviour behaviour = *this;
  behaviour.types = std::move(first_types);
  behaviour.draw = [inner = draw](const Row& row, Random& random, const Trial& trial) {
    Values values = inner(row, random, trial);
    values[0].accepted = row.types;
    return values;
  };
  return behaviour;
}

Behaviour Behaviour::Exercising(Routes whose) const {
  Behaviour behaviour = *this;
  behaviour.routes = whose;
  return behaviour;
}

Behaviour Behaviour::OnCpuOnly() const {
  Behaviour behaviour = *this;
  behaviour.on_cuda = false;
  return behaviour;
}

Behaviour Behaviour::OnCuda() const {
  Behaviour behaviour = *this;
  behaviour.on_cuda = true;
  return behaviour;
}

Behaviour Behaviour::Using(int64_t bytes_of_workspace) const {
  Behaviour behaviour = *this;
  behaviour.workspace_bytes = bytes_of_workspace;
  return behaviour;
}

Values Row::Draw(Random& random, Trial trial) const {
  if (InPlace()) trial.out_type.reset();
  Values values = draw(*this, random, trial);
  if (values.size() > parameters.size()) values.erase(std::ranges::find_if(values, &Value::written));
  if (InPlace()) values[0].written = true;
  return values;
}

testing::AssertionResult Row::Try(Random& random, const Trial& trial) const {
  return check != nullptr ? check(random, trial) : Try(Draw(random, trial), trial.views);
}

testing::AssertionResult Row::Try(const Values& values, const Views& views) const {
  RowScene scene(*this, values, views);
  return scene.Check(PlainArguments(*this, values), [&] {
    std::optional<Words> words;
    const auto plan = [&](uint64_t* size, aclOpExecutor** executor) {
      words.emplace(*this, values,
                    [&](size_t i, size_t member) -> TensorHandle& { return scene.At(i, member).handle; });
      return phase_one(words->data(), size, executor);
    };
    scene.Run(plan, phase_two);
    scene.Judge(expect(*this, scene.Found(values)));
  });
}

Values Row::Sample(const Shape& shape, aclDataType type) const {
  for (const aclDataType candidate : {type, ACL_FLOAT, ACL_UINT8, ACL_FLOAT16}) {
    if (std::count(types.begin(), types.end(), candidate) == 0) continue;
    Random random(0);
    return Draw(random, {.type = candidate, .shape = shape});
  }
  throw std::invalid_argument(name + " takes none of the types of a sample");
}

std::vector<Parameter> ParseParameters(std::string_view prototype) {
  constexpr std::pair<std::string_view, Kind> kKinds[] = {{"aclTensorList", Kind::kTensorList},
                                                          {"aclTensor", Kind::kTensor},
                                                          {"aclScalar", Kind::kScalar},
                                                          {"aclIntArray", Kind::kInts},
                                                          {"aclBoolArray", Kind::kBools},
                                                          {"aclDataType", Kind::kDataType},
                                                          {"bool ", Kind::kBool},
                                                          {"double ", Kind::kNumber},
                                                          {"float ", Kind::kNumber},
                                                          {"char*", Kind::kString},
                                                          {"int", Kind::kInteger}};
  std::vector<Parameter> parameters;
  while (!prototype.empty()) {
    const std::string_view one = prototype.substr(0, prototype.find_first_of(",)"));
    prototype.remove_prefix(one.size() + 1);
    const auto* kind = std::find_if(std::begin(kKinds), std::end(kKinds), [&](const auto& candidate) {
      return one.find(candidate.first) != std::string_view::npos;
    });
    Require(kind != std::end(kKinds), "the table does not know the kind of ", one);
    parameters.push_back({std::string(one.substr(one.rfind(' ') + 1)), kind->second,
                          one.find("uint") != std::string_view::npos});
  }
  return parameters;
}

const std::vector<Row>& AllRows() {
  static const std::vector<Row> all = [] {
    std::vector<Row> rows;
    for (const auto family : kFamilies) {
      for (Row& row : family()) {
        if (row.InPlace()) row.out_types.clear();
        rows.push_back(std::move(row));
      }
    }
    return rows;
  }();
  return all;
}

std::vector<Row> RunnableRows() {
  std::vector<Row> rows = AllRows();
  if (!RunsCpuKernels()) std::erase_if(rows, [](const Row& row) { return !row.on_cuda; });
  return rows;
}

const Row& RowNamed(std::string_view name) {
  for (const Row& row : AllRows())
    if (row.name == name) return row;
  throw std::invalid_argument("the table has no row named " + std::string(name));
}

}  // namespace foothill::test
