// Shares a batch of rows among the threads. docs/kernels/sort.md describes the routes.
#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>

#include "core/arena.h"
#include "cpu/device/thread_pool.h"
#include "cpu/kernels.h"
#include "cpu/sort/broadcast.h"
#include "cpu/sort/medium_rows.h"
#include "cpu/sort/row_selector.h"
#include "cpu/sort/row_sorter.h"
#include "cpu/sort/short_rows.h"
#include "cpu/sort/ties.h"
#include "cpu/sort/tile.h"

namespace foothill::cpu {
namespace sort {
namespace {

// Short rows share too many of their cache lines with their neighbours for streaming to pay.
constexpr int64_t kLongestCachedRow = 4096;

[[gnu::flatten]] Rows RowsOf(const SortKernel& kernel) {
  return MakeFibers<3>({&kernel.self, &kernel.values, &kernel.indices}, kernel.axis);
}

double Nanoseconds(int64_t elements) { return kNanosecondsToSort * static_cast<double>(elements); }

// Rows that are not short. Either all threads sort each row together, or each thread has rows of its own.
//
// When neighbouring rows share cache lines, as along an outer axis, a thread transposes a tile of them into
// scratch, sorts them there and transposes the results back.
template <class Bits, class Sorter>
class LongRows {
 public:
  explicit LongRows(const Rows& rows)
      : rows_(rows),
        threads_per_row_(ThreadsPerFiber(rows.starts.count, rows.length / Sorter::kShortestShare)),
        workers_(threads_per_row_ > 1 ? 1 : Workers(rows)),
        layout_(rows.length, threads_per_row_),
        tile_rows_(threads_per_row_ > 1 ? 1 : TileRows(rows, workers_)),
        pitch_(Pitch(rows.length)) {
    Arena arena;
    arena.Reserve(layout_.bytes, 1);
    if (tile_rows_ > 1) {
      tile_self_ = arena.Reserve<Bits>(tile_rows_ * pitch_);
      tile_values_ = arena.Reserve<Bits>(tile_rows_ * pitch_);
      tile_indices_ = arena.Reserve<int64_t>(tile_rows_ * pitch_);
    }
    worker_bytes_ = arena.size();
  }

  int64_t ScratchBytes() const {
    Arena arena;
    arena.Reserve(workers_, worker_bytes_);
    return arena.size();
  }

  void Sort(const SortCall<Bits>& call, std::byte* all_scratch) const {
    ParallelRanges(rows_.starts.count, tile_rows_, workers_, [&](int64_t begin, int64_t end, int worker) {
      std::byte* scratch = all_scratch + worker * worker_bytes_;
      Sorter sorter(call, layout_, scratch, threads_per_row_);
      ForEachRun(rows_.starts, begin, end, [&](Offsets<3> row, int64_t count) {
        for (; count > 0; count -= tile_rows_, rows_.starts.Step(row, rows_.starts.depth - 1, tile_rows_)) {
          if (tile_rows_ > 1) {
            SortTile(call, sorter, scratch, row, std::min(count, tile_rows_));
          } else {
            sorter.Sort(call.self + row[kSelf], rows_.strides[kSelf], call.OutputAt(row));
          }
        }
      });
      FinishStores(call.first_output.stores);
    });
  }

 private:
  static constexpr int64_t kLine = kCacheLine / sizeof(Bits);

  static int Workers(const Rows& rows) {
    return std::min<int64_t>(
        rows.starts.count,
        WorkersFor(Sorter::kNanoseconds * static_cast<double>(rows.starts.count * rows.length)));
  }

  // An odd number of cache lines apart, a tile's rows do not compete for the same cache sets.
  static int64_t Pitch(int64_t length) {
    return length < 256 ? length : (CeilDiv(length, kLine) | 1) * kLine;
  }

  static int64_t TileRows(const Rows& rows, int workers) {
    constexpr int64_t kMostRows = std::max<int64_t>(16, kLine / 2);
    constexpr int64_t kMostElements = 1 << 20;
    const auto& neighbours = rows.starts.inner();
    bool interleaved = false;
    for (const Walked operand : {kSelf, kValues, kIndices})
      interleaved |= std::abs(rows.strides[operand]) > 1 && rows.AreInterleaved(operand);
    if (!interleaved) return 1;
    const int64_t tile =
        std::min({kMostRows, neighbours.size, rows.starts.count / workers, kMostElements / rows.length});
    return tile >= 4 ? tile : 1;
  }

  void SortTile(const SortCall<Bits>& call, Sorter& sorter, std::byte* scratch, const Offsets<3>& first,
                int64_t count) const {
    auto* self = reinterpret_cast<Bits*>(scratch + tile_self_);
    auto* values = reinterpret_cast<Bits*>(scratch + tile_values_);
    auto* indices = reinterpret_cast<int64_t*>(scratch + tile_indices_);
    const Output output = call.OutputAt(first);
    const auto tile = [&](Walked operand) {
      return Tile{count, operand == kSelf ? rows_.length : output.kept, pitch_,
                  rows_.starts.inner().strides[operand], rows_.strides[operand]};
    };
    tile(kSelf).Load(call.self + first[kSelf], self);
    for (int64_t row = 0; row < count; ++row) {
      sorter.Sort(self + row * pitch_, 1,
                  {.kept = output.kept,
                   .values = reinterpret_cast<std::byte*>(values + row * pitch_),
                   .indices = indices + row * pitch_,
                   .value_width = sizeof(Bits)});
    }
    tile(kIndices).Store(indices, output.indices);
    if (output.values == nullptr) return;
    if (output.convert != nullptr) return tile(kValues).Convert(values, output);
    tile(kValues).Store(values, reinterpret_cast<Bits*>(output.values));
  }

