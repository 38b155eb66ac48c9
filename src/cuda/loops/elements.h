// Reading and writing tensors whose type is known only at run time. Every thread takes the same branch, which
// is cheaper than a kernel for each pair of types.
#pragma once

#include "cuda/loops/packs.h"
#include "plan/plan.h"

namespace foothill::cuda {

template <class From>
FOOTHILL_HOST_DEVICE void StoreAs(DType type, void* array, int64_t offset, From value) {
  VisitType(type,
            [&](auto zero) { static_cast<decltype(zero)*>(array)[offset] = Convert<decltype(zero)>(value); });
}

// Calls `visitor` with a zero of the type that holds the bits of one of `type`, at the same alignment.
template <class Visitor>
void VisitMovedAs(DType type, const Visitor& visitor) {
  VisitTypeIn<uint8_t, uint16_t, uint32_t, uint64_t, Complex<float>, Complex<double>>(BitsOf(type), visitor);
}

// A view's elements, by their offsets from its first.
class Elements {
 public:
  Elements(const View& view, const Frame& frame) : data_(frame.Data(view)), type_(view.dtype) {}

  template <class From>
  FOOTHILL_HOST_DEVICE void Store(int64_t offset, From value) const {
    StoreAs(type_, data_, offset, value);
  }

  // As LoadPack and StorePack.
  template <class To, int kSize>
  FOOTHILL_HOST_DEVICE Pack<To, kSize> Load(int64_t offset, int64_t stride, int count) const {
    return VisitType(type_, [&]<class From>(From /*zero*/) {
      return ConvertPack<To>(
          LoadPack<kSize>(static_cast<const From*>(data_) + offset, stride, count).Unpacked());
    });
  }

  template <class From, int kSize>
  FOOTHILL_HOST_DEVICE void Store(int64_t offset, int64_t stride, int count,
                                  const Pack<From, kSize>& pack) const {
    VisitType(type_, [&]<class To>(To /*zero*/) {
      StorePack(static_cast<To*>(data_) + offset, stride, count, ConvertPack<To>(pack));
    });
  }

 private:
  void* data_;
  DType type_;
};

}  // namespace foothill::cuda
