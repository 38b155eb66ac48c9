// The tensor and scalar descriptors behind the API's opaque pointers.
#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "aclnn/acl_meta.h"
#include "core/scalar.h"
#include "core/view.h"

// Only the address ever changes.
struct aclTensor {
  // Takes any description: `flaw` says why an operator must refuse it. Null strides mean contiguous.
  aclTensor(std::span<const int64_t> view_shape, const int64_t* view_strides, int64_t view_offset,
            foothill::DType type, int format_number, std::span<const int64_t> storage, void* address);

  // As the program gave them.
  std::vector<int64_t> shape;
  std::vector<int64_t> strides;
  std::vector<int64_t> storage_shape;  // Empty if not declared.
  int64_t offset;
  int format;
  std::atomic<void*> data;

  std::string flaw;            // Follows the argument's name in a message. Empty if there is none.
  foothill::View view;         // With a flaw, only its type is set.
  uintptr_t misalignment = 0;  // The address bits that must be clear.
  foothill::Extent bytes;      // Of the view. Empty if it is.

  // The program's, and one for each executor, so that destroying a descriptor early does no harm.
  mutable std::atomic<int> references = 1;
};

struct aclScalar {
  foothill::Scalar value;
};

namespace foothill {

void DeleteTensor(const aclTensor* tensor) noexcept;

struct ReleaseTensor {
  void operator()(const aclTensor* tensor) const {
    if (tensor->references.fetch_sub(1, std::memory_order_acq_rel) == 1) DeleteTensor(tensor);
  }
};

using TensorReference = std::unique_ptr<const aclTensor, ReleaseTensor>;

inline TensorReference Retain(const aclTensor& tensor) {
  tensor.references.fetch_add(1, std::memory_order_relaxed);
  return TensorReference(&tensor);
}

}  // namespace foothill
