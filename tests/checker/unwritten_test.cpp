// Reads of device memory that nothing has written.
#include <aclnnop/aclnn_neg.h>

#include <cmath>

#include "checked.h"

namespace foothill::test {
namespace {

// Negates every `stride`th of 8 integers, in place.
void Negate(void* data, int64_t stride = 1) {
  const int64_t count = 8 / stride;
  const Tensor view(aclCreateTensor(&count, 1, ACL_INT64, &stride, 0, ACL_FORMAT_ND, nullptr, 0, data));
  EXPECT_OK(RUN_AND_WAIT(aclnnInplaceNeg, view.get()));
}

TEST(CheckerOnUnwritten, AnOperandOfWhichNothingWasWritten) {
  ExpectOneError("trip", {"unwritten memory", "aclnnInplaceNeg reads selfRef, none of which", "64 bytes at"},
                 [] { Negate(NewDeviceMemory(64).get()); });
  ExpectOneError("only the elements between", {"none of which"}, [] {
    const DeviceMemory memory = NewDeviceMemory(64);
    EXPECT_OK(WriteRange(memory.get(), 4, 2, 1, nullptr));
    Negate(memory.get(), 2);
  });
  ExpectClean("the gaps need no writing", [] {
    const DeviceMemory memory = NewDeviceMemory(64);
    EXPECT_OK(WriteRange(memory.get(), 4, 2, 0, nullptr));
    Negate(memory.get(), 2);
  });
}

TEST(CheckerOnUnwritten, APartMayBePadding) {
  const auto after_setting = [](size_t bytes) {
    return [bytes] {
      const DeviceMemory memory = NewDeviceMemory(64);
      EXPECT_OK(aclrtMemset(memory.get(), 64, 0, 32));
      EXPECT_OK(aclrtMemsetAsync(static_cast<char*>(memory.get()) + 32, 32, 0, bytes - 32, nullptr));
      Negate(memory.get());
    };
  };
  ExpectOneWarning("trip", {"warning: unwritten memory", "only a part"}, after_setting(63));
  ExpectClean("near miss", after_setting(64));
}

TEST(CheckerOnUnwritten, FreshMemoryHoldsNaN) {
  for (const size_t count : {1, 1'000'000}) {
    ExpectOneError(std::to_string(count), {"aclrtMemcpy reads src"}, [count] {
      const size_t bytes = count * sizeof(float);
      Floats host(count);
      EXPECT_OK(
          aclrtMemcpy(host.data(), bytes, NewDeviceMemory(bytes).get(), bytes, ACL_MEMCPY_DEVICE_TO_HOST));
      EXPECT_TRUE(std::isnan(host.front()) && std::isnan(host.back()));
    });
  }
}

TEST(CheckerOnUnwritten, AWorkspaceHoldsNothingAfterwards) {
  ExpectOneError("trip", {"unwritten memory"}, [] {
    const SortJob job(SortJob::kLarge, 1);
    job.Launch(nullptr);
    Negate(job.workspace());
  });
}

TEST(CheckerOnUnwritten, PhysicalMemoryKeepsItsBytesBetweenMappings) {
  const auto maps_again = [](bool the_same) {
    return [the_same] {
      const Reservation reservation = Reserve(kGranule);
      const PhysicalMemory memory = NewPhysicalMemory();
      EXPECT_OK(aclrtMemset(Map(reservation, 0, memory).get(), 64, 0, 64));
      Negate((the_same ? Map(reservation, 0, memory) : Map(reservation, 0)).get());
    };
  };
  ExpectOneError("trip", {"unwritten memory"}, maps_again(false));
  ExpectClean("near miss", maps_again(true));
}

}  // namespace
}  // namespace foothill::test
