// A functor's compiled loop, as the code that feeds it sees it.
#pragma once

#include "kernels/elementwise/elementwise.h"

namespace foothill::cpu {

// Some rows of each of the kernel's operands, in the types that the loop takes.
struct LoopRows {
  struct Rows {
    std::byte* first;
    int64_t pitch;  // In bytes.
    bool repeats;   // An input has one element for each row, in the kernel's type. Otherwise rows are dense.
  };

  std::array<Rows, ElementwiseKernel::kOperands> operands;
  int64_t rows;
  int64_t count;  // In each row: a multiple of the loop's step.
  bool streams;   // Only if the loop can, and then each output row starts a cache line.
};

struct Loop {
  static constexpr int64_t kMostStepBytes = 64;  // Of one operand.

  void (*run)(const ElementwiseKernel& kernel, const LoopRows& rows);
  int64_t step;  // The elements that it takes at a time: a power of two.
  DType stored;  // It stands for the kernel's type in dense rows. It is that type, or a half type.
  bool can_stream;
};

// `half` is a half type that the loop should take as it is, if there is such a loop. Otherwise it is FLOAT.
// family.cpp defines it.
template <Family kFamily>
Loop FindLoop(const ElementwiseKernel& kernel, DType half);

}  // namespace foothill::cpu
