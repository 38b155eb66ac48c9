#include <algorithm>
#include <cmath>
#include <set>

#include "aclnnop/aclnn_scatter.h"
#include "aclnnop/aclnn_stateless_exponential.h"
#include "counted_calls.h"
#include "fixture.h"

namespace sampling {
namespace {

using foothill::Tensor;
using Tokens = std::vector<int64_t>;

constexpr float kInfinity = std::numeric_limits<float>::infinity();

Tokens Draw(Sampler& sampler, int steps) {
  Tokens all;
  for (int step = 0; step < steps; ++step) {
    const Tokens& tokens = sampler.Step();
    all.insert(all.end(), tokens.begin(), tokens.end());
  }
  return all;
}

std::set<int64_t> Distinct(const Tokens& tokens) { return {tokens.begin(), tokens.end()}; }

template <class Exception = std::invalid_argument, class Body>
void ExpectRefusal(const std::string& words, Body&& body) {
  try {
    body();
    ADD_FAILURE() << "nothing was thrown for: " << words;
  } catch (const Exception& error) {
    EXPECT_NE(std::string(error.what()).find(words), std::string::npos) << error.what();
  }
}

TEST_P(SamplerTest, ABannedTokenNeverAppears) {
  const Tensor logits = Logits(50, {kInfinity, 0, 64, 0, NAN, 0});
  Sampler sampler(stream, logits, {.penalty = -8});
  for (int64_t row = 0; row < 50; ++row)
    sampler.Configure(row, {.temperature = 1.0F + row * row, .banned = {4, 2, 0}, .penalised = {2}});
  EXPECT_EQ(Distinct(Draw(sampler, 200)), (std::set<int64_t>{1, 3, 5}));
}

TEST_P(SamplerTest, TheSeedDecidesTheTokens) {
  const Tensor logits = Logits(4, std::vector<float>(1000));
  const auto draw = [&](int64_t seed) {
    Sampler sampler(stream, logits, {.seed = seed});
    return Draw(sampler, 10);
  };
  EXPECT_EQ(draw(1), draw(1));
  EXPECT_NE(draw(1), draw(2));
}

// Each step starts at the first block of the generator's sequence that the one before has not touched.
TEST_P(SamplerTest, NoNoiseIsUsedTwice) {
  constexpr int64_t kBlock = 638976;
  const Tensor sequence({4 * kBlock}, ACL_FLOAT);
  const Tensor seed(Tokens{7});
  const Tensor offset(Tokens{0});
  launch(stream, aclnnStatelessExponentialTensorGetWorkspaceSize, aclnnStatelessExponentialTensor, sequence,
         seed, offset, 0, 1.0);
  const std::vector<float> expected = sequence.to_vector<float>(stream);

  const Tensor logits = Logits(2, std::vector<float>(kBlock / 2 + 1));
  Sampler sampler(stream, logits, {.seed = 7});
  for (const int64_t start : {int64_t{0}, 2 * kBlock}) {
    sampler.Step();
    const std::vector<float> noise = sampler.noise().to_vector<float>(stream);
    EXPECT_TRUE(std::equal(noise.begin(), noise.end(), expected.begin() + start));
  }
}

TEST_P(SamplerTest, AStepAllocatesNothingAndSynchronizesOnce) {
  const Tensor logits = Logits(3, std::vector<float>(50'000));
  TakeCallCounts();
  Sampler sampler(stream, logits, {});
  EXPECT_GT(TakeCallCounts()["aclrtMalloc"], 0);
  for (int64_t step = 0; step < 3; ++step) {
    sampler.Configure(step, {.top_k = 5, .banned = {step}});
    sampler.Step();
    EXPECT_EQ(TakeCallCounts(), (CallCounts{{"aclrtSynchronizeStream", 1}}));
  }
}

TEST_P(SamplerTest, AStepReadsWhatIsQueuedAndLeavesItUnchanged) {
  const Tensor logits = Logits(1, {1, 2, 3});
  const Tensor first({1, 1}, Tokens{0});
  Sampler sampler(stream, logits, {});
  sampler.Configure(0, {.temperature = 2, .top_k = 1, .banned = {2}, .penalised = {0}});
  EXPECT_EQ(sampler.Step(), Tokens{1});
  launch(stream, aclnnInplaceScatterValueGetWorkspaceSize, aclnnInplaceScatterValue, logits, 1, first, 8, 0);
  EXPECT_EQ(sampler.Step(), Tokens{0});

  const Tensor expected = Logits(1, {8, 2, 3});
  if (GetParam() == ACL_FLOAT) {
    EXPECT_EQ(logits.to_vector<float>(stream), expected.to_vector<float>(stream));
  } else {
    EXPECT_EQ(logits.to_vector<uint16_t>(stream), expected.to_vector<uint16_t>(stream));
  }
}

TEST_P(SamplerTest, TopPKeepsTheFewestTokensThatReachIt) {
  const Tensor logits = Logits(1, {0, 0, 0, 0});
  Sampler sampler(stream, logits, {});
  for (const auto& [top_p, kept] : {std::pair(1e-30F, 1U), {0.25F, 1}, {0.26F, 2}, {0.75F, 3}, {1.0F, 4}}) {
    sampler.Configure(0, {.top_p = top_p});
    EXPECT_EQ(Distinct(Draw(sampler, 100)).size(), kept) << top_p;
  }
}

TEST_P(SamplerTest, OneTokenAndNoListsAreEnough) {
  const Tensor logits = Logits(2, {-3});
  Sampler sampler(stream, logits, {.list_capacity = 0});
  sampler.Configure(1, {.top_p = 0.5F});
  EXPECT_EQ(Draw(sampler, 2), Tokens(4, 0));
}

TEST_P(SamplerTest, ARowWithNoDistributionIsReported) {
  for (const float logit : {NAN, kInfinity, -kInfinity}) {
    const Tensor logits = Logits(2, {0, logit});
    Sampler sampler(stream, logits, {});
    sampler.Configure(0, {.banned = {1}});
    sampler.Configure(1, {.top_p = 0.5F, .banned = {0}});
    ExpectRefusal<std::domain_error>("row 1 has", [&] { sampler.Step(); });
    sampler.Configure(1, {.banned = {1}});
    EXPECT_EQ(sampler.Step(), (Tokens{0, 0}));
  }
}

TEST_P(SamplerTest, BadRequestsAreRefusedAndChangeNothing) {
  const Tensor logits = Logits(1, {0, 1, 2});
  Sampler sampler(stream, logits, {.list_capacity = 4});
  sampler.Configure(0, {.top_k = 1, .banned = {2, 2, 2}});
  const std::vector<std::pair<const char*, Request>> mistakes = {
      {"temperature", {.temperature = 0}},
      {"temperature", {.temperature = -1}},
      {"temperature", {.temperature = NAN}},
      {"temperature", {.temperature = kInfinity}},
      {"top_k", {.top_k = 0}},
      {"top_p", {.top_p = 0}},
      {"top_p", {.top_p = 1.5F}},
      {"top_p", {.top_p = NAN}},
      {"banned token 3", {.banned = {0, 3}}},
      {"penalised token -1", {.penalised = {-1}}},
      {"penalised has more entries", {.penalised = Tokens(5)}},
      {"every token is banned", {.banned = {2, 0, 1, 0}}},
  };
  for (const auto& mistake : mistakes)
    ExpectRefusal(mistake.first, [&] { sampler.Configure(0, mistake.second); });
  ExpectRefusal("row 1", [&] { sampler.Configure(1, {}); });
  ExpectRefusal("row -1", [&] { sampler.Configure(-1, {}); });
  EXPECT_EQ(Draw(sampler, 20), Tokens(20, 1));
}

TEST_P(SamplerTest, BadLogitsAndOptionsAreRefused) {
  const auto make = [&](const Tensor& logits, const Options& options) { Sampler(stream, logits, options); };
  ExpectRefusal("[batch, vocabulary]", [&] { make(Tensor({4}, GetParam()), {}); });
  ExpectRefusal("not empty", [&] { make(Tensor({4, 0}, GetParam()), {}); });
  ExpectRefusal("FLOAT or BF16", [&] { make(Tensor({1, 4}, ACL_INT32), {}); });
  ExpectRefusal("penalty", [&] { make(Logits(1, {0}), {.penalty = NAN}); });
  ExpectRefusal("list_capacity", [&] { make(Logits(1, {0}), {.list_capacity = -1}); });
}

INSTANTIATE_TEST_SUITE_P(, SamplerTest, testing::Values(ACL_FLOAT, ACL_BF16));

}  // namespace
}  // namespace sampling
