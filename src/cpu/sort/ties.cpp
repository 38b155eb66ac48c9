#include "cpu/sort/ties.h"

#include <cmath>

#include "core/convert.h"
#include "core/layout.h"

namespace foothill::cpu::sort {
namespace {

enum Walked { kSelf, kIndices };

template <class T>
bool AreTied(T a, T b) {
  if constexpr (std::is_integral_v<T>) return a == b;
  return Convert<double>(a) == Convert<double>(b) ||
         (std::isnan(Convert<double>(a)) && std::isnan(Convert<double>(b)));
}

// The positions of the first two equal elements.
template <class T>
std::optional<std::pair<int64_t, int64_t>> FindTie(const SortKernel& kernel, const Frame& frame) {
  const bool is_in_place = kernel.with_values && frame.Data(kernel.self) == frame.Data(kernel.values);
  const T* self = frame.Data<const T>(is_in_place ? kernel.values : kernel.self);
  const auto* indices = frame.Data<const int64_t>(kernel.indices);
  const Fibers<2> fibers = MakeFibers<2>({&kernel.self, &kernel.indices}, kernel.axis);
  for (int64_t fiber = 0; fiber < fibers.starts.count; ++fiber) {
    const Offsets<2> at = fibers.starts.At(fiber);
    const auto position = [&](int64_t i) { return indices[at[kIndices] + i * fibers.strides[kIndices]]; };
    const auto value = [&](int64_t i) {
      return self[at[kSelf] + (is_in_place ? i : std::clamp<int64_t>(position(i), 0, fibers.length - 1)) *
                                  fibers.strides[kSelf]];
    };
    for (int64_t i = 1; i < kernel.kept(); ++i) {
      if (AreTied(value(i - 1), value(i))) return std::pair(position(i - 1), position(i));
    }
  }
  return std::nullopt;
}

}  // namespace

void WarnOfTies(const SortKernel& kernel, const Frame& frame) {
  const auto tie =
      VisitType(kernel.self.dtype, [&]<class T>(T /*zero*/) { return FindTie<T>(kernel, frame); });
  if (!tie) return;
  frame.warnings->Warn(
      {"order of ties",
       fmt::format("the elements at {} and {} along dim {} are equal, and a chip may give either first",
                   tie->first, tie->second, kernel.axis),
       "if their order matters, call aclnnSort with stable set"});
}

}  // namespace foothill::cpu::sort
