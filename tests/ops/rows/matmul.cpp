#include "aclnnop/aclnn_batch_matmul.h"
#include "aclnnop/aclnn_matmul.h"
#include "aclnnop/aclnn_mm.h"
#include "aclnnop/aclnn_mv.h"
#include "aclnnop/aclnn_trans_matmul_weight.h"
#include "aclnnop/aclnn_weight_quant_batch_matmul_v2.h"
#include "ops/product_oracle.h"

namespace foothill::test {
namespace {

int64_t DrawColumns(Random& random, const Trial& trial) { return trial.mixed ? random.LogBetween(1, 70) : 5; }

Values ProductOf(Random& random, const Trial& trial, const Shape& left, const Shape& right) {
  Value other = FloatInput(random, trial, right);
  other.quirks.may_be_fractal_nz = true;
  return {In(Self(random, trial, left), kFloatOrHalf), other,
          Out(trial.out_type.value_or(trial.type), ProductShape(left, right), kFloatOrHalf),
          trial.mixed ? random.Between(0, 4) : 0};
}

Values DrawMatmul(const Row& /*row*/, Random& random, const Trial& trial) {
  Shape left = WithRank(trial.shape, 1);
  Trial batch = trial;
  batch.shape.assign(left.begin(), left.end() - std::min<int64_t>(2, std::ssize(left)));
  Shape right = SecondShape(random, batch);
  if (trial.mixed && random.OneIn(4)) {
    for (size_t axis = 0; axis < batch.shape.size(); ++axis)
      if (random.OneIn(2)) left[axis] = 1;
    if (left.size() == 1) right = {3};
  }
  right.insert(right.end(), {left.back(), DrawColumns(random, trial)});
  return ProductOf(random, trial, left, trial.mixed && random.OneIn(6) ? Shape{left.back()} : right);
}

Values DrawMm(const Row& /*row*/, Random& random, const Trial& trial) {
  const Shape left = WithRank(trial.shape, 2, 2);
  return ProductOf(random, trial, left, {left[1], DrawColumns(random, trial)});
}

Values DrawBatchMatMul(const Row& /*row*/, Random& random, const Trial& trial) {
  Shape left = WithRank(trial.shape, 3, 3);
  Shape right = {left[0], left[2], DrawColumns(random, trial)};
  if (trial.mixed && random.OneIn(2)) (random.OneIn(2) ? left : right)[0] = 1;
  return ProductOf(random, trial, left, right);
}

Values DrawMv(const Row& /*row*/, Random& random, const Trial& trial) {
  const Shape left = WithRank(trial.shape, 2, 2);
  Values values = ProductOf(random, trial, left, {left[1]});
  values[1].quirks = {};
  return values;
}

Behaviour Multiplies(const decltype(Behaviour::draw)& draw) {
  const auto expect = [](const Row& /*row*/, const Values& arguments) {
    return std::vector{Product(arguments[0].tensor(), arguments[1].tensor())};
  };
  return {.types = kFloatOrHalf,
          .out_types = kFloatOrHalf,
          .draw = draw,
          .expect = expect,
          .workspace_bytes = 12,
          .on_cuda = false};
}

Values DrawQuantised(const Row& /*row*/, Random& random, const Trial& trial) {
  Shape left = WithRank(trial.shape, 2, 2);
  for (int64_t& length : left) length = std::max<int64_t>(length, 1);
  if (trial.mixed && random.OneIn(2)) left[1] = (left[1] + 31) / 32 * 32;
  const int64_t columns = DrawColumns(random, trial);
  const int64_t group = trial.mixed ? 32 * random.Between(0, 3) : 32;
  const Shape scales = group > 0 ? Shape{(left[1] + group - 1) / group, columns}
                                 : random.Pick<Shape>({{columns}, {1, columns}, {1}, {1, 1}});
  const auto factors = [&] { return In(Self(random, trial, scales), {}); };
  Values values = {In(Self(random, trial, left), {}),
                   In(RandomTensor(random, ACL_INT8, {left[1], columns}), {ACL_INT8, ACL_INT4}),
                   factors(),
                   Optional(random, trial, factors()),
                   Absent(),
                   Absent(),
                   Optional(random, trial, FloatInput(random, trial, {columns})),
                   group,
                   Out(trial.type, {left[0], columns}, {})};
  for (const int part : {0, 1, 2, 8}) values[part].quirks.storage_may_omit_offset = true;
  return values;
}

std::vector<Expected> ExpectQuantised(const Row& /*row*/, const Values& arguments) {
  return {QuantisedProduct(arguments)};
}

Types WeightTypes() { return Joined(kFloatOrHalf, {ACL_INT8, ACL_UINT8}); }

Values DrawWeight(const Row& /*row*/, Random& random, const Trial& trial) {
  Value weight = In(Self(random, trial, WithRank(trial.shape, 2)), WeightTypes());
  weight.written = true;
  return {weight};
}

std::vector<Expected> ExpectNoChange(const Row& /*row*/, const Values& arguments) {
  return {{arguments[0].tensor()}};
}

}  // namespace

std::vector<Row> MatmulRows() {
  return {
      ROW(Matmul, (const aclTensor* self, const aclTensor* mat2, aclTensor* out, int8_t cubeMathType),
          Multiplies(DrawMatmul)),
      ROW(Mm, (const aclTensor* self, const aclTensor* mat2, aclTensor* out, int8_t cubeMathType),
          Multiplies(DrawMm)),
      ROW(BatchMatMul, (const aclTensor* self, const aclTensor* mat2, aclTensor* out, int8_t cubeMathType),
          Multiplies(DrawBatchMatMul)),
      ROW(Mv, (const aclTensor* self, const aclTensor* vec, aclTensor* out, int8_t cubeMathType),
          Multiplies(DrawMv)),
      ROW(WeightQuantBatchMatmulV2,
          (const aclTensor* x, const aclTensor* weight, const aclTensor* antiquantScale,
           const aclTensor* antiquantOffsetOptional, const aclTensor* quantScaleOptional,
           const aclTensor* quantOffsetOptional, const aclTensor* biasOptional, int antiquantGroupSize,
           const aclTensor* y),
          {.types = {ACL_FLOAT16, ACL_BF16},
           .out_types = {},
           .draw = DrawQuantised,
           .expect = ExpectQuantised,
           .workspace_bytes = 12,
           .on_cuda = false}),
      ROW(TransMatmulWeight, (aclTensor * mmWeightRef),
          {.types = WeightTypes(), .out_types = {}, .draw = DrawWeight, .expect = ExpectNoChange}),
  };
}

}  // namespace foothill::test
