#include <numbers>
#include "aclnnop/aclnn_acos.h"
#include "aclnnop/aclnn_acosh.h"
#include "aclnnop/aclnn_angle_v2.h"
#include "aclnnop/aclnn_asin.h"
#include "aclnnop/aclnn_asinh.h"
#include "aclnnop/aclnn_atan.h"
#include "aclnnop/aclnn_atan2.h"
#include "aclnnop/aclnn_atanh.h"
#include "aclnnop/aclnn_complex.h"
#include "aclnnop/aclnn_cosh.h"
#include "aclnnop/aclnn_erf.h"
#include "aclnnop/aclnn_erfc.h"
#include "aclnnop/aclnn_erfinv.h"
#include "aclnnop/aclnn_exp2.h"
#include "aclnnop/aclnn_expm1.h"
#include "aclnnop/aclnn_log10.h"
#include "aclnnop/aclnn_log1p.h"
#include "aclnnop/aclnn_log2.h"
#include "aclnnop/aclnn_logaddexp.h"
#include "aclnnop/aclnn_logaddexp2.h"
#include "aclnnop/aclnn_logit.h"
#include "aclnnop/aclnn_polar.h"
#include "aclnnop/aclnn_sinc.h"
#include "aclnnop/aclnn_sinh.h"
#include "aclnnop/aclnn_tan.h"
#include "aclnnop/aclnn_x_log_y_scalar_other.h"
#include "aclnnop/aclnn_x_log_y_scalar_self.h"
#include "aclnnop/aclnn_x_log_y_tensor.h"
#include "ops/table/composed.h"
#include "ops/table/families.h"
#include "ops/table/formula.h"

