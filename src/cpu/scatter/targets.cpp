#include "cpu/scatter/targets.h"

#include "cpu/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/scatter/targets.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

using scatter::Geometry;

// Plain loops, which the compiler vectorises for each target. They have no branch: a value is good if
// neither it nor `most - value` is negative, so it is enough to gather sign bits.
template <class Index, class Target>
class Decoder {
 public:
  Decoder(const Geometry& geometry, const Index* index)
      : index_(index),
        most_(static_cast<Bits>(std::min<int64_t>(geometry.limit - 1, std::numeric_limits<Index>::max()))),
        origin_(static_cast<Target>(geometry.origin)),
        axis_stride_(static_cast<Target>(geometry.axis_stride)) {}

  // One pass of a loop with these strides, starting `at` these offsets.
  HWY_INLINE void Decode(const Offsets<2>& at, const Offsets<2>& strides, int64_t count, Target* to,
                         int64_t to_stride) {
    const Index* from = index_ + at[Geometry::kIndex];
    const Target lane = origin_ + static_cast<Target>(at[Geometry::kOut]);
    const auto lane_stride = static_cast<Target>(strides[Geometry::kOut]);
    const int64_t from_stride = strides[Geometry::kIndex];
    if (to_stride == 1 && from_stride == 1) return Loop(from, 1, lane, lane_stride, count, to, 1);
    if (to_stride == 1 && from_stride == 0) return Loop(from, 0, lane, lane_stride, count, to, 1);
    Loop(from, from_stride, lane, lane_stride, count, to, to_stride);
  }

  bool all_good() const { return static_cast<Index>(signs_) >= 0; }

 private:
  using Bits = std::make_unsigned_t<Index>;

  HWY_INLINE void Loop(const Index* HWY_RESTRICT from, int64_t from_stride, Target lane, Target lane_stride,
                       int64_t count, Target* HWY_RESTRICT to, int64_t to_stride) {
    const Bits most = most_;
    const Target axis_stride = axis_stride_;
    Bits signs = 0;
    for (int64_t i = 0; i < count; ++i, lane += lane_stride) {
      const auto value = static_cast<Bits>(from[i * from_stride]);
      signs |= value | (most - value);
      to[i * to_stride] = lane + static_cast<Target>(value) * axis_stride;
    }
    signs_ |= signs;
  }

  const Index* index_;
  Bits most_;
  Target origin_;
  Target axis_stride_;
  Bits signs_ = 0;
};

template <class Index, class Target>
HWY_FLATTEN bool DecodeSteps(const Geometry& geometry, const Index* index, int64_t begin, int64_t end,
                             Target* targets) {
  constexpr int64_t kShortRun = 16;
  constexpr int64_t kRunsAtOnce = 128;
  Decoder<Index, Target> decoder(geometry, index + geometry.starts[Geometry::kIndex]);
  const Nest<2>& walk = geometry.walk;
  const auto run = walk.inner();
  const auto by_runs = [&](int64_t first, int64_t last) HWY_ATTR {
    if (first == last) return;
    ForEachRun(walk, first, last, [&](const Offsets<2>& at, int64_t count) HWY_ATTR {
      decoder.Decode(at, run.strides, count, targets, 1);
      targets += count;
    });
  };
  if (walk.depth > 1 && run.size < kShortRun && end - begin >= kShortRun * run.size) {
    // Starting a short run costs more than its values do, so go across many of them instead.
    Nest<2> runs = walk;
    --runs.depth;
    by_runs(begin, RoundUp(begin, run.size));
    ForEachRun(runs, CeilDiv(begin, run.size), end / run.size, [&](Offsets<2> first, int64_t count) HWY_ATTR {
      for (; count > 0; count -= kRunsAtOnce, runs.Step(first, runs.depth - 1, kRunsAtOnce)) {
        Offsets<2> at = first;
        for (int64_t i = 0; i < run.size; ++i, walk.Step(at, runs.depth, 1)) {
          decoder.Decode(at, runs.inner().strides, std::min(count, kRunsAtOnce), targets + i, run.size);
        }
        targets += std::min(count, kRunsAtOnce) * run.size;
      }
    });
    begin = end - end % run.size;
  }
  by_runs(begin, end);
  return decoder.all_good();
}

template <class Target>
bool DecodeAs(const scatter::TargetReader& reader, int64_t begin, int64_t end, Target* targets) {
  const View& index = reader.kernel.index;
  return index.dtype == DType::kInt32
             ? DecodeSteps(reader.geometry, reader.frame.Data<int32_t>(index), begin, end, targets)
             : DecodeSteps(reader.geometry, reader.frame.Data<int64_t>(index), begin, end, targets);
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
  if (!HWY_DYNAMIC_DISPATCH(DecodeNarrow)(*this, begin, end, targets)) ReportBadIndex(kernel, frame);
}

void scatter::TargetReader::Read(int64_t begin, int64_t end, uint64_t* targets) const {
  if (!HWY_DYNAMIC_DISPATCH(DecodeWide)(*this, begin, end, targets)) ReportBadIndex(kernel, frame);
}

void scatter::ReportBadIndex(const ScatterKernel& kernel, const Frame& frame) {
  const View& index = kernel.index;
  const int64_t limit = kernel.self.shape[kernel.axis];
  const Nest<1> nest = MakeNest<1>(index.shape, {&index}, Order::kLogical);
  int64_t position = 0;
  ForEach(nest, 0, nest.count, [&](const Offsets<1>& at) {
    const int64_t value =
        index.dtype == DType::kInt32 ? frame.Data<int32_t>(index)[at[0]] : frame.Data<int64_t>(index)[at[0]];
    if (value < 0 || value >= limit)
      Fail(kDataFault, "{}", DescribeBadIndex(index, position, value, kernel.axis, limit));
    ++position;
  });
  Fail(kDataFault, "index held a value out of range, and was changed while it was being read");
}

}  // namespace foothill::cpu
#endif
