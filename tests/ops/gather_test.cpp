#include "gather_check.h"
#include "scatter_check.h"

namespace foothill::test {
namespace {

TEST(Gather, KnownValues) {
  const HostTensor self(ACL_INT16, {2, 3}, {1, 2, 3, 4, 5, 6});
  EXPECT_TRUE(CheckGather({.self = self,
                           .other = HostTensor(ACL_INT64, {1, 4}, {2, 2, 0, 1}),
                           .dim = 1,
                           .known_out = {3, 3, 1, 2}}));
  EXPECT_TRUE(CheckGather({.self = self,
                           .other = HostTensor(ACL_INT32, {2, 2}, {1, 0, 0, 1}),
                           .dim = 0,
                           .known_out = {4, 2, 1, 5}}));
  for (const aclDataType type : kIndexTypes)
    EXPECT_TRUE(CheckGather({.self = self,
                             .other = HostTensor(type, {2, 2}, {-1, -3, -2, 0}),
                             .dim = 1,
                             .known_out = {3, 1, 5, 4}}));
  // A 0-d tensor acts as shape [1].
  EXPECT_TRUE(
      CheckGather({.self = Scalar(ACL_FLOAT, 5), .other = Vector(ACL_INT64, {0, 0}), .known_out = {5, 5}}));
  EXPECT_TRUE(
      CheckGather({.self = Vector(ACL_FLOAT, {5, 6}), .other = Scalar(ACL_INT64, 1), .known_out = {6}}));
}

TEST(Gather, BadIndexIsAFaultAndWritesNothing) {
  for (const aclDataType type : NumericTypes())
    for (const int64_t k : Shape{3, -4, int64_t{1} << 32, -(int64_t{1} << 32), INT64_MIN})
      EXPECT_TRUE(CheckGatherFault({.self = HostTensor(type, {2, 3}),
                                    .other = HostTensor(ACL_INT64, {1, 2}, {0, static_cast<Real>(k)})},
                                   Text("index[0, 1] is ", k)));
  EXPECT_TRUE(CheckGatherFault(
      {.self = HostTensor(ACL_FLOAT, {2, 0}), .other = HostTensor(ACL_INT32, {2, 1})}, "index[0, 0] is 0"));
  EXPECT_TRUE(CheckGatherFault({.self = Scalar(ACL_FLOAT, 1), .other = Scalar(ACL_INT32, 1)}, " is 1"));
}

TEST(Gather, TheFirstBadIndexIsNamedAndTheNextCallWorks) {
  Random random(315);
  for (int i = 0; i < 60; ++i) {
    const Shape shape = RandomShape(random, 1 + i % 4, i < 3 ? 200000 : random.LogBetween(1, 5000));
    const Fibers fibers(shape, random.Between(0, i % 4));
    OneOutputCase good{
        .self = RandomTensor(random, i < 3 ? ACL_UINT8 : random.Pick(NumericTypes()), shape, Data::kAnyBits),
        .other = RandomIndex(random, random.Pick(kIndexTypes), shape, fibers.length),
        .dim = fibers.axis,
        .views = RandomViews(random)};
    if (good.views.other == Layout::kBroadcast) good.views.other = Layout::kMixed;
    if (i % 3 == 1) good.out_type = ACL_INT16;
    for (int64_t k = i % 2; k < good.other.size(); k += 3)
      good.other.SetBits(k, good.other.Bits(k) - fibers.length);

    OneOutputCase bad = good;
    const int64_t last = bad.other.size() - 1;
    const int64_t where = random.OneIn(3) ? last : random.Between(0, last);
    const int64_t value = random.OneIn(2) ? -1 - fibers.length : fibers.length;
    bad.other.SetBits(random.Between(where, last), -7 - fibers.length);
    bad.other.SetBits(where, value);
    Shape position = DenseStrides(shape);
    for (size_t d = 0; d < position.size(); ++d) position[d] = where / position[d] % shape[d];
    ASSERT_TRUE(CheckGatherFault(bad, Text("index", position, " is ", value)));
    ASSERT_TRUE(CheckGather(good));
  }
}

}  // namespace
}  // namespace foothill::test
