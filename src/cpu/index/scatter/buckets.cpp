#include <bit>
#include <numeric>

#include "cpu/index/scatter/routes.h"
#include "cpu/loops/copy.h"
#include "cpu/loops/fetch.h"
#include "cpu/loops/shares.h"

namespace foothill::cpu::scatter {
namespace {

constexpr int64_t kBatch = 16;

int CeilLog2(int64_t value) { return static_cast<int>(std::bit_width(static_cast<uint64_t>(value - 1))); }

// Calls on_batch(first) for each batch of targets that lie in one bucket, and on_group(first, size) for the
// rest, with the size as a constant. An ordered index comes in batches: singly, each of its targets would
// wait for the same counter.
template <class Target, class OnBatch, class OnGroup>
void ForEachPiece(std::span<const Target> targets, int shift, const OnBatch& on_batch,
                  const OnGroup& on_group) {
  const Target* next = targets.data();
  const Target* const end = next + targets.size();
  for (; end - next >= kBatch; next += kBatch) {
    Target differences = next[0] ^ next[kBatch - 1];
    if (differences >> shift == 0) {
      for (int64_t i = 0; i < kBatch; ++i) differences |= next[0] ^ next[i];
    }
    if (differences >> shift == 0) {
      on_batch(next);
    } else {
      for (int64_t i = 0; i < kBatch; i += kInFlight)
        on_group(next + i, std::integral_constant<int, kInFlight>());
    }
  }
  for (; next != end; ++next) on_group(next, std::integral_constant<int, 1>());
}

}  // namespace

BucketRoute::BucketRoute(const Problem& problem, Arena& arena) {
  constexpr int64_t kBucketBytes = 128 << 10;
  constexpr int64_t kMostBuckets = 512;  // Each keeps a cache line open while a chunk is sorted.
  constexpr int64_t kLeastPiece = 64;    // The mean hits that a chunk has for a bucket.
  constexpr int64_t kMostChunk = 128 << 10;
  const Geometry& geometry = problem.geometry;
  wide_ = geometry.span > int64_t{1} << 32;
  const int64_t target_width = wide_ ? 8 : 4;

  // The chunks in flight take at most 2 bytes for each index of the whole, and the tables less.

  chunk_size_ =
      std::min(kMostChunk, RoundUp(CeilDiv(geometry.count(), problem.workers * target_width / 2), kBatch));
  chunks_ = CeilDiv(geometry.count(), chunk_size_);

  const int64_t wanted =
      std::max<int64_t>(CeilDiv(geometry.span * problem.width, kBucketBytes), 4 * int64_t{problem.workers});
  const int64_t affordable = std::clamp<int64_t>(chunk_size_ / kLeastPiece, 1, kMostBuckets);
  shift_ =
      CeilLog2(std::clamp(CeilDiv(geometry.span, std::min(wanted, affordable)), kCacheLine, kMostRegionSpan));
  buckets_ = CeilDiv(geometry.span, int64_t{1} << shift_);

  hits_ = arena.Reserve<uint32_t>(geometry.count());
  ends_ = arena.Reserve<uint32_t>(chunks_ * buckets_);
  unsorted_ = arena.Reserve(problem.workers * chunk_size_, target_width);
  pieces_ = arena.Reserve<Hits>(problem.workers * chunks_);
  accumulators_ = problem.ReserveAccumulators(arena, std::min(geometry.span, int64_t{1} << shift_));
}

// A counting sort, which leaves in `ends` where each bucket's hits end within the chunk.
template <class Target>
void BucketRoute::SortChunk(const BoundProblem& bound, int64_t chunk, int worker) const {
  const int64_t begin = chunk * chunk_size_;
  const int64_t count = std::min(chunk_size_, bound.problem.geometry.count() - begin);
  Target* unsorted = bound.Scratch<Target>(unsorted_) + worker * chunk_size_;
  uint32_t* ends = bound.Scratch<uint32_t>(ends_) + chunk * buckets_;
  uint32_t* hits = bound.Scratch<uint32_t>(hits_) + begin;
  bound.reader.Read(begin, begin + count, unsorted);

  const std::span<const Target> targets(unsorted, count);
  const int shift = shift_;
  std::fill_n(ends, buckets_, 0);
  ForEachPiece(
      targets, shift, [=](const Target* batch) { ends[*batch >> shift] += kBatch; },
      [=](const Target* group, auto size) {
        for (const Target target : Fetch<size>(group)) ++ends[target >> shift];
      });
  std::exclusive_scan(ends, ends + buckets_, ends, uint32_t{0});
  ForEachPiece(
      targets, shift,
      [=](const Target* batch) {
        std::copy_n(batch, kBatch, hits + ends[*batch >> shift]);
        ends[*batch >> shift] += kBatch;
      },
      [=](const Target* group, auto size) {
        auto places = Fetch<size>(group);
        for (Target& place : places) place = ends[place >> shift]++;
        for (int i = 0; i < size; ++i) hits[places[i]] = static_cast<uint32_t>(group[i]);
      });
}

void BucketRoute::ApplyBucket(const BoundProblem& bound, const Destination& destination, int64_t bucket,
                              int worker) const {
  Hits* pieces = bound.Scratch<Hits>(pieces_) + worker * chunks_;
  const int64_t begin = bucket << shift_;
  Region region = {
      begin, std::min(int64_t{1} << shift_, destination.span - begin), {pieces, pieces + chunks_}, 0, 0};
  for (int64_t chunk = 0; chunk < chunks_; ++chunk) {
    const uint32_t* hits = bound.Scratch<uint32_t>(hits_) + chunk * chunk_size_;
    const uint32_t* ends = bound.Scratch<uint32_t>(ends_) + chunk * buckets_;
    const uint32_t first = bucket == 0 ? 0 : ends[bucket - 1];
    pieces[chunk] = {hits + first, hits + ends[bucket]};
    region.count += ends[bucket] - first;
    region.earlier += first;
  }
  bound.updater.apply_hits(destination, region, worker);
}

void BucketRoute::Run(const BoundProblem& bound) const {
  ParallelShares(chunks_, 1, bound.problem.workers, [&](int64_t begin, int64_t end, int worker) {
    for (int64_t chunk = begin; chunk < end; ++chunk) {
      wide_ ? SortChunk<uint64_t>(bound, chunk, worker) : SortChunk<uint32_t>(bound, chunk, worker);
    }
  });
  const Destination destination = bound.Prepare(true, accumulators_);
  ParallelShares(buckets_, 1, bound.problem.workers, [&](int64_t begin, int64_t end, int worker) {
    for (int64_t bucket = begin; bucket < end; ++bucket) ApplyBucket(bound, destination, bucket, worker);
  });
}

}  // namespace foothill::cpu::scatter
