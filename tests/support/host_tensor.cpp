#include "support/host_tensor.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace foothill::test {
namespace {

static_assert(std::numeric_limits<Real>::digits >= 64);
static_assert(std::endian::native == std::endian::little);

template <typename T>
T Load(const uint8_t* cell) {
  T value;
  std::memcpy(&value, cell, sizeof value);
  return value;
}

template <typename T>
void Store(uint8_t* cell, T value) {
  std::memcpy(cell, &value, sizeof value);
}

// The 16-bit formats differ only in how many of their bits are fraction.
int MinExponent(int fraction_bits) { return 2 - (1 << (14 - fraction_bits)); }
int InfinityBits(int fraction_bits) { return 0x7fff >> fraction_bits << fraction_bits; }

double Widen(uint16_t bits, int fraction_bits) {
  const int magnitude = bits & 0x7fff;
  const int binade = std::max(magnitude >> fraction_bits, 1) - 1;
  double value =
      std::ldexp(magnitude - (binade << fraction_bits), MinExponent(fraction_bits) + binade - fraction_bits);
  if (magnitude == InfinityBits(fraction_bits)) value = INFINITY;
  if (magnitude > InfinityBits(fraction_bits)) value = NAN;
  return (bits & 0x8000) != 0 ? -value : value;
}

uint16_t Narrow(Real value, int fraction_bits) {
  if (std::isnan(value)) return 0x7fff;
  const int sign = std::signbit(value) ? 0x8000 : 0;
  if (value == 0) return sign;
  if (std::isinf(value)) return sign | InfinityBits(fraction_bits);
  const int exponent = std::max(std::ilogb(value), MinExponent(fraction_bits));
  const int units = static_cast<int>(std::llrint(std::scalbn(std::fabs(value), fraction_bits - exponent)));
  const int magnitude = ((exponent - MinExponent(fraction_bits)) << fraction_bits) + units;
  return sign | std::min(magnitude, InfinityBits(fraction_bits));
}

Real LoadFloating(const uint8_t* cell, const TypeInfo& info) {
  if (info.ComponentBytes() == 8) return Load<double>(cell);
  if (info.ComponentBytes() == 4) return Load<float>(cell);
  return Widen(Load<uint16_t>(cell), info.fraction_bits);
}

void StoreFloating(uint8_t* cell, const TypeInfo& info, Real value) {
  if (info.ComponentBytes() == 8) return Store(cell, static_cast<double>(value));
  if (info.ComponentBytes() == 4) return Store(cell, static_cast<float>(value));
  Store(cell, Narrow(value, info.fraction_bits));
}

int64_t SignExtend(uint64_t bits, int64_t bytes) {
  const int64_t spare = 64 - 8 * bytes;
  return static_cast<int64_t>(bits << spare) >> spare;
}

uint64_t Saturate(Real value, const TypeInfo& info) {
  if (std::isnan(value)) return 0;
  const uint64_t ones = ~uint64_t{0} >> (64 - 8 * info.bytes);
  if (info.family == Family::kUnsigned) return static_cast<uint64_t>(std::clamp<Real>(value, 0, ones));
  const auto highest = static_cast<int64_t>(ones / 2);
  return static_cast<int64_t>(std::clamp<Real>(value, -highest - 1, highest));
}

bool SameOrBothNan(Real a, Real b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

bool IsBetween(Real value, Real low, Real high) {
  if (std::isnan(low)) return std::isnan(value);
  return (low <= value && value <= high) || (low == -INFINITY && high == INFINITY);
}

bool IsBetween(Number value, Number low, Number high) {
  return IsBetween(value.real(), low.real(), high.real()) && IsBetween(value.imag(), low.imag(), high.imag());
}

}  // namespace

TypeInfo Info(aclDataType type) {
  switch (type) {
    // clang-format off
    case ACL_BOOL:       return {"BOOL", Family::kBool, 1};
    case ACL_INT8:       return {"INT8", Family::kSigned, 1};
    case ACL_INT16:      return {"INT16", Family::kSigned, 2};
    case ACL_INT32:      return {"INT32", Family::kSigned, 4};
    case ACL_INT64:      return {"INT64", Family::kSigned, 8};
    case ACL_UINT8:      return {"UINT8", Family::kUnsigned, 1};
    case ACL_UINT16:     return {"UINT16", Family::kUnsigned, 2};
    case ACL_UINT32:     return {"UINT32", Family::kUnsigned, 4};
    case ACL_UINT64:     return {"UINT64", Family::kUnsigned, 8};
    case ACL_FLOAT16:    return {"FLOAT16", Family::kFloating, 2, 10};
    case ACL_BF16:       return {"BF16", Family::kFloating, 2, 7};
    case ACL_FLOAT:      return {"FLOAT", Family::kFloating, 4, 23};
    case ACL_DOUBLE:     return {"DOUBLE", Family::kFloating, 8, 52};
    case ACL_COMPLEX64:  return {"COMPLEX64", Family::kComplex, 8, 23};
    case ACL_COMPLEX128: return {"COMPLEX128", Family::kComplex, 16, 52};
    default:             return {"an exotic type", Family::kUnsigned, 1};
      // clang-format on
  }
}

const std::vector<aclDataType>& NumericTypes() {
  static const std::vector<aclDataType> types = {
      ACL_BOOL,   ACL_INT8,    ACL_INT16, ACL_INT32, ACL_INT64,  ACL_UINT8,     ACL_UINT16,    ACL_UINT32,
      ACL_UINT64, ACL_FLOAT16, ACL_BF16,  ACL_FLOAT, ACL_DOUBLE, ACL_COMPLEX64, ACL_COMPLEX128};
  return types;
}

const std::vector<aclDataType>& ExoticTypes() {
  static const std::vector<aclDataType> types = {
      ACL_DT_UNDEFINED, ACL_STRING, ACL_INT4, ACL_UINT1, ACL_COMPLEX32, static_cast<aclDataType>(5)};
  return types;
}

std::vector<aclDataType> RealTypes() {
  std::vector<aclDataType> types = NumericTypes();
  std::erase_if(types, [](aclDataType type) { return Info(type).family == Family::kComplex; });
  return types;
}

int64_t Count(const Shape& shape) {
  int64_t count = 1;
  for (const int64_t size : shape) count *= size;
  return count;
}

Shape DenseStrides(const Shape& shape) {
  Shape strides(shape.size(), 1);
  for (size_t d = shape.size(); d-- > 1;) strides[d - 1] = strides[d] * std::max<int64_t>(shape[d], 1);
  return strides;
}

Fibers::Fibers(const Shape& shape, int64_t dim) : axis(dim < 0 ? dim + std::ssize(shape) : dim) {
  for (int64_t d = 0; d < std::ssize(shape); ++d) {
    (d == axis ? length : count) *= shape[d];
    if (d > axis) step *= shape[d];
  }
}

HostTensor::HostTensor(aclDataType type, Shape shape)
    : type_(type),
      info_(Info(type)),
      shape_(std::move(shape)),
      size_(Count(shape_)),
      bytes_(size_ * info_.bytes) {}

HostTensor::HostTensor(aclDataType type, Shape shape, const std::vector<Real>& values)
    : HostTensor(type, std::move(shape)) {
  Require(std::ssize(values) == size_, values.size(), " values cannot fill shape ", shape_);
  for (int64_t i = 0; i < size_; ++i) Set(i, values[i]);
}

uint64_t HostTensor::Bits(int64_t i) const {
  if (info_.bytes == 1) return *Cell(i);
  if (info_.bytes == 2) return Load<uint16_t>(Cell(i));
  return info_.bytes == 4 ? Load<uint32_t>(Cell(i)) : Load<uint64_t>(Cell(i));
}

void HostTensor::SetBits(int64_t i, uint64_t bits) {
  std::memcpy(Cell(i), &bits, std::min<int64_t>(info_.bytes, sizeof bits));
}

Number HostTensor::Get(int64_t i) const {
  if (info_.family == Family::kBool) return Bits(i) != 0 ? 1 : 0;
  if (info_.family == Family::kSigned) return static_cast<Real>(SignExtend(Bits(i), info_.bytes));
  if (info_.IsIntegral()) return static_cast<Real>(Bits(i));
  if (info_.family == Family::kFloating) return LoadFloating(Cell(i), info_);
  return {LoadFloating(Cell(i), info_), LoadFloating(Cell(i) + info_.ComponentBytes(), info_)};
}

void HostTensor::Set(int64_t i, Number value) {
  if (info_.family == Family::kBool) return SetBits(i, value != Number(0));
  if (info_.IsIntegral()) return SetBits(i, Saturate(value.real(), info_));
  StoreFloating(Cell(i), info_, value.real());
  if (info_.family == Family::kComplex) StoreFloating(Cell(i) + info_.ComponentBytes(), info_, value.imag());
}

void HostTensor::Assign(int64_t i, const HostTensor& source, int64_t j) {
  if (source.type_ == type_) {
    std::memcpy(Cell(i), source.Cell(j), info_.bytes);
  } else if (source.info_.IsIntegral() && info_.IsIntegral() && info_.family != Family::kBool) {
    const uint64_t bits = source.type_ == ACL_BOOL ? source.Bits(j) != 0 : source.Bits(j);
    SetBits(i, source.info_.family == Family::kSigned ? SignExtend(bits, source.info_.bytes) : bits);
  } else {
    Set(i, source.Get(j));
  }
}

HostTensor Scalar(aclDataType type, Number value) {
  HostTensor scalar(type, {});
  scalar.Set(0, value);
  return scalar;
}

HostTensor Vector(aclDataType type, const std::vector<Real>& values) {
  return {type, {std::ssize(values)}, values};
}

HostTensor Converted(const HostTensor& source, aclDataType type) {
  if (source.type() == type) return source;
  HostTensor result(type, source.shape());
  for (int64_t i = 0; i < result.size(); ++i) result.Assign(i, source, i);
  return result;
}

void RequireSameElement(const char* name, const HostTensor& actual, const HostTensor& expected, int64_t i,
                        NanRule rule) {
  if (std::memcmp(actual.Cell(i), expected.Cell(i), actual.info().bytes) == 0) return;
  const Number a = actual.Get(i);
  const Number b = expected.Get(i);
  Require(rule == NanRule::kAnyNan && SameOrBothNan(a.real(), b.real()) && SameOrBothNan(a.imag(), b.imag()),
          name, " element ", i, " is ", a, " (bits ", actual.Bits(i), "); expected ", b, " (bits ",
          expected.Bits(i), ")");
}

void RequireSame(const char* name, const HostTensor& actual, const HostTensor& expected, NanRule rule) {
  Require(actual.type() == expected.type() && actual.size() == expected.size(), name, " is ",
          actual.info().name, actual.shape(), "; expected ", expected.info().name, expected.shape());
  const int64_t bytes = actual.size() * actual.info().bytes;
  if (std::equal(actual.Cell(0), actual.Cell(0) + bytes, expected.Cell(0))) return;
  for (int64_t i = 0; i < actual.size(); ++i) RequireSameElement(name, actual, expected, i, rule);
}

void RequireBetween(const char* name, const HostTensor& actual, const HostTensor& low,
                    const HostTensor& high) {
  const HostTensor from = Converted(low, actual.type());
  const HostTensor to = Converted(high, actual.type());
  for (int64_t i = 0; i < actual.size(); ++i) {
    if (std::memcmp(actual.Cell(i), from.Cell(i), actual.info().bytes) == 0) continue;
    // Every conversion keeps the order of numbers, but for that to BOOL.
    const bool good = actual.type() != ACL_BOOL ? IsBetween(actual.Get(i), from.Get(i), to.Get(i))
                      : actual.Bits(i) == 0     ? IsBetween(Number(0), low.Get(i), high.Get(i))
                                                : actual.Bits(i) == to.Bits(i);
    if (!good)
      Require(false, name, " element ", i, " is ", actual.Get(i), "; expected ", low.Get(i), " to ",
              high.Get(i));
  }
}

}  // namespace foothill::test
