#pragma once

#include <cstddef>
#include <string>

#include "core/dtype.h"

namespace foothill {

// One value and its type. core/convert.h reads it as any other type.
struct Scalar {
  template <class T>
  static Scalar Of(DType type, const T& value) {
    Scalar scalar{type};
    memcpy(scalar.bytes, &value, sizeof(T));
    return scalar;
  }

  // T is the counterpart of `dtype`, or has its size.
  template <class T>
  FOOTHILL_HOST_DEVICE T Get() const {
    T value;
    memcpy(&value, bytes, sizeof(T));
    return value;
  }

  DType dtype = DType::kFloat;
  alignas(8) std::byte bytes[sizeof(Complex<double>)] = {};
};

}  // namespace foothill
