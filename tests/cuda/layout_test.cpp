// Workspace layouts and launches at sizes that no test could allocate.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "cuda/index/scatter.h"
#include "cuda/linalg/svd.h"
#include "cuda/sort/sort.h"

namespace foothill::cuda {
namespace {

constexpr int64_t k2To31 = int64_t{1} << 31;

// Notes what it is asked to do, and does none of it.
struct Recorder {
  static constexpr int64_t kBatchElements = int64_t{1} << 27;
  static constexpr int64_t kLeastRowsForBlocks = 128;
  static constexpr int kLibraryScratch = 1000;

  template <class Body>
  void Launch(int64_t items, const Body& body) const {
    if constexpr (requires { body.first_row; }) {
      if (body.step == Body::Step::kFetchAndStore) Note(body.first_row * body.rows.length(), items);
    } else if constexpr (requires { body.packed; }) {
      if (body.step >= Body::Step::kUnpack) Note(body.start[0], items);
    } else if constexpr (
        requires { body.keys[0] + body.table.slots; } || requires { body.targets; } ||
        requires { body.first_failure + body.batch.size().matrices; }) {
      Note(0, items);
    }
  }

  template <class Body>
  void LaunchTeams(int64_t blocks, int64_t threads, int64_t shared_bytes, const Body& body) const {
    EXPECT_TRUE(blocks < k2To31 && threads <= Body::kThreadsPerBlock && shared_bytes <= 48 << 10);
    Note(0, body.batch.size().matrices);
  }

  // The launches that produce the result must cover it in order, with no gap.
  void Note(int64_t first, int64_t items) const {
    EXPECT_EQ(first, covered);
    covered += items;
  }

  static void SetBytes(void* /*memory*/, uint8_t /*byte*/, int64_t /*count*/) {}
  static FaultChannel faults() { return {}; }
  static void SortShortRows(const auto& /*rows*/) {}
  static void SortRowsInBlocks(const auto& /*rows*/, int64_t /*blocks*/, KeyAndPlace* /*room*/) {}
  static void SortPairs(auto& /*pairs*/, int64_t count, int /*bits*/, std::span<std::byte> /*temporary*/) {
    EXPECT_LT(count, 2 * k2To31);
  }
  template <class Key>
  static int64_t PairSortBytes(int64_t /*count*/) {
    return kLibraryScratch;
  }
  static int64_t PolarWorkBytes(const auto& /*packed*/) { return kLibraryScratch; }
  static int QrWorkElements(const auto& /*packed*/) { return kLibraryScratch; }
  static double SolveByPolar(const auto& /*packed*/) { return 0; }
  static void SolveByQr(const auto& /*packed*/) {}

