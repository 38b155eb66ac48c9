#include "cpu/device/simd.h"
#include "cpu/kernels.h"
#include "cpu/loops/blocks.h"
#include "cpu/loops/tiles.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/elementwise/elementwise.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/loops/vector_pairs-inl.h"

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

// One block of each operand. If `repeats`, `second` has a single element for each row, and float in place of
// a half type.
struct OperandRows {
  RowsIn first, second;
  bool repeats;
  RowsOut out;
  int64_t rows, count;
};

template <class Op, class First, class Second, class Result>
HWY_FLATTEN void ApplyToRows(const Operation& any, const OperandRows block) {
  const Op operation = *std::get_if<Op>(&any);
  const auto each_row = [&](auto second_of) HWY_ATTR {
    for (int64_t row = 0; row < block.rows; ++row)
      Apply(operation, block.first.Row<First>(row), second_of(row), block.out.Row<Result>(row), block.count);
  };
  using Value = std::conditional_t<kIsHalf<Second>, float, Second>;
  if (block.repeats)
    return each_row([&](int64_t row) { return Repeated<Value>{*block.second.Row<Value>(row)}; });
  each_row([&](int64_t row) { return block.second.Row<Second>(row); });
}

// An operation's loop, and the types that it wants its blocks in.
struct Loop {
  template <class Op, class First, class Second, class Result>
  static Loop Of() {
    return {ApplyToRows<Op, First, Second, Result>, kTypeOf<First>, kTypeOf<Second>, kTypeOf<Result>};
  }

  void (*apply)(const Operation& any, OperandRows block);
  DType first, second, result;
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
  const Stores stores =
      StoresForOutput(kernel.out, nest.inner().size, {&kernel.first, &kernel.second}, frame);
  const BlockReader first(kernel.first, frame, loop.first);
  const BlockReader second(kernel.second, frame, loop.second);
  const DType value_type = kHalfTypes.Has(loop.second) ? DType::kFloat : loop.second;
  const BlockReader repeated(kernel.second, frame, value_type);
  const BlockWriter out(kernel.out, frame, loop.result, stores);
  const int64_t widest = std::max({SizeOf(loop.first), SizeOf(value_type), SizeOf(loop.result)});
  ForEachBlock(nest, widest, workers, stores, [&](const std::array<Block, 3>& blocks) {
    BlockBuffer rooms[2];
    const Block& block = blocks[kSecond];
    const bool repeats = block.stride == 0;
    const RowsIn a = first.Read(blocks[kFirst], rooms[0]);
    const RowsIn b = repeats ? repeated.Read({block.offset, 1, 1, block.rows, block.pitch}, rooms[1])
                             : second.Read(block, rooms[1]);
    out.Write(blocks[kOut], [&](RowsOut results) {
      loop.apply(kernel.operation, {a, b, repeats, results, block.rows, block.count});
    });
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
