// Every update of an element is the same operation, so their order cannot change the result. Where an update
// is idempotent, or an exact atomic, each index applies its own. Otherwise the hits are counted first.
#pragma once

#include <bit>

#include "core/arena.h"
#include "core/overlap.h"
#include "cuda/index/indices.h"
#include "cuda/movement/copy.h"

namespace foothill::cuda {

// For each index, the element of some view that it names.
class Targets {
 public:
  Targets(const ScatterKernel& kernel, const Frame& frame, View view)
      : indices_(kernel.index, frame),
        stride_(std::exchange(view.strides[kernel.axis], 0)),
        nest_(MakeNest<2>(kernel.index.shape, {&kernel.index, &view}, Order::kMemory)) {}

  FOOTHILL_HOST_DEVICE int64_t operator[](int64_t item) const {
    const Offsets<2> at = nest_.At(item);
    return at[1] + indices_[at[0]] * stride_;
  }

 private:
  Indices indices_;
  int64_t stride_;
  DividedNest<2> nest_;
};

template <class T>
inline constexpr bool kHasAtomicAdd = std::is_arithmetic_v<T> && sizeof(T) >= 4;

template <class T>
struct UpdateEach {
  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    if (gate.Closed()) return;
    T& element = out[targets[item]];
    if (reduce == Reduce::kReplace) {
      element = value;
      return;
    }
    if constexpr (std::is_same_v<T, Bool>) element = CombineAny(element);
    if constexpr (kHasAtomicAdd<T>) AtomicAdd(&element, value);
    if constexpr (kIsComplex<T>) {
      AtomicAdd(&element.re, value.re);
      AtomicAdd(&element.im, value.im);
    }
  }

  FOOTHILL_HOST_DEVICE Bool CombineAny(Bool element) const {
    return reduce == Reduce::kAdd ? Combine<Reduce::kAdd>(element, value)
                                  : Combine<Reduce::kMultiply>(element, value);
  }

  FaultGate gate;
  T* out;
  T value;
  Reduce reduce;
  Targets targets;
};

// A float atomic treats subnormals as zero. With a value this large that changes nothing: a subnormal element
// is lost in the rounding anyway, and no sum is subnormal, since cancellation leaves a multiple of 2^-124.
inline bool AtomicAddIsExact(float value) { return std::abs(value) >= 0x1p-100F; }

inline bool NeedsCounts(const ScatterKernel& kernel) {
  const Scalar& value = kernel.value;
  if (kernel.reduce == Reduce::kReplace || value.dtype == DType::kBool) return false;
  if (kernel.reduce == Reduce::kMultiply || SizeOf(value.dtype) < 4) return true;
  if (value.dtype == DType::kFloat) return !AtomicAddIsExact(value.Get<float>());
  if (value.dtype != DType::kComplex64) return false;
  return !AtomicAddIsExact(value.Get<Complex<float>>().re) ||
         !AtomicAddIsExact(value.Get<Complex<float>>().im);
}

// How often each element is named. An element's key is its row-major position in the part of `out` that the
// indices can reach. If that part is much larger than they are, the table is a hash table.
struct HitTable {
  static constexpr int64_t kMostSlotsPerIndex = 4;

  explicit HitTable(const ScatterKernel& kernel) : reachable(kernel.out) {
    reachable.shape = kernel.index.shape;
    reachable.shape[kernel.axis] = kernel.out.shape[kernel.axis];
    hashed = reachable.Count() / kMostSlotsPerIndex > kernel.index.Count();
    slots =
        hashed ? static_cast<int64_t>(std::bit_ceil<uint64_t>(2 * kernel.index.Count())) : reachable.Count();
    Arena arena;
    arena.Reserve(slots, (hashed ? 2 : 1) * sizeof(uint64_t));
    bytes = arena.size();
  }

