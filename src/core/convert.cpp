#include "core/convert.h"

namespace foothill {

Scalar ConvertScalar(const Scalar& scalar, DType type) {
  return VisitType(type, [&](auto zero) { return Scalar::Of(type, ValueAs<decltype(zero)>(scalar)); });
}

std::string ToString(const Scalar& scalar) {
  return VisitType(scalar.dtype, [&](auto zero) -> std::string {
    using T = decltype(zero);
    const T value = scalar.Get<T>();
    if constexpr (kIsComplex<T>) {
      return fmt::format("{}{:+}i", value.re, value.im);
    } else if constexpr (kIsHalf<T>) {
      return fmt::format("{}", ToFloat(value));
    } else if constexpr (std::is_same_v<T, Bool>) {
      return value.bits != 0 ? "true" : "false";
    } else {
      return fmt::format("{}", +value);
    }
  });
}

}  // namespace foothill
