#include "plan/descriptors.h"

#include <optional>

#include "core/overlap.h"

namespace foothill {
namespace {

// Far beyond any address space, and small enough that sums of extents cannot overflow.
constexpr int64_t kMostBytes = int64_t{1} << 60;

bool IsPlain(int format) {
  constexpr int kPlain[] = {ACL_FORMAT_ND,   ACL_FORMAT_NC,   ACL_FORMAT_NCL,   ACL_FORMAT_NCHW,
                            ACL_FORMAT_NHWC, ACL_FORMAT_HWCN, ACL_FORMAT_NCDHW, ACL_FORMAT_NDHWC};
  return std::find(std::begin(kPlain), std::end(kPlain), format) != std::end(kPlain);
}

std::string DescribeFormat(int format) {
  constexpr std::pair<int, const char*> kTiled[] = {
      {ACL_FORMAT_NC1HWC0, "NC1HWC0"},    {ACL_FORMAT_NC1HWC0_C04, "NC1HWC0_C04"},
      {ACL_FORMAT_NDC1HWC0, "NDC1HWC0"},  {ACL_FORMAT_FRACTAL_Z, "FRACTAL_Z"},
      {ACL_FRACTAL_Z_3D, "FRACTAL_Z_3D"}, {ACL_FORMAT_FRACTAL_NZ, "FRACTAL_NZ"}};
  for (const auto& [number, name] : kTiled) {
    if (number == format) return fmt::format("the tiled format {}", name);
  }
  return fmt::format("the undefined format {}", format);
}

bool AreSound(std::span<const int64_t> sizes) {
  int64_t product = 1;
  return std::none_of(sizes.begin(), sizes.end(), [&](int64_t size) {
    return size < 0 || __builtin_mul_overflow(product, std::max<int64_t>(size, 1), &product);
  });
}

std::string DescribeSizes(std::span<const int64_t> sizes) {
  const bool negative = std::any_of(sizes.begin(), sizes.end(), [](int64_t size) { return size < 0; });
  return ToString(sizes) +
         (negative ? "; no size may be negative" : ", whose number of elements overflows 64 bits");
}

int64_t Product(std::span<const int64_t> sizes) {
  int64_t product = 1;
  for (const int64_t size : sizes) product *= size;
  return product;
}

// The lowest element of a view that is not empty, and one past its highest; nothing if either is absurd.
std::optional<Extent> ElementsReached(const aclTensor& tensor) {
  const int64_t most = kMostBytes / SizeOf(tensor.view.dtype);
  const auto fits = [&](int64_t elements) { return -most <= elements && elements <= most; };
  if (!fits(tensor.offset)) return std::nullopt;
  Extent reached{tensor.offset, tensor.offset + 1};
  for (size_t axis = 0; axis < tensor.shape.size(); ++axis) {
    int64_t reach = 0;
    if (__builtin_mul_overflow(tensor.shape[axis] - 1, tensor.strides[axis], &reach) || !fits(reach))
      return std::nullopt;
    (reach < 0 ? reached.begin : reached.end) += reach;
    if (!fits(reached.begin) || !fits(reached.end)) return std::nullopt;
  }
  return reached;
}

bool FitsStorage(const aclTensor& tensor, Extent reached, Waivers waivers) {
  if (tensor.storage_shape.empty()) return true;
  const bool omits_offset = waivers.storage_omits_offset && tensor.storage_shape.size() == 1;
  return reached.begin >= 0 &&
         reached.end - (omits_offset ? reached.begin : 0) <= Product(tensor.storage_shape);
}

// Wraps where the shape is flawed.
std::vector<int64_t> ContiguousStrides(std::span<const int64_t> shape) {
  std::vector<int64_t> strides(shape.size());
  uint64_t stride = 1;
  for (size_t axis = shape.size(); axis-- > 0;) {
    strides[axis] = static_cast<int64_t>(stride);
    stride *= static_cast<uint64_t>(std::max<int64_t>(shape[axis], 1));
  }
  return strides;
}

}  // namespace

Flaw FindFlaw(const aclTensor& tensor, Waivers waivers) {
  if (tensor.shape.size() > kMaxRank) return Flaw::kRank;
  if (!IsPlain(tensor.format) && !(waivers.fractal_nz && tensor.format == ACL_FORMAT_FRACTAL_NZ))
    return Flaw::kFormat;
  if (!AreSound(tensor.shape)) return Flaw::kShape;
  if (!kAllTypes.Has(tensor.view.dtype)) return Flaw::kType;
  if (Product(tensor.shape) == 0) return Flaw::kNone;
  if (!AreSound(tensor.storage_shape)) return Flaw::kStorageShape;
  const std::optional<Extent> reached = ElementsReached(tensor);
  if (!reached) return Flaw::kExtent;
  return FitsStorage(tensor, *reached, waivers) ? Flaw::kNone : Flaw::kStorage;
}

std::string DescribeFlaw(const aclTensor& tensor, Flaw flaw) {
  if (flaw == Flaw::kType) return fmt::format("has type {}; expected {}", tensor.dtype, kAllTypes);
  if (flaw == Flaw::kRank)
    return fmt::format("has rank {}; expected at most {}", tensor.shape.size(), kMaxRank);
  if (flaw == Flaw::kFormat)
    return fmt::format("has {}; expected ND or another plain format", DescribeFormat(tensor.format));
  if (flaw == Flaw::kShape) return "has shape " + DescribeSizes(tensor.shape);
  if (flaw == Flaw::kStorageShape) return "has storage shape " + DescribeSizes(tensor.storage_shape);
  const std::string layout = fmt::format("has shape {}, strides {} and offset {}", ToString(tensor.shape),
                                         ToString(tensor.strides), tensor.offset);
  const std::optional<Extent> reached = ElementsReached(tensor);
  if (!reached) return layout + ", whose extent overflows a 64-bit address space";
  return fmt::format("{}, which reach elements {} to {}, outside its storage of {}", layout, reached->begin,
                     reached->end - 1, Product(tensor.storage_shape));
}

void DeleteTensor(const aclTensor* tensor) noexcept { delete tensor; }

}  // namespace foothill

