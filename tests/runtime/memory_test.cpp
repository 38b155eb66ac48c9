// Allocation, copies and fills.
#include <algorithm>
#include <limits>

#include "harness.h"

namespace foothill::test {
namespace {

using Memory = WithStream;
using Copies = WithStream;

constexpr size_t kWord = sizeof(int64_t);
constexpr size_t kMaxSize = std::numeric_limits<size_t>::max();

Ints Contents(const HostMemory& memory, size_t count) {
  const auto* words = static_cast<const int64_t*>(memory.get());
  return {words, words + count};
}

TEST_F(Memory, EveryPolicyGivesAnAlignedBlockThatIsUsableToItsEnd) {
  for (const aclrtMemMallocPolicy policy :
       {ACL_MEM_MALLOC_HUGE_FIRST, ACL_MEM_MALLOC_HUGE_ONLY, ACL_MEM_MALLOC_NORMAL_ONLY,
        ACL_MEM_MALLOC_HUGE_FIRST_P2P, ACL_MEM_MALLOC_HUGE_ONLY_P2P, ACL_MEM_MALLOC_NORMAL_ONLY_P2P,
        ACL_MEM_MALLOC_HUGE1G_ONLY, ACL_MEM_TYPE_HIGH_BAND_WIDTH, static_cast<aclrtMemMallocPolicy>(0x102),
        static_cast<aclrtMemMallocPolicy>(99)}) {
    for (const size_t size : {1U, 63U, 4097U, (4U << 20) + 1}) {
      void* block = nullptr;
      EXPECT_OK(aclrtMalloc(&block, size, policy));
      EXPECT_EQ(reinterpret_cast<uintptr_t>(block) % 128, 0U);
      EXPECT_OK(aclrtMemset(block, size, 'x', size));
      char last = 0;
      EXPECT_OK(aclrtMemcpy(&last, 1, static_cast<char*>(block) + size - 1, 1, ACL_MEMCPY_DEVICE_TO_HOST));
      EXPECT_EQ(last, 'x');
      EXPECT_OK(aclrtFree(block));
    }
  }
}

TEST_F(Memory, BadRequestsAreRefused) {
  void* block = nullptr;
  EXPECT_REFUSED(aclrtMalloc(&block, 0, ACL_MEM_MALLOC_HUGE_FIRST), ACL_ERROR_INVALID_PARAM);
  EXPECT_REFUSED(aclrtMallocHost(&block, 0), ACL_ERROR_INVALID_PARAM);
  // The last two wrap round to a small size if they are rounded up carelessly.
  for (const size_t size : {size_t{1} << 60, kMaxSize - 4096, kMaxSize}) {
    EXPECT_REFUSED(aclrtMalloc(&block, size, ACL_MEM_MALLOC_HUGE_FIRST), ACL_ERROR_RT_MEMORY_ALLOCATION);
    EXPECT_REFUSED(aclrtMallocHost(&block, size), ACL_ERROR_RT_MEMORY_ALLOCATION);
  }
  EXPECT_EQ(block, nullptr);
  EXPECT_NE(NewDeviceMemory(8), nullptr);
}

TEST_F(Memory, OnlyALiveBlockOfTheRightKindCanBeFreed) {
  constexpr aclError kForeign = ACL_ERROR_RT_PARAM_INVALID;
  void* device = NewDeviceMemory(256).release();
  void* host = NewHostMemory(256).release();
  int local = 0;
  EXPECT_REFUSED(aclrtFree(&local), kForeign);
  EXPECT_REFUSED(aclrtFreeHost(&local), kForeign);
  EXPECT_REFUSED(aclrtFree(host), kForeign);
  EXPECT_REFUSED(aclrtFreeHost(device), kForeign);
  EXPECT_REFUSED(aclrtFree(static_cast<char*>(device) + 64), kForeign);
  EXPECT_REFUSED(aclrtFreeHost(static_cast<char*>(host) + 64), kForeign);

  const Gate gate(stream());  // A block that is waiting to be released is no longer live either.
  EXPECT_OK(aclrtFree(device));
  EXPECT_OK(aclrtFreeHost(host));
  EXPECT_REFUSED(aclrtFree(device), kForeign);
  EXPECT_REFUSED(aclrtFreeHost(host), kForeign);
}

TEST_F(Memory, EveryAttributeHasAFreeAndATotalSize) {
  const DeviceMemory block = NewDeviceMemory(1 << 20);
  size_t available = 0;
  size_t total = 0;
  for (int attribute = ACL_DDR_MEM; attribute <= ACL_MEM_P2P_HUGE1G; ++attribute) {
    available = total = 0;
    EXPECT_OK(aclrtGetMemInfo(static_cast<aclrtMemAttr>(attribute), &available, &total));
    EXPECT_GT(available, 0U);
    EXPECT_LT(available, total);
  }
  EXPECT_REFUSED(aclrtGetMemInfo(static_cast<aclrtMemAttr>(18), &available, &total), ACL_ERROR_INVALID_PARAM);
}

TEST_F(Memory, ABlockFreedWhileInUseIsKeptUntilItsWorkIsDone) {
  for (const size_t count : {size_t{4}, size_t{1} << 19}) {
    const size_t bytes = count * kWord;
    const DeviceInts result{Ints(count)};
    auto device = std::make_unique<DeviceInts>(Ints(count));
    HostMemory host = NewHostMemory(bytes);

    Gate gate(stream());
    LaunchRange(1, *device, stream());
    EXPECT_OK(aclrtMemcpyAsync(host.get(), bytes, device->data(), bytes, ACL_MEMCPY_DEFAULT, stream()));
    EXPECT_OK(aclrtMemcpyAsync(result.data(), bytes, host.get(), bytes, ACL_MEMCPY_DEFAULT, stream()));
    device.reset();
    host.reset();
    // Another stream finishing is no reason to release them, and a new block must not take their place.
    EXPECT_OK(aclrtSynchronizeStream(nullptr));
    const DeviceInts newer(Ints(count, -1));
    gate.Open();

    EXPECT_OK(aclrtSynchronizeStream(stream()));
    EXPECT_TRUE(result.Read() == Iota(1, count));
    EXPECT_TRUE(newer.Read() == Ints(count, -1));
  }
}

TEST_F(Copies, DirectionFollowsThePointersWhateverTheKind) {
  for (const aclrtMemcpyKind kind :
       {ACL_MEMCPY_HOST_TO_HOST, ACL_MEMCPY_HOST_TO_DEVICE, ACL_MEMCPY_DEVICE_TO_HOST,
        ACL_MEMCPY_DEVICE_TO_DEVICE, ACL_MEMCPY_DEFAULT, static_cast<aclrtMemcpyKind>(7)}) {
    const Ints source = Iota(1, 3);
    const DeviceInts first(Ints(3));
    const DeviceInts second(Ints(3));
    const HostMemory pinned = NewHostMemory(3 * kWord);
    Ints result(4, -1);
    EXPECT_OK(aclrtMemcpy(first.data(), 3 * kWord, source.data(), 3 * kWord, kind));
    EXPECT_OK(aclrtMemcpyAsync(second.data(), 3 * kWord, first.data(), 3 * kWord, kind, stream()));
    EXPECT_OK(aclrtMemcpyAsync(pinned.get(), 3 * kWord, second.data(), 3 * kWord, kind, stream()));
    EXPECT_OK(aclrtSynchronizeStream(stream()));
    EXPECT_OK(aclrtMemcpy(result.data(), 4 * kWord, pinned.get(), 3 * kWord, kind));
    EXPECT_EQ(result, (Ints{1, 2, 3, -1}));
  }
}

TEST_F(Copies, LargeOnesAtOddAddressesAreExact) {
  constexpr size_t kBytes = (5 << 20) + 13;
  std::vector<uint8_t> source(kBytes);
  for (size_t i = 0; i < kBytes; ++i) source[i] = static_cast<uint8_t>(i % 251);
  const DeviceMemory memory = NewDeviceMemory(kBytes + 2);
  auto* device = static_cast<uint8_t*>(memory.get());
  EXPECT_OK(aclrtMemset(device, kBytes + 2, 0xff, kBytes + 2));
  EXPECT_OK(aclrtMemcpy(device + 1, kBytes, source.data(), kBytes, ACL_MEMCPY_HOST_TO_DEVICE));

  std::vector<uint8_t> result(kBytes + 2);
  EXPECT_OK(
      aclrtMemcpyAsync(result.data(), kBytes + 2, device, kBytes + 2, ACL_MEMCPY_DEVICE_TO_HOST, stream()));
  EXPECT_TRUE(std::equal(source.begin(), source.end(), result.begin() + 1));
  EXPECT_EQ(result.front(), 0xff);
  EXPECT_EQ(result.back(), 0xff);
}

TEST_F(Copies, AFillUsesTheValuesLowByte) {
  const DeviceInts memory(Ints(3));
  EXPECT_OK(aclrtMemset(memory.at(0), memory.bytes(), 0x7701, kWord));
  EXPECT_OK(aclrtMemsetAsync(memory.at(2), kWord, -1, kWord, stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(memory.Read(), (Ints{0x0101010101010101, 0, -1}));
}

TEST_F(Copies, ZeroBytesSucceedEvenWithNullPointers) {
  const DeviceInts memory({5, 6});
  for (void* target : {memory.data(), static_cast<void*>(nullptr)}) {
    const void* source = target != nullptr ? memory.at(1) : nullptr;
    EXPECT_OK(aclrtMemcpy(target, 0, source, 0, ACL_MEMCPY_DEFAULT));
    EXPECT_OK(aclrtMemcpyAsync(target, 0, source, 0, ACL_MEMCPY_DEFAULT, stream()));
    EXPECT_OK(aclrtMemcpy2d(target, 8, source, 8, 0, 1, ACL_MEMCPY_DEFAULT));
    EXPECT_OK(aclrtMemcpy2dAsync(target, 8, source, 8, 8, 0, ACL_MEMCPY_DEFAULT, stream()));
    EXPECT_OK(aclrtMemset(target, 0, 1, 0));
    EXPECT_OK(aclrtMemsetAsync(target, 0, 1, 0, stream()));
  }
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(memory.Read(), (Ints{5, 6}));
}

TEST_F(Copies, OneThatDoesNotFitIsRefusedAndWritesNothing) {
  constexpr aclError kInvalid = ACL_ERROR_RT_PARAM_INVALID;
  const Ints source(4, 9);
  const DeviceInts target(Ints(4));
  EXPECT_REFUSED(aclrtMemcpy(target.data(), 8, source.data(), 9, ACL_MEMCPY_DEFAULT), kInvalid);
  EXPECT_REFUSED(aclrtMemcpyAsync(target.data(), 8, source.data(), 9, ACL_MEMCPY_DEFAULT, stream()),
                 kInvalid);
  EXPECT_REFUSED(aclrtMemset(target.data(), 8, 1, 9), kInvalid);
  EXPECT_REFUSED(aclrtMemsetAsync(target.data(), 8, 1, 9, stream()), kInvalid);
  for (const auto& [to, from] : {std::pair<size_t, size_t>{7, 8}, {8, 7}}) {
    EXPECT_REFUSED(aclrtMemcpy2d(target.data(), to, source.data(), from, 8, 2, ACL_MEMCPY_DEFAULT), kInvalid);
    EXPECT_REFUSED(
        aclrtMemcpy2dAsync(target.data(), to, source.data(), from, 8, 2, ACL_MEMCPY_DEFAULT, stream()),
        kInvalid);
  }
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(target.Read(), Ints(4));
}

TEST_F(Copies, TwoDimensionalOnesSkipThePadding) {
  const Ints source = {1, 2, 0, 0, 3, 4, 0, 0, 5, 6};
  const DeviceInts device(Ints(8, -1));
  EXPECT_OK(aclrtMemcpy2d(device.data(), 3 * kWord, source.data(), 4 * kWord, 2 * kWord, 3,
                          ACL_MEMCPY_HOST_TO_DEVICE));
  EXPECT_EQ(device.Read(), (Ints{1, 2, -1, 3, 4, -1, 5, 6}));

  Ints packed(6);
  Gate gate(stream());
  gate.ExpectBlocks([&] {
    EXPECT_OK(aclrtMemcpy2dAsync(packed.data(), 2 * kWord, device.data(), 3 * kWord, 2 * kWord, 3,
                                 ACL_MEMCPY_DEVICE_TO_HOST, stream()));
  });
  EXPECT_EQ(packed, Iota(1, 6));
}

TEST_F(Copies, OverlappingRowsAreAllReadFirst) {
  const DeviceInts memory(Ints(40));
  const Ints before = Iota(1, 40);
  for (const size_t to : {0, 3, 9}) {
    for (const size_t from : {0, 4, 9}) {
      for (const auto& [to_pitch, from_pitch] :
           {std::pair<size_t, size_t>{2, 2}, {4, 2}, {2, 4}, {5, 3}, {3, 5}}) {
        Ints expected = before;
        for (size_t row = 0; row < 6; ++row)
          std::copy_n(&before[from + row * from_pitch], 2, &expected[to + row * to_pitch]);
        EXPECT_OK(
            aclrtMemcpy(memory.data(), memory.bytes(), before.data(), memory.bytes(), ACL_MEMCPY_DEFAULT));
        EXPECT_OK(aclrtMemcpy2d(memory.at(to), to_pitch * kWord, memory.at(from), from_pitch * kWord,
                                2 * kWord, 6, ACL_MEMCPY_DEFAULT));
        EXPECT_EQ(memory.Read(), expected)
            << to << " by " << to_pitch << " from " << from << " by " << from_pitch;
      }
    }
  }
}

class Batches : public WithStream {
 protected:
  aclError Copy(bool in_order) {
    if (!in_order) return aclrtMemcpyBatch(to_, room_, from_, sizes_, 3, attributes_, starts_, 2, &failed_);
    return aclrtMemcpyBatchAsync(to_, room_, from_, sizes_, 3, attributes_, starts_, 2, &failed_, stream());
  }

  DeviceInts source_{{1, 2, 3}};
  DeviceInts target_{Ints(3)};
  int64_t on_host_ = 0;
  void* to_[3] = {target_.at(2), &on_host_, target_.at(0)};
  size_t room_[3] = {8, 8, 16};
  void* from_[3] = {source_.at(0), source_.at(1), source_.at(1)};
  size_t sizes_[3] = {8, 8, 16};
  aclrtMemcpyBatchAttr attributes_[2] = {};
  size_t starts_[2] = {0, 1};
  size_t failed_ = 9;
};

TEST_F(Batches, OneWaitsForNoStream) {
  const Gate gate(stream());
  EXPECT_OK(Copy(/*in_order=*/false));
  EXPECT_EQ(failed_, SIZE_MAX);
  EXPECT_EQ(target_.Read(), (Ints{2, 3, 1}));
  EXPECT_EQ(on_host_, 2);
}

TEST_F(Batches, AnAsyncOneKeepsOrderAndWaitsOnlyForOrdinaryMemory) {
  const Increment bad(source_, {3});
  Gate gate(stream());
  bad.Launch(stream());
  gate.ExpectBlocks([&] { EXPECT_REFUSED(Copy(/*in_order=*/true), ACL_ERROR_RT_AICPU_EXCEPTION); });
  EXPECT_EQ(on_host_, 2);
  EXPECT_EQ(failed_, SIZE_MAX);

  sizes_[1] = 0;
  Gate second(stream());
  LaunchRange(5, source_, stream());
  EXPECT_OK(Copy(/*in_order=*/true));
  second.Open();
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(target_.Read(), (Ints{6, 7, 5}));
}

TEST_F(Batches, ABadCopyIsNamedAndNoneIsMade) {
  for (const bool in_order : {false, true}) {
    room_[2] = 15;
    starts_[1] = 1;
    EXPECT_REFUSED(Copy(in_order), ACL_ERROR_RT_PARAM_INVALID);
    EXPECT_EQ(failed_, 2U);
    for (const size_t start : {0, 3}) {
      starts_[1] = start;
      EXPECT_REFUSED(Copy(in_order), ACL_ERROR_INVALID_PARAM);
      EXPECT_EQ(failed_, SIZE_MAX);
    }
  }
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(target_.Read(), Ints(3));
}

TEST_F(Copies, SynchronousOnesWaitForNoStream) {
  const DeviceInts memory(Ints(3));
  const Ints source = {7};
  const Gate gate(stream());
  const Gate default_gate(nullptr);
  EXPECT_OK(aclrtMemset(memory.at(0), kWord, 0xff, kWord));
  EXPECT_OK(aclrtMemcpy(memory.at(1), kWord, source.data(), kWord, ACL_MEMCPY_HOST_TO_DEVICE));
  EXPECT_OK(aclrtMemcpy2d(memory.at(2), kWord, memory.at(1), kWord, kWord, 1, ACL_MEMCPY_DEVICE_TO_DEVICE));
  EXPECT_EQ(memory.Read(), (Ints{-1, 7, 7}));
  EXPECT_FALSE(StreamIsIdle(stream()));
  EXPECT_FALSE(StreamIsIdle(nullptr));
}

TEST_F(Copies, AsyncOnesWithPinnedMemoryReturnAtOnce) {
  const DeviceInts device(Ints(2));
  const HostMemory pinned = NewHostMemory(4 * kWord);
  auto* words = static_cast<int64_t*>(pinned.get());
  std::fill_n(words, 4, 0);

  // Addresses inside a pinned block are pinned too.
  Gate gate(stream());
  EXPECT_OK(aclrtMemsetAsync(device.at(0), kWord, 0xff, kWord, stream()));
  EXPECT_OK(aclrtMemcpyAsync(device.at(1), kWord, words + 1, kWord, ACL_MEMCPY_HOST_TO_DEVICE, stream()));
  EXPECT_OK(aclrtMemcpy2dAsync(words + 2, kWord, device.data(), kWord, kWord, 2, ACL_MEMCPY_DEVICE_TO_HOST,
                               stream()));
  EXPECT_OK(aclrtMemsetAsync(words, kWord, 0xff, kWord, stream()));
  EXPECT_EQ(device.Read(), Ints(2));
  EXPECT_EQ(Contents(pinned, 4), Ints(4));
  words[1] = 5;  // The source is read when the copy runs.
  gate.Open();

  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(Contents(pinned, 4), (Ints{-1, 5, -1, 5}));
}

TEST_F(Copies, AsyncOnesWithOrdinaryMemoryKeepOrderAndReturnWhenDone) {
  const DeviceInts device(Ints(3));
  Ints host(3);
  const auto after_a_held_range = [&](const std::function<aclError()>& call) {
    Gate gate(stream());
    LaunchRange(1, device, stream());
    gate.ExpectBlocks([&] { EXPECT_OK(call()); });
  };

  after_a_held_range([&] {
    return aclrtMemcpyAsync(host.data(), 3 * kWord, device.data(), 3 * kWord, ACL_MEMCPY_DEFAULT, stream());
  });
  EXPECT_EQ(host, Iota(1, 3));

  after_a_held_range(
      [&] { return aclrtMemcpyAsync(device.data(), kWord, &host[2], kWord, ACL_MEMCPY_DEFAULT, stream()); });
  EXPECT_EQ(device.Read(), (Ints{3, 2, 3}));

  after_a_held_range([&] { return aclrtMemsetAsync(host.data(), 3 * kWord, 0, 2 * kWord, stream()); });
  EXPECT_EQ(host, (Ints{0, 0, 3}));
}

}  // namespace
}  // namespace foothill::test
