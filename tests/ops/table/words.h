// A call's arguments as the words that a row's phase one takes.
#pragma once

#include <deque>

#include "ops/table/row.h"

namespace foothill::test {

// "self", or "tensors[2]".
std::string NameOf(const Parameter& parameter, size_t member);

// Owns the scalars, arrays and lists that it makes.
class Words {
 public:
  // take(parameter, member) gives each tensor's descriptor, in order. Those of a list's members
  // are destroyed with the list, so their handles must outlive this.
  using Take = std::function<TensorHandle&(size_t parameter, size_t member)>;

  Words(const Row& row, const Values& values, const Take& take);
  ~Words();
  Words(const Words&) = delete;
  Words& operator=(const Words&) = delete;

  uint64_t& operator[](size_t parameter) { return words_[parameter]; }
  const uint64_t* data() const { return words_.data(); }

 private:
  std::vector<uint64_t> words_;
  std::vector<ScalarHandle> scalars_;
  std::vector<aclIntArray*> arrays_;
  std::vector<aclBoolArray*> flags_;
  std::vector<aclTensorList*> lists_;
  std::deque<std::string> texts_;
  std::vector<TensorHandle*> members_;
};

// The same call, for the tests of refusals. Its tensors hold zeros.
Call AsCall(const Row& row, const Values& values);

}  // namespace foothill::test
