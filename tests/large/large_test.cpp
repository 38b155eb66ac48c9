// Tensors too large for CI. Data is made and checked a chunk at a time, so the host holds no second copy.
#include <Random123/philox.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <vector>

#include "acl/acl.h"
#include "aclnnop/aclnn_apply_adam_w_v2.h"
#include "aclnnop/aclnn_argmax.h"
#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_cumsum.h"
#include "aclnnop/aclnn_div.h"
#include "aclnnop/aclnn_gather.h"
#include "aclnnop/aclnn_index_copy.h"
#include "aclnnop/aclnn_index_select.h"
#include "aclnnop/aclnn_le_tensor.h"
#include "aclnnop/aclnn_masked_fill_scalar.h"
#include "aclnnop/aclnn_mv.h"
#include "aclnnop/aclnn_range.h"
#include "aclnnop/aclnn_reduce_sum.h"
#include "aclnnop/aclnn_rms_norm.h"
#include "aclnnop/aclnn_scatter.h"
#include "aclnnop/aclnn_softmax.h"
#include "aclnnop/aclnn_sort.h"
#include "aclnnop/aclnn_stateless_exponential.h"
#include "aclnnop/aclnn_topk.h"

namespace {

constexpr int64_t kPast31Bits = (int64_t{1} << 31) + 1'000'003;

void Check(int code) {
  if (code != ACL_SUCCESS) throw std::runtime_error(aclGetRecentErrMsg());
}

template <class T>
class LargeTensor {
 public:
  LargeTensor(const std::vector<int64_t>& shape, aclDataType type)
      : count_(std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies<>())), type_(type) {
    Check(aclrtMalloc(&memory_, count_ * sizeof(T), ACL_MEM_MALLOC_HUGE_FIRST));
    Check(aclrtMemset(memory_, count_ * sizeof(T), 0, count_ * sizeof(T)));
    descriptor_ =
        aclCreateTensor(shape.data(), shape.size(), type, nullptr, 0, ACL_FORMAT_ND, &count_, 1, memory_);
  }
  LargeTensor(const LargeTensor&) = delete;
  LargeTensor& operator=(const LargeTensor&) = delete;
  ~LargeTensor() {
    aclDestroyTensor(descriptor_);
    aclrtFree(memory_);
  }

  aclTensor* get() const { return descriptor_; }

  // A view of the first element.
  auto Repeated(int64_t times) const {
    const int64_t stride = 0;
    return std::unique_ptr<aclTensor, decltype(&aclDestroyTensor)>(
        aclCreateTensor(&times, 1, type_, &stride, 0, ACL_FORMAT_ND, &count_, 1, memory_), aclDestroyTensor);
  }

  template <class Element>
  void Fill(Element&& element) {
    for (int64_t begin = 0; begin < count_; begin += kChunk) {
      const int64_t count = std::min(kChunk, count_ - begin);
      for (int64_t i = 0; i < count; ++i) chunk_[i] = element(begin + i);
      Check(aclrtMemcpy(static_cast<T*>(memory_) + begin, count * sizeof(T), chunk_.data(), count * sizeof(T),
                        ACL_MEMCPY_DEFAULT));
    }
  }

  // Quick if consecutive calls are for nearby elements.
  T At(int64_t i) {
    if (const int64_t begin = i / kChunk * kChunk; begin != loaded_) {
      const size_t bytes = std::min(kChunk, count_ - begin) * sizeof(T);
      Check(aclrtMemcpy(chunk_.data(), bytes, static_cast<T*>(memory_) + begin, bytes, ACL_MEMCPY_DEFAULT));
      loaded_ = begin;
    }
    return chunk_[i - loaded_];
  }

 private:
  static constexpr int64_t kChunk = 1 << 18;

  int64_t count_;
  aclDataType type_;
  void* memory_ = nullptr;
  aclTensor* descriptor_ = nullptr;
  std::vector<T> chunk_ = std::vector<T>(kChunk);
  int64_t loaded_ = -1;
};

// Returns the workspace's size.
template <class PhaseOne, class PhaseTwo, class... Arguments>
uint64_t Launch(PhaseOne phase_one, PhaseTwo phase_two, Arguments... arguments) {
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  Check(phase_one(arguments..., &size, &executor));
  void* workspace = nullptr;
  Check(aclrtMalloc(&workspace, size + 1, ACL_MEM_MALLOC_HUGE_FIRST));
  Check(phase_two(workspace, size, executor, nullptr));
  Check(aclrtSynchronizeStream(nullptr));
  Check(aclrtFree(workspace));
  return size;
}

