// What the table does not show of the composed operators: found shapes, data faults, and their own refusals.
#include <deque>

#include "ops/known.h"
#include "ops/table/words.h"

namespace foothill::test {
namespace {

using Compositions = CpuOperators;

// Runs a call, and gives the shapes that the outputs' descriptors then report.
std::vector<Shape> FoundShapes(const std::string& name, const Values& values, aclError expected = ACL_SUCCESS,
                               const std::string& complaint = "") {
  const Row& row = RowNamed(name);
  std::deque<DeviceMemory> memory;
  std::deque<TensorHandle> tensors;
  std::vector<const aclTensor*> outputs;
  Words words(row, values, [&](size_t i, size_t member) -> TensorHandle& {
    const HostTensor& tensor = values[i].tensors[member];
    const Bytes bytes(tensor.Cell(0), tensor.Cell(tensor.size()));
    uint8_t* data = memory.emplace_back(Allocate(bytes.size() + 1)).get();
    Upload(data, bytes);
    TensorHandle& handle = tensors.emplace_back(MakeTensor(tensor.type(), tensor.shape(), {}, 0, {}, data));
    if (values[i].written) outputs.push_back(handle.get());
    return handle;
  });
  const Outcome outcome = Launch(
      [&](uint64_t* size, aclOpExecutor** executor) { return row.phase_one(words.data(), size, executor); },
      row.phase_two);
  EXPECT_EQ(outcome.status, expected) << name << ": " << outcome.message;
  EXPECT_NE(outcome.message.find(complaint), std::string::npos) << name << ": " << outcome.message;
  std::vector<Shape> shapes;
  for (const aclTensor* output : outputs) {
    int64_t* lengths = nullptr;
    uint64_t rank = 0;
    EXPECT_EQ(aclGetViewShape(output, &lengths, &rank), ACL_SUCCESS);
    shapes.emplace_back(lengths, lengths + rank);
    delete[] lengths;
  }
  return shapes;
}

void ExpectFault(const std::string& name, const Values& values, const std::string& complaint) {
  FoundShapes(name, values, ACL_ERROR_RT_AICPU_EXCEPTION, complaint);
}

TEST_F(Compositions, ADescriptorGivesTheShapeThatWasFound) {
  using Shapes = std::vector<Shape>;
  const Value x = Of(ACL_FLOAT, {3, 2}, {1, 0, 0, 5, 1, 0});
  const auto longs = [](const Shape& shape) { return Out(ACL_INT64, shape); };
  EXPECT_EQ(FoundShapes("MaskedSelect", {x, Of(ACL_BOOL, {0, 1}), Out(ACL_FLOAT, {6})}), (Shapes{{3}}));
  EXPECT_EQ(FoundShapes("MaskedSelect", {x, Of(ACL_BOOL, {0, 0}), Out(ACL_FLOAT, {6})}), (Shapes{Shape{0}}));
  EXPECT_EQ(FoundShapes("Nonzero", {x, longs({6, 2})}), (Shapes{{3, 2}}));
  EXPECT_EQ(FoundShapes("NonzeroV2", {x, longs({2, 6})}), (Shapes{{2, 3}}));
  EXPECT_EQ(FoundShapes("Nonzero", {Constant(1), longs({0, 0})}), (Shapes{{1, 0}}));
  EXPECT_EQ(FoundShapes("Nonzero", {Zeros({5, 0}), longs({0, 2})}), (Shapes{{0, 2}}));
  EXPECT_EQ(FoundShapes("Unique2", {x, true, true, true, Out(ACL_FLOAT, {6}), longs({3, 2}), longs({6})}),
            (Shapes{{3}, {3, 2}, {3}}));
  EXPECT_EQ(FoundShapes("UniqueDim", {x, true, true, 0, Out(ACL_FLOAT, {3, 2}), longs({3}), longs({3})}),
            (Shapes{{2, 2}, {3}, {2}}));
}

TEST_F(Compositions, DataFaults) {
  const Value three = Of(ACL_INT64, {3});
  const Value one = Out(ACL_FLOAT, {1});
  const Value scalar = Out(ACL_FLOAT, {});
  ExpectFault("NLLLoss", {Zeros({1, 3}), three, Zeros({3}), 1, -100, scalar, scalar}, "is 3");
  ExpectFault("CtcLoss",
              {Zeros({1, 1, 3}), three, Shape{1}, Shape{1}, 0, false, one, Out(ACL_FLOAT, {1, 1, 3})},
              "label outside 0 to 2");
  ExpectFault("Multinomial", {Floats({1, -1, 1}), 1, false, 0, 0, Out(ACL_INT64, {1})}, "negative");
  ExpectFault("Multinomial", {Floats({0, 0}), 1, true, 0, 0, Out(ACL_INT64, {1})}, "sum is 0");
  ExpectFault("InplaceBernoulliTensor", {one, Floats({1.5}), 0, 0}, "outside 0 to 1");
  ExpectFault("RepeatInterleave", {Floats({1}), three, 1, one}, "does not add up");
  ExpectFault("Bincount", {three, Absent(), 0, Out(ACL_INT64, {3})}, "is 3");
  ExpectFault("Index", {Zeros({2}), three, one}, "is 3");
  ExpectFault("ScatterAdd", {Zeros({1}), 0, three, Zeros({1}), one}, "is 3");
  ExpectFault("MaxUnpool2d",
              {Zeros({1, 1, 1}), Of(ACL_INT64, {1, 1, 1}, {4}), Shape{2, 2}, Out(ACL_FLOAT, {1, 2, 2})},
              "is 4");
}

TEST_F(Compositions, OwnRefusals) {
  const Value x = Zeros({2, 3});
  const Value out = Out(ACL_FLOAT, {2, 3});
  const Value image = Zeros({1, 1, 4, 4});
  const Value image_out = Out(ACL_FLOAT, {1, 1, 4, 4});
  EXPECT_TRUE(Refuses("MseLoss", {x, x, 3, out}, {"reduction is 3"}));
  EXPECT_TRUE(Refuses("MseLoss", {x, Zeros({2}), 0, out}, {"broadcast"}));
  EXPECT_TRUE(Refuses("Addmm", {x, x, x, Constant(1), Constant(1), out, 0}, {"mat2", "expected [3, 3]"}));
  EXPECT_TRUE(Refuses("InplaceUniform", {out, 1.0, 0.0, 0, 0}, {"from is 1"}));
  EXPECT_TRUE(Refuses("InplaceNormal", {out, 0.0, -1.0, 0, 0}, {"std is -1"}));
  EXPECT_TRUE(Refuses("Multinomial", {x, 4, false, 0, 0, Out(ACL_INT64, {2, 4})}, {"numsamples is 4"}));
  EXPECT_TRUE(Refuses("DropoutDoMask", {image, Zeros({1}, ACL_UINT8), 0.5, image_out}, {"at least 2 bytes"}));
  EXPECT_TRUE(
      Refuses("UpsampleBilinear2d", {image, Shape{4, 4}, false, 1e-300, 0.0, image_out}, {"a scale is"}));
  EXPECT_TRUE(Refuses("ReflectionPad2d", {image, Shape{0, 0, 4, -4}, image_out}, {"less than 4"}));
  EXPECT_TRUE(Refuses("GridSampler2D", {image, Zeros({1, 4, 4, 2}), 3, 0, false, image_out},
                      {"interpolationMode is 3"}));
  EXPECT_TRUE(Refuses("SplitWithSize", {x, Shape{1, 1}, 1, out}, {"add up to 3"}));
}

// Its weight's gradient is summed over several pieces of the batch.
TEST_F(Compositions, AConvolutionOfManySamples) {
  const Row& row = RowNamed("ConvolutionBackward");
  EXPECT_TRUE(row.Try(random_, {.type = ACL_FLOAT, .shape = {5, 3, 100, 100}}));
}

// A mask is packed 240 elements at a time, in chunks of 4096. Searches and resampled rows go 8 together.
TEST_F(Compositions, BatchesOfTheirKernels) {
  for (const char* name : {"MaskedSelect", "Nonzero", "SearchSorted", "UpsampleBilinear2d", "ApplyAdamWV2"}) {
    for (const Shape& shape : {Shape{7, 9}, Shape{2, 240}, Shape{9, 241}, Shape{17, 2100}}) {
      for (const Views& views : {Views(), RandomViews(random_)})
        EXPECT_TRUE(RowNamed(name).Try(random_, {.type = ACL_FLOAT, .shape = shape, .views = views}));
    }
  }
}

TEST(KnownValues, SequencesFillAnyShapeAndTruncateAsTorchNpuDoes) {
  const auto bounds = [](Real start, Real end, Real step) {
    return Values{Constant(start), Constant(end), Constant(step)};
  };
  EXPECT_TRUE(Gives("Arange", bounds(0, 4, 1), Of(ACL_FLOAT, {2, 2}, {0, 1, 2, 3})));
  EXPECT_TRUE(Gives("Range", bounds(1, 4, 1), Of(ACL_INT32, {2, 2}, {1, 2, 3, 4})));
  EXPECT_TRUE(Gives("Arange", bounds(0, 5, 1.5), Of(ACL_INT64, {0, 1, 3, 4})));
  EXPECT_TRUE(Gives("Arange", bounds(0, 5, 1.5), Of(ACL_INT64, {0, 1, 2, 3, 4})));
}

}  // namespace
}  // namespace foothill::test
