// Reading and writing tensors whose type is known only at run time. Every thread takes the same branch, which
// is cheaper than a kernel for each pair of types.
#pragma once

#include "core/convert.h"
#include "plan/plan.h"

namespace foothill::cuda {

template <class From>
FOOTHILL_HOST_DEVICE void StoreAs(DType type, void* array, int64_t offset, From value) {
  VisitType(type,
            [&](auto zero) { static_cast<decltype(zero)*>(array)[offset] = Convert<decltype(zero)>(value); });
}

// A view's elements, by their offsets from its first.
class Elements {
 public:
  Elements(const View& view, const Frame& frame) : data_(frame.Data(view)), type_(view.dtype) {}

  template <class To>
  FOOTHILL_HOST_DEVICE To Load(int64_t offset) const {
    return VisitType(
        type_, [&](auto zero) { return Convert<To>(static_cast<const decltype(zero)*>(data_)[offset]); });
  }

  template <class From>
  FOOTHILL_HOST_DEVICE void Store(int64_t offset, From value) const {
    StoreAs(type_, data_, offset, value);
  }

 private:
  void* data_;
  DType type_;
};

}  // namespace foothill::cuda
