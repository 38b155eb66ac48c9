#include "cpu/linalg/divide_and_conquer.h"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

#include "cpu/device/thread_pool.h"
#include "cpu/linalg/blas.h"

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
        residues_(whole.residues_ + block.first) {}

  bool Run() {
    Couple();
    Deflate();
    SetAside();
    if (!FindRoots()) return false;
    FitResidues();
    // The tiles do not depend on the team, since a product's bits may depend on its shape.
    constexpr int64_t kTile = 128;
    const int64_t tile = CeilDiv(count_, CeilDiv(count_, kTile));
    ParallelFor(CeilDiv(count_, tile), team_.count, [&](int64_t task, int) {
      for (const bool left : {true, false}) Combine(left, task * tile, std::min(count_, (task + 1) * tile));
    });
    return true;
  }

 private:
  // The block's part of row j of an n x n array.
  Real* RowOf(Real* array, int64_t j) const { return array + j * all_.stride_ + block_.first; }
  Real* Gaps(int64_t root) const { return RowOf(all_.gaps_, block_.first + root); }
  int64_t Length(bool left) const { return size_ + (!left && block_.wide ? 1 : 0); }
  const Side& SideOf(bool left) const { return left ? all_.u_ : all_.v_; }

  void Couple() {
    for (int64_t j = block_.first; j < block_.first + Length(false); ++j) {
      const Real* at_middle = all_.v_.vectors + j * all_.stride_ + middle_;
      all_.reach_[j] = j < middle_ ? kUpper : kLower;
      all_.coupling_[j] = j <= middle_ ? double{all_.diagonal_[middle_]} * at_middle[0]
                                       : double{all_.above_[middle_]} * at_middle[1];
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

  // Also notes each pole^2 - root^2, which cannot be had accurately from the root afterwards.
  bool FindRoots() {
    double square = 0;
    for (int64_t i = 0; i < count_; ++i) square += all_.coupling_[kept_[i]] * all_.coupling_[kept_[i]];
    const double length = std::sqrt(square);
    const double unit = Binade(std::max(length, poles_[count_ - 1]));
    for (int64_t i = 0; i < count_; ++i) {
      poles_[i] /= unit;
      residues_[i] = all_.coupling_[kept_[i]] / length;
    }
    const SecularEquation equation{static_cast<int32_t>(count_), poles_, residues_, square / (unit * unit)};
    std::atomic<bool> converged = true;
    ParallelRanges(count_, 8, team_.count, [&](int64_t begin, int64_t end, int worker) {
      double* differences = all_.root_scratch_ + (team_.first + worker) * 2 * all_.stride_;
      double* sums = differences + count_;
      for (int64_t i = begin; i < end; ++i) {
        const std::optional<double> root = FindRoot(equation, static_cast<int32_t>(i), differences, sums);
        if (!root) converged = false;
        all_.sigma_[block_.first + i] = root.value_or(0) * unit;
        std::transform(differences, sums, sums, Gaps(i),
                       [](double a, double b) { return static_cast<Real>(a * b); });
      }
    });
    return converged;
  }

  // Replaces the residues by those for which the computed roots are exact. Vectors made from them are
  // orthogonal however close the roots lie.
  void FitResidues() {
    double* products = all_.coupling_ + block_.first;
    ParallelRanges(count_, 128, team_.count, [&](int64_t begin, int64_t end, int) {
      std::copy(Gaps(count_ - 1) + begin, Gaps(count_ - 1) + end, products + begin);
      for (int64_t i = 0; i + 1 < count_; ++i) {
        // Each root is paired with its neighbour on the far side of pole j, so the factors are at most 1.
        const auto multiply = [&, gaps = Gaps(i), poles = poles_](int64_t from, int64_t to,
                                                                  double neighbour) {
          for (int64_t j = from; j < to; ++j)
            products[j] *= gaps[j] / ((poles[j] - neighbour) * (poles[j] + neighbour));
        };
        multiply(begin, std::min(end, i + 1), poles_[i + 1]);
        multiply(std::max(begin, i + 1), end, poles_[i]);
      }
      for (int64_t j = begin; j < end; ++j)
        residues_[j] = std::copysign(std::sqrt(std::abs(products[j])), residues_[j]);
    });
  }

  // Makes new vectors [begin, end) on one side, as combinations of the old.
  void Combine(bool left, int64_t begin, int64_t end) const {
    for (int64_t root = begin; root < end; ++root) {
      const Real* gaps = Gaps(root);
      Real* weights = RowOf(all_.weights_, block_.first + root);
      double square = 0;
      for (int64_t i = 0; i < count_; ++i) {
        const int64_t j = grouped_[i];
        const double right_weight = residues_[j] / gaps[j];
        const double left_weight = j == 0 ? -1 : poles_[j] * right_weight;
        const double weight = left ? left_weight : right_weight;
        weights[i] = static_cast<Real>(weight);
        square += weight * weight;
      }
      const auto factor = static_cast<Real>(1 / std::sqrt(square));
      for (int64_t i = 0; i < count_; ++i) weights[i] *= factor;
    }

    const auto multiply = [&](int64_t first_old, int64_t end_old, int64_t first_component,
                              int64_t end_component) {
      const Side& side = SideOf(left);
      Multiply<Real>({end - begin, end_old - first_old, end_component - first_component, all_.stride_},
                     RowOf(all_.weights_, block_.first + begin) + first_old,
                     RowOf(side.spare, block_.first + first_old) + first_component,
                     RowOf(side.vectors, block_.first + begin) + first_component);
    };
    const int64_t upper_length = middle_ + 1 - block_.first;
    multiply(0, group_starts_[kLower], 0, upper_length);
    multiply(group_starts_[kBoth], count_, upper_length, Length(left));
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
  int64_t count_ = 1;  // Of poles.
  int64_t group_starts_[3] = {};
};

template <class Real>
DivideAndConquer<Real>::DivideAndConquer(Scratch& scratch, int64_t n, int64_t stride, int workers)
    : n_(n),
      stride_(stride),
      workers_(workers),
      u_{scratch.Take<Real>(n, stride)},
      v_{scratch.Take<Real>(n, stride)},
      gaps_(scratch.Take<Real>(n, stride)),
      weights_(scratch.Take<Real>(n, stride)),
      sigma_(scratch.Take<double>(n)),
      coupling_(scratch.Take<double>(n)),
      poles_(scratch.Take<double>(n)),
      residues_(scratch.Take<double>(n)),
      order_(scratch.Take<int64_t>(n)),
      kept_(scratch.Take<int64_t>(n)),
      grouped_(scratch.Take<int64_t>(n)),
      reach_(scratch.Take<Reach>(n)),
      root_scratch_(scratch.Take<double>(n > 0 ? workers : 0, 2 * stride)) {}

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
  u_.spare = u;
  v_.spare = v;
  ParallelFor(2, workers_, [&](int64_t left, int) {
    Real* vectors = (left ? u_ : v_).vectors;
    std::fill_n(vectors, n_ * stride_, Real{0});
    for (int64_t j = 0; j < n_; ++j) vectors[j * stride_ + j] = 1;
  });
  if (!SolveBlock({0, n_, false}, {0, workers_})) return false;

  std::iota(order_, order_ + n_, 0);
  std::sort(order_, order_ + n_,
            [&](int64_t a, int64_t b) { return std::pair(sigma_[a], a) > std::pair(sigma_[b], b); });
  for (int64_t j = 0; j < n_; ++j) diagonal[j] = static_cast<Real>(sigma_[order_[j]]);
  ParallelFor(2, workers_, [&](int64_t left, int) {
    const Side& side = left ? u_ : v_;
    for (int64_t j = 0; j < n_; ++j)
      std::copy_n(side.vectors + order_[j] * stride_, n_, side.spare + j * stride_);
  });
  return true;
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
