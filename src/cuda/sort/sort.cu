// The sorts that CUB does. sort.h has everything round them.
#include <cub/block/block_radix_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/warp/warp_exchange.cuh>
#include <cub/warp/warp_merge_sort.cuh>

#include "cuda/device/gpu.cuh"
#include "cuda/sort/row_radix_sort.cuh"
#include "cuda/sort/sort.h"

namespace foothill::cuda {
namespace {

struct Less {
  template <class Key>
  __device__ bool operator()(Key a, Key b) const {
    return a < b;
  }
};

// A stable sort of each row of a block, from the blocked arrangement to the striped one. All the block's
// threads call it.
template <class Shape, class Key>
__device__ void SortInBlock(Key (&keys)[Shape::kItems], uint16_t (&positions)[Shape::kItems], int key_bits) {
  if constexpr (Shape::kThreads <= kWarpThreads) {
    using Sort = cub::WarpMergeSort<Key, Shape::kItems, Shape::kThreads, uint16_t>;
    using Exchange = cub::WarpExchange<uint16_t, Shape::kItems, Shape::kThreads>;
    __shared__ typename Sort::TempStorage sort_storage[Shape::kRowsPerBlock];
    __shared__ typename Exchange::TempStorage exchange_storage[Shape::kRowsPerBlock];
    const unsigned row = threadIdx.x / Shape::kThreads;
    Sort(sort_storage[row]).StableSort(keys, positions, Less());
    Exchange(exchange_storage[row]).BlockedToStriped(positions, positions);
  } else {
    using Sort = cub::BlockRadixSort<Key, Shape::kThreads, Shape::kItems, uint16_t>;
    __shared__ typename Sort::TempStorage storage;
    Sort(storage).SortBlockedToStriped(keys, positions, 0, key_bits);
  }
}

// The largest would spill, unless it asks for only one block at a time.
template <class Shape, class Key>
__global__ void __launch_bounds__(Shape::kBlockThreads, std::is_same_v<Shape, LargestShortSort> ? 1 : 0)
    SortShort(const FaultGate gate, const __grid_constant__ SortRows<Key> rows) {
  if (gate.Closed()) return;
  const int thread = threadIdx.x % Shape::kThreads;
  for (int64_t first = int64_t{blockIdx.x} * Shape::kRowsPerBlock; first < rows.count();
       first += int64_t{gridDim.x} * Shape::kRowsPerBlock) {
    // Threads past the last row sort it again, to reach every barrier, but store nothing.
    const int64_t row = first + threadIdx.x / Shape::kThreads;
    const Offsets<3> start = rows.Start(row < rows.count() ? row : rows.count() - 1);
    Key keys[Shape::kItems];
    uint16_t positions[Shape::kItems];
    Shape::Load(rows, start, thread, keys, positions);
    SortInBlock<Shape>(keys, positions, rows.key_bits());
    Shape::Fetch(rows, start, keys, positions);
    __syncthreads();
    if (row < rows.count()) Shape::Store(rows, start, thread, keys, positions);
  }
}

class CubSorter : public Gpu {
 public:
  using Gpu::Gpu;

  // The most elements in a batch of long rows: enough to fill a card, at 2 to 3 GiB of workspace.
  static constexpr int64_t kBatchElements = int64_t{1} << 27;
  // With a block for each, so many long rows fill a card.
  static constexpr int64_t kLeastRowsForBlocks = 128;

  template <class Key>
  void SortShortRows(const SortRows<Key>& rows) const {
    VisitShortSortShape(rows.length(), [&](auto shape) {
      using Shape = decltype(shape);
      LaunchKernel<SortShort<Shape, Key>>({Shape::Blocks(rows.count()), Shape::kBlockThreads},
                                          resources().earlier_steps, rows);
    });
  }

  // `pairs` has room for two rows for each of the blocks.
  void SortRowsInBlocks(const SortRows<uint32_t>& rows, int64_t blocks, KeyAndPlace* pairs) const {
    const auto launch = [&]<class Word>(Word /*zero*/) {
      LaunchKernel<SortEachRow<Word>>({blocks, RowRadixSort<Word>::kThreads}, resources().earlier_steps, rows,
                                      pairs);
    };
    rows.key_bits() == 32   ? launch(uint32_t{})
    : rows.key_bits() == 16 ? launch(uint16_t{})
                            : launch(uint8_t{});
  }

  // A stable sort by the low `bits` of each key.
  template <class Key>
  void SortPairs(PairBuffers<Key>& pairs, int64_t count, int bits, std::span<std::byte> temporary) const {
    size_t bytes = temporary.size();
    RadixSort(pairs, count, bits, temporary.data(), bytes, stream());
  }

  template <class Key>
  static int64_t PairSortBytes(int64_t count) {
    PairBuffers<Key> none = {};
    size_t bytes = 0;
    RadixSort(none, count, 8 * sizeof(Key), nullptr, bytes, nullptr);
    return static_cast<int64_t>(bytes);
  }

  // CUB has one kernel for a single tile, and others for more.
  template <class Key>
  static void Preload() {
    constexpr int64_t kManyTiles = 1 << 16;
    const auto layout = LongSortLayout<Key>::template For<CubSorter>(1, kManyTiles);
    const CubSorter sorter({cudaStreamPerThread, {}, nullptr});
    Frame frame;
    Check(cudaMalloc(&frame.scratch, layout.bytes), "cudaMalloc");
    const std::unique_ptr<std::byte, void (*)(void*)> owner(frame.scratch,
                                                            [](void* memory) { Discard(cudaFree(memory)); });
    sorter.SetBytes(frame.scratch, 0, layout.bytes);
    for (const int64_t count : {int64_t{2}, kManyTiles}) {
      PairBuffers<Key> pairs = layout.template Buffers<Key>(frame);
      sorter.SortPairs(pairs, count, 8, std::span(frame.Scratch(layout.temporary), layout.temporary_bytes));
    }
    Check(cudaStreamSynchronize(sorter.stream()), "cudaStreamSynchronize");
  }

 private:
  // With no temporary storage, it only sets `bytes`.
  template <class Key>
  static void RadixSort(PairBuffers<Key>& pairs, int64_t count, int bits, void* temporary, size_t& bytes,
                        cudaStream_t stream) {
    cub::DoubleBuffer<Key> keys(pairs.keys[0], pairs.keys[1]);
    cub::DoubleBuffer<uint32_t> places(pairs.places[0], pairs.places[1]);
    keys.selector = pairs.current_keys;
    places.selector = pairs.current_places;
    Check(cub::DeviceRadixSort::SortPairs(temporary, bytes, keys, places, static_cast<uint32_t>(count), 0,
                                          bits, stream),
          "CUB's radix sort");
    pairs.current_keys = keys.selector;
    pairs.current_places = places.selector;
  }
};

}  // namespace

void PreloadRadixSorts() {
  CubSorter::Preload<uint32_t>();
  CubSorter::Preload<uint64_t>();
}

FOOTHILL_CUDA_KERNEL(SortKernel, CubSorter)

}  // namespace foothill::cuda
