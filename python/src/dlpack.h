// The parts of DLPack 1.x's ABI that nanobind does not declare.
#pragma once

#include <nanobind/ndarray.h>

#include <cstdint>

namespace foothill::python::dlpack {

using Tensor = nanobind::dlpack::dltensor;
using Type = nanobind::dlpack::dtype;

inline constexpr uint32_t kMajorVersion = 1;

struct Version {
  uint32_t major;
  uint32_t minor;
};

struct ManagedTensor {
  static constexpr uint64_t kReadOnly = 1;
  static constexpr uint64_t kIsCopy = 2;

  Version version;
  void* context;
  void (*deleter)(ManagedTensor* self);
  uint64_t flags;
  Tensor tensor;
};

// A type's __dlpack_c_exchange_api__, which spares the calls into Python that __dlpack__ needs.
// Each function returns 0, or sets a Python exception.
struct ExchangeApi {
  Version version;
  const void* previous;
  const void* allocate;
  const void* to_managed_tensor;
  int (*to_object)(ManagedTensor* owned, void** object);
  int (*describe)(void* object, Tensor* borrowed);  // May be null.
};

}  // namespace foothill::python::dlpack
