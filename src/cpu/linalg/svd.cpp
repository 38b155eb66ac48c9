// Chooses an SVD's route, and how the threads share its batch.
#include "cpu/device/thread_pool.h"
#include "cpu/kernels.h"
#include "cpu/linalg/householder.h"
#include "cpu/linalg/jacobi.h"

namespace foothill::cpu {
namespace svd {
namespace {

template <class T>
class Schedule {
 public:
  explicit Schedule(const SvdKernel& kernel)
      : kernel_(kernel),
        row_axis_(kernel.input.rank() - 2),
        wide_(kernel.input.shape[row_axis_] < kernel.input.shape[row_axis_ + 1]),
        size_(Measure()),
        count_(kernel.input.shape.Leading(row_axis_).Count()),
        in_lanes_(SuitsJacobi()) {
    const int64_t jobs = in_lanes_ ? CeilDiv(count_, jacobi_.group_size) : count_;
    const int workers = WorkersFor(Nanoseconds());
    teams_ = static_cast<int>(std::min<int64_t>(workers, jobs));
    // Threads that share a matrix meet again and again, so it takes more work to be worth one.
    constexpr double kCostOfSharing = 6;
    team_size_ = std::min(workers / teams_, WorkersFor(NanosecondsEach() / kCostOfSharing));
    // The Householder route is also Jacobi's fallback.
    team_bytes_ =
        std::max(householder_.scratch_bytes(size_, team_size_), in_lanes_ ? jacobi_.scratch_bytes(size_) : 0);
  }

  Needs needs() const {
    Arena arena;
    arena.Reserve(teams_, team_bytes_);
    return {arena.size(), Nanoseconds()};
  }

  void Run(const Frame& frame) const {
    const Batch<T> batch = Bind(frame);
    const int64_t step = in_lanes_ ? jacobi_.group_size : 1;
    ParallelRanges(count_, step, teams_, [&](int64_t begin, int64_t end, int team) {
      std::byte* scratch = frame.Scratch(team * team_bytes_);
      for (int64_t first = begin; first < end; first += step) {
        const int64_t last = std::min(end, first + step);
        if (in_lanes_ && jacobi_.solve(batch, first, last, scratch)) continue;
        ForEach(batch.nest, first, last,
                [&](const Offsets<4>& at) { householder_.solve(size_, batch.At(at), team_size_, scratch); });
      }
    });
  }

 private:
  const View& left() const { return wide_ ? kernel_.v : kernel_.u; }
  const View& right() const { return wide_ ? kernel_.u : kernel_.v; }

  Dimensions Measure() const {
    const auto [columns, rows] =
        std::minmax(kernel_.input.shape.sizes[row_axis_], kernel_.input.shape.sizes[row_axis_ + 1]);
    return {rows, columns, kernel_.with_vectors ? left().shape[row_axis_ + 1] : 0};
  }

  // Jacobi does several times the arithmetic, but in full vectors however small the matrices are.
  bool SuitsJacobi() const {
    constexpr int64_t kMostRows = 256;
    constexpr int64_t kMostRowsPerMatrix = 4;  // A short batch leaves lanes idle.
    constexpr int64_t kMostColumnsToComplete = 12;
    constexpr int64_t kMostWork = (48 << 10) / sizeof(T);  // Rows times columns squared.
    static_assert(kMostWork < kJacobiMostColumns * kJacobiMostColumns * kJacobiMostColumns);
    return size_.rows <= kMostRowsPerMatrix * std::min(count_, kMostRows / kMostRowsPerMatrix) &&
           size_.u_columns - size_.columns <= kMostColumnsToComplete &&
           size_.rows * size_.columns * size_.columns <= kMostWork;
  }

  double NanosecondsEach() const {
    const auto m = static_cast<double>(size_.rows);
    const auto n = static_cast<double>(size_.columns);
    const auto u_columns = static_cast<double>(size_.u_columns);
    constexpr double kPerProduct = 0.02 * sizeof(T) * kPartsOf<T>;
    return (in_lanes_ ? 6 : 25) * n * n + m * (n + u_columns) * (1 + kPerProduct * n);
  }

  double Nanoseconds() const { return NanosecondsEach() * static_cast<double>(count_); }

  Batch<T> Bind(const Frame& frame) const {
    const auto matrix = [&](const View& view, bool transposed) -> Matrix<T> {
      return {frame.Data<T>(view), view.strides[row_axis_ + transposed],
              view.strides[row_axis_ + !transposed]};
    };
    // Without vectors, the input stands in for the views that mean nothing.
    const View& u = kernel_.with_vectors ? left() : kernel_.input;
    const View& v = kernel_.with_vectors ? right() : kernel_.input;
    const Matrix<T> sigma{frame.Data<T>(kernel_.sigma), 0, kernel_.sigma.strides[row_axis_]};
    return {size_,
            {matrix(kernel_.input, wide_), wide_, sigma, matrix(u, false), matrix(v, false)},
            MakeNest<4>(kernel_.input.shape.Leading(row_axis_), {&kernel_.input, &kernel_.sigma, &u, &v},
                        Order::kLogical)};
  }

  const JacobiRoute<T>& jacobi_ = std::get<JacobiRoute<T>>(JacobiRoutes());
  const HouseholderRoute<T>& householder_ = std::get<HouseholderRoute<T>>(HouseholderRoutes());
  const SvdKernel& kernel_;
  int row_axis_;
  bool wide_;
  Dimensions size_;
  int64_t count_;
  bool in_lanes_;
  int teams_;  // Each takes its own matrices, and has its own scratch.
  int team_size_;
  int64_t team_bytes_;
};

template <class Visitor>
auto VisitSchedule(const SvdKernel& kernel, const Visitor& visitor) {
  switch (kernel.input.dtype) {
    case DType::kDouble:
      return visitor(Schedule<double>(kernel));
    case DType::kComplex64:
      return visitor(Schedule<Complex<float>>(kernel));
    case DType::kComplex128:
      return visitor(Schedule<Complex<double>>(kernel));
    default:
      return visitor(Schedule<float>(kernel));
  }
}

}  // namespace
}  // namespace svd

Needs NeedsOf(const SvdKernel& kernel) {
  return svd::VisitSchedule(kernel, [](const auto& schedule) { return schedule.needs(); });
}

void Run(const SvdKernel& kernel, const Frame& frame) {
  svd::VisitSchedule(kernel, [&](const auto& schedule) { schedule.Run(frame); });
}

}  // namespace foothill::cpu
