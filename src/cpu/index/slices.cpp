// Both kernels walk the tensor that has a slice for each index, beside the start of the other's fiber and the
// index itself. Where one index serves a whole run, the run is a copy. An index is compared once more as it
// is used, in case the program has changed it since it was checked.
#include "core/layout.h"
#include "cpu/index/indices.h"
#include "cpu/kernels.h"
#include "cpu/loops/copy.h"
#include "cpu/loops/shares.h"

namespace foothill::cpu {
namespace {

enum Walked { kListed, kIndexed, kIndex };

// `listed` has index's axes in the place of `indexed`'s one.
Nest<3> Walk(const View& listed, const View& indexed, const View& index, int axis) {
  View fibers;
  View choices;
  const int after = axis + index.rank();
  for (int i = 0; i < listed.rank(); ++i) {
    if (axis <= i && i < after) {
      choices.strides[i] = index.strides[i - axis];
    } else {
      fibers.strides[i] = indexed.strides[i < axis ? i : i - index.rank() + 1];
    }
  }
  return MakeNest<3>(listed.shape, {&listed, &fibers, &choices}, Order::kMemory);
}

double Nanoseconds(const View& listed, const View& index) {
  return 0.08 * static_cast<double>(listed.Count()) * static_cast<double>(SizeOf(listed.dtype)) +
         5 * static_cast<double>(index.Count());
}

// Calls visit(elements' zero, indices).
template <class Visit>
void VisitWidthAndIndex(DType type, const View& index, const Frame& frame, const Visit& visit) {
  VisitTypeIn<uint8_t, uint16_t, uint32_t, uint64_t, Complex<float>, Complex<double>>(
      BitsOf(type), [&](auto zero) {
        index.dtype == DType::kInt32 ? visit(zero, frame.Data<const int32_t>(index))
                                     : visit(zero, frame.Data<const int64_t>(index));
      });
}

template <class T, class Index>
void Take(const TakeSlicesKernel& kernel, const Frame& frame, const Index* indices) {
  const Nest<3> nest = Walk(kernel.out, kernel.self, kernel.index, kernel.axis);
  const Offsets<3> steps = nest.inner().strides;
  const auto size = static_cast<uint64_t>(kernel.self.shape[kernel.axis]);
  const int64_t stride = kernel.self.strides[kernel.axis];
  const T* self = frame.Data<const T>(kernel.self);
  const CopyRun copy(kernel.self.dtype, kernel.out.dtype);
  const auto take_run = [&](const Offsets<3>& at, int64_t count) {
    std::byte* out = frame.Data(kernel.out) + at[kListed] * copy.to_width();
    const T zero = {};
    const auto find = [&](int64_t i) {
      const int64_t index = indices[at[kIndex] + i * steps[kIndex]];
      return static_cast<uint64_t>(index) < size ? self + at[kIndexed] + i * steps[kIndexed] + index * stride
                                                 : &zero;
    };
    if (steps[kIndex] == 0) {
      const T* first = find(0);
      return copy(first, first == &zero ? 0 : steps[kIndexed], out, steps[kListed], count);
    }
    constexpr int64_t kBatch = 256;
    T picked[kBatch];
    for (int64_t first = 0; first < count; first += kBatch) {
      const int64_t some = std::min(kBatch, count - first);
      for (int64_t i = 0; i < some; ++i) picked[i] = *find(first + i);
      copy(picked, 1, out + first * steps[kListed] * copy.to_width(), steps[kListed], some);
    }
  };
  ParallelShares(nest.count, kCacheLine, WorkersFor(NeedsOf(kernel).nanoseconds),
                 [&](int64_t begin, int64_t end, int) { ForEachRun(nest, begin, end, take_run); });
}

// Every loop runs forward, so a later index lands later. Threads share the targets, not the sources, to keep
// that.
template <class T, class Index>
void Put(const PutSlicesKernel& kernel, const Frame& frame, const Index* indices) {
  const Nest<3> nest = Walk(kernel.source, kernel.out, kernel.index, kernel.axis);
  const Offsets<3> steps = nest.inner().strides;
  const auto size = static_cast<uint64_t>(kernel.out.shape[kernel.axis]);
  const int64_t stride = kernel.out.strides[kernel.axis];
  const CopyRun copy(kernel.out.dtype, kernel.out.dtype);
  const bool by_runs = steps[kIndex] == 0 && steps[kIndexed] != 0;
  const int workers =
      by_runs && nest.inner().size >= kCacheLine ? WorkersFor(NeedsOf(kernel).nanoseconds) : 1;
  ParallelFor(workers, workers, [&](int64_t share, int) {
    ForEachRun(nest, 0, nest.count, [&](const Offsets<3>& at, int64_t count) {
      const T* source = frame.Data<const T>(kernel.source) + at[kListed];
      T* out = frame.Data<T>(kernel.out) + at[kIndexed];
      for (int64_t i = 0; i < (by_runs ? 1 : count); ++i) {
        const int64_t index = indices[at[kIndex] + i * steps[kIndex]];
        if (static_cast<uint64_t>(index) >= size) continue;
        if (!by_runs) {
          out[i * steps[kIndexed] + index * stride] = source[i * steps[kListed]];
        } else if (index % workers == share) {
          copy(source, steps[kListed], out + index * stride, steps[kIndexed], count);
        }
      }
    });
  });
}

}  // namespace

Needs NeedsOf(const TakeSlicesKernel& kernel) {
  return {.nanoseconds = Nanoseconds(kernel.out, kernel.index)};
}

void Run(const TakeSlicesKernel& kernel, const Frame& frame) {
  const IndexRange range = kernel.Range();
  CheckIndices(kernel.index, frame, range);
  if (frame.warnings && range.may_be_none && !AreInRange(kernel.index, frame, {range.axis, range.size})) {
    frame.warnings->Warn({"index -1", "index holds -1, which gives zeros here; a chip does not promise that",
                          "keep each index within its axis"});
  }
  VisitWidthAndIndex(kernel.self.dtype, kernel.index, frame,
                     [&]<class T>(T /*zero*/, const auto* indices) { Take<T>(kernel, frame, indices); });
}

Needs NeedsOf(const PutSlicesKernel& kernel) {
  return {.nanoseconds = Nanoseconds(kernel.source, kernel.index)};
}

void Run(const PutSlicesKernel& kernel, const Frame& frame) {
  CheckIndices(kernel.index, frame, {kernel.axis, kernel.out.shape[kernel.axis]});
  VisitWidthAndIndex(kernel.out.dtype, kernel.index, frame,
                     [&]<class T>(T /*zero*/, const auto* indices) { Put<T>(kernel, frame, indices); });
}

}  // namespace foothill::cpu
