#include <algorithm>
#include <numeric>
#include "aclnnop/aclnn_bincount.h"
#include "aclnnop/aclnn_bucketize.h"
#include "aclnnop/aclnn_histc.h"
#include "aclnnop/aclnn_isin.h"
#include "aclnnop/aclnn_isin_tensor_scalar.h"
#include "aclnnop/aclnn_masked_select.h"
#include "aclnnop/aclnn_nonzero.h"
#include "aclnnop/aclnn_nonzero_v2.h"
#include "aclnnop/aclnn_repeat_interleave.h"
#include "aclnnop/aclnn_repeat_interleave_grad.h"
#include "aclnnop/aclnn_searchsorted.h"
#include "aclnnop/aclnn_unique.h"
#include "aclnnop/aclnn_unique2.h"
#include "aclnnop/aclnn_unique_consecutive.h"
#include "aclnnop/aclnn_unique_dim.h"
#include "ops/table/axis_map.h"
#include "ops/table/composed.h"
#include "ops/table/families.h"

namespace foothill::test {
namespace {

// Whole numbers, with many ties.
Value Few(const Drawing& d, const Shape& shape, Real most) {
  return In(Converted(d.Of(ACL_INT64, shape, 0, most).tensor(), d.trial.type), {});
}

Field Packed(const std::vector<Real>& elements, const Shape& room) {
  Field field(room);
  for (int64_t i = 0; i < std::ssize(elements); ++i) field[i] = elements[i];
  return field;
}

Values DrawMaskedSelect(Drawing& d) {
  return {d.Input(), d.Mask(SecondShape(d.random, d.trial)), d.Result()};
}

Fields MaskedSelect(const Values& a) {
  const Field self(a[0]);
  const Field mask = Field(a[1]).Expanded(self.shape());
  std::vector<Real> chosen;
  for (int64_t i = 0; i < self.size(); ++i)
    if (mask[i].value != 0) chosen.push_back(self[i].value);
  return {Packed(chosen, {self.size()})};
}

Behaviour Nonzero(bool by_axis) {
  const auto oracle = [=](const Values& a) -> Fields {
    const Field self(a[0]);
    const int64_t rank = std::ssize(self.shape());
    std::vector<Shape> found;
    for (int64_t i = 0; i < self.size(); ++i)
      if (self[i].value != 0) found.push_back(PositionOf(i, self.shape()));
    const int64_t count = std::ssize(found);
    Field coordinates(by_axis ? Shape{rank, self.size()} : Shape{self.size(), rank});
    for (int64_t i = 0; i < count * rank; ++i)
      coordinates[i] = by_axis ? found[i % count][i / count] : found[i / rank][i % rank];
    return {coordinates};
  };
  return Composed(
      [](Drawing& d) -> Values {
        return {Few(d, d.shape(), 1), d.Positions()};
      },
      oracle, RealTypes());
}

// The values, the inverse and the counts.
Fields Distinct(const Value& self, std::optional<int64_t> dim, bool sorts) {
  const Field x = dim ? Field(self) : Field(self).Reshaped({self.tensor().size()});
  const Fibers fibers(x.shape(), dim.value_or(0));
  std::vector<std::vector<Real>> slices(fibers.length);
  for (int64_t j = 0; j < fibers.length; ++j)
    for (int64_t fiber = 0; fiber < fibers.count; ++fiber) slices[j].push_back(x[fibers.At(fiber, j)].value);
  Shape order(fibers.length);
  std::iota(order.begin(), order.end(), 0);
  if (sorts) std::ranges::sort(order, [&](int64_t i, int64_t j) { return slices[i] < slices[j]; });
  Shape firsts;
  Field inverse(dim ? Shape{fibers.length} : ShapeOf(self));
  Field counts(Shape{fibers.length});
  for (const int64_t j : order) {
    if (firsts.empty() || slices[j] != slices[firsts.back()]) firsts.push_back(j);
    inverse[j] = firsts.size() - 1;
    counts[firsts.size() - 1].value += 1;
  }
  Shape found = x.shape();
  found[fibers.axis] = std::ssize(firsts);
  const Fibers packed(found, fibers.axis);
  Field values(x.shape());
  for (int64_t j = 0; j < packed.length; ++j)
    for (int64_t fiber = 0; fiber < fibers.count; ++fiber)
      values[packed.At(fiber, j)] = slices[firsts[j]][fiber];
  return {values, inverse, counts};
}

Value Counts(bool is_wanted) { return Drawing::If(is_wanted, Out(ACL_INT64, {})); }

Values DrawUnique(Drawing& d) {
  const bool inverts = !d.Flag();
  return {Few(d, d.shape(), 9), true, inverts, d.Result(), Counts(inverts)};
}

Values DrawUnique2(Drawing& d) {
  const Values a = DrawUnique(d);
  const bool counts = !d.Flag();
  return {a[0], a[1], a[2], counts, a[3], a[4], Counts(counts)};
}

Fields Unique(const Values& a) { return Distinct(a[0], std::nullopt, true); }

Values DrawUniqueDim(Drawing& d) {
  Shape shape = WithRank(d.shape(), 1);
  if (Count(shape) == 0) shape[AxisOf(shape, d.dim())] = 0;
  const bool inverts = !d.Flag();
  return {Few(d, shape, 1), true, inverts, d.dim(), d.Result(), Counts(inverts), Out(ACL_INT64, {})};
}

Fields UniqueDim(const Values& a) { return Distinct(a[0], a[3].integer, true); }

Values DrawUniqueConsecutive(Drawing& d) {
  const Values a = DrawUniqueDim(d);
  const bool counts = !d.Flag();
  return {a[0], a[2], counts, d.Flag() ? 1000 : d.dim(), a[4], a[5], Counts(counts)};
}

Fields UniqueConsecutive(const Values& a) {
  return Distinct(a[0], a[3].integer == 1000 ? std::nullopt : std::optional(a[3].integer), false);
}

// Its rows rise, so they are still sorted if a view repeats some elements.
Value Rising(const Drawing& d, const Shape& shape) {
  HostTensor sequence(d.trial.type, shape);
  for (int64_t i = 0, value = 0; i < sequence.size(); ++i)
    sequence.Set(i, value = (i % shape.back() == 0 ? 0 : value) + d.random.Between(0, 2));
  return In(sequence, {});
}

Field Places(const Field& sequence, const Field& values, bool or_equal) {
  const int64_t length = sequence.shape().back();
  Field places(values.shape());
  for (int64_t i = 0; i < values.size(); ++i) {
    const int64_t row = sequence.shape().size() > 1 ? i / values.shape().back() : 0;
    for (int64_t j = row * length; j < (row + 1) * length; ++j)
      places[i].value +=
          sequence[j].value < values[i].value || (or_equal && sequence[j].value == values[i].value) ? 1 : 0;
  }
  return places;
}

Behaviour SearchSorted(bool takes_scalar) {
  const auto draw = [=](Drawing& d) -> Values {
    Shape shape = takes_scalar || d.shape().empty() || d.Flag() ? Shape{1} : d.shape();
    shape.back() = 9 - d.Vary(0, 9);
    HostTensor order(ACL_INT64, shape);
    for (int64_t i = 0; i < order.size(); ++i) order.Set(i, i % shape.back());
    return {Rising(d, shape), takes_scalar ? d.Number(0, 9) : Few(d, d.shape(), 12),       false,
            d.Flag(),         d.Broadcasts() ? Absent() : d.Maybe(In(order, kIndexTypes)), d.Positions()};
  };
  return Composed(draw, [](const Values& a) -> Fields { return {Places(a[0], a[1], a[3].integer != 0)}; },
                  {ACL_FLOAT16, ACL_FLOAT, ACL_DOUBLE, ACL_UINT8, ACL_INT64});
}

Values DrawBucketize(Drawing& d) {
  return {d.Input(d.shape(), -1, 12), Rising(d, {9}), false, d.Flag(), d.Positions()};
}
Fields Bucketize(const Values& a) { return {Places(a[1], a[0], a[3].integer != 0)}; }

Behaviour IsIn(bool scalar_is_first) {
  const auto draw = [=](Drawing& d) {
    Values values = {Few(d, d.shape(), 3), ScalarOf(d.Vary(2, 5), ACL_INT64), false, d.Flag(),
                     Out(ACL_BOOL, {})};
    if (scalar_is_first) std::swap(values[0], values[1]);
    return values;
  };
  const auto oracle = [=](const Values& a) -> Fields {
    const Field matches = Zip(a[0], a[1], [](Approx x, Approx y) { return x.value == y.value ? 1 : 0; });
    return {(scalar_is_first ? matches.SumTo({}) : matches).Map([&](Approx n) {
      return (n.value > 0) != (a[3].integer != 0) ? 1 : 0;
    })};
  };
  return Composed(draw, oracle, NumberTypes());
}

Values DrawHistogram(Drawing& d) {
  const bool has_range = !d.Flag();
  return {Few(d, d.shape(), d.Choose({12, 0})), d.Vary(4, 9), ScalarOf(has_range ? 2 : 0),
          ScalarOf(has_range ? 10 : 0), Out(ACL_INT64, {})};
}

Fields Histogram(const Values& a) {
  const std::vector<Real> x = RealsOf(a[0].tensor());
  const int64_t bins = a[1].integer;
  Real low = NumberIn(a[2]);
  Real high = NumberIn(a[3]);
  if (low == high && !x.empty()) std::tie(low, high) = std::pair(std::ranges::min(x), std::ranges::max(x));
  if (low == high) std::tie(low, high) = std::pair(low - 1, high + 1);
  Field counts(Shape{bins});
  for (const Real value : x)
    if (low <= value && value <= high)
      counts[std::min<int64_t>((value - low) * bins / (high - low), bins - 1)].value += 1;
  return {counts};
}

Values DrawBincount(Drawing& d) {
  const Shape shape = {Count(d.shape())};
  return {Few(d, shape, 6), d.Maybe(d.Of(ACL_FLOAT, shape, -3, 3)), 7, Sized(Out(ACL_FLOAT, {}), {})};
}

Fields Bincount(const Values& a) {
  const Field bins(a[0]);
  const Field weights = Or(a[1], 1).Expanded(bins.shape());
  Field sums(Shape{9});
  for (int64_t i = 0; i < bins.size(); ++i) sums[bins.IntegerAt(i)] = sums[bins.IntegerAt(i)] + weights[i];
  return {sums};
}

// The counts, and their total.
Values DrawRepeats(const Drawing& d, int64_t length) {
  const bool varies = d.trial.mixed && !d.Broadcasts();
  const Value repeats = NotZero(d.Index({length}, varies ? 0 : 1, varies ? 4 : 2));
  return {repeats, Field(repeats).SumTo({}).IntegerAt(0)};
}

AxisMaps Repeats(const Shape& shape, int64_t dim, const Field& repeats) {
  AxisMap map{repeats.size(), 0};
  for (int64_t j = 0; j < repeats.size(); ++j)
    for (int64_t k = 0; k < repeats.IntegerAt(j); ++k) map.terms.push_back({map.targets++, j, 1});
  AxisMaps maps = {map};
  for (size_t axis = AxisOf(shape, dim) + 1; axis < shape.size(); ++axis) {
    AxisMap& same = maps.emplace_back(AxisMap{shape[axis], shape[axis]});
    for (int64_t j = 0; j < same.targets; ++j) same.terms.push_back({j, j, 1});
  }
  return maps;
}

Field Repeated(const Field& x, int64_t dim, const Field& repeats) {
  return Mapped(x, Repeats(x.shape(), dim, repeats));
}

Values DrawRepeatSlices(Drawing& d) {
  const Values repeats = DrawRepeats(d, d.length());
  return {d.Input(WithRank(d.shape(), 1)), repeats[0], d.dim(), repeats[1], d.Result()};
}
Fields RepeatSlices(const Values& a) { return {Repeated(a[0], a[2].integer, a[1])}; }

Values DrawRepeatElements(Drawing& d) {
  const Values repeats = DrawRepeats(d, Count(d.shape()));
  return {d.Input(), repeats[0], repeats[1], d.Result()};
}
Fields RepeatElements(const Values& a) { return {Repeated(Field(a[0]).Reshaped(ShapeOf(a[1])), 0, a[1])}; }

Values DrawRepeatPositions(Drawing& d) {
  const Values repeats = DrawRepeats(d, Count(d.shape()));
  return {repeats[0], repeats[1], Out(ACL_INT64, {})};
}

Fields RepeatPositions(const Values& a) {
  Field positions(ShapeOf(a[0]));
  for (int64_t i = 0; i < positions.size(); ++i) positions[i] = i;
  return {Repeated(positions, 0, a[0])};
}

Values DrawRepeatGradient(Drawing& d) {
  const Values a = DrawRepeatSlices(d);
  return {d.Input(RepeatSlices(a)[0].shape()), a[1], a[2], d.Result()};
}

Fields RepeatGradient(const Values& a) {
  return {MappedBack(a[0], Repeats(ShapeOf(a[0]), a[2].integer, a[1]))};
}

}  // namespace

std::vector<Row> SearchRows() {
  return {
      ROW(MaskedSelect, (const aclTensor* self, const aclTensor* mask, aclTensor* out),
          Composed(DrawMaskedSelect, MaskedSelect, RealTypes())),
      ROW(Nonzero, (const aclTensor* self, aclTensor* out), Nonzero(false)),
      ROW(NonzeroV2, (const aclTensor* self, aclTensor* out), Nonzero(true)),
      ROW(Unique,
          (const aclTensor* self, bool sorted, bool returnInverse, aclTensor* valueOut,
           aclTensor* inverseOut),
          Composed(DrawUnique, Unique, RealTypes()).Using(80)),
      ROW(Unique2,
          (const aclTensor* self, bool sorted, bool returnInverse, bool returnCounts, aclTensor* valueOut,
           aclTensor* inverseOut, aclTensor* countsOut),
          Composed(DrawUnique2, Unique, RealTypes()).Using(80)),
      ROW(UniqueDim,
          (const aclTensor* self, bool sorted, bool returnInverse, int64_t dim, aclTensor* valueOut,
           aclTensor* inverseOut, aclTensor* countsOut),
          Composed(DrawUniqueDim, UniqueDim, RealTypes()).Using(80)),
      ROW(UniqueConsecutive,
          (const aclTensor* self, bool returnInverse, bool returnCounts, int64_t dim, aclTensor* valueOut,
           aclTensor* inverseOut, aclTensor* countsOut),
          Composed(DrawUniqueConsecutive, UniqueConsecutive, RealTypes()).Using(80)),
      ROW(SearchSorted,
          (const aclTensor* sortedSequence, const aclTensor* self, bool outInt32, bool right,
           const aclTensor* sorter, aclTensor* out),
          SearchSorted(false)),
      ROW(SearchSorteds,
          (const aclTensor* sortedSequence, const aclScalar* self, bool outInt32, bool right,
           const aclTensor* sorter, aclTensor* out),
          SearchSorted(true)),
      ROW(Bucketize,
          (const aclTensor* self, const aclTensor* boundaries, bool outInt32, bool right, aclTensor* out),
          Composed(DrawBucketize, Bucketize)),
      ROW(IsInScalarTensor,
          (const aclScalar* element, const aclTensor* testElements, bool assumeUnique, bool invert,
           aclTensor* out),
          IsIn(true)),
      ROW(IsInTensorScalar,
          (const aclTensor* element, const aclScalar* testElement, bool assumeUnique, bool invert,
           aclTensor* out),
          IsIn(false)),
      ROW(Histc,
          (const aclTensor* self, int64_t bins, const aclScalar* min, const aclScalar* max, aclTensor* out),
          Composed(DrawHistogram, Histogram, NumberTypes()).Using(64)),
      ROW(Bincount, (const aclTensor* self, const aclTensor* weights, int64_t minlength, aclTensor* out),
          Composed(DrawBincount, Bincount, IntegerTypes())),
      ROW(RepeatInterleave,
          (const aclTensor* self, const aclTensor* repeats, int64_t outputSize, aclTensor* out),
          Composed(DrawRepeatElements, RepeatElements, RealTypes())),
      ROW(RepeatInterleaveWithDim,
          (const aclTensor* self, const aclTensor* repeats, int64_t dim, int64_t outputSize, aclTensor* out),
          Composed(DrawRepeatSlices, RepeatSlices, RealTypes())),
      ROW(RepeatInterleaveTensor, (const aclTensor* repeats, int64_t outputSize, aclTensor* out),
          Composed(DrawRepeatPositions, RepeatPositions, {ACL_FLOAT})),
      ROW(RepeatInterleaveGrad,
          (const aclTensor* yGrad, const aclTensor* repeats, int64_t axis, const aclTensor* out),
          Composed(DrawRepeatGradient, RepeatGradient)),
  };
}

}  // namespace foothill::test
