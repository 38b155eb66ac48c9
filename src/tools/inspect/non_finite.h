// Finds an operator that makes a NaN or an infinity out of inputs that had none.
#pragma once

#include "tools/inspect/operands.h"

namespace foothill::inspect {

class NonFiniteWatch {
 public:
  // Before the launch runs, and afterwards. The launch outlives it.
  explicit NonFiniteWatch(const Launch& launch);
  std::optional<Warning> Judge();

 private:
  // The results that the inputs account for.
  struct Excuses {
    bool nan = false;
    bool infinity = false;
    bool minus_infinity = false;
  };

  void Excuse(const Elements& input);

  const Launch& launch_;
  std::vector<Elements> outputs_;
  std::vector<Elements> unread_inputs_;  // Those that the launch leaves alone are read only if there is need.
  Excuses excuses_;
};

}  // namespace foothill::inspect
