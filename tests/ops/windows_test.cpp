// Convolution and pooling: both sides of each threshold, known values and refusals.
#include "ops/convolution_oracle.h"
#include "ops/known.h"
#include "ops/table/words.h"

namespace foothill::test {
namespace {

class Windows : public CpuOperators {
 protected:
  // Lists that are left out get the plain values.
  void ExpectConvolution(ConvolutionCall call) {
    for (Shape* ones : {&call.stride, &call.dilation}) ones->resize(call.taps.size(), 1);
    for (Shape* zeros : {&call.padding, &call.output_padding}) zeros->resize(call.taps.size(), 0);
    for (const Views& views : {Views(), RandomViews(random_)})
      EXPECT_TRUE(
          RowNamed("Convolution")
              .Try(call.Arguments(random_, {.type = random_.Pick(kFloatOrHalf), .shape = {}}), views));
  }
};
using WindowRoutes = Windows;

// A panel has up to 256 terms, which may end within a channel, and up to 64 windows of any of the images.
TEST_F(WindowRoutes, ConvolutionInBlocks) {
  for (const int64_t channels_out : {2, 17}) {
    for (const int64_t channels : {28, 29, 57})
      ExpectConvolution(
          {.input = {1, channels, 5, 6}, .channels_out = channels_out, .taps = {3, 3}, .padding = {1, 1}});
    ExpectConvolution({.input = {1, 2, 330}, .channels_out = channels_out, .taps = {300}});
  }
  ExpectConvolution({.input = {2, 28, 19, 21}, .channels_out = 3, .taps = {3, 3}});
  ExpectConvolution({.input = {1, 2, 3, 4}, .channels_out = 520, .taps = {2, 2}});
  ExpectConvolution(
      {.input = {7, 20, 3, 4, 3}, .channels_out = 8, .taps = {3, 2, 3}, .padding = {1, 0, 1}, .groups = 2});
  ExpectConvolution(
      {.input = {3, 6, 31, 70}, .channels_out = 7, .taps = {7, 7}, .stride = {2, 2}, .padding = {3, 3}});
}

TEST_F(WindowRoutes, ConvolutionAsOneProduct) {
  ExpectConvolution({.input = {2, 6, 5, 7}, .channels_out = 40, .taps = {1, 1}, .groups = 2});
  ExpectConvolution({.input = {2, 6, 5, 7}, .channels_out = 4, .taps = {1, 1}, .stride = {2, 1}});
  ExpectConvolution(
      {.input = {2, 6, 5, 7}, .channels_out = 20, .taps = {2, 2}, .stride = {2, 2}, .transposed = true});
}

TEST_F(WindowRoutes, TransposedPhases) {
  for (const int64_t stride : {1, 2, 4, 6})
    for (const int64_t dilation : {1, 2, 3})
      for (const int64_t taps : {1, 3, 8})
        ExpectConvolution({.input = {1, 4, 9},
                           .channels_out = 6,
                           .taps = {taps},
                           .stride = {stride},
                           .padding = {taps / 2},
                           .dilation = {dilation},
                           .transposed = true,
                           .output_padding = {stride - 1},
                           .groups = 2});
}

// A block has 1024 windows, and 1024 columns.
TEST_F(WindowRoutes, WideImages) {
  for (const char* name : {"MaxPool", "AvgPool2d", "UpsampleNearest2d"})
    for (const int64_t width : {1024, 1025, 2049, 2050})
      for (const bool mixed : {false, true})
        EXPECT_TRUE(RowNamed(name).Try(random_, {.type = ACL_FLOAT, .shape = {2, width}, .mixed = mixed}));
  const Value row = Counting({1, 1, 3000}, ACL_FLOAT);
  EXPECT_TRUE(Gives("AvgPool2d", {row, Shape{1, 2999}, Shape{1}, Shape{0}, false, true, 0, 0},
                    Of(ACL_FLOAT, {1, 1, 2}, {1500, 1501})));
}

TEST_F(Windows, KnownValues) {
  const Value signal = Counting({1, 1, 3}, ACL_FLOAT);
  const Value taps = Of(ACL_FLOAT, {1, 1, 2}, {10, 1});
  EXPECT_TRUE(Yields("Convolution", {signal,
                                     taps,
                                     Floats({0.5}),
                                     Shape{1},
                                     Shape{1, 0},
                                     Shape{1},
                                     false,
                                     {},
                                     1,
                                     Wanted(Of(ACL_FLOAT, {1, 1, 3}, {1.5, 12.5, 23.5})),
                                     0}));
  EXPECT_TRUE(Yields("Convolution", {signal,
                                     taps,
                                     {},
                                     Shape{3},
                                     Shape{0},
                                     Shape{1},
                                     true,
                                     Shape{0},
                                     1,
                                     Wanted(Of(ACL_FLOAT, {1, 1, 8}, {10, 1, 0, 20, 2, 0, 30, 3})),
                                     0}));
  const Value image = Counting({1, 2, 3}, ACL_FLOAT);
  EXPECT_TRUE(Gives("Im2col", {image, Shape{2, 2}, Shape{1}, Shape{0}, Shape{1}},
                    Of(ACL_FLOAT, {4, 2}, {1, 2, 2, 3, 4, 5, 5, 6})));
  EXPECT_TRUE(
      Gives("MaxPool", {image, Shape{2}, Shape{}, 0, Shape{}, Shape{}, 0}, Of(ACL_FLOAT, {1, 1, 2}, {5, 6})));
  EXPECT_TRUE(Gives("MaxPool", {image, Shape{2}, Shape{2}, 0, Shape{1, 0, 0, 0}, Shape{}, 1},
                    Of(ACL_FLOAT, {1, 2, 2}, {2, 3, 5, 6})));
  EXPECT_TRUE(Gives("AvgPool2d", {image, Shape{2}, Shape{}, Shape{1}, false, true, 0, 0},
                    Of(ACL_FLOAT, {1, 2, 2}, {0.25, 1.25, 1, 2.75})));
  EXPECT_TRUE(Gives("AvgPool2d", {image, Shape{2}, Shape{}, Shape{0}, true, true, 0, 0},
                    Of(ACL_FLOAT, {1, 1, 2}, {3, 4.5})));
  EXPECT_TRUE(Gives("UpsampleNearest2d", {Counting({1, 1, 1, 3}), Shape{1, 5}},
                    Of(ACL_INT32, {1, 1, 1, 5}, {1, 1, 2, 2, 3})));
}

TEST_F(Windows, Refusals) {
  const Values valid = {Zeros({1, 4, 5}),
                        Zeros({6, 2, 3}),
                        {},
                        Shape{1},
                        Shape{0},
                        Shape{1},
                        false,
                        Shape{0},
                        2,
                        Out(ACL_FLOAT, {1, 6, 3}),
                        0};
  const auto refuses = [&](size_t place, const Value& value, const std::string& words) {
    Values values = valid;
    values[place] = value;
    return Refuses("Convolution", values, {words});
  };
  EXPECT_TRUE(refuses(0, Zeros({1, 3, 5}), "expected 4 channels"));
  EXPECT_TRUE(refuses(0, Zeros({1, 4, 2}), "a window spans 3"));
  EXPECT_TRUE(refuses(2, Zeros({4}), "bias has shape [4]"));
  EXPECT_TRUE(refuses(3, Shape{0}, "stride is [0]"));
  EXPECT_TRUE(refuses(3, Shape{1, 1}, "stride is [1, 1]"));
  EXPECT_TRUE(refuses(4, Shape{-1}, "padding is [-1]"));
  EXPECT_TRUE(refuses(5, Shape{INT64_MAX}, "dilation is"));
  EXPECT_TRUE(refuses(8, 4, "groups is 4"));
  Call wide = AsCall(RowNamed("Convolution"), {Zeros({1, 1, 1}),
                                               Zeros({1, 1, 65537}),
                                               {},
                                               Shape{65537},
                                               Shape{32768},
                                               Shape{1},
                                               true,
                                               {},
                                               1,
                                               Out(ACL_FLOAT, {1, 1, 1}),
                                               0});
  wide["weight"].strides = {0, 0, 0};
  EXPECT_TRUE(Refused(wide, {"65537 taps within one stride"}));
  const Value image = Zeros({1, 4, 4});
  const Value out = Out(ACL_FLOAT, {1, 2, 2});
  EXPECT_TRUE(Refuses("MaxPool", {image, Shape{2}, Shape{2}, 1, Shape{}, Shape{}, 0, out}, {"autoPad is 1"}));
  EXPECT_TRUE(Refuses("MaxPool", {image, Shape{2}, Shape{2}, 0, Shape{2}, Shape{}, 0, out}, {"pads is [2]"}));
  EXPECT_TRUE(
      Refuses("MaxPool", {image, Shape{2}, Shape{2}, 0, Shape{}, Shape{2}, 0, out}, {"dilations is [2]"}));
  EXPECT_TRUE(
      Refuses("AvgPool2d", {image, Shape{3}, Shape{}, Shape{2}, false, true, 0, 0, out}, {"at most half"}));
  EXPECT_TRUE(Refuses("UpsampleNearest2d", {Zeros({1, 1, 2, 2}), Shape{4}, out}, {"outputSize is [4]"}));
}

}  // namespace
}  // namespace foothill::test
