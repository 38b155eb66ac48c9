#include <aclnnop/aclnn_range.h>
#include <aclnnop/aclnn_scatter.h>
#include <aclnnop/aclnn_sort.h>
#include <gtest/gtest.h>

#include <foothill/foothill.hpp>
#include <numeric>

namespace foothill {
namespace {

using Longs = std::vector<int64_t>;

static_assert(data_type_of<bool>() == ACL_BOOL && data_type_of<int8_t>() == ACL_INT8 &&
              data_type_of<uint16_t>() == ACL_UINT16 && data_type_of<int>() == ACL_INT32 &&
              data_type_of<long long>() == ACL_INT64 && data_type_of<double>() == ACL_DOUBLE &&
              data_type_of<std::complex<float>>() == ACL_COMPLEX64 &&
              data_type_of<std::complex<double>>() == ACL_COMPLEX128);

template <class Body>
void ExpectError(int code, const std::string& words, Body&& body) {
  try {
    body();
    ADD_FAILURE() << "nothing was thrown for: " << words;
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), code);
    EXPECT_NE(std::string(error.what()).find(words), std::string::npos) << error.what();
  }
}

class CppLayer : public testing::Test {
 protected:
  template <class T>
  void ExpectRoundTrip(const std::vector<T>& values) {
    EXPECT_EQ(Tensor(values).to_vector<T>(stream), values);
  }

  Device device;
  Stream stream;
};

TEST_F(CppLayer, ATensorGivesBackItsValues) {
  ExpectRoundTrip<bool>({true, false, true});
  ExpectRoundTrip<std::complex<double>>({{1, 2}, {3, 4}});
  ExpectRoundTrip<float>({});
  const std::vector<uint16_t> bits = {0x3c00};
  EXPECT_EQ(Tensor({}, bits, ACL_FLOAT16).to_vector<uint16_t>(stream), bits);
}

TEST_F(CppLayer, ATensorIsRowMajorAndCanBeMoved) {
  Tensor original({2, 3}, Longs{6, 2, 4, 1, 5, 3});
  const Tensor self = std::move(original);
  const Tensor indices(self.shape(), ACL_INT64);
  launch(stream, aclnnSortGetWorkspaceSize, aclnnSort, self, true, 0, false, self, indices);
  EXPECT_EQ(self.to_vector<int64_t>(stream), (Longs{1, 2, 3, 6, 5, 4}));
}

TEST_F(CppLayer, AScalarIsANumberAnObjectOrAHandle) {
  const Tensor out({3}, ACL_DOUBLE);
  const Scalar half(uint16_t{0x3800}, ACL_FLOAT16);
  launch(stream, aclnnRangeGetWorkspaceSize, aclnnRange, 0, Scalar(1.0F), half.get(), out.get());
  EXPECT_EQ(out.to_vector<double>(stream), (std::vector<double>{0, 0.5, 1}));
}

