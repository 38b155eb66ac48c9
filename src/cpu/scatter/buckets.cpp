#include <bit>
#include <numeric>

#include "cpu/copy.h"
#include "cpu/scatter/routes.h"
#include "cpu/thread_pool.h"

namespace foothill::cpu::scatter {
namespace {

constexpr int64_t kBatch = 16;

int CeilLog2(int64_t value) { return static_cast<int>(std::bit_width(static_cast<uint64_t>(value - 1))); }

// Calls visit(bucket, first, length) for pieces of `targets` that each lie in one bucket. Ordered indices
// come in whole batches, since one at a time each would wait for the same counter.
template <class Target, class Visit>
void ForEachPiece(std::span<const Target> targets, int shift, const Visit& visit) {
  const Target* next = targets.data();
  const Target* const end = next + targets.size();
  for (; end - next >= kBatch; next += kBatch) {
    Target differences = next[0] ^ next[kBatch - 1];
    if (differences >> shift == 0) {
      for (int64_t i = 0; i < kBatch; ++i) differences |= next[0] ^ next[i];
    }
    if (differences >> shift == 0) {
      visit(*next >> shift, next, kBatch);
    } else {
#pragma GCC unroll 16
      for (int64_t i = 0; i < kBatch; ++i) visit(next[i] >> shift, next + i, 1);
    }
  }
  for (; next != end; ++next) visit(*next >> shift, next, 1);
}

}  // namespace

BucketRoute::BucketRoute(const Problem& problem, Arena& arena) {
  constexpr int64_t kBucketBytes = 256 << 10;
  constexpr int64_t kMostBuckets = 512;  // Each keeps a cache line open while a chunk is sorted.
  constexpr int64_t kLeastPiece = 64;    // The mean hits that a chunk has for a bucket.
  constexpr int64_t kMostChunk = 64 << 10;
  const Geometry& geometry = problem.geometry;
  wide_ = geometry.span > int64_t{1} << 32;
  const int64_t target_width = wide_ ? 8 : 4;

  // The chunks in flight take at most 2 bytes for each index of the whole, and the tables less.
  sorters_ = problem.workers;
  chunk_size_ = std::min(kMostChunk, RoundUp(CeilDiv(geometry.count(), sorters_ * target_width / 2), kBatch));
  chunks_ = CeilDiv(geometry.count(), chunk_size_);

  const int64_t wanted =
      std::max<int64_t>(CeilDiv(geometry.span * problem.width, kBucketBytes), 4 * int64_t{problem.workers});
  const int64_t affordable = std::clamp<int64_t>(chunk_size_ / kLeastPiece, 1, kMostBuckets);
  shift_ =
      CeilLog2(std::clamp(CeilDiv(geometry.span, std::min(wanted, affordable)), kCacheLine, kMostRegionSpan));
  buckets_ = CeilDiv(geometry.span, int64_t{1} << shift_);

  hits_ = arena.Reserve<uint32_t>(geometry.count());
  ends_ = arena.Reserve<uint32_t>(chunks_ * buckets_);
  unsorted_ = arena.Reserve(sorters_ * chunk_size_, target_width);
  pieces_ = arena.Reserve<Hits>(problem.workers * chunks_);
  accumulators_ = problem.ReserveAccumulators(arena, std::min(geometry.span, int64_t{1} << shift_));
}

// A counting sort, which leaves in `ends` where each bucket's hits end within the chunk.
template <class Target>
void BucketRoute::SortChunk(const Launch& launch, int64_t chunk, int worker) const {
  const int64_t begin = chunk * chunk_size_;
  const int64_t count = std::min(chunk_size_, launch.problem.geometry.count() - begin);
  Target* unsorted = launch.Scratch<Target>(unsorted_) + worker * chunk_size_;
  uint32_t* ends = launch.Scratch<uint32_t>(ends_) + chunk * buckets_;
  uint32_t* hits = launch.Scratch<uint32_t>(hits_) + begin;
  launch.reader.Read(begin, begin + count, unsorted);

  const std::span<const Target> targets(unsorted, count);
  std::fill_n(ends, buckets_, 0);
  ForEachPiece(targets, shift_,
               [=](Target bucket, const Target*, uint32_t length) { ends[bucket] += length; });
  std::exclusive_scan(ends, ends + buckets_, ends, uint32_t{0});
  ForEachPiece(targets, shift_, [=](Target bucket, const Target* piece, uint32_t length) {
    uint32_t* to = hits + std::exchange(ends[bucket], ends[bucket] + length);
    for (uint32_t i = 0; i < length; ++i) to[i] = static_cast<uint32_t>(piece[i]);
  });
}

void BucketRoute::ApplyBucket(const Launch& launch, const Destination& destination, int64_t bucket,
                              int worker) const {
  Hits* pieces = launch.Scratch<Hits>(pieces_) + worker * chunks_;
  const int64_t begin = bucket << shift_;
  Region region = {
      begin, std::min(int64_t{1} << shift_, destination.span - begin), {pieces, pieces + chunks_}, 0, 0};
  for (int64_t chunk = 0; chunk < chunks_; ++chunk) {
    const uint32_t* hits = launch.Scratch<uint32_t>(hits_) + chunk * chunk_size_;
    const uint32_t* ends = launch.Scratch<uint32_t>(ends_) + chunk * buckets_;
    const uint32_t first = bucket == 0 ? 0 : ends[bucket - 1];
    pieces[chunk] = {hits + first, hits + ends[bucket]};
    region.count += ends[bucket] - first;
    region.earlier += first;
  }
  launch.updater.apply_hits(destination, region, worker);
}

void BucketRoute::Run(const Launch& launch) const {
  ParallelFor(chunks_, sorters_, [&](int64_t chunk, int worker) {
    wide_ ? SortChunk<uint64_t>(launch, chunk, worker) : SortChunk<uint32_t>(launch, chunk, worker);
  });
  const Destination destination = launch.Prepare(true, accumulators_);
  ParallelRanges(buckets_, 1, launch.problem.workers, [&](int64_t begin, int64_t end, int worker) {
    for (int64_t bucket = begin; bucket < end; ++bucket) ApplyBucket(launch, destination, bucket, worker);
  });
}

}  // namespace foothill::cpu::scatter
