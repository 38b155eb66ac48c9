// The descriptors behind the API's opaque pointers.
#pragma once

#include <atomic>
#include <span>
#include <string>
#include <vector>

#include "aclnn/acl_meta.h"
#include "core/found_length.h"
#include "core/inline_vector.h"
#include "core/scalar.h"
#include "core/view.h"

namespace foothill {

// Why an operator must refuse a tensor.
enum class Flaw : uint8_t { kNone, kType, kRank, kFormat, kShape, kStorageShape, kExtent, kStorage };

// The flaws that a parameter overlooks, because a real client's calls have them.
struct Waivers {
  bool fractal_nz = false;            // That tag is read as ND.
  bool storage_omits_offset = false;  // A 1-d storage need hold only the view's own span.
  bool misaligned = false;            // The kernel writes it by bytes.
};

}  // namespace foothill

// Only the address ever changes, and the length that a kernel may find.
struct aclTensor {
  // Takes any description, sound or not. Null strides mean contiguous.
  aclTensor(std::span<const int64_t> view_shape, const int64_t* view_strides, int64_t view_offset,
            foothill::DType type, int format_number, std::span<const int64_t> storage, void* address);

  // As the program gave them. The storage's shape is empty if it was not declared.
  std::span<const int64_t> shape() const { return {sizes.begin(), rank}; }
  std::span<const int64_t> strides() const { return {sizes.begin() + rank, rank}; }
  std::span<const int64_t> storage_shape() const { return {sizes.begin() + 2 * rank, sizes.end()}; }

  foothill::InlineVector<int64_t, 3 * foothill::kMaxRank> sizes;  // Those three, one after another.
  size_t rank;
  int64_t offset;
  foothill::DType dtype;
  int format;
  std::atomic<void*> data;

  // Elements in the shape and in the storage. Negative if a size is, or their product overflows.
  int64_t count;
  int64_t storage_count;
  bool is_row_major = true;  // With no gaps.
  // The lowest element and one past the highest. Empty if the shape is empty or unsound, or either is absurd.
  foothill::Extent reached;

  foothill::Flaw flaw;
  // Unset if there is a flaw that cannot be waived. For INT4, it is the run of bytes that the elements lie
  // in.
  foothill::View view;
  uintptr_t misalignment = 0;  // The address bits that must be clear.
  foothill::Extent bytes;      // Of the view. Empty if it is.

  mutable foothill::FoundLength found;

  // The program's, and one for each executor, so that destroying a descriptor early does no harm.
  mutable std::atomic<int> references = 1;
};

struct aclScalar {
  foothill::Scalar value;
};

struct aclIntArray {
  std::vector<int64_t> items;
};

struct aclFloatArray {
  std::vector<float> items;
};

struct aclBoolArray {
  std::vector<uint8_t> items;
};

struct aclTensorList {
  std::vector<const aclTensor*> items;
};

struct aclScalarList {
  std::vector<const aclScalar*> items;
};

namespace foothill {

Flaw FindFlaw(const aclTensor& tensor, Waivers waivers);

// Words that follow the argument's name in a message.
std::string DescribeFlaw(const aclTensor& tensor, Flaw flaw);

void DeleteTensor(const aclTensor* tensor) noexcept;

inline void Retain(const aclTensor& tensor) { tensor.references.fetch_add(1, std::memory_order_relaxed); }

inline void Release(const aclTensor& tensor) {
  if (tensor.references.fetch_sub(1, std::memory_order_acq_rel) == 1) DeleteTensor(&tensor);
}

}  // namespace foothill
