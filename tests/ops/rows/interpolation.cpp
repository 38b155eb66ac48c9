#include <algorithm>
#include <complex>
#include "aclnnop/aclnn_affine_grid.h"
#include "aclnnop/aclnn_grid_sampler2d.h"
#include "aclnnop/aclnn_grid_sampler2d_backward.h"
#include "aclnnop/aclnn_grid_sampler3d.h"
#include "aclnnop/aclnn_grid_sampler3d_backward.h"
#include "aclnnop/aclnn_upsample_bicubic2d_aa.h"
#include "aclnnop/aclnn_upsample_bicubic2d_aa_grad.h"
#include "aclnnop/aclnn_upsample_bicubic_2d.h"
#include "aclnnop/aclnn_upsample_bicubic_2d_backward.h"
#include "aclnnop/aclnn_upsample_bilinear2d_aa.h"
#include "aclnnop/aclnn_upsample_bilinear2d_aa_backward.h"
#include "aclnnop/aclnn_upsample_bilinear_2d.h"
#include "aclnnop/aclnn_upsample_bilinear_2d_backward.h"
#include "aclnnop/aclnn_upsample_bilinear_2d_backward_v2.h"
#include "aclnnop/aclnn_upsample_linear_1d.h"
#include "aclnnop/aclnn_upsample_linear_1d_backward.h"
#include "aclnnop/aclnn_upsample_nearest_1d.h"
#include "aclnnop/aclnn_upsample_nearest_1d_backward.h"
#include "aclnnop/aclnn_upsample_nearest_1d_v2.h"
#include "aclnnop/aclnn_upsample_nearest_2d_backward.h"
#include "aclnnop/aclnn_upsample_nearest_2d_v2.h"
#include "aclnnop/aclnn_upsample_nearest_3d.h"
#include "aclnnop/aclnn_upsample_nearest_3d_backward.h"
#include "aclnnop/aclnn_upsample_nearest_exact1d.h"
#include "aclnnop/aclnn_upsample_nearest_exact1d_backward.h"
#include "aclnnop/aclnn_upsample_nearest_exact2d.h"
#include "aclnnop/aclnn_upsample_nearest_exact2d_backward.h"
#include "aclnnop/aclnn_upsample_nearest_exact3d.h"
#include "aclnnop/aclnn_upsample_nearest_exact3d_backward.h"
#include "aclnnop/aclnn_upsample_trilinear_3d.h"
#include "aclnnop/aclnn_upsample_trilinear_3d_backward.h"
#include "ops/table/axis_map.h"
#include "ops/table/composed.h"
#include "ops/table/families.h"

namespace foothill::test {
namespace {

enum Filter { kNearest, kNearestExact, kLinear, kCubic, kSmoothLinear, kSmoothCubic };

// Keys's, at a distance that is not negative.
template <class T>
T Cubic(T x, Real a) {
  if (std::real(x) >= 2) return 0;
  return std::real(x) < 1 ? ((a + 2) * x - (a + 3)) * x * x + 1.0L : a * (((x - 5.0L) * x + 8.0L) * x - 4.0L);
}

AxisMap Interpolation(Filter filter, int64_t sources, int64_t targets, bool aligns, Real scale) {
  const Real step = aligns ? (sources - 1) / std::max<Real>(targets - 1, 1) * (targets > 1 ? 1 : 0)
                    : scale > 0 && (filter != kLinear || sources != targets)
                        ? 1 / scale
                        : static_cast<Real>(sources) / targets;
  const bool smooths = filter >= kSmoothLinear;
  const Real width = smooths ? std::max(step, 1.0L) : 1;
  AxisMap map{sources, targets};
  for (int64_t i = 0; i < targets; ++i) {
    if (filter <= kNearestExact) {
      const float place =
          (static_cast<float>(i) + (filter == kNearest ? 0 : 0.5F)) * static_cast<float>(step);
      map.terms.push_back({i, std::min<int64_t>(place, sources - 1), 1});
      continue;
    }
    const Real centre = aligns && !smooths ? i * step : (i + 0.5L) * step - 0.5L;
    const size_t first = map.terms.size();
    Approx total;
    for (auto j = static_cast<int64_t>(std::floor(centre - 2 * width)); j <= centre + 2 * width; ++j) {
      if (smooths && (j < 0 || j >= sources)) continue;
      const Real distance = std::fabs(j - centre) / width;
      const Real weight = filter == kLinear || filter == kSmoothLinear
                              ? std::max(1 - distance, 0.0L)
                              : Cubic(distance, smooths ? -0.5 : -0.75);
      map.terms.push_back({i, std::clamp<int64_t>(j, 0, sources - 1),
                           Approx::Rounded(weight, 2 + std::fabs(centre) / width)});
      total = total + map.terms.back().weight;
    }
    for (size_t k = first; smooths && k < map.terms.size(); ++k)
      map.terms[k].weight = map.terms[k].weight / total;
  }
  return map;
}

struct Resizing {
  // self, outputSize, alignCorners unless it is nearest, the scales, and the output.
  Values Draw(Drawing& d) const {
    const Shape shape = ImageShape(d.trial, 2 + axes, 2 + axes, axes);
    Shape size;
    Values scales;
    for (size_t axis = 2; axis < shape.size(); ++axis) {
      const Real scale = d.Choose({1.25, 0.375, 0.5, 1, 2});
      size.push_back(std::max<int64_t>(shape[axis] * scale, 1));
      scales.emplace_back(d.Flag() && shape[axis] * scale >= 1 ? scale : 0);
    }
    Values values = {d.Input(shape), size};
    if (filter > kNearestExact) values.emplace_back(d.Flag());
    if (has_scales) values.insert(values.end(), scales.begin(), scales.end());
    values.push_back(d.Result());
    return values;
  }

