// A broadcast view repeats its rows, or one element along each. Neither needs sorting twice.
#pragma once

#include "plan/plan.h"

namespace foothill::cpu::sort {

// The part of a sort that has its distinct rows.
SortKernel WithoutRepeatedRows(SortKernel kernel);

// Copies that part's results to the rows that repeat them.
void FillRepeatedRows(const SortKernel& kernel, const Frame& frame);

// The whole sort, for a `self` whose stride along the axis is 0.
void SortConstantRows(const SortKernel& kernel, const Frame& frame);

}  // namespace foothill::cpu::sort
