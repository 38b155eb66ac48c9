#include "ops/framework/broadcasting.h"

#include "core/broadcast.h"
#include "core/promotion.h"
#include "ops/framework/rules.h"

namespace foothill {
namespace {

void RequireBroadcastShape(const Tensor& out, const Tensor& first, const Tensor& second) {
  const std::optional<Shape> shape = BroadcastShapes(first.shape, second.shape);
  if (!shape) {
    Refuse("{} has shape {}, but {} has shape {}; expected shapes that broadcast together", first.name,
           first.shape, second.name, second.shape);
  }
  Require(out.shape == *shape, "{} has shape {}, but {} has shape {} and {} has shape {}; expected {}",
          out.name, out.shape, first.name, first.shape, second.name, second.shape, *shape);
}

}  // namespace

void PlanElementwise(PlanBuilder& plan, const Operation& operation, Typed first, Typed second, Typed out) {
  RequireBroadcastShape(out.tensor, first.tensor, second.tensor);
  const DType type = ComputedAs(first.type);
  const TypeSet compiled =
      std::visit([]<class Op>(const Op& /*operation*/) { return Op::kTypes; }, operation);
  Require(compiled.Has(type), "{} has type {}, and the operation is not defined in {}", first.tensor.name,
          first.tensor.dtype, type);
  if (out.tensor.Count() == 0) return;

  plan.Write(out.tensor);
  const auto read = [&](Typed input) {
    const View view = plan.Read(input.tensor, &out.tensor);
    return Broadcast(plan.Converted(view, TypeForKernel(input.tensor, input.type)), out.tensor.shape);
  };
  plan.Produce(out.tensor, TypeForKernel(out.tensor, out.type), [&](const View& result) {
    plan.Add<ElementwiseKernel>(read(first), read(second), result, type, operation);
  });
}

DType RequireCommonType(const Tensor& first, const Tensor& second) {
  if (const std::optional<DType> type = CommonType(first, second)) return *type;
  Refuse("{} has type {} and {} has type {}, and no type holds both; cast one of them", first.name,
         first.dtype, second.name, second.dtype);
}

void RequireBroadcastsTo(const Tensor& tensor, const Tensor& target) {
  Require(BroadcastShapes(tensor.shape, target.shape) == target.shape,
          "{} has shape {}, but {} has shape {}; expected a shape that broadcasts to that", tensor.name,
          tensor.shape, target.name, target.shape);
}

}  // namespace foothill
