#include "cpu/matmul/product.h"

#include <utility>

#include "cpu/device/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/matmul/product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/loops/vector_io-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// The sums of a tile of C fill three quarters of the registers.
constexpr int kTileRows = 6;
constexpr int kMostVectors = FOOTHILL_HAS_AVX512 || HWY_ARCH_ARM ? 4 : 2;

// What the elements of A and B are. Each kind adds their product to a sum.
struct Numbers {
  template <class V>
  static HWY_INLINE V MulAdd(V a, V b, V sum) {
    return hn::MulAdd(a, b, sum);
  }
};

#if FOOTHILL_HAS_AVX512
using Floats = hn::Vec512<float>;

struct Pairs {
  // Highway has no target for this instruction before version 1.1.
  static HWY_INLINE Floats MulAdd(Floats a, Floats b, Floats sum) {
    asm("vdpbf16ps %2, %1, %0" : "+v"(sum.raw) : "v"(a.raw), "v"(b.raw));
    return sum;
  }
};

struct TinyPairs {
  static HWY_INLINE Floats MulAdd(Floats a, Floats b, Floats sum) {
    const hn::ScalableTag<float> d;
    const hn::ScalableTag<uint32_t> du;
    const auto upper = hn::BitCast(d, hn::Set(du, 0xffff0000));
    const auto lower = [&](Floats pair)
                           HWY_ATTR { return hn::BitCast(d, hn::ShiftLeft<16>(hn::BitCast(du, pair))); };
    return hn::MulAdd(lower(a), lower(b), hn::MulAdd(hn::And(a, upper), hn::And(b, upper), sum));
  }
};
#endif

// A product whose columns fit in kVectors vectors.
template <class Real, int kVectors, class Terms = Numbers>
class PanelProduct {
 public:
  static constexpr int64_t kLanes = hn::MaxLanes(hn::ScalableTag<Real>());
  static constexpr int64_t kWidth = kVectors * kLanes;

  // Without `scratch`, B is a panel already.
  static HWY_NOINLINE void Run(const Product<Real>& part, Real* scratch) {
    if (scratch != nullptr) Pack(part, scratch);
    const Real* panel = scratch != nullptr ? scratch : part.b;
    for (int64_t top = 0; top < part.rows; top += kTileRows) {
      Sums sums;
      Sum(part, top, panel, sums);
#pragma GCC unroll 8
      for (int row = 0; row < kTileRows; ++row) {
        if (top + row < part.rows)
          Write(sums[row], part.columns, part.adds, part.c + (top + row) * part.c_stride);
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
          sums[row][v] = Terms::MulAdd(factor, hn::Load(kTag, panel + v * kLanes), sums[row][v]);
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

template <class Real, class Terms = Numbers, int kVectors = kMostVectors>
void RunNarrowest(const Product<Real>& part, Real* panel) {
  if constexpr (kVectors > 1) {
    if (part.columns <= PanelProduct<Real, kVectors - 1>::kWidth)
      return RunNarrowest<Real, Terms, kVectors - 1>(part, panel);
  }
  PanelProduct<Real, kVectors, Terms>::Run(part, panel);
}

template <class Real>
void MultiplyByPanels(const Product<Real>& whole, std::byte* scratch) {
  constexpr int64_t kWidth = PanelProduct<Real, kMostVectors>::kWidth;
  Product<Real> part = whole;
  for (int64_t k = 0; k < whole.terms; k += kPanelTerms) {
    part.terms = std::min(kPanelTerms, whole.terms - k);
    part.a = whole.a + k;
    part.adds = whole.adds || k > 0;
    for (int64_t j = 0; j < whole.columns; j += kWidth) {
      part.columns = std::min(kWidth, whole.columns - j);
      part.b = whole.b + k * whole.b_stride + j;
      part.c = whole.c + j;
      RunNarrowest(part, reinterpret_cast<Real*>(scratch));
    }
  }
}

PanelShape ShapeOfFloatPanel() {
  return {PanelProduct<float, 1>::kWidth, PanelProduct<float, kMostVectors>::kWidth};
}

void MultiplyFloatsByPanel(const Product<float>& product) { RunNarrowest<float>(product, nullptr); }

// Intel's processors have the instruction too, but at no more than the speed of floats.
bool HasQuickPairs() {
#if FOOTHILL_HAS_AVX512
  return __builtin_cpu_supports("avx512bf16") && __builtin_cpu_is("amd");
#else
  return false;
#endif
}

// A product of two that are at least 2^-50 is so far above the subnormal numbers that losing those costs
// nothing.
bool FindTinyPairs(const float* pairs, int64_t rows, int64_t columns, int64_t pitch) {
  constexpr uint16_t kLeast = (127 - 50) << 7;
  using Bits [[gnu::may_alias]] = uint16_t;
  uint16_t lowest = kLeast;  // Less one, so that a zero wraps round.
  for (int64_t row = 0; row < rows; ++row) {
    const Bits* halves = reinterpret_cast<const Bits*>(pairs + row * pitch);
    for (int64_t i = 0; i < 2 * columns; ++i) lowest = std::min<uint16_t>(lowest, (halves[i] & 0x7fff) - 1);
  }
  return lowest < kLeast - 1;
}

void MultiplyPairs([[maybe_unused]] const Product<float>& product, [[maybe_unused]] bool has_tiny) {
#if FOOTHILL_HAS_AVX512
  (has_tiny ? RunNarrowest<float, TinyPairs> : RunNarrowest<float, Pairs>)(product, nullptr);
#endif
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

HWY_EXPORT(FindTinyPairs);
HWY_EXPORT(HasQuickPairs);
HWY_EXPORT(MultiplyPairs);
HWY_EXPORT(MultiplyFloats);
HWY_EXPORT(MultiplyDoubles);
HWY_EXPORT(MultiplyFloatsByPanel);
HWY_EXPORT(ShapeOfFloatPanel);

PanelShape FloatPanelShape() { return HWY_DYNAMIC_DISPATCH(ShapeOfFloatPanel)(); }

void MultiplyByPanel(const Product<float>& product) { HWY_DYNAMIC_DISPATCH(MultiplyFloatsByPanel)(product); }

bool MultipliesPairs() { return HWY_DYNAMIC_DISPATCH(HasQuickPairs)(); }

bool HasTinyPairs(const float* pairs, int64_t rows, int64_t columns, int64_t pitch) {
  if (pitch == columns) columns *= std::exchange(rows, 1);
  return HWY_DYNAMIC_DISPATCH(FindTinyPairs)(pairs, rows, columns, pitch);
}

void MultiplyPairsByPanel(const Product<float>& product, bool has_tiny) {
  HWY_DYNAMIC_DISPATCH(MultiplyPairs)(product, has_tiny);
}

void Multiply(const Product<float>& product, std::byte* scratch) {
  HWY_DYNAMIC_DISPATCH(MultiplyFloats)(product, scratch);
}

void Multiply(const Product<double>& product, std::byte* scratch) {
  HWY_DYNAMIC_DISPATCH(MultiplyDoubles)(product, scratch);
}

}  // namespace foothill::cpu
#endif
