// A small valid call, described by value, so that a test can break one rule in a copy and see it refused.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

#include "support/device.h"

namespace foothill::test {

enum class Role { kInput, kOutput, kScalar };

// The common rules that a parameter is excused from, for a real client's sake, or the one that it adds.
struct Quirks {
  bool storage_may_omit_offset = false;
  bool may_be_fractal_nz = false;
  bool may_be_misaligned = false;
  bool may_have_any_shape = false;
  bool only_its_shape_counts = false;
  bool holds_ones = false;  // Zeros would be a data fault.
  bool refuses_nhwc = false;
  bool is_needed_by_a_flag = false;     // So its null is not the first fault to be found.
  std::string may_be_the_same_as = {};  // An earlier output.
  std::string may_overlap = {};
};

struct Argument {
  std::string name;
  Role role;
  aclDataType type;
  Shape shape = {};
  Number value = 0;  // A scalar's. Tensors hold zeros.
  Shape strides = {};
  int64_t offset = 0;
  Shape storage = {};
  aclFormat format = ACL_FORMAT_ND;
  bool null = false;
  bool null_data = false;
  int64_t byte_shift = 0;
  std::string same_address_as = {};
  bool optional = false;
  Quirks quirks = {};
};

// The descriptors made from a call's arguments, by name.
struct Handles {
  mutable std::map<std::string, TensorHandle> tensors;  // A list may take its members over.
  std::map<std::string, ScalarHandle> scalars;

  aclTensor* Tensor(const std::string& name) const { return tensors.at(name).get(); }
  aclScalar* Scalar(const std::string& name) const { return scalars.at(name).get(); }
};

struct Call {
  std::string name;
  std::vector<Argument> arguments;
  std::function<aclnnStatus(const Handles&, uint64_t*, aclOpExecutor**)> plan;
  PhaseTwo run;

  Argument& operator[](const std::string& argument);
  Call WithType(const std::string& argument, aclDataType type) const;
  Call WithShape(const std::string& argument, const Shape& shape) const;
};

// Stands for an argument's descriptor, of whichever kind the prototype wants.
struct Descriptor {
  operator aclTensor*() const { return handles.Tensor(name); }
  operator aclScalar*() const { return handles.Scalar(name); }

  const Handles& handles;
  const std::string& name;
};

// `values` are phase one's, in order: an Argument for each tensor and scalar, and the others as they are.
template <typename Function, typename... Values>
Call CallOf(const std::string& name, Function phase_one, PhaseTwo run, const Values&... values) {
  Call call{name, {}, {}, run};
  const auto declare = [&](const auto& value) {
    if constexpr (std::is_same_v<decltype(value), const Argument&>) call.arguments.push_back(value);
  };
  (declare(values), ...);
  const auto pass = [](const Handles& handles, const auto& value) {
    if constexpr (std::is_same_v<decltype(value), const Argument&>) {
      return Descriptor{handles, value.name};
    } else {
      return value;
    }
  };
  call.plan = [=](const Handles& handles, uint64_t* size, aclOpExecutor** executor) {
    return phase_one(pass(handles, values)..., size, executor);
  };
  return call;
}

testing::AssertionResult Accepted(const Call& call);

// Phase one returns 161002, with no executor, no write, and a message that starts with the operator's name
// and holds each of `words`.
testing::AssertionResult Refused(const Call& call, const std::vector<std::string>& words);
// The same, with 161001.
testing::AssertionResult RefusedAsNull(const Call& call, const std::string& argument);

// Gives all of `arguments` each type in turn. Those outside `allowed` must be refused, naming the first
// argument.
void ExpectTypes(const Call& valid, const std::vector<std::string>& arguments,
                 const std::vector<aclDataType>& allowed);

// The rules for all operators: null arguments, broken views, formats, alignment and overlapping outputs.
void ExpectCommonRules(const Call& valid);

}  // namespace foothill::test
