// How an elementwise functor is written, and how a back end finds one.
//
// A functor's operator() takes its inputs and then its constants, each a V as in kernels/math/math-inl.h. It
// returns a V, Two of them, or the result of a comparison. One that is declared for Plain numbers alone gets
// no vectors. The half types arrive as float, and BOOL as a UINT8 that is 0 or 1.
//
// A family's header has no include guard, because the CPU compiles it once for each SIMD target. It ends by
// listing its functors in the declaration of FamilyOf. That is never called: argument-dependent lookup finds
// it from any of them, and its return type is the list.
#pragma once

#include "kernels/elementwise/elementwise.h"
#include "kernels/math/math.h"

namespace foothill {

// The defaults, which a functor may hide.
struct Functor {
  static constexpr TypeSet kTypes = kFloatingTypes;
  static constexpr int kConstants = 0;  // How many of the last arguments are always scalars.
  static constexpr float kCost = 0;     // Nanoseconds for a FLOAT, beyond moving it.
  // Signed integers arrive as unsigned ones, which wrap. That also halves the loops to compile.
  static constexpr bool kIgnoresSign = false;
  static constexpr bool kMovesBits = false;     // Elements of any type arrive as BitsOf that type.
  static constexpr bool kHasCondition = false;  // The first input is BOOL, and arrives as a number.
};

template <class V>
struct Two {
  V first, second;
};

template <Family kWhich, class... Members>
struct Functors {
  static constexpr Family kFamily = kWhich;
};

// The type that a functor is compiled in for elements of `type`.
template <class Op>
constexpr DType CompiledAs(DType type) {
  if (Op::kMovesBits) return BitsOf(type);
  return Op::kIgnoresSign && kSignedTypes.Has(type) ? BitsOf(type) : ComputedAs(type);
}

template <class Op, class T>
inline constexpr bool kIsCompiledIn = [] {
  bool found = false;
  for (int number = 0; number < TypeSet::kCapacity; ++number)
    found |= Op::kTypes.Has(DType{number}) && CompiledAs<Op>(DType{number}) == kTypeOf<T>;
  return found;
}();

namespace functor_traits {

// A type that the functor takes.
template <class Op>
using Sample = std::conditional_t<kIsCompiledIn<Op, float>, float, uint32_t>;

template <class Op, class V, class... Arguments>
constexpr int CountArguments() {
  if constexpr (std::is_invocable_v<Op, Arguments...>) {
    return sizeof...(Arguments);
  } else if constexpr (sizeof...(Arguments) == ElementwiseKernel::kMostArguments) {
    return 0;
  } else {
    return CountArguments<Op, V, V, Arguments...>();
  }
}

// V, by a way that depends on the index: Clang 14 drops the expansion of a pack that an alias does not use.
template <class V, size_t kIndex>
using Repeated = std::tuple_element_t<kIndex, std::array<V, ElementwiseKernel::kMostArguments>>;

template <class Op, class V, size_t... kIndex>
auto ResultOf(std::index_sequence<kIndex...>) -> std::invoke_result_t<Op, Repeated<V, kIndex>...>;

template <class Op, Family kFamily, class... Members>
constexpr Operation Describe(Functors<kFamily, Members...> /*family*/) {
  static_assert((std::is_same_v<Op, Members> || ...), "the functor is missing from its family's FamilyOf");
  constexpr int kArguments = CountArguments<Op, Sample<Op>>();
  static_assert(0 < kArguments - Op::kConstants &&
                kArguments - Op::kConstants <= ElementwiseKernel::kMostInputs);
  using Result = decltype(ResultOf<Op, Sample<Op>>(std::make_index_sequence<kArguments>()));
  constexpr bool kIsIt[] = {std::is_same_v<Op, Members>...};
  uint8_t index = 0;
  while (!kIsIt[index]) ++index;
  return {.family = kFamily,
          .index = index,
          .inputs = kArguments - Op::kConstants,
          .constants = Op::kConstants,
          .outputs = std::is_same_v<Result, Two<Sample<Op>>> ? 2 : 1,
          .is_predicate = std::is_same_v<Result, bool>,
          .has_condition = Op::kHasCondition,
          .moves_bits = Op::kMovesBits,
          .cost = Op::kCost,
          .types = Op::kTypes};
}

}  // namespace functor_traits

template <class Op>
inline constexpr Operation kOperation = functor_traits::Describe<Op>(decltype(FamilyOf(Op())){});

template <class Op, class V>
inline constexpr bool kTakes = functor_traits::CountArguments<Op, V>() > 0;

template <class Op, class Visitor>
void VisitCompiledType(DType type, const Visitor& visitor) {
  VisitType(CompiledAs<Op>(type), [&]<class T>(T zero) {
    if constexpr (kIsCompiledIn<Op, T>) visitor(Op(), zero);
  });
}

// Calls visitor(functor, zero) with the kernel's functor, and a zero of the type that it is compiled in.
template <Family kFamily, class... Members, class Visitor>
void VisitFunctor(Functors<kFamily, Members...> /*family*/, const ElementwiseKernel& kernel,
                  const Visitor& visitor) {
  static constexpr std::array kVisits = {VisitCompiledType<Members, Visitor>...};
  kVisits[kernel.operation.index](kernel.type, visitor);
}

}  // namespace foothill
