// Takes a real matrix to an upper band with the same singular values, almost wholly by matrix products.
//
// A step clears kBandWidth columns below the diagonal by Q = I + V T V^T, and then as many rows beyond the
// band by P = I + U S U^T. With W = T^T V^T A and X = (A + V W) U S, the rest of the matrix becomes A + [V X]
// [W; U^T]. So a step passes over it twice, where reflectors one by one would for each column.

#if defined(FOOTHILL_CPU_SVD_BAND_REDUCER_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_SVD_BAND_REDUCER_INL_H_
#undef FOOTHILL_CPU_SVD_BAND_REDUCER_INL_H_
#else
#define FOOTHILL_CPU_SVD_BAND_REDUCER_INL_H_
#endif

#include "cpu/linalg/band-inl.h"
#include "cpu/linalg/triangularizer-inl.h"
#include "cpu/loops/copy.h"
#include "cpu/matmul/product.h"

HWY_BEFORE_NAMESPACE();

namespace foothill::cpu::svd::HWY_NAMESPACE {

template <class Real>
class BandReducer {
 public:
  // Zeros pad the matrix to whole steps. No reflector mixes them with its own elements.
  BandReducer(Scratch& scratch, int64_t rows, int64_t columns, int workers)
      : source_rows_(rows),
        source_columns_(columns),
        columns_(RoundUp(columns, kWidth)),
        rows_(std::max(rows, columns_)),
        workers_(workers),
        a_(Planar<Real>::Take(scratch, rows_, columns_)),
        triangularizer_(scratch, rows_, kWidth),
        reflectors_(scratch, 1, kWidth, rows_),
        v_and_x_(Take(scratch, rows_, 2 * kWidth)),
        w_and_u_(Take(scratch, 2 * kWidth, columns_)),
        projection_(Take(scratch, kWidth, rows_)),
        u_(Take(scratch, columns_, kWidth)),
        weighted_u_(Take(scratch, columns_, kWidth)),
        triangle_(Take(scratch, kWidth, kWidth)),
        small_(Take(scratch, kWidth, kWidth)),
        panels_(scratch.Take<std::byte>(workers, kPanelBytes)) {}

  void Run(const Source<Real>& source, const Matrix<Real>& band) const {
    ParallelRanges(source_rows_, kBlock, workers_, [&](int64_t begin, int64_t end, int) HWY_ATTR {
      Import(source.From(begin, 0), end - begin, source_columns_, a_.From(begin));
    });
    a_.Clear(source_rows_, rows_);
    for (int64_t k = 0; k < columns_; k += kWidth) {
      const Matrix<Real> corner = Dense(a_).From(k, k);
      const Reflectors<Real> q = Factor(corner, rows_ - k, v_and_x_, band.From(k, k));
      if (k + kWidth == columns_) break;
      const Matrix<Real> right = corner.From(0, kWidth);
      const int64_t columns = columns_ - k - kWidth;
      ReflectTopRows(q, right, columns);
      const Reflectors<Real> p =
          Factor(right.Transposed(), columns, u_, band.From(k, k + kWidth).Transposed());
      ReflectOtherRows(p, right.From(kWidth, 0), rows_ - k - kWidth);
    }
  }

 private:
  static constexpr int64_t kWidth = kBandWidth;
  static constexpr int64_t kPanelBytes = ProductScratchBytes(kPanelTerms);

  static Matrix<Real> Dense(const Planar<Real>& planar) { return {planar.parts, planar.stride, 1}; }
  static Matrix<Real> Take(Scratch& scratch, int64_t rows, int64_t columns) {
    return Dense(Planar<Real>::Take(scratch, rows, columns));
  }

  // Of a product. Each has dense rows.
  struct Factors {
    int64_t rows;
    int64_t terms;
    int64_t columns;
    Matrix<Real> a;
    Matrix<Real> b;
  };

  void Set(const Matrix<Real>& c, const Factors& f, int worker = 0, bool adds = false) const {
    Multiply(Product<Real>{f.rows, f.terms, f.columns, f.a.data, f.a.row_stride, f.b.data, f.b.row_stride,
                           c.data, c.row_stride, adds},
             panels_ + worker * kPanelBytes);
  }
  void Add(const Matrix<Real>& c, const Factors& f, int worker) const { Set(c, f, worker, /*adds=*/true); }

