// The map is first written out as a sparse matrix, with a row for each position of the output. So a gradient
// gathers its terms as the map itself does, and threads never add to one element.
#include <numeric>

#include "core/arena.h"
#include "core/layout.h"
#include "cpu/device/thread_pool.h"
#include "cpu/kernels.h"
#include "cpu/loops/tiles.h"
#include "cpu/windows/axis_map.h"

namespace foothill::cpu {
namespace {

enum Walked { kTo, kFrom };

struct Term {
  int64_t offset;  // Within a fiber of the input.
  double weight;
};

struct Geometry {
  explicit Geometry(const ResampleKernel& kernel)
      : rows(kernel.to.shape[kernel.axis]),
        targets(kernel.transposed ? kernel.from.shape[kernel.axis] : rows),
        weights(kernel.map, kernel.transposed ? rows : kernel.from.shape[kernel.axis], targets) {
    Arena arena;
    arena.Reserve<int64_t>(rows + 2);
    terms = arena.Reserve(targets, weights.MostForATarget() * static_cast<int64_t>(sizeof(Term)));
    scratch_bytes = arena.size();
  }

  int64_t rows;
  int64_t targets;
  AxisWeights weights;
  int64_t terms = 0;  // In the scratch, after the rows' starts.
  int64_t scratch_bytes = 0;
};

class SparseMatrix {
 public:
  SparseMatrix(const ResampleKernel& kernel, const Frame& frame) : starts_(frame.Scratch<int64_t>()) {
    const Geometry geometry(kernel);
    terms_ = frame.Scratch<Term>(geometry.terms);
    const auto for_each_term = [&](const auto& visit) {
      int64_t target = 0;
      const AxisWeights::Visit take = [&](int64_t source, double weight) {
        if (weight == 0) return;  // An infinite neighbour must not spoil the sum.
        const int64_t column = kernel.transposed ? target : source;
        visit(kernel.transposed ? source : target,
              Term{column * kernel.from.strides[kernel.axis], weight * kernel.map.factor});
      };
      for (; target < geometry.targets; ++target) geometry.weights.ForEach(target, take);
    };
    // A counting sort. Each row's cursor ends as the next row's start.
    std::fill_n(starts_, geometry.rows + 2, 0);
    for_each_term([&](int64_t row, Term /*term*/) { ++starts_[row + 2]; });
    std::partial_sum(starts_, starts_ + geometry.rows + 2, starts_);
    for_each_term([&](int64_t row, Term term) { terms_[starts_[row + 1]++] = term; });
  }

  std::span<const Term> Row(int64_t row) const { return {terms_ + starts_[row], terms_ + starts_[row + 1]}; }

 private:
  int64_t* starts_;
  Term* terms_ = nullptr;
};

// Adding to -0 changes nothing, not even the sign of a zero.
double Start(std::span<const Term> terms) { return terms.empty() ? 0.0 : -0.0; }

// One row for `count` fibers that lie side by side. It gives the same bits as a fiber at a time does.
template <class T>
void SumAcross(std::span<const Term> terms, const T* from, T* to, Offsets<2> steps, int64_t count) {
  constexpr int64_t kWidest = 512;
  double sums[kWidest];
  for (int64_t first = 0; first < count; first += kWidest) {
    const int64_t width = std::min(kWidest, count - first);
    std::fill_n(sums, width, Start(terms));
    for (const Term& term : terms) {
      const T* elements = from + term.offset + first * steps[kFrom];
      for (int64_t i = 0; i < width; ++i) sums[i] += term.weight * elements[i * steps[kFrom]];
    }
    for (int64_t i = 0; i < width; ++i) to[(first + i) * steps[kTo]] = static_cast<T>(sums[i]);
  }
}

// All the rows of kCount fibers. Their sums overlap in the processor, and share the reading of each term.
template <int kCount, class T>
void SumAlong(const SparseMatrix& matrix, const Fibers<2>& fibers, const T* from, T* to) {
  const Offsets<2> steps = fibers.starts.inner().strides;
  for (int64_t row = 0; row < fibers.length; ++row, to += fibers.strides[kTo]) {
    double sums[kCount];
    std::fill_n(sums, kCount, Start(matrix.Row(row)));
    for (const Term& term : matrix.Row(row)) {
      for (int i = 0; i < kCount; ++i) sums[i] += term.weight * from[i * steps[kFrom] + term.offset];
    }
    for (int i = 0; i < kCount; ++i) to[i * steps[kTo]] = static_cast<T>(sums[i]);
  }
}

template <class T>
void Resample(const ResampleKernel& kernel, const Frame& frame) {
  constexpr int64_t kTogether = 8;
  const SparseMatrix matrix(kernel, frame);
  const Fibers<2> fibers = MakeFibers<2>({&kernel.to, &kernel.from}, kernel.axis);
  const Offsets<2> steps = fibers.starts.inner().strides;
  const bool side_by_side = fibers.starts.inner().size >= kShortRun && fibers.AreInterleaved(kTo);
  const auto run = [&](const Offsets<2>& at, int64_t count) {
    const T* from = frame.Data<const T>(kernel.from) + at[kFrom];
    T* to = frame.Data<T>(kernel.to) + at[kTo];
    if (side_by_side) {
      for (int64_t row = 0; row < fibers.length; ++row)
        SumAcross(matrix.Row(row), from, to + row * fibers.strides[kTo], steps, count);
      return;
    }
    int64_t i = 0;
    for (; i + kTogether <= count; i += kTogether)
      SumAlong<kTogether>(matrix, fibers, from + i * steps[kFrom], to + i * steps[kTo]);
    for (; i < count; ++i) SumAlong<1>(matrix, fibers, from + i * steps[kFrom], to + i * steps[kTo]);
  };
  ParallelRanges(fibers.starts.count, std::min(fibers.starts.inner().size, side_by_side ? 256 : kTogether),
                 WorkersFor(NeedsOf(kernel).nanoseconds),
                 [&](int64_t begin, int64_t end, int) { ForEachRun(fibers.starts, begin, end, run); });
}

}  // namespace

Needs NeedsOf(const ResampleKernel& kernel) {
  const Geometry geometry(kernel);
  const double terms =
      static_cast<double>(geometry.targets) * static_cast<double>(geometry.weights.MostForATarget());
  const auto fibers = static_cast<double>(kernel.to.shape.With(kernel.axis, 1).Count());
  return {geometry.scratch_bytes, terms * (20 + fibers)};
}

void Run(const ResampleKernel& kernel, const Frame& frame) {
  kernel.to.dtype == DType::kFloat ? Resample<float>(kernel, frame) : Resample<double>(kernel, frame);
}

}  // namespace foothill::cpu