  const Rows& rows_;
  int threads_per_row_;
  int workers_;
  typename Sorter::Layout layout_;
  int64_t tile_rows_;
  int64_t pitch_;
  int64_t tile_self_ = 0, tile_values_ = 0, tile_indices_ = 0, worker_bytes_ = 0;
};

template <class Bits, class Visitor>
auto VisitLongRows(const Rows& rows, int64_t kept, const Visitor& visitor) {
  if (RowSelector<Bits>::Suits(rows.length, kept)) return visitor(LongRows<Bits, RowSelector<Bits>>(rows));
  if (rows.length <= std::numeric_limits<uint32_t>::max())
    return visitor(LongRows<Bits, RowSorter<Bits, uint32_t>>(rows));
  return visitor(LongRows<Bits, RowSorter<Bits, uint64_t>>(rows));
}

// For rows that are not short.
template <class Bits>
bool AreMedium(const Rows& rows, int64_t kept) {
  return MediumRows<Bits>::Suits(rows) && !RowSelector<Bits>::Suits(rows.length, kept);
}

template <class Bits>
int64_t ScratchBytes(const SortKernel& kernel) {
  if (kernel.self.shape[kernel.axis] <= kLongestShortRow<Bits>) return 0;
  const Rows rows = RowsOf(WithoutRepeatedRows(kernel));
  if (AreMedium<Bits>(rows, kernel.kept())) return 0;
  return VisitLongRows<Bits>(rows, kernel.kept(), [](const auto& route) { return route.ScratchBytes(); });
}

template <class Bits>
void Sort(const SortKernel& kernel, const Frame& frame) {
  const Rows rows = RowsOf(kernel);
  const int64_t elements = rows.starts.count * rows.length;
  const DType type = kernel.self.dtype;
  const bool same_type = kernel.values.dtype == type;
  if (elements <= kMostTinyElements && kernel.with_values && same_type) {
    return SortTiny<Bits>(rows, {type, kernel.descending}, kernel.kept(), frame.Data<Bits>(kernel.self),
                          frame.Data<Bits>(kernel.values), frame.Data<int64_t>(kernel.indices));
  }
  if (rows.strides[kSelf] == 0) return SortConstantRows(kernel, frame);
  if (const SortKernel distinct = WithoutRepeatedRows(kernel); distinct.self.Count() < elements) {
    Sort<Bits>(distinct, frame);
    return FillRepeatedRows(kernel, frame);
  }
  std::optional<CopyRun> convert;
  if (kernel.with_values && !same_type) convert.emplace(type, kernel.values.dtype);
  const SortCall<Bits> call = {
      .rows = rows,
      .loops = LoopsFor<Bits>(),
      .key = {type, kernel.descending},
      .self = frame.Data<Bits>(kernel.self),
      .first_output = {
          .kept = kernel.kept(),
          .values = kernel.with_values ? frame.Data(kernel.values) : nullptr,
          .indices = frame.Data<int64_t>(kernel.indices),
          .value_stride = rows.strides[kValues],
          .index_stride = rows.strides[kIndices],
          .value_width = SizeOf(kernel.values.dtype),
          .convert = convert ? &*convert : nullptr,
          .stores = kernel.kept() > kLongestCachedRow
                        ? StoresFor(rows.starts.count * kernel.kept(), 2 * sizeof(Bits) + sizeof(int64_t))
                        : Stores::kCached}};
  const int workers = WorkersFor(Nanoseconds(elements));
  if (rows.length <= kLongestShortRow<Bits>) {
    ParallelRanges(rows.starts.count, kCacheLine, workers,
                   [&](int64_t begin, int64_t end, int) { ShortRows<Bits>(call).Sort(begin, end); });
  } else if (AreMedium<Bits>(rows, kernel.kept())) {
    ParallelRanges(rows.starts.count, kMediumRows, workers,
                   [&](int64_t begin, int64_t end, int) { MediumRows<Bits>(call).Sort(begin, end); });
  } else {
    VisitLongRows<Bits>(rows, kernel.kept(), [&](const auto& route) { route.Sort(call, frame.scratch); });
  }
}

}  // namespace
}  // namespace sort

Needs NeedsOf(const SortKernel& kernel) {
  return {.scratch_bytes = VisitBits(kernel.self.dtype,
                                     [&](auto bits) { return sort::ScratchBytes<decltype(bits)>(kernel); }),
          .nanoseconds = sort::Nanoseconds(kernel.self.Count())};
}

void Run(const SortKernel& kernel, const Frame& frame) {
  VisitBits(kernel.self.dtype, [&](auto bits) { sort::Sort<decltype(bits)>(kernel, frame); });
  if (frame.warnings && kernel.ties_are_free) sort::WarnOfTies(kernel, frame);
}

}  // namespace foothill::cpu
