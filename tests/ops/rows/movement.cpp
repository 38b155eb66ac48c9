#include <algorithm>
#include <numeric>
#include "aclnnop/aclnn_channel_shuffle.h"
#include "aclnnop/aclnn_expand.h"
#include "aclnnop/aclnn_flatten.h"
#include "aclnnop/aclnn_slice_v2.h"
#include "aclnnop/aclnn_split_tensor.h"
#include "aclnnop/aclnn_split_with_size.h"
#include "ops/table/composed.h"

#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_cat.h"
#include "aclnnop/aclnn_copy.h"
#include "aclnnop/aclnn_flip.h"
#include "aclnnop/aclnn_permute.h"
#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_repeat_interleave.h"
#include "aclnnop/aclnn_roll.h"
#include "aclnnop/aclnn_slice.h"
#include "aclnnop/aclnn_stack.h"
#include "ops/elementwise_check.h"
#include "ops/table/draws.h"

namespace foothill::test {
namespace {

testing::AssertionResult TryCast(Random& random, const Trial& t) {
  OneOutputCase c = CaseOf(random, t);
  c.dtype =
      t.mixed ? random.Pick(NumericTypes()) : t.out_type.value_or(t.type == ACL_FLOAT ? ACL_BF16 : ACL_FLOAT);
  return CheckCast(c);
}

Values DrawCast(const Row& /*row*/, Random& random, const Trial& trial) {
  const aclDataType dtype = trial.type == ACL_FLOAT ? ACL_BF16 : ACL_FLOAT;
  return {In(Self(random, trial)), dtype, Out(dtype, trial.shape)};
}

Values DrawCopy(Random& random, const Trial& trial) {
  return {In(Self(random, trial)), In(RawTensor(random, SecondType(random, trial, NumericTypes()),
                                                SecondShape(random, trial), trial.data))};
}

HostTensor Copied(const Values& a) { return Expanded(a[1].tensor(), a[0].tensor().shape()); }

// The trial's shape is cut into parts, some of them perhaps empty.
Values DrawCat(Random& random, const Trial& trial) {
  Shape shape = WithRank(trial.shape, 1);
  int64_t& length = shape[AxisOf(shape, trial.dim)];
  std::vector<HostTensor> parts;
  for (int64_t left = length, more = trial.mixed ? random.LogBetween(1, 24) : 2; more > 0;
       --more, left -= length) {
    length = more == 1 ? left : trial.mixed ? random.Between(0, (2 * left + more) / (more + 1)) : left / 2;
    parts.push_back(Self(random, trial, shape));
  }
  if (trial.mixed && random.OneIn(4))
    parts.insert(parts.begin() + random.Between(0, 1), HostTensor(trial.type, {0}));
  return {In(parts), trial.dim};
}

// Lays the parts' fibers end to end. `shape` is a part's, but for its length along `dim`.
HostTensor EndToEnd(const std::vector<HostTensor>& parts, Shape shape, int64_t dim,
                    const std::function<int64_t(const HostTensor&)>& length_of) {
  int64_t& length = shape[AxisOf(shape, dim)] = 0;
  for (const HostTensor& part : parts) length += length_of(part);
  HostTensor result(parts[0].type(), shape);
  const Fibers to(shape, dim);
  int64_t start = 0;
  for (const HostTensor& part : parts) {
    length = length_of(part);
    const Fibers from(shape, dim);
    for (int64_t fiber = 0; fiber < to.count; ++fiber) {
      for (int64_t j = 0; j < length; ++j) result.Assign(to.At(fiber, start + j), part, from.At(fiber, j));
    }
    start += length;
  }
  return result;
}

HostTensor Concatenated(const Values& a) {
  const std::vector<HostTensor>& parts = a[0].tensors;
  const Shape& shape = (parts[0].shape() == Shape{0} ? parts.back() : parts[0]).shape();
  return EndToEnd(parts, shape, a[1].integer, [&](const HostTensor& part) {
    return part.shape() == Shape{0} ? 0 : part.shape()[AxisOf(shape, a[1].integer)];
  });
}

Values DrawStack(Random& random, const Trial& trial) {
  const Shape shape = WithRank(trial.shape, 0, 7);
  std::vector<HostTensor> parts(trial.mixed && Count(shape) < 200 ? random.LogBetween(1, 24) : 2);
  for (HostTensor& part : parts) part = Self(random, trial, shape);
  return {In(parts), random.Between(-std::ssize(shape) - 1, std::ssize(shape))};
}

HostTensor Stacked(const Values& a) {
  Shape shape = a[0].tensor().shape();
  shape.insert(a[1].integer < 0 ? shape.end() + (a[1].integer + 1) : shape.begin() + a[1].integer, 1);
  return EndToEnd(a[0].tensors, shape, a[1].integer, [](const HostTensor& /*part*/) { return 1; });
}

// Every axis once, in any order, and some counted from the end.
Shape ShuffledDims(Random& random, const Shape& shape) {
  Shape dims(shape.size());
  for (int64_t d = 0; d < std::ssize(dims); ++d) dims[d] = random.OneIn(3) ? d - std::ssize(dims) : d;
  random.Shuffle(dims);
  return dims;
}

Values DrawPermute(Random& random, const Trial& trial) {
  Shape reversed(trial.shape.size());
  std::iota(reversed.rbegin(), reversed.rend(), 0);
  return {In(Self(random, trial)), trial.mixed ? ShuffledDims(random, trial.shape) : reversed};
}

HostTensor Permuted(const Values& a) {
  const Shape& from = a[0].tensor().shape();
  Shape shape;
  for (const int64_t dim : a[1].ints) shape.push_back(from[AxisOf(from, dim)]);
  Shape place;
  return Rearranged(a[0].tensor(), shape, [&](Shape& position) {
    place = position;
    for (size_t d = 0; d < place.size(); ++d) position[AxisOf(from, a[1].ints[d])] = place[d];
    return true;
  });
}

Values DrawSlice(Random& random, const Trial& trial) {
  const Shape shape = WithRank(trial.shape, 1);
  const int64_t length = shape[AxisOf(shape, trial.dim)];
  if (!trial.mixed) return {In(Self(random, trial, shape)), trial.dim, length / 4, INT64_MAX, 1};
  const auto bound = [&](int64_t extreme) {
    return random.OneIn(3) ? extreme : random.Between(-length - 2, length + 2);
  };
  return {In(Self(random, trial, shape)), trial.dim, bound(INT64_MIN), bound(INT64_MAX),
          random.Pick<int64_t>({1, 1, 2, 3, INT64_MAX})};
}

HostTensor Sliced(const Values& a) {
  Shape shape = a[0].tensor().shape();
  const size_t axis = AxisOf(shape, a[1].integer);
  const auto from_front = [&](int64_t bound) {
    return bound < 0 ? std::max<int64_t>(bound + shape[axis], 0) : bound;
  };
  Shape chosen;
  for (int64_t j = from_front(a[2].integer); j < std::min(shape[axis], from_front(a[3].integer)); ++j) {
    if ((j - from_front(a[2].integer)) % a[4].integer == 0) chosen.push_back(j);
  }
  shape[axis] = std::ssize(chosen);
  return Rearranged(a[0].tensor(), shape, [&](Shape& position) {
    position[axis] = chosen[position[axis]];
    return true;
  });
}

Values DrawFlip(Random& random, const Trial& trial) {
  Shape dims = ShuffledDims(random, trial.shape);
  dims.resize(random.Between(0, std::ssize(dims)));
  return {In(Self(random, trial)), trial.mixed ? dims : Shape{trial.dim}};
}

HostTensor Flipped(const Values& a) {
  const Shape& shape = a[0].tensor().shape();
  return Rearranged(a[0].tensor(), shape, [&](Shape& position) {
    for (const int64_t dim : shape.empty() ? Shape() : a[1].ints)
      position[AxisOf(shape, dim)] = shape[AxisOf(shape, dim)] - 1 - position[AxisOf(shape, dim)];
    return true;
  });
}

// An axis may be named twice.
Values DrawRoll(Random& random, const Trial& trial) {
  if (!trial.mixed) return {In(Self(random, trial)), Shape{3}, Shape{trial.dim}};
  const int64_t axes = std::max<int64_t>(std::ssize(trial.shape), 1);
  Shape dims(random.Between(0, 4));
  for (int64_t& dim : dims) dim = random.Between(-axes, axes - 1);
  Shape shifts(std::max<size_t>(dims.size(), 1));
  for (int64_t& shift : shifts)
    shift = random.OneIn(8) ? random.Pick<int64_t>({INT64_MIN, INT64_MAX}) : random.Between(-40, 40);
  return {In(Self(random, trial)), shifts, dims};
}

HostTensor Rolled(const Values& a) {
  HostTensor result = a[0].tensor();
  for (size_t i = 0; i < a[1].ints.size(); ++i) {
    const HostTensor source = result;
    const Fibers fibers =
        a[2].ints.empty() ? Fibers({source.size()}, 0) : Fibers(source.shape(), a[2].ints[i]);
    for (int64_t fiber = 0; fiber < fibers.count; ++fiber) {
      for (int64_t j = 0; j < fibers.length; ++j)
        result.Assign(fibers.At(fiber, (j + a[1].ints[i] % fibers.length + fibers.length) % fibers.length),
                      source, fibers.At(fiber, j));
    }
  }
  return result;
}

Values DrawRepeat(Random& random, const Trial& trial) {
  Shape repeats(trial.mixed ? random.Between(std::ssize(trial.shape), 8) : std::ssize(trial.shape), 1);
  for (int64_t count = Count(trial.shape), more = trial.mixed ? 8 : 1; more > 0 && !repeats.empty(); --more) {
    const int64_t times = !trial.mixed ? 2 : count > 2000 ? 1 : random.OneIn(60) ? 0 : random.Between(2, 3);
    repeats[random.Between(0, std::ssize(repeats) - 1)] *= times;
    count *= times;
  }
  return {In(Self(random, trial)), repeats};
}

HostTensor Repeated(const Values& a) {
  const Shape from = WithRank(a[0].tensor().shape(), a[1].ints.size());
  Shape shape = from;
  for (size_t d = 0; d < shape.size(); ++d) shape[d] *= a[1].ints[d];
  return Rearranged(a[0].tensor(), shape, [&](Shape& position) {
    for (size_t d = 0; d < shape.size(); ++d) position[d] %= from[d];
    position.erase(position.begin(), position.end() - std::ssize(a[0].tensor().shape()));
    return true;
  });
}

Values DrawInterleave(Random& random, const Trial& trial) {
  const int64_t repeats = trial.mixed ? random.Between(0, 4) : 2;
  return {In(Self(random, trial)), repeats, trial.dim, repeats * Fibers(trial.shape, trial.dim).length};
}

HostTensor Interleaved(const Values& a) {
  Shape shape = WithRank(a[0].tensor().shape(), 1);
  const size_t axis = AxisOf(shape, a[2].integer);
  shape[axis] *= a[1].integer;
  return Rearranged(a[0].tensor(), shape, [&](Shape& position) {
    position[axis] /= a[1].integer;
    return true;
  });
}

Values DrawFlatInterleave(Random& random, const Trial& trial) {
  const int64_t repeats = trial.mixed ? random.Between(0, 4) : 2;
  return {In(Self(random, trial)), repeats, repeats * Count(trial.shape)};
}

HostTensor FlatInterleaved(const Values& a) {
  HostTensor result(a[0].tensor().type(), {a[0].tensor().size() * a[1].integer});
  for (int64_t i = 0; i < result.size(); ++i) result.Assign(i, a[0].tensor(), i / a[1].integer);
  return result;
}

Values DrawSlices(Random& random, const Trial& trial) {
  const Shape shape = WithRank(trial.shape, 1);
  Values values = {In(Self(random, trial, shape)), Shape(), Shape(), Shape(), Shape()};
  for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
    if (trial.mixed && random.OneIn(2)) continue;
    values[1].ints.push_back(shape[axis] > 1 ? 1 - shape[axis] : 0);
    values[2].ints.push_back(trial.mixed ? random.Between(0, shape[axis] + 2) : INT64_MAX);
    values[3].ints.push_back(axis - (trial.mixed && random.OneIn(2) ? std::ssize(shape) : 0));
    values[4].ints.push_back(trial.mixed ? random.Between(1, 3) : 1);
  }
  return values;
}

HostTensor Part(const HostTensor& whole, size_t axis, int64_t start, int64_t end, int64_t step = 1) {
  Shape shape = whole.shape();
  shape[axis] = (std::max<int64_t>(std::min(end, shape[axis]) - start, 0) + step - 1) / step;
  return Rearranged(whole, shape, [&](Shape& position) {
    position[axis] = start + position[axis] * step;
    return true;
  });
}

HostTensor Slices(const Values& a) {
  HostTensor result = a[0].tensor();
  for (size_t i = 0; i < a[3].ints.size(); ++i) {
    const size_t axis = AxisOf(result.shape(), a[3].ints[i]);
    result = Part(result, axis, a[1].ints[i] + (a[1].ints[i] < 0 ? result.shape()[axis] : 0), a[2].ints[i],
                  a[4].ints[i]);
  }
  return result;
}

// a[1] is one length for all the parts, or a list.
std::vector<HostTensor> Parts(const Values& a) {
  const size_t axis = AxisOf(ShapeOf(a[0]), a[2].integer);
  std::vector<HostTensor> parts;
  for (int64_t start = 0;
       a[1].has_ints ? parts.size() < a[1].ints.size() : start == 0 || start < ShapeOf(a[0])[axis];) {
    const int64_t size = a[1].has_ints ? a[1].ints[parts.size()] : a[1].integer;
    parts.push_back(Part(a[0].tensor(), axis, start, start + size));
    start += size;
  }
  return parts;
}

Behaviour Splits(bool has_list) {
  const auto draw = [=](const Row& /*row*/, Random& random, const Trial& trial) {
    const Shape shape = WithRank(trial.shape, 1);
    const int64_t length = shape[AxisOf(shape, trial.dim)];
    const int64_t first = trial.mixed ? random.Between(length / 5, length) : length / 2;
    Values values = {In(Self(random, trial, shape)),
                     has_list ? Value(Shape{first, length - first}) : first + 1, trial.dim,
                     Out(trial.type, {})};
    values[3].tensors = Parts(values);
    return values;
  };
  const auto expect = [](const Row& /*row*/, const Values& a) {
    std::vector<Expected> results;
    for (const HostTensor& part : Parts(a)) results.push_back({part});
    return results;
  };
  return {.types = NumericTypes(), .out_types = {}, .draw = draw, .expect = expect};
}

Values DrawExpand(Random& random, const Trial& trial) {
  const Shape shape = SecondShape(random, trial);
  Shape size = trial.shape;
  if (!shape.empty() && shape.back() == size.back()) size.back() = -1;
  return {In(Self(random, trial, shape)), size};
}

HostTensor Expand(const Values& a) {
  Shape shape = a[1].ints;
  if (!shape.empty() && shape.back() == -1) shape.back() = ShapeOf(a[0]).back();
  return Expanded(a[0].tensor(), shape);
}

Values DrawFlatten(Random& random, const Trial& trial) {
  return {In(Self(random, trial)), trial.shape.empty()              ? 0
                                   : trial.mixed && random.OneIn(4) ? std::ssize(trial.shape)
                                                                    : trial.dim};
}

HostTensor Flatten(const Values& a) {
  const Shape& shape = ShapeOf(a[0]);
  const auto middle = shape.begin() + AxisOf(shape, a[1].integer);
  HostTensor matrix(a[0].tensor().type(), {Count({shape.begin(), middle}), Count({middle, shape.end()})});
  for (int64_t i = 0; i < matrix.size(); ++i) matrix.Assign(i, a[0].tensor(), i);
  return matrix;
}

Values DrawChannelShuffle(Random& random, const Trial& trial) {
  const Shape shape = WithRank(trial.shape, 2, 7);
  int64_t groups = trial.mixed ? random.Between(1, 6) : 2;
  while (shape[1] % groups != 0) --groups;
  return {In(Self(random, trial, shape)), groups};
}

HostTensor ChannelShuffle(const Values& a) {
  const int64_t groups = a[1].integer;
  return Rearranged(a[0].tensor(), ShapeOf(a[0]), [&](Shape& position) {
    position[1] = position[1] % groups * (ShapeOf(a[0])[1] / groups) + position[1] / groups;
    return true;
  });
}

}  // namespace

