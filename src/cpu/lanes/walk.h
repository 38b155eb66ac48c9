// Shares the lanes of a tensor among threads. A kernel has a routine for one lane, with vectors along it, and
// one for a panel of lanes side by side, with vectors across them. docs/kernels/companions.md says more.
#pragma once

#include "core/layout.h"
#include "cpu/blocks.h"
#include "cpu/thread_pool.h"

namespace foothill::cpu::lanes {

enum Operand { kSelf, kOut };

// What all the lanes of one launch share.
struct Job {
  DType self_type;
  BlockReader self;
  BlockWriter out;
  int64_t length;
  int64_t chunk_length;
  int64_t chunks;
  Offsets<2> along;   // From place to place in a lane.
  Offsets<2> across;  // From lane to lane in a panel.
};

// A lane is cut into chunks by its length alone, and a kernel combines their results in order. So its bits
// do not depend on how many threads there are.
class Lane {
 public:
  static constexpr int64_t kMostChunks = 256;

  Lane(const Job& job, const Offsets<2>& start, int threads) : job_(job), start_(start), threads_(threads) {}

  DType self_type() const { return job_.self_type; }
  int64_t length() const { return job_.length; }
  int64_t chunks() const { return job_.chunks; }
  bool IsShared() const { return threads_ > 1; }

  // Calls visit(chunk) for each, in order unless the lane is shared.
  template <class Visit>
  void ForEachChunk(const Visit& visit) const {
    ParallelFor(chunks(), threads_, [&](int64_t chunk, int) {
      visit(chunk);
      if (IsShared()) FinishStores(job_.out.stores());
    });
  }

  // Calls visit(first, count, elements) for each block of a chunk, in order.
  template <class T, class Visit>
  void ForEachBlock(int64_t chunk, const Visit& visit) const {
    ForEachSpan<T>(chunk, kBlockLength<T>, [&](int64_t first, int64_t count, const T* elements) {
      job_.self.PrefetchBeyond(start_[kSelf] + first * job_.along[kSelf], job_.along[kSelf], count);
      visit(first, count, elements);
    });
  }

  // The same, but with up to `most` elements at a time if they need no copy.
  template <class T, class Visit>
  void ForEachSpan(int64_t chunk, int64_t most, const Visit& visit) const {
    const int64_t step = job_.self.InPlace(job_.along[kSelf]) ? most : kBlockLength<T>;
    const int64_t end = std::min(job_.length, (chunk + 1) * job_.chunk_length);
    for (int64_t first = chunk * job_.chunk_length; first < end; first += step) {
      Block room;
      const int64_t count = std::min(step, end - first);
      visit(first, count, Read<T>(first, count, room));
    }
  }

  template <class T>
  const T* Read(int64_t first, int64_t count, Block& room) const {
    return job_.self.Read<T>(start_[kSelf] + first * job_.along[kSelf], job_.along[kSelf], count, room);
  }

  template <class T, class Fill>
  void Write(int64_t first, int64_t count, const Fill& fill) const {
    job_.out.Write<T>(start_[kOut] + first * job_.along[kOut], job_.along[kOut], count, fill);
  }

 private:
  const Job& job_;
  Offsets<2> start_;
  int threads_;
};

// Its length fits in 32 bits.
class Panel {
 public:
  template <class T>
  static constexpr int64_t kWidest = std::min<int64_t>(kBlockLength<T>, 512);

  Panel(const Job& job, const Offsets<2>& start, int64_t width) : job_(job), start_(start), width_(width) {}

  DType self_type() const { return job_.self_type; }
  int64_t width() const { return width_; }

  // Calls visit(place, elements) for each place in order, with an element from each lane.
  template <class T, class Visit>
  void ForEachPlace(const Visit& visit) const {
    for (int64_t place = 0; place < job_.length; ++place) {
      Block room;
      visit(place,
            job_.self.Read<T>(start_[kSelf] + place * job_.along[kSelf], job_.across[kSelf], width_, room));
    }
  }

  template <class T, class Fill>
  void Write(int64_t place, const Fill& fill) const {
    job_.out.Write<T>(start_[kOut] + place * job_.along[kOut], job_.across[kOut], width_, fill);
  }

 private:
  const Job& job_;
  Offsets<2> start_;
  int64_t width_;
};

struct Routines {
  DType reads;
  DType writes;
  int64_t widest_panel;
  void (*along)(const Lane& lane);
  void (*across)(const Panel& panel);
  int64_t shortest_chunk = 16384;
};

// `out` has self's shape, or 1 along `axis`.
void Walk(const View& self, const View& out, int axis, const Frame& frame, double nanoseconds,
          const Routines& routines);

}  // namespace foothill::cpu::lanes
