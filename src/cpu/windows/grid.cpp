// A point's weight on a pixel is a product of one factor for each axis, and so is that weight's slope.
#include <cmath>

#include "cpu/device/thread_pool.h"
#include "cpu/kernels.h"
#include "cpu/windows/cubic.h"

namespace foothill::cpu {
namespace {

using Interpolation = GridSampling::Interpolation;
using Padding = GridSampling::Padding;

// The pixels that a coordinate draws on, along one axis.
class AxisTaps {
 public:
  struct Tap {
    int64_t pixel;
    double weight;
    double slope;  // Of the weight, with respect to the coordinate.
  };

  AxisTaps() : taps_{{0, 1, 0}}, count_(1) {}

  AxisTaps(const GridSampling& sampling, double coordinate, int64_t length)
      : sampling_(&sampling), last_(static_cast<double>(length - 1)) {
    double slope = (sampling.aligns_corners ? last_ : last_ + 1) / 2;
    double place = coordinate * slope + last_ / 2;
    if (sampling.interpolation == Interpolation::kCubic) {
      for (int i = -1; i <= 2; ++i) {
        const double pixel = std::floor(place) + i;
        double ignored = 0;
        Add(Padded(pixel, ignored), CubicFilter().Weight(place - pixel),
            slope * CubicFilter().Slope(place - pixel));
      }
      return;
    }
    place = Padded(place, slope);
    const double below = std::floor(place);
    if (sampling.interpolation == Interpolation::kNearest) {
      Add(std::nearbyint(place), 1, 0);
    } else {
      Add(below, below + 1 - place, -slope);
      Add(below + 1, place - below, slope);
    }
  }

  const Tap* begin() const { return taps_; }
  const Tap* end() const { return taps_ + count_; }

 private:
  // Brings a place into the image, unless the padding is zeros.
  double Padded(double place, double& slope) const {
    if (sampling_->padding == Padding::kZeros) return place;
    const double low = sampling_->aligns_corners ? 0 : -0.5;
    const double span = last_ - 2 * low;
    if (sampling_->padding == Padding::kReflection && span > 0) {
      const double phase = std::fmod(std::abs(place - low), 2 * span);
      if ((place < low) != (phase >= span)) slope = -slope;
      place = low + (phase < span ? phase : 2 * span - phase);
    }
    if (place <= 0 || place >= last_) slope = 0;
    return std::clamp(place, 0.0, last_);
  }

  void Add(double pixel, double weight, double slope) {
    if (pixel >= 0 && pixel <= last_) taps_[count_++] = {static_cast<int64_t>(pixel), weight, slope};
  }

  const GridSampling* sampling_ = nullptr;
  double last_ = 0;
  Tap taps_[4] = {};
  int count_ = 0;
};

int64_t OffsetOf(const PerAxis& strides, std::initializer_list<int64_t> position) {
  int64_t offset = 0;
  for (int axis = 0; const int64_t coordinate : position) offset += coordinate * strides[axis++];
  return offset;
}

// One point of the grid.
template <class T>
struct Point {
  Point(const GridSampling& sampling, const Frame& frame, int64_t index)
      : at(Unravel(index, sampling.grid.shape.Leading(4))) {
    for (int i = 0; i < sampling.grid.shape[4]; ++i) {
      const T coordinate = frame.Data<const T>(sampling.grid)[InGrid(sampling.grid, i)];
      axes[i] = {sampling, coordinate, sampling.image.shape[4 - i]};
    }
  }

  int64_t InGrid(const Strided& grid, int64_t i) const {
    return OffsetOf(grid.strides, {at[0], at[1], at[2], at[3], i});
  }
  int64_t InOutput(const Strided& out, int64_t channel) const {
    return OffsetOf(out.strides, {at[0], channel, at[1], at[2], at[3]});
  }

