// The one-sided Jacobi SVD, with one matrix in each lane: rotate pairs of A's columns until all are
// orthogonal. Their lengths are then the singular values, and the product of the rotations is V.
//
// Include it after jacobi_lanes-inl.h, in the same way.

// NOLINTNEXTLINE(modernize-concat-nested-namespaces): they are, once the macro is expanded.
namespace foothill::FOOTHILL_LANE_NAMESPACE {

// `Lanes` has the members of OneLane. T is the matrices' element type.
template <class Lanes, class T>
class Jacobi {
 public:
  using Real = typename Lanes::Real;
  using Lane = typename Lanes::Lane;
  using Number = NumberLike<T, Lane>;

  // Matrices are dense and column-major.
  struct Operands {
    int rows;
    int columns;    // At most `rows`, and at most kJacobiMostColumns.
    int u_columns;  // `columns` or `rows`; or 0, for the singular values alone.
    Number* a;      // The input, and then U.
    Number* v;
    Lane* sigma;
    Lane* places;  // Where each singular value, and its columns of U and V, belong in descending order.
  };

  FOOTHILL_HOST_DEVICE explicit Jacobi(const Operands& operands) : at_(operands) {}

  // False if some lane did not converge. A lane that holds a NaN or an infinity gives NaN throughout.
  FOOTHILL_HOST_DEVICE bool Solve() {
    const Lane unit = Normalize();
    if (at_.u_columns > 0) SetVToIdentity();
    for (int sweeps = 0; Sweep(); ++sweeps) {
      if (sweeps == kJacobiMostSweeps) return false;
    }
    MeasureColumns();
    if (at_.u_columns > 0) FinishU();
    for (int j = 0; j < at_.columns; ++j) at_.sigma[j] = at_.sigma[j] * Splat(1 / kHeadroom) * unit;
    const auto broken = unit > Splat(kLargest);
    if (Lanes::Any(broken)) Poison(broken);
    return true;
  }

 private:
  static constexpr Real kLargest = std::numeric_limits<Real>::max();
  static constexpr Real kSmallestNormal = std::numeric_limits<Real>::min();
  static constexpr Real kHeadroom = kJacobiHeadroom<Real>;

  // (p, q) becomes (c p - conj(s) q, s p + c q).
  struct Rotation {
    Lane c;
    Number s;
    int p, q;
  };

  FOOTHILL_LANE_OP static Lane Splat(Real x) { return Lanes::Splat(x); }
  FOOTHILL_LANE_OP static Number Constant(Real x) { return FromReal<Number>(Splat(x), Splat(0)); }
  FOOTHILL_LANE_OP Number* Column(int j) const { return at_.a + j * at_.rows; }

  FOOTHILL_LANE_OP Lane SquaredLength(const Number* column) const {
    Lane sum = Splat(0);
    for (int i = 0; i < at_.rows; ++i) sum = AddSquare(sum, column[i]);
    return sum;
  }

  // Scales A by a power of two, and returns the one that stands for kHeadroom afterwards. Where that is
  // infinite, A is not finite, and is cleared.
  FOOTHILL_HOST_DEVICE Lane Normalize() {
    auto* parts = reinterpret_cast<Lane*>(at_.a);
    const int count = at_.rows * at_.columns * kPartsOf<T>;
    Lane unit = Splat(kSmallestNormal);
    for (int i = 0; i < count; ++i) unit = Max(unit, Lanes::BinadeOf(parts[i]));
    const auto broken = unit > Splat(kLargest);
    const Lane factor = Splat(2) / unit;  // 1 / unit could be subnormal.
    for (int i = 0; i < count; ++i)
      parts[i] = IfThenElse(broken, Splat(0), parts[i] * factor * Splat(kHeadroom / 2));
    return unit;
  }

  FOOTHILL_HOST_DEVICE void SetVToIdentity() {
    for (int i = 0; i < at_.columns * at_.columns; ++i) at_.v[i] = Constant(0);
    for (int j = 0; j < at_.columns; ++j) at_.v[j * at_.columns + j] = Constant(1);
  }

  // Visits every pair of columns, and says whether any had to be rotated. A round takes the pairs with one
  // sum modulo n: they share no column, so their square roots and divisions overlap in time.
  FOOTHILL_HOST_DEVICE bool Sweep() {
    const int n = at_.columns;
    bool rotated = false;
    for (int round = 0; round < n; ++round) {
      Rotation rotations[kJacobiMostColumns / 2 + 1];
      int count = 0;
      for (int p = 0, q = round; p < q; ++p, --q) count += FindRotation(p, q, rotations[count]);
      for (int p = round + 1, q = n - 1; p < q; ++p, --q) count += FindRotation(p, q, rotations[count]);
      for (int i = 0; i < count; ++i) {
        Rotate(rotations[i], at_.a, at_.rows);
        if (at_.u_columns > 0) Rotate(rotations[i], at_.v, n);
      }
      rotated |= count > 0;
    }
    return rotated;
  }

