#include "core/promotion.h"

namespace foothill {
namespace {

enum class Kind { kBool, kInteger, kFloating, kComplex };

Kind KindOf(DType type) {
  if (kComplexTypes.Has(type)) return Kind::kComplex;
  if (kFloatingTypes.Has(type)) return Kind::kFloating;
  return type == DType::kBool ? Kind::kBool : Kind::kInteger;
}

DType ComplexOf(DType floating) {
  return floating == DType::kDouble ? DType::kComplex128 : DType::kComplex64;
}

// For two types of one kind.
std::optional<DType> Wider(DType a, DType b) {
  if (SizeOf(a) < SizeOf(b)) std::swap(a, b);
  if (a != b && kHalfTypes.Has(a)) return DType::kFloat;
  if (kSignedTypes.Has(a) == kSignedTypes.Has(b)) return a;
  const int64_t unsigned_bytes = SizeOf(kSignedTypes.Has(a) ? b : a);
  for (const DType type : {DType::kInt16, DType::kInt32, DType::kInt64}) {
    if (SizeOf(type) > unsigned_bytes && SizeOf(type) >= SizeOf(a)) return type;
  }
  return std::nullopt;
}

}  // namespace

std::optional<DType> CommonType(const View& a, const View& b) {
  const bool a_leads = KindOf(a.dtype) >= KindOf(b.dtype);
  const View& later = a_leads ? a : b;
  const View& earlier = a_leads ? b : a;
  const bool later_yields = later.rank() == 0 && earlier.rank() > 0;
  const bool earlier_yields = earlier.rank() == 0 && later.rank() > 0;
  if (earlier_yields) return later.dtype;
  if (KindOf(a.dtype) == KindOf(b.dtype)) return later_yields ? earlier.dtype : Wider(a.dtype, b.dtype);
  if (KindOf(earlier.dtype) != Kind::kFloating) return later.dtype;
  return later_yields ? ComplexOf(earlier.dtype) : Wider(later.dtype, ComplexOf(earlier.dtype));
}

DType QuotientType(const View& a, const View& b) {
  const DType common = CommonType(a, b).value_or(DType::kFloat);
  return kIntegralTypes.Has(common) ? DType::kFloat : common;
}

}  // namespace foothill
