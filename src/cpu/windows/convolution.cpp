// For each group, a product of the weights with the windows of all the images. Those are gathered a panel at
// a time, and never exist whole.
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

// A tile's sums stay in the second-level cache.
constexpr int64_t kMostSums = 64 << 10;

class Convolution {
 public:
  explicit Convolution(const ConvolutionKernel& kernel)
      : kernel_(kernel),
        taps_(kernel.windows[0].taps * kernel.windows[1].taps * kernel.windows[2].taps),
        channels_(kernel.input.shape[kChannels] / kernel.groups),
        whole_{kernel.out.shape[kChannels] / kernel.groups, channels_ * taps_,
               kernel.out.shape.With(kChannels, 1).Count()},
        tiles_(kernel.groups, whole_, Nanoseconds(),
               std::clamp<int64_t>(kMostSums / whole_.rows, 256, 1024)) {
    const Tile& largest = tiles_.largest();
    Arena scratch;
    scratch.Reserve(largest.ScratchBytes(), 1);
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
    int64_t image;
    int64_t depth;
    int64_t height;
    WindowSpan across;
  };

  double Nanoseconds() const {
    return static_cast<double>(kernel_.groups) * ProductNanoseconds(static_cast<double>(whole_.rows) + 12,
                                                                    static_cast<double>(whole_.terms),
                                                                    static_cast<double>(whole_.columns), 0);
  }

  // Covers `columns` columns of the product, from this one on.
  template <class Visit>
  void ForEachLine(int64_t first_column, int64_t columns, const Visit& visit) const {
    const Shape& shape = kernel_.out.shape;
    for (int64_t column = 0; column < columns;) {
      const int64_t line = (first_column + column) / shape[kWidth];
      const int64_t first = first_column + column - line * shape[kWidth];
      const int64_t count = std::min(shape[kWidth] - first, columns - column);
      const int64_t plane = line / shape[kHeight];
      visit(Line{column,
                 plane / shape[kDepth],
                 plane % shape[kDepth],
                 line % shape[kHeight],
                 {first, first + count}});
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

  // A row of `to` for each of some terms, which count the taps of all the input's channels. A tap is read for
  // all its channels at once.
  void Gather(const Frame& frame, const Line& line, int64_t first_term, int64_t terms, FloatRows to) const {
    const auto& [deep, down, across] = kernel_.windows;
    const Shape& shape = kernel_.input.shape;
    const int64_t whole_channels = terms / taps_;
    const int64_t taps_with_more = terms % taps_;
    int64_t channel = first_term / taps_;
    int64_t i = first_term % taps_ / (down.taps * across.taps);
    int64_t j = first_term / across.taps % down.taps;
    int64_t k = first_term % across.taps;
    for (int64_t term = 0; term < std::min(terms, taps_); ++term) {
      const int64_t depth = deep.Position(line.depth, i);
      const int64_t height = down.Position(line.height, j);
      const bool is_inside = 0 <= depth && depth < shape[kDepth] && 0 <= height && height < shape[kHeight];
      const WindowSpan inside =
          is_inside ? WhereTapIsInside(across, k, shape[kWidth], line.across) : WindowSpan{};
      if (inside.count() > 0) {
        Matrix from = Channels(frame, kernel_.input, line.image, channel, depth, height,
                               across.Position(inside.begin, k));
        if (inside.count() > 1) from.column_stride *= across.stride;
        float* first = to.Row(term) + line.column + inside.begin - line.across.begin;
        ReadFloats(from, whole_channels + (term < taps_with_more ? 1 : 0), inside.count(),
                   {first, taps_ * to.pitch});
      }
      if (Wraps(k, across) && Wraps(j, down) && Wraps(i, deep)) ++channel;
    }
  }

  // Moves on to the next tap along an axis, and says whether that is the first again.
  static bool Wraps(int64_t& tap, const Window& window) {
    tap = tap + 1 < window.taps ? tap + 1 : 0;
    return tap == 0;
  }

  void RunTile(const Frame& frame, const OutputTiles::Place& place, std::byte* scratch) const {
    const Tile& tile = place.tile;
    const int64_t group = place.product;
    const int64_t first_out = group * whole_.rows + place.row;
    const FloatRows sums = {reinterpret_cast<float*>(scratch + sums_), tile.columns};
    const auto gather = [&](int64_t first_term, int64_t terms, int64_t column, int64_t columns,
                            FloatRows to) {
      std::fill_n(to.first, terms * to.pitch, 0);  // For the padding.
      ForEachLine(place.column + column, columns, [&](const Line& line) {
        Gather(frame, line, group * whole_.terms + first_term, terms, to);
      });
    };
    tile.Multiply(Matrix::Of(frame, kernel_.weight, 2).From(first_out, 0), std::cref(gather), sums, scratch);
    if (const auto& bias = kernel_.bias)
      AddFloats(Matrix{frame.Data(*bias), bias->dtype, 0, bias->strides[0], 0}.From(first_out, 0), tile.rows,
                tile.columns, sums);
    ForEachLine(place.column, tile.columns, [&](const Line& line) {
      WriteFloats(
          sums.From(0, line.column), tile.rows, line.across.count(),
          Channels(frame, kernel_.out, line.image, first_out, line.depth, line.height, line.across.begin));
    });
  }

  const ConvolutionKernel& kernel_;
  int64_t taps_;
  int64_t channels_;  // Of a group's input.
  Tile whole_;
  OutputTiles tiles_;
  int64_t sums_ = 0;  // In a worker's scratch.
  int64_t bytes_for_each_worker_ = 0;
};

}  // namespace

Needs NeedsOf(const ConvolutionKernel& kernel) { return Convolution(kernel).needs(); }
void Run(const ConvolutionKernel& kernel, const Frame& frame) { Convolution(kernel).Run(frame); }

}  // namespace foothill::cpu
