// Two passes over chunks of the mask: one counts, so that the other knows where each chunk's results go.
#include <numeric>

#include "core/layout.h"
#include "cpu/device/thread_pool.h"
#include "cpu/kernels.h"

namespace foothill::cpu {
namespace {

enum Walked { kMask, kSource };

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
      ForEachOf(chunk,
                [&](int64_t /*position*/, int64_t /*source*/, bool is_true) { count += is_true ? 1 : 0; });
      starts_[chunk + 1] = count;
    });
    std::partial_sum(starts_, starts_ + chunks_ + 1, starts_);
  }

  int64_t found() const { return starts_[chunks_]; }

  template <class T>
  void WriteElements() const {
    const T* source = frame_.Data<const T>(kernel_.source);
    ForEachTrue([&](int64_t place, int64_t /*position*/, int64_t offset) { At<T>(place) = source[offset]; });
    ZeroFrom<T>(found());
  }

  void WriteCoordinates(bool by_axis) const {
    const Shape& shape = kernel_.mask.shape;
    ForEachTrue([&](int64_t place, int64_t position, int64_t /*source*/) {
      for (int axis = shape.rank - 1; axis >= 0; position /= shape[axis--])
        At<int64_t>(by_axis ? axis * found() + place : place * shape.rank + axis) = position % shape[axis];
    });
    ZeroFrom<int64_t>(found() * shape.rank);
  }

 private:
  static constexpr int64_t kMostChunks = 256;

  template <class T>
  T& At(int64_t place) const {
    return frame_.Data<T>(kernel_.out)[place * kernel_.out.strides[0]];
  }

  template <class T>
  void ZeroFrom(int64_t first) const {
    for (int64_t place = first, end = kernel_.out.Count(); place < end; ++place) At<T>(place) = {};
  }

  // Calls visit(row-major position, offset in the source, whether it is true).
  template <class Visit>
  void ForEachOf(int64_t chunk, const Visit& visit) const {
    const auto* mask = frame_.Data<const uint8_t>(kernel_.mask);
    int64_t position = chunk * chunk_length_;
    ForEach(nest_, position, std::min(nest_.count, position + chunk_length_),
            [&](const Offsets<2>& at) { visit(position++, at[kSource], mask[at[kMask]] != 0); });
  }

  // A chunk keeps to its own places, even if the program has changed the mask since it was counted.
  template <class Visit>
  void ForEachTrue(const Visit& visit) const {
    ParallelFor(chunks_, workers_, [&](int64_t chunk, int) {
      int64_t place = starts_[chunk];
      ForEachOf(chunk, [&](int64_t position, int64_t source, bool is_true) {
        if (is_true && place < starts_[chunk + 1]) visit(place++, position, source);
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
