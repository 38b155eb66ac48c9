// The five ways to gather a scatter's hits. Each reads and checks the whole index, once, before it writes.
// A route's constructor lays out its scratch from shapes alone.
#pragma once

#include <cstdint>

#include "core/arena.h"
#include "cpu/index/scatter/targets.h"
#include "cpu/index/scatter/update.h"

namespace foothill::cpu::scatter {

// What shapes and types say about a scatter.
struct Problem {
  explicit Problem(const ScatterKernel& scatter);

  bool NeedsAccumulators() const {
    return kHalfTypes.Has(kernel.out.dtype) && kernel.reduce != Reduce::kReplace;
  }
  // Lays out the accumulators, if any are needed, for regions of at most this span.
  Accumulators ReserveAccumulators(Arena& arena, int64_t region_span) const;

  const ScatterKernel& kernel;
  Geometry geometry;
  int64_t width;
  double nanoseconds;
  int workers;
};

// What one launch adds to a problem.
struct BoundProblem {
  template <class T>
  T* Scratch(int64_t offset) const {
    return reinterpret_cast<T*>(scratch + offset);
  }

  // Brings self into out, or leaves that to the regions if they may, and gain by it.
  // Only for after the index has been checked.
  Destination Prepare(bool regions_may_copy, const Accumulators& accumulators = {}) const;

  const Problem& problem;
  const Frame& frame;
  std::byte* scratch;
  TargetReader reader = {problem.kernel, frame, problem.geometry};
  Updater updater = Updater::For(problem.kernel.out.dtype, problem.kernel.reduce);
};

// The index already comes slab by slab, so a region is a few slabs, and its hits lie together.
class SlabRoute {
 public:
  static bool Suits(const Problem& problem);
  SlabRoute(const Problem& problem, Arena& arena);
  void Run(const BoundProblem& bound) const;

 private:
  int64_t pitch_;  // A region has the slabs that start within this many targets.
  int64_t hits_;
  Accumulators accumulators_;
};

// Shares out too few slabs by cutting them into strips of fibers, which interleave but have no element in
// common.
class StripRoute {
 public:
  static bool Suits(const Problem& problem);
  StripRoute(const Problem& problem, Arena& arena);
  void Run(const BoundProblem& bound) const;

 private:
  int level_;  // The loop of the walk that is cut.
  int64_t hits_;
  int64_t fibers_;  // Steps of that loop in a strip.
};

// Strips that are too narrow to update where they lie, or that need accumulators: each is copied into a dense
// buffer and back.
class PackedStripRoute {
 public:
  static bool Suits(const Problem& problem);
  PackedStripRoute(const Problem& problem, Arena& arena);
  void Run(const BoundProblem& bound) const;

 private:
  int level_;
  int64_t fibers_;
  int64_t hits_, strips_;  // In the scratch.
  Accumulators accumulators_;
};

// Cuts out into equal regions that fit the cache, and sorts each chunk of the index by region.
class BucketRoute {
 public:
  BucketRoute(const Problem& problem, Arena& arena);
  void Run(const BoundProblem& bound) const;

 private:
  template <class Target>
  void SortChunk(const BoundProblem& bound, int64_t chunk, int worker) const;
  void ApplyBucket(const BoundProblem& bound, const Destination& destination, int64_t bucket,
                   int worker) const;

  int shift_;  // From a target to its bucket.
  bool wide_;  // Whether targets need 64 bits.
  int64_t buckets_;
  int64_t chunk_size_;
  int64_t chunks_;
  int64_t hits_, ends_, unsorted_, pieces_;  // In the scratch.
  Accumulators accumulators_;
};

// For far more indices than targets: each worker counts its share of the hits.
class TallyRoute {
 public:
  static bool Suits(const Problem& problem);
  TallyRoute(const Problem& problem, Arena& arena);
  void Run(const BoundProblem& bound) const;

 private:
  int64_t pitch_;  // From one worker's counts to the next's.
  int64_t counts_;
};

}  // namespace foothill::cpu::scatter
