#include "tools/inspect/non_finite.h"

#include <cmath>

#include "core/convert.h"

namespace foothill::inspect {
namespace {

// Calls visit(position, number) for each element of a floating tensor, and each part of a complex one.
void ForEachNumber(const Elements& tensor, const auto& visit) {
  int64_t position = 0;
  VisitTypeIn<Float16, BFloat16, float, double>(tensor.view.dtype, [&]<class T>(T /*zero*/) {
    tensor.ForEach<T>([&](T element) { visit(position++, Convert<double>(element)); });
  });
  VisitTypeIn<Complex<float>, Complex<double>>(tensor.view.dtype, [&]<class T>(T /*zero*/) {
    tensor.ForEach<T>([&](T element) {
      visit(position, element.re);
      visit(position++, element.im);
    });
  });
}

// Masks often hold this in place of minus infinity, and overflow to it when they are added or narrowed.
double Lowest(DType type) { return type == DType::kFloat16 ? -65504 : -0x1.fep127; }

// These are logarithms of probabilities that may be 0.
bool MayHoldMinusInfinity(std::string_view output) {
  return output == "logAlphaOut" || output == "softmaxLse";
}

bool Meet(const Elements& a, const Elements& b) {
  return Intersect(a.view.Bytes(), a.first - a.view.offset, b.view.Bytes(), b.first - b.view.offset);
}

}  // namespace

NonFiniteWatch::NonFiniteWatch(const Launch& launch)
    : launch_(launch), outputs_(OperandsOf(launch, /*outputs=*/true)) {
  for (const Elements& input : OperandsOf(launch, /*outputs=*/false)) {
    const bool is_overwritten =
        std::ranges::any_of(outputs_, [&](const Elements& output) { return Meet(input, output); });
    is_overwritten ? Excuse(input) : unread_inputs_.push_back(input);
  }
}

void NonFiniteWatch::Excuse(const Elements& input) {
  const double lowest = Lowest(input.view.dtype);
  ForEachNumber(input, [&](int64_t /*position*/, double number) {
    excuses_.nan |= std::isnan(number);
    excuses_.infinity |= std::isinf(number);
    excuses_.minus_infinity |= number <= lowest;
  });
}

std::optional<Warning> NonFiniteWatch::Judge() {
  for (const Argument& argument : *launch_.plan().arguments) {
    excuses_.nan |= std::isnan(argument.number);
    excuses_.infinity |= std::isinf(argument.number);
    excuses_.minus_infinity |= argument.number <= Lowest(DType::kFloat16);
  }
  std::optional<Warning> found;
  for (const Elements& output : outputs_) {
    const bool is_logarithm = MayHoldMinusInfinity(output.name.parameter);
    ForEachNumber(output, [&](int64_t position, double number) {
      if (std::isfinite(number) || found) return;
      for (; !unread_inputs_.empty(); unread_inputs_.pop_back()) Excuse(unread_inputs_.back());
      if (std::isnan(number) ? excuses_.nan
                             : excuses_.infinity || (number < 0 && (excuses_.minus_infinity || is_logarithm)))
        return;
      found = {"not finite",
               fmt::format("{} makes {}{} {}, though no input holds {}", launch_.plan().name, output.name,
                           Unravel(position, output.view.shape),
                           std::isnan(number) ? "NaN"
                           : number > 0       ? "infinity"
                                              : "minus infinity",
                           std::isnan(number) ? "a NaN" : "an infinity"),
               "look at the inputs, which --dump writes out, for a 0, an overflow or a value outside the "
               "function's domain"};
    });
  }
  return found;
}

}  // namespace foothill::inspect
