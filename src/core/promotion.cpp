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

// For two operands of one weight.
std::optional<DType> Joined(DType a, DType b) {
  if (KindOf(a) == KindOf(b)) return Wider(a, b);
  if (KindOf(a) < KindOf(b)) std::swap(a, b);
  return KindOf(b) == Kind::kFloating ? Wider(a, ComplexOf(b)) : a;
}

}  // namespace

void Promotion::AddScalar(DType type) {
  constexpr DType kByKind[] = {DType::kBool, DType::kInt64, DType::kFloat, DType::kComplex64};
  Add(kScalar, kByKind[static_cast<int>(KindOf(type))]);
}

void Promotion::Add(Weight weight, DType type) {
  Group& group = groups_[weight];
  const std::optional<DType> joined = !group.type || *group.type == type ? type : Joined(*group.type, type);
  group.type = joined.value_or(DType::kInt64);
  group.fits = joined && (group.fits || !kIntegralTypes.Has(*joined));
}

std::optional<DType> Promotion::Result() const {
  Group result;
  for (const Weight weight : {kWithAxes, kWithoutAxes, kScalar}) {
    const Group& lighter = groups_[weight];
    if (!lighter.type || (result.type && KindOf(*lighter.type) <= KindOf(*result.type))) continue;
    const bool keeps_precision = result.type && KindOf(*result.type) == Kind::kFloating;
    result = keeps_precision ? Group{ComplexOf(*result.type)} : lighter;
  }
  return result.fits ? result.type : std::nullopt;
}

std::optional<DType> CommonType(const View& a, const View& b) {
  Promotion promotion;
  promotion.AddTensor(a);
  promotion.AddTensor(b);
  return promotion.Result();
}

}  // namespace foothill
