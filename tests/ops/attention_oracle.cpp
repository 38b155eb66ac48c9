#include "ops/attention_oracle.h"

namespace foothill::test {
namespace {

// The places of the arguments.
enum Place {  // NOLINT(readability-enum-initial-value): it skips the unused ones.
  kQuery,
  kKey,
  kValue,
  kShift,
  kMask,
  kHeads = 24,
  kScale,
  kBefore,
  kAfter,
  kLayout,
  kKeyHeads,
  kSparseMode,
  kLogSumFlag = 34,
  kOut = 37,
  kLogSum
};

struct Heads {
  Heads(const Shape& shape, const std::string& layout, int64_t count)
      : batch(shape[0]),
        length(shape[layout.starts_with("BN") ? 2 : 1]),
        heads(count),
        features(layout == "BSH" ? shape[2] / count : shape[3]),
        heads_first(layout.starts_with("BN")) {}

  int64_t Start(int64_t b, int64_t n, int64_t s) const {
    return (heads_first ? (b * heads + n) * length + s : (b * length + s) * heads + n) * features;
  }

  int64_t batch;
  int64_t length;
  int64_t heads;
  int64_t features;
  bool heads_first;
};

Shape ShapeIn(const std::string& layout, int64_t batch, int64_t length, int64_t heads, int64_t features) {
  if (layout == "BSH") return {batch, length, heads * features};
  return layout.starts_with("BN") ? Shape{batch, heads, length, features}
                                  : Shape{batch, length, heads, features};
}

Shape OutShape(const AttentionCall& call) {
  const Heads q(call.query.shape(), call.layout, call.heads);
  return ShapeIn(call.layout == "BNSD_BSND" ? "BSND" : call.layout, q.batch, q.length, q.heads, q.features);
}

// Of a mask or a shift, which may lack leading axes or have 1 on any.
Real ScoreTerm(const HostTensor& tensor, Shape position) {
  Shape shape = tensor.shape();
  if (shape.size() == 3) shape.insert(shape.begin() + 1, 1);
  shape = WithRank(shape, 4);
  for (size_t d = 0; d < 2; ++d) position[d] *= shape[d] == 1 ? 0 : 1;
  return tensor.Get(IndexOf(position, shape)).real();
}

bool IsHidden(const AttentionCall& call, const Shape& position, int64_t queries, int64_t keys) {
  if (call.mask.tensors.empty()) return false;
  const int64_t ahead = position[3] - position[2] - (call.sparse_mode >= 3 ? keys - queries : 0);
  const bool outside_band = ahead < -call.tokens_before || ahead > call.tokens_after;
  if (call.sparse_mode >= 2) return call.sparse_mode == 4 ? outside_band : ahead > 0;
  return ScoreTerm(call.mask.tensor(), position) != 0 ||
         (call.sparse_mode == 0 && queries > 1 && outside_band);
}

}  // namespace

AttentionCall AttentionCall::Drawn(Random& random, aclDataType type,
                                   const Shape& batch_queries_heads_features, int64_t keys, int64_t key_heads,
                                   const std::string& layout, Data data) {
  const Shape& sizes = batch_queries_heads_features;
  const Shape cache = ShapeIn(layout, sizes[0], keys, key_heads, sizes[3]);
  return {.query = RandomTensor(random, type, ShapeIn(layout, sizes[0], sizes[1], sizes[2], sizes[3]), data),
          .key = {RandomTensor(random, type, cache, data)},
          .value = {RandomTensor(random, type, cache, data)},
          .heads = sizes[2],
          .key_heads = key_heads,
          .scale = 0x1p-6,
          .layout = layout};
}

AttentionCall AttentionCall::Of(const Values& arguments) {
  return {arguments[kQuery].tensor(),
          arguments[kKey].tensors,
          arguments[kValue].tensors,
          arguments[kShift],
          arguments[kMask],
          arguments[kHeads].integer,
          arguments[kKeyHeads].integer,
          arguments[kScale].number,
          arguments[kLayout].text,
          arguments[kSparseMode].integer,
          arguments[kBefore].integer,
          arguments[kAfter].integer,
          arguments[kLogSumFlag].integer != 0};
}

Values AttentionCall::Arguments() const {
  Values values(kLogSum + 1, Absent());
  values[kQuery] = In(query, {});
  values[kKey] = In(key, {});
  values[kValue] = In(value, {});
  values[kShift] = shift;
  values[kMask] = mask;
  values[kHeads] = heads;
  values[kScale] = scale;
  values[kBefore] = tokens_before;
  values[kAfter] = tokens_after;
  values[kLayout] = layout.c_str();
  values[kKeyHeads] = key_heads;
  values[kSparseMode] = sparse_mode;
  values[kLogSumFlag] = gives_log_sum;
  values[kOut] = Out(query.type(), OutShape(*this), {});
  const Heads q(query.shape(), layout, heads);
  if (gives_log_sum) values[kLogSum] = Out(ACL_FLOAT, {q.batch, heads, q.length, 1}, {ACL_FLOAT});
  values[kLogSum].quirks.is_needed_by_a_flag = true;
  return values;
}

std::vector<Expected> AttentionCall::Results() const {
  const Heads q(query.shape(), layout, heads);
  const Heads k(key[0].shape(), layout, key_heads != 0 ? key_heads : heads);
  const Heads o(OutShape(*this), layout == "BNSD_BSND" ? "BSND" : layout, heads);
  const std::vector<Real> queries = RealsOf(query);
  std::vector<Real> keys;
  std::vector<Real> values;
  for (size_t member = 0; member < key.size(); ++member) {
    std::ranges::copy(RealsOf(key[member]), std::back_inserter(keys));
    std::ranges::copy(RealsOf(value[member]), std::back_inserter(values));
  }
  Estimate out(OutShape(*this));
  const Shape rows = {q.batch, heads, q.length};
  Estimate log_sum({q.batch, heads, q.length, 1});
  for (int64_t row = 0; row < Count(rows); ++row) {
    Shape position = PositionOf(row, rows);
    const auto start = [&](int64_t t) { return k.Start(position[0], position[1] / (heads / k.heads), t); };
    position.push_back(0);
    std::vector<Real> weights(k.length, -INFINITY);
    Real drift = 0;  // The most that a score may be off.
    Real peak = -INFINITY;
    for (int64_t& t = position[3]; t < k.length; ++t) {
      const Real added = shift.tensors.empty() ? 0 : ScoreTerm(shift.tensor(), position);
      if (added == -INFINITY || IsHidden(*this, position, q.length, k.length)) continue;
      Sum dot;
      for (int64_t d = 0; d < q.features; ++d)
        dot.Add(queries[q.Start(position[0], position[1], position[2]) + d] * keys[start(t) + d]);
      weights[t] = dot.total * scale + added;
      peak = std::max(peak, weights[t]);
      const Real error = dot.FloatError() * std::fabs(scale) + 6 * kFloatRounding * std::fabs(weights[t]);
      drift = error < 0.1 ? std::max(drift, error) : INFINITY;
    }
    Real total = 0;
    for (Real& weight : weights) total += weight = peak == -INFINITY ? 0 : std::exp(weight - peak);
    const Real share = std::expm1(2 * drift) + (k.length + 64) * kFloatRounding;
    std::isinf(drift) ? log_sum.AllowAnything(row) : log_sum.Set(row, peak + std::log(total), share);
    for (int64_t d = 0; d < q.features; ++d) {
      Sum sum;
      Real all = 0;  // A hidden value that is not finite may spoil the sum too.
      for (int64_t t = 0; t < k.length; ++t) {
        sum.Add(weights[t] * values[start(t) + d]);
        all += std::fabs(values[start(t) + d]);
      }
      const int64_t at = o.Start(position[0], position[1], position[2]) + d;
      if (total == 0 && drift == 0) {
        out.Set(at, 0, 0);
      } else if (std::isinf(drift) || !(all < FLT_MAX / 2)) {
        out.AllowAnything(at);
      } else {
        out.Set(at, sum.total / total,
                (2 * share * sum.magnitude + sum.FloatError()) / total + 4 * FLT_MIN * all);
      }
    }
  }
  return gives_log_sum ? std::vector<Expected>{out, log_sum} : std::vector<Expected>{out};
}

}  // namespace foothill::test
