// A task takes a block of queries through the keys, a block at a time, so no more scores exist than one pair
// of blocks has. docs/kernels/matmul.md says more.
#include <cmath>

#include "core/arena.h"
#include "cpu/attention/scores.h"
#include "cpu/device/thread_pool.h"
#include "cpu/kernels.h"
#include "cpu/matmul/tile.h"

namespace foothill::cpu {
namespace {

using namespace attention;
using Operand = AttentionKernel::Operand;

constexpr int64_t kEnoughTasks = 16;

// A *row* is a query of one head. The heads that share a key head are neighbouring rows, so each key is read
// once for them all. None of this depends on the threads.
struct Geometry {
  explicit Geometry(const AttentionKernel& kernel)
      : group(kernel.heads / kernel.key_heads),
        rows(kernel.queries * group),
        block_rows(std::min(rows, kMostRows)),
        row_blocks(CeilDiv(rows, block_rows)),
        blocks(kernel.batch * kernel.key_heads * row_blocks),
        // With few blocks, as when a model generates, each takes its keys in several parts.
        part_keys(RoundUp(CeilDiv(kernel.keys, CeilDiv(kEnoughTasks, blocks)), kMostKeys)),
        parts(CeilDiv(kernel.keys, part_keys)),
        score_pitch(RoundUp(std::min(kernel.keys, kMostKeys), RunningSoftmax::kGrain)),
        nanoseconds(
            static_cast<double>(kernel.batch * kernel.key_heads) *
            (200 + ProductNanoseconds(static_cast<double>(rows),
                                      static_cast<double>(kernel.features + kernel.value_features) + 20,
                                      static_cast<double>(kernel.keys), 2))),
        workers(WorkersFor(4 * nanoseconds)) {
    Arena own;
    own.Reserve(
        Tile{block_rows, std::max({kernel.features, kernel.value_features, score_pitch}), 1}.ScratchBytes(),
        1);
    queries = own.Reserve<float>(block_rows * kernel.features);
    scores = own.Reserve<float>(block_rows * score_pitch);
    worker_bytes = own.size();

    Arena result;
    result.Reserve<RunningSoftmax>(block_rows);
    weighted = result.Reserve<float>(block_rows * kernel.value_features);
    result_bytes = result.size();

    Arena all;
    all.Reserve(workers, worker_bytes);
    results = all.Reserve(parts > 1 ? blocks * parts : workers, result_bytes);
    scratch_bytes = all.size();
  }

  int64_t group;
  int64_t rows;  // For each key head.
  int64_t block_rows;
  int64_t row_blocks;
  int64_t blocks;
  int64_t part_keys;
  int64_t parts;
  int64_t score_pitch;
  double nanoseconds;
  int workers;

  // Places in the scratch. Each worker has some, and each result that waits to be merged.
  int64_t queries = 0;
  int64_t scores = 0;
  int64_t worker_bytes = 0;
  int64_t weighted = 0;
  int64_t result_bytes = 0;
  int64_t results = 0;
  int64_t scratch_bytes = 0;
};

template <class T>
bool AllAre(T value, const T* first, int64_t stride, int64_t count) {
  T differences = 0;
  if (stride == 1) {
    for (int64_t i = 0; i < count; ++i) differences |= first[i] ^ value;
  } else {
    for (int64_t i = 0; i < count; ++i) differences |= first[i * stride] ^ value;
  }
  return differences == 0;
}

class RowBlock {
 public:
  RowBlock(const AttentionKernel& kernel, const Geometry& geometry, const Frame& frame, int64_t block)
      : kernel_(kernel),
        geometry_(geometry),
        frame_(frame),
        batch_(block / geometry.row_blocks / kernel.key_heads),
        key_head_(block / geometry.row_blocks % kernel.key_heads) {
    // Under a causal mask the last blocks take longest, so they start first.
    const int64_t first = (geometry.row_blocks - 1 - block % geometry.row_blocks) * geometry.block_rows;
    count_ = std::min(geometry.block_rows, geometry.rows - first);
    Row next = {batch_, first % geometry.group, first / geometry.group};
    for (Row& row : std::span(rows_, count_)) {
      row = {batch_, key_head_ * geometry.group + next.head, next.position};
      if (++next.head == geometry.group) next = {batch_, 0, next.position + 1};
    }
  }

  // Fills a result from one part of the keys.
  void Attend(int64_t part, int64_t result, int worker) const {
    std::byte* scratch = frame_.Scratch(worker * geometry_.worker_bytes);
    const int64_t features = kernel_.features;
    const FloatRows queries = {reinterpret_cast<float*>(scratch + geometry_.queries), features};
    const FloatRows scores = {reinterpret_cast<float*>(scratch + geometry_.scores), geometry_.score_pitch};
    const FloatRows weighted = WeightedOf(result);
    RunningSoftmax* softmax = SoftmaxOf(result);
    std::fill_n(softmax, count_, RunningSoftmax());
    std::fill_n(weighted.first, count_ * weighted.pitch, 0);
    for (int64_t i = 0; i < count_; ++i)
      ReadFloats(RowOf(kernel_.query, rows_[i]), 1, features, queries.From(i, 0));

    const int64_t end = std::min(
        {(part + 1) * geometry_.part_keys, kernel_.keys, rows_[count_ - 1].position + kernel_.band_end});
    for (int64_t first = std::max(part * geometry_.part_keys, rows_[0].position + kernel_.band_begin);
         first < end; first += kMostKeys) {
      const Keys keys = Trimmed({first, std::min(kMostKeys, end - first)});
      if (keys.count == 0) continue;
      const Row head = {batch_, key_head_, keys.first};
      Tile{count_, features, keys.count}.Multiply(queries.AsMatrix(), {RowOf(kernel_.key, head).Transposed()},
                                                  scores, /*adds=*/false, scratch);
      alignas(64) float shifts[kMostKeys];
      for (int64_t i = 0; i < count_; ++i) {
        if (!IsHiddenLikeTheLast(i)) ReadShifts(rows_[i], keys, shifts);
        softmax[i].Add(scores.Row(i), shifts, keys.count, kernel_.scale, weighted.Row(i), weighted.pitch);
        Drop(kernel_, frame_, rows_[i], keys, scores.Row(i));
      }
      Tile{count_, keys.count, weighted.pitch}.Multiply(scores.AsMatrix(), {RowOf(kernel_.value, head)},
                                                        weighted,
                                                        /*adds=*/true, scratch);
    }
  }

