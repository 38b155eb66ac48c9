// Tensors in scratch memory, for the routes that are made of other sorts and of copies.
#pragma once

#include "core/arena.h"
#include "plan/plan.h"

namespace foothill::cuda {

// They lie in a new buffer, which follows those of the frame.
class ScratchViews {
 public:
  // Any frame will do if only the size is wanted.
  explicit ScratchViews(const Frame& frame) : slot_(frame.buffers.size()) {}

  View Dense(DType type, const Shape& shape) {
    return View::Dense(type, shape, slot_, arena_.Reserve(shape.Count(), SizeOf(type)));
  }

  int64_t bytes() const { return arena_.size(); }

  // The same frame with that buffer, and with what is left of the scratch memory.
  Frame Extend(const Frame& frame) const {
    Frame extended;
    for (void* buffer : frame.buffers) extended.buffers.Append(buffer);
    extended.buffers.Append(frame.Scratch<void>());
    extended.scratch = frame.Scratch(bytes());
    return extended;
  }

 private:
  int slot_;
  Arena arena_;
};

}  // namespace foothill::cuda
