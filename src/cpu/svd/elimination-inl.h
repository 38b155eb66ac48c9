// Householder elimination, with one pass over the matrix for each column.
//
// A reflector needs the product x^H A of the column x that it clears, and A is only known once the previous
// reflectors have been applied. But row i's share of that product needs no other row. So each row is
// updated and then added to the product while it is in the first-level cache, where LAPACK's gebrd reads
// the whole matrix twice for each column and writes it in a third pass.

#if defined(FOOTHILL_CPU_SVD_ELIMINATION_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_SVD_ELIMINATION_INL_H_
#undef FOOTHILL_CPU_SVD_ELIMINATION_INL_H_
#else
#define FOOTHILL_CPU_SVD_ELIMINATION_INL_H_
#endif

#include <bit>

#include "cpu/svd/reflectors-inl.h"
#include "cpu/thread_pool.h"

HWY_BEFORE_NAMESPACE();

namespace foothill::cpu::svd::HWY_NAMESPACE {

// A = (A - u y) (I - tau v v^H), and then x = A's `column`. Both y and v are zero before that column.
template <class T>
struct Pass {
  Planar<T> a;
  int64_t column;
  Row<T> x;
  Row<T> u;
  Row<T> y;
  Row<T> v = {};
  T tau = {};
};

// Runs a pass over rows [begin, end), which are whole blocks, and sets `product` to their share of x^H A.
// Unless kTwoSided, tau is taken as zero.
template <bool kTwoSided, class T>
HWY_NOINLINE void RunPass(const Pass<T>& shared, int64_t begin, int64_t end, const Row<T> product) {
  constexpr int kRows = kBlock / kPartsOf<T>;
  const Pass<T> pass = shared;  // A copy, which the stores below cannot alias.
  const int64_t left = PackStart<T>(pass.column);
  const int64_t width = pass.a.width;
  const Pack<T> zero = Splat(T{});

  Pack<T> y_v = zero;
  for (int64_t j = left; j < width; j += kLanes<T>) {
    product.Store(j, zero);
    if constexpr (kTwoSided) y_v = AddProduct(y_v, pass.y.Load(j), pass.v.Load(j));
  }
  y_v = Total<T>(y_v);

  for (int64_t i = begin; i < end; i += kRows) {
    const Planar<T> rows = pass.a.From(i);
    Pack<T> w[kRows];  // tau (A - u y) v
    FOOTHILL_UNROLL
    for (auto& sum : w) sum = zero;
    if constexpr (kTwoSided) {
      for (int64_t j = left; j < width; j += kLanes<T>) {
        FOOTHILL_UNROLL
        for (int r = 0; r < kRows; ++r) w[r] = AddProduct(w[r], rows[r].Load(j), pass.v.Load(j));
      }
    }

    Pack<T> u[kRows];
    Pack<T> x[kRows];
    FOOTHILL_UNROLL
    for (int r = 0; r < kRows; ++r) {
      u[r] = Splat(pass.u.Get(i + r));
      x[r] = SubProduct(Splat(rows[r].Get(pass.column)), u[r], Splat(pass.y.Get(pass.column)));
      if constexpr (kTwoSided) {
        w[r] = Times(Splat(pass.tau), SubProduct(Total<T>(w[r]), u[r], y_v));
        x[r] = Minus(x[r], w[r]);  // v is 1 in this column.
      }
      pass.x.Set(i + r, FirstLane<T>(x[r]));
    }

    for (int64_t j = left; j < width; j += kLanes<T>) {
      Pack<T> sum = product.Load(j);
      const Pack<T> y = pass.y.Load(j);
      const Pack<T> v = kTwoSided ? pass.v.Load(j) : zero;
      FOOTHILL_UNROLL
      for (int r = 0; r < kRows; ++r) {
        Pack<T> element = SubProduct(rows[r].Load(j), u[r], y);
        if constexpr (kTwoSided) element = SubConjProduct(element, v, w[r]);
        rows[r].Store(j, element);
        sum = AddConjProduct(sum, x[r], element);
      }
      product.Store(j, sum);
    }
  }
}

// Follows a pass: makes reflector k out of its x, and sets y so that the reflector's effect is A -= v(k) y.
// Row k is then final, and is taken out of A: this returns its diagonal element, and leaves what lies to
// the right of that in `product`.
template <class T>
HWY_NOINLINE LaneOf<T> Pivot(const Reflectors<T>& q, int64_t k, const Pass<T>& pass, const Row<T> product) {
  const LaneOf<T> beta = q.Make(k, k);
  const bool reflects = AddSquare(LaneOf<T>{0}, q.tau(k)) != 0;
  const Vector<T> factor = Splat(reflects ? 1 / beta : 0);
  const Row<T> row = pass.a[k];
  const Pack<T> zero = Splat(T{});
  for (int64_t j = PackStart<T>(pass.column); j < row.width; j += kLanes<T>) {
    const auto done = hn::FirstN(Tag<T>(), std::max<int64_t>(pass.column + 1 - j, 0));
    const Pack<T> before = Choose(done, zero, row.Load(j));
    const Pack<T> after = reflects ? Choose(done, zero, Scaled(product.Load(j), factor)) : before;
    const Pack<T> y = Minus(before, after);
    pass.y.Store(j, y);
    product.Store(j, after);
    row.Store(j, y);  // v(k) is 1 here, so the next pass leaves exact zeros.
  }
  return beta;
}

// A = Q R, panel by panel.
template <class T>
class Triangularizer {
 public:
  Triangularizer(Scratch& scratch, int64_t most_rows, int64_t columns)
      : columns_(columns),
        panel_count_(CeilDiv(columns, kPanelWidth<T>)),
        panels_(scratch, panel_count_, most_rows),
        spare_(Planar<T>::Take(scratch, 2, kPanelWidth<T>)) {}

