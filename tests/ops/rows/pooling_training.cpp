#include <algorithm>
#include <span>
#include "aclnnop/aclnn_adaptive_avg_pool2d.h"
#include "aclnnop/aclnn_adaptive_avg_pool2d_backward.h"
#include "aclnnop/aclnn_adaptive_avg_pool3d.h"
#include "aclnnop/aclnn_adaptive_avg_pool3d_backward.h"
#include "aclnnop/aclnn_adaptive_max_pool2d.h"
#include "aclnnop/aclnn_adaptive_max_pool2d_backward.h"
#include "aclnnop/aclnn_adaptive_max_pool3d.h"
#include "aclnnop/aclnn_adaptive_max_pool3d_backward.h"
#include "aclnnop/aclnn_avgpool2d_backward.h"
#include "aclnnop/aclnn_avgpool3d.h"
#include "aclnnop/aclnn_avgpool3d_backward.h"
#include "aclnnop/aclnn_max_pool2d_with_indices.h"
#include "aclnnop/aclnn_max_pool2d_with_indices_backward.h"
#include "aclnnop/aclnn_max_pool3d_with_argmax.h"
#include "aclnnop/aclnn_max_pool3d_with_argmax_backward.h"
#include "aclnnop/aclnn_max_unpool2d.h"
#include "aclnnop/aclnn_max_unpool3d.h"
#include "ops/table/axis_map.h"
#include "ops/table/composed.h"
#include "ops/table/families.h"

