// Products of Householder reflectors, and their action on panels: strips of a matrix two vectors wide,
// which stay in the cache while every reflector passes over them.

#if defined(FOOTHILL_CPU_SVD_REFLECTORS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_SVD_REFLECTORS_INL_H_
#undef FOOTHILL_CPU_SVD_REFLECTORS_INL_H_
#else
#define FOOTHILL_CPU_SVD_REFLECTORS_INL_H_
#endif

#include <array>

#include "cpu/linalg/planar-inl.h"

// For loops over arrays that must live in registers.
#define FOOTHILL_UNROLL _Pragma("GCC unroll 16")

HWY_BEFORE_NAMESPACE();

namespace foothill::cpu::svd::HWY_NAMESPACE {

template <class T>
inline constexpr int64_t kPanelWidth = std::max(2 * kLanes<T> / kPartsOf<T>, kBlock);

// Q = H(0) H(1) ..., where H(k) = I - tau(k) v(k) v(k)^H and v(k) is zero before its element k.
template <class T>
class Reflectors {
 public:
  using Real = LaneOf<T>;

  Reflectors(Scratch& scratch, int64_t count, int64_t length)
      : count_(count),
        length_(length),
        vectors_(Planar<T>::Take(scratch, count, length)),
        couplings_(scratch.Take<Coupling>(RoundUp(count, kBlock))) {}

  int64_t length() const { return length_; }
  const Planar<T>& vectors() const { return vectors_; }
  Row<T> vector(int64_t k) const { return vectors_[k]; }
  T tau(int64_t k) const { return couplings_[k][k % kBlock]; }

  // Makes Q the identity.
  void Clear() const {
    vectors_.Clear(0, RoundUp(count_, kBlock));
    std::fill_n(couplings_, RoundUp(count_, kBlock), Coupling{});
  }

  // vector(k) holds some x that is zero before `pivot`. Turns it into the reflector whose H^H x is real at
  // the pivot and zero elsewhere, and returns that real number.
  HWY_NOINLINE Real Make(int64_t k, int64_t pivot) const {
    const Row<T> x = vectors_[k];
    const T alpha = x.Get(pivot);
    const Complex<Real> parts = AsComplex(alpha);
    const Real square = AsComplex(Dot(x, x, pivot)).re;
    // The matrix is scaled, so an x whose squares may have underflowed is far below its rounding errors.
    if (square < std::numeric_limits<Real>::min() / kEpsilon<Real>) {
      x.Clear();
      return std::copysign(std::hypot(parts.re, parts.im), parts.re);
    }
    const Real beta = -std::copysign(std::sqrt(square), parts.re);
    const T head = Minus(alpha, FromReal<T>(beta));
    const Pack<T> factor = Splat(Divided(Conj(head), AddSquare(Real{0}, head)));
    for (int64_t j = PackStart<T>(pivot); j < x.width; j += kLanes<T>) x.Store(j, Times(x.Load(j), factor));
    x.Set(pivot, FromReal<T>(1));
    couplings_[k][k % kBlock] = Divided(head, -beta);
    return beta;
  }

  // Prepares reflectors [begin, end) to be applied. Here and below, `begin` starts a block.
  HWY_NOINLINE void Seal(int64_t begin, int64_t end) const {
    for (int64_t a = begin; a < end; ++a) {
      for (int64_t b = a - a % kBlock; b < a; ++b) {
        couplings_[a][b % kBlock] = Dot(vectors_[a], vectors_[b], a);
        couplings_[b][a % kBlock] = Conj(couplings_[a][b % kBlock]);
      }
    }
  }

  // Multiplies a panel by Q.
  void Apply(const Planar<T>& panel) const {
    for (int64_t k = RoundUp(count_, kBlock) - kBlock; k >= 0; k -= kBlock) ApplyBlock<false>(k, panel.parts);
  }

  // Multiplies a panel by the adjoint of H(begin) ... H(end - 1).
  void ApplyAdjoint(int64_t begin, int64_t end, const Planar<T>& panel) const {
    for (int64_t k = begin; k < end; k += kBlock) ApplyBlock<true>(k, panel.parts);
  }

  // Multiplies one column by the adjoint of H(k).
  HWY_NOINLINE void ApplyAdjoint(int64_t k, const Row<T> column) const {
    const Row<T> v = vectors_[k];
    const Pack<T> weight = Splat(Times(Conj(tau(k)), Dot(v, column, k)));
    for (int64_t j = PackStart<T>(k); j < v.width; j += kLanes<T>)
      column.Store(j, SubProduct(column.Load(j), v.Load(j), weight));
  }

 private:
  // For reflector a and each b in its block: v(a)^H v(b), or tau(a) where b is a.
  using Coupling = std::array<T, kBlock>;

  static Complex<Real> AsComplex(T x) {
    if constexpr (kIsComplex<T>) {
      return x;
    } else {
      return {x, 0};
    }
  }

  // a^H b, where a is zero before `begin`.
  static HWY_INLINE T Dot(Row<T> a, Row<T> b, int64_t begin) {
    const Pack<T> zero = Splat(T{});
    Pack<T> sums[] = {zero, zero, zero, zero};
    int64_t j = PackStart<T>(begin);
    while (j + 4 * kLanes<T> <= a.width) {
      FOOTHILL_UNROLL
      for (Pack<T>& sum : sums) {
        sum = AddConjProduct(sum, a.Load(j), b.Load(j));
        j += kLanes<T>;
      }
    }
    for (; j < a.width; j += kLanes<T>) sums[0] = AddConjProduct(sums[0], a.Load(j), b.Load(j));
    return FirstLane<T>(Total<T>(Plus(Plus(sums[0], sums[1]), Plus(sums[2], sums[3]))));
  }

