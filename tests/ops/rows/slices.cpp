// The indexing operators that move whole slices.
#include "aclnnop/aclnn_embedding.h"
#include "aclnnop/aclnn_gather_v2.h"
#include "aclnnop/aclnn_index_copy.h"
#include "aclnnop/aclnn_index_select.h"
#include "ops/scatter_check.h"
#include "ops/table/estimate.h"

namespace foothill::test {
namespace {

// None if there is nothing to choose from.
Value DrawIndex(Random& random, const Trial& trial, int64_t length, size_t most_rank) {
  Shape shape = {length};
  if (trial.mixed)
    shape = RandomShape(random, random.Between(0, static_cast<int64_t>(most_rank)),
                        random.LogBetween(1, 2 * length + 2));
  if (length == 0) shape = {0};
  return In(RandomIndex(random, trial.mixed ? random.Pick(kIndexTypes) : ACL_INT64, shape,
                        std::max<int64_t>(length, 1)),
            kIndexTypes);
}

HostTensor Taken(const HostTensor& self, int64_t dim, const HostTensor& index, const Shape& listed) {
  const auto axis = static_cast<int64_t>(AxisOf(self.shape(), dim));
  const auto rank = std::ssize(listed);
  Shape shape = WithRank(self.shape(), 1);
  shape.insert(shape.erase(shape.begin() + axis), listed.begin(), listed.end());
  const auto find = [&](Shape& position) {
    const auto first = position.begin() + axis;
    const auto chosen = static_cast<int64_t>(index.Get(IndexOf(Shape(first, first + rank), listed)).real());
    position.insert(position.erase(first, first + rank), chosen);
    return chosen != -1;
  };
  return Rearranged(self, shape, find, Scalar(self.type(), 0));
}

Values DrawGatherV2(Random& random, const Trial& trial) {
  const size_t most_rank = std::min<size_t>(3, 9 - std::max<size_t>(trial.shape.size(), 1));
  return {In(Self(random, trial)), trial.dim,
          DrawIndex(random, trial, Fibers(trial.shape, trial.dim).length, most_rank)};
}

HostTensor GatherV2(const Values& arguments) {
  return Taken(arguments[0].tensor(), arguments[1].integer, arguments[2].tensor(),
               arguments[2].tensor().shape());
}

Values DrawEmbedding(Random& random, const Trial& trial) {
  Trial table = trial;
  table.shape = WithRank(trial.shape, 1);
  table.dim = 0;
  const Values values = DrawGatherV2(random, table);
  return {values[0], values[2]};
}

HostTensor Embedding(const Values& arguments) { return GatherV2({arguments[0], 0, arguments[1]}); }

Values DrawIndexSelect(Random& random, const Trial& trial) {
  Value index = DrawIndex(random, trial, Fibers(trial.shape, trial.dim).length, trial.shape.empty() ? 0 : 1);
  for (int64_t i = 0; i < index.tensor().size() && trial.mixed; ++i)
    if (random.OneIn(5)) index.tensors[0].Set(i, -1);
  return {In(Self(random, trial)), trial.dim, index};
}

HostTensor IndexSelect(const Values& arguments) {
  const HostTensor& self = arguments[0].tensor();
  const HostTensor& index = arguments[2].tensor();
  return Taken(self, arguments[1].integer, index, self.shape().empty() ? Shape() : Shape{index.size()});
}

Values DrawIndexCopy(const Row& /*row*/, Random& random, const Trial& trial) {
  const Value index = DrawIndex(random, trial, Fibers(trial.shape, trial.dim).length, 1);
  Shape slices = WithRank(trial.shape, 1);
  slices[AxisOf(trial.shape, trial.dim)] = index.tensor().size();
  return {In(Self(random, trial), {}), trial.dim, index, In(Self(random, trial, slices), {}),
          Out(trial.type, trial.shape, {})};
}

std::vector<Expected> ExpectIndexCopy(const Row& /*row*/, const Values& arguments) {
  HostTensor result = arguments[0].tensor();
  const HostTensor& source = arguments[3].tensor();
  const Fibers from(source.shape(), arguments[1].integer);
  const Fibers to(result.shape(), arguments[1].integer);
  for (int64_t j = 0; j < from.length; ++j) {
    const auto target = static_cast<int64_t>(arguments[2].tensor().Get(j).real());
    for (int64_t fiber = 0; fiber < from.count; ++fiber)
      result.Assign(to.At(fiber, target), source, from.At(fiber, j));
  }
  return {{result}};
}

Behaviour CopiesSlices() {
  return {.types = NumericTypes(),
          .out_types = {},
          .draw = DrawIndexCopy,
          .expect = ExpectIndexCopy,
          .on_cuda = false};
}

}  // namespace

std::vector<Row> SliceRows() {
  return {
      ROW(GatherV2, (const aclTensor* self, int64_t dim, const aclTensor* index, aclTensor* out),
          Moves(DrawGatherV2, GatherV2).OnCpuOnly()),
      ROW(Embedding, (const aclTensor* weight, const aclTensor* indices, const aclTensor* out),
          Moves(DrawEmbedding, Embedding).OnCpuOnly()),
      ROW(IndexSelect, (const aclTensor* self, int64_t dim, const aclTensor* index, aclTensor* out),
          Moves(DrawIndexSelect, IndexSelect).OnCpuOnly()),
      ROW(IndexCopy,
          (aclTensor * selfRef, int64_t dim, const aclTensor* index, const aclTensor* source,
           aclTensor* outRef),
          CopiesSlices()),
      ROW(InplaceIndexCopy,
          (aclTensor * selfRef, int64_t dim, const aclTensor* index, const aclTensor* source),
          CopiesSlices()),
  };
}

}  // namespace foothill::test
