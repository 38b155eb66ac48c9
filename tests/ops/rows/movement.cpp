#include <algorithm>
#include <numeric>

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
  };
}

}  // namespace foothill::test
