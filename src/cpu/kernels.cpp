#include "cpu/kernels.h"

namespace foothill::cpu {

Needs NeedsOfAny(const Kernel& kernel) {
  return std::visit([](const auto& any) { return NeedsOf(any); }, kernel);
}

void RunSteps(const Plan& plan, const Frame& frame) {
  for (const Kernel& step : plan.steps) std::visit([&](const auto& kernel) { Run(kernel, frame); }, step);
}

}  // namespace foothill::cpu
