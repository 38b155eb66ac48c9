// Entry points for graphs.
#include "acl/acl.h"
#include "api/arguments.h"
#include "runtime/capture.h"
#include "runtime/graph.h"

using namespace foothill;

namespace {

aclmdlRICaptureMode RequireMode(const aclmdlRICaptureMode& mode) {
  return static_cast<aclmdlRICaptureMode>(RequireEnum(mode, ACL_MODEL_RI_CAPTURE_MODE_RELAXED, "mode"));
}

}  // namespace

aclError aclmdlRICaptureBegin(aclrtStream stream, aclmdlRICaptureMode mode) {
  return Guard(__func__, [&] {
    const aclmdlRICaptureMode checked = RequireMode(mode);
    if (stream == nullptr)
      Fail(ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT, "stream is null, and the default stream cannot capture");
    BeginCapture(FindStream(stream), checked);
  });
}

aclError aclmdlRICaptureEnd(aclrtStream stream, aclmdlRI* modelRI) {
  return Guard(__func__, [&] {
    *Given(modelRI, "modelRI") = nullptr;
    *modelRI = EndCapture(*FindStream(Given(stream, "stream")));
  });
}

aclError aclmdlRICaptureGetInfo(aclrtStream stream, aclmdlRICaptureStatus* status, aclmdlRI* modelRI) {
  return Guard(__func__, [&] {
    Given(status, "status");
    const Context& context = CurrentContext();
    // Asking is no use of the default stream.
    const CaptureInfo info =
        CaptureInfoOf(*FindStream(context, stream != nullptr ? stream : context.default_stream));
    *status = info.status;
    if (modelRI != nullptr) *modelRI = info.graph;
  });
}

aclError aclmdlRICaptureThreadExchangeMode(aclmdlRICaptureMode* mode) {
  return Guard(__func__, [&] { *mode = ExchangeCaptureMode(RequireMode(*Given(mode, "mode"))); });
}

aclError aclmdlRIExecuteAsync(aclmdlRI modelRI, aclrtStream stream) {
  return Guard(__func__, [&] {
    Given(modelRI, "modelRI");
    ExecuteGraph(modelRI, *FindStream(stream));
  });
}

aclError aclmdlRIDestroy(aclmdlRI modelRI) {
  return Guard(__func__, [&] { DestroyGraph(Given(modelRI, "modelRI")); });
}
