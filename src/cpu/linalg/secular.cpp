#include "cpu/linalg/secular.h"

#include <algorithm>
#include <limits>

#include "cpu/device/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/linalg/secular.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::svd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<double> kTag;
constexpr int64_t kLanes = hn::MaxLanes(kTag);
constexpr double kEpsilon = std::numeric_limits<double>::epsilon();

// residues[j] / (poles[j]^2 - x^2), for a vector of poles.
HWY_INLINE auto Quotients(const double* poles, const double* residues, Root x) {
  const auto others = hn::LoadU(kTag, poles);
  const auto pole = hn::Set(kTag, x.pole);
  return hn::LoadU(kTag, residues) / ((others - pole) * (others + pole) - hn::Set(kTag, x.offset));
}

// The terms of some neighbouring poles, and their derivative by x^2.
struct Terms {
  Terms(const SecularEquation& equation, int64_t begin, int64_t end, Root x) {
    if (end - begin >= kLanes) {
      auto sums = hn::Zero(kTag);
      auto slopes = hn::Zero(kTag);
      for (; begin + kLanes <= end; begin += kLanes) {
        const auto quotients = Quotients(equation.poles + begin, equation.residues + begin, x);
        sums = hn::MulAdd(quotients, hn::LoadU(kTag, equation.residues + begin), sums);
        slopes = hn::MulAdd(quotients, quotients, slopes);
      }
      sum = hn::GetLane(hn::SumOfLanes(kTag, sums));
      slope = hn::GetLane(hn::SumOfLanes(kTag, slopes));
    }
    for (; begin < end; ++begin) {
      const double quotient = equation.residues[begin] / x.GapFrom(equation.poles[begin]);
      sum += quotient * equation.residues[begin];
      slope += quotient * quotient;
    }
  }

  double sum = 0;
  double slope = 0;
};

// Ren-Cang Li's method. Each step fits the equation with two poles and a constant, and solves that. A step
// that would leave the interval in which the root is known to lie halves the interval instead.
class RootFinder {
 public:
  // The two poles are those on either side of the root, or for the last root, the last two.
  RootFinder(const SecularEquation& equation, int64_t index)
      : equation_(equation),
        is_last_(index == equation.count - 1),
        upper_(is_last_ ? index : index + 1),
        near_(index),
        far_(is_last_ ? index - 1 : index + 1),
        x_{equation.poles[index], 0} {}

  std::optional<Root> Run() {
    Start();
    for (int step = 0; step < kMostSteps; ++step) {
      if (!(low_ < x_.offset && x_.offset < high_)) x_.offset = (low_ + high_) / 2;
      const double before = value_;
      Evaluate();
      if (IsRoot()) return x_;
      (value_ > 0 ? high_ : low_) = x_.offset;
      if (step > 0 && value_ * before > 0 && std::abs(value_) > std::abs(before) / 10)
        keeps_near_weight_ = !keeps_near_weight_;
      const double next = NextOffset();
      if (std::min(std::abs(next - x_.offset), high_ - low_) <= 2 * kEpsilon * std::abs(x_.offset)) return x_;
      x_.offset = next;
    }
    return std::nullopt;
  }

 private:
  // Three or four are usual.
  static constexpr int kMostSteps = 300;

  double Weight(int64_t pole) const { return equation_.residues[pole] * equation_.residues[pole]; }
  double Gap(int64_t pole) const { return x_.GapFrom(equation_.poles[pole]); }
  double Span() const { return Root{x_.pole, 0}.GapFrom(equation_.poles[far_]); }

  // The sign in the middle of the interval tells which pole is nearer. The search keeps clear of the other,
  // beside which any point would pass for a root. The first fit has the true weights.
  void Start() {
    x_.offset = (is_last_ ? equation_.rho : Span()) / 2;
    high_ = is_last_ ? 2 * equation_.rho : 0.75 * Span();
    Evaluate();
    const double constant = value_ - Weight(near_) / Gap(near_) - Weight(far_) / Gap(far_);
    if (!is_last_ && value_ < 0) {
      std::swap(near_, far_);
      x_.pole = equation_.poles[near_];
      low_ = -high_;
      high_ = 0;
    }
    x_.offset = SolveFit(constant, Weight(near_), Weight(far_));
  }

  void Evaluate() {
    const Terms lower(equation_, 0, upper_, x_);
    const Terms upper(equation_, upper_, equation_.count, x_);
    value_ = 1 / equation_.rho + lower.sum + upper.sum;
    size_ = 1 / equation_.rho + std::abs(lower.sum) + std::abs(upper.sum);
    near_slope_ = near_ == upper_ ? upper.slope : lower.slope;
    far_slope_ = near_ == upper_ ? lower.slope : upper.slope;
  }

  // Whether the value is no larger than its rounding errors.
  bool IsRoot() const {
    return std::abs(value_) <= kEpsilon * (4 * size_ + std::abs(x_.offset) * (near_slope_ + far_slope_));
  }

  // The fit has the equation's value and slope here. Either the near pole has its true weight, or each pole
  // stands for all those on its side. Whichever makes slow progress gives way to the other.
  double NextOffset() const {
    const double near_gap = Gap(near_);
    const double far_gap = Gap(far_);
    const double own_slope = Weight(near_) / (near_gap * near_gap);
    const double moved = keeps_near_weight_ ? std::max(near_slope_ - own_slope, 0.0) : 0;
    const double near_term = (near_slope_ - moved) * near_gap;
    const double far_term = (far_slope_ + moved) * far_gap;
    const double constant = value_ - near_term - far_term;
    // A short step is found more accurately than its end, but a long one toward the pole would cancel.
    const double linear = (near_gap + far_gap) * value_ - near_gap * far_gap * (near_slope_ + far_slope_);
    const double last = near_gap * far_gap * value_;
    const double step = Quadratic(constant, linear, last, std::abs(linear * linear - 4 * constant * last));
    if (std::abs(step) < std::abs(x_.offset) / 2) return x_.offset + step;
    return SolveFit(constant, near_term * near_gap, far_term * far_gap);
  }

