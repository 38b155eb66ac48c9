#pragma once

#include <cmath>

#include "core/convert.h"
#include "core/view.h"
#include "kernels/random/philox.h"

namespace foothill {

// Fills `out` with exponential noise. docs/operators/random.md gives the formula, which never changes.
struct ExponentialNoiseKernel {
  View out;     // FLOAT, FLOAT16 or BF16.
  View seed;    // One INT64, outside `out`.
  View offset;  // Likewise.
  int64_t extra_offset;
  float scale;  // -1 / lambd, which is -infinity for the very smallest rates.

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.Read(seed);
    uses.Read(offset);
  }
};

// The random words of one call. Row-major positions are laid out in rows of kColumns, and four rows make a
// band. Each column of a band is one Philox block.
class Noise {
 public:
  static constexpr int64_t kColumns = 159744;
  static constexpr int64_t kBandSize = philox::kWords * kColumns;

  FOOTHILL_HOST_DEVICE Noise(int64_t seed, int64_t offset, int64_t extra_offset)
      : key_{philox::Low(seed), philox::High(seed)},
        first_band_((static_cast<uint64_t>(offset) + static_cast<uint64_t>(extra_offset) + 3) / 4) {}

  uint64_t first_band() const { return first_band_; }
  FOOTHILL_HOST_DEVICE philox::Key key() const { return key_; }

  FOOTHILL_HOST_DEVICE philox::Quad Counter(int64_t band, int64_t column) const {
    return {{philox::Low(first_band_ + band), philox::High(first_band_ + band), philox::Low(column), 0}};
  }

  // Word r belongs to position band * kBandSize + r * kColumns + column.
  FOOTHILL_HOST_DEVICE philox::Quad Words(int64_t band, int64_t column) const {
    return philox::Generate(Counter(band, column), key_);
  }

 private:
  philox::Key key_;
  uint64_t first_band_;
};

// A word stands for word * kUniformStep + kLeastUniform, but at most kMostUniform. The logarithm of that
// rounds to -2^-24, the value that the formula asks for there.
inline constexpr float kUniformStep = 0x1p-32F;
inline constexpr float kLeastUniform = 0x1p-33F;
inline constexpr float kMostUniform = 1 - 0x1p-24F;

// The smallest positive T. No sample is smaller, because callers divide by them.
template <class T>
inline constexpr float kLeastSample = std::is_same_v<T, Float16>    ? 0x1p-24F
                                      : std::is_same_v<T, BFloat16> ? 0x1p-133F
                                                                    : 0x1p-149F;

template <class T>
FOOTHILL_HOST_DEVICE T ExponentialSample(uint32_t word, float scale) {
  const float uniform = static_cast<float>(word) * kUniformStep + kLeastUniform;
  const float logarithm = uniform >= kMostUniform ? kMostUniform - 1 : logf(uniform);
  return Convert<T>(fmaxf(scale * logarithm, kLeastSample<T>));
}

}  // namespace foothill
