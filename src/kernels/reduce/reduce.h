// The kernels that go along each fiber, or 1-d slice, of a tensor. They convert elements on the way in and
// out.
#pragma once

#include "core/convert.h"
#include "core/view.h"

namespace foothill {

// The position that a descending SortKernel would put first.
struct ArgMaxKernel {
  View self;  // Any real type.
  View out;   // INT32 or INT64, of self's shape but with 1 along `axis`. It shares no memory with `self`.
  int axis;

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.Read(self);
  }
};

// Computed in ComputedAs(self.dtype).
struct SoftmaxKernel {
  View self;  // A floating type.
  View out;   // Any type, of self's shape. It shares no memory with `self`, or is the very same elements.
  int axis;

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.ReadOrReplace(self, out);
  }
};

struct LogSoftmaxKernel : SoftmaxKernel {};

// Combines each fiber into one number: in double, or for integers with wrapping.
struct ReduceKernel {
  enum class Terms {
    // Added: the elements, or a function of their magnitudes.
    kElements,
    kMagnitudes,
    kSquares,
    kPowers,
    kNonZeros,
    // Compared, and NaN wins: the magnitudes, and then the elements.
    kLargest,
    kSmallest,
    kMaximum,
    kMinimum,
    kFactors,  // Multiplied.
  };

  // Those that combine the results of several such reductions.
  static constexpr Terms Continuing(Terms terms) {
    return terms < Terms::kLargest ? Terms::kElements : terms;
  }

  View self;  // Any type.
  View out;   // Any type, of self's shape but with 1 along `axis`. It shares no memory with `self`.
  int axis;
  // That elements are converted to: FLOAT or DOUBLE. Without magnitudes it may be INT64, and for kElements
  // complex.
  DType type;
  Terms terms;
  double power = 1;  // For kPowers.
  // Unless `type` is INT64, the result is (total / divisor)^(1 / root).
  double divisor = 1;
  double root = 1;

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.Read(self);
  }
};

// For each place, a result of the elements up to it.
struct RunningKernel {
  // Of equal elements the last counts, and NaN beats any number.
  enum class Result { kProduct, kPlaceOfLargest, kPlaceOfSmallest };

  View self;  // Any real type.
  View out;   // Any type, of self's shape. It shares no memory with `self`.
  int axis;
  DType type;  // That elements are converted to: DOUBLE or INT64.
  Result result;

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.Read(self);
  }
};

struct CumsumKernel {
  View self;  // Any type.
  View out;   // Any type, of self's shape. It shares no memory with `self`, or is the very same elements.
  int axis;
  DType type;  // Each term is converted to it, and each sum rounded to it. It is not BOOL or a half type.

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.ReadOrReplace(self, out);
  }
};

// A running sum of T: in double, or in an unsigned type, which wraps.
template <class T>
struct RunningSum {
  using Value = std::conditional_t<kIsComplex<T>, Complex<double>,
                                   std::conditional_t<std::is_integral_v<T>, uint64_t, double>>;

  FOOTHILL_HOST_DEVICE static RunningSum Of(T term) { return {Convert<Value>(term)}; }
  FOOTHILL_HOST_DEVICE T Rounded() const { return Convert<T>(value); }

  FOOTHILL_HOST_DEVICE RunningSum operator+(RunningSum other) const {
    if constexpr (kIsComplex<T>) {
      return {{value.re + other.value.re, value.im + other.value.im}};
    } else {
      return {value + other.value};
    }
  }

  Value value;
};

}  // namespace foothill
