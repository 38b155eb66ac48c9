// The mathematics of math-inl.h for plain numbers, on the host or a GPU.
#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <limits>
#include <numbers>
#include <type_traits>
#include <utility>

#include "core/numbers.h"

namespace foothill {

// A number, rather than a vector of them.
template <class T>
concept Plain = std::is_arithmetic_v<T>;

template <class V>
struct VectorTraits {
  using Element = std::remove_cvref_t<decltype(std::declval<V>()[0])>;
  template <class T>
  using Of [[gnu::vector_size(sizeof(V))]] = T;
};

template <Plain V>
struct VectorTraits<V> {
  using Element = V;
  template <class T>
  using Of = T;
};

template <class V>
using ElementOf = typename VectorTraits<V>::Element;

template <class V>
concept Floating = std::floating_point<ElementOf<V>>;

// The tanh form of GELU is x sigmoid(x (kGeluLinear + kGeluCubic x^2)).
inline constexpr double kGeluLinear = 2 * std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
inline constexpr double kGeluCubic = 0.044715 * kGeluLinear;

template <size_t kBytes>
using UnsignedOfSize = std::conditional_t<
    kBytes == 1, uint8_t,
    std::conditional_t<kBytes == 2, uint16_t, std::conditional_t<kBytes == 4, uint32_t, uint64_t>>>;

// Holds the bits of V.
template <class V>
using UnsignedOf = typename VectorTraits<V>::template Of<UnsignedOfSize<sizeof(ElementOf<V>)>>;

}  // namespace foothill

// The namespace, within foothill, that code written over vectors is compiled in. The CPU's loops redefine it
// for each SIMD target.
#define FOOTHILL_TARGET plain
#define FOOTHILL_MATH FOOTHILL_HOST_DEVICE inline
#include "kernels/math/math-inl.h"
