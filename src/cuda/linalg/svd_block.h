// Middling matrices: a block of threads for each, by the one-sided Jacobi method of
// kernels/linalg/jacobi_sweeps-inl.h. cuSOLVER's own misses Svd's bound on orthonormality from 32 columns on.
#pragma once

#include <bit>

#include "core/arena.h"
#include "cuda/linalg/svd_batch.h"
#include "cuda/loops/atomics.h"
#include "cuda/loops/grid.h"

namespace foothill::cuda {

inline constexpr int64_t kMostBlockColumns = 128;
inline constexpr int64_t kMostBlockElements = 1 << 16;  // Of A or U.

inline bool FitsInBlock(const SvdSize& size) {
  return size.columns <= kMostBlockColumns &&
         size.rows <= kMostBlockElements / std::max(size.columns, size.u_columns);
}

// How a block shares out a matrix, and where it keeps things.
template <class T>
struct BlockPlan {
  using Real = LaneOf<T>;
  static constexpr int kMostSharedBytes = 48 << 10;

  // Over one part of two columns.
  struct Sums {
    Real left, right;  // Of squares.
    T product;
  };

  // (p, q) gains (-shrink p - conj(sine) q, sine p - shrink q). A cosine near 1 would round up every time,
  // and the columns would grow.
  struct Rotation {
    Real shrink;
    T sine;
  };

  explicit BlockPlan(const SvdSize& size)
      : rows(static_cast<int>(size.rows)),
        columns(static_cast<int>(size.columns)),
        u_columns(static_cast<int>(size.u_columns)),
        pairs(std::max(columns / 2, 1)),
        part_bits(std::clamp<int>(std::bit_width((rows - 1U) / 8), 2,
                                  std::min<int>(std::bit_width(512U / pairs), 6))),
        a_pitch(Staggered(rows)),
        v_pitch(Staggered(columns)),
        v_start(a_pitch * std::max(columns, u_columns)),
        elements(v_start + (u_columns > 0 ? v_pitch * columns : 0)),
        tolerance(Tolerance(size)) {
    Arena arena;
    sums = arena.Reserve<Sums>(shares());
    rotations = arena.Reserve<Rotation>(pairs);
    overlaps = arena.Reserve<T>(u_columns);
    lengths = arena.Reserve<Real>(columns);
    order = arena.Reserve<int>(columns);
    matrices = arena.size();
    in_shared = matrices + elements * sizeof(T) <= kMostSharedBytes;
    if (in_shared) arena.Reserve<T>(elements);
    shared_bytes = arena.size();
  }

  // A pair of columns is cut into parts, which take its rows in turn.
  FOOTHILL_HOST_DEVICE int parts() const { return 1 << part_bits; }
  FOOTHILL_HOST_DEVICE int shares() const { return pairs << part_bits; }

  // An odd multiple of the parts, so that neighbouring pairs use different banks.
  int Staggered(int length) const { return (static_cast<int>(CeilDiv(length, parts())) | 1) * parts(); }

  // Even if every cosine stayed at the second limit, U would meet its bound twice over.
  static Real Tolerance(const SvdSize& size) {
    const int64_t slenderness = size.rows / size.columns;
    const auto limit = static_cast<Real>(std::min(size.rows + 2, 25 * slenderness * slenderness));
    return limit * kEpsilon<Real> * kEpsilon<Real>;
  }

  int rows, columns, u_columns;
  int pairs;  // In a round.
  int part_bits;
  int a_pitch, v_pitch, v_start, elements;
  Real tolerance;  // The squared cosine up to which two columns count as orthogonal.
  int64_t sums, rotations, overlaps, lengths, order, matrices;  // Offsets in shared memory.
  int64_t shared_bytes;
  bool in_shared;  // If not, A and V are in scratch memory.
};

// One matrix. All the block's threads make every call.
template <class T, class Team>
class BlockJacobi {
  using Real = LaneOf<T>;
  using Sums = typename BlockPlan<T>::Sums;
  using Rotation = typename BlockPlan<T>::Rotation;

 public:
  FOOTHILL_HOST_DEVICE BlockJacobi(const BlockPlan<T>& plan, const Team& team, T* matrices)
      : plan_(plan), team_(team), a_(matrices), v_(matrices + plan.v_start) {}

