#include "cpu/linalg/divide_and_conquer.h"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

#include "cpu/device/thread_pool.h"
#include "cpu/matmul/product.h"

namespace foothill::cpu::svd {

// Solves a block whose halves are solved. In their singular vectors it is diag(sigma) + e z^T, where e is the
// middle row, whose sigma is zero, and z is called the coupling. Most of that matrix's singular values are
// the roots of a secular equation, with poles at the old ones; the rest stay as they are.
template <class Real>
class DivideAndConquer<Real>::Merge {
 public:
  Merge(const DivideAndConquer& whole, const Subproblem& block, Team team)
      : all_(whole),
        block_(block),
        team_(team),
        middle_(block.middle()),
        size_(block.end - block.first),
        order_(whole.order_ + block.first),
        kept_(whole.kept_ + block.first),
        grouped_(whole.grouped_ + block.first),
        poles_(whole.poles_ + block.first),
        residues_(whole.residues_ + block.first),
        grouped_poles_(whole.grouped_poles_ + block.first),
        roots_(whole.roots_ + block.first) {}

  bool Run() {
    Couple();
    Deflate();
    SetAside();
    const SecularEquation equation = Scale();
    if (!FindRoots(equation)) return false;
    if (!all_.with_vectors_ && size_ == all_.n_) return true;
    const FittedPoles fitted = Fit(equation);
    const int64_t tile = CeilDiv(count_, CeilDiv(count_, all_.tile_));
    ParallelFor(2 * CeilDiv(count_, tile), team_.count, [&](int64_t task, int worker) {
      const int64_t begin = task / 2 * tile;
      Combine(fitted, /*left=*/task % 2 == 0, begin, std::min(count_, begin + tile), team_.first + worker);
    });
    return true;
  }

 private:
  const Side& SideOf(bool left) const { return left ? all_.u_ : all_.v_; }

  // The components of vector j that the block keeps, how many there are, and how many lie in its upper half.
  Real* RowOf(Real* array, int64_t j) const {
    return array + j * all_.stride_ + (all_.with_vectors_ ? block_.first : 0);
  }
  int64_t Length(bool left) const {
    if (!all_.with_vectors_) return left ? 0 : 2;
    return size_ + (!left && block_.wide ? 1 : 0);
  }
  int64_t UpperLength() const { return all_.with_vectors_ ? middle_ + 1 - block_.first : 1; }

  // The component of right vector j that is next to the other half. If only the ends are kept, that one makes
  // way for the far end of the whole block, where the vector is zero.
  double TakeInnerEnd(int64_t j) const {
    Real* vector = RowOf(all_.v_.vectors, j);
    if (all_.with_vectors_) return vector[UpperLength() - (j <= middle_ ? 1 : 0)];
    return std::exchange(vector[j <= middle_ ? 1 : 0], Real{0});
  }

  void Couple() {
    for (int64_t j = block_.first; j < block_.end + (block_.wide ? 1 : 0); ++j) {
      all_.reach_[j] = j < middle_ ? kUpper : kLower;
      all_.coupling_[j] = (j <= middle_ ? all_.diagonal_ : all_.above_)[middle_] * TakeInnerEnd(j);
    }
    all_.sigma_[middle_] = 0;
    all_.reach_[middle_] = kBoth;
    if (block_.wide && std::abs(all_.coupling_[block_.end]) > all_.negligible_)
      Absorb(middle_, block_.end, {false});
    if (std::abs(all_.coupling_[middle_]) < all_.negligible_) all_.coupling_[middle_] = all_.negligible_;
  }

  // Rotates two vectors with the same singular value, so that `keeper` has the coupling of both.
  void Absorb(int64_t keeper, int64_t other, std::initializer_list<bool> sides) {
    const double length = std::hypot(all_.coupling_[keeper], all_.coupling_[other]);
    const auto c = static_cast<Real>(all_.coupling_[keeper] / length);
    const auto s = static_cast<Real>(all_.coupling_[other] / length);
    all_.coupling_[keeper] = length;
    if (all_.reach_[keeper] != all_.reach_[other]) all_.reach_[keeper] = kBoth;
    for (const bool left : sides) {
      if (Length(left) == 0) continue;
      Real* x = RowOf(SideOf(left).vectors, keeper);
      Real* y = RowOf(SideOf(left).vectors, other);
      for (int64_t i = 0; i < Length(left); ++i) {
        const Real kept = c * x[i] + s * y[i];
        y[i] = c * y[i] - s * x[i];
        x[i] = kept;
      }
    }
  }

