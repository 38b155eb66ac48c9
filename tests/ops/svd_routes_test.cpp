// Each size at which the CPU's Svd changes its algorithm, from both sides. docs/kernels/svd.md lists them.
#include <algorithm>
#include <cmath>

#include "svd_check.h"

namespace foothill::test {
namespace {

bool IsSingle(aclDataType type) { return Info(type).ComponentBytes() == 4; }

// With vectors, and transposed without them.
void ExpectBothWays(Random& random, aclDataType type, int64_t count, int64_t m, int64_t n) {
  const std::vector<Matrix> kinds = {Matrix::kRandom, random.Pick(kAllMatrices), random.Pick(kAllMatrices)};
  EXPECT_TRUE(CheckSvd({.input = RandomMatrices(random, type, {count, m, n}, kinds)}));
  EXPECT_TRUE(CheckSvd({.input = RandomMatrices(random, type, {count, n, m}, kinds), .compute_uv = false}));
}

void ExpectFull(Random& random, aclDataType type, const Shape& shape) {
  const HostTensor input = RandomMatrices(random, type, shape, {Matrix::kRandom, Matrix::kLowRank});
  EXPECT_TRUE(CheckSvd({.input = input, .full_matrices = true}));
}

// Adds `shift` to the diagonal of a matrix times `scale`.
HostTensor Shifted(HostTensor matrix, Real scale, Real shift) {
  const int64_t n = matrix.shape().back();
  for (int64_t i = 0; i < matrix.size(); ++i)
    matrix.Set(i, matrix.Get(i) * scale + (i / n == i % n ? shift : 0));
  return matrix;
}

TEST(SvdRoutes, JacobiUpToItsMostWork) {
  Random random(61);
  for (const aclDataType type : kSvdTypes) {
    const auto side = static_cast<int64_t>(std::cbrt(48.0 * 1024 / static_cast<double>(Info(type).bytes)));
    for (const int64_t n : {side, side + 1}) ExpectBothWays(random, type, 7, n, n);
  }
}

TEST(SvdRoutes, JacobiUpToFourRowsForEachMatrixOfTheBatch) {
  Random random(62);
  for (const aclDataType type : kSvdTypes) {
    for (const int64_t count : {1, 2, 3})
      for (const int64_t m : {4 * count, 4 * count + 1}) ExpectBothWays(random, type, count, m, 4);
    for (const int64_t m : {256, 257}) ExpectBothWays(random, type, 65, m, 2);
  }
}

TEST(SvdRoutes, JacobiCompletesUpToTwelveColumns) {
  Random random(63);
  for (const aclDataType type : kSvdTypes) {
    for (const int64_t m : {15, 16}) {
      ExpectFull(random, type, {5, m, 3});
      ExpectFull(random, type, {5, 3, m});
    }
  }
}

TEST(SvdRoutes, BatchesThatLeaveLanesIdle) {
  Random random(64);
  for (const aclDataType type : kSvdTypes)
    for (int64_t count = 1; count <= 17; ++count) ExpectBothWays(random, type, count, 4, 3);
}

TEST(SvdRoutes, SidesAroundWholeVectorsBlocksAndPanels) {
  Random random(65);
  for (const aclDataType type : kSvdTypes) {
    for (const int64_t n : {1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33}) {
      ExpectBothWays(random, type, 1, n + 4, n);
      ExpectBothWays(random, type, 1, n + 64, n);
    }
  }
}

TEST(SvdRoutes, QrFirstFromSixtyFourRowsAndThreeRowsToTwoColumns) {
  Random random(66);
  for (const aclDataType type : kSvdTypes) {
    for (const Shape& size : {Shape{63, 9}, Shape{64, 9}, Shape{65, 44}, Shape{66, 44}}) {
      ExpectBothWays(random, type, 1, size[0], size[1]);
      ExpectFull(random, type, {2, size[1], size[0]});
    }
  }
}

TEST(SvdRoutes, TallMatricesInOneSlabAndInSeveral) {
  Random random(67);
  for (const aclDataType type : kSvdTypes)
    for (const int64_t m : {1023, 1024, 1025}) ExpectBothWays(random, type, 2, m, 5);
  // The stacked triangles have 63 rows, and then enough to be tall themselves.
  for (const int64_t slabs : {21, 22}) ExpectBothWays(random, ACL_COMPLEX64, 1, slabs * 512 + 5, 3);
  // Slabs have eight rows for each column.
  for (const int64_t m : {1039, 1040})
    EXPECT_TRUE(CheckSvd({.input = RandomMatrices(random, ACL_FLOAT, {65, m})}));
}

TEST(SvdRoutes, BidiagonalisationInOneStripAndInSeveral) {
  Random random(68);
  for (const int64_t n : {89, 90})
    EXPECT_TRUE(CheckSvd({.input = RandomMatrices(random, ACL_COMPLEX128, {92, n})}));
}

TEST(SvdRoutes, QrIterationAndThenDivideAndConquer) {
  Random random(69);
  for (const aclDataType type : {ACL_FLOAT, ACL_DOUBLE}) {
    const int64_t most = IsSingle(type) ? 64 : 48;
    for (const int64_t n : {most, most + 1}) {
      // Without vectors, the check runs both ways.
      EXPECT_TRUE(CheckSvd({.input = RandomMatrices(random, type, {n, n}), .compute_uv = false}));
    }
  }
}

// Singular values that differ by little more than rounding, for each bidiagonal method.
TEST(SvdRoutes, ClusteredSingularValues) {
  Random random(70);
  for (const int64_t n : {48, 49, 97}) {
    const HostTensor noise = RandomMatrices(random, ACL_DOUBLE, {n, n});
    for (const Real spread : {0x1p-51L, 0x1p-45L})
      EXPECT_TRUE(CheckSvd({.input = Shifted(noise, spread, 1)}));
    const HostTensor constant = RandomMatrices(random, ACL_DOUBLE, {n + 9, n}, {Matrix::kConstant});
    EXPECT_TRUE(CheckSvd({.input = Shifted(constant, 1, constant.Get(0).real()), .full_matrices = true}));
  }
}

// Divide and conquer makes up to 96 vectors in one product.
TEST(SvdRoutes, MergesInOneTileAndInSeveral) {
  Random random(74);
  for (const int64_t n : {96, 97, 140})
    EXPECT_TRUE(CheckSvd({.input = RandomMatrices(random, ACL_DOUBLE, {n, n})}));
}

// The reflections leave a bidiagonal matrix as it is, so these reach the secular equation: roots that all but
// touch a pole, poles that all but coincide, and weights of every size.
TEST(HugeSvd, HardBidiagonalMatrices) {
  Random random(75);
  const auto tiny = [&](Real most_digits) { return std::pow(10.0L, -random.Uniform(0, most_digits)); };
  using Entries = std::pair<Real, Real>;
  const std::function<Entries(int64_t)> kinds[] = {
      [&](int64_t) { return Entries(tiny(17), tiny(17)); },
      [&](int64_t) { return Entries(random.Between(1, 3), tiny(12)); },
      [&](int64_t) { return Entries(random.Between(0, 1), random.Between(0, 1)); },
      [&](int64_t i) { return Entries(std::abs(i % 21 - 10) + 1, i % 21 == 20 ? 1e-8 : 1); },
      [&](int64_t i) { return Entries(1 + i * 0x1p-48L, 0x1p-46L); }};
  for (int round = 0; round < 200; ++round) {
    const int64_t n = random.Between(65, 100);
    HostTensor input(round % 4 == 3 ? ACL_FLOAT : ACL_DOUBLE, {n, n});
    for (int64_t i = 0; i < n; ++i) {
      const auto [diagonal, above] = kinds[round % 5](i);
      input.Set(i * n + i, diagonal);
      if (i + 1 < n) input.Set(i * n + i + 1, above);
    }
    ASSERT_TRUE(CheckSvd({.input = input, .compute_uv = false})) << round;
  }
}

TEST(HugeSvd, EveryKindOfMatrixByDivideAndConquer) {
  Random random(71);
  for (const aclDataType type : kSvdTypes) {
    const int64_t n = IsSingle(type) ? 161 : 129;
    const HostTensor input = RandomMatrices(random, type, {std::ssize(kAllMatrices), n, n + 2}, kAllMatrices);
    EXPECT_TRUE(CheckSvd({.input = input, .compute_uv = false}));
  }
}

// Without vectors, a real matrix of at least 1280 columns, or 896 in DOUBLE, goes by way of a band of 48.
std::vector<Real> Spectrum(int64_t count, int64_t rank, Real fall) {
  std::vector<Real> sigma(count);
  for (int64_t i = 0; i < rank; ++i) sigma[i] = std::pow(fall, i);
  return sigma;
}

TEST(SvdRoutes, ValuesByWayOfABand) {
  if (!RunsCpuKernels()) GTEST_SKIP() << "for the CPU's kernels";
  Random random(76);
  EXPECT_TRUE(CheckSingularValues(random, ACL_DOUBLE, 905, 900, Spectrum(900, 900, 0.998)));
}

TEST(HugeSvd, EveryShapeAndSpectrumByWayOfABand) {
  Random random(77);
  for (const aclDataType type : {ACL_FLOAT, ACL_DOUBLE}) {
    const int64_t n = IsSingle(type) ? 1280 : 896;
    for (const Shape& size : {Shape{n - 1, n - 1}, Shape{n, n}, Shape{n + 17, n + 300}}) {
      const int64_t count = std::min(size[0], size[1]);
      EXPECT_TRUE(CheckSingularValues(random, type, size[0], size[1], Spectrum(count, count, 0.99)));
    }
  }
  EXPECT_TRUE(CheckSingularValues(random, ACL_DOUBLE, 1400, 912, Spectrum(912, 912, 0.99)));
  for (const auto& [rank, fall] : {std::pair<int64_t, Real>{0, 1}, {1, 1}, {49, 0.9}, {896, 1}, {896, 0.5}})
    EXPECT_TRUE(CheckSingularValues(random, ACL_DOUBLE, 896, 896, Spectrum(896, rank, fall)));
}

TEST(HugeSvd, FullVectorsAcrossSlabs) {
  Random random(72);
  ExpectFull(random, ACL_FLOAT, {1025, 19});
}

TEST(HugeSvd, StackedTrianglesInSeveralSlabs) {
  Random random(73);
  EXPECT_TRUE(CheckSvd({.input = RandomMatrices(random, ACL_FLOAT, {32 * 512 + 9, 33})}));
}

}  // namespace
}  // namespace foothill::test