  // False if it did not converge.
  FOOTHILL_HOST_DEVICE bool Solve(const SvdBatch<T>& batch, int64_t matrix) const {
    const Real unit = Load(batch, batch.StartOf(matrix));
    for (int sweeps = 0; Sweep(); ++sweeps) {
      if (sweeps == kMostSweeps) return false;
    }
    MeasureColumns();
    if (plan_.u_columns > 0) FinishU();
    Store(batch, batch.StartOf(matrix), unit);
    return true;
  }

 private:
  static constexpr int kMostSweeps = 2 * kJacobiMostSweeps;
  static constexpr Real kLargest = std::numeric_limits<Real>::max();
  static constexpr Real kHeadroom = kJacobiHeadroom<Real>;

  FOOTHILL_HOST_DEVICE T* Column(int j) const { return a_ + j * plan_.a_pitch; }
  FOOTHILL_HOST_DEVICE T* ColumnOfV(int j) const { return v_ + j * plan_.v_pitch; }
  FOOTHILL_HOST_DEVICE Sums* sums() const { return team_.template Shared<Sums>(plan_.sums); }
  FOOTHILL_HOST_DEVICE Rotation* rotations() const {
    return team_.template Shared<Rotation>(plan_.rotations);
  }
  FOOTHILL_HOST_DEVICE T* overlaps() const { return team_.template Shared<T>(plan_.overlaps); }
  FOOTHILL_HOST_DEVICE Real* lengths() const { return team_.template Shared<Real>(plan_.lengths); }
  FOOTHILL_HOST_DEVICE int* order() const { return team_.template Shared<int>(plan_.order); }

  // Calls visit(i, j) for each element, row by row.
  template <class Visit>
  FOOTHILL_HOST_DEVICE void ForEachElement(int rows, int columns, const Visit& visit) const {
    team_.ForEach(rows * columns, [&](int element) { visit(element / columns, element % columns); });
  }

  // The first index below `count` whose score is least, in `right`, and that score, in `left`.
  template <class Score>
  FOOTHILL_HOST_DEVICE Sums Least(int count, const Score& score) const {
    team_.ForEach(plan_.shares(), [&](int share) {
      Sums least = {kLargest, 0, {}};
      for (int i = share; i < count; i += plan_.shares()) {
        if (const Real own = score(i); own < least.left) least = {own, static_cast<Real>(i), {}};
      }
      sums()[share] = least;
    });
    Sums least = sums()[0];
    for (int share = 1; share < plan_.shares(); ++share) {
      if (sums()[share].left < least.left) least = sums()[share];
    }
    team_.Wait();
    return least;
  }

  // Returns the power of two that is scaled to kHeadroom. Where that is infinite, A is not finite, and is
  // cleared.
  FOOTHILL_HOST_DEVICE Real Load(const SvdBatch<T>& batch, const typename SvdBatch<T>::Start& start) const {
    const int columns = plan_.columns;
    const Real unit = -Least(plan_.rows * columns, [&](int at) {
                         return -UnitOf(batch.A(start, at / columns, at % columns));
                       }).left;
    ForEachElement(plan_.rows, columns, [&](int i, int j) {
      const T scaled = one_lane::Scaled(one_lane::Divided(batch.A(start, i, j), unit), kHeadroom);
      Column(j)[i] = unit <= kLargest ? scaled : T{};
      if (plan_.u_columns > 0 && i < columns) ColumnOfV(j)[i] = one_lane::FromReal<T>(i == j ? 1 : 0);
    });
    return unit;
  }

  // A round takes the pairs with one sum modulo the number of columns. False if the round has too few.
  FOOTHILL_HOST_DEVICE bool FindPair(int round, int pair, int& p, int& q) const {
    p = (round + 1) / 2 - 1 - pair;
    q = round / 2 + 1 + pair;
    const bool exists = q - p < plan_.columns;
    if (p < 0) p += plan_.columns;
    if (q >= plan_.columns) q -= plan_.columns;
    return exists;
  }

  // Visits every pair of columns, and says whether any had to be rotated.
  FOOTHILL_HOST_DEVICE bool Sweep() const {
    bool rotated = false;
    for (int round = 0; round < plan_.columns; ++round) {
      team_.ForEach(plan_.shares(), [&](int share) { sums()[share] = SumPart(round, share); });
      if (!team_.Any(plan_.pairs, [&](int pair) { return FindRotation(pair); })) continue;
      team_.ForEach(plan_.shares(), [&](int share) { RotatePart(round, share); });
      rotated = true;
    }
    return rotated;
  }

