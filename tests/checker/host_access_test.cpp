// The program's own loads and stores: of device memory, and of the ends of copies that it has not waited for.
#include <sys/mman.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstring>

#include "checked.h"

namespace foothill::test {
namespace {

// The program's handler was there first, so it gets the signal after the report.
std::string ReportOfCrash(const std::string& name, const std::function<void()>& body) {
  std::string report;
  const auto crash = [&] {
    std::signal(SIGSEGV, [](int) { _exit(EXIT_SUCCESS); });
    const DeviceScope device;
    body();
    ADD_FAILURE() << "it did not crash";
  };
  InChildProcess({"FOOTHILL_CHECK=1", "CHECKED_CASE=" + name}, crash,
                 [&](const std::string& printed) { report = printed; });
  return report;
}

void ExpectCrash(const std::string& name, std::initializer_list<std::string_view> words,
                 const std::function<void()>& body) {
  const std::string report = ReportOfCrash(name, body);
  if (IsChild()) return;
  EXPECT_TRUE(Mentions(report, {"error: host touches device memory", "fix:"})) << name;
  EXPECT_TRUE(Mentions(report, words)) << name;
}

std::string Line(int number) { return "host_access_test.cpp:" + std::to_string(number) + " "; }

volatile char& ByteAt(void* memory, size_t offset) { return static_cast<volatile char*>(memory)[offset]; }

TEST(CheckerOnDeviceMemory, TheHostCannotTouchIt) {
  ExpectCrash("read", {"byte 19 of device memory", "20 bytes at 0x", Line(__LINE__ + 2), Line(__LINE__ + 3)},
              [] {
                const DeviceMemory memory = NewDeviceMemory(20);
                EXPECT_EQ(+ByteAt(memory.get(), 19), 0);
              });
  ExpectCrash("write", {"byte 3000000 of"}, [] { ByteAt(NewDeviceMemory(4 * kMiB).get(), 3'000'000) = 1; });
  ExpectCrash("memcpy", {"from aclrtMalloc", Line(__LINE__ + 2)}, [] {
    const std::string text(1000, 'x');
    std::memcpy(NewDeviceMemory(1000).get(), text.data(), text.size());
  });
  ExpectCrash("freed", {"freed device memory", "earlier: aclrtFree"}, [] {
    void* memory = NewDeviceMemory(8).release();
    EXPECT_OK(aclrtFree(memory));
    ByteAt(memory, 0) = 1;
  });
  ExpectCrash("mapped", {"from aclrtReserveMemAddress"},
              [] { ByteAt(Map(Reserve(kGranule), 0).get(), 0) = 1; });
}

TEST(CheckerOnDeviceMemory, AnyOtherCrashIsNotTheCheckers) {
  const auto touch_a_closed_page = [] {
    ByteAt(mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 0) = 1;
  };
  EXPECT_EQ(ReportOfCrash("near miss", touch_a_closed_page), "");
}

TEST(CheckerOnDeviceMemory, WithoutTheCheckerItIsAddressable) {
  InChildProcess({"FOOTHILL_CHECK=0"}, [] {
    const DeviceScope device;
    EXPECT_EQ(+ByteAt(DeviceInts({7}).data(), 0), 7);
  });
}

// A copy of `count` floats, to or from the middle of a page-locked buffer.
class PendingCopy {
 public:
  static constexpr size_t kFirst = 3;

  explicit PendingCopy(size_t count) : count_(count) {
    std::fill_n(host_, count + 2 * kFirst, 1);
    const Floats twos(count, 2);
    EXPECT_OK(aclrtMemcpy(device_.get(), bytes(), twos.data(), bytes(), ACL_MEMCPY_HOST_TO_DEVICE));
  }
  ~PendingCopy() { Wait(); }

  void Download() const {
    EXPECT_OK(aclrtMemcpyAsync(host_ + kFirst, bytes(), device_.get(), bytes(), ACL_MEMCPY_DEVICE_TO_HOST,
                               stream()));
  }
  void Upload() const {
    EXPECT_OK(aclrtMemcpyAsync(device_.get(), bytes(), host_ + kFirst, bytes(), ACL_MEMCPY_HOST_TO_DEVICE,
                               stream()));
  }
  void Wait() const { EXPECT_OK(aclrtSynchronizeStream(stream())); }

  aclrtStream stream() const { return stream_.get(); }
  // From the copy's first. Those a little outside it exist too.
  volatile float& operator[](int64_t place) const { return host_[kFirst + place]; }

 private:
  size_t bytes() const { return count_ * sizeof(float); }

