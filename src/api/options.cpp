// Entry points for a device's options and capabilities.
#include <atomic>

#include "acl/acl.h"
#include "api/arguments.h"
#include "runtime/stream.h"

using namespace foothill;

namespace {

constinit std::atomic<int64_t> process_determinism = 0;

int64_t Determinism(const aclSysParamOpt& opt, int64_t value) {
  RequireEnum(opt, ACL_OPT_DETERMINISTIC, "opt");
  if (value < 0 || value > 3) Fail(ACL_ERROR_INVALID_PARAM, "value is {}; expected 0 to 3", value);
  return value;
}

}  // namespace

aclError aclrtCtxSetSysParamOpt(aclSysParamOpt opt, int64_t value) {
  return Guard(__func__, [&] { SetDeterminism(Determinism(opt, value)); });
}

aclError aclrtCtxGetSysParamOpt(aclSysParamOpt opt, int64_t* value) {
  return Guard(__func__, [&] {
    Given(value, "value");
    RequireEnum(opt, ACL_OPT_DETERMINISTIC, "opt");
    *value = CurrentContext().determinism;
  });
}

aclError aclrtSetSysParamOpt(aclSysParamOpt opt, int64_t value) {
  return Guard(__func__, [&] { process_determinism = Determinism(opt, value); });
}

aclError aclrtGetSysParamOpt(aclSysParamOpt opt, int64_t* value) {
  return Guard(__func__, [&] {
    Given(value, "value");
    RequireEnum(opt, ACL_OPT_DETERMINISTIC, "opt");
    *value = process_determinism;
  });
}

aclError aclrtSetDeviceSatMode(aclrtFloatOverflowMode mode) {
  return Guard(__func__, [&] {
    if (NumberOf(mode) == ACL_RT_OVERFLOW_MODE_INFNAN) return;
    Fail(ACL_ERROR_INVALID_PARAM, "mode is {}, but overflow always gives infinity here; expected 1 (INFNAN)",
         NumberOf(mode));
  });
}

// The limit is meant for a chip, and a CPU may rightly take far longer.
aclError aclrtSetOpExecuteTimeOut(uint32_t /*timeout*/) { return ACL_SUCCESS; }

aclError aclGetDeviceCapability(uint32_t deviceId, aclDeviceInfo deviceInfo, int64_t* value) {
  return Guard(__func__, [&] {
    constexpr int64_t kFigures[] = {20, 40, int64_t{192} << 20};
    Given(value, "value");
    RequireDevice(static_cast<int32_t>(deviceId));
    *value = kFigures[RequireEnum(deviceInfo, ACL_DEVICE_INFO_L2_SIZE, "deviceInfo")];
  });
}
