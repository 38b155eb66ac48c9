#pragma once

#include "core/layout.h"
#include "cuda/loops/elements.h"

namespace foothill::cuda {

template <class Op, class Types>
struct ApplyOperation {
  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    const Offsets<3> at = nest.At(item);
    out.Store(at[0], operation(first.Load<typename Types::First>(at[1]),
                               second.Load<typename Types::Second>(at[2])));
  }

  Op operation;
  Elements out, first, second;
  Nest<3> nest;
};

template <class Gpu>
int64_t ScratchBytes(const ElementwiseKernel& /*kernel*/) {
  return 0;
}

template <class Gpu>
void Enqueue(const Gpu& gpu, const ElementwiseKernel& kernel, const Frame& frame) {
  const auto nest =
      MakeNest<3>(kernel.out.shape, {&kernel.out, &kernel.first, &kernel.second}, Order::kMemory);
  VisitOperation(kernel, [&]<class Op, class Types>(const Op& operation, Types) {
    gpu.Launch(nest.count,
               ApplyOperation<Op, Types>{
                   operation, {kernel.out, frame}, {kernel.first, frame}, {kernel.second, frame}, nest});
  });
}

}  // namespace foothill::cuda
