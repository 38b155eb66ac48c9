#pragma once

#include <optional>

#include "core/view.h"

namespace foothill {

// Connectionist temporal classification of one sample, after Graves and others. A *state* is a place in the
// labels with blanks before, between and after them. All but `labels` are DOUBLE, and the outputs have memory
// of their own.
struct CtcKernel {
  View log_probabilities;  // [times, classes].
  View labels;             // INT64: [length]. It may be empty.
  int64_t blank;
  Strided log_alpha;  // [times, 2 * length + 1]: the logarithm of the probability of reaching each state.
  Strided loss;       // One element.
  // [times, classes]. As in PyTorch, it is the loss's gradient plus the probabilities.
  std::optional<Strided> gradient = {};

  void Declare(auto& uses) const {
    uses.Write(log_alpha);
    uses.Write(loss);
    if (gradient) uses.Write(*gradient);
    uses.Read(log_probabilities);
    if (labels.Count() > 0) uses.Read(labels);
  }
};

}  // namespace foothill
