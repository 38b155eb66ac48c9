// Householder bidiagonalisation, with one pass over the matrix for each column.
//
// A reflector needs the product x^H A of the column x that it clears, and A is only known once the previous
// reflectors have been applied. But row i's share of that product needs no other row. So each row is
// updated and then added to the product while it is in the first-level cache, where LAPACK's gebrd reads
// the whole matrix twice for each column and writes it in a third pass.

#if defined(FOOTHILL_CPU_SVD_BIDIAGONALIZER_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_SVD_BIDIAGONALIZER_INL_H_
#undef FOOTHILL_CPU_SVD_BIDIAGONALIZER_INL_H_
#else
#define FOOTHILL_CPU_SVD_BIDIAGONALIZER_INL_H_
#endif

#include <bit>

#include "cpu/device/thread_pool.h"
#include "cpu/linalg/reflectors-inl.h"

HWY_BEFORE_NAMESPACE();

namespace foothill::cpu::svd::HWY_NAMESPACE {

// A = Q B P^H, where B is real and upper bidiagonal.
template <class T>
class Bidiagonalizer {
 public:
  using Real = LaneOf<T>;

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

  void Run(const Source<T>& a, Real* diagonal, Real* above, int workers) const {
    ParallelRanges(q_.length(), kBlock, workers, [&](int64_t begin, int64_t end, int) HWY_ATTR {
      Import(a.From(begin, 0), end - begin, columns_, a_.From(begin));
    });
    q_.Clear();
    p_.Clear();
    y_.Clear();
    Pass pass{0, q_.vector(0), y_, T{}};  // All zero, since there is nothing to apply yet.
    for (int64_t k = 0;; ++k) {
      RunInStrips(pass, workers);
      diagonal[k] = q_.Make(k, k);
      if (k + 1 == columns_) break;
      TakeRow(k, diagonal[k]);
      above[k] = p_.Make(k, k + 1);
      pass = {k + 1, q_.vector(k), p_.vector(k), p_.tau(k)};
    }
  }

 private:
  // A = (A - u y) (I - tau v v^H), and then Q's vector k = A's column k. Both y and v are zero before k.
  struct Pass {
    int64_t k;
    Row<T> u;
    Row<T> v;
    T tau;
  };

  // Threads take strips of rows. The strips depend on the size alone, and so does the order of the sums.
  static int64_t StripsFor(int64_t rows, int64_t columns) {
    constexpr int64_t kStripBytes = 64 << 10;
    constexpr int64_t kFewestRows = 32;
    constexpr int64_t kMostStrips = 64;
    const int64_t worthwhile =
        std::min(rows * columns * int64_t{sizeof(T)} / kStripBytes, rows / kFewestRows);
    return std::bit_floor<uint64_t>(std::clamp<int64_t>(worthwhile, 1, kMostStrips));
  }

  // Leaves x^H A in the first product, where x is A's column k.
  void RunInStrips(const Pass& pass, int workers) const {
    const int64_t top = pass.k - pass.k % kBlock;
    const int64_t blocks = (rows_ - top) / kBlock;
    const int64_t strips = StripsFor(rows_ - top, columns_ - pass.k);
    if (strips == 1) return RunOnRows(pass, top, rows_, products_[0]);

    // A thread goes to and fro over neighbouring strips, so it starts with those that its cache still holds.
    const int64_t shares = std::min<int64_t>(workers, strips);
    ParallelFor(shares, workers, [&](int64_t share, int) HWY_ATTR {
      const int64_t begin = strips * share / shares;
      const int64_t end = strips * (share + 1) / shares;
      for (int64_t i = begin; i < end; ++i) {
        const int64_t strip = pass.k % 2 == 0 ? i : begin + end - 1 - i;
        RunOnRows(pass, top + blocks * strip / strips * kBlock, top + blocks * (strip + 1) / strips * kBlock,
                  products_[strip]);
      }
    });
    const Row<T> total = products_[0];
    for (int64_t strip = 1; strip < strips; ++strip) {
      const Row<T> share = products_[strip];
      for (int64_t j = PackStart<T>(pass.k); j < total.width; j += kLanes<T>)
        total.Store(j, Plus(total.Load(j), share.Load(j)));
    }
  }

