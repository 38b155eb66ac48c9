// Under the checker, all memory has two addresses. The program's may be closed to it: device memory always
// is, and page-locked memory while a copy is pending. Kernels and copies use the other.
#pragma once

#include "runtime/backend.h"

namespace foothill::check {

// NaN in every floating type, and -1 in every signed one.
inline constexpr int kPoison = 0xff;

// Its fresh memory holds kPoison.
std::unique_ptr<Backend> WithGuardedMemory(std::unique_ptr<Backend> inner);

// Where the runtime can touch a byte that the program knows at this address. Any other address stays as it
// is.
std::byte* Touchable(const void* address);

// The same tasks, at such addresses.
Launch Touchable(const Launch& launch);
Transfer Touchable(const Transfer& transfer);
Fill Touchable(const Fill& fill);

}  // namespace foothill::check
