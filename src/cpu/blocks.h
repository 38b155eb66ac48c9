// Shows a kernel any view as dense blocks of the one type that it computes in. So a kernel has one loop for
// each such type, whatever the strides and types of its tensors. Data that is already so is not copied.
#pragma once

#include "cpu/copy.h"
#include "runtime/plan.h"

namespace foothill::cpu {

// Room for the elements in hand. Several fit in the first-level cache.
struct alignas(kCacheLine) Block {
  static constexpr int64_t kBytes = 2048;

  std::byte bytes[kBytes];
};

template <class T>
inline constexpr int64_t kBlockLength = Block::kBytes / sizeof(T);

// Offsets and strides count the view's elements.
class BlockReader {
 public:
  BlockReader(const View& view, const Frame& frame, DType type)
      : data_(frame.Data(view)),
        width_(SizeOf(view.dtype)),
        converts_(view.dtype != type),
        copy_(view.dtype, type) {}

  bool InPlace(int64_t stride) const { return stride == 1 && !converts_; }

  void PrefetchBeyond(int64_t offset, int64_t stride, int64_t count) const {
    if (stride == 1) cpu::PrefetchBeyond(data_ + offset * width_, count * width_);
  }

  // The elements, where they lie or in `room`.
  template <class T = void>
  const T* Read(int64_t offset, int64_t stride, int64_t count, Block& room) const {
    const void* first = data_ + offset * width_;
    if (InPlace(stride)) return static_cast<const T*>(first);
    copy_(first, stride, room.bytes, 1, count);
    return reinterpret_cast<const T*>(room.bytes);
  }

 private:
  const std::byte* data_;
  int64_t width_;
  bool converts_;
  CopyRun copy_;
};

// After Stores::kStreaming, call FinishStores before the task ends.
class BlockWriter {
 public:
  BlockWriter(const View& view, const Frame& frame, DType type, Stores stores)
      : data_(frame.Data(view)),
        width_(SizeOf(view.dtype)),
        converts_(view.dtype != type),
        copy_(type, view.dtype, stores) {}

  Stores stores() const { return copy_.stores(); }

  // fill(elements) computes them.
  template <class T = void, class Fill>
  [[gnu::always_inline]] void Write(int64_t offset, int64_t stride, int64_t count, const Fill& fill) const {
    Block room;
    void* first = data_ + offset * width_;
    const bool staged = stride != 1 || converts_ || stores() == Stores::kStreaming;
    fill(static_cast<T*>(staged ? room.bytes : first));
    if (staged) copy_(room.bytes, 1, first, stride, count);
  }

 private:
  std::byte* data_;
  int64_t width_;
  bool converts_;
  CopyRun copy_;
};

// Streaming pays only for long runs, and not if the output's lines have just been read as an input's.
inline Stores StoresFor(const View& out, int64_t run, std::initializer_list<const View*> inputs,
                        const Frame& frame) {
  constexpr int64_t kShortestStreamedRun = 1024;
  int64_t bytes = out.Count() * SizeOf(out.dtype);
  for (const View* input : inputs) {
    if (frame.Data(*input) == frame.Data(out)) return Stores::kCached;
    const Extent extent = input->Bytes();
    bytes += std::min(extent.end - extent.begin, input->Count() * SizeOf(input->dtype));
  }
  return run * SizeOf(out.dtype) < kShortestStreamedRun ? Stores::kCached : StoresFor(bytes, 1);
}

}  // namespace foothill::cpu
