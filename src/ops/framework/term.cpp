#include "ops/framework/term.h"

#include "kernels/elementwise/binary-inl.h"
#include "kernels/elementwise/comparisons-inl.h"
#include "kernels/elementwise/ternary-inl.h"
#include "ops/steps.h"

namespace foothill {

using namespace plain::binary;
using namespace plain::comparisons;

DType WorkingType(DType type) { return kIntegralTypes.Has(type) ? DType::kInt64 : ComputedAs(type); }

Term Term::Counting(PlanBuilder& plan, int64_t count) {
  const View numbers = plan.Temporary(DType::kInt64, {1, {count}});
  if (count > 0)
    plan.Add<RangeKernel>(RangeKernel{.out = numbers, .integral = true, .integer_step = 1, .step = 1});
  return {plan, numbers};
}

Term Term::Filled(PlanBuilder& plan, DType type, const Shape& shape, double value) {
  const View view = plan.Temporary(type, shape);
  AddFill(plan, view, RealNumber(value));
  return {plan, view};
}

Term Term::Evaluate(const Operation& operation, std::initializer_list<Quantity> arguments) const {
  Shape whole;
  for (const TensorOrScalar argument : arguments) {
    if (argument.view == nullptr) continue;
    const std::optional<Shape> wider = BroadcastShapes(whole, argument.view->shape);
    Ensure(wider.has_value(), "a plan combines shapes that do not broadcast");
    whole = *wider;
  }
  const View result = plan_->Temporary(operation.is_predicate ? DType::kBool : type_, whole);
  EvaluateInto(result, operation, arguments);
  return Like(result);
}

void Term::EvaluateInto(const View& out, const Operation& operation,
                        std::initializer_list<Quantity> arguments) const {
  std::vector<TensorOrScalar> all(arguments.begin(), arguments.end());
  all.emplace_back(out);
  AddElementwise(*plan_, operation, all, type_);
}

Term Term::Where(const View& condition, Quantity other) const {
  return Evaluate(kOperation<plain::ternary::Where>, {condition, *this, other});
}

Term Term::Folded(AxisMask axes, const Fold& fold) const {
  const View result = plan_->Temporary(type_, Reduced(shape, axes));
  AddFold(*plan_, *this, axes, result, fold);
  return Like(result);
}

Term Term::Mean(AxisMask axes) const {
  return Folded(axes, {.type = type_, .divisor = static_cast<double>(LengthOver(shape, axes))});
}

Term Term::RunningSum(int axis) const {
  const View sums = plan_->Temporary(type_, shape);
  if (Count() > 0) plan_->Add<CumsumKernel>(*this, sums, axis, type_);
  return Like(sums);
}

Term Term::Gathered(int axis, const View& index) const {
  const View result = plan_->Temporary(dtype, index.shape);
  if (result.Count() > 0) plan_->Add<GatherKernel>(*this, index.AtLeast1d(), result.AtLeast1d(), axis);
  return Like(result);
}

Term Term::Taken(int axis, const View& index) const {
  const View result =
      plan_->Temporary(dtype, shape.Leading(axis).Then(index.shape.Span()).Then(shape.From(axis + 1).Span()));
  if (result.Count() > 0)
    plan_->Add<TakeSlicesKernel>(*this, index, result, axis, /*minus_one_gives_zeros=*/false);
  return Like(result);
}

void Term::Store(const View& out) const {
  if (out.Count() > 0)
    plan_->Copy(Count() == out.Count() ? View(Reshaped(out.shape)) : Broadcast(*this, out.shape), out);
}

void Term::RequireTrue(const char* complaint) const {
  if (Count() == 0) return;
  const PlanBuilder::Scope scope(*plan_);
  const View faults = plan_->Temporary(DType::kInt32, shape);
  AddEquals(*plan_, *this, Number(0), faults, DType::kBool);
  plan_->Add<CheckKernel>(faults, IndexRange{.size = 1}, complaint);
}

Term operator+(const Term& a, Quantity b) { return a.Apply<Add>(b, 1); }
Term operator-(const Term& a, Quantity b) { return a.Apply<Subtract>(b, 1); }
Term operator-(double a, const Term& b) { return b.Evaluate(kOperation<Subtract>, {a, b, 1}); }
Term operator*(const Term& a, Quantity b) { return a.Apply<Multiply>(b); }
Term operator/(const Term& a, Quantity b) { return a.Apply<Divide>(b); }
Term operator/(double a, const Term& b) { return b.Evaluate(kOperation<Divide>, {a, b}); }

Term operator<(const Term& a, Quantity b) { return a.Apply<Less>(b); }
Term operator<=(const Term& a, Quantity b) { return a.Apply<LessOrEqual>(b); }
Term operator>(const Term& a, Quantity b) { return a.Evaluate(kOperation<Less>, {b, a}); }
Term operator>=(const Term& a, Quantity b) { return a.Evaluate(kOperation<LessOrEqual>, {b, a}); }
Term operator&(const Term& a, const View& b) { return a.Like(a.As(DType::kBool).Apply<LogicalAnd>(b)); }
Term Equals(const Term& a, Quantity b) { return a.Apply<Equal>(b); }
Term Differs(const Term& a, Quantity b) { return a.Apply<NotEqual>(b); }

}  // namespace foothill