  // Keeps for the secular equation the values that are coupled and distinct, ascending. The others follow.
  void Deflate() {
    const double* sigma = all_.sigma_;
    std::iota(order_, order_ + size_, block_.first);
    std::swap(order_[0], order_[middle_ - block_.first]);
    std::sort(order_ + 1, order_ + size_,
              [&](int64_t a, int64_t b) { return std::pair(sigma[a], a) < std::pair(sigma[b], b); });
    kept_[0] = middle_;
    int64_t settled = size_;
    for (int64_t i = 1; i < size_; ++i) {
      const int64_t j = order_[i];
      if (std::abs(all_.coupling_[j]) <= all_.negligible_) {
        kept_[--settled] = j;
      } else if (count_ > 1 && sigma[j] - sigma[kept_[count_ - 1]] <= all_.negligible_) {
        Absorb(j, kept_[count_ - 1], {true, false});
        kept_[--settled] = std::exchange(kept_[count_ - 1], j);
      } else {
        kept_[count_++] = j;
      }
    }
    for (int64_t i = 0; i < size_; ++i) poles_[i] = sigma[kept_[i]];
    if (count_ > 1) poles_[1] = std::max(poles_[1], all_.negligible_ / 2);
  }

  // Copies the vectors out of the way, grouped by reach so that the products can skip their zeros, and puts
  // back those that are settled.
  void SetAside() {
    int64_t place = 0;
    for (const Reach reach : {kUpper, kBoth, kLower}) {
      group_starts_[reach] = place;
      for (int64_t i = 0; i < count_; ++i) {
        if (all_.reach_[kept_[i]] == reach) grouped_[place++] = i;
      }
    }
    ParallelFor(2, team_.count, [&](int64_t left, int) {
      if (Length(left) == 0) return;
      const Side& side = SideOf(left);
      for (int64_t i = 0; i < size_; ++i) {
        std::copy_n(RowOf(side.vectors, kept_[i < count_ ? grouped_[i] : i]), Length(left),
                    RowOf(side.spare, block_.first + i));
      }
      for (int64_t j = block_.first + count_; j < block_.end; ++j)
        std::copy_n(RowOf(side.spare, j), Length(left), RowOf(side.vectors, j));
    });
    std::copy(poles_ + count_, poles_ + size_, all_.sigma_ + block_.first + count_);
  }

  // Brings the poles and the roots to about 1 at most.
  SecularEquation Scale() {
    double square = 0;
    for (int64_t i = 0; i < count_; ++i) square += all_.coupling_[kept_[i]] * all_.coupling_[kept_[i]];
    const double length = std::sqrt(square);
    unit_ = Binade(std::max(length, poles_[count_ - 1]));
    for (int64_t i = 0; i < count_; ++i) {
      poles_[i] /= unit_;
      residues_[i] = all_.coupling_[kept_[i]] / length;
    }
    return {count_, poles_, residues_, square / (unit_ * unit_)};
  }

  bool FindRoots(const SecularEquation& equation) {
    std::atomic<bool> converged = true;
    ParallelRanges(count_, 8, team_.count, [&](int64_t begin, int64_t end, int) {
      for (int64_t i = begin; i < end; ++i) {
        const std::optional<Root> root = FindRoot(equation, i);
        if (!root) converged = false;
        roots_[i] = root.value_or(Root{});
        all_.sigma_[block_.first + i] = roots_[i].Value() * unit_;
      }
    });
    return converged;
  }

  // In the order of the vectors that were set aside. The equation's own residues are overwritten.
  FittedPoles Fit(const SecularEquation& equation) {
    double* fitted = all_.coupling_ + block_.first;
    ParallelRanges(count_, 128, team_.count, [&](int64_t begin, int64_t end, int) {
      FitResidues(equation, roots_, begin, end, fitted);
    });
    for (int64_t i = 0; i < count_; ++i) {
      grouped_poles_[i] = poles_[grouped_[i]];
      residues_[i] = fitted[grouped_[i]];
    }
    return {count_, grouped_poles_, residues_, group_starts_[kBoth]};
  }

  // Makes new vectors [begin, end) on one side, as combinations of the old.
  void Combine(const FittedPoles& fitted, bool left, int64_t begin, int64_t end, int worker) const {
    if (Length(left) == 0) return;
    const TileScratch own = all_.tiles_.At(worker, all_.n_, all_.tile_);
    const int64_t stride = OddLines<Real>(count_);
    for (int64_t root = begin; root < end; ++root)
      SingularVector(fitted, roots_[root], left, own.components, own.weights + (root - begin) * stride);

    const auto multiply = [&](int64_t first_old, int64_t end_old, int64_t first_component,
                              int64_t end_component) {
      const Side& side = SideOf(left);
      Multiply(Product<Real>{.rows = end - begin,
                             .terms = end_old - first_old,
                             .columns = end_component - first_component,
                             .a = own.weights + first_old,
                             .a_stride = stride,
                             .b = RowOf(side.spare, block_.first + first_old) + first_component,
                             .b_stride = all_.stride_,
                             .c = RowOf(side.vectors, block_.first + begin) + first_component,
                             .c_stride = all_.stride_},
               own.product);
    };
    multiply(0, group_starts_[kLower], 0, UpperLength());
    multiply(group_starts_[kBoth], count_, UpperLength(), Length(left));
  }

