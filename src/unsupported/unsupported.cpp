// The functions that torch_npu needs in order to load, for features that Foothill lacks. Each fails, and
// leaves a message. They are a library of their own, libhccl.so, and no header declares them, so a program
// that is built here learns at once that they are missing.
//
// None reads its arguments, so none names them.
#include "acl/acl.h"

// The code is not 207000, after which torch_npu would carry on as if the call had worked.
#define UNSUPPORTED(name) \
  extern "C" ACL_FUNC_VISIBILITY aclError name() { return aclFoothillRefuse(#name); }

// For one whose result is a number rather than a code.
#define UNSUPPORTED_NUMBER(name)                   \
  extern "C" ACL_FUNC_VISIBILITY uint64_t name() { \
    aclFoothillRefuse(#name);                      \
    return 0;                                      \
  }

// Dumps.
UNSUPPORTED(aclmdlInitDump)
UNSUPPORTED(aclmdlSetDump)
UNSUPPORTED(aclmdlFinalizeDump)

// Compiled kernels.
UNSUPPORTED(aclrtBinaryLoadFromData)
UNSUPPORTED(aclrtBinaryGetFunction)
UNSUPPORTED(aclrtGetFunctionAddr)
UNSUPPORTED(rtDevBinaryRegister)
UNSUPPORTED(rtFunctionRegister)
UNSUPPORTED(rtKernelLaunch)
UNSUPPORTED(rtGetC2cCtrlAddr)

// Sharing memory between processes.
UNSUPPORTED(aclrtDeviceGetBareTgid)
UNSUPPORTED(aclrtMemExportToShareableHandle)
UNSUPPORTED(aclrtMemImportFromShareableHandle)
UNSUPPORTED(aclrtMemSetPidToShareableHandle)

// Profiling.
UNSUPPORTED(MsprofRegisterCallback)
UNSUPPORTED(MsprofReportApi)
UNSUPPORTED(MsprofReportCompactInfo)
UNSUPPORTED(MsprofReportAdditionalInfo)
UNSUPPORTED_NUMBER(MsprofGetHashId)
UNSUPPORTED_NUMBER(MsprofSysCycleTime)
