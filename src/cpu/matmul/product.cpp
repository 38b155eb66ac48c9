#include "cpu/matmul/product.h"

#include "cpu/device/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/matmul/product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// The sums of a tile of C fill three quarters of the registers.
constexpr int kTileRows = 6;
constexpr int kMostVectors = HWY_TARGET <= HWY_AVX3 || HWY_ARCH_ARM ? 4 : 2;

// A product whose columns fit in kVectors vectors.
template <class Real, int kVectors>
class PanelProduct {
 public:
  static constexpr int64_t kLanes = hn::MaxLanes(hn::ScalableTag<Real>());
  static constexpr int64_t kWidth = kVectors * kLanes;

  // With `adds`, it is added to what C holds. Without `scratch`, B is a panel already.
  static HWY_NOINLINE void Run(const Product<Real>& part, bool adds, Real* scratch) {
    if (scratch != nullptr) Pack(part, scratch);
    const Real* panel = scratch != nullptr ? scratch : part.b;
    for (int64_t top = 0; top < part.rows; top += kTileRows) {
      Sums sums;
      Sum(part, top, panel, sums);
#pragma GCC unroll 8
      for (int row = 0; row < kTileRows; ++row) {
        if (top + row < part.rows) Write(sums[row], part.columns, adds, part.c + (top + row) * part.c_stride);
      }
    }
  }

 private:
  static constexpr hn::ScalableTag<Real> kTag = {};
  using Vector = hn::Vec<hn::ScalableTag<Real>>;
  using Sums = Vector[kTileRows][kVectors];

  static HWY_INLINE void Pack(const Product<Real>& part, Real* panel) {
    for (int64_t k = 0; k < part.terms; ++k, panel += kWidth) {
      const Real* from = part.b + k * part.b_stride;
      if (part.columns == kWidth) {
        for (int64_t j = 0; j < kWidth; j += kLanes) hn::Store(hn::LoadU(kTag, from + j), kTag, panel + j);
      } else {
        hn::Store(hn::Zero(kTag), kTag, panel + kWidth - kLanes);
        std::copy_n(from, part.columns, panel);
      }
    }
  }

  // A is read where it lies. A tile that reaches past its last row repeats that one.
  static HWY_INLINE void Sum(const Product<Real>& part, int64_t top, const Real* panel, Sums& sums) {
    const Real* a[kTileRows];
#pragma GCC unroll 8
    for (int row = 0; row < kTileRows; ++row) {
      a[row] = part.a + std::min(top + row, part.rows - 1) * part.a_stride;
      for (Vector& sum : sums[row]) sum = hn::Zero(kTag);
      __builtin_prefetch(part.c + std::min(top + row, part.rows - 1) * part.c_stride + part.columns - 1);
    }
#pragma GCC unroll 2
    for (int64_t k = 0, terms = part.terms; k < terms; ++k, panel += kWidth) {
#pragma GCC unroll 8
      for (int row = 0; row < kTileRows; ++row) {
        const Vector factor = hn::Set(kTag, a[row][k]);
#pragma GCC unroll 4
        for (int v = 0; v < kVectors; ++v)
          sums[row][v] = hn::MulAdd(factor, hn::Load(kTag, panel + v * kLanes), sums[row][v]);
      }
    }
  }

  static HWY_INLINE void Write(const Vector (&sums)[kVectors], int64_t columns, bool adds, Real* c) {
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v, c += kLanes, columns -= kLanes) {
      if (v + 1 < kVectors || columns == kLanes) {
        hn::StoreU(adds ? hn::Add(hn::LoadU(kTag, c), sums[v]) : sums[v], kTag, c);
      } else {
        WriteSome(sums[v], columns, adds, c);
      }
    }
  }

  static HWY_INLINE void WriteSome(Vector sums, int64_t count, bool adds, Real* c) {
    HWY_ALIGN Real lanes[kLanes];
    hn::Store(sums, kTag, lanes);
    for (int64_t j = 0; j < count; ++j) c[j] = adds ? c[j] + lanes[j] : lanes[j];
  }
};

template <class Real, int kVectors = kMostVectors>
void RunNarrowest(const Product<Real>& part, bool adds, Real* panel) {
  if constexpr (kVectors > 1) {
    if (part.columns <= PanelProduct<Real, kVectors - 1>::kWidth)
      return RunNarrowest<Real, kVectors - 1>(part, adds, panel);
  }
  PanelProduct<Real, kVectors>::Run(part, adds, panel);
}

template <class Real>
void MultiplyByPanels(const Product<Real>& whole, std::byte* scratch) {
  constexpr int64_t kWidth = PanelProduct<Real, kMostVectors>::kWidth;
  Product<Real> part = whole;
  for (int64_t k = 0; k < whole.terms; k += kPanelTerms) {
    part.terms = std::min(kPanelTerms, whole.terms - k);
    part.a = whole.a + k;
    for (int64_t j = 0; j < whole.columns; j += kWidth) {
      part.columns = std::min(kWidth, whole.columns - j);
      part.b = whole.b + k * whole.b_stride + j;
      part.c = whole.c + j;
      RunNarrowest(part, /*adds=*/k > 0, reinterpret_cast<Real*>(scratch));
    }
  }
}

PanelShape ShapeOfFloatPanel() {
  return {PanelProduct<float, 1>::kWidth, PanelProduct<float, kMostVectors>::kWidth};
}

void MultiplyFloatsByPanel(const Product<float>& product, bool adds) {
  RunNarrowest<float>(product, adds, nullptr);
}

void MultiplyFloats(const Product<float>& product, std::byte* scratch) { MultiplyByPanels(product, scratch); }
void MultiplyDoubles(const Product<double>& product, std::byte* scratch) {
  MultiplyByPanels(product, scratch);
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(MultiplyFloats);
HWY_EXPORT(MultiplyDoubles);
HWY_EXPORT(MultiplyFloatsByPanel);
HWY_EXPORT(ShapeOfFloatPanel);

PanelShape FloatPanelShape() { return HWY_DYNAMIC_DISPATCH(ShapeOfFloatPanel)(); }

void MultiplyByPanel(const Product<float>& product, bool adds) {
  HWY_DYNAMIC_DISPATCH(MultiplyFloatsByPanel)(product, adds);
}

void Multiply(const Product<float>& product, std::byte* scratch) {
  HWY_DYNAMIC_DISPATCH(MultiplyFloats)(product, scratch);
}

void Multiply(const Product<double>& product, std::byte* scratch) {
  HWY_DYNAMIC_DISPATCH(MultiplyDoubles)(product, scratch);
}

}  // namespace foothill::cpu
#endif
