#include "counted_calls.h"

#include <utility>

#include "acl/acl.h"
#include "aclnn/acl_meta.h"

namespace {

CallCounts counts;

}  // namespace

CallCounts TakeCallCounts() { return std::exchange(counts, {}); }

// NOLINTBEGIN(bugprone-macro-parentheses)
#define COUNT(Result, name, parameters, arguments)      \
  Result Real##name parameters asm("__real_" #name);    \
  Result Counted##name parameters asm("__wrap_" #name); \
  Result Counted##name parameters {                     \
    ++counts[#name];                                    \
    return Real##name arguments;                        \
  }
// NOLINTEND(bugprone-macro-parentheses)

COUNT(aclError, aclrtMalloc, (void** memory, size_t bytes, aclrtMemMallocPolicy policy),
      (memory, bytes, policy))
COUNT(aclError, aclrtMallocHost, (void** memory, size_t bytes), (memory, bytes))
COUNT(aclError, aclrtSynchronizeDevice, (), ())
COUNT(aclError, aclrtSynchronizeEvent, (aclrtEvent event), (event))
COUNT(aclError, aclrtSynchronizeStream, (aclrtStream stream), (stream))
COUNT(aclnnStatus, aclSetAclOpExecutorRepeatable, (aclOpExecutor * executor), (executor))
