// Threads share the fibers, and every loop runs forward, so each element meets its updates in one order. An
// index is compared once more as it is used, in case the program has changed it since it was checked.
#include "core/layout.h"
#include "core/view_algebra.h"
#include "cpu/device/thread_pool.h"
#include "cpu/index/indices.h"
#include "cpu/kernels.h"

namespace foothill::cpu {
namespace {

enum Walked { kSource, kIndex, kFiber };

template <Reduce kReduce, class T, class Index>
void Put(const PutKernel& kernel, const Frame& frame) {
  View fibers = kernel.out;
  const int64_t stride = std::exchange(fibers.strides[kernel.axis], 0);
  const auto size = static_cast<uint64_t>(fibers.shape[kernel.axis]);
  const Nest<3> nest =
      MakeNest<3>(kernel.source.shape, {&kernel.source, &kernel.index, &fibers}, Order::kMemory);
  const Offsets<3> steps = nest.inner().strides;
  ForEachRun(nest, 0, nest.count, [&](const Offsets<3>& at, int64_t count) {
    const T* source = frame.Data<const T>(kernel.source) + at[kSource];
    const Index* indices = frame.Data<const Index>(kernel.index) + at[kIndex];
    T* out = frame.Data<T>(fibers) + at[kFiber];
    // A dense row under one index, as in an embedding's gradient, is a loop that the compiler can vectorise.
    if (const int64_t index = *indices; steps == Offsets<3>{1, 0, 1} && static_cast<uint64_t>(index) < size) {
      out += index * stride;
      for (int64_t i = 0; i < count; ++i) out[i] = Combine<kReduce>(out[i], source[i]);
      return;
    }
    for (int64_t i = 0; i < count; ++i) {
      const int64_t index = indices[i * steps[kIndex]];
      if (static_cast<uint64_t>(index) >= size) continue;
      T& element = out[i * steps[kFiber] + index * stride];
      element = Combine<kReduce>(element, source[i * steps[kSource]]);
    }
  });
}

template <class Index>
void PutWith(const PutKernel& kernel, const Frame& frame) {
  if (kernel.reduce == Reduce::kReplace) {
    return VisitTypeIn<uint8_t, uint16_t, uint32_t, uint64_t, Complex<float>, Complex<double>>(
        BitsOf(kernel.out.dtype),
        [&]<class T>(T /*zero*/) { Put<Reduce::kReplace, T, Index>(kernel, frame); });
  }
  VisitTypeIn<float, double, int64_t>(kernel.out.dtype, [&]<class T>(T /*zero*/) {
    kernel.reduce == Reduce::kAdd ? Put<Reduce::kAdd, T, Index>(kernel, frame)
                                  : Put<Reduce::kMultiply, T, Index>(kernel, frame);
  });
}

}  // namespace

Needs NeedsOf(const PutKernel& kernel) { return {.nanoseconds = static_cast<double>(kernel.source.Count())}; }

void Run(const PutKernel& kernel, const Frame& frame) {
  CheckIndices(kernel.index, frame, {kernel.axis, kernel.out.shape[kernel.axis]});
  const Shape others = kernel.source.shape.With(kernel.axis, 1);
  const auto cut = static_cast<int>(std::ranges::max_element(others.Span()) - others.Span().begin());
  const int shares =
      static_cast<int>(std::min<int64_t>(WorkersFor(NeedsOf(kernel).nanoseconds), others[cut]));
  ParallelFor(shares, shares, [&](int64_t share, int) {
    PutKernel part = kernel;
    const int64_t length = CeilDiv(others[cut], shares);
    const int64_t count = std::min(length, others[cut] - share * length);
    if (count <= 0) return;
    for (View* view : {&part.source, &part.index, &part.out}) {
      if (shares > 1) *view = Slice(*view, cut, share * length, count);
    }
    part.index.dtype == DType::kInt32 ? PutWith<int32_t>(part, frame) : PutWith<int64_t>(part, frame);
  });
}

}  // namespace foothill::cpu
