// Entry points for streams, and for the program's functions that they run.
#include "acl/acl.h"
#include "api/arguments.h"
#include "runtime/callbacks.h"
#include "runtime/capture.h"
#include "runtime/observer.h"
#include "runtime/stream.h"

using namespace foothill;

namespace {

void Create(aclrtStream* stream) {
  Given(stream, "stream");
  *stream = NoteCreated("stream", CreateStream(CurrentContext()));
}

}  // namespace

aclError aclrtCreateStream(aclrtStream* stream) {
  return Guard(__func__, [&] { Create(stream); });
}

aclError aclrtCreateStreamWithConfig(aclrtStream* stream, uint32_t /*priority*/, uint32_t /*flag*/) {
  return Guard(__func__, [&] { Create(stream); });
}

aclError aclrtDestroyStream(aclrtStream stream) {
  return Guard(__func__, [&, call = __func__] {
    if (!WasLostInReset(call, Given(stream, "stream"))) DestroyStream(stream, /*force=*/false);
  });
}

aclError aclrtDestroyStreamForce(aclrtStream stream) {
  return Guard(__func__, [&] { DestroyStream(Given(stream, "stream"), /*force=*/true); });
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
  return Guard(__func__, [&] { SynchronizeStream(*FindStream(stream), std::nullopt); });
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t timeout) {
  return Guard(__func__, [&] {
    const Deadline deadline = DeadlineAfter(timeout);
    SynchronizeStream(*FindStream(stream), deadline);
  });
}

aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus* status) {
  return Guard(__func__, [&] {
    Given(status, "status");
    const auto asked = FindStream(stream);
    RequireNotCapturing(*asked);
    *status = WaitOn(*asked, [&] { return asked->queue->Idle(); }) ? ACL_STREAM_STATUS_COMPLETE
                                                                   : ACL_STREAM_STATUS_NOT_READY;
  });
}

aclError aclrtLaunchHostFunc(aclrtStream stream, aclrtHostFunc fn, void* args) {
  return Guard(__func__, [&] {
    Given(fn, "fn");
    FindStream(stream)->SubmitHostFunction([fn, args] { fn(args); });
  });
}

aclError aclrtSubscribeReport(uint64_t threadId, aclrtStream stream) {
  return Guard(__func__, [&] { Subscribe(threadId, *FindStream(stream)); });
}

aclError aclrtUnSubscribeReport(uint64_t threadId, aclrtStream stream) {
  return Guard(__func__, [&] { Unsubscribe(threadId, *FindStream(stream)); });
}

aclError aclrtLaunchCallback(aclrtCallback fn, void* userData, aclrtCallbackBlockType blockType,
                             aclrtStream stream) {
  return Guard(__func__, [&] {
    Given(fn, "fn");
    const bool blocks = RequireEnum(blockType, ACL_CALLBACK_BLOCK, "blockType") == ACL_CALLBACK_BLOCK;
    QueueCallback(
        *FindStream(stream), [fn, userData] { fn(userData); }, blocks);
  });
}

aclError aclrtProcessReport(int32_t timeout) {
  return Guard(__func__, [&] {
    if (!RunNextCallback(DeadlineAfter(timeout)))
      Fail(ACL_ERROR_RT_REPORT_TIMEOUT, "no callback came for this thread within {} ms", timeout);
  });
}