  void Run(const Source<T>& a, const Reflectors<T>& q, const Matrix<T>& r, int workers) const {
    q.Clear();
    Fill(r, columns_, columns_, T{});
    ParallelFor(panel_count_, workers, [&](int64_t p, int) HWY_ATTR {
      Import(a.From(0, p * kPanelWidth<T>), q.length(), WidthOf(p), panels_[p]);
    });
    Factor(0, q, r);
    for (int64_t next = 1; next < panel_count_; ++next) {
      const int64_t end = next * kPanelWidth<T>;
      // The next panel is factored while the other threads still update those after it.
      ParallelFor(panel_count_ - next, workers, [&](int64_t task, int) HWY_ATTR {
        q.ApplyAdjoint(end - kPanelWidth<T>, end, panels_[next + task]);
        if (task == 0) Factor(next, q, r);
      });
    }
  }

 private:
  int64_t WidthOf(int64_t p) const { return std::min(kPanelWidth<T>, columns_ - p * kPanelWidth<T>); }

  HWY_NOINLINE void Factor(int64_t p, const Reflectors<T>& q, const Matrix<T>& r) const {
    const int64_t first = p * kPanelWidth<T>;
    const int64_t width = WidthOf(p);
    Planar<T> panel = panels_[p];
    Export(panel, first, width, r.From(0, first));
    if constexpr (!kIsComplex<T>) panel.width = RoundUp(width, kLanes<T>);

    const Row<T> y = spare_[0];
    const Row<T> product = spare_[1];
    y.Clear();
    for (int64_t j = 0; j < width; ++j) {
      const int64_t k = first + j;
      const Pass<T> pass{panel, j, q.vector(k), q.vector(j == 0 ? k : k - 1), y};
      RunPass<false>(pass, k - k % kBlock, RoundUp(q.length(), kBlock), product);
      r(k, k) = FromReal<T>(Pivot(q, k, pass, product));
      for (int64_t right = j + 1; right < width; ++right) r(k, first + right) = product.Get(right);
    }
    q.Seal(first, first + width);
  }

  int64_t columns_;
  int64_t panel_count_;
  Panels<T> panels_;
  Planar<T> spare_;
};

// A = Q B P^H, where B is real and upper bidiagonal.
template <class T>
class Bidiagonalizer {
 public:
  Bidiagonalizer(Scratch& scratch, int64_t rows, int64_t columns)
      : rows_(RoundUp(rows, kBlock)),
        columns_(columns),
        a_(Planar<T>::Take(scratch, rows, columns)),
        y_(Planar<T>::Take(scratch, 1, columns)[0]),
        products_(Planar<T>::Take(scratch, StripsFor(rows_, columns), columns)),
        q_(scratch, columns, rows),
        p_(scratch, columns - 1, columns) {}

  const Reflectors<T>& q() const { return q_; }
  const Reflectors<T>& p() const { return p_; }

  void Run(const Source<T>& a, LaneOf<T>* diagonal, LaneOf<T>* above, int workers) const {
    ParallelRanges(q_.length(), kBlock, workers, [&](int64_t begin, int64_t end, int) HWY_ATTR {
      Import(a.From(begin, 0), end - begin, columns_, a_.From(begin));
    });
    q_.Clear();
    p_.Clear();
    y_.Clear();
    const Row<T> product = products_[0];
    Pass<T> pass{a_, 0, q_.vector(0), q_.vector(0), y_, y_};
    for (int64_t k = 0;; ++k) {
      RunInStrips(pass, workers);
      diagonal[k] = Pivot(q_, k, pass, product);
      if (k + 1 == columns_) break;
      const Row<T> v = p_.vector(k);
      for (int64_t j = PackStart<T>(k); j < v.width; j += kLanes<T>) v.Store(j, Conj(product.Load(j)));
      above[k] = p_.Make(k, k + 1);
      pass = {a_, k + 1, q_.vector(k + 1), q_.vector(k), y_, v, p_.tau(k)};
    }
  }

 private:
  // Threads take strips of rows. The strips depend on the size alone, and so does the order of the sums.
  static int64_t StripsFor(int64_t rows, int64_t columns) {
    constexpr int64_t kStripBytes = 96 << 10;
    constexpr int64_t kFewestRows = 32;
    constexpr int64_t kMostStrips = 64;
    const int64_t worthwhile =
        std::min(rows * columns * int64_t{sizeof(T)} / kStripBytes, rows / kFewestRows);
    return std::bit_floor<uint64_t>(std::clamp<int64_t>(worthwhile, 1, kMostStrips));
  }

  void RunInStrips(const Pass<T>& pass, int workers) const {
    const int64_t top = pass.column - pass.column % kBlock;
    const int64_t blocks = (rows_ - top) / kBlock;
    const int64_t strips = StripsFor(rows_ - top, columns_ - pass.column);
    if (strips == 1) return RunPass<true>(pass, top, rows_, products_[0]);
    ParallelFor(strips, workers, [&](int64_t strip, int) HWY_ATTR {
      RunPass<true>(pass, top + blocks * strip / strips * kBlock,
                    top + blocks * (strip + 1) / strips * kBlock, products_[strip]);
    });
    for (int64_t strip = 1; strip < strips; ++strip) {
      for (int64_t j = PackStart<T>(pass.column); j < a_.width; j += kLanes<T>) {
        products_[0].Store(j, Plus(products_[0].Load(j), products_[strip].Load(j)));
      }
    }
  }

  int64_t rows_;
  int64_t columns_;
  Planar<T> a_;
  Row<T> y_;
  Planar<T> products_;
  Reflectors<T> q_;
  Reflectors<T> p_;
};

}  // namespace foothill::cpu::svd::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
