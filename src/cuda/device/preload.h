// CUDA loads a kernel at its first launch, and may wait for every stream to do so. A launch must not wait,
// so this module's kernels are loaded when a device is first used.
#pragma once

namespace foothill::cuda {

// Called while the module is being loaded. Returns true, for initialising a static.
bool RegisterKernel(const void* function);

// CUB's kernels have no names to register, so this loads them by sorting.
void PreloadRadixSorts();

// Loads them all on the current device.
void PreloadKernels();

}  // namespace foothill::cuda
