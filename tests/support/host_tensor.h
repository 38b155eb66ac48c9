// Dense host arrays whose type is chosen at run time, and the reference conversions between types.
#pragma once

#include <complex>
#include <cstdint>
#include <cstring>
#include <vector>

#include "acl/acl_base.h"
#include "support/text.h"

namespace foothill::test {

// Holds every value of every type exactly, 64-bit integers included.
using Real = long double;
using Number = std::complex<Real>;

enum class Family { kBool, kSigned, kUnsigned, kFloating, kComplex };

struct TypeInfo {
  const char* name;
  Family family;
  int64_t bytes;
  int fraction_bits = 0;  // Of a floating value, or of a complex one's component.

  bool IsIntegral() const { return fraction_bits == 0; }
  int64_t ComponentBytes() const { return family == Family::kComplex ? bytes / 2 : bytes; }
};

TypeInfo Info(aclDataType type);

// The types that a host tensor can hold, and those that no operator takes.
const std::vector<aclDataType>& NumericTypes();
const std::vector<aclDataType>& ExoticTypes();
std::vector<aclDataType> RealTypes();
inline const std::vector<aclDataType> kFloatingTypes = {ACL_FLOAT16, ACL_BF16, ACL_FLOAT, ACL_DOUBLE};
inline const std::vector<aclDataType> kIndexTypes = {ACL_INT32, ACL_INT64};

int64_t Count(const Shape& shape);
Shape DenseStrides(const Shape& shape);

// Calls visit(i, offset) for each element in row-major order.
template <typename Visit>
void ForEachOffset(const Shape& shape, const Shape& strides, const Visit& visit) {
  const int64_t count = Count(shape);
  Shape position(shape.size());
  int64_t offset = 0;
  for (int64_t i = 0; i < count; ++i) {
    visit(i, offset);
    for (size_t d = shape.size(); d-- > 0;) {
      offset += strides[d];
      if (++position[d] < shape[d]) break;
      offset -= strides[d] * shape[d];
      position[d] = 0;
    }
  }
}

// A dense array's fibers along `dim`, which may be negative. A 0-d array acts as shape [1].
struct Fibers {
  Fibers(const Shape& shape, int64_t dim);

  // Where a fiber's element j is in the array. Fibers are numbered in row-major order.
  int64_t At(int64_t fiber, int64_t j) const { return (fiber / step * length + j) * step + fiber % step; }

  int64_t axis;
  int64_t count = 1;
  int64_t length = 1;
  int64_t step = 1;
};

class HostTensor {
 public:
  HostTensor() = default;
  HostTensor(aclDataType type, Shape shape);  // Zeros.
  HostTensor(aclDataType type, Shape shape, const std::vector<Real>& values);

  aclDataType type() const { return type_; }
  const TypeInfo& info() const { return info_; }
  const Shape& shape() const { return shape_; }
  int64_t size() const { return size_; }
  uint8_t* Cell(int64_t i) { return bytes_.data() + i * info_.bytes; }
  const uint8_t* Cell(int64_t i) const { return bytes_.data() + i * info_.bytes; }

  Number Get(int64_t i) const;
  // Converts as from a floating type: rounds once to nearest even, or truncates and saturates.
  void Set(int64_t i, Number value);
  // Converts by the rules for source's type, so that integers wrap. The same type keeps its bits.
  void Assign(int64_t i, const HostTensor& source, int64_t j);

  // The raw bits of an element of up to 8 bytes.
  uint64_t Bits(int64_t i) const;
  void SetBits(int64_t i, uint64_t bits);

 private:
  aclDataType type_ = ACL_FLOAT;
  TypeInfo info_ = Info(ACL_FLOAT);
  Shape shape_ = {0};
  int64_t size_ = 0;
  std::vector<uint8_t> bytes_;
};

HostTensor Scalar(aclDataType type, Number value);
HostTensor Vector(aclDataType type, const std::vector<Real>& values);
HostTensor Converted(const HostTensor& source, aclDataType type);

// Arithmetic and conversion may produce any NaN; moving a value must keep its payload.
enum class NanRule { kSameBits, kAnyNan };

void RequireSameElement(const char* name, const HostTensor& actual, const HostTensor& expected, int64_t i,
                        NanRule rule);
void RequireSame(const char* name, const HostTensor& actual, const HostTensor& expected,
                 NanRule rule = NanRule::kSameBits);
// Each element must be the conversion of some number from `low` to `high`, part by part. A bound of NaN asks
// for NaN, and bounds of minus and plus infinity allow anything.
void RequireBetween(const char* name, const HostTensor& actual, const HostTensor& low,
                    const HostTensor& high);

}  // namespace foothill::test
