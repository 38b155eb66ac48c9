#include <cmath>

#include "core/arena.h"
#include "cpu/index/indices.h"
#include "cpu/kernels.h"

namespace foothill::cpu {
namespace {

constexpr double kImpossible = -std::numeric_limits<double>::infinity();

double LogSum(double a, double b, double c) {
  const double most = std::max({a, b, c});
  return most == kImpossible ? a + b + c
                             : most + std::log(std::exp(a - most) + std::exp(b - most) + std::exp(c - most));
}

int64_t StatesOf(const CtcKernel& kernel) { return 2 * kernel.labels.Count() + 1; }

class Lattice {
 public:
  Lattice(const CtcKernel& kernel, const Frame& frame)
      : kernel_(kernel),
        frame_(frame),
        times_(kernel.log_probabilities.shape[0]),
        states_(StatesOf(kernel)) {}

  // Fills log_alpha, and gives the logarithm of the labels' probability.
  double Forward() const {
    for (int64_t time = 0; time < times_; ++time) {
      const auto earlier = [&](int64_t state) { return state >= 0 ? Alpha(time - 1, state) : kImpossible; };
      for (int64_t state = 0; state < states_; ++state) {
        const double before = time == 0 ? (state < 2 ? 0 : kImpossible)
                                        : LogSum(earlier(state), earlier(state - 1),
                                                 earlier(MaySkipTo(state) ? state - 2 : -1));
        Alpha(time, state) = before + Emitted(time, ClassOf(state));
      }
    }
    return LogSum(Alpha(times_ - 1, states_ - 1), states_ > 1 ? Alpha(times_ - 1, states_ - 2) : kImpossible,
                  kImpossible);
  }

  void Backward(double log_total, const Strided& gradient) const {
    // For each state, the logarithm of the probability of all that follows it. Two more stand beyond the end.
    auto* rest = frame_.Scratch<double>();
    for (int64_t state = 0; state < states_ + 2; ++state)
      rest[state] = state == states_ - 1 || state == states_ - 2 ? 0 : kImpossible;
    for (int64_t time = times_ - 1; time >= 0; --time) {
      for (int64_t label = 0; label < kernel_.log_probabilities.shape[1]; ++label)
        At(gradient, time, label) = std::exp(Emitted(time, label));
      for (int64_t state = 0; state < states_; ++state) {
        At(gradient, time, ClassOf(state)) -= std::exp(Alpha(time, state) + rest[state] - log_total);
        rest[state] += Emitted(time, ClassOf(state));
      }
      for (int64_t state = 0; state < states_; ++state)
        rest[state] =
            LogSum(rest[state], rest[state + 1], MaySkipTo(state + 2) ? rest[state + 2] : kImpossible);
    }
  }

 private:
  double& At(const Strided& matrix, int64_t row, int64_t column) const {
    return frame_.Data<double>(matrix)[row * matrix.strides[0] + column * matrix.strides[1]];
  }
  double& Alpha(int64_t time, int64_t state) const { return At(kernel_.log_alpha, time, state); }
  double Emitted(int64_t time, int64_t label) const { return At(kernel_.log_probabilities, time, label); }

  // Clamped, in case the program has changed a label since it was checked.
  int64_t ClassOf(int64_t state) const {
    if (state % 2 == 0) return kernel_.blank;
    const int64_t label = frame_.Data<const int64_t>(kernel_.labels)[state / 2 * kernel_.labels.strides[0]];
    return std::clamp<int64_t>(label, 0, kernel_.log_probabilities.shape[1] - 1);
  }

  // A blank may be left out between two labels that differ.
  bool MaySkipTo(int64_t state) const {
    return 2 <= state && state < states_ && ClassOf(state) != ClassOf(state - 2);
  }

  const CtcKernel& kernel_;
  const Frame& frame_;
  int64_t times_;
  int64_t states_;
};

}  // namespace

Needs NeedsOf(const CtcKernel& kernel) {
  Arena arena;
  arena.Reserve<double>(StatesOf(kernel) + 2);
  return {arena.size(), 60 * static_cast<double>(kernel.log_probabilities.shape[0]) *
                            static_cast<double>(StatesOf(kernel))};
}

void Run(const CtcKernel& kernel, const Frame& frame) {
  if (kernel.labels.Count() > 0 && !AreInRange(kernel.labels, frame, {0, kernel.log_probabilities.shape[1]}))
    Fail(kDataFault, "targets has a label outside 0 to {}", kernel.log_probabilities.shape[1] - 1);
  const Lattice lattice(kernel, frame);
  const double log_total = lattice.Forward();
  *frame.Data<double>(kernel.loss) = -log_total;
  if (kernel.gradient) lattice.Backward(log_total, *kernel.gradient);
}

}  // namespace foothill::cpu