  mutable int64_t covered = 0;
};

template <class Kernel>
int64_t ItemsCovered(const Kernel& kernel) {
  const Recorder recorder;
  Enqueue(recorder, kernel, Frame());
  return recorder.covered;
}

// The views of one kernel start at different addresses.
View Dense(DType type, std::initializer_list<int64_t> sizes, int64_t number = 0) {
  return View::Dense(type, Shape().Leading(0, sizes), 0, number << 50);
}

struct Region {
  int64_t begin;
  int64_t bytes;
};

void ExpectInOrderWithin(int64_t total, int64_t alignment, std::initializer_list<Region> regions) {
  int64_t end = 0;
  for (const Region& region : regions) {
    EXPECT_GE(region.begin, end);
    EXPECT_EQ(region.begin % alignment, 0);
    end = region.begin + region.bytes;
  }
  EXPECT_LE(end, total);
}

SortKernel Sorting(int64_t rows, int64_t length) {
  return {Dense(DType::kInt64, {rows, length}), Dense(DType::kInt64, {rows, length}, 1),
          Dense(DType::kInt64, {rows, length}, 2), 1, false};
}

TEST(SortLayout, ARowPast2To31HasRoomForEveryPair) {
  for (const int64_t length : {k2To31 + 1, 2 * k2To31 - 1}) {
    const auto layout = LongSortLayout<uint64_t>::For<Recorder>(3, length);
    ExpectInOrderWithin(ScratchBytes<Recorder>(Sorting(3, length)), 64,
                        {{layout.keys[0], 8 * length},
                         {layout.keys[1], 8 * length},
                         {layout.places[0], 4 * length},
                         {layout.places[1], 4 * length},
                         {layout.temporary, Recorder::kLibraryScratch}});
    EXPECT_EQ(ItemsCovered(Sorting(3, length)), 3 * length);
  }
  EXPECT_THROW(ScratchBytes<Recorder>(Sorting(1, 2 * k2To31)), Error);
}

TEST(SortLayout, ManyRowsAreSortedInBatchesOfBoundedSize) {
  constexpr int64_t kRows = (1 << 21) + 1;
  EXPECT_EQ(ItemsCovered(Sorting(kRows, 4097)), kRows * 4097);
  EXPECT_LE(ScratchBytes<Recorder>(Sorting(kRows, 4097)), 25 * Recorder::kBatchElements);
  EXPECT_EQ(ScratchBytes<Recorder>(Sorting(kRows, 4096)), 0);
  EXPECT_EQ(SortRows<uint64_t>(Sorting(4 * k2To31, 3), Frame()).Start(4 * k2To31 - 1)[2], 12 * k2To31 - 3);
  EXPECT_LT(LargestShortSort::Blocks(4 * k2To31), k2To31);
}

ScatterKernel Scattering(int64_t size, int64_t indices, Reduce reduce, float value = 3) {
  const View out = Dense(DType::kFloat, {size});
  return {out, Dense(DType::kInt64, {indices}, 1), out, 0, reduce, Scalar::Of(DType::kFloat, value)};
}

TEST(ScatterLayout, TheHitTableGrowsPast2To31Slots) {
  constexpr int64_t kIndices = k2To31 + 8;
  const ScatterKernel direct = Scattering(4 * kIndices, kIndices, Reduce::kMultiply);
  const ScatterKernel hashed = Scattering(4 * kIndices + 4, kIndices, Reduce::kMultiply);
  EXPECT_EQ(ScratchBytes<Recorder>(direct), 8 * 4 * kIndices);
  EXPECT_EQ(ScratchBytes<Recorder>(hashed), 16 * 4 * k2To31);
  for (const ScatterKernel& kernel : {direct, hashed, Scattering(5, kIndices, Reduce::kAdd)})
    EXPECT_EQ(ItemsCovered(kernel), kIndices);
}

TEST(ScatterLayout, HashedKeysKeepAllTheirBits) {
  HitTable table(Scattering(int64_t{1} << 40, 4, Reduce::kMultiply));
  std::vector<uint64_t> memory(table.bytes / sizeof(uint64_t));
  table.counts = memory.data();
  for (const int64_t key : {int64_t{5}, 5 + k2To31, 5 + 2 * k2To31, (int64_t{1} << 40) - 1})
    EXPECT_EQ(table.KeyOf(table.Claim(key)), key);
}

TEST(ScatterLayout, OnlyTinyFloatsNeedCounts) {
  EXPECT_EQ(ScratchBytes<Recorder>(Scattering(9, 9, Reduce::kAdd, 0x1p-100F)), 0);
  EXPECT_GT(ScratchBytes<Recorder>(Scattering(9, 9, Reduce::kAdd, 0x1.fffffep-101F)), 0);
}

SvdKernel Factoring(int64_t count, int64_t m, int64_t n, int64_t u_columns, DType type = DType::kDouble) {
  return {Dense(type, {count, m, n}), Dense(type, {count, n}, 1), Dense(type, {count, m, u_columns}, 2),
          Dense(type, {count, n, n}, 3), true};
}

TEST(SvdLayout, TheLargestMatrixHasRoomForEveryArray) {
  constexpr int64_t kSide = 26748;
  constexpr int64_t kBytes = 8 * kSide * kSide;
  constexpr int64_t kStart = 64;  // As badly aligned as scratch can be.
  const SvdKernel kernel = Factoring(2, kSide, kSide, kSide);
  const auto packed =
      PackedLayout<double>::For<Recorder>(SvdSize(kernel), reinterpret_cast<std::byte*>(kStart)).packed;
  const auto at = [](const void* address) { return reinterpret_cast<intptr_t>(address); };
  ExpectInOrderWithin(kStart + ScratchBytes<Recorder>(kernel), 256,
                      {{at(packed.a), kBytes},
                       {at(packed.u), kBytes},
                       {at(packed.v), kBytes},
                       {at(packed.sigma), 8 * kSide},
                       {at(packed.info), 4},
                       {at(packed.inverted_unit), 8},
                       {at(packed.work), 8 * Recorder::kLibraryScratch},
                       {at(packed.real_work), 8 * kSide}});
  EXPECT_GE(at(packed.a), kStart);
  EXPECT_EQ(ItemsCovered(kernel), 2 * kSide * kSide);
}

// Empty if phase one accepts the kernel.
template <class Solver = Recorder>
std::string RefusalOf(const SvdKernel& kernel) {
  try {
    ScratchBytes<Solver>(kernel);
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), 161002);
    return error.what();
  }
  return "";
}

TEST(SvdLayout, VectorsPast2To31ElementsAreRefused) {
  EXPECT_EQ(RefusalOf(Factoring(1, 46340, 2, 46340)), "");
  EXPECT_EQ(RefusalOf(Factoring(1, 46341, 2, 46341)),
            "a matrix or its vectors would be 46341 x 46341; on CUDA the most is 2^31 - 1 elements");
}

