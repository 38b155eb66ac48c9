// The example sampler behind a C interface, for sampler.py. A failure is printed, and gives null or false.
#include <cstdio>
#include <exception>

#include "sampler.h"

namespace {

struct Bundle {
  Bundle(int64_t batch, int64_t vocabulary, aclDataType type, const sampling::Options& options)
      : logits({batch, vocabulary}, type), sampler(stream, logits, options) {}

  foothill::Stream stream;
  foothill::Tensor logits;
  sampling::Sampler sampler;
};

template <class Body>
auto Reporting(Body body) -> decltype(body()) {
  try {
    return body();
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return {};
  }
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

Bundle* NewSampler(int64_t batch, int64_t vocabulary, aclDataType type, int64_t seed, float penalty,
                   int64_t list_capacity) {
  return Reporting([&] { return new Bundle(batch, vocabulary, type, {seed, penalty, list_capacity}); });
}

void FreeSampler(const Bundle* bundle) { delete bundle; }

void* SamplerLogits(const Bundle* bundle) { return bundle->logits.data(); }

void* SamplerNoise(const Bundle* bundle) { return bundle->sampler.noise().data(); }

bool ConfigureSampler(Bundle* bundle, int64_t row, float temperature, int64_t top_k, float top_p,
                      const int64_t* banned, size_t banned_count, const int64_t* penalised,
                      size_t penalised_count) {
  return Reporting([&] {
    bundle->sampler.Configure(row, {temperature,
                                    top_k,
                                    top_p,
                                    {banned, banned + banned_count},
                                    {penalised, penalised + penalised_count}});
    return true;
  });
}

const int64_t* StepSampler(Bundle* bundle) {
  return Reporting([&] { return bundle->sampler.Step().data(); });
}

}  // extern "C"
#pragma GCC visibility pop
