// Products with few rows, as when a model generates. Each weight is used too seldom to be worth a copy, so it
// is read where it lies.
#pragma once

#include "cpu/matmul/matrix.h"

namespace foothill::cpu {

inline constexpr int64_t kMostThinRows = 15;
inline constexpr int64_t kMostThinTerms = 2048;

// Whether the weights are dense along their terms or their columns, and need no offsets.
bool CanMultiplyThin(const Weights& b, int64_t terms);

// c += a b.
void MultiplyThin(FloatRows a, const Weights& b, int64_t rows, int64_t terms, int64_t columns, FloatRows c);

// Its part for weights that have scales.
void MultiplyThinQuantised(FloatRows a, const Weights& b, int64_t rows, int64_t terms, int64_t columns,
                           FloatRows c);

}  // namespace foothill::cpu
