// Entry points for streams.
#include "acl/acl.h"
#include "api/arguments.h"
#include "runtime/observer.h"
#include "runtime/stream.h"

using namespace foothill;

namespace {

void Create(aclrtStream* stream, uint32_t flag) {
  Given(stream, "stream");
  RequireFlags(flag, ACL_STREAM_FAST_LAUNCH | ACL_STREAM_FAST_SYNC);
  *stream = NoteCreated("stream", CreateStream(CurrentContext()));
}

}  // namespace

aclError aclrtCreateStream(aclrtStream* stream) {
  return Guard(__func__, [&] { Create(stream, 0); });
}

aclError aclrtCreateStreamWithConfig(aclrtStream* stream, uint32_t /*priority*/, uint32_t flag) {
  return Guard(__func__, [&] { Create(stream, flag); });
}

aclError aclrtDestroyStream(aclrtStream stream) {
  return Guard(__func__, [&] { DestroyStream(Given(stream, "stream")); });
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
  return Guard(__func__, [&] { SynchronizeStream(*FindStream(stream), std::nullopt); });
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t timeout) {
  return Guard(__func__, [&] {
    if (timeout < -1)
      Fail(ACL_ERROR_INVALID_PARAM, "timeout is {}; expected milliseconds, or -1 for no limit", timeout);
    SynchronizeStream(*FindStream(stream),
                      timeout < 0 ? std::nullopt : std::optional(std::chrono::milliseconds(timeout)));
  });
}

aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus* status) {
  return Guard(__func__, [&] {
    Given(status, "status");
    const auto asked = FindStream(stream);
    *status = WaitOn(*asked, [&] { return asked->queue->Idle(); }) ? ACL_STREAM_STATUS_COMPLETE
                                                                   : ACL_STREAM_STATUS_NOT_READY;
  });
}

aclError aclrtLaunchHostFunc(aclrtStream stream, aclrtHostFunc fn, void* args) {
  return Guard(__func__, [&] {
    Given(fn, "fn");
    FindStream(stream)->Submit(HostCall{fn, args});
  });
}
