// An API call as the checker remembers it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/overlap.h"
#include "runtime/observer.h"
#include "tools/report/finding.h"

namespace foothill::check {

using report::CallStack;
using report::Finding;
using report::Severity;

// The elements that a call reads or writes through one argument. There is at least one.
struct Access {
  uintptr_t begin() const { return Address(buffer, view.Bytes().begin); }
  uintptr_t end() const { return Address(buffer, view.Bytes().end); }

  Name name;
  const void* buffer;
  View view;
  bool writes;
  bool reads = !writes;
  bool is_workspace = false;
};

struct Call : report::ApiCall {
  std::vector<Access> accesses = {};
  bool is_launch = false;
};

using SharedCall = std::shared_ptr<const Call>;

SharedCall LaunchCall(const Stream& stream, const Launch& launch);
SharedCall MemoryCall(const Stream* stream, const Transfer& transfer);
SharedCall MemoryCall(const Stream* stream, const Fill& fill);
SharedCall AllocationCall(size_t bytes, bool host);
SharedCall RegistrationCall(void* memory, size_t bytes);
SharedCall MappingCall(const char* name, void* address, size_t bytes);
SharedCall FreeCall(void* memory, bool host);

// `rows` runs of `width` bytes.
Access BytesAccess(const char* name, const void* first, size_t width, bool writes, size_t rows = 1,
                   size_t pitch = 0);

}  // namespace foothill::check
