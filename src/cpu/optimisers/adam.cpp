#include <cmath>

#include "cpu/device/simd.h"
#include "cpu/kernels.h"
#include "cpu/loops/independent.h"
#include "cpu/loops/tiles.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/optimisers/adam.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

enum Walked { kWeights, kMean, kSquare, kPeak, kGradient, kOperands };

template <class T>
class Step {
 public:
  Step(const AdamKernel::Settings& settings, double number)
      : sign_(settings.maximises ? -1 : 1),
        beta1_(settings.beta1),
        beta2_(settings.beta2),
        share1_(1 - settings.beta1),
        share2_(1 - settings.beta2),
        kept_(1 - settings.rate * settings.decay),
        rate_(settings.rate / (1 - std::pow(settings.beta1, number))),
        correction_(1 / std::sqrt(1 - std::pow(settings.beta2, number))),
        epsilon_(settings.epsilon) {}

  // A plain loop, which the compiler vectorises.
  template <bool kHasPeak>
  HWY_NOINLINE void Take(const std::array<T*, kOperands> rows, int64_t count) const {
    const Step step = *this;  // No store can alias a copy.
    FOOTHILL_INDEPENDENT_ITERATIONS
    for (int64_t i = 0; i < count; ++i) {
      const T slope = step.sign_ * rows[kGradient][i];
      const T mean = rows[kMean][i] = step.beta1_ * rows[kMean][i] + step.share1_ * slope;
      T square = rows[kSquare][i] = step.beta2_ * rows[kSquare][i] + step.share2_ * slope * slope;
      if constexpr (kHasPeak) {
        const T peak = rows[kPeak][i];
        square = rows[kPeak][i] = ((peak > square) | std::isnan(peak)) ? peak : square;
      }
      const T spread = std::sqrt(square) * step.correction_ + step.epsilon_;
      rows[kWeights][i] = step.kept_ * rows[kWeights][i] - step.rate_ * mean / spread;
    }
  }

 private:
  T sign_, beta1_, beta2_, share1_, share2_, kept_, rate_, correction_, epsilon_;
};

template <class T>
void Update(const AdamKernel& kernel, const Frame& frame) {
  const Shape& shape = kernel.weights.shape;
  const View views[] = {kernel.weights, kernel.mean.As(shape), kernel.square.As(shape),
                        kernel.peak.value_or(kernel.square).As(shape), kernel.gradient.As(shape)};
  const Step<T> step(kernel.settings, *frame.Data<double>(kernel.steps) + 1);
  const auto take = kernel.peak ? &Step<T>::template Take<true> : &Step<T>::template Take<false>;
  const auto update_block = [&](const std::array<Block, kOperands>& blocks) {
    BlockBuffer rooms[kOperands];
    RowsIn rows[kOperands];
    const auto is_used = [&](int operand) { return operand != kPeak || kernel.peak; };
    for (int operand = 0; operand < kOperands; ++operand) {
      rows[operand] =
          is_used(operand)
              ? BlockReader(views[operand], frame, kernel.type).Read(blocks[operand], rooms[operand])
              : rows[kSquare];
    }
    for (int64_t row = 0; row < blocks[0].rows; ++row) {
      std::array<T*, kOperands> firsts;
      for (int operand = 0; operand < kOperands; ++operand)
        firsts[operand] = const_cast<T*>(rows[operand].Row<T>(row));
      (step.*take)(firsts, blocks[0].count);
    }
    for (int operand = 0; operand < kGradient; ++operand) {
      if (rows[operand].first == rooms[operand].bytes)
        BlockWriter(views[operand], frame, kernel.type, Stores::kCached)
            .Deliver(rooms[operand], blocks[operand]);
    }
  };
  ForEachBlock(
      MakeNest<kOperands>(shape, {views, views + 1, views + 2, views + 3, views + 4}, Order::kMemory),
      sizeof(T), WorkersFor(NeedsOf(kernel).nanoseconds), Stores::kCached, update_block);
}

void UpdateAny(const AdamKernel& kernel, const Frame& frame) {
  kernel.type == DType::kFloat ? Update<float>(kernel, frame) : Update<double>(kernel, frame);
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(UpdateAny);

Needs NeedsOf(const AdamKernel& kernel) {
  return {.nanoseconds = static_cast<double>(kernel.weights.Count())};
}

void Run(const AdamKernel& kernel, const Frame& frame) { HWY_DYNAMIC_DISPATCH(UpdateAny)(kernel, frame); }

}  // namespace foothill::cpu
#endif
