#include <algorithm>
#include <numeric>
#include "aclnnop/aclnn_all.h"
#include "aclnnop/aclnn_amax.h"
#include "aclnnop/aclnn_amin.h"
#include "aclnnop/aclnn_aminmax.h"
#include "aclnnop/aclnn_aminmax_all.h"
#include "aclnnop/aclnn_aminmax_dim.h"
#include "aclnnop/aclnn_any.h"
#include "aclnnop/aclnn_argmin.h"
#include "aclnnop/aclnn_cummax.h"
#include "aclnnop/aclnn_cummin.h"
#include "aclnnop/aclnn_kthvalue.h"
#include "aclnnop/aclnn_max.h"
#include "aclnnop/aclnn_max_dim.h"
#include "aclnnop/aclnn_median.h"
#include "aclnnop/aclnn_min.h"
#include "aclnnop/aclnn_min_dim.h"
#include "ops/table/composed.h"
#include "ops/table/families.h"

namespace foothill::test {
namespace {

// Picks a place among some elements.
using Choice = std::function<int64_t(const Group&)>;

bool Beats(Real sign, Real a, Real b) { return !std::isnan(b) && (std::isnan(a) || sign * a > sign * b); }

Choice First(Real sign) {
  return [=](const Group& x) {
    return std::ranges::min_element(x, [&](Approx a, Approx b) { return Beats(sign, a.value, b.value); }) -
           x.begin();
  };
}

int64_t OfRank(const Group& x, int64_t rank) {
  Shape order(x.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](int64_t a, int64_t b) { return Beats(1, x[b].value, x[a].value); });
  return order.at(rank);
}

Choice Middle(bool skips_nan) {
  return [=](const Group& x) {
    const int64_t numbers = std::ranges::count_if(x, [](Approx one) { return !std::isnan(one.value); });
    return OfRank(x, skips_nan || numbers == std::ssize(x) ? (numbers - 1) / 2 : numbers);
  };
}

// These operators only compare, so they meet every kind of data.
Value AnyData(const Drawing& d, const Shape& shape) {
  return In(RandomTensor(d.random, d.trial.type, shape, d.trial.data), {});
}

Value NotEmpty(const Drawing& d) {
  Shape shape = d.shape();
  std::ranges::replace(shape, 0, 1);
  return AnyData(d, shape);
}

Field ValuesOf(const Choice& choose, const Value& self, const Shape& dims, bool keeps) {
  return Field(self).Fold(dims, keeps, [&](const Group& x) { return x[choose(x)]; });
}

Fields ValuesAndPlaces(const Choice& choose, const Value& self, int64_t dim, bool keeps) {
  return {ValuesOf(choose, self, {dim}, keeps),
          Field(self).Fold({dim}, keeps, [&](const Group& x) { return Approx(choose(x)); })};
}

enum class Over { kAll, kDim, kDims };

// It has an output for each choice.
Behaviour Picks(const std::vector<Choice>& choices, Over over, const Types& types = OrderedTypes()) {
  const auto draw = [=](Drawing& d) {
    Values values = {NotEmpty(d)};
    if (over != Over::kAll)
      values.insert(values.end(),
                    {over == Over::kDim ? Value(d.dim()) : Value(DrawDims(d.random, d.trial)), d.Flag()});
    values.insert(values.end(), choices.size(), d.Result());
    return values;
  };
  const auto oracle = [=](const Values& a) {
    const Shape dims = over == Over::kAll ? Shape() : over == Over::kDim ? Shape{a[1].integer} : a[1].ints;
    Fields results;
    for (const Choice& choose : choices)
      results.push_back(ValuesOf(choose, a[0], dims, over != Over::kAll && a[2].integer != 0));
    return results;
  };
  return Composed(draw, oracle, types).Taking(types);
}

Behaviour PicksAndPlaces(const Choice& choose) {
  return Composed(
      [](Drawing& d) -> Values {
        return {AnyData(d, d.Filled()), d.dim(), d.Flag(), d.Result(), d.Positions()};
      },
      [=](const Values& a) { return ValuesAndPlaces(choose, a[0], a[1].integer, a[2].integer != 0); },
      RealTypes());
}

Behaviour Places(const Choice& choose) {
  return Composed(
      [](Drawing& d) -> Values {
        return {AnyData(d, d.Filled()), d.dim(), d.Flag(), d.Positions()};
      },
      [=](const Values& a) -> Fields {
        return {ValuesAndPlaces(choose, a[0], a[1].integer, a[2].integer != 0)[1]};
      },
      RealTypes());
}

Values DrawKthValue(Drawing& d) {
  return {AnyData(d, d.Filled()),
          d.random.Between(1, std::max<int64_t>(d.length(), 1)),
          d.dim(),
          d.Flag(),
          d.Result(),
          d.Positions()};
}

Fields KthValue(const Values& a) {
  return ValuesAndPlaces([&](const Group& x) { return OfRank(x, a[1].integer - 1); }, a[0], a[2].integer,
                         a[3].integer != 0);
}

Behaviour Running(Real sign) {
  const auto oracle = [=](const Values& a) -> Fields {
    Field values(a[0]);
    Field places(values.shape());
    const Fibers fibers(values.shape(), a[1].integer);
    for (int64_t fiber = 0; fiber < fibers.count; ++fiber) {
      for (int64_t j = 1; j < fibers.length; ++j) {
        const int64_t here = fibers.At(fiber, j);
        const int64_t before = fibers.At(fiber, j - 1);
        const bool stays = Beats(sign, values[before].value, values[here].value);
        places[here] = stays ? places[before] : Approx(j);
        if (stays) values[here] = values[before];
      }
    }
    return {values, places};
  };
  return Composed(
      [](Drawing& d) -> Values {
        return {AnyData(d, d.shape()), d.dim(), d.Result(), d.Positions()};
      },
      oracle, OrderedTypes());
}

// One element that is `decisive` settles it, and those are rare.
Behaviour Truth(bool decisive) {
  const auto draw = [=](Drawing& d) -> Values {
    Value self = AnyData(d, d.shape());
    for (int64_t i = 0; i < self.tensor().size(); ++i) {
      if (d.random.OneIn(static_cast<int>(2 * d.length())) != decisive) self.tensors[0].Set(i, 0);
    }
    return {self, DrawDims(d.random, d.trial), d.Flag(), Out(ACL_BOOL, {})};
  };
  const auto settle = [=](const Group& x) {
    return Approx(
        std::ranges::any_of(x, [&](Approx one) { return (one.value != 0) == decisive; }) == decisive ? 1 : 0);
  };
  return Composed(
      draw,
      [=](const Values& a) -> Fields { return {Field(a[0]).Fold(a[1].ints, a[2].integer != 0, settle)}; },
      RealTypes());
}

}  // namespace

