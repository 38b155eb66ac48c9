// Reservations, physical memory and mappings.
#include "harness.h"

namespace foothill::test {
namespace {

class VirtualMemory : public WithStream {
 protected:
  void SetUp() override {
    if (!BackEndIsCpu()) GTEST_SKIP() << "for the CPU back end";
  }
};

char* At(const Reservation& reservation, size_t offset) {
  return static_cast<char*>(reservation.get()) + offset;
}

std::string Read(const void* address, size_t bytes) {
  std::string text(bytes, ' ');
  EXPECT_OK(aclrtMemcpy(text.data(), bytes, address, bytes, ACL_MEMCPY_DEFAULT));
  return text;
}

size_t FreeBytes() {
  size_t free = 0;
  size_t total = 0;
  EXPECT_OK(aclrtGetMemInfo(ACL_HBM_MEM, &free, &total));
  return free;
}

TEST(Granularity, NeedsNoContext) {
  OnNewThread([] {
    aclrtPhysicalMemProp properties = MemoryOfDevice();
    size_t granularity = 0;
    const aclError status =
        aclrtMemGetAllocationGranularity(&properties, ACL_RT_MEM_ALLOC_GRANULARITY_RECOMMENDED, &granularity);
    EXPECT_EQ(status, BackEndIsCpu() ? ACL_SUCCESS : ACL_ERROR_RT_FEATURE_NOT_SUPPORT);
    EXPECT_EQ(granularity, BackEndIsCpu() ? kGranule : 0);
    EXPECT_REFUSED(
        aclrtMemGetAllocationGranularity(&properties, ACL_RT_MEM_ALLOC_GRANULARITY_UNDEF, &granularity),
        ACL_ERROR_INVALID_PARAM);
    properties.location.id = 99;
    EXPECT_REFUSED(
        aclrtMemGetAllocationGranularity(&properties, ACL_RT_MEM_ALLOC_GRANULARITY_MINIMUM, &granularity),
        ACL_ERROR_RT_INVALID_DEVICEID);
  });
}

TEST_F(VirtualMemory, APoolGrowsWhileItsStreamRunsAndWorkSpansItsMappings) {
  const Reservation pool = Reserve(3 * kGranule + 12345);
  const Mapping first = Map(pool, 0);
  Gate gate(stream());
  EXPECT_OK(aclrtMemsetAsync(pool.get(), kGranule, 'a', kGranule, stream()));
  const Mapping second = Map(pool, 1);
  EXPECT_OK(aclrtMemsetAsync(At(pool, kGranule - 2), 4, 'b', 4, stream()));
  ExpectHeld(stream());
  gate.Open();
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(Read(At(pool, kGranule - 4), 6), "aabbbb");
}

TEST_F(VirtualMemory, AHandleKeepsItsBytesFromOneMappingToTheNext) {
  const Reservation pool = Reserve(4 * kGranule);
  const PhysicalMemory one = NewPhysicalMemory();
  const PhysicalMemory other = NewPhysicalMemory();
  EXPECT_OK(aclrtMemset(Map(pool, 0, one).get(), kGranule, '1', kGranule));
  EXPECT_OK(aclrtMemset(Map(pool, 0, other).get(), kGranule, '2', kGranule));
  const Mapping low = Map(pool, 2, other);
  const Mapping high = Map(pool, 3, one);
  EXPECT_EQ(Read(At(pool, 3 * kGranule - 2), 4), "2211");
}

TEST_F(VirtualMemory, ZerosAreKeptToo) {
  const Reservation pool = Reserve(kGranule);
  const PhysicalMemory memory = NewPhysicalMemory();
  for (const char byte : {'x', '\0'}) {
    EXPECT_OK(aclrtMemset(Map(pool, 0, memory).get(), kGranule, byte, kGranule));
    EXPECT_EQ(Read(Map(pool, 0, memory).get(), 3), std::string(3, byte));
  }
}

TEST_F(VirtualMemory, AHandleCountsUntilItIsBothFreedAndUnmapped) {
  InChildProcess({"FOOTHILL_MEMORY_MB=5"}, [] {
    const Reservation pool = Reserve(1024 * kMiB);
    EXPECT_EQ(FreeBytes(), 5 * kMiB);
    Mapping mapping = Map(pool, 7);
    EXPECT_EQ(FreeBytes(), 3 * kMiB);
    const aclrtPhysicalMemProp properties = MemoryOfDevice();
    aclrtDrvMemHandle handle = nullptr;
    EXPECT_REFUSED(aclrtMallocPhysical(&handle, 2 * kGranule, &properties, 0),
                   ACL_ERROR_RT_MEMORY_ALLOCATION);
    mapping.reset();
    EXPECT_EQ(FreeBytes(), 5 * kMiB);
  });
}

TEST_F(VirtualMemory, UnmappingWaitsOnlyForWorkThatNamesTheMapping) {
  const Reservation pool = Reserve(2 * kGranule);
  Mapping used = Map(pool, 0);
  Mapping unused = Map(pool, 1);
  Gate gate(stream());
  EXPECT_OK(aclrtMemsetAsync(used.get(), kGranule, 1, kGranule, stream()));
  unused.reset();
  gate.ExpectBlocks([&] { used.reset(); });
}

TEST_F(VirtualMemory, AnAddressCanBeAskedFor) {
  void* wanted = Reserve(kGranule).release();
  EXPECT_OK(aclrtReleaseMemAddress(wanted));
  void* start = nullptr;
  EXPECT_OK(aclrtReserveMemAddress(&start, kGranule, 0, wanted, 0));
  const Reservation again(start);
  EXPECT_EQ(start, wanted);
  EXPECT_REFUSED(aclrtReserveMemAddress(&start, kGranule, 0, wanted, 0), ACL_ERROR_RT_MEMORY_ALLOCATION);
}

TEST_F(VirtualMemory, MistakesAreRefused) {
  constexpr aclError kInvalid = ACL_ERROR_RT_PARAM_INVALID;
  const Reservation pool = Reserve(2 * kGranule);
  const PhysicalMemory mapped = NewPhysicalMemory();
  const PhysicalMemory spare = NewPhysicalMemory();
  const Mapping mapping = Map(pool, 0, mapped);
  aclrtPhysicalMemProp properties = MemoryOfDevice();
  void* result = nullptr;
  EXPECT_REFUSED(aclrtMallocPhysical(&result, kMiB, &properties, 0), kInvalid);
  properties.location.type = ACL_MEM_LOCATION_TYPE_HOST;
  EXPECT_REFUSED(aclrtMallocPhysical(&result, kGranule, &properties, 0), ACL_ERROR_RT_FEATURE_NOT_SUPPORT);
  EXPECT_REFUSED(aclrtReserveMemAddress(&result, 0, 0, nullptr, 0), ACL_ERROR_INVALID_PARAM);
  EXPECT_REFUSED(aclrtReserveMemAddress(&result, kGranule, 64, nullptr, 0), ACL_ERROR_INVALID_PARAM);
  EXPECT_REFUSED(aclrtReserveMemAddress(&result, SIZE_MAX, 0, nullptr, 0), ACL_ERROR_RT_MEMORY_ALLOCATION);

  EXPECT_REFUSED(aclrtMapMem(pool.get(), kGranule, 0, spare.get(), 0), kInvalid);
  EXPECT_REFUSED(aclrtMapMem(At(pool, 2 * kGranule), kGranule, 0, spare.get(), 0), kInvalid);
  EXPECT_REFUSED(aclrtMapMem(At(pool, kGranule + 4096), kGranule, 0, spare.get(), 0), kInvalid);
  EXPECT_REFUSED(aclrtMapMem(At(pool, kGranule), kMiB, 0, spare.get(), 0), kInvalid);
  EXPECT_REFUSED(aclrtMapMem(At(pool, kGranule), kGranule, 0, mapped.get(), 0),
                 ACL_ERROR_RT_FEATURE_NOT_SUPPORT);
  void* freed = NewPhysicalMemory().release();
  EXPECT_OK(aclrtFreePhysical(freed));
  EXPECT_REFUSED(aclrtMapMem(At(pool, kGranule), kGranule, 0, freed, 0), ACL_ERROR_RT_INVALID_HANDLE);
  EXPECT_REFUSED(aclrtFreePhysical(freed), ACL_ERROR_RT_INVALID_HANDLE);

  EXPECT_REFUSED(aclrtUnmapMem(At(pool, 64)), kInvalid);
  EXPECT_REFUSED(aclrtFree(pool.get()), kInvalid);
  EXPECT_REFUSED(aclrtReleaseMemAddress(pool.get()), kInvalid);
  EXPECT_REFUSED(aclrtReleaseMemAddress(At(pool, kGranule)), kInvalid);
}

TEST_F(VirtualMemory, AReservationHoldsOneDevicesMemory) {
  InChildProcess({"FOOTHILL_DEVICES=2"}, [] {
    const Reservation pool = Reserve(2 * kGranule);
    const Mapping first = Map(pool, 0);
    const aclrtPhysicalMemProp properties = MemoryOfDevice(1);
    aclrtDrvMemHandle handle = nullptr;
    EXPECT_OK(aclrtMallocPhysical(&handle, kGranule, &properties, 0));
    EXPECT_REFUSED(aclrtMapMem(At(pool, kGranule), kGranule, 0, PhysicalMemory(handle).get(), 0),
                   ACL_ERROR_RT_PARAM_INVALID);
  });
}

}  // namespace
}  // namespace foothill::test