namespace foothill::test {
namespace {

Shape DrawImage(const Drawing& d, size_t axes) { return ImageShape(d.trial, axes + 1, axes + 2, axes); }

// kernelSize, stride, padding, dilation and ceilMode.
Values DrawWindows(const Drawing& d, const Shape& image, size_t axes, bool dilates) {
  Values options(4, Shape());
  for (const int64_t length : std::span(image).last(axes)) {
    const int64_t taps = std::min(length, d.Vary(2, 4));
    options[0].ints.push_back(taps);
    options[1].ints.push_back(d.Flag() ? d.Vary(1, 4) : 2);
    options[2].ints.push_back(d.Vary(0, taps / 2));
    options[3].ints.push_back(dilates && 2 * taps <= length ? d.Vary(1, 2) : 1);
  }
  options.emplace_back(d.Flag());
  return options;
}

// The mean of each window, with the options of DrawWindows.
AxisMaps Windows(const Shape& image, std::span<const Value> options, bool counts_padding = false,
                 Real divisor = 0) {
  AxisMaps maps;
  for (size_t i = 0, axes = options[0].ints.size(); i < axes; ++i) {
    const int64_t length = image[image.size() - axes + i];
    const int64_t stride = options[1].ints[i];
    const int64_t padding = options[2].ints[i];
    const int64_t dilation = options[3].ints[i];
    const int64_t reach = (options[0].ints[i] - 1) * dilation + 1;
    AxisMap map{length, 0};
    const int64_t overhang = options[4].integer != 0 ? stride - 1 : 0;
    for (int64_t start = -padding; start + reach <= length + padding + overhang && start < length;
         start += stride, ++map.targets) {
      const int64_t margin = counts_padding ? padding : 0;
      const Real count = std::min(start + reach, length + margin) - std::max(start, -margin);
      for (int64_t j = start; j < std::min(start + reach, length); j += dilation) {
        if (j >= 0)
          map.terms.push_back({map.targets, j, Approx(1) / (divisor == 0 ? count : i == 0 ? divisor : 1)});
      }
    }
    maps.push_back(map);
  }
  return maps;
}

AxisMaps AdaptiveWindows(const Shape& image, std::span<const int64_t> size) {
  AxisMaps maps;
  for (size_t i = 0; i < size.size(); ++i) {
    AxisMap map{image[image.size() - size.size() + i], size[i]};
    for (int64_t window = 0; window < map.targets; ++window) {
      const Real first = std::floor(static_cast<Real>(window * map.sources) / map.targets);
      const Real end = std::ceil(static_cast<Real>((window + 1) * map.sources) / map.targets);
      for (int64_t j = first; j < end; ++j) map.terms.push_back({window, j, Approx(1) / (end - first)});
    }
    maps.push_back(map);
  }
  return maps;
}

Shape DrawSize(const Drawing& d, size_t axes) {
  Shape size(axes);
  for (int64_t& length : size) length = d.Vary(2, 7);
  return size;
}

int64_t AreaOf(const Shape& shape, size_t axes) {
  return Count({shape.end() - static_cast<int64_t>(axes), shape.end()});
}

// The largest of each window, and its place. Of equal ones the first wins, so the last axis is searched
// first.
Fields Largest(const Field& x, const AxisMaps& maps) {
  Fields best = {x, x};
  const int64_t area = AreaOf(x.shape(), maps.size());
  for (int64_t i = 0; i < x.size(); ++i) best[1][i] = i % area;
  int64_t axis = std::ssize(x.shape());
  for (size_t left = maps.size(); left-- > 0;) {
    const AxisMap& map = maps[left];
    Shape shape = best[0].shape();
    const Fibers from(shape, --axis);
    shape[axis] = map.targets;
    const Fibers to(shape, axis);
    Fields next = {Field(-INFINITY).Expanded(shape), Field(shape)};
    for (int64_t fiber = 0; fiber < to.count && Count(shape) > 0; ++fiber) {
      for (const AxisMap::Term& term : map.terms) {
        const int64_t i = from.At(fiber, term.source);
        const int64_t j = to.At(fiber, term.target);
        if (best[0][i].value <= next[0][j].value) continue;
        for (const size_t part : {0, 1}) next[part][j] = best[part][i];
      }
    }
    best = next;
  }
  return best;
}

Fields Spread(const Field& elements, const Field& places, const Shape& shape, size_t axes, bool adds = true) {
  Field result(shape);
  const int64_t from = AreaOf(elements.shape(), axes);
  const int64_t to = AreaOf(shape, axes);
  for (int64_t i = 0; i < elements.size(); ++i) {
    Approx& cell = result[i / from * to + places.IntegerAt(i)];
    cell = adds ? cell + elements[i] : elements[i];
  }
  return {result};
}

Values Chained(Values first, const Values& second, const Values& third) {
  for (const Values* more : {&second, &third}) first.insert(first.end(), more->begin(), more->end());
  return first;
}

Behaviour MaxPool(size_t axes, bool has_mask = false) {
  const auto draw = [=](Drawing& d) {
    const Shape image = DrawImage(d, axes);
    return Chained({d.Input(image)}, DrawWindows(d, image, axes, true),
                   {d.Result(), has_mask ? Sized(Out(ACL_INT8, {}, IntegerTypes()), {}) : d.Positions()});
  };
  return Composed(draw, [=](const Values& a) {
    Fields results = Largest(a[0], Windows(ShapeOf(a[0]), std::span(a).subspan(1)));
    if (has_mask) results[1] = Field(Shape{2, 32});
    return results;
  });
}

Behaviour MaxPoolBackward(size_t axes, bool has_mask = false) {
  const auto draw = [=](Drawing& d) {
    const Shape image = DrawImage(d, axes);
    const Values options = DrawWindows(d, image, axes, true);
    const Shape pooled = MappedShape(image, Windows(image, options));
    const Value places = d.Index(pooled, 0, AreaOf(image, axes));
    return Chained({d.Input(pooled), has_mask ? d.Input(image) : Unread(d.Input(image)),
                    has_mask ? Unread(d.Of(ACL_INT8, {2, 32}, 0, 9)) : places},
                   options, {d.Result()});
  };
  return Composed(draw, [=](const Values& a) {
    return Spread(a[0], has_mask ? Largest(a[1], Windows(ShapeOf(a[1]), std::span(a).subspan(3)))[1] : a[2],
                  ShapeOf(a[1]), axes);
  });
}

Behaviour AdaptiveMax(size_t axes) {
  return Composed(
      [=](Drawing& d) -> Values {
        return {d.Input(DrawImage(d, axes)), DrawSize(d, axes), d.Result(), d.Positions()};
      },
      [](const Values& a) { return Largest(a[0], AdaptiveWindows(ShapeOf(a[0]), a[1].ints)); });
}

Behaviour AdaptiveMean(size_t axes) {
  return Composed(
      [=](Drawing& d) -> Values {
        return {d.Input(DrawImage(d, axes)), DrawSize(d, axes), d.Result()};
      },
      [](const Values& a) -> Fields { return {Mapped(a[0], AdaptiveWindows(ShapeOf(a[0]), a[1].ints))}; });
}

Behaviour AdaptiveBackward(size_t axes, bool has_places) {
  const auto draw = [=](Drawing& d) {
    const Shape image = DrawImage(d, axes);
    const Shape pooled = MappedShape(image, AdaptiveWindows(image, DrawSize(d, axes)));
    return Chained({d.Input(pooled), Unread(d.Input(image))},
                   Values(has_places ? 1 : 0, d.Index(pooled, 0, AreaOf(image, axes))), {d.Result()});
  };
  return Composed(draw, [=](const Values& a) -> Fields {
    if (has_places) return Spread(a[0], a[2], ShapeOf(a[1]), axes);
    return {MappedBack(a[0], AdaptiveWindows(ShapeOf(a[1]), std::span(ShapeOf(a[0])).last(axes)))};
  });
}

Behaviour Unpool(size_t axes) {
  const auto draw = [=](Drawing& d) {
    const Shape image = DrawImage(d, axes);
    const Shape size = DrawSize(d, axes);
    return Chained({d.Input(image), d.Index(image, 0, Count(size)), size},
                   Values(axes == 3 ? 2 : 0, Shape{1, 1, 1}), {d.Result()});
  };
  return Composed(draw, [=](const Values& a) {
    return Spread(a[0], a[1], MappedShape(ShapeOf(a[0]), AdaptiveWindows(ShapeOf(a[0]), a[2].ints)), axes,
                  /*adds=*/false);
  });
}

// kernelSize, stride, padding, ceilMode, countIncludePad and divisorOverride.
Values DrawMeans(const Drawing& d, const Shape& image, size_t axes) {
  const Values a = DrawWindows(d, image, axes, false);
  return {a[0], a[1], a[2], a[4], d.Flag(), d.Flag() ? d.Vary(-2, 5) : 0};
}

AxisMaps Means(const Shape& image, std::span<const Value> a) {
  return Windows(image, Values{a[0], a[1], a[2], Shape(3, 1), a[3]}, a[4].integer != 0, a[5].integer);
}

Values DrawMean3d(Drawing& d) {
  const Shape image = DrawImage(d, 3);
  return Chained({d.Input(image)}, DrawMeans(d, image, 3), {d.Result()});
}

Fields Mean3d(const Values& a) { return {Mapped(a[0], Means(ShapeOf(a[0]), std::span(a).subspan(1)))}; }

Behaviour MeanBackward(size_t axes) {
  const auto draw = [=](Drawing& d) {
    const Shape image = DrawImage(d, axes);
    Values options = DrawMeans(d, image, axes);
    if (axes == 2) options.emplace_back(0);  // cubeMathType.
    return Chained({d.Input(MappedShape(image, Means(image, options))), Unread(d.Input(image))}, options,
                   {d.Result()});
  };
  return Composed(draw, [](const Values& a) -> Fields {
    return {MappedBack(a[0], Means(ShapeOf(a[1]), std::span(a).subspan(2)))};
  });
}

}  // namespace

std::vector<Row> PoolingTrainingRows() {
  return {
      ROW(MaxPool2dWithIndices,
          (const aclTensor* self, const aclIntArray* kernelSize, const aclIntArray* stride,
           const aclIntArray* padding, const aclIntArray* dilation, bool ceilMode, aclTensor* out,
           aclTensor* indices),
          MaxPool(2)),
      ROW(MaxPool3dWithArgmax,
          (const aclTensor* self, const aclIntArray* kernelSize, const aclIntArray* stride,
           const aclIntArray* padding, const aclIntArray* dilation, bool ceilMode, aclTensor* out,
           aclTensor* indices),
          MaxPool(3)),
      ROW(MaxPool2dWithMask,
          (const aclTensor* self, const aclIntArray* kernelSize, const aclIntArray* stride,
           const aclIntArray* padding, const aclIntArray* dilation, bool ceilMode, aclTensor* out,
           aclTensor* indices),
          MaxPool(2, /*has_mask=*/true)),
      ROW(MaxPool2dWithIndicesBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclTensor* indices,
           const aclIntArray* kernelSize, const aclIntArray* stride, const aclIntArray* padding,
           const aclIntArray* dilation, bool ceilMode, aclTensor* gradInput),
          MaxPoolBackward(2)),
      ROW(MaxPool3dWithArgmaxBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclTensor* indices,
           const aclIntArray* kernelSize, const aclIntArray* stride, const aclIntArray* padding,
           const aclIntArray* dilation, bool ceilMode, aclTensor* gradInput),
          MaxPoolBackward(3)),
      ROW(MaxPool2dWithMaskBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclTensor* indices,
           const aclIntArray* kernelSize, const aclIntArray* stride, const aclIntArray* padding,
           const aclIntArray* dilation, bool ceilMode, aclTensor* gradInput),
          MaxPoolBackward(2, /*has_mask=*/true)),
      ROW(AdaptiveMaxPool2d,
          (const aclTensor* self, const aclIntArray* outputSize, aclTensor* outputOut, aclTensor* indicesOut),
          AdaptiveMax(2)),
      ROW(AdaptiveMaxPool2dBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclTensor* indices,
           aclTensor* gradInput),
          AdaptiveBackward(2, true)),
      ROW(AdaptiveAvgPool2d, (const aclTensor* self, const aclIntArray* outputSize, aclTensor* out),
          AdaptiveMean(2)),
      ROW(AdaptiveAvgPool2dBackward, (const aclTensor* gradOutput, const aclTensor* self, aclTensor* out),
          AdaptiveBackward(2, false)),
      ROW(MaxUnpool2d,
          (const aclTensor* self, const aclTensor* indices, const aclIntArray* outputSize, aclTensor* out),
          Unpool(2)),
      ROW(AvgPool2dBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclIntArray* kernelSize,
           const aclIntArray* stride, const aclIntArray* padding, bool ceilMode, bool countIncludePad,
           int64_t divisorOverride, int8_t cubeMathType, aclTensor* gradInput),
          MeanBackward(2)),
      ROW(AdaptiveMaxPool3d,
          (const aclTensor* self, const aclIntArray* outputSize, aclTensor* outputOut, aclTensor* indicesOut),
          AdaptiveMax(3)),
      ROW(AdaptiveMaxPool3dBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclTensor* indices,
           aclTensor* gradInput),
          AdaptiveBackward(3, true)),
      ROW(AdaptiveAvgPool3d, (const aclTensor* self, const aclIntArray* outputSize, aclTensor* out),
          AdaptiveMean(3)),
      ROW(AdaptiveAvgPool3dBackward, (const aclTensor* gradOutput, const aclTensor* self, aclTensor* out),
          AdaptiveBackward(3, false)),
      ROW(MaxUnpool3d,
          (const aclTensor* self, const aclTensor* indices, const aclIntArray* outputSize,
           const aclIntArray* stride, const aclIntArray* padding, aclTensor* outRef),
          Unpool(3)),
      ROW(AvgPool3dBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclIntArray* kernelSize,
           const aclIntArray* stride, const aclIntArray* padding, bool ceilMode, bool countIncludePad,
           int64_t divisorOverride, aclTensor* output),
          MeanBackward(3)),
      ROW(AvgPool3d,
          (const aclTensor* self, const aclIntArray* kernelSize, const aclIntArray* stride,
           const aclIntArray* padding, bool ceilMode, bool countIncludePad, int64_t divisorOverride,
           aclTensor* out),
          Composed(DrawMean3d, Mean3d)),
  };
}

}  // namespace foothill::test
