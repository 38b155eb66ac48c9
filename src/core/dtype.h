// Data types: their numbers, names and sizes, and the C++ type of each.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>

#include "core/error.h"
#include "core/numbers.h"

namespace foothill {

// The aclDataType values that kernels take. A descriptor may hold any other number until it is checked.
enum class DType : int32_t {
  kFloat = ACL_FLOAT,
  kFloat16 = ACL_FLOAT16,
  kBFloat16 = ACL_BF16,
  kDouble = ACL_DOUBLE,
  kInt8 = ACL_INT8,
  kInt16 = ACL_INT16,
  kInt32 = ACL_INT32,
  kInt64 = ACL_INT64,
  kUint8 = ACL_UINT8,
  kUint16 = ACL_UINT16,
  kUint32 = ACL_UINT32,
  kUint64 = ACL_UINT64,
  kBool = ACL_BOOL,
  kComplex64 = ACL_COMPLEX64,
  kComplex128 = ACL_COMPLEX128,
  kInt4 = ACL_INT4,  // Only stored: it is not one of kAllTypes, and a view of it is one of its bytes.
};

class TypeSet {
 public:
  static constexpr int kCapacity = 64;

  constexpr TypeSet() = default;
  constexpr TypeSet(std::initializer_list<DType> types) {
    for (DType type : types) bits_ |= uint64_t{1} << static_cast<int>(type);
  }

  constexpr bool Has(DType type) const {
    const auto number = static_cast<uint32_t>(type);
    return number < kCapacity && (bits_ >> number & 1) != 0;
  }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr TypeSet operator|(TypeSet other) const { return FromBits(bits_ | other.bits_); }
  constexpr TypeSet operator&(TypeSet other) const { return FromBits(bits_ & other.bits_); }
  constexpr TypeSet operator-(TypeSet other) const { return FromBits(bits_ & ~other.bits_); }

 private:
  static constexpr TypeSet FromBits(uint64_t bits) {
    TypeSet set;
    set.bits_ = bits;
    return set;
  }

  uint64_t bits_ = 0;
};

inline constexpr TypeSet kHalfTypes{DType::kFloat16, DType::kBFloat16};
inline constexpr TypeSet kFloatOrHalfTypes = kHalfTypes | TypeSet{DType::kFloat};
inline constexpr TypeSet kFloatingTypes = kFloatOrHalfTypes | TypeSet{DType::kDouble};
inline constexpr TypeSet kComplexTypes{DType::kComplex64, DType::kComplex128};
inline constexpr TypeSet kSignedTypes{DType::kInt8, DType::kInt16, DType::kInt32, DType::kInt64};
inline constexpr TypeSet kWideUnsignedTypes{DType::kUint16, DType::kUint32, DType::kUint64};
inline constexpr TypeSet kIntegerTypes = kSignedTypes | kWideUnsignedTypes | TypeSet{DType::kUint8};
inline constexpr TypeSet kIntegralTypes = kIntegerTypes | TypeSet{DType::kBool};
inline constexpr TypeSet kNumberTypes = kFloatingTypes | kIntegerTypes;
inline constexpr TypeSet kRealTypes = kFloatingTypes | kIntegralTypes;
inline constexpr TypeSet kAllTypes = kRealTypes | kComplexTypes;
inline constexpr TypeSet kIndexTypes{DType::kInt32, DType::kInt64};

// Calls `visitor` with a zero of the type's C++ counterpart. Fails unless it is one of kAllTypes.
#if defined(__CUDACC__)
#pragma nv_exec_check_disable
#endif
template <class Visitor>
FOOTHILL_HOST_DEVICE constexpr decltype(auto) VisitType(DType type, Visitor&& visitor) {
  switch (type) {
    // clang-format off
    case DType::kFloat16:    return visitor(Float16{});
    case DType::kBFloat16:   return visitor(BFloat16{});
    case DType::kDouble:     return visitor(double{});
    case DType::kInt8:       return visitor(int8_t{});
    case DType::kInt16:      return visitor(int16_t{});
    case DType::kInt32:      return visitor(int32_t{});
    case DType::kInt64:      return visitor(int64_t{});
    case DType::kUint8:      return visitor(uint8_t{});
    case DType::kUint16:     return visitor(uint16_t{});
    case DType::kUint32:     return visitor(uint32_t{});
    case DType::kUint64:     return visitor(uint64_t{});
    case DType::kBool:       return visitor(Bool{});
    case DType::kComplex64:  return visitor(Complex<float>{});
    case DType::kComplex128: return visitor(Complex<double>{});
    case DType::kFloat:      break;
#if !defined(__CUDA_ARCH__)
    default:                 FailInternally("a data type was used without being checked");
#endif
      // clang-format on
  }
  return visitor(float{});
}

// The same for a kernel that takes only some types, so that it is compiled for no other.
template <class... Types, class Visitor>
void VisitTypeIn(DType type, Visitor&& visitor) {
  VisitType(type, [&](auto zero) {
    if constexpr ((std::is_same_v<decltype(zero), Types> || ...)) visitor(zero);
  });
}

// The type whose counterpart is T.
template <class T>
inline constexpr DType kTypeOf = [] {
  const auto matches = [](auto zero) { return std::is_same_v<decltype(zero), T>; };
  int number = 0;
  while (!kAllTypes.Has(DType{number}) || !VisitType(DType{number}, matches)) ++number;
  return static_cast<DType>(number);
}();

// Bytes in an element of one of kAllTypes.
FOOTHILL_HOST_DEVICE constexpr int64_t SizeOf(DType type) {
  return VisitType(type, [](auto zero) { return static_cast<int64_t>(sizeof(zero)); });
}

constexpr int64_t AlignmentOf(DType type) { return SizeOf(type) / (kComplexTypes.Has(type) ? 2 : 1); }

// A type in which these elements can be moved, bit for bit. There are six.
constexpr DType BitsOf(DType type) {
  if (kComplexTypes.Has(type)) return type;
  const int64_t width = SizeOf(type);
  return width == 1   ? DType::kUint8
         : width == 2 ? DType::kUint16
         : width == 4 ? DType::kUint32
                      : DType::kUint64;
}

// The type that arithmetic on these elements is done in.
constexpr DType ComputedAs(DType type) {
  return kHalfTypes.Has(type) ? DType::kFloat : type == DType::kBool ? DType::kUint8 : type;
}

// As aclDataType spells it, without the prefix.
std::string ToString(DType type);
// "FLOAT, INT32 or BOOL".
std::string ToString(TypeSet types);

}  // namespace foothill

template <>
struct fmt::formatter<foothill::DType> : foothill::ToStringFormatter<foothill::DType> {};
template <>
struct fmt::formatter<foothill::TypeSet> : foothill::ToStringFormatter<foothill::TypeSet> {};
