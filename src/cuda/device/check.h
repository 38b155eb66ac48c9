#pragma once

#include <cuda_runtime_api.h>

#include "core/error.h"

namespace foothill::cuda {

inline void Check(cudaError_t status, const char* call) {
  if (status == cudaSuccess) return;
  static_cast<void>(cudaGetLastError());  // Clears it, so that the next kernel launch is not blamed.
  Fail(status == cudaErrorMemoryAllocation ? ACL_ERROR_RT_MEMORY_ALLOCATION : ACL_ERROR_RT_INTERNAL_ERROR,
       "{} failed with {}: {}", call, cudaGetErrorName(status), cudaGetErrorString(status));
}

// For destructors, which have nobody to tell. An error that matters is sticky, so the next call reports it.
inline void Discard(cudaError_t status) {
  if (status != cudaSuccess) static_cast<void>(cudaGetLastError());
}

// The answer of a query: whether the work has finished.
inline bool Finished(cudaError_t status, const char* call) {
  if (status == cudaErrorNotReady) {
    Discard(status);
    return false;
  }
  Check(status, call);
  return true;
}

// Set while one of the program's host functions runs, where CUDA forbids every call.
inline constinit thread_local bool in_host_function = false;

inline void RequireOutsideHostFunction() {
  if (in_host_function)
    Fail(ACL_ERROR_RT_PARAM_INVALID, "on CUDA, a host function cannot use streams, events or memory");
}

inline void UseDevice(int device) {
  RequireOutsideHostFunction();
  Check(cudaSetDevice(device), "cudaSetDevice");
}

}  // namespace foothill::cuda