  static constexpr int kPacks = kPanelWidth<T> / kLanes<T>;

  // A row as wide as a panel for each reflector of a block.
  using Weights = Pack<T>[kBlock][kPacks];

  // A block of reflectors in two passes: C -= V W, where W follows from V^H C by substitution.
  template <bool kAdjoint>
  HWY_NOINLINE void ApplyBlock(int64_t first, Real* panel_parts) const {
    const Planar<T> panel{panel_parts, kPanelWidth<T>, kPartsOf<T> * kPanelWidth<T>};
    const Planar<T> v = vectors_.From(first);
    const int64_t length = length_;

    // In one long sum of like terms, the rounding errors would all fall the same way.
    constexpr int64_t kRowsPerSum = 64;
    Weights w;
    SetToZero(w);
    for (int64_t i = first; i < length; i += kRowsPerSum) {
      AddProjection(v, panel, i, std::min(length, i + kRowsPerSum), w);
    }
    Substitute<kAdjoint>(couplings_ + first, w);

    for (int64_t i = first; i < length; ++i) {
      Pack<T> c[kPacks];
      FOOTHILL_UNROLL
      for (int p = 0; p < kPacks; ++p) {
        c[p] = panel[i].Load(p * kLanes<T>);
        FOOTHILL_UNROLL
        for (int a = 0; a < kBlock; ++a) c[p] = SubProduct(c[p], Splat(v[a].Get(i)), w[a][p]);
      }
      FOOTHILL_UNROLL
      for (int p = 0; p < kPacks; ++p) panel[i].Store(p * kLanes<T>, c[p]);
    }
  }

  static HWY_INLINE void SetToZero(Weights& w) {
    FOOTHILL_UNROLL
    for (int i = 0; i < kBlock * kPacks; ++i) w[i / kPacks][i % kPacks] = Splat(T{});
  }

  // Adds the share of V^H C that comes from rows [begin, end).
  static HWY_INLINE void AddProjection(const Planar<T>& v, const Planar<T>& panel, int64_t begin, int64_t end,
                                       Weights& w) {
    Weights sums;
    SetToZero(sums);
    for (int64_t i = begin; i < end; ++i) {
      FOOTHILL_UNROLL
      for (int p = 0; p < kPacks; ++p) {
        const Pack<T> c = panel[i].Load(p * kLanes<T>);
        FOOTHILL_UNROLL
        for (int a = 0; a < kBlock; ++a) sums[a][p] = AddConjProduct(sums[a][p], Splat(v[a].Get(i)), c);
      }
    }
    FOOTHILL_UNROLL
    for (int a = 0; a < kBlock; ++a) {
      FOOTHILL_UNROLL
      for (int p = 0; p < kPacks; ++p) w[a][p] = Plus(w[a][p], sums[a][p]);
    }
  }

  // Each reflector sees the panel as those applied before it have left it.
  template <bool kAdjoint>
  static HWY_INLINE void Substitute(const Coupling* couplings, Weights& w) {
    FOOTHILL_UNROLL
    for (int step = 0; step < kBlock; ++step) {
      const int a = kAdjoint ? step : kBlock - 1 - step;
      FOOTHILL_UNROLL
      for (int p = 0; p < kPacks; ++p) {
        FOOTHILL_UNROLL
        for (int b = 0; b < kBlock; ++b) {
          if (kAdjoint ? b < a : b > a) w[a][p] = SubProduct(w[a][p], Splat(couplings[a][b]), w[b][p]);
        }
        w[a][p] = Times(w[a][p], Splat(kAdjoint ? Conj(couplings[a][a]) : couplings[a][a]));
      }
    }
  }

  int64_t count_;
  int64_t length_;
  Planar<T> vectors_;
  Coupling* couplings_;
};

// Some panels of one height.
template <class T>
class Panels {
 public:
  Panels(Scratch& scratch, int64_t count, int64_t rows)
      : rows_(RoundUp(rows, kBlock)), all_(Planar<T>::Take(scratch, count * rows_, kPanelWidth<T>)) {}

  Planar<T> operator[](int64_t index) const { return all_.From(index * rows_); }

 private:
  int64_t rows_;
  Planar<T> all_;
};

// `to` = Q [top; 0], for at most a panel of columns.
template <class S, class T>
void Expand(const Reflectors<T>& q, const Matrix<S>& top, int64_t top_rows, int64_t columns,
            const Matrix<T>& to, const Planar<T>& panel) {
  Import(Source<S>{top}, top_rows, columns, panel);
  panel.Clear(top_rows, q.length());
  q.Apply(panel);
  Export(panel, q.length(), columns, to);
}

// `to` = at most a panel of Q's own columns, from column `first` on.
template <class T>
void ExportColumns(const Reflectors<T>& q, int64_t first, int64_t columns, const Matrix<T>& to,
                   const Planar<T>& panel) {
  panel.Clear(0, q.length());
  for (int64_t j = 0; j < columns; ++j) panel[first + j].Set(j, FromReal<T>(1));
  q.Apply(panel);
  Export(panel, q.length(), columns, to);
}

}  // namespace foothill::cpu::svd::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