aclTensor::aclTensor(std::span<const int64_t> view_shape, const int64_t* view_strides, int64_t view_offset,
                     foothill::DType type, int format_number, std::span<const int64_t> storage, void* address)
    : shape(view_shape.begin(), view_shape.end()),
      strides(view_strides != nullptr ? std::vector(view_strides, view_strides + shape.size())
                                      : foothill::ContiguousStrides(shape)),
      storage_shape(storage.begin(), storage.end()),
      offset(view_offset),
      dtype(type),
      format(format_number),
      data(address) {
  view.dtype = type == foothill::DType::kInt4 ? foothill::DType::kUint8 : type;
  flaw = foothill::FindFlaw(*this, {});
  constexpr foothill::Waivers kAll = {.fractal_nz = true, .storage_omits_offset = true};
  if (flaw != foothill::Flaw::kNone && foothill::FindFlaw(*this, kAll) != foothill::Flaw::kNone) return;
  for (const int64_t size : shape) view.shape.Append(size);
  if (view.Count() == 0) return;
  if (type == foothill::DType::kInt4) {
    const foothill::Extent nibbles = *foothill::ElementsReached(*this);
    bytes = {nibbles.begin >> 1, (nibbles.end + 1) >> 1};
    view = foothill::View::Dense(view.dtype, {1, {bytes.end - bytes.begin}}, 0, bytes.begin);
    return;
  }
  view.offset = offset * SizeOf(type);
  for (int axis = 0; axis < view.rank(); ++axis) view.strides[axis] = shape[axis] == 1 ? 0 : strides[axis];
  may_repeat = view_strides != nullptr && !ElementsAreDistinct(view);
  bytes = view.Bytes();
  misalignment = AlignmentOf(type) - 1;
}
