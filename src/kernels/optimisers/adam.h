#pragma once

#include <optional>

#include "core/view.h"

namespace foothill {

// One step of AdamW, which updates all but the gradient in place. The tensors are floating.
struct AdamKernel {
  struct Settings {
    double rate;
    double beta1;
    double beta2;
    double decay;
    double epsilon;
    bool maximises;
  };

  DType type;  // That it computes in: FLOAT or DOUBLE.
  View weights;
  Strided mean;
  Strided square;
  std::optional<Strided> peak;  // Of `square`, and then used in its place.
  Strided gradient;             // It shares no memory with those.
  Strided steps;                // One DOUBLE: how many have been taken.
  Settings settings;

  void Declare(auto& uses) const {
    uses.Write(weights);
    uses.Write(mean);
    uses.Write(square);
    if (peak) uses.Write(*peak);
    uses.Read(gradient);
    uses.Read(steps);
  }
};

}  // namespace foothill
