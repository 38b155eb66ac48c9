#include "ops/framework/elementwise.h"

#include <cmath>

#include "core/convert.h"
#include "core/promotion.h"
#include "core/view_algebra.h"

namespace foothill {
namespace {

using Inputs = std::span<const TensorOrScalar>;

// "self has type FLOAT and other has type INT8", with what `describe` says of each input that it does not
// skip.
template <class Describe>
std::string Listed(Inputs inputs, const Describe& describe) {
  std::vector<std::string> parts;
  for (const TensorOrScalar& input : inputs) {
    if (const std::string words = describe(input); !words.empty())
      parts.push_back(fmt::format("{} has {}", input.name, words));
  }
  constexpr size_t kMostListed = 8;
  if (parts.size() > kMostListed) parts.erase(parts.begin() + 1, parts.end() - (kMostListed - 1));
  std::string text;
  for (size_t i = 0; i < parts.size(); ++i)
    text += (i == 0 ? "" : i + 1 < parts.size() ? ", " : " and ") + parts[i];
  return text;
}

std::string TypesOf(Inputs inputs) {
  return Listed(inputs, [](const TensorOrScalar& input) { return "type " + ToString(input.dtype()); });
}

std::string ShapesOf(Inputs inputs) {
  return Listed(inputs, [](const TensorOrScalar& input) {
    return input.view != nullptr ? "shape " + ToString(input.view->shape) : "";
  });
}

std::optional<DType> CommonTypeOf(Inputs inputs) {
  // A 0-d tensor or a scalar may count for less, but among tensors of one type that changes nothing.
  const auto is_like_the_first = [&](const TensorOrScalar& input) {
    return input.view != nullptr && input.view->dtype == inputs[0].view->dtype;
  };
  if (!inputs.empty() && std::ranges::all_of(inputs, is_like_the_first)) return inputs[0].dtype();
  Promotion promotion;
  for (const TensorOrScalar& input : inputs)
    input.view != nullptr ? promotion.AddTensor(*input.view) : promotion.AddScalar(input.scalar->dtype);
  return promotion.Result();
}

DType DefaultType(const Operation& operation, Inputs inputs) {
  return operation.types.Has(DType::kInt64) ? RequireCommonType(inputs) : FloatingType(CommonTypeOf(inputs));
}

void RequireWholeNumber(const TensorOrScalar& constant, DType type) {
  const auto value = ValueAs<double>(*constant.scalar);
  Require(std::isfinite(value) && std::trunc(value) == value,
          "{} is {}, but the operator computes in {}; expected a whole number", constant.name,
          *constant.scalar, type);
}

// Whether a half type holds every value of this one.
bool FitsInHalf(DType type) { return SizeOf(type) == 1; }

// Makes the kernel for a functor whose inputs are converted to `type`. A value's way is
//
//   its tensor's type -> type_ -> computed_ -> the functor -> type_ -> the output's type
//
// The two differ for a half type, which is computed in float, and for BOOL, which is computed in UINT8. The
// kernel skips type_ unless a Place names it as `through`.
class KernelMaker {
 public:
  KernelMaker(const Operation& operation, Inputs arguments, DType type, bool rounds_to_type)
      : operation_(operation),
        arguments_(arguments.data()),
        outputs_(arguments.last(operation.outputs).data()),
        type_(type),
        computed_(operation.moves_bits ? type : ComputedAs(type)),
        rounds_to_type_(rounds_to_type) {}

  ElementwiseKernel operator()() const {
    ElementwiseKernel kernel{operation_, computed_, MakeLoops()};
    for (int output = 0; output < operation_.outputs; ++output) {
      const View& view = *outputs_[output].view;
      // A sum of BOOL is 0 to 2 until it has passed through that type.
      const bool narrows =
          !operation_.is_predicate && type_ != computed_ && (type_ == DType::kBool || rounds_to_type_);
      kernel.places[output] = {view.slot, view.dtype, narrows ? type_ : view.dtype, view.offset};
    }
    for (int index = 0; index < operation_.inputs + operation_.constants; ++index) {
      const TensorOrScalar& argument = arguments_[index];
      if (argument.view != nullptr) {
        kernel.places[ElementwiseKernel::Input(index)] = PlaceOfInput(index);
        continue;
      }
      const Scalar passed = ConvertScalar(*argument.scalar, StaysFloat(index) ? computed_ : type_);
      const Scalar value = passed.dtype == computed_ ? passed : ConvertScalar(passed, computed_);
      kernel.values[index] = BitCast<ElementwiseKernel::Value>(value.bytes);
    }
    return kernel;
  }

 private:
  // Arithmetic on a half type does not round a scalar to it, nor a later input that has just one element.
  bool StaysFloat(int index) const {
    if (!kHalfTypes.Has(type_)) return false;
    if (index >= operation_.inputs) return true;
    const View* view = arguments_[index].view;
    return !operation_.is_predicate && (view == nullptr || (index > 0 && view->Count() == 1));
  }