auto Integer(int64_t value) {
  return std::unique_ptr<aclScalar, decltype(&aclDestroyScalar)>(aclCreateScalar(&value, ACL_INT64),
                                                                 aclDestroyScalar);
}

uint64_t Scramble(uint64_t x) {
  x = (x ^ x >> 31) * 0x9e3779b97f4a7c15;
  return (x ^ x >> 29) * 0xd1342543de82ef95;
}

class Large : public testing::Test {
 protected:
  void SetUp() override { Check(aclrtSetDevice(0)); }
  void TearDown() override { Check(aclrtResetDevice(0)); }
};

TEST_F(Large, SortsMoreInt64ThanTheChipCan) {
  constexpr int64_t kCount = 160'000'000;
  const auto element = [](int64_t i) { return static_cast<int64_t>(Scramble(i % (kCount / 4 * 3))); };
  LargeTensor<int64_t> self({kCount}, ACL_INT64);
  LargeTensor<int64_t> values({kCount}, ACL_INT64);
  LargeTensor<int64_t> indices({kCount}, ACL_INT64);
  self.Fill(element);
  EXPECT_LE(
      Launch(aclnnSortGetWorkspaceSize, aclnnSort, self.get(), true, 0, false, values.get(), indices.get()),
      32 * kCount);

  // Strictly rising pairs that all come from the input are the input, stably sorted.
  std::pair<int64_t, int64_t> previous{INT64_MIN, -1};
  for (int64_t i = 0; i < kCount; ++i) {
    const std::pair pair{values.At(i), indices.At(i)};
    ASSERT_TRUE(previous < pair && 0 <= pair.second && pair.second < kCount &&
                pair.first == element(pair.second))
        << i;
    previous = pair;
  }
}

TEST_F(Large, RangePast31Bits) {
  constexpr int64_t kStart = -1'500'000'000;
  LargeTensor<int32_t> out({kPast31Bits}, ACL_INT32);
  EXPECT_EQ(Launch(aclnnRangeGetWorkspaceSize, aclnnRange, Integer(kStart).get(),
                   Integer(kStart + kPast31Bits - 1).get(), Integer(1).get(), out.get()),
            0);
  for (int64_t i = 0; i < kPast31Bits; ++i) ASSERT_TRUE(out.At(i) == kStart + i) << i;
}

TEST_F(Large, ExponentialPast31Bits) {
  constexpr uint32_t kSeed = 7;
  constexpr int64_t kColumns = 159744;
  LargeTensor<uint16_t> out({kPast31Bits}, ACL_BF16);
  LargeTensor<int64_t> seed({1}, ACL_INT64);
  LargeTensor<int64_t> offset({1}, ACL_INT64);
  seed.Fill([](int64_t) { return kSeed; });
  Launch(aclnnStatelessExponentialTensorGetWorkspaceSize, aclnnStatelessExponentialTensor, out.get(),
         seed.get(), offset.get(), 0, 1.0);

  for (int64_t i = 0; i < kPast31Bits; ++i) {
    const auto x = std::bit_cast<float>(uint32_t{out.At(i)} << 16);
    ASSERT_TRUE(x > 0 && x < 23) << i;
    if (i % 101 != 0) continue;
    const auto row = static_cast<uint32_t>(i / kColumns);
    const uint32_t word =
        r123::Philox4x32()({{row / 4, 0, static_cast<uint32_t>(i % kColumns), 0}}, {{kSeed, 0}})[row % 4];
    const double expected =
        std::max(-std::log(double{static_cast<float>(word) * 0x1p-32F + 0x1p-33F}), 0x1p-24);
    ASSERT_NEAR(x, expected, expected / 255) << i;
  }
}

