#include <algorithm>
#include "aclnnop/aclnn_pad2d_backward.h"
#include "aclnnop/aclnn_reflection_pad1d_backward.h"
#include "aclnnop/aclnn_reflection_pad2d.h"
#include "aclnnop/aclnn_reflection_pad3d.h"
#include "aclnnop/aclnn_reflection_pad3d_backward.h"
#include "aclnnop/aclnn_replication_pad1d.h"
#include "aclnnop/aclnn_replication_pad1d_backward.h"
#include "aclnnop/aclnn_replication_pad2d.h"
#include "aclnnop/aclnn_replication_pad3d.h"
#include "aclnnop/aclnn_replication_pad3d_backward.h"
#include "ops/table/axis_map.h"
#include "ops/table/composed.h"

#include "aclnnop/aclnn_constant_pad_nd.h"
#include "aclnnop/aclnn_reflection_pad1d.h"
#include "aclnnop/aclnn_tril.h"
#include "aclnnop/aclnn_triu.h"

namespace foothill::test {
namespace {

// Before and after an axis. Either may crop.
Shape DrawPair(Random& random, const Trial& trial, int64_t length, int64_t most) {
  if (!trial.mixed) return {std::min<int64_t>(1, most), std::min<int64_t>(2, most)};
  const int64_t before = random.Between(-std::min<int64_t>(length, 3), most);
  return {before, random.Between(-std::min<int64_t>(length + std::min<int64_t>(before, 0), 3), most)};
}

Values DrawConstantPad(Random& random, const Trial& trial) {
  Shape pad;
  const int64_t pairs = trial.mixed ? random.Between(0, std::ssize(trial.shape))
                                    : std::min<int64_t>(std::ssize(trial.shape), 2);
  for (int64_t pair = 0; pair < pairs; ++pair) {
    for (const int64_t side : DrawPair(random, trial, trial.shape.rbegin()[pair],
                                       pair < 2   ? 3
                                       : pair < 4 ? 1
                                                  : 0))
      pad.push_back(side);
  }
  return {In(Self(random, trial)), pad, FillValue(random, trial)};
}

HostTensor ConstantPadded(const Values& a) {
  const Shape& from = a[0].tensor().shape();
  const Shape& pad = a[1].ints;
  Shape shape = from;
  for (size_t i = 0; i < pad.size(); ++i) shape.rbegin()[i / 2] += pad[i];
  const auto is_inside = [&](Shape& position) {
    for (size_t pair = 0; pair < pad.size() / 2; ++pair) {
      const int64_t j = position.rbegin()[pair] -= pad[2 * pair];
      if (j < 0 || j >= from.rbegin()[pair]) return false;
    }
    return true;
  };
  return Rearranged(a[0].tensor(), shape, is_inside, a[2].tensor());
}

struct Padding {
  Values Draw(Random& random, const Trial& trial) const {
    const Shape shape = ImageShape(trial, axes + 1, axes + 2, axes);
    Shape pad;
    for (size_t pair = 0; pair < axes; ++pair) {
      const int64_t length = shape.rbegin()[pair];
      for (const int64_t side : DrawPair(random, trial, length, reflects ? length - 1 : 3))
        pad.push_back(side);
    }
    return {In(Self(random, trial, shape)), pad};
  }

  // Each target has one term.
  AxisMaps Maps(const Shape& shape, const Shape& pad) const {
    AxisMaps maps;
    for (size_t pair = 0; pair < axes; ++pair) {
      const int64_t last = shape.rbegin()[pair] - 1;
      AxisMap map{last + 1, last + 1 + pad[2 * pair] + pad[2 * pair + 1]};
      for (int64_t i = 0; i < map.targets; ++i) {
        const int64_t j = i - pad[2 * pair];
        map.terms.push_back(
            {i, reflects ? last - std::abs(last - std::abs(j)) : std::clamp<int64_t>(j, 0, last), 1});
      }
      maps.insert(maps.begin(), map);
    }
    return maps;
  }

  Behaviour Forward() const {
    const auto result = [*this](const Values& a) {
      const AxisMaps maps = Maps(ShapeOf(a[0]), a[1].ints);
      return Rearranged(a[0].tensor(), MappedShape(ShapeOf(a[0]), maps), [&](Shape& position) {
        for (size_t back = 0; back < axes; ++back)
          position.rbegin()[back] = maps.rbegin()[back].terms[position.rbegin()[back]].source;
        return true;
      });
    };
    Behaviour behaviour = Moves([*this](Random& random, const Trial& trial) { return Draw(random, trial); },
                                result, axes > 1 ? 20 : 0);
    behaviour.is_composed = axes > 1;
    return behaviour;
  }

