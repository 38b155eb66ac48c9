// What the elementwise operators share: promotion, broadcasting, and conversions on the way in and out.
#pragma once

#include <initializer_list>

#include "kernels/elementwise/functor.h"
#include "ops/framework/arguments.h"

namespace foothill {

// Refers to a tensor or a scalar. A planner that takes this serves an operator and its form with a scalar.
struct TensorOrScalar {
  TensorOrScalar(const View& unnamed) : view(&unnamed) {}
  TensorOrScalar(const Tensor& tensor) : view(&tensor), name(tensor.name) {}
  TensorOrScalar(const Scalar& unnamed) : scalar(&unnamed) {}
  TensorOrScalar(const NamedScalar& named) : scalar(&named), name(named.name) {}

  DType dtype() const { return view != nullptr ? view->dtype : scalar->dtype; }

  const View* view = nullptr;
  const Scalar* scalar = nullptr;
  Name name = {"a value"};
};

// A functor's inputs, its constants and then its outputs.
using FunctorArguments = std::initializer_list<TensorOrScalar>;

inline Scalar Number(int64_t value) { return Scalar::Of(DType::kInt64, value); }
inline Scalar RealNumber(double value) { return Scalar::Of(DType::kDouble, value); }

// The type that the inputs promote to. Refuses inputs that have none.
DType RequireCommonType(std::span<const TensorOrScalar> inputs);
inline DType RequireCommonType(FunctorArguments inputs) { return RequireCommonType(std::span(inputs)); }

// Refuses inputs that do not broadcast together, to just the output's shape.
void RequireBroadcastShape(std::span<const TensorOrScalar> inputs, const TensorOrScalar& out);

struct ElementwiseOptions {
  // What the inputs are converted to. By default it is their common type, or FLOAT in place of an integer
  // type if the functor takes none.
  std::optional<DType> type = {};
  bool rounds_to_type =
      false;  // A result in a half type is rounded to it, before it becomes the output's type.
};

// Checks the shapes and the type, and adds the kernel.
void PlanElementwise(PlanBuilder& plan, const Operation& operation, FunctorArguments arguments,
                     ElementwiseOptions options = {});

// The same with no checks, for a step of a longer plan. Each input broadcasts to the outputs.
void AddElementwise(PlanBuilder& plan, const Operation& operation, std::span<const TensorOrScalar> arguments,
                    DType type, bool rounds_to_type = false);
inline void AddElementwise(PlanBuilder& plan, const Operation& operation, FunctorArguments arguments,
                           DType type, bool rounds_to_type = false) {
  AddElementwise(plan, operation, std::span(arguments), type, rounds_to_type);
}

// The planner of an operator whose arguments are just its functor's.
template <class Op>
inline constexpr auto Elementwise = [](PlanBuilder& plan, const auto&... arguments) {
  constexpr Operation kOp = kOperation<Op>;
  static_assert(sizeof...(arguments) == kOp.inputs + kOp.constants + kOp.outputs);
  PlanElementwise(plan, kOperation<Op>, {arguments...});
};

}  // namespace foothill
