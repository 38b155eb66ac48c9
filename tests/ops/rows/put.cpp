#include <algorithm>
#include "aclnnop/aclnn_embedding_dense_backward.h"
#include "aclnnop/aclnn_gather_nd.h"
#include "aclnnop/aclnn_index.h"
#include "aclnnop/aclnn_index_add.h"
#include "aclnnop/aclnn_index_fill.h"
#include "aclnnop/aclnn_index_put_impl.h"
#include "aclnnop/aclnn_masked_scatter.h"
#include "aclnnop/aclnn_put.h"
#include "aclnnop/aclnn_scatter.h"
#include "aclnnop/aclnn_scatter_add.h"
#include "aclnnop/aclnn_scatter_nd.h"
#include "aclnnop/aclnn_scatter_nd_update.h"
#include "aclnnop/aclnn_take.h"
#include "ops/table/composed.h"
#include "ops/table/families.h"

namespace foothill::test {
namespace {

Approx Combined(Approx old, Approx given, int64_t reduce) {
  return reduce == 0 ? given : reduce == 1 ? old + given : old * given;
}

int64_t FromFront(int64_t index, int64_t size) { return index < 0 ? index + size : index; }

Values DrawScatter(Drawing& d) {
  Shape used = d.shape();
  Shape source = used;
  for (size_t axis = 0; axis < used.size() && Count(used) > 0; ++axis) {
    if (d.Flag()) used[axis] = d.random.Between(1, used[axis]);
    source[axis] = used[axis] + (axis < 2 ? d.Vary(0, 1) : 0);
  }
  return {d.Input(),    d.dim(),     d.Index(used, 0, d.length()), d.Input(source, -1, 1),
          d.Vary(0, 2), d.SameType()};
}

Field Scattered(const Values& a, int64_t reduce) {
  Field result(a[0]);
  const Field index(a[2]);
  const Field source(a[3]);
  for (int64_t i = 0; i < index.size(); ++i) {
    Shape position = PositionOf(i, index.shape());
    const Approx given = source[IndexOf(position, source.shape())];
    if (!position.empty()) position[AxisOf(position, a[1].integer)] = index.IntegerAt(i);
    Approx& element = result[IndexOf(position, result.shape())];
    element = Combined(element, given, reduce);
  }
  return result;
}

Values DrawScatterAdd(Drawing& d) {
  Values values = DrawScatter(d);
  values.erase(values.begin() + 4);
  return values;
}

// For each slice that a[2] names: update(an element, the fiber, the slice's number).
Field BySlices(const Values& a, const std::function<void(Approx&, int64_t, int64_t)>& update) {
  Field result(a[0]);
  const Field index(a[2]);
  const Fibers fibers(result.shape(), a[1].integer);
  for (int64_t j = 0; j < index.size(); ++j) {
    for (int64_t fiber = 0; fiber < fibers.count; ++fiber)
      update(result[fibers.At(fiber, FromFront(index.IntegerAt(j), fibers.length))], fiber, j);
  }
  return result;
}

Values DrawIndexAdd(Drawing& d) {
  Shape slices = WithRank(d.shape(), 1);
  const int64_t count = slices[AxisOf(slices, d.dim())] = d.length() == 0 ? 0 : d.Vary(3, 5);
  return {d.Input(), d.dim(), d.Index({count}, 0, d.length()), d.Input(slices), d.Number(0, 2), d.SameType()};
}

Fields IndexAdd(const Values& a) {
  const Field source(a[3]);
  const Fibers fibers(source.shape(), a[1].integer);
  return {BySlices(a, [&](Approx& element, int64_t fiber, int64_t j) {
    element = element + source[fibers.At(fiber, j)] * NumberIn(a[4]);
  })};
}

Values DrawIndexFill(Drawing& d) {
  return {d.Input(), d.dim(), d.Index({std::min<int64_t>(d.length(), 3)}, -d.length(), d.length()),
          d.Number(0, 9), d.SameType()};
}

Fields IndexFill(const Values& a) {
  return {BySlices(a, [&](Approx& element, int64_t /*fiber*/, int64_t /*j*/) { element = NumberIn(a[3]); })};
}

Value FlatIndex(const Drawing& d) { return d.Index(d.shape(), -Count(d.shape()), Count(d.shape())); }

Fields Put(const Values& a) {
  Field result(a[0]);
  const Field index(a[1]);
  const Field source(a[2]);
  for (int64_t i = 0; i < index.size(); ++i) {
    Approx& element = result[FromFront(index.IntegerAt(i), result.size())];
    element = Combined(element, source[i], a[3].integer);
  }
  return {result};
}

Fields Take(const Values& a) {
  const Field self(a[0]);
  return {Field(a[1]).Map(
      [&](Approx index) { return self[FromFront(static_cast<int64_t>(index.value), self.size())]; })};
}

Fields MaskedScatter(const Values& a) {
  Field result(a[0]);
  const Field mask = Field(a[1]).Expanded(result.shape());
  const Field source(a[2]);
  for (int64_t i = 0, next = 0; i < result.size(); ++i) {
    if (mask[i].value != 0) result[i] = source[next++];
  }
  return {result};
}

Values DrawEmbeddingBackward(Drawing& d) {
  const Shape shape = WithRank(d.shape(), 1);
  const int64_t rows = d.Vary(3, 9);
  return {d.Input(shape), d.Index({shape.begin(), shape.end() - 1}, 0, rows), rows, d.Vary(-1, 2), d.Flag(),
          d.Result()};
}

Fields EmbeddingBackward(const Values& a) {
  const Field gradient(a[0]);
  const std::vector<Real> index = RealsOf(a[1].tensor());
  const int64_t width = gradient.shape().back();
  Field sums(Shape{a[2].integer, width});
  for (int64_t i = 0; i < std::ssize(index); ++i) {
    const auto row = static_cast<int64_t>(index[i]);
    const Real uses = a[4].integer != 0 ? std::ranges::count(index, row) : 1;
    for (int64_t j = 0; j < width && row != a[3].integer; ++j)
      sums[row * width + j] = sums[row * width + j] + gradient[i * width + j] / uses;
  }
  return {sums};
}

// For each element that a list of indices selects, its place in a tensor of `shape`.
Field Selected(const Shape& shape, const std::vector<HostTensor>& indices) {
  Shape indexed;
  Shape common;
  Shape whole;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    const bool is_indexed = axis < indices.size() && indices[axis].type() != ACL_FLOAT;
    is_indexed ? indexed.push_back(axis) : whole.push_back(shape[axis]);
    if (is_indexed) common = BroadcastShape(common, indices[axis].shape());
  }
  const int64_t first = indexed.back() - indexed.front() + 1 == std::ssize(indexed) ? indexed.front() : 0;
  whole.insert(whole.begin() + first, common.begin(), common.end());
  std::vector<HostTensor> expanded;
  for (const int64_t axis : indexed) expanded.push_back(Expanded(indices[axis], common));
  Field places(whole);
  for (int64_t i = 0; i < places.size(); ++i) {
    Shape position = PositionOf(i, whole);
    const auto begin = position.begin() + first;
    const int64_t which = IndexOf({begin, begin + std::ssize(common)}, common);
    position.erase(begin, begin + std::ssize(common));
    for (size_t k = 0; k < indexed.size(); ++k)
      position.insert(position.begin() + indexed[k],
                      FromFront(static_cast<int64_t>(expanded[k].Get(which).real()), shape[indexed[k]]));
    places[i] = IndexOf(position, shape);
  }
  return places;
}

Field Read(const Field& self, const std::vector<HostTensor>& indices) {
  return Selected(self.shape(), indices).Map([&](Approx place) {
    return self[static_cast<int64_t>(place.value)];
  });
}

Field Written(Field self, const std::vector<HostTensor>& indices, const Field& values, int64_t reduce) {
  const Field places = Selected(self.shape(), indices);
  const Field given = values.Expanded(places.shape());
  for (int64_t i = 0; i < places.size(); ++i)
    self[places.IntegerAt(i)] = Combined(self[places.IntegerAt(i)], given[i], reduce);
  return self;
}

Value DrawIndices(const Drawing& d, const Shape& shape) {
  std::vector<HostTensor> indices;
  for (int64_t axis = 0, last = d.Vary(0, std::ssize(shape) - 1); axis <= last; ++axis) {
    const Shape lengths = shape[axis] == 0 ? Shape{0, 1}
                          : d.Flag()       ? Shape{3}
                                           : Shape{Count(shape) == 0 ? 1 : 2, 1};
    indices.push_back(axis < last && d.Flag() ? HostTensor(ACL_FLOAT, {0})
                                              : d.Index(lengths, -shape[axis], shape[axis]).tensor());
  }
  return In(indices, {});
}

Values DrawIndex(Drawing& d) {
  const Shape shape = WithRank(d.shape(), 1, 7);
  return {d.Input(shape), DrawIndices(d, shape), d.Result()};
}

Values DrawIndexPut(Drawing& d) {
  const Values plain = DrawIndex(d);
  Trial selected = d.trial;
  selected.shape = Selected(ShapeOf(plain[0]), plain[1].tensors).shape();
  return {Updated(plain[0]), plain[1], d.Input(SecondShape(d.random, selected)), d.Flag(), d.Flag()};
}

std::vector<HostTensor> Unpacked(const HostTensor& coordinates) {
  std::vector<HostTensor> indices;
  indices.reserve(coordinates.shape()[1]);
  for (int64_t axis = 0; axis < coordinates.shape()[1]; ++axis) {
    indices.push_back(Rearranged(coordinates, {coordinates.shape()[0]}, [&](Shape& position) {
      position.push_back(axis);
      return true;
    }));
  }
  return indices;
}

Values DrawGatherNd(Drawing& d) {
  const Shape shape = WithRank(d.shape(), 1);
  const int64_t axes = d.Vary(1, std::ssize(shape));
  const int64_t least = *std::min_element(shape.begin(), shape.begin() + axes);
  return {d.Input(shape), d.Index({least > 0 ? 3 : 0, axes}, -least, least), true, d.Result()};
}

Values DrawScatterNd(Drawing& d) {
  const Values plain = DrawGatherNd(d);
  return {plain[0], plain[1], d.Input(Selected(ShapeOf(plain[0]), Unpacked(plain[1].tensor())).shape()),
          d.SameType()};
}

Values DrawScatterNdUpdate(Drawing& d) {
  const Values plain = DrawScatterNd(d);
  return {Updated(plain[0]), plain[1], plain[2]};
}

Fields ScatterNd(const Values& a) { return {Written(a[0], Unpacked(a[1].tensor()), a[2], 0)}; }

}  // namespace