  template <class Visit>
  void ForEachPixel(const Visit& visit) const {
    for (const AxisTaps::Tap& z : axes[2]) {
      for (const AxisTaps::Tap& y : axes[1]) {
        for (const AxisTaps::Tap& x : axes[0]) visit(x, y, z);
      }
    }
  }

  Shape at;
  AxisTaps axes[3];
};

double Nanoseconds(const GridSampling& sampling) {
  return static_cast<double>(sampling.grid.shape.Leading(4).Count()) *
         (60 + 10 * static_cast<double>(sampling.image.shape[1]));
}

template <class T>
void Sample(const GridKernel& kernel, const Frame& frame) {
  const T* image = frame.Data<const T>(kernel.image);
  const int64_t points = kernel.grid.shape.Leading(4).Count();
  ParallelRanges(points, 16, WorkersFor(Nanoseconds(kernel)), [&](int64_t begin, int64_t end, int) {
    for (int64_t index = begin; index < end; ++index) {
      const Point<T> point(kernel, frame, index);
      for (int64_t channel = 0; channel < kernel.image.shape[1]; ++channel) {
        double sum = 0;
        point.ForEachPixel([&](const auto& x, const auto& y, const auto& z) {
          sum += x.weight * y.weight * z.weight *
                 image[OffsetOf(kernel.image.strides, {point.at[0], channel, z.pixel, y.pixel, x.pixel})];
        });
        frame.Data<T>(kernel.out)[point.InOutput(kernel.out, channel)] = static_cast<T>(sum);
      }
    }
  });
}

// Any two points of a sample may add to one pixel, so threads share the samples.
template <class T>
void Differentiate(const GridGradientKernel& kernel, const Frame& frame) {
  const int64_t points = kernel.grid.shape.With(0, 1).Leading(4).Count();
  ParallelFor(kernel.grid.shape[0], WorkersFor(Nanoseconds(kernel)), [&](int64_t sample, int) {
    for (int64_t index = sample * points; index < (sample + 1) * points; ++index) {
      const Point<T> point(kernel, frame, index);
      double slopes[3] = {};
      for (int64_t channel = 0; channel < kernel.image.shape[1]; ++channel) {
        const double gradient =
            frame.Data<const T>(kernel.gradient)[point.InOutput(kernel.gradient, channel)];
        point.ForEachPixel([&](const auto& x, const auto& y, const auto& z) {
          const auto pixel = [&](const Strided& image) {
            return frame.Data<T>(image) +
                   OffsetOf(image.strides, {sample, channel, z.pixel, y.pixel, x.pixel});
          };
          *pixel(kernel.image_gradient) += static_cast<T>(gradient * x.weight * y.weight * z.weight);
          const double pull = gradient * *pixel(kernel.image);
          slopes[0] += pull * x.slope * y.weight * z.weight;
          slopes[1] += pull * x.weight * y.slope * z.weight;
          slopes[2] += pull * x.weight * y.weight * z.slope;
        });
      }
      for (int i = 0; i < kernel.grid.shape[4]; ++i)
        frame.Data<T>(kernel.grid_gradient)[point.InGrid(kernel.grid_gradient, i)] =
            static_cast<T>(slopes[i]);
    }
  });
}

}  // namespace

Needs NeedsOf(const GridKernel& kernel) { return {.nanoseconds = Nanoseconds(kernel)}; }

void Run(const GridKernel& kernel, const Frame& frame) {
  kernel.image.dtype == DType::kFloat ? Sample<float>(kernel, frame) : Sample<double>(kernel, frame);
}

Needs NeedsOf(const GridGradientKernel& kernel) { return {.nanoseconds = 3 * Nanoseconds(kernel)}; }

void Run(const GridGradientKernel& kernel, const Frame& frame) {
  kernel.image.dtype == DType::kFloat ? Differentiate<float>(kernel, frame)
                                      : Differentiate<double>(kernel, frame);
}

}  // namespace foothill::cpu
