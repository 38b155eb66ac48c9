#include "cpu/loops/blocks.h"

namespace foothill::cpu {
namespace {

bool IsOneRun(const Block& block) { return block.rows == 1 || block.pitch == block.count * block.stride; }

// Whether the block's columns are dense, and it still fits in a BlockBuffer as elements of this width.
bool IsTransposed(const Block& block, int64_t width) {
  return block.pitch == 1 && block.rows * block.count * width <= BlockBuffer::kBytes;
}

}  // namespace

void BlockReader::Fetch(const Block& block, BlockBuffer& buffer) const {
  const std::byte* first = First(block);
  const int64_t width = copy_.from_width();
  if (block.count == 1) return copy_(first, block.pitch, buffer.bytes, 1, block.rows);
  if (IsOneRun(block)) return copy_(first, block.stride, buffer.bytes, 1, block.rows * block.count);
  if (IsTransposed(block, width)) {
    BlockBuffer turned;
    Transpose(width, first, {block.stride, 1}, block.count, block.rows,
              copy_.converts() ? turned.bytes : buffer.bytes, block.count);
    if (copy_.converts()) copy_(turned.bytes, 1, buffer.bytes, 1, block.rows * block.count);
    return;
  }
  for (int64_t row = 0; row < block.rows; ++row) {
    copy_(first + row * block.pitch * width, block.stride,
          buffer.bytes + row * block.count * copy_.to_width(), 1, block.count);
  }
}

void BlockWriter::Deliver(const BlockBuffer& buffer, const Block& block) const {
  std::byte* first = First(block);
  const int64_t width = copy_.to_width();
  if (IsOneRun(block)) return copy_(buffer.bytes, 1, first, block.stride, block.rows * block.count);
  if (IsTransposed(block, width) && stores() == Stores::kCached) {
    BlockBuffer converted;
    if (copy_.converts()) copy_(buffer.bytes, 1, converted.bytes, 1, block.rows * block.count);
    return Transpose(width, copy_.converts() ? converted.bytes : buffer.bytes, {block.count, 1}, block.rows,
                     block.count, first, block.stride);
  }
  for (int64_t row = 0; row < block.rows; ++row) {
    copy_(buffer.bytes + row * block.count * copy_.from_width(), 1, first + row * block.pitch * width,
          block.stride, block.count);
  }
}

Stores StoresForOutput(const View& out, int64_t run, std::initializer_list<const View*> inputs,
                       const Frame& frame) {
  if (run * SizeOf(out.dtype) < kShortestStreamedRun) return Stores::kCached;
  const auto bytes_of = [](const View& view) {
    return static_cast<double>(view.Unbroadcast().Count()) * static_cast<double>(SizeOf(view.dtype));
  };
  double bytes = bytes_of(out);
  for (const View* input : inputs) {
    if (frame.Data(*input) == frame.Data(out)) return Stores::kCached;
    bytes += bytes_of(*input);
  }
  return bytes >= kStreamedBytes ? Stores::kStreaming : Stores::kCached;
}

}  // namespace foothill::cpu
