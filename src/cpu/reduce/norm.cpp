// One pass finds a row's statistics in double, and a second scales it.
#include <cmath>

#include "core/layout.h"
#include "cpu/device/simd.h"
#include "cpu/kernels.h"
#include "cpu/loops/blocks.h"
#include "cpu/loops/shares.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/reduce/norm.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

enum Walked { kOut, kX, kWeight, kBias, kMean, kRstd, kOperands };

// Of the distances from a row's first element. From there, a variance cannot cancel more than the row is
// long.
struct Moments {
  double sum = 0;
  double squares = 0;
};

template <bool kCentres>
HWY_NOINLINE void AddMoments(const float* x, int64_t count, double origin, Moments& moments) {
  namespace hn = hwy::HWY_NAMESPACE;
  constexpr int kWays = 4;
  const hn::ScalableTag<double> d;
  const auto lanes = static_cast<int64_t>(hn::Lanes(d));
  hn::Vec<decltype(d)> sums[kWays];
  hn::Vec<decltype(d)> squares[kWays];
  for (int way = 0; way < kWays; ++way) sums[way] = squares[way] = hn::Zero(d);
  int64_t i = 0;
  for (; i + kWays * lanes <= count; i += kWays * lanes) {
#pragma GCC unroll 4
    for (int way = 0; way < kWays; ++way) {
      auto distance = hn::PromoteTo(d, hn::LoadU(hn::Rebind<float, decltype(d)>(), x + i + way * lanes));
      if (kCentres) distance = hn::Sub(distance, hn::Set(d, origin));
      if (kCentres) sums[way] = hn::Add(sums[way], distance);
      squares[way] = hn::MulAdd(distance, distance, squares[way]);
    }
  }
  const auto total = [&](const auto& ways) HWY_ATTR {
    return hn::GetLane(hn::SumOfLanes(d, hn::Add(hn::Add(ways[0], ways[1]), hn::Add(ways[2], ways[3]))));
  };
  Moments more = {kCentres ? total(sums) : 0, total(squares)};
  for (; i < count; ++i) {
    const double distance = x[i] - origin;
    more = {more.sum + distance, more.squares + distance * distance};
  }
  moments = {moments.sum + more.sum, moments.squares + more.squares};
}

// The weight and the bias may be null. `out` may be `x`.
template <class Real>
HWY_NOINLINE void Scale(const float* x, const float* weight, const float* bias, int64_t count, double mean,
                        double rstd, float* out) {
  // In two parts, so that a mean far above the deviation loses nothing.
  const auto coarse = static_cast<Real>(mean);
  const auto fine = static_cast<Real>(mean - coarse);
  const auto factor = static_cast<Real>(rstd);
  for (int64_t i = 0; i < count; ++i) {
    auto y = static_cast<float>((x[i] - coarse - fine) * factor);
    if (weight != nullptr) y *= weight[i];
    if (bias != nullptr) y += bias[i];
    out[i] = y;
  }
}

class Rows {
 public:
  Rows(const NormKernel& kernel, const Frame& frame)
      : kernel_(kernel),
        frame_(frame),
        x_(frame.Data(kernel.x), kernel.x.dtype, DType::kFloat),
        out_(frame.Data(kernel.out), kernel.out.dtype, DType::kFloat, Stores::kCached) {
    if (kernel.weight) weight_.emplace(frame.Data(*kernel.weight), kernel.weight->dtype, DType::kFloat);
    if (kernel.bias) bias_.emplace(frame.Data(*kernel.bias), kernel.bias->dtype, DType::kFloat);
    const auto view = [&](const std::optional<Strided>& operand) {
      return operand ? operand->As(kernel.shape) : View();
    };
    const View views[] = {view(kernel.out),  view(kernel.x),    view(kernel.weight),
                          view(kernel.bias), view(kernel.mean), view(kernel.rstd)};
    std::array<const View*, kOperands> all;
    for (int operand = 0; operand < kOperands; ++operand) all[operand] = &views[operand];
    const AxisMask outer = (AxisMask{1} << kernel.first_axis) - 1;
    starts_ = MakeNest(kernel.shape, all, Order::kMemory, ~outer);
    row_ = MakeNest(kernel.shape, all, Order::kMemory, outer);
  }

  void NormaliseAll(int workers) const {
    ParallelShares(starts_.count, 1, workers, [&](int64_t begin, int64_t end, int) {
      Inputs inputs;
      ForEach(starts_, begin, end, [&](const Offsets<kOperands>& start) { Normalise(start, inputs); });
    });
  }