  FOOTHILL_HOST_DEVICE Sums SumPart(int round, int share) const {
    Sums own = {};
    int p = 0;
    int q = 0;
    if (!FindPair(round, share >> plan_.part_bits, p, q)) return own;
    for (int i = share & (plan_.parts() - 1); i < plan_.rows; i += plan_.parts()) {
      const T x = Column(p)[i];
      const T y = Column(q)[i];
      own = {one_lane::AddSquare(own.left, x), one_lane::AddSquare(own.right, y),
             one_lane::AddConjProduct(own.product, x, y)};
    }
    return own;
  }

  // False, with a sine of 0, if the two columns are orthogonal.
  FOOTHILL_HOST_DEVICE bool FindRotation(int pair) const {
    Sums all = {};
    for (int part = 0; part < plan_.parts(); ++part) {
      const Sums own = sums()[(pair << plan_.part_bits) + part];
      all = {all.left + own.left, all.right + own.right, one_lane::Plus(all.product, own.product)};
    }
    const Real coupling = one_lane::AddSquare(Real{0}, all.product);
    rotations()[pair] = {};
    if (coupling <= all.left * all.right * plan_.tolerance) return false;
    if (std::min(all.left, all.right) <= kJacobiNoise<Real>) return false;

    const Real gap = (all.right - all.left) / 2;
    const Real adjacent = std::abs(gap) + std::sqrt(gap * gap + coupling);
    const Real hypotenuse = std::sqrt(adjacent * adjacent + coupling);
    rotations()[pair] = {coupling / (hypotenuse * (hypotenuse + adjacent)),
                         one_lane::Divided(all.product, std::copysign(hypotenuse, gap))};
    return true;
  }

  FOOTHILL_HOST_DEVICE void RotatePart(int round, int share) const {
    const Rotation rotation = rotations()[share >> plan_.part_bits];
    if (one_lane::AddSquare(Real{0}, rotation.sine) == 0) return;
    int p = 0;
    int q = 0;
    FindPair(round, share >> plan_.part_bits, p, q);
    const auto rotate = [&](T* __restrict left, T* __restrict right, int length) {
      using namespace one_lane;
      for (int i = share & (plan_.parts() - 1); i < length; i += plan_.parts()) {
        const T x = left[i];
        const T y = right[i];
        left[i] = Minus(x, AddConjProduct(Scaled(x, rotation.shrink), rotation.sine, y));
        right[i] = Minus(y, SubProduct(Scaled(y, rotation.shrink), rotation.sine, x));
      }
    };
    rotate(Column(p), Column(q), plan_.rows);
    if (plan_.u_columns > 0) rotate(ColumnOfV(p), ColumnOfV(q), plan_.columns);
  }

  // In double, since a column may be long.
  FOOTHILL_HOST_DEVICE Real LengthOf(const T* column) const {
    double sum = 0;
    for (int i = 0; i < plan_.rows; ++i) sum += one_lane::AddSquare(Real{0}, column[i]);
    return static_cast<Real>(std::sqrt(sum));
  }

  FOOTHILL_HOST_DEVICE void MeasureColumns() const {
    team_.ForEach(plan_.columns, [&](int j) { lengths()[j] = LengthOf(Column(j)); });
    team_.ForEach(plan_.columns, [&](int j) {
      int place = 0;
      for (int k = 0; k < plan_.columns; ++k)
        place += k < j ? lengths()[k] >= lengths()[j] : lengths()[k] > lengths()[j];
      order()[place] = j;
    });
  }

  FOOTHILL_HOST_DEVICE bool IsMissing(int j) const {
    return j >= plan_.columns || lengths()[j] < kJacobiShortest<Real>;
  }

  FOOTHILL_HOST_DEVICE void FinishU() const {
    ForEachElement(plan_.u_columns, plan_.rows, [&](int j, int i) {
      Column(j)[i] = IsMissing(j) ? T{} : one_lane::Divided(Column(j)[i], lengths()[j]);
    });
    for (int j = 0; j < plan_.u_columns; ++j) {
      if (IsMissing(j)) Complete(j);
    }
  }

