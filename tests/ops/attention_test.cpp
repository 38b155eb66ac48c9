// Attention and the rotation: blocks, masks, hard inputs and refusals.
#include <algorithm>

#include "aclnnop/aclnn_rotary_position_embedding.h"
#include "ops/attention_oracle.h"
#include "ops/known.h"
#include "ops/table/words.h"

namespace foothill::test {
namespace {

constexpr const char* kName = "FusedInferAttentionScoreV2";

// A shift or a mask over [1, 1, queries, keys].
Value Hiding(aclDataType type, int64_t queries, int64_t keys,
             const std::function<bool(int64_t s, int64_t t)>& hides) {
  HostTensor tensor(type, {1, 1, queries, keys});
  for (int64_t i = 0; i < tensor.size(); ++i)
    tensor.Set(i, !hides(i / keys, i % keys) ? 0 : type == ACL_BOOL ? 1 : -kInf);
  return In(tensor);
}

class Attention : public CpuOperators {
 protected:
  testing::AssertionResult Try(const AttentionCall& call) {
    return RowNamed(kName).Try(call.Arguments(),
                               {RandomOutputLayout(random_), Layout::kPadded, RandomOutputLayout(random_)});
  }
};
using AttentionRoutes = Attention;

// A block has 96 rows and 256 keys. Fewer than 16 blocks take their keys in parts.
TEST_F(AttentionRoutes, BlocksAndParts) {
  for (const int64_t keys : {15, 16, 17, 256, 257, 530}) {
    for (const Shape& sizes :
         {Shape{1, 1, 6, 16}, Shape{1, 5, 6, 7}, Shape{1, 33, 3, 4}, Shape{8, 1, 2, 5}}) {
      AttentionCall call = AttentionCall::Drawn(random_, keys % 2 == 0 ? ACL_FLOAT16 : ACL_BF16, sizes, keys,
                                                sizes[2] % 2 == 0 ? 2 : 1);
      call.gives_log_sum = true;
      EXPECT_TRUE(Try(call));
    }
  }
  EXPECT_TRUE(Try(AttentionCall::Drawn(random_, ACL_FLOAT16, {1, 17, 1, 300}, 40, 1)));
}

// Keys that no row of a block sees are dropped from its ends, 32 at a time.
TEST_F(AttentionRoutes, HiddenKeysAreSkipped) {
  constexpr int64_t kQueries = 40;
  constexpr int64_t kKeys = 600;
  for (int kind = 0; kind < 8; ++kind) {
    AttentionCall call =
        AttentionCall::Drawn(random_, kind % 2 == 0 ? ACL_FLOAT16 : ACL_BF16, {1, kQueries, 3, 4}, kKeys, 1);
    const int64_t first = random_.Between(0, 300);
    const int64_t lead = random_.Between(first, 500);
    const auto hides = [&](int64_t s, int64_t t) { return t < first || t > lead + s || s == 7; };
    if (kind < 3) call.shift = Hiding(call.query.type(), kQueries, kKeys, hides);
    if (kind >= 3) call.mask = Hiding(ACL_BOOL, kQueries, kKeys, hides);
    call.sparse_mode = std::max(kind - 3, 0);
    call.tokens_before = 270;
    call.tokens_after = lead;
    EXPECT_TRUE(Try(call));
  }
}

TEST_F(Attention, WhollyMaskedRowsAndBlocks) {
  constexpr int64_t kKeys = 1100;
  AttentionCall call = {.query = HostTensor(ACL_FLOAT16, {1, 2, 1, 1}),
                        .key = {HostTensor(ACL_FLOAT16, {1, kKeys, 1, 1})},
                        .value = {Counting({1, kKeys, 1, 1}, ACL_FLOAT16).tensor()}};
  const auto hides = [](int64_t s, int64_t t) { return s == 0 || t < kKeys - 3; };
  for (const bool by_mask : {false, true}) {
    call.shift = by_mask ? Absent() : Hiding(ACL_FLOAT16, 2, kKeys, hides);
    call.mask = by_mask ? Hiding(ACL_BOOL, 2, kKeys, hides) : Absent();
    Values values = call.Arguments();
    values.rbegin()[1] = Wanted(Of(ACL_FLOAT16, {1, 2, 1, 1}, {0, 1099}));
    EXPECT_TRUE(Yields(kName, values));
  }
}

TEST_F(Attention, WeightedValuesDoNotOverflow) {
  HostTensor value(ACL_FLOAT16, {1, 4096, 1, 1});
  for (int64_t t = 0; t < value.size(); ++t) value.Set(t, t % 2 == 0 ? 2000 : 3000);
  for (const int64_t queries : {1, 20}) {
    Values values =
        AttentionCall{.query = HostTensor(ACL_FLOAT16, {1, queries, 1, 1}), .key = {value}, .value = {value}}
            .Arguments();
    values.rbegin()[1] = Wanted(Filled(ACL_FLOAT16, {1, queries, 1, 1}, 2500));
    EXPECT_TRUE(Yields(kName, values));
  }
}

TEST_F(Attention, TheWorkspaceDoesNotGrowWithTheLength) {
  const auto workspace = [](int64_t length) {
    const AttentionCall call = {.query = HostTensor(ACL_FLOAT16, {1, length, 1, 8}),
                                .key = {HostTensor(ACL_FLOAT16, {1, length, 1, 8})},
                                .value = {HostTensor(ACL_FLOAT16, {1, length, 1, 8})}};
    std::deque<TensorHandle> tensors;
    const Values values = call.Arguments();
    const Words words(RowNamed(kName), values, [&](size_t i, size_t /*member*/) -> TensorHandle& {
      return tensors.emplace_back(MakeTensor(ACL_FLOAT16, values[i].tensor().shape(), {}, 0, {}, nullptr));
    });
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    RequireSuccess(RowNamed(kName).phase_one(words.data(), &size, &executor), "phase one");
    aclDestroyAclOpExecutor(executor);
    return size;
  };
  EXPECT_EQ(workspace(4096), workspace(40960));
}

TEST_F(Attention, Refusals) {
  const AttentionCall valid = AttentionCall::Drawn(random_, ACL_FLOAT16, {2, 3, 4, 8}, 5, 2);
  const auto refuses = [&](const std::string& parameter, const Value& value, const std::string& words) {
    Values values = valid.Arguments();
    const auto& parameters = RowNamed(kName).parameters;
    values[std::ranges::find(parameters, parameter, &Parameter::name) - parameters.begin()] = value;
    return Refuses(kName, values, {words});
  };
  EXPECT_TRUE(refuses("inputLayout", "TND\n", "inputLayout is \"TND\\x0a\""));
  EXPECT_TRUE(refuses("numHeads", 2, "numHeads is 2"));
  EXPECT_TRUE(refuses("numKeyValueHeads", 3, "numKeyValueHeads is 3"));
  EXPECT_TRUE(refuses("value", In(std::vector{HostTensor(ACL_FLOAT16, {2, 6, 2, 8})}),
                      "value[0] has shape [2, 6, 2, 8]"));
  EXPECT_TRUE(refuses("key", In(std::vector{HostTensor(ACL_BF16, {2, 5, 2, 8})}), "key[0] has type BF16"));
  EXPECT_TRUE(refuses("pseShiftOptional", Zeros({2, 4, 3, 4}, ACL_FLOAT16),
                      "pseShiftOptional has shape [2, 4, 3, 4]"));
  EXPECT_TRUE(
      refuses("attenMaskOptional", Zeros({3, 3, 5}, ACL_BOOL), "attenMaskOptional has shape [3, 3, 5]"));
  EXPECT_TRUE(refuses("sparseMode", 3, "needs attenMaskOptional"));
  EXPECT_TRUE(refuses("innerPrecise", 4, "innerPrecise is 4"));
  EXPECT_TRUE(refuses("blockTableOptional", Zeros({2}, ACL_INT32), "blockTableOptional is given"));
  EXPECT_TRUE(refuses("actualSeqLengthsKvOptional", Shape{5, 5}, "actualSeqLengthsKvOptional is given"));
  EXPECT_TRUE(refuses("blockSize", 128, "blockSize is given"));
}

using Rotation = CpuOperators;
using RotationRoutes = CpuOperators;

TEST_F(Rotation, EachMode) {
  const Value x = Counting({1, 1, 1, 4}, ACL_FLOAT);
  const std::vector<Real> results[] = {
      {-29, -38, 13, 24}, {-19, 12, -37, 34}, {-19, 12, -37, 34}, {-19, -37, 12, 34}};
  for (int mode = 0; mode < 4; ++mode)
    EXPECT_TRUE(Gives("RotaryPositionEmbedding",
                      {x, Filled(ACL_FLOAT, {4}, 1), Filled(ACL_FLOAT, {4}, 10), mode},
                      Of(ACL_FLOAT, {1, 1, 1, 4}, results[mode])));
  EXPECT_TRUE(Refuses("RotaryPositionEmbedding", {Zeros({6}), Zeros({6}), Zeros({6}), 2, Out(ACL_FLOAT, {6})},
                      {"4 divides"}));
  EXPECT_TRUE(Refuses("RotaryPositionEmbedding", {Zeros({6}), Zeros({1}), Zeros({1}), 0, Out(ACL_FLOAT, {6})},
                      {"same last length"}));
}

// The first 20 of rows of 32, in 3 of 5 heads.
TEST_F(Rotation, InPlaceOnAPartOfEachRow) {
  const Shape part = {1, 2, 3, 20};
  const Shape strides = {320, 160, 32, 1};
  for (int64_t mode = 0; mode < 4; ++mode) {
    const HostTensor before = RandomTensor(random_, ACL_FLOAT, {1, 2, 5, 32});
    Scene scene(mode);
    const Operand& all = scene.InOut("x", before);
    const Operand& cos = scene.Input("cos", RandomTensor(random_, ACL_FLOAT, {1, 2, 1, 20}));
    const Operand& sin = scene.Input("sin", RandomTensor(random_, ACL_FLOAT, {1, 2, 1, 20}));
    const auto plan = [&](uint64_t* size, aclOpExecutor** executor) {
      const TensorHandle x = ViewInto(all, ACL_FLOAT, part, strides);
      return aclnnRotaryPositionEmbeddingGetWorkspaceSize(x.get(), cos.get(), sin.get(), mode, x.get(), size,
                                                          executor);
    };
    EXPECT_TRUE(scene.Check(Text("mode ", mode), [&] {
      const uint64_t workspace = scene.Run(plan, aclnnRotaryPositionEmbedding).workspace_size;
      Require(workspace == 0 || mode == 3, "it asked for a workspace");
      const Row& row = RowNamed("RotaryPositionEmbedding");
      const Expected turned =
          row.expect(row, {In(Rearranged(before, part, [](Shape& /*position*/) { return true; })),
                           In(cos.values), In(sin.values), mode})[0];
      HostTensor low = before;
      HostTensor high = before;
      ForEachOffset(part, strides, [&](int64_t i, int64_t at) {
        low.Assign(at, turned.value, i);
        high.Assign(at, *turned.high, i);
      });
      RequireBetween("x", scene.After(all), low, high);
    }));
  }
}

// A block has 1024 pairs.
TEST_F(RotationRoutes, LongRowsInPlace) {
  for (const int64_t length : {2048, 2052, 4100})
    for (int i = 0; i < 6; ++i)
      EXPECT_TRUE(RowNamed("RotaryPositionEmbedding")
                      .Try(random_, {.type = kFloatOrHalf[i % 3],
                                     .shape = {2, length},
                                     .mixed = true,
                                     .views = {.overlap = Overlap::kIdentical}}));
}

}  // namespace
}  // namespace foothill::test
