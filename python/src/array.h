// Python's arrays as tensor descriptors, with no copy. Everything here needs the GIL.
#pragma once

#include <nanobind/nanobind.h>

#include <memory>
#include <optional>

#include "dlpack.h"
#include "plan/descriptors.h"

namespace foothill::python {

namespace nb = nanobind;

// Looks up what the rest of this file needs from NumPy. Called once, as the module loads.
void ImportPeers();

template <class... Args>
[[noreturn]] void Raise(PyObject* type, fmt::format_string<const Args&...> format, const Args&... args) {
  PyErr_SetString(type, fmt::format(format, args...).c_str());
  nb::raise_python_error();
}

struct ReleaseMemory {
  void operator()(void* memory) const noexcept;

  uint64_t bytes = 0;
};
using Memory = std::unique_ptr<void, ReleaseMemory>;

// Up to this size, aligning an allocation would take longer than a kernel that uses it.
inline constexpr uint64_t kSmallBytes = 1024;

// 64-byte aligned unless it is small, and on huge pages if it is large.
Memory Allocate(uint64_t bytes);

// An empty array of a NumPy or PyTorch type, from the library that the type belongs to.
nb::object ExampleOf(nb::handle dtype);

bool IsNumpyScalar(nb::handle object);

inline aclTensor DenseTensor(std::span<const int64_t> shape, DType dtype, void* data) {
  return {shape, nullptr, 0, dtype, ACL_FORMAT_ND, {}, data};
}

// A dense tensor with memory of its own, which Python never sees.
class Temporary {
 public:
  Temporary(DType dtype, const Shape& shape)
      : tensor_(DenseTensor(shape.Span(), dtype, nullptr)), memory_(Allocate(tensor_.bytes.end)) {
    tensor_.data = memory_.get();
  }

  aclTensor* tensor() { return &tensor_; }
  void* data() { return memory_.get(); }

 private:
  aclTensor tensor_;
  Memory memory_;
};

enum class Access { kRead, kWrite };

class Array {
 public:
  // An argument. One that is only read is copied if the kernels cannot read it where it lies.
  Array(nb::handle object, const char* name, Access access = Access::kRead);

  // A result: `out`, which must have this type and shape, or if that is None, a new array of `like`'s kind.
  Array(nb::handle out, const char* name, const Array& like, DType dtype, const Shape& shape);

  // A number, as a 0-d argument.
  Array(const Scalar& number, const char* name);

  aclTensor* tensor() { return &*tensor_; }
  const char* name() const { return name_; }
  const View& view() const { return tensor_->view; }
  DType dtype() const { return tensor_->view.dtype; }
  const Shape& shape() const { return tensor_->view.shape; }

  // The same memory, with other sizes and strides.
  aclTensor ViewedAs(const View& view) const;

  bool MayOverlap(const Array& other) const;

  // The object to return. Called once, after the array has been written.
  nb::object Finish();

 private:
  enum class Kind { kNumpy, kTorch, kOther };

  void Borrow(nb::handle object, Access access);
  bool TryNumpy(nb::handle object, Access access);
  bool TryTorch(nb::handle object);
  void ReadCapsule(nb::handle capsule, Access access);
  void Describe(const dlpack::Tensor& source);
  void Describe(std::span<const int64_t> sizes, const int64_t* strides, DType dtype, void* data);
  void Create(DType dtype, const Shape& shape);
  nb::object HandToTorch();
  nb::object HandToOther();

  const char* name_;
  Kind kind_ = Kind::kNumpy;
  nb::object object_;  // The caller's. While `memory_` holds a new array, one of the kind that it will be.
  nb::object keeper_;  // Keeps borrowed elements alive.
  Memory memory_;
  Scalar number_;
  std::optional<aclTensor> tensor_;
};

}  // namespace foothill::python
