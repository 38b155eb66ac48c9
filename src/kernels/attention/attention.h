// out = softmax(scale * query . key + shift) . value, in float, over the keys that are not hidden. A query
// that sees none gives zeros. The tensors are FLOAT or of a half type, and no input shares memory with an
// output.
#pragma once

#include <optional>

#include "core/view.h"

namespace foothill {

// What the two directions share.
struct AttentionInputs {
  // A view of rank 4, less its shape. Its axes are the batch, the head, the position, and then the features
  // or, for the shift and the mask, the key's position.
  struct Operand {
    Operand(const View& view) : slot(view.slot), dtype(view.dtype), offset(view.offset) {
      std::copy_n(view.strides.begin(), strides.size(), strides.begin());
    }

    int slot;
    DType dtype;
    int64_t offset;
    std::array<int64_t, 4> strides = {};
  };

  // Dense bytes with a bit for each score, in row-major order and lowest first. A weight whose bit is 0 is
  // dropped.
  struct Dropout {
    int slot;
    float factor;  // On the others.
    int64_t offset;
  };

  int64_t batch;
  int64_t heads;
  int64_t key_heads;  // Each serves a run of the query's.
  int64_t queries;
  int64_t keys;
  int64_t features;
  int64_t value_features;
  float scale;
  // Query s sees key t only if s + band_begin <= t < s + band_end.
  int64_t band_begin;
  int64_t band_end;
  Operand query;
  Operand key;
  Operand value;
  std::optional<Operand> mask = {};  // Of bytes. All but 0 hide a key.
  std::optional<Dropout> dropout = {};

  void DeclareReads(auto& uses) const {
    uses.Read(query);
    uses.Read(key);
    uses.Read(value);
    if (mask) uses.Read(*mask);
    if (dropout) uses.Read(*dropout);
  }
};

struct AttentionKernel : AttentionInputs {
  Operand out;
  std::optional<Operand> shift = {};  // Of a half type. Minus infinity hides a key.
  // FLOAT, for each query: its largest score, its sum of exp(score - largest), and the logarithm of its sum
  // of exp(score).
  std::optional<Operand> peak = {};
  std::optional<Operand> sum = {};
  std::optional<Operand> log_sum = {};

  void Declare(auto& uses) const {
    uses.Write(out);
    if (peak) uses.Write(*peak);
    if (sum) uses.Write(*sum);
    if (log_sum) uses.Write(*log_sum);
    DeclareReads(uses);
    if (shift) uses.Read(*shift);
  }
};

struct AttentionGradientKernel : AttentionInputs {
  Operand gradient;  // Of the output.
  // FLOAT: [batch, heads, queries, 3]. For each query, its peak, its sum, and its output's product with
  // `gradient`.
  Operand statistics;
  // FLOAT, with dense rows. They are added to.
  Operand query_gradient;
  Operand key_gradient;
  Operand value_gradient;

  void Declare(auto& uses) const {
    uses.Write(query_gradient);
    uses.Write(key_gradient);
    uses.Write(value_gradient);
    DeclareReads(uses);
    uses.Read(gradient);
    uses.Read(statistics);
  }
};

}  // namespace foothill
