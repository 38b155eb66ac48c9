// Attention for training: with dropout, with the statistics that its gradient needs, and that gradient.
#include <cfloat>
#include "aclnnop/aclnn_flash_attention_score.h"
#include "aclnnop/aclnn_flash_attention_score_grad.h"
#include "ops/framework/operator.h"
#include "ops/framework/scores.h"
#include "ops/framework/term.h"
#include "ops/steps.h"

namespace foothill {
namespace {

// A chip stores each row's statistics so many times over.
constexpr int64_t kCopies = 8;

// The arguments that the two directions share.
struct Call {
  const Tensor& query;
  const Tensor& key;
  const Tensor& value;
  const OptionalTensor& shift;
  const OptionalTensor& drop_mask;
  const OptionalTensor& padding_mask;
  const OptionalTensor& mask;
  const std::optional<Ints>& prefix;
  double scale;
  double keep_probability;
  int64_t heads;
  Layout layout;
  int64_t precision;
  Sparsity sparsity;
};

class Attention {
 public:
  Attention(PlanBuilder& plan, const Call& call) : call_(call), plan_(plan) {
    RequireAbsent("the shift", call.shift && call.shift->Count() > 0);
    RequireAbsent("paddingMaskOptional", call.padding_mask && call.padding_mask->Count() > 0);
    RequireAbsent("prefixOptional", call.prefix && !call.prefix->empty());
    Require(call.layout.axes == "BNSD" || call.layout.axes == "BSND" || call.layout.axes == "BSH",
            "inputLayout is {}; expected BNSD, BSND or BSH", Kind<const char*>::Describe(call.layout.axes));
    Require(call.heads > 0, "headNum is {}; expected a positive number", call.heads);
    RequireChoice("innerPrecise", call.precision, 3, "0 to 3");
    RequireChoice("sparseMode", call.sparsity.mode, Sparsity::kBandFromLast, "0 to 4");
    Require(call.mask || call.sparsity.mode == 0, "sparseMode is {}, which needs attenMaskOptional",
            call.sparsity.mode);
    Require(0 < call.keep_probability && call.keep_probability <= 1,
            "keepProb is {}; expected more than 0, and at most 1", call.keep_probability);
    for (const Tensor* input : {&call.query, &call.key, &call.value}) {
      RequireSameType(*input, call.query);
      RequireRank(*input, call.query.rank(), call.query.rank());
      RequireAddressableLengths(*input);
    }
    query = call.layout.ByHead(call.query, call.heads, "headNum");
    Require(query.shape[3] > 0, "query has shape {}; a head may not be empty", call.query.shape);
    const int64_t key_heads = call.layout.axes == "BSH" ? call.key.shape[2] / query.shape[3]
                                                        : call.key.shape[call.layout.axes == "BNSD" ? 1 : 2];
    Require(key_heads > 0 && call.heads % key_heads == 0,
            "{} has shape {}, which gives {} heads; expected a divisor of headNum, which is {}",
            call.key.name, call.key.shape, key_heads, call.heads);
    key = call.layout.ByHead(call.key, key_heads, "the number of key heads");
    value = call.layout.ByHead(call.value, key_heads, "the number of key heads");
    RequireShape(call.key, call.layout.ShapeOf(key.shape.With(0, query.shape[0]).With(3, query.shape[3])),
                 call.query);
    RequireShape(call.value, call.layout.ShapeOf(key.shape.With(3, value.shape[3])), call.key);
    Require(value.shape[3] > 0, "value has shape {}; a head may not be empty", call.value.shape);
  }

  bool HasScores() const { return query.Count() > 0 && key.Count() > 0; }
  Shape OutShape() const { return query.shape.With(3, value.shape[3]); }

  // Of a tensor in the call's layout.
  View ByHead(const Tensor& tensor, const Shape& shape) const {
    RequireShape(tensor, call_.layout.ShapeOf(shape));
    return call_.layout.ByHead(tensor, shape[1], "");
  }

  AttentionInputs Inputs() const {
    const Shape scores = query.shape.With(3, key.shape[2]);
    const auto [begin, end] = call_.sparsity.Band(call_.mask.has_value(), scores[2], scores[3]);
    AttentionInputs inputs{scores[0],      scores[1],
                           key.shape[1],   scores[2],
                           scores[3],      query.shape[3],
                           value.shape[3], static_cast<float>(call_.scale),
                           begin,          end,
                           query,          key,
                           value};
    if (call_.mask && call_.sparsity.ReadsMask()) inputs.mask = MaskOverScores(*call_.mask, scores);
    if (!call_.drop_mask || call_.keep_probability == 1) return inputs;
    const Tensor& bits = *call_.drop_mask;
    RequireBitsFor(bits, ProductOfLengths(scores.Leading(3).Count(), scores[3]));
    View dense = bits;
    if (bits.strides[0] != 1) plan_.Copy(bits, dense = plan_.Temporary(bits.dtype, bits.shape));
    inputs.dropout = {dense.slot, static_cast<float>(1 / call_.keep_probability), dense.offset};
    return inputs;
  }

  // As [B, N, S, D].
  View query;
  View key;
  View value;

