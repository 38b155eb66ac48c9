// For the kernels that packed.h does not take, one body serves all of a family's functors for a type. Every
// thread takes the same branch to its functor, and so the code that finds and converts elements is compiled a
// dozen times rather than hundreds.
#pragma once

#include "core/convert.h"
#include "cuda/elementwise/packed.h"
#include "cuda/kernels.h"
#include "kernels/elementwise/functor.h"

namespace foothill::cuda {

using ElementBits = ElementwiseKernel::Value;

template <class T>
FOOTHILL_HOST_DEVICE T FromBits(ElementBits bits) {
  T value;
  memcpy(&value, &bits, sizeof(T));
  return value;
}

template <class T>
FOOTHILL_HOST_DEVICE ElementBits ToBits(T value) {
  ElementBits bits = {};
  memcpy(&bits, &value, sizeof(T));
  return bits;
}

FOOTHILL_OUT_OF_LINE FOOTHILL_HOST_DEVICE inline ElementBits ConvertBits(ElementBits bits, DType from,
                                                                         DType to) {
  return VisitType(from, [&]<class From>(From /*zero*/) {
    return VisitType(to, [&]<class To>(To /*zero*/) { return ToBits(Convert<To>(FromBits<From>(bits))); });
  });
}

// One of the kernel's tensors, as elements of `type`.
struct ConvertedElements {
  FOOTHILL_HOST_DEVICE ElementBits Load(int64_t offset) const {
    ElementBits bits =
        VisitType(stored, [&]<class T>(T /*zero*/) { return ToBits(static_cast<const T*>(data)[offset]); });
    if (through != stored) bits = ConvertBits(bits, stored, through);
    return type != through ? ConvertBits(bits, through, type) : bits;
  }

  FOOTHILL_HOST_DEVICE void Store(int64_t offset, ElementBits bits) const {
    if (through != type) bits = ConvertBits(bits, type, through);
    if (stored != through) bits = ConvertBits(bits, through, stored);
    VisitType(stored, [&]<class T>(T /*zero*/) { static_cast<T*>(data)[offset] = FromBits<T>(bits); });
  }

  void* data;  // Null if there is no such tensor.
  DType stored, through, type;
};

template <class Members, class T>
struct ApplyFunctor;

template <Family kFamily, class... Members, class T>
struct ApplyFunctor<Functors<kFamily, Members...>, T> {
  using Kernel = ElementwiseKernel;
  static constexpr bool kNeedsManyRegisters = true;

  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    const Offsets<Kernel::kOperands> at = nest.At(item);
    ElementBits arguments[Kernel::kMostArguments];
    FOOTHILL_UNROLL
    for (int i = 0; i < Kernel::kMostArguments; ++i) {
      const bool is_tensor = i < Kernel::kMostInputs && tensors[Kernel::Input(i)].data != nullptr;
      arguments[i] = is_tensor ? tensors[Kernel::Input(i)].Load(at[Kernel::Input(i)]) : values[i];
    }
    Two<ElementBits> results = {};
    (ApplyIfChosen<Members>(arguments, results, std::make_index_sequence<kArguments<Members>>()), ...);
    tensors[0].Store(at[0], results.first);
    if (tensors[1].data != nullptr) tensors[1].Store(at[1], results.second);
  }

  template <class Op>
  static constexpr size_t kArguments = kOperation<Op>.inputs + kOperation<Op>.constants;

  template <class Op, size_t... kIndex>
  FOOTHILL_HOST_DEVICE void ApplyIfChosen(const ElementBits* arguments, Two<ElementBits>& results,
                                          std::index_sequence<kIndex...> /*all*/) const {
    if constexpr (kIsCompiledIn<Op, T>) {
      if (functor != kIndexOf<Op>) return;
      Keep(Op()(FromBits<std::conditional_t<Op::kHasCondition && kIndex == 0, uint8_t, T>>(
               arguments[kIndex])...),
           results);
    }
  }

  template <class Op>
  static constexpr int kIndexOf = kOperation<Op>.index;

  template <class Result>
  FOOTHILL_HOST_DEVICE static void Keep(Result result, Two<ElementBits>& results) {
    if constexpr (std::is_same_v<Result, Two<T>>) {
      results = {ToBits(result.first), ToBits(result.second)};
    } else {
      results.first = ToBits(result);
    }
  }

  int functor;
  DividedNest<Kernel::kOperands> nest;
  std::array<ConvertedElements, Kernel::kOperands> tensors;
  std::array<ElementBits, Kernel::kMostArguments> values;
};

inline std::array<ConvertedElements, ElementwiseKernel::kOperands> TensorsOf(const ElementwiseKernel& kernel,
                                                                             const Frame& frame) {
  std::array<ConvertedElements, ElementwiseKernel::kOperands> tensors = {};
  for (int operand = 0; operand < ElementwiseKernel::kOperands; ++operand) {
    const ElementwiseKernel::Place& place = kernel.places[operand];
    if (place.exists())
      tensors[operand] = {frame.Data(place), place.dtype, place.through, kernel.TypeOf(operand)};
  }
  return tensors;
}

template <class Members, class Gpu>
void EnqueueFunctor(const Gpu& gpu, const ElementwiseKernel& kernel, const Frame& frame) {
  VisitFunctor(Members(), kernel, [&]<class Op, class T>(Op /*functor*/, T /*zero*/) {
    if (EnqueuePacked<Op, T>(gpu, kernel, frame)) return;
    gpu.Launch(kernel.nest.count, ApplyFunctor<Members, T>{kernel.operation.index, kernel.nest,
                                                           TensorsOf(kernel, frame), kernel.values});
  });
}

}  // namespace foothill::cuda
