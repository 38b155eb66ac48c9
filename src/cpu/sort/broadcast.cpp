#include "cpu/sort/broadcast.h"

#include "core/layout.h"
#include "core/view_algebra.h"
#include "cpu/kernels.h"
#include "cpu/loops/copy.h"
#include "cpu/loops/shares.h"

namespace foothill::cpu::sort {
namespace {

bool RepeatsRows(const SortKernel& kernel, int axis) {
  return axis != kernel.axis && kernel.self.shape[axis] > 1 && kernel.self.strides[axis] == 0;
}

}  // namespace

SortKernel WithoutRepeatedRows(SortKernel kernel) {
  for (int axis = 0; axis < kernel.self.rank(); ++axis) {
    if (!RepeatsRows(kernel, axis)) continue;
    for (View* view : {&kernel.self, &kernel.values, &kernel.indices}) *view = Slice(*view, axis, 0, 1);
  }
  return kernel;
}

void FillRepeatedRows(const SortKernel& kernel, const Frame& frame) {
  const auto fill = [&](const View& whole, View done) {
    for (int axis = 0; axis < whole.rank(); ++axis) {
      if (!RepeatsRows(kernel, axis)) continue;
      const View first = done;
      done.shape[axis] = whole.shape[axis];
      done.strides[axis] = whole.strides[axis];
      const View rest = Slice(done, axis, 1, whole.shape[axis] - 1);
      Run(CopyKernel{Broadcast(first, rest.shape), rest}, frame);
    }
  };
  const SortKernel distinct = WithoutRepeatedRows(kernel);
  fill(kernel.indices, distinct.indices);
  if (kernel.with_values) fill(kernel.values, distinct.values);
}

void SortConstantRows(const SortKernel& kernel, const Frame& frame) {
  if (kernel.with_values)
    Run(CopyKernel{Slice(kernel.self, kernel.axis, 0, kernel.kept()), kernel.values}, frame);
  View places;
  places.strides[kernel.axis] = 1;
  const Nest<2> nest = MakeNest<2>(kernel.indices.shape, {&kernel.indices, &places}, Order::kMemory);
  const Offsets<2> steps = nest.inner().strides;
  const CopyRun copy(DType::kInt64, DType::kInt64);
  const auto write_run = [&](const Offsets<2>& at, int64_t count) {
    int64_t* indices = frame.Data<int64_t>(kernel.indices) + at[0];
    if (steps[1] == 0) return copy(&at[1], 0, indices, steps[0], count);
    for (int64_t i = 0, stride = steps[0], first = at[1]; i < count; ++i) indices[i * stride] = first + i;
  };
  ParallelShares(nest.count, kCacheLine, WorkersFor(0.4 * static_cast<double>(nest.count)),
                 [&](int64_t begin, int64_t end, int) { ForEachRun(nest, begin, end, write_run); });
}

}  // namespace foothill::cpu::sort
