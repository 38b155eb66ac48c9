#include "plan/descriptors.h"

#include <optional>

namespace foothill {
namespace {

// Far beyond any address space, and small enough that sums of extents cannot overflow.
constexpr int64_t kMostBytes = int64_t{1} << 60;

std::string FormatFlaw(int format) {
  const auto tiled = [](const char* name) {
    return fmt::format("has the tiled format {}; expected ND or another plain format", name);
  };
  switch (format) {
    case ACL_FORMAT_ND:
    case ACL_FORMAT_NC:
    case ACL_FORMAT_NCL:
    case ACL_FORMAT_NCHW:
    case ACL_FORMAT_NHWC:
    case ACL_FORMAT_HWCN:
    case ACL_FORMAT_NCDHW:
    case ACL_FORMAT_NDHWC:
      return "";
    case ACL_FORMAT_NC1HWC0:
      return tiled("NC1HWC0");
    case ACL_FORMAT_NC1HWC0_C04:
      return tiled("NC1HWC0_C04");
    case ACL_FORMAT_NDC1HWC0:
      return tiled("NDC1HWC0");
    case ACL_FORMAT_FRACTAL_Z:
      return tiled("FRACTAL_Z");
    case ACL_FORMAT_FRACTAL_NZ:
      return tiled("FRACTAL_NZ");
    default:
      return fmt::format("has the undefined format {}; expected ND or another plain format", format);
  }
}

std::string SizesFlaw(const char* what, std::span<const int64_t> sizes) {
  int64_t product = 1;
  for (const int64_t size : sizes) {
    if (size < 0) return fmt::format("has {} {}; no size may be negative", what, ToString(sizes));
    if (__builtin_mul_overflow(product, std::max<int64_t>(size, 1), &product)) {
      return fmt::format("has {} {}, whose number of elements overflows 64 bits", what, ToString(sizes));
    }
  }
  return "";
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

std::string ExtentFlaw(const aclTensor& tensor) {
  const auto layout = [&] {
    return fmt::format("has shape {}, strides {} and offset {}", ToString(tensor.shape),
                       ToString(tensor.strides), tensor.offset);
  };
  const std::optional<Extent> reached = ElementsReached(tensor);
  if (!reached) return layout() + ", whose extent overflows a 64-bit address space";
  const int64_t stored = Product(tensor.storage_shape);
  if (!tensor.storage_shape.empty() && (reached->begin < 0 || reached->end > stored)) {
    return fmt::format("{}, which reach elements {} to {}, outside its storage of {}", layout(),
                       reached->begin, reached->end - 1, stored);
  }
  return "";
}

std::string FindFlaw(const aclTensor& tensor) {
  if (tensor.shape.size() > kMaxRank)
    return fmt::format("has rank {}; expected at most {}", tensor.shape.size(), kMaxRank);
  std::string flaw = FormatFlaw(tensor.format);
  if (flaw.empty()) flaw = SizesFlaw("shape", tensor.shape);
  if (flaw.empty()) flaw = SizesFlaw("storage shape", tensor.storage_shape);
  if (flaw.empty() && Product(tensor.shape) > 0) flaw = ExtentFlaw(tensor);
  return flaw;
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

void DeleteTensor(const aclTensor* tensor) noexcept { delete tensor; }

}  // namespace foothill

aclTensor::aclTensor(std::span<const int64_t> view_shape, const int64_t* view_strides, int64_t view_offset,
                     foothill::DType type, int format_number, std::span<const int64_t> storage, void* address)
    : shape(view_shape.begin(), view_shape.end()),
      strides(view_strides != nullptr ? std::vector(view_strides, view_strides + shape.size())
                                      : foothill::ContiguousStrides(shape)),
      storage_shape(storage.begin(), storage.end()),
      offset(view_offset),
      format(format_number),
      data(address) {
  view.dtype = type;
  flaw = foothill::FindFlaw(*this);
  if (!flaw.empty()) return;
  for (const int64_t size : shape) view.shape.Append(size);
  if (view.Count() == 0) return;
  view.offset = offset * SizeOf(type);
  for (int axis = 0; axis < view.rank(); ++axis) view.strides[axis] = shape[axis] == 1 ? 0 : strides[axis];
  bytes = view.Bytes();
  misalignment = AlignmentOf(type) - 1;
}
