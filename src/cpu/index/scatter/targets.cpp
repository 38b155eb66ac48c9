#include "cpu/index/scatter/targets.h"

#include "cpu/device/simd.h"
#include "cpu/index/indices.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/index/scatter/targets.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

using scatter::Geometry;

template <class Index, class Target>
class Decoder {
 public:
  Decoder(const Geometry& geometry, const Index* index, Target* targets)
      : walk_(geometry.walk),
        index_(index + geometry.starts[Geometry::kIndex]),
        targets_(targets),
        most_(static_cast<Bits>(std::min<int64_t>(geometry.limit - 1, std::numeric_limits<Index>::max()))),
        origin_(static_cast<Target>(geometry.origin)),
        axis_stride_(static_cast<Target>(geometry.axis_stride)) {}

  // Whether all the values were good.
  HWY_FLATTEN bool Decode(int64_t begin, int64_t end) {
    const int64_t run = walk_.inner().size;
    if (walk_.depth > 1 && run < kShortIndexRun && end - begin >= 2 * kPattern) {
      ByRuns(begin, RoundUp(begin, run));
      ByPattern(CeilDiv(begin, run), end / run);
      begin = end - end % run;
    }
    ByRuns(begin, end);
    return static_cast<Index>(signs_) >= 0;
  }

 private:
  using Bits = std::make_unsigned_t<Index>;
  static constexpr int64_t kShortIndexRun = 32;
  static constexpr int64_t kPattern = 128;

  void ByRuns(int64_t begin, int64_t end) {
    if (begin == end) return;
    const int64_t stride = walk_.inner().strides[Geometry::kIndex];
    const auto fiber_stride = static_cast<Target>(walk_.inner().strides[Geometry::kOut]);
    ForEachRun(walk_, begin, end, [&](const Offsets<2>& at, int64_t count) HWY_ATTR {
      const auto fibers = [=](int64_t i) { return static_cast<Target>(i) * fiber_stride; };
      if (stride == 1) return Loop(at, count, fibers, [](int64_t i) { return i; });
      if (stride == 0) return Loop(at, count, fibers, [](int64_t) { return 0; });
      Loop(at, count, fibers, [=](int64_t i) { return i * stride; });
    });
  }

  // Starting a short run costs more than its values do, so the offsets within several are listed once.
  void ByPattern(int64_t first_run, int64_t end_run) {
    Nest<2> runs = walk_;
    const auto run = runs.loops[--runs.depth];
    const int64_t at_once = kPattern / run.size;
    Target fiber_offsets[kPattern] = {};
    int64_t index_offsets[kPattern] = {};
    for (int64_t outer = 0, i = 0; outer < at_once; ++outer) {
      for (int64_t inner = 0; inner < run.size; ++inner, ++i) {
        const auto offset = [&](int operand) {
          return outer * runs.inner().strides[operand] + inner * run.strides[operand];
        };
        fiber_offsets[i] = static_cast<Target>(offset(Geometry::kOut));
        index_offsets[i] = offset(Geometry::kIndex);
      }
    }
    const bool is_dense =
        run.strides[Geometry::kIndex] == 1 && runs.inner().strides[Geometry::kIndex] == run.size;
    const auto fibers = [&](int64_t i) { return fiber_offsets[i]; };
    ForEachRun(runs, first_run, end_run, [&](Offsets<2> at, int64_t left) HWY_ATTR {
      for (; left > 0; left -= at_once, runs.Step(at, runs.depth - 1, at_once)) {
        const int64_t count = std::min(left, at_once) * run.size;
        if (is_dense) {
          Loop(at, count, fibers, [](int64_t i) { return i; });
        } else {
          Loop(at, count, fibers, [&](int64_t i) { return index_offsets[i]; });
        }
      }
    });
  }

  // A plain loop, which the compiler vectorises for each target. It has no branch: a value is good if
  // neither it nor `most - value` is negative, so it is enough to gather sign bits.
  template <class FiberOffset, class IndexOffset>
  void Loop(const Offsets<2>& at, int64_t count, FiberOffset fiber_offset, IndexOffset index_offset) {
    const Index* HWY_RESTRICT from = index_ + at[Geometry::kIndex];
    Target* HWY_RESTRICT to = std::exchange(targets_, targets_ + count);
    const Target first_fiber = origin_ + static_cast<Target>(at[Geometry::kOut]);
    const Bits most = most_;
    const Target axis_stride = axis_stride_;
    Bits signs = 0;
    for (int64_t i = 0; i < count; ++i) {
      const auto value = static_cast<Bits>(from[index_offset(i)]);
      signs |= value | (most - value);
      to[i] = first_fiber + fiber_offset(i) + static_cast<Target>(value) * axis_stride;
    }
    signs_ |= signs;
  }

  const Nest<2>& walk_;
  const Index* index_;
  Target* targets_;
  Bits most_;
  Target origin_;
  Target axis_stride_;
  Bits signs_ = 0;
};

template <class Target>
bool DecodeAs(const scatter::TargetReader& reader, int64_t begin, int64_t end, Target* targets) {
  const View& index = reader.kernel.index;
  const auto decode = [&](const auto* values)
                          HWY_ATTR { return Decoder(reader.geometry, values, targets).Decode(begin, end); };
  return index.dtype == DType::kInt32 ? decode(reader.frame.Data<int32_t>(index))
                                      : decode(reader.frame.Data<int64_t>(index));
}

bool DecodeNarrow(const scatter::TargetReader& reader, int64_t begin, int64_t end, uint32_t* targets) {
  return DecodeAs(reader, begin, end, targets);
}

bool DecodeWide(const scatter::TargetReader& reader, int64_t begin, int64_t end, uint64_t* targets) {
  return DecodeAs(reader, begin, end, targets);
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(DecodeNarrow);
HWY_EXPORT(DecodeWide);

void scatter::TargetReader::Read(int64_t begin, int64_t end, uint32_t* targets) const {
  if (!HWY_DYNAMIC_DISPATCH(DecodeNarrow)(*this, begin, end, targets))
    ReportBadIndex(kernel.index, frame, {kernel.axis, geometry.limit});
}

void scatter::TargetReader::Read(int64_t begin, int64_t end, uint64_t* targets) const {
  if (!HWY_DYNAMIC_DISPATCH(DecodeWide)(*this, begin, end, targets))
    ReportBadIndex(kernel.index, frame, {kernel.axis, geometry.limit});
}

}  // namespace foothill::cpu
#endif
