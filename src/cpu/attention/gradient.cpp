// The weights are made again, a pair of blocks at a time. A task has one key head, with all the queries that
// use it, so no two threads add to one gradient.
#include <cmath>

#include "core/arena.h"
#include "cpu/attention/scores.h"
#include "cpu/device/thread_pool.h"
#include "cpu/kernels.h"
#include "cpu/matmul/tile.h"

namespace foothill::cpu {
namespace {

using namespace attention;

struct Geometry {
  explicit Geometry(const AttentionGradientKernel& kernel)
      : tasks(kernel.batch * kernel.key_heads),
        rows(std::min(kernel.queries, kMostRows)),
        pitch(RoundUp(std::min(kernel.keys, kMostKeys), RunningSoftmax::kGrain)),
        nanoseconds(static_cast<double>(kernel.batch * kernel.heads) *
                    (500 + ProductNanoseconds(static_cast<double>(kernel.queries),
                                              5 * static_cast<double>(kernel.features) + 40,
                                              static_cast<double>(kernel.keys), 2))),
        workers(static_cast<int>(std::min<int64_t>(WorkersFor(nanoseconds), tasks))) {
    Arena own;
    const int64_t longest = std::max(rows, pitch);
    own.Reserve(Tile{longest, std::max({kernel.features, kernel.value_features, longest}), 1}.ScratchBytes(),
                1);
    weights = own.Reserve<float>(rows * pitch);
    slopes = own.Reserve<float>(rows * pitch);
    worker_bytes = own.size();
  }

  int64_t tasks;
  int64_t rows;
  int64_t pitch;
  double nanoseconds;
  int workers;

  // Places in a worker's scratch.
  int64_t weights = 0;
  int64_t slopes = 0;
  int64_t worker_bytes = 0;
};

class Differentiator {
 public:
  Differentiator(const AttentionGradientKernel& kernel, const Geometry& geometry, const Frame& frame,
                 int worker)
      : kernel_(kernel),
        frame_(frame),
        scratch_(frame.Scratch(worker * geometry.worker_bytes)),
        weights_{reinterpret_cast<float*>(scratch_ + geometry.weights), geometry.pitch},
        slopes_{reinterpret_cast<float*>(scratch_ + geometry.slopes), geometry.pitch} {}

  // For `rows` queries from `query` on.
  void AddBlock(Row query, int64_t rows, Keys keys) const {
    const Row key = {query.batch, query.head / (kernel_.heads / kernel_.key_heads), keys.first};
    const Matrix queries = MatrixFrom(frame_, kernel_.query, query);
    const Matrix key_rows = MatrixFrom(frame_, kernel_.key, key);
    const Matrix gradient = MatrixFrom(frame_, kernel_.gradient, query);
    const int64_t features = kernel_.features;
    Tile{rows, features, keys.count}.Multiply(queries, {key_rows.Transposed()}, weights_, /*adds=*/false,
                                              scratch_);
    Tile{rows, kernel_.value_features, keys.count}.Multiply(
        gradient, {MatrixFrom(frame_, kernel_.value, key).Transposed()}, slopes_, /*adds=*/false, scratch_);
    for (int64_t i = 0; i < rows; ++i)
      FinishRow({query.batch, query.head, query.position + i}, keys, weights_.Row(i), slopes_.Row(i));
    Accumulate({keys.count, rows, kernel_.value_features}, weights_.AsMatrix().Transposed(), gradient,
               kernel_.value_gradient, key);
    Accumulate({keys.count, rows, features}, slopes_.AsMatrix().Transposed(), queries, kernel_.key_gradient,
               key);
    Accumulate({rows, keys.count, features}, slopes_.AsMatrix(), key_rows, kernel_.query_gradient, query);
  }

 private:
  // Turns dot products into weights, and the weights' gradients into those of the dot products.
  void FinishRow(Row query, Keys keys, float* weights, float* slopes) const {
    const Matrix statistics = MatrixFrom(frame_, kernel_.statistics, query);
    const float peak = *statistics.First<float>();
    const float sum = *statistics.From(0, 1).First<float>();
    const float mean_slope = *statistics.From(0, 2).First<float>();
    alignas(64) float shifts[kMostKeys] = {};
    Hide(kernel_, frame_, query, keys, shifts);
    RunningSoftmax softmax = {.peak = peak};
    softmax.Add(weights, shifts, keys.count, kernel_.scale, nullptr, 0);
    // A score may have been rounded otherwise this time, and so have raised the peak.
    const float factor = sum == 0 ? 0 : std::exp(softmax.peak - peak) / sum;
    Drop(kernel_, frame_, query, keys, slopes);
    for (int64_t i = 0; i < keys.count; ++i) {
      weights[i] *= factor;
      slopes[i] = weights[i] * (slopes[i] - mean_slope) * kernel_.scale;
    }
    Drop(kernel_, frame_, query, keys, weights);
  }

  void Accumulate(Tile tile, const Matrix& a, const Matrix& b, const AttentionInputs::Operand& total,
                  Row first) const {
    const Matrix rows = MatrixFrom(frame_, total, first);
    tile.Multiply(a, {b}, {rows.First<float>(), rows.row_stride}, /*adds=*/true, scratch_);
  }

  const AttentionGradientKernel& kernel_;
  const Frame& frame_;
  std::byte* scratch_;
  FloatRows weights_;
  FloatRows slopes_;
};

}  // namespace

Needs NeedsOf(const AttentionGradientKernel& kernel) {
  const Geometry geometry(kernel);
  return {geometry.workers * geometry.worker_bytes, geometry.nanoseconds};
}

void Run(const AttentionGradientKernel& kernel, const Frame& frame) {
  const Geometry geometry(kernel);
  const int64_t group = kernel.heads / kernel.key_heads;
  ParallelFor(geometry.tasks, geometry.workers, [&](int64_t task, int worker) {
    const Differentiator differentiator(kernel, geometry, frame, worker);
    for (int64_t member = 0; member < group; ++member) {
      for (int64_t position = 0; position < kernel.queries; position += kMostRows) {
        const Row query = {task / kernel.key_heads, task % kernel.key_heads * group + member, position};
        const int64_t rows = std::min(kMostRows, kernel.queries - position);
        const int64_t end = std::min(kernel.keys, position + rows - 1 + kernel.band_end);
        for (int64_t first = std::max<int64_t>(position + kernel.band_begin, 0); first < end;
             first += kMostKeys)
          differentiator.AddBlock(query, rows, {first, std::min(kMostKeys, end - first)});
      }
    }
  });
}

}  // namespace foothill::cpu