TEST_F(Large, ScatterPast31Bits) {
  constexpr int64_t kColumns = 1 << 20;
  constexpr int64_t kRows = kPast31Bits / kColumns + 2;
  // In each row, an odd multiplier permutes the columns, and dropping the low bit names each even one twice.
  LargeTensor<int32_t> index({kRows, kColumns}, ACL_INT32);
  index.Fill([](int64_t i) { return static_cast<int32_t>(i * (2 * (i / kColumns) + 1) % kColumns / 2 * 2); });
  LargeTensor<uint8_t> self({kRows, kColumns}, ACL_UINT8);
  self.Fill([](int64_t i) { return static_cast<uint8_t>(i % 199); });
  Launch(aclnnInplaceScatterValueGetWorkspaceSize, aclnnInplaceScatterValue, self.get(), 1, index.get(),
         Integer(3).get(), 1);
  for (int64_t i = 0; i < kRows * kColumns; ++i)
    ASSERT_TRUE(self.At(i) == i % 199 + (i % 2 == 0 ? 6 : 0)) << i;
}

TEST_F(Large, ElementwisePast31Bits) {
  LargeTensor<uint8_t> x({kPast31Bits}, ACL_UINT8);
  LargeTensor<uint8_t> mask({kPast31Bits}, ACL_BOOL);
  LargeTensor<uint8_t> three({1}, ACL_UINT8);
  x.Fill([](int64_t i) { return i % 199; });
  three.Fill([](int64_t) { return 3; });
  Launch(aclnnLeTensorGetWorkspaceSize, aclnnLeTensor, x.get(), three.get(), mask.get());
  Launch(aclnnInplaceMaskedFillScalarGetWorkspaceSize, aclnnInplaceMaskedFillScalar, x.get(), mask.get(),
         Integer(255).get());
  LargeTensor<int8_t> third({kPast31Bits}, ACL_INT8);
  Launch(aclnnDivGetWorkspaceSize, aclnnDiv, x.get(), three.get(), third.get());
  Launch(aclnnCastGetWorkspaceSize, aclnnCast, third.get(), ACL_UINT8, x.get());
  for (int64_t i = 0; i < kPast31Bits; ++i) ASSERT_TRUE(x.At(i) == (i % 199 <= 3 ? 255 : i % 199) / 3) << i;
}

TEST_F(Large, SelectionGatherAndCumsumPast31Bits) {
  constexpr int64_t kPeak = kPast31Bits - 5;
  const auto element = [](int64_t i) {
    return i == kPeak ? 250 : i == 1000 || i == kPeak - 9 ? 240 : i % 199;
  };
  LargeTensor<uint8_t> x({kPast31Bits}, ACL_UINT8);
  x.Fill(element);
  LargeTensor<int64_t> place({1}, ACL_INT64);
  Launch(aclnnArgMaxGetWorkspaceSize, aclnnArgMax, x.get(), 0, true, place.get());
  EXPECT_EQ(place.At(0), kPeak);

  LargeTensor<uint8_t> values({4}, ACL_UINT8);
  LargeTensor<int64_t> places({4}, ACL_INT64);
  LargeTensor<uint8_t> gathered({4}, ACL_UINT8);
  Launch(aclnnTopkGetWorkspaceSize, aclnnTopk, x.get(), 4, 0, true, true, values.get(), places.get());
  Launch(aclnnGatherGetWorkspaceSize, aclnnGather, x.get(), 0, places.get(), gathered.get());
  const int64_t expected[] = {kPeak, 1000, kPeak - 9, 198};
  for (int64_t i = 0; i < 4; ++i) {
    EXPECT_EQ(places.At(i), expected[i]);
    EXPECT_EQ(values.At(i), element(expected[i]));
    EXPECT_EQ(gathered.At(i), element(expected[i]));
  }

  Launch(aclnnCumsumGetWorkspaceSize, aclnnCumsum, x.get(), 0, ACL_UINT8, x.get());
  uint8_t sum = 0;
  for (int64_t i = 0; i < kPast31Bits; ++i) ASSERT_TRUE(x.At(i) == (sum += element(i))) << i;
}

