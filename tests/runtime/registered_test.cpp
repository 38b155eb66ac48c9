// Host memory that the program registers.
#include <aclnnop/aclnn_range.h>

#include "harness.h"

namespace foothill::test {
namespace {

class Registered : public WithStream {
 protected:
  static constexpr size_t kPage = 4096;
  struct alignas(kPage) Pages {
    int64_t words[2 * kPage / sizeof(int64_t)];
  };

  aclError Download(size_t word, size_t bytes) const {
    return aclrtMemcpyAsync(words_ + word, bytes, device_.data(), bytes, ACL_MEMCPY_DEVICE_TO_HOST, stream());
  }

  std::unique_ptr<Pages> pages_ = std::make_unique<Pages>();
  int64_t* words_ = pages_->words;
  DeviceInts device_{{7, 8}};
};

TEST_F(Registered, ItCountsAsPageLockedAsFarAsItGoes) {
  EXPECT_OK(aclrtHostRegisterV2(words_, 24, ACL_HOST_REG_PINNED));
  Gate gate(stream());
  EXPECT_OK(Download(1, 16));
  EXPECT_EQ(words_[1], 0);
  gate.ExpectBlocks([&] { EXPECT_OK(Download(2, 16)); });
  EXPECT_EQ(Ints(words_, words_ + 4), (Ints{0, 7, 7, 8}));

  EXPECT_OK(aclrtHostUnregister(words_));
  Gate second(stream());
  second.ExpectBlocks([&] { EXPECT_OK(Download(0, 8)); });
}

TEST_F(Registered, UnregisteringWaitsOnlyForWorkThatNamesIt) {
  EXPECT_OK(aclrtHostRegisterV2(words_, kPage, ACL_HOST_REG_PINNED));
  Gate gate(stream());
  EXPECT_OK(Download(0, 16));
  gate.ExpectBlocks([&] { EXPECT_OK(aclrtHostUnregister(words_)); });
  EXPECT_EQ(words_[1], 8);

  if (!BackEndIsCpu()) return;  // CUDA waits for every stream.
  EXPECT_OK(aclrtHostRegisterV2(words_, kPage, ACL_HOST_REG_PINNED));
  const Gate unrelated(stream());
  EXPECT_OK(aclrtHostUnregister(words_));
}

TEST_F(Registered, OperatorsMayUseMappedMemory) {
  const HostMemory pinned = NewHostMemory(40);
  for (void* memory : {static_cast<void*>(words_), pinned.get()}) {
    void* mapped = nullptr;
    void* inside = nullptr;
    EXPECT_OK(aclrtHostRegister(memory, 40, ACL_HOST_REGISTER_MAPPED, &mapped));
    EXPECT_OK(aclrtHostGetDevicePointer(static_cast<char*>(memory) + 8, &inside, 0));
    EXPECT_EQ(inside, static_cast<char*>(mapped) + 8);
    Plan plan;
    EXPECT_OK(aclnnRangeGetWorkspaceSize(IntScalar(1).get(), IntScalar(4).get(), IntScalar(1).get(),
                                         IntTensor(inside, 4).get(), &plan.workspace_size, &plan.executor));
    EXPECT_OK(aclnnRange(nullptr, 0, plan.executor, stream()));
    EXPECT_OK(aclrtSynchronizeStream(stream()));
    EXPECT_EQ(static_cast<int64_t*>(memory)[4], 4);
    EXPECT_OK(aclrtHostUnregister(memory));
  }
}

TEST_F(Registered, BadRequestsAreRefused) {
  constexpr aclError kInvalid = ACL_ERROR_RT_PARAM_INVALID;
  void* mapped = nullptr;
  EXPECT_REFUSED(aclrtHostRegisterV2(nullptr, kPage, 0), ACL_ERROR_INVALID_PARAM);
  EXPECT_REFUSED(aclrtHostRegisterV2(words_, 0, 0), ACL_ERROR_INVALID_PARAM);
  EXPECT_REFUSED(aclrtHostRegisterV2(words_, kPage, 1), ACL_ERROR_INVALID_PARAM);
  EXPECT_REFUSED(aclrtHostRegisterV2(words_ + 8, kPage, 0), kInvalid);
  EXPECT_REFUSED(aclrtHostRegisterV2(words_, UINT64_MAX, 0), kInvalid);
  EXPECT_REFUSED(aclrtHostRegisterV2(NewDeviceMemory(4 * kMiB).get(), kPage, 0), kInvalid);
  EXPECT_REFUSED(aclrtHostRegisterV2(NewHostMemory(8).get(), 9, 0), kInvalid);
  EXPECT_REFUSED(aclrtHostUnregister(words_), kInvalid);

  EXPECT_OK(aclrtHostRegisterV2(words_, kPage + 1, ACL_HOST_REG_PINNED));
  EXPECT_REFUSED(aclrtHostRegisterV2(words_ + kPage / 8, 8, 0), kInvalid);
  EXPECT_REFUSED(aclrtHostGetDevicePointer(words_, &mapped, 0), kInvalid);
  EXPECT_REFUSED(aclrtHostUnregister(words_ + 1), kInvalid);
  EXPECT_REFUSED(aclrtFreeHost(words_), kInvalid);
  EXPECT_OK(aclrtHostUnregister(words_));

  void* pinned = NewHostMemory(8).release();
  EXPECT_OK(aclrtHostRegisterV2(pinned, 8, ACL_HOST_REG_MAPPED));
  EXPECT_OK(aclrtFreeHost(pinned));
  EXPECT_REFUSED(aclrtHostGetDevicePointer(pinned, &mapped, 0), kInvalid);
}

}  // namespace
}  // namespace foothill::test
