// The weights of an AxisMap.
#pragma once

#include <functional>

#include "kernels/windows/resample.h"

namespace foothill::cpu {

class AxisWeights {
 public:
  using Visit = std::function<void(int64_t source, double weight)>;

  AxisWeights(const AxisMap& map, int64_t sources, int64_t targets)
      : map_(map), sources_(sources), targets_(targets) {}

  int64_t MostForATarget() const;

  // Before the map's factor. A source may occur more than once.
  void ForEach(int64_t target, const Visit& visit) const;

 private:
  int64_t Clamped(double source) const;
  double Reach() const;
  void ForEachNeighbour(int64_t target, const Visit& visit) const;
  void ForEachUnderFilter(int64_t target, const Visit& visit) const;
  void ForEachTap(int64_t target, const Visit& visit) const;

  const AxisMap& map_;
  int64_t sources_;
  int64_t targets_;
};

}  // namespace foothill::cpu
