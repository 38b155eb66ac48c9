#include "support/random.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace foothill::test {
namespace {

// The bits of one real value or component.
uint64_t SpecialBits(Random& random, const TypeInfo& info) {
  const uint64_t sign = uint64_t{1} << (8 * info.ComponentBytes() - 1);
  const uint64_t normal = uint64_t{1} << info.fraction_bits;
  const uint64_t infinity = sign - normal;
  const uint64_t choices[] = {
      0, 1, 2, normal - 1, normal, infinity - 1, infinity, infinity | 1, sign - 1, random.Next()};
  return choices[random.Next() % std::size(choices)] ^ (random.OneIn(2) ? sign : 0);
}

void FillOrdinary(Random& random, HostTensor& tensor) {
  if (tensor.info().IsIntegral()) return random.Fill(tensor.Cell(0), tensor.size() * tensor.info().bytes);
  for (int64_t i = 0; i < tensor.size(); ++i) tensor.Set(i, {random.Uniform(-8, 8), random.Uniform(-8, 8)});
}

void FillRamp(HostTensor& tensor, bool rising) {
  const TypeInfo& info = tensor.info();
  const int64_t count = tensor.size();
  const int64_t levels = info.family == Family::kBool ? 2
                         : info.bytes == 1            ? 256
                         : info.bytes == 2            ? 60000
                                                      : count;
  const int64_t first = info.family == Family::kBool || info.family == Family::kUnsigned ? 0 : -levels / 2;
  for (int64_t i = 0; i < count; ++i) {
    const int64_t level = first + i * levels / count;
    tensor.Set(rising ? i : count - 1 - i, static_cast<Real>(level));
  }
}

}  // namespace

uint64_t SuiteSeed() {
  static const uint64_t seed = [] {
    const char* setting = std::getenv("FOOTHILL_TEST_SEED");
    return setting != nullptr ? std::stoull(setting) : 1;
  }();
  return seed;
}

int64_t Random::LogBetween(int64_t low, int64_t high) {
  const auto drawn = static_cast<int64_t>(std::exp(Uniform(std::log(low), std::log(high + 1))));
  return std::clamp(drawn, low, high);
}

void Random::Fill(uint8_t* bytes, int64_t count) {
  int64_t i = 0;
  for (; i + 8 <= count; i += 8) {
    const uint64_t word = Next();
    std::memcpy(bytes + i, &word, 8);
  }
  for (; i < count; ++i) bytes[i] = Next();
}

Shape RandomShape(Random& random, int64_t rank, int64_t count) {
  Shape shape;
  for (int64_t left = rank; left > 0; --left) {
    const auto ceiling = static_cast<int64_t>(std::pow(count, 2.0 / left));
    shape.push_back(left == 1 ? count : random.LogBetween(1, std::clamp<int64_t>(ceiling, 1, count)));
    count /= shape.back();
  }
  random.Shuffle(shape);
  return shape;
}

HostTensor RandomTensor(Random& random, aclDataType type, const Shape& shape, Data data) {
  HostTensor tensor(type, shape);
  const TypeInfo info = tensor.info();
  const int64_t count = tensor.size();
  switch (data) {
    case Data::kRandom:
      FillOrdinary(random, tensor);
      break;
    case Data::kAnyBits:
      random.Fill(tensor.Cell(0), count * info.bytes);
      break;
    case Data::kSorted:
    case Data::kReversed:
      FillRamp(tensor, data == Data::kSorted);
      break;
    case Data::kConstant:
    case Data::kFewValues: {
      const HostTensor few = RandomTensor(random, type, {data == Data::kConstant ? 1 : random.Between(2, 9)});
      for (int64_t i = 0; i < count; ++i) tensor.Assign(i, few, random.Between(0, few.size() - 1));
      break;
    }
    case Data::kClustered: {
      const uint64_t centre = random.Next();
      const uint64_t varying = (uint64_t{1} << random.Between(1, 4 * info.ComponentBytes())) - 1;
      for (int64_t i = 0; i < count; ++i)
        tensor.SetBits(i, random.OneIn(500) ? random.Next() : centre ^ (random.Next() & varying));
      break;
    }
    case Data::kSpecial:
      for (int64_t byte = 0; byte < count * info.bytes; byte += info.ComponentBytes()) {
        const uint64_t bits = SpecialBits(random, info);
        std::memcpy(tensor.Cell(0) + byte, &bits, info.ComponentBytes());
      }
      break;
  }
  if (type == ACL_BOOL)
    for (int64_t i = 0; i < count; ++i) *tensor.Cell(i) &= 1;
  return tensor;
}

HostTensor RawTensor(Random& random, aclDataType type, const Shape& shape, Data data) {
  HostTensor tensor = RandomTensor(random, type, shape, data);
  if (type == ACL_BOOL)
    for (int64_t i = 0; i < tensor.size(); ++i) *tensor.Cell(i) *= random.Between(1, 255);
  return tensor;
}

}  // namespace foothill::test
