// A launch's tensors, for the tools that read their elements.
#pragma once

#include "core/layout.h"
#include "runtime/backend.h"

namespace foothill::inspect {

struct Elements {
  // Calls visit(element) for each, in row-major order. T is the view's type.
  template <class T, class Visit>
  void ForEach(const Visit& visit) const {
    if (view.Count() == 0) return;
    const Nest<1> nest = MakeNest<1>(view.shape, {&view}, Order::kLogical);
    foothill::ForEach(nest, 0, nest.count, [&](const Offsets<1>& at) {
      T element;  // Some outputs may be misaligned.
      std::memcpy(&element, first + at[0] * static_cast<int64_t>(sizeof(T)), sizeof(T));
      visit(element);
    });
  }

  Name name;
  View view;
  const std::byte* first;
};

// Those that it reads, or updates in part, or else those that it writes.
inline std::vector<Elements> OperandsOf(const Launch& launch, bool outputs) {
  const auto& operands = launch.executor->operands;
  std::vector<Elements> found;
  for (int slot = 1; slot < operands.size(); ++slot) {
    const Operand& operand = operands[slot];
    const auto is_its_update = [&](const Operand& other) {
      return other.is_output && other.used() && other.tensor == operand.tensor;
    };
    if (operand.is_output != outputs || !(operand.used() || std::ranges::any_of(operands, is_its_update)))
      continue;
    const View& view = operand.tensor->view;
    found.push_back({operand.name, view,
                     reinterpret_cast<const std::byte*>(Address(launch.frame.buffers[slot], view.offset))});
  }
  return found;
}

}  // namespace foothill::inspect
