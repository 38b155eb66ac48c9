// What attention's two directions do alike to a row of scores.
#pragma once

#include <limits>

#include "cpu/attention/running_softmax.h"
#include "cpu/matmul/matrix.h"

namespace foothill::cpu::attention {

inline constexpr int64_t kMostRows = 96;
inline constexpr int64_t kMostKeys = 256;
inline constexpr float kHidden = -std::numeric_limits<float>::infinity();

// A query of one head, or a key of one.
struct Row {
  int64_t batch;
  int64_t head;
  int64_t position;
};

struct Keys {
  int64_t first;
  int64_t count;
};

// The head's matrix, from this row on.
inline Matrix MatrixFrom(const Frame& frame, const AttentionInputs::Operand& operand, Row row) {
  return Matrix::Of(frame, operand, 4, row.batch * operand.strides[0] + row.head * operand.strides[1])
      .From(row.position, 0);
}

// Sets the shift of each key that the mask or the band hides to kHidden, and those of the padding too.
inline void Hide(const AttentionInputs& inputs, const Frame& frame, Row row, Keys keys, float* shifts) {
  if (inputs.mask) {
    const Matrix mask = MatrixFrom(frame, *inputs.mask, row).From(0, keys.first);
    const auto* hides = mask.First<const uint8_t>();
    for (int64_t i = 0; i < keys.count; ++i)
      shifts[i] = hides[i * mask.column_stride] != 0 ? kHidden : shifts[i];
  }
  const auto place = [&](int64_t distance) {
    return shifts + std::clamp<int64_t>(row.position + distance - keys.first, 0, keys.count);
  };
  std::fill(shifts, place(inputs.band_begin), kHidden);
  std::fill(place(inputs.band_end), shifts + RoundUp(keys.count, RunningSoftmax::kGrain), kHidden);
}

// Applies the dropout, if there is one.
inline void Drop(const AttentionInputs& inputs, const Frame& frame, Row row, Keys keys, float* weights) {
  if (!inputs.dropout) return;
  const auto* bits = frame.Data<const uint8_t>(*inputs.dropout);
  const int64_t first =
      ((row.batch * inputs.heads + row.head) * inputs.queries + row.position) * inputs.keys + keys.first;
  const float factors[] = {0, inputs.dropout->factor};
  for (int64_t i = 0; i < keys.count; ++i)
    weights[i] *= factors[bits[(first + i) >> 3] >> ((first + i) & 7) & 1];
}

}  // namespace foothill::cpu::attention
