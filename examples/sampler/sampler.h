// Chooses a language model's next tokens on the device, with nothing but the standard aclnn API.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "foothill/foothill.hpp"

namespace sampling {

// Fixed for a sampler's life.
struct Options {
  int64_t seed = 0;
  float penalty = 1;           // Taken off a logit each time that its token is listed as penalised.
  int64_t list_capacity = 64;  // The most entries in a row's `banned`, and in its `penalised`.
};

// One row's own wishes. The defaults sample from the plain softmax.
struct Request {
  float temperature = 1;
  int64_t top_k = std::numeric_limits<int64_t>::max();  // Keeps this many of the likeliest tokens.
  float top_p = 1;  // Of those, keeps the fewest whose probabilities add up to this.
  std::vector<int64_t> banned = {};
  std::vector<int64_t> penalised = {};
};

// A bad argument throws std::invalid_argument, and a failure of the device foothill::Error.
class Sampler {
 public:
  // `logits` is [batch, vocabulary], of FLOAT or BF16. Each step reads it on `stream`, after whatever is
  // queued there, and leaves it unchanged. Both must outlive the sampler.
  Sampler(foothill::Stream& stream, const foothill::Tensor& logits, const Options& options);

  // Holds from the next step on. A refused request changes nothing.
  void Configure(int64_t row, const Request& request);

  // A token for each row, valid until the next step. It allocates nothing, and synchronizes once.
  // Throws std::domain_error if a row has NaN or infinity to choose from, or nothing above minus infinity.
  const std::vector<int64_t>& Step();

  // What the last step divided by. Column i belongs to each row's i-th likeliest token.
  const foothill::Tensor& noise() const { return noise_; }

 private:
  using Tensor = foothill::Tensor;
  using Plan = std::vector<foothill::Executor>;

  Plan PlanNoise(int64_t seed) const;
  Plan PlanProbabilities(const Tensor& logits, float penalty) const;
  Plan PlanChoice() const;

  int64_t batch_;
  int64_t vocabulary_;
  int64_t list_capacity_;

  // The requests. The lists are padded with the index of the spare column of `scores_`.
  Tensor temperature_{{batch_, 1}, ACL_FLOAT};
  Tensor top_k_{{batch_, 1}, ACL_INT64};
  Tensor top_p_{{batch_, 1}, ACL_FLOAT};
  Tensor banned_{{batch_, list_capacity_}, ACL_INT64};
  Tensor penalised_{{batch_, list_capacity_}, ACL_INT64};

  // In the order of the token ids.
  Tensor scores_{{batch_, vocabulary_ + 1}, std::vector<float>(batch_*(vocabulary_ + 1))};

  // In the order of rank: the likeliest token first.
  Tensor ranks_{{vocabulary_ + 1}, ACL_INT64};  // 0, 1, 2 and so on. Range cannot make just one element.
  Tensor token_ids_{{batch_, vocabulary_}, ACL_INT64};
  Tensor weights_{{batch_, vocabulary_}, ACL_FLOAT};  // Scores, then probabilities, then those over noise.
  Tensor cumulative_{{batch_, vocabulary_}, ACL_FLOAT};
  Tensor dropped_{{batch_, vocabulary_}, ACL_BOOL};
  Tensor noise_{{batch_, vocabulary_}, ACL_FLOAT};
  Tensor noise_offset_{std::vector<int64_t>{0}};

  // Each row's winner.
  Tensor best_rank_{{batch_, 1}, ACL_INT64};
  Tensor best_weight_{{batch_, 1}, ACL_FLOAT};
  Tensor best_token_{{batch_, 1}, ACL_INT64};
  std::vector<float> host_weights_;
  std::vector<int64_t> host_tokens_;

  Plan draw_noise_;
  Plan find_probabilities_;
  Plan choose_;

  foothill::Event noise_ready_;
  foothill::Stream& stream_;
  foothill::Stream noise_stream_;
};

}  // namespace sampling