  // Merges the results of all the parts, which follow each other, into the output.
  void Finish(int64_t result) const {
    for (int64_t i = 0; i < count_; ++i) {
      RunningSoftmax& softmax = SoftmaxOf(result)[i];
      const FloatRows weighted = WeightedOf(result).From(i, 0);
      for (int64_t other = result + 1; other < result + geometry_.parts; ++other)
        softmax.Merge(SoftmaxOf(other)[i], WeightedOf(other).Row(i), weighted.first, weighted.pitch);
      const float log_sum = softmax.Finish(weighted.first, weighted.pitch);
      WriteFloats(weighted, 1, weighted.pitch, RowOf(kernel_.out, rows_[i]));
      if (kernel_.peak) *RowOf(*kernel_.peak, rows_[i]).First<float>() = softmax.peak;
      if (kernel_.sum) *RowOf(*kernel_.sum, rows_[i]).First<float>() = softmax.sum;
      if (kernel_.log_sum) *RowOf(*kernel_.log_sum, rows_[i]).First<float>() = log_sum;
    }
  }

 private:
  RunningSoftmax* SoftmaxOf(int64_t result) const {
    return frame_.Scratch<RunningSoftmax>(geometry_.results + result * geometry_.result_bytes);
  }

  FloatRows WeightedOf(int64_t result) const {
    return {frame_.Scratch<float>(geometry_.results + result * geometry_.result_bytes + geometry_.weighted),
            kernel_.value_features};
  }

  Matrix RowOf(const Operand& operand, Row row) const { return MatrixFrom(frame_, operand, row); }

  bool IsHiddenLikeTheLast(int64_t i) const {
    const auto varies = [](const std::optional<Operand>& operand) {
      return operand && operand->strides[1] != 0;
    };
    return i > 0 && rows_[i].position == rows_[i - 1].position && !varies(kernel_.shift) &&
           !varies(kernel_.mask);
  }

  bool Hides(Row row, Keys keys) const {
    if (kernel_.shift) {
      const Matrix shifts = RowOf(*kernel_.shift, row).From(0, keys.first);
      const uint16_t minus_infinity = shifts.type == DType::kFloat16 ? 0xfc00 : 0xff80;
      if (AllAre(minus_infinity, shifts.First<const uint16_t>(), shifts.column_stride, keys.count))
        return true;
    }
    if (!kernel_.mask) return false;
    // A mask with other true values than 1 only takes longer.
    const Matrix mask = RowOf(*kernel_.mask, row).From(0, keys.first);
    return AllAre(uint8_t{1}, mask.First<const uint8_t>(), mask.column_stride, keys.count);
  }

  // Without the keys at either end that no row sees.
  Keys Trimmed(Keys keys) const {
    constexpr int64_t kStep = 32;
    const auto are_unseen = [&](Keys some) {
      for (int64_t i = count_; i-- > 0;) {
        if (!IsHiddenLikeTheLast(i) && !Hides(rows_[i], some)) return false;
      }
      return true;
    };
    while (keys.count > 0) {
      const int64_t step = (keys.count - 1) % kStep + 1;
      if (!are_unseen({keys.first + keys.count - step, step})) break;
      keys.count -= step;
    }
    while (keys.count > kStep && are_unseen({keys.first, kStep}))
      keys = {keys.first + kStep, keys.count - kStep};
    return keys;
  }

  // With all that hides a key as minus infinity.
  void ReadShifts(Row row, Keys keys, float* shifts) const {
    if (kernel_.shift) {
      ReadFloats(RowOf(*kernel_.shift, row).From(0, keys.first), 1, keys.count, {shifts, keys.count});
    } else {
      std::fill_n(shifts, keys.count, 0);
    }
    Hide(kernel_, frame_, row, keys, shifts);
  }

  const AttentionKernel& kernel_;
  const Geometry& geometry_;
  const Frame& frame_;
  int64_t batch_;
  int64_t key_head_;
  int64_t count_ = 0;
  Row rows_[kMostRows];
};

}  // namespace

Needs NeedsOf(const AttentionKernel& kernel) {
  const Geometry geometry(kernel);
  return {geometry.scratch_bytes, geometry.nanoseconds};
}

void Run(const AttentionKernel& kernel, const Frame& frame) {
  const Geometry geometry(kernel);
  const int64_t parts = geometry.parts;
  ParallelFor(geometry.blocks * parts, geometry.workers, [&](int64_t task, int worker) {
    const RowBlock block(kernel, geometry, frame, task / parts);
    block.Attend(task % parts, parts > 1 ? task : worker, worker);
    if (parts == 1) block.Finish(worker);
  });
  for (int64_t block = 0; block < geometry.blocks && parts > 1; ++block)
    RowBlock(kernel, geometry, frame, block).Finish(block * parts);
}

}  // namespace foothill::cpu