  // `options` is the place of the argument after the sizes.
  AxisMaps Maps(const Shape& image, const Values& a, size_t options) const {
    const bool aligns = filter > kNearestExact && a[options++].integer != 0;
    AxisMaps maps;
    for (size_t i = 0; i < axes; ++i)
      maps.push_back(
          Interpolation(filter, image[2 + i], a[1].ints[i], aligns, has_scales ? a[options + i].number : 0));
    return maps;
  }

  Behaviour Forward() const {
    return Composed([*this](Drawing& d) { return Draw(d); },
                    [*this](const Values& a) -> Fields { return {Mapped(a[0], Maps(ShapeOf(a[0]), a, 2))}; });
  }

  Behaviour Backward() const {
    const auto draw = [*this](Drawing& d) {
      Values a = Draw(d);
      const Shape image = ShapeOf(a[0]);
      a[0] = d.Input(MappedShape(image, Maps(image, a, 2)));
      a.insert(a.begin() + 2, image);
      return a;
    };
    return Composed(draw,
                    [*this](const Values& a) -> Fields { return {MappedBack(a[0], Maps(a[2].ints, a, 3))}; });
  }

  Filter filter;
  size_t axes;
  bool has_scales = true;
};

Behaviour Resize(Filter filter, size_t axes, bool has_scales = true) {
  return Resizing{filter, axes, has_scales}.Forward();
}
Behaviour ResizeBack(Filter filter, size_t axes) { return Resizing{filter, axes}.Backward(); }

// A coordinate whose imaginary part is a tiny step, so that a result's imaginary part gives its slope.
using Stepped = std::complex<Real>;
constexpr Real kStep = 0x1p-100L;

struct GridAxis {
  Stepped Padded(Stepped x) const {
    const Real low = aligns ? 0 : -0.5;
    const Real span = length - 1 - 2 * low;
    if (padding == 2 && span > 0) {
      x -= low + 2 * span * std::floor((x.real() - low) / (2 * span));
      x = low + (x.real() > span ? 2 * span - x : x);
    }
    return padding == 0 ? x : x.real() <= 0 ? 0 : x.real() >= length - 1 ? Stepped(length - 1) : x;
  }

  // The positions that a point reads, which may be outside the image, and their weights.
  std::vector<std::pair<int64_t, Stepped>> Taps(Stepped point, int64_t mode) const {
    Stepped x =
        aligns ? (point + 1.0L) / 2.0L * Real(length - 1) : ((point + 1.0L) * Real(length) - 1.0L) / 2.0L;
    if (mode != 2) x = Padded(x);
    if (mode == 1) return {{std::llrint(x.real()), 1}};
    const Real below = std::floor(x.real());
    if (mode == 0) return {{below, below + 1 - x}, {below + 1, x - below}};
    std::vector<std::pair<int64_t, Stepped>> taps;
    for (int i = -1; i <= 2; ++i)
      taps.emplace_back(Padded(below + i).real(), Cubic(i <= 0 ? x - (below + i) : below + i - x, -0.75));
    return taps;
  }

