#pragma once

#include "ops/table/estimate.h"

namespace foothill::test {

// A call of FusedInferAttentionScoreV2, without the arguments that must be null.
struct AttentionCall {
  // With random tensors of these sizes.
  static AttentionCall Drawn(Random& random, aclDataType type, const Shape& batch_queries_heads_features,
                             int64_t keys, int64_t key_heads, const std::string& layout = "BSND",
                             Data data = Data::kRandom);
  static AttentionCall Of(const Values& arguments);

  Values Arguments() const;
  std::vector<Expected> Results() const;

  HostTensor query;
  std::vector<HostTensor> key;
  std::vector<HostTensor> value;
  Value shift = Absent();
  Value mask = Absent();
  int64_t heads = 1;
  int64_t key_heads = 0;
  double scale = 0.25;
  std::string layout = "BSND";
  int64_t sparse_mode = 0;
  int64_t tokens_before = INT32_MAX;
  int64_t tokens_after = INT32_MAX;
  bool gives_log_sum = false;
};

}  // namespace foothill::test
