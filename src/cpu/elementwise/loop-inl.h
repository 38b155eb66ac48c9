// The one loop that every functor is compiled into. Include it after hwy/highway.h.
#if defined(FOOTHILL_CPU_ELEMENTWISE_LOOP_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_ELEMENTWISE_LOOP_INL_H_
#undef FOOTHILL_CPU_ELEMENTWISE_LOOP_INL_H_
#else
#define FOOTHILL_CPU_ELEMENTWISE_LOOP_INL_H_
#endif

#include "cpu/loops/vector_math-inl.h"
#include "cpu/loops/vector_pairs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {

// A loop moves its operands in one of three ways. Each takes a step of kLength elements as kParts of V.

template <class T>
struct ByNumbers {
  using Real = T;
  using Stored = T;
  using V = T;
  static constexpr int kParts = 1;
  static constexpr int64_t kLength = 1;
  static constexpr bool kCanStream = false;

  static HWY_INLINE V Splat(T value) { return value; }
  static HWY_INLINE void Load(const T* from, V* parts) { parts[0] = *from; }
  static HWY_INLINE void Store(const V* parts, T* to, bool /*streams*/) { *to = parts[0]; }
  static HWY_INLINE uint8_t SplatCondition(uint8_t byte) { return byte; }
  static HWY_INLINE uint8_t LoadCondition(const uint8_t* from) { return *from; }
  static HWY_INLINE void StoreTruths(const bool* parts, uint8_t* to) { *to = parts[0] ? 1 : 0; }
};

#if FOOTHILL_HAS_VECTORS
template <class T>
struct ByVectors {
  using Real = T;
  using Stored = T;
  using V = Vector<T>;
  static constexpr int kParts = 1;
  static constexpr int64_t kLength = sizeof(V) / sizeof(T);
  static constexpr bool kCanStream = true;

  static HWY_INLINE V Splat(T value) { return math::Splat<V>(value); }
  static HWY_INLINE void Load(const T* from, V* parts) {
    parts[0] = FromHighway(hn::LoadU(TagFor<V>(), from));
  }

  static HWY_INLINE void Store(const V* parts, T* to, bool streams) {
    if (streams) return hn::Stream(ToHighway(parts[0]), TagFor<V>(), to);
    hn::StoreU(ToHighway(parts[0]), TagFor<V>(), to);
  }

  static HWY_INLINE V SplatCondition(uint8_t byte) { return Splat(byte); }

  static HWY_INLINE V LoadCondition(const uint8_t* from) {
    const auto bytes = hn::LoadU(ByteTag(), from);
    if constexpr (sizeof(T) == 1) {
      return FromHighway(bytes);
    } else if constexpr (sizeof(T) == 8) {
      return FromHighway(hn::PromoteTo(TagFor<V>(), hn::PromoteTo(hn::Rebind<uint32_t, ByteTag>(), bytes)));
    } else {
      return FromHighway(hn::PromoteTo(TagFor<V>(), bytes));
    }
  }

  template <class Mask>
  static HWY_INLINE void StoreTruths(const Mask* parts, uint8_t* to) {
    const auto ones = ToHighway(math::As<UnsignedOf<V>>(parts[0]) & 1);
    if constexpr (sizeof(T) == 1) {
      hn::StoreU(ones, ByteTag(), to);
    } else {
      hn::StoreU(hn::TruncateTo(ByteTag(), ones), ByteTag(), to);
    }
  }

 private:
  using ByteTag = hn::Rebind<uint8_t, TagFor<V>>;
};

// Widens and narrows in registers: passes of their own would cost more than all but the slowest functors do.
template <class Half>
struct ByHalves {
  using Real = float;
  using Stored = Half;
  using V = Vector<float>;
  static constexpr int kParts = 2;
  static constexpr int64_t kLength = VectorPair<Half>::kLength;
  static constexpr bool kCanStream = true;

  static HWY_INLINE V Splat(float value) { return math::Splat<V>(value); }

  static HWY_INLINE void Load(const Half* from, V* parts) {
    const auto pair = VectorPair<Half>::Load(from, kLength);
    parts[0] = FromHighway(pair.a);
    parts[1] = FromHighway(pair.b);
  }

  static HWY_INLINE void Store(const V* parts, Half* to, bool streams) {
    const hn::ScalableTag<uint16_t> d;
    const auto packed = VectorPair<Half>{ToHighway(parts[0]), ToHighway(parts[1])}.Packed();
    if (streams) return hn::Stream(packed, d, reinterpret_cast<uint16_t*>(to));
    hn::StoreU(packed, d, reinterpret_cast<uint16_t*>(to));
  }

  template <class Mask>
  static HWY_INLINE void StoreTruths(const Mask* parts, uint8_t* to) {
    if constexpr (VectorPair<Half>::kSplits) {
      const hn::Rebind<uint16_t, TagFor<V>> d;
      const auto both = math::As<UnsignedOf<V>>((parts[0] & 1) | (parts[1] & 0x100));
      const auto bytes =
          hn::BitCast(hn::Repartition<uint8_t, decltype(d)>(), hn::TruncateTo(d, ToHighway(both)));
      hn::StoreU(bytes, hn::DFromV<decltype(bytes)>(), to);
    } else {
      ByVectors<float>::StoreTruths(parts, to);
      ByVectors<float>::StoreTruths(parts + 1, to + kLength / 2);
    }
  }
};
#endif

// One input of one row.
template <class By, bool kIsCondition>
class RowInput {
 public:
  using V = typename By::V;