std::vector<Row> PutRows() {
  const Behaviour scatter = Composed(
      DrawScatter, [](const Values& a) -> Fields { return {Scattered(a, a[4].integer)}; }, NumberTypes());
  return {
      ROW(Scatter,
          (const aclTensor* self, int64_t dim, const aclTensor* index, const aclTensor* src, int64_t reduce,
           aclTensor* out),
          scatter),
      ROW(InplaceScatter,
          (aclTensor * selfRef, int64_t dim, const aclTensor* index, const aclTensor* src, int64_t reduce),
          scatter),
      ROW(ScatterAdd,
          (const aclTensor* self, int64_t dim, const aclTensor* index, const aclTensor* src, aclTensor* out),
          Composed(
              DrawScatterAdd, [](const Values& a) -> Fields { return {Scattered(a, 1)}; }, RealTypes())),
      ROW(IndexAdd,
          (const aclTensor* self, int64_t dim, const aclTensor* index, const aclTensor* source,
           const aclScalar* alpha, aclTensor* out),
          Composed(DrawIndexAdd, IndexAdd, RealTypes())),
      ROW(IndexFill,
          (const aclTensor* self, int64_t dim, const aclTensor* index, const aclScalar* value,
           aclTensor* out),
          Composed(DrawIndexFill, IndexFill, NumberTypes())),
      ROW(InplaceIndexFill,
          (aclTensor * selfRef, int64_t dim, const aclTensor* index, const aclScalar* value),
          Composed(DrawIndexFill, IndexFill, NumberTypes())),
      ROW(InplacePut, (aclTensor * selfRef, const aclTensor* index, const aclTensor* source, bool accumulate),
          Composed(
              [](Drawing& d) -> Values {
                return {d.Input(), FlatIndex(d), d.Input(), d.Flag(), d.SameType()};
              },
              Put, NumberTypes())),
      ROW(InplaceMaskedScatter, (aclTensor * selfRef, const aclTensor* mask, const aclTensor* source),
          Composed(
              [](Drawing& d) -> Values {
                return {d.Input(), d.Mask(SecondShape(d.random, d.trial)), d.Input(), d.SameType()};
              },
              MaskedScatter, NumberTypes())),
      ROW(EmbeddingDenseBackward,
          (const aclTensor* grad, const aclTensor* indices, uint64_t numWeights, uint64_t paddingIdx,
           bool scaleGradByFreq, const aclTensor* out),
          Composed(DrawEmbeddingBackward, EmbeddingBackward)),
      ROW(Index, (const aclTensor* self, const aclTensorList* indices, aclTensor* out),
          Composed(
              DrawIndex, [](const Values& a) -> Fields { return {Read(a[0], a[1].tensors)}; }, RealTypes())),
      ROW(IndexPutImpl,
          (aclTensor * selfRef, const aclTensorList* indices, const aclTensor* values, bool accumulate,
           bool unsafe),
          Composed(
              DrawIndexPut,
              [](const Values& a) -> Fields { return {Written(a[0], a[1].tensors, a[2], a[3].integer)}; },
              NumberTypes())),
      ROW(GatherNd,
          (const aclTensor* self, const aclTensor* indices, bool negativeIndexSupport, aclTensor* out),
          Composed(
              DrawGatherNd, [](const Values& a) -> Fields { return {Read(a[0], Unpacked(a[1].tensor()))}; },
              RealTypes())),
      ROW(ScatterNd,
          (const aclTensor* data, const aclTensor* indices, const aclTensor* updates, aclTensor* out),
          Composed(DrawScatterNd, ScatterNd, NumberTypes())),
      ROW(ScatterNdUpdate, (aclTensor * varRef, const aclTensor* indices, const aclTensor* updates),
          Composed(DrawScatterNdUpdate, ScatterNd, NumberTypes())),
      ROW(Take, (const aclTensor* self, const aclTensor* index, aclTensor* out),
          Composed(
              [](Drawing& d) -> Values {
                return {d.Input(), FlatIndex(d), d.Result()};
              },
              Take, RealTypes())),
  };
}

}  // namespace foothill::test
