#include <algorithm>

#include "aclnnop/aclnn_avgpool2d.h"
#include "aclnnop/aclnn_max_pool.h"
#include "aclnnop/aclnn_upsample_nearest_2d.h"
#include "ops/table/estimate.h"

namespace foothill::test {
namespace {

struct Pooling {
  static Pooling Drawn(Random& random, const Trial& trial, bool pads_each_side) {
    const auto vary = [&](int64_t low, int64_t high) {
      return trial.mixed ? random.Between(low, high) : low;
    };
    Pooling pooling = {ImageShape(trial, 3, 4, 2), {}, {}, Shape(4), vary(0, 1) == 1};
    for (size_t i = 0; i < 2; ++i) {
      const int64_t length = pooling.Length(i);
      const int64_t taps = trial.mixed ? random.LogBetween(1, length + 1) : 2;
      pooling.taps.push_back(taps);
      pooling.strides.push_back(trial.mixed ? random.Between(1, 4) : 2);
      const int64_t least = taps > length ? 1 : 0;
      pooling.pads[i] = vary(least, pads_each_side ? taps - 1 : taps / 2);
      pooling.pads[2 + i] = pads_each_side ? vary(0, taps - 1) : pooling.pads[i];
    }
    return pooling;
  }

  int64_t Length(size_t i) const { return image[image.size() - 2 + i]; }

  Shape OutShape() const {
    Shape shape = image;
    for (size_t i = 0; i < 2; ++i) {
      const int64_t slack = Length(i) + pads[i] + pads[2 + i] - taps[i];
      int64_t count = (slack + (rounds_up ? strides[i] - 1 : 0)) / strides[i] + 1;
      if (rounds_up && (count - 1) * strides[i] >= Length(i) + pads[i]) --count;
      shape[shape.size() - 2 + i] = count;
    }
    return shape;
  }

  // The elements in an output's window, and how many taps it has in the padded image.
  std::pair<Shape, int64_t> Window(int64_t output, const Shape& out) const {
    const int64_t top = output / out.back() % out.rbegin()[1] * strides[0] - pads[0];
    const int64_t left = output % out.back() * strides[1] - pads[1];
    const int64_t plane = output / out.back() / out.rbegin()[1];
    std::pair<Shape, int64_t> window;
    for (int64_t y = top; y < std::min(top + taps[0], Length(0) + pads[2]); ++y) {
      for (int64_t x = left; x < std::min(left + taps[1], Length(1) + pads[3]); ++x, ++window.second) {
        if (0 <= y && y < Length(0) && 0 <= x && x < Length(1))
          window.first.push_back((plane * Length(0) + y) * Length(1) + x);
      }
    }
    return window;
  }