  // False if the two columns are orthogonal in every lane.
  FOOTHILL_LANE_OP bool FindRotation(int p, int q, Rotation& rotation) const {
    const Number* left = Column(p);
    const Number* right = Column(q);
    Lane alpha = Splat(0);
    Lane beta = Splat(0);
    Number gamma = Constant(0);
    for (int i = 0; i < at_.rows; ++i) {
      alpha = AddSquare(alpha, left[i]);
      beta = AddSquare(beta, right[i]);
      gamma = AddConjProduct(gamma, left[i], right[i]);
    }
    // The cosine may stay at sqrt(rows) epsilons, which is what rounding alone can make of a zero.
    const Lane tolerance = Splat(kEpsilon<Real> * kEpsilon<Real> * static_cast<Real>(at_.rows + 2));
    const Lane coupling = AddSquare(Splat(0), gamma);
    const auto needed = And(coupling > alpha * beta * tolerance,
                            And(alpha > Splat(kJacobiNoise<Real>), beta > Splat(kJacobiNoise<Real>)));
    if (!Lanes::Any(needed)) return false;

    // The smaller of the two angles that work has the tangent gamma / adjacent.
    const Lane gap = (beta - alpha) * Splat(0.5);
    const Lane adjacent = IfThenElse(needed, Abs(gap) + Sqrt(MulAdd(gap, gap, coupling)), Splat(1));
    const Lane hypotenuse = Sqrt(MulAdd(adjacent, adjacent, IfThenElse(needed, coupling, Splat(0))));
    rotation = {adjacent / hypotenuse, Divided(Choose(needed, gamma, Constant(0)), CopySign(hypotenuse, gap)),
                p, q};
    return true;
  }

  FOOTHILL_LANE_OP static void Rotate(const Rotation& rotation, Number* matrix, int rows) {
    const Lane c = rotation.c;
    const Number s = rotation.s;
    Number* left = matrix + rotation.p * rows;
    Number* right = matrix + rotation.q * rows;
    for (int i = 0; i < rows; ++i) {
      const Number x = left[i];
      const Number y = right[i];
      left[i] = SubConjProduct(Scaled(x, c), s, y);
      right[i] = AddProduct(Scaled(y, c), s, x);
    }
  }

  FOOTHILL_HOST_DEVICE void MeasureColumns() {
    for (int j = 0; j < at_.columns; ++j) {
      at_.sigma[j] = Sqrt(SquaredLength(Column(j)));
      at_.places[j] = Splat(0);
      for (int k = 0; k < j; ++k) {
        const Lane overtakes = IfThenElse(at_.sigma[j] > at_.sigma[k], Splat(1), Splat(0));
        at_.places[k] = at_.places[k] + overtakes;
        at_.places[j] = at_.places[j] + (Splat(1) - overtakes);
      }
    }
  }

  FOOTHILL_HOST_DEVICE void FinishU() {
    const Lane shortest = Splat(kJacobiShortest<Real>);
    for (int j = 0; j < at_.columns; ++j) {
      const Lane factor = IfThenElse(at_.sigma[j] < shortest, Splat(0), Splat(1) / at_.sigma[j]);
      for (int i = 0; i < at_.rows; ++i) Column(j)[i] = Scaled(Column(j)[i], factor);
    }
    for (int j = 0; j < at_.u_columns; ++j) {
      const auto missing = (j < at_.columns ? at_.sigma[j] : Splat(0)) < shortest;
      if (Lanes::Any(missing)) Complete(j, missing);
    }
  }

  // Where column j is missing, makes it a unit vector orthogonal to the others, which are unit or zero.
  template <class Mask>
  FOOTHILL_HOST_DEVICE void Complete(int j, Mask missing) {
    const int others = j < at_.columns ? at_.columns : j;
    Number* column = Column(j);

    // The axis that the others cover least keeps at least 1 / rows of its square when they are projected out.
    Lane least = Splat(kLargest);
    Lane axis = Splat(0);
    for (int i = 0; i < at_.rows; ++i) {
      Lane covered = Splat(0);
      for (int k = 0; k < others; ++k) covered = AddSquare(covered, Column(k)[i]);
      axis = IfThenElse(covered < least, Splat(static_cast<Real>(i)), axis);
      least = IfThenElse(covered < least, covered, least);
    }
    for (int i = 0; i < at_.rows; ++i) {
      const Number element = Choose(axis == Splat(static_cast<Real>(i)), Constant(1), Constant(0));
      column[i] = j < at_.columns ? Choose(missing, element, column[i]) : element;
    }

    // The second pass removes what cancellation left of the first.
    for (int pass = 0; pass < 2; ++pass) {
      for (int k = 0; k < others; ++k) {
        if (k == j) continue;
        Number overlap = Constant(0);
        for (int i = 0; i < at_.rows; ++i) overlap = AddConjProduct(overlap, Column(k)[i], column[i]);
        overlap = Choose(missing, overlap, Constant(0));
        for (int i = 0; i < at_.rows; ++i) column[i] = SubProduct(column[i], overlap, Column(k)[i]);
      }
    }
    const Lane length = IfThenElse(missing, Sqrt(SquaredLength(column)), Splat(1));
    for (int i = 0; i < at_.rows; ++i) column[i] = Divided(column[i], length);
  }

  template <class Mask>
  FOOTHILL_HOST_DEVICE void Poison(Mask broken) {
    for (int j = 0; j < at_.columns; ++j) at_.sigma[j] = IfThenElse(broken, Splat(kNan<Real>), at_.sigma[j]);
    if (at_.u_columns == 0) return;
    const auto nan = FromReal<Number>(Splat(kNan<Real>), Splat(kNan<Real>));
    for (int i = 0; i < at_.rows * at_.u_columns; ++i) at_.a[i] = Choose(broken, nan, at_.a[i]);
    for (int i = 0; i < at_.columns * at_.columns; ++i) at_.v[i] = Choose(broken, nan, at_.v[i]);
  }

  Operands at_;
};

}  // namespace foothill::FOOTHILL_LANE_NAMESPACE