  // The offset t at which constant - near_weight / t + far_weight / (span - t) is zero.
  double SolveFit(double constant, double near_weight, double far_weight) const {
    const double span = Span();
    const double rest = constant * span - near_weight + far_weight;
    return Quadratic(constant, constant * span + near_weight + far_weight, near_weight * span,
                     rest * rest + 4 * near_weight * far_weight);
  }

  // Of the solutions of a t^2 - b t + c = 0, the one between the two poles, or the one beyond both.
  double Quadratic(double a, double b, double c, double discriminant) const {
    const double larger = b + std::copysign(std::sqrt(discriminant), b);
    return std::signbit(b) == is_last_ ? 2 * c / larger : larger / (2 * a);
  }

  const SecularEquation& equation_;
  bool is_last_;
  int64_t upper_;  // The higher of the two poles.
  int64_t near_;
  int64_t far_;
  Root x_;
  double low_ = 0;  // The offset lies between these.
  double high_ = 0;
  bool keeps_near_weight_ = false;

  // At x_. The equation is divided by rho.
  double value_ = 0;
  double size_ = 0;
  double near_slope_ = 0;
  double far_slope_ = 0;
};

std::optional<Root> Find(const SecularEquation& equation, int64_t index) {
  return equation.count == 1 ? Root{equation.poles[0], equation.rho} : RootFinder(equation, index).Run();
}

void Fit(const SecularEquation& equation, const Root* roots, int64_t begin, int64_t end,
         double* HWY_RESTRICT fitted) {
  const double* poles = equation.poles;
  const int64_t last = equation.count - 1;
  for (int64_t j = begin; j < end; ++j) fitted[j] = roots[last].GapFrom(poles[j]);
  for (int64_t i = 0; i < last; ++i) {
    // Each root is paired with its neighbour on the far side of pole j, so the factors are at most 1.
    const auto multiply = [&, root = roots[i]](int64_t from, int64_t to, double neighbour) HWY_ATTR {
      for (int64_t j = from; j < to; ++j)
        fitted[j] *= root.GapFrom(poles[j]) / ((poles[j] - neighbour) * (poles[j] + neighbour));
    };
    multiply(begin, std::min(end, i + 1), poles[i + 1]);
    multiply(std::max(begin, i + 1), end, poles[i]);
  }
  for (int64_t j = begin; j < end; ++j)
    fitted[j] = std::copysign(std::sqrt(std::abs(fitted[j])), equation.residues[j]);
}

template <class Real>
void WriteVector(const FittedPoles& fitted, Root root, bool left, double* scratch, Real* vector) {
  const int64_t count = fitted.count;
  auto squares = hn::Zero(kTag);
  int64_t j = 0;
  for (; j + kLanes <= count; j += kLanes) {
    auto components = Quotients(fitted.poles + j, fitted.residues + j, root);
    if (left) components = components * hn::LoadU(kTag, fitted.poles + j);
    squares = hn::MulAdd(components, components, squares);
    hn::StoreU(components, kTag, scratch + j);
  }
  double square = hn::GetLane(hn::SumOfLanes(kTag, squares));
  for (; j < count; ++j) {
    scratch[j] = fitted.residues[j] / root.GapFrom(fitted.poles[j]) * (left ? fitted.poles[j] : 1);
    square += scratch[j] * scratch[j];
  }
  const double factor = 1 / std::sqrt(square + (left ? 1 : 0));
  for (j = 0; j < count; ++j) vector[j] = static_cast<Real>(scratch[j] * factor);
  if (left) vector[fitted.zero] = static_cast<Real>(-factor);
}

void WriteFloats(const FittedPoles& fitted, Root root, bool left, double* scratch, float* vector) {
  WriteVector(fitted, root, left, scratch, vector);
}

void WriteDoubles(const FittedPoles& fitted, Root root, bool left, double* scratch, double* vector) {
  WriteVector(fitted, root, left, scratch, vector);
}

}  // namespace
}  // namespace foothill::cpu::svd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu::svd {

HWY_EXPORT(Find);
HWY_EXPORT(Fit);
HWY_EXPORT(WriteFloats);
HWY_EXPORT(WriteDoubles);

std::optional<Root> FindRoot(const SecularEquation& equation, int64_t index) {
  return HWY_DYNAMIC_DISPATCH(Find)(equation, index);
}

void FitResidues(const SecularEquation& equation, const Root* roots, int64_t begin, int64_t end,
                 double* fitted) {
  HWY_DYNAMIC_DISPATCH(Fit)(equation, roots, begin, end, fitted);
}

void SingularVector(const FittedPoles& fitted, Root root, bool left, double* scratch, float* vector) {
  HWY_DYNAMIC_DISPATCH(WriteFloats)(fitted, root, left, scratch, vector);
}

void SingularVector(const FittedPoles& fitted, Root root, bool left, double* scratch, double* vector) {
  HWY_DYNAMIC_DISPATCH(WriteDoubles)(fitted, root, left, scratch, vector);
}

}  // namespace foothill::cpu::svd
#endif