  ElementwiseKernel::Place PlaceOfInput(int index) const {
    const View& view = *arguments_[index].view;
    if (operation_.has_condition && index == 0) return {view.slot, DType::kBool, DType::kBool, view.offset};
    const bool rounds =
        kHalfTypes.Has(type_) && type_ != computed_ && !FitsInHalf(view.dtype) && !StaysFloat(index);
    return {view.slot, view.dtype, rounds ? type_ : view.dtype, view.offset};
  }

  using Loops = Nest<ElementwiseKernel::kOperands>;

  // Most calls have row-major tensors of one shape, which need no search for their loops.
  Loops MakeLoops() const {
    const View& out = *outputs_[0].view;
    const int64_t count = RowMajorCount(out);
    Offsets<ElementwiseKernel::kOperands> strides = {1};
    bool is_one_run = count > 1 && operation_.outputs == 1;
    for (int input = 0; is_one_run && input < operation_.inputs; ++input) {
      const View* view = arguments_[input].view;
      if (view == nullptr) continue;
      is_one_run = SameSteps(*view, out);
      strides[ElementwiseKernel::Input(input)] = 1;
    }
    return is_one_run ? Loops::OfOneRun(count, strides) : MakeAnyLoops();
  }

  [[gnu::noinline]] Loops MakeAnyLoops() const {
    static constexpr View kNone;
    const Shape& shape = outputs_[0].view->shape;
    std::array<const View*, ElementwiseKernel::kOperands> views;
    views.fill(&kNone);
    std::optional<View> aligned[ElementwiseKernel::kMostInputs];
    for (int output = 0; output < operation_.outputs; ++output) views[output] = outputs_[output].view;
    for (int input = 0; input < operation_.inputs; ++input) {
      const View* view = arguments_[input].view;
      if (view == nullptr) continue;
      views[ElementwiseKernel::Input(input)] =
          view->rank() == shape.rank ? view : &aligned[input].emplace(Broadcast(*view, shape));
    }
    return MakeNest(shape, views, Order::kMemory);
  }

  const Operation& operation_;
  const TensorOrScalar* arguments_;
  const TensorOrScalar* outputs_;
  DType type_;
  DType computed_;
  bool rounds_to_type_;
};

}  // namespace

DType RequireCommonType(Inputs inputs) {
  if (const std::optional<DType> type = CommonTypeOf(inputs)) return *type;
  Refuse<ErrorKind::kType>("{}, and no type holds them all; cast one of them", TypesOf(inputs));
}

void RequireBroadcastShape(Inputs inputs, const TensorOrScalar& out) {
  const auto has_that_shape = [&](const TensorOrScalar& input) {
    return input.view != nullptr && input.view->shape == out.view->shape;
  };
  if (!inputs.empty() && std::ranges::all_of(inputs, has_that_shape)) return;
  std::optional<Shape> shape = Shape();
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].view != nullptr) shape = BroadcastShapes(*shape, inputs[i].view->shape);
    if (!shape) Refuse("{}; expected shapes that broadcast together", ShapesOf(inputs.first(i + 1)));
  }
  if (out.view->shape != *shape)
    Refuse("{} has shape {}, but {}; expected {}", out.name, out.view->shape, ShapesOf(inputs), *shape);
}

void PlanElementwise(PlanBuilder& plan, const Operation& operation, FunctorArguments arguments,
                     ElementwiseOptions options) {
  const Inputs inputs = Inputs(arguments).first(operation.inputs);
  const Inputs promoted = inputs.subspan(operation.has_condition ? 1 : 0);
  const DType type = options.type ? *options.type : DefaultType(operation, promoted);
  if (!operation.types.Has(type)) {
    Refuse<ErrorKind::kType>("{}, but the operator is not defined for {}; expected {}", TypesOf(promoted),
                             type, operation.types);
  }
  for (const TensorOrScalar& out : Inputs(arguments).last(operation.outputs))
    RequireBroadcastShape(inputs, out);
  for (const TensorOrScalar& constant : Inputs(arguments).subspan(operation.inputs, operation.constants)) {
    if (kIntegralTypes.Has(type)) RequireWholeNumber(constant, type);
  }
  AddElementwise(plan, operation, arguments, type, options.rounds_to_type);
}

void AddElementwise(PlanBuilder& plan, const Operation& operation, Inputs arguments, DType type,
                    bool rounds_to_type) {
  Ensure(std::ssize(arguments) == operation.inputs + operation.constants + operation.outputs &&
             operation.types.Has(type),
         "a plan gives a functor the wrong arguments");
  if (arguments.back().view->Count() > 0)
    plan.AddMade(KernelMaker(operation, arguments, type, rounds_to_type));
}

}  // namespace foothill