  Behaviour Backward() const {
    const auto draw = [*this](Drawing& d) -> Values {
      const Values a = Draw(d.random, d.trial);
      return {d.Input(MappedShape(ShapeOf(a[0]), Maps(ShapeOf(a[0]), a[1].ints))),
              Unread(d.Input(ShapeOf(a[0]))), a[1], d.Result()};
    };
    return Composed(draw, [*this](const Values& a) -> Fields {
      return {MappedBack(a[0], Maps(ShapeOf(a[1]), a[2].ints))};
    });
  }

  bool reflects;
  size_t axes;
};

Padding Reflection(size_t axes) { return {true, axes}; }
Padding Replication(size_t axes) { return {false, axes}; }

template <bool kUpper>
Behaviour Triangle() {
  const auto draw = [](Random& random, const Trial& trial) -> Values {
    const Shape shape = WithRank(trial.shape, 2);
    const int64_t any = random.OneIn(8) ? random.Pick<int64_t>({INT64_MIN, INT64_MAX})
                                        : random.Between(-shape.rbegin()[1] - 1, shape.back() + 1);
    return {In(Self(random, trial, shape)), trial.mixed ? any : 0};
  };
  const auto result = [](const Values& a) {
    const auto is_kept = [&](Shape& position) {
      const int64_t diagonal = position.back() - position.rbegin()[1];
      return kUpper ? diagonal >= a[1].integer : diagonal <= a[1].integer;
    };
    return Rearranged(a[0].tensor(), a[0].tensor().shape(), is_kept, Scalar(ACL_INT8, 0));
  };
  return Moves(draw, result, /*workspace_bytes=*/1);
}

}  // namespace

std::vector<Row> BorderRows() {
  return {
      ROW(ConstantPadNd,
          (const aclTensor* self, const aclIntArray* pad, const aclScalar* value, aclTensor* out),
          Moves(DrawConstantPad, ConstantPadded)),
      ROW(ReflectionPad1d, (const aclTensor* self, const aclIntArray* padding, aclTensor* out),
          Reflection(1).Forward()),
      ROW(Tril, (const aclTensor* self, int64_t diagonal, aclTensor* out), Triangle<false>()),
      ROW(InplaceTril, (const aclTensor* selfRef, int64_t diagonal), Triangle<false>()),
      ROW(Triu, (const aclTensor* self, int64_t diagonal, aclTensor* out), Triangle<true>()),
      ROW(InplaceTriu, (aclTensor * selfRef, int64_t diagonal), Triangle<true>()),
      ROW(ReflectionPad1dBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclIntArray* padding,
           aclTensor* gradInput),
          Reflection(1).Backward()),
      ROW(ReflectionPad2d, (const aclTensor* self, const aclIntArray* padding, aclTensor* out),
          Reflection(2).Forward()),
      ROW(ReflectionPad2dBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclIntArray* padding,
           aclTensor* gradInput),
          Reflection(2).Backward()),
      ROW(ReflectionPad3d, (const aclTensor* self, const aclIntArray* padding, aclTensor* out),
          Reflection(3).Forward()),
      ROW(ReflectionPad3dBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclIntArray* padding,
           aclTensor* gradInput),
          Reflection(3).Backward()),
      ROW(ReplicationPad1d, (const aclTensor* self, const aclIntArray* padding, aclTensor* out),
          Replication(1).Forward()),
      ROW(ReplicationPad1dBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclIntArray* padding,
           aclTensor* gradInput),
          Replication(1).Backward()),
      ROW(ReplicationPad2d, (const aclTensor* self, const aclIntArray* padding, aclTensor* out),
          Replication(2).Forward()),
      ROW(ReplicationPad2dBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclIntArray* padding,
           aclTensor* gradInput),
          Replication(2).Backward()),
      ROW(ReplicationPad3d, (const aclTensor* self, const aclIntArray* padding, aclTensor* out),
          Replication(3).Forward()),
      ROW(ReplicationPad3dBackward,
          (const aclTensor* gradOutput, const aclTensor* self, const aclIntArray* padding,
           aclTensor* gradInput),
          Replication(3).Backward()),
  };
}

}  // namespace foothill::test
