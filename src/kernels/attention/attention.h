#pragma once

#include <optional>

#include "core/view.h"

namespace foothill {

// out = softmax(scale * query . key + shift) . value, in float, over the keys that are not hidden. A query
// that sees none gives zeros. No input shares memory with an output.
struct AttentionKernel {
  // A view of rank 4, less its shape. Its axes are the batch, the head, the position, and then the features
  // or, for the shift and the mask, the key's position.
  struct Operand {
    Operand(const View& view)
        : slot(view.slot),
          dtype(view.dtype),
          offset(view.offset),
          strides{view.strides[0], view.strides[1], view.strides[2], view.strides[3]} {}

    int slot;
    DType dtype;
    int64_t offset;
    int64_t strides[4];
  };

  int64_t batch;
  int64_t heads;
  int64_t key_heads;  // Each serves a run of the query's.
  int64_t queries;
  int64_t keys;
  int64_t features;
  float scale;
  // Query s sees key t only if s + band_begin <= t < s + band_end.
  int64_t band_begin;
  int64_t band_end;
  Operand query;
  Operand key;
  Operand value;
  Operand out;
  std::optional<Operand> shift = {};    // Of a half type. Minus infinity hides a key.
  std::optional<Operand> mask = {};     // Of bytes. All but 0 hide a key.
  std::optional<Operand> log_sum = {};  // FLOAT: the logarithm of each query's sum of exponentials.

  void Declare(auto& uses) const {
    uses.Write(out);
    if (log_sum) uses.Write(*log_sum);
    uses.Read(query);
    uses.Read(key);
    uses.Read(value);
    if (shift) uses.Read(*shift);
    if (mask) uses.Read(*mask);
  }
};

}  // namespace foothill
