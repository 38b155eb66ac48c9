// What torch_npu asks of the runtime as it starts.
#include "harness.h"

extern "C" aclError aclmdlSetDump(const char* path);
extern "C" uint64_t MsprofSysCycleTime();

namespace foothill::test {
namespace {

using Options = WithStream;

TEST_F(Options, TheProcessHasADeterminismOfItsOwn) {
  int64_t value = -1;
  EXPECT_OK(aclrtSetSysParamOpt(ACL_OPT_DETERMINISTIC, 1));
  OnNewThread([&] { EXPECT_OK(aclrtGetSysParamOpt(ACL_OPT_DETERMINISTIC, &value)); });
  EXPECT_EQ(value, 1);
  EXPECT_OK(aclrtCtxGetSysParamOpt(ACL_OPT_DETERMINISTIC, &value));
  EXPECT_EQ(value, 0);
  EXPECT_OK(aclrtSetSysParamOpt(ACL_OPT_DETERMINISTIC, 0));
  EXPECT_REFUSED(aclrtSetSysParamOpt(ACL_OPT_STRONG_CONSISTENCY, 1), ACL_ERROR_INVALID_PARAM);
  EXPECT_REFUSED(aclrtGetSysParamOpt(ACL_OPT_DETERMINISTIC, nullptr), ACL_ERROR_INVALID_PARAM);
}

TEST_F(Options, OverflowCannotSaturate) {
  EXPECT_OK(aclrtSetDeviceSatMode(ACL_RT_OVERFLOW_MODE_INFNAN));
  EXPECT_REFUSED(aclrtSetDeviceSatMode(ACL_RT_OVERFLOW_MODE_SATURATION), ACL_ERROR_INVALID_PARAM);
}

TEST_F(Options, Capabilities) {
  int64_t value = 0;
  EXPECT_OK(aclGetDeviceCapability(0, ACL_DEVICE_INFO_VECTOR_CORE_NUM, &value));
  EXPECT_EQ(value, 40);
  EXPECT_REFUSED(aclGetDeviceCapability(0, ACL_DEVICE_INFO_UNDEFINED, &value), ACL_ERROR_INVALID_PARAM);
  EXPECT_REFUSED(aclGetDeviceCapability(5000, ACL_DEVICE_INFO_L2_SIZE, &value),
                 ACL_ERROR_RT_INVALID_DEVICEID);
}

TEST_F(Options, AlignedAllocation) {
  void* address = nullptr;
  EXPECT_OK(aclrtMallocAlign32(&address, 100, ACL_MEM_MALLOC_HUGE_FIRST));
  EXPECT_EQ(reinterpret_cast<uintptr_t>(address) % 32, 0);
  EXPECT_OK(aclrtFree(address));
}

TEST(Unsupported, FunctionsFailAndSaySo) {
  EXPECT_EQ(aclmdlSetDump("dump.json"), ACL_ERROR_FEATURE_UNSUPPORTED);
  EXPECT_TRUE(Mentions(TakeMessage(), {"aclmdlSetDump", "does not support"}));
  EXPECT_EQ(MsprofSysCycleTime(), 0);
  EXPECT_TRUE(Mentions(TakeMessage(), {"MsprofSysCycleTime"}));
}

TEST(ProgramLog, IsPrintedOnlyIfAskedFor) {
  const auto log = [] {
    for (const char* path : {"at::native::slow", "acl_op::old"})
      aclAppLog(ACL_WARNING, "", "", 1,
                "aclnnNew or aclnnNewGetWorkspaceSize not in libopapi.so. Will call %s", path);
    aclAppLog(ACL_WARNING, "", "", 1, "Will call acl_op::");
  };
  InChildProcess({}, log);
  InChildProcess({"FOOTHILL_LOG=1"}, log, [](const std::string& text) {
    EXPECT_TRUE(Mentions(text, {"level 2", "at::native::slow"}));
  });
  InChildProcess({"FOOTHILL_NAME_MISSING_OPERATORS=1"}, log, [](const std::string& text) {
    EXPECT_TRUE(text.starts_with("foothill: the program needs aclnnNew, which"));
    EXPECT_EQ(text.find('\n'), text.size() - 1);
  });
}

}  // namespace
}  // namespace foothill::test