  size_t count_;
  DeviceMemory device_ = NewDeviceMemory(bytes());
  HostMemory pinned_ = NewHostMemory(bytes() + 2 * kFirst * sizeof(float));
  float* host_ = static_cast<float*>(pinned_.get());
  Stream stream_ = NewStream();
};

class CheckerOnPendingCopy : public testing::TestWithParam<int64_t> {
 protected:
  static auto With(const std::function<void(const PendingCopy&)>& body) {
    return [body] { body(PendingCopy(GetParam())); };
  }
  static int64_t Middle() { return GetParam() / 2; }
};
INSTANTIATE_TEST_SUITE_P(Checker, CheckerOnPendingCopy, testing::Values(1, 5, 300'000));

TEST_P(CheckerOnPendingCopy, ADownloadIsWaitedForBeforeItIsUsed) {
  ExpectOneError("read",
                 {"missing synchronize", "may still be writing", "aclrtMemcpyAsync(", Line(__LINE__ + 2)},
                 With([](const PendingCopy& copy) {
                   copy.Download();
                   [[maybe_unused]] const float early = copy[Middle()];
                 }));
  ExpectOneError("write", {"missing synchronize"}, With([](const PendingCopy& copy) {
                   copy.Download();
                   copy[0] = 5;
                 }));
  ExpectOneError("another stream was waited for", {"missing synchronize"}, With([](const PendingCopy& copy) {
                   copy.Download();
                   EXPECT_OK(aclrtSynchronizeStream(nullptr));
                   [[maybe_unused]] const float early = copy[Middle()];
                 }));
  ExpectClean(
      "the floats beside it, and then a wait", With([](const PendingCopy& copy) {
        copy.Download();
        copy[-1] = copy[GetParam()] + 6;
        copy.Wait();
        EXPECT_EQ(Floats({copy[-1], copy[0], copy[GetParam() - 1], copy[GetParam()]}), Floats({7, 2, 2, 1}));
      }));
}

// Only x86-64 lets a page be opened for one instruction. Elsewhere, and at a long copy's ends, there is no
// report.
TEST_P(CheckerOnPendingCopy, AnEarlyReadIsReportedOrGivesWrongData) {
  const std::string report = Checked("trip", With([](const PendingCopy& copy) {
                                       copy.Download();
                                       copy[-1] = 7;
                                       if (copy[GetParam() - 1] == 2)
                                         std::fputs("foothill: it read the new value\n", stderr);
                                     }));
  EXPECT_TRUE(Mentions(report, {"summary: 1 error"}) || !Mentions(report, {"new value"})) << report;
#if defined(__x86_64__)
  EXPECT_EQ(Mentions(report, {"summary: 1 error"}), GetParam() <= 5) << report;
#endif
}

TEST_P(CheckerOnPendingCopy, AnUploadIsWaitedForBeforeItIsChanged) {
  for (const int64_t place : {int64_t{0}, Middle(), GetParam() - 1}) {
    ExpectOneError(std::to_string(place),
                   {"missing synchronize", "may still be reading", "aclrtMemcpyAsync("},
                   With([place](const PendingCopy& copy) {
                     copy.Upload();
                     copy[place] = 5;
                   }));
  }
  ExpectClean("it may be read, and the floats beside it written", With([](const PendingCopy& copy) {
                copy.Upload();
                copy[-1] = copy[Middle()];
                copy[GetParam()] = 3;
                copy.Wait();
                copy[Middle()] = 5;
              }));
}

TEST_P(CheckerOnPendingCopy, AStreamMayUseItInOrder) {
  ExpectClean("down and up", With([](const PendingCopy& copy) {
                copy.Download();
                copy.Upload();
                copy.Download();
                copy.Wait();
                EXPECT_EQ(+copy[Middle()], 2);
              }));
  ExpectClean("a host function between", With([](const PendingCopy& copy) {
                copy.Download();
                const auto triple = [](void* number) { *static_cast<float*>(number) *= 3; };
                {
                  const Gate gate(copy.stream());
                  EXPECT_OK(aclrtLaunchHostFunc(copy.stream(), triple, const_cast<float*>(&copy[Middle()])));
                  copy.Upload();
                }
                copy.Wait();
                copy[Middle()] = 0;
                copy.Download();
                copy.Wait();
                EXPECT_EQ(+copy[Middle()], 6);
              }));
}

TEST_P(CheckerOnPendingCopy, AProgramMayHaveItsOwnHandler) {
  ExpectClean("clean", With([](const PendingCopy& copy) {
                std::signal(SIGSEGV, [](int) { _exit(EXIT_FAILURE); });
                copy.Download();
                copy[-1] = 7;
                EXPECT_NE(+copy[Middle()], 2);
                copy.Wait();
                EXPECT_EQ(+copy[Middle()], 2);
              }));
}

TEST(CheckerOnPinnedMemory, FreshAndFreedMemoryHoldNaN) {
  ExpectClean("clean", [] {
    HostMemory pinned = NewHostMemory(sizeof(float));
    auto* number = static_cast<volatile float*>(pinned.get());
    EXPECT_TRUE(std::isnan(*number));
    *number = 1;
    pinned.reset();
    EXPECT_TRUE(std::isnan(*number));
  });
}

}  // namespace
}  // namespace foothill::test
