#include "core/view_algebra.h"

#include <gtest/gtest.h>

#include <vector>

namespace foothill {
namespace {

using Places = std::vector<int64_t>;

View Bytes(const Shape& shape) { return View::Dense(DType::kUint8, shape, 1, 0); }

// Of each element, in row-major order.
Places PlacesOf(const View& view) {
  Places places;
  for (int64_t i = 0; i < view.Count(); ++i) {
    const Shape position = Unravel(i, view.shape);
    int64_t& place = places.emplace_back(view.offset);
    for (int axis = 0; axis < view.rank(); ++axis) place += position[axis] * view.strides[axis];
  }
  return places;
}

TEST(ViewAlgebra, KnownViews) {
  const View matrix = Bytes({2, {2, 4}});
  EXPECT_EQ(PlacesOf(Slice(matrix, 1, 3, 2, -2)), (Places{3, 1, 7, 5}));
  EXPECT_EQ(PlacesOf(Flip(matrix, 0)), (Places{4, 5, 6, 7, 0, 1, 2, 3}));
  EXPECT_EQ(PlacesOf(Select(matrix, 1, 2)), (Places{2, 6}));
  EXPECT_EQ(PlacesOf(Permute(Split(matrix, 1, 2), {2, 0, 1})), (Places{0, 2, 4, 6, 1, 3, 5, 7}));
  EXPECT_EQ(PlacesOf(Diagonal(matrix)), (Places{0, 5}));
  EXPECT_EQ(PlacesOf(Broadcast(Unsqueeze(Bytes({1, {2}}), 1), {2, {2, 2}})), (Places{0, 0, 1, 1}));
}

TEST(ViewAlgebra, ReshapeKeepsTheOrderOrDeclines) {
  const View padded = Slice(Bytes({3, {2, 3, 5}}), 2, 0, 4);
  for (const Shape& shape : {Shape{2, {6, 4}}, Shape{5, {3, 2, 1, 2, 2}}, Shape{3, {1, 6, 4}}})
    EXPECT_EQ(PlacesOf(Reshape(padded, shape).value()), PlacesOf(padded));
  for (const Shape& shape : {Shape{1, {24}}, Shape{2, {2, 12}}, Shape{2, {4, 6}}})
    EXPECT_FALSE(Reshape(padded, shape));
}

TEST(ViewAlgebra, ANinthAxisIsAnError) {
  EXPECT_THROW(Unsqueeze(Bytes({8, {1, 1, 1, 1, 1, 1, 1, 1}}), 0), Error);
}

TEST(DataTypes, AnUnknownOneIsNotTakenForFloat) { EXPECT_THROW(SizeOf(DType{ACL_INT4}), Error); }

}  // namespace
}  // namespace foothill
