// Shares the fibers of a tensor among threads. A kernel has a routine for one fiber, with vectors along it,
// and one for a panel of fibers side by side, with vectors across them. docs/kernels/reduce.md says more.
#pragma once

#include "core/layout.h"
#include "cpu/device/thread_pool.h"
#include "cpu/loops/blocks.h"

namespace foothill::cpu::fibers {

enum Walked { kSelf, kOut };

// Fibers shorter than this go side by side, if there are enough.
inline constexpr int64_t kShortFiber = 32;

// Elements of a fiber that are worked on at a time.
template <class T>
inline constexpr int64_t kBlockLength = BlockBuffer::kBytes / sizeof(T);

// What all the fibers of one launch share.
struct Walker {
  DType self_type;
  BlockReader self;
  BlockWriter out;
  int64_t length;
  int64_t chunk_length;
  int64_t chunks;
  Offsets<2> along;   // From place to place in a fiber.
  Offsets<2> across;  // From fiber to fiber in a panel.
  const void* context;
};

// A fiber is cut into chunks by its length alone, and a kernel combines their results in order. So its bits
// do not depend on how many threads there are.
class Fiber {
 public:
  static constexpr int64_t kMostChunks = 256;

  Fiber(const Walker& walker, const Offsets<2>& start, int threads)
      : walker_(walker), start_(start), threads_(threads) {}

  DType self_type() const { return walker_.self_type; }
  const void* context() const { return walker_.context; }
  int64_t length() const { return walker_.length; }
  int64_t chunks() const { return walker_.chunks; }
  bool IsShared() const { return threads_ > 1; }

  // Calls visit(chunk) for each, in order unless the fiber is shared.
  template <class Visit>
  void ForEachChunk(const Visit& visit) const {
    ParallelFor(chunks(), threads_, [&](int64_t chunk, int) {
      visit(chunk);
      if (IsShared()) FinishStores(walker_.out.stores());
    });
  }

  // Calls visit(first, count, elements) for each block of a chunk, in order.
  template <class T, class Visit>
  void ForEachBlock(int64_t chunk, const Visit& visit) const {
    ForEachSpan<T>(chunk, kBlockLength<T>, visit);
  }

  // The same, but with up to `most` elements at a time if they need no copy.
  template <class T, class Visit>
  void ForEachSpan(int64_t chunk, int64_t most, const Visit& visit) const {
    const int64_t step = walker_.self.InPlace(walker_.along[kSelf]) ? most : kBlockLength<T>;
    const int64_t end = std::min(walker_.length, (chunk + 1) * walker_.chunk_length);
    for (int64_t first = chunk * walker_.chunk_length; first < end; first += step) {
      BlockBuffer room;
      const int64_t count = std::min(step, end - first);
      visit(first, count, Read<T>(first, count, room));
    }
  }

  template <class T>
  const T* Read(int64_t first, int64_t count, BlockBuffer& room) const {
    return walker_.self.Read(Part(kSelf, first, count), room).Row<T>(0);
  }

  // fill(elements) computes them.
  template <class T, class Fill>
  void Write(int64_t first, int64_t count, const Fill& fill) const {
    walker_.out.Write(Part(kOut, first, count), [&](RowsOut rows) { fill(rows.Row<T>(0)); });
  }

 private:
  Block Part(Walked operand, int64_t first, int64_t count) const {
    return {start_[operand] + first * walker_.along[operand], count, walker_.along[operand]};
  }

  const Walker& walker_;
  Offsets<2> start_;
  int threads_;
};

// Its length fits in 32 bits.
class Panel {
 public:
  static constexpr int64_t kWidest = 512;
  static_assert(kWidest <= kBlockLength<Complex<double>>);

  Panel(const Walker& walker, const Offsets<2>& start, int64_t width)
      : walker_(walker), start_(start), width_(width) {}

  DType self_type() const { return walker_.self_type; }
  const void* context() const { return walker_.context; }
  int64_t width() const { return width_; }

  // Calls visit(elements) for each place in order, with an element from each fiber.
  template <class T, class Visit>
  void Read(const Visit& visit) const {
    ReadBlocks<T>([&](int64_t places, RowsIn in) {
      for (int64_t row = 0; row < places; ++row) visit(in.Row<T>(row));
    });
  }

  // The same with visit(elements, results).
  template <class T, class Visit>
  void Transform(const Visit& visit) const {
    TransformBlocks<T>([&](int64_t places, RowsIn in, RowsOut out) {
      for (int64_t row = 0; row < places; ++row) visit(in.Row<T>(row), out.Row<T>(row));
    });
  }

  // These two take several places at a time: visit(places, elements), and visit(places, elements, results).
  template <class T, class Visit>
  void ReadBlocks(const Visit& visit) const {
    ForEachBlock<T>([&](int64_t /*first*/, int64_t places, RowsIn in) { visit(places, in); });
  }
  template <class T, class Visit>
  void TransformBlocks(const Visit& visit) const {
    ForEachBlock<T>([&](int64_t first, int64_t places, RowsIn in) {
      walker_.out.Write(Part(kOut, first, places), [&](RowsOut out) { visit(places, in, out); });
    });
  }

  // For an output with one place: fill(results) computes it.
  template <class T, class Fill>
  void Write(const Fill& fill) const {
    walker_.out.Write(Part(kOut, 0, 1), [&](RowsOut out) { fill(out.Row<T>(0)); });
  }

 private:
  Block Part(Walked operand, int64_t first, int64_t places) const {
    return {start_[operand] + first * walker_.along[operand], width_, walker_.across[operand], places,
            walker_.along[operand]};
  }

  template <class T, class Visit>
  void ForEachBlock(const Visit& visit) const {
    const int64_t most = BlockBuffer::kBytes / sizeof(T) / width_;
    for (int64_t first = 0; first < walker_.length; first += most) {
      BlockBuffer room;
      const int64_t places = std::min(most, walker_.length - first);
      visit(first, places, walker_.self.Read(Part(kSelf, first, places), room));
    }
  }

  const Walker& walker_;
  Offsets<2> start_;
  int64_t width_;
};

struct Routines {
  DType reads;
  DType writes;
  void (*along)(const Fiber& fiber);
  void (*across)(const Panel& panel);
  int64_t shortest_chunk = 16384;
  bool shares_fibers = true;      // Whether several threads may work on one.
  bool takes_few_fibers = false;  // Whether `across` is quick for fewer than fill a vector.
  const void* context = nullptr;  // Whatever else the routines need.
};

// `out` has self's shape, or 1 along `axis`.
void Walk(const View& self, const View& out, int axis, const Frame& frame, double nanoseconds,
          const Routines& routines);

}  // namespace foothill::cpu::fibers
