#include "cpu/windows/axis_map.h"

#include "cpu/windows/cubic.h"

namespace foothill::cpu {

using enum AxisMap::Rule;

int64_t AxisWeights::Clamped(double source) const {
  return static_cast<int64_t>(std::clamp(source, 0.0, static_cast<double>(sources_ - 1)));
}

// Of a smoothing filter, to either side.
double AxisWeights::Reach() const { return std::max(map_.step, 1.0) * (map_.rule == kSmoothLinear ? 1 : 2); }

int64_t AxisWeights::MostForATarget() const {
  if (map_.rule == kLinear) return 2;
  if (map_.rule == kCubic) return 4;
  if (map_.rule == kSmoothLinear || map_.rule == kSmoothCubic) return Clamped(2 * Reach() + 2) + 1;
  if (map_.rule == kAdaptiveMean) return sources_ / targets_ + 2;
  if (map_.rule == kMean || map_.rule == kMeanWithPadding || map_.rule == kSum)
    return std::min(map_.window.taps, sources_);
  return 1;
}

void AxisWeights::ForEachNeighbour(int64_t target, const Visit& visit) const {
  const double half = map_.aligns_corners ? 0 : 0.5;
  const double place = (static_cast<double>(target) + half) * map_.step - half;
  const double below = std::floor(place);
  const int reach = map_.rule == kLinear ? 1 : 2;
  for (int i = 1 - reach; i <= reach; ++i) {
    const double distance = place - below - i;
    visit(Clamped(below + i), map_.rule == kLinear ? 1 - std::abs(distance) : CubicFilter().Weight(distance));
  }
}

void AxisWeights::ForEachUnderFilter(int64_t target, const Visit& visit) const {
  const double centre = (static_cast<double>(target) + 0.5) * map_.step - 0.5;
  const auto weight = [&](int64_t source) {
    const double distance = (static_cast<double>(source) - centre) / std::max(map_.step, 1.0);
    return map_.rule == kSmoothLinear ? std::max(1 - std::abs(distance), 0.0)
                                      : CubicFilter{-0.5}.Weight(distance);
  };
  const int64_t first = Clamped(centre - Reach() + 1);
  const int64_t last = Clamped(centre + Reach());
  double total = 0;
  for (int64_t source = first; source <= last; ++source) total += weight(source);
  for (int64_t source = first; source <= last && total != 0; ++source) visit(source, weight(source) / total);
}

void AxisWeights::ForEachTap(int64_t target, const Visit& visit) const {
  const int64_t start = map_.window.Position(target, 0);
  const int64_t padded_end = std::min(start + map_.window.taps, sources_ + map_.window.before);
  const int64_t first = std::max<int64_t>(start, 0);
  const int64_t end = std::min(padded_end, sources_);
  const int64_t divisor = map_.rule == kSum ? 1 : map_.rule == kMean ? end - first : padded_end - start;
  for (int64_t source = first; source < end; ++source) visit(source, 1 / static_cast<double>(divisor));
}

void AxisWeights::ForEach(int64_t target, const Visit& visit) const {
  const int64_t unpadded = target - map_.window.before;
  switch (map_.rule) {
    case kNearest:
    case kNearestCentre: {
      // Rounded to float, so that it picks the source that PyTorch does.
      const double place = static_cast<double>(target) + (map_.rule == kNearest ? 0 : 0.5);
      return visit(Clamped(static_cast<float>(place * static_cast<float>(map_.step))), 1);
    }
    case kLinear:
    case kCubic:
      return ForEachNeighbour(target, visit);
    case kSmoothLinear:
    case kSmoothCubic:
      return ForEachUnderFilter(target, visit);
    case kAdaptiveMean: {
      const AdaptiveSpan span(target, targets_, sources_);
      for (int64_t source = span.first; source < span.end; ++source)
        visit(source, 1 / static_cast<double>(span.end - span.first));
      return;
    }
    case kMean:
    case kMeanWithPadding:
    case kSum:
      return ForEachTap(target, visit);
    case kReflection:
      return visit(sources_ - 1 - std::abs(sources_ - 1 - std::abs(unpadded)), 1);
    case kReplication:
      return visit(std::clamp<int64_t>(unpadded, 0, sources_ - 1), 1);
    case kUnfolding: {
      const int64_t windows = targets_ / map_.window.taps;
      const int64_t source = map_.window.Position(target % windows, target / windows);
      if (0 <= source && source < sources_) visit(source, 1);
    }
  }
}

}  // namespace foothill::cpu
