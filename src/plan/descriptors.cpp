#include "plan/descriptors.h"

#include <algorithm>
#include <bit>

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

// The product of some sizes, or -1 if one is negative or that of those above zero overflows.
class Count {
 public:
  void Add(int64_t size) {
    if (size > 0 && !__builtin_mul_overflow(product_, size, &product_)) return;
    (size == 0 ? is_empty_ : is_unsound_) = true;
  }

  int64_t total() const { return is_unsound_ ? -1 : is_empty_ ? 0 : product_; }
  int64_t next_stride() const { return product_; }  // Wraps if it is unsound.

 private:
  int64_t product_ = 1;
  bool is_empty_ = false;
  bool is_unsound_ = false;
};

std::string DescribeSizes(std::span<const int64_t> sizes) {
  const bool negative = std::any_of(sizes.begin(), sizes.end(), [](int64_t size) { return size < 0; });
  return ToString(sizes) +
         (negative ? "; no size may be negative" : ", whose number of elements overflows 64 bits");
}

// For a shape that has elements of `width` bytes.
Extent ElementsReached(const aclTensor& tensor, int64_t width) {
  const int64_t most = kMostBytes >> std::countr_zero<uint64_t>(width);
  const auto fits = [&](int64_t elements) { return -most <= elements && elements <= most; };
  Extent reached{tensor.offset, tensor.offset};
  const auto extend = [&](int64_t reach) {
    int64_t& edge = reach < 0 ? reached.begin : reached.end;
    return fits(reach) && fits(edge += reach);
  };
  if (!fits(tensor.offset) || !extend(tensor.is_row_major ? tensor.count : 1)) return {};
  for (size_t axis = 0; !tensor.is_row_major && axis < tensor.rank; ++axis) {
    int64_t reach = 0;
    if (__builtin_mul_overflow(tensor.shape()[axis] - 1, tensor.strides()[axis], &reach) || !extend(reach))
      return {};
  }
  return reached;
}

bool FitsStorage(const aclTensor& tensor, Waivers waivers) {
  if (tensor.storage_shape().empty()) return true;
  const auto [begin, end] = tensor.reached;
  const bool omits_offset = waivers.storage_omits_offset && tensor.storage_shape().size() == 1;
  return begin >= 0 && end - (omits_offset ? begin : 0) <= tensor.storage_count;
}

// Keeps what the program gave, and counts it on the way.
void TakeSizes(aclTensor& tensor, const int64_t* shape, const int64_t* strides,
               std::span<const int64_t> storage) {
  const size_t rank = tensor.rank;
  int64_t* sizes = tensor.sizes.AppendUninitialised(2 * rank + storage.size());
  Count count;
  for (size_t axis = rank; axis-- > 0; count.Add(shape[axis])) {
    const int64_t stride = strides != nullptr ? strides[axis] : count.next_stride();
    if (stride != count.next_stride() && shape[axis] != 1) tensor.is_row_major = false;
    sizes[axis] = shape[axis];
    sizes[rank + axis] = stride;
  }
  tensor.count = count.total();
  Count storage_count;
  sizes += 2 * rank;
  for (const int64_t size : storage) storage_count.Add(*sizes++ = size);
  tensor.storage_count = storage_count.total();
}

// For a tensor whose flaws can all be waived.
void MakeView(aclTensor& tensor, int64_t width) {
  View& view = tensor.view;
  view.shape.rank = static_cast<int>(tensor.rank);
  for (size_t axis = 0; axis < tensor.rank; ++axis) {
    view.shape[axis] = tensor.shape()[axis];
    if (view.shape[axis] > 1 && tensor.count > 0) view.strides[axis] = tensor.strides()[axis];
  }
  if (tensor.count == 0) return;
  if (tensor.dtype == DType::kInt4) {
    tensor.bytes = {tensor.reached.begin >> 1, (tensor.reached.end + 1) >> 1};
    view = View::Dense(view.dtype, {1, {tensor.bytes.end - tensor.bytes.begin}}, 0, tensor.bytes.begin);
    return;
  }
  view.offset = tensor.offset * width;
  tensor.bytes = {tensor.reached.begin * width, tensor.reached.end * width};
  tensor.misalignment = AlignmentOf(view.dtype) - 1;
}

}  // namespace

Flaw FindFlaw(const aclTensor& tensor, Waivers waivers) {
  if (tensor.rank > kMaxRank) return Flaw::kRank;
  if (!IsPlain(tensor.format) && !(waivers.fractal_nz && tensor.format == ACL_FORMAT_FRACTAL_NZ))
    return Flaw::kFormat;
  if (tensor.count < 0) return Flaw::kShape;
  if (!kAllTypes.Has(tensor.view.dtype)) return Flaw::kType;
  if (tensor.count == 0) return Flaw::kNone;
  if (tensor.storage_count < 0) return Flaw::kStorageShape;
  if (tensor.reached.empty()) return Flaw::kExtent;
  return FitsStorage(tensor, waivers) ? Flaw::kNone : Flaw::kStorage;
}

std::string DescribeFlaw(const aclTensor& tensor, Flaw flaw) {
  if (flaw == Flaw::kType) return fmt::format("has type {}; expected {}", tensor.dtype, kAllTypes);
  if (flaw == Flaw::kRank) return fmt::format("has rank {}; expected at most {}", tensor.rank, kMaxRank);
  if (flaw == Flaw::kFormat)
    return fmt::format("has {}; expected ND or another plain format", DescribeFormat(tensor.format));
  if (flaw == Flaw::kShape) return "has shape " + DescribeSizes(tensor.shape());
  if (flaw == Flaw::kStorageShape) return "has storage shape " + DescribeSizes(tensor.storage_shape());
  const std::string layout = fmt::format("has shape {}, strides {} and offset {}", ToString(tensor.shape()),
                                         ToString(tensor.strides()), tensor.offset);
  if (flaw == Flaw::kExtent) return layout + ", whose extent overflows a 64-bit address space";
  return fmt::format("{}, which reach elements {} to {}, outside its storage of {}", layout,
                     tensor.reached.begin, tensor.reached.end - 1, tensor.storage_count);
}

void DeleteTensor(const aclTensor* tensor) noexcept { delete tensor; }

}  // namespace foothill

[[gnu::flatten]] aclTensor::aclTensor(std::span<const int64_t> view_shape, const int64_t* view_strides,
                                      int64_t view_offset, foothill::DType type, int format_number,
                                      std::span<const int64_t> storage, void* address)
    : rank(view_shape.size()), offset(view_offset), dtype(type), format(format_number), data(address) {
  using namespace foothill;
  TakeSizes(*this, view_shape.data(), view_strides, storage);
  view.dtype = type == DType::kInt4 ? DType::kUint8 : type;
  const int64_t width = kAllTypes.Has(view.dtype) ? SizeOf(view.dtype) : 1;
  if (count > 0) reached = ElementsReached(*this, width);
  flaw = FindFlaw(*this, {});
  constexpr Waivers kAll = {.fractal_nz = true, .storage_omits_offset = true};
  if (flaw == Flaw::kNone || FindFlaw(*this, kAll) == Flaw::kNone) MakeView(*this, width);
}
