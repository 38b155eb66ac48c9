// The quick route for elementwise kernels whose tensors have one floating type, or are only moved: a body for
// each functor, in which a thread takes eight elements.
#pragma once

#include <optional>

#include "cuda/loops/pack_walk.h"
#include "kernels/elementwise/functor.h"
#include "plan/plan.h"

namespace foothill::cuda {

// A FLOAT16 or a BF16. One body serves both, so that there are fewer to compile.
struct EitherHalf {
  uint16_t bits;
};

// The functor computes in T, and its tensors hold `Stored`, but for those that hold BOOL.
template <class Op, class T, class Stored>
class ApplyToPacks {
  using Kernel = ElementwiseKernel;
  static constexpr int kInputs = kOperation<Op>.inputs;
  static constexpr int kArguments = kInputs + kOperation<Op>.constants;
  static constexpr int kOutputs = kOperation<Op>.outputs;
  static constexpr int kSize = sizeof(Stored) <= 2 ? 8 : 4;
  static constexpr int kPacks = 8 / kSize;
  static constexpr bool kIsPredicate = kOperation<Op>.is_predicate;

  template <size_t kArgument>
  static constexpr bool kIsCondition = Op::kHasCondition&& kArgument == 0;
  template <size_t kArgument>
  using Given = std::conditional_t<kIsCondition<kArgument>, uint8_t, T>;
  template <size_t kArgument>
  using Held = std::conditional_t<kIsCondition<kArgument>, uint8_t, Stored>;
  using Result = std::conditional_t<kIsPredicate, uint8_t, T>;
  using Walk = PackWalk<Kernel::kOperands, kSize, kPacks>;
  using Place = PackPlace<Kernel::kOperands>;

 public:
  ApplyToPacks(const Kernel& kernel, const Frame& frame, DType stored)
      : walk_(kernel.nest, frame.Data(kernel.places[0]), SizeOf(kernel.places[0].dtype)),
        values_(kernel.values),
        is_bfloat_(stored == DType::kBFloat16) {
    for (int operand = 0; operand < Kernel::kOperands; ++operand)
      data_[operand] = kernel.places[operand].exists() ? frame.Data(kernel.places[operand]) : nullptr;
  }

  int64_t items() const { return walk_.items(); }

  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    Apply(item, std::make_index_sequence<kArguments>());
  }

 private:
  // Every load is asked for before any is used.
  template <size_t... kArgument>
  FOOTHILL_HOST_DEVICE void Apply(int64_t item, std::index_sequence<kArgument...> /*all*/) const {
    const auto places = walk_.PlacesOf(item);
    const auto compute = [&](const auto&... loaded) {
      FOOTHILL_UNROLL
      for (int which = 0; which < kPacks; ++which)
        Compute(places[which], Argument<kArgument>(loaded[which].Unpacked())...);
    };
    compute(Load<kArgument>(places)...);
  }

  template <size_t kArgument>
  FOOTHILL_HOST_DEVICE bool IsTensor() const {
    if constexpr (kArgument < kInputs) return data_[Kernel::Input(kArgument)] != nullptr;
    return false;
  }

  template <size_t kArgument>
  FOOTHILL_HOST_DEVICE auto Load(const typename Walk::Places& places) const {
    typename Walk::template Packs<Held<kArgument>> loaded = {};
    if constexpr (kArgument < kInputs) {
      constexpr int kOperand = Kernel::Input(kArgument);
      const auto* data = static_cast<const Held<kArgument>*>(data_[kOperand]);
      if (data != nullptr) loaded = walk_.Load(data, kOperand, places);
    }
    return loaded;
  }

  template <size_t kArgument>
  FOOTHILL_HOST_DEVICE Pack<Given<kArgument>, kSize> Argument(
      const Pack<Held<kArgument>, kSize>& held) const {
    if (!IsTensor<kArgument>()) {
      Pack<Given<kArgument>, kSize> repeated;
      FOOTHILL_UNROLL
      for (auto& item : repeated.items) memcpy(&item, &values_[kArgument], sizeof(item));
      return repeated;
    }
    if constexpr (std::is_same_v<Held<kArgument>, EitherHalf>) {
      if (is_bfloat_) return ConvertPack<float>(__builtin_bit_cast(Pack<BFloat16>, held));
      return ConvertPack<float>(__builtin_bit_cast(Pack<Float16>, held));
    } else {
      return held;
    }
  }

  template <class... Packs>
  FOOTHILL_HOST_DEVICE void Compute(const Place& place, const Packs&... arguments) const {
    Pack<Result, kSize> results[kOutputs];
    FOOTHILL_UNROLL
    for (int i = 0; i < kSize; ++i) {
      const auto result = Op()(arguments.items[i]...);
      if constexpr (kOutputs == 2) {
        results[0].items[i] = result.first;
        results[1].items[i] = result.second;
      } else {
        results[0].items[i] = result;
      }
    }
    FOOTHILL_UNROLL
    for (int output = 0; output < kOutputs; ++output) Store(output, place, results[output]);
  }

  FOOTHILL_HOST_DEVICE void Store(int output, const Place& place, const Pack<Result, kSize>& results) const {
    const auto store = [&]<class Item>(const Pack<Item, kSize>& pack) {
      StorePack(static_cast<Item*>(data_[output]) + place.at[output], walk_.stride(output), place.count,
                pack);
    };
    if constexpr (!kIsPredicate && std::is_same_v<Stored, EitherHalf>) {
      store(is_bfloat_ ? __builtin_bit_cast(Pack<EitherHalf>, ConvertPack<BFloat16>(results))
                       : __builtin_bit_cast(Pack<EitherHalf>, ConvertPack<Float16>(results)));
    } else {
      store(results);
    }
  }

  Walk walk_;
  std::array<void*, Kernel::kOperands> data_ = {};  // Null if there is no such tensor.
  std::array<Kernel::Value, Kernel::kMostArguments> values_;
  bool is_bfloat_;
};

// The type that all the tensors hold, if there is one, and if no value is rounded on its way. Conditions and
// the results of predicates hold BOOL.
inline std::optional<DType> SharedStorage(const ElementwiseKernel& kernel) {
  std::optional<DType> shared;
  for (int operand = 0; operand < ElementwiseKernel::kOperands; ++operand) {
    const ElementwiseKernel::Place& place = kernel.places[operand];
    if (!place.exists()) continue;
    const DType type = kernel.TypeOf(operand);
    if (place.through != place.dtype && place.through != type) return std::nullopt;
    if (type != kernel.type ? place.dtype != type : shared.value_or(place.dtype) != place.dtype)
      return std::nullopt;
    if (type == kernel.type) shared = place.dtype;
  }
  return shared;
}

// False, with nothing done, if the kernel does not suit this route.
template <class Op, class T, class Gpu>
bool EnqueuePacked(const Gpu& gpu, const ElementwiseKernel& kernel, const Frame& frame) {
  const auto launch = [&]<class Stored>(Stored /*zero*/, DType stored) {
    const ApplyToPacks<Op, T, Stored> body(kernel, frame, stored);
    gpu.Launch(body.items(), body);
    return true;
  };
  const std::optional<DType> stored = SharedStorage(kernel);
  if constexpr (Op::kMovesBits || std::is_same_v<T, float>) {
    if (stored == kernel.type) return launch(T{}, *stored);
  }
  if constexpr (std::is_same_v<T, float>) {
    if (stored && kHalfTypes.Has(*stored)) return launch(EitherHalf{}, *stored);
  }
  return false;
}

}  // namespace foothill::cuda
