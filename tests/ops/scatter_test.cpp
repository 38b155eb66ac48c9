#include <algorithm>

#include "aclnnop/aclnn_scatter.h"
#include "scatter_check.h"
#include "support/call.h"

namespace foothill::test {
namespace {

bool IsComplex(aclDataType type) { return Info(type).family == Family::kComplex; }

ScatterCase RandomCase(Random& random, aclDataType type, const Shape& shape, int64_t reduce) {
  const int64_t rank = std::ssize(shape);
  const int64_t dim = random.Between(0, rank - 1);
  Shape index_shape = shape;
  for (int64_t& size : index_shape)
    if (random.OneIn(rank + 1)) size = random.Between(1, size);
  index_shape[dim] = random.LogBetween(std::max<int64_t>(shape[dim] / 16, 1), 2 * shape[dim] + 1);
  const int64_t limit = random.OneIn(4) ? random.LogBetween(1, shape[dim]) : shape[dim];

  ScatterCase c{.self = RandomTensor(random, type, shape,
                                     random.Pick<Data>({Data::kRandom, Data::kAnyBits, Data::kSpecial})),
                .dim = random.OneIn(2) ? dim : dim - rank,
                .index = RandomIndex(random, random.OneIn(2) ? ACL_INT32 : ACL_INT64, index_shape, limit),
                .value = RandomTensor(random, type, {}, random.OneIn(6) ? Data::kSpecial : Data::kRandom),
                .reduce = reduce,
                .in_place = random.OneIn(2),
                .index_layout = RandomInputLayout(random),
                .out_layout = RandomOutputLayout(random),
                .overlap = RandomOverlap(random),
                .seed = random.Next()};
  c.self_layout = c.in_place ? RandomOutputLayout(random) : RandomInputLayout(random);
  // A BOOL selfRef on top of the index would hold bytes other than 0 and 1.
  c.overlap_index = random.OneIn(3) && !(c.in_place && type == ACL_BOOL);
  return c;
}

TEST(Scatter, RandomShapes) {
  Random random(11);
  for (const aclDataType type : kScatterTypes) {
    for (int i = 0; i < 72; ++i) {
      const Shape shape = RandomShape(random, 1 + i % 8, random.LogBetween(1, 4000));
      ASSERT_TRUE(CheckScatter(RandomCase(random, type, shape, i % 3)));
    }
  }
}

TEST(Scatter, LargeTensors) {
  Random random(12);
  for (const aclDataType type : kScatterTypes) {
    for (const int64_t reduce : {kReplace, kAdd, kMultiply}) {
      const Shape shape = RandomShape(random, random.Between(1, 3), random.LogBetween(4000, 300000));
      ASSERT_TRUE(CheckScatter(RandomCase(random, type, shape, reduce)));
    }
  }
}

TEST(Scatter, ValueIsConvertedFirst) {
  Random random(13);
  for (const aclDataType to : kScatterTypes) {
    for (const aclDataType from : NumericTypes()) {
      if (IsComplex(from) && !IsComplex(to)) continue;
      for (int i = 0; i < 9; ++i)
        ASSERT_TRUE(
            CheckScatter({.self = RandomTensor(random, to, {3}),
                          .index = Vector(ACL_INT64, {2, 0, 2}),
                          .value = RandomTensor(random, from, {}, i < 3 ? Data::kRandom : Data::kSpecial),
                          .reduce = i % 3}));
    }
  }
}

TEST(Scatter, ConversionRules) {
  struct Row {
    aclDataType from;
    Real value;
    aclDataType to;
    Real expected;
  };
  const Row rows[] = {
      {ACL_INT64, 0x1p53L + 1, ACL_INT64, 0x1p53L + 1},
      // Passing through a wider floating type would round these twice, and downwards.
      {ACL_INT64, 0x1p60L + 0x1p36L + 1, ACL_FLOAT, 0x1p60L + 0x1p37L},
      {ACL_INT64, 0x1p60L + 0x1p52L + 1, ACL_BF16, 0x1p60L + 0x1p53L},
      {ACL_DOUBLE, 1 + 0x1p-11L + 0x1p-40L, ACL_FLOAT16, 1 + 0x1p-10L},
      {ACL_DOUBLE, 1 + 0x1p-8L + 0x1p-40L, ACL_BF16, 1 + 0x1p-7L},
      {ACL_INT32, 2049, ACL_FLOAT16, 2048},
      {ACL_INT32, 2051, ACL_FLOAT16, 2052},
      {ACL_INT32, 65519, ACL_FLOAT16, 65504},
      {ACL_INT32, 65520, ACL_FLOAT16, INFINITY},
      {ACL_DOUBLE, -1e39L, ACL_FLOAT, -INFINITY},
      {ACL_INT32, 300, ACL_UINT8, 44},
      {ACL_INT32, -129, ACL_INT8, 127},
      {ACL_FLOAT, 300, ACL_UINT8, 255},
      {ACL_FLOAT, -2.75, ACL_INT32, -2},
      {ACL_DOUBLE, 0x1p63L, ACL_INT64, 0x1p63L - 1},
      {ACL_FLOAT, NAN, ACL_INT32, 0},
      {ACL_FLOAT, NAN, ACL_BOOL, 1},
      {ACL_FLOAT, 0.25, ACL_BOOL, 1},
      {ACL_INT32, 256, ACL_BOOL, 1},
      {ACL_FLOAT, -0.0, ACL_BOOL, 0},
  };
  for (const Row& row : rows)
    EXPECT_TRUE(CheckScatter({.self = Vector(row.to, {7}),
                              .index = Vector(ACL_INT32, {0}),
                              .value = Scalar(row.from, row.value),
                              .known_out = {row.expected}}));
}

TEST(Scatter, ScalarTensorsActAsOneElement) {
  for (const bool in_place : {false, true})
    for (const int64_t dim : {-1, 0})
      EXPECT_TRUE(CheckScatter({.self = Scalar(ACL_FLOAT, 3),
                                .dim = dim,
                                .index = Scalar(ACL_INT64, 0),
                                .value = Scalar(ACL_FLOAT, 2),
                                .reduce = kMultiply,
                                .in_place = in_place,
                                .known_out = {6}}));
}

TEST(Scatter, EmptyTensors) {
  Random random(14);
  const std::pair<Shape, Shape> shapes[] = {{{0}, {0}}, {{3, 0}, {2, 0}}, {{3, 4}, {0, 4}}, {{3, 4}, {2, 0}}};
  for (const auto& [self, index] : shapes)
    for (const bool in_place : {false, true})
      EXPECT_TRUE(CheckScatter({.self = RandomTensor(random, ACL_FLOAT16, self, Data::kSpecial),
                                .index = HostTensor(ACL_INT32, index),
                                .value = Scalar(ACL_FLOAT, 1),
                                .reduce = kAdd,
                                .in_place = in_place}));
}

// Runs the case in place and not, in every layout, with both index types.
void ExpectInEveryForm(ScatterCase c, const std::string& fault = "") {
  const HostTensor index = c.index;
  for (const aclDataType index_type : {ACL_INT64, ACL_INT32}) {
    c.index = HostTensor(index_type, index.shape());
    for (int64_t i = 0; i < index.size(); ++i) {
      c.index.Assign(i, index, i);
      if (c.index.Get(i) != index.Get(i)) return;  // Only INT64 holds it.
    }
    for (const Layout layout : kOutputLayouts) {
      c.self_layout = c.index_layout = c.out_layout = layout;
      for (const bool in_place : {false, true}) {
        c.in_place = in_place;
        ASSERT_TRUE(fault.empty() ? CheckScatter(c) : CheckScatterFault(c, fault));
      }
    }
  }
}

TEST(Scatter, ExpandedIndexIsNotDense) {
  for (const aclDataType type : kScatterTypes) {
    const Real v = Info(type).IsIntegral() ? 3 : 1.5;
    ExpectInEveryForm({.self = HostTensor(type, {3, 2}),
                       .index = HostTensor(ACL_INT64, {3, 2}, {2, 2, 0, 0, 2, 2}),
                       .value = Scalar(ACL_FLOAT, v),
                       .reduce = kAdd,
                       .index_strides = {1, 0},
                       .known_out = {v, v, 0, 0, 2 * v, 2 * v}});
  }
}

ScatterCase AddToFirst(aclDataType type, int64_t times, Real value, Real total) {
  return {.self = HostTensor(type, {2}),
          .index = HostTensor(ACL_INT64, {times}),
          .value = Scalar(ACL_FLOAT, value),
          .reduce = kAdd,
          .known_out = {total, 0}};
}

TEST(Scatter, SpareVectorLanesDoNotAdd) {
  for (const aclDataType type : kScatterTypes) {
    const Real value = Info(type).IsIntegral() ? 1 : 0.25;
    ExpectInEveryForm(AddToFirst(type, 37, value, 37 * value));
    for (int64_t times = 1; times <= 65; ++times)
      ASSERT_TRUE(CheckScatter(AddToFirst(type, times, value, times * value)));
  }
}

TEST(Scatter, HalfTypesReduceInFloat) {
  ExpectInEveryForm(AddToFirst(ACL_BF16, 300, 1, 300));
  ExpectInEveryForm(AddToFirst(ACL_FLOAT16, 3000, 1, 3000));
  ExpectInEveryForm(AddToFirst(ACL_BF16, 0x11000, 1, 0x11000));  // More hits than 16 bits count.
  for (const aclDataType type : {ACL_BF16, ACL_FLOAT16}) {
    ScatterCase c = AddToFirst(type, 100, 1 + 0x1p-7L, 0);
    c.self = Vector(type, {1, 1});
    c.reduce = kMultiply;
    c.known_out = {std::pow(1 + 0x1p-7L, 100), 1};
    ExpectInEveryForm(c);
  }
}

TEST(Scatter, AddsInTurn) {
  ScatterCase c = AddToFirst(ACL_FLOAT, 10, 1, 0x1p24L);  // Each 1 is rounded away; a single 10 would not be.
  c.self.Set(0, 0x1p24L);
  ExpectInEveryForm(c);
}

TEST(Scatter, BadIndexIsAFaultAndWritesNothing) {
  int64_t reduce = 0;
  for (const aclDataType type : kScatterTypes)
    for (const int64_t k : Shape{3, -1, int64_t{1} << 32, INT64_MIN})
      ExpectInEveryForm({.self = HostTensor(type, {2, 3}),
                         .dim = 1,
                         .index = HostTensor(ACL_INT64, {1, 2}, {0, static_cast<Real>(k)}),
                         .value = Scalar(ACL_FLOAT, 1),
                         .reduce = reduce++ % 3},
                        Text("index[0, 1] is ", k));
}

TEST(Scatter, BadIndexAnywhereIsFound) {
  Random random(15);
  for (int i = 0; i < 80; ++i) {
    const Shape shape = RandomShape(random, 1 + i % 4, i < 8 ? 200000 : random.LogBetween(1, 20000));
    ScatterCase c = RandomCase(random, i < 8 ? ACL_FLOAT : random.Pick(kScatterTypes), shape, i % 3);
    if (c.index_layout == Layout::kBroadcast) c.index_layout = Layout::kMixed;
    const int64_t bad = random.OneIn(2) ? -1 : shape[c.dim < 0 ? c.dim + std::ssize(shape) : c.dim];
    const int64_t where = random.OneIn(2) ? c.index.size() - 1 : random.Between(0, c.index.size() - 1);
    c.index.SetBits(where, bad);
    Shape position = DenseStrides(c.index.shape());
    for (size_t d = 0; d < position.size(); ++d) position[d] = where / position[d] % c.index.shape()[d];
    ASSERT_TRUE(CheckScatterFault(c, Text("index", position, " is ", bad)));
  }
}

TEST(HugeScatter, OffsetPast2To31) {
  constexpr int64_t kRow = (int64_t{1} << 30) + 8;
  const DeviceMemory memory = Allocate(3 * kRow);
  const DeviceMemory index_memory = Allocate(4);
  uint8_t* const window = memory.get() + (int64_t{1} << 31) + 15;
  Upload(window, {1, 2, 3});
  Upload(index_memory.get(), {2, 0, 0, 0});
  const TensorHandle self = MakeTensor(ACL_UINT8, {3, kRow}, {}, 0, {3 * kRow}, memory.get());
  const TensorHandle index = MakeTensor(ACL_INT32, {1, 1}, {}, 0, {1}, index_memory.get());
  const ScalarHandle value = MakeScalar(Scalar(ACL_UINT8, 7));
  const auto plan = [&](uint64_t* size, aclOpExecutor** executor) {
    return aclnnInplaceScatterValueGetWorkspaceSize(self.get(), 0, index.get(), value.get(), kReplace, size,
                                                    executor);
  };
  EXPECT_EQ(Launch(plan, aclnnInplaceScatterValue).status, ACL_SUCCESS);
  EXPECT_EQ(Download(window, 3), (Bytes{1, 7, 3}));
}

// The parameter says whether the call is the in-place one.
class ScatterArguments : public testing::TestWithParam<bool> {
 protected:
  static std::string Self() { return GetParam() ? "selfRef" : "self"; }

