#include "exponential_check.h"

#include <Random123/philox.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "aclnnop/aclnn_stateless_exponential.h"

namespace foothill::test {
namespace {

float ReferenceSample(uint32_t word, double lambd) {
  const float u = static_cast<float>(word) * 0x1p-32F + 0x1p-33F;
  const double g = u >= 1 - 0x1p-24F ? -0x1p-24 : std::log(static_cast<double>(u));
  return static_cast<float>(static_cast<double>(-1.0F / static_cast<float>(lambd)) * g);
}

// The bits, in scratch's type, of the float `ulps` places from `x`. Positive values are ordered as their bits
// are.
uint64_t NeighbourBits(HostTensor& scratch, float x, int32_t ulps) {
  int32_t bits = std::clamp(std::bit_cast<int32_t>(x) + ulps, 0, std::bit_cast<int32_t>(INFINITY));
  if (scratch.type() != ACL_FLOAT) {
    scratch.Set(0, std::bit_cast<float>(bits));
    bits = static_cast<int32_t>(scratch.Bits(0));
  }
  return std::max(bits, 1);  // Never zero.
}

}  // namespace

uint32_t ReferenceWord(uint64_t seed, uint64_t offset, int64_t i) {
  const auto low = [](uint64_t x) { return static_cast<uint32_t>(x); };
  const uint64_t row = i / kPhiloxRow;
  const uint64_t block = (offset + 3) / 4 + row / 4;
  const philox4x32_ctr_t counter = {{low(block), low(block >> 32), low(i % kPhiloxRow), 0}};
  const philox4x32_key_t key = {{low(seed), low(seed >> 32)}};
  return philox4x32_R(10, counter, key).v[row % 4];
}

testing::AssertionResult CheckExponential(const ExponentialCase& c, HostTensor* result) {
  HostTensor nans(c.type, c.shape);
  std::fill(nans.Cell(0), nans.Cell(nans.size()), 0xff);
  Scene scene(c.seed);
  Operand& self = scene.InOut("self", nans, c.layout);
  Operand& seed = scene.Input("seedTensor", Vector(ACL_INT64, {static_cast<Real>(c.seed_value)}), c.layout);
  Operand& offset =
      scene.Input("offsetTensor", Vector(ACL_INT64, {static_cast<Real>(c.offset_value)}), c.layout);
  scene.Overlay(self, c.overlap_offset ? offset : seed, c.overlap);

  const std::string description = Text("Exponential: seed ", c.seed_value, ", offset ", c.offset_value, " + ",
                                       c.offset, ", lambd ", c.lambd);
  return scene.Check(description, [&] {
    scene.Run(
        [&](uint64_t* size, aclOpExecutor** executor) {
          return aclnnStatelessExponentialTensorGetWorkspaceSize(self.get(), seed.get(), offset.get(),
                                                                 c.offset, c.lambd, size, executor);
        },
        aclnnStatelessExponentialTensor);
    const HostTensor actual = scene.After(self);
    const uint64_t total_offset = static_cast<uint64_t>(c.offset_value) + static_cast<uint64_t>(c.offset);
    HostTensor scratch(c.type, {});
    for (int64_t i = 0; i < actual.size(); ++i) {
      const float x = ReferenceSample(ReferenceWord(c.seed_value, total_offset, i), c.lambd);
      const uint64_t bits = actual.Bits(i);
      const uint64_t nearest = NeighbourBits(scratch, x, 0);
      if (bits == nearest) continue;
      if (bits < nearest ? bits < NeighbourBits(scratch, x, -4) : bits > NeighbourBits(scratch, x, 4))
        Require(false, "element ", i, " is ", actual.Get(i).real(), "; expected ", x);
    }
    if (result != nullptr) *result = actual;
  });
}

}  // namespace foothill::test