// Zeros, but for the last row, which starts past 2^31 elements and holds twos.
TEST_F(Large, RowsPast31Bits) {
  constexpr int64_t kLength = 4096;
  constexpr int64_t kRows = kPast31Bits / kLength;
  constexpr int64_t kLast = kRows - 1;
  constexpr uint16_t kOne = 0x3f80;
  constexpr uint16_t kTwo = 0x4000;
  const auto ints = [](std::vector<int64_t> items) {
    return std::unique_ptr<aclIntArray, decltype(&aclDestroyIntArray)>(
        aclCreateIntArray(items.data(), items.size()), aclDestroyIntArray);
  };
  LargeTensor<uint16_t> x({kRows, kLength}, ACL_BF16);
  LargeTensor<uint16_t> row({1, kLength}, ACL_BF16);
  LargeTensor<uint16_t> ones({kLength}, ACL_BF16);
  LargeTensor<int64_t> index({1}, ACL_INT64);
  row.Fill([](int64_t) { return kTwo; });
  ones.Fill([](int64_t) { return kOne; });
  index.Fill([](int64_t) { return kLast; });
  Launch(aclnnInplaceIndexCopyGetWorkspaceSize, aclnnInplaceIndexCopy, x.get(), 0, index.get(), row.get());

  LargeTensor<float> products({kRows}, ACL_FLOAT);
  LargeTensor<float> sums({kRows}, ACL_FLOAT);
  Launch(aclnnMvGetWorkspaceSize, aclnnMv, x.get(), ones.get(), products.get(), 0);
  Launch(aclnnReduceSumGetWorkspaceSize, aclnnReduceSum, x.get(), ints({1}).get(), false, ACL_FLOAT,
         sums.get());
  for (int64_t i = 0; i < kRows; ++i) {
    ASSERT_EQ(products.At(i), i == kLast ? 2 * kLength : 0) << i;
    ASSERT_EQ(sums.At(i), i == kLast ? 2 * kLength : 0) << i;
  }

  Launch(aclnnRmsNormGetWorkspaceSize, aclnnRmsNorm, x.get(), ones.get(), 1e-9, x.get(), sums.get());
  Launch(aclnnIndexSelectGetWorkspaceSize, aclnnIndexSelect, x.get(), 0, index.get(), row.get());
  EXPECT_EQ(row.At(kLength - 1), kOne);
}

// With a gradient of 1, the first step takes a quarter off each weight for its decay, and then the whole
// rate.
TEST_F(Large, AdamPast31Bits) {
  constexpr int64_t kMarked = kPast31Bits - 5;
  constexpr uint16_t kQuarter = 0x3e80;
  constexpr uint16_t kHalf = 0x3f00;
  constexpr uint16_t kMinusHalf = 0xbf00;
  constexpr uint16_t kOne = 0x3f80;
  constexpr uint16_t kTwo = 0x4000;
  LargeTensor<uint16_t> weights({kPast31Bits}, ACL_BF16);
  LargeTensor<uint16_t> means({kPast31Bits}, ACL_BF16);
  LargeTensor<uint16_t> squares({kPast31Bits}, ACL_BF16);
  LargeTensor<uint16_t> one({1}, ACL_BF16);
  const LargeTensor<float> steps({1}, ACL_FLOAT);
  weights.Fill([](int64_t i) { return i == kMarked ? kTwo : 0; });
  one.Fill([](int64_t) { return kOne; });
  Launch(aclnnApplyAdamWV2GetWorkspaceSize, aclnnApplyAdamWV2, weights.get(), means.get(), squares.get(),
         nullptr, one.Repeated(kPast31Bits).get(), steps.get(), 0.5F, 0.5F, 0.75F, 0.5F, 1e-8F, false, false);
  for (int64_t i = 0; i < kPast31Bits; ++i) {
    ASSERT_TRUE(weights.At(i) == (i == kMarked ? kOne : kMinusHalf) && means.At(i) == kHalf &&
                squares.At(i) == kQuarter)
        << i;
  }
}

TEST_F(Large, SoftmaxPast31Bits) {
  constexpr int64_t kPeak = kPast31Bits - 5;
  constexpr uint16_t kTwenty = 0x41a0;
  LargeTensor<uint16_t> x({kPast31Bits}, ACL_BF16);
  x.Fill([](int64_t i) { return i == kPeak ? kTwenty : 0; });
  Launch(aclnnSoftmaxGetWorkspaceSize, aclnnSoftmax, x.get(), 0, x.get());
  const double peak = std::exp(20);
  const double sum = peak + (kPast31Bits - 1);
  for (int64_t i = 0; i < kPast31Bits; ++i) {
    const double ratio = std::bit_cast<float>(uint32_t{x.At(i)} << 16) * sum / (i == kPeak ? peak : 1);
    ASSERT_TRUE(std::fabs(ratio - 1) < 1.0 / 255) << i;
  }
}

}  // namespace