 private:
  // The block that was last read of an input. If a row is one block, x serves both passes, and the weight and
  // the bias every row. A row's x is never read again once that row is written.
  class Held {
   public:
    const float* Read(const BlockReader& reader, const Block& block) {
      if (block.offset != offset_ || block.count != count_)
        elements_ = reader.Read(block, room_).Row<float>(0);
      offset_ = block.offset;
      count_ = block.count;
      return elements_;
    }

   private:
    BlockBuffer room_;
    const float* elements_ = nullptr;
    int64_t offset_ = 0;
    int64_t count_ = 0;
  };

  struct Inputs {
    Held x, weight, bias;
  };

  // Calls visit(count, block), where block(operand) says which elements those are.
  template <class Visit>
  void ForEachBlock(const Offsets<kOperands>& start, const Visit& visit) const {
    constexpr int64_t kLength = BlockBuffer::kBytes / sizeof(float);
    const Offsets<kOperands>& strides = row_.inner().strides;
    ForEachRun(row_, 0, row_.count, [&](const Offsets<kOperands>& at, int64_t length) {
      for (int64_t first = 0; first < length; first += kLength) {
        const int64_t count = std::min(kLength, length - first);
        visit(count, [&](Walked operand) {
          return Block{start[operand] + at[operand] + first * strides[operand], count, strides[operand]};
        });
      }
    });
  }

  void Normalise(const Offsets<kOperands>& start, Inputs& inputs) const {
    std::optional<double> origin;
    Moments moments;
    ForEachBlock(start, [&](int64_t count, const auto& block) {
      const float* x = inputs.x.Read(x_, block(kX));
      if (!origin) origin = kernel_.centres && std::isfinite(x[0]) ? x[0] : 0;
      (kernel_.centres ? AddMoments<true> : AddMoments<false>)(x, count, *origin, moments);
    });
    const double share = 1 / static_cast<double>(row_.count);
    const double drift = kernel_.centres ? moments.sum * share : 0;
    const double mean = *origin + drift;
    const double rstd =
        1 / std::sqrt(std::max(moments.squares * share - drift * drift, 0.0) + kernel_.epsilon);
    // Beyond these, a float could overflow on the way to a result that fits.
    const auto scale = 1e-30 < rstd && rstd < 1e30 ? Scale<float> : Scale<double>;
    ForEachBlock(start, [&](int64_t count, const auto& block) {
      const float* x = inputs.x.Read(x_, block(kX));
      const float* weight = weight_ ? inputs.weight.Read(*weight_, block(kWeight)) : nullptr;
      const float* bias = bias_ ? inputs.bias.Read(*bias_, block(kBias)) : nullptr;
      out_.Write(block(kOut),
                 [&](RowsOut out) { scale(x, weight, bias, count, mean, rstd, out.Row<float>(0)); });
    });
    if (kernel_.mean) WriteByBytes(mean, *kernel_.mean, start[kMean]);
    if (kernel_.rstd) WriteByBytes(rstd, *kernel_.rstd, start[kRstd]);
  }

  void WriteByBytes(double value, const Strided& to, int64_t position) const {
    VisitTypeIn<float, Float16, BFloat16>(to.dtype, [&]<class T>(T /*zero*/) {
      const T element = Convert<T>(value);
      std::memcpy(frame_.Data(to) + position * int64_t{sizeof(T)}, &element, sizeof(T));
    });
  }

  const NormKernel& kernel_;
  const Frame& frame_;
  BlockReader x_;
  BlockWriter out_;
  std::optional<BlockReader> weight_;
  std::optional<BlockReader> bias_;
  Nest<kOperands> starts_;
  Nest<kOperands> row_;
};

void NormaliseRows(const NormKernel& kernel, const Frame& frame, int workers) {
  Rows(kernel, frame).NormaliseAll(workers);
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(NormaliseRows);

Needs NeedsOf(const NormKernel& kernel) {
  return {.nanoseconds = 0.4 * static_cast<double>(kernel.shape.Count()) +
                         40 * static_cast<double>(kernel.shape.Leading(kernel.first_axis).Count())};
}

void Run(const NormKernel& kernel, const Frame& frame) {
  HWY_DYNAMIC_DISPATCH(NormaliseRows)(kernel, frame, WorkersFor(NeedsOf(kernel).nanoseconds));
}

}  // namespace foothill::cpu
#endif
