// Matrix products.
#include "aclnnop/aclnn_batch_matmul.h"
#include "aclnnop/aclnn_matmul.h"
#include "aclnnop/aclnn_mm.h"
#include "aclnnop/aclnn_mv.h"
#include "aclnnop/aclnn_trans_matmul_weight.h"
#include "aclnnop/aclnn_weight_quant_batch_matmul_v2.h"
#include "core/view_algebra.h"
#include "ops/framework/operator.h"
#include "ops/steps.h"

namespace foothill {
namespace {

// TransMatmulWeight leaves a weight as it is, so the tag that a program gives it afterwards means nothing.
constexpr Waivers kTransformed = {.fractal_nz = true};
// llama.cpp declares the storage of a part of a quantised product without that part's offset.
constexpr Waivers kPart = {.storage_omits_offset = true};

constexpr TypeSet kQuantisedTypes = {DType::kInt8, DType::kInt4};
constexpr TypeSet kTransformedTypes = kFloatOrHalfTypes | TypeSet{DType::kInt8, DType::kUint8};

// If `b` is the same along a batch axis, that axis only gives `a` more rows, and `b` is read once for them
// all.
void FoldIntoRows(View& a, const View& b, View& out) {
  const int rows = out.rank() - 2;
  for (int axis = rows - 1; axis >= 0; --axis) {
    const auto continues = [&](const View& view) {
      return view.shape[rows] == 1 || view.strides[axis] == view.strides[rows] * view.shape[rows];
    };
    if (b.strides[axis] != 0 || out.shape[axis] == 1 || !continues(a) || !continues(out)) continue;
    for (View* view : {&a, &out}) {
      if (view->shape[rows] == 1) view->strides[rows] = view->strides[axis];
      view->shape[rows] *= std::exchange(view->shape[axis], 1);
      view->strides[axis] = 0;
    }
  }
}

void PlanMatmul(PlanBuilder& plan, const Tensor& self, const Tensor& other, const Tensor& out, int8_t math) {
  RequireRank(self, 1);
  RequireRank(other, 1);
  RequireAddressableLengths(self);
  View a = self.rank() == 1 ? Unsqueeze(self, 0) : View(self);
  View b = other.rank() == 1 ? Unsqueeze(other, 1) : View(other);
  const int64_t rows = a.shape[a.rank() - 2];
  const int64_t terms = a.shape[a.rank() - 1];
  const int64_t columns = b.shape[b.rank() - 1];
  Require(b.shape[b.rank() - 2] == terms,
          "self has shape {}, but {} has shape {}; the lengths {} and {} must agree", self.shape, other.name,
          other.shape, terms, b.shape[b.rank() - 2]);
  const std::optional<Shape> batch =
      BroadcastShapes(a.shape.Leading(a.rank() - 2), b.shape.Leading(b.rank() - 2));
  Require(batch.has_value(), "self has shape {}, but {} has shape {}; their batch axes do not broadcast",
          self.shape, other.name, other.shape);
  Shape expected = *batch;
  if (self.rank() > 1) expected.Append(rows);
  if (other.rank() > 1) expected.Append(columns);
  RequireShape(out, expected);
  RequireCubeMathType(math);
  AddMatmul(plan, a, b, *Reshape(out, batch->Leading(batch->rank, {rows, columns})));
}

template <int kLeftRank, int kRightRank>
void PlanProduct(PlanBuilder& plan, const Tensor& self, const Tensor& other, const Tensor& out, int8_t math) {
  RequireRank(self, kLeftRank, kLeftRank);
  RequireRank(other, kRightRank, kRightRank);
  PlanMatmul(plan, self, other, out, math);
}

// The view of an INT4 tensor is only its bytes, so its shape and strides come from its descriptor.
Tensor WeightMatrix(const aclTensor& descriptor, Tensor weight) {
  if (descriptor.dtype != DType::kInt4) return weight;
  weight.dtype = DType::kInt4;
  weight.shape = {};
  for (const int64_t length : descriptor.shape()) {
    weight.strides[weight.rank()] = length > 1 ? descriptor.strides()[weight.rank()] : 0;
    weight.shape.Append(length);
  }
  return weight;
}

// As [groups, columns].
View GroupFactors(const Tensor& factors, const Tensor& x, int64_t group, int64_t columns) {
  RequireSameType(factors, x);
  const Shape shape = {2, {group > 0 ? CeilDiv(x.shape[1], group) : 1, columns}};
  const bool serves_all = group == 0 && factors.rank() > 0 && BroadcastShapes(factors.shape, shape) == shape;
  if (!serves_all) RequireShape(factors, shape);
  return Broadcast(factors, shape);
}

void PlanQuantisedMatmul(PlanBuilder& plan, const Tensor& x, const Tensor& stored, const Tensor& scale,
                         const OptionalTensor& offset, const OptionalTensor& out_scale,
                         const OptionalTensor& out_offset, const OptionalTensor& bias, int group,
                         const Tensor& y) {
  constexpr int64_t kGrain = 32;
  RequireAbsent("quantScaleOptional", out_scale.has_value());
  RequireAbsent("quantOffsetOptional", out_offset.has_value());
  const aclTensor& descriptor = plan.DescriptorOf(stored);
  const Tensor weight = WeightMatrix(descriptor, stored);
  for (const Tensor* matrix : {&x, &weight}) {
    RequireRank(*matrix, 2, 2);
    RequireAddressableLengths(*matrix);
    Require(matrix->Count() > 0, "{} has shape {}; it may not be empty", matrix->name, matrix->shape);
  }
  const int64_t terms = x.shape[1];
  const int64_t columns = weight.shape[1];
  RequireShape(weight, {2, {terms, columns}}, x);
  Require(group >= 0 && group % kGrain == 0, "antiquantGroupSize is {}; expected 0 or a multiple of {}",
          group, kGrain);
  MatmulKernel::Quantised quantised{group > 0 ? group : RoundUp(terms, kGrain),
                                    GroupFactors(scale, x, group, columns), std::nullopt,
                                    descriptor.offset - 2 * descriptor.bytes.begin};
  if (offset) {
    RequireShape(*offset, scale.shape, scale);
    quantised.offset = GroupFactors(*offset, x, group, columns);
  }
  if (bias && bias->shape != Shape{2, {1, columns}}) RequireShape(*bias, {1, {columns}}, weight);
  RequireSameType(y, x);
  RequireShape(y, {2, {x.shape[0], columns}});

  plan.AddMade([&] {
    return MatmulKernel{y.shape,  terms,
                        x,        weight,
                        y,        bias ? std::optional<Strided>(Broadcast(*bias, y.shape)) : std::nullopt,
                        quantised};
  });
}

// A chip's kernel is still writing the weight until its stream is waited for, which the checker should know.
void PlanTransformWeight(PlanBuilder& plan, const Tensor& weight) {
  RequireRank(weight, 2);
  plan.CountAsWritten(weight);
}

aclnnStatus CalculateWeightSize(const char* call, const aclIntArray* shape, DType type, uint64_t* size) {
  return Guard(call, [&] {
    const std::vector<int64_t>& lengths = NotNull<ACLNN_ERR_PARAM_NULLPTR>(shape, "tensorShape")->items;
    NotNull<ACLNN_ERR_PARAM_NULLPTR>(size, "weightTensorSize");
    RequireType({"dataType"}, type, kTransformedTypes);
    Require(2 <= lengths.size() && lengths.size() <= 6 && std::ranges::min(lengths) > 0,
            "tensorShape is {}; expected 2 to 6 positive lengths", Kind<const aclIntArray*>::Describe(shape));
    int64_t count = 1;
    for (size_t axis = 0; axis < lengths.size(); ++axis) {
      const size_t after = lengths.size() - 1 - axis;
      const int64_t tile = after > 1 ? 1 : after == 1 || kHalfTypes.Has(type) ? 16 : 32;
      count = ProductOfLengths(count, ProductOfLengths(CeilDiv(lengths[axis], tile), tile));
    }
    *size = count;
  });
}

}  // namespace

void AddMatmul(PlanBuilder& plan, View a, View b, View out, const std::optional<View>& bias) {
  if (out.Count() == 0) return;
  const int64_t terms = a.shape[a.rank() - 1];
  if (terms == 0) return bias ? plan.Copy(Broadcast(*bias, out.shape), out) : AddFill(plan, out, Number(0));
  a = Broadcast(a, out.shape.With(out.rank() - 1, terms));
  b = Broadcast(b, out.shape.With(out.rank() - 2, terms));
  if (!bias) FoldIntoRows(a, b, out);
  plan.AddMade([&] {
    return MatmulKernel{out.shape, terms,
                        a,         b,
                        out,       bias ? std::optional<Strided>(Broadcast(*bias, out.shape)) : std::nullopt};
  });
}

FOOTHILL_CPU_OPERATOR(Matmul, PlanMatmul, In(self, kFloatOrHalfTypes),
                      In(mat2, kFloatOrHalfTypes, kTransformed), Out(out, kFloatOrHalfTypes),
                      Value(cubeMathType))
FOOTHILL_CPU_OPERATOR(Mm, (PlanProduct<2, 2>), In(self, kFloatOrHalfTypes),
                      In(mat2, kFloatOrHalfTypes, kTransformed), Out(out, kFloatOrHalfTypes),
                      Value(cubeMathType))
FOOTHILL_CPU_OPERATOR(BatchMatMul, (PlanProduct<3, 3>), In(self, kFloatOrHalfTypes),
                      In(mat2, kFloatOrHalfTypes, kTransformed), Out(out, kFloatOrHalfTypes),
                      Value(cubeMathType))
FOOTHILL_CPU_OPERATOR(Mv, (PlanProduct<2, 1>), In(self, kFloatOrHalfTypes), In(vec, kFloatOrHalfTypes),
                      Out(out, kFloatOrHalfTypes), Value(cubeMathType))
FOOTHILL_CPU_OPERATOR(WeightQuantBatchMatmulV2, PlanQuantisedMatmul, In(x, kHalfTypes, kPart),
                      In(weight, kQuantisedTypes, kPart), In(antiquantScale, kHalfTypes, kPart),
                      OptionalIn(antiquantOffsetOptional, kHalfTypes), OptionalIn(quantScaleOptional),
                      OptionalIn(quantOffsetOptional), OptionalIn(biasOptional, kFloatOrHalfTypes),
                      Value(antiquantGroupSize), Out(y, kHalfTypes, kPart))
FOOTHILL_OPERATOR(TransMatmulWeight, PlanTransformWeight, InOut(mmWeightRef, kTransformedTypes))

}  // namespace foothill

aclnnStatus aclnnCalculateMatmulWeightSizeV2(const aclIntArray* tensorShape, aclDataType dataType,
                                             uint64_t* weightTensorSize) {
  return foothill::CalculateWeightSize(__func__, tensorShape, foothill::Normalised(dataType),
                                       weightTensorSize);
}

aclnnStatus aclnnCalculateMatmulWeightSize(const aclIntArray* tensorShape, uint64_t* weightTensorSize) {
  return foothill::CalculateWeightSize(__func__, tensorShape, foothill::DType::kFloat16, weightTensorSize);
}