TEST(SvdLayout, AWorkArrayThatAnIntCannotCountIsRefused) {
  EXPECT_EQ(RefusalOf(Factoring(1, 32768, 32768, 32768)),
            "a matrix with sides 32768 and 32768 needs 3221225472 elements of cuSOLVER's work array; on CUDA "
            "the most is 2^31 - 2^20");
  EXPECT_NE(RefusalOf(Factoring(1, 26749, 26749, 26749)), "");
  for (const auto& [most_rows, columns] :
       {std::pair<int64_t, int64_t>{2146435070, 1}, {16768768, 128}, {67321, 20000}}) {
    EXPECT_EQ(RefusalOf(Factoring(1, most_rows, columns, columns)), "");
    EXPECT_NE(RefusalOf(Factoring(1, most_rows + 1, columns, columns)), "");
  }
}

template <int kQr>
struct Answering : Recorder {
  static int QrWorkElements(const auto& /*packed*/) { return kQr; }
};

TEST(SvdLayout, AWorkSizeThatIsNotPositiveIsRefused) {
  const SvdKernel kernel = Factoring(1, 500, 400, 400);
  const std::string refusal =
      "cuSOLVER cannot size its work array for a matrix with sides 500 and 400; on CUDA the most is 2^31 - "
      "2^20 elements";
  EXPECT_EQ(RefusalOf<Answering<1>>(kernel), "");
  EXPECT_EQ(RefusalOf<Answering<0>>(kernel), refusal);
  EXPECT_EQ(RefusalOf<Answering<-5>>(kernel), refusal);
}

struct Disturbing : Recorder {
  double SolveByPolar(const auto& /*packed*/) const { return disturbance; }
  void SolveByQr(const auto& /*packed*/) const { ++by_qr; }

  double disturbance = 0;
  mutable int64_t by_qr = 0;
};

TEST(SvdLayout, QrTakesAMatrixWhoseDisturbanceWouldShow) {
  const auto by_qr = [](DType type, double disturbance) {
    const Disturbing solver{{}, disturbance};
    Enqueue(solver, Factoring(3, 300, 200, 200, type), Frame());
    EXPECT_EQ(solver.covered, 3 * 300 * 200);
    return solver.by_qr;
  };
  EXPECT_EQ(by_qr(DType::kDouble, 0), 0);
  EXPECT_EQ(by_qr(DType::kDouble, 1e-12), 3);
  EXPECT_EQ(by_qr(DType::kFloat, 1e-12), 0);
  EXPECT_EQ(by_qr(DType::kFloat, 1e-6), 3);
  EXPECT_EQ(by_qr(DType::kFloat, kNan<double>), 3);
}

TEST(SvdLayout, EveryBlockFitsOnAGpu) {
  for (int64_t columns = 1; columns <= kMostBlockColumns; ++columns) {
    for (const int64_t rows : {int64_t{65}, int64_t{128}, int64_t{256}, kMostBlockElements / columns}) {
      if (rows < columns) continue;
      EXPECT_EQ(ItemsCovered(Factoring(2, rows, columns, rows <= 256 ? rows : columns, DType::kComplex128)),
                2);
    }
  }
}

TEST(SvdLayout, TheFirstMatrixThatQrFailsOnIsNoted) {
  const int info[] = {0, 0, 3, 1};
  uint64_t first_failure = kNoBadPosition;
  for (const int64_t matrix : {3, 2, 1, 0}) NoteFailure{&info[matrix], &first_failure, matrix}(0);
  EXPECT_EQ(first_failure, 2);
}

TEST(SvdLayout, BatchesPast2To31Elements) {
  constexpr int64_t kMatrices = (1 << 24) + 1;
  EXPECT_EQ(ItemsCovered(Factoring(kMatrices, 20, 10, 10)), kMatrices);
  EXPECT_EQ(ScratchBytes<Recorder>(Factoring(kMatrices, 20, 10, 10)), 0);
  EXPECT_LE(ScratchBytes<Recorder>(Factoring(kMatrices, 512, 128, 128)), 1 << 30);

  const SvdKernel tiny = Factoring(2 * k2To31 + 1, 3, 3, 3);
  EXPECT_EQ(ScratchBytes<Recorder>(tiny), 0);
  EXPECT_EQ(ItemsCovered(tiny), 2 * k2To31 + 1);
  EXPECT_EQ(SvdBatch<double>(tiny, Frame()).StartOf(2 * k2To31)[2], 18 * k2To31);
}

}  // namespace
}  // namespace foothill::cuda
