#include "cpu/blocks.h"
#include "cpu/kernels.h"
#include "cpu/simd.h"
#include "cpu/tiles.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/elementwise.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// A plain loop, which the compiler vectorises for each target.
template <class Op, class Types>
HWY_FLATTEN void Apply(const Operation& any, const void* first, const void* second, void* out,
                       int64_t count) {
  const Op operation = *std::get_if<Op>(&any);
  const auto* a = static_cast<const typename Types::First*>(first);
  const auto* b = static_cast<const typename Types::Second*>(second);
  auto* results = static_cast<typename Types::Result*>(out);
  for (int64_t i = 0; i < count; ++i) results[i] = operation(a[i], b[i]);
}

auto ChooseLoop(const ElementwiseKernel& kernel) {
  void (*loop)(const Operation&, const void*, const void*, void*, int64_t) = nullptr;
  VisitOperation(kernel, [&]<class Op, class Types>(const Op&, Types) { loop = Apply<Op, Types>; });
  return loop;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(ChooseLoop);

Needs NeedsOf(const ElementwiseKernel& kernel) {
  return {.nanoseconds =
              0.1 * static_cast<double>(SizeOf(kernel.type)) * static_cast<double>(kernel.out.Count())};
}

void Run(const ElementwiseKernel& kernel, const Frame& frame) {
  enum { kOut, kFirst, kSecond };
  DType second_type = kernel.type;
  DType result_type = kernel.type;
  VisitOperation(kernel, [&]<class Types>(const auto& /*operation*/, Types) {
    second_type = kTypeOf<typename Types::Second>;
    result_type = kTypeOf<typename Types::Result>;
  });
  const auto nest =
      MakeNest<3>(kernel.out.shape, {&kernel.out, &kernel.first, &kernel.second}, Order::kMemory);
  const Stores stores = StoresFor(kernel.out, nest.inner().size, {&kernel.first, &kernel.second}, frame);
  const BlockReader first(kernel.first, frame, kernel.type);
  const BlockReader second(kernel.second, frame, second_type);
  const BlockWriter out(kernel.out, frame, result_type, stores);
  const auto loop = HWY_DYNAMIC_DISPATCH(ChooseLoop)(kernel);
  const int64_t most =
      Block::kBytes / std::max({SizeOf(kernel.type), SizeOf(second_type), SizeOf(result_type)});
  ForEachBlock(nest, most, WorkersFor(NeedsOf(kernel).nanoseconds), stores,
               [&](const Offsets<3>& at, const Offsets<3>& strides, int64_t count) {
                 Block rooms[2];
                 const void* a = first.Read(at[kFirst], strides[kFirst], count, rooms[0]);
                 const void* b = second.Read(at[kSecond], strides[kSecond], count, rooms[1]);
                 out.Write(at[kOut], strides[kOut], count,
                           [&](void* results) { loop(kernel.operation, a, b, results, count); });
               });
}

}  // namespace foothill::cpu
#endif
