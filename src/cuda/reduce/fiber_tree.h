// Folds each fiber of a tensor in a tree, a launch for each level. The tree's shape depends on the fiber's
// length alone, so floating-point results repeat from run to run, which those of CUB's scan do not.
//
// A `Fold` has a `tree` and a `State`. Its Leaves(item) is the state of a group of elements, its static
// Nothing() that of none, and its static Merge(earlier, later) joins two.
#pragma once

#include "core/arena.h"
#include "core/layout.h"
#include "cuda/loops/packs.h"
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
    const int64_t step = fibers_first ? fibers : 1;
    const auto count = static_cast<int>(std::min(groups - first, int64_t{kFanIn}));
    for (int i = 0; i < count; ++i) visit(Item(fiber, first) + i * step);
  }

  int64_t fibers;
  int64_t groups;  // In each fiber.
  bool fibers_first;
};

// The fibers of a kernel's input and output.
struct FiberTree {
  enum Walked { kSelf, kOut };
  enum Sharing { kNeighbouring, kDealt };  // How the fold's leaves take their packs.

  // In a fiber this long, a leaf that is dealt its elements takes several hands of kFanIn. Otherwise, storing
  // and merging the states would cost as much as reading the elements.
  static constexpr int64_t kLongFiber = 8192;
  static constexpr int kHandsInLongFiber = 4;

  template <class FiberKernel>
  FiberTree(const FiberKernel& kernel, Sharing sharing)
      : fibers(MakeFibers<2>({&kernel.self, &kernel.out}, kernel.axis)),
        hands(sharing == kDealt && fibers.length >= kLongFiber ? kHandsInLongFiber : 1),
        leaves{fibers.starts.count, CeilDiv(fibers.length, kFanIn * hands), fibers.AreInterleaved(kSelf)} {}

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

  // Where an item's fiber starts, and which of its groups the item has.
  struct Group {
    Offsets<2> start;
    int64_t number;
  };

  // Neighbouring elements of a fiber, from `place` on. The first exists even if `count` is 0.
  struct Stretch {
    int64_t place;
    Offsets<2> at;
    int count;
  };

  FOOTHILL_HOST_DEVICE Group GroupOf(int64_t item) const {
    return {fibers.starts.At(leaves.Fiber(item)), leaves.Group(item)};
  }

  // One of a group's packs. For a fold in which order matters, they are neighbours.
  template <int kSize>
  FOOTHILL_HOST_DEVICE Stretch Neighbouring(const Group& group, int which) const {
    return PackAt<kSize>(group, group.number * (kFanIn / kSize) + which);
  }

  // For the others, packs are dealt round, so that a warp's loads coalesce.
  template <int kSize>
  FOOTHILL_HOST_DEVICE Stretch Dealt(const Group& group, int which) const {
    return PackAt<kSize>(group, which * leaves.groups + group.number);
  }

  template <int kSize>
  FOOTHILL_HOST_DEVICE Stretch PackAt(const Group& group, int64_t pack) const {
    const auto count = static_cast<int>(std::clamp<int64_t>(fibers.length - pack * kSize, 0, kSize));
    const int64_t place = count > 0 ? pack * kSize : 0;
    return {place,
            {group.start[kSelf] + place * fibers.strides[kSelf],
             group.start[kOut] + place * fibers.strides[kOut]},
            count};
  }

  Fibers<2> fibers;
  int hands;
  Level leaves;
};

// kFanIn of the elements that are dealt to a group, all asked for at once.
template <class T>
struct Hand {
  static constexpr int kSize = sizeof(T) <= 2 ? 8 : 4;
  static constexpr int kPacks = kFanIn / kSize;

  // Where the fiber has too few, `filler` takes their places.
  FOOTHILL_HOST_DEVICE Hand(const FiberTree& tree, const FiberTree::Group& group, int hand, const T* self,
                            T filler) {
    const int64_t stride = tree.fibers.strides[FiberTree::kSelf];
    const FiberTree::Stretch last = tree.Dealt<kSize>(group, hand * kPacks + kPacks - 1);
    if (const T* end = self + last.at[FiberTree::kSelf];
        last.count == kSize && stride == 1 && Pack<T, kSize>::Aligned(end)) {
      FOOTHILL_UNROLL
      for (int which = 0; which < kPacks; ++which)
        packs[which] =
            reinterpret_cast<const RawPack<T, kSize>*>(end)[(which + 1 - kPacks) * tree.leaves.groups];
      return;
    }
    FOOTHILL_UNROLL
    for (int which = 0; which < kPacks; ++which) {
      const auto [place, at, count] = tree.Dealt<kSize>(group, hand * kPacks + which);
      Pack<T, kSize> pack;
      FOOTHILL_UNROLL
      for (int i = 0; i < kSize; ++i)
        pack.items[i] = i < count ? self[at[FiberTree::kSelf] + i * stride] : filler;
      packs[which] = RawPack<T, kSize>::Of(pack);
    }
  }

  // Calls visit(index, element) in the fiber's order, with the elements converted.
  template <class To, class Visit>
  FOOTHILL_HOST_DEVICE void ForEach(const Visit& visit) const {
    FOOTHILL_UNROLL
    for (int which = 0; which < kPacks; ++which) {
      const Pack<To, kSize> pack = ConvertPack<To>(packs[which].Unpacked());
      FOOTHILL_UNROLL
      for (int i = 0; i < kSize; ++i) visit(which * kSize + i, pack.items[i]);
    }
  }

  RawPack<T, kSize> packs[kPacks];
};

// Minus infinity, if T has it.
template <class T>
T Lowest() {
  return Convert<T>(std::is_same_v<T, Bool> ? 0 : -std::numeric_limits<double>::infinity());
}

template <class Fold>
struct FoldLeaves {
  static constexpr bool kNeedsManyRegisters = true;

  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const { states[item] = fold.Leaves(item); }

  Fold fold;
  typename Fold::State* states;
};

template <class Fold>
struct FoldLevel {
  static constexpr bool kNeedsManyRegisters = true;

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