TEST_F(CppLayer, TheWorkspaceGrowsBetweenQueuedLaunches) {
  std::vector<Tensor> sorted;
  std::vector<Tensor> indices;
  for (const int64_t length : {20'000, 300'000, 50'000}) {
    Longs falling(length);
    std::iota(falling.rbegin(), falling.rend(), 0);
    const Tensor& values = sorted.emplace_back(falling);
    launch(stream, aclnnSortGetWorkspaceSize, aclnnSort, values, true, 0, false, values,
           indices.emplace_back(values.shape(), ACL_INT64));
  }
  for (const Tensor& tensor : sorted) {
    Longs rising(tensor.size());
    std::iota(rising.begin(), rising.end(), 0);
    EXPECT_TRUE(tensor.to_vector<int64_t>(stream) == rising);
  }
}

TEST_F(CppLayer, AnEventOrdersTwoStreams) {
  const Tensor numbers({3}, ACL_INT64);
  const Tensor counts(Longs(4));
  const Event written;
  Stream other;
  launch(stream, aclnnRangeGetWorkspaceSize, aclnnRange, 1, 3, 1, numbers);
  stream.record(written);
  other.wait(written);
  launch(other, aclnnInplaceScatterValueGetWorkspaceSize, aclnnInplaceScatterValue, counts, 0, numbers, 7, 0);
  written.synchronize();
  EXPECT_EQ(counts.to_vector<int64_t>(other), (Longs{0, 7, 7, 7}));
}

TEST_F(CppLayer, AViewHasAnyStridesAndOffset) {
  const Tensor base(Longs(6));
  launch(stream, aclnnRangeGetWorkspaceSize, aclnnRange, 1, 3, 1, View(base, {3}, {-2}, 5));
  EXPECT_EQ(base.to_vector<int64_t>(stream), (Longs{0, 3, 0, 2, 0, 1}));
  ExpectError(161002, "storage",
              [&] { launch(stream, aclnnRangeGetWorkspaceSize, aclnnRange, 1, 3, 1, View(base, {3}, {3})); });
}

TEST_F(CppLayer, ASliceCutsOneAxis) {
  const auto marked = [&](size_t axis, int64_t begin, int64_t end) {
    const Tensor base({2, 3}, Longs(6));
    const Tensor corner({1, 1}, Longs{0});
    launch(stream, aclnnInplaceScatterValueGetWorkspaceSize, aclnnInplaceScatterValue,
           slice(base, axis, begin, end), 0, corner, 7, 0);
    return base.to_vector<int64_t>(stream);
  };
  EXPECT_EQ(marked(0, 1, 2), (Longs{0, 0, 0, 7, 0, 0}));
  EXPECT_EQ(marked(1, 2, 3), (Longs{0, 0, 7, 0, 0, 0}));

  const Tensor rows({2, 3}, Longs{9, 8, 7, 6, 5, 4});
  const Tensor indices({2, 2}, ACL_INT64);
  const View tails = slice(rows, 1, 1, 3);
  launch(stream, aclnnSortGetWorkspaceSize, aclnnSort, tails, true, 1, false, tails, indices);
  EXPECT_EQ(rows.to_vector<int64_t>(stream), (Longs{9, 7, 8, 6, 4, 5}));
}

TEST_F(CppLayer, AnExecutorRepeatsAndKeepsItsTemporaries) {
  const Tensor counts(Longs(3));
  std::vector<Executor> adders;  // Growing moves them.
  adders.emplace_back(aclnnInplaceScatterValueGetWorkspaceSize, aclnnInplaceScatterValue, counts, 0,
                      Tensor(Longs{0}), 5, 1);
  adders.emplace_back(aclnnInplaceScatterValueGetWorkspaceSize, aclnnInplaceScatterValue,
                      slice(counts, 0, 1, 3), 0, Tensor(Longs{1, 1}), Scalar(1), 1);
  for (int i = 0; i < 3; ++i)
    for (const Executor& adder : adders) adder.launch(stream);
  EXPECT_EQ(counts.to_vector<int64_t>(stream), (Longs{15, 0, 6}));
}

TEST_F(CppLayer, TheLibrarysFailuresAreThrownWithTheirMessages) {
  const Tensor numbers(Longs{5});
  const Tensor target(Longs{0});
  ExpectError(107001, "deviceId is 9", [] { const Device absent(9); });
  ExpectError(161002, "aclnnRange: step is 0",
              [&] { launch(stream, aclnnRangeGetWorkspaceSize, aclnnRange, 0, 1, 0, numbers); });
  ExpectError(161002, "aclnnRange: step is 0",
              [&] { return Executor(aclnnRangeGetWorkspaceSize, aclnnRange, 0, 1, 0, numbers); });
  launch(stream, aclnnInplaceScatterValueGetWorkspaceSize, aclnnInplaceScatterValue, target, 0, numbers, 1,
         0);
  ExpectError(507018, "index[0] is 5", [&] { target.to_vector<int64_t>(stream); });
}

TEST_F(CppLayer, ItsOwnMisuseIsThrownToo) {
  ExpectError(100000, "6 elements, but there are 2", [] { return Tensor({2, 3}, Longs(2)); });
  ExpectError(100000, "negative", [] { return Tensor({-1}, ACL_FLOAT); });
  ExpectError(100000, "too large", [] { return Tensor({int64_t{1} << 40, int64_t{1} << 40}, ACL_FLOAT); });
  ExpectError(100000, "size is not the type's", [] { return Tensor({1}, Longs(1), ACL_FLOAT); });
  ExpectError(100000, "size is not the type's", [] { return Scalar(1.0F, ACL_FLOAT16); });
  ExpectError(100000, "another type", [&] { Tensor(Longs(1)).to_vector<double>(stream); });
  const Tensor pair(Longs(2));
  ExpectError(100000, "one stride for each axis", [&] { return View(pair, {2}, {}); });
  ExpectError(100000, "not in the tensor", [&] { return slice(pair, 1, 0, 1); });
  ExpectError(100000, "not in the tensor", [&] { return slice(pair, 0, -1, 1); });
  ExpectError(100000, "not in the tensor", [&] { return slice(pair, 0, 2, 1); });
  ExpectError(100000, "not in the tensor", [&] { return slice(pair, 0, 0, 3); });
}

}  // namespace
}  // namespace foothill
