// For each image and group, a product of the weights with the windows, which are gathered a few channels at a
// time and never exist whole.
#include "core/arena.h"
#include "cpu/kernels.h"
#include "cpu/matmul/output_tiles.h"
#include "cpu/windows/taps.h"

namespace foothill::cpu {
namespace {

constexpr int kChannels = 1;
constexpr int kDepth = 2;
constexpr int kHeight = 3;
constexpr int kWidth = 4;

// The gathered windows stay in the second-level cache.
constexpr int64_t kGatheredTerms = 256;
constexpr int64_t kGatheredFloats = 64 << 10;

class Convolution {
 public:
  explicit Convolution(const ConvolutionKernel& kernel)
      : kernel_(kernel),
        taps_(kernel.windows[0].taps * kernel.windows[1].taps * kernel.windows[2].taps),
        channels_(kernel.input.shape[kChannels] / kernel.groups),
        channels_at_once_(
            CeilDiv(channels_, CeilDiv(channels_, std::max<int64_t>(kGatheredTerms / taps_, 1)))),
        products_(kernel.out.shape[0] * kernel.groups),
        whole_{kernel.out.shape[kChannels] / kernel.groups, channels_at_once_ * taps_,
               kernel.out.shape.With(0, 1).With(kChannels, 1).Count()},
        tiles_(products_, whole_, Nanoseconds(),
               std::max<int64_t>(kGatheredFloats / std::max(whole_.terms, whole_.rows), 16)) {
    const Tile& largest = tiles_.largest();
    Arena scratch;
    scratch.Reserve(largest.ScratchBytes(), 1);
    gathered_ = scratch.Reserve(largest.terms, largest.columns * int64_t{sizeof(float)});
    sums_ = scratch.Reserve<float>(largest.rows * largest.columns);
    bytes_for_each_worker_ = scratch.size();
  }

  Needs needs() const {
    Arena all;
    all.Reserve(tiles_.workers(), bytes_for_each_worker_);
    return {all.size(), Nanoseconds()};
  }

  void Run(const Frame& frame) const {
    tiles_.ForEach([&](const OutputTiles::Place& place, int worker) {
      RunTile(frame, place, frame.Scratch(worker * bytes_for_each_worker_));
    });
  }

 private:
  // Neighbouring windows along the width, which are neighbouring columns of a tile.
  struct Line {
    int64_t column;
    int64_t depth;
    int64_t height;
    WindowSpan across;
  };

  double Nanoseconds() const {
    return static_cast<double>(products_) * ProductNanoseconds(static_cast<double>(whole_.rows) + 12,
                                                               static_cast<double>(channels_ * taps_),
                                                               static_cast<double>(whole_.columns), 0);
  }

  template <class Visit>
  void ForEachLine(const OutputTiles::Place& place, const Visit& visit) const {
    const Shape& shape = kernel_.out.shape;
    for (int64_t column = 0; column < place.tile.columns;) {
      const int64_t line = (place.column + column) / shape[kWidth];
      const int64_t first = place.column + column - line * shape[kWidth];
      const int64_t count = std::min(shape[kWidth] - first, place.tile.columns - column);
      visit(Line{column, line / shape[kHeight], line % shape[kHeight], {first, first + count}});
      column += count;
    }
  }

  // A row for each channel from `channel` on, along the width from this place.
  static Matrix Channels(const Frame& frame, const View& view, int64_t image, int64_t channel, int64_t depth,
                         int64_t height, int64_t width) {
    const PerAxis& strides = view.strides;
    const int64_t origin = image * strides[0] + channel * strides[kChannels] + depth * strides[kDepth] +
                           height * strides[kHeight] + width * strides[kWidth];
    return {frame.Data(view), view.dtype, origin, strides[kChannels], strides[kWidth]};
  }

  // A row of `to` for each tap of each channel. The padding is left as it is.
  void Gather(const Frame& frame, const Line& line, int64_t image, int64_t channel, int64_t channels,
              FloatRows to) const {
    const auto& [deep, down, across] = kernel_.windows;
    const Shape& shape = kernel_.input.shape;
    for (int64_t i = 0; i < deep.taps; ++i) {
      const int64_t depth = deep.Position(line.depth, i);
      for (int64_t j = 0; j < down.taps && 0 <= depth && depth < shape[kDepth]; ++j) {
        const int64_t height = down.Position(line.height, j);
        for (int64_t k = 0; k < across.taps && 0 <= height && height < shape[kHeight]; ++k) {
          const WindowSpan inside = WhereTapIsInside(across, k, shape[kWidth], line.across);
          if (inside.count() == 0) continue;
          Matrix from =
              Channels(frame, kernel_.input, image, channel, depth, height, across.Position(inside.begin, k));
          if (inside.count() > 1) from.column_stride *= across.stride;
          float* first =
              to.Row((i * down.taps + j) * across.taps + k) + line.column + inside.begin - line.across.begin;
          ReadFloats(from, channels, inside.count(), {first, taps_ * to.pitch});
        }
      }
    }
  }

  void RunTile(const Frame& frame, const OutputTiles::Place& place, std::byte* scratch) const {
    const int64_t image = place.product / kernel_.groups;
    const int64_t group = place.product % kernel_.groups;
    const int64_t first_out = group * whole_.rows + place.row;
    Tile tile = place.tile;
    // Strides choose the product's route, so a narrow tile keeps the pitch of the others.
    const FloatRows gathered = {reinterpret_cast<float*>(scratch + gathered_), tiles_.largest().columns};
    const FloatRows sums = {reinterpret_cast<float*>(scratch + sums_), tile.columns};
    // Every channel has its padding in the same places.
    std::fill_n(gathered.first, tile.terms * gathered.pitch, 0);
    for (int64_t channel = 0; channel < channels_; channel += channels_at_once_) {
      const int64_t channels = std::min(channels_at_once_, channels_ - channel);
      ForEachLine(place, [&](const Line& line) {
        Gather(frame, line, image, group * channels_ + channel, channels, gathered);
      });
      tile.terms = channels * taps_;
      tile.Multiply(Matrix::Of(frame, kernel_.weight, 2).From(first_out, channel * taps_),
                    {gathered.AsMatrix()}, sums, /*adds=*/channel > 0, scratch);
    }
    if (const auto& bias = kernel_.bias)
      AddFloats(Matrix{frame.Data(*bias), bias->dtype, 0, bias->strides[0], 0}.From(first_out, 0), tile.rows,
                tile.columns, sums);
    ForEachLine(place, [&](const Line& line) {
      WriteFloats(sums.From(0, line.column), tile.rows, line.across.count(),
                  Channels(frame, kernel_.out, image, first_out, line.depth, line.height, line.across.begin));
    });
  }

  const ConvolutionKernel& kernel_;
  int64_t taps_;
  int64_t channels_;  // Of a group's input.
  int64_t channels_at_once_;
  int64_t products_;
  Tile whole_;  // Its terms are those that are gathered at once.
  OutputTiles tiles_;
  int64_t gathered_ = 0;  // Places in a worker's scratch.
  int64_t sums_ = 0;
  int64_t bytes_for_each_worker_ = 0;
};

}  // namespace

Needs NeedsOf(const ConvolutionKernel& kernel) { return Convolution(kernel).needs(); }
void Run(const ConvolutionKernel& kernel, const Frame& frame) { Convolution(kernel).Run(frame); }

}  // namespace foothill::cpu