namespace foothill::test {
namespace {

Near Sinc(Real x) {
  const Real angle = std::numbers::pi_v<Real> * x;
  return {x == 0 ? 1 : std::sin(angle) / angle, 1};
}

// Newton's method, which from 0 approaches the root from one side.
Real Erfinv(Real x) {
  if (!(std::fabs(x) < 1)) return std::fabs(x) == 1 ? x * INFINITY : NAN;
  Real y = 0;
  Real step = 1;
  while (std::fabs(step) > 1e-18L * y) {
    const Real miss = std::fabs(x) < 0.5 ? std::fabs(x) - std::erf(y) : std::erfc(y) - (1 - std::fabs(x));
    step = std::fmax(miss * std::exp(y * y) / (2 * std::numbers::inv_sqrtpi_v<Real>), 0);
    y += step;
  }
  return std::copysign(y, x);
}

Near Logit(Real x, Real eps) {
  const Real kept = eps < 0 || std::isnan(x) ? x : std::clamp(x, eps, 1 - eps);
  return {std::log(kept) - std::log1p(-kept), 1};
}

Near LogAddExp(Real a, Real b, Real base) {
  if (std::isunordered(a, b)) return Real{NAN};
  const Real most = std::fmax(a, b);
  return {std::isinf(most) ? most : most + std::log1p(std::pow(base, -std::fabs(a - b))) / std::log(base),
          std::fabs(most) + 1};
}

// `number` gives a result from an element of each input.
Behaviour MakesComplex(Number (*number)(Real, Real)) {
  const auto draw = [](const Row& /*row*/, Random& random, const Trial& trial) -> Values {
    const Drawing d{random, trial};
    return {d.Input(), d.Input(SecondShape(random, trial)),
            Out(trial.type == ACL_DOUBLE ? ACL_COMPLEX128 : ACL_COMPLEX64, trial.shape,
                {ACL_COMPLEX64, ACL_COMPLEX128})};
  };
  const auto expect = [=](const Row& /*row*/, const Values& a) -> std::vector<Expected> {
    const Field first(a[0]);
    const Field second = Field(a[1]).Expanded(first.shape());
    Estimate estimate(first.shape());
    for (int64_t i = 0; i < first.size(); ++i) {
      const Number z = number(first[i].value, second[i].value);
      const Real error = 4 * std::abs(z) * (a[0].tensor().type() == ACL_DOUBLE ? DBL_EPSILON : FLT_EPSILON);
      estimate.Set(i, z.real(), error, z.imag(), error);
    }
    return {estimate};
  };
  return {.types = kFloatingTypes,
          .out_types = {},
          .draw = draw,
          .expect = expect,
          .workspace_bytes = 8,
          .on_cuda = false,
          .is_composed = true};
}

Values DrawAngle(Drawing& d) {
  return {In(RandomTensor(d.random, d.trial.type, d.shape())), Out(ACL_FLOAT, {})};
}

Fields Angle(const Values& a) {
  Field angles(ShapeOf(a[0]));
  for (int64_t i = 0; i < angles.size(); ++i) {
    const Number z = a[0].tensor().Get(i);
    angles[i] =
        Approx::Rounded(std::arg(a[0].tensor().info().family == Family::kComplex ? z : z.real() + 0), 0);
  }
  return {angles};
}

}  // namespace

std::vector<Row> SpecialRows() {
  const Formula tan = WITHIN(5, 1, std::tan(x)).InFloat();
  const Formula asin = WITHIN(2, 1, std::asin(x)).InFloat();
  const Formula acos = WITHIN(2, 1, std::acos(x)).InFloat();
  const Formula atan = WITHIN(2, 1, std::atan(x)).InFloat();
  const Formula sinh = WITHIN(2, 1, std::sinh(x)).InFloat();
  const Formula cosh = WITHIN(2, 1, std::cosh(x)).InFloat();
  const Formula asinh = WITHIN(3, 1, std::asinh(x)).InFloat();
  const Formula acosh = WITHIN(3, 1, std::acosh(x)).InFloat();
  const Formula atanh = WITHIN(2, 1, std::atanh(x)).InFloat();
  const Formula exp2 = WITHIN(2, 1, std::exp2(x)).InFloat();
  const Formula expm1 = WITHIN(3, 1, std::expm1(x)).InFloat();
  const Formula log2 = WITHIN(2, 1, std::log2(x)).InFloat();
  const Formula log10 = WITHIN(2, 1, std::log10(x)).InFloat();
  const Formula log1p = WITHIN(3, 1, std::log1p(x)).InFloat();
  const Formula erf = WITHIN(2, 1, std::erf(x)).InFloat();
  const Formula erfc = WITHIN(5, 1, std::erfc(x)).InFloat();
  const Formula sinc = WITHIN(2, 1, Sinc(x)).InFloat();
  const Formula erfinv = WITHIN(4, 1, Erfinv(x)).InFloat();
  const Formula atan2 = WITHIN(2, 2, std::atan2(x, y)).InFloat();
  const Formula xlogy = WITHIN(3, 2, x == 0 && !std::isnan(y) ? 0 : x * std::log(y)).InFloat();
  return {
      ROW(Tan, (const aclTensor* self, aclTensor* out), tan),
      ROW(InplaceTan, (const aclTensor* selfRef), tan.Taking(kFloatingTypes)),
      ROW(Asin, (const aclTensor* self, aclTensor* out), asin),
      ROW(InplaceAsin, (aclTensor * selfRef), asin.Taking(kFloatingTypes)),
      ROW(Acos, (const aclTensor* input, aclTensor* out), acos),
      ROW(InplaceAcos, (aclTensor * inputRef), acos.Taking(kFloatingTypes)),
      ROW(Atan, (const aclTensor* input, aclTensor* out), atan),
      ROW(InplaceAtan, (aclTensor * inputRef), atan.Taking(kFloatingTypes)),
      ROW(Sinh, (const aclTensor* self, aclTensor* out), sinh),
      ROW(InplaceSinh, (aclTensor * selfRef), sinh.Taking(kFloatingTypes)),
      ROW(Cosh, (const aclTensor* self, aclTensor* out), cosh),
      ROW(InplaceCosh, (aclTensor * selfRef), cosh.Taking(kFloatingTypes)),
      ROW(Asinh, (const aclTensor* input, aclTensor* out), asinh),
      ROW(InplaceAsinh, (aclTensor * inputRef), asinh.Taking(kFloatingTypes)),
      ROW(Acosh, (const aclTensor* self, aclTensor* out), acosh),
      ROW(InplaceAcosh, (aclTensor * selfRef), acosh.Taking(kFloatingTypes)),
      ROW(Atanh, (const aclTensor* input, aclTensor* out), atanh),
      ROW(InplaceAtanh, (aclTensor * inputRef), atanh.Taking(kFloatingTypes)),
      ROW(Exp2, (const aclTensor* self, aclTensor* out), exp2),
      ROW(InplaceExp2, (aclTensor * selfRef), exp2.Taking(kFloatingTypes)),
      ROW(Expm1, (const aclTensor* self, aclTensor* out), expm1),
      ROW(InplaceExpm1, (aclTensor * selfRef), expm1.Taking(kFloatingTypes)),
      ROW(Log2, (const aclTensor* self, const aclTensor* out), log2),
      ROW(InplaceLog2, (const aclTensor* selfRef), log2.Taking(kFloatingTypes)),
      ROW(Log10, (const aclTensor* self, aclTensor* out), log10),
      ROW(InplaceLog10, (aclTensor * selfRef), log10.Taking(kFloatingTypes)),
      ROW(Log1p, (const aclTensor* self, aclTensor* out), log1p),
      ROW(InplaceLog1p, (aclTensor * selfRef), log1p.Taking(kFloatingTypes)),
      ROW(Erf, (const aclTensor* self, aclTensor* out), erf),
      ROW(InplaceErf, (aclTensor * selfRef), erf.Taking(kFloatingTypes)),
      ROW(Erfc, (const aclTensor* self, aclTensor* out), erfc),
      ROW(InplaceErfc, (const aclTensor* selfRef), erfc.Taking(kFloatingTypes)),
      ROW(Erfinv, (const aclTensor* self, aclTensor* out), erfinv),
      ROW(InplaceErfinv, (const aclTensor* selfRef), erfinv.Taking(kFloatingTypes)),
      ROW(Sinc, (const aclTensor* self, aclTensor* out), sinc),
      ROW(InplaceSinc, (aclTensor * selfRef), sinc.Taking(kFloatingTypes)),
      ROW(Atan2, (const aclTensor* self, const aclTensor* other, aclTensor* out), atan2),
      ROW(InplaceAtan2, (aclTensor * selfRef, aclTensor * other), atan2.Taking(kFloatingTypes)),
      ROW(Logit, (const aclTensor* input, double eps, const aclTensor* out),
          WITHIN(3, 1, Logit(x, y)).On(kFloatingTypes).Choosing({{-1.0, 0.125}})),
      ROW(XLogYTensor, (const aclTensor* self, const aclTensor* other, aclTensor* out), xlogy),
      ROW(XLogYScalarOther, (const aclTensor* self, const aclScalar* other, aclTensor* out), xlogy),
      ROW(XLogYScalarSelf, (const aclScalar* self, const aclTensor* other, aclTensor* out), xlogy),
      ROW(InplaceXLogYScalarOther, (aclTensor * selfRef, const aclScalar* other),
          xlogy.Taking(kFloatingTypes)),
      ROW(LogAddExp, (const aclTensor* self, const aclTensor* other, aclTensor* out),
          WITHIN(4, 2, LogAddExp(x, y, std::numbers::e_v<Real>)).InFloat()),
      ROW(LogAddExp2, (const aclTensor* self, const aclTensor* other, aclTensor* out),
          WITHIN(4, 2, LogAddExp(x, y, 2)).InFloat()),
      ROW(Complex, (const aclTensor* real, const aclTensor* imag, aclTensor* out),
          MakesComplex([](Real x, Real y) { return Number(x, y); })),
      ROW(Polar, (const aclTensor* input, const aclTensor* angle, aclTensor* out),
          MakesComplex(
              [](Real size, Real angle) { return size * Number(std::cos(angle), std::sin(angle)); })),
      ROW(AngleV2, (const aclTensor* x, const aclTensor* out), Composed(DrawAngle, Angle, NumericTypes())),
  };
}

}  // namespace foothill::test
