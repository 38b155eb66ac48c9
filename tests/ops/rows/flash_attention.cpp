#include <algorithm>
#include "aclnnop/aclnn_flash_attention_score.h"
#include "aclnnop/aclnn_flash_attention_score_grad.h"
#include "ops/table/composed.h"
#include "ops/table/families.h"

namespace foothill::test {
namespace {

const Types kMaskTypes = {ACL_BOOL, ACL_INT8, ACL_UINT8};

// The forward call's arguments, up to sparseMode.
Values DrawCall(Drawing& d) {
  Shape sizes = WithRank(d.shape(), 4, 4);  // By head.
  if (d.shape().size() == 2) sizes = {1, 2, d.shape()[0], std::min<int64_t>(d.shape()[1], 24)};
  if (Count(sizes) == 0) sizes = {2, 3, 0, 4};
  const int64_t keys = d.trial.mixed ? d.random.LogBetween(1, 20) - 1 : 5;
  int64_t key_heads = d.Vary(1, sizes[1]);
  while (sizes[1] % key_heads != 0) --key_heads;
  const bool is_by_position = d.Flag();
  const auto input = [&](int64_t heads, int64_t length, int64_t features) {
    return d.Input(
        is_by_position ? Shape{sizes[0], length, heads, features} : Shape{sizes[0], heads, length, features},
        -1, 1);
  };
  const Value bits =
      d.Maybe(d.Of(ACL_UINT8, {(sizes[0] * sizes[1] * sizes[2] * keys + 7) / 8}, 0, 255, {ACL_UINT8}));
  const Value mask = d.Maybe(d.Of(ACL_BOOL, {sizes[0], 1, sizes[2], keys}, 0, 1, kMaskTypes));
  return {input(sizes[1], sizes[2], sizes[3]),
          input(key_heads, keys, sizes[3]),
          input(key_heads, keys, d.Flag() ? 3 : sizes[3]),
          Absent(),
          bits,
          Absent(),
          mask,
          Absent(),
          0.25,
          0.75,
          INT32_MAX,
          INT32_MAX,
          sizes[1],
          is_by_position ? "BSND" : "BNSD",
          0,
          !mask.tensors.empty() && d.Flag() ? 2 : 0};
}

// A tensor in the call's layout.
struct Heads : Field {
  Heads(const Field& field, bool by_position) : Field(field), axis(by_position ? 2 : 1) {}

  int64_t heads() const { return shape()[axis]; }
  int64_t length() const { return shape()[3 - axis]; }
  int64_t features() const { return shape()[3]; }

  // `head` counts through the batch too.
  Approx* At(int64_t head, int64_t position) {
    const int64_t row = axis == 1 ? head * length() + position
                                  : (head / heads() * length() + position) * heads() + head % heads();
    return &(*this)[row * features()];
  }

  size_t axis;
};

Approx Dot(const Approx* a, const Approx* b, int64_t count) {
  Approx sum;
  for (int64_t i = 0; i < count; ++i) sum = sum + a[i] * b[i];
  return sum;
}

void AddScaled(Approx* sums, const Approx* terms, Approx factor, int64_t count) {
  for (int64_t i = 0; i < count; ++i) sums[i] = sums[i] + terms[i] * factor;
}

struct Attention {
  struct Visible {
    int64_t key;
    Approx score;
    Real kept;  // The dropout's factor.
  };

  Heads Laid(const Field& field) const { return {field, a[13].text == "BSND"}; }
  int64_t rows() const { return query.shape()[0] * query.heads() * query.length(); }
  int64_t KeyHead(int64_t head) const { return head / (query.heads() / key.heads()); }

  Shape OutShape() const {
    Shape shape = query.shape();
    shape[3] = value.features();
    return shape;
  }
  Shape StatisticsShape() const { return {query.shape()[0], query.heads(), query.length(), 8}; }

  std::vector<Visible> KeysOf(int64_t head, int64_t s) {
    std::vector<Visible> keys;
    for (int64_t t = 0; t < key.length(); ++t) {
      const int64_t in_mask = (head / query.heads() * query.length() + s) * key.length() + t;
      if (a[15].integer == 2 ? t > s : !a[6].tensors.empty() && a[6].tensor().Bits(in_mask) != 0) continue;
      const int64_t bit = (head * query.length() + s) * key.length() + t;
      const Real kept = a[4].tensors.empty() ? 1 : (a[4].tensor().Bits(bit / 8) >> bit % 8 & 1) / a[9].number;
      keys.push_back(
          {t, Dot(query.At(head, s), key.At(KeyHead(head), t), key.features()) * a[8].number, kept});
    }
    return keys;
  }

