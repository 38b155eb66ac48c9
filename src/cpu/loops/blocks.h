// Shows a kernel any view as dense blocks of the one type that it computes in. So a kernel has one loop for
// each such type, whatever the strides and types of its tensors. Data that is already so is not copied.
#pragma once

#include "cpu/loops/copy.h"
#include "plan/plan.h"

namespace foothill::cpu {

// Room for the elements in hand. One for each operand fits in the first-level cache.
struct alignas(kCacheLine) BlockBuffer {
  static constexpr int64_t kBytes = 8192;

  std::byte bytes[kBytes];
};

// Some rows of a view, counted in its elements. They fit in a BlockBuffer.
struct Block {
  int64_t offset;
  int64_t count;  // In each row.
  int64_t stride;
  int64_t rows = 1;
  int64_t pitch = 0;  // From row to row.
};

// A block as a kernel sees it: each row is dense.
template <class Void>
struct DenseRows {
  template <class T>
  auto* Row(int64_t row) const {
    return static_cast<std::conditional_t<std::is_const_v<Void>, const T, T>*>(first) + row * pitch;
  }

  Void* first;
  int64_t pitch;
};
using RowsIn = DenseRows<const void>;
using RowsOut = DenseRows<void>;

class BlockReader {
 public:
  BlockReader(const std::byte* data, DType stored, DType type) : data_(data), copy_(stored, type) {}
  BlockReader(const View& view, const Frame& frame, DType type)
      : BlockReader(frame.Data(view), view.dtype, type) {}

  bool InPlace(int64_t stride) const { return stride == 1 && !copy_.converts(); }

  // The elements, where they lie or in `buffer`.
  RowsIn Read(const Block& block, BlockBuffer& buffer) const {
    if (InPlace(block.stride)) return {First(block), block.pitch};
    Fetch(block, buffer);
    return {buffer.bytes, block.count};
  }

  // Copies them there, row after row with no gaps.
  void Fetch(const Block& block, BlockBuffer& buffer) const;

 private:
  const std::byte* First(const Block& block) const { return data_ + block.offset * copy_.from_width(); }

  const std::byte* data_;
  CopyRun copy_;
};

// After Stores::kStreaming, call FinishStores before the task ends.
class BlockWriter {
 public:
  BlockWriter(std::byte* data, DType stored, DType type, Stores stores)
      : data_(data), copy_(type, stored, stores) {}
  BlockWriter(const View& view, const Frame& frame, DType type, Stores stores)
      : BlockWriter(frame.Data(view), view.dtype, type, stores) {}

  Stores stores() const { return copy_.stores(); }

  bool InPlace(int64_t stride) const {
    return stride == 1 && !copy_.converts() && stores() == Stores::kCached;
  }

  // fill(RowsOut) computes the elements.
  template <class Fill>
  [[gnu::always_inline]] void Write(const Block& block, const Fill& fill) const {
    BlockBuffer buffer;
    const bool in_place = InPlace(block.stride);
    fill(in_place ? RowsOut{First(block), block.pitch} : RowsOut{buffer.bytes, block.count});
    if (!in_place) Deliver(buffer, block);
  }

  // Copies them from there, where they lie row after row with no gaps.
  void Deliver(const BlockBuffer& buffer, const Block& block) const;

 private:
  std::byte* First(const Block& block) const { return data_ + block.offset * copy_.to_width(); }

  std::byte* data_;
  CopyRun copy_;
};

inline constexpr int64_t kShortestStreamedRun = 1024;  // In bytes.

// Streaming pays only for long runs, and not if the output's lines have just been read as an input's.
Stores StoresForOutput(const View& out, int64_t run, std::initializer_list<const View*> inputs,
                       const Frame& frame);

}  // namespace foothill::cpu
