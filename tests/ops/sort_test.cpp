#include <set>

#include <cmath>

#include "aclnnop/aclnn_sort.h"
#include "sort_check.h"
#include "support/call.h"
#include "support/caller_mode.h"

namespace foothill::test {
namespace {

std::vector<aclDataType> ValueTypes() {
  std::vector<aclDataType> types = kSortTypes;
  types.push_back(ACL_DOUBLE);
  return types;
}

SortCase RandomCase(Random& random, aclDataType type, const Shape& shape, int64_t dim) {
  return {.self = RandomTensor(random, type, shape, random.OneIn(3) ? Data::kRandom : random.Pick(kAllData)),
          .dim = random.OneIn(2) ? dim : dim - std::ssize(shape),
          .descending = random.OneIn(2),
          .stable = random.OneIn(2),
          .values_type = random.OneIn(6) ? random.Pick(ValueTypes()) : type,
          .self_layout = RandomInputLayout(random),
          .values_layout = RandomOutputLayout(random),
          .indices_layout = RandomOutputLayout(random),
          .overlap = RandomOverlap(random),
          .overlap_indices = random.OneIn(3),
          .seed = random.Next()};
}

TEST(Sort, RandomShapes) {
  Random random(1);
  for (const aclDataType type : kSortTypes) {
    for (int i = 0; i < 64; ++i) {
      const int64_t rank = 1 + i % 8;
      const Shape shape = RandomShape(random, rank, random.LogBetween(1, 4000));
      ASSERT_TRUE(CheckSort(RandomCase(random, type, shape, random.Between(0, rank - 1))));
    }
  }
}

// Each type meets each band of row lengths, on an inner or an outer axis, with enough work for several
// threads.
TEST(Sort, LargeTensors) {
  Random random(2);
  for (const aclDataType type : kSortTypes) {
    for (const Shape& band : {Shape{2, 64}, Shape{65, 4000}, Shape{4001, 300000}}) {
      const int64_t length = random.LogBetween(band[0], band[1]);
      const int64_t rows = 1 + random.LogBetween(20000, 80000) / length;
      const int64_t inner = random.OneIn(3) ? random.LogBetween(1, rows) : 1;
      ASSERT_TRUE(CheckSort(RandomCase(random, type, {rows / inner, length, inner}, 1)));
    }
  }
}

TEST(Sort, OneLongRow) {
  Random random(3);
  for (const aclDataType type : {ACL_UINT8, ACL_BF16, ACL_FLOAT, ACL_INT64})
    ASSERT_TRUE(CheckSort({.self = RandomTensor(random, type, {270001}), .descending = random.OneIn(2)}));
}

TEST(Sort, EveryKindOfDataInBothDirections) {
  Random random(4);
  for (const aclDataType type : kSortTypes) {
    for (const Data data : kAllData) {
      for (const Shape& shape : {Shape{19, random.Between(2, 40)}, Shape{random.LogBetween(41, 5000)}}) {
        const HostTensor self = RandomTensor(random, type, shape, data);
        for (const bool descending : {false, true})
          ASSERT_TRUE(CheckSort({.self = self, .descending = descending, .stable = false}));
      }
    }
  }
}

TEST(Sort, ConvertsAfterSorting) {
  Random random(5);
  for (const aclDataType from : kSortTypes)
    for (const aclDataType to : ValueTypes())
      for (const Data data : {Data::kSpecial, Data::kAnyBits, Data::kRandom})
        ASSERT_TRUE(CheckSort({.self = RandomTensor(random, from, {131}, data), .values_type = to}));
}

TEST(Sort, OutputsMayOverlapSelf) {
  Random random(6);
  for (const aclDataType type : {ACL_INT8, ACL_FLOAT16, ACL_FLOAT, ACL_INT64})
    for (const Overlap overlap : kOverlaps)
      for (const bool indices : {false, true})
        for (const int64_t dim : {0, 1})
          ASSERT_TRUE(CheckSort({.self = RandomTensor(random, type, {23, 70}),
                                 .dim = dim,
                                 .values_layout = Layout::kTransposed,
                                 .overlap = overlap,
                                 .overlap_indices = indices}));
}

TEST(Sort, OutputsMayInterleave) {
  Scene scene(0);
  const Operand& self = scene.Input("self", Vector(ACL_INT64, {30, 10, 20}));
  Operand& values = scene.Output("valuesOut", ACL_INT64, {3});
  Operand& indices = scene.Output("indicesOut", ACL_INT64, {3});
  scene.Overlay(indices, values, Overlap::kInterleaved);
  EXPECT_TRUE(scene.Check("Sort", [&] {
    scene.Run(
        [&](uint64_t* size, aclOpExecutor** executor) {
          return aclnnSortGetWorkspaceSize(self.get(), true, 0, false, values.get(), indices.get(), size,
                                           executor);
        },
        aclnnSort);
    RequireSame("valuesOut", scene.After(values), Vector(ACL_INT64, {10, 20, 30}));
    RequireSame("indicesOut", scene.After(indices), Vector(ACL_INT64, {1, 2, 0}));
  }));
}

TEST(Sort, AZeroDimensionalTensorIsItsOwnResult) {
  for (const int64_t dim : {0, -1}) EXPECT_TRUE(CheckSort({.self = Scalar(ACL_FLOAT, -2.5), .dim = dim}));
}

TEST(Sort, EmptyTensors) {
  for (const Shape& shape : {Shape{0}, Shape{0, 5}, Shape{3, 0, 2}})
    for (const int64_t dim : {0, -1})
      EXPECT_TRUE(CheckSort({.self = HostTensor(ACL_FLOAT, shape), .dim = dim, .values_type = ACL_INT8}));
}

void ExpectOrder(const HostTensor& self, bool descending, const std::vector<Real>& indices) {
  for (const Layout layout : kOutputLayouts)
    EXPECT_TRUE(CheckSort({.self = self,
                           .descending = descending,
                           .self_layout = layout,
                           .values_layout = layout,
                           .indices_layout = layout,
                           .known_indices = indices}));
}

uint64_t SignBit(aclDataType type) { return uint64_t{1} << (8 * Info(type).bytes - 1); }

TEST(Sort, NanIsLargestWhateverItsSign) {
  for (const aclDataType type : {ACL_FLOAT, ACL_FLOAT16, ACL_BF16}) {
    HostTensor self = Vector(type, {2, 0, -INFINITY, 0, INFINITY});
    const uint64_t quiet_nan = self.Bits(4) | uint64_t{1} << (Info(type).fraction_bits - 1);
    self.SetBits(1, SignBit(type) | quiet_nan | 1);
    self.SetBits(3, quiet_nan | 2);
    ExpectOrder(self, false, {2, 0, 4, 1, 3});
    ExpectOrder(self, true, {1, 3, 4, 0, 2});
  }
}

TEST(Sort, SubnormalsAreNotZeroButZerosTie) {
  for (const aclDataType type : {ACL_FLOAT, ACL_FLOAT16, ACL_BF16}) {
    HostTensor self = Vector(type, {0, 0, -0.0, 0, 0});
    self.SetBits(0, 1);
    self.SetBits(3, SignBit(type) | 1);
    for (const bool flush : {false, true}) {
      const ScopedCallerMode mode({.flush_to_zero = flush});
      ExpectOrder(self, false, {3, 1, 2, 4, 0});
      ExpectOrder(self, true, {0, 1, 2, 4, 3});
    }
  }
}

TEST(Sort, DescendingIsNeitherReversalNorNegation) {
  for (const aclDataType type :
       {ACL_INT8, ACL_INT16, ACL_INT32, ACL_INT64, ACL_UINT8, ACL_UINT16, ACL_UINT32, ACL_UINT64})
    ExpectOrder(Vector(type, {5, -INFINITY, 5, INFINITY, -INFINITY}), true, {3, 0, 2, 1, 4});  // Saturated.
}

TEST(Sort, FallingValuesHonourOutputStrides) {
  Random random(8);
  for (const aclDataType type : {ACL_UINT8, ACL_INT16, ACL_INT32, ACL_FLOAT, ACL_INT64})
    for (const bool descending : {false, true})
      EXPECT_TRUE(CheckSort({.self = RandomTensor(random, type, {32768}, Data::kReversed),
                             .descending = descending,
                             .values_layout = Layout::kEveryOther,
                             .indices_layout = Layout::kEveryOther}));
}

TEST(Sort, IntegersAreNotComparedAsFloats) {
  ExpectOrder(Vector(ACL_INT64, {0x1p53L + 1, 0x1p53L, -0x1p63L, 0x1p63L - 1}), false, {2, 1, 0, 3});
  ExpectOrder(Vector(ACL_UINT64, {0x1p63L + 1, 0x1p63L, 0, 0x1p64L - 1}), false, {2, 1, 0, 3});
  ExpectOrder(Vector(ACL_INT32, {0x1p24L, 0x1p24L + 1, -0x1p31L, 0x1p31L - 1}), true, {3, 1, 0, 2});
  ExpectOrder(Vector(ACL_UINT32, {0x1p31L, 0x1p31L + 1, 0, 0x1p32L - 1}), true, {3, 1, 0, 2});
}

Call SortCall(const Shape& shape = {4, 5}, int64_t dim = 1) {
  return {"aclnnSort",
          {{"self", Role::kInput, ACL_FLOAT, shape},
           {"valuesOut", Role::kOutput, ACL_FLOAT, shape},
           {"indicesOut", Role::kOutput, ACL_INT64, shape}},
          [=](const Handles& h, uint64_t* size, aclOpExecutor** executor) {
            return aclnnSortGetWorkspaceSize(h.Tensor("self"), true, dim, false, h.Tensor("valuesOut"),
                                             h.Tensor("indicesOut"), size, executor);
          },
          aclnnSort};
}

TEST(SortArguments, CommonRules) { ExpectCommonRules(SortCall()); }

TEST(SortArguments, Types) {
  ExpectTypes(SortCall(), {"self"}, kSortTypes);
  ExpectTypes(SortCall(), {"valuesOut"}, ValueTypes());
  ExpectTypes(SortCall(), {"indicesOut"}, {ACL_INT64});
}

// Every small layout, against a count of its cells.
TEST(SortArguments, AnOutputIsRefusedJustIfItHoldsAnElementTwice) {
  Random random(8);
  for (int i = 0; i < 400; ++i) {
    const Shape shape = {random.Between(1, 4), random.Between(1, 4), random.Between(2, 4)};
    Call call = SortCall(shape, 0);
    Shape& strides = call["valuesOut"].strides;
    strides = {random.Between(-9, 9), random.Between(-9, 9), random.Between(-9, 9)};
    std::set<int64_t> cells;
    ForEachOffset(shape, strides, [&](int64_t, int64_t offset) { cells.insert(offset); });
    EXPECT_TRUE(std::ssize(cells) == Count(shape) ? Accepted(call) : Refused(call, {"valuesOut"}))
        << Text(strides);
  }
}

TEST(SortArguments, Shapes) {
  for (const char* output : {"valuesOut", "indicesOut"})
    for (const Shape& shape : {Shape{5, 4}, Shape{20}, Shape{4, 5, 1}, Shape{4, 0}})
      EXPECT_TRUE(Refused(SortCall().WithShape(output, shape), {output}));
  EXPECT_TRUE(Refused(SortCall({}, 1), {"dim"}));
  EXPECT_TRUE(Refused(SortCall(Shape(9, 1), 0), {"self"}));
}

TEST(SortArguments, Dim) {
  EXPECT_TRUE(
      Refused(SortCall({4, 5}, 3), {"aclnnSort: dim is 3, but self has shape [4, 5]; expected -2 to 1"}));
  for (const int64_t dim : Shape{2, -3, int64_t{1} << 32, INT64_MIN, INT64_MAX})
    EXPECT_TRUE(Refused(SortCall({4, 5}, dim), {"dim", Text(dim)}));
}

TEST(SortArguments, EmptyTensorsNeedNoDataOrDistinctCells) {
  Call call = SortCall({3, 0});
  for (Argument& argument : call.arguments) {
    argument.null_data = true;
    argument.strides = {0, 0};
  }
  EXPECT_TRUE(Accepted(call));
}

}  // namespace
}  // namespace foothill::test
