// Seeded shapes and data. A seed gives the same numbers with every standard library.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "support/host_tensor.h"

namespace foothill::test {

// FOOTHILL_TEST_SEED, or a fixed default.
uint64_t SuiteSeed();

class Random {
 public:
  // `stream` tells apart the generators that share the suite's seed.
  explicit Random(uint64_t stream) : state_(SuiteSeed() * 0xd1342543de82ef95 + stream) {}

  // SplitMix64.
  uint64_t Next() {
    uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }
  // Both bounds are included.
  int64_t Between(int64_t low, int64_t high) { return low + static_cast<int64_t>(Next() % (high - low + 1)); }
  int64_t LogBetween(int64_t low, int64_t high);
  double Uniform(double low, double high) { return low + (high - low) * 0x1p-53 * (Next() >> 11); }
  bool OneIn(int n) { return Next() % n == 0; }
  void Fill(uint8_t* bytes, int64_t count);

  template <typename T>
  T Pick(const std::vector<T>& choices) {
    return choices[Next() % choices.size()];
  }
  void Shuffle(Shape& items) {
    for (size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[Next() % i]);
  }

 private:
  uint64_t state_;
};

// A non-empty shape of at most `count` elements, and usually not far below.
Shape RandomShape(Random& random, int64_t rank, int64_t count);

enum class Data {
  kRandom,   // Integers over their whole range; floating values of modest size.
  kAnyBits,  // Every bit pattern.
  kSorted,   // Along every axis.
  kReversed,
  kConstant,
  kFewValues,
  kClustered,  // Values that differ only in their low bits, and a few outliers.
  kSpecial,    // Extremes, zeros and subnormals, infinities, and NaNs with payloads, of both signs.
};
inline const std::vector<Data> kAllData = {Data::kRandom,    Data::kAnyBits,  Data::kSorted,
                                           Data::kReversed,  Data::kConstant, Data::kFewValues,
                                           Data::kClustered, Data::kSpecial};

HostTensor RandomTensor(Random& random, aclDataType type, const Shape& shape, Data data = Data::kRandom);
// The same, but a true BOOL is any byte other than 0.
HostTensor RawTensor(Random& random, aclDataType type, const Shape& shape, Data data);

}  // namespace foothill::test