std::vector<Row> MovementRows() {
  return {
      ROW(InplaceCopy, (aclTensor * selfRef, const aclTensor* src), Moves(DrawCopy, Copied)),
      ROW(Cast, (const aclTensor* self, aclDataType dtype, aclTensor* out),
          {.types = NumericTypes(), .draw = DrawCast, .check = TryCast, .routes = Routes::kBlocks}),
      ROW(Cat, (const aclTensorList* tensors, int64_t dim, aclTensor* out), Moves(DrawCat, Concatenated)),
      ROW(Stack, (const aclTensorList* tensors, int64_t dim, aclTensor* out), Moves(DrawStack, Stacked)),
      ROW(Permute, (const aclTensor* self, const aclIntArray* dims, aclTensor* out),
          Moves(DrawPermute, Permuted)),
      ROW(Slice,
          (const aclTensor* self, int64_t dim, int64_t start, int64_t end, int64_t step, aclTensor* out),
          Moves(DrawSlice, Sliced)),
      ROW(Flip, (const aclTensor* self, const aclIntArray* dims, aclTensor* out), Moves(DrawFlip, Flipped)),
      ROW(Roll, (const aclTensor* x, const aclIntArray* shifts, const aclIntArray* dims, aclTensor* out),
          Moves(DrawRoll, Rolled)),
      ROW(Repeat, (const aclTensor* self, const aclIntArray* repeats, aclTensor* out),
          Moves(DrawRepeat, Repeated)),
      ROW(RepeatInterleaveInt, (const aclTensor* self, int64_t repeats, int64_t outputSize, aclTensor* out),
          Moves(DrawFlatInterleave, FlatInterleaved)),
      ROW(RepeatInterleaveIntWithDim,
          (const aclTensor* self, int64_t repeats, int64_t dim, int64_t outputSize, aclTensor* out),
          Moves(DrawInterleave, Interleaved)),
      ROW(SliceV2,
          (const aclTensor* self, const aclIntArray* starts, const aclIntArray* ends, const aclIntArray* axes,
           const aclIntArray* steps, aclTensor* out),
          Moves(DrawSlices, Slices)),
      ROW(SplitWithSize,
          (const aclTensor* self, const aclIntArray* splitSize, int64_t dim, aclTensorList* out),
          Splits(true)),
      ROW(SplitTensor, (const aclTensor* self, uint64_t splitSections, int64_t dim, aclTensorList* out),
          Splits(false)),
      ROW(Expand, (const aclTensor* self, const aclIntArray* size, aclTensor* out),
          Moves(DrawExpand, Expand)),
      ROW(Flatten, (const aclTensor* self, int64_t axis, aclTensor* out), Moves(DrawFlatten, Flatten)),
      ROW(ChannelShuffle, (const aclTensor* self, int64_t groups, aclTensor* out),
          Moves(DrawChannelShuffle, ChannelShuffle)),
  };
}

}  // namespace foothill::test
