#pragma once

#include <gtest/gtest.h>

#include <bit>
#include <cstdint>
#include <vector>

#include "sampler.h"

namespace sampling {

// Runs for FLOAT and BF16 logits.
class SamplerTest : public testing::TestWithParam<aclDataType> {
 protected:
  // `row` repeated. BF16 must hold its values exactly.
  static foothill::Tensor Logits(int64_t batch, const std::vector<float>& row) {
    const std::vector<int64_t> shape = {batch, std::ssize(row)};
    std::vector<float> values;
    for (int64_t i = 0; i < batch; ++i) values.insert(values.end(), row.begin(), row.end());
    if (GetParam() == ACL_FLOAT) return {shape, values};
    std::vector<uint16_t> halves(values.size());
    for (size_t i = 0; i < values.size(); ++i) halves[i] = std::bit_cast<uint32_t>(values[i]) >> 16;
    return {shape, halves, ACL_BF16};
  }

  foothill::Device device;
  foothill::Stream stream;
};

}  // namespace sampling