std::vector<Row> ExtremeRows() {
  const Choice largest = First(1);
  const Choice smallest = First(-1);
  return {
      ROW(ArgMin, (const aclTensor* self, int64_t dim, bool keepdim, aclTensor* out),
          Places(smallest).OnCuda()),
      ROW(MaxDim, (const aclTensor* self, int64_t dim, bool keepdim, aclTensor* out, aclTensor* indices),
          PicksAndPlaces(largest).OnCuda()),
      ROW(MinDim, (const aclTensor* self, int64_t dim, bool keepdim, aclTensor* out, aclTensor* indices),
          PicksAndPlaces(smallest).OnCuda()),
      ROW(Max, (const aclTensor* self, aclTensor* out), Picks({largest}, Over::kAll)),
      ROW(Min, (const aclTensor* self, aclTensor* out), Picks({smallest}, Over::kAll)),
      ROW(Amax, (const aclTensor* self, const aclIntArray* dim, bool keepDim, aclTensor* out),
          Picks({largest}, Over::kDims)),
      ROW(Amin, (const aclTensor* self, const aclIntArray* dim, bool keepDim, aclTensor* out),
          Picks({smallest}, Over::kDims)),
      ROW(Aminmax,
          (const aclTensor* self, const aclIntArray* dim, bool keepDim, aclTensor* minOut, aclTensor* maxOut),
          Picks({smallest, largest}, Over::kDims)),
      ROW(AminmaxDim,
          (const aclTensor* self, int64_t dim, bool keepDim, aclTensor* minOut, aclTensor* maxOut),
          Picks({smallest, largest}, Over::kDim)),
      ROW(AminmaxAll, (const aclTensor* self, aclTensor* minOut, aclTensor* maxOut),
          Picks({smallest, largest}, Over::kAll)),
      ROW(All, (const aclTensor* self, const aclIntArray* dim, bool keepdim, aclTensor* out), Truth(false)),
      ROW(Any, (const aclTensor* self, const aclIntArray* dim, bool keepdim, aclTensor* out), Truth(true)),
      ROW(Cummax, (const aclTensor* self, int64_t dim, aclTensor* valuesOut, aclTensor* indicesOut),
          Running(1)),
      ROW(Cummin, (const aclTensor* self, int64_t dim, aclTensor* valuesOut, aclTensor* indicesOut),
          Running(-1)),
      ROW(Kthvalue,
          (const aclTensor* self, int64_t k, int64_t dim, bool keepdim, aclTensor* valuesOut,
           aclTensor* indicesOut),
          Composed(DrawKthValue, KthValue, RealTypes()).OnCuda()),
      ROW(Median, (const aclTensor* self, aclTensor* valuesOut),
          Picks({Middle(false)}, Over::kAll, RealTypes())),
      ROW(MedianDim,
          (const aclTensor* self, int64_t dim, bool keepDim, aclTensor* valuesOut, aclTensor* indicesOut),
          PicksAndPlaces(Middle(false))),
      ROW(NanMedian, (const aclTensor* self, aclTensor* out), Picks({Middle(true)}, Over::kAll, RealTypes())),
      ROW(NanMedianDim,
          (const aclTensor* self, int64_t dim, bool keepDim, aclTensor* valuesOut, aclTensor* indicesOut),
          PicksAndPlaces(Middle(true))),
  };
}

}  // namespace foothill::test