  // Factors kWidth columns as (I + V T V^T) R. It fills `v` and `r`, and leaves T^T in triangle_.
  Reflectors<Real> Factor(const Matrix<Real>& columns, int64_t length, const Matrix<Real>& v,
                          const Matrix<Real>& r) const {
    const Reflectors<Real> q = reflectors_.At(0, kWidth, length);
    triangularizer_.Run({columns}, q, r, 1);
    Transpose(sizeof(Real), q.vectors().parts, {q.vectors().stride, 1}, kWidth, length, v.data, v.row_stride);
    Set(small_, {kWidth, length, kWidth, Dense(q.vectors()), v});
    Fill(triangle_, kWidth, kWidth, Real{0});
    for (int64_t k = 0; k < kWidth; ++k) {
      triangle_(k, k) = -q.tau(k);
      for (int64_t i = 0; i < k; ++i) {
        const Real factor = -q.tau(k) * small_(k, i);
        for (int64_t j = 0; j <= i; ++j)
          triangle_.From(k, 0).data[j] += factor * triangle_.From(i, 0).data[j];
      }
    }
    return q;
  }

  // Finds W, and applies Q to the first kWidth rows.
  void ReflectTopRows(const Reflectors<Real>& q, const Matrix<Real>& a, int64_t columns) const {
    constexpr int64_t kGrain = 64;
    const int64_t strip = RoundUp(CeilDiv(columns, workers_), kGrain);
    ParallelFor(CeilDiv(columns, strip), workers_, [&](int64_t task, int worker) HWY_ATTR {
      const int64_t j = task * strip;
      const int64_t count = std::min(strip, columns - j);
      const Matrix<Real> w = w_and_u_.From(0, j);
      Set(projection_.From(0, j), {kWidth, q.length(), count, Dense(q.vectors()), a.From(0, j)}, worker);
      Set(w, {kWidth, kWidth, count, triangle_, projection_.From(0, j)}, worker);
      Add(a.From(0, j), {kWidth, kWidth, count, v_and_x_, w}, worker);
    });
  }

  // Applies Q and P to the rows below those. A strip stays in the cache from its X to its update.
  void ReflectOtherRows(const Reflectors<Real>& p, const Matrix<Real>& a, int64_t rows) const {
    constexpr int64_t kStrip = 96;
    const int64_t columns = p.length();
    for (int64_t i = 0; i < kWidth; ++i) std::copy_n(p.vector(i).parts, columns, &w_and_u_(kWidth + i, 0));
    Transpose(sizeof(Real), triangle_.data, {triangle_.row_stride, 1}, kWidth, kWidth, small_.data,
              small_.row_stride);
    Set(weighted_u_, {columns, kWidth, kWidth, u_, small_});
    Set(small_, {kWidth, columns, kWidth, w_and_u_, weighted_u_});
    ParallelFor(CeilDiv(rows, kStrip), workers_, [&](int64_t strip, int worker) HWY_ATTR {
      const int64_t count = std::min(kStrip, rows - strip * kStrip);
      const Matrix<Real> part = a.From(strip * kStrip, 0);
      const Matrix<Real> v = v_and_x_.From(kWidth + strip * kStrip, 0);
      Set(v.From(0, kWidth), {count, columns, kWidth, part, weighted_u_}, worker);
      Add(v.From(0, kWidth), {count, kWidth, kWidth, v, small_}, worker);
      Add(part, {count, 2 * kWidth, columns, v, w_and_u_}, worker);
    });
  }

  int64_t source_rows_;
  int64_t source_columns_;
  int64_t columns_;
  int64_t rows_;
  int workers_;
  Planar<Real> a_;
  Triangularizer<Real> triangularizer_;
  Regions<Reflectors<Real>> reflectors_;
  Matrix<Real> v_and_x_;
  Matrix<Real> w_and_u_;
  Matrix<Real> projection_;  // V^T A.
  Matrix<Real> u_;
  Matrix<Real> weighted_u_;  // U S.
  Matrix<Real> triangle_;
  Matrix<Real> small_;
  std::byte* panels_;
};

}  // namespace foothill::cpu::svd::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