  // Makes a zero column a unit vector orthogonal to the others, which are unit or zero.
  FOOTHILL_HOST_DEVICE void Complete(int j) const {
    const int others = std::max(plan_.columns, j);
    T* column = Column(j);
    const auto coverage = [&](int i) {
      Real covered = 0;
      for (int k = 0; k < others; ++k) covered = one_lane::AddSquare(covered, Column(k)[i]);
      return covered;
    };
    const auto axis = static_cast<int>(Least(plan_.rows, coverage).right);
    team_.ForEach(1, [&](int) { column[axis] = one_lane::FromReal<T>(1); });

    // The second pass removes what cancellation left of the first.
    for (int pass = 0; pass < 2; ++pass) {
      team_.ForEach(others, [&](int k) {
        T overlap = {};
        for (int i = 0; k != j && i < plan_.rows; ++i)
          overlap = one_lane::AddConjProduct(overlap, Column(k)[i], column[i]);
        overlaps()[k] = overlap;
      });
      team_.ForEach(plan_.rows, [&](int i) {
        T element = column[i];
        for (int k = 0; k < others; ++k) element = one_lane::SubProduct(element, overlaps()[k], Column(k)[i]);
        column[i] = element;
      });
    }
    team_.ForEach(1, [&](int) { rotations()[0].shrink = LengthOf(column); });
    team_.ForEach(plan_.rows,
                  [&](int i) { column[i] = one_lane::Divided(column[i], rotations()[0].shrink); });
  }

  FOOTHILL_HOST_DEVICE void Store(const SvdBatch<T>& batch, const typename SvdBatch<T>::Start& start,
                                  Real unit) const {
    const bool finite = unit <= kLargest;
    team_.ForEach(plan_.columns, [&](int j) {
      batch.Sigma(start, j) =
          one_lane::FromReal<T>(finite ? lengths()[order()[j]] / kHeadroom * unit : kNan<Real>);
    });
    ForEachElement(plan_.rows, plan_.u_columns, [&](int i, int j) {
      const int source = j < plan_.columns ? order()[j] : j;
      batch.U(start, i, j) = finite ? Column(source)[i] : NanOf<T>();
      if (i < plan_.columns && j < plan_.columns)
        batch.V(start, i, j) = finite ? ColumnOfV(source)[i] : NanOf<T>();
    });
  }

  const BlockPlan<T>& plan_;
  const Team& team_;
  T* a_;  // The input, and then U.
  T* v_;
};

template <class T, bool kInShared>
struct SolveInBlock {
  static constexpr uint32_t kThreadsPerBlock = 512;  // At most.

  template <class Team>
  FOOTHILL_HOST_DEVICE void operator()(const Team& team, int64_t block) const {
    T* matrices = kInShared ? team.template Shared<T>(plan.matrices) : scratch + block * plan.elements;
    for (int64_t matrix = block; matrix < batch.size().matrices; matrix += blocks) {
      if (!BlockJacobi<T, Team>(plan, team, matrices).Solve(batch, matrix)) AtomicMin(first_failure, matrix);
    }
  }

  uint64_t* first_failure;
  T* scratch;
  int64_t blocks;
  BlockPlan<T> plan;
  SvdBatch<T> batch;
};

// Enough to fill a card, if each needs scratch memory.
template <class T>
int64_t BlocksFor(const BlockPlan<T>& plan, const SvdSize& size) {
  return std::min<int64_t>(size.matrices, plan.in_shared ? Grid::kMostBlocks : 1024);
}

template <class T>
int64_t BlockScratchBytes(const SvdSize& size) {
  const BlockPlan<T> plan(size);
  return plan.in_shared ? 0 : BlocksFor(plan, size) * plan.elements * static_cast<int64_t>(sizeof(T));
}

template <class T, class Gpu>
void SolveInBlocks(const Gpu& gpu, const SvdBatch<T>& batch, const Frame& frame) {
  const BlockPlan<T> plan(batch.size());
  const int64_t blocks = BlocksFor(plan, batch.size());
  const auto launch = [&]<class Body>(std::type_identity<Body> /*body*/) {
    const int64_t threads = std::min<int64_t>(RoundUp(plan.shares(), kWarpThreads), Body::kThreadsPerBlock);
    gpu.LaunchTeams(blocks, threads, plan.shared_bytes,
                    Body{gpu.faults().first_position, frame.Scratch<T>(), blocks, plan, batch});
  };
  plan.in_shared ? launch(std::type_identity<SolveInBlock<T, true>>())
                 : launch(std::type_identity<SolveInBlock<T, false>>());
}

}  // namespace foothill::cuda
