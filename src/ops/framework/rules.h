// The rules on arguments that several operators share.
#pragma once

#include "core/layout.h"
#include "ops/framework/arguments.h"

namespace foothill {

inline constexpr TypeSet kConditionTypes = {DType::kBool, DType::kUint8};
// Those whose order DOUBLE or INT64 keeps.
inline constexpr TypeSet kOrderedTypes = kRealTypes - TypeSet{DType::kUint64};

// For an optional output that a flag asks for. See IfWanted.
inline constexpr ParameterRules kIfAskedFor = {.may_be_ignored = true};

// The one of `axes` that the parameter `name` picks, counting from the end if it is negative.
inline int AxisAmong(int axes, Name name, int64_t dim, const Tensor& tensor) {
  Require<ErrorKind::kIndex>(-axes <= dim && dim < axes, "{} is {}, but {} has shape {}; expected {} to {}",
                             name, dim, tensor.name, tensor.shape, -axes, axes - 1);
  return static_cast<int>(dim < 0 ? dim + axes : dim);
}

// The tensor's axis that `dim` names. A 0-d tensor acts as shape [1].
inline int Axis(int64_t dim, const Tensor& tensor, Name name = {"dim"}) {
  return AxisAmong(std::max(tensor.rank(), 1), name, dim, tensor);
}

// The axes that `dims` names, each at most once.
AxisMask DistinctAxes(Ints dims, const Tensor& tensor, const char* name = "dims");

void RequireMembers(const TensorList& tensors);

// At most 2^60, which only a broadcast view can exceed. Sums of a few then cannot overflow.
void RequireAddressableLengths(const Tensor& tensor);

// These refuse a result that overflows.
int64_t SumOfLengths(int64_t a, int64_t b);
int64_t ProductOfLengths(int64_t a, int64_t b);

void RequireRank(const Tensor& tensor, int least, int most = kMaxRank);

inline void RequireSameType(const Tensor& tensor, const Tensor& model) {
  Require<ErrorKind::kType>(tensor.dtype == model.dtype,
                            "{} has type {}, but {} has type {}; expected the same", tensor.name,
                            tensor.dtype, model.name, model.dtype);
}

// `expected` follows from the shape of `source`.
inline void RequireShape(const Tensor& tensor, const Shape& expected, const Tensor& source) {
  Require(tensor.shape == expected, "{} has shape {}, but {} has shape {}; expected {}", tensor.name,
          tensor.shape, source.name, source.shape, expected);
}

// `expected` follows from several arguments.
inline void RequireShape(const Tensor& tensor, const Shape& expected) {
  Require(tensor.shape == expected, "{} has shape {}, but the other arguments give {}", tensor.name,
          tensor.shape, expected);
}

// A shape that a list gives.
Shape ShapeFrom(Ints lengths, const char* name);

// Whether these are one or more of its last lengths.
bool EndsWith(const Shape& shape, std::span<const int64_t> lengths);

// Checks a group norm's sizes, and gives [N, group, C / group, HxW].
Shape GroupedShape(const Tensor& self, int64_t samples, int64_t channels, int64_t area, int64_t groups);

// A dropout mask has a bit for each of so many elements.
void RequireBitsFor(const Tensor& mask, int64_t elements);

void RequireOneElement(const Tensor& tensor);

// Checks an output with the rules kIfAskedFor, if it is wanted. If not, it may be null or anything else.
OptionalTensor IfWanted(PlanBuilder& plan, bool is_wanted, const char* name, const OptionalTensor& output,
                        const Shape& shape);

// `outputMask` has a flag for each of so many outputs.
void RequireOutputMask(Flags mask, int outputs);

void RequireBroadcastsTo(const Tensor& tensor, const Tensor& target);

// An integer argument that chooses a mode. `meanings` lists the choices, from 0 to `last`.
void RequireChoice(const char* name, int64_t choice, int64_t last, const char* meanings);

// How far a chip may narrow a product's inputs. Foothill never does.
void RequireCubeMathType(int64_t choice);

// For an argument that Foothill does not implement.
void RequireAbsent(const char* name, bool is_present);

// `index` names elements of `self` along `axis`.
void RequireIndexFits(const Tensor& index, const Tensor& self, int axis);

// `positions` can hold any position along self's `axis`.
void RequirePositionsFit(const Tensor& positions, const Tensor& self, int axis);

// `value` as an element of `tensor`.
Scalar ValueFor(const Tensor& tensor, const NamedScalar& value);

}  // namespace foothill
