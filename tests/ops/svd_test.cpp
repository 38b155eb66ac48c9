#include <algorithm>
#include <cmath>

#include "aclnnop/aclnn_svd.h"
#include "support/call.h"
#include "svd_check.h"

namespace foothill::test {
namespace {

SvdCase RandomCase(Random& random, aclDataType type, const Shape& shape) {
  std::vector<Matrix> kinds(7);
  for (Matrix& kind : kinds) kind = random.OneIn(2) ? Matrix::kRandom : random.Pick(kAllMatrices);
  return {.input = RandomMatrices(random, type, shape, kinds),
          .full_matrices = random.OneIn(2),
          .compute_uv = !random.OneIn(4),
          .input_layout = RandomInputLayout(random),
          .sigma_layout = RandomOutputLayout(random),
          .u_layout = RandomOutputLayout(random),
          .v_layout = RandomOutputLayout(random),
          .overlap = RandomOverlap(random),
          .overlapping_output = static_cast<int>(random.Between(0, 2)),
          .seed = random.Next()};
}

TEST(Svd, RandomShapes) {
  Random random(21);
  for (const aclDataType type : kSvdTypes) {
    for (int i = 0; i < 49; ++i) {
      const int64_t m = random.LogBetween(1, 40);
      const int64_t n = random.OneIn(4) ? m : random.LogBetween(1, 40);
      Shape shape = RandomShape(random, i % 7, random.LogBetween(1, 2 + 400 / std::max(m, n)));
      shape.insert(shape.end(), {m, n});
      ASSERT_TRUE(CheckSvd(RandomCase(random, type, shape)));
    }
  }
}

TEST(Svd, LargeBatches) {
  Random random(22);
  for (const aclDataType type : kSvdTypes)
    for (const Shape& shape : {Shape{1001, 1, 1}, Shape{1501, 3, 3}, Shape{203, 8, 7}, Shape{35, 15, 16}})
      ASSERT_TRUE(CheckSvd(RandomCase(random, type, shape)));
}

TEST(Svd, LargeMatrices) {
  Random random(23);
  for (const aclDataType type : kSvdTypes) {
    for (const Shape& shape : {Shape{random.Between(100, 150), random.Between(100, 150)},
                               Shape{3, random.Between(41, 70), random.Between(41, 70)}})
      ASSERT_TRUE(CheckSvd(RandomCase(random, type, shape)));
  }
}

TEST(Svd, TallAndWide) {
  Random random(24);
  for (const aclDataType type : kSvdTypes) {
    for (const bool full : {false, true}) {
      const int64_t length = full ? random.Between(60, 130) : random.LogBetween(300, 5000);
      const int64_t breadth = random.LogBetween(1, 24);
      for (const Shape& shape : {Shape{length, breadth}, Shape{breadth, length}}) {
        SvdCase c = RandomCase(random, type, shape);
        c.full_matrices = full;
        ASSERT_TRUE(CheckSvd(c));
      }
    }
  }
}

// Every kind shares a batch with the others, so each also has to leave its neighbours right.
TEST(Svd, EveryKindOfMatrix) {
  Random random(25);
  const int64_t kinds = std::ssize(kAllMatrices);
  for (const aclDataType type : kSvdTypes) {
    for (const Shape& size :
         {Shape{1, 1}, Shape{2, 2}, Shape{1, 5}, Shape{5, 3}, Shape{6, 9}, Shape{40, 4}, Shape{34, 35}}) {
      const HostTensor input =
          RandomMatrices(random, type, {kinds * (size[0] < 10 ? 4 : 1), size[0], size[1]}, kAllMatrices);
      ASSERT_TRUE(CheckSvd({.input = input, .full_matrices = true}));
      ASSERT_TRUE(CheckSvd({.input = input, .compute_uv = false}));
    }
  }
}

void ExpectSigma(const HostTensor& input, const std::vector<Real>& sigma) {
  for (const Layout layout : kOutputLayouts)
    for (const bool full : {false, true})
      for (const bool compute_uv : {false, true})
        ASSERT_TRUE(CheckSvd({.input = input,
                              .full_matrices = full,
                              .compute_uv = compute_uv,
                              .input_layout = layout,
                              .sigma_layout = layout,
                              .u_layout = layout,
                              .v_layout = layout,
                              .known_sigma = sigma}));
}

TEST(Svd, ZeroAndLowRank) {
  for (const aclDataType type : kSvdTypes) {
    ExpectSigma(HostTensor(type, {5, 3}), {0, 0, 0});
    ExpectSigma(HostTensor(type, {3, 5}), {0, 0, 0});
    ExpectSigma(HostTensor(type, {4, 3}, {2, 3, 6, 4, 6, 12, 4, 6, 12, 8, 12, 24}), {35, 0, 0});
    ExpectSigma(HostTensor(type, {3, 4}, {2, 4, 4, 8, 3, 6, 6, 12, 6, 12, 12, 24}), {35, 0, 0});
  }
}

TEST(Svd, EqualSingularValues) {
  for (const aclDataType type : kSvdTypes) ExpectSigma(HostTensor(type, {2, 2}, {3, -4, 4, 3}), {5, 5});
}

TEST(Svd, SquaresNeitherUnderflowNorOverflow) {
  for (const aclDataType type : kSvdTypes) {
    const int reach = Info(type).ComponentBytes() == 4 ? 100 : 1000;
    std::vector<Real> input;
    std::vector<Real> sigma;
    for (const int k : {-reach, 0, reach}) {
      for (const Real x : {3, 0, 4, 5}) input.push_back(std::ldexp(x, k));
      for (const Real x : {45, 5}) sigma.push_back(std::ldexp(std::sqrt(x), k));
    }
    ExpectSigma(HostTensor(type, {3, 2, 2}, input), sigma);
  }
}

TEST(Svd, OneBadMatrixSpoilsOnlyItself) {
  const Real root = std::sqrt(3.0L);
  for (const aclDataType type : kSvdTypes)
    for (const Real bad : {INFINITY, NAN})
      ExpectSigma(HostTensor(type, {2, 3, 3}, {2, 1, 0, 1, 3, 1, 0, 1, 4, 2, 1, 0, 1, bad, 1, 0, 1, 4}),
                  {3 + root, 3, 3 - root, NAN, NAN, NAN});
}

TEST(Svd, VIsNotConjugated) {
  for (const aclDataType type : {ACL_COMPLEX64, ACL_COMPLEX128}) {
    HostTensor input(type, {2, 2}, {1, 0, 0, 1});
    input.Set(1, {0, 2});
    ExpectSigma(input, {std::sqrt(2.0L) + 1, std::sqrt(2.0L) - 1});
  }
}

// Decomposes a batch of two 4 x 3 matrices.
Call SvdCall(bool full = false, bool compute_uv = true) {
  return {"aclnnSvd",
          {{"input", Role::kInput, ACL_FLOAT, {2, 4, 3}},
           {"sigma", Role::kOutput, ACL_FLOAT, {2, 3}},
           {"u", Role::kOutput, ACL_FLOAT, {2, 4, full ? 4 : 3}},
           {"v", Role::kOutput, ACL_FLOAT, {2, 3, 3}}},
          [=](const Handles& h, uint64_t* size, aclOpExecutor** executor) {
            return aclnnSvdGetWorkspaceSize(h.Tensor("input"), full, compute_uv, h.Tensor("sigma"),
                                            h.Tensor("u"), h.Tensor("v"), size, executor);
          },
          aclnnSvd};
}

Call SvdCallWithShapes(const Shape& input, const Shape& sigma, const Shape& u, const Shape& v) {
  return SvdCall().WithShape("input", input).WithShape("sigma", sigma).WithShape("u", u).WithShape("v", v);
}

TEST(SvdArguments, CommonRules) { ExpectCommonRules(SvdCall()); }

TEST(SvdArguments, Types) {
  for (const bool compute_uv : {false, true}) {
    ExpectTypes(SvdCall(false, compute_uv), {"input", "sigma", "u", "v"}, kSvdTypes);
    for (const char* output : {"sigma", "u", "v"})
      ExpectTypes(SvdCall(false, compute_uv), {output}, {ACL_FLOAT});
  }
  const Call complex =
      SvdCall().WithType("input", ACL_COMPLEX64).WithType("u", ACL_COMPLEX64).WithType("v", ACL_COMPLEX64);
  EXPECT_TRUE(Refused(complex, {"sigma"}));
}

TEST(SvdArguments, InputShape) {
  EXPECT_TRUE(Refused(SvdCall().WithShape("input", {}), {"input"}));
  EXPECT_TRUE(Refused(SvdCall().WithShape("input", {4}), {"input"}));
  EXPECT_TRUE(Refused(SvdCallWithShapes(Shape(9, 1), Shape(8, 1), Shape(9, 1), Shape(9, 1)), {"input"}));
  EXPECT_TRUE(Refused(SvdCallWithShapes({0, 4, 3}, {0, 3}, {0, 4, 3}, {0, 3, 3}), {"input"}));
  EXPECT_TRUE(Refused(SvdCallWithShapes({4, 0}, {0}, {4, 0}, {0, 0}), {"input"}));
}

TEST(SvdArguments, OutputShapes) {
  for (const Shape& shape : {Shape{2, 4}, Shape{3}, Shape{1, 3}, Shape{2, 3, 1}})
    for (const bool compute_uv : {false, true})
      EXPECT_TRUE(Refused(SvdCall(false, compute_uv).WithShape("sigma", shape), {"sigma"}));
  EXPECT_TRUE(Refused(SvdCall(false).WithShape("u", {2, 4, 4}), {"u "}));
  EXPECT_TRUE(Refused(SvdCall(true).WithShape("u", {2, 4, 3}), {"u "}));
  EXPECT_TRUE(Refused(SvdCall().WithShape("u", {4, 3}), {"u "}));
  EXPECT_TRUE(Refused(SvdCall().WithShape("v", {1, 3, 3}), {"v "}));
  EXPECT_TRUE(Refused(SvdCallWithShapes({2, 5}, {2}, {2, 2}, {2, 5}), {"v "}));  // V^H's shape.
}

TEST(SvdArguments, UnwrittenVectorsMayHaveAnyShapeAndAddress) {
  for (const Shape& shape : {Shape{}, Shape{0}, Shape{7, 2}}) {
    Call call = SvdCall(true, false).WithShape("u", shape).WithShape("v", shape);
    call["u"].same_address_as = call["v"].same_address_as = "sigma";
    call["v"].strides = Shape(shape.size(), 0);
    EXPECT_TRUE(Accepted(call));
  }
}

TEST(SvdArguments, UnwrittenVectorsMayNotBeNull) {
  for (const char* vectors : {"u", "v"}) {
    Call call = SvdCall(false, false);
    call[vectors].null = true;
    EXPECT_TRUE(RefusedAsNull(call, vectors));
  }
}

}  // namespace
}  // namespace foothill::test