 private:
  Call call_;
  PlanBuilder& plan_;
};

void PlanForward(PlanBuilder& plan, const Tensor& query, const Tensor& key, const Tensor& value,
                 const OptionalTensor& shift, const OptionalTensor& drop_mask,
                 const OptionalTensor& padding_mask, const OptionalTensor& mask,
                 const std::optional<Ints>& prefix, double scale, double keep_probability, int64_t before,
                 int64_t after, int64_t heads, std::string_view layout, int64_t precision,
                 int64_t sparse_mode, const Tensor& peak_out, const Tensor& sum_out,
                 const OptionalTensor& /*softmax*/, const Tensor& out) {
  const Attention attention(plan, {query,
                                   key,
                                   value,
                                   shift,
                                   drop_mask,
                                   padding_mask,
                                   mask,
                                   prefix,
                                   scale,
                                   keep_probability,
                                   heads,
                                   {layout},
                                   precision,
                                   {sparse_mode, before, after}});
  const Shape rows = attention.query.shape.With(3, 1);
  for (const Tensor* statistic : {&peak_out, &sum_out}) RequireShape(*statistic, rows.With(3, kCopies));
  RequireSameType(out, query);
  const View result = attention.ByHead(out, attention.OutShape());
  const Term peak = Term::Filled(plan, DType::kFloat, rows, -FLT_MAX);
  const Term sum = Term::Filled(plan, DType::kFloat, rows, 0);
  if (attention.HasScores()) {
    plan.Add<AttentionKernel>(AttentionKernel{attention.Inputs(), result, /*shift=*/{}, peak, sum});
  } else {
    AddFill(plan, result, Number(0));
  }
  peak.Store(peak_out);
  sum.Store(sum_out);
}

void PlanBackward(PlanBuilder& plan, const Tensor& query, const Tensor& key, const Tensor& value,
                  const Tensor& dy, const OptionalTensor& shift, const OptionalTensor& drop_mask,
                  const OptionalTensor& padding_mask, const OptionalTensor& mask, const Tensor& peak,
                  const Tensor& sum, const OptionalTensor& /*softmax*/, const Tensor& out,
                  const std::optional<Ints>& prefix, double scale, double keep_probability, int64_t before,
                  int64_t after, int64_t heads, std::string_view layout, int64_t precision,
                  int64_t sparse_mode, const Tensor& of_query, const Tensor& of_key, const Tensor& of_value,
                  const OptionalTensor& /*of_shift*/) {
  const Attention attention(plan, {query,
                                   key,
                                   value,
                                   shift,
                                   drop_mask,
                                   padding_mask,
                                   mask,
                                   prefix,
                                   scale,
                                   keep_probability,
                                   heads,
                                   {layout},
                                   precision,
                                   {sparse_mode, before, after}});
  const Shape& queries = attention.query.shape;
  for (const Tensor* statistic : {&peak, &sum}) RequireShape(*statistic, queries.With(3, kCopies));
  RequireSameType(dy, query);
  const Term gradient(plan, attention.ByHead(dy, attention.OutShape()));
  const View statistics = plan.Temporary(DType::kFloat, queries.With(3, 3));
  plan.Copy(Select(peak, 3, 0), Select(statistics, 3, 0));
  plan.Copy(Select(sum, 3, 0), Select(statistics, 3, 1));
  {
    const PlanBuilder::Scope scope(plan);
    (gradient * attention.ByHead(out, gradient.shape)).Sum(OnlyAxis(3)).Store(Slice(statistics, 3, 2, 1));
  }
  const Term query_sums = Term::Filled(plan, DType::kFloat, queries, 0);
  const Term key_sums = Term::Filled(plan, DType::kFloat, attention.key.shape, 0);
  const Term value_sums = Term::Filled(plan, DType::kFloat, attention.value.shape, 0);
  if (attention.HasScores())
    plan.Add<AttentionGradientKernel>(
        AttentionGradientKernel{attention.Inputs(), gradient, statistics, query_sums, key_sums, value_sums});
  query_sums.Store(attention.ByHead(of_query, query_sums.shape));
  key_sums.Store(attention.ByHead(of_key, key_sums.shape));
  value_sums.Store(attention.ByHead(of_value, value_sums.shape));
}

}  // namespace

FOOTHILL_CPU_OPERATOR(FlashAttentionScore, PlanForward, In(query, kFloatOrHalfTypes),
                      In(key, kFloatOrHalfTypes), In(value, kFloatOrHalfTypes),
                      OptionalIn(realShiftOptional, kFloatOrHalfTypes),
                      OptionalIn(dropMaskOptional, {DType::kUint8}), OptionalIn(paddingMaskOptional),
                      OptionalIn(attenMaskOptional, kMaskTypes), OptionalValue(prefixOptional),
                      Value(scaleValue), Value(keepProb), Value(preTokens), Value(nextTokens), Value(headNum),
                      Value(inputLayout), Value(innerPrecise), Value(sparseMode), Out(softmaxMaxOut),
                      Out(softmaxSumOut), OptionalOut(softmaxOutOut, kIfAskedFor), Out(attentionOutOut))
FOOTHILL_CPU_OPERATOR(FlashAttentionScoreGrad, PlanBackward, In(query, kFloatOrHalfTypes),
                      In(keyIn, kFloatOrHalfTypes), In(value, kFloatOrHalfTypes), In(dy, kFloatOrHalfTypes),
                      OptionalIn(pseShiftOptional, kFloatOrHalfTypes),
                      OptionalIn(dropMaskOptional, {DType::kUint8}), OptionalIn(paddingMaskOptional),
                      OptionalIn(attenMaskOptional, kMaskTypes), In(softmaxMaxOptional, kFloatOrHalfTypes),
                      In(softmaxSumOptional, kFloatOrHalfTypes), OptionalIn(softmaxInOptional),
                      In(attentionInOptional, kFloatOrHalfTypes), OptionalValue(prefixOptional),
                      Value(scaleValue), Value(keepProb), Value(preTokens), Value(nextTokens), Value(headNum),
                      Value(inputLayout), Value(innerPrecise), Value(sparseMode), Out(dqOut), Out(dkOut),
                      Out(dvOut), OptionalOut(dpseOut, kIfAskedFor))

}  // namespace foothill
