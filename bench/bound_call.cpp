// Binds an operator's arguments beforehand, so that Python runs both phases and the synchronize in one call.
// ctypes would otherwise spend microseconds on converting them, which is longer than a small operator takes.
#include <algorithm>

#include "ops/table/row.h"

namespace {

struct BoundCall {
  const foothill::test::Row& row;
  void* workspace;
  std::vector<uint64_t> words;
};

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

// Each word is one argument of phase one, as Row has them. Null if the table has no such operator.
BoundCall* BindCall(const char* name, void* workspace, const uint64_t* words, size_t count) {
  const auto& rows = foothill::test::AllRows();
  const auto row = std::find_if(rows.begin(), rows.end(), [&](const auto& any) {
    return any.name == name && any.parameters.size() == count;
  });
  return row == rows.end() ? nullptr : new BoundCall{*row, workspace, {words, words + count}};
}

int RunBoundCall(const BoundCall* call) {
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  if (const int code = call->row.phase_one(call->words.data(), &size, &executor)) return code;
  if (const int code = call->row.phase_two(call->workspace, size, executor, nullptr)) return code;
  return aclrtSynchronizeStream(nullptr);
}

void FreeBoundCall(const BoundCall* call) { delete call; }

}  // extern "C"
#pragma GCC visibility pop
