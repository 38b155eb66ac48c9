// Complex numbers, from their parts and to them.
#include "aclnnop/aclnn_angle_v2.h"
#include "aclnnop/aclnn_complex.h"
#include "aclnnop/aclnn_polar.h"
#include "kernels/elementwise/binary-inl.h"
#include "kernels/elementwise/special-inl.h"
#include "kernels/elementwise/unary-inl.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/steps.h"

namespace foothill {
namespace {

using plain::binary::Multiply;

// The real parts are 0, and the imaginary ones 1.
View PartsOf(View view, int which) {
  view.dtype = view.dtype == DType::kComplex64 ? DType::kFloat : DType::kDouble;
  view.offset += which * SizeOf(view.dtype);
  for (int64_t& stride : view.strides) stride *= 2;
  return view;
}

void PlanComplex(PlanBuilder& plan, const Tensor& real, const Tensor& imaginary, const Tensor& out) {
  RequireBroadcastShape(std::array<TensorOrScalar, 2>{real, imaginary}, out);
  plan.Copy(Broadcast(real, out.shape), PartsOf(out, 0));
  plan.Copy(Broadcast(imaginary, out.shape), PartsOf(out, 1));
}

void PlanPolar(PlanBuilder& plan, const Tensor& size, const Tensor& angle, const Tensor& out) {
  RequireBroadcastShape(std::array<TensorOrScalar, 2>{size, angle}, out);
  const Term turn(plan, angle, PartsOf(out, 0).dtype);
  turn.Apply<plain::unary::Cos>().ApplyInto<Multiply>(PartsOf(out, 0), size);
  turn.Apply<plain::unary::Sin>().ApplyInto<Multiply>(PartsOf(out, 1), size);
}

void PlanAngle(PlanBuilder& plan, const Tensor& x, const Tensor& out) {
  RequireShape(out, x.shape, x);
  if (kComplexTypes.Has(x.dtype))
    return Term(plan, PartsOf(x, 1)).ApplyInto<plain::special::Atan2>(out, PartsOf(x, 0));
  // Adding 0 makes -0 positive.
  const Term real = Term(plan, x, x.dtype == DType::kDouble ? x.dtype : DType::kFloat) + 0;
  real.EvaluateInto(out, kOperation<plain::special::Atan2>, {0, real});
}

}  // namespace

FOOTHILL_CPU_OPERATOR(Complex, PlanComplex, In(real, kFloatingTypes), In(imag, kFloatingTypes),
                      Out(out, kComplexTypes))
FOOTHILL_CPU_OPERATOR(Polar, PlanPolar, In(input, kFloatingTypes), In(angle, kFloatingTypes),
                      Out(out, kComplexTypes))
FOOTHILL_CPU_OPERATOR(AngleV2, PlanAngle, In(x), Out(out))

}  // namespace foothill
