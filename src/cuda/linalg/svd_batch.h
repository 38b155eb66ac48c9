// The matrices of an SVD, each seen as tall.
#pragma once

#include "core/layout.h"
#include "cuda/device/fault.h"
#include "kernels/linalg/jacobi.h"
#include "plan/plan.h"

#define FOOTHILL_LANE_NAMESPACE one_lane
#include "kernels/linalg/jacobi_lanes-inl.h"
#include "kernels/linalg/jacobi_sweeps-inl.h"
#undef FOOTHILL_LANE_NAMESPACE

namespace foothill::cuda {

template <class T>
FOOTHILL_HOST_DEVICE T NanOf() {
  return one_lane::FromReal<T>(kNan<LaneOf<T>>, kNan<LaneOf<T>>);
}

// A normal power of two of about the element's size, or infinity if it is not finite.
template <class T>
FOOTHILL_HOST_DEVICE LaneOf<T> UnitOf(T element) {
  LaneOf<T> unit = std::numeric_limits<LaneOf<T>>::min();
  for (const LaneOf<T> part : BitCast<std::array<LaneOf<T>, kPartsOf<T>>>(element))
    unit = one_lane::Max(unit, Binade(part));
  return unit;
}

struct SvdSize {
  explicit SvdSize(const SvdKernel& kernel) {
    const int last = kernel.input.rank() - 1;
    wide = kernel.input.shape[last - 1] < kernel.input.shape[last];
    rows = kernel.input.shape[wide ? last : last - 1];
    columns = kernel.input.shape[wide ? last - 1 : last];
    u_columns = kernel.with_vectors ? (wide ? kernel.v : kernel.u).shape[last] : 0;
    matrices = kernel.input.Count() / (rows * columns);
  }

  bool wide;  // Then A^H is factored, whose U is A's V.
  int64_t rows;
  int64_t columns;
  int64_t u_columns;  // `columns` or `rows`; or 0, for the singular values alone.
  int64_t matrices;
};

template <class T>
class SvdBatch {
 public:
  // Where one matrix's input, sigma, U and V start.
  using Start = Offsets<4>;

  SvdBatch(const SvdKernel& kernel, const Frame& frame) : size_(kernel) {
    const View& u = !kernel.with_vectors ? kernel.input : size_.wide ? kernel.v : kernel.u;
    const View& v = !kernel.with_vectors ? kernel.input : size_.wide ? kernel.u : kernel.v;
    const int last = kernel.input.rank() - 1;
    const auto matrix = [&](const View& view) {
      return Matrix{frame.Data<T>(view), view.strides[last - 1], view.strides[last]};
    };
    nest_ = MakeNest<4>(kernel.input.shape.Leading(last - 1), {&kernel.input, &kernel.sigma, &u, &v},
                        Order::kLogical);
    a_ = matrix(kernel.input);
    if (size_.wide) std::swap(a_.down, a_.across);
    sigma_ = {frame.Data<T>(kernel.sigma), kernel.sigma.strides[last - 1], 0};
    u_ = matrix(u);
    v_ = matrix(v);
  }

  FOOTHILL_HOST_DEVICE const SvdSize& size() const { return size_; }
  FOOTHILL_HOST_DEVICE Start StartOf(int64_t matrix) const { return nest_.At(matrix); }

  FOOTHILL_HOST_DEVICE T A(const Start& start, int64_t i, int64_t j) const {
    const T element = a_.At(start[0], i, j);
    return size_.wide ? one_lane::Conj(element) : element;
  }
  FOOTHILL_HOST_DEVICE T& Sigma(const Start& start, int64_t j) const { return sigma_.At(start[1], j, 0); }
  FOOTHILL_HOST_DEVICE T& U(const Start& start, int64_t i, int64_t j) const { return u_.At(start[2], i, j); }
  FOOTHILL_HOST_DEVICE T& V(const Start& start, int64_t i, int64_t j) const { return v_.At(start[3], i, j); }

 private:
  struct Matrix {
    FOOTHILL_HOST_DEVICE T& At(int64_t start, int64_t i, int64_t j) const {
      return data[start + i * down + j * across];
    }

    T* data;
    int64_t down;
    int64_t across;
  };

  SvdSize size_;
  Nest<4> nest_;
  Matrix a_, sigma_, u_, v_;
};

// Reports the matrix in the channel's word, if there is one.
struct ReportNoConvergence {
  FOOTHILL_HOST_DEVICE void operator()(int64_t /*item*/) const {
    if (*faults.first_position == kNoBadPosition) return;
    faults.Report(
        {Fault::Kind::kNoConvergence, faults.operator_name, static_cast<int64_t>(*faults.first_position)});
  }

  FaultChannel faults;
};

}  // namespace foothill::cuda
