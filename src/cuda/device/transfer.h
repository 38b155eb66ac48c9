// Copies and fills on a stream, for any mix of host and device memory.
#pragma once

#include <cuda_runtime_api.h>

#include <functional>

#include "runtime/backend.h"

namespace foothill::cuda {

void Enqueue(const Transfer& transfer, cudaStream_t stream);
void Enqueue(const Fill& fill, cudaStream_t stream);

// These wait for no queue, and return when they are done.
void RunNow(const Transfer& transfer);
void RunNow(const Fill& fill);

// `work` runs on a thread of CUDA's. It may not throw, or call CUDA.
void EnqueueOnHost(std::function<void()> work, cudaStream_t stream);

}  // namespace foothill::cuda
