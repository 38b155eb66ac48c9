#include "aclnnop/aclnn_fused_infer_attention_score_v2.h"
#include "aclnnop/aclnn_rotary_position_embedding.h"
#include "ops/attention_oracle.h"

namespace foothill::test {
namespace {

Values DrawRotary(const Row& /*row*/, Random& random, const Trial& trial) {
  Trial of_x = trial;
  of_x.shape = WithRank(trial.shape, 1, 7);
  const int64_t mode = trial.mixed ? random.Between(0, 3) : (trial.dim + 8) % 2;
  const int64_t divisor = mode == 2 ? 4 : 2;
  of_x.shape.back() = (of_x.shape.back() + divisor - 1) / divisor * divisor;
  Shape table = WithRank(SecondShape(random, of_x), 1);
  table.back() = of_x.shape.back();
  const auto input = [&](const Shape& shape) { return In(Self(random, trial, shape), {}); };
  return {input(of_x.shape), input(table), input(table), mode, Out(trial.type, of_x.shape, {})};
}

std::vector<Expected> ExpectRotary(const Row& /*row*/, const Values& arguments) {
  const Shape& shape = arguments[0].tensor().shape();
  const std::vector<Real> x = RealsOf(arguments[0].tensor());
  const std::vector<Real> cos = RealsOf(Expanded(arguments[1].tensor(), shape));
  const std::vector<Real> sin = RealsOf(Expanded(arguments[2].tensor(), shape));
  const int64_t mode = arguments[3].integer;
  const int64_t half = shape.back() / 2;
  const int64_t distance = mode == 1 ? 1 : mode == 2 ? half / 2 : half;
  Estimate estimate(shape);
  for (int64_t i = 0; i < std::ssize(x); ++i) {
    const int64_t j = i % shape.back();
    const auto arranged = [&](int64_t place) {
      return x[i - j + (mode == 3 ? place % half * 2 + place / half : place)];
    };
    Sum sum;
    sum.Add(arranged(j) * cos[i]);
    sum.Add((j / distance % 2 == 0 ? -arranged(j + distance) : arranged(j - distance)) * sin[i]);
    estimate.Set(i, sum.total, sum.FloatError());
  }
  return {estimate};
}

// A member for each place in the batch.
std::vector<HostTensor> Unbatched(const HostTensor& whole) {
  Shape shape = whole.shape();
  std::vector<HostTensor> members;
  for (int64_t member = 0, count = std::exchange(shape[0], 1); member < count; ++member) {
    members.push_back(Rearranged(whole, shape, [&](Shape& position) {
      position[0] = member;
      return true;
    }));
  }
  return members;
}

// Some of its elements are `hiding`, and the others are small or 0.
Value DrawOverScores(Random& random, aclDataType type, const Shape& shape, Real hiding,
                     const Types& accepted) {
  HostTensor tensor(type, shape);
  const int odds = random.Pick<int>({1, 2, 5});
  for (int64_t i = 0; i < tensor.size(); ++i)
    tensor.Set(i, random.Between(0, odds) == 0 ? hiding
                  : Info(type).IsIntegral()    ? 0
                                               : random.Uniform(-2, 2));
  return In(tensor, accepted);
}

Values DrawAttention(const Row& /*row*/, Random& random, const Trial& trial) {
  const Types mask_types = {ACL_BOOL, ACL_INT8, ACL_UINT8};
  Shape sizes = WithRank(trial.shape, 4, 4);
  if (trial.shape.size() == 2) sizes = {1, trial.shape[0], 2, std::min<int64_t>(trial.shape[1], 200)};
  if (Count(sizes) == 0) sizes = {2, 0, 3, 4};
  const auto varies = [&] { return trial.mixed && random.OneIn(2); };
  const int64_t keys = trial.mixed ? random.LogBetween(1, 50) - 1 : 7;
  int64_t key_heads = trial.mixed ? random.Between(1, sizes[2]) : 1;
  while (sizes[2] % key_heads != 0) --key_heads;
  const std::string layout = varies() ? random.Pick<std::string>({"BNSD", "BSH", "BNSD_BSND"}) : "BSND";
  AttentionCall call = AttentionCall::Drawn(random, trial.type, sizes, keys, key_heads, layout, trial.data);
  if (key_heads == sizes[2] && varies()) call.key_heads = 0;
  if (sizes[0] < 5 && varies()) {
    call.key = Unbatched(call.key[0]);
    call.value = Unbatched(call.value[0]);
  }
  const Shape scores = {varies() ? 1 : sizes[0], varies() ? 1 : sizes[2], sizes[1] + (varies() ? 2 : 0),
                        keys + (varies() ? 3 : 0)};
  call.shift = Optional(random, trial, DrawOverScores(random, trial.type, scores, -INFINITY, {}));
  const Shape mask = !varies()         ? scores
                     : random.OneIn(2) ? Shape{scores[2], scores[3]}
                                       : Shape{scores[0], scores[2], scores[3]};
  call.mask = Optional(random, trial,
                       DrawOverScores(random, random.Pick(mask_types), mask, varies() ? 7 : 1, mask_types));
  if (!call.mask.tensors.empty() && varies()) call.sparse_mode = random.Between(1, 4);
  if (varies()) call.tokens_before = random.Between(-2, 20);
  if (varies()) call.tokens_after = random.Between(-2, 9);
  call.gives_log_sum = !varies();
  return call.Arguments();
}

std::vector<Expected> ExpectAttention(const Row& /*row*/, const Values& arguments) {
  return AttentionCall::Of(arguments).Results();
}

}  // namespace

std::vector<Row> AttentionRows() {
  return {
      ROW(RotaryPositionEmbedding,
          (const aclTensor* x, const aclTensor* cos, const aclTensor* sin, int64_t mode, aclTensor* out),
          {.types = kFloatOrHalf,
           .out_types = {},
           .draw = DrawRotary,
           .expect = ExpectRotary,
           .on_cuda = false}),
      ROW(FusedInferAttentionScoreV2,
          (const aclTensor* query, const aclTensorList* key, const aclTensorList* value,
           const aclTensor* pseShiftOptional, const aclTensor* attenMaskOptional,
           const aclIntArray* actualSeqLengthsOptional, const aclIntArray* actualSeqLengthsKvOptional,
           const aclTensor* deqScale1Optional, const aclTensor* quantScale1Optional,
           const aclTensor* deqScale2Optional, const aclTensor* quantScale2Optional,
           const aclTensor* quantOffset2Optional, const aclTensor* antiquantScaleOptional,
           const aclTensor* antiquantOffsetOptional, const aclTensor* blockTableOptional,
           const aclTensor* queryPaddingSizeOptional, const aclTensor* kvPaddingSizeOptional,
           const aclTensor* keyAntiquantScaleOptional, const aclTensor* keyAntiquantOffsetOptional,
           const aclTensor* valueAntiquantScaleOptional, const aclTensor* valueAntiquantOffsetOptional,
           const aclTensor* keySharedPrefixOptional, const aclTensor* valueSharedPrefixOptional,
           const aclIntArray* actualSharedPrefixLenOptional, int64_t numHeads, double scaleValue,
           int64_t preTokens, int64_t nextTokens, char* inputLayout, int64_t numKeyValueHeads,
           int64_t sparseMode, int64_t innerPrecise, int64_t blockSize, int64_t antiquantMode,
           bool softmaxLseFlag, int64_t keyAntiquantMode, int64_t valueAntiquantMode,
           const aclTensor* attentionOut, const aclTensor* softmaxLse),
          {.types = {ACL_FLOAT16, ACL_BF16},
           .out_types = {},
           .draw = DrawAttention,
           .expect = ExpectAttention,
           .workspace_bytes = 200,
           .on_cuda = false}),
  };
}

}  // namespace foothill::test