  // Rows [begin, end) are whole blocks. `product` becomes their share of x^H A.
  HWY_NOINLINE void RunOnRows(const Pass pass, int64_t begin, int64_t end, const Row<T> product) const {
    constexpr int kRows = kBlock / kPartsOf<T>;
    const Planar<T> a = a_;
    const Row<T> y = y_;
    const Row<T> column = q_.vector(pass.k);
    const int64_t left = PackStart<T>(pass.k);
    const Pack<T> zero = Splat(T{});

    Pack<T> y_v = zero;
    for (int64_t j = left; j < a.width; j += kLanes<T>) {
      product.Store(j, zero);
      y_v = AddProduct(y_v, y.Load(j), pass.v.Load(j));
    }
    y_v = Total<T>(y_v);

    for (int64_t i = begin; i < end; i += kRows) {
      const Planar<T> rows = a.From(i);
      Pack<T> w[kRows];  // tau (A - u y) v
      FOOTHILL_UNROLL
      for (auto& sum : w) sum = zero;
      for (int64_t j = left; j < a.width; j += kLanes<T>) {
        FOOTHILL_UNROLL
        for (int r = 0; r < kRows; ++r) w[r] = AddProduct(w[r], rows[r].Load(j), pass.v.Load(j));
      }

      Pack<T> u[kRows];
      Pack<T> x[kRows];
      FOOTHILL_UNROLL
      for (int r = 0; r < kRows; ++r) {
        u[r] = Splat(pass.u.Get(i + r));
        w[r] = Times(Splat(pass.tau), SubProduct(Total<T>(w[r]), u[r], y_v));
        x[r] = Minus(SubProduct(Splat(rows[r].Get(pass.k)), u[r], Splat(y.Get(pass.k))), w[r]);  // v(k) is 1.
        column.Set(i + r, FirstLane<T>(x[r]));
      }

      const Planar<T> next = i + kRows < end ? a.From(i + kRows) : rows;
      for (int64_t j = left; j < a.width; j += kLanes<T>) {
        Pack<T> sum = product.Load(j);
        const Pack<T> y_j = y.Load(j);
        const Pack<T> v_j = pass.v.Load(j);
        FOOTHILL_UNROLL
        for (int r = 0; r < kRows; ++r) {
          next[r].Prefetch(j);
          const Pack<T> element = SubConjProduct(SubProduct(rows[r].Load(j), u[r], y_j), v_j, w[r]);
          rows[r].Store(j, element);
          sum = AddConjProduct(sum, x[r], element);
        }
        product.Store(j, sum);
      }
    }
  }

  // Q's reflector k turns row k into x^H A / beta. Sets y so that its whole effect is A -= v(k) y, and
  // moves the conjugate of that row, from column k + 1 on, out of A and into P's vector k.
  HWY_NOINLINE void TakeRow(int64_t k, Real beta) const {
    const bool reflects = AddSquare(Real{0}, q_.tau(k)) != 0;
    const Vector<T> factor = Splat(reflects ? 1 / beta : 0);
    const Row<T> row = a_[k];
    const Row<T> product = products_[0];
    const Row<T> taken = p_.vector(k);
    const Pack<T> zero = Splat(T{});
    for (int64_t j = PackStart<T>(k); j < row.width; j += kLanes<T>) {
      const auto done = hn::FirstN(Tag<T>(), std::max<int64_t>(k + 1 - j, 0));
      const Pack<T> before = Choose(done, zero, row.Load(j));
      const Pack<T> after = reflects ? Choose(done, zero, Scaled(product.Load(j), factor)) : before;
      const Pack<T> y = Minus(before, after);
      taken.Store(j, Conj(after));
      y_.Store(j, y);
      row.Store(j, y);  // v(k) is 1 in this row, so the next pass leaves exact zeros.
    }
  }

  int64_t rows_;
  int64_t columns_;
  Planar<T> a_;
  Row<T> y_;
  Planar<T> products_;  // One for each strip.
  Reflectors<T> q_;
  Reflectors<T> p_;
};

}  // namespace foothill::cpu::svd::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