  // A hashed slot holds its key plus one, so that zero means free. At least half stay free.
  FOOTHILL_HOST_DEVICE int64_t Claim(int64_t key) const {
    if (!hashed) return key;
    const auto tag = static_cast<uint64_t>(key) + 1;
    const uint64_t mixed = tag * 0x9e3779b97f4a7c15;
    for (uint64_t probe = mixed ^ mixed >> 32;; ++probe) {
      const auto slot = static_cast<int64_t>(probe & (slots - 1));
      const uint64_t held = CompareAndSwap(&counts[slots + slot], 0, tag);
      if (held == 0 || held == tag) return slot;
    }
  }

  FOOTHILL_HOST_DEVICE int64_t KeyOf(int64_t slot) const {
    return hashed ? static_cast<int64_t>(counts[slots + slot]) - 1 : slot;
  }

  View reachable;
  bool hashed;
  int64_t slots;
  int64_t bytes;
  uint64_t* counts = nullptr;  // And then the keys, if hashed.
};

struct CountHits {
  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    if (!gate.Closed()) AtomicAdd(&table.counts[table.Claim(keys[item])], uint64_t{1});
  }

  FaultGate gate;
  HitTable table;
  Targets keys;
};

// After a fault every count is zero, so this needs no gate.
template <class T>
struct ApplyHits {
  FOOTHILL_HOST_DEVICE void operator()(int64_t slot) const {
    const auto hits = static_cast<int64_t>(table.counts[slot]);
    if (hits == 0) return;
    T& element = out[nest.At(table.KeyOf(slot))[0]];
    element = reduce == Reduce::kAdd ? CombineTimes<Reduce::kAdd>(element, value, hits)
                                     : CombineTimes<Reduce::kMultiply>(element, value, hits);
  }

  HitTable table;
  T* out;
  T value;
  Reduce reduce;
  DividedNest<1> nest;
};

template <class Gpu>
int64_t ScratchBytes(const ScatterKernel& kernel) {
  return kernel.index.Count() > 0 && kernel.out.Count() > 0 && NeedsCounts(kernel) ? HitTable(kernel).bytes
                                                                                   : 0;
}

template <class T, class Gpu>
void EnqueueUpdates(const Gpu& gpu, const ScatterKernel& kernel, const Frame& frame, FaultGate gate) {
  T* out = frame.Data<T>(kernel.out);
  const T value = kernel.value.Get<T>();
  if (!NeedsCounts(kernel)) {
    return gpu.Launch(kernel.index.Count(),
                      UpdateEach<T>{gate, out, value, kernel.reduce, Targets(kernel, frame, kernel.out)});
  }
  HitTable table(kernel);
  table.counts = frame.Scratch<uint64_t>();
  const Shape& shape = table.reachable.shape;
  gpu.SetBytes(table.counts, 0, table.bytes);
  gpu.Launch(kernel.index.Count(),
             CountHits{gate, table, Targets(kernel, frame, View::Dense(DType::kUint64, shape, 0, 0))});
  gpu.Launch(table.slots, ApplyHits<T>{table, out, value, kernel.reduce,
                                       MakeNest<1>(shape, {&table.reachable}, Order::kLogical)});
}

template <class Gpu>
void Enqueue(const Gpu& gpu, const ScatterKernel& kernel, const Frame& frame) {
  const bool has_indices = kernel.index.Count() > 0;
  const FaultGate gate =
      has_indices ? CheckIndices(gpu, kernel.index, frame, {kernel.axis, kernel.out.shape[kernel.axis]})
                  : FaultGate{};
  if (kernel.out.Count() == 0) return;
  if (!SameElements(kernel.self, frame.buffers[kernel.self.slot], kernel.out,
                    frame.buffers[kernel.out.slot])) {
    Enqueue(gpu, CopyKernel{kernel.self, kernel.out}, frame, gate);
  }
  if (!has_indices) return;
  VisitTypeIn<float, Float16, BFloat16, double, int8_t, int16_t, int32_t, int64_t, uint8_t, Bool,
              Complex<float>, Complex<double>>(
      kernel.out.dtype, [&](auto zero) { EnqueueUpdates<decltype(zero)>(gpu, kernel, frame, gate); });
}

}  // namespace foothill::cuda
