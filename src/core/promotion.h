// Type promotion, as in PyTorch. docs/operators/README.md states the rules.
#pragma once

#include <array>
#include <optional>

#include "core/view.h"

namespace foothill {

// Finds the type that some operands are all converted to.
class Promotion {
 public:
  void AddTensor(const View& view) { Add(view.rank() > 0 ? kWithAxes : kWithoutAxes, view.dtype); }
  // Only a scalar's kind counts.
  void AddScalar(DType type);

  // UINT64 and a signed integer have none, unless a floating type joins them.
  std::optional<DType> Result() const;

 private:
  // An operand counts only if its kind is later than that of every operand with more weight.
  enum Weight { kScalar, kWithoutAxes, kWithAxes };

  struct Group {
    std::optional<DType> type;
    bool fits = true;  // If not, `type` is an integer type, and none holds them all.
  };

  void Add(Weight weight, DType type);

  std::array<Group, kWithAxes + 1> groups_;
};

std::optional<DType> CommonType(const View& a, const View& b);

// For a true division or a function such as the logarithm, where integers become FLOAT.
inline DType FloatingType(std::optional<DType> common) {
  return !common || kIntegralTypes.Has(*common) ? DType::kFloat : *common;
}

inline DType QuotientType(const View& a, const View& b) { return FloatingType(CommonType(a, b)); }

}  // namespace foothill
