#include <algorithm>

#include "aclnnop/aclnn_constant_pad_nd.h"
#include "aclnnop/aclnn_reflection_pad1d.h"
#include "aclnnop/aclnn_tril.h"
#include "aclnnop/aclnn_triu.h"
#include "ops/table/draws.h"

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

Values DrawReflectionPad(Random& random, const Trial& trial) {
  Shape shape = WithRank(trial.shape, 2, 3);
  if (shape.back() == 0) shape = {0, 2};
  return {In(Self(random, trial, shape)), DrawPair(random, trial, shape.back(), shape.back() - 1)};
}

HostTensor Reflected(const Values& a) {
  Shape shape = a[0].tensor().shape();
  const int64_t last = shape.back() - 1;
  shape.back() += a[1].ints[0] + a[1].ints[1];
  return Rearranged(a[0].tensor(), shape, [&](Shape& position) {
    position.back() = last - std::abs(last - std::abs(position.back() - a[1].ints[0]));
    return true;
  });
}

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
          Moves(DrawReflectionPad, Reflected)),
      ROW(Tril, (const aclTensor* self, int64_t diagonal, aclTensor* out), Triangle<false>()),
      ROW(InplaceTril, (const aclTensor* selfRef, int64_t diagonal), Triangle<false>()),
      ROW(Triu, (const aclTensor* self, int64_t diagonal, aclTensor* out), Triangle<true>()),
      ROW(InplaceTriu, (aclTensor * selfRef, int64_t diagonal), Triangle<true>()),
  };
}

}  // namespace foothill::test
