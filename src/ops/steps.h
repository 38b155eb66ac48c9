// Steps that the families lend to each other's plans. They check nothing, and their views may be empty.
// Each is defined with its family.
#pragma once

#include "ops/framework/elementwise.h"

namespace foothill {

// Sets every element to the value, converted.
void AddFill(PlanBuilder& plan, const View& out, const Scalar& value);

// out = a + alpha * b, and out = a * b, computed as `type`.
void AddScaledSum(PlanBuilder& plan, const View& a, const View& b, int alpha, const View& out, DType type);
void AddProduct(PlanBuilder& plan, const View& a, const View& b, const View& out, DType type);

// out = condition ? a : b, as elements of `type`, which keep their bits.
void AddWhere(PlanBuilder& plan, const View& condition, TensorOrScalar a, TensorOrScalar b, const View& out,
              DType type);

// out = a == b, compared as `type`.
void AddEquals(PlanBuilder& plan, TensorOrScalar a, TensorOrScalar b, const View& out, DType type);

// Combines each element of `source` with the one of `out` that `index` names along `axis`. `source` and
// `index` broadcast together. Unless it replaces, `out` has a WorkingType.
void AddPut(PlanBuilder& plan, const View& source, const View& index, const View& out, int axis,
            Reduce reduce);

// Checks indices of either sign along an axis of this size, and gives them as INT64, counted from the front.
View FromFront(PlanBuilder& plan, const View& index, int axis, int64_t size);

// A stable sort, into temporaries that keep the first `count` of each fiber. `self` has rank 1 or more.
struct Sorted {
  Sorted(PlanBuilder& plan, const View& self, int axis, int64_t count, bool descending = false);

  View values;
  View positions;
};

// For each value, how many elements of its row of `sorted` are less, or also equal, when compared as `type`.
View CountLess(PlanBuilder& plan, const View& sorted, const View& values, bool or_equal, DType type);

// out = a b + bias, for matrices whose batch axes broadcast to out's. All are FLOAT or of a half type.
void AddMatmul(PlanBuilder& plan, View a, View b, View out, const std::optional<View>& bias = {});

// Applies a map along each of the last axes, or with `transposed` the maps' gradients. It computes in
// floating point.
void AddResampling(PlanBuilder& plan, const View& from, const View& to, std::span<const AxisMap> maps,
                   bool transposed);

}  // namespace foothill
