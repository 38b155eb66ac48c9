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

// A plain loop, which the compiler vectorises for each target.
template <class Op, class First, class Second, class Result>
HWY_INLINE void Apply(const Op operation, const First* first, const Second* second, Result* out,
                      int64_t count) {
  for (int64_t i = 0; i < count; ++i) out[i] = operation(first[i], second[i]);
}

// Half types are widened and narrowed in registers: passes of their own would cost more than the operation.
// `second` has the same type, or else the same value throughout, since its lanes come in another order.
template <class Op, class Half, class Second>
requires kIsHalf<Half> HWY_INLINE void Apply(const Op operation, const Half* first, const Second* second,
                                             Half* out, int64_t count) {
  using Pair = VectorPair<Half>;
  const auto across_lanes = [=](auto a, auto b) HWY_ATTR {
    const typename Pair::Tag d;
    HWY_ALIGN float lanes[3][Pair::kLanes];
    hn::Store(a, d, lanes[0]);
    hn::Store(b, d, lanes[1]);
    Apply(operation, lanes[0], lanes[1], lanes[2], Pair::kLanes);
    return hn::Load(d, lanes[2]);
  };
  Pair::ForEach(count, [=](int64_t i, int64_t some) HWY_ATTR {
    const auto x = Pair::Load(first + i, some);
    const auto y = VectorPair<Second>::Load(second + i, some);
    Pair{across_lanes(x.a, y.a), across_lanes(x.b, y.b)}.Store(out + i, some);
  });
}

// An operation's loop over dense blocks, and the types that it wants them in.
struct Loop {
  template <class Op, class First, class Second, class Result>
  HWY_FLATTEN static void Erased(const Operation& operation, const void* first, const void* second, void* out,
                                 int64_t count) {
    Apply(*std::get_if<Op>(&operation), static_cast<const First*>(first), static_cast<const Second*>(second),
          static_cast<Result*>(out), count);
  }

  template <class Op, class First, class Second, class Result>
  static Loop Of() {
    return {Erased<Op, First, Second, Result>, kTypeOf<First>, kTypeOf<Second>, kTypeOf<Result>,
            std::min({kBlockLength<First>, kBlockLength<Second>, kBlockLength<Result>})};
  }

  void (*apply)(const Operation& operation, const void* first, const void* second, void* out, int64_t count);
  DType first, second, result;
  int64_t block_length;
};

Loop ChooseLoop(const ElementwiseKernel& kernel) {
  Loop loop = {};
  VisitOperation(kernel, [&]<class Op, class Types>(const Op& /*operation*/, Types /*types*/) {
    loop = Loop::Of<Op, typename Types::First, typename Types::Second, typename Types::Result>();
    if constexpr (std::is_same_v<typename Types::Result, float> &&
                  std::is_same_v<typename Types::Second, float>) {
      if (kernel.first.dtype != kernel.out.dtype) return;
      VisitTypeIn<Float16, BFloat16>(kernel.out.dtype, [&]<class Half>(Half /*zero*/) {
        if (kernel.second.strides == PerAxis{}) loop = Loop::Of<Op, Half, float, Half>();
        if (kernel.second.dtype == kernel.out.dtype) loop = Loop::Of<Op, Half, Half, Half>();
      });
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
  const BlockWriter out(kernel.out, frame, loop.result, stores);
  ForEachBlock(nest, loop.block_length, workers, stores,
               [&](const Offsets<3>& at, const Offsets<3>& strides, int64_t count) {
                 Block rooms[2];
                 const void* a = first.Read(at[kFirst], strides[kFirst], count, rooms[0]);
                 const void* b = second.Read(at[kSecond], strides[kSecond], count, rooms[1]);
                 out.Write(at[kOut], strides[kOut], count,
                           [&](void* results) { loop.apply(kernel.operation, a, b, results, count); });
               });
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
