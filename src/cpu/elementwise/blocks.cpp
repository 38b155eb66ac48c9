#include <optional>

#include "cpu/elementwise/bound_kernel.h"
#include "cpu/loops/tiles.h"

namespace foothill::cpu::elementwise {
namespace {

// Reads an input as `type`, by way of the type that its values must pass through.
class InputReader {
 public:
  InputReader(std::byte* data, const Place& place, DType type)
      : reader_(data, place.dtype, place.through != place.dtype ? place.through : type),
        width_(SizeOf(type)) {
    if (place.through != place.dtype) onward_.emplace(place.through, type);
  }

  // With `packs`, the rows follow each other in the buffer.
  LoopRows::Rows Read(const Block& block, bool packs, BlockBuffer& buffer) const {
    if (!onward_ && !packs) {
      const RowsIn rows = reader_.Read(block, buffer);
      return {static_cast<std::byte*>(const_cast<void*>(rows.first)), rows.pitch * width_, false};
    }
    onward_ ? FetchThrough(block, buffer) : reader_.Fetch(block, buffer);
    return {buffer.bytes, block.count * width_, false};
  }

 private:
  [[gnu::noinline]] void FetchThrough(const Block& block, BlockBuffer& buffer) const {
    BlockBuffer passing;
    reader_.Fetch(block, passing);
    (*onward_)(passing.bytes, 1, buffer.bytes, 1, block.rows * block.count);
  }

  BlockReader reader_;
  std::optional<CopyRun> onward_;
  int64_t width_;
};

// Writes results of `type` to an output, likewise.
class OutputWriter {
 public:
  OutputWriter(std::byte* data, const Place& place, DType type, Stores stores)
      : data_(data),
        writer_(data, place.dtype, place.through != place.dtype ? place.through : type, stores),
        width_(SizeOf(type)) {
    if (place.through != place.dtype) inward_.emplace(type, place.through);
  }

  // Where the loop is to put the block.
  LoopRows::Rows Target(const Block& block, bool packs, BlockBuffer& buffer) const {
    if (inward_ || packs || !writer_.InPlace(block.stride))
      return {buffer.bytes, block.count * width_, false};
    return {data_ + block.offset * width_, block.pitch * width_, false};
  }

  void Deliver(const BlockBuffer& buffer, const Block& block) const {
    inward_ ? DeliverThrough(buffer, block) : writer_.Deliver(buffer, block);
  }

 private:
  [[gnu::noinline]] void DeliverThrough(const BlockBuffer& buffer, const Block& block) const {
    BlockBuffer passing;
    (*inward_)(buffer.bytes, 1, passing.bytes, 1, block.rows * block.count);
    writer_.Deliver(passing, block);
  }

  std::byte* data_;
  BlockWriter writer_;
  std::optional<CopyRun> inward_;
  int64_t width_;
};

class BlockFeeder {
 public:
  explicit BlockFeeder(const BoundKernel& bound) : bound_(bound), stores_(bound.ChooseStores()) {
    for (const int operand : bound.Tensors()) {
      const Place& place = bound.kernel.places[operand];
      if (operand < kFirstInput) {
        writers_[operand].emplace(bound.data[operand], place, bound.RowType(operand), stores_);
      } else {
        dense_[operand - kFirstInput].emplace(bound.data[operand], place, bound.RowType(operand));
        repeated_[operand - kFirstInput].emplace(bound.data[operand], place, bound.kernel.TypeOf(operand));
      }
    }
  }

  void Feed(int workers) const {
    // Room for the type that is computed in, and for a half type that values pass through.
    const int64_t widest = std::max<int64_t>(SizeOf(bound_.kernel.type), sizeof(Float16));
    ForEachBlock(bound_.kernel.nest, widest, workers, stores_, [&](const Blocks& blocks) {
      constexpr int64_t kFewestStepsInPlace = 4;
      const int64_t count = blocks[0].count;
      const int64_t whole = count & -bound_.loop.step;
      if (whole == count) return FeedColumns(blocks, 0, count, /*packs=*/false);
      const int64_t in_place = whole >= kFewestStepsInPlace * bound_.loop.step ? whole : 0;
      if (in_place > 0) FeedColumns(blocks, 0, in_place, /*packs=*/false);
      FeedColumns(blocks, in_place, count - in_place, /*packs=*/true);
    });
  }

 private:
  using Blocks = std::array<Block, kOperands>;

  // Rows that are no whole number of steps are packed into one, which is padded.
  void FeedColumns(Blocks blocks, int64_t first, int64_t count, bool packs) const {
    BlockBuffer buffers[kOperands];
    const int64_t elements = blocks[0].rows * count;
    LoopRows rows = {};
    bound_.SetScalars(rows);
    rows.rows = packs ? 1 : blocks[0].rows;
    rows.count = packs ? RoundUp(elements, bound_.loop.step) : count;
    for (const int operand : bound_.Tensors()) {
      Block& block = blocks[operand];
      BlockBuffer& buffer = buffers[operand];
      block.offset += first * block.stride;
      block.count = count;
      if (operand < kFirstInput) {
        rows.operands[operand] = writers_[operand]->Target(block, packs, buffer);
      } else if (block.stride == 0 && (!packs || block.pitch == 0)) {
        const Block column = {block.offset, 1, 1, rows.rows, block.pitch};
        rows.operands[operand] = repeated_[operand - kFirstInput]->Read(column, /*packs=*/false, buffer);
        rows.operands[operand].repeats = true;
      } else {
        rows.operands[operand] = dense_[operand - kFirstInput]->Read(block, packs, buffer);
        const int64_t width = SizeOf(bound_.RowType(operand));
        if (packs) std::memset(buffer.bytes + elements * width, 0, (rows.count - elements) * width);
      }
    }
    bound_.loop.run(bound_.kernel, rows);
    for (int output = 0; output < bound_.kernel.operation.outputs; ++output) {
      if (rows.operands[output].first == buffers[output].bytes)
        writers_[output]->Deliver(buffers[output], blocks[output]);
    }
  }

  const BoundKernel& bound_;
  Stores stores_;
  std::optional<OutputWriter> writers_[ElementwiseKernel::kMostOutputs];
  std::optional<InputReader> dense_[ElementwiseKernel::kMostInputs];
  std::optional<InputReader> repeated_[ElementwiseKernel::kMostInputs];
};

}  // namespace

void FeedBlocks(const BoundKernel& bound, int workers) { BlockFeeder(bound).Feed(workers); }

}  // namespace foothill::cpu::elementwise
