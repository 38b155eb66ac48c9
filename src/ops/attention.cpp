// Attention for inference.
#include <cmath>

#include "aclnnop/aclnn_fused_infer_attention_score_v2.h"
#include "core/view_algebra.h"
#include "ops/framework/operator.h"
#include "ops/framework/scores.h"
#include "ops/steps.h"

namespace foothill {
namespace {

// The inputs' and the output's.
std::pair<Layout, Layout> ParseLayouts(std::string_view text) {
  if (text == "BNSD_BSND") return {{"BNSD"}, {"BSND"}};
  if (text == "BSND" || text == "BNSD" || text == "BSH") return {{text}, {text}};
  Refuse("inputLayout is {}; expected BSND, BNSD, BSH or BNSD_BSND", Kind<const char*>::Describe(text));
}

// What Foothill implements of the operator's arguments.
struct Attention {
  const Tensor& query;
  const TensorList& key;
  const TensorList& value;
  const OptionalTensor& shift;
  const OptionalTensor& mask;
  int64_t heads;
  int64_t key_heads;
  double scale;
  Sparsity sparsity;
  std::string_view layout;
  const Tensor& out;
  OptionalTensor log_sum;
};

// Gives the first key by head. A list has one tensor, or one for each place in the batch.
View RequireKeysAndValues(const Attention& call, Layout layout, const View& query) {
  RequireMembers(call.key);
  lists::RequireSameLength(call.value, call.key);
  Require(call.key.size() == 1 || call.key.size() == query.shape[0],
          "key has {} members, but query has a batch of {}; expected that many, or one", call.key.size(),
          query.shape[0]);
  RequireAddressableLengths(call.key.members[0]);
  const View first = layout.ByHead(call.key.members[0], call.key_heads, "numKeyValueHeads");
  const Shape expected =
      layout.ShapeOf({4, {query.shape[0] / call.key.size(), call.key_heads, first.shape[2], query.shape[3]}});
  for (const TensorList* list : {&call.key, &call.value}) {
    for (const Tensor& member : list->members) {
      RequireSameType(member, call.query);
      RequireShape(member, expected, call.query);
    }
  }
  return first;
}

void PlanAttention(PlanBuilder& plan, const Attention& call) {
  Require(call.heads > 0, "numHeads is {}; expected a positive number", call.heads);
  Require(call.key_heads > 0 && call.heads % call.key_heads == 0,
          "numKeyValueHeads is {}; expected 0, or a divisor of numHeads, which is {}", call.key_heads,
          call.heads);
  RequireChoice("sparseMode", call.sparsity.mode, Sparsity::kBandFromLast, "0 to 4");
  Require(call.mask || call.sparsity.mode == 0, "sparseMode is {}, which needs attenMaskOptional",
          call.sparsity.mode);
  const auto layouts = ParseLayouts(call.layout);  // Clang 14 cannot capture a structured binding.
  const Layout& layout = layouts.first;
  const Layout& out_layout = layouts.second;
  const View query = layout.ByHead(call.query, call.heads, "numHeads");
  const int64_t queries = query.shape[2];
  const int64_t keys = RequireKeysAndValues(call, layout, query).shape[2];
  const Shape scores = query.shape.With(3, keys);
  std::optional<View> shift;
  std::optional<View> mask;
  if (call.shift) {
    RequireSameType(*call.shift, call.query);
    RequireRank(*call.shift, 4, 4);
    shift = OverScores(*call.shift, *call.shift, scores);
  }
  if (call.mask && call.sparsity.ReadsMask()) mask = MaskOverScores(*call.mask, scores);
  RequireSameType(call.out, call.query);
  RequireShape(call.out, out_layout.ShapeOf(query.shape), call.query);
  const View out = out_layout.ByHead(call.out, call.heads, "numHeads");
  if (call.log_sum) RequireShape(*call.log_sum, query.shape.With(3, 1), call.query);
  Require(query.shape[3] > 0, "query has shape {}; a head may not be empty", call.query.shape);
  if (out.Count() == 0) return;
  if (keys == 0) {
    if (call.log_sum) AddFill(plan, *call.log_sum, RealNumber(-INFINITY));
    return AddFill(plan, out, Number(0));
  }

  const std::pair band = call.sparsity.Band(call.mask.has_value(), queries, keys);
  const int64_t batch = query.shape[0] / call.key.size();
  for (int member = 0; member < call.key.size(); ++member) {
    const auto part = [&](const std::optional<View>& view) {
      return view ? std::optional<AttentionKernel::Operand>(Slice(*view, 0, member * batch, batch))
                  : std::nullopt;
    };
    plan.AddMade([&] {
      return AttentionKernel{{batch, call.heads, call.key_heads, queries, keys, query.shape[3],
                              query.shape[3], static_cast<float>(call.scale), band.first, band.second,
                              *part(query), layout.ByHead(call.key.members[member], call.key_heads, ""),
                              layout.ByHead(call.value.members[member], call.key_heads, ""), part(mask)},
                             *part(out),
                             part(shift),
                             /*peak=*/{},
                             /*sum=*/{},
                             part(call.log_sum)};
    });
  }
}

void PlanFusedInferAttention(PlanBuilder& plan, const Tensor& query, const TensorList& key,
                             const TensorList& value, const OptionalTensor& shift, const OptionalTensor& mask,
                             const std::optional<Ints>& lengths, const std::optional<Ints>& key_lengths,
                             const OptionalTensor& dequant_scale_1, const OptionalTensor& quant_scale_1,
                             const OptionalTensor& dequant_scale_2, const OptionalTensor& quant_scale_2,
                             const OptionalTensor& quant_offset_2, const OptionalTensor& antiquant_scale,
                             const OptionalTensor& antiquant_offset, const OptionalTensor& block_table,
                             const OptionalTensor& query_padding, const OptionalTensor& key_padding,
                             const OptionalTensor& key_scale, const OptionalTensor& key_offset,
                             const OptionalTensor& value_scale, const OptionalTensor& value_offset,
                             const OptionalTensor& key_prefix, const OptionalTensor& value_prefix,
                             const std::optional<Ints>& prefix_length, int64_t heads, double scale,
                             int64_t tokens_before, int64_t tokens_after, std::string_view layout,
                             int64_t key_heads, int64_t sparse_mode, int64_t precision, int64_t block_size,
                             int64_t antiquant_mode, bool gives_log_sum, int64_t key_antiquant_mode,
                             int64_t value_antiquant_mode, const Tensor& out, const OptionalTensor& log_sum) {
  for (const OptionalTensor* unused :
       {&dequant_scale_1, &quant_scale_1, &dequant_scale_2, &quant_scale_2, &quant_offset_2, &antiquant_scale,
        &antiquant_offset, &block_table, &query_padding, &key_padding, &key_scale, &key_offset, &value_scale,
        &value_offset, &key_prefix, &value_prefix}) {
    if (*unused) RequireAbsent((*unused)->name.parameter, true);
  }
  RequireAbsent("actualSeqLengthsOptional", lengths && !lengths->empty());
  RequireAbsent("actualSeqLengthsKvOptional", key_lengths && !key_lengths->empty());
  RequireAbsent("actualSharedPrefixLenOptional", prefix_length && !prefix_length->empty());
  RequireAbsent("blockSize", block_size != 0);
  RequireAbsent("antiquantMode", antiquant_mode != 0);
  RequireAbsent("keyAntiquantMode", key_antiquant_mode != 0);
  RequireAbsent("valueAntiquantMode", value_antiquant_mode != 0);
  RequireChoice("innerPrecise", precision, 3, "0 to 3");
  if (gives_log_sum) {
    if (!log_sum) RefuseNull({"softmaxLse"});
    RequireType(log_sum->name, log_sum->dtype, {DType::kFloat});
    plan.RequireWritable(*log_sum);
  }
  PlanAttention(plan, {query,
                       key,
                       value,
                       shift,
                       mask,
                       heads,
                       key_heads != 0 ? key_heads : heads,
                       scale,
                       {sparse_mode, tokens_before, tokens_after},
                       layout,
                       out,
                       gives_log_sum ? log_sum : std::nullopt});
}

}  // namespace

FOOTHILL_CPU_OPERATOR(FusedInferAttentionScoreV2, PlanFusedInferAttention, In(query, kHalfTypes),
                      In(key, kHalfTypes), In(value, kHalfTypes), OptionalIn(pseShiftOptional, kHalfTypes),
                      OptionalIn(attenMaskOptional, kMaskTypes), OptionalValue(actualSeqLengthsOptional),
                      OptionalValue(actualSeqLengthsKvOptional), OptionalIn(deqScale1Optional),
                      OptionalIn(quantScale1Optional), OptionalIn(deqScale2Optional),
                      OptionalIn(quantScale2Optional), OptionalIn(quantOffset2Optional),
                      OptionalIn(antiquantScaleOptional), OptionalIn(antiquantOffsetOptional),
                      OptionalIn(blockTableOptional), OptionalIn(queryPaddingSizeOptional),
                      OptionalIn(kvPaddingSizeOptional), OptionalIn(keyAntiquantScaleOptional),
                      OptionalIn(keyAntiquantOffsetOptional), OptionalIn(valueAntiquantScaleOptional),
                      OptionalIn(valueAntiquantOffsetOptional), OptionalIn(keySharedPrefixOptional),
                      OptionalIn(valueSharedPrefixOptional), OptionalValue(actualSharedPrefixLenOptional),
                      Value(numHeads), Value(scaleValue), Value(preTokens), Value(nextTokens),
                      Value(inputLayout), Value(numKeyValueHeads), Value(sparseMode), Value(innerPrecise),
                      Value(blockSize), Value(antiquantMode), Value(softmaxLseFlag), Value(keyAntiquantMode),
                      Value(valueAntiquantMode), Out(attentionOut, kHalfTypes),
                      OptionalOut(softmaxLse, kIfAskedFor))

}  // namespace foothill
