#include "aclnnop/aclnn_addbmm.h"
#include "aclnnop/aclnn_addmm.h"
#include "aclnnop/aclnn_addmv.h"
#include "aclnnop/aclnn_addr.h"
#include "aclnnop/aclnn_baddbmm.h"
#include "aclnnop/aclnn_dot.h"
#include "aclnnop/aclnn_gemm.h"
#include "ops/table/composed.h"
#include "ops/table/families.h"

namespace foothill::test {
namespace {

// Of matrices, or of batches of them.
Field Times(const Field& a, const Field& b) {
  Shape left = a.shape();
  Shape right = b.shape();
  left.push_back(1);
  right.insert(right.end() - 2, 1);
  return (a.Reshaped(left) * b.Reshaped(right)).Fold({-2}, false, Total);
}

Field Transposed(const Value& matrix) {
  return In(Rearranged(matrix.tensor(), {ShapeOf(matrix)[1], ShapeOf(matrix)[0]}, [](Shape& position) {
    std::swap(position[0], position[1]);
    return true;
  }));
}

Value Factor(const Drawing& d) { return d.Flag() ? d.Number(0, 2) : ScalarOf(1, ACL_INT64); }

Value FloatResult(const Drawing& d) { return Out(d.Result().tensor().type(), {}, kFloatOrHalf); }

// What is added to a product of this shape.
Value Addend(const Drawing& d, const Shape& shape, bool in_place) {
  Trial trial = d.trial;
  trial.shape = shape;
  return d.Input(in_place ? shape : SecondShape(d.random, trial));
}

Fields Sum(const Values& a, const Field& product, Real beta, Real alpha) {
  return {Field(a[0]) * beta + product * alpha};
}

Behaviour Addmm(size_t rank, bool in_place = false, bool sums_batch = false) {
  const auto draw = [=](Drawing& d) -> Values {
    const Shape left = WithRank(d.shape(), rank, rank);
    Shape right = left;
    Shape out = left;
    right[rank - 2] = left.back();
    out.back() = right.back() = d.Vary(3, 20);
    if (sums_batch) out.erase(out.begin());
    return {
        Addend(d, out, in_place), d.Second(left), d.Second(right), Factor(d), Factor(d), FloatResult(d), 0};
  };
  const auto oracle = [=](const Values& a) {
    const Field product = Times(a[1], a[2]);
    return Sum(a, sums_batch ? product.Fold({0}, false, Total) : product, NumberIn(a[3]), NumberIn(a[4]));
  };
  return Composed(draw, oracle, kFloatOrHalf);
}

Values DrawAddmv(Drawing& d) {
  const Shape matrix = WithRank(d.shape(), 2, 2);
  return {Addend(d, {matrix[0]}, false),
          d.Second(matrix),
          d.Second({matrix[1]}),
          Factor(d),
          Factor(d),
          FloatResult(d),
          0};
}

Fields Addmv(const Values& a) {
  return Sum(a, (Field(a[1]) * a[2]).Fold({1}, false, Total), NumberIn(a[4]), NumberIn(a[3]));
}

Values DrawGemm(Drawing& d) {
  const Shape left = WithRank(d.shape(), 2, 2);
  const bool turns_a = d.Flag();
  const bool turns_b = d.Flag();
  const int64_t terms = left[turns_a ? 0 : 1];
  return {d.Input(left),
          d.Second(turns_b ? Shape{5, terms} : Shape{terms, 5}),
          Addend(d, {left[turns_a ? 1 : 0], 5}, false),
          d.Choose({1, -0.5}),
          d.Choose({1, 0, 2}),
          turns_a,
          turns_b,
          FloatResult(d),
          0};
}

Fields Gemm(const Values& a) {
  const auto oriented = [&](int i) { return a[5 + i].integer != 0 ? Transposed(a[i]) : Field(a[i]); };
  return {Times(oriented(0), oriented(1)) * a[3].number + Field(a[2]) * a[4].number};
}

Behaviour Addr(bool in_place) {
  const auto draw = [=](Drawing& d) -> Values {
    const Shape shape = WithRank(d.shape(), 2, 2);
    return {Addend(d, shape, in_place), d.Input({shape[0]}), d.Input({shape[1]}),
            d.Maybe(Factor(d)),         d.Maybe(Factor(d)),  d.Result()};
  };
  return Composed(
      draw,
      [](const Values& a) {
        return Sum(a, Field(a[1]).Along(0, 2) * a[2], Or(a[3], 1)[0].value, Or(a[4], 1)[0].value);
      },
      NumberTypes());
}

Values DrawDot(Drawing& d) { return {d.Input({Count(d.shape())}), d.Input({Count(d.shape())}), d.Result()}; }
Fields Dot(const Values& a) { return {(Field(a[0]) * a[1]).SumTo({})}; }

}  // namespace

std::vector<Row> ProductRows() {
  return {
      ROW(Addmm,
          (const aclTensor* self, const aclTensor* mat1, const aclTensor* mat2, const aclScalar* beta,
           const aclScalar* alpha, aclTensor* out, int8_t cubeMathType),
          Addmm(2)),
      ROW(InplaceAddmm,
          (const aclTensor* selfRef, const aclTensor* mat1, const aclTensor* mat2, const aclScalar* beta,
           const aclScalar* alpha, int8_t cubeMathType),
          Addmm(2, true)),
      ROW(Baddbmm,
          (const aclTensor* self, const aclTensor* batch1, const aclTensor* batch2, const aclScalar* beta,
           const aclScalar* alpha, aclTensor* out, int8_t cubeMathType),
          Addmm(3)),
      ROW(InplaceBaddbmm,
          (const aclTensor* selfRef, const aclTensor* batch1, const aclTensor* batch2, const aclScalar* beta,
           const aclScalar* alpha, int8_t cubeMathType),
          Addmm(3, true)),
      ROW(Addbmm,
          (const aclTensor* self, const aclTensor* batch1, const aclTensor* batch2, const aclScalar* beta,
           const aclScalar* alpha, aclTensor* out, int8_t cubeMathType),
          Addmm(3, false, true)),
      ROW(Addmv,
          (const aclTensor* self, const aclTensor* mat, const aclTensor* vec, const aclScalar* alpha,
           const aclScalar* beta, aclTensor* out, int8_t cubeMathType),
          Composed(DrawAddmv, Addmv, kFloatOrHalf)),
      ROW(Gemm,
          (const aclTensor* A, const aclTensor* B, const aclTensor* C, float alpha, float beta,
           int64_t transA, int64_t transB, aclTensor* out, int8_t cubeMathType),
          Composed(DrawGemm, Gemm, kFloatOrHalf)),
      ROW(Addr,
          (const aclTensor* self, const aclTensor* vec1, const aclTensor* vec2, const aclScalar* betaOptional,
           const aclScalar* alphaOptional, aclTensor* out),
          Addr(false)),
      ROW(InplaceAddr,
          (aclTensor * selfRef, const aclTensor* vec1, const aclTensor* vec2, const aclScalar* betaOptional,
           const aclScalar* alphaOptional),
          Addr(true)),
      ROW(Dot, (const aclTensor* self, const aclTensor* tensor, aclTensor* out),
          Composed(DrawDot, Dot, NumberTypes())),
  };
}

}  // namespace foothill::test
