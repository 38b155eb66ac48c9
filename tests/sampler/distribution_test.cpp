// The frequencies of many draws, against the exact distribution.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "fixture.h"

namespace sampling {
namespace {

const std::vector<float> kLogits = {0.5,  2,  -1,   1.25, 0,    2.5,  -0.5, 1.25,
                                    1.75, -2, 0.25, 1,    -1.5, 2.25, 0.75, 1.5};
constexpr float kPenalty = 0.5;
constexpr int kRowsPerRequest = 200;
constexpr int kSteps = 250;

const std::vector<Request> kRequests = {
    {},
    {.temperature = 0.7F},
    {.top_k = 6},  // Cuts between two equal logits.
    {.top_p = 0.8F},
    {.banned = {5, 0, 5}},
    {.penalised = {13, 1, 13, 9}},
    {.temperature = 1.5F, .top_k = 10, .top_p = 0.85F, .banned = {1}, .penalised = {5, 5, 1, 8}},
};

std::vector<double> ExactDistribution(const Request& request) {
  std::vector<double> weights(kLogits.size());
  std::vector<size_t> kept;
  for (size_t token = 0; token < kLogits.size(); ++token) {
    const auto times_in = [&](const auto& list) { return std::count(list.begin(), list.end(), token); };
    weights[token] =
        std::exp((double{kLogits[token]} - kPenalty * times_in(request.penalised)) / request.temperature);
    if (times_in(request.banned) == 0) kept.push_back(token);
  }
  const auto total = [&] {
    return std::accumulate(kept.begin(), kept.end(), 0.0,
                           [&](double sum, size_t t) { return sum + weights[t]; });
  };
  std::stable_sort(kept.begin(), kept.end(), [&](size_t a, size_t b) { return weights[a] > weights[b]; });
  kept.resize(std::min<size_t>(kept.size(), request.top_k));
  const double needed = request.top_p * total();
  while (total() - weights[kept.back()] >= needed) kept.pop_back();

  std::vector<double> distribution(kLogits.size());
  for (const size_t token : kept) distribution[token] = weights[token] / total();
  return distribution;
}

// Pearson's test, at a significance of 1 in 10,000.
testing::AssertionResult Fits(const std::vector<int>& counts, const std::vector<double>& distribution) {
  const double draws = std::accumulate(counts.begin(), counts.end(), 0.0);
  double statistic = 0;
  int freedom = -1;
  for (size_t token = 0; token < counts.size(); ++token) {
    const double expected = draws * distribution[token];
    if (expected > 0) {
      statistic += std::pow(counts[token] - expected, 2) / expected;
      ++freedom;
    } else if (counts[token] > 0) {
      return testing::AssertionFailure() << "token " << token << " should never be drawn";
    }
  }
  // Wilson and Hilferty: the cube root of a chi-squared variable is close to normal.
  constexpr double kDeviations = 3.719;
  const double variance = 2.0 / (9 * freedom);
  const double limit = freedom * std::pow(1 - variance + kDeviations * std::sqrt(variance), 3);
  return testing::AssertionResult(statistic < limit) << "chi-squared is " << statistic << ", limit " << limit;
}

class Distribution : public SamplerTest {
 protected:
  // How often each request drew each token. The requests take turns along one batch.
  std::vector<std::vector<int>> Counts(const std::vector<Request>& requests) {
    const int64_t batch = kRowsPerRequest * std::ssize(requests);
    const foothill::Tensor logits = Logits(batch, kLogits);
    Sampler sampler(stream, logits, {.seed = GetParam(), .penalty = kPenalty, .list_capacity = 4});
    for (int64_t row = 0; row < batch; ++row) sampler.Configure(row, requests[row % requests.size()]);
    std::vector counts(requests.size(), std::vector<int>(kLogits.size()));
    for (int step = 0; step < kSteps; ++step) {
      const std::vector<int64_t>& tokens = sampler.Step();
      for (int64_t row = 0; row < batch; ++row) ++counts[row % requests.size()].at(tokens[row]);
    }
    return counts;
  }
};

TEST_P(Distribution, IsTheExactOneForEachRequest) {
  const auto counts = Counts(kRequests);
  for (size_t i = 0; i < kRequests.size(); ++i)
    EXPECT_TRUE(Fits(counts[i], ExactDistribution(kRequests[i]))) << "request " << i;
}

TEST_P(Distribution, OfASlightlyDifferentRequestIsRejected) {
  const Request request = {.top_k = 12, .top_p = 0.95F, .penalised = {8}};
  const std::vector<int> counts = Counts({request})[0];
  EXPECT_TRUE(Fits(counts, ExactDistribution(request)));
  EXPECT_FALSE(
      Fits(counts, ExactDistribution({.temperature = 1.05F, .top_k = 12, .top_p = 0.95F, .penalised = {8}})));
  EXPECT_FALSE(Fits(counts, ExactDistribution({.top_k = 9, .top_p = 0.95F, .penalised = {8}})));
  EXPECT_FALSE(Fits(counts, ExactDistribution({.top_k = 12, .top_p = 0.98F, .penalised = {8}})));
  EXPECT_FALSE(Fits(counts, ExactDistribution({.top_k = 12, .top_p = 0.95F, .penalised = {8, 8}})));
}

INSTANTIATE_TEST_SUITE_P(, Distribution, testing::Values(ACL_FLOAT, ACL_BF16));

}  // namespace
}  // namespace sampling
