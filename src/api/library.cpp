// Entry points about the library as a whole.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <system_error>
#include <utility>

#include "acl/acl.h"
#include "aclnn/aclnn_base.h"
#include "api/arguments.h"
#include "core/convert.h"
#include "runtime/settings.h"
#include "runtime/stream.h"
#include "version.h"

using namespace foothill;

namespace {

enum class Phase { kFresh, kInitialized, kFinalized };

constinit std::atomic<Phase> phase = Phase::kFresh;

void RequireReadable(const char* path) {
  if (path == nullptr || *path == '\0') return;
  const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  int problem = file < 0 ? errno : 0;
  if (file >= 0) {
    struct stat status = {};
    if (fstat(file, &status) == 0 && S_ISDIR(status.st_mode)) problem = EISDIR;
    close(file);
  }
  if (problem != 0)
    Fail(ACL_ERROR_INVALID_FILE, "cannot read configPath \"{}\": {}", path,
         std::generic_category().message(problem));
}

}  // namespace

aclError aclInit(const char* configPath) {
  return Guard(__func__, [&] {
    if (phase != Phase::kInitialized) RequireReadable(configPath);
    ActiveBackend();
    if (phase.exchange(Phase::kInitialized) == Phase::kInitialized) {
      Fail(ACL_ERROR_REPEAT_INITIALIZE, "it has been called already, with no aclFinalize since");
    }
    if (Observer* observer = ActiveObserver()) observer->Finalized(false);
  });
}

aclError aclFinalize() {
  return Guard(__func__, [&] {
    if (phase.exchange(Phase::kFinalized) == Phase::kFinalized) {
      Fail(ACL_ERROR_REPEAT_FINALIZE, "it has been called already, with no aclInit since");
    }
    if (Observer* observer = ActiveObserver()) observer->Finalized(true);
    Report(AllFaults());
  });
}

aclnnStatus aclnnInit(const char* /*configPath*/) {
  return Guard(__func__, [] { ActiveBackend(); });
}

aclnnStatus aclnnFinalize() { return ACLNN_SUCCESS; }

aclError aclFoothillRefuse(const char* function) {
  return Guard(function != nullptr ? function : __func__,
               [] { Fail(ACL_ERROR_FEATURE_UNSUPPORTED, "Foothill does not support this function"); });
}

const char* aclGetRecentErrMsg() { return TakeRecentMessage(); }

aclError aclrtPeekAtLastError(aclrtLastErrLevel level) {
  Guard(__func__, [&] { RequireEnum(level, ACL_RT_THREAD_LEVEL, "level"); });
  return RecentCode();
}

aclError aclrtGetLastError(aclrtLastErrLevel level) {
  Guard(__func__, [&] { RequireEnum(level, ACL_RT_THREAD_LEVEL, "level"); });
  return std::exchange(RecentCode(), ACL_SUCCESS);
}

// Programs do not test the answer for null, so there is one even when a setting is bad.
const char* aclrtGetSocName() {
  const char* name = kDefaultModel;
  Guard(__func__, [&] { name = GetSettings().soc.c_str(); });
  return name;
}

aclError aclrtGetVersion(int32_t* majorVersion, int32_t* minorVersion, int32_t* patchVersion) {
  return Guard(__func__, [&] {
    Given(majorVersion, "majorVersion");
    Given(minorVersion, "minorVersion");
    Given(patchVersion, "patchVersion");
    *majorVersion = kMajorVersion;
    *minorVersion = kMinorVersion;
    *patchVersion = kPatchVersion;
  });
}

aclError aclrtGetRunMode(aclrtRunMode* runMode) {
  return Guard(__func__, [&] { *Given(runMode, "runMode") = ACL_HOST; });
}

size_t aclDataTypeSize(aclDataType dataType) {
  const int32_t number = NumberOf(dataType);
  if (number == ACL_COMPLEX32) return 2 * sizeof(Float16);
  return kAllTypes.Has(DType{number}) ? SizeOf(DType{number}) : 0;
}

float aclFloat16ToFloat(aclFloat16 value) { return ToFloat(Float16{value}); }

aclFloat16 aclFloatToFloat16(float value) { return ToFloat16(value).bits; }