  HWY_INLINE RowInput(const LoopRows::Rows& rows, int64_t row)
      : data_(reinterpret_cast<const typename By::Stored*>(rows.first + row * rows.pitch)),
        repeats_(rows.repeats) {
    typename By::Real value = {};
    if (repeats_) std::memcpy(&value, data_, sizeof(value));
    parts_[0] = By::Splat(value);
    if constexpr (By::kParts == 2) parts_[1] = parts_[0];
  }

  HWY_INLINE void MoveTo(int64_t i) {
    if (!repeats_) By::Load(data_ + i, parts_);
  }
  HWY_INLINE V Part(int part) const { return parts_[part]; }

 private:
  const typename By::Stored* data_;
  bool repeats_;
  V parts_[By::kParts];
};

template <class By>
class RowInput<By, true> {
 public:
  HWY_INLINE RowInput(const LoopRows::Rows& rows, int64_t row)
      : data_(reinterpret_cast<const uint8_t*>(rows.first + row * rows.pitch)),
        repeats_(rows.repeats),
        value_(By::SplatCondition(*data_)) {}

  HWY_INLINE void MoveTo(int64_t i) {
    if (!repeats_) value_ = By::LoadCondition(data_ + i);
  }
  HWY_INLINE auto Part(int /*part*/) const { return value_; }

 private:
  const uint8_t* data_;
  bool repeats_;
  decltype(By::SplatCondition(0)) value_;
};

template <class By>
class RowConstant {
 public:
  HWY_INLINE explicit RowConstant(const ElementwiseKernel::Value& value) {
    typename By::Real number;
    std::memcpy(&number, &value, sizeof(number));
    value_ = By::Splat(number);
  }

  HWY_INLINE void MoveTo(int64_t /*i*/) {}
  HWY_INLINE auto Part(int /*part*/) const { return value_; }

 private:
  typename By::V value_;
};

template <class Op, class By, class... Arguments>
HWY_INLINE void ApplyToRow(const LoopRows& rows, int64_t row, Arguments... arguments) {
  using Stored = typename By::Stored;
  using Result = decltype(Op()(arguments.Part(0)...));
  std::byte* out = rows.operands[0].first + row * rows.operands[0].pitch;
  [[maybe_unused]] std::byte* second_out = rows.operands[1].first + row * rows.operands[1].pitch;
  [[maybe_unused]] const bool streams = rows.streams;
  for (int64_t i = 0, count = rows.count; i < count; i += By::kLength) {
    (arguments.MoveTo(i), ...);
    Result results[By::kParts] = {Op()(arguments.Part(0)...)};
    if constexpr (By::kParts == 2) results[1] = Op()(arguments.Part(1)...);
    if constexpr (kOperation<Op>.is_predicate) {
      By::StoreTruths(results, reinterpret_cast<uint8_t*>(out) + i);
    } else if constexpr (kOperation<Op>.outputs == 2) {
      By::Store(&results[0].first, reinterpret_cast<Stored*>(out) + i, false);
      By::Store(&results[0].second, reinterpret_cast<Stored*>(second_out) + i, false);
    } else {
      By::Store(results, reinterpret_cast<Stored*>(out) + i, streams);
    }
  }
}

template <class Op, class By, int kIndex>
HWY_INLINE auto RowArgument(const ElementwiseKernel& kernel, const LoopRows& rows, int64_t row) {
  if constexpr (kIndex < kOperation<Op>.inputs) {
    return RowInput<By, (Op::kHasCondition && kIndex == 0)>(rows.operands[ElementwiseKernel::Input(kIndex)],
                                                            row);
  } else {
    return RowConstant<By>(kernel.values[kIndex]);
  }
}

template <class Op, class By, int... kIndex>
HWY_FLATTEN void ApplyToRows(const ElementwiseKernel& kernel, const LoopRows& rows) {
  for (int64_t row = 0; row < rows.rows; ++row)
    ApplyToRow<Op, By>(rows, row, RowArgument<Op, By, kIndex>(kernel, rows, row)...);
}

template <class Op, class By, int... kIndex>
Loop MakeLoop(DType stored, std::integer_sequence<int, kIndex...> /*arguments*/) {
  static_assert(By::kLength * sizeof(typename By::Stored) <= Loop::kMostStepBytes);
  constexpr bool kCanStream = By::kCanStream && !kOperation<Op>.is_predicate && kOperation<Op>.outputs == 1;
  return {ApplyToRows<Op, By, kIndex...>, By::kLength, stored, kCanStream};
}

template <class Op, class T>
concept TakesVectors = Plain<T> && kTakes<Op, Vector<T>>;

// T is what the functor is compiled in for the kernel's `type`.
template <class Op, class T>
Loop LoopFor(DType type, [[maybe_unused]] DType half) {
  constexpr Operation kOp = kOperation<Op>;
  constexpr auto kArguments = std::make_integer_sequence<int, kOp.inputs + kOp.constants>();
#if FOOTHILL_HAS_VECTORS
  if constexpr (std::is_same_v<T, float> && Op::kCost < 1 && kOp.outputs == 1) {
    if (half == DType::kFloat16) return MakeLoop<Op, ByHalves<Float16>>(half, kArguments);
    if (half == DType::kBFloat16) return MakeLoop<Op, ByHalves<BFloat16>>(half, kArguments);
  }
  using By = std::conditional_t<TakesVectors<Op, T>, ByVectors<T>, ByNumbers<T>>;
#else
  using By = ByNumbers<T>;
#endif
  return MakeLoop<Op, By>(type, kArguments);
}

}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
