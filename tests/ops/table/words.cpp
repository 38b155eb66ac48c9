#include "ops/table/words.h"

#include <algorithm>
#include <array>

namespace foothill::test {

std::string NameOf(const Parameter& parameter, size_t member) {
  return parameter.kind == Kind::kTensorList ? Text(parameter.name, '[', member, ']') : parameter.name;
}

Words::Words(const Row& row, const Values& values, const Take& take) {
  Require(values.size() == row.parameters.size(), row.name, " was given ", values.size(), " arguments");
  const auto add = [&](const void* descriptor) { words_.push_back(reinterpret_cast<uint64_t>(descriptor)); };
  for (size_t i = 0; i < values.size(); ++i) {
    const Value& value = values[i];
    const Kind kind = row.parameters[i].kind;
    if (kind == Kind::kTensorList) {
      std::vector<const aclTensor*> members;
      members.reserve(value.tensors.size());
      for (size_t member = 0; member < value.tensors.size(); ++member)
        members.push_back(members_.emplace_back(&take(i, member))->get());
      add(lists_.emplace_back(aclCreateTensorList(members.data(), members.size())));
    } else if (kind == Kind::kTensor) {
      add(value.tensors.empty() ? nullptr : take(i, 0).get());
    } else if (kind == Kind::kScalar) {
      add(value.tensors.empty() ? nullptr : scalars_.emplace_back(MakeScalar(value.tensor())).get());
    } else if (kind == Kind::kInts) {
      add(value.has_ints ? arrays_.emplace_back(aclCreateIntArray(value.ints.data(), value.ints.size()))
                         : nullptr);
    } else if (kind == Kind::kBools) {
      std::array<bool, 8> flags = {};
      std::ranges::copy(value.ints, flags.begin());
      add(flags_.emplace_back(aclCreateBoolArray(flags.data(), value.ints.size())));
    } else if (kind == Kind::kString) {
      add(texts_.emplace_back(value.text).c_str());
    } else {
      words_.push_back(kind == Kind::kNumber ? std::bit_cast<uint64_t>(value.number) : value.integer);
    }
  }
}

Words::~Words() {
  for (TensorHandle* member : members_) static_cast<void>(member->release());
  for (const aclTensorList* list : lists_) aclDestroyTensorList(list);
  for (const aclIntArray* array : arrays_) aclDestroyIntArray(array);
  for (const aclBoolArray* flags : flags_) aclDestroyBoolArray(flags);
}

Call AsCall(const Row& row, const Values& values) {
  Call call{"aclnn" + row.name, {}, {}, row.phase_two};
  for (size_t i = 0; i < values.size(); ++i) {
    const Value& value = values[i];
    const Role role = row.parameters[i].kind == Kind::kScalar ? Role::kScalar
                      : value.written                         ? Role::kOutput
                                                              : Role::kInput;
    for (size_t member = 0; member < value.tensors.size(); ++member) {
      const HostTensor& tensor = value.tensors[member];
      call.arguments.push_back({.name = NameOf(row.parameters[i], member),
                                .role = role,
                                .type = tensor.type(),
                                .shape = tensor.shape(),
                                .value = role == Role::kScalar ? tensor.Get(0) : 0,
                                .optional = value.optional,
                                .quirks = value.quirks});
    }
  }
  call.plan = [&row, values](const Handles& handles, uint64_t* size, aclOpExecutor** executor) {
    Words words(row, values, [&](size_t i, size_t member) -> TensorHandle& {
      return handles.tensors.at(NameOf(row.parameters[i], member));
    });
    for (size_t i = 0; i < values.size(); ++i) {
      if (row.parameters[i].kind == Kind::kScalar && !values[i].tensors.empty())
        words[i] = reinterpret_cast<uint64_t>(handles.Scalar(row.parameters[i].name));
    }
    return row.phase_one(words.data(), size, executor);
  };
  return call;
}

}  // namespace foothill::test
