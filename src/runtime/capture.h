// Captures: streams whose tasks go into a graph rather than run, and the calls that are refused meanwhile.
//
// A graph lists the tasks of all its streams in the order in which the program gave them. An event is
// recorded before it is waited for, so that order keeps every dependency.
#pragma once

#include "acl/acl_mdl.h"
#include "runtime/stream.h"

namespace foothill {

void BeginCapture(const std::shared_ptr<Stream>& stream, aclmdlRICaptureMode mode);
aclmdlRI EndCapture(const Stream& stream);
// For a stream that is going away. The whole capture ends, with no graph.
void AbandonCapture(const Stream& stream);

struct CaptureInfo {
  aclmdlRICaptureStatus status;
  aclmdlRI graph;
};
CaptureInfo CaptureInfoOf(const Stream& stream);

aclmdlRICaptureMode ExchangeCaptureMode(aclmdlRICaptureMode mode);

// These do nothing, and give false or null, unless a capture has a part in the call.
bool CaptureTask(const Stream& stream, Task& task);
// Waiting for this marker on the host fails.
std::shared_ptr<Marker> CaptureRecord(const Stream& stream);
// `marker` is null for an event with no record.
bool CaptureWait(const std::shared_ptr<Stream>& stream, const std::shared_ptr<Marker>& marker);

// Each spoils the capture that makes it fail, unless that is another thread's business.
void RequireNotCapturing(const Stream& stream);
void RequireDefaultStreamAllowed();
void RequireBlockingCallAllowed(int code);

// Whether that last would pass.
bool IsBlockingCallAllowed();

}  // namespace foothill