  int64_t length;
  int64_t padding;
  bool aligns;
};

// No point is at a kink or a tie, since each is an odd multiple of 1 / 128 and the images are smaller than
// that.
Values DrawSampling(Drawing& d, int64_t axes) {
  Shape image = ImageShape(d.trial, 2 + axes, 2 + axes, axes);
  Shape points = {image[0]};
  for (int64_t axis = 2; axis < 2 + axes; ++axis) {
    image[axis] = std::min<int64_t>(image[axis], 40);
    points.push_back(d.Vary(2, 4));
  }
  points.push_back(axes);
  Value grid = d.Input(points);
  for (int64_t i = 0; i < Count(points); ++i)
    grid.tensors[0].Set(i, (2 * d.random.Between(-128, 127) + 1) / 128.0L);
  return {d.Input(image), grid, d.Vary(0, axes == 2 ? 2 : 1), d.Vary(0, 2), d.Flag()};
}

Shape SampledShape(const Values& a) {
  Shape shape = ShapeOf(a[0]);
  std::copy(ShapeOf(a[1]).begin() + 1, ShapeOf(a[1]).end() - 1, shape.begin() + 2);
  return shape;
}

// Calls visit(place in the result, place in the image, place of its point's x in the grid, weight).
// Coordinate `stepped` has the step.
void ForEachSample(const Values& a, int64_t stepped,
                   const std::function<void(int64_t, int64_t, int64_t, Stepped)>& visit) {
  const Shape& image = ShapeOf(a[0]);
  const Field grid(a[1]);
  const int64_t axes = grid.shape().back();
  const Shape shape = SampledShape(a);
  const int64_t area = Count({shape.begin() + 2, shape.end()});
  for (int64_t i = 0; i < Count(shape); ++i) {
    const int64_t point = (i / area / shape[1] * area + i % area) * axes;
    const std::function<void(int64_t, int64_t, Stepped)> walk = [&](int64_t axis, int64_t place,
                                                                    Stepped weight) {
      if (axis == axes) return visit(i, place, point, weight);
      const int64_t coordinate = axes - 1 - axis;
      const GridAxis along{image[2 + axis], a[3].integer, a[4].integer != 0};
      for (const auto& [j, factor] :
           along.Taps({grid[point + coordinate].value, coordinate == stepped ? kStep : 0}, a[2].integer)) {
        if (0 <= j && j < along.length) walk(axis + 1, place * along.length + j, weight * factor);
      }
    };
    walk(0, i / area, 1);
  }
}

Behaviour Sampling(int64_t axes) {
  const auto draw = [=](Drawing& d) {
    Values values = DrawSampling(d, axes);
    values.push_back(d.Result());
    return values;
  };
  return Composed(draw, [](const Values& a) -> Fields {
    const Field image(a[0]);
    Field out(SampledShape(a));
    ForEachSample(a, -1, [&](int64_t i, int64_t j, int64_t /*point*/, Stepped weight) {
      out[i] = out[i] + image[j] * Approx::Rounded(weight.real(), 2);
    });
    return {out};
  });
}

Behaviour SamplingBackward(int64_t axes) {
  const auto draw = [=](Drawing& d) {
    Values values = DrawSampling(d, axes);
    const Shape mask = d.OutputMask(2);
    values.insert(values.begin(), d.Input(SampledShape(values)));
    values.insert(values.end(), {mask, Drawing::If(true, d.Result()), Drawing::If(mask[1] != 0, d.Result())});
    return values;
  };
  return Composed(draw, [=](const Values& a) -> Fields {
    const Field gradient(a[0]);
    const Field image(a[1]);
    Field of_image(image.shape());
    Field of_grid(ShapeOf(a[2]));
    for (int64_t k = 0; k < axes; ++k) {
      ForEachSample({a.begin() + 1, a.end()}, k, [&](int64_t i, int64_t j, int64_t point, Stepped weight) {
        if (k == 0) of_image[j] = of_image[j] + gradient[i] * Approx::Rounded(weight.real(), 2);
        of_grid[point + k] =
            of_grid[point + k] +
            gradient[i] * image[j] * Approx::Rounded(weight.imag() / kStep, image.shape().rbegin()[k]);
      });
    }
    return {of_image, of_grid};
  });
}

Values DrawAffineGrid(Drawing& d) {
  const Shape size = WithRank(d.shape(), 4, 5);
  return {d.Input({size[0], std::ssize(size) - 2, std::ssize(size) - 1}), size, d.Flag(), d.Result()};
}

Fields AffineGrid(const Values& a) {
  const Field theta(a[0]);
  const int64_t axes = theta.shape()[1];
  Shape shape = a[1].ints;
  shape.erase(shape.begin() + 1);
  shape.push_back(axes);
  Field grid(shape);
  for (int64_t i = 0; i < grid.size(); ++i) {
    const Shape at = PositionOf(i, shape);
    const int64_t row = (at[0] * axes + at.back()) * (axes + 1);
    grid[i] = theta[row + axes];
    for (int64_t k = 0; k < axes; ++k) {
      const Real n = shape[axes - k];
      const Real place = n == 1              ? 0
                         : a[2].integer != 0 ? 2 * at[axes - k] / (n - 1) - 1
                                             : (2 * at[axes - k] + 1) / n - 1;
      grid[i] = grid[i] + theta[row + k] * Approx::Rounded(place, 0);
    }
  }
  return {grid};
}

}  // namespace

std::vector<Row> InterpolationRows() {
  return {
      ROW(UpsampleNearest1d, (const aclTensor* self, const aclIntArray* outputSize, aclTensor* out),
          Resize(kNearest, 1, /*has_scales=*/false)),
      ROW(UpsampleBicubic2d,
          (const aclTensor* self, const aclIntArray* outputSize, bool alignCorners, double scalesH,
           double scalesW, aclTensor* out),
          Resize(kCubic, 2)),
      ROW(UpsampleBicubic2dAA,
          (const aclTensor* x, const aclIntArray* outputSize, bool alignCorners, double scalesH,
           double scalesW, aclTensor* out),
          Resize(kSmoothCubic, 2)),
      ROW(UpsampleBicubic2dAAGrad,
          (const aclTensor* gradOutput, const aclIntArray* outputSize, const aclIntArray* inputSize,
           bool alignCorners, double scalesH, double scalesW, aclTensor* out),
          ResizeBack(kSmoothCubic, 2)),
      ROW(UpsampleBicubic2dBackward,
          (const aclTensor* gradOut, const aclIntArray* outputSize, const aclIntArray* inputSize,
           bool alignCorners, double scalesH, double scalesW, aclTensor* gradInput),
          ResizeBack(kCubic, 2)),
      ROW(UpsampleBilinear2d,
          (const aclTensor* self, const aclIntArray* outputSize, bool alignCorners, double scalesH,
           double scalesW, aclTensor* out),
          Resize(kLinear, 2)),
      ROW(UpsampleBilinear2dAA,
          (const aclTensor* input, const aclIntArray* outputSize, bool alignCorners, double scalesH,
           double scalesW, aclTensor* out),
          Resize(kSmoothLinear, 2)),
      ROW(UpsampleBilinear2dAABackward,
          (const aclTensor* gradOutput, const aclIntArray* outputSize, const aclIntArray* inputSize,
           bool alignCorners, double scalesH, double scalesW, aclTensor* out),
          ResizeBack(kSmoothLinear, 2)),
      ROW(UpsampleBilinear2dBackward,
          (const aclTensor* gradOut, const aclIntArray* outputSize, const aclIntArray* inputSize,
           bool alignCorners, double scalesH, double scalesW, aclTensor* out),
          ResizeBack(kLinear, 2)),
      ROW(UpsampleBilinear2dBackwardV2,
          (const aclTensor* gradOut, const aclIntArray* outputSize, const aclIntArray* inputSize,
           bool alignCorners, double scalesH, double scalesW, aclTensor* out),
          ResizeBack(kLinear, 2)),
      ROW(UpsampleLinear1d,
          (const aclTensor* self, const aclIntArray* outputSize, bool alignCorners, double scale,
           aclTensor* out),
          Resize(kLinear, 1)),
      ROW(UpsampleLinear1dBackward,
          (const aclTensor* gradOut, const aclIntArray* outputSize, const aclIntArray* inputSize,
           bool alignCorners, double scales, aclTensor* out),
          ResizeBack(kLinear, 1)),
      ROW(UpsampleNearest1dBackward,
          (const aclTensor* gradOut, const aclIntArray* outputSize, const aclIntArray* inputSize,
           double scales, aclTensor* out),
          ResizeBack(kNearest, 1)),
      ROW(UpsampleNearest1dV2,
          (const aclTensor* self, const aclIntArray* outputSize, float scaleL, aclTensor* out),
          Resize(kNearest, 1)),
      ROW(UpsampleNearest2dBackward,
          (const aclTensor* gradOut, const aclIntArray* outputSize, const aclIntArray* inputSize,
           double scalesH, double scalesW, aclTensor* gradInput),
          ResizeBack(kNearest, 2)),
      ROW(UpsampleNearest2dV2,
          (const aclTensor* self, const aclIntArray* outputSize, float scalesH, float scalesW,
           aclTensor* out),
          Resize(kNearest, 2)),
      ROW(UpsampleNearest3d,
          (const aclTensor* self, const aclIntArray* outputSize, double scalesD, double scalesH,
           double scalesW, aclTensor* out),
          Resize(kNearest, 3)),
      ROW(UpsampleNearest3dBackward,
          (const aclTensor* gradOut, const aclIntArray* outputSize, const aclIntArray* inputSize,
           double scalesD, double scalesH, double scalesW, aclTensor* gradInput),
          ResizeBack(kNearest, 3)),
      ROW(UpsampleNearestExact1d,
          (const aclTensor* self, const aclIntArray* outputSize, double scales, aclTensor* out),
          Resize(kNearestExact, 1)),
      ROW(UpsampleNearestExact1dBackward,
          (const aclTensor* gradOutput, const aclIntArray* outputSize, const aclIntArray* inputSize,
           double scales, aclTensor* out),
          ResizeBack(kNearestExact, 1)),
      ROW(UpsampleNearestExact2d,
          (const aclTensor* self, const aclIntArray* outputSize, double scalesH, double scalesW,
           aclTensor* out),
          Resize(kNearestExact, 2)),
      ROW(UpsampleNearestExact2dBackward,
          (const aclTensor* gradOutput, const aclIntArray* outputSize, const aclIntArray* inputSize,
           double scalesH, double scalesW, aclTensor* out),
          ResizeBack(kNearestExact, 2)),
      ROW(UpsampleNearestExact3d,
          (const aclTensor* self, const aclIntArray* outputSize, double scalesD, double scalesH,
           double scalesW, aclTensor* out),
          Resize(kNearestExact, 3)),
      ROW(UpsampleNearestExact3dBackward,
          (const aclTensor* gradOut, const aclIntArray* outputSize, const aclIntArray* inputSize,
           double scalesD, double scalesH, double scalesW, aclTensor* gradInput),
          ResizeBack(kNearestExact, 3)),
      ROW(UpsampleTrilinear3d,
          (const aclTensor* self, const aclIntArray* outputSize, bool alignCorners, double scalesD,
           double scalesH, double scalesW, aclTensor* out),
          Resize(kLinear, 3)),
      ROW(UpsampleTrilinear3dBackward,
          (const aclTensor* gradOut, const aclIntArray* outputSize, const aclIntArray* inputSize,
           bool alignCorners, double scalesD, double scalesH, double scalesW, aclTensor* gradInput),
          ResizeBack(kLinear, 3)),
      ROW(GridSampler2D,
          (const aclTensor* input, const aclTensor* grid, int64_t interpolationMode, int64_t paddingMode,
           bool alignCorners, aclTensor* out),
          Sampling(2)),
      ROW(GridSampler2DBackward,
          (const aclTensor* gradOutput, const aclTensor* input, const aclTensor* grid,
           int64_t interpolationMode, int64_t paddingMode, bool alignCorners, const aclBoolArray* outputMask,
           aclTensor* inputGrad, aclTensor* gridGrad),
          SamplingBackward(2)),
      ROW(GridSampler3D,
          (const aclTensor* input, const aclTensor* grid, int64_t interpolationMode, int64_t paddingMode,
           bool alignCorners, aclTensor* out),
          Sampling(3)),
      ROW(GridSampler3DBackward,
          (const aclTensor* gradOutput, const aclTensor* input, const aclTensor* grid,
           int64_t interpolationMode, int64_t paddingMode, bool alignCorners, const aclBoolArray* outputMask,
           aclTensor* inputGrad, aclTensor* gridGrad),
          SamplingBackward(3)),
      ROW(AffineGrid, (const aclTensor* theta, const aclIntArray* size, bool alignCorners, aclTensor* out),
          Composed(DrawAffineGrid, AffineGrid)),
  };
}

}  // namespace foothill::test
