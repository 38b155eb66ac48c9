// What the two routes that feed a functor's loop share.
#pragma once

#include <optional>

#include "cpu/elementwise/loop.h"
#include "cpu/loops/blocks.h"

namespace foothill::cpu::elementwise {

using Place = ElementwiseKernel::Place;
inline constexpr int kOperands = ElementwiseKernel::kOperands;
inline constexpr int kFirstInput = ElementwiseKernel::Input(0);

// A kernel, with its loop and its addresses.
class BoundKernel {
 public:
  BoundKernel(const ElementwiseKernel& unbound, const Frame& frame) : kernel(unbound), loop(ChooseLoop()) {
    for (int operand = 0; operand < kOperands; ++operand) {
      if (!kernel.places[operand].exists()) continue;
      data[operand] = frame.Data(kernel.places[operand]);
      tensors_[tensor_count_++] = operand;
    }
  }

  // The operands that are in memory.
  std::span<const int> Tensors() const { return std::span(tensors_).first(tensor_count_); }

  // What the loop takes or gives for an operand's dense rows.
  DType RowType(int operand) const {
    return kernel.TypeOf(operand) == kernel.type ? loop.stored : DType::kBool;
  }

  // Sets all the rows that are not in memory.
  void SetScalars(LoopRows& rows) const {
    rows.operands[1] = {};  // The second output, which most functors lack.
    for (int input = 0; input < kernel.operation.inputs; ++input) {
      const auto* value = reinterpret_cast<const std::byte*>(&kernel.values[input]);
      rows.operands[kFirstInput + input] = {const_cast<std::byte*>(value), 0, true};
    }
  }

  // As StoresForOutput chooses.
  Stores ChooseStores() const {
    const int64_t run = kernel.nest.inner().size * SizeOf(kernel.places[0].dtype);
    if (run < kShortestStreamedRun) return Stores::kCached;
    double bytes = 0;
    for (const int operand : Tensors()) {
      if (operand >= kFirstInput && data[operand] == data[0]) return Stores::kCached;
      bytes += DistinctElements(operand) * static_cast<double>(SizeOf(kernel.places[operand].dtype));
    }
    return bytes >= kStreamedBytes ? Stores::kStreaming : Stores::kCached;
  }

  const ElementwiseKernel& kernel;
  Loop loop;
  std::array<std::byte*, kOperands> data;  // Only of Tensors().

 private:
  double DistinctElements(int operand) const {
    int64_t count = 1;
    for (const auto& level : std::span(kernel.nest.loops).first(kernel.nest.depth))
      count *= level.strides[operand] != 0 ? level.size : 1;
    return static_cast<double>(count);
  }

  // The half type that all the numbers in memory have, but for inputs of one element. Otherwise FLOAT.
  DType SharedHalfType() const {
    const bool gives_floats = !kernel.operation.is_predicate && kernel.places[0].dtype == DType::kFloat;
    if (kernel.type != DType::kFloat || gives_floats) return DType::kFloat;
    std::optional<DType> shared;
    for (int operand = kernel.operation.is_predicate ? kFirstInput : 0; operand < kOperands; ++operand) {
      const Place& place = kernel.places[operand];
      if (!place.exists() || (operand >= kFirstInput && DistinctElements(operand) == 1)) continue;
      if (!kHalfTypes.Has(place.dtype) || place.through != place.dtype ||
          shared.value_or(place.dtype) != place.dtype)
        return DType::kFloat;
      shared = place.dtype;
    }
    return shared.value_or(DType::kFloat);
  }

  Loop ChooseLoop() const {
    return VisitFamily(kernel.operation.family, [&](auto family) {
      return FindLoop<decltype(family)::value>(kernel, SharedHalfType());
    });
  }

  std::array<int, kOperands> tensors_;
  int tensor_count_ = 0;
};

// Straight from the tensors. It takes only long runs, dense or repeated, that need no conversion.
bool SuitsRuns(const BoundKernel& bound);
void FeedRuns(const BoundKernel& bound, int workers);

// Through buffers where it has to, for any strides and types.
void FeedBlocks(const BoundKernel& bound, int workers);

}  // namespace foothill::cpu::elementwise
