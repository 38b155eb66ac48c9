// Two passes over chunks of the mask: one counts, so that the other knows where each chunk's results go.
#include <numeric>

#include "core/layout.h"
#include "core/view_algebra.h"
#include "cpu/device/thread_pool.h"
#include "cpu/kernels.h"
#include "cpu/loops/copy.h"

namespace foothill::cpu {
namespace {

enum Walked { kMask, kSource };

// Neighbouring elements of the mask.
struct Batch {
  static constexpr int kLongest = 240;  // So that a byte holds a count or a place.

  int CountTrue() const {
    uint8_t total = 0;
    for (int i = 0; i < count; ++i) total += mask[i] != 0 ? 1 : 0;
    return total;
  }

  // It has no branch, which a random mask would make unforeseeable.
  int ListTrue(uint8_t* places) const {
    int listed = 0;
#pragma GCC unroll 4
    for (int i = 0; i < count; ++i) {
      places[listed] = i;
      listed += mask[i] != 0 ? 1 : 0;
    }
    return listed;
  }

  const uint8_t* mask;
  int count;
  int64_t position;  // Row-major, of the first.
  int64_t source;    // Its offset there.
};

class Packer {
 public:
  Packer(const PackKernel& kernel, const Frame& frame)
      : kernel_(kernel),
        frame_(frame),
        nest_(MakeNest<2>(kernel.mask.shape, {&kernel.mask, &kernel.source}, Order::kLogical)),
        chunk_length_(RoundUp(CeilDiv(nest_.count, kMostChunks), 4096)),
        chunks_(CeilDiv(nest_.count, chunk_length_)),
        workers_(WorkersFor(NeedsOf(kernel).nanoseconds)) {
    ParallelFor(chunks_, workers_, [&](int64_t chunk, int) {
      int64_t count = 0;
      ForEachBatch(chunk, [&](const Batch& batch) { count += batch.CountTrue(); });
      starts_[chunk + 1] = count;
    });
    std::partial_sum(starts_, starts_ + chunks_ + 1, starts_);
  }

  int64_t found() const { return starts_[chunks_]; }

  template <class T>
  void WriteElements() const {
    const T* source = frame_.Data<const T>(kernel_.source);
    ForEachTrue(
        [source, out = frame_.Data<T>(kernel_.out), stride = kernel_.out.strides[0]](
            int64_t place, int64_t /*position*/, int64_t offset) { out[place * stride] = source[offset]; });
    ZeroFrom(found());
  }

  void WriteCoordinates(bool by_axis) const {
    const Shape& shape = kernel_.mask.shape;
    ForEachTrue([&](int64_t place, int64_t position, int64_t /*source*/) {
      for (int axis = shape.rank - 1; axis >= 0; position /= shape[axis--])
        At<int64_t>(by_axis ? axis * found() + place : place * shape.rank + axis) = position % shape[axis];
    });
    ZeroFrom(found() * shape.rank);
  }

 private:
  static constexpr int64_t kMostChunks = 256;

  template <class T>
  T& At(int64_t place) const {
    return frame_.Data<T>(kernel_.out)[place * kernel_.out.strides[0]];
  }

  void ZeroFrom(int64_t first) const {
    const View rest = Slice(kernel_.out, 0, first, kernel_.out.Count() - first);
    const Complex<double> zero = {};
    if (rest.Count() > 0)
      CopyRun(rest.dtype, rest.dtype)(&zero, 0, frame_.Data(rest), rest.strides[0], rest.Count());
  }

  template <class Visit>
  void ForEachBatch(int64_t chunk, const Visit& visit) const {
    const Offsets<2> steps = nest_.inner().strides;
    int64_t position = chunk * chunk_length_;
    const auto visit_run = [&](const Offsets<2>& at, int64_t length) {
      for (int64_t first = 0; first < length; first += Batch::kLongest) {
        const auto count = static_cast<int>(std::min<int64_t>(Batch::kLongest, length - first));
        const uint8_t* mask = frame_.Data<const uint8_t>(kernel_.mask) + at[kMask] + first * steps[kMask];
        uint8_t dense[Batch::kLongest];
        for (int i = 0; steps[kMask] != 1 && i < count; ++i) dense[i] = mask[i * steps[kMask]];
        visit(Batch{steps[kMask] == 1 ? mask : dense, count, position + first,
                    at[kSource] + first * steps[kSource]});
      }
      position += length;
    };
    ForEachRun(nest_, position, std::min(nest_.count, position + chunk_length_), visit_run);
  }

  // Calls visit(place in the output, row-major position, offset in the source). A chunk keeps to its own
  // places, even if the program has changed the mask since it was counted.
  template <class Visit>
  void ForEachTrue(const Visit& visit) const {
    const int64_t step = nest_.inner().strides[kSource];
    ParallelFor(chunks_, workers_, [&](int64_t chunk, int) {
      int64_t place = starts_[chunk];
      ForEachBatch(chunk, [&](const Batch batch) {
        uint8_t listed[Batch::kLongest];
        const int64_t first = place;
        const int64_t count = std::min<int64_t>(batch.ListTrue(listed), starts_[chunk + 1] - first);
        for (int64_t i = 0; i < count; ++i)
          visit(first + i, batch.position + listed[i], batch.source + listed[i] * step);
        place += count;
      });
    });
  }

  const PackKernel& kernel_;
  const Frame& frame_;
  Nest<2> nest_;
  int64_t chunk_length_;
  int64_t chunks_;
  int workers_;
  int64_t starts_[kMostChunks + 1] = {};
};

}  // namespace

Needs NeedsOf(const PackKernel& kernel) {
  return {.nanoseconds =
              static_cast<double>(kernel.mask.Count()) + 2 * static_cast<double>(kernel.out.Count())};
}

void Run(const PackKernel& kernel, const Frame& frame) {
  const Packer packer(kernel, frame);
  if (kernel.result == PackKernel::Result::kElements) {
    VisitTypeIn<uint8_t, uint16_t, uint32_t, uint64_t, Complex<float>, Complex<double>>(
        BitsOf(kernel.out.dtype), [&]<class T>(T /*zero*/) { packer.WriteElements<T>(); });
  } else {
    packer.WriteCoordinates(kernel.result == PackKernel::Result::kCoordinatesByAxis);
  }
  for (const auto& [found, axis] : kernel.listeners) {
    if (found == nullptr) continue;
    found->axis = axis;
    found->length = packer.found() / kernel.slice_size;
  }
}

}  // namespace foothill::cpu
