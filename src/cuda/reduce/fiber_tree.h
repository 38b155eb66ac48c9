// Folds each fiber of a tensor in a tree, a launch for each level. The tree's shape depends on the fiber's
// length alone, so floating-point results repeat from run to run, which those of CUB's scan do not.
//
// A `Fold` has a `tree` and a `State`. Its Leaves(item) is the state of a group of elements, its static
// Nothing() that of none, and its static Merge(earlier, later) joins two.
#pragma once

#include "core/arena.h"
#include "core/layout.h"
#include "plan/plan.h"

namespace foothill::cuda {

inline constexpr int64_t kFanIn = 32;

// One level of all the trees: an item for each group of each fiber. Neighbouring items read neighbouring
// memory.
struct Level {
  FOOTHILL_HOST_DEVICE int64_t items() const { return fibers * groups; }
  FOOTHILL_HOST_DEVICE int64_t Fiber(int64_t item) const {
    return fibers_first ? item % fibers : item / groups;
  }
  FOOTHILL_HOST_DEVICE int64_t Group(int64_t item) const {
    return fibers_first ? item / fibers : item % groups;
  }
  FOOTHILL_HOST_DEVICE int64_t Item(int64_t fiber, int64_t group) const {
    return fibers_first ? group * fibers + fiber : fiber * groups + group;
  }

  FOOTHILL_HOST_DEVICE Level Above() const { return {fibers, CeilDiv(groups, kFanIn), fibers_first}; }

  // Calls visit(item) for each item of this level that belongs to one of the level above, in order.
  template <class Visit>
  FOOTHILL_HOST_DEVICE void ForEachChild(int64_t parent, const Visit& visit) const {
    const int64_t fiber = Above().Fiber(parent);
    const int64_t first = Above().Group(parent) * kFanIn;
    for (int64_t group = first; group < first + kFanIn && group < groups; ++group) visit(Item(fiber, group));
  }

  int64_t fibers;
  int64_t groups;  // In each fiber.
  bool fibers_first;
};

// The fibers of a kernel's input and output.
struct FiberTree {
  enum Walked { kSelf, kOut };

  template <class FiberKernel>
  explicit FiberTree(const FiberKernel& kernel)
      : fibers(MakeFibers<2>({&kernel.self, &kernel.out}, kernel.axis)) {
    leaves = Level{fibers.starts.count, fibers.length, fibers.AreInterleaved(kSelf)}.Above();
  }

  // A fiber of one group is done by one thread, which stores no state.
  FOOTHILL_HOST_DEVICE bool IsFlat() const { return leaves.groups == 1; }

  // The levels lie one after another, from the leaves up.
  int64_t ScratchBytes(int64_t state_bytes) const {
    int64_t states = leaves.fibers;
    for (Level level = leaves; level.groups > 1; level = level.Above()) states += level.items();
    Arena arena;
    arena.Reserve(IsFlat() ? 0 : states, state_bytes);
    return arena.size();
  }

  // Calls visit(place, offsets) for places `first`, first + step, ... of an item's fiber: at most kFanIn.
  template <class Visit>
  FOOTHILL_HOST_DEVICE void ForPlaces(int64_t item, int64_t first, int64_t step, const Visit& visit) const {
    const Offsets<2> start = fibers.starts.At(leaves.Fiber(item));
    for (int64_t place = first; place < first + kFanIn * step && place < fibers.length; place += step) {
      visit(place, Offsets<2>{start[kSelf] + place * fibers.strides[kSelf],
                              start[kOut] + place * fibers.strides[kOut]});
    }
  }

  // For a fold in which order matters, an item has neighbouring elements.
  template <class Visit>
  FOOTHILL_HOST_DEVICE void ForNeighbours(int64_t item, const Visit& visit) const {
    ForPlaces(item, leaves.Group(item) * kFanIn, 1, visit);
  }

  // For the others, elements are dealt round, so that a warp's loads coalesce.
  template <class Visit>
  FOOTHILL_HOST_DEVICE void ForDealt(int64_t item, const Visit& visit) const {
    ForPlaces(item, leaves.Group(item), leaves.groups, visit);
  }

  Fibers<2> fibers;
  Level leaves = {};
};

template <class Fold>
struct FoldLeaves {
  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const { states[item] = fold.Leaves(item); }

  Fold fold;
  typename Fold::State* states;
};

template <class Fold>
struct FoldLevel {
  FOOTHILL_HOST_DEVICE void operator()(int64_t parent) const {
    typename Fold::State state = Fold::Nothing();
    level.ForEachChild(parent, [&](int64_t child) { state = Fold::Merge(state, states[child]); });
    states[level.items() + parent] = state;
  }

  Level level;
  typename Fold::State* states;
};

// Replaces each state of a level with that of all that comes before it in the fiber, given the same of the
// level above.
template <class Fold>
struct SpreadLevel {
  FOOTHILL_HOST_DEVICE void operator()(int64_t parent) const {
    typename Fold::State before = level.groups > kFanIn ? states[level.items() + parent] : Fold::Nothing();
    level.ForEachChild(parent, [&](int64_t child) {
      const typename Fold::State own = states[child];
      states[child] = before;
      before = Fold::Merge(before, own);
    });
  }

  Level level;
  typename Fold::State* states;
};

// Returns each whole fiber's state, or null if the tree is flat.
template <class Gpu, class Fold>
const typename Fold::State* FoldFibers(const Gpu& gpu, const Fold& fold, const Frame& frame) {
  if (fold.tree.IsFlat()) return nullptr;
  auto* states = frame.Scratch<typename Fold::State>();
  gpu.Launch(fold.tree.leaves.items(), FoldLeaves<Fold>{fold, states});
  for (Level level = fold.tree.leaves; level.groups > 1; states += level.items(), level = level.Above())
    gpu.Launch(level.Above().items(), FoldLevel<Fold>{level, states});
  return states;
}

template <class Fold, class Gpu>
void ScanLevel(const Gpu& gpu, Level level, typename Fold::State* states) {
  if (level.groups > kFanIn) {
    gpu.Launch(level.Above().items(), FoldLevel<Fold>{level, states});
    ScanLevel<Fold>(gpu, level.Above(), states + level.items());
  }
  gpu.Launch(level.Above().items(), SpreadLevel<Fold>{level, states});
}

// Returns, for each item of the leaves, the state of all before it in its fiber; or null if the tree is flat.
template <class Gpu, class Fold>
const typename Fold::State* ScanFibers(const Gpu& gpu, const Fold& fold, const Frame& frame) {
  if (fold.tree.IsFlat()) return nullptr;
  auto* states = frame.Scratch<typename Fold::State>();
  gpu.Launch(fold.tree.leaves.items(), FoldLeaves<Fold>{fold, states});
  ScanLevel<Fold>(gpu, fold.tree.leaves, states);
  return states;
}

}  // namespace foothill::cuda
