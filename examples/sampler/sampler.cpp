#include "sampler.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>
#include <string>

#include "aclnnop/aclnn_argmax.h"
#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_cumsum.h"
#include "aclnnop/aclnn_div.h"
#include "aclnnop/aclnn_gather.h"
#include "aclnnop/aclnn_le_tensor.h"
#include "aclnnop/aclnn_masked_fill_scalar.h"
#include "aclnnop/aclnn_range.h"
#include "aclnnop/aclnn_scatter.h"
#include "aclnnop/aclnn_softmax.h"
#include "aclnnop/aclnn_sort.h"
#include "aclnnop/aclnn_stateless_exponential.h"

// An operator's two phases.
#define ACLNN(name) aclnn##name##GetWorkspaceSize, aclnn##name

namespace sampling {
namespace {

using foothill::check;
using foothill::Executor;
using foothill::Stream;
using foothill::Tensor;
using foothill::View;

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr int64_t kAlongRows = 1;
constexpr int64_t kReplace = 0;
constexpr int64_t kAdd = 1;

void Require(bool holds, const std::string& rule) {
  if (!holds) throw std::invalid_argument("Sampler: " + rule);
}

// The batch size, once the constructor's arguments are known to be good.
int64_t CheckedBatch(const Tensor& logits, const Options& options) {
  Require(logits.shape().size() == 2 && logits.size() > 0,
          "logits must be [batch, vocabulary], and not empty");
  Require(logits.type() == ACL_FLOAT || logits.type() == ACL_BF16, "logits must be FLOAT or BF16");
  Require(std::isfinite(options.penalty), "penalty must be finite");
  Require(options.list_capacity >= 0, "list_capacity must not be negative");
  return logits.shape()[0];
}

std::vector<int64_t> PaddedList(const std::string& name, std::vector<int64_t> tokens, int64_t capacity,
                                int64_t vocabulary) {
  Require(static_cast<int64_t>(tokens.size()) <= capacity,
          name + " has more entries than list_capacity, which is " + std::to_string(capacity));
  const auto stray = std::find_if(tokens.begin(), tokens.end(),
                                  [=](int64_t token) { return token < 0 || token >= vocabulary; });
  if (stray != tokens.end())
    Require(false, name + " token " + std::to_string(*stray) + " is not in the vocabulary");
  tokens.resize(capacity, vocabulary);
  return tokens;
}

template <class T>
void WriteRow(const Tensor& tensor, int64_t row, const std::vector<T>& values) {
  if (values.empty()) return;
  const size_t bytes = values.size() * sizeof(T);
  T* const start = static_cast<T*>(tensor.data()) + row * values.size();
  check(aclrtMemcpy(start, bytes, values.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE));
}

template <class T>
void Read(const Tensor& tensor, std::vector<T>& values) {
  const size_t bytes = values.size() * sizeof(T);
  check(aclrtMemcpy(values.data(), bytes, tensor.data(), bytes, ACL_MEMCPY_DEVICE_TO_HOST));
}

View Columns(const Tensor& matrix, int64_t begin, int64_t end) { return slice(matrix, 1, begin, end); }

void ReserveWorkspace(const std::vector<Executor>& plan, Stream& stream) {
  for (const Executor& executor : plan) stream.workspace(executor.workspace_bytes());
}

void Launch(const std::vector<Executor>& plan, Stream& stream) {
  for (const Executor& executor : plan) executor.launch(stream);
}

}  // namespace

Sampler::Sampler(Stream& stream, const Tensor& logits, const Options& options)
    : batch_(CheckedBatch(logits, options)),
      vocabulary_(logits.shape()[1]),
      list_capacity_(options.list_capacity),
      host_weights_(batch_),
      host_tokens_(batch_),
      draw_noise_(PlanNoise(options.seed)),
      find_probabilities_(PlanProbabilities(logits, options.penalty)),
      choose_(PlanChoice()),
      stream_(stream) {
  ReserveWorkspace(draw_noise_, noise_stream_);
  ReserveWorkspace(find_probabilities_, stream_);
  ReserveWorkspace(choose_, stream_);
  for (int64_t row = 0; row < batch_; ++row) Configure(row, {});
  launch(stream_, ACLNN(Range), 0, vocabulary_, 1, ranks_);
  stream_.synchronize();
}

// The generator has no state but the offset, which is moved on the device, past what a draw uses up.
Sampler::Plan Sampler::PlanNoise(int64_t seed) const {
  constexpr int64_t kElementsPerBlock = 638976;
  const int64_t used_up = 4 * ((batch_ * vocabulary_ + kElementsPerBlock - 1) / kElementsPerBlock);
  const auto holding = [](int64_t value) { return Tensor(std::vector<int64_t>{value}); };
  Plan plan;
  plan.emplace_back(ACLNN(StatelessExponentialTensor), noise_, holding(seed), noise_offset_, /*offset=*/0,
                    /*lambd=*/1.0);
  plan.emplace_back(ACLNN(InplaceScatterValue), noise_offset_, /*dim=*/0, /*index=*/holding(0), used_up,
                    kAdd);
  return plan;
}

Sampler::Plan Sampler::PlanProbabilities(const Tensor& logits, float penalty) const {
  const auto scores = [&] { return Columns(scores_, 0, vocabulary_); };
  Plan plan;

  // Work on a FLOAT copy. The padding of the lists lands in its spare column.
  plan.emplace_back(ACLNN(Cast), logits, ACL_FLOAT, scores());
  plan.emplace_back(ACLNN(InplaceScatterValue), scores_, kAlongRows, penalised_, -penalty, kAdd);
  plan.emplace_back(ACLNN(InplaceScatterValue), scores_, kAlongRows, banned_, -kInfinity, kReplace);
  plan.emplace_back(ACLNN(Div), scores(), temperature_, scores());
  plan.emplace_back(ACLNN(Sort), scores(), /*stable=*/true, kAlongRows, /*descending=*/true, weights_,
                    token_ids_);

  // Top-k drops a token if k <= its rank.
  plan.emplace_back(ACLNN(LeTensor), top_k_, slice(ranks_, 0, 0, vocabulary_), dropped_);
  plan.emplace_back(ACLNN(InplaceMaskedFillScalar), weights_, dropped_, -kInfinity);
  plan.emplace_back(ACLNN(Softmax), weights_, kAlongRows, weights_);

  // Top-p drops a token if p <= the sum before it, which is one column to its left. That leaves the mask's
  // first column as top-k wrote it, so the likeliest token always stays.
  plan.emplace_back(ACLNN(Cumsum), weights_, kAlongRows, ACL_FLOAT, cumulative_);
  plan.emplace_back(ACLNN(LeTensor), top_p_, Columns(cumulative_, 0, vocabulary_ - 1),
                    Columns(dropped_, 1, vocabulary_));
  plan.emplace_back(ACLNN(InplaceMaskedFillScalar), weights_, dropped_, 0);
  return plan;
}

// A weight over exponential noise is the largest of its row with a chance in proportion to that weight, so
// what top-p has left need not add up to 1.
Sampler::Plan Sampler::PlanChoice() const {
  Plan plan;
  plan.emplace_back(ACLNN(Div), weights_, noise_, weights_);
  plan.emplace_back(ACLNN(ArgMax), weights_, kAlongRows, /*keepdim=*/true, best_rank_);
  plan.emplace_back(ACLNN(Gather), token_ids_, kAlongRows, best_rank_, best_token_);
  plan.emplace_back(ACLNN(Gather), weights_, kAlongRows, best_rank_, best_weight_);
  return plan;
}

void Sampler::Configure(int64_t row, const Request& request) {
  Require(row >= 0 && row < batch_, "row " + std::to_string(row) + " is not in the batch");
  Require(request.temperature > 0 && request.temperature < kInfinity,
          "temperature must be positive and finite; for the likeliest token, set top_k to 1");
  Require(request.top_k >= 1, "top_k must be at least 1");
  Require(request.top_p > 0 && request.top_p <= 1, "top_p must be above 0 and at most 1");
  const auto banned = PaddedList("banned", request.banned, list_capacity_, vocabulary_);
  const auto penalised = PaddedList("penalised", request.penalised, list_capacity_, vocabulary_);
  const std::set<int64_t> distinct(request.banned.begin(), request.banned.end());
  Require(static_cast<int64_t>(distinct.size()) < vocabulary_, "every token is banned");

  WriteRow<float>(temperature_, row, {request.temperature});
  WriteRow<int64_t>(top_k_, row, {request.top_k});
  // A rounded sum can reach 1 before the row's end, and a top_p of 1 should cut nothing.
  WriteRow<float>(top_p_, row, {request.top_p < 1 ? request.top_p : kInfinity});
  WriteRow(banned_, row, banned);
  WriteRow(penalised_, row, penalised);
}

const std::vector<int64_t>& Sampler::Step() {
  // The last step's synchronize has shown that nothing still reads the old noise.
  Launch(draw_noise_, noise_stream_);
  noise_stream_.record(noise_ready_);

  Launch(find_probabilities_, stream_);
  stream_.wait(noise_ready_);
  Launch(choose_, stream_);
  stream_.synchronize();

  // Softmax gives NaN for a row that has no distribution. Its winner could be any token, even a banned one.
  Read(best_weight_, host_weights_);
  for (int64_t row = 0; row < batch_; ++row) {
    if (std::isnan(host_weights_[row]))
      throw std::domain_error("Sampler: row " + std::to_string(row) +
                              " has NaN or infinity to choose from, or nothing above minus infinity");
  }
  Read(best_token_, host_tokens_);
  return host_tokens_;
}

}  // namespace sampling
