// Executors under handles, and phase two.
#pragma once

#include <memory>

#include "plan/executor.h"

namespace foothill {

aclOpExecutor* AddExecutor(std::shared_ptr<Executor> executor);
std::shared_ptr<Executor> FindExecutor(const aclOpExecutor* handle);
void DestroyExecutor(const aclOpExecutor* handle);

// Phase two of the operator `name`.
void LaunchExecutor(const char* name, void* workspace, uint64_t workspace_size, const aclOpExecutor* handle,
                    aclrtStream stream);

}  // namespace foothill
