#include "cpu/device/thread_pool.h"
#include "cpu/elementwise/bound_kernel.h"
#include "cpu/kernels.h"

namespace foothill::cpu {

Needs NeedsOf(const ElementwiseKernel& kernel) {
  const double each =
      (0.4 + kernel.operation.cost) * static_cast<double>(SizeOf(kernel.type)) / sizeof(float);
  return {.nanoseconds = each * static_cast<double>(kernel.nest.count)};
}

void Run(const ElementwiseKernel& kernel, const Frame& frame) {
  const elementwise::BoundKernel bound(kernel, frame);
  const int workers = WorkersFor(NeedsOf(kernel).nanoseconds);
  SuitsRuns(bound) ? FeedRuns(bound, workers) : FeedBlocks(bound, workers);
}

}  // namespace foothill::cpu
