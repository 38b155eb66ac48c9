// Samples from one set of logits, with another request in each row of the batch.
#include <cstdio>
#include <iterator>
#include <vector>

#include "sampler.h"

namespace {

struct Word {
  const char* text;
  float logit;
};

// What a model might expect after "The path led up the".
constexpr Word kWords[] = {{"stairs", 1.5F}, {"hill", 3},  {"river", 0.5F}, {"slope", 2.5F},
                           {"wall", 0},      {"ridge", 2}, {"spoon", -2},   {"valley", 1}};
constexpr int64_t kHill = 1;
constexpr int64_t kSlope = 3;
constexpr int kSteps = 10;

struct Row {
  const char* label;
  sampling::Request request;
};

}  // namespace

int main() try {
  const std::vector<Row> rows = {
      {"plain", {}},
      {"greedy", {.top_k = 1}},
      {"top-p 0.6", {.top_p = 0.6F}},
      {"hot", {.temperature = 5}},
      {"no hill", {.banned = {kHill}}},
      {"penalised", {.penalised = {kHill, kHill, kSlope}}},
  };
  const auto batch = static_cast<int64_t>(rows.size());
  const auto vocabulary = static_cast<int64_t>(std::size(kWords));
  std::vector<float> values;
  for (int64_t row = 0; row < batch; ++row)
    for (const Word& word : kWords) values.push_back(word.logit);

  const foothill::Device device;
  foothill::Stream stream;
  const foothill::Tensor logits({batch, vocabulary}, values);
  sampling::Sampler sampler(stream, logits, {.seed = 42, .penalty = 1.5F});
  for (int64_t row = 0; row < batch; ++row) sampler.Configure(row, rows[row].request);

  for (const Row& row : rows) std::printf("%-11s", row.label);
  std::puts("\n");
  for (int step = 0; step < kSteps; ++step) {
    // Here a model would queue the work that writes the next logits.
    for (const int64_t token : sampler.Step()) std::printf("%-11s", kWords[token].text);
    std::puts("");
  }
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