  Shape image;
  Shape taps;
  Shape strides;
  Shape pads;  // Top, left, bottom and right.
  bool rounds_up;
};

Types MaxPoolTypes() {
  Types types = NumberTypes();
  std::erase(types, ACL_UINT64);
  return types;
}

Values DrawMaxPool(const Row& /*row*/, Random& random, const Trial& trial) {
  const Pooling pooling = Pooling::Drawn(random, trial, /*pads_each_side=*/true);
  return {In(Self(random, trial, pooling.image), MaxPoolTypes()),
          pooling.taps,
          pooling.strides,
          0,
          pooling.pads,
          Shape{1, 1},
          pooling.rounds_up,
          Out(trial.out_type.value_or(trial.type), pooling.OutShape())};
}

std::vector<Expected> ExpectMaxPool(const Row& /*row*/, const Values& arguments) {
  const HostTensor& self = arguments[0].tensor();
  const Pooling pooling = {self.shape(), arguments[1].ints, arguments[2].ints, arguments[4].ints,
                           arguments[6].integer != 0};
  const std::vector<Real> x = RealsOf(self);
  HostTensor largest(self.type(), pooling.OutShape());
  for (int64_t i = 0; i < largest.size(); ++i) {
    const Shape members = pooling.Window(i, largest.shape()).first;
    largest.Assign(i, self, *std::ranges::max_element(members, [&](int64_t a, int64_t b) {
                     return x[a] < x[b] || std::isnan(x[b]);
                   }));
  }
  // Bounds do not tell 0 from -0, of which either may win.
  return {self.info().IsIntegral() ? Expected{largest} : Expected{largest, largest}};
}

Values DrawAveragePool(const Row& /*row*/, Random& random, const Trial& trial) {
  const Pooling pooling = Pooling::Drawn(random, trial, /*pads_each_side=*/false);
  const int64_t divisor = trial.mixed && random.OneIn(3) ? random.Between(-3, 5) : 0;
  return {In(Self(random, trial, pooling.image), kFloatingTypes),
          pooling.taps,
          pooling.strides,
          Shape{pooling.pads[0], pooling.pads[1]},
          pooling.rounds_up,
          random.OneIn(2),
          divisor,
          0,
          Out(trial.out_type.value_or(trial.type), pooling.OutShape(), kFloatingTypes)};
}

std::vector<Expected> ExpectAveragePool(const Row& /*row*/, const Values& arguments) {
  const Shape& pads = arguments[3].ints;
  const Pooling pooling = {arguments[0].tensor().shape(),
                           arguments[1].ints,
                           arguments[2].ints,
                           {pads[0], pads[1], pads[0], pads[1]},
                           arguments[4].integer != 0};
  const std::vector<Real> x = RealsOf(arguments[0].tensor());
  const Shape shape = pooling.OutShape();
  Estimate estimate(shape);
  for (int64_t i = 0; i < Count(shape); ++i) {
    const auto [members, with_padding] = pooling.Window(i, shape);
    Sum sum;
    for (const int64_t member : members) sum.Add(x[member]);
    const Real divisor = arguments[6].integer != 0   ? arguments[6].integer
                         : arguments[5].integer != 0 ? with_padding
                                                     : sum.count;
    estimate.Set(i, sum.total / divisor,
                 sum.magnitude > DBL_MAX / 2
                     ? INFINITY
                     : (sum.count + 2) * DBL_EPSILON * sum.magnitude / std::fabs(divisor) + DBL_TRUE_MIN);
  }
  return {estimate};
}

Values DrawUpsample(const Row& /*row*/, Random& random, const Trial& trial) {
  const Shape shape = ImageShape(trial, 4, 4, 2);
  const Shape size = {trial.mixed ? random.Between(1, 3 * shape[2]) : 2 * shape[2],
                      trial.mixed ? random.Between(1, 3 * shape[3]) : shape[3] + 30};
  Values values = {In(Self(random, trial, shape), {}), size,
                   Out(trial.type, {shape[0], shape[1], size[0], size[1]}, {})};
  values[0].quirks.refuses_nhwc = values[2].quirks.refuses_nhwc = true;
  return values;
}

std::vector<Expected> ExpectUpsample(const Row& /*row*/, const Values& arguments) {
  const HostTensor& self = arguments[0].tensor();
  const Shape& shape = arguments[2].tensor().shape();
  return {{Rearranged(self, shape, [&](Shape& position) {
    for (const size_t d : {2, 3}) position[d] = position[d] * self.shape()[d] / shape[d];
    return true;
  })}};
}

}  // namespace

std::vector<Row> PoolingRows() {
  return {
      ROW(MaxPool,
          (const aclTensor* self, const aclIntArray* kernelShape, const aclIntArray* strides, int64_t autoPad,
           const aclIntArray* pads, const aclIntArray* dilations, int64_t ceilMode, aclTensor* out),
          {.types = MaxPoolTypes(), .draw = DrawMaxPool, .expect = ExpectMaxPool, .on_cuda = false}),
      ROW(AvgPool2d,
          (const aclTensor* self, const aclIntArray* kernelSize, const aclIntArray* strides,
           const aclIntArray* paddings, bool ceilMode, bool countIncludePad, int64_t divisorOverride,
           int8_t cubeMathType, aclTensor* out),
          {.types = kFloatingTypes,
           .out_types = kFloatingTypes,
           .draw = DrawAveragePool,
           .expect = ExpectAveragePool,
           .on_cuda = false}),
      ROW(UpsampleNearest2d, (const aclTensor* self, const aclIntArray* outputSize, aclTensor* out),
          {.types = NumericTypes(),
           .out_types = {},
           .draw = DrawUpsample,
           .expect = ExpectUpsample,
           .on_cuda = false}),
  };
}

}  // namespace foothill::test