  static Call MakeCall(const Shape& self = {4, 5}, const Shape& index = {2, 3}, int64_t dim = 1,
                       int64_t reduce = kAdd) {
    const Argument index_argument{"index", Role::kInput, ACL_INT64, index};
    const Argument value{"value", Role::kScalar, ACL_FLOAT, {}, 1};
    if (GetParam()) {
      return {"aclnnInplaceScatterValue",
              {{"selfRef", Role::kOutput, ACL_FLOAT, self}, index_argument, value},
              [=](const Handles& h, uint64_t* size, aclOpExecutor** executor) {
                return aclnnInplaceScatterValueGetWorkspaceSize(h.Tensor("selfRef"), dim, h.Tensor("index"),
                                                                h.Scalar("value"), reduce, size, executor);
              },
              aclnnInplaceScatterValue};
    }
    return {"aclnnScatterValue",
            {{"self", Role::kInput, ACL_FLOAT, self},
             index_argument,
             value,
             {"out", Role::kOutput, ACL_FLOAT, self}},
            [=](const Handles& h, uint64_t* size, aclOpExecutor** executor) {
              return aclnnScatterValueGetWorkspaceSize(h.Tensor("self"), dim, h.Tensor("index"),
                                                       h.Scalar("value"), reduce, h.Tensor("out"), size,
                                                       executor);
            },
            aclnnScatterValue};
  }
};
INSTANTIATE_TEST_SUITE_P(InPlace, ScatterArguments, testing::Bool());

TEST_P(ScatterArguments, CommonRules) { ExpectCommonRules(MakeCall()); }

TEST_P(ScatterArguments, Types) {
  std::vector<std::string> data = {Self()};
  if (!GetParam()) data.emplace_back("out");
  ExpectTypes(MakeCall(), data, kScatterTypes);
  ExpectTypes(MakeCall(), {"index"}, {ACL_INT32, ACL_INT64});
  std::vector<aclDataType> real_types = NumericTypes();
  std::erase_if(real_types, IsComplex);
  ExpectTypes(MakeCall(), {"value"}, real_types);
}

TEST_P(ScatterArguments, Shapes) {
  for (const Shape& index : {Shape{}, Shape{2}, Shape{2, 3, 1}, Shape{5, 3}})
    EXPECT_TRUE(Refused(MakeCall({4, 5}, index), {"index"}));
  EXPECT_TRUE(Accepted(MakeCall({4, 5}, {4, 9})));
  EXPECT_TRUE(Refused(MakeCall(Shape(9, 1), Shape(9, 1)), {Self()}));
  EXPECT_TRUE(Accepted(MakeCall({}, {3}, 0)));
  EXPECT_TRUE(Accepted(MakeCall({3}, {}, 0)));
  if (GetParam()) return;
  ExpectTypes(MakeCall(), {"out"}, {ACL_FLOAT});
  for (const Shape& out : {Shape{5, 4}, Shape{20}, Shape{4, 5, 1}})
    EXPECT_TRUE(Refused(MakeCall().WithShape("out", out), {"out"}));
}

TEST_P(ScatterArguments, DimAndReduce) {
  for (const int64_t bad : Shape{3, -3, int64_t{1} << 32, INT64_MIN}) {
    EXPECT_TRUE(Refused(MakeCall({4, 5}, {2, 3}, bad), {"dim", Text(bad)}));
    EXPECT_TRUE(Refused(MakeCall({4, 5}, {2, 3}, 1, bad), {"reduce", Text(bad)}));
  }
  EXPECT_TRUE(Refused(MakeCall({4, 5}, {2, 3}, 2), {"dim"}));
  EXPECT_TRUE(Refused(MakeCall({4, 5}, {2, 3}, 1, -1), {"reduce"}));
  for (const int64_t dim : {-2, 1}) EXPECT_TRUE(Refused(MakeCall({}, {}, dim), {"dim"}));
}

}  // namespace
}  // namespace foothill::test
