#include "cpu/blocks.h"
#include "cpu/kernels.h"
#include "cpu/simd.h"
#include "cpu/tiles.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/elementwise.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/vector_pairs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// An operand that is broadcast along a block.
template <class T>
struct Repeated {
  T operator[](int64_t /*i*/) const { return value; }

  T value;
};

// A plain loop, which the compiler vectorises for each target. `second` is a pointer, or Repeated.
template <class Op, class First, class Second, class Result>
HWY_INLINE void Apply(const Op operation, const First* first, const Second second, Result* out,
                      int64_t count) {
  for (int64_t i = 0; i < count; ++i) out[i] = operation(first[i], second[i]);
}

// Half types are widened and narrowed in registers: passes of their own would cost more than the operation.
template <class Op, class Half, class Second, class = std::enable_if_t<kIsHalf<Half>>>
HWY_INLINE void Apply(const Op operation, const Half* first, const Second second, Half* out, int64_t count) {
  using Pair = VectorPair<Half>;
  const typename Pair::Tag d;
  const auto across_lanes = [=](auto a, auto b) HWY_ATTR {
    HWY_ALIGN float lanes[3][Pair::kLanes];
    hn::Store(a, d, lanes[0]);
    hn::Store(b, d, lanes[1]);
    Apply(operation, lanes[0], lanes[1], lanes[2], Pair::kLanes);
    return hn::Load(d, lanes[2]);
  };
  const auto load_second = [=]([[maybe_unused]] int64_t i, [[maybe_unused]] int64_t some) HWY_ATTR -> Pair {
    if constexpr (std::is_pointer_v<Second>) {
      return Pair::Load(second + i, some);
    } else {
      return {hn::Set(d, second.value), hn::Set(d, second.value)};
    }
  };
  Pair::ForEach(count, [=](int64_t i, int64_t some) HWY_ATTR {
    const Pair x = Pair::Load(first + i, some);
    const Pair y = load_second(i, some);
    Pair{across_lanes(x.a, y.a), across_lanes(x.b, y.b)}.Store(out + i, some);
  });
}

// An operation's loop over dense blocks, and the types that it wants them in.
struct Loop {
  template <class Op, class First, class Second, class Result>
  static Loop Of() {
    return {Erased<Op, First, Second, Result>, kTypeOf<First>, kTypeOf<Second>, kTypeOf<Result>,
            std::min({kBlockLength<First>, kBlockLength<Second>, kBlockLength<Result>})};
  }

  // If `repeats`, `second` is a single element, and float in place of a half type.
  template <class Op, class First, class Second, class Result>
  HWY_FLATTEN static void Erased(const Operation& any, const void* first, const void* second, bool repeats,
                                 void* out, int64_t count) {
    using Value = std::conditional_t<kIsHalf<Second>, float, Second>;
    const auto apply = [&](auto operand) HWY_ATTR {
      Apply(*std::get_if<Op>(&any), static_cast<const First*>(first), operand, static_cast<Result*>(out),
            count);
    };
    repeats ? apply(Repeated<Value>{*static_cast<const Value*>(second)})
            : apply(static_cast<const Second*>(second));
  }

  void (*apply)(const Operation& any, const void* first, const void* second, bool repeats, void* out,
                int64_t count);
  DType first, second, result;
  int64_t block_length;
};

Loop ChooseLoop(const ElementwiseKernel& kernel) {
  const DType stored = kernel.out.dtype;
  const bool one_type =
      kernel.first.dtype == stored && (kernel.second.dtype == stored || kernel.second.strides == PerAxis{});
  Loop loop = {};
  VisitOperation(kernel, [&]<class Op, class Types>(const Op& /*operation*/, Types /*types*/) {
    loop = Loop::Of<Op, typename Types::First, typename Types::Second, typename Types::Result>();
    if constexpr (std::is_same_v<typename Types::Second, float> &&
                  std::is_same_v<typename Types::Result, float>) {
      if (one_type)
        VisitTypeIn<Float16, BFloat16>(
            stored, [&]<class Half>(Half /*zero*/) { loop = Loop::Of<Op, Half, Half, Half>(); });
    }
  });
  return loop;
}

void ApplyToViews(const ElementwiseKernel& kernel, const Frame& frame, int workers) {
  enum { kOut, kFirst, kSecond };
  const Loop loop = ChooseLoop(kernel);
  const auto nest =
      MakeNest<3>(kernel.out.shape, {&kernel.out, &kernel.first, &kernel.second}, Order::kMemory);
  const Stores stores = StoresFor(kernel.out, nest.inner().size, {&kernel.first, &kernel.second}, frame);
  const BlockReader first(kernel.first, frame, loop.first);
  const BlockReader second(kernel.second, frame, loop.second);
  const BlockReader repeated(kernel.second, frame, kHalfTypes.Has(loop.second) ? DType::kFloat : loop.second);
  const BlockWriter out(kernel.out, frame, loop.result, stores);
  const auto apply_to_block = [&](const Offsets<3>& at, const Offsets<3>& strides, int64_t count) {
    Block rooms[2];
    const bool repeats = strides[kSecond] == 0;
    const void* a = first.Read(at[kFirst], strides[kFirst], count, rooms[0]);
    const void* b = repeats ? repeated.Read(at[kSecond], 1, 1, rooms[1])
                            : second.Read(at[kSecond], strides[kSecond], count, rooms[1]);
    out.Write(at[kOut], strides[kOut], count,
              [&](void* results) { loop.apply(kernel.operation, a, b, repeats, results, count); });
  };
  ForEachBlock(nest, loop.block_length, workers, stores, apply_to_block);
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(ApplyToViews);

Needs NeedsOf(const ElementwiseKernel& kernel) {
  return {.nanoseconds =
              0.1 * static_cast<double>(SizeOf(kernel.type)) * static_cast<double>(kernel.out.Count())};
}

void Run(const ElementwiseKernel& kernel, const Frame& frame) {
  HWY_DYNAMIC_DISPATCH(ApplyToViews)(kernel, frame, WorkersFor(NeedsOf(kernel).nanoseconds));
}

}  // namespace foothill::cpu
#endif
