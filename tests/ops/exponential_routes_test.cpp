// Both sides of each boundary that docs/kernels/generators.md gives for Exponential.
#include "exponential_check.h"

namespace foothill::test {
namespace {

constexpr int64_t kTileColumns = 256;

// Requires the oracle's values, with the very bits that `longer` starts with.
void ExpectPrefixOf(const HostTensor& longer, const Shape& shape, Layout layout) {
  HostTensor result;
  ASSERT_TRUE(CheckExponential({.type = longer.type(), .shape = shape, .layout = layout}, &result));
  for (int64_t i = 0; i < result.size(); ++i) ASSERT_EQ(result.Bits(i), longer.Bits(i)) << "element " << i;
}

TEST(ExponentialRoutes, RaggedEndsAndStridesKeepTheBits) {
  for (const aclDataType type : kExponentialTypes) {
    HostTensor longer;
    ASSERT_TRUE(CheckExponential({.type = type, .shape = {4 * kTileColumns}}, &longer));
    for (int64_t length = 1; length <= 33; ++length) ExpectPrefixOf(longer, {length}, Layout::kOffset);
    for (const Layout layout : kOutputLayouts) {
      for (const Shape& shape : std::vector<Shape>{{85, 3}, {2, 128}, {kTileColumns + 1}, {3, 300}}) {
        ExpectPrefixOf(longer, shape, layout);
      }
    }
  }
}

TEST(ExponentialRoutes, ATileMayEndInAnyOfItsRows) {
  HostTensor longer;
  ASSERT_TRUE(CheckExponential({.shape = {4 * kPhiloxRow + kTileColumns + 1}}, &longer));
  ExpectPrefixOf(longer, {kPhiloxRow + kTileColumns - 1}, Layout::kDense);
  ExpectPrefixOf(longer, {2 * kPhiloxRow + kTileColumns}, Layout::kReversed);
  ExpectPrefixOf(longer, {3, kPhiloxRow + 1}, Layout::kTransposed);
}

TEST(ExponentialRoutes, ThreadsShareTheWork) {
  HostTensor longer;
  ASSERT_TRUE(CheckExponential({.shape = {25001}}, &longer));
  ExpectPrefixOf(longer, {24999}, Layout::kDense);
}

}  // namespace
}  // namespace foothill::test