  const DivideAndConquer& all_;
  Subproblem block_;
  Team team_;
  int64_t middle_;
  int64_t size_;
  int64_t* order_;
  int64_t* kept_;     // The vector of each pole, and then those that are settled.
  int64_t* grouped_;  // The poles, in the order of their vectors' reach.
  double* poles_;
  double* residues_;
  double* grouped_poles_;
  Root* roots_;
  int64_t count_ = 1;  // Of poles.
  double unit_ = 1;
  int64_t group_starts_[3] = {};
};

template <class Real>
DivideAndConquer<Real>::TileScratch::TileScratch(Scratch& scratch, int64_t n, int64_t tile)
    : weights(scratch.Take<Real>(std::min(n, tile), OddLines<Real>(n))),
      components(scratch.Take<double>(n)),
      product(scratch.Take<std::byte>(ProductScratchBytes(n))) {}

template <class Real>
DivideAndConquer<Real>::DivideAndConquer(Scratch& scratch, int64_t n, int64_t stride, int workers)
    : n_(n),
      with_vectors_(stride > 0),
      stride_(with_vectors_ ? stride : 2),
      tile_(with_vectors_ ? 96 : 24),
      workers_(workers),
      u_{scratch.Take<Real>(n, stride), nullptr},
      v_{scratch.Take<Real>(n, stride_), scratch.Take<Real>(with_vectors_ ? 0 : n, stride_)},
      sigma_(scratch.Take<double>(n)),
      coupling_(scratch.Take<double>(n)),
      poles_(scratch.Take<double>(n)),
      residues_(scratch.Take<double>(n)),
      grouped_poles_(scratch.Take<double>(n)),
      roots_(scratch.Take<Root>(n)),
      order_(scratch.Take<int64_t>(n)),
      kept_(scratch.Take<int64_t>(n)),
      grouped_(scratch.Take<int64_t>(n)),
      reach_(scratch.Take<Reach>(n)),
      tiles_(scratch, workers, n, tile_) {}

template <class Real>
bool DivideAndConquer<Real>::Solve(Real* diagonal, const Real* above, Real* u, Real* v) {
  diagonal_ = diagonal;
  above_ = above;
  Real largest = std::abs(diagonal[n_ - 1]);
  for (int64_t i = 0; i + 1 < n_; ++i)
    largest = std::max({largest, std::abs(diagonal[i]), std::abs(above[i])});
  if (largest == 0) return false;
  negligible_ = 2.0 * kEpsilon<Real> * largest;

  // The last step sorts the vectors into the spare arrays, so those are the caller's.
  if (with_vectors_) {
    u_.spare = u;
    v_.spare = v;
  }
  StartFromIdentity();
  if (!SolveBlock({0, n_, false}, {0, workers_})) return false;
  SortDescending(diagonal);
  return true;
}

template <class Real>
void DivideAndConquer<Real>::StartFromIdentity() {
  if (!with_vectors_) {
    std::fill_n(v_.vectors, n_ * stride_, Real{1});
    return;
  }
  ParallelFor(2, workers_, [&](int64_t left, int) {
    Real* vectors = (left ? u_ : v_).vectors;
    std::fill_n(vectors, n_ * stride_, Real{0});
    for (int64_t j = 0; j < n_; ++j) vectors[j * stride_ + j] = 1;
  });
}

template <class Real>
void DivideAndConquer<Real>::SortDescending(Real* diagonal) {
  std::iota(order_, order_ + n_, 0);
  std::sort(order_, order_ + n_,
            [&](int64_t a, int64_t b) { return std::pair(sigma_[a], a) > std::pair(sigma_[b], b); });
  for (int64_t j = 0; j < n_; ++j) diagonal[j] = static_cast<Real>(sigma_[order_[j]]);
  ParallelFor(with_vectors_ ? 2 : 0, workers_, [&](int64_t left, int) {
    const Side& side = left ? u_ : v_;
    for (int64_t j = 0; j < n_; ++j)
      std::copy_n(side.vectors + order_[j] * stride_, n_, side.spare + j * stride_);
  });
}

template <class Real>
bool DivideAndConquer<Real>::SolveBlock(const Subproblem& block, Team team) {
  if (block.first == block.end) return true;
  constexpr int64_t kFewestRowsToShare = 64;
  if (block.end - block.first < kFewestRowsToShare) team.count = 1;
  const int half = team.count / 2;
  std::atomic<bool> converged = true;
  ParallelFor(2, team.count, [&](int64_t lower, int) {
    const Team part =
        lower ? Team{team.first + half, team.count - half} : Team{team.first, std::max(half, 1)};
    if (!SolveBlock(lower ? block.Lower() : block.Upper(), part)) converged = false;
  });
  return converged && Merge(*this, block, team).Run();
}

template class DivideAndConquer<float>;
template class DivideAndConquer<double>;

}  // namespace foothill::cpu::svd