  Values a;
  Heads query = Laid(a[0]);
  Heads key = Laid(a[1]);
  Heads value = Laid(a[2]);
};

Values DrawForward(Drawing& d) {
  Values values = DrawCall(d);
  values.insert(values.end(), {Out(ACL_FLOAT, {}), Out(ACL_FLOAT, {}), Absent(), Out(d.trial.type, {}, {})});
  return values;
}

Fields Forward(const Values& a) {
  Attention call{a};
  Field peaks(call.StatisticsShape());
  Field sums = peaks;
  Heads out = call.Laid(Field(call.OutShape()));
  for (int64_t row = 0; row < call.rows(); ++row) {
    const int64_t head = row / out.length();
    const auto keys = call.KeysOf(head, row % out.length());
    Approx peak = -FLT_MAX;
    for (const auto& key : keys) {
      peak.value = std::max(peak.value, key.score.value);
      peak.drift = std::max(peak.drift, key.score.drift);
    }
    Approx sum;
    for (const auto& key : keys) sum = sum + Exp(key.score - peak);
    for (const auto& [t, score, kept] : keys)
      AddScaled(out.At(head, row % out.length()), call.value.At(call.KeyHead(head), t),
                Exp(score - peak) / sum * kept, out.features());
    std::fill_n(&peaks[row * 8], 8, peak);
    std::fill_n(&sums[row * 8], 8, sum);
  }
  return {peaks, sums, out};
}

// The statistics and the output need not be those of the forward call, for the formula to hold.
Values DrawBackward(Drawing& d) {
  Values values = DrawCall(d);
  const Attention call{values};
  const auto statistic = [&] { return d.Of(ACL_FLOAT, call.StatisticsShape(), 1, 3); };
  values.insert(values.begin() + 7, {statistic(), statistic(), Absent(), d.Input(call.OutShape(), -1, 1)});
  values.insert(values.begin() + 3, d.Input(call.OutShape()));
  values.insert(values.end(), {d.Result(), d.Result(), d.Result(), Absent()});
  return values;
}

Fields Backward(const Values& a) {
  Values forward = a;
  forward.erase(forward.begin() + 8, forward.begin() + 12);
  forward.erase(forward.begin() + 3);
  Attention call{forward};
  Heads gradient = call.Laid(a[3]);
  Heads out = call.Laid(a[11]);
  const Field peaks(a[8]);
  const Field sums(a[9]);
  Heads of_query = call.Laid(Field(call.query.shape()));
  Heads of_key = call.Laid(Field(call.key.shape()));
  Heads of_value = call.Laid(Field(call.value.shape()));
  for (int64_t row = 0; row < call.rows(); ++row) {
    const int64_t head = row / out.length();
    const int64_t s = row % out.length();
    const int64_t shared = call.KeyHead(head);
    const Approx* dy = gradient.At(head, s);
    const Approx usual = Dot(dy, out.At(head, s), out.features());
    for (const auto& [t, score, kept] : call.KeysOf(head, s)) {
      const Approx weight = Exp(score - peaks[row * 8]) / sums[row * 8];
      const Approx slope =
          weight * (Dot(dy, call.value.At(shared, t), out.features()) * kept - usual) * forward[8].number;
      AddScaled(of_value.At(shared, t), dy, weight * kept, out.features());
      AddScaled(of_query.At(head, s), call.key.At(shared, t), slope, of_key.features());
      AddScaled(of_key.At(shared, t), call.query.At(head, s), slope, of_key.features());
    }
  }
  return {of_query, of_key, of_value};
}

}  // namespace

std::vector<Row> FlashAttentionRows() {
  return {
      ROW(FlashAttentionScore,
          (const aclTensor* query, const aclTensor* key, const aclTensor* value,
           const aclTensor* realShiftOptional, const aclTensor* dropMaskOptional,
           const aclTensor* paddingMaskOptional, const aclTensor* attenMaskOptional,
           const aclIntArray* prefixOptional, double scaleValue, double keepProb, int64_t preTokens,
           int64_t nextTokens, int64_t headNum, char* inputLayout, int64_t innerPrecise, int64_t sparseMode,
           const aclTensor* softmaxMaxOut, const aclTensor* softmaxSumOut, const aclTensor* softmaxOutOut,
           const aclTensor* attentionOutOut),
          Composed(DrawForward, Forward, kFloatOrHalf).Using(200)),
      ROW(FlashAttentionScoreGrad,
          (const aclTensor* query, const aclTensor* keyIn, const aclTensor* value, const aclTensor* dy,
           const aclTensor* pseShiftOptional, const aclTensor* dropMaskOptional,
           const aclTensor* paddingMaskOptional, const aclTensor* attenMaskOptional,
           const aclTensor* softmaxMaxOptional, const aclTensor* softmaxSumOptional,
           const aclTensor* softmaxInOptional, const aclTensor* attentionInOptional,
           const aclIntArray* prefixOptional, double scaleValue, double keepProb, int64_t preTokens,
           int64_t nextTokens, int64_t headNum, char* inputLayout, int64_t innerPrecise, int64_t sparseMode,
           const aclTensor* dqOut, const aclTensor* dkOut, const aclTensor* dvOut, const aclTensor* dpseOut),
          Composed(DrawBackward, Backward, kFloatOrHalf).Using(200)),
  };
}

}  // namespace foothill::test
